#include "analysis/compare.h"

#include <math.h>

#include "base/error.h"
#include "methods/common_path/held_out.h"
#include "methods/common_path/permutation_tests.h"

enum {
    CHANCE_ROUNDS = 20,
    SUPERSEQUENCE_ROUNDS = 4, /* each spends a whole budget, and their lengths differ little */
};

static const double max_optional_work = 6e10; /* about a minute, in nanoseconds */

typedef struct {
    const Cohort *cohort;
    const CompareOptions *options;
    const ComparePreview *preview;
    Job *job;
    CommonQuery query;
    int fold_count;
    MethodResult rows[MAX_COMMON_METHODS];
    /* Until this is set, a row belongs to the thread that runs its method. */
    atomic_bool is_published[MAX_COMMON_METHODS];
    int queue[MAX_COMMON_METHODS], queue_length; /* the rows to run, quick methods first */
    atomic_bool has_changed;                     /* since the last preview */
    ShuffledSet shuffles[CHANCE_ROUNDS];
} ComparisonTask;

static void clear_rows(MethodResult *rows, int count)
{
    for (int i = 0; i < count; i++) {
        common_path_clear(&rows[i].found);
        g_free(rows[i].error_message);
    }
}

static void clear_compare_result(void *data)
{
    CompareResult *result = data;
    clear_rows(result->rows, result->options.method_count);
}

static MethodResult create_row(const CommonMethod *method, MethodStatus status)
{
    return (MethodResult){method, status, .held_out = NAN, .chance = NAN};
}

static const CompareResult *create_snapshot(const ComparisonTask *comparison, bool is_final)
{
    CompareResult *result = result_new(sizeof *result, comparison->cohort, clear_compare_result);
    result->options = *comparison->options;
    result->fold_count = comparison->fold_count;
    for (int i = 0; i < result->options.method_count; i++) {
        MethodResult *row = &result->rows[i];
        *row = comparison->is_published[i] ? comparison->rows[i]
                                           : create_row(result->options.methods[i].method,
                                                        is_final ? METHOD_STOPPED : METHOD_RUNNING);
        row->found.path = path_copy(&row->found.path);
        row->error_message = g_strdup(row->error_message);
        if (is_final && row->status == METHOD_FOUND)
            row->status = METHOD_DONE;
    }
    return result;
}

static void report_progress(void *listener, const char *task, double fraction)
{
    ComparisonTask *comparison = listener;
    if (comparison->preview && atomic_exchange(&comparison->has_changed, false))
        comparison->preview->show(comparison->preview->context, create_snapshot(comparison, false));
    job_continue(comparison->job, task, fraction);
}

static bool is_too_slow(const CommonMethod *method, const PathSet *set, int run_count)
{
    double visits = 0;
    for (int p = 0; p < set->count; p++)
        visits += set->paths[p].length;
    return run_count * visits * visits * method->pair_work > max_optional_work;
}

static void plan_rows(ComparisonTask *comparison)
{
    const CompareOptions *options = comparison->options;
    for (int is_search = 0; is_search <= 1; is_search++) {
        for (int i = 0; i < options->method_count; i++) {
            const CommonMethod *method = options->methods[i].method;
            if ((method->objective != OBJECTIVE_NONE) != is_search)
                continue;
            comparison->rows[i] = create_row(method, METHOD_SKIPPED);
            if (options->methods[i].is_required ||
                !is_too_slow(method, comparison->query.set, 1 + comparison->fold_count))
                comparison->queue[comparison->queue_length++] = i;
            else
                comparison->is_published[i] = true;
        }
    }
}

static void measure_path(const PathSet *set, Job *job, MethodResult *row)
{
    const Path *path = &row->found.path;
    row->similarity = compute_mean_similarity(path, set, job);
    for (int p = 0; p < set->count && !job_is_cancelled(job); p++) {
        row->support += path_contains(&set->paths[p], path, NULL);
        row->contained += path_contains(path, &set->paths[p], NULL);
    }
}

/* A method's failure is its row's result, and stops no other. */
static bool find_row(void *context, int queue_index, Job *job, GError **error G_GNUC_UNUSED)
{
    ComparisonTask *comparison = context;
    const int index = comparison->queue[queue_index];
    MethodResult *row = &comparison->rows[index];
    g_autoptr(GError) failure = NULL;
    if (common_find(row->method, &comparison->query, job, &row->found, &failure))
        measure_path(comparison->query.set, job, row);
    row->status = failure ? METHOD_FAILED : METHOD_FOUND;
    row->error_message = failure ? g_strdup(failure->message) : NULL;
    comparison->is_published[index] = !job_is_cancelled(job);
    comparison->has_changed = true;
    return true;
}

/* A median is as long as a typical scanpath in any order, so its chance length says nothing. */
static void estimate_row_chance(ComparisonTask *comparison, guint32 seed, Job *job,
                                MethodResult *row)
{
    const Objective objective = row->method->objective;
    const int max_rounds = objective == OBJECTIVE_SHORTEST ? SUPERSEQUENCE_ROUNDS : CHANCE_ROUNDS;
    const PermutationTestSpec spec = {
        row->method, comparison->query,
        .rounds = MIN(check_instant_rounds(comparison->query.set, CHANCE_ROUNDS), max_rounds),
        .seed = seed, .shuffle_cache = comparison->shuffles};
    g_auto(ChanceCheck) chance = {0};
    if (spec.rounds > 0 && objective != OBJECTIVE_SIMILARITY &&
        check_chance(&spec, job, &chance, NULL)) {
        row->chance = chance.mean;
        row->is_chance_lower_bound = objective == OBJECTIVE_LONGEST && chance.unproven > 0;
    }
}

const CompareResult *run_compare(const Cohort *cohort, const CompareOptions *options,
                                 const ComparePreview *preview, Job *job, GError **error)
{
    ComparisonTask comparison = {
        cohort, options, preview, job, common_query_from_cohort(cohort), .has_changed = true};
    comparison.query.support = options->support;
    const guint32 seed = cohort->study->settings[SETTING_SEED].number;
    g_autofree int *folds = options->held_out ? assign_folds(cohort->scanpaths, cohort->set.count,
                                                             seed, &comparison.fold_count)
                                              : NULL;
    if (folds && comparison.fold_count < 2) {
        set_error(error, "`--held-out` needs at least two participants: one to leave out, and one "
                         "to find the path on.");
        return NULL;
    }
    plan_rows(&comparison);

    Job subjob = {.threads = job_get_thread_count(job),
                  .parent = job,
                  .report = report_progress,
                  .listener = &comparison};
    job_start(&subjob);
    job_run_subjobs(&subjob, "Comparing methods", comparison.queue_length, find_row, &comparison,
                    NULL);
    for (int i = 0; i < comparison.queue_length && !job_is_cancelled(job); i++) {
        MethodResult *row = &comparison.rows[comparison.queue[i]];
        if (row->status != METHOD_FOUND)
            continue;
        if (folds)
            compute_held_out_similarity(row->method, &comparison.query, folds,
                                        comparison.fold_count, &subjob, &row->held_out, NULL);
        estimate_row_chance(&comparison, seed, &subjob, row);
        row->status = METHOD_DONE;
        comparison.has_changed = true;
    }
    const CompareResult *result = create_snapshot(&comparison, true);
    clear_rows(comparison.rows, options->method_count);
    for (int round = 0; round < CHANCE_ROUNDS; round++)
        shuffled_set_clear(&comparison.shuffles[round]);
    return result;
}
