#include "views/view_output.h"

bool output_view(const Output *output, const View *view, GError **error)
{
    g_autoptr(Document) document = output_create_document(output);
    view_build_document(view, document);
    return output_write_document(output, document, error);
}

int render_screen(View *view, RenderOptions options, LineSink sink, void *context)
{
    g_autoptr(Document) document =
        document_new(MEDIUM_SCREEN, options.width, options.height, options.ascii);
    document->colours = options.colours;
    document->selection = options.selection;
    view_build_document(view, document);
    return document_render_screen(document, &view->scroll, sink, context).page_rows;
}

static char *format_position(const View *view)
{
    GString *text = g_string_new(" ");
    const bool has_cursor = view && view->cursor->count > 0;
    if (view && view->method_name)
        g_string_append_printf(text, "%s%s ", view->method_name, has_cursor ? "," : "");
    if (has_cursor)
        g_string_append_printf(text, "%s %d of %d ", view->cursor->noun, view->cursor->index + 1,
                               view->cursor->count);
    return g_string_free(text, FALSE);
}

void render_header(const View *view, RenderOptions options, LineSink sink, void *context)
{
    g_autofree char *position = format_position(view);
    const char *name = " emine  ";
    const int available_width = options.width - text_get_width(position);
    const Cohort *cohort = !view ? NULL : view->header_cohort ? view->header_cohort : view->cohort;
    const char *title = !cohort                                                ? ""
                        : text_get_width(cohort->full_title) < available_width ? cohort->full_title
                                                                               : cohort->title;
    const bool has_name = text_get_width(name) + text_get_width(title) <= available_width;
    CellBuffer line;
    cell_buffer_init(&line, options.width, options.ascii);
    cell_buffer_put(&line, STYLE(BAR), has_name ? name : " ");
    /* The stimulus's name comes first, and gives way before what changes the result. */
    const char *tail = text_get_tail(title, available_width - line.column);
    const char *name_end = strstr(title, " · ");
    if (tail > title && name_end && tail < name_end) {
        cell_buffer_put(&line, STYLE(BAR), "…");
        title = tail;
    }
    cell_buffer_put_left(&line, STYLE(BAR), title, available_width - line.column);
    cell_buffer_put(&line, STYLE(BAR), position);
    render_buffer(&line, sink, context);
    cell_buffer_clear(&line);
}
