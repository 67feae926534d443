#include "support/support.h"

#include <math.h>

#include "analysis/distance.h"
#include "import/import.h"
#include "methods/measures/comparer.h"

static double get_value(const char *line)
{
    return get_number(run_json("%s", line), "value");
}

static double get_cell(const json_t *result, const char *key, int row, int column)
{
    g_autofree char *route = g_strdup_printf("%s.%d.%d", key, row, column);
    return get_number(result, route);
}

static const char *create_random_file(const char *name, int count, int shortest, int longest)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(count);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s\n",
                               format_path(create_random_path(random, shortest, longest, 6, true)));
    return create_scratch_file(name, text->str);
}

TEST(takeuchis_two_strings)
{
    assert_near(get_value("sample takeuchi; distance S1 S2"), 50, 0);
    assert_near(get_value("sample takeuchi; distance S1 S2 --measure cityblock"), 25.4, 1e-6);
    assert_near(get_value("sample takeuchi; distance S1 S2 --measure euclidean"), 21.34333, 1e-5);
    assert_near(get_value("sample takeuchi; distance S1 S2 --measure cityblock --normalise"),
                25.4 / 60, 1e-6);
}

TEST(takeuchis_table_of_costs)
{
    const char *grid = "add S1 ABCDEFGHI; set screen 750x750; grid 3x3; costs --measure";
    const json_t *blocks = run_json("%s cityblock", grid), *lines = run_json("%s euclidean", grid);
    assert_near(get_cell(blocks, "costs", 0, 4), 0.5, 1e-9);
    assert_near(get_cell(blocks, "costs", 2, 3), 0.75, 1e-9);
    assert_near(get_cell(lines, "costs", 0, 4), 0.354, 1e-3);
    assert_near(get_cell(lines, "costs", 2, 3), 0.559, 1e-3);
}

TEST(a_pair_shows_its_alignment)
{
    const json_t *pair = run_json("sample; distance ABCD ACE");
    assert_near(get_number(pair, "value"), 2, 0);
    assert_near(get_number(pair, "normalised"), 0.5, 0);
    assert_string_equal(get_text(pair, "aligned"), "{a:[A,B,C,D],b:[A,null,C,E]}");
    assert_contains(run_screen("sample; distance S7 S9"), "2 inserted or deleted");
    assert_near(get_value("sample; emine; distance S6 M2"), 5, 0);
}

TEST(similarities_become_distances_in_one_way)
{
    assert_near(get_value("sample; distance ABCD ACE --measure lcs"), 2, 0);
    assert_near(get_value("sample; distance ABCD ACE --measure lcs --normalise"), 0.5, 0);
    const char *scored = "sample; distance ABCD ACE --measure needleman --match 3 --gap -2";
    assert_near(get_number(run_json("%s", scored), "value"), 3, 0);
    assert_near(get_number(run_json("%s", scored), "normalised"), 1 - 3.0 / 12, 1e-9);
}

TEST(categories_make_substitutions_cheaper)
{
    const char *aois =
        create_scratch_file("kinds.csv", "name,x,y,width,height,category\n"
                                         "A,0,0,9,9,menu\nB,10,0,9,9,menu\n"
                                         "C,20,0,9,9,text\nD,30,0,9,9,\nE,40,0,9,9,\n");
    const char *setup = "add S1 ACD; add S2 BAE; aois";
    assert_near(
        get_number(run_json("%s %s; distance S1 S2 --measure category --related 0.25", setup, aois),
                   "value"),
        2.25, 1e-9);
}

/* Pair, matrix and summary take different routes through each measure. */
TEST(every_measure_agrees_with_itself)
{
    const char *table = create_scratch_file("shop-costs.csv", NULL);
    run_text("sample shop; costs --measure euclidean; export %s", table);
    for (int m = 0; measure_get(m); m++) {
        g_autofree char *options = g_strconcat(
            "--measure ", measure_get_name(m),
            g_str_equal(measure_get_name(m), "matrix") ? " --costs " : NULL, table, NULL);
        const json_t *all = run_json("sample shop; distance %s", options);
        const int count = (int)json_array_size(get_json(all, "names"));
        double total = 0, lowest = INFINITY;
        for (int a = 0; a < count; a++) {
            for (int b = 0; b < a; b++) {
                total += get_cell(all, "matrix", a, b);
                lowest = MIN(lowest, get_cell(all, "matrix", b, a));
            }
        }
        const json_t *summary = run_json("sample shop; distance --summary %s", options);
        assert_near(get_number(summary, "pairs"), 66, 0);
        assert_near(get_number(summary, "mean"), total / 66, 1e-8);
        assert_near(get_number(summary, "min"), lowest, 0);
        assert_near(get_number(run_json("sample shop; distance P05 P02 %s", options), "value"),
                    get_cell(all, "matrix", 1, 4), 0);
        assert_near(get_number(run_json("sample shop; distance P05 P05 %s", options), "normalised"),
                    0, 1e-9);
    }
}

TEST(a_summary_is_the_same_on_any_threads)
{
    const char *file = create_random_file("many.txt", 700, 5, 40);
    const char *one = run_csv("set threads 1; load %s; distance --summary --normalise", file);
    const char *five = run_csv("set threads 5; load %s; distance --summary --normalise", file);
    assert_contains(one, ",244650,");
    assert_string_equal(strstr(one, "measure,"), strstr(five, "measure,"));
}

TEST(a_large_matrix_is_computed_as_it_is_shown)
{
    const char *file = create_random_file("large.txt", 5001, 3, 9);
    const char *large = run_screen("load %s; distance", file);
    g_autofree char *row = g_strdup_printf(
        "S2 %9d", (int)get_number(run_json("load %s; distance S1 S2", file), "value"));
    assert_contains(large, row);
}

static const Cohort *load_cohort(const char *file)
{
    g_autoptr(Study) study = study_new();
    g_autoptr(Source) source = import_file(file, NULL, NULL, NULL);
    assert_true(study_add_source(study, source, NULL));
    return cohort_new(study, COHORT_WITH_AOIS, NULL);
}

TEST(a_streamed_row_holds_each_pairs_value)
{
    g_autoptr(CohortRef) cohort = load_cohort(create_random_file("rows.txt", 90, 1, 70));
    g_autoptr(Comparer) comparer =
        comparer_new(&measure_normalised, &(MeasureOptions){0}, cohort, NULL);
    g_autoptr(KernelRows) rows = comparer_rows_new(comparer);
    double values[90];
    comparer_compute_row(comparer, rows, 41, values);
    for (int i = 0; i < 90; i++)
        assert_near(values[i], comparer_compare_pair(comparer, i, 41), 0);
}

TEST(reading_across_rows_leaves_the_buffered_row_right)
{
    g_autoptr(CohortRef) cohort = load_cohort(create_random_file("large.txt", 5001, 3, 9));
    const DistanceMatrixResult *matrix = run_distance_matrix(
        cohort, &(DistanceMatrixOptions){{.measure = &measure_levenshtein}}, NULL, NULL);
    assert_null(matrix->values);
    MatrixRowReader *reader = matrix_row_reader_new(matrix);
    for (int i = 0; i < 1000; i++) {
        const int row = i % 7 == 0 ? i : i / 100, column = i % 100;
        assert_near(matrix_row_reader_get_value(reader, row, column),
                    distance_matrix_get_value(matrix, row, column), 0);
    }
    matrix_row_reader_free(reader);
    result_unref(matrix);
}

TEST(one_scanpath_has_no_pairs)
{
    const json_t *summary = run_json("add S1 AB; distance --summary");
    assert_near(get_number(summary, "pairs"), 0, 0);
    assert_string_equal(get_text(summary, "mean"), "null");
    assert_string_equal(get_text(run_json("add S1 AB; distance"), "matrix"), "[[0]]");
}

TEST(the_matrix_can_follow_the_clusters)
{
    const json_t *ordered =
        run_json("add a ABAB; add b CDCD; add c ABA; add d CDC; distance --order cluster");
    assert_string_equal(get_text(ordered, "names"), "[a,c,b,d]");
    assert_string_equal(get_text(ordered, "matrix.0"), "[0,1,4,4]");
}

static const char *format_costs_command(const char *table)
{
    return register_cleanup(
        g_strdup_printf("add S1 ABC; add S2 BCA; distance S1 S2 --measure matrix --costs %s",
                        create_scratch_file("costs.csv", table)),
        g_free);
}

TEST(tables_of_costs_as_people_save_them)
{
    static const char *const tables[] = {
        ",A,B,C\nA,0,0.25,0.5\nB,0.25,0,0.125\nC,0.5,0.125,0\n",
        "My costs\r\n\r\nfrom;C;A;B\r\nA;0,5;0;0,25\r\n;;;\r\nB;0,125;;\r\n",
        "A B C\nA\nB 0.25\nC 0.5 0.125\n",
        "\xef\xbb\xbf\"\"\t\"A\"\t\"B\"\t\"C\"\tZ\nA\t-\t.25\t.5\t9\nB\t\t-\t.125\t9\nZ\t9\t9\t9\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        assert_near(get_value(format_costs_command(tables[i])), 0.875, 1e-9);
}

TEST(a_bad_table_of_costs_names_the_cause)
{
    static const char *const cases[][2] = {
        {",A,B,C\nA,0,1,1\nB,2,0,1\n", "line 3: B and A have two costs"},
        {",A,B\nA,0,1\nB,1,0\n", "no cost for A and C"},
        {",A,B,C\nA,0,one,1\n", "line 2"},
        {",A,B,C\nA,0,1,1,1\n", "more costs than"},
        {"0,1,1\n1,0,1\n1,1,0\n", "headings"},
        {",A,B,C\nA,0,-1,1\nB,,,1\n", "below 0"},
        {",A,B,C\nA,5,1,1\nB,,,1\n", "`--measure needleman`"},
        {",A,B,C\nA,0,1e300,1\nB,,,1\n", "too large"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(run_error("%s", format_costs_command(cases[i][0])), cases[i][1]);
}

TEST(a_measure_says_what_it_lacks)
{
    assert_contains(run_error("sample; distance --measure cityblock"), "place on the page");
    assert_contains(run_error("sample; grid 3x2; distance --measure euclidean"), "`set screen");
    assert_contains(run_error("sample; distance --measure category"), "category column");
    assert_contains(run_error("sample; distance --measure matrix"), "`--costs FILE`");
    assert_contains(run_error("sample; distance --measure scanmatch"), "cells of a `grid`");
    assert_contains(run_error("sample takeuchi; distance --measure scanmatch --bin 50"),
                    "duration");
    assert_contains(run_error("sample; distance --measure multimatch"), "coordinates");
    assert_contains(run_error("sample; distance --alpha 2"), "`--measure cityblock`");
    assert_contains(run_error("sample; distance S1"), "two scanpaths");
    assert_contains(run_error("sample shop; costs --measure mannan"), "no table of costs");
}

TEST(emine_can_choose_its_pairs_by_a_measure)
{
    const char *row = "add x AB; add y AF; add z BC; set screen 600x100; grid 6x1; emine";
    assert_string_equal(get_text(run_json("%s", row), "steps.0.pair"), "[x,y]");
    assert_string_equal(get_text(run_json("%s --measure euclidean", row), "steps.0.pair"), "[x,z]");
    assert_contains(run_error("sample shop; emine --measure mannan"), "a merged path has none");
}

TEST(pairs_list_the_upper_triangle)
{
    const json_t *matrix = run_json("sample; distance --measure lcs");
    const json_t *rows = get_json(run_json("sample; distance --pairs --measure lcs"), "rows");
    size_t index = 0;
    for (int a = 0; a < 10; a++) {
        for (int b = a + 1; b < 10; b++) {
            g_autofree char *expected = g_strdup_printf("{a:S%d,b:S%d,value:%g}", a + 1, b + 1,
                                                        get_cell(matrix, "matrix", a, b));
            g_autofree char *route = g_strdup_printf("%zu", index++);
            assert_string_equal(get_text(rows, route), expected);
        }
    }
    assert_int_equal(json_array_size(rows), index);
    assert_contains(run_csv("add x AB; add y AC; distance --pairs"), "a,b,value\nx,y,1\n");
}

TEST(the_histogram_of_a_summary_counts_every_pair)
{
    const char *screen =
        run_screen("add P AB; add Q ABC; add R ABCD; add S DCBADC; distance --summary");
    g_autoptr(GString) counts = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(screen, "\n", -1);
    for (char **line = lines; *line; line++)
        if (g_regex_match_simple("^ +\\d+ +\\d+ +\\d+", *line, 0, 0)) {
            char *rest = *line;
            const long from = strtol(rest, &rest, 10), to = strtol(rest, &rest, 10);
            g_string_append_printf(counts, "%ld-%ld:%ld ", from, to, strtol(rest, NULL, 10));
        }
    assert_string_equal(counts->str, "1-1:2 2-2:1 3-3:0 4-4:2 5-5:1 ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_histogram_of_a_summary_counts_every_pair),
        cmocka_unit_test(takeuchis_two_strings),
        cmocka_unit_test(takeuchis_table_of_costs),
        cmocka_unit_test(a_pair_shows_its_alignment),
        cmocka_unit_test(similarities_become_distances_in_one_way),
        cmocka_unit_test(categories_make_substitutions_cheaper),
        cmocka_unit_test(every_measure_agrees_with_itself),
        cmocka_unit_test(a_summary_is_the_same_on_any_threads),
        cmocka_unit_test(a_large_matrix_is_computed_as_it_is_shown),
        cmocka_unit_test(a_streamed_row_holds_each_pairs_value),
        cmocka_unit_test(reading_across_rows_leaves_the_buffered_row_right),
        cmocka_unit_test(one_scanpath_has_no_pairs),
        cmocka_unit_test(the_matrix_can_follow_the_clusters),
        cmocka_unit_test(tables_of_costs_as_people_save_them),
        cmocka_unit_test(a_bad_table_of_costs_names_the_cause),
        cmocka_unit_test(a_measure_says_what_it_lacks),
        cmocka_unit_test(emine_can_choose_its_pairs_by_a_measure),
        cmocka_unit_test(pairs_list_the_upper_triangle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
