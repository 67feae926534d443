/* Scanpaths with their visits in random order: what the data would be if order meant nothing. */
#pragma once

#include "base/arena.h"
#include "base/job.h"
#include "study/cohort.h"

/* A copy in a random order; if `collapsed`, in one without adjacent repeats. */
Path shuffle_path(const Path *path, bool collapsed, GRand *random);

/* A query's scanpaths, shuffled. Zeroed, it is empty. */
typedef struct {
    PathSet set;
    Scanpath *scanpaths; /* only their lengths, hits and fixations; or NULL */
    Arena arena;
} ShuffledSet;

/* Shuffles each path with its first visit fixed, since a fixation cross starts everyone on one AoI.
 * Unless the set is collapsed, that visit is the whole leading run of one AoI. If `scanpaths` is
 * not NULL, each visit keeps its fixations; the order is the same either way. False if cancelled.
 */
bool shuffle_set(const PathSet *set, const Scanpath *scanpaths, GRand *random, Job *job,
                 ShuffledSet *result);
void shuffled_set_clear(ShuffledSet *shuffled);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ShuffledSet, shuffled_set_clear)
