#include "methods/common_path/leave_one_out.h"

#include <math.h>

#include "base/error.h"
#include "methods/merge/merge_memo.h"

typedef struct {
    const CommonMethod *method;
    const CommonQuery *query;
    const int *order;
    const MergeMemo *memo; /* of eMINE on all the scanpaths, or NULL */
    LeaveOneOut *result;
} LeaveOneOutTask;

int leave_one_out_get_default_tries(int count)
{
    /* Each try compares every pair of scanpaths. */
    const double max_full_count = 300;
    return (int)fmin(count, pow(max_full_count, 3) / ((double)count * count));
}

static bool copy_common_path(const MergeMemo *memo, CommonPath *found, GError **error)
{
    *found = (CommonPath){memo ? path_copy(&merge_memo_get_trace(memo)->common) : (Path){0}};
    return memo || set_cancelled_error(error);
}

/* If as many scanpaths must contain it, a proven longest path stays the best without a scanpath
 * that does not: it keeps its support, and no other path gains any. */
static bool keeps_common_path(const LeaveOneOutTask *task, int omitted)
{
    const PathSet *set = task->query->set;
    const double support = task->query->support;
    const CommonPath *common = &task->result->common;
    return task->method->objective == OBJECTIVE_LONGEST && common->proven &&
           compute_min_support(set->count - 1, support) ==
               compute_min_support(set->count, support) &&
           !path_contains(&set->paths[omitted], &common->path, NULL);
}

static bool find_without_one(void *context, int index, Job *job, GError **error)
{
    const LeaveOneOutTask *task = context;
    const int omitted = task->order[index], count = task->query->set->count - 1;
    g_autofree int *members = g_new(int, count);
    for (int i = 0; i < count; i++)
        members[i] = i + (i >= omitted);
    g_autofree CommonQuery *query = common_query_select(task->query, members, count);
    query->initial_path = &task->result->common.path;
    g_autoptr(MergeMemo) memo =
        task->memo ? merge_memo_derive(task->memo, query->set, members, job) : NULL;
    CommonPath found;
    if (keeps_common_path(task, omitted))
        found.path = path_copy(query->initial_path);
    else if (task->memo ? !copy_common_path(memo, &found, error)
                        : !common_find(task->method, query, job, &found, error))
        return false;
    task->result->is_tried[omitted] = true;
    task->result->paths[omitted] = found.path;
    return true;
}

bool leave_one_out_run(const CommonMethod *method, const CommonQuery *query, int max_tries,
                       Job *job, LeaveOneOut *result, GError **error)
{
    const int count = query->set->count;
    *result = (LeaveOneOut){
        .count = count, .is_tried = g_new0(bool, count), .paths = g_new0(Path, count)};
    g_autofree int *order = path_set_sort_by_length(query->set);
    const int tries = count > 1 ? MIN(max_tries, count) : 0;
    /* Without an AoI that all contain, eMINE answers most tries at once. */
    const MergeOrder merge_order = query->rule ? query->rule->order : MERGE_BY_DISTANCE;
    const bool uses_memo = method == common_method_find("emine") && tries > 1 &&
                           merge_order != MERGE_BY_RULE && path_set_has_common_aoi(query->set) &&
                           merge_memo_is_worthwhile(query->set, job);
    g_autoptr(MergeMemo) memo = uses_memo ? merge_memo_new(query->set, merge_order, job) : NULL;
    if ((uses_memo ? copy_common_path(memo, &result->common, error)
                   : common_find(method, query, job, &result->common, error)) &&
        job_run_subjobs(job, "Leaving each one out", tries, find_without_one,
                        &(LeaveOneOutTask){method, query, order, memo, result}, error))
        return true;
    leave_one_out_clear(result);
    return false;
}

void leave_one_out_clear(LeaveOneOut *result)
{
    common_path_clear(&result->common);
    paths_free(result->paths, result->count);
    g_free(result->is_tried);
    *result = (LeaveOneOut){0};
}
