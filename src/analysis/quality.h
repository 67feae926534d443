/* The data quality of the current stimulus's trials and of their participants, and which trials
 * were excluded. */
#pragma once

#include "analysis/result.h"
#include "study/quality.h"
#include "study/selection.h"

typedef struct {
    Scanpath scanpath; /* only its names and trial */
    TrialQuality quality;
    const TrialState *state;
} QualityTrial;

/* Over all of a participant's trials, the excluded ones too. */
typedef struct {
    const QualityTrial *worst_trial; /* by `tracked` */
    int trial_count, excluded_count;
    TrialQuality quality; /* mean shares, the lowest sampling rate and the longest gap */
} QualityParticipant;

typedef struct {
    Result base;
    GArray *trials;       /* of QualityTrial, in load order; not those that `select` set aside */
    GPtrArray *selected;  /* into `trials` */
    GPtrArray *excluded;  /* likewise */
    GArray *participants; /* of QualityParticipant */
    GArray *exclusions;   /* of Exclusion, on every stimulus */
    GStringChunk *strings;

    /* Of the selected trials. */
    int sampled_count, timed_count; /* those whose `tracked` is from samples, and from fixations */
    double median_tracked, mean_outside;
    const QualityTrial *worst_trial; /* by `tracked`, or NULL if none is known */
} QualityResult;

/* The figures are copied from `previous` (or NULL) if only the selection has changed since. */
const QualityResult *run_quality(const QualityResult *previous, const Cohort *cohort, Job *job,
                                 GError **error);
