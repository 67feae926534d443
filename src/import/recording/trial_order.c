/* The part of trial_buffer.h that divides buffers into trials and sorts their rows. */
#include "import/recording/trial_buffer.h"

#include "base/text.h"

#include <math.h>

/* The ranges, split again wherever an eye's time runs backwards. Empty ones are dropped. */
static GArray *split_ranges(const TrialBuffer *buffer, int *restart_count)
{
    GArray *ranges = g_array_new(false, false, sizeof(RowRange));
    const RowRange *next = (const RowRange *)buffer->ranges->data;
    const RowRange *end = next + buffer->ranges->len;
    double latest[EYE_RIGHT + 1] = {NAN, NAN, NAN};
    for (guint i = 0; i < buffer->row_count; i++) {
        const Fixation *fixation = &buffer->fixations[i];
        const bool has_restarted = fixation->start < latest[fixation->eye];
        const RowRange *entered = NULL;
        while (next < end && next->first <= i)
            entered = next++;
        if (has_restarted && !entered) /* the tally spans both trials */
            g_array_index(ranges, RowRange, ranges->len - 1).samples = (SampleCounter){0};
        if (entered || has_restarted) {
            const RowRange range = entered ? *entered : (RowRange){i, NAN};
            g_array_append_val(ranges, range);
            latest[EYE_UNKNOWN] = latest[EYE_LEFT] = latest[EYE_RIGHT] = NAN;
        }
        *restart_count += has_restarted;
        if (!isnan(fixation->start))
            latest[fixation->eye] = fixation->start;
    }
    return ranges;
}

static int compare_by_start(const void *a, const void *b, void *fixations)
{
    const double first = ((const Fixation *)fixations)[*(const guint *)a].start;
    const double second = ((const Fixation *)fixations)[*(const guint *)b].start;
    return (first > second) - (first < second);
}

/* A little before the stated end, since rounding makes neighbours overlap. */
static double get_conservative_end(const Fixation *fixation, bool is_timed)
{
    return fixation->start + (is_timed ? 0.9 * fmax(fixation->duration, 0) : 0);
}

/* In a sheet sorted by time, a participant's stimuli alternate row by row and overlap in time. */
static bool are_interleaved(const TrialBufferSet *buffers, bool is_timed)
{
    long return_count = 0;
    bool has_overlap = false;
    for (guint i = 0; i < buffers->all->len; i++) {
        const TrialBuffer *buffer = buffers->all->pdata[i];
        for (guint j = 0; j < buffer->ranges->len; j++) {
            const RowRange *range = &g_array_index(buffer->ranges, RowRange, j);
            if (!range->previous_count || range->previous_count > range->previous->row_count ||
                range->first >= trial_buffer_get_range_end(buffer, j))
                continue;
            const Fixation *previous = &range->previous->fixations[range->previous_count - 1];
            return_count += range->first > 0;
            has_overlap |=
                buffer->fixations[range->first].start <= get_conservative_end(previous, is_timed);
        }
    }
    return has_overlap && 3 * return_count > buffers->row_count;
}

/* Time runs backwards in a sheet that was sorted by another column, and where a new trial starts.
 * Only in the first case do the fixations, once sorted, follow each other without overlapping. */
static bool sort_rows(TrialBuffer *buffer, bool is_timed, bool allows_overlap)
{
    const guint count = buffer->row_count;
    Fixation *fixations = buffer->fixations;
    g_autofree guint *order = g_new(guint, count);
    for (guint i = 0; i < count; i++) {
        if (isnan(fixations[i].start))
            return false;
        order[i] = i;
    }
    g_qsort_with_data(order, (int)count, sizeof *order, compare_by_start, fixations);

    double previous_end[EYE_RIGHT + 1] = {NAN, NAN, NAN};
    for (guint i = 0; i < count && !allows_overlap; i++) {
        const Fixation *fixation = &fixations[order[i]];
        if (fixation->start <= previous_end[fixation->eye])
            return false;
        previous_end[fixation->eye] = get_conservative_end(fixation, is_timed);
    }
    g_autofree Fixation *old_fixations = g_memdup2(fixations, count * sizeof(Fixation));
    g_autofree Aoi *old_marks = g_memdup2(buffer->source_aoi_indices, count * sizeof(Aoi));
    for (guint i = 0; i < count; i++) {
        fixations[i] = old_fixations[order[i]];
        buffer->source_aoi_indices[i] = old_marks[order[i]];
    }
    return true;
}

/* A fixation in overlapping AoIs has a row for each. The AoI with the fewest rows is kept. */
static void merge_equal_starts(TrialBufferSet *buffers, TrialBuffer *buffer,
                               const guint *hit_counts)
{
    const Fixation *fixations = buffer->fixations;
    Aoi *source_aoi_indices = buffer->source_aoi_indices;
    g_autofree bool *is_removed = g_new0(bool, buffer->row_count + 1);
    for (guint i = 1, kept = 0; i < buffer->row_count; i++) {
        is_removed[i] = fixations[i].start == fixations[kept].start;
        buffers->context->source->has_overlapping_hits |= is_removed[i];
        if (!is_removed[i])
            kept = i;
        else if (hit_counts[source_aoi_indices[i]] < hit_counts[source_aoi_indices[kept]])
            source_aoi_indices[kept] = source_aoi_indices[i];
    }
    trial_buffers_remove_rows(buffers, buffer, is_removed);
}

static void sort_unordered_rows(TrialBufferSet *buffers)
{
    g_autofree guint *hit_counts = g_new0(guint, AOI_NONE + 1);
    for (guint i = 0; i < buffers->all->len; i++) {
        const TrialBuffer *buffer = buffers->all->pdata[i];
        for (guint j = 0; j < buffer->row_count; j++)
            hit_counts[buffer->source_aoi_indices[j]]++;
    }
    for (guint i = 0; i < buffers->all->len; i++) {
        TrialBuffer *buffer = buffers->all->pdata[i];
        g_array_set_size(buffer->ranges, 1);
        if (sort_rows(buffer, false, true))
            merge_equal_starts(buffers, buffer, hit_counts);
    }
}

static bool is_one_ordered_trial(const TrialBuffer *buffer)
{
    bool is_ordered = buffer->ranges->len == 1 && buffer->row_count > 0;
    for (guint i = 1; is_ordered && i < buffer->row_count; i++)
        is_ordered = buffer->fixations[i].start >= buffer->fixations[i - 1].start;
    return is_ordered;
}

void trial_buffers_order(TrialBufferSet *buffers, bool is_timed, bool is_unordered)
{
    if (is_unordered)
        sort_unordered_rows(buffers);
    const bool is_interleaved = are_interleaved(buffers, is_timed);
    bool has_sorted = is_interleaved, lacks_stimulus = false;
    int return_count = 0;
    for (guint i = 0; i < buffers->all->len; i++) {
        TrialBuffer *buffer = buffers->all->pdata[i];
        int restart_count = 0;
        if (is_interleaved)
            g_array_set_size(buffer->ranges, 1);
        if (is_one_ordered_trial(buffer))
            continue;
        GArray *ranges = split_ranges(buffer, &restart_count);
        if (restart_count && sort_rows(buffer, is_timed, false)) {
            has_sorted = true;
            g_array_set_size(ranges, 1);
            g_array_index(ranges, RowRange, 0) = (RowRange){0, NAN};
        } else if (restart_count || (buffer->stimulus && ranges->len > 1)) {
            return_count += (int)ranges->len - 1;
            lacks_stimulus |= !buffer->stimulus;
        }
        g_array_unref(buffer->ranges);
        buffer->ranges = ranges;
    }
    Source *source = buffers->context->source;
    if (has_sorted)
        source_add_notice(source, "Rows that were out of order were put back in order.");
    if (lacks_stimulus)
        source_add_notice(source,
                          "A new scanpath begins wherever time starts again, but all are on one "
                          "stimulus (`--stimulus COLUMN` tells them apart).");
    else if (return_count)
        source_add_notice(source,
                          "Someone comes back to a stimulus %d time%s; each is a new scanpath.",
                          return_count, get_plural_suffix(return_count));
}
