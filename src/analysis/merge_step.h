/* The details of one step, which a run does not store. The work is bounded, so that stepping
 * stays instant on any cohort. */
#pragma once

#include "analysis/merge_run.h"

enum {
    MAX_RANKED_PAIRS = 50,
};

typedef struct {
    int step;
    Alignment alignment; /* by which the pair merges */
    Alignment edits;     /* Levenshtein's, if that is the rule's distance and the pair is short */
    Path dropped;        /* the AoIs that a member has and the merge lacks, in order of name */

    /* If `is_ranked`, the closest pairs on the list, in the order of the method's preference.
     * Else the list is too large to search, and these are the next merges of its members. */
    bool is_ranked;
    Merge pairs[MAX_RANKED_PAIRS];
    int pair_count;
    int tie_count;           /* other pairs that are as close as the step's own */
    bool has_uncounted_ties; /* there may be more */
    bool can_compare_all;    /* all pairs of the list take no noticeable time */
} MergeStep;

void merge_step_init(MergeStep *details, const MergeRun *run, int step);
void merge_step_clear(MergeStep *details);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MergeStep, merge_step_clear)

/* The positions of the common scanpath in a scanpath. For a member of the last pair they are
 * matches of `last_step`'s alignment; for others, the earliest. */
void merge_run_locate_common(const MergeRun *run, const MergeStep *last_step, int leaf,
                             int *positions);
