#include "base/text.h"

#include <math.h>
#include <string.h>

enum {
    REPLACEMENT = '?',
};

gunichar text_read_character(const char **text)
{
    const gunichar character = g_utf8_get_char_validated(*text, -1);
    if (!g_unichar_validate(character)) {
        (*text)++;
        return REPLACEMENT;
    }
    *text += g_utf8_skip[(guchar) * *text];

    /* Direction overrides would reorder the rest of the line. */
    const bool reorders = (character >= 0x2028 && character <= 0x202e) ||
                          (character >= 0x2066 && character <= 0x2069);
    return g_unichar_iscntrl(character) || reorders ? REPLACEMENT : character;
}

int get_character_width(gunichar character)
{
    if (character < 0x300)
        return 1;
    if (g_unichar_iszerowidth(character))
        return 0;
    return g_unichar_iswide(character) ? 2 : 1;
}

int text_get_width(const char *text)
{
    int width = 0;
    while (*text) {
        if ((signed char)*text > 0) {
            text++;
            width++;
        } else {
            width += get_character_width(text_read_character(&text));
        }
    }
    return width;
}

const char *text_get_tail(const char *text, int width)
{
    int excess = text_get_width(text) - width;
    for (excess += excess > 0; excess > 0 && *text;)
        excess -= get_character_width(text_read_character(&text));
    return text;
}

char *text_make_printable(const char *text)
{
    GString *printable = g_string_sized_new(strlen(text));
    while (*text)
        g_string_append_unichar(printable, text_read_character(&text));
    return g_string_free(printable, FALSE);
}

bool text_parse_number(const char *text, double *number)
{
    char copy[64];
    const size_t length = g_strlcpy(copy, text, sizeof copy);
    if (length == 0 || length >= sizeof copy || strspn(copy, "0123456789+-.,eE") < length)
        return false;
    char *end;
    *number = g_ascii_strtod(g_strdelimit(copy, ",", '.'), &end);
    return *end == '\0' && isfinite(*number);
}

char *format_fixed_point(char buffer[FIXED_POINT_SIZE], double number, int decimals)
{
    double scale = 1;
    for (int i = 0; i < decimals; i++)
        scale *= 10;
    const double scaled = MIN(fabs(number) * scale, 1e18);
    guint64 digits = (guint64)(gint64)scaled;
    double excess = scaled - (double)(gint64)digits - 0.5;
    /* The product's rounding error decides a seeming tie, and a true one goes to even. */
    if (excess == 0)
        excess = fma(fabs(number), scale, -scaled);
    digits += excess > 0 || (excess == 0 && digits % 2);
    const bool negative = number < 0 && digits > 0;
    char *start = buffer + FIXED_POINT_SIZE;
    *--start = '\0';
    do {
        *--start = (char)('0' + digits % 10);
        digits /= 10;
        if (--decimals == 0)
            *--start = '.';
    } while (digits > 0 || decimals >= 0);
    if (negative)
        *--start = '-';
    return start;
}

const char *get_plural_suffix(long count)
{
    return count == 1 ? "" : "s";
}

char *text_join_list(const char *const *names, int count, int max_names)
{
    GString *list = g_string_new(NULL);
    const int shown = count > max_names + 1 ? max_names : count;
    for (int i = 0; i < shown; i++) {
        if (i > 0)
            g_string_append(list, i == count - 1 ? " and " : ", ");
        g_string_append(list, names[i]);
    }
    if (shown < count)
        g_string_append_printf(list, " and %d more", count - shown);
    return g_string_free(list, FALSE);
}

char *shell_quote(const char *word)
{
    if (*word && *word != '#' && !strpbrk(word, " \t\r\n;'\"\\"))
        return g_strdup(word);
    GString *quoted = g_string_new("\"");
    for (; *word; word++) {
        if (*word == '"' || *word == '\\')
            g_string_append_c(quoted, '\\');
        g_string_append_c(quoted, *word);
    }
    return g_string_free(g_string_append_c(quoted, '"'), FALSE);
}

char *shell_join(const char *const *words)
{
    GString *line = g_string_new(NULL);
    for (; *words; words++) {
        g_autofree char *quoted = shell_quote(*words);
        g_string_append_printf(line, "%s%s", line->len > 0 ? " " : "", quoted);
    }
    return g_string_free(line, FALSE);
}
