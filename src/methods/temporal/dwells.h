/* A scanpath laid out in time. */
#pragma once

#include "study/cohort.h"

/* A run of fixations in one AoI, or outside all (AOI_NONE), with the saccades between them. A long
 * gap in the recording ends it. */
typedef struct {
    Aoi aoi;
    int first, fixation_count; /* a range of the scanpath's hits */
    double start, end;
} Dwell;

/* Whether the scanpath, or each of the cohort, has start times or durations. */
bool scanpath_is_timed(const Scanpath *scanpath);
bool dwells_are_timed(const Cohort *cohort);

/* Of Dwell, in order. Unless `is_timed`, each fixation lasts 1. Otherwise times are in ms: a
 * fixation with no start follows the previous one, and one with no duration lasts until the next.
 */
GArray *dwells_new(const Scanpath *scanpath, bool is_timed);

typedef struct {
    double start, end;
} TimeSpan;

/* From the first start to the last end of those dwells; from INFINITY to -INFINITY without any. */
TimeSpan dwells_get_span(const Scanpath *scanpath, bool is_timed);
