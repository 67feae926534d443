#include "methods/scs/scs.h"

#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "methods/scs/scs_internal.h"
#include "methods/simd.h"

enum {
    BUDGET = 4000000, /* scanpaths stepped through, at an effort of 1 */
    STATE_COST = 32,  /* what a state costs besides its scanpaths */
    MAX_BEAM_WIDTH = 100000,
};

typedef Aoi Uint16x8 __attribute__((vector_size(16)));
typedef int Int32x8 __attribute__((vector_size(32), aligned(4), may_alias));

/* What each scanpath has left: path p's element of each array is at starts[p] + left. */
typedef struct {
    int *starts;
    double *costs;
    double *gains;     /* from taking the front off */
    Aoi *fronts;       /* aoi_count if nothing is left */
    double *aoi_gains; /* per AoI; all 0 between states */
    int aoi_count;
} BeamHeuristic;

static void beam_heuristic_clear(BeamHeuristic *heuristic)
{
    g_free(heuristic->starts);
    g_free(heuristic->costs);
    g_free(heuristic->gains);
    g_free(heuristic->fronts);
    g_free(heuristic->aoi_gains);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BeamHeuristic, beam_heuristic_clear)

int *scs_create_start_state(const PathSet *set)
{
    int *left = g_new(int, set->count);
    for (int p = 0; p < set->count; p++)
        left[p] = set->paths[p].length;
    return left;
}

void scs_keep_shorter(CommonPath *result, Path path)
{
    Path longer = path;
    if (path.length < result->path.length) {
        longer = result->path;
        result->path = path;
    }
    path_clear(&longer);
}

/* Here a state holds indices into the heuristic's arrays. */
WIDEST_VECTORS static int advance_tails(void *context, const BeamState *state, Aoi step, int *next)
{
    const Aoi *fronts = ((const BeamHeuristic *)context)->fronts;
    const int *values = state->values, count = state->length;
    int p = 0;
    for (; p + 8 <= count; p += 8) {
        const int *v = values + p;
        const Uint16x8 gathered = {fronts[v[0]], fronts[v[1]], fronts[v[2]], fronts[v[3]],
                                   fronts[v[4]], fronts[v[5]], fronts[v[6]], fronts[v[7]]};
        /* A comparison gives -1 where it holds. */
        *(Int32x8 *)(next + p) =
            *(const Int32x8 *)v + __builtin_convertvector(gathered == step, Int32x8);
    }
    for (; p < count; p++)
        next[p] = values[p] - (fronts[values[p]] == step);
    return count;
}

/* Returns the end of the offers, which has moved only if the AoI is a front. */
static inline BeamOffer *offer_aoi(BeamOffer *end, Aoi aoi, double *gains, double cost)
{
    const double gain = gains[aoi];
    gains[aoi] = 0;
    end->score = gain - cost;
    end->step = aoi;
    return end + (gain > 0);
}

static int offer_by_cost(void *context, const BeamState *state, BeamOffer *offers)
{
    const BeamHeuristic heuristic = *(const BeamHeuristic *)context;
    double *gains = heuristic.aoi_gains, sum = 0;
#pragma GCC unroll 4
    for (int p = 0; p < state->length; p++) {
        const int suffix = state->values[p];
        gains[heuristic.fronts[suffix]] += heuristic.gains[suffix];
        sum += heuristic.costs[suffix];
    }
    /* The fronts are found by scanning the AoIs or the scanpaths, whichever are fewer. */
    BeamOffer *end = offers;
    if (heuristic.aoi_count <= state->length) {
#pragma GCC unroll 4
        for (int aoi = 0; aoi < heuristic.aoi_count; aoi++)
            end = offer_aoi(end, aoi, gains, sum);
    } else {
        for (int p = 0; p < state->length; p++)
            end = offer_aoi(end, heuristic.fronts[state->values[p]], gains, sum);
    }
    return sum == 0 ? BEAM_GOAL : end - offers;
}

/* The cost is the square of the visits left, since the long scanpaths decide when the path can
 * end and a plain sum lets them fall behind. A visit to a rare AoI counts for somewhat more: fewer
 * scanpaths will share the step that takes it. */
static BeamHeuristic beam_heuristic_new(const PathSet *set)
{
    int *starts = g_new(int, set->count);
    g_autofree double *visits = g_new0(double, set->aoi_count + 1);
    int position_count = 0;
    for (int p = 0; p < set->count; p++) {
        starts[p] = position_count;
        position_count += set->paths[p].length + 1;
        for (int i = 0; i < set->paths[p].length; i++)
            visits[set->paths[p].aois[i]]++;
    }
    const BeamHeuristic heuristic = {starts,
                                     g_new0(double, position_count),
                                     g_new0(double, position_count),
                                     g_new(Aoi, position_count),
                                     g_new0(double, set->aoi_count + 1),
                                     set->aoi_count};
    for (int p = 0; p < set->count; p++) {
        heuristic.fronts[starts[p]] = set->aoi_count;
        double weighted_length = 0;
        for (int left = 1; left <= set->paths[p].length; left++) {
            const int suffix = starts[p] + left;
            heuristic.fronts[suffix] = scs_get_front(&set->paths[p], left);
            weighted_length += 1 / sqrt(sqrt(visits[heuristic.fronts[suffix]]));
            heuristic.costs[suffix] = weighted_length * weighted_length;
            heuristic.gains[suffix] = heuristic.costs[suffix] - heuristic.costs[suffix - 1];
        }
    }
    return heuristic;
}

static double get_gain(const void *context, int path, int left)
{
    const BeamHeuristic *heuristic = context;
    return heuristic->gains[heuristic->starts[path] + left];
}

/* A beam of one is a majority merge, which need not look at every scanpath at every step. */
static void improve_by_beam(const PathSet *set, double budget, Job *job, CommonPath *result)
{
    double width = budget / ((double)(set->count + STATE_COST) * (result->path.length + 1));

    g_autofree int *start = scs_create_start_state(set);
    g_auto(BeamHeuristic) heuristic = beam_heuristic_new(set);
    if (width < 2) {
        scs_keep_shorter(result, scs_run_majority_merge(set, get_gain, &heuristic, job));
        return;
    }
    for (int p = 0; p < set->count; p++)
        start[p] += heuristic.starts[p];
    BeamRule rule = {
        .task = "Looking for a short supersequence",
        .start = start,
        .start_length = set->count,
        .max_step_count = MIN(set->count, set->aoi_count),
        .expand = offer_by_cost,
        .advance = advance_tails,
        .context = &heuristic,
        .width = MIN(width, MAX_BEAM_WIDTH),
        .expected_depth = result->path.length,
    };
    BeamResult found;
    if (!beam_search(&rule, job, &found))
        return;
    scs_keep_shorter(result, found.steps);
    if (!found.dropped)
        result->bound = result->path.length;
}

static int compare_paths(const void *a, const void *b)
{
    return path_compare(a, b);
}

bool scs_find(const CommonQuery *query, Job *job, CommonPath *result, GError **error)
{
    /* Otherwise the rounding of the beam's sums would depend on the order of the scanpaths. */
    PathSet sorted = *query->set;
    g_autofree Path *paths = g_memdup2(sorted.paths, sorted.count * sizeof *paths);
    qsort(paths, sorted.count, sizeof *paths, compare_paths);
    sorted.paths = paths;
    double budget = common_get_budget(query, BUDGET);
    *result = (CommonPath){.path = scs_majority_merge(&sorted, job), .ignores_order = true};
    improve_by_beam(&sorted, budget, job, result);
    if (result->bound < result->path.length)
        scs_run_exact_search(&sorted, budget, job, result);
    result->proven = result->bound == result->path.length;
    return !job_is_cancelled(job) || set_cancelled_error(error);
}
