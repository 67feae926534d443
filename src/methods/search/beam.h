/* Builds a path one AoI at a time, keeping only the best few partial paths of each length. Those
 * that reach the same state count as one. A search that never had to drop one has tried them all.
 */
#pragma once

#include "base/job.h"
#include "study/path.h"

enum {
    BEAM_GOAL = -1,
};

/* A step from a state. A higher score is better; of equals, that from the better state, and then
 * the lowest step. */
typedef struct {
    double score;
    Aoi step;
    int from; /* set by the search */
} BeamOffer;

/* A state is a vector of ints, at most as long as the first. */
typedef struct {
    const int *values;
    int length;
    int depth;
    Aoi last; /* the step that led here; AOI_NONE at the start */
} BeamState;

typedef struct {
    const char *task;
    const int *start;
    int start_length;
    /* Writes an offer for each step from the state and returns how many, or BEAM_GOAL. There is
     * room for max_step_count + 1. */
    int (*expand)(void *context, const BeamState *state, BeamOffer *offers);
    /* Writes the state after a step, and returns its length. */
    int (*advance)(void *context, const BeamState *state, Aoi step, int *next);
    void *context;
    int width;           /* it is narrowed to fit the memory budget */
    int max_step_count;  /* that one state can offer */
    bool all_or_nothing; /* give up rather than drop a partial path */
    int expected_depth;  /* for showing progress */
} BeamRule;

typedef struct {
    Path steps; /* to the goal, or else to the best of the deepest states */
    bool reached_goal;
    bool dropped;
} BeamResult;

/* False if cancelled. The caller frees the steps. */
bool beam_search(const BeamRule *rule, Job *job, BeamResult *result);
