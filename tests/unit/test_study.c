/* The samples, and the commands that change a study. */
#include "support/format_path.h"

#include "study/trial_states.h"

#define THREE "add P1 AB; add P2 BC; add Q CA; "

TEST(the_samples_give_their_published_results)
{
    assert_string_equal(get_text(run_json("sample; emine"), "common"), "[C,D,E,D]");
    assert_string_equal(get_text(run_json("sample hcw-travel-fine; emine"), "common"), "[D]");
    assert_near(
        get_number(run_json("sample takeuchi; distance S1 S2 --measure cityblock"), "value"), 25.4,
        1e-9);
}

TEST(the_shop_has_a_common_scanpath_on_both_pages)
{
    assert_true(json_array_size(get_json(run_json("sample shop; emine"), "common")) >= 3);
    assert_true(
        json_array_size(get_json(run_json("sample shop; stimulus product; emine"), "common")) >= 3);
    const json_t *info = run_json("sample shop; select novice; info");
    assert_string_equal(get_text(info, "scanpaths"), "24");
    assert_string_equal(get_text(info, "participants"), "12");
    assert_string_equal(get_text(info, "stimuli"), "2");
    assert_string_equal(get_text(info, "in_use"), "6");
}

TEST(add_reads_letters_words_and_labels)
{
    assert_paths("P[A,B] P-2[B,C]", "add P AAB; add P B C; paths");
    assert_paths("P[top menu,foot] Q[foot] R[foot,top menu] S[side]",
                 "add P 'top menu' foot; add Q foot; add R FT; add S side; paths");
    assert_contains(run_notices("sample; add S11 AZ"), "Z is a new AoI");
    assert_contains(run_error("add P ''"), "at least one AoI");
}

TEST(a_suffix_never_takes_a_name_that_a_file_gives)
{
    const char *file = create_scratch_file("same.txt", "P: AB\nP: BC\nP-2: CD\n");
    assert_paths("P[A,B] P-3[B,C] P-2[C,D]", "load %s; paths", file);
    assert_paths("P-2[C,D]", "load %s; drop P; paths", file);
    assert_paths("P-3[B,C] P-2[C,D]", "load %s; drop P-1; paths", file);
}

TEST(select_takes_names_patterns_and_groups)
{
    assert_paths("P1[A,B] Q[C,A]", THREE "select Q,P1; paths");
    assert_paths("P1[A,B] P2[B,C]", THREE "select Q; select P*; paths");
    assert_paths("P2[B,C] Q[C,A]", THREE "select Q; select --add P2; paths");
    assert_paths("P2[B,C]", THREE "group age=old P*; select old; drop P1; paths");
    assert_paths("P1[A,B] P2[B,C] Q[C,A]", THREE "drop P?; select all; paths");
    assert_paths("Q[C,A] R[A]", THREE "select Q; add R A; paths");
    assert_contains(run_error(THREE "group a=x P1; group b=x Q; select x"), "`a=x` or `b=x`");
    assert_contains(run_error(THREE "drop P1; distance P1 Q"), "P1 is not selected");
}

TEST(a_selection_holds_on_every_stimulus_unless_it_names_one)
{
    assert_string_equal(get_text(run_json("sample shop; drop P01 P02/home; stimulus"), "stimuli"),
                        "[{name:home,scanpaths:12,selected:10,image:null,x:null,y:null},"
                        "{name:product,scanpaths:12,selected:11,image:null,x:null,y:null}]");
}

TEST(a_selection_of_nobody_is_refused)
{
    assert_contains(run_error(THREE "drop all"), "no scanpath");
    assert_contains(run_error("sample shop; select novise"), "`novice`");
    assert_contains(run_error("select P1"), "`sample`");
}

TEST(undo_goes_back_one_change_at_a_time)
{
    assert_paths("P1[A,B] P2[B,C]", THREE "drop Q; sample; set collapse off; undo; undo; paths");
    assert_paths("P[A]", "add P AA; set collapse off; set ascii on; undo; paths");
    assert_contains(run_error("sample; undo; undo"), "nothing to undo");
}

TEST(set_shows_changes_and_restores)
{
    assert_string_equal(get_text(run_json("set collapse no; set collapse"), "settings.0.value"),
                        "off");
    assert_string_equal(
        get_text(run_json("set seed 5; set seed default; set seed"), "settings.0.value"), "1");
    assert_string_equal(get_text(run_json("set encoding latin1; set encoding none; set encoding"),
                                 "settings.0.value"),
                        "null");
    assert_contains(run_text("set"), "threads");
    assert_contains(run_error("set colapse off"), "`collapse`");
    assert_contains(run_error("set min-duration -5"), "min-duration");
}

TEST(new_data_keeps_the_users_settings_but_not_a_samples)
{
    const char *file = create_scratch_file("repeats.txt", "P: AAB\n");
    assert_paths("P[A,A,B]", "set collapse off; load %s; paths", file);
    assert_paths("P[A,B]", "sample takeuchi; load %s; paths", file);
}

TEST(renaming_to_one_name_merges)
{
    assert_paths("P[top,C]", "add P ABC; rename A B top; paths");
    assert_paths("P[B,C]", "add P ABC; rename A B; paths");
    assert_paths("P[B,A] Q[A,B]", "add P AB; rename A X; rename B A; rename X B; add Q AB; paths");
    assert_contains(run_text("add P ABC; rename A B top; paths"), "2 AoIs · AoIs renamed");
    assert_contains(run_text("add P AB; rename A X; rename X A; paths"), "2 AoIs · repeats");
    assert_contains(run_error("add P AB; rename Z top"), "no AoI 'Z'");
    assert_contains(run_error("add P AB; rename A"), "new name");
}

TEST(groups_come_from_a_file)
{
    const char *file =
        create_scratch_file("people.csv", "participant,hand\nP1,left\nP2,right\nZ,left\n");
    assert_paths("P1[A,B]", THREE "group %s; select left; paths", file);
    assert_contains(run_notices(THREE "group %s", file), "rows for Z, whom");
    assert_string_equal(get_text(run_json(THREE "group %s; group", file), "groups.2"),
                        "{attribute:hand,group:null,participants:1,scanpaths:1,members:[Q]}");
    assert_string_equal(
        get_text(run_json(THREE "group %s; group --remove hand; group", file), "groups"), "[]");
    assert_contains(run_error("sample; group %s", file), "none of the study's participants");
}

TEST(groups_from_a_column_may_vary_within_a_person)
{
    const char *file =
        create_scratch_file("tasks.csv", "participant,stimulus,trial,aoi,job\n"
                                         "P,s,1,A,buy\nP,s,2,B,read\nQ,s,1,C,read\n");
    assert_paths("P-2[B] Q[C]", "load %s; group --column job; select read; paths", file);
    assert_paths("P[A] P-2[B]", "load %s; group --column job; group job=buy P; select buy; paths",
                 file);
    assert_contains(run_error("load %s; group --column jbo", file), "job");
    assert_contains(run_error("sample; group --column job"), "no column");
}

TEST(shared_trial_states_behave_as_separate_arrays)
{
    enum {
        COPY_COUNT = 3,
        MAX_TRIAL_COUNT = 400, /* enough for more distinct states than a byte can index */
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    TrialStates *copies[COPY_COUNT];
    int expected[COPY_COUNT][MAX_TRIAL_COUNT] = {0};
    for (int i = 0; i < COPY_COUNT; i++)
        copies[i] = trial_states_new();
    for (int step = 0; step < 500; step++) {
        const int i = g_rand_int_range(random, 0, COPY_COUNT), other = (i + 1) % COPY_COUNT;
        const int action = g_rand_int_range(random, 0, 4), range = step % 2 ? 3 : 100000;
        if (action == 0) {
            const int count = g_rand_int_range(random, 0, MAX_TRIAL_COUNT);
            trial_states_set_size(&copies[i], count);
            memset(&expected[i][count], 0, (MAX_TRIAL_COUNT - count) * sizeof(int));
        } else if (action == 1) {
            trial_states_unref(copies[i]);
            copies[i] = trial_states_ref(copies[other]);
            memcpy(expected[i], expected[other], sizeof expected[i]);
        } else if (action == 2) {
            trial_states_compact(&copies[i]);
        }
        for (guint trial = 0; action == 3 && trial < copies[i]->len; trial++)
            trial_states_edit(&copies[i], trial)->offset.x = expected[i][trial] =
                g_rand_int_range(random, 0, range);
        for (int j = 0; j < COPY_COUNT; j++)
            for (guint trial = 0; trial < copies[j]->len; trial++)
                assert_int_equal((int)trial_states_get(copies[j], trial)->offset.x,
                                 expected[j][trial]);
    }
    for (int i = 0; i < COPY_COUNT; i++)
        trial_states_unref(copies[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_samples_give_their_published_results),
        cmocka_unit_test(the_shop_has_a_common_scanpath_on_both_pages),
        cmocka_unit_test(add_reads_letters_words_and_labels),
        cmocka_unit_test(a_suffix_never_takes_a_name_that_a_file_gives),
        cmocka_unit_test(select_takes_names_patterns_and_groups),
        cmocka_unit_test(a_selection_holds_on_every_stimulus_unless_it_names_one),
        cmocka_unit_test(a_selection_of_nobody_is_refused),
        cmocka_unit_test(undo_goes_back_one_change_at_a_time),
        cmocka_unit_test(set_shows_changes_and_restores),
        cmocka_unit_test(new_data_keeps_the_users_settings_but_not_a_samples),
        cmocka_unit_test(renaming_to_one_name_merges),
        cmocka_unit_test(groups_come_from_a_file),
        cmocka_unit_test(groups_from_a_column_may_vary_within_a_person),
        cmocka_unit_test(shared_trial_states_behave_as_separate_arrays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
