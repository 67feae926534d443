/* `test`, and the choice of permutation scheme that it shares with `groups` and `timecourse`. */
#include "support/support.h"

#include <math.h>

#include "methods/statistics/distributions.h"
#include "methods/statistics/mean_test.h"

/* Each trial is "participant,stimulus,condition,value", and dwells on A for that many ms. */
static const char *format_load_command(const char *trials)
{
    g_auto(GStrv) words = g_strsplit(trials, " ", -1);
    g_autoptr(GString) rows =
        g_string_new("participant,stimulus,condition,duration_ms,aoi,trial,start_ms\n");
    for (int i = 0; words[i]; i++)
        g_string_append_printf(rows, "%s,%s,%d,0\n", words[i],
                               g_str_has_suffix(words[i], ",0") ? "B" : "A", i);
    return register_cleanup(
        g_strdup_printf("load %s; stimulus all", create_scratch_file("trials.csv", rows->str)),
        g_free);
}

static const json_t *run_dwell_test(const char *trials)
{
    return get_json(
        run_json("%s; test dwell_ms --by condition --aoi A", format_load_command(trials)),
        "tests.0");
}

#define BETWEEN "a,s,x,1 b,s,x,2 c,s,x,3 d,s,x,4 e,s,y,5 f,s,y,6 g,s,y,7 h,s,y,9"
#define WITHIN                                                                                     \
    "a,s,x,11 a,s,y,10 b,s,x,22 b,s,y,20 c,s,x,33 c,s,y,30 d,s,x,44 d,s,y,40 e,s,x,55 e,s,y,50"

TEST(critical_values_match_the_tables)
{
    assert_near(compute_critical_t(1), 12.7062047, 1e-6);
    assert_near(compute_critical_t(6), 2.4469119, 1e-6);
    assert_near(compute_critical_t(1000), 1.9623391, 1e-6);
    assert_near(compute_critical_f(2, 10), 4.1028210, 1e-6);
    assert_true(isnan(compute_critical_t(0)));
}

TEST(four_participants_against_four)
{
    const json_t *test = run_dwell_test(BETWEEN);
    assert_near(get_number(test, "p"), 2.0 / 70, 1e-10);
    assert_near(get_number(test, "difference"), -4.25, 1e-10);
    assert_near(get_number(test, "effect_size"), -2.441, 5e-4);
    assert_near(get_number(test, "ci.1"), -4.25 + 2.4469119 * sqrt(13.75 / 6 / 2), 1e-6);
    assert_near(get_number(test, "groups.1.sd"), sqrt(8.75 / 3), 1e-10);
    assert_string_equal(get_text(test, "design"), "permutation of whole participants");
}

TEST(five_participants_in_both_conditions)
{
    const json_t *test = run_dwell_test(WITHIN);
    assert_near(get_number(test, "p"), 2.0 / 32, 1e-10);
    assert_near(get_number(test, "effect_size"), 1.897, 5e-4);
    assert_near(get_number(test, "ci.0"), 3 - 2.7764451 * sqrt(0.5), 1e-6);
    assert_string_equal(get_text(test, "design"), "permutation within each participant");
    assert_contains(run_text("%s; test dwell_ms", format_load_command(WITHIN)), "too small");
    assert_null(strstr(run_text("%s; test dwell_ms", format_load_command(BETWEEN)), "too small"));
}

TEST(repeated_trials_count_once)
{
    const json_t *test = run_dwell_test(BETWEEN " a,s,x,1 a,s,x,1 h,s,y,8 h,s,y,10");
    assert_near(get_number(test, "p"), 2.0 / 70, 1e-10);
    assert_near(get_number(test, "groups.0.n"), 4, 0);
    assert_near(get_number(test, "difference"), -4.25, 1e-10);
}

TEST(one_participant_in_both_groups_leaves_the_others_permuted)
{
    const char *trials = BETWEEN " i,s,x,2 i,s,y,8";
    assert_near(get_number(run_dwell_test(trials), "p"), 2.0 / 140, 1e-10);
    assert_contains(run_notices("%s; test dwell_ms", format_load_command(trials)), "i has several");
    assert_contains(run_notices("%s; test dwell_ms", format_load_command(WITHIN " f,s,x,3")),
                    "f has only one");
}

TEST(stimuli_nested_in_conditions_are_permuted_too)
{
    static const int stimulus_means[] = {100, 900, 500, 400, 200, 300};
    g_autoptr(GString) trials = g_string_new(NULL);
    for (int participant = 0; participant < 8; participant++)
        for (int stimulus = 0; stimulus < 6; stimulus++)
            g_string_append_printf(trials, " p%d,s%d,%c,%d", participant, stimulus,
                                   stimulus < 3 ? 'x' : 'y',
                                   stimulus_means[stimulus] + participant);
    const json_t *test = run_dwell_test(trials->str + 1);
    assert_near(get_number(test, "schemes.0.p"), 2.0 / 256, 1e-10);
    assert_near(get_number(test, "p"), 12.0 / 20, 1e-10);
    assert_string_equal(get_text(test, "unit"), "stimulus");
    assert_contains(run_error("%s; stimulus s0; test dwell_ms --by condition",
                              format_load_command(trials->str + 1)),
                    "Type `stimulus all`");
}

/* Participant i of a level adds `offsets[i]`, and so does stimulus i. */
static const char *format_doubly_nested_trials(int effect)
{
    static const int offsets[] = {-20, -10, 0, 10, 20};
    GString *trials = g_string_new(NULL);
    for (int level = 0; level < 2; level++)
        for (int participant = 0; participant < 5; participant++)
            for (int stimulus = 0; stimulus < 5; stimulus++)
                g_string_append_printf(
                    trials, " p%d%d,s%d%d,%c,%d", level, participant, level, stimulus, "xy"[level],
                    100 + effect * level + offsets[participant] + offsets[stimulus]);
    return (const char *)register_cleanup(g_string_free(trials, false), g_free) + 1;
}

TEST(participants_and_stimuli_nested_in_conditions_add_their_variances)
{
    /* By either unit alone, the standard error is 10 and t is 3. */
    const char *trials = format_doubly_nested_trials(30);
    const json_t *test = run_dwell_test(trials);
    assert_near(get_number(test, "f"), 4.5, 1e-9);
    assert_near(get_number(test, "ci.1"), -30 + 2.1199053 * hypot(10, 10), 1e-5);
    static const double means[] = {80, 90, 100, 110, 120, 110, 120, 130, 140, 150};
    double extreme_count = 0;
    for (unsigned members = 0; members < 1 << 10; members++) {
        double difference = 0;
        for (int i = 0; i < 10; i++)
            difference += (members >> i & 1 ? means[i] : -means[i]) / 5;
        const double explained = 2.5 * difference * difference;
        extreme_count +=
            __builtin_popcount(members) == 5 && 8 * explained / (4250 - explained) >= 4.5;
    }
    assert_near(get_number(test, "p"), extreme_count / 252, 1e-10);
    assert_true(get_number(test, "p") > 0.05);
    assert_near(get_number(run_dwell_test(format_doubly_nested_trials(200)), "p"), 2.0 / 252,
                1e-10);
    assert_contains(run_text("%s; test dwell_ms; report", format_load_command(trials)),
                    "(Clark, 1973)");
}

TEST(one_stimulus_for_each_participant_needs_no_added_variance)
{
    const json_t *result = run_json(
        "%s; test dwell_ms",
        format_load_command("a,s,x,1 b,s,x,2 c,t,x,3 d,t,x,4 e,u,y,5 f,u,y,6 g,v,y,7 h,v,y,9"));
    assert_string_equal(get_text(result, "p_rule"), "larger");
}

TEST(min_p_is_the_larger_of_two_schemes)
{
    /* Participants differ and stimuli hardly do, so the participants' p is reported. */
    g_autoptr(GString) trials = g_string_new(NULL);
    for (int participant = 0; participant < 8; participant++)
        for (int stimulus = 0; stimulus < 6; stimulus++)
            g_string_append_printf(trials, " p%d,s%d,%c,%d", participant, stimulus,
                                   stimulus < 3 ? 'x' : 'y',
                                   500 + (stimulus < 3) * (participant % 2 ? 110 : -100));
    const json_t *test = run_dwell_test(trials->str + 1);
    assert_string_equal(get_text(test, "unit"), "participant");
    assert_near(get_number(test, "min_p"), 2.0 / 20, 1e-10);
}

TEST(undefined_values_are_left_out_and_counted)
{
    const json_t *test = get_json(
        run_json("%s; test fixation_ms --aoi A", format_load_command(BETWEEN " a,s,x,0 i,s,x,0")),
        "tests.0");
    assert_near(get_number(test, "groups.0.defined_share"), 4.0 / 6, 1e-10);
    assert_near(get_number(test, "groups.0.mean"), 2.5, 1e-10);
    assert_near(get_number(test, "p"), 2.0 / 70, 1e-10);
}

TEST(three_levels_get_an_f_test)
{
    const json_t *test = run_dwell_test("a,s,x,1 b,s,x,2 c,s,y,4 d,s,y,5 e,s,z,7 f,s,z,9");
    const double explained = 127.0 / 3, error = 3;
    assert_near(get_number(test, "f"), explained / 2 / (error / 3), 1e-8);
    assert_near(get_number(test, "effect_size"), explained / (explained + error), 1e-10);
    assert_near(get_number(test, "p"), 6.0 / 90, 1e-10);
    assert_near(get_number(test, "min_p"), 6.0 / 90, 1e-10);
    assert_string_equal(get_text(test, "difference"), "null");
}

TEST(random_tables_agree_with_brute_force)
{
    enum {
        COUNT = 11,
        COLUMNS = 40,
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int labels[COUNT], units[COUNT], counts[COUNT * COLUMNS] = {0};
    double values[COUNT * COLUMNS];
    for (int i = 0; i < COUNT * COLUMNS; i++) {
        labels[i % COUNT] = i % COUNT < 4;
        units[i % COUNT] = i % COUNT;
        values[i] = g_rand_double(random) < 0.02 ? NAN : g_rand_int_range(random, 0, 6) / 10.0;
    }
    const CellTable table = {{COUNT, labels, units, false}, 2, COLUMNS, values, counts};
    MeanTest tests[COLUMNS];
    for (int column = 0; column < COLUMNS; column++)
        tests[column] = estimate_effect(&table, column);
    assert_true(test_means(&table, (PermutationOptions){0}, NULL, tests));
    for (int column = 0; column < COLUMNS; column++) {
        const double *own = cell_table_get_column(&table, column);
        unsigned defined = 0;
        for (int i = 0; i < COUNT; i++)
            defined |= (unsigned)!isnan(own[i]) << i;
        double round_count = 0, extreme_count = 0;
        for (unsigned second = 0; second < 1 << COUNT; second++) {
            if (second & ~defined || __builtin_popcount(second) != __builtin_popcount(defined & 15))
                continue;
            double sums[2] = {0}, sizes[2] = {0};
            for (int i = 0; i < COUNT; i++) {
                sums[second >> i & 1] += isnan(own[i]) ? 0 : own[i];
                sizes[second >> i & 1] += !isnan(own[i]);
            }
            round_count++;
            extreme_count += fabs(sums[0] / sizes[0] - sums[1] / sizes[1]) >=
                             fabs(tests[column].difference) - 1e-12;
        }
        assert_near(tests[column].p, extreme_count / round_count, 1e-12);
    }
}

TEST(holm_corrects_step_by_step)
{
    double corrected[5];
    assert_int_equal(correct_by_holm((double[]){0.04, 0.01, NAN, 0.03, 0.6}, 5, corrected), 4);
    assert_near(corrected[0], 0.09, 1e-12);
    assert_near(corrected[1], 0.04, 1e-12);
    assert_true(isnan(corrected[2]));
    assert_near(corrected[3], 0.09, 1e-12);
    assert_near(corrected[4], 0.6, 1e-12);
}

TEST(one_aoi_gets_the_same_p_alone_as_among_all)
{
    const json_t *all = get_json(run_json("sample shop; test dwell_ms"), "tests.0");
    const json_t *one = get_json(run_json("sample shop; test dwell_ms --aoi banner"), "tests.0");
    assert_near(get_number(all, "p"), get_number(one, "p_holm"), 0);
    assert_true(get_number(all, "p_holm") > get_number(all, "p"));
}

TEST(what_cannot_be_tested_is_refused)
{
    assert_contains(run_error("sample shop; group good 'tracked>0.99'"), "would be empty");
    assert_contains(run_error("sample shop; group good P01; groups group"), "no other group");
    assert_contains(run_text("sample shop; test dwell_ms --by participant"), "too small");
    assert_contains(run_error("sample shop; test dwel_ms"), "dwell_ms");
    assert_contains(run_error("sample shop; test scanpath_ms --aoi cart"), "whole scanpath");
    assert_contains(run_error("sample; group a S1 S2; group b S3 S4; test dwell_ms"), "undefined");
    assert_string_equal(
        get_text(run_json("sample shop; cluster; test gazes --by cluster"), "tests.0.p"), "null");
}

TEST(an_aoi_is_tested_only_on_the_stimuli_that_have_it)
{
    const char *command = "test dwell_ms --by expertise --aoi menu";
    assert_string_equal(get_text(run_json("sample shop; stimulus all; %s", command), "tests"),
                        get_text(run_json("sample shop; %s", command), "tests"));
    assert_contains(run_text("sample shop; stimulus all; %s", command), "On the stimulus home,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(critical_values_match_the_tables),
        cmocka_unit_test(four_participants_against_four),
        cmocka_unit_test(five_participants_in_both_conditions),
        cmocka_unit_test(repeated_trials_count_once),
        cmocka_unit_test(one_participant_in_both_groups_leaves_the_others_permuted),
        cmocka_unit_test(stimuli_nested_in_conditions_are_permuted_too),
        cmocka_unit_test(participants_and_stimuli_nested_in_conditions_add_their_variances),
        cmocka_unit_test(one_stimulus_for_each_participant_needs_no_added_variance),
        cmocka_unit_test(min_p_is_the_larger_of_two_schemes),
        cmocka_unit_test(undefined_values_are_left_out_and_counted),
        cmocka_unit_test(three_levels_get_an_f_test),
        cmocka_unit_test(random_tables_agree_with_brute_force),
        cmocka_unit_test(holm_corrects_step_by_step),
        cmocka_unit_test(one_aoi_gets_the_same_p_alone_as_among_all),
        cmocka_unit_test(what_cannot_be_tested_is_refused),
        cmocka_unit_test(an_aoi_is_tested_only_on_the_stimuli_that_have_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
