#include "session/session.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "session/merge_state.h"
#include "session/transcript.h"

enum {
    UNDO_DEPTH = 100,
};

const Param preferences[PREFERENCE_COUNT] = {
    [PREFERENCE_THEME] = {"theme", PARAM_CHOICE, "The colours", "default",
                          .choice = theme_get_name},
    [PREFERENCE_ASCII] = {"ascii", PARAM_SWITCH, "Draw with ASCII characters only", "off"},
    [PREFERENCE_MOUSE] = {"mouse", PARAM_SWITCH, "Use the wheel and clicks in the workbench",
                          "off"},
    [PREFERENCE_THREADS] = {"threads", PARAM_INTEGER, "Threads for long work; 0 is one per core",
                            "0", .max = LIMIT_THREADS},
    [PREFERENCE_ENCODING] = {"encoding", PARAM_TEXT, "Of the files to load, if not UTF-8"},
    [PREFERENCE_BROWSER] = {"browser", PARAM_FILE,
                            "Chromium or Chrome for `segment`, if not on PATH"},
};

Session *session_new(void)
{
    Session *session = g_new0(Session, 1);
    session->study = study_new();
    session->undo = g_ptr_array_new_with_free_func((GDestroyNotify)study_free);
    session->views = g_ptr_array_new_with_free_func((GDestroyNotify)view_unref);
    session->reported_notices = g_ptr_array_new();
    session->cost_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    session->transcript = transcript_new();
    session->analyses = g_ptr_array_new_with_free_func((GDestroyNotify)view_unref);
    session->checksums = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (int i = 0; i < PREFERENCE_COUNT; i++)
        session->preferences[i] = param_get_default(&preferences[i]);
    session->screen_size = session_get_render_options(session);
    session->job.threads = (int)g_get_num_processors();
    return session;
}

static void clear_cohorts(Session *session)
{
    for (size_t i = 0; i < G_N_ELEMENTS(session->cohorts); i++) {
        if (session->cohorts[i])
            cohort_unref(g_steal_pointer(&session->cohorts[i]));
    }
}

void session_free(Session *session)
{
    if (session->lesson_panel)
        session->lesson_panel->free(session->lesson_panel);
    merge_state_clear(session);
    clear_cohorts(session);
    cohort_unref(session->last_cohort);
    study_free(session->study);
    g_ptr_array_unref(session->undo);
    g_ptr_array_unref(session->views);
    g_ptr_array_unref(session->analyses);
    g_ptr_array_unref(session->transcript);
    g_ptr_array_unref(session->reported_notices);
    g_hash_table_unref(session->cost_files);
    g_hash_table_unref(session->checksums);
    g_clear_pointer(&session->theme, theme_free);
    g_free(session);
}

static gboolean is_equal_but_for_numbers(const void *first, const void *second)
{
    const char *a = first, *b = second;
    for (;; a++, b++) {
        a += strspn(a, "0123456789");
        b += strspn(b, "0123456789");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

/* Notices that the previous cohort reported are not repeated; nor, on a screen, are those whose
 * counts follow the selection. */
static void forward_notices(Session *session, const Cohort *cohort)
{
    const GEqualFunc is_equal =
        session->is_reselected && session->frontend.paged ? is_equal_but_for_numbers : g_str_equal;
    for (guint i = 0; i < cohort->notices->len; i++) {
        const char *notice = cohort->notices->pdata[i];
        if (!g_ptr_array_find_with_equal_func(session->reported_notices, notice, is_equal, NULL))
            session_add_notice(session, "%s", notice);
    }
    if (!session->muted) {
        g_ptr_array_unref(session->reported_notices);
        session->reported_notices = g_ptr_array_ref(cohort->notices);
    }
}

const Cohort *session_get_cohort(Session *session, CohortScope scope, GError **error)
{
    if (!session->cohorts[scope]) {
        const Cohort *cohort =
            cohort_reselect(session->last_cohort, session->study, scope, &session->job, error);
        if (!cohort)
            return NULL;
        cohort_unref(session->last_cohort);
        session->last_cohort = cohort_ref(cohort);
        session->cohorts[scope] = cohort;
        session->has_new_notices[scope] = true;
    }
    if (session->has_new_notices[scope])
        forward_notices(session, session->cohorts[scope]);
    session->has_new_notices[scope] = false;
    return session->cohorts[scope];
}

bool session_has_same_data(const Study *a, const Study *b)
{
    if (a->sources->len == 0 || b->sources->len == 0)
        return a->sources->len == b->sources->len;
    const Source *first = a->sources->pdata[0], *second = b->sources->pdata[0];
    /* Typing a path, or reading another column, replaces a source. */
    return first == second || a->origin == b->origin;
}

static void invalidate_results(Session *session, const Study *previous)
{
    session->is_reselected = session->study->selection != previous->selection;
    if (!session_has_same_data(session->study, previous)) {
        session->is_reselected = false;
        g_ptr_array_set_size(session->views, 0);
        g_ptr_array_set_size(session->analyses, 0);
        session->common_path_spec = (CommonPathSpec){0};
        session->selection = (Selection){0};
        session->data_revision++;
        session->recovery.is_restored = false;
        merge_state_clear(session);
        g_clear_pointer(&session->last_cohort, cohort_unref);
    }
    const View *view = session_get_view(session);
    if (view && (view->is_fallback || !view->line))
        g_ptr_array_set_size(session->views, (int)session->views->len - 1);
    clear_cohorts(session);
    session->play_interval = 0;
    session->revision++;
}

void session_discard_undo(Session *session, guint first, guint count)
{
    for (guint i = first; i < first + count; i++)
        if (session->undo->pdata[i] == session->saved)
            session->saved = NULL;
    g_ptr_array_remove_range(session->undo, first, count);
}

Study *session_swap_study(Session *session, Study *study)
{
    Study *previous = session->study;
    session->study = study;
    invalidate_results(session, previous);
    return previous;
}

void session_set_study(Session *session, Study *study)
{
    session_discard_undo(session, 0, session->undo->len == UNDO_DEPTH);
    g_ptr_array_add(session->undo, session_swap_study(session, study));
}

bool session_undo(Session *session, GError **error)
{
    if (session->undo->len == 0)
        return set_error(error, "There is nothing to undo.");
    g_autoptr(Study) previous =
        session_swap_study(session, g_ptr_array_steal_index(session->undo, session->undo->len - 1));
    if (session->saved == previous)
        session->saved = NULL;
    return true;
}

static char *compute_checksum(const char *path)
{
    g_autofree char *contents = NULL;
    gsize size;
    return g_file_get_contents(path, &contents, &size, NULL)
               ? g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)contents, size)
               : NULL;
}

void session_set_checksum(Session *session, const char *path, const char *checksum)
{
    char *canonical = realpath(path, NULL);
    if (canonical)
        g_hash_table_insert(session->checksums, canonical, g_strdup(checksum));
}

static void record_checksum(Session *session, const char *path)
{
    g_autofree char *checksum = compute_checksum(path);
    session_set_checksum(session, path, checksum);
    session->saved = session->study;
}

void session_open_study(Session *session, Study *study)
{
    session_set_study(session, study);
    session->opened_revision = session->revision;
    if (study->file)
        record_checksum(session, study->file);
}

void session_mark_saved(Session *session, const char *path)
{
    const char *previous = session->study->file;
    session->study->file = g_intern_string(path);
    for (guint i = session->undo->len; i-- > 0;) {
        Study *earlier = session->undo->pdata[i];
        if (!session_has_same_data(earlier, session->study) &&
            !(previous && earlier->file == previous))
            break;
        earlier->file = session->study->file;
    }
    record_checksum(session, path);
}

const char *session_get_checksum(const Session *session, const char *path)
{
    g_autofree char *canonical = realpath(path, NULL);
    return canonical ? g_hash_table_lookup(session->checksums, canonical) : NULL;
}

bool session_is_file_changed(const Session *session, const char *path)
{
    g_autofree char *checksum = compute_checksum(path);
    return checksum && g_strcmp0(checksum, session_get_checksum(session, path)) != 0;
}

bool session_check_writable(const Session *session, const char *path, GError **error)
{
    bool is_data = study_reads_file(session->study, path);
    for (guint i = 0; i < session->undo->len; i++)
        is_data = is_data || study_reads_file(session->undo->pdata[i], path);
    GHashTableIter costs;
    g_hash_table_iter_init(&costs, session->cost_files);
    for (void *file; g_hash_table_iter_next(&costs, &file, NULL);)
        is_data = is_data || file_is_same(file, path);
    return !is_data ||
           set_error(error, "%s holds your data, and is never replaced. Choose another name.",
                     path);
}

bool session_print_view(Session *session, const View *view, GError **error)
{
    const Frontend *frontend = &session->frontend;
    return session->muted || frontend->paged || frontend->show(frontend->context, view, error);
}

void session_add_notice(Session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!session->muted && session->frontend.notice)
        session->frontend.notice(session->frontend.context, text);
}

bool session_set_preference(Session *session, Preference preference, const char *text,
                            GError **error)
{
    ParamValue value;
    if (!param_parse(&preferences[preference], text, &value, error))
        return false;
    if (preference == PREFERENCE_THEME) {
        Theme *theme = theme_load(value.text, error);
        if (!theme)
            return false;
        g_clear_pointer(&session->theme, theme_free);
        session->theme = theme;
    }
    if (preference == PREFERENCE_THREADS)
        session->job.threads = value.number > 0 ? (int)value.number : (int)g_get_num_processors();
    session->preferences[preference] = value;
    return true;
}

void session_record_setting(Session *session, const char *name, const char *value)
{
    g_autofree char *line = shell_join((const char *const[]){"set", name, value, NULL});
    transcript_add(session->transcript, line, false, NULL);
}

const Theme *session_get_theme(Session *session)
{
    if (!session->theme)
        session->theme = theme_load(session->preferences[PREFERENCE_THEME].text, NULL);
    return session->theme;
}

RenderOptions session_get_render_options(const Session *session)
{
    return (RenderOptions){80, 24, .ascii = session->preferences[PREFERENCE_ASCII].number != 0};
}
