#include "analysis/timeline.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>

#include "base/error.h"

enum {
    MIN_COUNT_FOR_FENCE = 5,
    SCANPATHS_PER_REPORT = 16,
};

static void clear_timeline_result(void *data)
{
    TimelineResult *result = data;
    g_free(result->ends);
    path_clear(&result->aois);
    g_free(result->shares.percents);
}

double timeline_get_position(const TimelineResult *timeline, int scanpath, double time)
{
    if (!timeline->options.is_relative)
        return time;
    const double duration = timeline->ends[scanpath] - timeline->origin;
    return duration > 0 ? 100 * ((time - timeline->origin) / duration) : 0;
}

static void measure_span(TimelineResult *result, int index, double window_end)
{
    const Scanpath *scanpath = &result->options.scanpaths[index];
    const TimeSpan span = dwells_get_span(scanpath, result->is_timed);
    result->ends[index] = fmin(fmax(result->origin, span.end), window_end);
    result->origin = fmin(result->origin, span.start);
    for (int i = 0; i < scanpath->length && !result->has_outside; i++)
        result->has_outside = scanpath->hits[i] == AOI_NONE;
}

/* The last end within Tukey's upper fence, unless little would be gained by cutting there. */
static double compute_bulk_end(const TimelineResult *result)
{
    const int count = result->options.scanpath_count;
    if (result->options.fits_first && result->ends[0] > result->origin)
        return fmin(result->max_end, result->ends[0] + (result->ends[0] - result->origin) / 4);
    if (count < MIN_COUNT_FOR_FENCE || result->options.is_relative)
        return result->max_end;
    g_autofree double *ends = g_memdup2(result->ends, count * sizeof *ends);
    gsl_sort(ends, 1, count);
    const double lower = gsl_stats_quantile_from_sorted_data(ends, 1, count, 0.25);
    const double upper = gsl_stats_quantile_from_sorted_data(ends, 1, count, 0.75);
    int last = count - 1;
    while (last > 0 && ends[last] > upper + 1.5 * (upper - lower))
        last--;
    const double span = ends[last] - result->origin;
    return span > 0 && result->max_end - result->origin > 1.25 * span ? ends[last]
                                                                      : result->max_end;
}

static bool set_axis(TimelineResult *result, GError **error)
{
    const TimelineOptions *options = &result->options;
    const double start = options->is_relative ? 0 : result->origin;
    result->max_end = start;
    for (int i = 0; i < options->scanpath_count; i++)
        result->max_end = fmax(result->max_end, timeline_get_position(result, i, result->ends[i]));
    result->from = options->from > 0 ? options->from : start;
    result->to = options->to == 0     ? compute_bulk_end(result)
                 : isinf(options->to) ? result->max_end
                                      : options->to;
    if (options->from > 0 && options->from >= result->max_end)
        return set_error(error, "`--zoom` starts at %g, but the last scanpath ends at %g.",
                         options->from, result->max_end);
    for (int i = 0; i < options->scanpath_count; i++)
        result->overrun_count += timeline_get_position(result, i, result->ends[i]) > result->to;
    return true;
}

static int compare_by_share(const void *a, const void *b, void *percents)
{
    const double *share = percents, first = share[*(const Aoi *)a], second = share[*(const Aoi *)b];
    return (first < second) - (first > second);
}

static void rank_aois(TimelineResult *result)
{
    const Cohort *cohort = result->base.cohort;
    const int aoi_count = cohort->alphabet.count;
    g_autofree Metrics *metrics = g_new(Metrics, aoi_count);
    measure_aoi_dwells(cohort, result->options.scanpaths, result->options.scanpath_count, metrics);
    result->shares = compute_dwell_shares(metrics, aoi_count);
    result->aois = path_new(aoi_count);
    for (int aoi = 0; aoi < aoi_count; aoi++)
        if (metrics[aoi].values[METRIC_FIXATIONS] > 0)
            result->aois.aois[result->aois.length++] = aoi;
    g_qsort_with_data(result->aois.aois, result->aois.length, sizeof(Aoi), compare_by_share,
                      result->shares.percents);
}

static bool lay_out_scanpaths(TimelineResult *result, Job *job, GError **error)
{
    const int count = result->options.scanpath_count;
    const ParamValue *window = &result->base.cohort->study->settings[SETTING_WINDOW];
    bool is_windowed = window->text;
    result->is_timed = true;
    for (int i = 0; i < count; i++) {
        const Scanpath *scanpath = &result->options.scanpaths[i];
        result->is_timed &= scanpath_is_timed(scanpath);
        is_windowed &=
            scanpath->length == 0 || (scanpath->fixations && !isnan(scanpath->fixations[0].start));
    }
    result->origin = is_windowed ? window->number : 0;
    for (int i = 0; i < count; i++) {
        if (i % SCANPATHS_PER_REPORT == 0 &&
            !job_continue(job, "Laying out the timeline", (double)i / count))
            return set_cancelled_error(error);
        measure_span(result, i, is_windowed ? window->second : INFINITY);
    }
    return true;
}

const TimelineResult *run_timeline(const Cohort *cohort, const TimelineOptions *options, Job *job,
                                   GError **error)
{
    TimelineResult *result = result_new(sizeof *result, cohort, clear_timeline_result);
    result->options = *options;
    if (!options->scanpaths) {
        result->options.scanpaths = cohort->scanpaths;
        result->options.scanpath_count = cohort->set.count;
    }
    result->ends = g_new0(double, result->options.scanpath_count);
    if (!lay_out_scanpaths(result, job, error) || !set_axis(result, error))
        return finish_result(result, false);
    rank_aois(result);
    return result;
}
