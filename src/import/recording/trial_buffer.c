#include "import/recording/trial_buffer.h"

enum {
    MIN_CAPACITY = 4,
    MAX_INITIAL_CAPACITY = 2048,
};

static void free_buffer(void *data)
{
    TrialBuffer *buffer = data;
    for (guint i = 0; i < buffer->snapshots->len; i++)
        g_free(g_array_index(buffer->snapshots, AttributeSnapshot, i).values);
    g_array_unref(buffer->snapshots);
    g_array_unref(buffer->attribute_values);
    g_free(buffer->fixations);
    g_free(buffer->source_aoi_indices);
    g_array_unref(buffer->ranges);
    g_free(buffer);
}

TrialBufferSet *trial_buffers_new(ReaderContext *context)
{
    TrialBufferSet *buffers = g_new(TrialBufferSet, 1);
    *buffers =
        (TrialBufferSet){context, g_ptr_array_new_with_free_func(free_buffer),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .current = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .candidate_attributes = g_ptr_array_new()};
    return buffers;
}

void trial_buffers_free(TrialBufferSet *buffers)
{
    g_ptr_array_unref(buffers->all);
    g_hash_table_unref(buffers->by_key);
    g_hash_table_unref(buffers->current);
    g_ptr_array_unref(buffers->candidate_attributes);
    g_free(buffers);
}

static void set_capacity(TrialBuffer *buffer, guint capacity)
{
    buffer->capacity = capacity;
    buffer->source_aoi_indices = g_renew(Aoi, buffer->source_aoi_indices, capacity);
    buffer->fixations = g_renew(Fixation, buffer->fixations, capacity);
}

/* Trials mostly come one after another and are of similar length, so the last buffer is trimmed to
 * its rows, and the new one is sized to need no copying. */
static TrialBuffer *add_buffer(TrialBufferSet *buffers)
{
    TrialBuffer *last = buffers->all->len ? buffers->all->pdata[buffers->all->len - 1] : NULL;
    if (last)
        set_capacity(last, last->row_count);
    TrialBuffer *buffer = g_new0(TrialBuffer, 1);
    buffer->attribute_values = g_array_new(false, false, sizeof(AttributeValue));
    buffer->snapshots = g_array_new(false, false, sizeof(AttributeSnapshot));
    buffer->ranges = g_array_new(false, false, sizeof(RowRange));
    g_ptr_array_add(buffers->all, buffer);
    context_check_limits(buffers->context, buffers->all->len, 0);
    buffers->initial_capacity = last ? MIN(2 * last->row_count, MAX_INITIAL_CAPACITY) : 0;
    return buffer;
}

TrialBuffer *trial_buffers_enter(TrialBufferSet *buffers, const char *recording, const char *key,
                                 double time)
{
    TrialBuffer *buffer = g_hash_table_lookup(buffers->by_key, key);
    if (!buffer) {
        buffer = add_buffer(buffers);
        g_hash_table_insert(buffers->by_key, g_strdup(key), buffer);
    }
    const TrialBuffer *previous = g_hash_table_lookup(buffers->current, recording);
    if (previous != buffer) {
        g_hash_table_insert(buffers->current, g_strdup(recording), buffer);
        buffer->run_length = 0;
        const RowRange range = {buffer->row_count, time, previous,
                                previous ? previous->row_count : 0};
        g_array_append_val(buffer->ranges, range);
    }
    return buffer;
}

TrialBuffer *trial_buffers_begin_trial(TrialBufferSet *buffers, double time)
{
    g_autofree char *key = g_strdup_printf("%u", buffers->all->len);
    TrialBuffer *buffer = trial_buffers_enter(buffers, "", key, time);
    buffer->participant = source_intern(buffers->context->source, buffers->context->stem);
    return buffer;
}

void trial_buffers_reserve_row(TrialBufferSet *buffers, TrialBuffer *buffer)
{
    if (buffers->context->source->kind == SOURCE_FIXATIONS)
        context_check_limits(buffers->context, 0, buffer->run_length);
    if (buffers->row_count > MAX_BUFFERED_ROWS)
        line_reader_set_error(
            buffers->context->input,
            "There are more fixations or samples than the limit of %d. Load the file in parts.",
            MAX_BUFFERED_ROWS);
    if (buffer->row_count < buffer->capacity)
        return;
    set_capacity(buffer, MAX(2 * buffer->capacity + MIN_CAPACITY, buffers->initial_capacity));
    buffers->initial_capacity = 0;
}

static void truncate_rows(TrialBufferSet *buffers, TrialBuffer *buffer, guint count)
{
    buffers->row_count -= buffer->row_count - count;
    buffer->row_count = count;
}

void trial_buffers_remove_last(TrialBufferSet *buffers, TrialBuffer *buffer)
{
    buffer->run_length--;
    truncate_rows(buffers, buffer, buffer->row_count - 1);
}

void trial_buffers_remove_rows(TrialBufferSet *buffers, TrialBuffer *buffer, const bool *is_removed)
{
    const guint count = buffer->row_count;
    g_autofree guint *new_indices = g_new0(guint, count + 1);
    for (guint i = 0; i < count; i++) {
        buffer->fixations[new_indices[i]] = buffer->fixations[i];
        buffer->source_aoi_indices[new_indices[i]] = buffer->source_aoi_indices[i];
        new_indices[i + 1] = new_indices[i] + !is_removed[i];
    }
    for (guint i = 0; i < buffer->ranges->len; i++) {
        RowRange *range = &g_array_index(buffer->ranges, RowRange, i);
        range->first = new_indices[MIN(range->first, count)];
    }
    for (guint i = 0; i < buffer->snapshots->len; i++) {
        AttributeSnapshot *snapshot = &g_array_index(buffer->snapshots, AttributeSnapshot, i);
        snapshot->first = new_indices[MIN(snapshot->first, count)];
    }
    truncate_rows(buffers, buffer, new_indices[count]);
}

RowRange *trial_buffer_get_last_range(const TrialBuffer *buffer)
{
    return &g_array_index(buffer->ranges, RowRange, buffer->ranges->len - 1);
}

guint trial_buffer_get_range_end(const TrialBuffer *buffer, guint range_index)
{
    return range_index + 1 < buffer->ranges->len
               ? g_array_index(buffer->ranges, RowRange, range_index + 1).first
               : buffer->row_count;
}

void trial_buffer_set_attribute(TrialBuffer *buffer, ReaderContext *context, const char *attribute,
                                const char *value, bool is_implicit)
{
    if (is_implicit && !is_implicit_attribute(attribute, value))
        return;
    const AttributeValue entry = {.attribute = context_intern(context, attribute),
                                  .value = context_intern(context, value),
                                  .is_implicit = is_implicit};
    g_array_append_val(buffer->attribute_values, entry);
}
