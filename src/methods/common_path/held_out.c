#include "methods/common_path/held_out.h"

#include <stdlib.h>

#include "base/compare.h"
#include "base/shuffle.h"
#include "methods/kernel/kernel.h"

double average_similarities(const Path *path, const PathSet *set, const double *distances)
{
    double sum = 0;
    for (int p = 0; p < set->count; p++)
        sum += 1 - compute_relative_distance(distances[p], path, &set->paths[p]);
    return sum / set->count;
}

double compute_mean_similarity(const Path *path, const PathSet *set, Job *job)
{
    g_autofree double *distances = g_new0(double, set->count);
    kernel_compare_one_to_many(&(Kernel){.kind = KERNEL_EDIT}, path, set, distances, job);
    return average_similarities(path, set, distances);
}

int *assign_folds(const Scanpath *scanpaths, int count, guint32 seed, int *fold_count)
{
    g_autofree const char **names = g_new(const char *, count);
    for (int p = 0; p < count; p++)
        names[p] = scanpaths[p].participant;
    qsort((void *)names, count, sizeof *names, compare_strings);
    int name_count = 0;
    for (int p = 0; p < count; p++)
        if (p == 0 || strcmp(names[p], names[name_count - 1]) != 0)
            names[name_count++] = names[p];

    *fold_count = MIN(name_count, HELD_OUT_FOLDS);
    g_autofree int *name_folds = g_new(int, name_count);
    for (int i = 0; i < name_count; i++)
        name_folds[i] = i % HELD_OUT_FOLDS;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    shuffle_array(random, name_folds, name_count, sizeof *name_folds);

    int *folds = g_new(int, count);
    for (int p = 0; p < count; p++) {
        const char *const *name = (const char *const *)bsearch(
            (const void *)&scanpaths[p].participant, (const void *)names, name_count, sizeof *names,
            compare_strings);
        folds[p] = name_folds[name - names];
    }
    return folds;
}

typedef struct {
    const CommonMethod *method;
    const CommonQuery *query;
    const int *folds;
    double sums[HELD_OUT_FOLDS];
} HeldOutTask;

static CommonQuery *select_fold(const HeldOutTask *task, int fold, bool is_inside)
{
    g_autofree int *members = g_new(int, task->query->set->count);
    int count = 0;
    for (int p = 0; p < task->query->set->count; p++)
        if ((task->folds[p] == fold) == is_inside)
            members[count++] = p;
    return common_query_select(task->query, members, count);
}

static bool score_fold(void *context, int fold, Job *job, GError **error)
{
    HeldOutTask *task = context;
    g_autofree CommonQuery *training = select_fold(task, fold, false);
    g_autofree CommonQuery *test = select_fold(task, fold, true);
    g_auto(CommonPath) found = {0};
    if (!common_find(task->method, training, job, &found, error))
        return false;
    task->sums[fold] = compute_mean_similarity(&found.path, test->set, job) * test->set->count;
    return true;
}

bool compute_held_out_similarity(const CommonMethod *method, const CommonQuery *query,
                                 const int *folds, int fold_count, Job *job, double *similarity,
                                 GError **error)
{
    HeldOutTask task = {method, query, folds};
    if (!job_run_subjobs(job, "Holding participants out", fold_count, score_fold, &task, error))
        return false;
    *similarity = 0;
    for (int fold = 0; fold < fold_count; fold++)
        *similarity += task.sums[fold] / query->set->count;
    return true;
}
