#include "methods/longest/longest.h"

#include "base/error.h"
#include "methods/longest/search_space.h"

enum {
    BUDGET = 100000000, /* positions stepped through, at an effort of 1 */
    QUICK_BUDGET = BUDGET / 40,
    NARROW_BEAM = 16,
    WIDE_BEAM = 8192,
    MAX_PATHS_WHERE_EMINE_WINS = 8,
};

static bool keep_longer(LongestPath *result, const Path *path)
{
    if (path->length <= result->path.length)
        return false;
    path_clear(&result->path);
    result->path = path_copy(path);
    return true;
}

static void improve_by_beam(const SearchSpace *space, int max_width, double budget,
                            int expected_length, Job *job, LongestPath *result)
{
    const double cost_per_width =
        (double)space->path_count * space->table->stride * (expected_length + 1);
    g_auto(Path) path = {0};
    if (longest_run_beam_search(space, CLAMP(budget / cost_per_width, 1, max_width),
                                expected_length, job, &path))
        keep_longer(result, &path);
}

/* Improves on the result's path. A narrow beam gives the exact search a length to beat. */
static bool search_longest(const PathSet *set, double budget, bool ranks_ties, Job *job,
                           LongestPath *result, GError **error)
{
    g_auto(SearchSpace) space = {0};
    if (!search_space_init(&space, set, result->min_support, error))
        return false;
    result->bound = search_space_compute_bound(&space);
    improve_by_beam(&space, NARROW_BEAM, budget / 20, result->bound, job, result);
    if (longest_run_exact_search(&space, result->path.length + !ranks_ties, budget, job, result))
        result->bound = result->path.length;
    else if (result->path.length < result->bound)
        improve_by_beam(&space, WIDE_BEAM, budget / 4, result->path.length, job, result);
    return !job_is_cancelled(job) || set_cancelled_error(error);
}

/* A path that all contain also counts, and that search is far smaller. Its bound is one for eMINE,
 * which need not be run if it could not win. */
static bool search_unanimous(const PathSet *set, Job *job, LongestPath *result, int *bound,
                             GError **error)
{
    g_auto(LongestPath) unanimous = {.min_support = set->count, .bound = result->bound};
    if (result->path.length < result->bound && result->min_support < set->count &&
        !search_longest(set, QUICK_BUDGET, true, job, &unanimous, error))
        return false;
    keep_longer(result, &unanimous.path);
    *bound = unanimous.bound;
    return true;
}

/* eMINE beats the beam only on a few long paths. On more it is tried for the sake of the promise
 * never to return less, which the many searches of a check need not keep. */
static bool try_emine(const CommonQuery *query, Job *job, LongestPath *result, GError **error)
{
    const bool is_auxiliary = query->needs_only_length || query->initial_path;
    if (is_auxiliary && query->set->count > MAX_PATHS_WHERE_EMINE_WINS)
        return true;
    int bound;
    if (!search_unanimous(query->set, job, result, &bound, error))
        return false;
    g_auto(CommonPath) emine = {0};
    if (result->path.length < bound &&
        !common_find_by_merging(query->set, query->rule, job, &emine, error))
        return false;
    result->is_from_emine = keep_longer(result, &emine.path);
    return true;
}

static void finish_result(const PathSet *set, LongestPath *result)
{
    result->support = path_count_support(set, &result->path);
    result->proven = result->path.length == result->bound;
}

bool longest_find(const CommonQuery *query, int min_support, Job *job, LongestPath *result,
                  GError **error)
{
    *result = (LongestPath){.min_support = min_support};
    if (query->initial_path && path_count_support(query->set, query->initial_path) >= min_support)
        keep_longer(result, query->initial_path);
    if (!search_longest(query->set, common_get_budget(query, BUDGET), !query->needs_only_length,
                        job, result, error) ||
        !try_emine(query, job, result, error)) {
        longest_clear(result);
        return false;
    }
    finish_result(query->set, result);
    return true;
}

void longest_clear(LongestPath *result)
{
    path_clear(&result->path);
}

static void choose_curve_points(LongestCurve *curve, int count, int min_support, CurveDetail detail)
{
    bool has_requested = false;
    for (int step = CURVE_STEPS, previous = count + 1; step >= 0; step--) {
        int step_support = step && detail != CURVE_NONE
                               ? compute_min_support(count, 100.0 * step / CURVE_STEPS)
                               : 0;
        if (!has_requested && min_support >= step_support) {
            has_requested = true;
            curve->requested_index = curve->count;
            previous = curve->points[curve->count++].min_support = min_support;
        }
        if (step_support > 0 && step_support < previous)
            previous = curve->points[curve->count++].min_support = step_support;
    }
}

typedef struct {
    const CommonQuery *query;
    double budget; /* for the points other than the requested one */
    LongestCurve *curve;
} CurveTask;

static bool search_curve_point(void *context, int index, Job *job, GError **error)
{
    const CurveTask *task = context;
    LongestPath *point = &task->curve->points[index];
    return index == task->curve->requested_index ||
           search_longest(task->query->set, task->budget, true, job, point, error);
}

bool compute_longest_curve(const CommonQuery *query, int min_support, CurveDetail detail, Job *job,
                           LongestCurve *curve, GError **error)
{
    *curve = (LongestCurve){0};
    choose_curve_points(curve, query->set->count, min_support, detail);
    CurveTask task = {query, detail == CURVE_FULL ? common_get_budget(query, BUDGET) : QUICK_BUDGET,
                      curve};
    LongestPath *points = curve->points;
    if (!longest_find(query, min_support, job, &points[curve->requested_index], error) ||
        !job_run_subjobs(job, "Searching at each support", curve->count, search_curve_point, &task,
                         error)) {
        longest_curve_clear(curve);
        return false;
    }
    /* A path that many share is shared by fewer too; a bound for few holds for more. A quick curve
     * is only for display, so it leaves the requested point as it would be without it. */
    const int fixed_index = detail == CURVE_FULL ? -1 : curve->requested_index;
    for (int i = 1; i < curve->count; i++)
        if (i != fixed_index)
            keep_longer(&points[i], &points[i - 1].path);
    for (int i = curve->count - 1; i >= 0; i--) {
        if (i + 1 < curve->count && i != fixed_index)
            points[i].bound = MIN(points[i].bound, points[i + 1].bound);
        finish_result(query->set, &points[i]);
    }
    return true;
}

void longest_curve_clear(LongestCurve *curve)
{
    for (int i = 0; i < curve->count; i++)
        longest_clear(&curve->points[i]);
}

bool find_longest_common(const CommonQuery *query, Job *job, CommonPath *result, GError **error)
{
    LongestPath found;
    if (!longest_find(query, compute_min_support(query->set->count, query->support), job, &found,
                      error))
        return false;
    *result =
        (CommonPath){found.path, found.proven, found.bound, .ignores_order = !found.is_from_emine};
    return true;
}
