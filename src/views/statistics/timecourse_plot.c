#include "views/statistics/timecourse_view.h"

#define MIN_PLOTTED_TRIAL_SHARE 0.2
#define HEADROOM 1.12

enum {
    MAX_PLOTTED_GROUPS = 12,
    TRIAL_COUNT_STEPS = 5,
};

typedef struct {
    int series, level;
    Style style;
    const char *name;
} Curve;

int count_plotted_bins(const TimecourseResult *result)
{
    int count = 1;
    while (count < result->bin_count &&
           result->trial_counts[count] >= MIN_PLOTTED_TRIAL_SHARE * result->trial_counts[0])
        count++;
    return count;
}

static double get_bin_centre(const TimecourseResult *result, int bin)
{
    return (timecourse_get_time(result, bin) + timecourse_get_time(result, bin + 1)) / 2;
}

/* In percent: the mean, plus `errors` standard errors. */
static double get_share(const TimecourseResult *result, const Curve *curve, int bin, int errors)
{
    const LevelSummary *summary =
        timecourse_get_summaries(result, curve->series, bin) + curve->level;
    return 100 * (summary->mean + (errors ? errors * summary->sd / sqrt(summary->unit_count) : 0));
}

static void add_curves(Plot *plot, const TimecourseResult *result, const Curve *curves,
                       int curve_count)
{
    const int count = count_plotted_bins(result);
    g_autofree double *times = g_new0(double, 3 * (size_t)count);
    double *low = times + count, *high = low + count;
    g_autofree Point *points = g_new0(Point, count);
    for (const Curve *curve = curves; curve < curves + curve_count; curve++) {
        for (int bin = 0; bin < count; bin++) {
            times[bin] = get_bin_centre(result, bin);
            low[bin] = get_share(result, curve, bin, -1);
            high[bin] = get_share(result, curve, bin, 1);
        }
        plot_add_band(plot, times, low, high, count, curve->style);
    }
    for (const Curve *curve = curves + curve_count; curve-- > curves;) {
        for (int bin = 0; bin < count; bin++)
            points[bin] = (Point){times[bin], get_share(result, curve, bin, 0)};
        plot_add_series(plot, points, count, curve->style, curve->name);
    }
    for (const Curve *curve = curves; curve < curves + curve_count; curve++)
        plot_add_legend_entry(plot, curve->style, NULL, curve->name);
}

/* Behind the curves of one AoI; of several, behind the one that has most. */
static int count_trials(const TimecourseResult *result, const Curve *curves, int curve_count,
                        int bin)
{
    int max_count = 0;
    for (const Curve *curve = curves; curve < curves + curve_count; curve++) {
        int count = 0;
        for (int level = 0; level < result->design.levels.group_count; level++)
            count += timecourse_get_summaries(result, curve->series, bin)[level].scanpath_count;
        max_count = MAX(max_count, count);
    }
    return max_count;
}

/* The number of trials that are still running stands above the curves, as in a survival plot. */
static Plot *create_empty_plot(const TimecourseResult *result, const Curve *curves, int curve_count,
                               const char *aoi_name)
{
    const int bin_count = count_plotted_bins(result);
    double top = 1;
    for (const Curve *curve = curves; curve < curves + curve_count; curve++)
        for (int bin = 0; bin < bin_count; bin++)
            top =
                fmax(top, fmax(get_share(result, curve, bin, 0), get_share(result, curve, bin, 1)));
    top *= HEADROOM;
    const double end = timecourse_get_time(result, bin_count);
    Plot *plot = plot_new(PLOT_CHART, (Box){result->start, 0, end - result->start, top});
    g_autofree char *title = g_strdup_printf("time in %s (%%)", aoi_name);
    plot_set_axes(plot, "time (ms)", title);
    const int step_count = MIN(TRIAL_COUNT_STEPS, bin_count - 1);
    for (int step = 0; step <= step_count; step++) {
        /* Rounded up, to leave room for the first label, which is the longest. */
        const int bin = (int)ceil(step * (bin_count - 1.0) / MAX(step_count, 1));
        g_autofree char *text = g_strdup_printf(
            "%d%s", count_trials(result, curves, curve_count, bin), step == 0 ? " trials" : "");
        plot_add_text(plot, (Point){step == 0 ? result->start : get_bin_centre(result, bin), top},
                      step == 0            ? ANCHOR_START
                      : step == step_count ? ANCHOR_END
                                           : ANCHOR_MIDDLE,
                      STYLE(FAINT), text);
    }
    return plot;
}

Plot *plot_timecourse_groups(const TimecourseResult *result, int series)
{
    const Partition *levels = &result->design.levels;
    const double end = timecourse_get_time(result, count_plotted_bins(result));
    Curve curves[MAX_PLOTTED_GROUPS] = {0};
    const int count = MIN(levels->group_count, MAX_PLOTTED_GROUPS);
    for (int level = 0; level < count; level++)
        curves[level] = (Curve){series, level, STYLE_OF(AOI, level), levels->names[level]};
    Plot *plot =
        create_empty_plot(result, curves, count,
                          aoi_target_get_name(result->series[series].target, result->base.cohort));
    bool has_span = false;
    for (guint i = 0; i < result->clusters->len; i++) {
        const TimeCluster *cluster = &g_array_index(result->clusters, TimecourseCluster, i).cluster;
        const double from = timecourse_get_time(result, cluster->first_bin);
        if (cluster->series != series || cluster->p >= SIGNIFICANCE_LEVEL || from >= end)
            continue;
        plot_add_span(plot, from, MIN(timecourse_get_time(result, cluster->end_bin), end),
                      STYLE(GOOD), NULL);
        has_span = true;
    }
    add_curves(plot, result, curves, count);
    if (has_span)
        plot_add_legend_entry(plot, STYLE(GOOD), NULL, "significant cluster");
    if (count < levels->group_count)
        plot_add_legend_entry(plot, STYLE(FAINT), "…", "further groups are not drawn");
    return plot;
}

Plot *plot_timecourse_aois(const TimecourseResult *result, const int *series, int count)
{
    const Alphabet *alphabet = &result->base.cohort->alphabet;
    g_autofree Curve *curves = g_new0(Curve, count);
    for (int i = 0; i < count; i++) {
        const AoiTarget target = result->series[series[i]].target;
        const Style style =
            target.attribute ? STYLE_OF(AOI, 0) : get_aoi_style(alphabet, target.aoi, false);
        curves[i] = (Curve){series[i], 0, style, aoi_target_get_name(target, result->base.cohort)};
    }
    Plot *plot = create_empty_plot(result, curves, count, count == 1 ? curves[0].name : "the AoI");
    add_curves(plot, result, curves, count);
    return plot;
}
