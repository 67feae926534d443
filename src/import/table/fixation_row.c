#include "import/table/fixation_row.h"

#include "import/table/column_validation.h"
#include "import/table/preamble.h"

#include <math.h>
#include <string.h>

/* Pupil Labs find data useful above about this. */
static const double min_confidence = 0.6;

RowParser row_parser_new(ReaderContext *context)
{
    const TableFormat *format = context->header->format;
    return (RowParser){*context->header,
                       context,
                       format_get_alternatives(format, "keep"),
                       format_get_alternatives(format, "skip"),
                       format_get_alternatives(format, "sensor"),
                       format_get_alternatives(format, "invalid")};
}

void row_parser_clear(RowParser *parser)
{
    g_strfreev(parser->keep);
    g_strfreev(parser->skip);
    g_strfreev(parser->sensors);
    g_strfreev(parser->invalid_codes);
}

static inline __attribute__((always_inline)) double parse_number(const RowParser *parser,
                                                                 const Row *row, ColumnRole role)
{
    if (!header_has_role(&parser->header, role))
        return NAN;
    LineReader *input = parser->context->input;
    size_t length;
    const char *cell = row_get_raw_cell(row, parser->header.indices[role], &length);
    double number;
    const char *mark;
    return scan_plain_number(cell, parser->header.separator, &number, &mark) == cell + length &&
                   line_reader_knows_notation(input, ROLE_BIT(role), number, mark)
               ? number
               : header_parse_number(&parser->header, input, row, role);
}

static bool is_cell_among(const RowParser *parser, const Row *row, ColumnRole role, GStrv words)
{
    return *words &&
           g_strv_contains((const char *const *)words, header_get_cell(&parser->header, row, role));
}

bool row_has_kept_type(const RowParser *parser, const Row *row)
{
    return !header_has_role(&parser->header, COLUMN_ROLE_TYPE) ||
           (header_keeps_row(&parser->header, parser->keep, row) &&
            !is_cell_among(parser, row, COLUMN_ROLE_TYPE, parser->skip));
}

Eye row_parse_eye(const RowParser *parser, const Row *row)
{
    if (!header_has_role(&parser->header, COLUMN_ROLE_EYE))
        return EYE_UNKNOWN;
    const char *text = header_get_cell(&parser->header, row, COLUMN_ROLE_EYE),
               *space = strrchr(text, ' ');
    const char letter = g_ascii_tolower(space && strlen(space) == 2 ? space[1] : *text);
    return letter == 'l' ? EYE_LEFT : letter == 'r' ? EYE_RIGHT : EYE_UNKNOWN;
}

static bool has_equal_cells(const Header *header, const Row *row, ColumnRole a, ColumnRole b)
{
    return strcmp(header_get_cell(header, row, a), header_get_cell(header, row, b)) == 0;
}

/* A tracker that averages the eyes writes one position for both, which either lost eye corrupts. */
static bool is_marked_invalid(const RowParser *parser, const Row *row, ColumnRole x)
{
    const Header *header = &parser->header;
    for (int eye = 0; eye < 2; eye++) {
        const ColumnRole eye_x = COLUMN_ROLE_LEFT_X + 2 * eye;
        if (is_cell_among(parser, row, COLUMN_ROLE_LEFT_VALIDITY + eye, parser->invalid_codes) &&
            has_equal_cells(header, row, x, eye_x) &&
            has_equal_cells(header, row, x + 1, eye_x + 1))
            return true;
    }
    return false;
}

static Point parse_position(const RowParser *parser, const Row *row, ColumnRole x)
{
    if (*parser->invalid_codes && is_marked_invalid(parser, row, x))
        return (Point){NAN, NAN};
    return (Point){parse_number(parser, row, x), parse_number(parser, row, x + 1)};
}

static bool is_lost(Point position)
{
    return isnan(position.x + position.y) ||
           (position.x == position.y && (position.x == 0 || position.x == -1));
}

Fixation row_parse_fixation(const RowParser *parser, const Row *row)
{
    const Header *header = &parser->header;
    Point position =
        header_has_role(header, COLUMN_ROLE_X) || header_has_role(header, COLUMN_ROLE_Y)
            ? parse_position(parser, row, COLUMN_ROLE_X)
            : (Point){NAN, NAN};
    for (ColumnRole x = COLUMN_ROLE_LEFT_X; x <= COLUMN_ROLE_RIGHT_X; x += 2)
        if (header_has_role(header, x) && is_lost(position))
            position = parse_position(parser, row, x);
    Fixation fixation = {position.x, position.y, parse_number(parser, row, COLUMN_ROLE_TIME),
                         parse_number(parser, row, COLUMN_ROLE_DURATION),
                         row_parse_eye(parser, row)};
    if (isnan(fixation.x + fixation.y) ||
        parse_number(parser, row, COLUMN_ROLE_CONFIDENCE) < min_confidence)
        fixation.x = fixation.y = NAN;
    if (!header_has_role(header, COLUMN_ROLE_DURATION))
        fixation.duration = parse_number(parser, row, COLUMN_ROLE_END) - fixation.start;
    if (fixation.duration < 0)
        line_reader_set_error(parser->context->input, "A fixation cannot last %g.",
                              fixation.duration);
    double index;
    if (!header_has_role(header, COLUMN_ROLE_TIME) &&
        row_parse_number(row, header->indices[COLUMN_ROLE_INDEX], &index))
        fixation.start = index;
    if (header_has_role(header, COLUMN_ROLE_INSIDE))
        fixation.off_surface = parse_flag(header_get_cell(header, row, COLUMN_ROLE_INSIDE)) == 0;
    return fixation;
}

/* iMotions lists the sensors of a row with bars between. */
static bool is_from_tracker(const RowParser *parser, const Row *row)
{
    for (const char *cell = header_get_cell(&parser->header, row, COLUMN_ROLE_SENSOR);; cell++) {
        const size_t length = strcspn(cell, "|");
        for (char **sensor = parser->sensors; *sensor; sensor++)
            if (strncmp(cell, *sensor, length) == 0 && !(*sensor)[length])
                return true;
        cell += length;
        if (!*cell)
            return false;
    }
}

void row_count_sample(const RowParser *parser, const Row *row, SampleCounter *sample_counter)
{
    const Header *header = &parser->header;
    if ((header_has_role(header, COLUMN_ROLE_SAMPLED) &&
         !*header_get_cell(header, row, COLUMN_ROLE_SAMPLED)) ||
        (header_has_role(header, COLUMN_ROLE_SENSOR) && !is_from_tracker(parser, row)))
        return;
    const char *value = header_get_cell(header, row, COLUMN_ROLE_TRACKED);
    const char *digit = strpbrk(value, "123456789");
    const bool is_minus_one = *value == '-' && value[1] == '1' && !g_ascii_isdigit(value[2]) &&
                              !strpbrk(value + 2, "123456789");
    sample_counter_add(sample_counter, parse_number(parser, row, COLUMN_ROLE_SAMPLE_TIME),
                       digit && !is_minus_one &&
                           *header_get_cell(header, row, COLUMN_ROLE_TYPE) != 'B');
}

/* These columns only describe the trial, so a cell that is no number is not an error. */
static bool parse_pair(const RowParser *parser, const Row *row, ColumnRole first, Point *pair)
{
    Point parsed;
    if (!row_parse_number(row, parser->header.indices[first], &parsed.x) ||
        !row_parse_number(row, parser->header.indices[first + 1], &parsed.y))
        return false;
    *pair = parsed;
    return true;
}

void row_read_trial_facts(const RowParser *parser, const Row *row, TrialBuffer *buffer)
{
    const Header *header = &parser->header;
    Source *source = parser->context->source;
    const bool is_media_relative =
        header_has_role(header, COLUMN_ROLE_X) &&
        g_array_index(header->columns, InputColumn, header->indices[COLUMN_ROLE_X])
            .is_media_relative;
    Point times, position, media_size = {0}, size;
    if (parse_pair(parser, row, COLUMN_ROLE_TRIAL_START, &times))
        buffer->duration = times.y - times.x;
    parse_pair(parser, row, COLUMN_ROLE_MEDIA_WIDTH, &media_size);
    if (!is_media_relative && parse_pair(parser, row, COLUMN_ROLE_MEDIA_X, &position)) {
        buffer->placement = (Placement){true, {position.x, position.y, media_size.x, media_size.y}};
        parse_pair(parser, row, COLUMN_ROLE_IMAGE_WIDTH, &buffer->placement.image_size);
    }
    if (option_get_text(parser->context->options, "--screen"))
        return;
    if ((is_media_relative && parse_pair(parser, row, COLUMN_ROLE_MEDIA_WIDTH, &size)) ||
        parse_pair(parser, row, COLUMN_ROLE_WIDTH, &size)) {
        set_size_if_unset(&source->screen, size);
        if (buffer->stimulus)
            set_size_if_unset(&source_add_stimulus(source, buffer->stimulus)->size, size);
    } else if (header_has_role(header, COLUMN_ROLE_SCREEN)) {
        source_parse_screen(source, header_get_cell(header, row, COLUMN_ROLE_SCREEN));
    }
}
