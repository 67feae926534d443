#include "views/merge/dotplot_view.h"

#include <string.h>

#include "base/text.h"
#include "render/widgets/path_row.h"
#include "views/merge/pair_details.h"

enum {
    DOT_PITCH = 2, /* cells, at the usual zoom */
    MARGIN = 2,
    MAX_UNZOOMED_VISITS = 150,
    MIN_CELLS = 12, /* zooming out stops at this size */
    MAX_FIGURE_CELLS = 200,
    RULER_STEP = 10,
};

typedef struct {
    gint64 dot_count;
    bool is_on_diagonal, is_common, is_in_lcs;
} DotplotCell;

/* The cells of one row at a time. */
typedef struct {
    DotplotDisplay display;
    const Path *down, *across;
    int row_count, column_count;
    int *visit_counts; /* per AoI, in the row */
    DotplotCell *cells;
} DotplotGrid;

static int count_cells(int visits, int zoom)
{
    return (visits + zoom - 1) / zoom;
}

static DotplotGrid create_grid(DotplotDisplay display, Arena *arena)
{
    const Path *paths = display.result->pair.paths;
    const int column_count = count_cells(paths[1].length, display.zoom);
    return (DotplotGrid){display,
                         &paths[0],
                         &paths[1],
                         count_cells(paths[0].length, display.zoom),
                         column_count,
                         arena_new(arena, int, display.result->base.cohort->alphabet.count),
                         arena_new(arena, DotplotCell, column_count + 1)};
}

/* Dots are counted only from first_column to before end_column. */
static void fill_row(const DotplotGrid *grid, int row, int first_column, int end_column)
{
    const DotplotResult *result = grid->display.result;
    const int zoom = grid->display.zoom;
    const int top = row * zoom, bottom = MIN(grid->down->length, top + zoom);
    memset(grid->cells, 0, grid->column_count * sizeof *grid->cells);
    for (int y = top; y < bottom; y++) {
        grid->visit_counts[grid->down->aois[y]]++;
        const int x = y + result->diagonal.offset;
        if (x >= 0 && x < grid->across->length && result->diagonal.dots > 0 &&
            !grid->display.hides_diagonal) {
            grid->cells[x / zoom].is_on_diagonal = true;
            grid->cells[x / zoom].is_common |= grid->down->aois[y] == grid->across->aois[x];
        }
        if (result->lcs_partners && result->lcs_partners[y] != ALIGNMENT_GAP)
            grid->cells[result->lcs_partners[y] / zoom].is_in_lcs = true;
    }
    for (int x = first_column * zoom; x < MIN(grid->across->length, end_column * zoom); x++)
        grid->cells[x / zoom].dot_count += grid->visit_counts[grid->across->aois[x]];
    for (int y = top; y < bottom; y++)
        grid->visit_counts[grid->down->aois[y]] = 0;
}

/* Empty for a blank cell. */
static const char *get_glyph(const DotplotGrid *grid, int row, int column, Style *style)
{
    const DotplotCell cell = grid->cells[column];
    const int zoom = grid->display.zoom;
    const double density = (double)cell.dot_count / zoom / zoom;
    *style = STYLE(FAINT);
    if (cell.is_common) {
        *style = zoom == 1 ? get_aoi_style(&grid->display.result->base.cohort->alphabet,
                                           grid->down->aois[row], false)
                           : STYLE(GOOD);
        return "●";
    }
    if (cell.is_in_lcs) {
        *style = STYLE(WARNING);
        return "▲";
    }
    if (cell.dot_count > 0 && zoom == 1)
        return "○";
    if (cell.is_on_diagonal || cell.dot_count == 0)
        return cell.is_on_diagonal ? "╲" : "";
    *style = STYLE_OF(SHADE, lround(MIN(1, 2 * density) * SHADE_MAX));
    return density < 0.25 ? "·" : "○";
}

static void draw_dotplot(const void *context, const TableModel *rows G_GNUC_UNUSED, Canvas *canvas)
{
    const DotplotGrid *grid = context;
    const Alphabet *alphabet = &grid->display.result->base.cohort->alphabet;
    const int zoom = grid->display.zoom;
    const int left = zoom == 1 ? MARGIN + alphabet->label_width + 1 : (int)sizeof "100000";
    int pitch = zoom == 1 ? alphabet->label_width + 1 : 2;
    if (canvas->paged && left + grid->column_count * pitch > canvas->width)
        pitch = zoom == 1 ? get_visit_pitch(alphabet) : 1;
    const int first_diagonal_row = MAX(-grid->display.result->diagonal.offset, 0) / zoom;
    CellBuffer *buffer = canvas_open(
        canvas,
        (Layout){.rows = grid->row_count + 1,
                 .focus_row = first_diagonal_row + 1,
                 .focus_rows = grid->display.hides_diagonal
                                   ? 0
                                   : MIN(grid->row_count - first_diagonal_row, grid->column_count),
                 .columns = left + grid->column_count * pitch,
                 .frozen_rows = 1,
                 .frozen_columns = left});
    const int first = MAX(0, (buffer->first_column - left) / pitch);
    const int end = MIN(grid->column_count, (buffer->end_column - left) / pitch + 1);
    for (int column = first; column < end; column++) {
        buffer->column = left + column * pitch;
        if (zoom == 1)
            draw_aoi(buffer, alphabet, grid->across->aois[column], false);
        else if (column % RULER_STEP == 0)
            cell_buffer_put_integer(buffer, STYLE(FAINT), column * zoom + 1);
    }
    for (int row = MAX(buffer->first_row - 1, 0); row < buffer->end_row - 1; row++) {
        cell_buffer_move(buffer, row + 1, zoom == 1 ? MARGIN : 0);
        if (zoom == 1)
            draw_aoi(buffer, alphabet, grid->down->aois[row], false);
        else
            cell_buffer_printf(buffer, STYLE(FAINT), "%*d", left - 1, row * zoom + 1);
        fill_row(grid, row, first, end);
        for (int column = first; column < end; column++) {
            Style style;
            const char *glyph = get_glyph(grid, row, column, &style);
            buffer->column = left + column * pitch;
            cell_buffer_put(buffer, style, glyph);
        }
    }
}

static void name_cells(Plot *plot, const DotplotGrid *grid, const Path *path,
                       void (*set_name)(Plot *plot, int index, Style style, const char *name))
{
    const Alphabet *alphabet = &grid->display.result->base.cohort->alphabet;
    const int zoom = grid->display.zoom;
    for (int i = 0; i < count_cells(path->length, zoom); i++) {
        char digits[FIXED_POINT_SIZE];
        if (zoom == 1)
            set_name(plot, i, get_aoi_style(alphabet, path->aois[i], false),
                     alphabet->aois[path->aois[i]].label);
        else if (i % RULER_STEP == 0)
            set_name(plot, i, STYLE(TEXT), format_fixed_point(digits, i * zoom + 1, 0));
    }
}

static Plot *create_dotplot(const void *context)
{
    const DotplotGrid *grid = context;
    Plot *plot = plot_new(PLOT_GRID, (Box){0, 0, grid->column_count, grid->row_count});
    name_cells(plot, grid, grid->across, plot_set_column_name);
    name_cells(plot, grid, grid->down, plot_set_row_name);
    for (int row = 0; row < grid->row_count; row++) {
        fill_row(grid, row, 0, grid->column_count);
        for (int column = 0; column < grid->column_count; column++) {
            Style style;
            const char *glyph = get_glyph(grid, row, column, &style);
            const DotplotCell cell = grid->cells[column];
            /* Filled, so that they show where cells are too small for a glyph. */
            if (cell.is_common || cell.is_in_lcs)
                style =
                    cell.is_common ? STYLE_OF(SHADE, SHADE_MAX) : STYLE_OF(SHADE, SHADE_MAX / 2);
            else if (cell.dot_count > 0 && grid->display.zoom == 1)
                style = STYLE_OF(SHADE, SHADE_MAX / 6);
            else if (style.role == ROLE_SHADE)
                style.index /= 3;
            if (cell.dot_count > 0)
                plot_add_tile(plot, column, row, style, glyph);
        }
    }
    return plot;
}

Block *document_add_dotplot(Document *document, DotplotDisplay display)
{
    const DotplotResult *result = display.result;
    Arena *arena = &document->arena;
    /* A figure's cells may be too small for glyphs. */
    const bool is_figure = document->medium == MEDIUM_FIGURE;
    const char *diagonal = is_figure ? "dark is the best diagonal, " : "● best diagonal, ";
    const char *lcs = is_figure ? "medium the LCS only, " : "▲ LCS only, ";
    const char *dots = display.zoom > 1 ? arena_printf(arena, "%d visits a cell", display.zoom)
                       : is_figure      ? "pale the same AoI"
                                        : "○ same AoI";
    document_add_heading(document, "%s ↓ and %s →: %s%s%s", result->pair.names[0],
                         result->pair.names[1], display.hides_diagonal ? "" : diagonal,
                         result->lcs_partners ? lcs : "", dots);
    const DotplotGrid grid = create_grid(display, arena);
    return document_add_diagram(
        document, &(Diagram){draw_dotplot, create_dotplot, arena_copy(arena, &grid, sizeof grid)});
}

static void add_conclusion(Document *document, const DotplotResult *result)
{
    const int dots = result->diagonal.dots, missed = result->lcs.length - dots;
    if (dots == 0) {
        document_add_summary(document, STYLE(TEXT),
                             "There are no dots: the two have no AoI in common.");
        return;
    }
    const char *phrase =
        document_introduce_path(document, &result->base.cohort->alphabet, &result->common);
    const char *comparison =
        !result->lcs_partners ? ""
        : missed == 0         ? " The LCS is no longer."
                              : arena_printf(&document->arena,
                                             " The LCS, which may change diagonal, has %d more.", missed);
    document_add_summary(document, STYLE(TEXT),
                         "The best diagonal has %d dot%s, where the two followed %s in step.%s",
                         dots, get_plural_suffix(dots), phrase, comparison);
    if (!result->lcs_partners)
        document_add_hint(document, "`--lcs` shows what it misses.");
}

/* How many doublings of the zoom fit the visits into the cells. */
static int count_doublings(int visits, int cells)
{
    int count = 0;
    while (count_cells(visits, 1 << count) > cells)
        count++;
    return count;
}

static int get_max_length(const DotplotResult *result)
{
    return MAX(result->pair.paths[0].length, result->pair.paths[1].length);
}

static void build_dotplot_view(const View *view, Document *document)
{
    const DotplotResult *result = view->result;
    const Alphabet *alphabet = &view->cohort->alphabet;
    document_add_field(document, "pair", datum_from_texts(&document->arena, result->pair.names, 2));
    document_add_path(document, "common", alphabet, &result->common);
    document_add_number(document, "dots", result->diagonal.dots);
    document_add_number(document, "offset", result->diagonal.offset);
    if (result->lcs_partners)
        document_add_path(document, "lcs", alphabet, &result->lcs);

    if (DOT_PITCH * result->pair.paths[1].length < document->width * 2 / 3)
        document_add_pair_pane(document, view->cohort, &result->pair);
    int level = view->cursor->index;
    if (document->medium == MEDIUM_FIGURE)
        level = MAX(view->cursor->moved ? level : 0,
                    count_doublings(get_max_length(result), MAX_FIGURE_CELLS));
    document_add_dotplot(document, (DotplotDisplay){result, 1 << level});
    add_conclusion(document, result);
}

View *dotplot_view_new(const DotplotResult *result, int zoom)
{
    static const ViewType type = {.build = build_dotplot_view, .restarts_scroll = true};
    View *view = result_view_new(&type, sizeof *view, result);
    const int length = get_max_length(result);
    const int level = zoom ? count_doublings(zoom, 1)
                      : length > MAX_UNZOOMED_VISITS
                          ? count_doublings(length, MAX_UNZOOMED_VISITS / 4)
                          : 0;
    view->own_cursor = (Cursor){level, MAX(level, count_doublings(length, MIN_CELLS)) + 1,
                                .noun = "zoom", .moved = zoom > 0};
    view->method_name = "Dot-plot";
    return view;
}
