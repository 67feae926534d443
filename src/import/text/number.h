/* Numbers in cells, as programs and spreadsheets in any country write them. */
#pragma once

#include "import/text/line_reader.h"

enum {
    EXACT_DIGITS = 15,
};

static inline const char *append_digits(const char *text, guint64 *value, guint64 *scale)
{
    for (guint64 digit; (digit = (guchar)*text - (guint64)'0') <= 9; text++, *scale *= 10)
        *value = 10 * *value + digit;
    return text;
}

/* Digits with at most one point or comma, which is nearly every cell. Returns their end, or NULL.
 * Dividing one exact whole number by another rounds just as strtod does, and is much faster. */
static inline const char *scan_plain_number(const char *text, char separator, double *number,
                                            const char **mark)
{
    const char *digits = text + (*text == '-');
    guint64 value = 0, scale = 1;
    const char *c = append_digits(digits, &value, &(guint64){0});
    *mark = NULL;
    *number = (double)(gint64)value;
    if (*c != separator && (*c == '.' || *c == ',') && c > digits) {
        *mark = c;
        c = append_digits(c + 1, &value, &scale);
        *number = (double)(gint64)value / (double)(gint64)scale;
    }
    if (G_UNLIKELY(digits > text))
        *number = -*number;
    return c > digits && c - digits <= EXACT_DIGITS ? c : NULL;
}

static inline bool parse_plain_number(const char *text, double *number, const char **mark)
{
    const char *end = scan_plain_number(text, '\0', number, mark);
    return end && !*end;
}

/* Whether a plain number in `column` tells nothing new about the file's decimal mark. If so, it
 * need not go through line_reader_parse_number(). */
static inline bool line_reader_knows_notation(const LineReader *input, guint64 column,
                                              double number, const char *mark)
{
    if (!mark)
        return (input->integer_columns & column) || number == 0;
    return input->decimal ? *mark == input->decimal : input->marks[*mark == ','].is_confirmed;
}

/* The number in a cell, NAN if the cell is empty or says "missing"; else a failure, and NAN. */
double line_reader_parse_number(LineReader *input, const char *text, const char *what);

/* Likewise, but a time of day or a date and time becomes milliseconds. */
double line_reader_parse_time(LineReader *input, const char *text, const char *what);

/* At the end of a file: fails if 1,250 was read as a fraction and nothing else in the file bears
 * that out. */
void line_reader_check_decimals(LineReader *input);

/* Whether decimal points elsewhere in the file show that its 1,250 is over a thousand. */
bool line_reader_has_thousands_commas(const LineReader *input);

/* A copy of the cell; if it is a number with a decimal comma, with a point instead. */
char *format_attribute_value(const LineReader *input, const char *text);

/* Whether a cell is one of the ways to write "no value": NA, a dot, a dash... */
bool text_is_missing(const char *text);

/* Likewise for an attribute, of which "None" is a likely value. */
bool attribute_is_missing(const char *text);
