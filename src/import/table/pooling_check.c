#include "import/table/pooling_check.h"

#include "base/limits.h"

#include <string.h>

enum {
    /* Mean rows per block. Shorter blocks are values of a fixation, a word or an AoI. */
    MIN_RESTARTING_BLOCK_LENGTH = 2,
    MIN_BLOCK_LENGTH = 3,
    MIN_RECURRING_BLOCK_LENGTH = 10,
    MIN_SAMPLE_BLOCK_LENGTH = 100,
    /* A column is tracked for this many blocks, however short they are. */
    MIN_TRACKED_BLOCK_COUNT = 100,
};

typedef struct {
    int index;
    const TrialBuffer *buffer; /* of the last row that had a value */
    const char *value;
    GHashTable *last_values; /* a buffer -> the value in its last row */
    GHashTable *values;
    long row_count, block_count;
    /* Of the changes within a buffer: all, those where a trial restarts, those to a known value. */
    long change_count, restart_count, recurrence_count;
} ColumnBlocks;

struct PoolingCheck {
    ReaderContext *context;
    GArray *columns; /* of ColumnBlocks */
};

static void clear_column_blocks(void *data)
{
    ColumnBlocks *column = data;
    g_hash_table_unref(column->last_values);
    g_hash_table_unref(column->values);
}

PoolingCheck *pooling_check_new(ReaderContext *context, const GArray *candidates)
{
    PoolingCheck *check = g_new(PoolingCheck, 1);
    *check = (PoolingCheck){context, g_array_new(false, false, sizeof(ColumnBlocks))};
    g_array_set_clear_func(check->columns, clear_column_blocks);
    const Header *header = context->header;
    const bool has_keys = header_has_role(header, COLUMN_ROLE_PARTICIPANT) &&
                          (header_has_role(header, COLUMN_ROLE_STIMULUS) ||
                           header_has_role(header, COLUMN_ROLE_TRIAL));
    if (context->is_saved || !format_is_generic(header->format) || has_keys)
        return check;
    for (guint i = 0; i < candidates->len; i++) {
        const ColumnBlocks column = {
            g_array_index(candidates, int, i), .last_values = g_hash_table_new(NULL, NULL),
            .values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
        g_array_append_val(check->columns, column);
    }
    return check;
}

void pooling_check_free(PoolingCheck *check)
{
    g_array_unref(check->columns);
    g_free(check);
}

static void start_block(ColumnBlocks *column, TrialBuffer *buffer, const char *cell)
{
    char *value = g_hash_table_lookup(column->values, cell);
    const bool is_recurring = value != NULL;
    if (!value)
        g_hash_table_add(column->values, value = g_strdup(cell));
    const char *previous = g_hash_table_lookup(column->last_values, buffer);
    if (previous && previous != value) {
        column->change_count++;
        column->restart_count += buffer->run_length == 1 || buffer != column->buffer;
        column->recurrence_count += is_recurring;
    }
    g_hash_table_insert(column->last_values, buffer, value);
    column->buffer = buffer;
    column->value = value;
    column->block_count++;
}

/* The sample rows of one fixation count once. */
static bool repeats_previous_row(const TrialBuffer *buffer)
{
    const guint count = buffer->row_count;
    const Fixation *row = &buffer->fixations[count - 1];
    return count > 1 && row->x == row[-1].x && row->duration == row[-1].duration;
}

void pooling_check_add_row(PoolingCheck *check, TrialBuffer *buffer, const Row *row)
{
    if (check->columns->len == 0 || repeats_previous_row(buffer))
        return;
    for (guint i = check->columns->len; i-- > 0;) {
        ColumnBlocks *column = &g_array_index(check->columns, ColumnBlocks, i);
        const char *cell = row_get_cell(row, column->index);
        if (attribute_is_missing(cell))
            continue;
        column->row_count++;
        if (column->buffer != buffer || strcmp(cell, column->value) != 0)
            start_block(column, buffer, cell);
        if (column->block_count > LIMIT_SCANPATHS ||
            (column->block_count > MIN_TRACKED_BLOCK_COUNT &&
             column->row_count < MIN_RESTARTING_BLOCK_LENGTH * column->block_count))
            g_array_remove_index(check->columns, i);
    }
}

bool pooling_check_is_active(const PoolingCheck *check)
{
    return check->columns->len > 0;
}

void pooling_check_mark_followed(const PoolingCheck *check, bool *is_followed)
{
    for (guint i = 0; i < check->columns->len; i++)
        is_followed[g_array_index(check->columns, ColumnBlocks, i).index] = true;
}

typedef enum {
    EVIDENCE_NONE,
    EVIDENCE_WEAK,
    EVIDENCE_STRONG,
} Evidence;

static Evidence weigh_evidence(const Header *header, const ColumnBlocks *column,
                               bool lacks_stimulus)
{
    if (column->change_count == 0)
        return EVIDENCE_NONE;
    const long block_length = column->row_count / column->block_count;
    if (column->restart_count == column->change_count &&
        block_length >= MIN_RESTARTING_BLOCK_LENGTH)
        return EVIDENCE_STRONG;
    const bool has_time = header_has_role(header, COLUMN_ROLE_TIME);
    if (has_time && !header_has_role(header, COLUMN_ROLE_DURATION) &&
        !header_has_role(header, COLUMN_ROLE_END) && header->format->holds == SOURCE_GAZE)
        return block_length >= MIN_SAMPLE_BLOCK_LENGTH ? EVIDENCE_WEAK : EVIDENCE_NONE;
    if (column->recurrence_count > 0)
        return block_length >= MIN_RECURRING_BLOCK_LENGTH ? EVIDENCE_WEAK : EVIDENCE_NONE;
    if (block_length < MIN_BLOCK_LENGTH)
        return EVIDENCE_NONE;
    /* While time runs on within one stimulus, the column is more likely a phase of the trial. */
    return lacks_stimulus || !has_time ? EVIDENCE_STRONG : EVIDENCE_WEAK;
}

void pooling_check_report(const PoolingCheck *check, bool lacks_participant, bool lacks_stimulus)
{
    ReaderContext *context = check->context;
    if (context->input->error || !(lacks_participant || lacks_stimulus))
        return;
    Evidence best = EVIDENCE_NONE;
    const char *heading = NULL;
    for (guint i = 0; i < check->columns->len; i++) {
        const ColumnBlocks *column = &g_array_index(check->columns, ColumnBlocks, i);
        const Evidence evidence = weigh_evidence(context->header, column, lacks_stimulus);
        if (evidence > best) {
            best = evidence;
            heading = header_get_name(context->header, column->index);
        }
    }
    if (!heading)
        return;
    g_autofree char *name = g_utf8_make_valid(heading, -1);
    g_autofree char *finding = g_strdup_printf(
        "The column '%s' changes in blocks of rows, and no heading names the %s. If it is that "
        "column, name it with %s",
        name,
        !lacks_stimulus     ? "participant"
        : lacks_participant ? "participant or the stimulus"
                            : "stimulus",
        !lacks_stimulus     ? "`--participant COLUMN`"
        : lacks_participant ? "`--participant COLUMN` or `--stimulus COLUMN`"
                            : "`--stimulus COLUMN`");
    if (best == EVIDENCE_STRONG && !context_is_kind_known(context))
        line_reader_set_file_error(context->input, "%s; if it is not, add `--as %s`.", finding,
                                   context->source->kind == SOURCE_GAZE ? "gaze" : "fixations");
    else
        source_add_notice(context->source, "%s.", finding);
}
