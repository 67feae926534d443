#include "import/table/constant_columns.h"

#include <string.h>

enum {
    MAX_STORED_VALUES = 1 << 24,
};

struct ConstantColumns {
    TrialBufferSet *buffers;
    GArray *indices;
    GArray *remaining; /* of guint: the candidates that have not yet varied */
    GStringChunk *texts;
    GArray *remaining_indices; /* their columns, for row_is_unchanged() */
    GString *previous_cells;
    const TrialBuffer *previous_buffer;
    size_t stored_count;
};

ConstantColumns *constant_columns_new(TrialBufferSet *buffers, const GArray *candidates)
{
    ConstantColumns *columns = g_new(ConstantColumns, 1);
    *columns = (ConstantColumns){buffers, g_array_new(false, false, sizeof(int)),
                                 g_array_new(false, false, sizeof(guint)), g_string_chunk_new(4096),
                                 .previous_cells = g_string_new(NULL)};
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < candidates->len; i++) {
        const int index = g_array_index(candidates, int, i);
        char *name = g_array_index(buffers->context->header->columns, InputColumn, index).name;
        if (!g_hash_table_add(names, name))
            continue;
        g_array_append_val(columns->remaining, columns->indices->len);
        g_array_append_val(columns->indices, index);
        g_ptr_array_add(buffers->candidate_attributes, name);
    }
    columns->remaining_indices = g_array_copy(columns->indices);
    return columns;
}

void constant_columns_free(ConstantColumns *columns)
{
    g_array_unref(columns->indices);
    g_array_unref(columns->remaining);
    g_array_unref(columns->remaining_indices);
    g_string_free(columns->previous_cells, true);
    g_string_chunk_free(columns->texts);
    g_free(columns);
}

static const char *get_candidate_cell(const ConstantColumns *columns, const Row *row,
                                      guint candidate)
{
    return row_get_cell(row, g_array_index(columns->indices, int, candidate));
}

static void add_snapshot(ConstantColumns *columns, TrialBuffer *buffer, const Row *row)
{
    const AttributeSnapshot snapshot = {buffer->row_count - 1,
                                        g_new0(const char *, columns->indices->len)};
    for (guint i = 0; i < columns->remaining->len; i++) {
        const guint candidate = g_array_index(columns->remaining, guint, i);
        snapshot.values[candidate] = g_string_chunk_insert_const(
            columns->texts, get_candidate_cell(columns, row, candidate));
    }
    g_array_append_val(buffer->snapshots, snapshot);
    columns->stored_count += columns->indices->len;
    if (columns->stored_count > MAX_STORED_VALUES) {
        g_array_set_size(columns->remaining, 0);
        g_array_set_size(columns->remaining_indices, 0);
        g_ptr_array_set_size(columns->buffers->candidate_attributes, 0);
    }
}

void constant_columns_add_row(ConstantColumns *columns, TrialBuffer *buffer, const Row *row)
{
    if (row_is_unchanged(row, columns->remaining_indices, columns->previous_cells) &&
        buffer == columns->previous_buffer)
        return;
    columns->previous_buffer = buffer;
    const GArray *snapshots = buffer->snapshots;
    const bool may_start_trial = buffer->run_length == 1;
    bool needs_snapshot = snapshots->len == 0;
    for (guint i = columns->remaining->len; i-- > 0 && !needs_snapshot;) {
        const guint candidate = g_array_index(columns->remaining, guint, i);
        const char *previous =
            g_array_index(snapshots, AttributeSnapshot, snapshots->len - 1).values[candidate];
        if (strcmp(get_candidate_cell(columns, row, candidate), previous) == 0)
            continue;
        needs_snapshot = may_start_trial;
        if (!may_start_trial) {
            columns->buffers->candidate_attributes->pdata[candidate] = NULL;
            g_array_remove_index_fast(columns->remaining, i);
            g_array_remove_index_fast(columns->remaining_indices, i);
            g_string_truncate(columns->previous_cells, 0);
        }
    }
    if (needs_snapshot && columns->remaining->len)
        add_snapshot(columns, buffer, row);
}

void constant_columns_mark_followed(const ConstantColumns *columns, bool *is_followed)
{
    for (guint i = 0; i < columns->remaining_indices->len; i++)
        is_followed[g_array_index(columns->remaining_indices, int, i)] = true;
}
