#include "base/text.h"
#include "views/statistics/metric_test_parts.h"

enum {
    MAX_LISTED_NAMES = 6,
};

const char *const effect_size_names[] = {NULL, "dz", "g", "eta squared"};

int get_test_decimals(const MetricTestResult *result, int test)
{
    double magnitude = 0;
    for (int level = 0; level < result->design.levels.group_count; level++)
        magnitude = fmax(magnitude, fabs(result->tests[test].levels[level].mean));
    return magnitude >= 100 ? 0 : magnitude >= 10 ? 1 : 2;
}

double get_defined_share(const AoiTest *test, int level)
{
    return (double)test->levels[level].scanpath_count / test->possible_counts[level];
}

void get_test_outcomes(const MetricTestResult *result, const AoiTest *test, SchemeOutcome *outcomes)
{
    for (int i = 0; i < result->design.scheme_count; i++)
        outcomes[i] = (SchemeOutcome){test->schemes[i].plan, test->schemes[i].p};
}

static void append_level(GString *text, const MetricTestResult *result, int index, int level)
{
    const LevelSummary *summary = &result->tests[index].levels[level];
    const int decimals = get_test_decimals(result, index);
    const double defined_share = get_defined_share(&result->tests[index], level);
    g_string_append_printf(text, "%s (M = %.*f", result->design.levels.names[level], decimals,
                           summary->mean);
    if (!isnan(summary->sd))
        g_string_append_printf(text, ", SD = %.*f", decimals, summary->sd);
    g_string_append_printf(text, ", n = %d", summary->unit_count);
    if (defined_share < 1)
        g_string_append_printf(text, ", defined in %.0f%% of trials", floor(100 * defined_share));
    g_string_append_c(text, ')');
}

static void append_comparison(GString *text, const MetricTestResult *result, int index)
{
    const MeanTest *test = aoi_test_get_reported(&result->tests[index]);
    const char *attribute = result->design.attribute;
    const char *unit = metric_info[result->options.metric].unit;
    const bool is_significant = result->tests[index].p_holm < SIGNIFICANCE_LEVEL;
    const char *verdict = is_significant               ? "differed"
                          : result->design.is_circular ? "was compared"
                                                       : "did not differ significantly";
    if (test->level_count > 2) {
        g_string_append_printf(text, " %s between the %d levels of %s", verdict, test->level_count,
                               attribute);
        if (!isnan(test->f))
            g_string_append_printf(text, ", %s(%d, %.0f) = %.2f", test->is_min_f ? "min F'" : "F",
                                   test->level_count - 1, test->error_df, test->f);
        return;
    }
    const int decimals = get_test_decimals(result, index);
    if (is_significant)
        g_string_append_printf(text, " was %s for %s ", test->difference > 0 ? "higher" : "lower",
                               attribute);
    else
        g_string_append_printf(text, " %s between %s ", verdict, attribute);
    append_level(text, result, index, test->first_level);
    g_string_append(text, is_significant ? " than for " : " and ");
    append_level(text, result, index, test->second_level);
    g_string_append_printf(text, ": difference %.*f%s%s", decimals, test->difference,
                           unit && *unit != '%' ? " " : "", unit ? unit : "");
    if (!isnan(test->ci[0]))
        g_string_append_printf(text, ", 95%% CI [%.*f, %.*f]", decimals, test->ci[0], decimals,
                               test->ci[1]);
}

static void add_test_sentence(const MetricTestResult *result, int index, Document *document)
{
    const AoiTest *test = &result->tests[index];
    const MeanTest *reported = aoi_test_get_reported(test);
    g_autoptr(GString) text = g_string_new(format_stimulus_scope(
        result->base.cohort, &result->design, test->target, &document->arena));
    g_string_append_printf(text, " the %s", metric_info[result->options.metric].name);
    if (aoi_target_is_set(test->target))
        g_string_append_printf(text, " in %s",
                               aoi_target_get_name(test->target, result->base.cohort));
    if (reported->level_count < 2)
        g_string_append_printf(text, " is defined for fewer than two levels of %s",
                               result->design.attribute);
    else
        append_comparison(text, result, index);
    if (!isnan(reported->effect_size))
        g_string_append_printf(text, ", %s = %.2f", effect_size_names[reported->effect_size_kind],
                               reported->effect_size);
    if (!isnan(test->p_holm))
        g_string_append_printf(text, ", %s%s", result->family_size > 1 ? "corrected " : "",
                               format_p(test->p_holm, &document->arena));
    document_add_summary(document, STYLE(TEXT), "%s.", text->str);
}

char *list_significant_aois(const MetricTestResult *result)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < result->test_count; i++)
        if (result->tests[i].p_holm < SIGNIFICANCE_LEVEL)
            g_ptr_array_add(
                names, as_key(aoi_target_get_name(result->tests[i].target, result->base.cohort)));
    return names->len == 0 ? g_strdup("none")
                           : text_join_list((const char *const *)names->pdata, (int)names->len,
                                            MAX_LISTED_NAMES);
}

void add_test_conclusions(const MetricTestResult *result, int index, Document *document)
{
    const AoiTest *test = &result->tests[index];
    const Design *design = &result->design;
    Arena *arena = &document->arena;
    add_test_sentence(result, index, document);
    if (result->family_size > 1 && !document_is_screen(document))
        document_add_summary(document, STYLE(TEXT), "AoIs with a significant difference: %s.",
                             arena_adopt_text(arena, list_significant_aois(result)));
    if (document->medium == MEDIUM_FIGURE)
        document_add_summary(document, STYLE(TEXT),
                             "Points are %s; bars are 95%% intervals of the means.",
                             get_unit_noun(design->schemes[test->reported_scheme].unit_kind, true));
    if (design->is_circular)
        document_add_summary(document, STYLE(TEXT), CIRCULAR_DESIGN_SUMMARY);
    if (isnan(test->p_holm))
        return;
    SchemeOutcome outcomes[MAX_SCHEMES];
    get_test_outcomes(result, test, outcomes);
    GString *suffix = g_string_new(NULL);
    if (design->scheme_count > 1)
        g_string_printf(suffix, "; n counts %s",
                        get_unit_noun(design->schemes[test->reported_scheme].unit_kind, true));
    if (result->family_size > 1)
        g_string_append_printf(suffix, "; Holm's correction is for %d AoIs", result->family_size);
    document_add_permutation_summary(document, design, outcomes,
                                     arena_adopt_text(arena, g_string_free(suffix, false)));
    document_add_design_limits(document, result->base.cohort, design, outcomes,
                               result->family_size);
}
