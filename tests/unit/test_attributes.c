/* Attributes, their joins, the comparisons that use them, and the design that they make. */
#include "support/format_path.h"

#include "import/study_attributes.h"
#include "study/selection.h"

/* Trials 0 to 3 are 01/a.png, 01/b.png, 02/a.png and 02/b.png, labelled 1, 2, 1 and 2. */
static Study *create_study(void)
{
    g_autoptr(Source) source = source_new(NULL);
    for (int i = 0; i < 4; i++)
        source_add_trial(source, (Trial){i < 2 ? "01" : "02", i % 2 ? "b.png" : "a.png",
                                         .label = i % 2 ? "2" : "1"});
    Study *study = study_new();
    assert_true(study_add_source(study, source, NULL));
    return study;
}

static Source *create_keyed_table(const AttributeValue *values, int count)
{
    Source *source = source_new(NULL);
    source->kind = SOURCE_GROUPS;
    for (int i = 0; i < count; i++)
        source_add_attribute_value(source, values[i]);
    return source;
}

/* Each trial's value, with - for none. */
static const char *format_values(const Study *study, const char *attribute)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < study_get_trial_index(study)->count; i++) {
        const char *value = study_get_attribute_value(study, i, attribute);
        g_string_append_printf(text, i > 0 ? " %s" : "%s", value ? value : "-");
    }
    return register_cleanup(g_string_free(text, false), g_free);
}

TEST(tables_join_by_any_key_and_by_unique_aliases)
{
    const AttributeValue values[] = {
        {"1", "hand", "left"},
        {NULL, "kind", "face", .stimulus = "B"},
        {"2.0", "rt", "640", .stimulus = "a.png"},
        {"02", "rt", "100"},
        {"01", "key", "f", .trial_label = "02"},
        {"1", "twice", "x"},
        {"001", "twice", "y"},
    };
    g_autoptr(Study) study = create_study();
    g_autoptr(Source) table = create_keyed_table(values, G_N_ELEMENTS(values));
    assert_true(study_add_source(study, table, NULL));
    assert_string_equal(format_values(study, "hand"), "left left - -");
    assert_string_equal(format_values(study, "kind"), "- face - face");
    assert_string_equal(format_values(study, "rt"), "- - 640 100");
    assert_string_equal(format_values(study, "key"), "- f - -");
    assert_string_equal(format_values(study, "twice"), "- - - -");

    g_autoptr(Source) namesake = source_new(NULL);
    source_add_trial(namesake, (Trial){"1", "a.png"});
    assert_true(study_add_source(study, namesake, NULL));
    assert_string_equal(format_values(study, "hand"), "- - - - left");
}

TEST(a_join_names_the_rows_and_trials_that_match_nothing)
{
    const AttributeValue values[] = {{"1", "rt", "1", .stimulus = "a"},
                                     {"1", "rt", "2", .stimulus = "b"},
                                     {"2", "rt", "3", .stimulus = "a"},
                                     {"2", "rt", "4", .stimulus = "c"}};
    g_autoptr(Study) study = create_study();
    g_autoptr(Source) table = create_keyed_table(values, G_N_ELEMENTS(values));
    assert_true(warn_unknown_participants(study, table));
    assert_string_equal(table->notices->pdata[0],
                        "The table has rows for 2/c, which match no scanpath.");
    assert_string_equal(table->notices->pdata[1], "The table has no values for 02/b.png.");
}

TEST(a_copy_of_a_study_keeps_its_own_values_and_types)
{
    g_autoptr(Study) study = create_study();
    study_set_attribute_value(study, "01", "code", "-1.5e2");
    g_autoptr(Study) copy = study_copy(study);
    study_set_trial_attribute_value(copy, 3, "code", "007");
    assert_string_equal(format_values(study, "code"), "-1.5e2 -1.5e2 - -");
    assert_string_equal(format_values(copy, "code"), "-1.5e2 -1.5e2 - 007");
    assert_true(study_is_attribute_numeric(study, "code"));
    assert_false(study_is_attribute_numeric(copy, "code"));
    study_set_trial_attribute_value(copy, 3, "code", "0.7");
    assert_true(study_is_attribute_numeric(copy, "code"));
}

TEST(only_columns_with_a_few_shared_values_are_factors)
{
    g_autoptr(Study) study = create_study();
    const char *const columns[][5] = {{"rt", "510", "620", "730", "840"},
                                      {"block", "1", "2", "1", "2"},
                                      {"tracker", "T60", "T60", "T60", "T60"},
                                      {"phase", "a", "a", "b", "b"}};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        for (int trial = 1; trial <= 4; trial++)
            study_add_attribute_value(
                study,
                &(AttributeValue){.value = columns[i][trial], .trial = trial, .is_implicit = true},
                columns[i][0], 0);
    study_set_attribute_value(study, "01", "age", "old");
    g_autoptr(GPtrArray) factors = study_list_factor_names(study);
    g_ptr_array_add(factors, NULL);
    g_autofree char *names = g_strjoinv(" ", (char **)factors->pdata);
    assert_string_equal(names, "age phase block");
}

TEST(restricting_follows_a_value_to_its_stimulus)
{
    g_autoptr(Study) study = create_study();
    study_add_attribute_value(study, &(AttributeValue){.value = "face", .stimulus = "b.png"},
                              "kind", 0);
    study_add_attribute_value(study, &(AttributeValue){.value = "house", .stimulus = "a.png"},
                              "kind", 0);
    study_edit_trial_state(study, 3)->criterion = "drop 02/b.png";
    assert_false(study_restrict(study, "kind", "car"));
    g_autoptr(Study) on_a = study_copy(study);
    assert_true(study_restrict(on_a, "stimulus", "a.png"));
    assert_false(study_restrict(on_a, "kind", "face"));
    g_autoptr(Study) on_b = study_copy(study);
    assert_true(study_set_stimulus(on_b, "b.png", NULL));
    assert_false(study_restrict(on_b, "participant", "02"));
    assert_true(study_restrict(study, "kind", "face"));
    assert_string_equal(study_get_stimulus_name(study), "b.png");
    for (int i = 0; i < 4; i++)
        assert_int_equal(study_is_dropped(study, i), i != 1);
}

TEST(a_trials_name_means_only_that_trial)
{
    g_autoptr(Study) study = create_study();
    g_autoptr(Source) more = source_new(NULL);
    source_add_trial(more, (Trial){"01", "a.png"});
    source_add_trial(more, (Trial){"all", "a.png"});
    source_add_trial(more, (Trial){"P*", "a.png"});
    assert_true(study_add_source(study, more, NULL));
    for (int trial = 0; trial < 7; trial++) {
        g_autoptr(Study) copy = study_copy(study);
        g_autofree char *name = selection_format_trial_name(copy, trial);
        SelectionOutcome outcome;
        assert_true(selection_change(
            copy, &(SelectionRequest){SELECTION_DROP, (const char *[]){name, NULL}}, NULL, &outcome,
            NULL));
        assert_true(outcome.changed_count == 1 && study_is_dropped(copy, trial));
        assert_int_equal(selection_find_trial(copy, name, NULL), trial);
    }
}

static const char *format_load_command(void)
{
    const char *paths = create_scratch_file("p.txt", "P1 AB\nP2 BC\nP3 CA\nP4 AC\n");
    const char *table =
        create_scratch_file("log.csv", "participant,rt,correct,hand\nP1,150,1,left\nP2,1000,1.0,"
                                       "right\nP3,151,0,left\nP4,,1,left\n");
    return register_cleanup(g_strdup_printf("load %s; group %s", paths, table), g_free);
}

TEST(comparisons_are_numeric_and_match_no_missing_value)
{
    const char *data = format_load_command();
    const char *const cases[][2] = {
        {"select 'rt>150'", "P2[B,C] P3[C,A]"},
        {"select 'rt <= 151'", "P1[A,B] P3[C,A]"},
        {"select 'RT!=150'", "P2[B,C] P3[C,A]"},
        {"drop 'rt<151'", "P2[B,C] P3[C,A] P4[A,C]"},
        {"drop 'rt<0' hand=left", "P2[B,C]"},
        {"select 'hand!=left'", "P2[B,C]"},
        {"select 'rt>=151'; select correct=1 --within", "P2[B,C]"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_paths(cases[i][1], "%s; %s; paths", data, cases[i][0]);
    assert_contains(run_notices("%s; drop 'rt<151'", data), "1 scanpath has no value for rt");
}

TEST(a_doubtful_comparison_is_refused)
{
    const char *const cases[][2] = {
        {"rtt>1", "rt"},          {"rt>fast", "takes a number"},
        {"rt>1,000", "two ways"}, {"hand>3", "not numbers"},
        {"hand!=lefft", "left"},  {"tracked<0.7", "No scanpath has a value"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(run_error("%s; drop '%s'", format_load_command(), cases[i][0]),
                        cases[i][1]);
    assert_contains(run_error("sample shop; drop 'tracked<70'"), "type 0.7");
    assert_true(json_equal(run_json("sample shop; drop 'tracked<85%%'; select"),
                           run_json("sample shop; drop 'tracked<0.85'; select")));
}

TEST(exclusions_are_recorded_once_with_their_reason)
{
    const char *line =
        register_cleanup(g_strdup_printf("%s; drop P2; drop P2 --reason asleep; drop 'rt>150'",
                                         format_load_command()),
                         g_free);
    assert_string_equal(get_text(run_json("%s; info", line), "exclusions"),
                        "[{criterion:drop P2,reason:asleep,scanpaths:[P2/p]},{criterion:drop "
                        "rt>150,reason:null,scanpaths:[P3/p]}]");
    assert_contains(run_text("sample shop; drop P02; drop P02; paths"), "(not P02)");
    assert_contains(run_notices("%s; select left", line), "brings back 1 dropped scanpath");
    assert_paths("P1[A,B] P4[A,C]", "%s; select left --within; paths", line);
}

TEST(info_finds_missing_and_doubled_cells)
{
    const char *data = create_scratch_file(
        "cells.csv", "participant,stimulus,trial,phase,aoi\n"
                     "P,a,1,study,A\nP,a,2,test,B\nP,b,3,study,A\nQ,b,1,study,B\n");
    const json_t *info = run_json("load %s --group phase; info", data);
    assert_string_equal(get_text(info, "missing"), "[{participant:Q,stimulus:a,scanpaths:0}]");
    assert_string_equal(get_text(info, "doubled"), "[{participant:P,stimulus:a,scanpaths:2}]");
    assert_string_equal(get_text(info, "attributes.0.varies"), "within participants");
    assert_contains(run_text("load %s --group phase; info", data), "which differ in phase");
    assert_string_equal(run_csv("load %s; info --design", data), "participant,a,b\nP,2,1\nQ,0,1\n");
}

TEST(a_table_says_which_of_its_values_are_hidden)
{
    const char *data =
        create_scratch_file("data.csv", "participant,x,y,duration_ms,age\nP1,10,10,200,young\nP1,"
                                        "90,90,300,young\nP2,20,20,200,young\n");
    const char *table = create_scratch_file("ages.csv", "participant,age\nP1,old\nP2,young\n");
    assert_contains(run_notices("load %s; load %s", data, table),
                    "another value of age for 1 scanpath,");
    assert_null(strstr(run_notices("load %s; group %s", data, table), "another value"));
    assert_contains(run_csv("load %s; group %s; metrics", data, table), ",old\n");
}

TEST(the_header_does_not_attribute_earlier_exclusions_to_a_later_drop)
{
    assert_contains(run_text("add A AB; add B BA; add C AC; drop A; add D CA; drop B; paths"),
                    "2 of 4 scanpaths · ");
}

TEST(a_dropped_first_trial_is_not_named_as_its_participant)
{
    const char *data = create_scratch_file("repeats.txt", "P1: AB\nP1: BA\nP2: AC\n");
    assert_contains(run_text("load %s; drop P1-1", data), "all but P1-1.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_join_by_any_key_and_by_unique_aliases),
        cmocka_unit_test(a_join_names_the_rows_and_trials_that_match_nothing),
        cmocka_unit_test(a_copy_of_a_study_keeps_its_own_values_and_types),
        cmocka_unit_test(only_columns_with_a_few_shared_values_are_factors),
        cmocka_unit_test(restricting_follows_a_value_to_its_stimulus),
        cmocka_unit_test(a_trials_name_means_only_that_trial),
        cmocka_unit_test(comparisons_are_numeric_and_match_no_missing_value),
        cmocka_unit_test(a_doubtful_comparison_is_refused),
        cmocka_unit_test(exclusions_are_recorded_once_with_their_reason),
        cmocka_unit_test(info_finds_missing_and_doubled_cells),
        cmocka_unit_test(a_dropped_first_trial_is_not_named_as_its_participant),
        cmocka_unit_test(a_table_says_which_of_its_values_are_hidden),
        cmocka_unit_test(the_header_does_not_attribute_earlier_exclusions_to_a_later_drop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
