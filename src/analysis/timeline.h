/* A common axis for the dwells of scanpaths. Times are in ms or, if the data has none, in
 * fixations. */
#pragma once

#include "analysis/result.h"
#include "base/job.h"
#include "methods/metrics/metrics.h"
#include "methods/temporal/dwells.h"

typedef struct {
    bool is_relative; /* the axis is the percentage of each trial */
    /* The range of the axis; `to` may be INFINITY. If `to` is 0, the axis fits most scanpaths. */
    double from, to;
    bool fits_first; /* then it fits the first scanpath instead */
    /* These instead of the cohort's scanpaths, or NULL. They must outlive the result. */
    const Scanpath *scanpaths;
    int scanpath_count;
} TimelineOptions;

typedef struct {
    Result base;
    TimelineOptions options; /* with the scanpaths filled in */
    bool is_timed;
    double *ends;      /* per scanpath */
    double origin;     /* the start of every trial: 0, or that of `set window` */
    double max_end;    /* on the axis */
    double from, to;   /* the range of the axis */
    int overrun_count; /* scanpaths that end after it */
    bool has_outside;  /* some fixation is outside every AoI */
    Path aois;         /* those visited, by descending share */
    DwellShares shares;
} TimelineResult;

const TimelineResult *run_timeline(const Cohort *cohort, const TimelineOptions *options, Job *job,
                                   GError **error);

/* Where a time of a scanpath is on the axis. */
double timeline_get_position(const TimelineResult *timeline, int scanpath, double time);
