/* Editing AoIs, and AoIs in time and in the frame of a stimulus. */
#include "support/format_path.h"

#include "study/cohort.h"
#include "study/region_edit.h"

/* P looks at x = 50, 150 and 350 on each of two stimuli, which share the AoIs A and, in it, B. */
static const char *format_load_command(void)
{
    const char *data =
        create_scratch_file("data.csv", "participant,stimulus,start_ms,duration_ms,x,y\n"
                                        "P,a,0,90,50,5\nP,a,100,90,150,5\nP,a,200,90,350,5\n"
                                        "P,b,0,90,50,5\nP,b,100,90,150,5\nP,b,200,90,350,5\n");
    const char *aois = create_scratch_file(
        "aois.yaml", "aois:\n- {name: A, rectangle: [0, 0, 200, 100]}\n"
                     "- {name: B, parent: A, polygon: [[100, 0], [200, 0], [100, 100]]}\n");
    return register_cleanup(g_strdup_printf("load %s %s", data, aois), g_free);
}

TEST(edits_change_the_paths_of_the_current_stimulus)
{
    const char *const cases[][2] = {
        {"aoi add C 300 0 100 100", "P[A,B,C]"},
        {"aoi add C 300 0 100 100 --ellipse; aoi move C 0 10 --relative", "P[A,B]"},
        {"aoi move B 300 0", "P[A,B]"},
        {"aoi move B 300 0; set collapse off", "P[A,A,B]"},
        {"aoi move A 0 0 200 0 --relative", "P[A,B,A]"},
        {"aoi move B 0 0 400 40", "P[B]"},
        {"aoi remove A", "P[B]"},
        {"aoi remove A; undo", "P[A,B]"},
        {"aoi remove B; stimulus b", "P[A,B]"},
        {"stimulus all; aoi remove B; stimulus b", "P[A]"},
        {"level 1; aoi add C 300 0 100 100", "P[A,C]"},
        {"rename A B top; aoi move top 200 0", "P[top]"},
        {"aoi remove A; aoi remove B; aoi add C 0 0 60 60", "P[C]"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_paths(cases[i][1], "%s; %s; paths", format_load_command(), cases[i][0]);
}

TEST(removing_every_aoi_does_not_bring_back_the_files)
{
    const char *file = create_scratch_file("empty.yaml", NULL);
    run_text("%s; aoi remove A; aoi remove B; save %s", format_load_command(), file);
    assert_string_equal(get_text(run_json("load %s; aois", file), "aois"), "[]");
    assert_paths("P[A,B]", "load %s; stimulus b; paths", file);
}

TEST(an_impossible_edit_is_refused)
{
    const char *const cases[][2] = {
        {"aoi add A 0 0 10 10", "already"},
        {"aoi add C 0 0 10", "WIDTH HEIGHT"},
        {"aoi add C 0 0 -10 10", "at least 2 pixels"},
        {"aoi move A 0 0 -200 0 --relative", "at least 2 pixels"},
        {"aoi remove Z", "no AoI 'Z'"},
        {"rename A top; aoi add A 0 0 10 10", "has been renamed"},
        {"set screen 400x100; grid 2x1; aoi remove A", "grid off"},
        {"aoi remove A; stimulus all; aoi remove B", "its own AoIs"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(run_error("%s; %s", format_load_command(), cases[i][0]), cases[i][1]);
    assert_contains(run_error("sample; aoi move A 5 5"), "no shape");
}

TEST(a_moving_aoi_takes_the_fixations_that_start_in_each_interval)
{
    const char *line = register_cleanup(
        g_strdup_printf(
            "%s; set collapse off; aoi add ball 40 0 20 20 --during 0-100; "
            "aoi add ball 140 0 20 20 --during 0-100; aoi add ball 340 0 20 20 --during 200-",
            format_load_command()),
        g_free);
    assert_paths("P[ball,B,ball]", "%s; paths", line);
    assert_int_equal(json_array_size(get_json(run_json("%s; aois", line), "aois.2.shapes")), 3);
}

/* One fixation for each point, 100 ms apart. */
static void add_trial(Source *source, const char *participant, Placement placement,
                      const Point *points, int count)
{
    Fixation *fixations = g_new0(Fixation, count);
    for (int i = 0; i < count; i++)
        fixations[i] = (Fixation){points[i].x, points[i].y, 100 * i, 90};
    source_add_trial(source,
                     (Trial){participant, "poster", count, fixations, .placement = &placement});
}

static const char *format_paths(const Study *study)
{
    g_autoptr(CohortRef) cohort = cohort_new(study, COHORT_EVERYONE, NULL);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < cohort->set.count; i++)
        for (int j = 0; j < cohort->set.paths[i].length; j++)
            g_string_append_printf(text, "%s%s",
                                   j > 0   ? ","
                                   : i > 0 ? " "
                                           : "",
                                   cohort->alphabet.aois[cohort->set.paths[i].aois[j]].name);
    return register_cleanup(g_string_free(text, false), g_free);
}

TEST(aois_of_the_stimulus_follow_its_position_and_size_in_each_trial)
{
    g_autoptr(Source) source = source_new(NULL);
    add_trial(source, "P", (Placement){true, {500, 100, 400, 400}, {800, 800}},
              (Point[]){{510, 110}, {890, 490}, {10, 10}}, 3);
    add_trial(source, "Q", (Placement){true, {0, 0, 800, 800}, {800, 800}},
              (Point[]){{410, 790}, {390, 10}}, 2);
    source_add_region(source, (Region){"left", .box = {0, 0, 400, 800}, .frame = FRAME_STIMULUS});
    source_add_region(source,
                      (Region){"right", .box = {400, 0, 400, 800}, .frame = FRAME_STIMULUS});
    g_autoptr(Study) study = study_new();
    assert_true(study_add_source(study, source, NULL));
    assert_string_equal(format_paths(study), "left,right right,left");

    /* An edit is in the screen's frame, and the AoI stays tied to the stimulus. */
    assert_true(study_move_region(study, "left", (Box){500, 100, 50, 50}, NULL));
    assert_string_equal(format_paths(study), "left,right right");
    study_set_stimulus_setup(study, "poster", (StimulusSetup){.placement = {true, {0, 0, 0, 0}}});
    assert_string_equal(format_paths(study), "right,left right");
}

TEST(ids_tell_apart_aois_that_hold_at_the_same_time)
{
    g_autoptr(Source) source = source_new(NULL);
    add_trial(source, "P", (Placement){0}, (Point[]){{5, 5}, {15, 5}, {25, 5}, {35, 5}}, 4);
    source_add_region(source, (Region){"the", .box = {0, 0, 10, 10}, .id = "1"});
    source_add_region(source, (Region){"the", .box = {10, 0, 10, 10}, .id = "4"});
    source_add_region(source, (Region){"car", .box = {20, 0, 10, 10}, .id = "7", .is_timed = true,
                                       .start = 0, .end = 250});
    source_add_region(source, (Region){"car", .box = {30, 0, 10, 10}, .id = "8", .is_timed = true,
                                       .start = 250, .end = 400});
    g_autoptr(Study) study = study_new();
    assert_true(study_add_source(study, source, NULL));
    assert_string_equal(format_paths(study), "the-1,the-4,car");
}

TEST(active_regions_are_the_default_level_and_edits_do_not_pile_up)
{
    g_autoptr(Source) data = source_new(NULL);
    add_trial(data, "P", (Placement){0}, (Point[]){{5, 5}, {15, 5}, {25, 5}}, 3);
    g_autoptr(Source) blocks = source_new(NULL);
    blocks->kind = SOURCE_AOIS;
    source_add_region(blocks, (Region){"body", .stimulus = "poster", .box = {0, 0, 30, 10}});
    source_add_region(
        blocks, (Region){"nav", NULL, "poster", "body", .box = {0, 0, 20, 10}, .is_active = true});
    source_add_region(blocks, (Region){"link", NULL, "poster", "nav", .box = {10, 0, 10, 10}});
    g_autoptr(Study) study = study_new();
    assert_true(study_add_source(study, data, NULL) && study_replace_regions(study, blocks, NULL));
    assert_string_equal(format_paths(study), "nav");
    assert_true(study_add_region(study, (Region){"ad", .box = {20, 0, 10, 10}}, NULL));
    assert_string_equal(format_paths(study), "nav,ad");
    assert_int_equal(study->sources->len, 2);
    study_set_level(study, 3);
    assert_string_equal(format_paths(study), "link,ad");
}

TEST(the_position_of_a_stimulus_moves_its_aois_and_is_saved)
{
    const char *aois = create_scratch_file(
        "local.yaml",
        "aois: [{name: L, rectangle: [0, 0, 100, 100], frame: stimulus, start: 0, end: 250}]");
    const char *line =
        register_cleanup(g_strdup_printf("%s; aois %s; set screen 700x100; set outside keep",
                                         format_load_command(), aois),
                         g_free);
    assert_paths("P[L,outside]", "%s; paths", line);
    assert_contains(run_notices("%s; paths", line), "taken to be at 0,0");
    assert_paths("P[outside,L,outside]", "%s; stimulus a --position 100,0; paths", line);
    assert_paths("P[L,outside]",
                 "%s; stimulus a --position 100,0; stimulus --position default; paths", line);
    assert_contains(run_error("%s; stimulus --position centre", line), "`--size`");
    assert_contains(run_error("%s; stimulus --position 100", line), "takes X,Y");

    const char *position_commands = "stimulus all --position centre --size 100x100; stimulus b";
    const char *study = create_scratch_file("placed.yaml", NULL),
               *exported = create_scratch_file("exported.yaml", NULL);
    run_text("%s; %s; aoi move L 1 0 --relative; save %s; aois; export %s", line, position_commands,
             study, exported);
    assert_paths("P[outside,L]", "load %s; paths", study);
    const char *expected = get_text(run_json("load %s; aois", study), "aois");
    assert_contains(expected, "x:301,");
    assert_contains(expected, "start:0,end:250");
    assert_string_equal(
        get_text(run_json("%s; %s; aois %s; aois", line, position_commands, exported), "aois"),
        expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_change_the_paths_of_the_current_stimulus),
        cmocka_unit_test(removing_every_aoi_does_not_bring_back_the_files),
        cmocka_unit_test(an_impossible_edit_is_refused),
        cmocka_unit_test(a_moving_aoi_takes_the_fixations_that_start_in_each_interval),
        cmocka_unit_test(aois_of_the_stimulus_follow_its_position_and_size_in_each_trial),
        cmocka_unit_test(ids_tell_apart_aois_that_hold_at_the_same_time),
        cmocka_unit_test(active_regions_are_the_default_level_and_edits_do_not_pile_up),
        cmocka_unit_test(the_position_of_a_stimulus_moves_its_aois_and_is_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
