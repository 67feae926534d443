#include "methods/common_path/permutation_tests.h"

#include <math.h>
#include <stdlib.h>

#include "base/compare.h"
#include "base/error.h"
#include "base/shuffle.h"
#include "methods/common_path/held_out.h"
#include "methods/median/edit_scorer.h"

enum {
    INSTANT_WORK = 40000000, /* in units of about a nanosecond */
    MIN_ROUNDS = 10,
};

/* The rounds of one check. Each has its own seed, so the thread count changes nothing. */
typedef struct {
    PermutationTestSpec spec;
    CommonPath *results; /* per round */
    double *statistics;  /* likewise, in a chance check */
} PermutationTask;

static void permutation_task_clear(PermutationTask *task)
{
    for (int round = 0; round < task->spec.rounds; round++)
        common_path_clear(&task->results[round]);
    g_free(task->results);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PermutationTask, permutation_task_clear)

int check_instant_rounds(const PathSet *set, int max_rounds)
{
    double visits = 0, squares = 0;
    for (int p = 0; p < set->count; p++) {
        visits += set->paths[p].length + 8;
        squares += (double)set->paths[p].length * set->paths[p].length;
    }
    double distances = visits * visits / 128, merges = 50 * visits + squares / 16;
    int rounds = MIN(max_rounds, INSTANT_WORK / (distances + merges + 1));
    return rounds >= MIN(max_rounds, MIN_ROUNDS) ? rounds : 0;
}

static GRand *create_round_random(const PermutationTask *task, int round)
{
    return g_rand_new_with_seed_array((guint32[]){task->spec.seed, round}, 2);
}

static bool find_in_random_order(void *context, int round, Job *job, GError **error)
{
    const PermutationTask *task = context;
    const int count = task->spec.query.set->count;
    g_autoptr(GRand) random = create_round_random(task, round);
    g_autofree int *order = g_new(int, count);
    for (int p = 0; p < count; p++)
        order[p] = p;
    shuffle_array(random, order, count, sizeof *order);
    g_autofree CommonQuery *query = common_query_select(&task->spec.query, order, count);
    return common_find(task->spec.method, query, job, &task->results[round], error);
}

static double compute_statistic(const CommonMethod *method, const Path *path, const PathSet *set,
                                Job *job)
{
    return method->is_tested_by_similarity ? compute_mean_similarity(path, set, job) : path->length;
}

static bool find_in_shuffled_visits(void *context, int round, Job *job, GError **error)
{
    const PermutationTask *task = context;
    const PermutationTestSpec *spec = &task->spec;
    g_auto(ShuffledSet) uncached = {0};
    ShuffledSet *shuffled = spec->shuffle_cache ? &spec->shuffle_cache[round] : &uncached;
    if (!shuffled->set.paths) {
        g_autoptr(GRand) random = create_round_random(task, round);
        const bool needs_fixations = spec->shuffle_cache || spec->method->reads_fixations;
        if (!shuffle_set(spec->query.set, needs_fixations ? spec->query.scanpaths : NULL, random,
                         job, shuffled))
            return set_cancelled_error(error);
    }
    CommonQuery query = spec->query;
    query.set = &shuffled->set;
    query.scanpaths = shuffled->scanpaths;
    if (!common_find(spec->method, &query, job, &task->results[round], error))
        return false;
    task->statistics[round] =
        compute_statistic(spec->method, &task->results[round].path, query.set, job);
    return true;
}

static int compare_by_path(const void *a, const void *b)
{
    return path_compare(&((const CommonPath *)a)->path, &((const CommonPath *)b)->path);
}

static int compare_by_descending_count(const void *a, const void *b)
{
    const PathCount *x = a, *y = b;
    return x->count != y->count ? y->count - x->count : path_compare(&x->path, &y->path);
}

bool check_order(const PermutationTestSpec *spec, Job *job, OrderCheck *result, GError **error)
{
    *result = (OrderCheck){.rounds = spec->rounds};
    if (spec->ignores_order) {
        result->outcomes = g_new(PathCount, 1);
        result->outcomes[result->outcome_count++] =
            (PathCount){path_copy(spec->found), spec->rounds};
        return true;
    }
    g_auto(PermutationTask) task = {*spec, g_new0(CommonPath, spec->rounds)};
    if (!job_run_subjobs(job, "Trying other orders", spec->rounds, find_in_random_order, &task,
                         error))
        return false;
    const CommonPath *found = task.results;
    qsort(task.results, spec->rounds, sizeof *found, compare_by_path);
    result->outcomes = g_new(PathCount, spec->rounds);
    for (int i = 0; i < spec->rounds; i++) {
        if (i == 0 || compare_by_path(&found[i - 1], &found[i]) != 0)
            result->outcomes[result->outcome_count++] = (PathCount){path_copy(&found[i].path), 0};
        result->outcomes[result->outcome_count - 1].count++;
        result->differing += path_compare(&found[i].path, spec->found) != 0;
    }
    qsort(result->outcomes, result->outcome_count, sizeof(PathCount), compare_by_descending_count);
    return true;
}

void order_check_clear(OrderCheck *result)
{
    for (int i = 0; i < result->outcome_count; i++)
        path_clear(&result->outcomes[i].path);
    g_free(result->outcomes);
    *result = (OrderCheck){0};
}

static bool is_as_good(const CommonMethod *method, double statistic, double observed)
{
    return method->objective == OBJECTIVE_SHORTEST ? statistic <= observed
                                                   : statistic >= observed - SIMILARITY_TOLERANCE;
}

bool check_chance(const PermutationTestSpec *spec, Job *job, ChanceCheck *result, GError **error)
{
    const CommonMethod *method = spec->method;
    const int rounds = spec->rounds;
    *result = (ChanceCheck){rounds, g_new(int, rounds), g_new(double, rounds)};
    g_auto(PermutationTask) task = {*spec, g_new0(CommonPath, rounds), result->statistics};
    g_auto(CommonPath) searched = {0};
    const Path *real = spec->found;
    if (method->shuffle_effort > 0) {
        task.spec.query.effort = method->shuffle_effort;
        task.spec.query.needs_only_length = !method->is_tested_by_similarity;
    }
    if (real && method->shuffle_effort > 0) {
        if (!common_find(method, &task.spec.query, job, &searched, error))
            return false;
        real = &searched.path;
    }
    result->observed = real ? compute_statistic(method, real, spec->query.set, job) : NAN;
    if (!job_run_subjobs(job, "Shuffling the visits", rounds, find_in_shuffled_visits, &task,
                         error))
        return false;

    for (int i = 0; i < rounds; i++) {
        result->mean += result->lengths[i] = task.results[i].path.length;
        result->mean_statistic += result->statistics[i];
        result->reached += is_as_good(method, result->statistics[i], result->observed);
        result->unproven += common_method_has_proof(method) && !task.results[i].proven;
    }
    result->mean /= rounds;
    result->mean_statistic /= rounds;
    result->p = (result->reached + 1.0) / (rounds + 1);
    qsort(result->lengths, rounds, sizeof *result->lengths, compare_ints);
    qsort(result->statistics, rounds, sizeof *result->statistics, compare_doubles);
    return true;
}

void chance_check_clear(ChanceCheck *result)
{
    g_clear_pointer(&result->lengths, g_free);
    g_clear_pointer(&result->statistics, g_free);
}
