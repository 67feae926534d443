/* Improves one path by edits, recording each step. */
#pragma once

#include "methods/median/median.h"

typedef struct {
    const PathSet *set;
    int max_length;
    bool batches_edits; /* a step may make many edits that lie far apart, not only the best one */
} LocalSearchOptions;

/* Appends steps to the trace, which has at least one, until no edit gains. */
bool run_local_search(const LocalSearchOptions *options, Job *job, MedianTrace *trace,
                      GError **error);

/* Iterated local search, to leave a local optimum. For each donor in turn, it replaces a window of
 * the trace's last path with the donor's corresponding window, and searches from there. A more
 * similar result is appended as one step. */
bool run_iterated_search(const LocalSearchOptions *options, const Path *donors, int donor_count,
                         Job *job, MedianTrace *trace, GError **error);

/* Takes the step. */
void median_trace_append(MedianTrace *trace, MedianStep step);

/* Whether `a` is the better path: more similar, or else first by AoI name. */
bool median_step_is_better(const MedianStep *a, const MedianStep *b);
