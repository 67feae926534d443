/* Sorting, filtering and the attribute columns, which every table gets from its model. */
#include "support/support.h"

typedef struct {
    int number;
    const Path *path;
} NamedPath;

static int compare_longest_first(const void *a, const void *b)
{
    const NamedPath *first = a, *second = b;
    const int difference = second->path->length - first->path->length;
    return difference != 0 ? difference : first->number - second->number;
}

TEST(sorting_and_filtering_agree_with_a_naive_version)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 20; round++) {
        NamedPath rows[30];
        g_autoptr(GString) file = g_string_new(NULL);
        for (int i = 0; i < (int)G_N_ELEMENTS(rows); i++) {
            rows[i] = (NamedPath){i + 1, create_random_path(random, 2, 9, 4, true)};
            g_string_append_printf(file, "S%d: %s\n", i + 1, format_path(rows[i].path));
        }
        const char *pattern = format_path(create_random_path(random, 2, 2, 4, true));
        const json_t *result = run_json("load %s; paths; sort visits --descending; filter %s",
                                        create_scratch_file("rows.txt", file->str), pattern);
        qsort(rows, G_N_ELEMENTS(rows), sizeof *rows, compare_longest_first);
        size_t count = 0;
        for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
            if (!strstr(format_path(rows[i].path), pattern))
                continue;
            const json_t *row = json_array_get(get_json(result, "paths"), count++);
            assert_int_equal(strtol(get_text(row, "name") + 1, NULL, 10), rows[i].number);
        }
        assert_int_equal(json_array_size(get_json(result, "paths")), count);
    }
}

TEST(names_sort_naturally_and_undefined_values_come_last)
{
    assert_string_equal(get_text(run_json("sample; paths; sort name --descending"), "paths.0.name"),
                        "S10");
    const char *data =
        create_scratch_file("gaps.csv", "participant,aoi,duration\nP1,A,\nP2,A,100\nP3,A,300\n");
    for (int descending = 0; descending <= 1; descending++) {
        const json_t *result = run_json("load %s; metrics; sort 'mean fixation' %s", data,
                                        descending ? "--descending" : "");
        assert_string_equal(get_text(result, "metrics.0.name"), descending ? "P3" : "P2");
        assert_string_equal(get_text(result, "metrics.2.name"), "P1");
    }
    assert_contains(run_error("sample; paths; sort lenght"), "`length`");
    assert_contains(run_error("sample; lcs S1 S2; sort name"), "no list");
}

TEST(a_change_keeps_the_order_the_filter_and_the_row)
{
    const char *screen = run_screen("sample\npaths\nsort visits\nfilter CDC\nrow S6\ndrop S6");
    assert_contains(screen, "▸-S6");
    assert_true(strstr(screen, "S9") < strstr(screen, "S7"));
    assert_null(strstr(screen, "S8"));
}

TEST(a_view_that_cannot_be_recomputed_returns_after_undo)
{
    assert_contains(run_screen("sample\nlcs S1 S2\ndrop S1"), "Each row is the AoIs");
    assert_string_equal(run_screen("sample\nlcs S1 S2\ndrop S1\nundo"),
                        run_screen("sample\nlcs S1 S2"));
    assert_contains(
        run_error("sample; lcs S1 S2; drop S1; export %s", create_scratch_file("x.csv", NULL)),
        "S1");
}

TEST(export_says_whether_the_filter_applied)
{
    const char *path = create_scratch_file("filtered.csv", NULL);
    assert_contains(
        get_text(run_json("sample shop; paths; filter P01; export %s --force", path), "message"),
        "with only");
    assert_contains(
        get_text(run_json("sample shop; timeline; filter P01; export %s --force", path), "message"),
        "with every");
    assert_contains(run_csv("sample shop; timeline; filter P01"), "P12");
}

TEST(rows_of_scanpaths_have_their_attributes_as_columns)
{
    const char *data =
        create_scratch_file("design.csv", "participant,stimulus,aoi,age,code,length\n"
                                          "P1,s,A,31,007,long\nP2,s,B,4.5,12,short\n");
    static const char *const commands[] = {"paths", "metrics",  "metrics --by both", "fixations",
                                           "mds",   "outliers", "quality",           "timeline"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const char *csv = run_csv("sample shop; %s", commands[i]);
        g_autofree char *header = g_strdup_printf(",%.*s,", (int)strcspn(csv, "\n"), csv);
        assert_contains(header, ",participant,");
        assert_contains(header, ",stimulus,");
        assert_contains(header, ",expertise,");
    }
    const json_t *paths = run_json("load %s --group age --group code --group length; paths", data);
    assert_near(get_number(paths, "paths.1.age"), 4.5, 0);
    assert_string_equal(json_string_value(get_json(paths, "paths.0.code")), "007");
    assert_string_equal(get_text(paths, "paths.0.attribute_length"), "long");
    assert_near(get_number(paths, "paths.0.length"), 1, 0);
}

TEST(a_dropped_scanpath_of_several_rows_leaves_one_in_their_position)
{
    const char *setup = "add P AB; add Q CDC; add R AD; add S BA; add T DB\nfixations\n";
    const char *const changes[] = {"drop Q\ndrop S", "drop S Q; fixations"};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        assert_true(g_regex_match_simple("  P .*\n- Q .*\n  R .*\n  R .*\n- S .*\n  T ",
                                         run_screen("%s%s", setup, changes[i]), 0, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_scanpath_of_several_rows_leaves_one_in_their_position),
        cmocka_unit_test(sorting_and_filtering_agree_with_a_naive_version),
        cmocka_unit_test(names_sort_naturally_and_undefined_values_come_last),
        cmocka_unit_test(a_change_keeps_the_order_the_filter_and_the_row),
        cmocka_unit_test(a_view_that_cannot_be_recomputed_returns_after_undo),
        cmocka_unit_test(export_says_whether_the_filter_applied),
        cmocka_unit_test(rows_of_scanpaths_have_their_attributes_as_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
