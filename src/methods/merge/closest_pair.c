/* Each node remembers its few nearest earlier nodes. New nodes are always later, so a node's
 * candidates only decrease, and what it remembers stays a lower bound. A tournament picks the node
 * with the lowest bound, and only that node is brought up to date, until one needs no change. */
#include "methods/merge/closest_pair.h"

#include "base/limits.h"
#include "methods/kernel/kernel.h"

#include <math.h>

static const char task[] = "Merging scanpaths";

enum {
    NO_NODE = -1,
    VISITS_PER_BATCH =
        4096, /* of searches that share each block of the index while it is in cache */
    MIN_VISITS_PER_THREAD = 30000,
    RULE_COST_FACTOR = 100, /* a rough guess at a rule's cost per pair, against the index's */
};

struct ClosestPairFinder {
    const Trace *trace;
    const MergeRule *rule;
    Job *job;
    NeighbourIndex *index; /* NULL if the rule has its own distance */
    int nodes;             /* so far */
    double mean_length;

    NeighbourList *nearest; /* per node */
    double *bounds;         /* per node */
    int *winners;           /* a binary tree from index 1, with node 0 at `first_leaf` */
    int first_leaf;
};

static bool is_active(const ClosestPairFinder *closest, int node)
{
    return closest->trace->merged_in[node] == closest->trace->leaves - 1;
}

/* Enters the node with its present bound, or withdraws it. Ties go left, to the smaller node. */
static void update_tournament(ClosestPairFinder *closest, int node, bool entered)
{
    int *winners = closest->winners, at = closest->first_leaf + node;
    winners[at] = entered ? node : NO_NODE;
    while ((at /= 2) > 0) {
        int left = winners[2 * at], right = winners[2 * at + 1];
        bool right_wins =
            left == NO_NODE || (right != NO_NODE && closest->bounds[right] < closest->bounds[left]);
        const int winner = right_wins ? right : left;
        if (winner == winners[at] && winner != node)
            break;
        winners[at] = winner;
    }
}

static void enter_with_nearest(ClosestPairFinder *closest, int node)
{
    closest->bounds[node] = closest->nearest[node].distances[0];
    update_tournament(closest, node, closest->nearest[node].count > 0);
}

/* How many threads are worth waking to search this many nodes. */
static int choose_thread_count(const ClosestPairFinder *closest, double nodes)
{
    if (closest->rule->get_node_distance)
        return 1;
    double visits = nodes * closest->mean_length * (closest->index ? 1 : RULE_COST_FACTOR);
    return (int)CLAMP(visits / MIN_VISITS_PER_THREAD, 1, job_get_thread_count(closest->job));
}

/* As neighbour_index_search(), by whatever distance the rule has. */
static void search_range(const ClosestPairFinder *closest, int part, int parts, int first, int end,
                         NeighbourList *nearest)
{
    if (closest->index) {
        neighbour_index_search(closest->index, part, parts, first, end, nearest, closest->job);
        return;
    }
    const MergeRule *rule = closest->rule;
    const Path *paths = closest->trace->paths;
    for (int later = first; later < end; later++) {
        for (int node = part; node < later && !job_is_cancelled(closest->job); node += parts) {
            if (!is_active(closest, node))
                continue;
            const double distance =
                rule->get_node_distance
                    ? rule->get_node_distance(rule->context, node, later)
                    : merge_compute_distance(rule, &paths[node], &paths[later], closest->job);
            neighbour_list_offer(&nearest[later - first], node,
                                 isnan(distance) ? INFINITY : distance);
        }
    }
}

typedef struct {
    const ClosestPairFinder *closest;
    int batch_size;
    atomic_int next_end;
} LeafSearch;

/* The last leaves have most to search, so they go first and the threads finish together. */
static void search_leaves(void *context, int part G_GNUC_UNUSED, int thread G_GNUC_UNUSED)
{
    LeafSearch *work = context;
    const ClosestPairFinder *closest = work->closest;
    for (int end; (end = atomic_fetch_sub(&work->next_end, work->batch_size)) > 0;) {
        double left = (double)end / closest->trace->leaves;
        if (!job_continue(closest->job, task, (1 - left * left) / 2))
            return;
        int first = MAX(0, end - work->batch_size);
        search_range(closest, 0, 1, first, end, closest->nearest + first);
    }
}

typedef struct {
    const ClosestPairFinder *closest;
    int node, parts;
    NeighbourList *found; /* per part */
} NodeSearch;

static void search_part(void *context, int part, int thread G_GNUC_UNUSED)
{
    const NodeSearch *work = context;
    NeighbourList found = {0};
    search_range(work->closest, part, work->parts, work->node, work->node + 1, &found);
    work->found[part] = found;
}

static void search_node(ClosestPairFinder *closest, int node)
{
    NeighbourList found[LIMIT_THREADS];
    int parts = choose_thread_count(closest, 2 * closest->trace->leaves - closest->nodes);
    job_run_parallel(closest->job, NULL, parts, search_part,
                     &(NodeSearch){closest, node, parts, found});
    for (int part = 0; part < parts && !job_is_cancelled(closest->job); part++)
        for (int i = 0; i < found[part].count; i++)
            neighbour_list_offer(&closest->nearest[node], found[part].members[i],
                                 found[part].distances[i]);
}

ClosestPairFinder *closest_pair_new(const Trace *trace, int aoi_count, const MergeRule *rule,
                                    Job *job)
{
    int leaves = trace->leaves, capacity = 2 * leaves - 1;
    ClosestPairFinder *closest = g_new(ClosestPairFinder, 1);
    *closest = (ClosestPairFinder){trace, rule, job, .nodes = leaves,
                                   .first_leaf = 1 << g_bit_storage(capacity)};
    closest->nearest = g_new0(NeighbourList, capacity);
    closest->bounds = g_new(double, capacity);
    closest->winners = g_new(int, 2 * closest->first_leaf);
    for (int at = 0; at < 2 * closest->first_leaf; at++)
        closest->winners[at] = NO_NODE;
    if (rule->order != MERGE_BY_RULE)
        closest->index = neighbour_index_new(trace->paths, leaves, capacity, aoi_count,
                                             rule->order == MERGE_BY_SIMILARITY);

    for (int node = 0; node < leaves; node++)
        closest->mean_length += (trace->paths[node].length + 1.0) / leaves;
    int batch_size =
        closest->index ? (int)MIN(VISITS_PER_BATCH / closest->mean_length, leaves / 8.0) + 1 : 1;
    job_run_parallel(closest->job, NULL, choose_thread_count(closest, leaves * (leaves / 2.0)),
                     search_leaves, &(LeafSearch){closest, batch_size, leaves});
    for (int node = 0; node < leaves; node++)
        enter_with_nearest(closest, node);
    return closest;
}

void closest_pair_free(ClosestPairFinder *closest)
{
    neighbour_index_free(closest->index);
    g_free(closest->winners);
    g_free(closest->bounds);
    g_free(closest->nearest);
    g_free(closest);
}

static void remove_merged_neighbours(const ClosestPairFinder *closest, NeighbourList *nearest)
{
    int kept = 0;
    for (int i = 0; i < nearest->count; i++) {
        nearest->members[kept] = nearest->members[i];
        nearest->distances[kept] = nearest->distances[i];
        kept += is_active(closest, nearest->members[i]);
    }
    nearest->count = kept;
}

bool closest_pair_find(ClosestPairFinder *closest, Merge *merge)
{
    double left = 2 - (double)closest->nodes / closest->trace->leaves;
    while (job_continue(closest->job, task, 1 - left * left / 2)) {
        int node = closest->winners[1];
        NeighbourList *nearest = &closest->nearest[node];
        if (nearest->count > 0 && is_active(closest, nearest->members[0])) {
            *merge = (Merge){nearest->members[0], node, nearest->distances[0]};
            return true;
        }
        remove_merged_neighbours(closest, nearest);
        if (nearest->count == 0)
            search_node(closest, node);
        enter_with_nearest(closest, node);
    }
    return false;
}

void closest_pair_replace(ClosestPairFinder *closest, Merge merge)
{
    int node = closest->nodes++;
    update_tournament(closest, merge.earlier, false);
    update_tournament(closest, merge.later, false);
    closest->bounds[node] = closest->index ? 0 : -INFINITY;
    update_tournament(closest, node, true);
    if (closest->index) {
        neighbour_index_remove(closest->index, merge.earlier);
        neighbour_index_remove(closest->index, merge.later);
        neighbour_index_add(closest->index, node);
    }
}
