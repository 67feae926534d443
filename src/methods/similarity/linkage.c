/* The nearest-neighbour chain: follow nearest neighbours until two are each other's, and merge
 * those. Each merge adds a row to the triangle, so the distances themselves are never changed. */
#include "methods/similarity/linkage.h"

#include <math.h>

#include "methods/simd.h"

typedef struct {
    int node;
    int column;    /* where younger clusters' rows have it */
    double height; /* of the merge that made it */
    double *row;   /* its distances to older clusters */
} Cluster;

typedef struct {
    int leaves;
    Linkage linkage;
    Cluster *active; /* oldest first */
    int count;
    double *sizes;           /* per active cluster; like `distances_to`, padded to whole vectors */
    double *distances_to[2]; /* of the chain's last two clusters to each active one */
} LinkageState;

const char *linkage_get_name(int linkage)
{
    static const char *const names[] = {"average", "complete", "single", "ward"};
    return linkage < (int)G_N_ELEMENTS(names) ? names[linkage] : NULL;
}

static void fill_distances(const LinkageState *state, int index, double *distances_to)
{
    const Cluster *active = state->active, from = active[index];
    for (int i = 0; i < index; i++)
        distances_to[i] = from.row[active[i].column];
    distances_to[index] = INFINITY;
    for (int i = index + 1; i < state->count; i++)
        distances_to[i] = active[i].row[from.column];
}

static int find_nearest(const double *distances_to, int count, int preferred)
{
    double minimum = distances_to[preferred];
    for (int i = 0; i < count; i++) {
        if (G_UNLIKELY(distances_to[i] < minimum)) {
            minimum = distances_to[i];
            preferred = i;
        }
    }
    return preferred;
}

/* Lance and Williams' update: how far a cluster of `size` is from the union of a and b. */
ALWAYS_INLINE double compute_union_distance(Linkage linkage, double to_a, double to_b,
                                            double between, double a, double b, double size)
{
    switch (linkage) {
    case LINKAGE_COMPLETE:
        return MAX(to_a, to_b);
    case LINKAGE_SINGLE:
        return MIN(to_a, to_b);
    case LINKAGE_WARD:
        return sqrt(
            ((a + size) * to_a * to_a + (b + size) * to_b * to_b - size * between * between) /
            (a + b + size));
    default:
        return (a * to_a + b * to_b) / (a + b);
    }
}

/* Replaces `to_a` with the distances to the union. Ward's roots are worth vectorising. */
WIDEST_VECTORS static void compute_union_distances(const LinkageState *state, double *restrict to_a,
                                                   const double *to_b, int first, int second)
{
    const double *sizes = state->sizes, a = sizes[first], b = sizes[second], between = to_a[second];
    for (ptrdiff_t i = 0; state->linkage == LINKAGE_WARD && i < state->count; i += LANES)
        UNROLL_VECTORS
    for (int lane = 0; lane < LANES; lane++)
        to_a[i + lane] = compute_union_distance(LINKAGE_WARD, to_a[i + lane], to_b[i + lane],
                                                between, a, b, sizes[i + lane]);
    for (int i = 0; state->linkage != LINKAGE_WARD && i < state->count; i++)
        to_a[i] = compute_union_distance(state->linkage, to_a[i], to_b[i], between, a, b, sizes[i]);
}

static void release_row(const LinkageState *state, const Cluster *cluster)
{
    if (cluster->node >= state->leaves)
        g_free(cluster->row);
}

/* Replaces the clusters at two indices, whose distances to the others are known, with their union.
 */
static Merge merge_clusters(LinkageState *state, int first, int second)
{
    const Cluster a = state->active[first], b = state->active[second];
    double *distances_to = state->distances_to[0];
    const double between = distances_to[second], size = state->sizes[first] + state->sizes[second];
    compute_union_distances(state, distances_to, state->distances_to[1], first, second);
    /* Rounding must not put a merge below those that it is made of. */
    const Cluster both = {2 * state->leaves - state->count, a.column,
                          MAX(between, MAX(a.height, b.height)), g_new(double, state->leaves)};
    int kept = 0;
    for (int i = 0; i < state->count; i++) {
        if (i == first || i == second)
            continue;
        both.row[state->active[i].column] = distances_to[i];
        state->sizes[kept] = state->sizes[i];
        state->active[kept++] = state->active[i];
    }
    state->sizes[kept] = size;
    state->active[kept] = both;
    state->count = kept + 1;
    release_row(state, &a);
    release_row(state, &b);
    return (Merge){a.node, b.node, both.height};
}

/* Merges in the order found. False if cancelled. */
static bool follow_chains(LinkageState *state, Merge *merges, Job *job)
{
    g_autofree int *chain = g_new(int, state->leaves + 1); /* indices into `active` */
    int length = 0;
    bool previous_known = false;
    while (state->count > 1) {
        if (!job_continue(job, "Clustering", 1 - (double)state->count / state->leaves))
            return false;
        /* Going on from the newest cluster keeps few rows allocated. */
        if (length == 0)
            chain[length++] = state->count < state->leaves ? state->count - 1 : 0;
        const int last = chain[length - 1], previous = length > 1 ? chain[length - 2] : -1;
        double *distances_to = state->distances_to[1];
        state->distances_to[1] = state->distances_to[0];
        state->distances_to[0] = distances_to;
        fill_distances(state, last, distances_to);
        const int next = find_nearest(distances_to, state->count, MAX(previous, 0));
        if (next != previous) {
            chain[length++] = next;
            previous_known = true;
            continue;
        }
        if (!previous_known)
            fill_distances(state, previous, state->distances_to[1]);
        Merge *merge = &merges[state->leaves - state->count];
        *merge = merge_clusters(state, last, previous);
        previous_known = false;
        length -= 2;
        for (int i = 0; i < length; i++)
            chain[i] -= (chain[i] > last) + (chain[i] > previous);
    }
    return true;
}

static int compare_heights(const void *a, const void *b, void *merges)
{
    const double first = ((const Merge *)merges)[*(const int *)a].distance;
    const double second = ((const Merge *)merges)[*(const int *)b].distance;
    return first != second ? (first > second) - (first < second)
                           : *(const int *)a - *(const int *)b;
}

static Merge *sort_merges(Merge *found, int leaves)
{
    g_autofree int *order = g_new(int, leaves);
    g_autofree int *renumbered = g_new(int, 2 * leaves);
    for (int i = 0; i < leaves; i++)
        order[i] = renumbered[i] = i;
    qsort_r(order, leaves - 1, sizeof *order, compare_heights, found);
    Merge *sorted = g_new(Merge, leaves);
    for (int i = 0; i < leaves - 1; i++) {
        const Merge *merge = &found[order[i]];
        const int a = renumbered[merge->earlier], b = renumbered[merge->later];
        sorted[i] = (Merge){MIN(a, b), MAX(a, b), merge->distance};
        renumbered[leaves + order[i]] = leaves + i;
    }
    return sorted;
}

Merge *linkage_run(const Distances *distances, Linkage linkage, Job *job)
{
    const int leaves = distances->count;
    g_autofree Cluster *active = g_new(Cluster, leaves);
    const size_t padded_count = round_up_to_lanes(leaves);
    g_autofree double *sizes = g_new0(double, padded_count);
    g_autofree double *distances_to = g_new0(double, 2 * padded_count);
    g_autofree Merge *found = g_new0(Merge, leaves);
    for (int i = 0; i < leaves; i++) {
        active[i] = (Cluster){i, i, 0, distances_get_row(distances, i)};
        sizes[i] = 1;
    }
    LinkageState state = {leaves, linkage, active,
                          leaves, sizes,   {distances_to, distances_to + padded_count}};
    const bool done = follow_chains(&state, found, job);
    for (int i = 0; i < state.count; i++)
        release_row(&state, &active[i]);
    return done ? sort_merges(found, leaves) : NULL;
}
