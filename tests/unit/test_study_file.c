#include "support/format_path.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "shell/shell.h"
#include "study_file/study_file.h"

static const char fixations[] = "participant,stimulus,start_ms,duration_ms,x,y\n"
                                "P,home,0,90,5,5\nP,home,100,200,15,5\nQ,home,0,150,5.25,5\n";
static const char regions[] = "aois:\n- {name: A, rectangle: [0, 0, 10, 10]}\n"
                              "- {name: B, rectangle: [10, 0, 10, 10]}\n";

static const char *read_contents(const char *path)
{
    char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return register_cleanup(text, g_free);
}

/* Saves a study of data.csv and aois.yaml in a new directory. */
static const char *save_in(const char *directory)
{
    const char *names[] = {"data.csv", "aois.yaml", "saved/study.yaml"};
    const char *texts[] = {fixations, regions, NULL};
    const char *paths[3];
    for (int i = 0; i < 3; i++) {
        g_autofree char *name = g_build_filename(directory, names[i], NULL);
        paths[i] = create_scratch_file(name, texts[i]);
    }
    run_text("load %s %s; save %s", paths[0], paths[1], paths[2]);
    return paths[2];
}

/* Every later release must open this file, so it never changes. */
TEST(format_1_opens)
{
    const char *study = "tests/unit/format-1/study.yaml";
    const char *notices = run_notices("load %s", study);
    assert_null(strstr(notices, "changed"));
    assert_null(strstr(notices, "gone"));
    assert_paths("P1[top,top,side] P3[side,outside] typed[side,top]", "load %s; paths", study);
    assert_paths("P3[side,outside]", "load %s; select old; paths", study);
    assert_paths("P1[side]", "load %s; stimulus cart; paths", study);
}

TEST(format_1_keeps_its_results_when_saved_again)
{
    const char *study = "tests/unit/format-1/study.yaml",
               *saved = create_scratch_file("2.yaml", NULL);
    run_text("load %s; save %s", study, saved);
    assert_contains(read_contents(saved), "emine-study: 2");
    const char *const views[] = {"paths", "group", "set", "stimulus", "select", "aois"};
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++)
        assert_true(json_equal(run_json("load %s; %s", study, views[i]),
                               run_json("load %s; %s", saved, views[i])));
}

TEST(every_choice_survives_saving)
{
    const char *const studies[] = {
        "sample; drop S3; add 'a: #b' 'null' '- x' '[' 'é'; rename A B yes; set collapse off",
        "sample takeuchi; set seed 7",
        "sample shop; stimulus product; level 2; set padding 12.5; drop P01/product",
        "sample shop; grid 5x4; set bins 100; set window 200-; select expert; stimulus all",
        "sample shop; group age=old P01/home P02; group --remove expertise; set min-duration 120",
        "sample shop; find-aois; set outside keep",
        "sample shop; drop 'tracked<0.85' --reason 'no: 1'; drop P01/home; set merge-by similarity",
        "sample shop; offset --target 640,240; offset P02/home 3 -4.5; set fixation-merge 75,90",
        "sample shop; aoi add 007 0 0 400 300 --ellipse; aoi move menu 5 5; aoi remove cart",
        "sample shop; stimulus all --position 10,20 --size 800x600; stimulus product",
    };
    const char *file = create_scratch_file("round.yaml", NULL),
               *again = create_scratch_file("again.yaml", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(studies); i++) {
        run_text("%s; save %s --force", studies[i], file);
        const char *const views[] = {"paths",  "group",  "set",  "stimulus",
                                     "select", "offset", "aois", "info --design"};
        for (size_t j = 0; j < G_N_ELEMENTS(views); j++)
            assert_true(json_equal(run_json("%s; %s", studies[i], views[j]),
                                   run_json("load %s; %s", file, views[j])));
        run_text("load %s; save %s --force", file, again);
        assert_string_equal(read_contents(file), read_contents(again));
    }
}

TEST(piped_fixations_are_kept_exactly)
{
    g_autoptr(Source) piped = source_new("-");
    const Fixation original[] = {{0.1 + 0.2, 1e-7, NAN, 1.0 / 3, EYE_RIGHT, true},
                                 {NAN, NAN, 5, 6, 0, false}};
    source_add_trial(piped, (Trial){"P", NULL, 2, g_memdup2(original, sizeof original),
                                    .recording = &(RecordingFacts){900, 54, 50, 60, 33.5},
                                    .placement = &(Placement){true, {5, 6, 70, 80}, {140, 160}},
                                    .label = "07"});
    piped->normalised = true;
    g_autoptr(Study) study = study_new();
    const char *file = create_scratch_file("piped.yaml", NULL);
    assert_true(study_add_source(study, piped, NULL) && study_file_write(study, file, false, NULL));

    g_autoptr(YamlNode) root = yaml_node_load(file, NULL);
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Study) opened = study_file_read(root, NULL, notices, NULL);
    const TrialIndexEntry *entry = study_get_trial_index(opened)->entries;
    const Fixation *read = entry->trial->fixations;
    assert_true(read[0].x == original[0].x && read[0].duration == original[0].duration);
    assert_true(isnan(read[0].start) && read[0].eye == EYE_RIGHT && read[0].off_surface);
    assert_memory_equal(entry->trial->recording, (&(RecordingFacts){900, 54, 50, 60, 33.5}),
                        sizeof(RecordingFacts));
    assert_true(entry->trial->placement->box.y == 6 &&
                entry->trial->placement->image_size.x == 140);
    assert_string_equal(entry->trial->label, "07");
    assert_true(isnan(read[1].x) && entry->source->normalised);
    assert_string_equal(study_get_stimulus_name(opened), study_get_stimulus_name(study));
}

TEST(a_study_moves_with_its_directory)
{
    assert_contains(read_contents(save_in("here")), "file: ../data.csv");
    assert_int_equal(
        g_rename(create_scratch_file("here", NULL), create_scratch_file("there", NULL)), 0);
    const char *study = create_scratch_file("there/saved/study.yaml", NULL);
    assert_paths("P[A,B] Q[A]", "load %s; paths", study);
    assert_int_equal(symlink(study, create_scratch_file("link.yaml", NULL)), 0);
    assert_paths("P[A,B] Q[A]", "load %s; paths", create_scratch_file("link.yaml", NULL));
}

TEST(a_changed_or_missing_source_is_reported)
{
    const char *study = save_in("changing");
    g_autoptr(GString) text = g_string_new(fixations);
    g_string_replace(text, "\n", "\r\n", 0);
    const char *data = create_scratch_file("changing/data.csv", text->str);
    assert_null(strstr(run_notices("load %s", study), "changed"));
    g_string_replace(text, "5.25", "15.25", 0);
    create_scratch_file("changing/data.csv", text->str);
    assert_contains(run_notices("load %s", study), "data.csv has changed");

    const char *aois =
        create_scratch_file("changing/aois.yaml", "aois: [{name: Z, rectangle: [0, 0, 99, 99]}]");
    assert_contains(run_notices("load %s", study), "aois.yaml has changed");
    g_unlink(aois);
    assert_contains(run_notices("load %s", study), "aois.yaml has gone");
    assert_paths("P[A,B] Q[B]", "load %s; paths", study);
    g_unlink(data);
    assert_contains(run_error("load %s", study), "data.csv is not there");
}

TEST(saving_replaces_only_the_studys_own_file)
{
    const char *study = save_in("safe"), *other = create_scratch_file("other.yaml", "mine");
    const char *aois = create_scratch_file("safe/aois.yaml", NULL),
               *data = create_scratch_file("safe/data.csv", NULL);
    assert_contains(run_error("load %s; save %s --force", study, aois), "never replaced");
    assert_contains(run_error("load %s; save %s --force", study, data), "never replaced");
    assert_contains(run_error("load %s; sample; save %s --force", study, aois), "never replaced");
    assert_contains(run_error("sample; save %s --force", data), ".yaml");
    assert_contains(run_error("load %s; save %s", study, other), "--force");
    assert_contains(run_error("load %s; sample; save %s", study, study), "--force");
    assert_string_equal(read_contents(aois), regions);
    assert_string_equal(read_contents(data), fixations);
    assert_string_equal(read_contents(other), "mine");
    run_text("load %s; drop Q; save %s; set min-duration 100; save", study, study);
    assert_paths("P[B]", "load %s; paths", study);
}

TEST(a_faulty_file_gets_its_line_and_cause)
{
    const char *const cases[][2] = {
        {"emine-study: 3\nnovelty: 1", "line 1: this study is in format 3"},
        {"emine-study: 1\ncommands: [quit]", "line 2: There is no key 'commands'"},
        {"emine-study: 1\nsettings:\n  colapse: on", "line 3: There is no setting"},
        {"emine-study: 1\nsettings: {bins: lots}", "takes a number"},
        {"emine-study: 1\nsources: data.csv", "sources should be a list"},
        {"emine-study: 1\nsources: [{file: '-'}]", "is not there"},
        {"emine-study: 1\nsources: [{scanpaths: [{participant: P, fixations: [[1]]}]}]", "[x, y,"},
        {"emine-study: 2\noffsets: {home: {P: [1]}}", "list of 2 numbers"},
        {"emine-study: 2\nexclusions: [{reason: x}]", "needs a criterion"},
        {"emine-study: 2\nplacements: {home: {size: [0, 5]}}", "at least 1 pixel"},
        {"emine-study: 2\ncaptures: {home: {snapshot: ../page.json}}", "in or below"},
        {"emine-study: 1\ngrid: 70000x70000", "line 2: A grid"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(run_error("load %s", create_scratch_file("bad.yaml", cases[i][0])),
                        cases[i][1]);
}

TEST(exported_aois_give_the_same_paths)
{
    const char *file = create_scratch_file("exported.yaml", NULL);
    const char *study = "sample shop; stimulus product; level all; rename price buy deal";
    run_text("%s; aois; export %s", study, file);
    assert_contains(read_contents(file), "selector: '#reviews'");
    assert_true(json_equal(run_json("%s; paths", study),
                           run_json("sample shop; stimulus product; aois %s; paths", file)));
}

static Study *open_study(const char *path, GPtrArray *notices)
{
    g_autoptr(YamlNode) root = yaml_node_load(path, NULL);
    Study *study = study_file_read(root, NULL, notices, NULL);
    assert_non_null(study);
    return study;
}

TEST(names_that_look_like_other_types_are_quoted)
{
    const char *file = create_scratch_file("quoted.yaml", NULL);
    run_text("new; add 007 no,on,'~',1e3,12:30,2027-01-08,menu; rename menu Null; save %s", file);
    assert_contains(read_contents(file), "participant: '007'");
    assert_contains(read_contents(file), "['no', 'on', '~', '1e3', '12:30', '2027-01-08', menu]");
    assert_contains(read_contents(file), "menu: 'Null'");
    assert_contains(read_contents(file), "seed: 1\n");
}

TEST(save_refuses_a_file_that_changed_since_it_was_read)
{
    const char *study = save_in("shared"), *other = create_scratch_file("shared/b.yaml", NULL);
    g_autoptr(Session) session = shell_new((Frontend){0});
    session->muted = true;
    g_autofree char *load = g_strconcat("load ", study, NULL);
    assert_true(shell_run(session, load, NULL));
    run_text("load %s; drop P; save", study);
    g_autoptr(GError) error = NULL;
    assert_false(shell_run(session, "drop Q; save", &error));
    assert_contains(error->message, "has changed");
    assert_paths("Q[A]", "load %s; paths", study);
    assert_true(shell_run(session, "save --force", NULL));
    assert_paths("P[A,B]", "load %s; paths", study);

    run_text("sample; save %s --force; drop S1; save; drop S2; save %s; undo; save", study, other);
    assert_int_equal(get_number(run_json("load %s; info", other), "in_use"), 9);
}

TEST(a_cancelled_save_keeps_the_file_and_a_cancelled_read_gives_no_study)
{
    const char *path = create_scratch_file("cancelled.yaml", NULL);
    run_text("add P AB; save %s", path);
    const char *contents = read_contents(path);
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Study) study = open_study(path, notices);
    Job job = {.cancelled = true};
    assert_false(study_file_save(study, path, true, &job, NULL));
    assert_string_equal(read_contents(path), contents);
    g_autoptr(YamlNode) root = yaml_node_load(path, NULL);
    assert_null(study_file_read(root, &job, notices, NULL));
}

TEST(captures_are_stored_beside_the_study)
{
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    const char *path = save_in("captured");
    g_autoptr(Study) study = open_study(path, notices);
    g_autoptr(GBytes) snapshot = g_bytes_new_static("{}", 2);
    g_autoptr(GBytes) screenshot = g_bytes_new_static("\x89PNG\0", 5);
    study_set_capture(study, "home", snapshot, screenshot);
    assert_true(study_file_write(study, path, true, NULL));
    assert_contains(read_contents(path), "snapshot: study.captures/");
    g_autoptr(Study) opened = open_study(path, notices);
    assert_true(g_bytes_equal(study_get_stimulus_setup(opened, "home").snapshot, snapshot));
    assert_true(g_bytes_equal(study_get_stimulus_setup(opened, "home").screenshot, screenshot));
    assert_int_equal(notices->len, 0);

    assert_int_equal(g_rename(create_scratch_file("captured/saved/study.captures", NULL),
                              create_scratch_file("captured/moved", NULL)),
                     0);
    assert_contains(run_notices("load %s", path), "the snapshot of home, has gone");
    assert_paths("P[A,B] Q[A]", "load %s; paths", path);
}

TEST(a_column_is_named_and_an_edited_attribute_is_copied)
{
    const char *data = create_scratch_file(
        "columns/data.csv", "participant,duration_ms,x,y,hand\nP,90,5,5,left\nQ,90,5,5,right\n");
    const char *file = create_scratch_file("columns/study.yaml", NULL);
    run_text("load %s --group hand; save %s", data, file);
    assert_null(strstr(read_contents(file), "left"));
    assert_string_equal(get_text(run_json("load %s; group", file), "groups.0.group"), "left");
    run_text("load %s; group hand=both Q; save", file);
    assert_string_equal(get_text(run_json("load %s; group", file), "groups.1.group"), "both");
    run_text("load %s; group --remove hand; save", file);
    assert_string_equal(get_text(run_json("load %s; group", file), "groups"), "[]");
}

TEST(each_pages_exported_aois_load_together)
{
    const char *study = "sample shop; rename offers new products; set outside keep";
    const char *home = create_scratch_file("home.csv", NULL),
               *product = create_scratch_file("product.csv", NULL);
    const char *pooled = create_scratch_file("pooled.csv", NULL);
    run_text(
        "%s; aois; export %s; stimulus product; aois; export %s; stimulus all; aois; export %s",
        study, home, product, pooled);
    const json_t *expected = get_json(run_json("%s; stimulus all; paths", study), "paths");
    const char *fresh = "sample shop; set outside keep; stimulus all; find-aois";
    assert_true(
        json_equal(expected, get_json(run_json("%s; aois %s; aois %s; paths", fresh, home, product),
                                      "paths")));
    assert_true(
        json_equal(expected, get_json(run_json("%s; aois %s; paths", fresh, pooled), "paths")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(format_1_keeps_its_results_when_saved_again),
        cmocka_unit_test(format_1_opens),
        cmocka_unit_test(every_choice_survives_saving),
        cmocka_unit_test(piped_fixations_are_kept_exactly),
        cmocka_unit_test(a_study_moves_with_its_directory),
        cmocka_unit_test(a_changed_or_missing_source_is_reported),
        cmocka_unit_test(saving_replaces_only_the_studys_own_file),
        cmocka_unit_test(a_faulty_file_gets_its_line_and_cause),
        cmocka_unit_test(exported_aois_give_the_same_paths),
        cmocka_unit_test(names_that_look_like_other_types_are_quoted),
        cmocka_unit_test(save_refuses_a_file_that_changed_since_it_was_read),
        cmocka_unit_test(a_cancelled_save_keeps_the_file_and_a_cancelled_read_gives_no_study),
        cmocka_unit_test(captures_are_stored_beside_the_study),
        cmocka_unit_test(a_column_is_named_and_an_edited_attribute_is_copied),
        cmocka_unit_test(each_pages_exported_aois_load_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
