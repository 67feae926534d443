/* Every node has a row of its own, a merge's between its two branches. So the space at the right of
 * a fork is free for its label. */
#include "views/merge/merge_tree_view.h"

#include <string.h>

#include "base/text.h"
#include "render/widgets/path_row.h"
#include "views/merge/merge_summary_view.h"

enum {
    MARGIN = 2,
    SKEW_RATIO = 8,
    MIN_TICK_SPACING = 7, /* in cells */
    IN_UNITS = -1,        /* in place of a width in cells: a figure's x is the method's quantity */
    MAX_FIGURE_VISITS = 12,
    MAX_LABELLED_NODES = 55, /* in a figure; more rows do not fit a page */
};

#define LABEL_OFFSET 0.025 /* from its fork in a figure, as a share of the axis */

typedef struct {
    MergeTree tree;
    int node_count;
    int *rows, *nodes; /* per node, and per row */
    /* Per node, the largest distance in its subtree: a merge can be closer than an earlier one. */
    double *heights;
    double min_height, max_height;
    bool has_inversion;
    bool is_skewed; /* a few far merges would squeeze the rest, so cells use a square-root scale */
} TreeLayout;

typedef struct {
    MergeView base;
    int step_count;
} MergeTreeView;

static void assign_rows(TreeLayout *layout, Arena *arena)
{
    const Trace *trace = layout->tree.run->trace;
    int *sizes = arena_new(arena, int, layout->node_count);
    int *tops = arena_new(arena, int, layout->node_count);
    for (int node = 0, top = 0; node < layout->node_count; node++) {
        const int step = node - trace->leaves;
        sizes[node] = 1;
        if (step >= 0)
            sizes[node] += sizes[trace->merges[step].earlier] + sizes[trace->merges[step].later];
        if (merge_run_is_listed(layout->tree.run, layout->tree.step_count, node)) {
            tops[node] = top;
            top += sizes[node];
        }
    }
    /* The smaller branch goes on top, which keeps the vertical lines short. */
    for (int node = layout->node_count - 1; node >= 0; node--) {
        layout->rows[node] = tops[node];
        if (node >= trace->leaves) {
            const Merge *merge = &trace->merges[node - trace->leaves];
            const bool is_swapped = sizes[merge->later] < sizes[merge->earlier];
            const int upper = is_swapped ? merge->later : merge->earlier;
            tops[upper] = tops[node];
            layout->rows[node] += sizes[upper];
            tops[is_swapped ? merge->earlier : merge->later] = layout->rows[node] + 1;
        }
        layout->nodes[layout->rows[node]] = node;
    }
}

static const TreeLayout *create_layout(MergeTree tree, Arena *arena)
{
    const Trace *trace = tree.run->trace;
    const int count = trace->leaves + tree.step_count;
    TreeLayout *layout = arena_new(arena, TreeLayout, 1);
    *layout = (TreeLayout){tree, count, arena_new(arena, int, count), arena_new(arena, int, count),
                           arena_new(arena, double, count)};
    assign_rows(layout, arena);
    for (int step = 0; step < tree.step_count; step++)
        layout->min_height = fmin(layout->min_height, trace->merges[step].distance);
    layout->max_height = tree.run->method.negated ? 0 : layout->min_height;
    for (int node = 0; node < count; node++) {
        double height = layout->min_height;
        if (node >= trace->leaves) {
            const Merge *merge = &trace->merges[node - trace->leaves];
            height = fmax(layout->heights[merge->earlier], layout->heights[merge->later]);
            layout->has_inversion |= merge->distance < height;
            height = isfinite(merge->distance) ? fmax(height, merge->distance) : height;
        }
        layout->heights[node] = height;
        layout->max_height = fmax(layout->max_height, height);
    }
    int low_count = 0;
    for (int node = trace->leaves; node < count; node++)
        low_count += layout->heights[node] < layout->max_height / SKEW_RATIO;
    layout->is_skewed = layout->min_height == 0 && 2 * low_count > tree.step_count;
    return layout;
}

/* From 0 at the largest height to `width` at the smallest. */
static double get_x(const TreeLayout *layout, double height, int width)
{
    const double range = layout->max_height - layout->min_height;
    const double share = range > 0 ? (height - layout->min_height) / range : 0;
    return width * (1 - (layout->is_skewed ? sqrt(share) : share));
}

/* A figure of a large tree has rows for its scanpaths only, and no labels at its forks. */
static bool is_compact(const TreeLayout *layout)
{
    return layout->node_count > MAX_LABELLED_NODES &&
           layout->node_count == 2 * layout->tree.step_count + 1;
}

static Point get_node_point(const TreeLayout *layout, int node, int width)
{
    const bool is_leaf = node < layout->tree.run->trace->leaves;
    const double height = layout->heights[node];
    return (Point){width == IN_UNITS ? merge_run_get_quantity(layout->tree.run, height)
                                     : get_x(layout, height, width) + 0.5 + is_leaf,
                   layout->rows[node] / (width == IN_UNITS && is_compact(layout) ? 2.0 : 1) + 0.5};
}

static Style get_step_style(const MergeTree *tree, int step)
{
    return step == tree->marked_step                            ? STYLE(SELECTED)
           : tree->marked_step >= 0 && step > tree->marked_step ? STYLE(FAINT)
                                                                : STYLE(TEXT);
}

static void add_branches(Plot *plot, const TreeLayout *layout, int width, int first_row,
                         int end_row)
{
    const Trace *trace = layout->tree.run->trace;
    for (int step = layout->tree.step_count - 1; step >= 0; step--) {
        const int a = trace->merges[step].earlier, b = trace->merges[step].later;
        if (MAX(layout->rows[a], layout->rows[b]) < first_row ||
            MIN(layout->rows[a], layout->rows[b]) >= end_row)
            continue;
        const Point from = get_node_point(layout, a, width), to = get_node_point(layout, b, width);
        const double x = get_node_point(layout, trace->leaves + step, width).x;
        const Point points[] = {from, {x, from.y}, {x, to.y}, to};
        plot_add_line(plot, points, G_N_ELEMENTS(points), get_step_style(&layout->tree, step));
    }
}

/* The smallest multiple of 1, 2 or 5 by a power of ten that is at least `minimum`. */
static double round_up_spacing(const MergeMethod *method, double minimum)
{
    minimum = fmax(minimum, method->rule.order == MERGE_BY_DISTANCE || method->negated ? 1 : 0.01);
    const double power = pow(10, floor(log10(minimum))), ratio = minimum / power;
    return power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

/* "S7", or "M1 (2)" with the merge's distance. */
static char *format_node_label(const MergeRun *run, int node)
{
    if (node < run->trace->leaves)
        return g_strdup(run->names[node]);
    const double distance = run->trace->merges[node - run->trace->leaves].distance;
    return g_strdup_printf("%s (%s)", run->names[node], format_merge_distance(run, distance).text);
}

static void draw_axis(CellBuffer *buffer, const TreeLayout *layout, int width)
{
    const MergeRun *run = layout->tree.run;
    const double range = layout->max_height - layout->min_height;
    if (range <= 0)
        return;
    cell_buffer_move(buffer, 0, MARGIN);
    cell_buffer_repeat(buffer, STYLE(FAINT), "─", width + 1);
    const double spacing = round_up_spacing(&run->method, range * MIN_TICK_SPACING / width);
    double height = ceil(layout->min_height / spacing) * spacing;
    int end = buffer->column, previous = G_MAXINT;
    while (height <= layout->max_height) {
        const int column = MARGIN + (int)(get_x(layout, height, width) + 0.5);
        const NumberText number = format_merge_distance(run, height);
        if (column + (int)strlen(number.text) + 2 <= previous) {
            buffer->column = previous = column;
            cell_buffer_printf(buffer, STYLE(FAINT), "┬%s", number.text);
            end = MAX(end, buffer->column);
        }
        height =
            layout->is_skewed ? round_up_spacing(&run->method, height * 1.5) : height + spacing;
    }
    buffer->column = end + 1;
    cell_buffer_put(buffer, STYLE(FAINT), run->method.quantity);
}

static void draw_label(CellBuffer *buffer, const TreeLayout *layout, int node, int tree_width,
                       int max_width)
{
    const MergeRun *run = layout->tree.run;
    const int step = node - run->trace->leaves, row = layout->rows[node] + 1;
    const Style style = step < 0 ? STYLE(TEXT) : get_step_style(&layout->tree, step);
    cell_buffer_move(buffer, row, 0);
    if (style.role == ROLE_SELECTED)
        cell_buffer_put(buffer, style, "▸");
    buffer->column = MARGIN + (int)get_node_point(layout, node, tree_width).x;
    if (step >= 0)
        cell_buffer_put(buffer, style, "●");
    buffer->column += 1 + (step < 0);
    g_autofree char *label = format_node_label(run, node);
    cell_buffer_put_left(buffer, style, label,
                         step < 0 ? get_name_column_width(run->base.cohort)
                                  : text_get_width(label));
    buffer->column++;
    if (max_width == 0 || max_width - buffer->column > 1)
        draw_path(buffer, &run->base.cohort->alphabet, &run->trace->paths[node],
                  max_width > 0 ? max_width - buffer->column : 0);
}

static void draw_tree(const void *context, const TableModel *rows G_GNUC_UNUSED, Canvas *canvas)
{
    const TreeLayout *layout = context;
    const MergeTree *tree = &layout->tree;
    const int width = tree->step_count > 0 ? MAX(canvas->width * 2 / 5, 1) : 0;
    Layout window = {.rows = layout->node_count + 1, .frozen_rows = 1};
    if (tree->marked_step >= 0) {
        window.focus_row = layout->rows[tree->run->trace->leaves + tree->marked_step];
        window.focus_rows = 3;
    }
    CellBuffer *buffer = canvas_open(canvas, window);
    draw_axis(buffer, layout, width);

    g_autoptr(Plot) plot = plot_new(PLOT_ROWS, (Box){0, 0, width + 2, layout->node_count});
    add_branches(plot, layout, width, buffer->first_row - 1, buffer->end_row - 1);
    cell_buffer_move(buffer, 1, MARGIN);
    plot_draw(plot, buffer, width + 2, 0);
    for (int row = MAX(buffer->first_row, 1); row < buffer->end_row; row++)
        draw_label(buffer, layout, layout->nodes[row - 1], width,
                   canvas->paged ? canvas->width : 0);
}

static void add_figure_label(Plot *plot, const TreeLayout *layout, int node)
{
    const MergeRun *run = layout->tree.run;
    const int step = node - run->trace->leaves;
    g_autofree char *name = format_node_label(run, node);
    g_autofree char *path = format_path_labels(&run->base.cohort->alphabet,
                                               &run->trace->paths[node], MAX_FIGURE_VISITS);
    g_autofree char *label = g_strdup_printf("%s %s", name, step >= 0 ? path : "");
    Point at = get_node_point(layout, node, IN_UNITS);
    const Style style = step < 0 ? STYLE(TEXT) : get_step_style(&layout->tree, step);
    if (step >= 0)
        plot_add_dot(plot, at, style);
    at.x -= merge_run_get_quantity(run, layout->max_height - layout->min_height) * LABEL_OFFSET;
    plot_add_text(plot, at, ANCHOR_START, style, label);
}

static Plot *create_tree_plot(const void *context)
{
    const TreeLayout *layout = context;
    const MergeRun *run = layout->tree.run;
    const double first = merge_run_get_quantity(run, layout->min_height);
    const double last = merge_run_get_quantity(run, layout->max_height);
    const int row_count = is_compact(layout) ? run->trace->leaves : layout->node_count;
    const Box extent = {fmin(first, last), 0, fabs(last - first), row_count};
    Plot *plot = plot_new(PLOT_ROWS, extent);
    plot_set_axes(plot, run->method.quantity, NULL);
    if (!run->method.negated)
        plot_reverse_x_axis(plot);
    plot_set_right_margin(plot, text_get_width(run->names[layout->node_count - 1]) +
                                    MAX(get_name_column_width(run->base.cohort),
                                        is_compact(layout) ? 0 : MAX_FIGURE_VISITS + 8));
    add_branches(plot, layout, IN_UNITS, 0, layout->node_count);
    for (int node = 0; node < row_count; node++)
        add_figure_label(plot, layout, node);
    return plot;
}

Block *document_add_merge_tree(Document *document, MergeTree tree, const TableModel *rows)
{
    return document_add_diagram(document, &(Diagram){draw_tree, create_tree_plot,
                                                     create_layout(tree, &document->arena), rows});
}

static void build_merge_tree_view(const View *view, Document *document)
{
    const MergeTreeView *self = (const MergeTreeView *)view;
    const MergeRun *run = self->base.run;
    const bool is_whole = view->cursor != &view->own_cursor;
    if (is_whole && document_is_data(document)) {
        build_merge_summary(view, document);
        return;
    }
    const bool has_mark =
        is_whole && run->step_count > 0 && (document_is_screen(document) || view->cursor->moved);
    const int step = has_mark ? merge_view_get_step(&self->base) : -1;
    TableModel rows = create_step_table(document, run, self->step_count);
    rows.follows_cursor = is_whole;
    rows.has_fixed_order = true;
    const Block *block =
        document_add_merge_tree(document, (MergeTree){run, self->step_count, step}, &rows);
    if (document_is_data(document))
        return;
    const TreeLayout *layout = block->diagram.context;
    const bool has_labels = document->medium != MEDIUM_FIGURE || !is_compact(layout);
    const Path first_paths[] = {is_whole ? run->trace->common : (Path){0},
                                step >= 0 ? run->trace->paths[run->trace->leaves + step]
                                          : (Path){0}};
    document_add_legend(document,
                        (Legend){&view->cohort->alphabet,
                                 arena_copy(&document->arena, first_paths, sizeof first_paths),
                                 document_is_screen(document) ? 2 : is_whole, has_labels},
                        2);
    if (!document_is_screen(document) && run->step_count > 0)
        document_add_summary(document, STYLE(TEXT), "Each fork is a merge by %s, at its %s%s.%s",
                             run->method.negated ? "the dot-plot method" : run->method.name,
                             run->method.quantity, has_labels ? " (in parentheses)" : "",
                             layout->has_inversion
                                 ? " A fork never stands to the right of the merges within it."
                                 : "");
    if (!is_whole) {
        document_add_hint(document, "These are the merges so far. `steps` returns to the quiz.");
    } else if (step < 0 || step == run->step_count - 1) {
        document_add_merge_outcome(document, run);
    } else {
        const Merge *merge = &run->trace->merges[step];
        const int node = run->trace->leaves + step, length = run->trace->paths[node].length;
        document_add_summary(document, STYLE(TEXT),
                             "Step %d joins %s and %s (%s) into %s, which keeps %d visit%s.",
                             step + 1, run->names[merge->earlier], run->names[merge->later],
                             format_merge_quantity(run, merge->distance, &document->arena),
                             run->names[node], length, get_plural_suffix(length));
    }
}

View *merge_tree_view_new(MergePosition *position, bool hides_future)
{
    static const ViewType type = {
        .build = build_merge_tree_view, .clear = merge_view_clear, MERGE_VIEW_TYPE, MERGE_OUTCOME};
    static const ViewType partial_type = {
        .build = build_merge_tree_view, .clear = merge_view_clear, .has_own_panes = true};
    MergeTreeView *self =
        merge_view_new(hides_future ? &partial_type : &type, sizeof *self, position);
    View *view = &self->base.view;
    self->step_count = hides_future ? position->cursor.index : position->run->step_count;
    if (hides_future)
        view->cursor = &view->own_cursor;
    return view;
}
