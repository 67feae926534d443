#include "analysis/groups.h"

#include <math.h>

#include "base/error.h"

enum {
    MAX_TRANSITIONS = 5,
};

static void clear_groups(void *data)
{
    GroupsResult *result = data;
    if (result->common_paths)
        paths_free(result->common_paths, result->tests[0].design.levels.group_count);
    g_clear_pointer(&result->transitions, g_array_unref);
    for (int i = 0; i < result->options.measure_count; i++) {
        comparer_free(result->tests[i].comparer);
        design_clear(&result->tests[i].design);
        g_free(result->tests[i].group_means);
    }
    g_free(result->tests);
}

static bool check_pairs(const MeasureTest *test, GError **error)
{
    const Design *design = &test->design;
    const GroupSeparation *separation = &test->separation;
    if (separation->within_count > 0 && separation->between_count > 0)
        return true;
    if (design->across)
        return set_error(error,
                         "No two scanpaths of one stimulus differ in %s and %s in %s, so there is "
                         "nothing to compare.",
                         design->across, separation->within_count > 0 ? "also" : "agree",
                         design->attribute);
    if (separation->within_count > 0)
        return set_error(error, "By %s, the scanpaths that `%s` can compare are not in two groups.",
                         design->attribute, test->comparer->measure->name);
    return set_error(error,
                     "By %s, each group has only one scanpath, so there is no distance within a "
                     "group.",
                     design->attribute);
}

static bool test_schemes(MeasureTest *test, const PairSet *pairs, PermutationOptions options,
                         Job *job, GError **error)
{
    const Design *design = &test->design;
    g_autoptr(GArray) first = NULL, second = NULL;
    if (design->is_doubly_nested) {
        if (!check_table_size(options.round_count, MAX_SCHEMES + 1, sizeof(double), error))
            return false;
        first = g_array_new(false, false, sizeof(double));
        second = g_array_new(false, false, sizeof(double));
    }
    for (int i = 0; i < design->scheme_count; i++)
        if (!test_separation(pairs, design, &design->schemes[i], &test->separation, options, job,
                             &test->tests[i], i == 0 ? first : second))
            return set_cancelled_error(error);
    if (design->is_doubly_nested)
        combine_separation_tests(&test->separation, (GArray *[]){first, second}, test->tests);
    test->reported_scheme = test->tests[1].p > test->tests[0].p;
    return true;
}

static bool test_measure(MeasureTest *test, const GroupsOptions *options, Job *job, GError **error)
{
    Comparer *comparer = test->comparer;
    comparer->normalise = true;
    test->design = design_new(comparer->cohort, comparer->scanpaths, comparer->count,
                              options->attribute, options->across);
    const Design *design = &test->design;
    g_auto(PairSet) pairs = pair_set_new(design);
    if (!pair_set_compute_distances(&pairs, design, comparer, job, error))
        return false;
    test->pairs_within_stimuli = pairs.distances->len > 1;
    test->pairs_across_stimuli = pairs.subsets && !design->across;
    test->group_means = g_new(double, design->levels.group_count + 1);
    if (!measure_separation(&pairs, &design->levels, job, &test->separation, test->group_means))
        return set_cancelled_error(error);
    if (!check_pairs(test, error))
        return false;
    test->tests[0].p = test->tests[1].p = NAN;
    return design->is_circular || test_schemes(test, &pairs, options->permutations, job, error);
}

static bool compare_groups(GroupsResult *result, const GroupsOptions *options, Job *job,
                           GError **error)
{
    g_assert(options->measure_count > 0);
    for (int i = 0; i < options->measure_count; i++) {
        MeasureTest *test = &result->tests[i];
        test->comparer =
            measure_spec_create_comparer(&options->measures[i], result->base.cohort, 3, error);
        if (!test->comparer || !test_measure(test, options, job, error))
            return false;
    }
    const Cohort *cohort = result->tests[0].comparer->cohort;
    const Design *design = &result->tests[0].design;
    cohort_unref(result->base.cohort);
    result->base.cohort = cohort_ref(cohort);
    if (!find_group_paths(cohort, design->scanpaths, &design->levels, options->common_method, job,
                          &result->common_paths, error))
        return false;
    result->transitions = find_transition_differences(cohort, design->scanpaths, &design->levels,
                                                      MAX_TRANSITIONS, job);
    return result->transitions || set_cancelled_error(error);
}

const GroupsResult *run_groups(const Cohort *cohort, const GroupsOptions *options, Job *job,
                               GError **error)
{
    GroupsResult *result = result_new(sizeof *result, cohort, clear_groups);
    result->options = *options;
    result->options.measures = NULL;
    result->tests = g_new0(MeasureTest, options->measure_count);
    return finish_result(result, compare_groups(result, options, job, error));
}
