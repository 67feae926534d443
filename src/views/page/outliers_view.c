/* The scanpaths that stand out, first those whose removal lengthens the common path most. */
#include "views/page/outliers_view.h"

#include "base/text.h"
#include "render/widgets/path_row.h"
#include "views/page/metrics_view.h"

enum {
    OUTLIER_NAME,
    OUTLIER_UNUSUAL,
    OUTLIER_HIGH,
    OUTLIER_LOW,
    OUTLIER_MAX_SCORE,
    OUTLIER_REASON,
    OUTLIER_GAIN,
    OUTLIER_PATH,
    PATH_WIDTH = 20,
    MIN_WIDTH_FOR_PATHS = 100,
};

/* The keys of the metrics whose scores have this sign. */
static Datum list_unusual_metrics(const OutlierRow *row, int sign, Arena *arena)
{
    const char *keys[METRIC_COUNT];
    int count = 0;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (sign * row->scores.values[metric] > 0)
            keys[count++] = metric_info[metric].key;
    return datum_from_texts(arena, keys, count);
}

/* "total time 194.5 s (median 10.9 s)". */
static const char *format_unusual_value(const OutliersResult *result, const OutlierRow *row,
                                        Metric metric, const char *name, Arena *arena)
{
    return arena_printf(
        arena, "%s %s (median %s)", name,
        format_metric_value(metric, result->metrics[row->scanpath].values[metric], arena),
        format_metric_value(metric, result->norms.medians.values[metric], arena));
}

/* The most unusual metric, and how many more there are. */
static Datum get_reason_cell(const OutliersResult *result, const OutlierRow *row, Arena *arena)
{
    const AoiInfo *aois = result->base.cohort->alphabet.aois;
    Metric extreme = 0;
    int other_count = row->lacks_aoi - 1;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        other_count += row->scores.values[metric] != 0;
        extreme = fabs(row->scores.values[metric]) == row->max_score ? metric : extreme;
    }
    const char *text = "the common path is longer without it";
    if (row->lacks_aoi)
        text = arena_printf(arena, "never looks at %s", aois[result->nearly_common_aoi].name);
    else if (row->max_score > 0)
        text = arena_printf(
            arena, "%s %s", row->scores.values[extreme] > 0 ? "▲" : "▼",
            format_unusual_value(result, row, extreme, metric_info[extreme].heading, arena));
    if (other_count > 0)
        text = arena_printf(arena, "%s, and %d more", text, other_count);
    return datum_with_style(datum_with_display(datum_from_number(row->max_score), text),
                            row->max_score > 0 ? STYLE(WARNING) : STYLE(TEXT));
}

typedef struct {
    const OutliersResult *result;
    const OutlierRow *rows;
} OutlierTable;

static Datum get_outlier_cell(const void *context, int index, int column, Arena *arena)
{
    const OutlierTable *table = context;
    const OutliersResult *result = table->result;
    const Cohort *cohort = result->base.cohort;
    const OutlierRow *row = &table->rows[index];
    const bool is_tried = result->leave_one_out.is_tried[row->scanpath];
    switch (column) {
    case OUTLIER_NAME:
        return datum_from_text(cohort->scanpaths[row->scanpath].name);
    case OUTLIER_UNUSUAL:
        return datum_from_boolean(row->max_score > 0);
    case OUTLIER_HIGH:
    case OUTLIER_LOW:
        return list_unusual_metrics(row, column == OUTLIER_HIGH ? 1 : -1, arena);
    case OUTLIER_MAX_SCORE:
        return datum_from_number(row->max_score > 0 ? row->max_score : NAN);
    case OUTLIER_REASON:
        return get_reason_cell(result, row, arena);
    case OUTLIER_GAIN:
        return datum_with_style(
            datum_with_display(datum_from_number(is_tried ? (double)row->gain : NAN),
                               row->gain ? arena_printf(arena, "%+d", row->gain) : NULL),
            row->gain > 0 ? STYLE(GOOD) : STYLE(FAINT));
    default:
        return datum_from_path(&cohort->alphabet,
                               is_tried ? &result->leave_one_out.paths[row->scanpath] : NULL);
    }
}

static RowReference get_outlier_reference(const void *context, int row)
{
    const OutlierTable *table = context;
    return (RowReference){&table->result->base.cohort->scanpaths[table->rows[row].scanpath]};
}

static void add_outlier_table(const OutliersResult *result, Document *document)
{
    const bool has_gain = result->rows[0].gain > 0;
    const bool has_paths =
        has_gain && (!document_is_screen(document) || document->width >= MIN_WIDTH_FOR_PATHS);
    const TableColumn columns[] = {
        [OUTLIER_NAME] = {"name", "scanpath"},
        [OUTLIER_UNUSUAL] = {"unusual"},
        [OUTLIER_HIGH] = {"high"},
        [OUTLIER_LOW] = {"low"},
        [OUTLIER_MAX_SCORE] = {"score"},
        [OUTLIER_REASON] = {NULL, "why it stands out"},
        [OUTLIER_GAIN] = {"gain", has_gain ? "visits gained" : NULL, COLUMN_NUMBER},
        [OUTLIER_PATH] = {"common_without", has_paths ? "common path without it" : NULL,
                          COLUMN_PATH, .max_width = PATH_WIDTH},
    };
    const Cohort *cohort = result->base.cohort;
    const bool is_data = document_is_data(document);
    const OutlierTable table = {result, is_data ? result->rows : result->notable_rows};
    document_add_table(document, &(TableModel){"scanpaths", TABLE_COLUMNS(columns),
                                               is_data ? cohort->set.count : result->notable_count,
                                               get_outlier_cell,
                                               arena_copy(&document->arena, &table, sizeof table),
                                               get_outlier_reference, .cohort = cohort,
                                               .lists_dropped = true});
    if (has_paths)
        document_add_legend(document,
                            (Legend){&cohort->alphabet,
                                     &result->leave_one_out.paths[result->rows[0].scanpath], 1,
                                     .lists_all = true},
                            2);
}

static void add_path_summary(const OutliersResult *result, Document *document)
{
    const Cohort *cohort = result->base.cohort;
    const Path *common = &result->leave_one_out.common.path;
    const char *method = common_method_get_title(result->options.method);
    const int count = cohort->set.count;
    g_autofree char *phrase =
        format_path_phrase(&cohort->alphabet, common->length > 0 ? common : &result->shared_path);
    if (result->options.support < 100)
        method =
            arena_printf(&document->arena, "%s at %g%% support", method, result->options.support);
    if (common->length > 0)
        document_add_summary(document, STYLE(TEXT), "The common path by %s is %s.", method, phrase);
    else if (result->shared_path.length > 0)
        document_add_summary(document, STYLE(TEXT),
                             "The common path by %s is empty, but all %d scanpaths share %s.",
                             method, count, phrase);
    else if (result->nearly_common_aoi != AOI_NONE)
        document_add_summary(document, STYLE(TEXT),
                             "The common path by %s is empty, because %d of %d never look%s at "
                             "%s, which all the others visit.",
                             method, result->lacking_count, count,
                             result->lacking_count == 1 ? "s" : "",
                             cohort->alphabet.aois[result->nearly_common_aoi].name);
    else
        document_add_summary(document, STYLE(TEXT),
                             "The common path by %s is empty: no AoI is in every scanpath.",
                             method);
    if (common->length > 0 || result->options.support < 100)
        return;
    const bool is_missed = result->shared_path.length > 0;
    if (document_is_screen(document) && g_str_equal(result->options.method->name, "emine"))
        document_add_hint(document, "In the list, %s.",
                          is_missed ? "= finds it with `longest`, and . draws it on the page"
                                    : "= finds the path that 80% share");
    else
        document_add_hint(document, "Try `outliers --method longest%s`.",
                          is_missed ? "" : " --support 80");
}

static void add_row_details(const OutliersResult *result, const OutlierRow *row, Document *document)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (row->scores.values[metric] != 0)
            g_string_append_printf(text, "%s%s", text->len ? ", " : "",
                                   format_unusual_value(result, row, metric,
                                                        metric_info[metric].name,
                                                        &document->arena));
    if (text->len)
        document_add_summary(document, STYLE(TEXT), "%s: %s.",
                             result->base.cohort->scanpaths[row->scanpath].name, text->str);
}

static const char *format_gain_clause(const OutliersResult *result, Arena *arena)
{
    const OutlierRow *best = &result->rows[0];
    const int length = result->leave_one_out.common.path.length;
    if (result->tried_count == 0)
        return "";
    if (best->gain <= 0)
        return ", and leaving any one out does not lengthen the common path";
    return arena_printf(arena, ", and leaving out %s lengthens the common path most, from %d to %d",
                        result->base.cohort->scanpaths[best->scanpath].name, length,
                        length + best->gain);
}

static void add_count_summary(const OutliersResult *result, Document *document)
{
    const int count = result->base.cohort->set.count;
    const char *gain = format_gain_clause(result, &document->arena);
    if (result->tried_count < count && count > 1) {
        document_add_summary(document, STYLE(FAINT),
                             "Only the %d shortest of %d were left out in turn.",
                             result->tried_count, count);
        document_add_hint(document, "`--tries %d` tries them all.", count);
    }
    if (count < OUTLIER_MIN_COUNT)
        document_add_summary(document, STYLE(TEXT),
                             "It takes %d scanpaths to tell who is unusual%s.", OUTLIER_MIN_COUNT,
                             gain);
    else if (result->unusual_count == 0)
        document_add_summary(document, STYLE(TEXT), "Nobody is unusual by the metrics%s.", gain);
    else
        document_add_summary(
            document, STYLE(TEXT), "%d of %d scanpaths %s unusual by the metrics%s.",
            result->unusual_count, count, result->unusual_count == 1 ? "is" : "are", gain);
    if (result->notable_count > 0)
        document_add_hint(
            document, "Being listed is a reason to check a recording, not enough to `drop` it.");
}

static void build_outliers_view(const View *view, Document *document)
{
    const OutliersResult *result = view->result;
    document_add_text(document, "method", result->options.method->name);
    document_add_path(document, "common", &view->cohort->alphabet,
                      &result->leave_one_out.common.path);
    document_add_number(document, "unusual", result->unusual_count);
    add_path_summary(result, document);
    document_add_space(document);
    if (result->notable_count > 0 || document_is_data(document) || document_is_screen(document))
        add_outlier_table(result, document);
    for (int row = 0; row < result->notable_count && document->medium == MEDIUM_TEXT; row++)
        add_row_details(result, &result->notable_rows[row], document);
    add_count_summary(result, document);
}

static char *format_outliers_outcome(const View *view)
{
    const OutliersResult *result = view->result;
    return format_path_phrase(&view->cohort->alphabet, &result->leave_one_out.common.path);
}

char *format_lacking_clause(const Cohort *cohort)
{
    Aoi aoi = find_nearly_common_aoi(&cohort->set);
    if (aoi == AOI_NONE)
        return NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < cohort->set.count; i++)
        if (!path_contains(&cohort->set.paths[i], &(Path){&aoi, 1}, NULL))
            g_ptr_array_add(names, as_key(cohort->scanpaths[i].name));
    g_autofree char *list = text_join_list((const char *const *)names->pdata, (int)names->len, 3);
    return g_strdup_printf(": %s never look%s at %s", list, names->len == 1 ? "s" : "",
                           cohort->alphabet.aois[aoi].name);
}

static char *format_shared_path(const View *view)
{
    const OutliersResult *result = view->result;
    const Path *common = &result->leave_one_out.common.path;
    return format_path_phrase(&view->cohort->alphabet,
                              common->length > 0 ? common : &result->shared_path);
}

static char *explain_outliers_outcome(const View *view, const View *stale)
{
    const OutliersResult *result = view->result;
    if (result->leave_one_out.common.path.length > 0)
        return NULL;
    if (result->shared_path.length == 0)
        return format_lacking_clause(view->cohort);
    g_autofree char *before = format_shared_path(stale), *after = format_shared_path(view);
    const char *method = common_method_get_title(result->options.method);
    return g_str_equal(before, after)
               ? g_strdup_printf(" by %s, though all share %s", method, after)
               : g_strdup_printf(" by %s, but what all share changed from %s to %s", method, before,
                                 after);
}

/* The method that finds the path which the summary names. */
static CommonPathSpec get_outliers_spec(const View *view)
{
    const OutliersResult *result = view->result;
    return (CommonPathSpec){result->shared_path.length > 0 ? "longest"
                                                           : result->options.method->name,
                            result->options.support};
}

static char *format_method_command(const View *view, const char *key_name G_GNUC_UNUSED)
{
    const OutliersResult *result = view->result;
    return g_strdup(!g_str_equal(result->options.method->name, "emine") ? "outliers"
                    : result->shared_path.length > 0 ? "outliers --method longest"
                                                     : "outliers --method longest --support 80");
}

static char *format_page_command(const View *view, const char *key_name G_GNUC_UNUSED)
{
    const CommonPathSpec spec = get_outliers_spec(view);
    return g_strdup_printf("page --method %s --support %g", spec.method, spec.support);
}

View *outliers_view_new(const OutliersResult *result)
{
    static const ViewKey keys[] = {
        {"=", "The longest path that all or 80% share, or eMINE's", format_method_command},
        {".", "The common path on the page", format_page_command},
        {0},
    };
    static const ViewType type = {.build = build_outliers_view,
                                  .outcome_name = "The common path",
                                  .format_outcome = format_outliers_outcome,
                                  .explain_outcome = explain_outliers_outcome,
                                  .keys = keys};
    return result_view_new(&type, sizeof(View), result);
}
