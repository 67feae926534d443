#include "methods/temporal/dwells.h"

#include <math.h>

enum {
    MAX_GAP_MS = 500, /* a saccade or a blink; a longer gap is lost tracking */
};

bool scanpath_is_timed(const Scanpath *scanpath)
{
    for (int i = 0; scanpath->fixations && i < scanpath->length; i++)
        if (!isnan(scanpath->fixations[i].duration) || !isnan(scanpath->fixations[i].start))
            return true;
    return scanpath->length == 0;
}

bool dwells_are_timed(const Cohort *cohort)
{
    for (int i = 0; i < cohort->set.count; i++)
        if (!scanpath_is_timed(&cohort->scanpaths[i]))
            return false;
    return true;
}

static double get_duration(const Scanpath *scanpath, int index)
{
    const Fixation *fixation = &scanpath->fixations[index];
    const bool until_next = isnan(fixation->duration) && index + 1 < scanpath->length;
    const double duration = until_next ? fixation[1].start - fixation->start : fixation->duration;
    return duration > 0 ? duration : 0;
}

TimeSpan dwells_get_span(const Scanpath *scanpath, bool is_timed)
{
    if (!is_timed && scanpath->length > 0)
        return (TimeSpan){0, scanpath->length};
    TimeSpan span = {INFINITY, -INFINITY};
    double time = 0;
    for (int i = 0; i < scanpath->length; i++) {
        if (!isnan(scanpath->fixations[i].start))
            time = scanpath->fixations[i].start;
        span.start = MIN(span.start, time);
        time += get_duration(scanpath, i);
        span.end = MAX(span.end, time);
    }
    return span;
}

GArray *dwells_new(const Scanpath *scanpath, bool is_timed)
{
    Dwell *dwells = g_new(Dwell, scanpath->length + 1);
    int count = 0;
    double time = 0;
    for (int i = 0; i < scanpath->length; i++) {
        const double previous_end = time;
        if (is_timed && !isnan(scanpath->fixations[i].start))
            time = scanpath->fixations[i].start;
        if (count == 0 || time - previous_end > MAX_GAP_MS ||
            dwells[count - 1].aoi != scanpath->hits[i])
            dwells[count++] = (Dwell){scanpath->hits[i], i, 0, time, time};
        time += is_timed ? get_duration(scanpath, i) : 1;
        dwells[count - 1].fixation_count++;
        dwells[count - 1].end = fmax(dwells[count - 1].end, time);
    }
    GArray *array = g_array_append_vals(g_array_new(false, false, sizeof(Dwell)), dwells, count);
    g_free(dwells);
    return array;
}
