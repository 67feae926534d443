#include "views/merge/step_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "render/widgets/path_row.h"

enum {
    MARGIN = 2,
    MIN_PATH_WIDTH = 16,
    MAX_HEADING_WIDTH = 6,
    MAX_TRIANGLE_PATHS = 40,
    MIN_ROWS_BELOW = 7,        /* for the pair, its alignment and a sentence */
    MAX_PREVIEW_LENGTH = 1000, /* merging longer paths for a preview would delay a key press */
    /* What a line of a figure holds, in letters; a tile and a distance take several. */
    FIGURE_LETTERS = 71,
    LETTERS_PER_TILE = 2,
    LETTERS_PER_DISTANCE = 3,
};

typedef struct {
    StepList list;
    const MergeRun *run;
    int *nodes;
    int count;
    int name_width, path_width;
    int pitch; /* of the distances */
} ListLayout;

static bool is_marked(const StepList *list, int node)
{
    if (list->marks_newest)
        return node == list->view->run->trace->leaves + list->step - 1;
    return list->marked && (node == list->marked->earlier || node == list->marked->later);
}

static Style get_name_style(const StepList *list, int node, Style default_style)
{
    return is_marked(list, node) ? STYLE(SELECTED) : default_style;
}

/* "[5]" for the marked pair, "=5" for one that ties with it, else "7". */
static NumberText format_distance_cell(const StepList *list, Merge pair, Style *style)
{
    const bool is_selected = is_marked(list, pair.earlier) && is_marked(list, pair.later);
    const bool is_tied = list->marked && pair.distance == list->marked->distance;
    *style = is_selected ? STYLE(SELECTED) : is_tied ? STYLE(WARNING) : STYLE(TEXT);
    NumberText cell;
    g_snprintf(cell.text, sizeof cell.text,
               is_selected ? "[%s]"
               : is_tied   ? "=%s"
                           : "%s",
               format_merge_distance(list->view->run, pair.distance).text);
    return cell;
}

static Merge compute_pair(const MergeRun *run, int earlier, int later)
{
    return (Merge){earlier, later, merge_run_compute_distance(run, earlier, later)};
}

/* Long names tend to differ at their ends, so the start is cut. */
static char *abbreviate_name(const char *name, int width)
{
    const char *tail = text_get_tail(name, width);
    return g_strconcat(tail > name ? "…" : "", tail, NULL);
}

static int get_triangle_column(const ListLayout *layout, int index)
{
    return MARGIN + layout->name_width + layout->path_width + 2 + index * layout->pitch;
}

static void draw_node(CellBuffer *buffer, const ListLayout *layout, int node)
{
    const MergeRun *run = layout->run;
    buffer->column = MARGIN;
    cell_buffer_put_left(buffer, get_name_style(&layout->list, node, STYLE(TEXT)), run->names[node],
                         layout->name_width);
    buffer->column++;
    draw_path(buffer, &run->base.cohort->alphabet, &run->trace->paths[node], layout->path_width);
    if (node < run->trace->leaves)
        return;
    const Merge *parents = &run->trace->merges[node - run->trace->leaves];
    g_autofree char *origin =
        g_strdup_printf("%s+%s", run->names[parents->earlier], run->names[parents->later]);
    if (buffer->column + 3 + text_get_width(origin) < get_triangle_column(layout, 0)) {
        buffer->column += 2;
        cell_buffer_put(buffer, STYLE(FAINT), origin);
    }
}

static void draw_list(const void *context, const TableModel *rows, Canvas *canvas)
{
    const ListLayout *layout = context;
    const StepList *list = &layout->list;
    CellBuffer *buffer = canvas_open(
        canvas, (Layout){.rows = layout->count + 1,
                         .frozen_rows = 1,
                         .focus_row = rows->has_selection ? rows->selected_row + 1 : layout->count,
                         .focus_rows = rows->has_selection || list->marks_newest});
    const int column_count = list->hides_distances ? 0 : layout->count - 1;
    if (column_count > 0)
        cell_buffer_put_right(buffer, STYLE(FAINT), layout->run->method.quantity,
                              get_triangle_column(layout, 0) - 1);
    for (int i = 0; i < column_count; i++) {
        const int node = layout->nodes[i];
        g_autofree char *heading = abbreviate_name(layout->run->names[node], layout->pitch - 1);
        buffer->column = get_triangle_column(layout, i + 1) - text_get_width(heading);
        cell_buffer_put(buffer, get_name_style(list, node, STYLE(FAINT)), heading);
    }
    for (int row = MAX(buffer->first_row, 1); row < buffer->end_row; row++) {
        cell_buffer_move(buffer, row, 0);
        if (rows->has_selection ? rows->selected_row == row - 1
                                : is_marked(list, layout->nodes[row - 1]))
            cell_buffer_put(buffer, STYLE(SELECTED), "▸");
        draw_node(buffer, layout, layout->nodes[row - 1]);
        for (int i = 0; i < MIN(column_count, row - 1); i++) {
            Style style;
            const NumberText cell = format_distance_cell(
                list, compute_pair(layout->run, layout->nodes[i], layout->nodes[row - 1]), &style);
            buffer->column =
                get_triangle_column(layout, i + 1) - (int)strlen(cell.text) + (*cell.text == '[');
            cell_buffer_put(buffer, style, cell.text);
        }
    }
}

static Datum get_name_cell(const void *context, int row, int column G_GNUC_UNUSED,
                           Arena *arena G_GNUC_UNUSED)
{
    const ListLayout *layout = context;
    return datum_from_text(layout->run->names[layout->nodes[row]]);
}

static RowReference get_node_reference(const void *context, int row)
{
    const ListLayout *layout = context;
    const Cohort *cohort = layout->run->base.cohort;
    const int node = layout->nodes[row];
    return (RowReference){node < cohort->set.count ? &cohort->scanpaths[node] : NULL};
}

/* A merge opens the step that made it. */
static char *format_node_command(const void *context, int row)
{
    const ListLayout *layout = context;
    const int step = layout->nodes[row] - layout->run->trace->leaves;
    return step >= 0 ? format_step_command(step) : NULL;
}

static Block *add_list_diagram(Document *document, const ListLayout *layout)
{
    static const TableColumn columns[] = {{NULL, "name"}};
    const TableModel rows = {
        NULL,   TABLE_COLUMNS(columns), layout->count,       get_name_cell,
        layout, get_node_reference,     format_node_command, .has_fixed_order = true};
    return document_add_diagram(document, &(Diagram){draw_list, .context = layout, .rows = &rows});
}

/* False if the triangle does not fit. */
static bool measure_list(ListLayout *layout, const Document *document)
{
    const MergeRun *run = layout->run;
    const bool is_real_valued = run->method.rule.order == MERGE_BY_RULE && !run->method.negated;
    /* No distance is known to be the widest, but the longest path bounds the usual ones. */
    const NumberText last =
        format_merge_distance(run, run->trace->merges[run->step_count - 1].distance);
    int cell_width =
        MAX((int)strlen(last.text), g_snprintf(NULL, 0, "%d", run->max_length)) + is_real_valued;
    for (int i = 0; i < MIN(layout->count - 1, MAX_TRIANGLE_PATHS); i++)
        cell_width =
            MAX(cell_width, MIN(text_get_width(run->names[layout->nodes[i]]), MAX_HEADING_WIDTH));
    layout->pitch = cell_width + 1;
    layout->name_width = MAX(get_name_column_width(run->base.cohort),
                             text_get_width(run->names[layout->nodes[layout->count - 1]]));

    const int triangle_width =
        layout->list.hides_distances ? 0 : (layout->count - 1) * layout->pitch;
    const int available = document->width - MARGIN - layout->name_width - 3 - triangle_width;
    const int full_width =
        MAX(run->max_length * get_visit_pitch(&run->base.cohort->alphabet), MIN_PATH_WIDTH);
    layout->path_width = CLAMP(available, 1, full_width);
    return layout->list.hides_distances ||
           (available >= MIN_PATH_WIDTH && layout->count <= MAX_TRIANGLE_PATHS &&
            (!document_is_screen(document) ||
             layout->count < get_step_list_height(document, run)) &&
            merge_view_get_details(layout->list.view, layout->list.step)->can_compare_all);
}

/* Tiles if every path of the run fits as tiles; else letters, cut to one line. */
static Datum fit_path(const MergeRun *run, const Path *path, int max_letters, Arena *arena)
{
    const Alphabet *alphabet = &run->base.cohort->alphabet;
    const int pitch = get_visit_pitch(alphabet);
    const Datum datum = datum_from_path(alphabet, path);
    if (run->max_length * pitch * LETTERS_PER_TILE <= max_letters || path->length == 0)
        return datum;
    return datum_with_display(
        datum, arena_adopt_text(arena, format_path_labels(alphabet, path, max_letters)));
}

static Datum get_figure_cell(const void *context, int row, int column, Arena *arena)
{
    const ListLayout *layout = context;
    const MergeRun *run = layout->run;
    if (row >= layout->count ||
        (column >= 2 && (column - 2 >= row || layout->list.hides_distances)))
        return datum_from_text("");
    const int node = layout->nodes[row];
    Style style = get_name_style(&layout->list, node, STYLE(TEXT));
    if (column == 0)
        return datum_with_style(datum_from_text(run->names[node]), style);
    if (column == 1)
        return fit_path(run, &run->trace->paths[node], layout->path_width, arena);
    const NumberText cell = format_distance_cell(
        &layout->list, compute_pair(run, layout->nodes[column - 2], node), &style);
    return datum_with_style(datum_from_text(arena_printf(arena, "%s", cell.text)), style);
}

/* A list that is too long keeps its end, where the merges are. */
static Block *add_figure_table(Document *document, ListLayout *layout)
{
    const MergeRun *run = layout->run;
    const int omitted = MAX(layout->count - MAX_FIGURE_ROWS, 0);
    const int row_count = MIN(run->trace->leaves, MAX_FIGURE_ROWS);
    const int distance_count = layout->list.hides_distances ? 0 : layout->count - 1;
    layout->nodes += omitted;
    layout->count -= omitted;
    layout->path_width = FIGURE_LETTERS - row_count * LETTERS_PER_DISTANCE;
    TableColumn columns[MAX_FIGURE_ROWS + 1] = {
        {NULL, ""},
        {NULL,
         omitted ? arena_printf(&document->arena, "the list, after %d more", omitted) : "the list",
         COLUMN_PATH}};
    for (int i = 0; i < distance_count; i++) {
        char *name = abbreviate_name(run->names[layout->nodes[i]], MAX_HEADING_WIDTH);
        columns[2 + i] =
            (TableColumn){NULL, arena_adopt_text(&document->arena, name), COLUMN_NUMBER};
    }
    return document_add_table(document, &(TableModel){NULL, columns, 2 + distance_count, row_count,
                                                      get_figure_cell, layout});
}

typedef struct {
    StepList list;
    Merge pairs[MAX_RANKED_PAIRS];
    int count;
    const char *heading;
    int max_letters; /* of a path in a figure; else 0 */
} PairList;

static int compare_by_nodes(const void *a, const void *b)
{
    const Merge *x = a, *y = b;
    return x->earlier != y->earlier ? x->earlier - y->earlier : x->later - y->later;
}

static PairList list_pairs(const StepList *list, int max_count)
{
    const MergeStep *details = merge_view_get_details(list->view, list->step);
    PairList pairs = {*list, .count = MIN(details->pair_count, max_count)};
    memcpy(pairs.pairs, details->pairs, sizeof pairs.pairs);
    if (!list->marked)
        qsort(pairs.pairs, pairs.count, sizeof(Merge), compare_by_nodes);
    pairs.heading = !list->marked                     ? "some pairs"
                    : !details->is_ranked             ? "next to merge"
                    : list->view->run->method.negated ? "best pairs"
                                                      : "closest pairs";
    return pairs;
}

enum {
    PAIR_NAMES,
    PAIR_DISTANCE,
    PAIR_LENGTHS,
    PAIR_PRODUCT,
};

static Datum get_pair_cell(const void *context, int row, int column, Arena *arena)
{
    const PairList *pairs = context;
    const MergeRun *run = pairs->list.view->run;
    if (row >= pairs->count)
        return datum_from_text("");
    const Merge pair = pairs->pairs[row];
    const Path *earlier = &run->trace->paths[pair.earlier], *later = &run->trace->paths[pair.later];
    if (column == PAIR_NAMES)
        return datum_from_merge(run, pair, arena);
    if (column == PAIR_LENGTHS)
        return datum_from_text(arena_printf(arena, "%d and %d", earlier->length, later->length));
    if (column == PAIR_DISTANCE) {
        Style style;
        const NumberText cell = format_distance_cell(&pairs->list, pair, &style);
        return datum_with_style(
            datum_from_text(arena_printf(arena, "%s%s", cell.text, *cell.text == '[' ? "" : " ")),
            style);
    }
    if (MAX(earlier->length, later->length) > MAX_PREVIEW_LENGTH)
        return NULL_DATUM;
    g_auto(Alignment) alignment = merge_align(&run->method.rule, earlier, later, NULL);
    const Path product = alignment_get_matches(&alignment, earlier, later);
    arena_adopt(arena, product.aois, g_free);
    return pairs->max_letters ? fit_path(run, &product, pairs->max_letters, arena)
                              : datum_from_path(&run->base.cohort->alphabet, &product);
}

static char *format_pair_command(const void *context, int row)
{
    const PairList *pairs = context;
    const MergeRun *run = pairs->list.view->run;
    g_autofree char *a = shell_quote(run->names[pairs->pairs[row].earlier]);
    g_autofree char *b = shell_quote(run->names[pairs->pairs[row].later]);
    return g_strjoin(" ", run->method.rule.align ? "dotplot" : "lcs", a, b, NULL);
}

static Block *add_pair_table(Document *document, const StepList *list)
{
    const MergeRun *run = list->view->run;
    PairList *pairs = arena_new(&document->arena, PairList, 1);
    *pairs = list_pairs(list, document_is_screen(document) ? get_step_list_height(document, run) - 1
                                                           : MAX_FIGURE_ROWS);
    const bool is_figure = document->medium == MEDIUM_FIGURE;
    pairs->max_letters = is_figure ? FIGURE_LETTERS / 2 : 0;
    const int used_width = 2 * MAX(get_name_column_width(run->base.cohort), 7) + 22 +
                           text_get_width(run->method.quantity);
    const TableColumn columns[] = {
        {NULL, pairs->heading},
        {NULL, run->method.quantity, COLUMN_NUMBER},
        {NULL, "visits", COLUMN_NUMBER},
        {NULL, list->hides_products ? NULL : run->method.product, COLUMN_PATH,
         .max_width = MAX(document->width - used_width, 8)},
    };
    return document_add_table(document, &(TableModel){NULL, TABLE_COLUMNS(columns),
                                                      is_figure ? MAX_FIGURE_ROWS : pairs->count,
                                                      get_pair_cell, pairs,
                                                      .format_row_command = format_pair_command,
                                                      .has_fixed_order = true});
}

int get_step_list_height(const Document *document, const MergeRun *run)
{
    const int row_count = run->trace->leaves + 1;
    return row_count <= document->height - MIN_ROWS_BELOW && row_count <= document->height * 2 / 3
               ? row_count
               : MAX(document->height * 2 / 5, 2);
}

void document_add_step_list(Document *document, const StepList *list)
{
    const MergeRun *run = list->view->run;
    ListLayout *layout = arena_new(&document->arena, ListLayout, 1);
    *layout = (ListLayout){*list, run, .count = merge_run_get_list_length(run, list->step)};
    layout->nodes = arena_new(&document->arena, int, layout->count);
    merge_run_list_nodes(run, list->step, layout->nodes, layout->count);
    Block *block;
    if (document->medium == MEDIUM_FIGURE)
        block = run->trace->leaves <= MAX_FIGURE_ROWS || list->hides_distances
                    ? add_figure_table(document, layout)
                    : add_pair_table(document, list);
    else if (measure_list(layout, document))
        block = add_list_diagram(document, layout);
    else
        block = add_pair_table(document, list);
    block->min_rows = get_step_list_height(document, run);
}
