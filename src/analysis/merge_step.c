#include "analysis/merge_step.h"

#include <math.h>
#include <string.h>

#include "analysis/dp_table.h"
#include "methods/kernel/kernel.h"

enum {
    /* Work is counted in bit-parallel word operations, of about 3 ns each. */
    MAX_RANKING_WORK = 1500000,
    WORK_PER_PAIR = 40,
    SIMD_CELLS_PER_OPERATION = 600,
    MIN_SCAN_COUNT = 8, /* fewer would rank too few pairs to fill a list */
    MAX_EDIT_CELLS = 100000,
};

/* The order in which the merge loop prefers pairs. */
static bool is_preferred(Merge a, Merge b)
{
    return a.distance != b.distance ? a.distance < b.distance
           : a.later != b.later     ? a.later < b.later
                                    : a.earlier < b.earlier;
}

static void insert_pair(MergeStep *details, Merge pair)
{
    int index = details->pair_count;
    while (index > 0 && is_preferred(pair, details->pairs[index - 1]))
        index--;
    if (index == MAX_RANKED_PAIRS)
        return;
    details->pair_count = MIN(details->pair_count + 1, MAX_RANKED_PAIRS);
    memmove(&details->pairs[index + 1], &details->pairs[index],
            (details->pair_count - 1 - index) * sizeof pair);
    details->pairs[index] = pair;
}

/* The list at a step. */
typedef struct {
    const MergeRun *run;
    const int *nodes;
    PathSet set;
    KernelRows *rows; /* NULL if the rule has its own distance */
    double *distances;
} PairScanner;

/* Ranks the pairs of `node` with the members that leave the list after it. */
static void scan_node(MergeStep *details, const PairScanner *scanner, int node)
{
    const MergeRun *run = scanner->run;
    const Trace *trace = run->trace;
    const Merge own = trace->merges[details->step];
    const int step = trace->merged_in[node];
    if (scanner->rows)
        kernel_rows_compare(scanner->rows, &trace->paths[node], scanner->distances, NULL);
    for (int i = 0; i < scanner->set.count; i++) {
        const int other = scanner->nodes[i];
        if (trace->merged_in[other] < step + (other <= node))
            continue;
        double distance =
            scanner->rows ? scanner->distances[i] : merge_run_compute_distance(run, node, other);
        if (run->method.rule.order == MERGE_BY_SIMILARITY)
            distance =
                compute_relative_distance(distance, &trace->paths[node], &trace->paths[other]);
        const Merge pair = {MIN(node, other), MAX(node, other),
                            isnan(distance) ? INFINITY : distance};
        details->tie_count +=
            distance == own.distance && (pair.earlier != own.earlier || pair.later != own.later);
        insert_pair(details, pair);
    }
}

/* Scans the members in the order in which they leave the list. The loop preferred each merge to
 * every pair that outlasts it, so `bound` precedes all pairs that are yet to be scanned. */
static void rank_pairs(MergeStep *details, const PairScanner *scanner, double max_scan_count)
{
    const MergeRun *run = scanner->run;
    const double own_distance = run->trace->merges[details->step].distance;
    Merge bound = {.distance = -INFINITY};
    for (int step = details->step; step < run->step_count; step++) {
        const Merge merge = run->trace->merges[step];
        if (is_preferred(bound, merge) && !merge_run_is_forced(run, step))
            bound = merge;
        details->has_uncounted_ties = bound.distance <= own_distance;
        if (details->pair_count == MAX_RANKED_PAIRS && !details->has_uncounted_ties &&
            is_preferred(details->pairs[MAX_RANKED_PAIRS - 1], bound))
            return;
        const int members[] = {merge.earlier, merge.later};
        int member_count = 0;
        while (member_count < 2 && merge_run_is_listed(run, details->step, members[member_count]))
            member_count++;
        if ((max_scan_count -= member_count) < 0) {
            while (details->pair_count > 0 &&
                   is_preferred(bound, details->pairs[details->pair_count - 1]))
                details->pair_count--;
            return;
        }
        for (int i = 0; i < member_count; i++)
            scan_node(details, scanner, members[i]);
    }
    details->has_uncounted_ties = false;
}

static void find_closest_pairs(MergeStep *details, const MergeRun *run)
{
    const int count = merge_run_get_list_length(run, details->step);
    g_autofree int *nodes = g_new0(int, count);
    g_autofree Path *paths = g_new(Path, count);
    merge_run_list_nodes(run, details->step, nodes, count);
    double visit_count = 0;
    for (int i = 0; i < count; i++) {
        paths[i] = run->trace->paths[nodes[i]];
        visit_count += paths[i].length;
    }
    const double length = visit_count / count;
    const bool has_kernel = run->method.rule.order != MERGE_BY_RULE;
    const double cells_per_operation = has_kernel ? 64 : run->method.rule.align ? 8 : 1;
    const double pair_work = WORK_PER_PAIR + length * ceil(length / cells_per_operation);
    details->can_compare_all = count * (count - 1.0) / 2 * pair_work <= MAX_RANKING_WORK;
    const double scan_work =
        count * (has_kernel ? 1 + length * length / SIMD_CELLS_PER_OPERATION : pair_work);
    const double max_scan_count =
        details->can_compare_all ? count : (MAX_RANKING_WORK - visit_count) / scan_work;
    if (max_scan_count < MIN(count, MIN_SCAN_COUNT))
        return;

    static const Kernel levenshtein;
    g_autofree double *distances = g_new(double, count);
    PairScanner scanner = {
        run, nodes, {paths, count, run->base.cohort->alphabet.count}, .distances = distances};
    g_autoptr(KernelRows) rows = has_kernel ? kernel_rows_new(&levenshtein, &scanner.set) : NULL;
    scanner.rows = rows;
    rank_pairs(details, &scanner, max_scan_count);
}

static void list_next_merges(MergeStep *details, const MergeRun *run)
{
    for (int step = details->step; step < run->step_count && details->pair_count < MAX_RANKED_PAIRS;
         step++) {
        if (merge_run_is_listed(run, details->step, run->trace->merges[step].later))
            details->pairs[details->pair_count++] = run->trace->merges[step];
    }
}

static Path find_dropped_aois(const MergeRun *run, int step)
{
    const Trace *trace = run->trace;
    const int aoi_count = run->base.cohort->alphabet.count;
    const int nodes[] = {trace->merges[step].earlier, trace->merges[step].later,
                         trace->leaves + step};
    g_autofree bool *is_lost = g_new0(bool, aoi_count);
    for (int n = 0; n < 3; n++) {
        for (int i = 0; i < trace->paths[nodes[n]].length; i++)
            is_lost[trace->paths[nodes[n]].aois[i]] = n < 2;
    }
    Path dropped = path_new(aoi_count);
    for (int aoi = 0; aoi < aoi_count; aoi++) {
        if (is_lost[aoi])
            dropped.aois[dropped.length++] = (Aoi)aoi;
    }
    return dropped;
}

void merge_step_init(MergeStep *details, const MergeRun *run, int step)
{
    const Merge *merge = &run->trace->merges[step];
    const Path *earlier = &run->trace->paths[merge->earlier];
    const Path *later = &run->trace->paths[merge->later];
    *details = (MergeStep){.step = step,
                           .alignment = merge_align(&run->method.rule, earlier, later, NULL),
                           .dropped = find_dropped_aois(run, step)};
    AlignmentResult edits;
    if (run->method.rule.order != MERGE_BY_RULE &&
        (double)earlier->length * later->length <= MAX_EDIT_CELLS &&
        dp_table_align(DP_TABLE_EDITS, earlier, later, false, NULL, &edits, NULL))
        details->edits = edits.alignment;

    find_closest_pairs(details, run);
    details->is_ranked = details->pair_count > 0;
    if (!details->is_ranked)
        list_next_merges(details, run);
}

void merge_step_clear(MergeStep *details)
{
    alignment_clear(&details->alignment);
    alignment_clear(&details->edits);
    path_clear(&details->dropped);
}

void merge_run_locate_common(const MergeRun *run, const MergeStep *last_step, int leaf,
                             int *positions)
{
    const Trace *trace = run->trace;
    if (run->step_count == 0 || trace->merged_in[leaf] != run->step_count - 1) {
        path_contains(&trace->paths[leaf], &trace->common, positions);
        return;
    }
    const Merge *merge = &trace->merges[last_step->step];
    const Path *earlier = &trace->paths[merge->earlier], *later = &trace->paths[merge->later];
    for (int i = 0, found = 0; found < trace->common.length; i++) {
        const AlignmentColumn column = last_step->alignment.columns[i];
        if (column_matches(column, earlier, later) &&
            earlier->aois[column.a] == trace->common.aois[found])
            positions[found++] = leaf == merge->earlier ? column.a : column.b;
    }
}
