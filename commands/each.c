#include "commands/shared/study_slices.h"
#include "shell/shell.h"
#include "views/each_view.h"

#define TASK "Running each"

/* Each notice once, after the values that it holds for unless that is all of them. */
static void report_notices(Session *session, const GArray *values, const GPtrArray *notices)
{
    g_autoptr(GHashTable) labels =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (guint i = 0; i < values->len; i++) {
        const GPtrArray *own = notices->pdata[i];
        for (guint n = 0; n < own->len; n++) {
            if (!g_hash_table_contains(labels, own->pdata[n])) {
                g_hash_table_insert(labels, own->pdata[n], g_ptr_array_new());
                g_ptr_array_add(texts, own->pdata[n]);
            }
            g_ptr_array_add(g_hash_table_lookup(labels, own->pdata[n]),
                            as_key(g_array_index(values, StudySlice, i).label));
        }
    }
    for (guint i = 0; i < texts->len; i++) {
        const GPtrArray *names = g_hash_table_lookup(labels, texts->pdata[i]);
        g_autofree char *list =
            text_join_list((const char *const *)names->pdata, (int)names->len, 3);
        const bool is_general = names->len == values->len;
        session_add_notice(session, "%s%s%s", is_general ? "" : list, is_general ? "" : ": ",
                           (const char *)texts->pdata[i]);
    }
}

static bool run_each(CommandContext *call, GError **error)
{
    Session *session = call->session;
    g_auto(GStrv) words = call_get_texts(call, "COMMAND");
    const char *word = call_get_text(call, "WHAT");
    const char *what = study_slices_resolve(session->study, word, NULL);
    if (!*words && (what || command_find(session, word, NULL)))
        return set_error(error,
                         "`each` takes what to go through and then a command, as in `each "
                         "%s %s`.",
                         what ? what : "stimulus", what ? "emine" : word);
    g_autofree char *line = shell_join((const char *const *)words);
    if (!study_expect_data(session->study, error) ||
        (!what && !study_slices_resolve(session->study, word, error)) ||
        !shell_check_analysis(session, line, error))
        return false;

    g_autoptr(GArray) values = study_slices_list(session->study, what);
    g_autoptr(View) view = each_view_new(what, line);
    g_autoptr(GPtrArray) notices =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GError) problem = NULL;
    bool has_result = false;
    for (guint i = 0; i < values->len; i++) {
        const StudySlice *value = &g_array_index(values, StudySlice, i);
        g_clear_error(&problem);
        g_ptr_array_add(notices, g_ptr_array_new_with_free_func(g_free));
        g_autoptr(Study) study = study_slice_apply(session->study, value, &problem);
        const JobStage outer = job_enter_stage(call->job, TASK, (int)i, (int)values->len);
        g_autoptr(View) result =
            study ? shell_evaluate(session, study, line, notices->pdata[i], &problem) : NULL;
        job_leave_stage(call->job, outer);
        if (!job_continue(call->job, TASK, (i + 1.0) / values->len))
            return set_cancelled_error(error);
        has_result |= result != NULL;
        each_view_add(view, value->label, result, problem ? problem->message : NULL,
                      notices->pdata[i]);
    }
    if (!has_result)
        return problem ? set_error(error, "%s", problem->message)
                       : set_error(error, "There is no %s yet.", what);
    report_notices(session, values, notices);
    return call_set_result(call, g_steal_pointer(&view));
}

const Command command_each = {
    .name = "each",
    .topic = TOPIC_DATA,
    .summary = "Run an analysis for every stimulus, level or condition",
    .details =
        "WHAT is `stimulus`, `level`, `participant`, an attribute, or `group` for the groups "
        "of every attribute. The selection and the settings hold, and the study does not "
        "change; a command that would change it or write a file is refused. `each` nests.\n\n"
        "The results come as one table, with a matrix as one row per cell. JSON has each "
        "whole result, with its notices.",
    .params = PARAMS({"WHAT", PARAM_ATTRIBUTE, "What to go through",
                      .choices = "stimulus|level|group|participant"},
                     {"COMMAND", PARAM_COMMAND, "The analysis, with its options", .optional = true,
                      .repeats = true}),
    .examples = EXAMPLES("sample shop; each stimulus emine",
                         "sample shop; each level emine  # which level of nested AoIs says most",
                         "sample shop; each expertise each stimulus longest --support 80"),
    .run = run_each,
};
