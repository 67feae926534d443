/* How well each trial was recorded. `select` and `drop` compare these figures like attributes, and
 * they are metrics of a scanpath. */
#pragma once

#include "study/cohort.h"

/* NAN is unknown. */
typedef struct {
    double tracked; /* valid samples over all samples, or else fixation time over trial time */
    bool is_from_samples; /* which of those; it also applies to `longest_gap` */
    double outside;       /* the share of the fixations that pass the filters and are in no AoI */
    double sampling_hz;
    double longest_gap; /* ms without a valid sample, or else without a fixation */
} TrialQuality;

TrialQuality cohort_measure_quality(const Cohort *cohort, const Scanpath *scanpath);

/* One for each trial of the index, selected or not; the caller frees them. If `is_needed` is not
 * NULL, the trials for which it is false are left zeroed. */
TrialQuality *study_compute_quality(const Study *study, const bool *is_needed, Job *job,
                                    GError **error);

typedef enum {
    QUALITY_TRACKED,
    QUALITY_OUTSIDE,
    QUALITY_SAMPLING_HZ,
    QUALITY_LONGEST_GAP,
    QUALITY_FIGURE_COUNT,
} QualityFigure;

extern const char *const quality_figure_names[QUALITY_FIGURE_COUNT];

/* -1 if no figure has this name. */
int find_quality_figure(const char *name);
double get_quality_figure(const TrialQuality *quality, QualityFigure figure);
