#include "analysis/timecourse.h"

#include <math.h>

#include "base/error.h"

enum {
    MIN_DEFAULT_BIN_WIDTH = 50,
    BINS_PER_TYPICAL_TRIAL = 60, /* at most, by default */
    MAX_DEFAULT_BINS = 1000,
    MAX_BINS = 100000,
};

static void clear_timecourse(void *data)
{
    TimecourseResult *result = data;
    design_clear(&result->design);
    g_free(result->trial_counts);
    g_free(result->series);
    g_free(result->summaries);
    g_free(result->defined_summaries);
    g_array_unref(result->clusters);
}

static bool has_times(const Scanpath *scanpath)
{
    if (!scanpath->fixations)
        return scanpath->length == 0 && isfinite(scanpath->end);
    for (int i = -scanpath->lead_count; i < scanpath->length; i++)
        if (!isfinite(scanpath->fixations[i].start + scanpath->fixations[i].duration))
            return false;
    return isfinite(scanpath->end);
}

static const Scanpath *get_member(const TimecourseResult *result, int member)
{
    return &result->base.cohort->scanpaths[result->design.scanpaths[member]];
}

/* From the start of the first bin to the end of the trial or of the window. */
static double get_duration(const TimecourseResult *result, int member)
{
    const ParamValue *window = &result->base.cohort->study->settings[SETTING_WINDOW];
    return fdim(fmin(get_member(result, member)->end, window->text ? window->second : INFINITY),
                result->start);
}

static int count_bins(const TimecourseResult *result, double duration)
{
    return (int)ceil(duration / result->bin_width - 1e-9);
}

static int compare_durations(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* The smallest of 50, 100, 200, 500, 1000, ... that is at least `min_width`. */
static double round_bin_width(double min_width)
{
    double width = MIN_DEFAULT_BIN_WIDTH;
    for (int step = 0; width < min_width; step++)
        width *= step % 3 == 2 ? 2.5 : 2;
    return width;
}

static bool plan_bins(TimecourseResult *result, GError **error)
{
    const int count = result->design.member_count;
    const ParamValue *window = &result->base.cohort->study->settings[SETTING_WINDOW];
    result->start = window->text ? window->number : 0;
    g_autofree double *durations = g_new0(double, count + 1);
    for (int member = 0; member < count; member++)
        durations[member] = get_duration(result, member);
    qsort(durations, count, sizeof *durations, compare_durations);
    const double longest = durations[MAX(count - 1, 0)];
    if (longest == 0 && count > 0 && window->text)
        return set_error(error, "Every trial ends before the `window` of %s ms starts.",
                         window->text);
    if (longest == 0)
        return set_error(error, "`timecourse` needs the start and duration of each fixation, and "
                                "no scanpath has them. `load` a tracker's export, or try `sample "
                                "shop`.");
    result->end = result->start + longest;
    result->bin_width = result->options.bin_width > 0
                            ? result->options.bin_width
                            : round_bin_width(fmax(durations[count / 2] / BINS_PER_TYPICAL_TRIAL,
                                                   longest / MAX_DEFAULT_BINS));
    if (longest / result->bin_width > MAX_BINS)
        return set_error(error,
                         "The longest trial would take more than %d bins of %g ms. Use a larger "
                         "`--bin`, or `set window`.",
                         MAX_BINS, result->bin_width);
    result->bin_count = MAX(count_bins(result, longest), 1);
    result->trial_counts = g_new0(int, result->bin_count);
    for (int member = 0; member < count; member++)
        for (int bin = count_bins(result, get_duration(result, member)); bin-- > 0;)
            result->trial_counts[bin]++;
    return true;
}

/* A bin counts only up to the end of the trial. */
static void add_trial(const TimecourseResult *result, int member, int cell, CellTable *table)
{
    const Scanpath *scanpath = get_member(result, member);
    const double duration = get_duration(result, member), width = result->bin_width;
    const int bin_count = count_bins(result, duration);
    Aoi aoi = AOI_NONE;
    for (int series = 0; series < result->series_count; series++) {
        aoi = aoi_target_resolve(result->series[series].target, result->base.cohort,
                                 result->design.scanpaths[member]);
        for (int bin = 0; aoi != AOI_NONE && bin < bin_count; bin++)
            table->counts[cell_table_get_index(table, series * result->bin_count + bin, cell)]++;
    }
    const bool has_each_aoi = result->series_count > 1;
    for (int i = -scanpath->lead_count; i < scanpath->length; i++) {
        if (scanpath->hits[i] == AOI_NONE || (!has_each_aoi && scanpath->hits[i] != aoi))
            continue;
        const int series = has_each_aoi ? scanpath->hits[i] : 0;
        const Fixation *fixation = &scanpath->fixations[i];
        const double from = CLAMP(fixation->start - result->start, 0, duration);
        const double to = MIN(fixation->start + fixation->duration - result->start, duration);
        for (int bin = (int)(from / width); bin < bin_count && bin * width < to; bin++) {
            const double bin_start = bin * width, bin_end = MIN(bin_start + width, duration);
            table->values[cell_table_get_index(table, series * result->bin_count + bin, cell)] +=
                fdim(MIN(to, bin_end), MAX(from, bin_start)) / (bin_end - bin_start);
        }
    }
}

static void summarise_bins(TimecourseResult *result, const CellTable *table)
{
    const int level_count = table->level_count;
    result->summaries = g_new0(LevelSummary, (size_t)table->column_count * level_count);
    result->defined_summaries = g_new(int, (size_t)table->column_count *level_count);
    for (int column = 0; column < table->column_count; column++)
        cell_table_summarise(table, column, result->summaries + (size_t)column * level_count);
    for (int series = 0; series < result->series_count; series++) {
        double sum = 0, weight = 0;
        for (int level = 0; level < level_count; level++) {
            for (int bin = 0; bin < result->bin_count; bin++) {
                const LevelSummary *summary = timecourse_get_summaries(result, series, bin) + level;
                if (summary->unit_count == 0)
                    continue;
                result->defined_summaries[result->defined_count++] =
                    (int)(summary - result->summaries);
                sum += summary->mean * summary->scanpath_count;
                weight += summary->scanpath_count;
            }
        }
        result->series[series].mean_share = sum / weight;
    }
}

static void merge_clusters(TimecourseResult *result, int scheme, const GArray *found)
{
    const TimeCluster *others = (const TimeCluster *)found->data;
    for (guint i = 0; scheme == 0 && i < found->len; i++) {
        const TimecourseCluster cluster = {others[i], {others[i].p}};
        g_array_append_val(result->clusters, cluster);
    }
    for (guint i = 0; scheme > 0 && i < result->clusters->len; i++) {
        TimecourseCluster *item = &g_array_index(result->clusters, TimecourseCluster, i);
        TimeCluster *own = &item->cluster;
        item->p_values[scheme] = 1;
        for (guint j = 0; j < found->len; j++)
            if (others[j].series == own->series && others[j].mass * own->mass > 0 &&
                others[j].first_bin < own->end_bin && own->first_bin < others[j].end_bin)
                item->p_values[scheme] = MIN(item->p_values[scheme], others[j].p);
        own->p = MAX(own->p, item->p_values[scheme]);
    }
}

static bool bin_scheme(const TimecourseResult *result, int scheme, CellTable *table, Job *job,
                       GError **error)
{
    const Design *design = &result->design;
    if (!cell_table_init(table, design, scheme, (double)result->series_count * result->bin_count,
                         error))
        return false;
    for (int member = 0; member < design->member_count; member++) {
        if (!job_continue(job, "Binning", (double)member / design->member_count))
            return set_cancelled_error(error);
        add_trial(result, member, design->schemes[scheme].cells.labels[member], table);
    }
    cell_table_average(table);
    return true;
}

static bool analyse_schemes(TimecourseResult *result, Job *job, GError **error)
{
    const int tested_count = result->is_tested ? result->design.scheme_count : 0;
    g_auto(CellTable) first = {0}, second = {0};
    if (!bin_scheme(result, 0, &first, job, error) ||
        (tested_count > 1 && !bin_scheme(result, 1, &second, job, error)))
        return false;
    summarise_bins(result, &first);
    for (int scheme = 0; scheme < tested_count; scheme++) {
        const CellTable *table = scheme ? &second : &first, *other = scheme ? &first : &second;
        g_autoptr(GArray) found = find_time_clusters(
            table, result->design.is_doubly_nested ? other : NULL, result->bin_count,
            result->options.permutations, job, &result->plans[scheme]);
        if (!found)
            return set_cancelled_error(error);
        merge_clusters(result, scheme, found);
    }
    return true;
}

static void find_best_clusters(TimecourseResult *result)
{
    const TimecourseCluster *clusters = (const TimecourseCluster *)result->clusters->data;
    for (guint i = 0; i < result->clusters->len; i++) {
        const TimeCluster *cluster = &clusters[i].cluster;
        int *best = &result->series[cluster->series].best_cluster;
        if (*best < 0 || cluster->p < clusters[*best].cluster.p ||
            (cluster->p == clusters[*best].cluster.p &&
             fabs(cluster->mass) > fabs(clusters[*best].cluster.mass)))
            *best = (int)i;
    }
}

static bool compute_timecourse(TimecourseResult *result, Job *job, GError **error)
{
    const Cohort *cohort = result->base.cohort;
    const TimecourseOptions *options = &result->options;
    if (cohort->alphabet.count == 0)
        return set_error(error, "`timecourse` needs AoIs. Use `aois FILE`, `aoi add` or `grid`.");
    g_autofree int *timed = g_new(int, cohort->set.count);
    int timed_count = 0;
    for (int i = 0; i < cohort->set.count; i++)
        if (has_times(&cohort->scanpaths[i]))
            timed[timed_count++] = i;
    result->untimed_count = cohort->set.count - timed_count;
    result->design = design_new(cohort, timed, timed_count, options->attribute, NULL);
    result->is_tested = result->design.levels.group_count > 1 && !result->design.is_circular;
    if (!plan_bins(result, error))
        return false;
    const bool has_each_aoi = !aoi_target_is_set(options->target);
    result->series_count = has_each_aoi ? cohort->alphabet.count : 1;
    result->series = g_new0(TimecourseSeries, result->series_count);
    for (int i = 0; i < result->series_count; i++)
        result->series[i] = (TimecourseSeries){
            has_each_aoi ? (AoiTarget){i, NULL} : options->target, .best_cluster = -1};
    if (!analyse_schemes(result, job, error))
        return false;
    find_best_clusters(result);
    return true;
}

const TimecourseResult *run_timecourse(const Cohort *cohort, const TimecourseOptions *options,
                                       Job *job, GError **error)
{
    TimecourseResult *result = result_new(sizeof *result, cohort, clear_timecourse);
    result->options = *options;
    result->clusters = g_array_new(false, false, sizeof(TimecourseCluster));
    return finish_result(result, compute_timecourse(result, job, error));
}
