#include "import/text/column.h"

#include "base/text.h"
#include "import/text/row.h"

#include <string.h>

enum {
    MAX_UNIT_LENGTH = 64, /* with its brackets and spaces */
    MAX_VARIANT_COUNT = 7,
};

static void clear_column(void *data)
{
    InputColumn *column = data;
    g_free(column->name);
    g_free(column->key);
}

GArray *columns_new(void)
{
    GArray *columns = g_array_new(false, false, sizeof(InputColumn));
    g_array_set_clear_func(columns, clear_column);
    return columns;
}

/* Writes at most `length` bytes and a terminator, and returns where that is. */
static char *write_key(char *key, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (text[i] == NO_BREAK_SPACE[0] && text[i + 1] == NO_BREAK_SPACE[1])
            i++;
        else if (g_ascii_isalnum(text[i]) || (signed char)text[i] < 0)
            *key++ = (char)(text[i] | (g_ascii_isupper(text[i]) ? 0x20 : 0));
    }
    *key = '\0';
    return key;
}

Unit unit_find(const char *text)
{
    /* Micro is the Greek letter in either case, the micro sign, or that sign in Latin-1. MCS, DACS
     * and ADCS are Tobii's coordinate systems. */
    static const char variants[UNIT_PERCENT + 1][MAX_VARIANT_COUNT][sizeof "milliseconds"] = {
        [UNIT_S] = {"s", "sec", "secs", "seconds"},
        [UNIT_MS] = {"ms", "msec", "millis", "milliseconds"},
        [UNIT_US] = {"us", "\u03BCs", "\u039Cs", "\u00B5s", "\xB5s", "usec", "microseconds"},
        [UNIT_NS] = {"ns", "nanoseconds"},
        [UNIT_PX] = {"px", "pix", "pixel", "pixels", "mcspx", "dacspx", "adcspx"},
        [UNIT_NORMALISED] = {"norm", "normalized", "normalised", "mcsnorm", "dacsnorm"},
        [UNIT_PERCENT] = {"percent", "percents", "pct"},
    };
    char key[MAX_UNIT_LENGTH + 1];
    const size_t length = strlen(text);
    if (length > MAX_UNIT_LENGTH)
        return UNIT_UNKNOWN;
    if (write_key(key, text, length) == key)
        return strchr(text, '%') ? UNIT_PERCENT : UNIT_UNKNOWN;
    for (Unit unit = UNIT_S; unit <= UNIT_PERCENT; unit++)
        for (int i = 0; i < MAX_VARIANT_COUNT && *variants[unit][i]; i++)
            if (*key == *variants[unit][i] && strcmp(key, variants[unit][i]) == 0)
                return unit;
    return UNIT_UNKNOWN;
}

/* Where a unit would start: at the last bracket, or else at the last word. */
static const char *find_unit_start(const char *heading)
{
    const char *word = NULL, *bracket = NULL;
    for (const char *c = heading + (*heading != '\0'); *c; c++) {
        if (*c == '(' || *c == '[')
            bracket = c;
        else if (c[1] && (*c == ' ' || *c == '_' || *c == '.' || *c == '-' ||
                          (g_ascii_islower(c[-1]) && g_ascii_isupper(*c))))
            word = c;
    }
    return bracket ? bracket : word;
}

void columns_add(GArray *columns, const char *heading)
{
    const char *part = find_unit_start(heading);
    const Unit unit = part ? unit_find(part) : UNIT_UNKNOWN;
    const size_t length = unit ? (size_t)(part - heading) : strlen(heading);
    const InputColumn column = {g_strdup(heading), g_malloc(length + 1), unit,
                                unit && strstr(part, "MCS")};
    write_key(column.key, heading, length);
    g_array_append_val(columns, column);
}

static int get_preference(const InputColumn *column, const InputColumn *expected)
{
    const bool prefers_media = !strstr(expected->name, "ADCS");
    return column->unit >= UNIT_NORMALISED ? 1 : column->is_media_relative == prefers_media ? 3 : 2;
}

static bool has_key(const InputColumn *column, const InputColumn *expected)
{
    const char *actual = column->key, *key = expected->key;
    for (; *key && *key == *actual; key++)
        actual++;
    return !*key && (!*actual || g_str_has_suffix(expected->name, " *"));
}

int columns_find(const GArray *columns, const InputColumn *expected)
{
    int best_index = -1, best_preference = 0;
    for (guint i = 0; i < columns->len && *expected->key; i++) {
        const InputColumn *column = &g_array_index(columns, InputColumn, i);
        if (has_key(column, expected) && get_preference(column, expected) > best_preference) {
            best_index = (int)i;
            best_preference = get_preference(column, expected);
        }
    }
    return best_index;
}

int columns_find_by_option(const GArray *columns, const char *text)
{
    for (guint i = 0; i < columns->len; i++)
        if (strcmp(g_array_index(columns, InputColumn, i).name, text) == 0)
            return (int)i;
    guint64 number;
    if (columns->len && g_ascii_string_to_unsigned(text, 10, 1, columns->len, &number, NULL))
        return (int)number - 1;
    return columns_find_by_name(columns, text);
}

int columns_find_by_name(const GArray *columns, const char *text)
{
    g_autoptr(GArray) typed = columns_new();
    columns_add(typed, text);
    return columns_find(columns, &g_array_index(typed, InputColumn, 0));
}

char *columns_format_list(const GArray *columns)
{
    enum {
        MAX_COUNT = 40
    };
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < columns->len; i++)
        if (*g_array_index(columns, InputColumn, i).name)
            g_ptr_array_add(names, g_array_index(columns, InputColumn, i).name);
    return text_join_list((const char *const *)names->pdata, (int)names->len, MAX_COUNT);
}
