/* The fast paths for rows against the general reader. They take lines that end in LF or CRLF, so
 * the same table with CR alone is read without them. */
#include "support/sources.h"
#include "support/support.h"

#include "import/import.h"
#include "import/text/name_cache.h"
#include "import/text/row.h"

#include <string.h>

enum {
    TABLE_COUNT = 600,
    ROW_COUNT = 400, /* the first 120 lines never take a fast path */
};

typedef struct {
    GRand *random;
    const char *separator;
    bool quotes_text;
    const char *fraction; /* the end of each position */
    double fault_rate;    /* of a cell */
    int trial, fixation, time;
} TableWriter;

static const char *choose_word(GRand *random, const char *const *words)
{
    int count = 0;
    while (words[count])
        count++;
    return words[g_rand_int_range(random, 0, count)];
}
#define CHOOSE(random, ...) choose_word(random, (const char *const[]){__VA_ARGS__, NULL})

static char *format_text_cell(const TableWriter *writer, const char *heading)
{
    GRand *random = writer->random;
    if (g_str_equal(heading, "participant"))
        return writer->trial / 3 == 2 ? g_strdup("Sum") : g_strdup_printf("P%d", writer->trial / 3);
    if (g_str_equal(heading, "stimulus") || g_str_equal(heading, "block"))
        return g_strdup_printf("page %d", writer->trial % 3);
    if (g_str_equal(heading, "condition") || g_str_equal(heading, "eye"))
        return g_strdup(writer->trial % 2 ? "left" : "right");
    if (g_str_equal(heading, "event"))
        return g_strdup(g_rand_int_range(random, 0, 30) ? "fixation" : "saccade");
    if (g_str_equal(heading, "aoi") || g_str_equal(heading, "word"))
        return g_strdup(CHOOSE(random, "A", "menu", "", "NA", "search_results_left", "caf\u00E9"));
    return NULL;
}

static char *format_number_cell(const TableWriter *writer, const char *heading)
{
    if (g_str_equal(heading, "x") || g_str_equal(heading, "y"))
        return g_strdup_printf("%d%s", 300 * g_rand_int_range(writer->random, 0, 4),
                               writer->fraction);
    const int value = g_str_equal(heading, "start")      ? writer->time
                      : g_str_equal(heading, "end")      ? writer->time + 100
                      : g_str_equal(heading, "duration") ? g_rand_int_range(writer->random, 98, 102)
                      : g_str_equal(heading, "trial")    ? writer->trial
                                                         : writer->fixation;
    return g_strdup_printf("%d", value);
}

static void append_cell(const TableWriter *writer, GString *table, const char *heading)
{
    g_autofree char *text = format_text_cell(writer, heading);
    g_autofree char *number = text ? NULL : format_number_cell(writer, heading);
    if (g_rand_double(writer->random) < writer->fault_rate)
        g_string_append(table, CHOOSE(writer->random, "", "NA", " 7 ", "-5", "1.250", "\"1,250\"",
                                      "1e2", "0", "7.", "\"7\"", "\"a\"\"b\"", "Total", "# x", "P1",
                                      "\uFEFF7", "1234567890123456", "a\"b\"", "\"\""));
    else if (text && writer->quotes_text)
        g_string_append_printf(table, "\"%s\"", text);
    else
        g_string_append(table, text ? text : number);
}

static GString *write_random_table(GRand *random)
{
    TableWriter writer = {random, CHOOSE(random, ",", ",", "\t", ";"), g_rand_boolean(random),
                          CHOOSE(random, "", "", ".5", ".125"),
                          g_rand_int_range(random, 0, 3) * 1e-3};
    g_auto(GStrv) headings = g_strsplit(
        CHOOSE(random, "participant stimulus condition aoi start duration",
               "participant stimulus x y start duration word", "start x y",
               "fixation participant trial x y duration aoi", "row participant block x y start end",
               "word x y duration block row", "participant eye event start duration x y",
               "participant stimulus duration aoi block"),
        " ", 0);
    GString *table = g_string_new(NULL);
    g_autofree char *header = g_strjoinv(writer.separator, headings);
    g_string_append_printf(table, "%s\n", header);
    for (int row = 0; row < ROW_COUNT; row++) {
        const bool starts_trial = g_rand_int_range(random, 0, 40) == 0;
        writer.trial += starts_trial;
        writer.fixation = starts_trial ? 0 : writer.fixation + (g_rand_int_range(random, 0, 9) > 0);
        writer.time =
            starts_trial ? 0 : writer.time + (g_str_has_prefix(header, "start") ? 20 : 130);
        for (char **heading = headings; *heading; heading++) {
            append_cell(&writer, table, *heading);
            g_string_append(table, heading[1] ? writer.separator : "\n");
        }
        if (g_rand_double(random) < 3 * writer.fault_rate)
            g_string_append_printf(table, "%s\n",
                                   CHOOSE(random, "", ",,,", header, "# note", "P1"));
    }
    return table;
}

/* Everything that was read, or the error. */
static char *describe_table(const GString *table, const char *line_end, int *success_count)
{
    g_auto(GStrv) lines = g_strsplit(table->str, "\n", 0);
    g_autofree char *text = g_strjoinv(line_end, lines);
    g_autoptr(GError) error = NULL;
    g_autoptr(Source) source = import_bytes("data.csv", text, strlen(text), NULL, &error);
    *success_count += source != NULL;
    return source ? g_strconcat(format_source(source), format_implicit_attributes(source),
                                format_source_notices(source), NULL)
                  : g_strdup(error->message);
}

TEST(fast_paths_read_what_the_general_reader_does)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int success_count = 0;
    for (int i = 0; i < TABLE_COUNT; i++) {
        g_autoptr(GString) table = write_random_table(random);
        g_autofree char *expected = describe_table(table, "\r", &success_count);
        g_autofree char *actual = describe_table(table, i % 2 ? "\n" : "\r\n", &(int){0});
        assert_string_equal(actual, expected);
    }
    assert_in_range(success_count, TABLE_COUNT / 3, TABLE_COUNT - 1);
}

TEST(cells_are_split_as_by_a_naive_split)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_auto(Row) row = {0};
    for (int i = 0; i < 2000; i++) {
        char line[40] = "";
        for (int j = g_rand_int_range(random, 0, sizeof line - 1); j >= 0; j--)
            line[j] = "ab, \t"[g_rand_int_range(random, 0, 5)];
        const char separator = i % 2 ? ',' : ' ';
        row_split(&row, line, separator);
        g_auto(GStrv) cells = g_strsplit_set(line, separator == ' ' ? " \t" : ",", 0);
        int count = 0;
        for (char **cell = cells; *cell; cell++)
            if (**cell || separator != ' ')
                assert_string_equal(row_get_cell(&row, count++), g_strstrip(*cell));
        assert_int_equal(row.count, MAX(count, 1));
    }
}

TEST(the_name_cache_never_confuses_names)
{
    g_autofree NameCache *cache = g_new0(NameCache, 1);
    for (size_t length = 1; length <= MAX_CACHED_NAME_LENGTH + 1; length++) {
        g_autofree char *name = g_strnfill(length, 'a');
        name_cache_add(cache, name, length, 7);
        Aoi aoi;
        assert_int_equal(name_cache_find(cache, name, length, &aoi) && aoi == 7,
                         length <= MAX_CACHED_NAME_LENGTH);
        for (size_t i = 0; i < length; i++) {
            g_autofree char *other = g_strdup(name);
            other[i] = 'b';
            assert_false(are_bytes_equal(name, other, length));
            assert_false(name_cache_find(cache, other, length, &aoi));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fast_paths_read_what_the_general_reader_does),
        cmocka_unit_test(cells_are_split_as_by_a_naive_split),
        cmocka_unit_test(the_name_cache_never_confuses_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
