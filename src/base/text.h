/* UTF-8 text as people type and read it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* As memcmp() == 0, without a call: cells and names are a few bytes long, and come by the million.
 */
static inline bool are_bytes_equal(const char *a, const char *b, size_t length)
{
    if (length < 4)
        return length == 0 ||
               (a[0] == b[0] && a[length / 2] == b[length / 2] && a[length - 1] == b[length - 1]);
    if (length <= 8)
        return memcmp(a, b, 4) == 0 && memcmp(a + length - 4, b + length - 4, 4) == 0;
    for (size_t i = 0; i + 8 < length; i += 8)
        if (memcmp(a + i, b + i, 8) != 0)
            return false;
    return memcmp(a + length - 8, b + length - 8, 8) == 0;
}

/* Reads one character and moves past it. Invalid bytes and control characters read as '?'. */
gunichar text_read_character(const char **text);

/* Terminal cells: 0 for combining marks, 2 for wide characters, else 1. */
int get_character_width(gunichar character);
int text_get_width(const char *text);

/* The end of a text that fits in this many cells, with one to spare for "…" if it is not all. */
const char *text_get_tail(const char *text, int width);

/* A copy that is safe to print. */
char *text_make_printable(const char *text);

/* The whole text as a finite number, with a decimal point or comma. */
bool text_parse_number(const char *text, double *number);

/* As "%.*f" for up to 15 digits, but never "-0", written at the end of the buffer. Tables hold
 * millions of numbers, and printf would cost more than computing them. */
enum {
    FIXED_POINT_SIZE = 48,
};
char *format_fixed_point(char buffer[FIXED_POINT_SIZE], double number, int decimals);

/* For "%d scanpath%s". */
const char *get_plural_suffix(long count);

/* "A", "A and B", "A, B and C"; past `most` names, "A, B and 7 more". */
char *text_join_list(const char *const *names, int count, int max_names);

/* Quotes a word, if need be, so that the shell reads it back whole. */
char *shell_quote(const char *word);

/* The words as a line, each quoted if need be. */
char *shell_join(const char *const *words);
