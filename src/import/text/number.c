#include "import/text/number.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum {
    MAX_NUMBER_LENGTH = 64,
};

bool text_is_missing(const char *text)
{
    static const char *const words[] = {"", ".", "-", "NA", "N/A", "#N/A", "NaN", "null", "None"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if ((*text | 0x20) == (*words[i] | 0x20) && g_ascii_strcasecmp(text, words[i]) == 0)
            return true;
    return false;
}

bool attribute_is_missing(const char *text)
{
    return text_is_missing(text) && g_ascii_strcasecmp(text, "None") != 0;
}

/* 1,250,000.5 and 1.250,5 and 1 250,5: groups of three, then perhaps another mark and a fraction.
 */
static bool parse_grouped_number(LineReader *input, const char *text, double *number)
{
    g_autoptr(GMatchInfo) match = NULL;
    static GRegex *grouped;
    if (!grouped)
        grouped = g_regex_new("^(-?[1-9]\\d{0,2}([,.' ]|\xC2\xA0|\xE2\x80\xAF)\\d{3}(?:\\2\\d{3})*)"
                              "((?!\\2)[.,]\\d+)?$",
                              G_REGEX_RAW, 0, NULL);
    int whole_end;
    if (strlen(text) >= MAX_NUMBER_LENGTH || !g_regex_match(grouped, text, 0, &match) ||
        !g_match_info_fetch_pos(match, 1, NULL, &whole_end))
        return false;
    char digits[MAX_NUMBER_LENGTH], *end = digits;
    for (int i = 0; text[i]; i++)
        if (i >= whole_end || text[i] == '-' || g_ascii_isdigit(text[i]))
            *end++ = text[i];
    *end = '\0';
    if (text[whole_end])
        input->marks[text[whole_end] == ','].is_confirmed = true;
    else if (strchr(text, '.'))
        input->marks[1].is_confirmed = true;
    return text_parse_number(digits, number);
}

static bool could_group_thousands(const char *text, const char *mark)
{
    text += *text == '-';
    return mark - text <= 3 && *text != '0' && strlen(mark + 1) == 3;
}

/* Records how a plain number uses `mark`, and returns its value. */
static double resolve_decimal_mark(LineReader *input, const char *text, double number,
                                   const char *mark)
{
    if (!mark) {
        input->integer_columns |= number != 0 ? input->column : 0;
        return number;
    }
    DecimalMark *use = &input->marks[*mark == ','];
    if ((use->is_confirmed && !input->decimal) || !could_group_thousands(text, mark))
        use->is_confirmed = true;
    else if (input->decimal && *mark != input->decimal)
        return round(number * 1000);
    else if (!use->ambiguous_line && !input->decimal)
        use->ambiguous_line = input->line;
    use->ambiguous_columns |= input->column;
    return number;
}

double line_reader_parse_number(LineReader *input, const char *text, const char *what)
{
    double number;
    const char *mark;
    if (parse_plain_number(text, &number, &mark))
        return resolve_decimal_mark(input, text, number, mark);
    if (text_is_missing(text))
        return NAN;
    if (text_parse_number(text, &number)) {
        input->marks[0].is_confirmed |= strchr(text, '.') != NULL;
        input->marks[1].is_confirmed |= strchr(text, ',') != NULL;
        return number;
    }
    if (parse_grouped_number(input, text, &number))
        return number;
    line_reader_set_error(input, "%s should be a number, but is '%.40s'.", what, text);
    return NAN;
}

double line_reader_parse_time(LineReader *input, const char *text, const char *what)
{
    if (!strchr(text, ':'))
        return line_reader_parse_number(input, text, what);
    /* Excel shows a time with a fraction as minutes and seconds: 01:02.5. */
    const bool hourless = strchr(text, ':') == strrchr(text, ':') && strpbrk(text, ".,");
    const char *date = strchr(text, '-') ? "" : hourless ? "1970-01-01T00:" : "1970-01-01T";
    g_autofree char *stamp = g_strconcat(date, text[1] == ':' ? "0" : "", text, NULL);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(stamp, utc);
    if (!time)
        return line_reader_parse_number(input, text, what);
    return 1000 * (double)g_date_time_to_unix(time) + g_date_time_get_microsecond(time) / 1000.0;
}

char *format_attribute_value(const LineReader *input, const char *text)
{
    double number;
    const char *mark;
    char *value = g_strdup(text);
    if (!parse_plain_number(text, &number, &mark) || !mark)
        return value;
    const bool is_ambiguous = could_group_thousands(text, mark);
    if (is_ambiguous && input->decimal && *mark != input->decimal)
        memmove(value + (mark - text), mark + 1, strlen(mark + 1) + 1);
    else if (!is_ambiguous || input->decimal || input->marks[1].is_confirmed)
        value[mark - text] = '.';
    return value;
}

bool line_reader_has_thousands_commas(const LineReader *input)
{
    return input->marks[0].is_confirmed && !input->workbook && input->marks[1].ambiguous_line &&
           !input->marks[1].is_confirmed;
}

void line_reader_check_decimals(LineReader *input)
{
    const DecimalMark *point = &input->marks[0], *comma = &input->marks[1];
    const bool is_comma_ambiguous = comma->ambiguous_line && !comma->is_confirmed;
    /* Three decimals throughout are usual; beside whole numbers, they look like thousands. */
    const bool is_point_ambiguous =
        point->ambiguous_line && !point->is_confirmed &&
        (comma->is_confirmed || (point->ambiguous_columns & input->integer_columns));
    if (!is_comma_ambiguous && !is_point_ambiguous)
        return;
    input->line = (is_comma_ambiguous ? comma : point)->ambiguous_line;
    line_reader_set_error(
        input,
        "A number written like 1%c250 may be over a thousand, or just over one. Say which "
        "mark comes before decimals: `--decimal point` or `--decimal comma`.",
        is_comma_ambiguous ? ',' : '.');
}
