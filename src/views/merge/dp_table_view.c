#include "views/merge/dp_table_view.h"

#include <string.h>

#include "render/widgets/path_row.h"
#include "views/merge/pair_details.h"

enum {
    CELL_PITCH = 4, /* cells, for values below 100 */
    MARGIN = 2,
    MAX_FIGURE_VISITS = 150,
};

/* The traceback enters a row at `first`, and may run along it to `last`. */
typedef struct {
    int first, last;
    bool is_diagonal;
} TracebackRow;

typedef struct {
    DpDisplay display;
    TracebackRow *traceback; /* per row */
} DpLayout;

typedef struct {
    char text[16]; /* empty if the cell is not filled yet */
    Style style;
} DpCell;

static DpLayout create_layout(DpDisplay display, Arena *arena)
{
    const Alignment *alignment = &display.table->aligned.alignment;
    TracebackRow *rows = arena_new(arena, TracebackRow, display.table->row_count);
    CellIndex at = {0, 0};
    for (int i = 0; i < alignment->length; i++) {
        const bool moves_across = alignment->columns[i].a != ALIGNMENT_GAP;
        at.column += moves_across;
        if (alignment->columns[i].b != ALIGNMENT_GAP)
            rows[++at.row] = (TracebackRow){at.column, .is_diagonal = moves_across};
        rows[at.row].last = at.column;
    }
    return (DpLayout){display, rows};
}

static bool has_current_cell(const DpDisplay *display)
{
    return display->mode == DP_SHOW_CELL || display->mode == DP_ASK_CELL;
}

static DpCell format_cell(const DpLayout *layout, int row, int column)
{
    const DpDisplay *display = &layout->display;
    const DpTable *table = display->table;
    const TracebackRow *traceback = &layout->traceback[row];
    const int down = display->cell.row - row, across = display->cell.column - column;
    const int value = dp_table_get_value(table, row, column);
    DpCell cell = {.style = display->mode == DP_SHOW_VALUES ? STYLE(TEXT) : STYLE(FAINT)};
    const char *arrow = "";
    if (has_current_cell(display)) {
        if (column > 0 && (down < 0 || (down == 0 && across < 0)))
            return cell;
        if (down == 0 && across == 0) {
            cell = (DpCell){"[?]", STYLE(SELECTED)};
            if (display->mode == DP_SHOW_CELL)
                g_snprintf(cell.text, sizeof cell.text, "[%d]", value);
            return cell;
        }
        if (down >= 0 && down <= 1 && across >= 0 && across <= 1)
            cell.style = STYLE(HEADING);
    } else if (display->mode == DP_SHOW_TRACEBACK && row + column > 0 &&
               column >= traceback->first && column <= traceback->last) {
        const bool is_diagonal = column == traceback->first && traceback->is_diagonal;
        arrow = is_diagonal ? "↖" : column > traceback->first ? "←" : "↑";
        cell.style = is_diagonal && dp_table_is_match(table, (CellIndex){row, column})
                         ? get_aoi_style(&table->base.cohort->alphabet,
                                         table->pair.paths[0].aois[column - 1], true)
                         : STYLE(SELECTED);
    }
    g_snprintf(cell.text, sizeof cell.text, "%s%d", arrow, value);
    return cell;
}

static void draw_dp_table(const void *context, const TableModel *rows G_GNUC_UNUSED, Canvas *canvas)
{
    const DpLayout *layout = context;
    const DpTable *table = layout->display.table;
    const Alphabet *alphabet = &table->base.cohort->alphabet;
    const bool has_cell = has_current_cell(&layout->display);
    const CellIndex focus = has_cell ? layout->display.cell
                                     : (CellIndex){table->row_count - 1, table->column_count - 1};
    const int digits = g_snprintf(NULL, 0, "%d", MAX(table->row_count, table->column_count) - 1);
    const int left = MARGIN + alphabet->label_width;
    const int pitch = MAX(digits + 2, alphabet->label_width + 1);
    CellBuffer *buffer =
        canvas_open(canvas, (Layout){.rows = table->row_count + 1,
                                     .columns = left + table->column_count * pitch + 1,
                                     .frozen_rows = 1,
                                     .frozen_columns = left,
                                     .focus_row = focus.row,
                                     .focus_rows = 2,
                                     .focus_column = left + (focus.column - 1) * pitch,
                                     .focus_columns = 2 * pitch});
    const WholeColumns visible =
        cell_buffer_get_whole_columns(buffer, left, pitch, table->column_count);
    for (int column = MAX(visible.first, 1); column < visible.end; column++) {
        cell_buffer_move(buffer, 0, left + (column + 1) * pitch - alphabet->label_width);
        draw_aoi(buffer, alphabet, table->pair.paths[0].aois[column - 1],
                 has_cell && column == focus.column);
    }
    for (int row = MAX(buffer->first_row - 1, 0); row < buffer->end_row - 1; row++) {
        cell_buffer_move(buffer, row + 1, MARGIN);
        if (row > 0)
            draw_aoi(buffer, alphabet, table->pair.paths[1].aois[row - 1],
                     has_cell && row == focus.row);
        for (int column = visible.first; column < visible.end; column++) {
            const DpCell cell = format_cell(layout, row, column);
            buffer->column = left + (column + 1) * pitch - (int)g_utf8_strlen(cell.text, -1) +
                             (*cell.text == '[');
            cell_buffer_put(buffer, cell.style, cell.text);
        }
    }
}

static Plot *create_dp_plot(const void *context)
{
    const DpLayout *layout = context;
    const DpTable *table = layout->display.table;
    const Alphabet *alphabet = &table->base.cohort->alphabet;
    const int row_count = MIN(table->row_count, MAX_FIGURE_VISITS + 1);
    const int column_count = MIN(table->column_count, MAX_FIGURE_VISITS + 1);
    Plot *plot = plot_new(PLOT_GRID, (Box){0, 0, column_count, row_count});
    for (int column = 1; column < column_count; column++) {
        const Aoi aoi = table->pair.paths[0].aois[column - 1];
        plot_set_column_name(plot, column, get_aoi_style(alphabet, aoi, false),
                             alphabet->aois[aoi].label);
    }
    for (int row = 0; row < row_count; row++) {
        if (row > 0) {
            const Aoi aoi = table->pair.paths[1].aois[row - 1];
            plot_set_row_name(plot, row, get_aoi_style(alphabet, aoi, false),
                              alphabet->aois[aoi].label);
        }
        for (int column = 0; column < column_count; column++) {
            const DpCell cell = format_cell(layout, row, column);
            if (*cell.text)
                plot_add_tile(plot, column, row, cell.style, cell.text);
        }
    }
    return plot;
}

void document_add_dp_heading(Document *document, const DpTable *table)
{
    document_add_heading(document, "%s of %s (across) and %s (down), up to each pair of visits",
                         table->kind == DP_TABLE_LCS ? "LCS length" : "Edit distance",
                         table->pair.names[0], table->pair.names[1]);
}

Block *document_add_dp_table(Document *document, DpDisplay display)
{
    const DpLayout layout = create_layout(display, &document->arena);
    Block *block = document_add_diagram(
        document, &(Diagram){draw_dp_table, create_dp_plot,
                             arena_copy(&document->arena, &layout, sizeof layout)});
    if (document->medium == MEDIUM_FIGURE &&
        MAX(display.table->row_count, display.table->column_count) > MAX_FIGURE_VISITS + 1)
        document_add_summary(document, STYLE(TEXT), "Only the first %d visits are shown.",
                             MAX_FIGURE_VISITS);
    return block;
}

char *explain_dp_cell(const DpTable *table, CellIndex cell)
{
    const AoiInfo *aois = table->base.cohort->alphabet.aois;
    const char *down = aois[table->pair.paths[1].aois[cell.row - 1]].label;
    const char *across = aois[table->pair.paths[0].aois[cell.column - 1]].label;
    const int value = dp_table_get_value(table, cell.row, cell.column);
    const int diagonal = dp_table_get_value(table, cell.row - 1, cell.column - 1);
    const int above = dp_table_get_value(table, cell.row - 1, cell.column);
    const int left = dp_table_get_value(table, cell.row, cell.column - 1);
    const bool is_match = dp_table_is_match(table, cell);
    if (table->kind == DP_TABLE_LCS && is_match)
        return g_strdup_printf(
            "%s matches %s, so the shared part grows: the diagonal %d plus 1 is [%d].", down,
            across, diagonal, value);
    if (table->kind == DP_TABLE_LCS)
        return g_strdup_printf(
            "%s is not %s, so skip one: the larger of above (%d) and left (%d) is [%d].", down,
            across, above, left, value);
    if (is_match)
        return g_strdup_printf("%s matches %s, so no edit is needed: copy the diagonal, [%d].",
                               down, across, value);
    return g_strdup_printf("%s is not %s, so one edit is needed: 1 plus the least of diagonal (%d, "
                           "replace), above (%d, insert) and left (%d, delete) is [%d].",
                           down, across, diagonal, above, left, value);
}

static int get_final_value(const DpTable *table)
{
    return dp_table_get_value(table, table->row_count - 1, table->column_count - 1);
}

static void add_conclusion(Document *document, const DpTable *table)
{
    const NamedPair *pair = &table->pair;
    const Alphabet *alphabet = &table->base.cohort->alphabet;
    if (document->medium != MEDIUM_FIGURE &&
        (!document_is_screen(document) || table->row_count + 9 <= document->height))
        document_add_alignment(document, &(AlignedPair){.alphabet = alphabet,
                                                        .names = {pair->names[0], pair->names[1]},
                                                        .paths = {&pair->paths[0], &pair->paths[1]},
                                                        .alignment = &table->aligned.alignment})
            ->max_rows = 3;
    if (table->kind == DP_TABLE_EDITS) {
        document_add_summary(
            document, STYLE(GOOD),
            "The last cell is the distance from %s to %s: %d. The arrows trace the edits back.",
            pair->names[0], pair->names[1], get_final_value(table));
        return;
    }
    g_auto(Path) common =
        alignment_get_matches(&table->aligned.alignment, &pair->paths[0], &pair->paths[1]);
    g_autofree char *phrase = format_path_phrase(alphabet, &common);
    document_add_summary(document, STYLE(GOOD),
                         "The last cell is the LCS's length, %d. Follow the arrows back: the "
                         "diagonal ones spell %s.",
                         get_final_value(table), phrase);
}

static double get_matrix_value(const void *table, int row, int column)
{
    return dp_table_get_value(table, row, column);
}

static const char **list_visit_names(const DpTable *table, int side, Arena *arena)
{
    const Path *path = &table->pair.paths[side];
    const char **names = arena_new(arena, const char *, path->length + 1);
    names[0] = "";
    for (int i = 0; i < path->length; i++)
        names[i + 1] = table->base.cohort->alphabet.aois[path->aois[i]].name;
    return names;
}

static void build_dp_table_view(const View *view, Document *document)
{
    const DpTable *table = view->result;
    Arena *arena = &document->arena;
    if (document_is_data(document)) {
        document_add_field(document, "pair", datum_from_texts(arena, table->pair.names, 2));
        document_add_text(document, "of", table->kind == DP_TABLE_LCS ? "lcs" : "levenshtein");
        document_add_number(document, "value", get_final_value(table));
        document_add_matrix(
            document, &(MatrixModel){"table", NULL, table->row_count, table->column_count,
                                     list_visit_names(table, 1, arena),
                                     list_visit_names(table, 0, arena), get_matrix_value, table});
        return;
    }
    if (CELL_PITCH * table->column_count < document->width * 2 / 3)
        document_add_pair_pane(document, view->cohort, &table->pair);
    const bool is_complete = view->cursor->index >= view->cursor->count - 1;
    const CellIndex cell = dp_table_get_cell(table, view->cursor->index);
    document_add_dp_heading(document, table);
    document_add_dp_table(document,
                          (DpDisplay){table, is_complete ? DP_SHOW_TRACEBACK : DP_SHOW_CELL, cell});
    document_add_legend(document, (Legend){&view->cohort->alphabet, table->pair.paths, 2}, 2);
    if (is_complete)
        add_conclusion(document, table);
    else
        document_add_summary(document, STYLE(TEXT), "%s",
                             arena_adopt_text(arena, explain_dp_cell(table, cell)));
}

View *dp_table_view_new(const DpTable *table)
{
    static const ViewType type = {.build = build_dp_table_view};
    View *view = result_view_new(&type, sizeof *view, table);
    const int count = dp_table_count_cells(table);
    view->own_cursor = (Cursor){.index = MAX(count - 1, 0), .count = count, .noun = "cell"};
    return view;
}
