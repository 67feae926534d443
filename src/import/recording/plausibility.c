#include "import/recording/plausibility.h"

#include <math.h>
#include <string.h>

enum {
    MIN_ROWS_FOR_MERGE = 10,
    MIN_ROWS_FOR_REFUSAL = 50,
    MIN_POSITIONS_FOR_ORIGIN = 3,
    MIN_POSITIONS_FOR_PERCENT = 10,
};

static inline bool has_same_duration(const TrialBuffer *buffer, guint index)
{
    const Fixation *row = &buffer->fixations[index];
    return row->duration == row[-1].duration && row->eye == row[-1].eye;
}

static inline bool is_repeated_row(const TrialBuffer *buffer, guint index)
{
    const Fixation *row = &buffer->fixations[index];
    const Aoi *mark = &buffer->source_aoi_indices[index];
    return has_same_duration(buffer, index) &&
           (isnan(row->x) ? isnan(row[-1].x) && *mark == mark[-1]
                          : row->x == row[-1].x && row->y == row[-1].y);
}

/* The samples of one fixation together span its duration, unlike equal fixations or time bins. The
 * units are not yet known, but differ by a power of 1000. */
static bool spans_one_duration(const Fixation *rows, guint count)
{
    const double span = (rows[count - 1].start - rows->start) * count / (count - 1);
    if (isnan(span) || span == 0)
        return true;
    const double thousands = log10(rows->duration / span) / 3;
    return fabs(thousands - round(thousands)) < log10(1.5) / 3;
}

typedef struct {
    long repeat_count; /* of the rows after the first of each run that is one fixation */
    long run_count, duration_change_count;
} RepeatCounts;

/* Sets `is_repeat`, which may be NULL, for the rows that it counts. */
static void find_repeats(const TrialBuffer *buffer,
                         bool (*continues_run)(const TrialBuffer *, guint), RepeatCounts *counts,
                         bool *is_repeat)
{
    const Fixation *rows = buffer->fixations;
    for (guint first = 0, end; first < buffer->row_count; first = end) {
        for (end = first + 1; end < buffer->row_count && continues_run(buffer, end);)
            end++;
        counts->run_count += first > 0;
        counts->duration_change_count +=
            first > 0 && rows[first].duration != rows[first - 1].duration;
        if (end - first < 2 || !spans_one_duration(&rows[first], end - first))
            continue;
        counts->repeat_count += end - first - 1;
        for (guint i = first + 1; is_repeat && i < end; i++)
            is_repeat[i] = true;
    }
}

/* Equal durations throughout are synthetic data or time bins, where equal rows are real. */
static bool are_sample_rows(const TrialBufferSet *buffers,
                            bool (*continues_run)(const TrialBuffer *, guint), long min_row_count,
                            long min_run_count)
{
    RepeatCounts counts = {0};
    for (guint i = 0; i < buffers->all->len; i++)
        find_repeats(buffers->all->pdata[i], continues_run, &counts, NULL);
    return buffers->row_count >= min_row_count && counts.run_count >= min_run_count &&
           2 * counts.duration_change_count > counts.run_count &&
           3 * counts.repeat_count > 2 * buffers->row_count;
}

/* The rows whose duration equals the one above. Only they can be repeats. */
static long count_equal_durations(const TrialBufferSet *buffers)
{
    long count = 0;
    for (guint i = 0; i < buffers->all->len; i++) {
        const TrialBuffer *buffer = buffers->all->pdata[i];
        for (guint j = 1; j < buffer->row_count; j++)
            count += buffer->fixations[j].duration == buffer->fixations[j - 1].duration;
    }
    return count;
}

static bool is_duplicate_row(const TrialBuffer *buffer, guint index)
{
    return buffer->fixations[index].start == buffer->fixations[index - 1].start &&
           is_repeated_row(buffer, index);
}

static void remove_repeats(TrialBufferSet *buffers, TrialBuffer *buffer, bool has_sample_rows)
{
    guint first = 1;
    while (!has_sample_rows && first < buffer->row_count && !is_duplicate_row(buffer, first))
        first++;
    if (first >= buffer->row_count)
        return;
    g_autofree bool *is_removed = g_new0(bool, buffer->row_count);
    if (has_sample_rows)
        find_repeats(buffer, is_repeated_row, &(RepeatCounts){0}, is_removed);
    for (guint i = first; i < buffer->row_count; i++)
        is_removed[i] |= is_duplicate_row(buffer, i);
    trial_buffers_remove_rows(buffers, buffer, is_removed);
}

void merge_repeated_rows(TrialBufferSet *buffers)
{
    ReaderContext *context = buffers->context;
    const long row_count = buffers->row_count;
    const bool may_have_samples = 3 * count_equal_durations(buffers) > 2 * row_count;
    const bool has_sample_rows =
        may_have_samples && are_sample_rows(buffers, is_repeated_row, MIN_ROWS_FOR_MERGE, 1);
    for (guint i = 0; i < buffers->all->len; i++)
        remove_repeats(buffers, buffers->all->pdata[i], has_sample_rows);
    if (buffers->row_count < row_count)
        source_add_notice(context->source,
                          "Rows that repeat the fixation above them were counted once: %ld rows "
                          "are %ld fixations.",
                          row_count, buffers->row_count);
    if (may_have_samples && !context_is_kind_known(context) &&
        are_sample_rows(buffers, has_same_duration, MIN_ROWS_FOR_REFUSAL, 3L * buffers->all->len))
        line_reader_set_file_error(
            context->input,
            "Most of its rows repeat the duration above them, as if each row were a gaze sample. "
            "Name the fixations' own positions with `--x` and `--y`; or add `--as gaze` to "
            "detect fixations, or `--as fixations` if each row is one.");
}

typedef struct {
    long count, negative_x, negative_y, within_100, beyond_150;
    bool has_fractions;
    Point max;
} PositionCounts;

/* Equal coordinates up to 0 are placeholders for lost gaze: 0,0 or -1,-1 or -32768,-32768. */
static PositionCounts count_positions(const TrialBufferSet *buffers, double margin)
{
    PositionCounts counts = {0};
    for (guint i = 0; i < buffers->all->len; i++) {
        const TrialBuffer *buffer = buffers->all->pdata[i];
        for (guint j = 0; j < buffer->row_count; j++) {
            const Fixation *row = &buffer->fixations[j];
            if (isnan(row->x) || (row->x == row->y && row->x <= 0) || row->off_surface)
                continue;
            counts.count++;
            counts.negative_x += row->x < -margin;
            counts.negative_y += row->y < -margin;
            counts.within_100 += row->x <= 105 && row->y <= 105;
            counts.beyond_150 += row->x > 150 || row->y > 150;
            counts.has_fractions = counts.has_fractions || row->x != floor(row->x);
            counts.max = (Point){MAX(counts.max.x, row->x), MAX(counts.max.y, row->y)};
        }
    }
    return counts;
}

static void check_origin(ReaderContext *context, const PositionCounts *counts)
{
    const long fewer = MIN(counts->negative_x, counts->negative_y);
    const long more = MAX(counts->negative_x, counts->negative_y);
    if (counts->count >= MIN_POSITIONS_FOR_ORIGIN &&
        !option_get_text(context->options, "--origin") &&
        (5 * fewer >= counts->count || (5 * more >= 2 * counts->count && more > 1)))
        line_reader_set_file_error(
            context->input,
            "Its positions are spread around zero (%ld of %ld are negative), so they are not "
            "measured from the top left. If 0,0 is the centre and y points up, as in PsychoPy, add "
            "`--origin centre --screen WxH`; if the gaze was off the screen, `--origin top-left`.",
            more, counts->count);
}

static void check_pixel_range(ReaderContext *context, const PositionCounts *counts)
{
    const Point screen = context->source->screen;
    if (counts->count < MIN_POSITIONS_FOR_PERCENT || 50 * counts->within_100 < 49 * counts->count ||
        (screen.x > 0 && screen.x <= 200))
        return;
    if (counts->has_fractions)
        line_reader_set_file_error(
            context->input,
            "Its positions state no unit and all lie within 0 to 100, which is too small for "
            "pixels on a screen. Add `--coordinates percent`, or `--coordinates px` to take them "
            "as they are (degrees or centimetres, with AoIs in the same unit).");
    else if (counts->max.x > 50)
        source_add_notice(context->source, "Positions all lie within 0 to 100, and were taken as "
                                           "pixels (`--coordinates percent` if not).");
}

void check_positions(const TrialBufferSet *buffers, const UnitSpec *spec)
{
    ReaderContext *context = buffers->context;
    if (context->is_saved || (!spec->is_generic && spec->position != UNIT_PERCENT))
        return;
    const PositionCounts counts =
        count_positions(buffers, spec->position == UNIT_NORMALISED ? 0.02 : 2);
    if (spec->is_generic)
        check_origin(context, &counts);
    if (spec->position == UNIT_UNKNOWN && spec->origin != ORIGIN_CENTRE)
        check_pixel_range(context, &counts);
    if (spec->position == UNIT_PERCENT && 2 * counts.beyond_150 > counts.count)
        line_reader_set_file_error(context->input,
                                   "Its positions should be percentages, but most are over 150. If "
                                   "they are pixels, add `--coordinates px`.");
}
