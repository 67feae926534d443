#include "import/recording/units.h"

#include "import/recording/plausibility.h"
#include "study/trial_index.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    MEDIAN_SAMPLE_SIZE = 10000,
};

/* In ms: the low ends of ranges that span a factor of 1000. */
static const double min_fixation_duration = 10, min_sample_interval = 0.4;

/* No trial's first fixation comes this late, in ms. */
static const double max_onset = 60000;

static const struct {
    const char *name;
    double per_second;
} time_units[] = {
    [UNIT_S] = {"seconds", 1},
    [UNIT_MS] = {"milliseconds", 1e3},
    [UNIT_US] = {"microseconds", 1e6},
    [UNIT_NS] = {"nanoseconds", 1e9},
};

double convert_to_ms(double value, Unit unit)
{
    const double scale = time_units[unit].per_second;
    return scale == 1 ? value * 1000 : value / (scale / 1000);
}

static Fixation *get_fixations(const TrialBufferSet *buffers, guint index, guint *count)
{
    const TrialBuffer *buffer = buffers->all->pdata[index];
    *count = buffer->row_count;
    return buffer->fixations;
}

static double compute_median(double *values, size_t count)
{
    return count ? gsl_stats_median(values, 1, count) : NAN;
}

static double compute_median_duration(const TrialBufferSet *buffers)
{
    g_autofree double *durations = g_new(double, MEDIAN_SAMPLE_SIZE);
    size_t duration_count = 0;
    for (guint i = 0, count; i < buffers->all->len; i++) {
        const Fixation *fixations = get_fixations(buffers, i, &count);
        for (guint j = 0; j < count && duration_count < MEDIAN_SAMPLE_SIZE; j++)
            if (fixations[j].duration > 0)
                durations[duration_count++] = fixations[j].duration;
    }
    return compute_median(durations, duration_count);
}

double compute_median_interval(const TrialBufferSet *buffers)
{
    /* Each buffer's times are appended to the steps so far, and then replaced by their steps. */
    g_autofree double *steps = g_new(double, 2 * (size_t)MEDIAN_SAMPLE_SIZE);
    size_t step_count = 0;
    for (guint i = 0, count; i < buffers->all->len && step_count < MEDIAN_SAMPLE_SIZE; i++) {
        const Fixation *fixations = get_fixations(buffers, i, &count);
        double *times = steps + step_count;
        size_t time_count = 0;
        bool is_sorted = true;
        for (guint j = 0; j < count && time_count < MEDIAN_SAMPLE_SIZE; j++) {
            if (isnan(fixations[j].start) || fixations[j].eye != fixations[0].eye)
                continue;
            is_sorted &= time_count == 0 || times[time_count - 1] <= fixations[j].start;
            times[time_count++] = fixations[j].start;
        }
        if (!is_sorted)
            gsl_sort(times, 1, time_count);
        for (size_t j = 1; j < time_count; j++)
            if (times[j] > times[j - 1])
                steps[step_count++] = times[j] - times[j - 1];
    }
    return compute_median(steps, step_count);
}

static Unit get_unit_option(const ReaderContext *context, const char *option)
{
    return option_get_text(context->options, option)
               ? UNIT_S + (Unit)option_get_number(context->options, option)
               : UNIT_UNKNOWN;
}

static bool is_time_unit(Unit unit)
{
    return unit >= UNIT_S && unit <= UNIT_NS;
}

/* The unit in which `median` is at least `min_ms`, but not a thousand times that. */
static Unit infer_time_unit(double median, double min_ms)
{
    Unit unit = UNIT_S;
    while (unit < UNIT_NS && convert_to_ms(median, unit + 1) >= min_ms)
        unit++;
    return unit;
}

static void report_inferred_units(Source *source, Unit time, Unit duration)
{
    if (time && time == duration)
        source_add_notice(source,
                          "Times and durations state no unit and look like %s (`--time-unit` "
                          "if not).",
                          time_units[time].name);
    if (time && time != duration)
        source_add_notice(source, "Times state no unit and look like %s (`--time-unit` if not).",
                          time_units[time].name);
    if (duration && time != duration)
        source_add_notice(source,
                          "Durations state no unit and look like %s (`--duration-unit` if not).",
                          time_units[duration].name);
}

static void resolve_time_units(const TrialBufferSet *buffers, UnitSpec *spec)
{
    const ReaderContext *context = buffers->context;
    const Unit time_option = get_unit_option(context, "--time-unit");
    if (time_option)
        spec->time = time_option;
    if (get_unit_option(context, "--duration-unit"))
        spec->duration = get_unit_option(context, "--duration-unit");
    else if (!is_time_unit(spec->duration) || spec->is_duration_derived)
        spec->duration = spec->is_duration_derived ? spec->time : time_option;

    Unit inferred_time = UNIT_UNKNOWN, inferred_duration = UNIT_UNKNOWN;
    const double duration = is_time_unit(spec->duration) && is_time_unit(spec->time)
                                ? NAN
                                : compute_median_duration(buffers);
    if (!is_time_unit(spec->duration) && !isnan(duration))
        spec->duration = inferred_duration = infer_time_unit(duration, min_fixation_duration);
    if (!is_time_unit(spec->duration))
        spec->duration = UNIT_MS;

    if (spec->is_start_an_index) {
        spec->time = UNIT_MS;
    } else if (!is_time_unit(spec->time)) {
        const double interval = compute_median_interval(buffers);
        const double min_ms = context->source->kind == SOURCE_GAZE || spec->may_be_aoi_samples
                                  ? min_sample_interval
                              : isnan(duration) ? min_fixation_duration
                                                : convert_to_ms(duration, spec->duration) / 5;
        if (!isnan(interval))
            inferred_time = infer_time_unit(interval, min_ms);
        spec->time = inferred_time ? inferred_time : spec->duration;
    }
    report_inferred_units(context->source, inferred_time, inferred_duration);
}

/* Normalised positions may lie a little outside the screen. */
static bool are_positions_normalised(const TrialBufferSet *buffers)
{
    size_t small_count = 0, large_count = 0;
    bool has_fractions = false;
    for (guint i = 0, count; i < buffers->all->len; i++) {
        const Fixation *fixations = get_fixations(buffers, i, &count);
        for (guint j = 0; j < count; j++) {
            const double size = MAX(fabs(fixations[j].x), fabs(fixations[j].y));
            small_count += size > 0 && size <= 1.5;
            large_count += size > 1.5;
            has_fractions |= size > 0 && size < 1;
        }
    }
    return has_fractions && small_count > 9 * large_count;
}

static void resolve_position_unit(const TrialBufferSet *buffers, UnitSpec *spec)
{
    const ReaderContext *context = buffers->context;
    if (option_get_text(context->options, "--origin"))
        spec->origin = (Origin)option_get_number(context->options, "--origin");
    if (option_get_text(context->options, "--coordinates")) {
        spec->position = UNIT_PX + (Unit)option_get_number(context->options, "--coordinates");
    } else if (spec->position < UNIT_PX && !spec->lacks_positions &&
               are_positions_normalised(buffers)) {
        spec->position = UNIT_NORMALISED;
        source_add_notice(context->source, "Positions state no unit and look like shares of the "
                                           "screen (`--coordinates px` if not).");
    }
    context->source->normalised = spec->position >= UNIT_NORMALISED;
}

Point convert_from_origin(Point point, Origin origin, Point screen)
{
    if (origin == ORIGIN_CENTRE)
        return (Point){point.x + screen.x / 2, screen.y / 2 - point.y};
    return origin == ORIGIN_BOTTOM_LEFT ? (Point){point.x, screen.y - point.y} : point;
}

bool check_screen_for_origin(ReaderContext *context, Origin origin)
{
    const Source *source = context->source;
    if (source->normalised && origin == ORIGIN_CENTRE)
        return line_reader_set_file_error(
            context->input,
            "Its positions are fractions measured from the centre, which may be of "
            "the screen's height, width or half of either. Convert them to pixels.");
    return origin == ORIGIN_TOP_LEFT || source->normalised || source->screen.y > 0 ||
           line_reader_set_file_error(context->input, "Its y axis points up, so it needs the "
                                                      "screen's size, as in `--screen 1920x1080`.");
}

/* Trackers that have lost the eye write 0,0 or -1,-1. From the centre, 0,0 is a real position. */
static bool is_lost_sample(const Fixation *sample, Origin origin)
{
    return sample->x == sample->y && (sample->x == -1 || sample->x == 0) && origin != ORIGIN_CENTRE;
}

void units_convert(TrialBufferSet *buffers, UnitSpec *spec)
{
    const Source *source = buffers->context->source;
    resolve_time_units(buffers, spec);
    resolve_position_unit(buffers, spec);
    if (!spec->lacks_positions)
        check_positions(buffers, spec);
    check_screen_for_origin(buffers->context, spec->origin);
    if (!line_reader_continue(buffers->context->input))
        return;
    if (source->kind != SOURCE_GAZE && spec->position != UNIT_PERCENT &&
        spec->origin == ORIGIN_TOP_LEFT && spec->time == UNIT_MS && spec->duration == UNIT_MS)
        return;
    const Point screen = source->normalised ? (Point){1, 1} : source->screen;
    const double divisor = spec->position == UNIT_PERCENT ? 100 : 1;
    for (guint i = 0, count; i < buffers->all->len; i++) {
        Fixation *fixations = get_fixations(buffers, i, &count);
        for (guint j = 0; j < count; j++) {
            Fixation *row = &fixations[j];
            if (source->kind == SOURCE_GAZE && is_lost_sample(row, spec->origin))
                row->x = row->y = NAN;
            const Point point = convert_from_origin((Point){row->x / divisor, row->y / divisor},
                                                    spec->origin, screen);
            row->x = point.x;
            row->y = point.y;
            row->start = convert_to_ms(row->start, spec->time);
            row->duration = convert_to_ms(row->duration, spec->duration);
        }
        GArray *ranges = ((TrialBuffer *)buffers->all->pdata[i])->ranges;
        for (guint j = 0; j < ranges->len; j++) {
            RowRange *range = &g_array_index(ranges, RowRange, j);
            range->time = convert_to_ms(range->time, spec->time);
        }
    }
}

/* A trial that starts late, or after another of the participant's has ended, is on a clock that
 * was not reset. The majority decides. */
static bool is_clock_continuous(const TrialBufferSet *buffers)
{
    g_autoptr(GHashTable) last_fixations = g_hash_table_new(NULL, NULL);
    int votes = 0;
    for (guint i = 0, count; i < buffers->all->len; i++) {
        const TrialBuffer *buffer = buffers->all->pdata[i];
        Fixation *fixations = get_fixations(buffers, i, &count);
        for (guint j = 0; j < buffer->ranges->len; j++) {
            const Fixation *first = &fixations[g_array_index(buffer->ranges, RowRange, j).first];
            const Fixation *previous =
                j ? first - 1 : g_hash_table_lookup(last_fixations, buffer->participant);
            if (first->start > max_onset)
                votes++;
            else if (previous)
                votes += first->start > previous->start ? 1 : -1;
        }
        if (count)
            g_hash_table_insert(last_fixations, as_key(buffer->participant), &fixations[count - 1]);
    }
    return votes > 0;
}

void rebase_times(TrialBufferSet *buffers, Clock clock)
{
    if (clock == CLOCK_TRIAL || (clock == CLOCK_UNKNOWN && !is_clock_continuous(buffers)))
        return;
    if (clock == CLOCK_UNKNOWN)
        source_add_notice(
            buffers->context->source,
            "The clock runs on between trials, so times count from each trial's first row.");
    for (guint i = 0, count; i < buffers->all->len; i++) {
        const TrialBuffer *buffer = buffers->all->pdata[i];
        Fixation *fixations = get_fixations(buffers, i, &count);
        for (guint j = 0; j < buffer->ranges->len; j++) {
            const RowRange *range = &g_array_index(buffer->ranges, RowRange, j);
            const guint end = trial_buffer_get_range_end(buffer, j);
            double origin = range->time;
            for (guint k = range->first; k < end; k++)
                if (fixations[k].start < origin || isnan(origin))
                    origin = fixations[k].start;
            for (guint k = range->first; k < end; k++)
                fixations[k].start -= origin;
        }
    }
}
