#include "methods/metrics/metrics.h"

#include <math.h>

#include "methods/metrics/sequence_metrics.h"
#include "study/quality.h"

/* Of the values that are not NAN. */
typedef struct {
    double total;
    long count;
} Sum;

/* Fixations, with the saccades that end in them. */
typedef struct {
    long fixation_count, saccade_count, gaze_count, first_visit_count, regression_count;
    Sum duration, saccade_length, first_time, first_position;
    double dwell; /* NAN if a duration is unknown */
} MetricAccumulator;

/* One fixation, with what depends on its predecessors. */
typedef struct {
    Aoi aoi;
    int position;
    double start, duration, dwell, saccade_length;
    bool is_regressive, starts_gaze, is_first_visit;
} FixationEvent;

/* Iterates over the fixations of one scanpath after another. */
typedef struct {
    const Cohort *cohort;
    const Scanpath *scanpath;
    int scanpath_number;
    int *last_visitors; /* per AoI, a scanpath_number */
    Aoi current_aoi;
    Point direction; /* of the last saccade of non-zero length */
    /* These distinguish a total of 0 from an unknown one. */
    bool has_durations, has_coordinates;
} MetricIterator;

static void sum_add(Sum *sum, double value)
{
    if (!isnan(value)) {
        sum->total += value;
        sum->count++;
    }
}

static double compute_ratio(double numerator, double denominator)
{
    return denominator > 0 ? numerator / denominator : NAN;
}

static double sum_get_mean(Sum sum)
{
    return compute_ratio(sum.total, sum.count);
}

static void iterator_start(MetricIterator *iterator, const Scanpath *scanpath)
{
    iterator->scanpath = scanpath;
    iterator->scanpath_number++;
    iterator->current_aoi = AOI_NONE;
    iterator->direction = (Point){0, 0};
    iterator->has_durations |= scanpath->lead_count > 0;
}

/* Inlined, so that the event stays in registers. */
static inline __attribute__((always_inline)) FixationEvent iterator_read(MetricIterator *iterator,
                                                                         int position)
{
    const Scanpath *scanpath = iterator->scanpath;
    FixationEvent event = {scanpath->hits[position], position, NAN, NAN, NAN, NAN};
    if (event.aoi != AOI_NONE) {
        event.starts_gaze = event.aoi != iterator->current_aoi;
        event.is_first_visit = iterator->last_visitors[event.aoi] != iterator->scanpath_number;
        iterator->current_aoi = event.aoi;
        iterator->last_visitors[event.aoi] = iterator->scanpath_number;
    }
    if (!scanpath->fixations)
        return event;
    const Fixation *fixation = &scanpath->fixations[position];
    event.start = fixation->start;
    event.duration = fixation->duration;
    event.dwell = cohort_compute_dwell(iterator->cohort, fixation);
    iterator->has_durations |= !isnan(event.duration);
    if (iterator->cohort->normalised)
        return event;
    iterator->has_coordinates |= fixation_has_coordinates(fixation);
    if (position > 0 && iterator->has_coordinates) {
        const Point move = {fixation->x - fixation[-1].x, fixation->y - fixation[-1].y};
        event.saccade_length = sqrt(move.x * move.x + move.y * move.y);
        event.is_regressive = move.x * iterator->direction.x + move.y * iterator->direction.y < 0;
        if (event.saccade_length != 0)
            iterator->direction = move;
    }
    return event;
}

static inline void accumulate_event(MetricAccumulator *sums, const FixationEvent *event)
{
    sums->fixation_count++;
    sums->saccade_count += event->position > 0;
    sums->gaze_count += event->starts_gaze;
    sums->first_visit_count += event->is_first_visit;
    sums->regression_count += event->is_regressive;
    sums->dwell += event->dwell;
    sum_add(&sums->duration, event->duration);
    sum_add(&sums->saccade_length, event->saccade_length);
    if (event->is_first_visit) {
        sum_add(&sums->first_time, event->start);
        sum_add(&sums->first_position, event->position + 1);
    }
}

static void set_undefined_metrics(double *values)
{
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        values[metric] = NAN;
}

static double compute_gaze_duration(const MetricAccumulator *sums)
{
    return sums->duration.count == sums->fixation_count
               ? compute_ratio(sums->duration.total, sums->gaze_count)
               : NAN;
}

static void finish_metrics(const MetricAccumulator *sums, long all_fixation_count,
                           const MetricIterator *iterator, double *values)
{
    set_undefined_metrics(values);
    values[METRIC_VISITORS] = sums->first_visit_count;
    values[METRIC_FIXATIONS] = sums->fixation_count;
    values[METRIC_SACCADES] = sums->saccade_count;
    values[METRIC_GAZES] = sums->gaze_count;
    values[METRIC_ON_TARGET] = compute_ratio(100.0 * sums->fixation_count, all_fixation_count);
    values[METRIC_FIXATION_DURATION] = sum_get_mean(sums->duration);
    values[METRIC_GAZE_DURATION] = compute_gaze_duration(sums);
    values[METRIC_DWELL] = iterator->has_durations ? sums->dwell : NAN;
    values[METRIC_FIRST_FIXATION] = sum_get_mean(sums->first_time);
    values[METRIC_SACCADE_LENGTH] = sum_get_mean(sums->saccade_length);
    values[METRIC_REVISITS] = sums->gaze_count - sums->first_visit_count;
    values[METRIC_FIRST_POSITION] = sum_get_mean(sums->first_position);
    if (iterator->has_coordinates && sums->saccade_length.count == sums->saccade_count) {
        values[METRIC_REGRESSIONS] = sums->regression_count;
        values[METRIC_SCANPATH_LENGTH] = sums->saccade_length.total;
    }
}

static double compute_scanpath_duration(const Scanpath *scanpath)
{
    if (!scanpath->fixations || scanpath->length == 0)
        return NAN;
    const Fixation *last = &scanpath->fixations[scanpath->length - 1];
    const double duration = last->start + last->duration - scanpath->fixations[0].start;
    return duration >= 0 ? duration : NAN;
}

static void set_sequence_metrics(const Scanpath *scanpath, double *values)
{
    const SequenceMetrics sequence = compute_sequence_metrics(scanpath->hits, scanpath->length);
    values[METRIC_RECURRENCE] = sequence.recurrence;
    values[METRIC_DETERMINISM] = sequence.determinism;
    values[METRIC_LAMINARITY] = sequence.laminarity;
    values[METRIC_CENTRE_OF_RECURRENCE] = sequence.centre_of_mass;
    values[METRIC_TRANSITION_ENTROPY] = sequence.transition_entropy;
    values[METRIC_STATIONARY_ENTROPY] = sequence.stationary_entropy;
}

static bool is_on_target(const Cohort *cohort, Aoi aoi, Aoi target)
{
    return target == AOI_NONE ? aoi != AOI_NONE && aoi != cohort->outside : aoi == target;
}

Metrics measure_scanpath(const Cohort *cohort, const Scanpath *scanpath, Aoi target)
{
    g_autofree int *last_visitors = g_new0(int, cohort->alphabet.count + 1);
    MetricIterator iterator = {cohort, .last_visitors = last_visitors};
    MetricAccumulator all = {0}, in_aois = {0}, on_target = {0};
    double first_time = NAN;
    iterator_start(&iterator, scanpath);
    for (int i = -scanpath->lead_count; i < 0; i++)
        if (is_on_target(cohort, scanpath->hits[i], target))
            on_target.dwell += cohort_compute_dwell(cohort, &scanpath->fixations[i]);
    for (int i = 0; i < scanpath->length; i++) {
        const FixationEvent event = iterator_read(&iterator, i);
        accumulate_event(&all, &event);
        if (event.aoi != AOI_NONE)
            accumulate_event(&in_aois, &event);
        if (is_on_target(cohort, event.aoi, target)) {
            first_time = on_target.fixation_count == 0 ? event.start : first_time;
            accumulate_event(&on_target, &event);
        }
    }

    Metrics metrics;
    double *values = metrics.values;
    finish_metrics(&all, all.fixation_count, &iterator, values);
    values[METRIC_GAZE_DURATION] = compute_gaze_duration(&in_aois);
    values[METRIC_DWELL] = iterator.has_durations ? on_target.dwell : NAN;
    values[METRIC_ON_TARGET] = compute_ratio(100.0 * on_target.fixation_count, all.fixation_count);
    values[METRIC_FIRST_FIXATION] = first_time;
    values[METRIC_SCANPATH_DURATION] = compute_scanpath_duration(scanpath);
    set_sequence_metrics(scanpath, values);
    const TrialQuality quality = cohort_measure_quality(cohort, scanpath);
    for (QualityFigure figure = 0; scanpath->fixations && figure < QUALITY_FIGURE_COUNT; figure++)
        values[METRIC_TRACKED + figure] = get_quality_figure(&quality, figure);
    /* A string does not record the fixations outside every AoI. */
    if (!scanpath->fixations && target == AOI_NONE)
        values[METRIC_ON_TARGET] = NAN;
    if (cohort->alphabet.count == 0)
        values[METRIC_GAZES] = values[METRIC_REVISITS] = NAN;
    if (cohort->alphabet.count == 0 ||
        (target != AOI_NONE &&
         !aoi_is_on_stimulus(&cohort->alphabet.aois[target], scanpath->stimulus_index)))
        values[METRIC_ON_TARGET] = values[METRIC_DWELL] = NAN;
    return metrics;
}

/* The index of `aoi` in `aois`, or aoi_count if it is not there. */
static inline int find_aoi_index(Aoi aoi, const Aoi *aois, int aoi_count)
{
    if (!aois)
        return MIN(aoi, aoi_count);
    const Aoi *found = bsearch(&aoi, aois, aoi_count, sizeof aoi, compare_aois);
    return found ? (int)(found - aois) : aoi_count;
}

void measure_aois(const Cohort *cohort, const Scanpath *scanpaths, int scanpath_count,
                  const Aoi *aois, int aoi_count, Metrics *metrics)
{
    g_autofree int *last_visitors = g_new0(int, cohort->alphabet.count + 1);
    g_autofree MetricAccumulator *sums = g_new0(MetricAccumulator, aoi_count + 1);
    /* Per stimulus, of its fixations; and of all stimuli at index 0. */
    g_autofree Sum *totals = g_new0(Sum, study_get_trial_index(cohort->study)->stimuli->len + 1);
    MetricIterator iterator = {cohort, .last_visitors = last_visitors};
    for (const Scanpath *scanpath = scanpaths; scanpath < scanpaths + scanpath_count; scanpath++) {
        iterator_start(&iterator, scanpath);
        sum_add(&totals[0], scanpath->length);
        sum_add(&totals[scanpath->stimulus_index + 1], scanpath->length);
        for (int i = -scanpath->lead_count; i < 0; i++)
            sums[find_aoi_index(scanpath->hits[i], aois, aoi_count)].dwell +=
                cohort_compute_dwell(cohort, &scanpath->fixations[i]);
        for (int i = 0; i < scanpath->length; i++) {
            const FixationEvent event = iterator_read(&iterator, i);
            accumulate_event(&sums[find_aoi_index(event.aoi, aois, aoi_count)], &event);
        }
    }
    for (int i = 0; i < aoi_count; i++) {
        const AoiInfo *info = &cohort->alphabet.aois[aois ? aois[i] : i];
        Sum total = {0};
        for (int s = 0; s < info->stimulus_count && total.count < scanpath_count; s++) {
            total.total += totals[info->stimuli[s] + 1].total;
            total.count += totals[info->stimuli[s] + 1].count;
        }
        if (total.count == 0 && scanpath_count > 0)
            set_undefined_metrics(metrics[i].values);
        else
            finish_metrics(&sums[i], (long)total.total, &iterator, metrics[i].values);
    }
}

void compute_aoi_metrics(const Cohort *cohort, int first, int count, Metrics *metrics)
{
    measure_aois(cohort, cohort->scanpaths + first, count, NULL, cohort->alphabet.count, metrics);
}

void measure_aoi_dwells(const Cohort *cohort, const Scanpath *scanpaths, int scanpath_count,
                        Metrics *metrics)
{
    const int aoi_count = cohort->alphabet.count;
    const bool has_window = cohort->study->settings[SETTING_WINDOW].text;
    g_autofree Sum *sums = g_new0(Sum, aoi_count + 1);
    bool has_durations = false;
    for (const Scanpath *scanpath = scanpaths; scanpath < scanpaths + scanpath_count; scanpath++)
        for (int i = -scanpath->lead_count; i < scanpath->length; i++) {
            const double dwell = !scanpath->fixations ? NAN
                                 : has_window
                                     ? cohort_compute_dwell(cohort, &scanpath->fixations[i])
                                     : scanpath->fixations[i].duration;
            Sum *sum = &sums[MIN(scanpath->hits[i], aoi_count)];
            sum->total += dwell;
            sum->count += i >= 0;
            has_durations |= !isnan(dwell);
        }
    for (int aoi = 0; aoi < aoi_count; aoi++) {
        set_undefined_metrics(metrics[aoi].values);
        metrics[aoi].values[METRIC_FIXATIONS] = sums[aoi].count;
        metrics[aoi].values[METRIC_DWELL] = has_durations ? sums[aoi].total : NAN;
    }
}

DwellShares compute_dwell_shares(const Metrics *aoi_metrics, int aoi_count)
{
    DwellShares shares = {g_new(double, aoi_count), true, AOI_NONE};
    for (int aoi = 0; aoi < aoi_count; aoi++)
        shares.is_timed &= !isnan(aoi_metrics[aoi].values[METRIC_DWELL]) ||
                           isnan(aoi_metrics[aoi].values[METRIC_FIXATIONS]);
    const Metric metric = shares.is_timed ? METRIC_DWELL : METRIC_FIXATIONS;
    Sum sum = {0};
    double max_value = 0;
    for (int aoi = 0; aoi < aoi_count; aoi++) {
        sum_add(&sum, aoi_metrics[aoi].values[metric]);
        if (aoi_metrics[aoi].values[metric] > max_value) {
            max_value = aoi_metrics[aoi].values[metric];
            shares.largest = aoi;
        }
    }
    for (int aoi = 0; aoi < aoi_count; aoi++)
        shares.percents[aoi] = compute_ratio(100 * aoi_metrics[aoi].values[metric], sum.total);
    return shares;
}
