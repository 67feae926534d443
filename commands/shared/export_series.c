#include "commands/shared/export_series.h"

#include "commands/shared/study_slices.h"

#define TASK "Exporting"

typedef struct {
    CommandContext *call;
    SeriesVisitor visit;
    void *context;
} Series;

static bool visit_placeholders(const Series *series, View *view, const char *pattern, int offset,
                               GError **error);

/* A value must not lead to another directory, or hide the file. */
static char *substitute_value(const char *pattern, const char *placeholder, const char *value)
{
    g_autofree char *name = g_strdelimit(text_make_printable(value), "/\\:{}", '_');
    if (*name == '.')
        *name = '_';
    GString *path = g_string_new(pattern);
    g_string_replace(path, placeholder, name, 0);
    return g_string_free(path, FALSE);
}

static bool visit_steps(const Series *series, View *view, const char *pattern, int offset,
                        GError **error)
{
    const ViewType *type = view->type;
    if (type->compute_deferred && !type->compute_deferred(view, series->call->job, error))
        return false;
    const Cursor position = *view->cursor;
    bool done =
        position.count > 0 ||
        set_error(error, "`%s` has no steps, so the name cannot have {step}.", view->command);
    for (int step = 0; done && step < position.count; step++) {
        char digits[FIXED_POINT_SIZE];
        g_autofree char *path =
            substitute_value(pattern, "{step}", format_fixed_point(digits, step + 1, 0));
        view_move_cursor(view, step);
        done = (job_continue(series->call->job, TASK, (double)step / position.count) ||
                set_cancelled_error(error)) &&
               visit_placeholders(series, view, path, offset, error);
    }
    *view->cursor = position;
    return done;
}

/* The session's own study is swapped, so that the view is recomputed just as after a change. */
static bool visit_slice(const Series *series, const View *view, const StudySlice *slice,
                        const char *path, int offset, GError **error)
{
    Session *session = series->call->session;
    g_autoptr(GError) problem = NULL;
    Study *sliced = study_slice_apply(session->study, slice, NULL);
    if (!sliced)
        return true;
    Study *whole = session_swap_study(session, sliced);
    g_autoptr(View) result = session->recompute(session, view, &problem);
    bool done = job_continue(series->call->job, TASK, 1) || set_cancelled_error(error);
    if (done && result) {
        view_restore_position(result, view);
        done = visit_placeholders(series, result, path, offset, error);
    } else if (done) {
        session_add_notice(session, "There is no file for %s. %s", slice->label, problem->message);
    }
    study_free(session_swap_study(session, whole));
    return done;
}

static bool visit_placeholders(const Series *series, View *view, const char *pattern, int offset,
                               GError **error)
{
    const char *start = strchr(pattern + offset, '{'), *end = start ? strchr(start, '}') : NULL;
    if (!end)
        return series->visit(series->context, view, pattern, error);
    g_autofree char *placeholder = g_strndup(start, end + 1 - start);
    g_autofree char *name = g_strndup(start + 1, end - start - 1);
    offset = (int)(start - pattern);
    if (g_str_equal(name, "step"))
        return visit_steps(series, view, pattern, offset, error);
    const Study *study = series->call->session->study;
    const char *attribute = study_slices_resolve(study, name, error);
    g_autoptr(GArray) slices = attribute ? study_slices_list(study, attribute) : NULL;
    Job *job = series->call->job;
    for (guint i = 0; slices && i < slices->len; i++) {
        const StudySlice *slice = &g_array_index(slices, StudySlice, i);
        g_autofree char *path = substitute_value(pattern, placeholder, slice->label);
        const JobStage outer = job_enter_stage(job, TASK, (int)i, (int)slices->len);
        const bool done = visit_slice(series, view, slice, path, offset, error);
        job_leave_stage(job, outer);
        if (!done)
            return false;
    }
    return slices != NULL;
}

bool export_series_visit(CommandContext *call, View *view, const char *pattern, SeriesVisitor visit,
                         void *context, GError **error)
{
    return visit_placeholders(&(Series){call, visit, context}, view, pattern, 0, error);
}
