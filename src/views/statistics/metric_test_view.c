#include "views/statistics/metric_test_view.h"

#include "views/statistics/metric_test_parts.h"

enum {
    MAX_DISPLAYED_LEVELS = 4,
    MIN_WIDTH_FOR_INTERVALS = 100,
};

typedef enum {
    TEST_AOI,
    TEST_DESIGN,
    TEST_GROUPS,
    TEST_DIFFERENCE,
    TEST_CI,
    TEST_CI_LOW,
    TEST_CI_HIGH,
    TEST_F,
    TEST_EFFECT_SIZE,
    TEST_EFFECT_SIZE_NAME,
    TEST_P,
    TEST_P_HOLM,
    TEST_UNIT,
    TEST_EXACT,
    TEST_PERMUTATIONS,
    TEST_MIN_P,
    TEST_SCHEMES,
    TEST_LEVEL_FIELDS, /* then LEVEL_FIELD_COUNT for each level */
} TestField;

static const TableColumn level_columns[] = {{"name"}, {"n"}, {"mean"}, {"sd"}, {"defined_share"}};
enum {
    LEVEL_MEAN = 2,
    LEVEL_FIELD_COUNT = G_N_ELEMENTS(level_columns),
};

typedef struct {
    const MetricTestResult *result;
    const AoiTest *test; /* for a nested table */
    const int *fields;   /* per column */
    int decimals;
} TestTable;

static Datum get_level_cell(const void *context, int level, int column, Arena *arena G_GNUC_UNUSED)
{
    const TestTable *table = context;
    const LevelSummary *summary = &table->test->levels[level];
    const double numbers[] = {summary->unit_count, summary->mean, summary->sd,
                              get_defined_share(table->test, level)};
    return column == 0 ? datum_from_text(table->result->design.levels.names[level])
                       : datum_from_number(numbers[column - 1]);
}

static Datum get_scheme_cell(const void *context, int scheme, int column, Arena *arena)
{
    const TestTable *table = context;
    const MeanTest *test = &table->test->schemes[scheme];
    if (column == 0)
        return datum_from_text(format_scheme(&table->result->design, scheme, &test->plan, arena));
    const double numbers[] = {test->difference, test->effect_size, test->p};
    return datum_from_number(numbers[column - 1]);
}

static Datum get_nested_table(const TestTable *row, TestField field, Arena *arena)
{
    static const TableColumn scheme_columns[] = {
        {"relabelling"}, {"difference"}, {"effect_size"}, {"p"}};
    const Design *design = &row->result->design;
    const TestTable *context = arena_copy(arena, row, sizeof *row);
    return datum_from_table(
        arena,
        field == TEST_GROUPS
            ? &(TableModel){TABLE_COLUMNS(level_columns), .row_count = design->levels.group_count,
                            .get_cell = get_level_cell, .context = context}
            : &(TableModel){TABLE_COLUMNS(scheme_columns),
                            .row_count = design->is_circular ? 0 : design->scheme_count,
                            .get_cell = get_scheme_cell, .context = context});
}

static Datum get_test_cell(const void *context, int row, int column, Arena *arena)
{
    const MetricTestResult *result = ((const TestTable *)context)->result;
    const int field = ((const TestTable *)context)->fields[column];
    const AoiTest *test = &result->tests[row];
    const MeanTest *reported = aoi_test_get_reported(test);
    const TestTable row_context = {result, .test = test};
    const int decimals = ((const TestTable *)context)->decimals;
    const bool has_p = !isnan(reported->p);
    SchemeOutcome outcomes[MAX_SCHEMES];
    get_test_outcomes(result, test, outcomes);
    switch (field) {
    case TEST_AOI:
        return datum_from_target(result->base.cohort, test->target);
    case TEST_DESIGN:
        return datum_from_text(has_p ? format_design(&result->design, outcomes, arena) : NULL);
    case TEST_GROUPS:
    case TEST_SCHEMES:
        return get_nested_table(&row_context, field, arena);
    case TEST_CI:
        return isnan(reported->ci[0])
                   ? NULL_DATUM
                   : datum_with_display(datum_from_numbers(arena, reported->ci, 2),
                                        arena_printf(arena, "%.*f to %.*f", decimals,
                                                     reported->ci[0], decimals, reported->ci[1]));
    case TEST_EFFECT_SIZE_NAME:
        return datum_from_text(effect_size_names[reported->effect_size_kind]);
    case TEST_P:
        return datum_from_p(reported->p, arena);
    case TEST_P_HOLM:
        return datum_from_final_p(test->p_holm, arena);
    case TEST_UNIT:
        return datum_from_text(
            get_unit_noun(result->design.schemes[test->reported_scheme].unit_kind, false));
    case TEST_EXACT:
        return has_p ? datum_from_boolean(reported->plan.is_exact) : NULL_DATUM;
    default:
        break;
    }
    if (field >= TEST_LEVEL_FIELDS)
        return get_level_cell(&row_context, (field - TEST_LEVEL_FIELDS) / LEVEL_FIELD_COUNT,
                              (field - TEST_LEVEL_FIELDS) % LEVEL_FIELD_COUNT, arena);
    const double numbers[] = {
        [TEST_DIFFERENCE] = reported->difference,
        [TEST_CI_LOW] = reported->ci[0],
        [TEST_CI_HIGH] = reported->ci[1],
        [TEST_F] = reported->f,
        [TEST_EFFECT_SIZE] = reported->effect_size,
        [TEST_PERMUTATIONS] = has_p ? (double)reported->plan.round_count : NAN,
        [TEST_MIN_P] = has_p ? fmax(test->schemes[0].plan.min_p, test->schemes[1].plan.min_p) : NAN,
    };
    return datum_from_number(numbers[field]);
}

static RowReference get_test_reference(const void *context, int row)
{
    const MetricTestResult *result = ((const TestTable *)context)->result;
    return get_target_reference(result->base.cohort, result->tests[row].target);
}

typedef struct {
    TableColumn *columns;
    int *fields;
    int count;
} ColumnList;

static void add_column(ColumnList *list, int field, TableColumn column)
{
    list->fields[list->count] = field;
    list->columns[list->count++] = column;
}

/* JSON nests the levels, and CSV has a column for each level's fields. */
static void add_data_columns(ColumnList *list, const Partition *levels, Document *document)
{
    static const char *const keys[] = {
        "aoi",    "design",  "groups", "difference",  "ci",
        "ci_low", "ci_high", "f",      "effect_size", "effect_size_name",
        "p",      "p_holm",  "unit",   "exact",       "permutations",
        "min_p",  "schemes"};
    const bool is_flat = document->medium == MEDIUM_CSV;
    for (int field = 0; field < TEST_LEVEL_FIELDS; field++)
        if (is_flat ? field != TEST_GROUPS && field != TEST_SCHEMES && field != TEST_CI
                    : field != TEST_CI_LOW && field != TEST_CI_HIGH)
            add_column(list, field, (TableColumn){.key = keys[field]});
    for (int level = 0; is_flat && level < levels->group_count; level++)
        for (int i = 1; i < LEVEL_FIELD_COUNT; i++)
            add_column(
                list, TEST_LEVEL_FIELDS + level * LEVEL_FIELD_COUNT + i,
                (TableColumn){.key = arena_printf(&document->arena, "%s_%s", level_columns[i].key,
                                                  levels->names[level])});
}

static void add_displayed_columns(ColumnList *list, const MetricTestResult *result, int decimals,
                                  const Document *document)
{
    const Partition *levels = &result->design.levels;
    if (!result->options.is_whole_scanpath)
        add_column(list, TEST_AOI, (TableColumn){"aoi", "AoI", COLUMN_AOI, .max_width = 22});
    for (int level = 0; levels->group_count <= MAX_DISPLAYED_LEVELS && level < levels->group_count;
         level++)
        add_column(list, TEST_LEVEL_FIELDS + level * LEVEL_FIELD_COUNT + LEVEL_MEAN,
                   (TableColumn){NULL, levels->names[level], COLUMN_NUMBER, decimals});
    if (levels->group_count == 2)
        add_column(list, TEST_DIFFERENCE,
                   (TableColumn){"difference", "difference", COLUMN_NUMBER, decimals});
    if (levels->group_count == 2 &&
        (document->width >= MIN_WIDTH_FOR_INTERVALS || document->medium == MEDIUM_FIGURE))
        add_column(list, TEST_CI, (TableColumn){"ci", "95% CI", .type = COLUMN_NUMBER});
    add_column(list, TEST_EFFECT_SIZE,
               (TableColumn){"effect_size", "effect size", COLUMN_NUMBER, 2});
    if (result->family_size > 1)
        add_column(list, TEST_P, (TableColumn){"p", "p", .type = COLUMN_NUMBER});
    if (result->family_size > 0)
        add_column(list, TEST_P_HOLM,
                   (TableColumn){"p_holm", result->family_size > 1 ? "corrected p" : "p",
                                 .type = COLUMN_NUMBER});
}

static void add_test_table(const View *view, Document *document)
{
    const MetricTestResult *result = view->result;
    Arena *arena = &document->arena;
    const int capacity = TEST_LEVEL_FIELDS + result->design.levels.group_count * LEVEL_FIELD_COUNT;
    ColumnList list = {arena_new(arena, TableColumn, capacity), arena_new(arena, int, capacity), 0};
    int decimals = 2;
    for (int i = 0; i < result->test_count; i++)
        decimals = MIN(decimals, get_test_decimals(result, i));
    if (document_is_data(document))
        add_data_columns(&list, &result->design.levels, document);
    else
        add_displayed_columns(&list, result, decimals, document);
    const TestTable context = {result, .fields = list.fields, .decimals = decimals};
    Block *block = document_add_table(
        document,
        &(TableModel){"tests", list.columns, list.count, result->test_count, get_test_cell,
                      arena_copy(arena, &context, sizeof context), get_test_reference,
                      .follows_cursor = true,
                      .has_selection = document_is_screen(document) && result->test_count > 1,
                      .selected_row = view->cursor->index});
    block->max_rows = MIN(result->test_count + 1, MAX(document->height / 3, 4));
}

static void build_metric_test_view(const View *view, Document *document)
{
    const MetricTestResult *result = view->result;
    const MetricInfo *metric = &metric_info[result->options.metric];
    const char *unit = metric->unit ? arena_printf(&document->arena, " (%s)", metric->unit) : "";
    document_add_section(document, arena_printf(&document->arena, "%c%s%s, by %s",
                                                g_ascii_toupper(*metric->name), metric->name + 1,
                                                unit, result->design.attribute));
    document_add_text(document, "metric", metric->key);
    document_add_text(document, "by", result->design.attribute);
    document_add_boolean(document, "whole", result->options.is_whole_scanpath);
    document_add_number(document, "corrected_aois",
                        result->family_size > 1 ? (double)result->family_size : NAN);
    const AoiTest *shown = &result->tests[view->cursor->index];
    SchemeOutcome outcomes[MAX_SCHEMES];
    get_test_outcomes(result, shown, outcomes);
    document_add_scheme_fields(document, &result->design, isnan(shown->p_holm) ? NULL : outcomes);
    add_test_table(view, document);
    if (document_is_data(document))
        return;
    document_add_space(document);
    document_add_plot(document, plot_metric_test(result, view->cursor->index, document));
    add_test_conclusions(result, view->cursor->index, document);
}

static char *format_test_outcome(const View *view)
{
    const MetricTestResult *result = view->result;
    g_auto(Arena) arena = {0};
    return result->test_count == 1 ? g_strdup(format_p(result->tests[0].p_holm, &arena))
                                   : list_significant_aois(result);
}

/* The one with the smallest p, and then the largest effect. */
static int find_strongest_test(const MetricTestResult *result)
{
    int best = 0;
    for (int i = 1; i < result->test_count; i++) {
        const MeanTest *test = aoi_test_get_reported(&result->tests[i]);
        const MeanTest *other = aoi_test_get_reported(&result->tests[best]);
        if (test->p < other->p || (isnan(other->p) && !isnan(test->p)) ||
            (test->p == other->p && fabs(test->effect_size) > fmax(fabs(other->effect_size), 0)))
            best = i;
    }
    return best;
}

View *metric_test_view_new(const MetricTestResult *result)
{
    static const ViewType type = {.build = build_metric_test_view,
                                  .outcome_name = "What is significant",
                                  .format_outcome = format_test_outcome};
    View *view = result_view_new(&type, sizeof *view, result);
    if (result->test_count > 1)
        *view->cursor = (Cursor){find_strongest_test(result), result->test_count, .noun = "AoI"};
    return view;
}
