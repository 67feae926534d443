#include "views/table_order.h"

/* A row index below 0 stands for the dropped trial ~index. */
typedef struct {
    const TableModel *source;
    const int *rows;
    GHashTable *dropped; /* a dropped trial -> its Scanpath, made on request */
    Arena *arena;
    int name_column, note_column;
} ArrangedTable;

static const char *get_trial_name(const Cohort *cohort, int trial, Arena *arena)
{
    const TrialIndex *index = study_get_trial_index(cohort->study);
    return study_get_stimulus_index(cohort->study) < 0 && index->stimuli->len > 1
               ? arena_adopt_text(arena, trial_index_format_full_name(index, trial))
               : index->entries[trial].name;
}

static const Scanpath *get_dropped_scanpath(const ArrangedTable *table, int row)
{
    const int trial = ~table->rows[row];
    Scanpath *scanpath = g_hash_table_lookup(table->dropped, GINT_TO_POINTER(trial));
    if (!scanpath) {
        scanpath = arena_new(table->arena, Scanpath, 1);
        *scanpath = (Scanpath){.name = get_trial_name(table->source->cohort, trial, table->arena),
                               .trial = trial};
        g_hash_table_insert(table->dropped, GINT_TO_POINTER(trial), scanpath);
    }
    return scanpath;
}

static Datum get_arranged_cell(const void *context, int row, int column, Arena *arena)
{
    const ArrangedTable *table = context;
    if (table->rows[row] >= 0)
        return table_get_cell(table->source, table->rows[row], column, arena);
    const char *text = column == table->name_column   ? get_dropped_scanpath(table, row)->name
                       : column == table->note_column ? "dropped"
                                                      : "";
    return datum_with_style(datum_from_text(text), STYLE(FAINT));
}

static RowReference get_arranged_reference(const void *context, int row)
{
    const ArrangedTable *table = context;
    return table->rows[row] >= 0
               ? table_get_row_reference(table->source, table->rows[row])
               : (RowReference){get_dropped_scanpath(table, row), .mark = ROW_DROPPED};
}

static char *format_arranged_command(const void *context, int row)
{
    const ArrangedTable *table = context;
    const TableModel *source = table->source;
    return table->rows[row] >= 0 && source->format_row_command
               ? source->format_row_command(source->context, table->rows[row])
               : NULL;
}

int table_get_source_row(const TableModel *arranged, int row)
{
    return arranged->get_cell == get_arranged_cell
               ? MAX(((const ArrangedTable *)arranged->context)->rows[row], -1)
               : row;
}

int table_count_source_rows(const TableModel *arranged)
{
    int count = 0;
    for (int row = 0; row < arranged->row_count; row++)
        count += table_get_source_row(arranged, row) >= 0;
    return count;
}

typedef struct {
    const char *text;
    GPatternSpec *glob; /* NULL if the text has no wildcard */
} Pattern;

static Pattern create_pattern(const char *text, Arena *arena)
{
    return (Pattern){text,
                     strpbrk(text, "*?")
                         ? arena_adopt(arena, g_pattern_spec_new(arena_printf(arena, "*%s*", text)),
                                       (GDestroyNotify)g_pattern_spec_free)
                         : NULL};
}

static bool contains_pattern(const char *text, Pattern pattern)
{
    return pattern.glob ? g_pattern_spec_match_string(pattern.glob, text)
                        : strstr(text, pattern.text) != NULL;
}

typedef struct {
    Pattern exact, folded;
    GString *text;
} RowFilter;

static bool matches_text(const RowFilter *filter, const char *text)
{
    if (g_str_is_ascii(text))
        return contains_pattern(g_string_ascii_down(g_string_assign(filter->text, text))->str,
                                filter->folded);
    g_autofree char *folded = g_utf8_casefold(text, -1);
    return contains_pattern(folded, filter->folded);
}

/* A path matches by its labels, which differ by case, or by its names. */
static bool matches_path(const RowFilter *filter, const Alphabet *alphabet, const Path *path)
{
    for (int by_name = 0; by_name <= alphabet->abbreviated; by_name++) {
        g_string_truncate(filter->text, 0);
        for (int i = 0; i < path->length; i++) {
            const AoiInfo *aoi = path->aois[i] == AOI_NONE ? NULL : &alphabet->aois[path->aois[i]];
            for (const char *byte = !aoi ? "" : by_name ? aoi->name : aoi->label; *byte; byte++)
                g_string_append_c(filter->text, *byte);
            if (by_name || alphabet->label_width > 1)
                g_string_append_c(filter->text, ' ');
        }
        if (contains_pattern(filter->text->str, filter->exact))
            return true;
    }
    return false;
}

/* Numbers do not match: "1" is meant for P1, and would be in every row. */
static bool matches_row(const RowFilter *filter, const TableModel *table, int row, Arena *arena)
{
    const bool is_displayed = table_is_displayed(table);
    for (int i = 0; i < table->column_count; i++) {
        const TableColumn *column = &table->columns[i];
        if ((is_displayed && !column->heading) || column->type == COLUMN_NUMBER ||
            column->type == COLUMN_BAR)
            continue;
        const Datum cell = table_get_cell(table, row, i, arena);
        if (cell.kind == DATUM_PATH
                ? matches_path(filter, cell.alphabet, &cell.path)
                : cell.kind != DATUM_NULL &&
                      matches_text(filter, datum_format(&cell, column->decimals, arena)))
            return true;
    }
    return false;
}

static RowFilter create_filter(const char *text, Arena *arena)
{
    return (RowFilter){create_pattern(text, arena),
                       create_pattern(arena_adopt_text(arena, g_utf8_casefold(text, -1)), arena)};
}

typedef struct {
    const Datum *values; /* by source row */
    bool descending;
} SortContext;

/* Undefined values come last in both directions. */
static int compare_rows(const void *a, const void *b, void *data)
{
    const SortContext *context = data;
    const Datum *first = &context->values[*(const int *)a],
                *second = &context->values[*(const int *)b];
    if (first->kind == DATUM_NULL || second->kind == DATUM_NULL)
        return (first->kind == DATUM_NULL) - (second->kind == DATUM_NULL);
    return context->descending ? datum_compare(second, first) : datum_compare(first, second);
}

static void sort_rows(const TableModel *table, int column, bool descending, GArray *rows)
{
    g_auto(Arena) arena = {0};
    Datum *values = arena_new(&arena, Datum, table->row_count);
    int *first = &g_array_index(rows, int, table->frozen_row_count);
    const int count = (int)rows->len - table->frozen_row_count;
    for (int i = 0; i < count; i++)
        values[first[i]] = table_get_cell(table, first[i], column, &arena);
    g_qsort_with_data(first, count, sizeof(int), compare_rows, &(SortContext){values, descending});
}

static int get_trial(const TableModel *table, int row)
{
    const Scanpath *scanpath = table_get_row_reference(table, row).scanpath;
    return scanpath ? scanpath->trial : -1;
}

static bool is_in_load_order(const TableModel *table, const GArray *rows)
{
    for (int i = table->frozen_row_count, previous = -1; i < (int)rows->len; i++) {
        const int trial = get_trial(table, g_array_index(rows, int, i));
        if (trial < previous)
            return false;
        previous = trial;
    }
    return true;
}

/* Moves the rows from `first` on into the new array. */
static GArray *split_rows(GArray *rows, int first)
{
    GArray *tail = g_array_new(false, false, sizeof(int));
    if (first < (int)rows->len)
        g_array_append_vals(tail, &g_array_index(rows, int, first), rows->len - first);
    g_array_set_size(rows, first);
    return tail;
}

/* They keep their position in a table in load order, and end any other. */
static void insert_dropped(const TableModel *table, const RowFilter *filter, const bool *is_pinned,
                           bool is_sorted, GArray *rows)
{
    const Study *study = table->cohort->study;
    const TrialIndex *index = study_get_trial_index(study);
    const int stimulus = study_get_stimulus_index(study);
    g_autoptr(GArray) tail = NULL;
    guint next = 0;
    for (int trial = 0; trial < index->count; trial++) {
        const TrialIndexEntry *entry = &index->entries[trial];
        if (!study_is_dropped(study, trial) || is_pinned[trial] ||
            (stimulus >= 0 && entry->stimulus != stimulus) ||
            (filter->folded.text && !matches_text(filter, entry->name)))
            continue;
        if (!tail)
            tail = split_rows(rows, !is_sorted && is_in_load_order(table, rows)
                                        ? table->frozen_row_count
                                        : (int)rows->len);
        for (; next < tail->len && get_trial(table, g_array_index(tail, int, next)) < trial; next++)
            g_array_append_vals(rows, &g_array_index(tail, int, next), 1);
        g_array_append_vals(rows, &(int){~trial}, 1);
    }
    if (tail && next < tail->len)
        g_array_append_vals(rows, &g_array_index(tail, int, next), tail->len - next);
}

static void insert_pinned(const GArray *pins, int frozen_row_count, GArray *rows)
{
    g_autoptr(GArray) tail = split_rows(rows, frozen_row_count);
    guint next = 0;
    for (guint i = 0; i <= pins->len; i++) {
        const PinnedRow *pinned = i < pins->len ? &g_array_index(pins, PinnedRow, i) : NULL;
        const guint count =
            MIN(tail->len - next, pinned ? (guint)MAX(pinned->row - (int)rows->len, 0) : G_MAXUINT);
        if (count > 0)
            g_array_append_vals(rows, &g_array_index(tail, int, next), count);
        next += count;
        if (pinned)
            g_array_append_vals(rows, &(int){~pinned->trial}, 1);
    }
}

void table_pin_dropped(const TableModel *arranged, const Study *study, GArray *pins)
{
    if (!arranged->lists_dropped || !arranged->cohort)
        return;
    const TrialIndex *index = study_get_trial_index(study);
    const int stimulus = study_get_stimulus_index(study);
    if (index != study_get_trial_index(arranged->cohort->study) ||
        stimulus != study_get_stimulus_index(arranged->cohort->study))
        return;
    /* Of a scanpath's several rows, the first stays. */
    g_autofree bool *is_pinned = g_new0(bool, index->count);
    for (int row = arranged->frozen_row_count, removed_count = 0; row < arranged->row_count;
         row++) {
        const PinnedRow pinned = {get_trial(arranged, row), row - removed_count};
        if (pinned.trial < 0 || !study_is_dropped(study, pinned.trial))
            continue;
        if (is_pinned[pinned.trial])
            removed_count++;
        else
            g_array_append_val(pins, pinned);
        is_pinned[pinned.trial] = true;
    }
}

static void compute_rows(const TableModel *table, const TableState *state, bool lists_dropped,
                         GArray *rows)
{
    g_auto(Arena) arena = {0};
    g_auto(Arena) row_arena = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    RowFilter filter = state->filter ? create_filter(state->filter, &arena) : (RowFilter){0};
    filter.text = text;
    int *kept = (int *)g_array_set_size(rows, table->row_count)->data, kept_count = 0;
    for (int row = 0; row < table->row_count; row++) {
        kept[kept_count] = row;
        kept_count += !state->filter || row < table->frozen_row_count ||
                      matches_row(&filter, table, row, &row_arena);
        if (state->filter)
            arena_reset(&row_arena);
    }
    g_array_set_size(rows, kept_count);
    const int column = state->sort_column ? table_find_column(table, state->sort_column) : -1;
    if (column >= 0 && rows->len > 0)
        sort_rows(table, column, state->descending, rows);
    if (!lists_dropped)
        return;
    const GArray *pins = state->cache->pins;
    bool *is_pinned = arena_new(&arena, bool, study_get_trial_index(table->cohort->study)->count);
    for (guint i = 0; i < pins->len; i++)
        is_pinned[g_array_index(pins, PinnedRow, i).trial] = true;
    insert_dropped(table, &filter, is_pinned, column >= 0, rows);
    insert_pinned(pins, table->frozen_row_count, rows);
}

static void describe_dropped(ArrangedTable *arranged, Arena *arena)
{
    const TableModel *table = arranged->source;
    arranged->dropped =
        arena_adopt(arena, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
    arranged->arena = arena;
    arranged->name_column = arranged->note_column = -1;
    for (int i = 0; i < table->column_count; i++) {
        if (table->columns[i].heading && arranged->name_column < 0)
            arranged->name_column = i;
        else if (table->columns[i].heading &&
                 (arranged->note_column < 0 || table->columns[i].type == COLUMN_VISITS))
            arranged->note_column = i;
    }
}

static void reorder_table(TableModel *result, const TableModel *table, const TableState *state,
                          bool lists_dropped, Document *document)
{
    Arena *arena = &document->arena;
    GArray *rows = document_is_screen(document) ? g_array_ref(state->cache->rows)
                                                : g_array_new(FALSE, FALSE, sizeof(int));
    arena_adopt(arena, rows, (GDestroyNotify)g_array_unref);
    if (rows->len == 0)
        compute_rows(table, state, lists_dropped, rows);
    ArrangedTable *arranged = arena_new(arena, ArrangedTable, 1);
    *arranged = (ArrangedTable){table, arena_copy(arena, rows->data, rows->len * sizeof(int))};
    if (lists_dropped)
        describe_dropped(arranged, arena);
    result->row_count = (int)rows->len;
    result->context = arranged;
    result->get_cell = get_arranged_cell;
    result->get_row_reference = get_arranged_reference;
    result->format_row_command = format_arranged_command;
    result->has_selection = false;
    for (int row = 0; table->has_selection && row < result->row_count; row++) {
        if (arranged->rows[row] == table->selected_row) {
            result->has_selection = true;
            result->selected_row = row;
        }
    }
}

static bool has_dropped_trials(const Study *study)
{
    for (int trial = study_get_trial_index(study)->count; trial-- > 0;)
        if (study_is_dropped(study, trial))
            return true;
    return false;
}

const TableModel *table_arrange(const TableModel *table, const TableState *state,
                                Document *document)
{
    TableModel *result = arena_copy(&document->arena, table, sizeof *table);
    const bool is_screen = document_is_screen(document);
    const bool lists_dropped = is_screen && table->lists_dropped && !table->has_fixed_order &&
                               table->cohort && has_dropped_trials(table->cohort->study);
    if (lists_dropped || (!table->has_fixed_order && (state->sort_column || state->filter)))
        reorder_table(result, table, state, lists_dropped, document);
    if (is_screen && state->has_row_cursor && result->row_count > 0 &&
        !(state->prefers_view_cursor && result->has_selection)) {
        result->has_selection = true;
        result->selected_row = CLAMP(state->row, 0, result->row_count - 1);
        result->selected_visit = -1;
    }
    if (is_screen && state->sort_column && !table->has_fixed_order)
        result->sort_column = table_find_column(table, state->sort_column) + 1;
    result->is_descending = state->descending;
    return result;
}
