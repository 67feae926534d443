/* The eye-tracking metrics of the eMINE report's Table 1, with dwell time, time to first fixation,
 * recurrence, entropy and data quality. A value that the data cannot give is NAN. */
#pragma once

#include "study/cohort.h"

typedef enum {
    METRIC_VISITORS,
    METRIC_FIXATIONS,
    METRIC_SACCADES,
    METRIC_GAZES,
    METRIC_ON_TARGET,
    METRIC_FIXATION_DURATION,
    METRIC_GAZE_DURATION,
    METRIC_DWELL,
    METRIC_FIRST_FIXATION,
    METRIC_SCANPATH_DURATION,
    METRIC_REGRESSIONS,
    METRIC_SACCADE_LENGTH,
    METRIC_SCANPATH_LENGTH,
    METRIC_REVISITS,
    METRIC_FIRST_POSITION,
    METRIC_RECURRENCE,
    METRIC_DETERMINISM,
    METRIC_LAMINARITY,
    METRIC_CENTRE_OF_RECURRENCE,
    METRIC_TRANSITION_ENTROPY,
    METRIC_STATIONARY_ENTROPY,
    METRIC_TRACKED, /* the four QualityFigures, in their order */
    METRIC_OUTSIDE,
    METRIC_SAMPLING_HZ,
    METRIC_LONGEST_GAP,
    METRIC_COUNT,
} Metric;

typedef struct {
    const char *key;     /* in JSON and CSV */
    const char *heading; /* of a column, without the unit */
    const char *name;    /* in a sentence */
    const char *unit;    /* "ms", "%", or NULL for a count */
    int decimals;
    /* Its definition for a scanpath, and for an AoI; NULL where it does not apply. */
    const char *of_scanpath, *of_aoi;
    bool is_screened; /* for outliers */
} MetricInfo;

extern const MetricInfo metric_info[METRIC_COUNT];

/* By JSON key; the error suggests the nearest. */
bool metric_lookup(const char *key, Metric *metric, GError **error);
/* NULL past the last, as Param.choice expects. */
const char *metric_get_key(int index);

typedef struct {
    double values[METRIC_COUNT];
} Metrics;

/* A fixation is on target in `target` or, if that is AOI_NONE, in any AoI. The metrics of a target
 * that is not on the scanpath's stimulus are NAN. */
Metrics measure_scanpath(const Cohort *cohort, const Scanpath *scanpath, Aoi target);

/* Fills metrics[i] for aois[i], which ascend, or for every AoI if `aois` is NULL. Each is pooled
 * over the scanpaths whose stimulus has the AoI; if there are some and none has it, it is NAN. */
void measure_aois(const Cohort *cohort, const Scanpath *scanpaths, int scanpath_count,
                  const Aoi *aois, int aoi_count, Metrics *metrics);

/* The same for every AoI, and the cohort's `count` scanpaths from `first` on. */
void compute_aoi_metrics(const Cohort *cohort, int first, int count, Metrics *metrics);

/* Each AoI's percentage of the dwell time in AoIs or, unless all durations are known, of the
 * fixations in AoIs. */
typedef struct {
    double *percents;
    bool is_timed;
    Aoi largest; /* AOI_NONE if no AoI was fixated; the percentages are then NAN */
} DwellShares;

DwellShares compute_dwell_shares(const Metrics *aoi_metrics, int aoi_count);

/* For every AoI, only the two metrics that those shares need, which is several times as fast as
 * measure_aois(). An AoI of another stimulus has 0 of both. */
void measure_aoi_dwells(const Cohort *cohort, const Scanpath *scanpaths, int scanpath_count,
                        Metrics *metrics);
