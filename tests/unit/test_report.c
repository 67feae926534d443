#include "support/figures.h"
#include "support/support.h"

#include <string.h>

#include "analysis/provenance.h"

static const char *get_methods(const char *line)
{
    return get_text(run_json("sample shop; %s; report", line), "methods");
}

TEST(without_analyses_there_is_a_standard_set_that_suits_the_data)
{
    const json_t *of_fixations = run_json("sample shop; report");
    assert_contains(get_text(of_fixations, "analyses"), "Heat map");
    assert_int_equal(json_array_size(get_json(of_fixations, "analyses")), 12);
    const char *of_strings = get_text(run_json("sample; report"), "analyses");
    assert_contains(of_strings, "eMINE");
    assert_null(strstr(of_strings, "Heat map"));
    assert_int_equal(
        json_array_size(get_json(run_json("sample shop; info; mds; sta; report"), "analyses")), 2);
}

TEST(methods_state_the_settings_and_options_that_were_used)
{
    const char *methods = get_methods(
        "set min-duration 120; set collapse off; emine --by similarity; sta --support 75");
    assert_contains(methods, "shorter than 120 ms");
    assert_contains(methods, "not collapsed");
    assert_contains(methods, "relative to the longer length");
    assert_contains(methods, "75% of the scanpaths");
    assert_contains(get_methods("set merge-by similarity; emine"), "relative to the longer length");
    assert_null(strstr(get_methods("emine"), "relative"));
    assert_contains(
        get_methods("each stimulus longest --support 50"),
        "50% of the scanpaths contain as a subsequence. This was done for each stimulus.");
}

TEST(methods_say_that_dwell_time_is_the_overlap_with_the_window)
{
    const char *methods = get_methods("set window 100-2000; metrics");
    assert_contains(methods, "began from 100 to 2000 ms");
    assert_contains(methods, "time courses counted every fixation's overlap");
    assert_null(strstr(get_methods("metrics"), "overlap"));
}

TEST(methods_tell_an_aoi_from_an_attribute_that_names_one)
{
    assert_contains(get_methods("test dwell_ms --by expertise --aoi cart"), "dwell_ms in cart was");
    assert_contains(get_methods("timecourse"), "time on each AoI was");
    assert_contains(get_methods("timecourse --aoi cart"), "time on cart was");
    const char *file =
        create_scratch_file("goal.csv", "participant,goal,start,duration,aoi\n"
                                        "p1,menu,0,200,menu\np1,menu,300,200,cart\n"
                                        "p2,cart,0,200,menu\np2,cart,300,200,cart\n");
    assert_contains(get_text(run_json("load %s; timecourse --aoi goal; report", file), "methods"),
                    "time on the AoI named by each trial's goal was");
}

TEST(each_analysis_has_its_sentence)
{
    static const char *const cases[][2] = {
        {"check --rounds 20", "20 shuffles"},
        {"cluster", "Ward's linkage"},
        {"mds --measure lcs", "subsequence, normalised and subtracted from 1."},
        {"mds", "applied to the Levenshtein distance divided by the longer length."},
        {"mds --raw", "applied to the Levenshtein distance."},
        {"cluster --measure normalised", "distance divided by the longer length, and"},
        {"emine --measure euclidean --by similarity", "2007) divided by the longer length."},
        {"set merge-by similarity; check", "eMINE divided each distance by the longer length"},
        {"drop P01; paths; mds", "Of 24 scanpaths, 2 were excluded"},
        {"offset P03 10 -25; mds", "corrected by constant offsets"},
        {"set fixation-merge 75,30; mds", "at most 75 ms and 30 px apart"},
        {"test fixations --whole", "two-sided permutation test (seed 1). The design called for "
                                   "permutation of whole participants."},
        {"test recurrence", "recurrence of the whole scanpath"},
        {"cluster; test dwell_ms --by cluster", "between levels of cluster."},
        {"test dwell_ms", "Holm's correction over 8 AoIs"},
        {"longest --curve", "at each support"},
        {"longest --support 80; check", "at a support of 80%"},
        {"distance --measure scanmatch --bin 50", "2010). Options: --bin 50."},
        {"groups --measure mannan --measure lcs", "Options: --measure mannan --measure lcs."},
        {"sta", "one visit. The trending path"},
        {"groups", "924 relabellings"},
        {"mine --support 90", "BIDE at a support of 90%"},
        {"outliers", "eMINE algorithm"},
        {"test dwell_ms", "levels of expertise"},
        {"timecourse --by expertise", "Maris & Oostenveld"},
        {"page --method sta", "Scanpath Trend Analysis"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(get_methods(cases[i][0]), cases[i][1]);
}

TEST(only_cited_works_are_references)
{
    const json_t *report = run_json("sample shop; distance --measure scanmatch; emine; report");
    assert_int_equal(json_array_size(get_json(report, "references")), 2);
    assert_contains(get_text(report, "references.0"), "Cristino");
    assert_contains(get_text(report, "references.1"),
                    "Eraslan, S., Yesilada, Y., & Harper, S. (2013)");
}

TEST(a_result_from_before_a_change_says_so)
{
    const char *html =
        export_file("sample shop; sta; drop P03 --reason 'fell asleep'; set min-duration 100; "
                    "longest; report",
                    "report.html", "");
    assert_contains(html, ">fell asleep<");
    assert_int_equal(count_occurrences(html, "before the exclusion of P03"), 1);
    assert_contains(html, "For result 1: No minimum fixation duration");
    assert_contains(html, "For result 2: Fixations shorter than 100 ms");
    assert_contains(
        export_file("sample shop; each stimulus sta; drop P03; report", "each.html", ""),
        "before the exclusion of P03");
}

TEST(files_have_checksums_and_no_directory)
{
    const char *path = create_scratch_file("it's a.txt", "ABC\nABD\n");
    g_autofree char *directory = g_path_get_dirname(path);
    g_autofree char *line = g_strdup_printf("load \"%s\"; emine; report", path);
    const char *html = export_file(line, "report.html", "");
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, "ABC\nABD\n", -1);
    assert_contains(html, checksum);
    assert_contains(html, "a.txt");
    assert_null(strstr(html, directory));
}

TEST(a_study_file_that_was_saved_over_has_no_checksum)
{
    const char *path = create_scratch_file("study.yaml", NULL);
    run_text("sample; save %s", path);
    assert_int_equal(strlen(get_text(run_json("load %s; sta; report", path), "files.0.sha256")),
                     64);
    assert_true(json_is_null(
        get_json(run_json("load %s; drop S1; save; sta; report", path), "files.0.sha256")));
}

TEST(short_names_stay_distinct_and_a_changed_file_has_no_checksum)
{
    Provenance provenance = provenance_new();
    provenance_add_file(&provenance, create_scratch_file("changed.txt", "AB\n"), "strings", 1);
    provenance_add_file(&provenance, "/home/ann/study/P01/gaze.csv", "CSV", 0);
    provenance_add_file(&provenance, "/home/ann/study/P02/gaze.csv", "CSV", 0);
    provenance_add_file(&provenance, "../ann/aois.yaml", "YAML", 0);
    provenance_add_word(&provenance, "/no-such-directory/index.html");
    assert_true(provenance_finish(&provenance, NULL, NULL));
    assert_null(g_array_index(provenance.files, InputFile, 0).checksum);
    assert_string_equal(
        provenance_shorten_paths(&provenance,
                                 "load /home/ann/study/P02/gaze.csv ../ann/aois.yaml; "
                                 "stimulus /no-such-directory/index.html",
                                 &provenance.arena),
        "load P02/gaze.csv aois.yaml; stimulus /no-such-directory/index.html");
    provenance_clear(&provenance);
}

TEST(the_script_gives_the_same_report)
{
    const char *html =
        export_file("sample shop; drop P02; set min-duration 90; groups; report", "a.html", "");
    const json_t *report = run_json("sample shop; drop P02; set min-duration 90; groups; report");
    const json_t *lines = get_json(report, "script");
    g_autoptr(GString) script = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(lines); i++)
        g_string_append_printf(script, "%s%s", i ? "; " : "",
                               json_string_value(json_array_get(lines, i)));
    assert_string_equal(export_file(script->str, "b.html", ""), html);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_analyses_there_is_a_standard_set_that_suits_the_data),
        cmocka_unit_test(methods_state_the_settings_and_options_that_were_used),
        cmocka_unit_test(methods_say_that_dwell_time_is_the_overlap_with_the_window),
        cmocka_unit_test(methods_tell_an_aoi_from_an_attribute_that_names_one),
        cmocka_unit_test(each_analysis_has_its_sentence),
        cmocka_unit_test(only_cited_works_are_references),
        cmocka_unit_test(a_result_from_before_a_change_says_so),
        cmocka_unit_test(files_have_checksums_and_no_directory),
        cmocka_unit_test(a_study_file_that_was_saved_over_has_no_checksum),
        cmocka_unit_test(short_names_stay_distinct_and_a_changed_file_has_no_checksum),
        cmocka_unit_test(the_script_gives_the_same_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
