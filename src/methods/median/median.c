#include "methods/median/median.h"

#include <stdlib.h>

#include "base/error.h"
#include "methods/common_path/held_out.h"
#include "methods/kernel/kernel.h"
#include "methods/median/local_search.h"

enum {
    BUDGET = 150000000, /* in the units of plan_search(), at an effort of 1 */
    START_COUNT = 3,    /* more fit the sample slightly better, but not viewers who are held out */
    MAX_PERTURBATIONS = 32,
    STEPS_PER_PERTURBATION = 8,
    MAX_CANDIDATES = 256, /* scanpaths that are considered as a start */
};

typedef struct {
    int index;
    MedianStep step;
} Candidate;

typedef struct {
    LocalSearchOptions options;
    const KernelRows *rows;
    Candidate *candidates;
    MedianTrace *traces;
} MedianTask;

static int compare_by_length_and_name(const void *a, const void *b)
{
    const Candidate *x = a, *y = b;
    const int order = x->step.path.length != y->step.path.length
                          ? x->step.path.length - y->step.path.length
                          : path_compare(&x->step.path, &y->step.path);
    return order ? order : x->index - y->index;
}

static int compare_best_first(const void *a, const void *b)
{
    return median_step_is_better(&((const Candidate *)a)->step, &((const Candidate *)b)->step) ? -1
                                                                                               : 1;
}

/* The distinct scanpaths, cut to `max_length`; of many, a sample that is even by length. Their
 * paths are borrowed. */
static Candidate *list_candidates(const PathSet *set, int max_length, int *count)
{
    Candidate *candidates = g_new(Candidate, set->count);
    for (int p = 0; p < set->count; p++)
        candidates[p] =
            (Candidate){p, {.path = {set->paths[p].aois, MIN(set->paths[p].length, max_length)}}};
    qsort(candidates, set->count, sizeof *candidates, compare_by_length_and_name);
    int distinct_count = 1;
    for (int p = 1; p < set->count; p++)
        if (path_compare(&candidates[p].step.path, &candidates[distinct_count - 1].step.path) != 0)
            candidates[distinct_count++] = candidates[p];
    *count = MIN(distinct_count, MAX_CANDIDATES);
    for (int i = 0; i < *count; i++)
        candidates[i] = candidates[(gint64)i * distinct_count / *count];
    return candidates;
}

static bool score_candidate(void *context, int index, Job *job, GError **error G_GNUC_UNUSED)
{
    const MedianTask *task = context;
    MedianStep *step = &task->candidates[index].step;
    const PathSet *set = task->options.set;
    g_autofree double *distances = g_new0(double, set->count);
    kernel_rows_compare(task->rows, &step->path, distances, job);
    step->similarity = average_similarities(&step->path, set, distances);
    return true;
}

static bool search_from_candidate(void *context, int index, Job *job, GError **error)
{
    const MedianTask *task = context;
    const Candidate *start = &task->candidates[index];
    MedianTrace *trace = &task->traces[index];
    trace->start_index = start->index;
    median_trace_append(trace, (MedianStep){.path = path_copy(&start->step.path)});
    return run_local_search(&task->options, job, trace, error);
}

/* Steepest ascent takes about one step for every two visits. If the budget cannot pay for that,
 * edits are made in batches. Returns the number of perturbations that the rest pays for. */
static int plan_search(double budget, int start_length, LocalSearchOptions *options)
{
    double step_cost = 0;
    for (int p = 0; p < options->set->count; p++)
        step_cost += (start_length + 1.0) * (40 + options->set->paths[p].length / 16.0);
    const double spare_steps = budget / START_COUNT / step_cost - (start_length / 2.0 + 4);
    options->batches_edits = spare_steps < 0;
    return CLAMP(START_COUNT * spare_steps / STEPS_PER_PERTURBATION, 0, MAX_PERTURBATIONS);
}

bool median_find(const CommonQuery *query, Job *job, MedianTrace *trace, GError **error)
{
    *trace = (MedianTrace){0};
    const int max_length = query->max_length > 0 ? query->max_length : G_MAXINT;
    int candidate_count;
    g_autofree Candidate *candidates = list_candidates(query->set, max_length, &candidate_count);
    MedianTrace traces[START_COUNT] = {0};
    const Kernel kernel = {KERNEL_EDIT};
    g_autoptr(KernelRows) rows = kernel_rows_new(&kernel, query->set);
    MedianTask task = {{query->set, max_length}, rows, candidates, traces};
    if (!job_run_subjobs(job, "Finding the most central scanpaths", candidate_count,
                         score_candidate, &task, error))
        return false;
    qsort(candidates, candidate_count, sizeof *candidates, compare_best_first);

    const int donor_count = plan_search(common_get_budget(query, BUDGET),
                                        candidates[0].step.path.length, &task.options);
    const int start_count = MIN(START_COUNT, candidate_count);
    const bool succeeded = job_run_subjobs(job, "Improving the median", start_count,
                                           search_from_candidate, &task, error);
    int best = 0;
    for (int i = 1; succeeded && i < start_count; i++)
        if (median_step_is_better(median_trace_get_last(&traces[i]),
                                  median_trace_get_last(&traces[best])))
            best = i;
    for (int i = 0; i < start_count; i++) {
        if (succeeded && i == best)
            *trace = traces[i];
        else
            median_trace_clear(&traces[i]);
    }
    Path donors[MAX_PERTURBATIONS];
    for (int i = 0; i < donor_count; i++)
        donors[i] = query->set->paths[candidates[i % candidate_count].index];
    if (succeeded && (donor_count == 0 ||
                      run_iterated_search(&task.options, donors, donor_count, job, trace, error)))
        return true;
    median_trace_clear(trace);
    return false;
}

void median_trace_clear(MedianTrace *trace)
{
    for (int i = 0; i < trace->step_count; i++) {
        path_clear(&trace->steps[i].path);
        g_free(trace->steps[i].edits);
    }
    g_free(trace->steps);
    *trace = (MedianTrace){0};
}

bool find_median_common(const CommonQuery *query, Job *job, CommonPath *result, GError **error)
{
    g_auto(MedianTrace) trace = {0};
    if (!median_find(query, job, &trace, error))
        return false;
    *result = (CommonPath){path_copy(&median_trace_get_last(&trace)->path), .ignores_order = true};
    return true;
}
