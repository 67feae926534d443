#include "views/merge/merge_view.h"

#include "base/text.h"
#include "render/widgets/path_row.h"
#include "views/page/outliers_view.h"

void *merge_position_new(size_t size, void (*clear)(MergePosition *position))
{
    MergePosition *position = g_rc_box_alloc0(size);
    position->cursor.noun = "step";
    position->clear = clear;
    return position;
}

void *merge_position_ref(MergePosition *position)
{
    return g_rc_box_acquire(position);
}

static void clear_position(void *data)
{
    MergePosition *position = data;
    position->clear(position);
    result_unref(position->run);
}

void merge_position_unref(void *position)
{
    g_rc_box_release_full(position, clear_position);
}

void merge_position_set_run(MergePosition *position, const MergeRun *run)
{
    Cursor *cursor = &position->cursor;
    const int last_step = MAX(run->step_count - 1, 0);
    const bool is_at_end = cursor->moved && cursor->index == cursor->count - 1;
    cursor->index = is_at_end ? last_step : MIN(cursor->index, last_step);
    cursor->count = run->step_count;
    result_unref(position->run);
    position->run = run;
}

void *merge_view_new(const ViewType *type, size_t size, MergePosition *position)
{
    const MergeMethod *method = &position->run->method;
    MergeView *self = result_view_new(type, size, result_ref(position->run));
    self->run = position->run;
    self->position = merge_position_ref(position);
    self->stage_count = 1;
    self->details = g_new0(MergeStep, 1);
    self->details->step = -1;
    self->view.cursor = &position->cursor;

    const bool is_default = method->rule.order == MERGE_BY_DISTANCE || method->rule.align;
    g_autofree char *name =
        g_strconcat(method->name, is_default ? "" : " by ", is_default ? "" : method->quantity,
                    self->run->unforced ? ", what-if" : "", NULL);
    self->view.method_name = g_intern_string(name);
    return self;
}

void merge_view_clear(View *view)
{
    MergeView *self = (MergeView *)view;
    merge_step_clear(self->details);
    g_free(self->details);
    merge_position_unref(self->position);
}

CommonPathSpec merge_view_get_common_path_spec(const View *view)
{
    return (CommonPathSpec){((const MergeView *)view)->run->method.key, 100};
}

char *merge_view_format_outcome(const View *view)
{
    return format_path_phrase(&view->cohort->alphabet,
                              &((const MergeView *)view)->run->trace->common);
}

char *merge_view_explain_outcome(const View *view, const View *stale G_GNUC_UNUSED)
{
    const MergeRun *run = ((const MergeView *)view)->run;
    const int length = run->diagnostics.longest_length;
    if (run->trace->common.length > 0)
        return NULL;
    return length > 0 ? g_strdup_printf(", but `longest` finds %d AoI%s common to all", length,
                                        get_plural_suffix(length))
                      : format_lacking_clause(view->cohort);
}

const MergeView *view_as_merge_view(const View *view)
{
    return view && view->type && view->type->get_common_path_spec == merge_view_get_common_path_spec
               ? (const MergeView *)view
               : NULL;
}

/* The shared cursor may already range over a newer run. */
int merge_view_get_step(const MergeView *view)
{
    return MIN(view->view.cursor->index / view->stage_count, MAX(view->run->step_count - 1, 0));
}

const MergeStep *merge_view_get_details(const MergeView *view, int step)
{
    if (view->details->step != step) {
        merge_step_clear(view->details);
        merge_step_init(view->details, view->run, step);
    }
    return view->details;
}

NumberText format_merge_distance(const MergeRun *run, double distance)
{
    const bool is_whole =
        distance == floor(distance) && run->method.rule.order != MERGE_BY_SIMILARITY;
    NumberText number;
    g_snprintf(number.text, sizeof number.text, "%.*f", is_whole ? 0 : 2,
               merge_run_get_quantity(run, distance));
    return number;
}

const char *format_merge_quantity(const MergeRun *run, double distance, Arena *arena)
{
    const NumberText number = format_merge_distance(run, distance);
    return run->method.negated
               ? arena_printf(arena, "%s dot%s", number.text, get_plural_suffix((long)-distance))
               : arena_printf(arena, "%s %s", run->method.quantity, number.text);
}

Datum datum_from_merge(const MergeRun *run, Merge merge, Arena *arena)
{
    const char *const names[] = {run->names[merge.earlier], run->names[merge.later]};
    return datum_with_display(datum_from_texts(arena, names, 2),
                              arena_adopt_text(arena, g_strconcat(names[0], "+", names[1], NULL)));
}

char *format_path_labels(const Alphabet *alphabet, const Path *path, int width)
{
    const int pitch = get_visit_pitch(alphabet), count = MIN(path->length, MAX(width / pitch, 1));
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s", pitch > 1 && i > 0 ? " " : "",
                               alphabet->aois[path->aois[i]].label);
    return g_string_free(g_string_append(text, count < path->length ? "…" : ""), FALSE);
}

char *format_step_command(int step)
{
    return g_strdup_printf("steps %d", step + 1);
}
