/* The metrics of each scanpath, of each AoI, or of each AoI in each scanpath. */
#pragma once

#include "analysis/result.h"
#include "base/job.h"
#include "methods/metrics/metrics.h"

typedef enum {
    METRICS_BY_SCANPATH,
    METRICS_BY_AOI,
    METRICS_BY_BOTH,
} MetricsGrouping;

typedef struct {
    MetricsGrouping by;
    Aoi target;               /* by scanpath: the AoI to be found, or AOI_NONE for any */
    const Scanpath *scanpath; /* by AoI: the cohort's one scanpath to measure, or NULL for all */
} MetricsOptions;

/* What a row is about. */
typedef struct {
    int scanpath; /* -1 by AoI */
    Aoi aoi;      /* AOI_NONE by scanpath */
} MetricsRowKey;

/* A scanpath has rows only for the AoIs of its own stimulus. */
typedef struct {
    Result base;
    MetricsOptions options;
    int row_count;
    MetricsRowKey *keys;
    Metrics *rows;
    int min_rows[METRIC_COUNT], max_rows[METRIC_COUNT]; /* of the extremes; -1 if all are NAN */
} MetricsResult;

const MetricsResult *run_metrics(const Cohort *cohort, const MetricsOptions *options, Job *job,
                                 GError **error);

/* The same, with rows copied from `previous` (or NULL) if only the selection has changed since. */
const MetricsResult *update_metrics(const MetricsResult *previous, const Cohort *cohort,
                                    const MetricsOptions *options, Job *job, GError **error);
