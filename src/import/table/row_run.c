#include "import/table/row_run.h"

#include <math.h>

enum {
    /* In lines. A table whose runs keep failing is tried this rarely. */
    MAX_RETRY_DELAY = 255,
};

typedef enum {
    FIELD_CONSTANT, /* adjacent columns that must equal the pattern's */
    FIELD_NUMBER,
    FIELD_AOI,
    FIELD_IGNORED,
} FieldKind;

typedef struct {
    FieldKind kind;
    ColumnRole role;       /* of FIELD_NUMBER */
    size_t offset, length; /* of FIELD_CONSTANT, in the pattern */
} Field;

struct RowRun {
    const FixationTable *table;
    const Header *header;
    LineReader *input;
    NameCache *aois;
    Field *columns; /* one for each column; FIELD_IGNORED if it has no role */
    Field *fields;  /* of the pattern */
    int field_count;
    GString *pattern;
    long pattern_line, retry_line, retry_delay;
};

static const RoleSet number_roles = ROLE_BIT(COLUMN_ROLE_X) | ROLE_BIT(COLUMN_ROLE_Y) |
                                    ROLE_BIT(COLUMN_ROLE_TIME) | ROLE_BIT(COLUMN_ROLE_END) |
                                    ROLE_BIT(COLUMN_ROLE_DURATION) | ROLE_BIT(COLUMN_ROLE_INDEX);
static const RoleSet constant_roles =
    ROLE_BIT(COLUMN_ROLE_PARTICIPANT) | ROLE_BIT(COLUMN_ROLE_STIMULUS) |
    ROLE_BIT(COLUMN_ROLE_TRIAL) | ROLE_BIT(COLUMN_ROLE_PART) | ROLE_BIT(COLUMN_ROLE_RECORDING) |
    ROLE_BIT(COLUMN_ROLE_GROUP) | ROLE_BIT(COLUMN_ROLE_TYPE) | ROLE_BIT(COLUMN_ROLE_EYE);

static bool assign_column(RowRun *run, int index, FieldKind kind, ColumnRole role)
{
    const FieldKind previous = run->columns[index].kind;
    run->columns[index] = (Field){kind, role};
    return previous == FIELD_IGNORED || (previous == FIELD_CONSTANT && kind == FIELD_CONSTANT);
}

/* False if a role is of no kind above, or if a column would be of two. */
static bool assign_columns(RowRun *run)
{
    const Header *header = run->header;
    for (guint i = 0; i < header->columns->len; i++)
        run->columns[i].kind = FIELD_IGNORED;
    for (guint i = 0; i < run->table->group_columns->len; i++)
        run->columns[g_array_index(run->table->group_columns, int, i)].kind = FIELD_CONSTANT;
    for (ColumnRole role = 0; role < COLUMN_ROLE_COUNT; role++) {
        const FieldKind kind = ROLE_BIT(role) & number_roles          ? FIELD_NUMBER
                               : ROLE_BIT(role) & constant_roles      ? FIELD_CONSTANT
                               : role == COLUMN_ROLE_AOI && run->aois ? FIELD_AOI
                                                                      : FIELD_IGNORED;
        if (header_has_role(header, role) &&
            (kind == FIELD_IGNORED || !assign_column(run, header->indices[role], kind, role)))
            return false;
    }
    return true;
}

RowRun *row_run_new(const FixationTable *table, const Header *header)
{
    const int *indices = header->indices;
    /* A number after the first cell shows that a row is not a note. */
    const bool has_number = indices[COLUMN_ROLE_X] > 0 || indices[COLUMN_ROLE_TIME] > 0 ||
                            indices[COLUMN_ROLE_DURATION] > 0;
    if (!has_number || header->separator == ' ' || indices[COLUMN_ROLE_AOI] == 0 ||
        header_has_role(header, COLUMN_ROLE_X) != header_has_role(header, COLUMN_ROLE_Y) ||
        format_has_rule(header->format, "evidence", "flags"))
        return NULL;
    RowRun *run = g_new(RowRun, 1);
    *run = (RowRun){table,
                    header,
                    table->context->input,
                    aoi_hits_get_cache(table->hits),
                    g_new0(Field, header->columns->len),
                    g_new(Field, header->columns->len),
                    .pattern = g_string_new(NULL)};
    if (!assign_columns(run))
        g_clear_pointer(&run, row_run_free);
    return run;
}

void row_run_free(RowRun *run)
{
    g_free(run->columns);
    g_free(run->fields);
    g_string_free(run->pattern, true);
    g_free(run);
}

static inline const char *skip_text(const char *text, char separator)
{
    while (*text != separator && (guchar)*text >= ' ' && *text != '"')
        text++;
    return text;
}

/* The end of a cell that is plain or simply quoted. For any other, a byte that ends no cell. */
static inline const char *skip_cell(const char *cell, char separator)
{
    if (*cell != '"')
        return skip_text(cell, separator);
    const char *closing = skip_text(cell + 1, separator);
    return *closing == '"' ? closing + 1 : cell;
}

static inline bool is_line_end(const char *text)
{
    return text[*text == '\r'] == '\n';
}

/* The columns that the attribute and pooling checks still follow must be constant too. */
static bool split_pattern(RowRun *run, const char *line)
{
    const int count = (int)run->header->columns->len;
    g_autofree bool *is_followed = g_new0(bool, count);
    constant_columns_mark_followed(run->table->constants, is_followed);
    pooling_check_mark_followed(run->table->pooling_check, is_followed);
    run->field_count = 0;
    const char *cell = line, *end = line;
    for (int i = 0; i < count; i++, cell = end + 1) {
        end = skip_cell(cell, run->header->separator);
        if (i + 1 < count ? *end != run->header->separator : !is_line_end(end))
            return false;
        Field field = run->columns[i];
        if (is_followed[i] && field.kind == FIELD_IGNORED)
            field.kind = FIELD_CONSTANT;
        if (field.kind == FIELD_CONSTANT && i > 0 &&
            run->fields[run->field_count - 1].kind == FIELD_CONSTANT)
            field = run->fields[--run->field_count];
        else
            field.offset = cell - line;
        field.length = end - line - field.offset;
        run->fields[run->field_count++] = field;
    }
    g_string_append_len(g_string_truncate(run->pattern, 0), line, end - line);
    return true;
}

void row_run_prepare(RowRun *run)
{
    size_t size;
    const char *line = line_reader_get_unread(run->input, &size);
    if (size == 0 || run->input->line < run->retry_line)
        return;
    run->retry_line = run->input->line + run->retry_delay;
    run->retry_delay = MIN(2 * run->retry_delay + 1, MAX_RETRY_DELAY);
    run->pattern_line = split_pattern(run, line) ? run->input->line + 1 : 0;
}

typedef struct {
    double numbers[COLUMN_ROLE_COUNT]; /* by role; NAN without a column */
    Aoi aoi;
    const char *index;
} RowValues;

static inline const char *parse_number(const RowRun *run, ColumnRole role, const char *cell,
                                       char separator, RowValues *values)
{
    const char *mark, *end = scan_plain_number(cell, separator, &values->numbers[role], &mark);
    if (role == COLUMN_ROLE_INDEX) {
        values->index = cell;
        return mark || *cell == '-' ? NULL : end;
    }
    return end && line_reader_knows_notation(run->input, ROLE_BIT(role), values->numbers[role],
                                             mark)
               ? end
               : NULL;
}

static inline const char *parse_aoi(NameCache *aois, const char *cell, char separator, Aoi *aoi)
{
    const char *end = skip_cell(cell, separator);
    const size_t quote_length = *cell == '"' && end > cell;
    return name_cache_find(aois, cell + quote_length, end - cell - 2 * quote_length, aoi) ? end
                                                                                          : NULL;
}

/* The end of the line's last cell, or NULL if the line does not continue the run. Nothing is
 * written to the line or the reader, so that it can then be read in the general way. */
static inline const char *parse_line(const RowRun *run, const char *text, const char *text_end,
                                     RowValues *values)
{
    const char separator = run->header->separator;
    const Field *last = &run->fields[run->field_count - 1];
    /* A first cell that is not a number may start a comment or a row of totals. */
    if (run->fields->kind == FIELD_IGNORED && !g_ascii_isdigit(text[*text == '"']))
        return NULL;
    for (const Field *field = run->fields;; field++, text++) {
        if (field->kind == FIELD_NUMBER)
            text = parse_number(run, field->role, text, separator, values);
        else if (field->kind == FIELD_CONSTANT)
            text = field->length < (size_t)(text_end - text) &&
                           are_bytes_equal(text, run->pattern->str + field->offset, field->length)
                       ? text + field->length
                       : NULL;
        else if (field->kind == FIELD_AOI)
            text = parse_aoi(run->aois, text, separator, &values->aoi);
        else
            text = skip_cell(text, separator);
        if (!text || field == last)
            return text && is_line_end(text) ? text : NULL;
        if (*text != separator)
            return NULL;
    }
}

void row_run_read(RowRun *run, const Row *row, TrialBuffer *buffer, GString *index)
{
    LineReader *input = run->input;
    if (input->line != run->pattern_line || is_totals_word(row_get_cell(row, 0)))
        return;
    const bool has_time = header_has_role(run->header, COLUMN_ROLE_TIME);
    const bool has_duration = header_has_role(run->header, COLUMN_ROLE_DURATION);
    const bool needs_pooling_check = pooling_check_is_active(run->table->pooling_check);
    RowValues values = {.aoi = AOI_NONE};
    for (ColumnRole role = 0; role < COLUMN_ROLE_COUNT; role++)
        values.numbers[role] = NAN;
    const double *numbers = values.numbers;
    const char *last_index = NULL;
    size_t size;
    for (const char *line = line_reader_get_unread(input, &size), *text_end = line + size, *end;
         !input->error && (end = parse_line(run, line, text_end, &values));) {
        const Fixation *last = &buffer->fixations[buffer->row_count - 1];
        const double start = numbers[COLUMN_ROLE_TIME];
        const Fixation fixation = {numbers[COLUMN_ROLE_X], numbers[COLUMN_ROLE_Y],
                                   has_time ? start : numbers[COLUMN_ROLE_INDEX],
                                   has_duration ? numbers[COLUMN_ROLE_DURATION]
                                                : numbers[COLUMN_ROLE_END] - start,
                                   last->eye};
        const bool may_repeat_last = values.index && fixation.x == last->x && fixation.y == last->y;
        if (fixation.duration < 0 || may_repeat_last)
            break;
        end += 1 + (*end == '\r');
        line_reader_skip(input, end - line);
        line = end;
        trial_buffers_add(run->table->buffers, buffer, fixation, values.aoi);
        if (needs_pooling_check)
            pooling_check_add_row(run->table->pooling_check, buffer, row);
        last_index = values.index;
    }
    if (last_index)
        g_string_append_len(g_string_truncate(index, 0), last_index,
                            (gssize)strspn(last_index, G_CSET_DIGITS));
    if (input->line > run->pattern_line)
        run->retry_line = run->retry_delay = 0;
}
