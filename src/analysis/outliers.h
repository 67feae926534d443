/* Which scanpaths are unusual by their metrics, and which shorten the common path. */
#pragma once

#include "analysis/result.h"
#include "methods/common_path/leave_one_out.h"
#include "methods/metrics/outliers.h"

typedef struct {
    const CommonMethod *method;
    double support; /* in percent */
    int max_tries;  /* how many scanpaths to leave out in turn, shortest first */
} OutliersOptions;

typedef struct {
    int scanpath;
    Metrics scores;   /* see compute_outlier_scores() */
    double max_score; /* the largest absolute one */
    int gain;         /* in the common path's length without the scanpath; 0 if not tried */
    bool lacks_aoi;   /* it never visits OutliersResult.nearly_common_aoi */
} OutlierRow;

typedef struct {
    Result base;
    OutliersOptions options;
    LeaveOneOut leave_one_out;
    Metrics *metrics; /* per scanpath */
    MetricNorms norms;
    OutlierRow *rows;         /* per scanpath, by descending gain and then score */
    int notable_count;        /* leading rows with a gain, a score or `lacks_aoi` */
    OutlierRow *notable_rows; /* a copy of those, with `lacks_aoi` ranked above a score */
    int unusual_count, tried_count;

    /* Leaving out one scanpath seldom lengthens an empty common path, so these explain it. */
    Path shared_path;      /* the longest that every scanpath contains; else */
    Aoi nearly_common_aoi; /* see find_nearly_common_aoi() */
    int lacking_count;
} OutliersResult;

/* The most widely visited AoI, if some scanpaths lack it but no more than a fifth; or AOI_NONE. */
Aoi find_nearly_common_aoi(const PathSet *set);

const OutliersResult *run_outliers(const Cohort *cohort, const OutliersOptions *options, Job *job,
                                   GError **error);
