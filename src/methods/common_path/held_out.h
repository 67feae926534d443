/* How well a path stands for scanpaths, and for those that its method has not seen. */
#pragma once

#include "methods/common_path/registry.h"

enum {
    HELD_OUT_FOLDS = 5,
};

/* The mean of 1 - Levenshtein distance / longer length. Meaningless if the job is cancelled. */
double compute_mean_similarity(const Path *path, const PathSet *set, Job *job);

/* The same from the path's distance to each scanpath. */
double average_similarities(const Path *path, const PathSet *set, const double *distances);

/* Deals the participants into HELD_OUT_FOLDS folds, or one each if there are fewer, whatever their
 * load order. Returns the fold of each scanpath, for g_free(). */
int *assign_folds(const Scanpath *scanpaths, int count, guint32 seed, int *fold_count);

/* The mean similarity of each scanpath to the method's path on the other folds, of which there must
 * be at least one. Fails only if the method does, or if cancelled. */
bool compute_held_out_similarity(const CommonMethod *method, const CommonQuery *query,
                                 const int *folds, int fold_count, Job *job, double *similarity,
                                 GError **error);
