#include "shell/shell.h"

#include "base/limits.h"
#include "session/merge_state.h"
#include "session/row_commands.h"
#include "session/transcript.h"
#include "shell/argument_parser.h"
#include "views/message_view.h"
#include "views/welcome_view.h"

/* Made by the build from the files in commands/. */
extern const Command *const all_commands[];

static void clear_call(CommandContext *call)
{
    g_clear_pointer(&call->arguments, g_array_unref);
    g_clear_pointer(&call->result, view_unref);
    if (call->cohort)
        cohort_unref(call->cohort);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CommandContext, clear_call)

/* `line` is one command. */
static bool parse_call(CommandContext *call, Session *session, const char *line, GError **error)
{
    g_auto(TokenList) tokens = tokenize_command(line, 0);
    call->session = session;
    call->job = &session->job;
    call->arguments = g_array_new(FALSE, FALSE, sizeof(Argument));
    call->command = command_find(
        session, tokens.words->len > 0 ? g_array_index(tokens.words, Token, 0).text : "", error);
    return call->command && parse_arguments(call->command, tokens.words, call->arguments, error);
}

static bool run_call(CommandContext *call, const char *line, GError **error)
{
    if (!call_require(call, call->command->needs, error) || !call->command->run(call, error))
        return false;
    View *view = call->result;
    if (view && !view->command) {
        view->command = call->command->name;
        view->line = g_intern_string(line);
        view->revision = call->session->revision;
        if (!view->cohort && !message_view_get_text(view))
            view->study = study_copy(call->session->study);
        if (call->command->topic != TOPIC_WORKBENCH && !message_view_get_text(view) &&
            call->command->effect != EFFECT_NAVIGATES && !call->stale_view)
            session_record_analysis(call->session, view);
    }
    return true;
}

static View *recompute_view(Session *session, const View *stale, GError **error)
{
    g_auto(CommandContext) call = {.stale_view = stale};
    if (!parse_call(&call, session, stale->line, error) || !run_call(&call, stale->line, error))
        return NULL;
    const char *message = call.result ? message_view_get_text(call.result) : "";
    if (message)
        set_error(error, "%s", message);
    return message ? NULL : g_steal_pointer(&call.result);
}

Session *shell_new(Frontend frontend)
{
    Session *session = session_new();
    session->frontend = frontend;
    session->commands = all_commands;
    session->recompute = recompute_view;
    return session;
}

static bool present_view(Session *session, View *view, GError **error)
{
    const char *message = message_view_get_text(view);
    if (!message)
        session_open_view(session, view);
    else if (session->frontend.paged)
        session_add_notice(session, "%s", message);
    return session_print_view(session, view, error);
}

static bool run_command(Session *session, const char *line, GError **error)
{
    g_auto(CommandContext) call = {0};
    const int revision = session->revision;
    if (!parse_call(&call, session, line, error) || !check_quiz_allows(&call, error) ||
        !run_call(&call, line, error))
        return false;
    const bool has_opened = session->opened_revision > revision &&
                            (session->study->file || session->recovery.is_restored);
    if (call.command->replaces_previous)
        transcript_retract(session->transcript, call.command->name);
    if (!call.command->is_unrecorded)
        transcript_add(session->transcript, line, call.command->effect == EFFECT_WRITES_FILE,
                       has_opened ? study_copy(session->study) : NULL);
    return !call.result || present_view(session, call.result, error);
}

static bool run_commands(Session *session, const char *line, GError **error)
{
    for (int start = 0; line[start] && !session->quitting;) {
        g_auto(TokenList) tokens = tokenize_command(line, start);
        start = tokens.end;
        if (tokens.open_quote)
            return set_error(
                error, "A quote (%c) is never closed. If it is part of a name, put \\ before it.",
                tokens.open_quote);
        if (tokens.words->len == 0)
            continue;
        if (job_is_cancelled(&session->job))
            return set_cancelled_error(error);
        const int first = g_array_index(tokens.words, Token, 0).start;
        g_autofree char *text = g_strndup(line + first, tokens.stop - first);
        session->command_count++;
        if (!run_command(session, text, error))
            return false;
    }
    return true;
}

/* The data, or else a welcome. */
static void open_default_view(Session *session, bool is_fallback)
{
    static const char *const lines[] = {"paths", "info"};
    g_autoptr(View) view = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(lines) && !view && session->study->sources->len > 0; i++)
        view = recompute_view(session, &(View){.line = lines[i]}, NULL);
    if (!view)
        view = welcome_view_new();
    else if (!is_fallback)
        transcript_add(session->transcript, view->line, false, NULL);
    view->is_fallback = is_fallback;
    present_view(session, view, NULL);
}

void shell_open_initial_view(Session *session)
{
    if (!session_get_view(session))
        open_default_view(session, false);
}

static void synchronise_selection(Session *session, const View *previous)
{
    View *view = session_get_view(session);
    g_auto(ViewList) list = view_list_new(session, view);
    if (view == previous)
        view_list_update_selection(&list, session);
    else
        view_list_follow_selection(&list, session, view);
}

/* A screen always shows the current study. A view that cannot be recomputed stays under a
 * fallback, so that `undo` returns to it. */
static void refresh_screen(Session *session)
{
    View *view = session_get_view(session);
    g_autoptr(GError) error = NULL;
    job_start(&session->job);
    if (view && session_refresh_view(session, view, &error))
        return;
    if (view)
        session_add_notice(session, "`%s` cannot be shown now. %s", view->command, error->message);
    job_start(&session->job);
    open_default_view(session, view != NULL);
}

static bool check_depth(const Session *session, GError **error)
{
    return session->depth <= LIMIT_SCRIPT_DEPTH ||
           set_error(error, "Scripts call each other more than %d deep. Does one call itself?",
                     LIMIT_SCRIPT_DEPTH);
}

bool shell_run(Session *session, const char *line, GError **error)
{
    if (!check_depth(session, error))
        return false;
    if (session->depth == 0)
        job_start(&session->job);
    g_autoptr(View) previous =
        session_get_view(session) ? view_ref(session_get_view(session)) : NULL;
    session->depth++;
    const bool done = run_commands(session, line, error);
    if (session->depth == 1 && session->frontend.paged && !session->quitting) {
        refresh_screen(session);
        synchronise_selection(session, previous);
    }
    session->depth--;
    return done;
}

bool shell_enter(Session *session, const char *line, GError **error)
{
    if (line[strspn(line, " \t")])
        return shell_run(session, line, error);
    if (session->lesson_panel)
        return shell_run(session, "tutorial --continue", error);
    const View *view = session_get_view(session);
    return !view || view->cursor->count == 0 || shell_run(session, "next", error);
}

bool shell_check_analysis(Session *session, const char *line, GError **error)
{
    static const char *const reasons[] = {
        [EFFECT_CHANGES_STUDY] = "changes the study",
        [EFFECT_CHANGES_STUDY_WITH_ARGUMENTS] = "changes the study",
        [EFFECT_WRITES_FILE] =
            "writes a file. For one per stimulus, use `export 'NAME-{stimulus}.csv'`",
        [EFFECT_NAVIGATES] = "has no result of its own",
    };
    g_auto(CommandContext) call = {0};
    if (!parse_call(&call, session, line, error))
        return false;
    const CommandEffect effect = call.command->effect;
    return effect == EFFECT_NONE ||
           (effect == EFFECT_CHANGES_STUDY_WITH_ARGUMENTS && call.arguments->len == 0) ||
           set_error(error, "Only an analysis can run here, and `%s` %s.", call.command->name,
                     reasons[effect]);
}

static void collect_notice(void *notices, const char *text)
{
    if (notices)
        g_ptr_array_add(notices, g_strdup(text));
}

View *shell_evaluate(Session *session, const Study *study, const char *line, GPtrArray *notices,
                     GError **error)
{
    if (!check_depth(session, error) || !shell_check_analysis(session, line, error))
        return NULL;
    if (is_quiz_active(session)) {
        set_error(error, "`%s` could show an answer of the quiz.", line);
        return NULL;
    }
    g_autoptr(Session) scratch =
        shell_new((Frontend){.notice = collect_notice, .context = notices});
    study_free(scratch->study);
    scratch->study = study_copy(study);
    memcpy(scratch->preferences, session->preferences, sizeof scratch->preferences);
    g_hash_table_unref(scratch->cost_files);
    scratch->cost_files = g_hash_table_ref(session->cost_files);
    scratch->common_path_spec = session->common_path_spec;
    scratch->selection = session->selection;
    scratch->depth = session->depth + 1;
    scratch->job = session->job;
    scratch->job.parent = &session->job;
    for (size_t i = 0; study == session->study && i < G_N_ELEMENTS(session->cohorts); i++)
        scratch->cohorts[i] = session->cohorts[i] ? cohort_ref(session->cohorts[i]) : NULL;
    /* Cohorts with one base share its AoiMap, which no two threads may use at once. */
    if (study == session->study)
        scratch->last_cohort = cohort_ref(session->last_cohort);
    g_auto(CommandContext) call = {0};
    const bool done = parse_call(&call, scratch, line, error) && run_call(&call, line, error);
    /* The next preview need not derive them again. */
    for (size_t i = 0; study == session->study && i < G_N_ELEMENTS(session->cohorts); i++)
        if (!session->cohorts[i] && scratch->revision == 0) {
            session->cohorts[i] = cohort_ref(scratch->cohorts[i]);
            session->has_new_notices[i] = true;
        }
    return done ? g_steal_pointer(&call.result) : NULL;
}
