#include "support/sources.h"
#include "support/support.h"

#include "base/limits.h"
#include "import/table/format.h"

#include <stdio.h>
#include <string.h>

#define assert_fixture(name, options, expected)                                                    \
    assert_string_equal(format_source(read_path(FIXTURES name, options)), expected)

TEST(pro_lab_counts_each_fixation_once)
{
    assert_fixture("pro-lab.tsv", NULL,
                   "P01/home: 50,40@100+200=page 150,40@400+300=logo\n"
                   "P02/home: 150,60@0+250=logo\n"
                   "P01/Eyetracker Calibration: 640,400@0+300\n");
}

TEST(pro_lab_honours_units_and_needs_few_columns)
{
    static const char *const forms[][2] = {
        {"Recording timestamp [ms]", "Gaze event duration [ms]"},
        {"Recording timestamp", "Eye movement event duration"},
        {"Recording timestamp [\u03BCs]", "Gaze event duration [\u00B5s]"},
    };
    for (int i = 0; i < 3; i++) {
        const char *zeros = i == 2 ? "000" : "";
        g_autofree char *text = g_strdup_printf(
            "%s\t%s\tEye movement type\tFixation point X\tFixation point Y\n"
            "1000%s\t200%s\tFixation\t5\t6\n1100%s\t200%s\tFixation\t5\t6\n1200%s\t\tSaccade\t\t\n"
            "1300%s\t200%s\tFixation\t5\t6\n",
            forms[i][0], forms[i][1], zeros, zeros, zeros, zeros, zeros, zeros, zeros);
        assert_source(text, NULL, "data: 5,6@0+200 5,6@300+200\n");
    }
}

TEST(a_return_to_a_stimulus_is_a_new_scanpath)
{
    assert_fixture(
        "studio3.tsv", NULL,
        "P01/home: 50,40@0+200\nP01/home: 150,60@0+250=menu\nP01/shop: 150,40@0+300=menu\n");
    assert_int_equal(read_path(FIXTURES "studio3.tsv", NULL)->screen.y, 800);
}

TEST(older_tobii_exports_name_the_participant_above_the_table)
{
    assert_fixture("studio2.tsv", NULL,
                   "P07: 50,40@100+200 150,40@400+300=menu 250,40@950+250=logo\n");
    assert_fixture("clearview.txt", NULL, "p3: 50,40@100+200 150,40@400+300\n");
    assert_int_equal(read_path(FIXTURES "clearview.txt", NULL)->screen.y, 1024);
}

TEST(data_viewer_trials_stay_apart_and_keep_their_condition)
{
    assert_fixture("data-viewer.xls", "--stimulus Target",
                   "s1/cat: 50,40@100+200=\"Hello 150,40@400+300=world\"\n"
                   "s1/dog: 150,60@30+250\ns1/cow: 50,60@20+210=world\"\n"
                   "s1 Condition=easy\ns1 Condition=hard\ns1 Condition=hard\n");
    assert_int_equal(read_path(FIXTURES "data-viewer.xls", NULL)->trials->len, 3);
}

TEST(other_vendors)
{
    assert_fixture("begaze.txt", NULL,
                   "P05/home.png: L50.5,40@0+200.5 R52.5,41@0+200.5 L150,40@300+300\n");
    assert_fixture("gazepoint_all_gaze.csv", NULL,
                   "gazepoint/home: 0.25,0.5@100+200 0.75,0.5@400+300\n");
    assert_true(read_path(FIXTURES "gazepoint_all_gaze.csv", NULL)->normalised);
    assert_fixture("neon.csv", NULL, "neon: 50,40@0+200 150,40@300+300\n");
    assert_fixture("sta.txt", NULL, "sta/http://example.org/: 50,40@100+200 150,40@400+300\n");
}

TEST(pupil_surfaces_are_flipped_and_mark_what_is_off_them)
{
    assert_fixture("pupil-surface.csv", NULL,
                   "pupil-surface: 0.25,0.125@0+200 0.75,0.5@300+300(off)\n");
}

TEST(eyelink_survives_what_real_files_have)
{
    assert_fixture("eyelink.asc", NULL,
                   "eyelink/home page: L50,40@100+200 L@400+300\neyelink/shop: L150,60@50+250\n");
    const Source *source = read_path(FIXTURES "eyelink.asc", "--stimulus page");
    assert_contains(format_source(source), "eyelink/home page: ");
    assert_contains(format_source_notices(source), "1 fixation with a start but no end");
    assert_int_equal(source->screen.x, 1280);
    assert_contains(run_error("load " FIXTURES "eyelink.asc --stimulus pge"), "It has page.");
}

TEST(eyelink_samples_can_be_read_as_gaze)
{
    static const char samples[] =
        "** CONVERTED FROM a.edf\nSTART\t1000 \tLEFT\tRIGHT\tSAMPLES\n"
        "1010\t5\t6\t9\t7\t8\t9\n1060\t5\t6\t9\t.\t.\t0\n1110\t5\t6\t9\t7\t8\t9\n";
    assert_source(samples, NULL, "data: L5,6@10+100\n");
    assert_source(samples, "--as gaze", "data: L5,6@10+100\n");
}

TEST(a_table_reads_the_same_however_it_was_saved)
{
    static const char *const forms[] = {
        "participant,x,y,duration\nP1,123.5,200,1250\nP1,10,20,300\n",
        "Participant;X;Y;Duration (ms)\r\nP1;123,5;200,0;1250\r\nP1;10;20;300\r\n",
        "My "
        "study,,,\n,,,\nsubject,fix_x,fix_y,dur\nP1,123.5,200,1250\n,,,\nP1,10,20,300\nTotal,,,"
        "1550\n",
        "sep=;\n\"subject\";\"x\";\"y\";\"duration\"\n\"P1\"; 123.5 ;200;1 250\n\"P1\";10;20;300",
        "# subject x y duration_s\nP1  123.5 200 1.25\nP1   10  20 3e-1\n",
        "subject,x,y,duration\n,px,px,s\nP1,\"123,5\",200,\"1,25\"\nP1,10,20,\"0,3\"\n",
        "subject,x,y,duration\nP1,123.5,200,\"1,250.0\"\nsubject,x,y,duration\nP1,10,20,300\n",
        "subject,x,y,duration,note\nP1,123.5,200,1250,\"two\nlines \xE9\"\nP1,10,20,300\n",
        "subject,order,x,y,duration\nP1,2,10,20,300\nP1,1,123.5,200,1250\n",
        "subject,event,x,y,duration\nP1,fixation,123.5,200,1250\nP1,saccade,1,1,30\nP1,Fixation,10,"
        "20,300\n",
        "subject,type,x,y,duration\nP1,reading,123.5,200,1250\nP1,reading,10,20,300\n",
        "\"subject\" \"x\" \"y\" \"duration\"\n\"1\" \"P1\" 123.5 200 1250\n\"2\" \"P1\" 10 20 "
        "300\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        assert_source(forms[i], NULL, "P1: 123.5,200+1250 10,20+300\n");
}

TEST(missing_coordinates_are_never_zero)
{
    assert_source("x,y,duration\nNaN,5,200\n,,300\n7,8,NA\n", NULL, "data: +200 +300 7,8\n");
}

TEST(a_unit_is_never_guessed_silently)
{
    static const char *const units[][2] = {{"0.25", "seconds"},
                                           {"250", "milliseconds"},
                                           {"250000", "microseconds"},
                                           {"2.5e8", "nanoseconds"}};
    for (int i = 0; i < 4; i++) {
        g_autofree char *text = g_strdup_printf("x,y,duration\n5,6,%s\n", units[i][0]);
        g_autofree char *notice = g_strconcat("look like ", units[i][1], NULL);
        assert_source(text, NULL, "data: 5,6+250\n");
        assert_contains(format_source_notices(read_bytes(text, NULL)), notice);
    }
    assert_string_equal(format_source_notices(read_bytes("x,y,duration_ms\n5,6,2\n", NULL)), "");
    assert_source("x,y,duration\n5,6,2\n", "--duration-unit ms", "data: 5,6+2\n");
    assert_source("x,y,start,end\n5,6,1,1.25\n5,6,1.5,2\n", NULL,
                  "data: 5,6@1000+250 5,6@1500+500\n");

    const Source *normalised = read_bytes("x,y,duration\n0.2,0.9,200\n", NULL);
    assert_true(normalised->normalised);
    assert_contains(format_source_notices(normalised), "shares of the screen");
    assert_false(read_bytes("x,y,duration\n0.2,0.9,200\n", "--coordinates px")->normalised);
}

TEST(a_thousand_is_not_taken_for_one)
{
    static const char commas[] = "x\ty\tduration\n5\t6\t250\n7\t8\t1,250\n";
    assert_contains(read_error(commas, NULL), "line 3: A number written like 1,250");
    assert_source(commas, "--decimal point", "data: 5,6+250 7,8+1250\n");
    assert_source(commas, "--decimal comma", "data: 5,6+250 7,8+1.25\n");
    assert_contains(read_error("x;y;duration\n5,5;6;1.250\n", NULL), "--decimal");
    assert_source("x;y;duration\n5,5;6;216,125\n", NULL, "data: 5.5,6+216.125\n");
    static const char points[] = "x;y;duration\n500;6;250\n1.100;8;250\n";
    assert_contains(read_error(points, NULL), "line 3: A number written like 1.250");
    assert_source(points, "--decimal comma", "data: 500,6+250 1100,8+250\n");
    assert_source("x;y;duration\n500.125;6;250\n11.125;8;250\n", NULL,
                  "data: 500.125,6+250 11.125,8+250\n");
}

TEST(sorted_rows_are_put_back_but_restarts_are_new_trials)
{
    assert_source("subject,start,duration,x,y\nA,400,200,2,2\nB,50,200,9,9\nA,100,200,4,4\n", NULL,
                  "A: 4,4@100+200 2,2@400+200\nB: 9,9@50+200\n");
    assert_source("subject,start,duration,x,y\nA,100,200,2,2\nA,400,200,3,3\nA,120,200,4,4\n", NULL,
                  "A: 2,2@100+200 3,3@400+200\nA: 4,4@120+200\n");
}

TEST(times_count_from_the_trial)
{
    assert_source("time,duration,x,y\n9:59:59.9,200,2,2\n10:00:00.25,200,3,3\n", NULL,
                  "data: 2,2@0+200 3,3@350+200\n");
    assert_source(
        "time,duration,x,y\n2020-05-01 23:59:59.9,200,2,2\n2020-05-02 00:00:00.25,200,3,3\n", NULL,
        "data: 2,2@0+200 3,3@350+200\n");
    assert_source("page,start,duration,x,y\na,100,200,2,2\na,400,200,3,3\nb,900,200,4,4\n", NULL,
                  "data/a: 2,2@0+200 3,3@300+200\ndata/b: 4,4@0+200\n");
    assert_source("page,start,duration,x,y\na,100,200,2,2\na,400,200,3,3\nb,90,200,4,4\n", NULL,
                  "data/a: 2,2@100+200 3,3@400+200\ndata/b: 4,4@90+200\n");
}

TEST(long_tables_of_aois)
{
    assert_fixture("visits.csv", NULL, "P01: =header =menu =footer\nP02: =menu =header\n");
    assert_source("subject,aoi,duration\nA,top,200\nA,NA,300\n", NULL, "A: +200=top +300\n");
    assert_source("id,aoi\n1,top\n1,end\n2,top\n", NULL, "1: =top =end\n2: =top\n");
    assert_source("id,aoi\n1,top\n2,end\n", NULL, "data: =top =end\n");
    assert_source("subject,aoi,group\nA,AB,None\n", "--as strings",
                  "A/data: =A =B\nA group=None\n");
}

TEST(unknown_columns_are_listed_and_can_be_mapped)
{
    static const char table[] = "Who,GazeH,GazeV,Dwelt,Skill\nA,50,60,200,high\nA,70,80,300,high\n";
    assert_contains(read_error(table, NULL), "Its columns are Who, GazeH, GazeV, Dwelt and Skill.");
    assert_source(table, "--participant who --x GazeH --y 3 --duration Dwelt --group Skill",
                  "A: 50,60+200 70,80+300\nA Skill=high\n");
    assert_contains(read_error(table, "--x GazeX"), "no column 'GazeX'");
    assert_source("50 60 200\n40 80 300\n", "--x 1 --y 2 --duration 3",
                  "data: 50,60+200 40,80+300\n");
}

TEST(bad_rows_are_named)
{
    assert_contains(read_error("subject,aoi\nA,top\nA,caf\xE9\n", NULL),
                    "line 3: 'caf?' is not UTF-8");
    assert_contains(read_error("subject,aoi\nA,\x1F\n", NULL), "control character");
    assert_contains(read_error("x,y,duration\n1,2,200\n1,two,200\n", NULL),
                    "line 3: y should be a number, but is 'two'");
    assert_contains(read_error("x,y,duration\n1,5,2,200\n", NULL), "line 2: This row has 4 cells");
    assert_contains(read_error("x,y,duration\n1,2,-200\n", NULL), "line 2: A fixation cannot last");
    assert_contains(read_error("x,y,duration\n1,2,\"200\n3,4,5\n", NULL), "line 2 is never closed");
    assert_contains(read_error("subject,x,y\nA,1,2\n,3,4\n", NULL),
                    "line 3: This row names no participant");
    assert_contains(read_error("x,y,duration\n", NULL), "no fixations");
}

TEST(an_overlong_scanpath_is_refused_where_it_passes_the_limit)
{
    g_autoptr(GString) text = g_string_new("x,y\n");
    for (int i = 0; i < LIMIT_PATH_LENGTH + 50; i++)
        g_string_append(text, "5,6\n");
    assert_contains(read_error(text->str, NULL), "line 100002: A scanpath is longer");
}

TEST(raw_gaze_becomes_fixations)
{
    assert_fixture("gaze.csv", NULL, "gaze: 50.5,40@0+180 150.5,40@200+180\n");
    assert_fixture("gaze.csv", "--detect velocity", "gaze: 50.5,40@0+180 150.5,40@200+180\n");
    assert_fixture("gaze.csv", "--dispersion 200", "gaze: 100.5,40@0+380\n");
    assert_source("1.00,205.5,6\n1.05,205.5,6\n1.11,205.5,6\n", NULL, "data: 205.5,6@0+110\n");
    assert_contains(read_error("time,x,y\n0,5,6\n300,5,6\n", NULL), "`--as fixations`");
    assert_source("time,x,y\n0,5,6\n300,5,6\n", "--as fixations", "data: 5,6@0 5,6@300\n");
    static const char normalised_gaze[] = "time,x,y\n0,0.5,0.25\n50,0.5,0.25\n100,0.5,0.25\n";
    assert_contains(read_error(normalised_gaze, NULL), "--screen");
    assert_source(normalised_gaze, "--screen 800x400", "data: 400,100@0+100\n");
}

TEST(a_long_recording_loses_no_fixation_between_its_parts)
{
    const int fixation_count = 400, samples_per_fixation = 100;
    g_autoptr(GString) text = g_string_new("time_ms,x,y\n");
    for (int i = 0; i < fixation_count * samples_per_fixation; i++) {
        const int fixation = i / samples_per_fixation, blink_ms = 200 * (fixation / 7);
        g_string_append_printf(text, "%d,%d,500\n", 2 * i + blink_ms, 200 + fixation % 2 * 600);
    }
    const Trial *trial = get_source_trial(read_bytes(text->str, NULL), 0);
    assert_int_equal(trial->length, fixation_count);
    for (int i = 0; i < fixation_count; i++)
        assert_true(trial->fixations[i].duration == trial->fixations[0].duration);
}

static const char *get_format_error(const char *yaml)
{
    g_autoptr(GError) error = NULL;
    assert_null(
        format_table_new(yaml_node_parse("formats.yaml", yaml, strlen(yaml), NULL), &error));
    return register_cleanup(g_strdup(error->message), g_free);
}

TEST(users_can_add_formats)
{
    const char *path = create_scratch_file(
        "config/emine/formats.yaml", "columns: {participant: Proband}\n"
                                     "formats:\n"
                                     "  - name: Our lab\n"
                                     "    signature: GazeH\n"
                                     "    columns: {x: GazeH, y: GazeV, duration: Dwelt (s)}\n");
    const Source *source = read_bytes("Proband,GazeH,GazeV,Dwelt\nA,50,60,12\n", NULL);
    remove(path);
    assert_string_equal(source->format, "Our lab");
    assert_string_equal(format_source(source), "A: 50,60+12000\n");
    assert_contains(get_format_error("formats:\n  - name: a\n    columns: {durtion: D}\n"),
                    "line 3: There is no kind of column 'durtion'");
    assert_contains(get_format_error("formats:\n  - {name: a, clock: wall}\n"), "line 2");
}

TEST(a_line_break_in_a_quoted_cell_between_tabs_makes_no_new_row)
{
    const char *clean = "participant\tnote\taoi\nP1\tfine\ttop\nP1\tfine\tmenu\n";
    const char *broken = "participant\tnote\taoi\nP1\t\"two\nlines\"\ttop\nP1\tfine\tmenu\n";
    assert_string_equal(format_source(read_bytes(broken, NULL)),
                        format_source(read_bytes(clean, NULL)));
    assert_contains(read_error("participant\tnote\taoi\nP1\t\"two\nP1\tfine\tmenu\n", NULL),
                    "line 2 is never closed");
}

TEST(stimuli_that_alternate_row_by_row_were_sorted_by_time)
{
    assert_source(
        "page,start,duration,x,y\na,10,200,1,9\nb,30,200,2,9\na,300,200,3,9\nb,350,200,4,9\n", NULL,
        "data/a: 1,9@10+200 3,9@300+200\ndata/b: 2,9@30+200 4,9@350+200\n");
    assert_int_equal(
        read_bytes(
            "page,start,duration,x,y\na,0,200,1,9\nb,300,200,2,9\na,600,200,3,9\nb,900,200,4,9\n",
            NULL)
            ->trials->len,
        4);
    assert_source("CURRENT_FIX_INDEX\tCURRENT_FIX_X\tCURRENT_FIX_Y\n2\t7\t8\n1\t5\t6\n", NULL,
                  "data: 5,6 7,8\n");
}

TEST(other_events_are_not_fixations)
{
    assert_source("type,x,y,duration\nF,5,6,200\nS,7,8,20\nF,9,9,300\n", NULL,
                  "data: 5,6+200 9,9+300\n");
    assert_source("type,x,y,duration\nF,5,6,200\nA,7,8,220\n", NULL, "data: 5,6+200 7,8+220\n");
    assert_source(
        "onset\tduration\tlabel\tstart_x\tstart_y\tpeak_vel\n0\t0.2\tFIXA\t5\t6\t9\n0.2\t0."
        "02\tSACC\t7\t8\t300\n",
        NULL, "data: 5,6@0+200\n");
    assert_source("Presented Stimulus name\tGaze event duration\tEye movement type index\tFixation "
                  "point X\tFixation point Y\n"
                  "home\t200\t1\t5\t6\nhome\t20\t1\t\t\nhome\t20\t2\t\t\n",
                  NULL, "data/home: 5,6+200\n");
}

TEST(glasses_exports_give_the_positions_on_their_snapshot)
{
    assert_source("Eye movement type\tFixation point X\tFixation point Y\tMapped fixation X "
                  "[shelf]\tMapped fixation Y [shelf]\n"
                  "Fixation\t960\t540\t5\t6\n",
                  NULL, "data/shelf: 5,6\n");
}

TEST(times_may_be_written_as_a_spreadsheet_shows_them)
{
    assert_source("start,duration,x,y\n00:00.2,0:00:00.250,5,6\n0:01.5,0:00:00.300,7,8\n", NULL,
                  "data: 5,6@200+250 7,8@1500+300\n");
}

TEST(pupil_gaze_on_a_surface_is_flipped_and_needs_confidence)
{
    g_autoptr(GString) text = g_string_new("gaze_timestamp,x_norm,y_norm,on_surf,confidence\n");
    for (int i = 0; i < 40; i++)
        g_string_append_printf(text, "%d.%02d,%s,0.75,True,%s\n", 7, i, i < 20 ? "0.25" : "0.5",
                               i < 20 ? "0.9" : "0.1");
    assert_source(text->str, "--screen 400x400", "data: 100,100@0+190\n");
}

TEST(an_eyelink_trial_ends_at_its_result)
{
    assert_source(
        "MSG 0 TRIALID 1\nMSG 1 !V IMGLOAD CENTER img\\my home.png 640 400\nEFIX R 10 209 "
        "200 5 6 1\n"
        "MSG 300 TRIAL_RESULT 0\nEFIX R 250 449 200 7 8 1\nEFIX R 500 699 200 9 9 1\n",
        "--stimulus IMGLOAD", "data/my home.png: R5,6@10+200 R7,8@250+200\ndata: R9,9@0+200\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pro_lab_counts_each_fixation_once),
        cmocka_unit_test(pro_lab_honours_units_and_needs_few_columns),
        cmocka_unit_test(a_return_to_a_stimulus_is_a_new_scanpath),
        cmocka_unit_test(older_tobii_exports_name_the_participant_above_the_table),
        cmocka_unit_test(data_viewer_trials_stay_apart_and_keep_their_condition),
        cmocka_unit_test(other_vendors),
        cmocka_unit_test(pupil_surfaces_are_flipped_and_mark_what_is_off_them),
        cmocka_unit_test(eyelink_survives_what_real_files_have),
        cmocka_unit_test(eyelink_samples_can_be_read_as_gaze),
        cmocka_unit_test(a_table_reads_the_same_however_it_was_saved),
        cmocka_unit_test(missing_coordinates_are_never_zero),
        cmocka_unit_test(a_unit_is_never_guessed_silently),
        cmocka_unit_test(a_thousand_is_not_taken_for_one),
        cmocka_unit_test(sorted_rows_are_put_back_but_restarts_are_new_trials),
        cmocka_unit_test(times_count_from_the_trial),
        cmocka_unit_test(long_tables_of_aois),
        cmocka_unit_test(unknown_columns_are_listed_and_can_be_mapped),
        cmocka_unit_test(bad_rows_are_named),
        cmocka_unit_test(an_overlong_scanpath_is_refused_where_it_passes_the_limit),
        cmocka_unit_test(raw_gaze_becomes_fixations),
        cmocka_unit_test(a_long_recording_loses_no_fixation_between_its_parts),
        cmocka_unit_test(users_can_add_formats),
        cmocka_unit_test(a_line_break_in_a_quoted_cell_between_tabs_makes_no_new_row),
        cmocka_unit_test(stimuli_that_alternate_row_by_row_were_sorted_by_time),
        cmocka_unit_test(other_events_are_not_fixations),
        cmocka_unit_test(glasses_exports_give_the_positions_on_their_snapshot),
        cmocka_unit_test(times_may_be_written_as_a_spreadsheet_shows_them),
        cmocka_unit_test(pupil_gaze_on_a_surface_is_flipped_and_needs_confidence),
        cmocka_unit_test(an_eyelink_trial_ends_at_its_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
