/* How paths derive from fixations, AoIs and settings. */
#include "support/format_path.h"

#include "base/error.h"
#include "import/import.h"
#include "shell/shell.h"
#include "study/quality.h"

/* A spans x 0-200 and B, which is smaller, 100-200; C spans 300-400. */
static const char *create_aoi_file(void)
{
    return create_scratch_file("aois.yaml", "aois:\n"
                                            "- {name: A, rectangle: [0, 0, 200, 100]}\n"
                                            "- {name: B, rectangle: [100, 0, 100, 100]}\n"
                                            "- {name: C, rectangle: [300, 0, 100, 100]}\n");
}

static const char *create_table(const char *name, const char *rows)
{
    g_autofree char *text = g_strconcat("participant,start_ms,duration_ms,x,y\n", rows, NULL);
    return create_scratch_file(name, text);
}

/* The commands that load P's fixations with those AoIs. */
static const char *format_load_command(const char *rows)
{
    return register_cleanup(
        g_strdup_printf("load %s %s", create_table("page.csv", rows), create_aoi_file()), g_free);
}

TEST(the_smallest_aoi_takes_a_fixation)
{
    const char *data =
        format_load_command("P,0,90,50,5\nP,100,90,150,5\nP,200,90,250,5\nP,300,90,300,0\n");
    assert_paths("P[A,B,C]", "%s; paths", data);
    assert_contains(run_notices("%s; paths", data), "1 outside every AoI");
}

TEST(a_fixation_outside_splits_a_visit_only_if_kept)
{
    const char *data =
        format_load_command("P,0,90,50,5\nP,100,90,200,5\nP,200,90,50,5\nP,300,90,,\n");
    assert_paths("P[A]", "%s; paths", data);
    assert_paths("P[A,A]", "%s; set collapse off; paths", data);
    assert_paths("P[A,outside,A]", "%s; set outside keep; paths", data);
    assert_contains(run_notices("%s; paths", data), "1 without coordinates");
    assert_int_equal(get_number(run_json("%s; info", data), "fixations"), 4);
}

TEST(padding_goes_to_the_nearest_and_steals_nothing)
{
    const char *data =
        format_load_command("P,0,90,95,5\nP,100,90,260,5\nP,200,90,240,5\nP,300,90,500,5\n");
    assert_paths("P[A,C,B]", "%s; set padding 70; paths", data);
}

TEST(time_filters_go_by_duration_and_onset)
{
    const char *data = format_load_command("P,100,100,50,5\nP,400,200,350,5\nP,950,260,150,5\n");
    assert_paths("P[C]", "%s; set window 300-900; paths", data);
    assert_paths("P[A]", "%s; set window 100-400; paths", data);
    assert_paths("P[C,B]", "%s; set min-duration 200; paths", data);
    assert_paths("P[A,A,C,C,C,C,B,B,B,B,B]", "%s; set bins 50; paths", data);
    assert_paths("P[A,C,B]", "%s; set window 300-; set window off; paths", data);
    assert_contains(run_error("%s; set min-duration 900; paths", data), "3 shorter than");
    assert_contains(run_error("%s; set bins 0.001; paths", data), "limit");
    assert_near(get_number(run_json("%s; set window 0-1; info", data), "duration_ms"), 560, 0);
    assert_contains(run_notices("sample; set min-duration 80; paths"), "not known");
}

TEST(a_scanpath_without_aois_is_left_out_and_named)
{
    const char *data = format_load_command("P,0,90,50,5\nQ,0,90,900,900\n");
    assert_paths("P[A]", "%s; paths", data);
    assert_contains(run_notices("%s; paths", data), "Q visited no AoI");
    assert_contains(run_error("load %s; paths", create_table("bare.csv", "P,0,9,5,5\n")),
                    "`aois FILE`");
}

TEST(the_eye_with_more_fixations_is_used)
{
    const char *file =
        create_scratch_file("eyes.csv", "participant,eye,start_ms,duration_ms,x,y\n"
                                        "P,L,0,90,50,5\nP,R,0,80,150,5\nP,R,99,80,350,5\n"
                                        "Q,R,0,80,150,5\nQ,L,0,90,50,5\n");
    assert_paths("P[B,C] Q[A]", "load %s %s; paths", file, create_aoi_file());
    assert_paths("P[A] Q[A]", "load %s %s; set eye left; paths", file, create_aoi_file());
    assert_near(get_number(run_json("load %s; set eye left; info", file), "duration_ms"), 250, 0);
}

TEST(shares_of_the_screen_wait_for_its_size)
{
    const char *file = create_table("shares.csv", "P,0,90,0.05,0.1\nP,100,90,0.875,0.1\n");
    const char *data =
        register_cleanup(g_strdup_printf("load %s --coordinates normalised", file), g_free);
    assert_contains(run_error("%s; aois %s; paths", data, create_aoi_file()), "`set screen");
    assert_paths("P[A,C]", "%s; aois %s; set screen 400x500; paths", data, create_aoi_file());
    assert_paths("P[A,B]", "%s; grid 2x2; paths", data);
}

TEST(a_files_own_aois_serve_until_others_are_given)
{
    const char *file = create_scratch_file("hits.csv", "participant,duration_ms,x,y,aoi\n"
                                                       "P,90,50,5,top\nP,90,350,5,side\n");
    assert_paths("P[top,side]", "load %s; paths", file);
    assert_paths("P[A,C]", "load %s %s; paths", file, create_aoi_file());
}

TEST(grid_cells_are_named_by_rows)
{
    const char *data =
        format_load_command("P,0,90,0,0\nP,100,90,799,599\nP,200,90,800,0\nP,300,90,100,100\n");
    assert_paths("P[A,v,J]", "%s; set screen 800x600; grid 8x6; paths", data);
    assert_paths("P[r1c1,r6c9,r2c2]", "%s; grid 9x6; set screen 800x600; paths", data);
    assert_paths("P[A]", "%s; grid 9x6; grid off; paths", data);
    assert_contains(run_error("%s; grid 2x2; paths", data), "`set screen");
    assert_contains(run_error("%s; grid 1000x1000", data), "at most");
}

TEST(levels_cut_the_tree_for_fixations_and_strings)
{
    const char *tree =
        create_scratch_file("tree.yaml", "aois:\n"
                                         "- {name: top, rectangle: [0, 0, 300, 100]}\n"
                                         "- {name: a, parent: top, rectangle: [0, 0, 100, 100]}\n"
                                         "- {name: b, parent: top, rectangle: [100, 0, 100, 100]}\n"
                                         "- {name: foot, rectangle: [300, 0, 100, 100]}\n");
    const char *file =
        create_table("nest.csv", "P,0,9,50,5\nP,10,9,150,5\nP,20,9,250,5\nP,30,9,350,5\n");
    const char *data =
        register_cleanup(g_strdup_printf("load %s %s; add T a b foot", file, tree), g_free);
    assert_paths("P[a,b,top,foot] T[a,b,foot]", "%s; paths", data);
    assert_paths("P[a,b,foot] T[a,b,foot]", "%s; level 2; paths", data);
    assert_paths("P[top,foot] T[top,foot]", "%s; level 1; paths", data);
    assert_string_equal(get_text(run_json("%s; level", data), "levels.1.names"), "[a,b,foot]");
    assert_contains(run_error("%s; level 3", data), "only 2 deep");
}

TEST(each_stimulus_has_its_own_aois)
{
    const char *file =
        create_scratch_file("two.csv", "participant,stimulus,duration_ms,x,y\n"
                                       "P,One.png,90,5,5\nP,two,90,5,5\nQ,two,90,5,5\n");
    const char *one = create_scratch_file(
        "one.yaml", "aois: [{name: A, stimulus: one, rectangle: [0, 0, 9, 9]}]");
    const char *two = create_scratch_file(
        "two.yaml", "aois: [{name: B, stimulus: two, rectangle: [0, 0, 9, 9]}]");
    const char *data =
        register_cleanup(g_strdup_printf("load %s; aois %s; aois %s", file, one, two), g_free);
    assert_paths("P[A]", "%s; paths", data);
    assert_contains(run_notices("%s; paths", data), "the first of 2 stimuli");
    assert_paths("P[B] Q[B]", "%s; stimulus two; paths", data);
    assert_paths("P/One.png[A] P/two[B] Q[B]", "%s; stimulus all; paths", data);
    assert_contains(run_error("%s; stimulus tow", data), "`two`");
}

TEST(tables_share_a_stimulus_unless_participants_repeat)
{
    const char *p = create_table("p.csv", "P,0,90,50,5\n"),
               *q = create_table("q.csv", "Q,0,90,150,5\n");
    const char *again = create_table("again.csv", "P,0,90,350,5\n");
    assert_paths("P[A] Q[B]", "load %s %s %s; paths", p, q, create_aoi_file());
    assert_paths("P[C]", "load %s %s %s; stimulus again; paths", p, again, create_aoi_file());
}

TEST(the_header_states_what_changes_a_result)
{
    assert_contains(run_screen("sample; paths"),
                    "hcw-travel · 10 scanpaths · 6 AoIs · repeats collapsed");
    assert_contains(run_screen("sample shop; select novice; set min-duration 80; paths"),
                    "home · 6/12 (novice) · 8 AoIs · level 3 · min 80 ms");
}

static void free_study(void *study)
{
    study_free(study);
}

static void add_file(Study *study, const char *path)
{
    g_autoptr(Source) source = import_file(path, NULL, NULL, NULL);
    assert_true(source && study_add_source(study, source, NULL));
}

static Study *create_study(const char *rows)
{
    Study *study = register_cleanup(study_new(), free_study);
    add_file(study, create_table("page.csv", rows));
    add_file(study, create_aoi_file());
    return study;
}

TEST(dwell_is_the_overlap_with_the_window)
{
    Study *study = create_study("P,0,90,350,5\nP,100,300,50,5\nP,450,100,350,5\nP,600,900,150,5\n");
    assert_true(study_set_setting(study, SETTING_WINDOW, "250-700", NULL));
    g_autoptr(CohortRef) cohort = cohort_new(study, COHORT_WITH_AOIS, NULL);
    const Scanpath *scanpath = cohort->scanpaths;
    assert_string_equal(format_path(cohort->set.paths), "CB");
    assert_int_equal(scanpath->lead_count, 1);
    assert_int_equal(scanpath->hits[-1], 0);
    const double expected[] = {150, 100, 100};
    for (int i = -1; i < 2; i++)
        assert_near(cohort_compute_dwell(cohort, &scanpath->fixations[i]), expected[i + 1], 0);
    assert_near(scanpath->end, 1500, 0);
}

TEST(split_fixations_are_joined_before_min_duration)
{
    const char *rows = "P,0,60,90,5\nP,80,20,110,5\nP,176,50,110,5\nP,230,90,141,5\n";
    Study *study = create_study(rows);
    assert_true(study_set_setting(study, SETTING_FIXATION_MERGE, "75,30", NULL));
    g_autoptr(CohortRef) cohort = cohort_new(study, COHORT_WITH_AOIS, NULL);
    assert_int_equal(cohort->scanpaths->length, 3);
    assert_near(cohort->scanpaths->fixations->x, 95, 1e-9);
    assert_near(cohort->scanpaths->fixations->duration, 100, 0);
    const char *data = format_load_command(rows);
    assert_paths("P[B]", "%s; set min-duration 80; paths", data);
    assert_paths("P[A,B]", "%s; set min-duration 80; set fixation-merge 75,30; paths", data);
    assert_contains(run_error("%s; set fixation-merge 75", data), "such as 75,30");
    assert_contains(run_notices("%s; set fixation-merge 75,30; paths", data), "joins 1 fixation");
}

TEST(quality_comes_from_samples_or_else_from_fixations)
{
    Study *study =
        create_study("P,100,200,50,5\nP,700,100,250,5\nP,900,100,350,5\nP,1000,600,50,5\n");
    g_autoptr(Source) sampled = source_new(NULL);
    const Fixation fixation = {50, 5, 0, 100};
    source_add_trial(sampled, (Trial){"Q", "page", 1, g_memdup2(&fixation, sizeof fixation),
                                      .recording = &(RecordingFacts){1000, 60, 45, 60, 120}});
    assert_true(study_add_source(study, sampled, NULL));
    g_autofree TrialQuality *quality = study_compute_quality(study, NULL, NULL, NULL);
    assert_near(quality[0].tracked, 1000.0 / 1600, 1e-12);
    assert_near(quality[0].outside, 0.25, 0);
    assert_near(quality[0].longest_gap, 400, 0);
    assert_true(!quality[0].is_from_samples && isnan(quality[0].sampling_hz));
    assert_true(quality[1].is_from_samples && quality[1].tracked == 0.75);
    assert_true(quality[1].outside == 0 && quality[1].sampling_hz == 60 &&
                quality[1].longest_gap == 120);
}

TEST(an_offset_moves_the_gaze_and_can_be_cleared)
{
    const char *data = format_load_command("P,0,90,50,5\nQ,0,90,50,5\n");
    assert_paths("P[B] Q[A]", "%s; offset P 60 0; paths", data);
    assert_paths("P[C] Q[B]", "%s; offset all 60 0; offset P 200 -5; paths", data);
    assert_paths("P[A] Q[B]", "%s; offset all 60 0; offset P --clear; paths", data);
    assert_contains(run_text("%s; offset P 1 1; paths", data), "gaze offset");
    assert_contains(run_error("sample; offset S1 5 5"), "no coordinates");
    assert_contains(run_error("%s; offset P 5", data), "offset WHO DX DY");
}

TEST(a_target_gives_each_participant_the_median_displacement)
{
    const char *data = create_scratch_file(
        "drift.csv",
        "participant,stimulus,duration_ms,x,y\n"
        "P,cross,90,510,480\nP,cross,90,530,490\nP,cross,90,600,470\nP,cross,90,900,900\n"
        "P,home,90,130,5\nQ,cross,90,0,0\nQ,home,90,130,5\n");
    const char *line = register_cleanup(
        g_strdup_printf("load %s %s; offset --target 500,500 --on cross", data, create_aoi_file()),
        g_free);
    assert_string_equal(get_text(run_json("%s; offset", line), "offsets"),
                        "[{participant:P,dx:-30,dy:20,scanpaths:2}]");
    assert_contains(run_notices("%s", line), "Q had no fixation within 150 px");
    assert_paths("P[A] Q[B]", "%s; offset P -1 0; stimulus home; paths", line);
    assert_contains(run_error("%s --radius 2", line), "Nobody has a fixation");
}

TEST(a_pooled_cohort_knows_each_stimulus_aois)
{
    g_autoptr(Study) study = study_new();
    add_file(study, create_scratch_file(
                        "marks.csv",
                        "participant,stimulus,aoi\nP,a,logo\nP,a,menu\nP,b,logo\nP,b,cart\n"));
    assert_true(study_set_stimulus(study, ALL_STIMULI, NULL));
    g_autoptr(CohortRef) cohort = cohort_new(study, COHORT_WITH_AOIS, NULL);
    const bool expected[2][3] = {{false, true, true}, {true, true, false}}; /* cart, logo, menu */
    for (int scanpath = 0; scanpath < 2; scanpath++)
        for (Aoi aoi = 0; aoi < 3; aoi++)
            assert_int_equal(cohort_has_aoi(cohort, scanpath, aoi), expected[scanpath][aoi]);
}

TEST(aois_that_follow_or_touch_each_other_differ_in_colour)
{
    /* On this grid, colours by index would give cells 0, 8 and 16 one colour. */
    Study *study =
        create_study("P,0,90,5,5\nP,100,90,5,25\nP,200,90,5,5\nQ,0,90,75,35\nQ,100,90,5,5\n");
    assert_true(study_set_setting(study, SETTING_SCREEN, "80x40", NULL) &&
                study_set_grid(study, 8, 4, NULL));
    g_autoptr(CohortRef) cohort = cohort_new(study, COHORT_WITH_AOIS, NULL);
    study_edit_trial_state(study, 0)->criterion = "drop P";
    g_autoptr(CohortRef) smaller = cohort_new(study, COHORT_WITH_AOIS, NULL);
    const AoiInfo *aois = cohort->alphabet.aois;
    assert_true(aois[0].colour != aois[16].colour && aois[0].colour != aois[31].colour);
    for (int i = 0; i < 32; i++) {
        assert_in_range(aois[i].colour, 0, AOI_COLOUR_COUNT - 1);
        assert_int_equal(aois[i].colour, smaller->alphabet.aois[i].colour);
        assert_true(i % 8 == 0 || aois[i].colour != aois[i - 1].colour);
        assert_true(i < 8 || aois[i].colour != aois[i - 8].colour);
    }
}

TEST(deriving_a_cohort_can_be_cancelled)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < 5000; i++)
        g_string_append_printf(rows, "P%d,%d,90,%d,5\n", i / 100, i % 100 * 100, i % 400);
    g_autoptr(GError) error = NULL;
    assert_null(cohort_derive(create_study(rows->str), COHORT_WITH_AOIS, &(Job){.cancelled = true},
                              &error));
    assert_int_equal(error->code, ERROR_CANCELLED);
}

static void assert_cohorts_equal(const Cohort *a, const Cohort *b)
{
    assert_string_equal(a->full_title, b->full_title);
    assert_int_equal(a->notices->len, b->notices->len);
    for (guint i = 0; i < a->notices->len; i++)
        assert_string_equal(a->notices->pdata[i], b->notices->pdata[i]);
    assert_int_equal(a->set.count, b->set.count);
    for (int i = 0; i < a->set.count; i++) {
        assert_int_equal(a->scanpaths[i].trial, b->scanpaths[i].trial);
        assert_int_equal(a->scanpaths[i].length, b->scanpaths[i].length);
        assert_int_equal(path_compare(&a->set.paths[i], &b->set.paths[i]), 0);
    }
}

TEST(a_reselected_cohort_equals_a_derived_one)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < 160; i++)
        g_string_append_printf(rows, "P%d,%d,%d,%d,50\n", i / 4, i % 4 * 200,
                               g_rand_int_range(random, 50, 190), g_rand_int_range(random, 0, 600));
    const char *const changes[] = {
        "set min-duration 100", "set window 100-500", "set fixation-merge 80,60", "set bins 60",
        "offset P3 90 0",       "rename A Z",         "aoi move C 50 0",          "grid 2x2"};
    g_autoptr(Session) session = shell_new((Frontend){0});
    session->muted = true;
    assert_true(shell_run(session, format_load_command(rows->str), NULL));
    assert_true(shell_run(session, "set screen 600x100", NULL));
    int reused_count = 0;
    for (int round = 0; round < 160; round++) {
        g_autofree char *line = round % 20 == 19
                                    ? g_strdup(changes[round / 20])
                                    : g_strdup_printf("%s P%d", round % 3 ? "select --add" : "drop",
                                                      g_rand_int_range(random, 0, 10));
        g_autoptr(CohortRef) previous = cohort_ref(session->last_cohort);
        assert_true(shell_run(session, line, NULL));
        const CohortScope scope = g_rand_int_range(random, 0, COHORT_PAGE + 1);
        const Cohort *cohort = session_get_cohort(session, scope, NULL);
        g_autoptr(CohortRef) expected = cohort_new(session->study, scope, NULL);
        assert_cohorts_equal(cohort, expected);
        reused_count += previous && previous->alphabet.aois == cohort->alphabet.aois;
    }
    assert_in_range(reused_count, 100, 152);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reselected_cohort_equals_a_derived_one),
        cmocka_unit_test(the_smallest_aoi_takes_a_fixation),
        cmocka_unit_test(a_fixation_outside_splits_a_visit_only_if_kept),
        cmocka_unit_test(padding_goes_to_the_nearest_and_steals_nothing),
        cmocka_unit_test(time_filters_go_by_duration_and_onset),
        cmocka_unit_test(a_scanpath_without_aois_is_left_out_and_named),
        cmocka_unit_test(the_eye_with_more_fixations_is_used),
        cmocka_unit_test(shares_of_the_screen_wait_for_its_size),
        cmocka_unit_test(a_files_own_aois_serve_until_others_are_given),
        cmocka_unit_test(grid_cells_are_named_by_rows),
        cmocka_unit_test(levels_cut_the_tree_for_fixations_and_strings),
        cmocka_unit_test(each_stimulus_has_its_own_aois),
        cmocka_unit_test(tables_share_a_stimulus_unless_participants_repeat),
        cmocka_unit_test(the_header_states_what_changes_a_result),
        cmocka_unit_test(dwell_is_the_overlap_with_the_window),
        cmocka_unit_test(split_fixations_are_joined_before_min_duration),
        cmocka_unit_test(quality_comes_from_samples_or_else_from_fixations),
        cmocka_unit_test(an_offset_moves_the_gaze_and_can_be_cleared),
        cmocka_unit_test(a_target_gives_each_participant_the_median_displacement),
        cmocka_unit_test(a_pooled_cohort_knows_each_stimulus_aois),
        cmocka_unit_test(aois_that_follow_or_touch_each_other_differ_in_colour),
        cmocka_unit_test(deriving_a_cohort_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
