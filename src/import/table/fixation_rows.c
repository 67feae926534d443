#include "import/table/fixation_rows.h"

#include "import/table/column_inference.h"
#include "import/table/row_run.h"
#include "study/trial_index.h"

#include <math.h>
#include <string.h>

typedef struct {
    GArray *columns;
    GString *previous_cells;
} ColumnChangeDetector;

/* Which of the rows that share a fixation's index gives it. */
typedef enum {
    REPEATS_NONE,
    REPEATS_FIRST,
    REPEATS_LAST,
    REPEATS_MEAN, /* their mean position, from the first one's time to the last one's */
} RepeatRule;

struct FixationRows {
    FixationTable *table;
    RowParser parser;
    const Row *row;
    const char *snapshot;
    const char *message_prefix;   /* the rule `stimulus-message`, or NULL */
    const char *message_stimulus; /* the image that the last such message named, or NULL */
    RepeatRule repeats;
    bool is_indexed;     /* rows repeat, and an index tells one fixation from the next */
    bool needs_position; /* a row without one is no fixation */
    bool has_samples;
    ColumnChangeDetector trial_cells; /* those that choose the buffer */
    ColumnChangeDetector event_cells; /* and those that tell one fixation from the next */
    TrialBuffer *buffer;
    char *recording;
    ColumnSum durations;
    RowRun *run; /* or NULL */

    /* The last fixation, while later rows may repeat it. */
    TrialBuffer *last_buffer;
    GString *last_index;
    Fixation last;
    int row_count, position_count;
};

static const char *get_cell(const FixationRows *rows, ColumnRole role)
{
    return header_get_cell(&rows->parser.header, rows->row, role);
}

static bool has_role(const FixationRows *rows, ColumnRole role)
{
    return header_has_role(&rows->parser.header, role);
}

static bool is_cell_empty(const FixationRows *rows, ColumnRole role)
{
    return !row_peek_cell(rows->row, rows->parser.header.indices[role]);
}

static const char *intern_cell(const FixationRows *rows, ColumnRole role)
{
    const char *cell = get_cell(rows, role);
    return text_is_missing(cell) ? NULL : context_intern(rows->table->context, cell);
}

static bool lacks_stimulus(const FixationRows *rows)
{
    return has_role(rows, COLUMN_ROLE_STIMULUS) && is_cell_empty(rows, COLUMN_ROLE_STIMULUS);
}

static void name_buffer(const FixationRows *rows, TrialBuffer *buffer)
{
    FixationTable *table = rows->table;
    ReaderContext *context = table->context;
    const Header *header = &rows->parser.header;
    const char *participant = get_cell(rows, COLUMN_ROLE_PARTICIPANT);
    const char *stimulus =
        rows->snapshot ? rows->snapshot : intern_cell(rows, COLUMN_ROLE_STIMULUS);
    buffer->participant =
        *participant ? context_intern(context, participant) : table->preamble.participant;
    stimulus = stimulus ? stimulus : rows->message_stimulus;
    buffer->stimulus = stimulus ? stimulus : table->preamble.stimulus;
    buffer->label = intern_cell(rows, COLUMN_ROLE_TRIAL);
    if (!buffer->stimulus && !has_role(rows, COLUMN_ROLE_STIMULUS) &&
        !option_get_text(context->options, "--on") &&
        format_has_rule(header->format, "unnamed-stimulus", "trial")) {
        buffer->stimulus = buffer->label;
        table->uses_trial_as_stimulus |= buffer->label != NULL;
    }
    if (intern_cell(rows, COLUMN_ROLE_RECORDING))
        g_hash_table_insert(table->recordings, buffer,
                            as_key(intern_cell(rows, COLUMN_ROLE_RECORDING)));
    for (guint i = 0; i < table->group_columns->len; i++) {
        const int column = g_array_index(table->group_columns, int, i);
        if (!attribute_is_missing(row_get_cell(rows->row, column)))
            trial_buffer_set_attribute(buffer, context, header_get_name(header, column),
                                       row_get_cell(rows->row, column), false);
    }
    g_array_append_vals(buffer->attribute_values, table->preamble.attribute_values->data,
                        table->preamble.attribute_values->len);
}

/* Moves to the row's buffer. Rows of other events do too: they show when a stimulus appeared. */
static void enter_buffer(FixationRows *rows)
{
    const GArray *columns = rows->trial_cells.columns;
    if (row_is_unchanged(rows->row, columns, rows->trial_cells.previous_cells) && rows->buffer)
        return;
    LineReader *input = rows->table->context->input;
    const char *snapshot = rows->snapshot ? rows->snapshot : "";
    g_autofree char *recording_cells =
        g_strjoin("\n", snapshot, get_cell(rows, COLUMN_ROLE_PARTICIPANT),
                  get_cell(rows, COLUMN_ROLE_TRIAL), get_cell(rows, COLUMN_ROLE_RECORDING), NULL);
    g_autoptr(GString) key =
        g_string_new(rows->message_stimulus ? rows->message_stimulus : snapshot);
    for (guint i = 0; i < columns->len; i++)
        g_string_append(g_string_append_c(key, '\n'),
                        line_reader_validate_text(
                            input, row_get_cell(rows->row, g_array_index(columns, int, i))));
    const char *recording = line_reader_validate_text(input, recording_cells);
    if (g_strcmp0(recording, rows->recording) != 0) {
        g_free(rows->recording);
        rows->recording = g_strdup(recording);
        rows->last_buffer = NULL;
    }
    const Header *header = &rows->parser.header;
    const double time =
        fmin(header_parse_number(header, input, rows->row, COLUMN_ROLE_TIME),
             header_parse_number(header, input, rows->row, COLUMN_ROLE_SAMPLE_TIME));
    rows->buffer = trial_buffers_enter(rows->table->buffers, recording, key->str, time);
    if (!rows->buffer->participant)
        name_buffer(rows, rows->buffer);
}

/* Whether the row continues the last fixation, as far as its index can tell. */
static bool has_last_index(const FixationRows *rows)
{
    return rows->last_buffer &&
           strcmp(get_cell(rows, COLUMN_ROLE_INDEX), rows->last_index->str) == 0 &&
           row_parse_eye(&rows->parser, rows->row) == rows->last.eye;
}

/* Where the format does not vouch for the index, a row repeats the last only if it is equal.
 * Without an index, equal rows may be real, unless the export has a row for each sample. */
static bool equals_last_fixation(const FixationRows *rows, const Fixation *fixation)
{
    return fixation->x == rows->last.x && fixation->y == rows->last.y &&
           fixation->duration == rows->last.duration && rows->last_buffer == rows->buffer &&
           (has_role(rows, COLUMN_ROLE_INDEX) || rows->repeats) && has_last_index(rows);
}

/* The last row is taken to last as long as the others. */
static void extend_last_fixation(FixationRows *rows)
{
    const Fixation sample = row_parse_fixation(&rows->parser, rows->row);
    Fixation *fixation = &rows->last_buffer->fixations[rows->last_buffer->row_count - 1];
    if (!isnan(sample.x) && (sample.x != 0 || sample.y != 0)) {
        const bool is_first = ++rows->position_count == 1;
        fixation->x =
            is_first ? sample.x : fixation->x + (sample.x - fixation->x) / rows->position_count;
        fixation->y =
            is_first ? sample.y : fixation->y + (sample.y - fixation->y) / rows->position_count;
    }
    if (has_role(rows, COLUMN_ROLE_TIME) && sample.start > rows->last.start) {
        rows->last.start = sample.start;
        rows->row_count++;
        fixation->duration =
            (sample.start - fixation->start) * rows->row_count / (rows->row_count - 1);
    }
}

static void add_fixation(FixationRows *rows)
{
    FixationTable *table = rows->table;
    LineReader *input = table->context->input;
    /* A mouse click or key press in mid-fixation may name no stimulus. */
    if (!(rows->is_indexed && has_last_index(rows) && lacks_stimulus(rows)))
        enter_buffer(rows);
    if (rows->is_indexed && has_last_index(rows)) {
        const bool has_first_position = isnan(rows->last.x) && *get_cell(rows, COLUMN_ROLE_X);
        if (rows->repeats == REPEATS_MEAN)
            extend_last_fixation(rows);
        if (rows->repeats == REPEATS_MEAN ||
            (rows->repeats == REPEATS_FIRST && !has_first_position))
            return;
        trial_buffers_remove_last(table->buffers, rows->last_buffer);
    }
    header_check_width(&rows->parser.header, input, rows->row);
    if (has_role(rows, COLUMN_ROLE_PARTICIPANT) && is_cell_empty(rows, COLUMN_ROLE_PARTICIPANT) &&
        table->buffers->all->len > 1)
        line_reader_set_error(input,
                              "This row names no participant. Fill in the column on every row.");
    const Fixation fixation = row_parse_fixation(&rows->parser, rows->row);
    if (!rows->is_indexed && equals_last_fixation(rows, &fixation))
        return;
    const Header *header = &rows->parser.header;
    if (rows->buffer->row_count == 0 ||
        (table->context->source->screen.x == 0 && (header_has_role(header, COLUMN_ROLE_WIDTH) ||
                                                   header_has_role(header, COLUMN_ROLE_SCREEN))))
        row_read_trial_facts(&rows->parser, rows->row, rows->buffer);
    trial_buffers_add(table->buffers, rows->buffer, fixation,
                      aoi_hits_read(table->hits, rows->row, rows->buffer->stimulus));
    constant_columns_add_row(table->constants, rows->buffer, rows->row);
    pooling_check_add_row(table->pooling_check, rows->buffer, rows->row);
    column_sum_add(&rows->durations, fixation.duration);
    rows->last_buffer = rows->buffer;
    rows->last = fixation;
    rows->row_count = 1;
    rows->position_count = !isnan(fixation.x);
    if (has_role(rows, COLUMN_ROLE_INDEX))
        g_string_assign(rows->last_index, get_cell(rows, COLUMN_ROLE_INDEX));
    if (rows->run) {
        row_run_read(rows->run, rows->row, rows->buffer, rows->last_index);
        rows->last = rows->buffer->fixations[rows->buffer->row_count - 1];
    }
}

static bool is_fixation_row(const FixationRows *rows)
{
    return !(rows->needs_position && text_is_missing(get_cell(rows, COLUMN_ROLE_X))) &&
           row_has_kept_type(&rows->parser, rows->row) &&
           !(rows->is_indexed && text_is_missing(get_cell(rows, COLUMN_ROLE_INDEX)));
}

/* A note, a total, or a row that is empty wherever it matters. A complete row of a participant
 * called Sum is kept for now. */
static bool is_note(const FixationRows *rows)
{
    const int *indices = rows->parser.header.indices;
    if (g_ascii_isdigit(row_peek_cell(rows->row, 0)) || (rows->is_indexed && has_last_index(rows)))
        return false;
    const char *first = row_get_cell(rows->row, 0);
    if (indices[COLUMN_ROLE_AOI] == 0 && is_totals_word(first))
        return has_role(rows, COLUMN_ROLE_DURATION) &&
               is_totals_row(&rows->parser.header, rows->row, COLUMN_ROLE_DURATION,
                             rows->durations);
    if (is_totals_word(first))
        return indices[COLUMN_ROLE_STIMULUS] != 0 &&
               (indices[COLUMN_ROLE_PARTICIPANT] != 0 || lacks_stimulus(rows) ||
                text_is_missing(get_cell(rows, has_role(rows, COLUMN_ROLE_X) ? COLUMN_ROLE_X
                                                                             : COLUMN_ROLE_AOI)));
    if (rows->parser.header.columns->len > 2 && row_get_width(rows->row) == 1)
        return true;
    return is_cell_empty(rows, COLUMN_ROLE_PARTICIPANT) &&
           text_is_missing(get_cell(rows, COLUMN_ROLE_X)) &&
           text_is_missing(get_cell(rows, COLUMN_ROLE_TIME)) &&
           text_is_missing(get_cell(rows, COLUMN_ROLE_DURATION)) &&
           text_is_missing(get_cell(rows, COLUMN_ROLE_AOI)) && indices[COLUMN_ROLE_HITS] < 0;
}

static void read_stimulus_message(FixationRows *rows)
{
    for (int i = 0; i < rows->row->count; i++) {
        const char *cell = row_get_cell(rows->row, i);
        if (g_str_has_prefix(cell, rows->message_prefix) && is_image_file_name(cell)) {
            cell += strlen(rows->message_prefix);
            rows->message_stimulus = context_intern(rows->table->context, cell + strspn(cell, " "));
            rows->buffer = NULL;
            rows->table->uses_trial_as_stimulus = false;
        }
    }
}

static void read_event(FixationRows *rows)
{
    if (!is_fixation_row(rows)) {
        if (rows->message_prefix)
            read_stimulus_message(rows);
        rows->table->other_event_count++;
        if (!has_role(rows, COLUMN_ROLE_INDEX) && *get_cell(rows, COLUMN_ROLE_TYPE))
            rows->last_buffer = NULL;
        if (rows->repeats && !lacks_stimulus(rows) && !(rows->snapshot && rows->needs_position))
            enter_buffer(rows);
    } else if (is_note(rows)) {
        rows->table->note_count++;
    } else {
        add_fixation(rows);
    }
}

void fixation_rows_add(FixationRows *rows, const Row *row)
{
    rows->row = row;
    if (rows->repeats != REPEATS_FIRST || !rows->is_indexed ||
        !row_is_unchanged(row, rows->event_cells.columns, rows->event_cells.previous_cells))
        read_event(rows);
    if (rows->has_samples && rows->buffer && !(rows->buffer->stimulus && lacks_stimulus(rows)))
        row_count_sample(&rows->parser, row, &trial_buffer_get_last_range(rows->buffer)->samples);
    if (rows->run)
        row_run_prepare(rows->run);
}

static ColumnChangeDetector create_change_detector(const FixationRows *rows,
                                                   const ColumnRole *roles, int count)
{
    const ColumnChangeDetector detector = {g_array_copy(rows->table->group_columns),
                                           g_string_new(NULL)};
    for (int i = 0; i < count; i++)
        if (has_role(rows, roles[i]))
            g_array_append_val(detector.columns, rows->parser.header.indices[roles[i]]);
    return detector;
}

FixationRows *fixation_rows_new(FixationTable *table, RowParser parser, const char *snapshot,
                                bool skips_unmapped)
{
    enum {
        TRIAL_ROLE_COUNT = 5
    };
    static const ColumnRole roles[] = {
        COLUMN_ROLE_PARTICIPANT, COLUMN_ROLE_TRIAL,     COLUMN_ROLE_STIMULUS,
        COLUMN_ROLE_PART,        COLUMN_ROLE_RECORDING, COLUMN_ROLE_INDEX,
        COLUMN_ROLE_TYPE,        COLUMN_ROLE_EYE,       COLUMN_ROLE_X};
    const TableFormat *format = parser.header.format;
    FixationRows *rows = g_new(FixationRows, 1);
    *rows = (FixationRows){table, parser, .snapshot = snapshot, .last_index = g_string_new(NULL)};
    rows->repeats = format_has_rule(format, "repeats", "mean") ? REPEATS_MEAN
                    : format_has_rule(format, "repeats", "last")
                        ? REPEATS_LAST
                        : format_has_rule(format, "repeats", "first");
    if (!has_role(rows, COLUMN_ROLE_STIMULUS) && !option_get_text(table->context->options, "--on"))
        rows->message_prefix = format_get_rule(format, "stimulus-message");
    rows->is_indexed = rows->repeats && has_role(rows, COLUMN_ROLE_INDEX);
    rows->needs_position = skips_unmapped || (format_has_rule(format, "untyped", "placed") &&
                                              !has_role(rows, COLUMN_ROLE_TYPE));
    rows->has_samples = has_role(rows, COLUMN_ROLE_TRACKED) &&
                        has_role(rows, COLUMN_ROLE_SAMPLE_TIME) && !skips_unmapped;
    rows->trial_cells = create_change_detector(rows, roles, TRIAL_ROLE_COUNT);
    rows->event_cells = create_change_detector(rows, roles, G_N_ELEMENTS(roles));
    if (!rows->repeats && !snapshot)
        rows->run = row_run_new(table, &rows->parser.header);
    return rows;
}

static void clear_change_detector(ColumnChangeDetector *detector)
{
    g_array_unref(detector->columns);
    g_string_free(detector->previous_cells, true);
}

void fixation_rows_free(FixationRows *rows)
{
    clear_change_detector(&rows->trial_cells);
    clear_change_detector(&rows->event_cells);
    g_clear_pointer(&rows->run, row_run_free);
    row_parser_clear(&rows->parser);
    g_string_free(rows->last_index, true);
    g_free(rows->recording);
    g_free(rows);
}
