#include "views/merge/bound_line.h"

enum {
    MARGIN = 2,
};

static void draw_bound_line(const void *context, const TableModel *rows G_GNUC_UNUSED,
                            Canvas *canvas)
{
    static const char *const bars[] = {"·", "▁", "▂", "▃", "▄", "▅", "▆", "▇"};
    const int top_level = G_N_ELEMENTS(bars) - 1;
    const MergeRun *run = ((const MergeView *)context)->run;
    const int step = merge_view_get_step(context), max_bound = MAX(run->length_bounds[0], 1);
    const int bound = run->length_bounds[step + 1];
    CellBuffer *buffer = canvas_open(canvas, (Layout){.rows = 1});
    buffer->column = MARGIN;
    cell_buffer_printf(buffer, STYLE(TEXT), "result at most %*d visit%s ",
                       g_snprintf(NULL, 0, "%d", max_bound), bound, bound == 1 ? " " : "s");

    const int hint_width =
        g_snprintf(NULL, 0, " final at step %d (`steps lost`) ", run->step_count);
    /* A bar may stand for several steps. It then shows the last of them. */
    const int bar_count = CLAMP(canvas->width - buffer->column - hint_width, 1, run->step_count);
    for (gint64 bar = 0; bar < bar_count; bar++) {
        const int first = (int)(bar * run->step_count / bar_count);
        const int end = (int)((bar + 1) * run->step_count / bar_count);
        const int level = (run->length_bounds[end] * top_level + max_bound - 1) / max_bound;
        cell_buffer_put(buffer,
                        step < first ? STYLE(FAINT)
                        : step < end ? STYLE(COMMAND)
                                     : STYLE(TEXT),
                        bars[level]);
    }
    if (run->loss_step < 0)
        return;
    cell_buffer_printf(buffer, STYLE(FAINT), " %s at step %d (",
                       run->trace->common.length > 0 ? "final" : "empty", run->loss_step + 1);
    cell_buffer_put(buffer, STYLE(COMMAND), "`steps lost`");
    cell_buffer_put(buffer, STYLE(FAINT), ")");
}

void document_add_bound_line(Document *document, const MergeView *view)
{
    document_add_diagram(document, &(Diagram){draw_bound_line, .context = view})->max_rows = 1;
}
