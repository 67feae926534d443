#include "support/support.h"
#include "support/two_participants.h"

#include <math.h>
#include <string.h>

#include "methods/metrics/outliers.h"
#include "methods/metrics/sequence_metrics.h"

TEST(a_scanpath_worked_by_hand)
{
    const json_t *ann = get_json(run_json("%s; metrics", load_two_people()), "metrics.0");
    static const struct {
        const char *key;
        double value;
    } expected[] = {
        {"fixations", 5},      {"saccades", 4},
        {"gazes", 3},          {"on_target_percent", 80},
        {"fixation_ms", 200},  {"gaze_ms", 850.0 / 3},
        {"dwell_ms", 850},     {"first_fixation_ms", 100},
        {"scanpath_ms", 1200}, {"regressions", 1},
        {"saccade_px", 237.5}, {"scanpath_px", 950},
        {"revisits", 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_near(get_number(ann, expected[i].key), expected[i].value, 1e-9);
}

TEST(one_fixation_has_no_saccade_to_average)
{
    const json_t *bob = get_json(run_json("%s; metrics", load_two_people()), "metrics.1");
    assert_string_equal(get_text(bob, "saccade_px"), "null");
    assert_string_equal(get_text(bob, "scanpath_px"), "0");
}

TEST(a_target_narrows_three_metrics)
{
    const json_t *result = run_json("%s; metrics --target left", load_two_people());
    assert_near(get_number(result, "metrics.0.on_target_percent"), 60, 1e-9);
    assert_near(get_number(result, "metrics.0.dwell_ms"), 550, 0);
    assert_string_equal(get_text(result, "metrics.1.dwell_ms"), "0");
    assert_string_equal(get_text(result, "metrics.1.first_fixation_ms"), "null");
}

TEST(aois_are_pooled_and_an_unvisited_one_counts_zero)
{
    const char *csv = run_csv("%s; metrics --by aoi", load_two_people());
    assert_contains(csv, "aoi,visitors,fixations,saccades,gazes,on_target_percent,fixation_ms,"
                         "gaze_ms,dwell_ms,first_fixation_ms,regressions,saccade_px,revisits,"
                         "first_position\n");
    assert_contains(csv, "left,1,3,2,2,50,183.333333333,275,550,100,1,175,1,1\n");
    assert_contains(csv, "right,2,2,1,2,33.3333333333,350,350,700,275,0,400,0,2\n");
    assert_contains(csv, "unseen,0,0,0,0,0,,,0,,0,,0,\n");
}

TEST(keeping_outside_does_not_make_it_a_target)
{
    const json_t *result = run_json("%s; set outside keep; metrics", load_two_people());
    assert_near(get_number(result, "metrics.0.on_target_percent"), 80, 1e-9);
    assert_near(get_number(result, "metrics.0.gazes"), 4, 0);
}

TEST(a_total_with_a_gap_is_unknown)
{
    const char *file = create_scratch_file("gap.csv", "participant,duration_ms,x,y\n"
                                                      "Ann,200,10,10\nAnn,,20,20\nAnn,400,30,30\n");
    const json_t *result = run_json("load %s; set screen 100x100; grid 1x1; metrics", file);
    assert_near(get_number(result, "metrics.0.fixation_ms"), 300, 0);
    assert_string_equal(get_text(result, "metrics.0.dwell_ms"), "null");
    assert_string_equal(get_text(result, "metrics.0.first_fixation_ms"), "null");
}

TEST(strings_give_counts_and_say_what_they_lack)
{
    assert_contains(run_csv("add S1 AABA; metrics"), "S1,S1,4,3,3,,,,,,,,,,1,");
    assert_contains(run_screen("sample; metrics"), "Strings have no times or positions");
}

TEST(each_row_agrees_with_a_plain_count_of_its_string)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    const PathSet set = create_random_set(random, 20, 1, 30, 4, false);
    g_autoptr(GString) lines = g_string_new("all: ABCD\n");
    for (int i = 0; i < set.count; i++)
        g_string_append_printf(lines, "P%d: %s\n", i, format_path(&set.paths[i]));
    const json_t *rows = get_json(
        run_json("load %s; metrics --by both", create_scratch_file("random.txt", lines->str)),
        "metrics");
    for (int row = 0; row < 4 * set.count; row++) {
        const char *text = format_path(&set.paths[row / 4]), letter = (char)('A' + row % 4);
        const json_t *metrics = json_array_get(rows, row + 4);
        int fixations = 0, gazes = 0;
        for (const char *at = text; *at; at++) {
            fixations += *at == letter;
            gazes += *at == letter && at[1] != letter;
        }
        assert_near(get_number(metrics, "fixations"), fixations, 0);
        assert_near(get_number(metrics, "gazes"), gazes, 0);
        assert_near(get_number(metrics, "revisits"), MAX(gazes - 1, 0), 0);
        if (fixations > 0)
            assert_near(get_number(metrics, "first_position"), strchr(text, letter) - text + 1, 0);
    }
}

TEST(the_cursor_chooses_the_metric_that_is_explained)
{
    const char *screen = run_screen("%s; metrics\ngoto 12", load_two_people());
    assert_contains(screen, "[total distance (px)]");
    assert_contains(screen, "The scanpath length runs from 0 px (Bob) to 950 px (Ann).");
}

/* The score of the last of these numbers of fixations. */
static double compute_last_score(const double *values, int count)
{
    g_autofree Metrics *metrics = g_new0(Metrics, count);
    for (int i = 0; i < count; i++)
        metrics[i].values[METRIC_FIXATIONS] = values[i];
    const MetricNorms norms = compute_metric_norms(metrics, count);
    return compute_outlier_scores(&norms, &metrics[count - 1]).values[METRIC_FIXATIONS];
}

TEST(the_outlier_rule)
{
    /* Plus one, these are powers of 2: the median is 2^5, and the median deviation one doubling. */
    assert_near(compute_last_score((double[]){15, 15, 31, 63, 2047}, 5), 0.6745 * 6, 1e-9);
    /* A lower score suffices at five times the median, or a fifth of it. */
    assert_near(compute_last_score((double[]){15, 15, 31, 63, 511}, 5), 0.6745 * 4, 1e-9);
    assert_near(compute_last_score((double[]){15, 15, 31, 63, 255}, 5), 0, 0);
    assert_near(compute_last_score((double[]){80, 80, 100, 125, 270}, 5), 0, 0);
    assert_near(compute_last_score((double[]){255, 255, 127, 63, 1}, 5), 0.6745 * -6, 1e-9);
    /* With no median deviation the mean serves, but a small difference is still no finding. */
    assert_near(compute_last_score((double[]){50, 50, 50, 50, 100}, 5), 0.7979 * 5, 1e-9);
    assert_near(compute_last_score((double[]){50, 50, 50, 50, 52}, 5), 0, 0);
    assert_near(compute_last_score((double[]){15, NAN, 15, 16, 5000}, 5), 0, 0);
}

TEST(a_short_scanpath_is_unusual_and_holds_the_path_back)
{
    const char *file = create_scratch_file("short.txt", "ABCDEFAB\nABCDEFABC\nABCDEFA\nCABCDEFAB\n"
                                                        "ABCDEFAC\nB\n");
    const json_t *result = run_json("load %s; outliers", file);
    assert_string_equal(get_text(result, "scanpaths.0.name"), "S6");
    assert_string_equal(get_text(result, "scanpaths.0.low"), "[fixations,gazes]");
    assert_near(get_number(result, "scanpaths.0.gain"), 6, 0);
    assert_near(get_number(result, "unusual"), 1, 0);
    assert_contains(run_text("load %s; outliers", file), "leaving out S6");

    result = run_json("load %s; outliers --tries 1", file);
    assert_near(get_number(result, "scanpaths.0.gain"), 6, 0);
    assert_string_equal(get_text(result, "scanpaths.1.gain"), "null");
}

TEST(an_omission_is_what_dropping_gives)
{
    const json_t *rows = get_json(run_json("sample; set threads 3; outliers"), "scanpaths");
    assert_int_equal(json_array_size(rows), 10);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const json_t *dropped = run_json("sample; drop %s; emine", get_text(row, "name"));
        assert_string_equal(get_text(row, "common_without"), get_text(dropped, "common"));
    }
}

TEST(one_scanpath_is_no_outlier)
{
    assert_contains(run_text("add S1 ABC; outliers"), "It takes 5 scanpaths");
}

static bool is_recurrent(const Path *path, int i, int j)
{
    return i >= 0 && i < j && j < path->length && path->aois[i] == path->aois[j];
}

/* From the upper triangle of the recurrence plot, and the matrix of transitions. */
static SequenceMetrics compute_naive_sequence_metrics(const Path *path)
{
    const int n = path->length;
    double points = 0, diagonal = 0, lines = 0, lags = 0;
    double counts[4] = {0}, sources[4] = {0}, moves[4][4] = {0};
    for (int j = 0; j < n; j++) {
        for (int i = 0; i < j; i++) {
            if (!is_recurrent(path, i, j))
                continue;
            points++;
            lags += j - i;
            diagonal += is_recurrent(path, i - 1, j - 1) || is_recurrent(path, i + 1, j + 1);
            lines += is_recurrent(path, i - 1, j) || is_recurrent(path, i + 1, j);
            lines += is_recurrent(path, i, j - 1) || is_recurrent(path, i, j + 1);
        }
        counts[path->aois[j]]++;
        if (j > 0) {
            sources[path->aois[j - 1]]++;
            moves[path->aois[j - 1]][path->aois[j]]++;
        }
    }
    SequenceMetrics metrics = {200 * points / (n * (n - 1)), 100 * diagonal / points,
                               100 * lines / (2 * points), 100 * lags / ((n - 1) * points)};
    for (int from = 0; from < 4; from++) {
        if (counts[from] > 0)
            metrics.stationary_entropy -= counts[from] / n * log2(counts[from] / n);
        for (int to = 0; to < 4; to++)
            if (moves[from][to] > 0)
                metrics.transition_entropy -=
                    moves[from][to] / (n - 1) * log2(moves[from][to] / sources[from]);
    }
    return metrics;
}

TEST(recurrence_and_entropy_match_their_definitions)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(14);
    for (int round = 0; round < 300; round++) {
        const Path *path = create_random_path(random, 5, 60, 1 + round % 4, false);
        const SequenceMetrics actual = compute_sequence_metrics(path->aois, path->length);
        const SequenceMetrics expected = compute_naive_sequence_metrics(path);
        assert_near(actual.recurrence, expected.recurrence, 1e-9);
        assert_near(actual.determinism, expected.determinism, 1e-9);
        assert_near(actual.laminarity, expected.laminarity, 1e-9);
        assert_near(actual.centre_of_mass, expected.centre_of_mass, 1e-9);
        assert_near(actual.transition_entropy, expected.transition_entropy, 1e-9);
        assert_near(actual.stationary_entropy, expected.stationary_entropy, 1e-9);
    }
}

TEST(recurrence_skips_outside_fixations_and_is_undefined_without_repeats)
{
    /* Ann's AoIs are L L R L: three of six pairs recur, at lags 1, 2 and 3. */
    const json_t *result = run_json("%s; metrics", load_two_people());
    assert_near(get_number(result, "metrics.0.recurrence"), 50, 1e-9);
    assert_near(get_number(result, "metrics.0.corm"), 200.0 / 3, 1e-9);
    assert_near(get_number(result, "metrics.0.transition_entropy"), 2.0 / 3, 1e-9);
    assert_string_equal(get_text(result, "metrics.1.recurrence"), "null");
    result = run_json("add S1 ABCD; metrics");
    assert_near(get_number(result, "metrics.0.recurrence"), 0, 0);
    assert_string_equal(get_text(result, "metrics.0.determinism"), "null");
    assert_near(get_number(result, "metrics.0.stationary_entropy"), 2, 1e-9);
}

TEST(dwell_is_the_overlap_with_the_window)
{
    /* Ann: left 100-300 and 350-450, right 500-800. Bob: right 50-450. */
    const char *csv = run_csv("%s; set window 200-600; page", load_two_people());
    assert_contains(csv, ",0,0,400,300,1,200\n");
    assert_contains(csv, ",400,0,400,300,1,350\n");
    const json_t *result = run_json("%s; set window 200-600; metrics", load_two_people());
    assert_near(get_number(result, "metrics.0.dwell_ms"), 300, 0);
    assert_near(get_number(result, "metrics.0.fixation_ms"), 200, 0);
    assert_near(get_number(result, "metrics.1.fixations"), 0, 0);
    assert_near(get_number(result, "metrics.1.dwell_ms"), 250, 0);
}

TEST(pooled_stimuli_have_rows_only_for_their_own_aois)
{
    const char *file = create_scratch_file("pooled.csv", "participant,stimulus,aoi,duration_ms\n"
                                                         "Ann,one,A,100\nAnn,one,B,100\n"
                                                         "Ann,two,B,100\nAnn,two,C,100\n"
                                                         "Bob,two,C,100\nBob,two,C,100\n");
    const json_t *result = run_json("load %s; stimulus all; metrics --by both", file);
    assert_int_equal(json_array_size(get_json(result, "metrics")), 6);
    assert_string_equal(get_text(result, "metrics.2.aoi"), "B");
    result = run_json("load %s; stimulus all; metrics --by aoi", file);
    assert_near(get_number(result, "metrics.0.on_target_percent"), 50, 1e-9);
    assert_near(get_number(result, "metrics.1.on_target_percent"), 100.0 / 3, 1e-9);
    assert_near(get_number(result, "metrics.2.on_target_percent"), 75, 1e-9);
    result = run_json("load %s; stimulus all; metrics --target A", file);
    assert_string_equal(get_text(result, "metrics.1.dwell_ms"), "null");
}

TEST(fixations_lists_each_with_its_trial)
{
    const json_t *rows = get_json(run_json("%s; fixations", load_two_people()), "fixations");
    assert_int_equal(json_array_size(rows), 6);
    assert_string_equal(get_text(rows, "3.aoi"), "null");
    assert_string_equal(get_text(rows, "5.participant"), "Bob");
    assert_near(get_number(rows, "5.start"), 50, 0);
    assert_near(get_number(rows, "5.x"), 600, 0);
    rows = get_json(run_json("%s; set window 400-; fixations", load_two_people()), "fixations");
    assert_int_equal(json_array_size(rows), 3);
    assert_string_equal(get_text(run_json("add S1 AAB; fixations"), "fixations.2.aoi"), "B");
}

TEST(an_empty_common_path_names_who_lacks_the_commonest_aoi)
{
    g_autoptr(GString) lines = g_string_new("odd: BC\n");
    for (int i = 0; i < 5; i++)
        g_string_append(lines, "AD\nEA\n");
    const char *text =
        run_text("load %s; outliers --tries 0", create_scratch_file("lacking.txt", lines->str));
    assert_contains(text, "never looks at A");
    assert_contains(text, "because 1 of 11");
}

TEST(outliers_follows_merge_by)
{
    const char *setup = "sample shop; set merge-by similarity";
    assert_string_equal(get_text(run_json("%s; outliers", setup), "common"),
                        get_text(run_json("sample shop; emine --by similarity"), "common"));
    assert_string_equal(get_text(run_json("%s; page --common", setup), "common"),
                        get_text(run_json("sample shop; emine --by similarity"), "common"));
}

/* Ann's fixations last 1000 of 1300 ms, and one of her five is outside. */
TEST(quality_figures_are_metrics_and_columns_of_scanpath_tables)
{
    const char *load = load_two_people();
    const json_t *row = get_json(run_json("%s; set window 0-900; metrics", load), "metrics.0");
    assert_near(get_number(row, "tracked"), 1000.0 / 1300, 1e-9);
    assert_near(get_number(row, "outside"), 0.25, 0);
    assert_near(get_number(row, "longest_gap"), 100, 0);
    const char *paths = run_csv("%s; paths", load);
    assert_contains(paths, ",tracked,outside,sampling_hz,longest_gap\n");
    assert_contains(paths, ",0.769230769231,0.2,,100\n");
    assert_near(get_number(run_json("%s; group g=a Ann; group g=b Bob; test tracked --by g", load),
                           "tests.0.difference"),
                1000.0 / 1300 - 400.0 / 450, 1e-9);
}

TEST(a_trial_that_ends_before_the_window_gets_a_notice)
{
    assert_contains(run_notices("%s; set window 450-; metrics", load_two_people()),
                    "1 trial ended before the `window`");
    assert_null(strstr(run_notices("%s; set window 449-; metrics", load_two_people()), "ended"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scanpath_worked_by_hand),
        cmocka_unit_test(one_fixation_has_no_saccade_to_average),
        cmocka_unit_test(a_target_narrows_three_metrics),
        cmocka_unit_test(aois_are_pooled_and_an_unvisited_one_counts_zero),
        cmocka_unit_test(keeping_outside_does_not_make_it_a_target),
        cmocka_unit_test(a_total_with_a_gap_is_unknown),
        cmocka_unit_test(strings_give_counts_and_say_what_they_lack),
        cmocka_unit_test(each_row_agrees_with_a_plain_count_of_its_string),
        cmocka_unit_test(the_cursor_chooses_the_metric_that_is_explained),
        cmocka_unit_test(the_outlier_rule),
        cmocka_unit_test(a_short_scanpath_is_unusual_and_holds_the_path_back),
        cmocka_unit_test(an_omission_is_what_dropping_gives),
        cmocka_unit_test(one_scanpath_is_no_outlier),
        cmocka_unit_test(recurrence_and_entropy_match_their_definitions),
        cmocka_unit_test(recurrence_skips_outside_fixations_and_is_undefined_without_repeats),
        cmocka_unit_test(dwell_is_the_overlap_with_the_window),
        cmocka_unit_test(pooled_stimuli_have_rows_only_for_their_own_aois),
        cmocka_unit_test(fixations_lists_each_with_its_trial),
        cmocka_unit_test(an_empty_common_path_names_who_lacks_the_commonest_aoi),
        cmocka_unit_test(outliers_follows_merge_by),
        cmocka_unit_test(quality_figures_are_metrics_and_columns_of_scanpath_tables),
        cmocka_unit_test(a_trial_that_ends_before_the_window_gets_a_notice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
