#include "support/sources.h"
#include "support/support.h"

#define PRO_LAB_COLUMNS                                                                            \
    "Recording timestamp [ms],Eye movement type,Gaze event duration,Eye movement type index,"

static void assert_recording(const Source *source, double duration, long sample_count,
                             long valid_count, double longest_gap)
{
    const RecordingFacts *facts = get_source_trial(source, 0)->recording;
    assert_near(facts->duration, duration, 1e-6);
    assert_int_equal(facts->sample_count, sample_count);
    assert_int_equal(facts->valid_sample_count, valid_count);
    assert_near(facts->sampling_hz, 1000 * (double)sample_count / duration, 1e-6);
    assert_near(facts->longest_gap, longest_gap, 1e-6);
}

TEST(pro_lab_mapped_events_have_their_own_durations)
{
    assert_source(PRO_LAB_COLUMNS
                  "Mapped eye movement type [a],Mapped eye movement type index [a],"
                  "Mapped fixation X [a],Mapped fixation Y [a]\n"
                  "0,Fixation,900,1,Fixation,1,5,6\n50,Fixation,900,1,Fixation,1,5,6\n"
                  "100,Fixation,900,1,Saccade,1,,\n150,Fixation,900,1,Fixation,2,7,8\n"
                  "200,Fixation,900,2,Fixation,2,7,8\n250,Fixation,900,2,Fixation,2,7,8\n",
                  NULL, "data/a: 5,6@0+100 7,8@150+150\n");
}

TEST(pro_lab_snapshots_are_stimuli_with_their_own_hits)
{
    assert_source(
        PRO_LAB_COLUMNS
        "Mapped fixation X [a],Mapped fixation Y [a],Mapped fixation X [b],"
        "Mapped fixation Y [b],AOI hit [a - top],AOI hit [b - end]\n"
        "0,Fixation,200,1,5,6,,,1,0\n300,Fixation,200,2,,,7,8,0,1\n600,Fixation,200,3,9,9,,,0,0\n",
        NULL, "data/a: 5,6@0+200=top 9,9@600+200\ndata/b: 7,8@0+200=end\n");
}

TEST(pro_lab_aois_follow_a_shifted_and_scaled_image)
{
    const char *data = create_scratch_file(
        "placed.csv", PRO_LAB_COLUMNS
        "Presented Stimulus name,Presented Media position X (DACSpx),"
        "Presented Media position Y (DACSpx),Presented Media width,Presented Media height,"
        "Original Media width,Original Media height,Fixation point X,Fixation point Y\n"
        "0,Fixation,200,1,a,500,100,400,400,800,800,650,150\n"
        "300,Fixation,200,2,a,500,100,400,400,800,800,750,150\n");
    const char *aois =
        create_scratch_file("halves.csv", "name,x,y,w,h\nleft,0,0,400,800\nright,400,0,400,800\n");
    assert_string_equal(
        get_text(run_json("load %s %s --aoi-frame stimulus; paths", data, aois), "paths.0.aois"),
        "[left,right]");
    assert_contains(run_notices("load %s %s", data, aois), "a was shown at 500,100");
}

TEST(pro_lab_counts_only_the_trackers_rows_as_samples)
{
    assert_recording(
        read_bytes(PRO_LAB_COLUMNS
                   "Sensor,Gaze point X,Fixation point X,Fixation point Y\n"
                   "0,Fixation,20,1,Eye Tracker,5,5,6\n4,Fixation,20,1,Mouse,,5,6\n"
                   "10,Fixation,20,1,Eye Tracker,5,5,6\n20,EyesNotFound,20,1,Eye Tracker,,,\n"
                   "30,EyesNotFound,20,1,Eye Tracker,,,\n40,Saccade,10,1,Eye Tracker,9,,\n",
                   NULL),
        50, 5, 3, 20);
}

TEST(studio_prefers_media_pixels_on_a_scrolled_page)
{
    /* Gaze beside the media has no media position, but is tracked. */
    assert_recording(read_bytes("RecordingTimestamp,GazeEventType,FixationPointX,FixationPointY,"
                                "GazePointX (MCSpx),GazePointX (ADCSpx)\n"
                                "0,Fixation,5,6,5,80\n10,Saccade,,,,20\n",
                                NULL),
                     20, 2, 2, 0);
    assert_source(
        "GazeEventType,FixationPointX (ADCSpx),FixationPointY (ADCSpx),FixationPointX (MCSpx),"
        "FixationPointY (MCSpx)\nFixation,80,300,50,2300\n",
        NULL, "data: 50,2300\n");
}

TEST(eyelink_href_events_give_gaze_positions)
{
    assert_source("MSG 0 TRIALID a\nEVENTS HREF LEFT\nEFIX L 10 209 200 -2700 900 800 50 40 800\n",
                  NULL, "data/a: L50,40@10+200\n");
    assert_contains(
        read_error("MSG 0 TRIALID a\nEVENTS HREF LEFT\nEFIX L 10 209 200 -2700 900 800\n", NULL),
        "HREF");
}

TEST(eyelink_variables_become_attributes)
{
    const Source *source =
        read_bytes("MSG 0 TRIAL_VAR_LABELS image level\nMSG 1 TRIALID 1\n"
                   "MSG 2 !V TRIAL_VAR_DATA cat.png easy\nEFIX R 11 210 200 5 6 1\n"
                   "MSG 300 !V TRIAL_VAR rt 640\n",
                   NULL);
    assert_string_equal(format_source(source), "data/cat.png: R5,6@10+200\n");
    assert_string_equal(format_implicit_attributes(source), "1:level=easy 1:rt=640");
}

TEST(eyelink_areas_belong_to_their_trial)
{
    static const char asc[] =
        "MSG 0 TRIALID a\nEFIX R 10 99 90 5 6 1\nMSG 200 !V IAREA RECTANGLE 1 0 0 99 99 target\n"
        "MSG 1000 TRIALID a\nMSG 1000 !V IAREA FILE aoi\\2.ias\nEFIX R 1010 1099 90 5 6 1\nEFIX R "
        "1200 1289 90 5 6 1\n";
    const char *directory = DIRECTORY(
        "areas", "aoi/2.ias",
        "0 -100 RECTANGLE 1 0 0 99 99 cue\n-100 -900 RECTANGLE 2 0 0 99 99 foil\n", "s.asc", asc);
    g_autofree char *path = g_build_filename(directory, "s.asc", NULL);
    assert_string_equal(format_source(read_path(path, NULL)),
                        "s/a: R5,6@10+90=target\ns/a: R5,6@10+90=cue R5,6@200+90=foil\n");
}

TEST(eyelink_samples_are_valid_if_either_eye_is)
{
    assert_recording(
        read_bytes(
            "MSG 0 TRIALID a\nSTART 10 LEFT RIGHT\n10\t5\t6\t9\t5\t6\t9\n12\t .\t .\t0\t5\t6\t9\n"
            "14\t .\t .\t0\t .\t .\t0\n16\t5\t6\t9\t .\t .\t0\nEFIX L 10 16 8 5 6 9\nEND 18\n",
            NULL),
        8, 4, 3, 2);
    assert_near(
        get_source_trial(
            read_bytes("MSG 0 TRIALID a\nSTART 10 LEFT\nEFIX L 10 16 8 5 6 9\nEND 900\n", NULL), 0)
            ->recording->duration,
        890, 0);
}

#define AREA_COLUMNS                                                                               \
    "TRIAL_INDEX,image,CURRENT_FIX_INTEREST_AREA_ID,CURRENT_FIX_INTEREST_AREA_LABEL\n"

TEST(data_viewer_ids_separate_a_label_only_within_a_trial)
{
    assert_source(AREA_COLUMNS "1,a,1,the\n1,a,2,cat\n1,a,3,the\n2,a,3,the\n", NULL,
                  "data/a: =the-1 =cat =the-3\ndata/a: =the-3\n");
    assert_source(AREA_COLUMNS "1,a,1,target\n2,a,3,target\n", NULL,
                  "data/a: =target\ndata/a: =target\n");
}

TEST(a_trial_without_a_stimulus_is_not_named_by_its_number)
{
    assert_source(AREA_COLUMNS "1,2,1,top\n2,.,1,end\n", NULL, "data/2: =top\ndata: =end\n");
}

TEST(the_other_eye_replaces_a_lost_one)
{
    static const char *const tables[] = {
        "SAMPLE_INDEX,TIMESTAMP,AVERAGE_GAZE_X,AVERAGE_GAZE_Y,LEFT_GAZE_X,LEFT_GAZE_Y,RIGHT_GAZE_X,"
        "RIGHT_GAZE_Y\n"
        "1,0,200,100,190,100,210,100\n2,50,.,.,.,.,200,100\n3,100,.,.,200,100,.,.\n",
        "time_ms,left_x,left_y,right_x,right_y\n0,200,100,210,100\n50,0,0,200,100\n100,,,200,100\n",
        "TETTime,XGazePosLeftEye,YGazePosLeftEye,ValidityLeftEye,XGazePosRightEye,YGazePosRightEye,"
        "ValidityRightEye\n"
        "0,0.5,0.25,0,0.6,0.25,0\n50,0.9,0.9,4,0.5,0.25,0\n100,-1,-1,4,0.5,0.25,0\n",
        "Time\tType\tL POR X [px]\tL POR Y [px]\tR POR X [px]\tR POR Y [px]\n"
        "0\tSMP\t200\t100\t9\t9\n20000\tMSG\tgo\n50000\tSMP\t0.00\t0."
        "00\t200\t100\n100000\tSMP\t200\t100\t9\t9\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        const Source *source = read_bytes(tables[i], "--screen 400x400");
        assert_string_equal(format_source(source), "data: 200,100@0+100\n");
        assert_recording(source, 150, 3, 3, 0);
    }
}

TEST(smi_sample_rows_give_binocular_events)
{
    assert_source("RecordingTime [ms],Participant,Category Binocular,Index Binocular,Point of "
                  "Regard Right X [px],"
                  "Point of Regard Right Y [px],Point of Regard Binocular X [px],Point of Regard "
                  "Binocular Y [px]\n"
                  "500,P1,Blink,1,0,0,0,0\n520,P1,Visual Intake,1,9,9,10,20\n540,P1,Visual "
                  "Intake,1,9,9,20,30\n"
                  "560,P1,Saccade,1,9,9,70,70\n",
                  NULL, "P1: 15,25@20+40\n");
}

TEST(gazepoint_splits_joined_names_and_keeps_its_clock)
{
    assert_source(
        "MEDIA_ID,MEDIA_NAME,FPOGX,FPOGY,FPOGS,FPOGD,FPOGID,FPOGV,AOI\n0,a,0.1,0.1,0,0.2,1,1,page\n"
        "0,a,0.1,0.1,1,0.2,2,1,page-logo\n1,b,0.1,0.1,5,0.2,1,1,top-menu\n",
        NULL,
        "data/a: 0.1,0.1@0+200=page 0.1,0.1@1000+200=logo\ndata/b: 0.1,0.1@5000+200=top-menu\n");
}

TEST(pupil_cloud_aoi_rows_are_ordered_and_merged)
{
    assert_source("aoi label,section id,recording id,fixation id,fixation duration [ms]\n"
                  "page,s1,r1,1,200\npage,s1,r1,3,220\npage,s2,r2,1,230\nlogo,s1,r1,3,220\nmenu,s1,"
                  "r1,2,210\n",
                  NULL, "r1: +200=page +210=menu +220=logo\nr2: +230=page\n");
}

TEST(imotions_counts_each_fixation_once)
{
    const Source *source = read_path(FIXTURES "imotions.csv", NULL);
    assert_string_equal(format_source(source),
                        "P7/poster: 50,40@50+100 150,40@150+50\nP7 group=novice\n");
    assert_recording(source, 200, 4, 3, 50);
    assert_source(
        "Name,StimulusName,SlideType,FixationSeq,FixationX,FixationY,FixationStart,"
        "FixationDuration\n"
        "P1,a,BlackInterslide,1,9,9,5,90\nP1,a,TestImage,1,5,6,20,200\nP1,a,TestImage,,,,,\n"
        "P1,a,TestImage,1,5,6,20,200\n",
        NULL, "P1/a: 5,6@20+200\n");
}

TEST(ogama_gives_fixations_and_strings)
{
    assert_source("ID,SubjectName,TrialID,TrialSequence,CountInTrial,StartTime,Length,PosX,PosY\n"
                  "7,Ann,3,0,1,40,200,5,6\n8,Ann,3,0,2,300,250,7,8\n",
                  NULL, "Ann/3: 5,6@40+200 7,8@300+250\n");
    assert_source("# Levenshtein distances\nSequence Similarity\tScanpath string\nAnn\tAB\n", NULL,
                  "Ann/data: =A =B\n");
}

#define REALEYE_COLUMNS                                                                            \
    "tester_id,item_id,fixation_point_x,fixation_point_y,fixation_starts_at_ms,fixation_duration_" \
    "ms\n"

TEST(realeye_positions_are_percentages)
{
    assert_source(REALEYE_COLUMNS "t,i,25,80,10,200\n", NULL, "t/i: 0.25,0.8@10+200\n");
    assert_contains(read_error(REALEYE_COLUMNS "t,i,640,400,10,200\n", NULL), "--coordinates px");
}

TEST(gorilla_predictions_are_flipped)
{
    assert_source(
        "participant_id,spreadsheet_row,time_elapsed,type,x_pred_normalised,y_pred_normalised\n"
        "77,4,0,zone,0,0\n77,4,10,prediction,0.25,0.75\n77,4,60,prediction,0.25,0.75\n"
        "77,4,110,prediction,0.25,0.75\n",
        "--screen 1024x768", "77/4: 256,192@10+100\n");
    assert_contains(read_error("time_elapsed,type,x_pred_normalised,y_pred_normalised\n"
                               "10,prediction,0.25,0.75\n",
                               NULL),
                    "--screen");
}

TEST(jspsych_trials_come_from_json_or_csv)
{
    const Source *source = read_path(FIXTURES "jspsych.json", NULL);
    assert_string_equal(format_source(source), "P1/cat.png: 52,40@20+120\nP1/2: 150,40@0+120\n");
    assert_contains(format_implicit_attributes(source), "1:rt=250.5");
    assert_source("stimulus,subject_id,webgazer_data\nintro,P1,\n"
                  "a.png,P1,\"[{\"\"x\"\":5,\"\"y\"\":6,\"\"t\"\":0},{\"\"x\"\":5,\"\"y\"\":6,"
                  "\"\"t\"\":100}]\"\n",
                  NULL, "P1/a.png: 5,6@0+100\n");
    assert_contains(read_error("[{\"trial_type\": \"html\", \"trial_index\": 0}]", NULL),
                    "no trial has webgazer_data");
}

TEST(bids_joins_sidecars_events_and_both_eyes)
{
    static const char events_sidecar[] =
        "{\"StimulusPresentation\": {\"ScreenOrigin\": [\"bottom\", \"left\"], "
        "\"ScreenResolution\": [400, 300]}}";
    static const char physio_sidecar[] =
        "{\"SamplingFrequency\": 16, \"StartTime\": -0.0625, \"Columns\": [\"timestamp\", "
        "\"x_coordinate\", \"y_coordinate\"]}";
    const char *directory = DIRECTORY(
        "bids", "task-look_physio.json", physio_sidecar, "task-look_events.json", events_sidecar,
        "participants.tsv", "participant_id\tage\nsub-01\t31\n",
        "sub-01/beh/sub-01_task-look_events.tsv",
        "onset\tduration\tstim_file\n0\t0.1875\ta.png\n0.1875\t1\tb.png\n",
        "sub-01/beh/sub-01_task-look_recording-eye1_physio.tsv",
        "0\t9\t9\n1\t200\t100\n2\tn/a\tn/a\n3\t200\t100\n4\t300\t250\n5\t300\t250\n6\t300\t250\n",
        "sub-01/beh/sub-01_task-look_recording-eye2_physio.tsv",
        "0\t9\t9\n1\t210\t100\n2\t200\t100\n3\t210\t100\n4\t310\t250\n5\t310\t250\n6\t310\t250\n");
    g_autofree char *path =
        g_build_filename(directory, "sub-01/beh/sub-01_task-look_recording-eye2_physio.tsv", NULL);
    assert_string_equal(format_source(read_path(path, NULL)),
                        "sub-01/a.png: 200,200@0+125\nsub-01/b.png: 300,50@0+125\n");
    assert_int_equal(get_number(run_json("load %s; select age=31; info", directory), "scanpaths"),
                     2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pro_lab_mapped_events_have_their_own_durations),
        cmocka_unit_test(pro_lab_snapshots_are_stimuli_with_their_own_hits),
        cmocka_unit_test(pro_lab_aois_follow_a_shifted_and_scaled_image),
        cmocka_unit_test(pro_lab_counts_only_the_trackers_rows_as_samples),
        cmocka_unit_test(studio_prefers_media_pixels_on_a_scrolled_page),
        cmocka_unit_test(eyelink_href_events_give_gaze_positions),
        cmocka_unit_test(eyelink_variables_become_attributes),
        cmocka_unit_test(eyelink_areas_belong_to_their_trial),
        cmocka_unit_test(eyelink_samples_are_valid_if_either_eye_is),
        cmocka_unit_test(data_viewer_ids_separate_a_label_only_within_a_trial),
        cmocka_unit_test(a_trial_without_a_stimulus_is_not_named_by_its_number),
        cmocka_unit_test(the_other_eye_replaces_a_lost_one),
        cmocka_unit_test(smi_sample_rows_give_binocular_events),
        cmocka_unit_test(gazepoint_splits_joined_names_and_keeps_its_clock),
        cmocka_unit_test(pupil_cloud_aoi_rows_are_ordered_and_merged),
        cmocka_unit_test(imotions_counts_each_fixation_once),
        cmocka_unit_test(ogama_gives_fixations_and_strings),
        cmocka_unit_test(realeye_positions_are_percentages),
        cmocka_unit_test(gorilla_predictions_are_flipped),
        cmocka_unit_test(jspsych_trials_come_from_json_or_csv),
        cmocka_unit_test(bids_joins_sidecars_events_and_both_eyes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
