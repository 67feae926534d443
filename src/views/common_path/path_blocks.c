#include "views/common_path/path_blocks.h"

#include "base/text.h"

enum {
    MIN_PATH_WIDTH = 8,
    MIN_FIGURE_COLUMNS = 20, /* so that a short path is at the left, not centred */
};

int get_path_column_width(const Document *document, int used_width)
{
    return document_is_screen(document) ? MAX(document->width - used_width, MIN_PATH_WIDTH) : 0;
}

typedef struct {
    const char *title;
    Datum path;
    int width;
} TitledPath;

static void draw_titled_path(const void *context, const TableModel *rows G_GNUC_UNUSED,
                             Canvas *canvas)
{
    const TitledPath *line = context;
    CellBuffer *buffer = canvas_open(canvas, (Layout){.rows = 1});
    cell_buffer_printf(buffer, STYLE(HEADING), "  %s  ", line->title);
    draw_path(buffer, line->path.alphabet, &line->path.path, line->width);
    cell_buffer_newline(buffer);
}

static Plot *create_titled_path_plot(const void *context)
{
    const TitledPath *line = context;
    Plot *plot =
        plot_new(PLOT_GRID, (Box){0, 0, MAX(line->path.path.length, MIN_FIGURE_COLUMNS), 1});
    plot_set_wrapping(plot);
    plot_set_row_name(plot, 0, STYLE(HEADING), line->title);
    plot_add_path_tiles(plot, 0, 0, line->path.alphabet, &line->path.path, NULL);
    return plot;
}

void document_add_titled_path(Document *document, const char *title, const Alphabet *alphabet,
                              const Path *path)
{
    const TitledPath line = {title, datum_from_path(alphabet, path),
                             get_path_column_width(document, text_get_width(title) + 5)};
    const Diagram diagram = {draw_titled_path, create_titled_path_plot,
                             arena_copy(&document->arena, &line, sizeof line)};
    document_add_diagram(document, &diagram)->max_rows = 1;
}

void document_add_common_path_fields(Document *document, const Alphabet *alphabet, const Path *path)
{
    document->is_summarised_by_fields = true;
    document_add_path(document, "common", alphabet, path);
    document_add_number(document, "length", path->length);
}

const char *format_support_phrase(int support, int count, Arena *arena)
{
    return support == count ? arena_printf(arena, "all %d", count)
                            : arena_printf(arena, "as many as %d of the %d", support, count);
}
