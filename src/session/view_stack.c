/* The open views, and how they follow changes to the study. */
#include "session/merge_state.h"
#include "session/row_commands.h"

enum {
    MAX_ANALYSES = 24, /* each keeps its result in memory */
};

View *session_get_view(const Session *session)
{
    return session->views->len > 0 ? session->views->pdata[session->views->len - 1] : NULL;
}

static bool is_same_analysis(const View *a, const View *b)
{
    return a->line == b->line &&
           (a->cohort && b->cohort ? g_str_equal(study_get_stimulus_name(a->cohort->study),
                                                 study_get_stimulus_name(b->cohort->study))
                                   : a->cohort == b->cohort);
}

void session_record_analysis(Session *session, View *view)
{
    for (guint i = session->analyses->len; i-- > 0;)
        if (is_same_analysis(session->analyses->pdata[i], view))
            g_ptr_array_remove_index(session->analyses, i);
    if (session->analyses->len == MAX_ANALYSES)
        g_ptr_array_remove_index(session->analyses, 0);
    g_ptr_array_add(session->analyses, view_ref(view));
}

void session_open_view(Session *session, View *view)
{
    view_ref(view);
    for (guint i = session->views->len; i-- > 0;) {
        const View *open = session->views->pdata[i];
        if (open->is_fallback || g_strcmp0(open->command, view->command) == 0)
            g_ptr_array_remove_index(session->views, i);
    }
    g_ptr_array_add(session->views, view);
    view->scroll.follow = true; /* its cursor may be shared, and have moved */
    const ViewType *type = view->type;
    const CommonPathSpec spec =
        type->get_common_path_spec ? type->get_common_path_spec(view) : (CommonPathSpec){0};
    if (spec.method)
        session->common_path_spec = spec;
}

bool session_close_view(Session *session)
{
    if (session->views->len < 2)
        return false;
    g_ptr_array_remove_index(session->views, session->views->len - 1);
    return true;
}

static const char *get_adjective(const char *outcome)
{
    return g_str_equal(outcome, EMPTY_PATH_PHRASE) ? "empty" : outcome;
}

static void report_outcome(Session *session, const View *view, const View *stale)
{
    const ViewType *type = view->type;
    if (!session->frontend.paged || type != stale->type || !type->format_outcome)
        return;
    g_autofree char *before = type->format_outcome(stale);
    g_autofree char *after = type->format_outcome(view);
    if (!before || !after)
        return;
    g_autofree char *change =
        g_str_equal(before, after)
            ? g_strconcat("is still ", get_adjective(after), NULL)
            : g_strdup_printf("changed from %s to %s", get_adjective(before), get_adjective(after));
    g_autofree char *reason = type->explain_outcome ? type->explain_outcome(view, stale) : NULL;
    const bool is_hidden = stale != session_get_view(session);
    g_autofree char *start =
        is_hidden
            ? g_strdup_printf("In `%s`, %c", view->command, g_ascii_tolower(*type->outcome_name))
            : g_strdup_printf("%c", g_ascii_toupper(*type->outcome_name));
    session_add_notice(session, "%s%s %s%s.", start, type->outcome_name + 1, change,
                       reason ? reason : "");
}

View *session_refresh_view(Session *session, View *stale, GError **error)
{
    if (stale->revision == session->revision || !stale->line)
        return stale;
    g_autoptr(View) held G_GNUC_UNUSED = view_ref(stale);
    g_autoptr(GArray) pins = g_array_new(FALSE, FALSE, sizeof(PinnedRow));
    g_auto(ViewList) list = session->frontend.paged ? view_list_new(session, stale) : (ViewList){0};
    if (list.table)
        table_pin_dropped(list.table, session->study, pins);
    View *view = session->recompute(session, stale, error);
    guint index;
    if (!view || !g_ptr_array_find(session->views, stale, &index)) {
        g_clear_pointer(&view, view_unref);
        return NULL;
    }
    view_restore_position(view, stale);
    g_array_append_vals(view->table_state.cache->pins, pins->data, pins->len);
    report_outcome(session, view, stale);
    if (g_ptr_array_find(session->analyses, stale, NULL))
        session_record_analysis(session, view);
    view_unref(stale);
    session->views->pdata[index] = view;
    return view;
}

void session_refresh_outcome(Session *session)
{
    if (session->outcome_revision == session->revision)
        return;
    session->outcome_revision = session->revision;
    for (guint i = is_quiz_active(session) ? 0 : session->views->len; i-- > 0;) {
        View *view = session->views->pdata[i];
        if (view->type->format_outcome) {
            session_refresh_view(session, view, NULL);
            return;
        }
    }
}
