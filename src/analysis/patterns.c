#include "analysis/patterns.h"

#include "base/error.h"
#include "methods/patterns/frequent_substrings.h"

static void clear_patterns_result(void *result)
{
    patterns_clear(&((PatternsResult *)result)->list);
}

const PatternsResult *run_discover(const Cohort *cohort, const DiscoverOptions *options, Job *job,
                                   GError **error)
{
    PatternsResult *result = result_new(sizeof *result, cohort, clear_patterns_result);
    result->is_substrings = true;
    result->discover = *options;
    return finish_result(result,
                         find_frequent_substrings(&cohort->set, options->length, options->min_count,
                                                  job, &result->list, error));
}

const PatternsResult *run_mine(const Cohort *cohort, const MineQuery *options, Job *job,
                               GError **error)
{
    PatternsResult *result = result_new(sizeof *result, cohort, clear_patterns_result);
    result->requested = result->effective = *options;
    if (mine_patterns(&cohort->set, &result->effective, job, &result->list))
        return result;
    result_unref(result);
    set_cancelled_error(error);
    return NULL;
}

static bool locate_substring(const Path *path, const Path *pattern, bool *highlighted)
{
    bool found = false;
    for (int start = 0; start + pattern->length <= path->length; start++) {
        if (memcmp(path->aois + start, pattern->aois, pattern->length * sizeof(Aoi)) == 0) {
            memset(highlighted + start, true, pattern->length);
            found = true;
        }
    }
    return found;
}

bool patterns_result_locate(const PatternsResult *result, int index, const Path *path,
                            bool *highlighted)
{
    const Path pattern = patterns_get_path(&result->list, index);
    if (result->is_substrings)
        return locate_substring(path, &pattern, highlighted);
    if (result->effective.kind == MINE_SETS)
        return mine_locate_set(path, &pattern, highlighted);
    return mine_locate_sequence(path, &pattern, result->effective.max_gap, highlighted);
}
