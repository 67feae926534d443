#include "analysis/check.h"

#include "methods/common_path/held_out.h"

static void clear_check_result(void *data)
{
    CheckResult *result = data;
    common_path_clear(&result->found);
    order_check_clear(&result->order);
    chance_check_clear(&result->chance);
}

const CheckResult *run_check(const Cohort *cohort, const CheckOptions *options, Job *job,
                             GError **error)
{
    CheckResult *result = result_new(sizeof *result, cohort, clear_check_result);
    result->options = *options;
    PermutationTestSpec spec = {options->method, common_query_from_cohort(cohort),
                                &result->found.path, options->rounds,
                                cohort->study->settings[SETTING_SEED].number};
    spec.query.support = options->support;
    spec.query.max_length = options->max_length;
    if (common_expect_support(spec.method, options->support, error) &&
        common_find(spec.method, &spec.query, job, &result->found, error)) {
        result->similarity = compute_mean_similarity(spec.found, &cohort->set, job);
        spec.ignores_order = result->found.ignores_order;
        if (check_order(&spec, job, &result->order, error) &&
            check_chance(&spec, job, &result->chance, error))
            return result;
    }
    result_unref(result);
    return NULL;
}
