#include "analysis/metric_test.h"

#include <math.h>

#include "base/error.h"

static void clear_metric_test(void *data)
{
    MetricTestResult *result = data;
    for (int i = 0; i < result->test_count; i++) {
        g_free(result->tests[i].levels);
        g_free(result->tests[i].possible_counts);
    }
    g_free(result->tests);
    for (int i = 0; i < MAX_SCHEMES; i++)
        cell_table_clear(&result->tables[i]);
    design_clear(&result->design);
}

/* Returns whether the value is defined. */
static bool add_value(MetricTestResult *result, int member, int column, const Metrics *metrics)
{
    const Design *design = &result->design;
    const double value = metrics->values[result->options.metric];
    result->tests[column].possible_counts[design->levels.labels[member]]++;
    for (int i = 0; isfinite(value) && i < design->scheme_count; i++) {
        CellTable *table = &result->tables[i];
        const size_t index =
            cell_table_get_index(table, column, design->schemes[i].cells.labels[member]);
        table->values[index] += value;
        table->counts[index]++;
    }
    return isfinite(value);
}

static bool measure_members(MetricTestResult *result, Job *job, GError **error)
{
    const Cohort *cohort = result->base.cohort;
    const Design *design = &result->design;
    g_autofree Aoi *aois = g_new(Aoi, result->test_count);
    g_autofree Metrics *metrics = g_new(Metrics, result->test_count);
    bool is_defined = false;
    for (int member = 0; member < design->member_count; member++) {
        if (!job_continue(job, "Measuring", (double)member / design->member_count))
            return set_cancelled_error(error);
        const Scanpath *scanpath = &cohort->scanpaths[design->scanpaths[member]];
        if (result->options.is_whole_scanpath) {
            metrics[0] = measure_scanpath(cohort, scanpath, AOI_NONE);
            is_defined |= add_value(result, member, 0, metrics);
            continue;
        }
        int aoi_count = 0;
        for (int i = 0; i < result->test_count; i++) {
            aois[aoi_count] =
                aoi_target_resolve(result->tests[i].target, cohort, design->scanpaths[member]);
            aoi_count += aois[aoi_count] != AOI_NONE;
        }
        const bool has_all_aois = aoi_count == cohort->alphabet.count;
        measure_aois(cohort, scanpath, 1, has_all_aois ? NULL : aois, aoi_count, metrics);
        for (int i = 0; i < aoi_count; i++)
            is_defined |=
                add_value(result, member, result->test_count > 1 ? aois[i] : 0, &metrics[i]);
    }
    return is_defined ||
           set_error(error,
                     "The %s is undefined for all these scanpaths. `metrics` shows what the "
                     "data can give.",
                     metric_info[result->options.metric].name);
}

static void estimate_effects(MetricTestResult *result, const Job *job)
{
    for (int scheme = 0; scheme < result->design.scheme_count; scheme++)
        cell_table_average(&result->tables[scheme]);
    for (int i = 0; i < result->test_count && !job_is_cancelled(job); i++) {
        MeanTest *tests = result->tests[i].schemes;
        for (int scheme = 0; scheme < result->design.scheme_count; scheme++)
            tests[scheme] = estimate_effect(&result->tables[scheme], i);
        if (result->design.is_doubly_nested)
            combine_estimates(&tests[0], &tests[1]);
    }
}

static bool test_scheme(MetricTestResult *result, int scheme, Job *job)
{
    g_autofree MeanTest *tests = g_new0(MeanTest, result->test_count);
    for (int i = 0; i < result->test_count; i++)
        tests[i] = result->tests[i].schemes[scheme];
    if (!result->design.is_circular)
        test_means(&result->tables[scheme], result->options.permutations, job, tests);
    for (int i = 0; i < result->test_count; i++) {
        AoiTest *test = &result->tests[i];
        test->schemes[scheme] = tests[i];
        if (tests[i].p > aoi_test_get_reported(test)->p)
            test->reported_scheme = scheme;
    }
    return !job_is_cancelled(job);
}

static void summarise_tests(MetricTestResult *result)
{
    g_autofree double *p_values = g_new0(double, result->test_count);
    g_autofree double *corrected = g_new0(double, result->test_count);
    for (int i = 0; i < result->test_count; i++)
        p_values[i] = aoi_test_get_reported(&result->tests[i])->p;
    result->family_size = correct_by_holm(p_values, result->test_count, corrected);
    for (int i = 0; i < result->test_count; i++) {
        AoiTest *test = &result->tests[i];
        test->p_holm = corrected[i];
        cell_table_summarise(&result->tables[test->reported_scheme], i, test->levels);
    }
}

static bool test_metric(MetricTestResult *result, Job *job, GError **error)
{
    const MetricTestOptions *options = &result->options;
    const Design *design = &result->design;
    const bool tests_each = !options->is_whole_scanpath && !aoi_target_is_set(options->target);
    const int test_count = tests_each ? result->base.cohort->alphabet.count : 1;
    for (int i = 0; i < design->scheme_count; i++)
        if (!cell_table_init(&result->tables[i], design, i, test_count, error))
            return false;
    result->test_count = test_count;
    result->tests = g_new0(AoiTest, test_count + 1);
    for (int i = 0; i < test_count; i++)
        result->tests[i] = (AoiTest){.target = tests_each ? (AoiTarget){i, NULL} : options->target,
                                     .levels = g_new(LevelSummary, design->levels.group_count),
                                     .possible_counts = g_new0(int, design->levels.group_count)};
    if (!measure_members(result, job, error))
        return false;
    estimate_effects(result, job);
    for (int i = 0; i < design->scheme_count; i++)
        if (!test_scheme(result, i, job))
            return set_cancelled_error(error);
    summarise_tests(result);
    return true;
}

const MetricTestResult *run_metric_test(const Cohort *cohort, const MetricTestOptions *options,
                                        Job *job, GError **error)
{
    MetricTestResult *result = result_new(sizeof *result, cohort, clear_metric_test);
    result->options = *options;
    result->design = design_new(cohort, NULL, cohort->set.count, options->attribute, NULL);
    return finish_result(result, test_metric(result, job, error));
}
