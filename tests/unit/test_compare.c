/* `compare`, with its held-out scores. */
#include "support/support.h"

#include "analysis/compare.h"
#include "base/error.h"
#include "methods/common_path/held_out.h"
#include "shell/shell.h"
#include "views/common_path/compare_view.h"

TEST(the_report_s_example)
{
    const json_t *methods = get_json(run_json("sample; compare"), "methods");
    assert_string_equal(get_text(methods, "0.method"), "emine");
    assert_string_equal(get_text(methods, "0.common"), "[C,D,E,D]");
    assert_int_equal(get_number(methods, "0.support"), 10);
    assert_near(get_number(methods, "0.similarity"), 0.2563, 5e-5);
    assert_in_range(get_number(methods, "0.chance"), 1, 3);
    assert_string_equal(get_text(methods, "1.proven"), "true");
    assert_int_equal(get_number(methods, "5.support"), 0);
    assert_int_equal(get_number(methods, "5.contains"), 10);
}

TEST(methods_and_support_can_be_chosen)
{
    const json_t *methods =
        get_json(run_json("sample; compare longest emine longest --support 80"), "methods");
    assert_int_equal(json_array_size(methods), 2);
    assert_int_equal(get_number(methods, "0.length"), 6);
    assert_contains(run_error("sample; compare longets"), "longest");
}

TEST(every_purpose_is_on_the_screen_until_a_row_is_selected)
{
    const char *screen = run_screen("sample\ncompare");
    for (int i = 0; common_method_get(i); i++)
        if (common_method_get(i)->is_default)
            assert_contains(screen, common_method_get(i)->purpose);
    assert_contains(run_screen("sample\ncompare emine dotplot\nnext"), "10 of 10 follow ED.");
}

TEST(every_method_takes_one_path_or_empty_ones)
{
    const Path paths[] = {*parse_path("ABA"), *parse_path(""), *parse_path("")};
    const PathSet sets[] = {{paths, 1, 2, true}, {paths, 3, 2, true}, {paths + 1, 2, 2, false}};
    for (int i = 0; common_method_get(i); i++) {
        for (size_t s = 0; s < G_N_ELEMENTS(sets); s++) {
            g_auto(CommonPath) found = {0};
            assert_true(common_find(common_method_get(i), &(CommonQuery){.set = &sets[s]}, NULL,
                                    &found, NULL));
            assert_true(found.path.length <= path_set_get_max_length(&sets[s]));
        }
    }
}

TEST(only_the_merge_by_setting_changes_the_rule_of_later_commands)
{
    const char *study = "add P1 ABCD; add P2 DAC; add P3 CDABE";
    const char *by_distance = get_text(run_json("%s; emine", study), "common");
    const char *by_similarity = get_text(run_json("%s; emine --by similarity", study), "common");
    assert_string_not_equal(by_distance, by_similarity);
    static const char *const cases[][2] = {{"check --rounds 2", "common"},
                                           {"compare emine", "methods.0.common"},
                                           {"compare expansion", "methods.0.common"},
                                           {"outliers", "common"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *command = cases[i][0], *key = cases[i][1];
        assert_string_equal(
            get_text(run_json("%s; emine --by similarity; %s", study, command), key), by_distance);
        assert_string_equal(
            get_text(run_json("%s; set merge-by similarity; %s", study, command), key),
            by_similarity);
    }
}

TEST(compare_says_which_rows_took_the_support)
{
    assert_contains(run_text("sample; compare emine longest --support 50"), "longest 50%");
    const json_t *result = run_json("sample; compare emine longest --support 50");
    assert_int_equal(get_number(result, "methods.0.percent"), 100);
    assert_int_equal(get_number(result, "methods.1.percent"), 50);
}

static Session *create_sample_session(void)
{
    Session *session = shell_new((Frontend){0});
    session->muted = true;
    assert_true(shell_run(session, "sample", NULL));
    return session;
}

static bool search_until_cancelled(const CommonQuery *query G_GNUC_UNUSED, Job *job,
                                   CommonPath *result G_GNUC_UNUSED, GError **error)
{
    while (job_continue(job, "Searching", 0))
        g_usleep(1000);
    return set_cancelled_error(error);
}

static void cancel_once_emine_is_found(void *job, const CompareResult *partial)
{
    assert_int_equal(partial->rows[0].status, METHOD_RUNNING);
    ((Job *)job)->cancelled = method_result_has_path(&partial->rows[1]);
    result_unref(partial);
}

TEST(a_slow_search_holds_up_no_method_and_stopping_keeps_the_rest)
{
    g_autoptr(Session) session = create_sample_session();
    const CommonMethod endless = {.find = search_until_cancelled, .objective = OBJECTIVE_LONGEST};
    const CompareOptions options = {{{&endless}, {common_method_find("emine")}}, 2, 100};
    for (int threads = 1; threads <= 2; threads++) {
        Job job = {.threads = threads};
        const CompareResult *result =
            run_compare(session_get_cohort(session, COHORT_WITH_AOIS, NULL), &options,
                        &(ComparePreview){cancel_once_emine_is_found, &job}, &job, NULL);
        assert_int_equal(result->rows[0].status, METHOD_STOPPED);
        assert_string_equal(format_path(&result->rows[1].found.path), "CDED");
        result_unref(result);
    }
}

TEST(stopping_inside_another_command_is_an_error)
{
    g_autoptr(Session) session = create_sample_session();
    assert_true(shell_run(session, "compare emine", NULL));
    session->job.cancelled = true;
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    assert_null(shell_evaluate(session, session->study, "compare", notices, &error));
    assert_contains(error->message, "Stopped");
}

TEST(every_row_opens_its_own_method)
{
    g_autoptr(Session) session = create_sample_session();
    assert_true(shell_run(session, "compare all --support 80", NULL));
    g_autoptr(Document) document = document_new(MEDIUM_SCREEN, 80, 24, false);
    view_build_document(session_get_view(session), document);
    const TableModel *table = document_get_list(document)->table;
    for (int row = 0; row < table->row_count; row++) {
        g_autofree char *line = table->format_row_command(table->context, row);
        assert_contains(line, common_method_get_name(row));
        assert_int_equal(g_str_has_suffix(line, " --support 80"),
                         common_method_get(row)->takes_support);
        run_text("sample; %s", line);
    }
}

TEST(a_held_out_score_never_sees_its_own_scanpath)
{
    /* Without P or Q the path is AB, which scores 2/4; without R it is ABCD, which scores 2/4. */
    const json_t *result = run_json("add P ABCD; add Q ABCD; add R AB; compare emine --held-out");
    assert_near(get_number(result, "methods.0.held_out"), 0.5, 1e-9);
    assert_near(get_number(result, "methods.0.similarity"), 2.0 / 3, 1e-9);
    assert_contains(run_error("add P AB; compare --held-out"), "at least two participants");
}

TEST(folds_are_even_and_keep_a_participant_together_in_any_load_order)
{
    enum {
        PARTICIPANTS = 12,
        COUNT = 2 * PARTICIPANTS
    };
    char names[PARTICIPANTS][2];
    Scanpath forwards[COUNT], backwards[COUNT];
    for (int i = 0; i < COUNT; i++) {
        g_snprintf(names[i / 2], sizeof *names, "%c", 'a' + i / 2);
        forwards[i] = backwards[COUNT - 1 - i] = (Scanpath){.participant = names[i / 2]};
    }
    int fold_count, sizes[HELD_OUT_FOLDS] = {0};
    g_autofree int *folds = assign_folds(forwards, COUNT, 1, &fold_count);
    g_autofree int *reversed = assign_folds(backwards, COUNT, 1, &fold_count);
    g_autofree int *reseeded = assign_folds(forwards, COUNT, 2, &fold_count);
    assert_int_equal(fold_count, HELD_OUT_FOLDS);
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(folds[i], folds[i ^ 1]);
        assert_int_equal(folds[i], reversed[COUNT - 1 - i]);
        sizes[folds[i]]++;
    }
    for (int fold = 0; fold < HELD_OUT_FOLDS; fold++)
        assert_in_range(sizes[fold], 4, 6);
    assert_memory_not_equal(folds, reseeded, COUNT * sizeof *folds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_report_s_example),
        cmocka_unit_test(methods_and_support_can_be_chosen),
        cmocka_unit_test(every_purpose_is_on_the_screen_until_a_row_is_selected),
        cmocka_unit_test(every_method_takes_one_path_or_empty_ones),
        cmocka_unit_test(only_the_merge_by_setting_changes_the_rule_of_later_commands),
        cmocka_unit_test(compare_says_which_rows_took_the_support),
        cmocka_unit_test(a_slow_search_holds_up_no_method_and_stopping_keeps_the_rest),
        cmocka_unit_test(stopping_inside_another_command_is_an_error),
        cmocka_unit_test(every_row_opens_its_own_method),
        cmocka_unit_test(a_held_out_score_never_sees_its_own_scanpath),
        cmocka_unit_test(folds_are_even_and_keep_a_participant_together_in_any_load_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
