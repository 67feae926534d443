#include "methods/merge/merge.h"

#include "methods/kernel/kernel.h"
#include "methods/merge/closest_pair.h"
#include "methods/pair/lcs.h"

#include <string.h>

double merge_compute_distance(const MergeRule *rule, const Path *earlier, const Path *later,
                              const Job *job)
{
    if (rule->order == MERGE_BY_RULE)
        return rule->distance(rule->context, earlier, later, job);
    double distance = kernel_compare_pair(&(Kernel){.kind = KERNEL_EDIT}, earlier, later, job);
    return rule->order == MERGE_BY_SIMILARITY ? compute_relative_distance(distance, earlier, later)
                                              : distance;
}

Alignment merge_align(const MergeRule *rule, const Path *earlier, const Path *later, const Job *job)
{
    return (rule->align ? rule->align : lcs_align)(earlier, later, job);
}

static Path combine_pair(const Trace *trace, const MergeRule *rule, Merge merge, const Job *job)
{
    if (rule->combine)
        return rule->combine(rule->context, trace, merge);
    const Path *earlier = &trace->paths[merge.earlier], *later = &trace->paths[merge.later];
    if (!rule->align && path_compare(earlier, later) == 0)
        return path_copy(earlier);
    g_auto(Alignment) alignment = merge_align(rule, earlier, later, job);
    return alignment_get_matches(&alignment, earlier, later);
}

static Trace *trace_new(const PathSet *set)
{
    int nodes = 2 * set->count - 1;
    Trace *trace = g_new0(Trace, 1);
    trace->leaves = set->count;
    trace->merges = g_new0(Merge, set->count);
    trace->paths = g_new0(Path, nodes);
    trace->merged_in = g_new(int, nodes);
    memcpy(trace->paths, set->paths, set->count * sizeof(Path));
    for (int node = 0; node < nodes; node++)
        trace->merged_in[node] = set->count - 1;
    return trace;
}

Trace *merge_paths(const PathSet *set, const MergeRule *rule, Job *job)
{
    g_autoptr(Trace) trace = trace_new(set);
    g_autoptr(ClosestPairFinder) closest = closest_pair_new(trace, set->aoi_count, rule, job);
    for (int step = 0, forced = 0; step < set->count - 1; step++) {
        Merge merge;
        if (forced < rule->forced_count && rule->forced[forced].step == step) {
            ForcedMerge pair = rule->forced[forced++];
            merge = (Merge){pair.earlier, pair.later,
                            merge_compute_distance(rule, &trace->paths[pair.earlier],
                                                   &trace->paths[pair.later], job)};
        } else if (!closest_pair_find(closest, &merge)) {
            return NULL;
        }
        trace->merges[step] = merge;
        trace->merged_in[merge.earlier] = trace->merged_in[merge.later] = step;
        trace->paths[set->count + step] = combine_pair(trace, rule, merge, job);
        closest_pair_replace(closest, merge);
    }
    if (job_is_cancelled(job)) /* the last merge may have stopped short */
        return NULL;
    trace->common = path_copy(&trace->paths[2 * set->count - 2]);
    if (set->collapsed)
        path_collapse(&trace->common);
    return g_steal_pointer(&trace);
}

void trace_free(Trace *trace)
{
    if (!trace)
        return;
    for (int node = trace->leaves; node < 2 * trace->leaves - 1; node++)
        path_clear(&trace->paths[node]);
    path_clear(&trace->common);
    g_free(trace->merged_in);
    g_free(trace->paths);
    g_free(trace->merges);
    g_free(trace);
}
