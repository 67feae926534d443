/* The user's position in a merge run, and the base of the views that share it. */
#pragma once

#include "analysis/merge_step.h"
#include "views/view.h"

/* Reference-counted. After a change to the study, its owner replaces the run. */
typedef struct MergePosition MergePosition;
struct MergePosition {
    const MergeRun *run;
    Cursor cursor;                          /* over the steps */
    void (*clear)(MergePosition *position); /* frees the members of the enclosing struct */
};

/* A zeroed struct of `size` bytes that starts with a MergePosition. */
void *merge_position_new(size_t size, void (*clear)(MergePosition *position));
void *merge_position_ref(MergePosition *position);
void merge_position_unref(void *position);

/* Takes the run. The cursor keeps its step, or stays at the last. */
void merge_position_set_run(MergePosition *position, const MergeRun *run);

typedef struct {
    View view;
    const MergeRun *run; /* view.result */
    MergePosition *position;
    int stage_count;    /* cursor positions per step; above 1, the view has its own cursor */
    MergeStep *details; /* of the step that was last requested */
} MergeView;

/* The members that every ViewType of a MergeView has. */
#define MERGE_VIEW_TYPE                                                                            \
    .get_common_path_spec = merge_view_get_common_path_spec, .has_own_panes = true
#define MERGE_OUTCOME                                                                              \
    .outcome_name = "The common scanpath", .format_outcome = merge_view_format_outcome,            \
    .explain_outcome = merge_view_explain_outcome

/* As view_new(), with the position's cursor. The type's `clear` must call merge_view_clear(). */
void *merge_view_new(const ViewType *type, size_t size, MergePosition *position);
void merge_view_clear(View *view);
CommonPathSpec merge_view_get_common_path_spec(const View *view);
char *merge_view_format_outcome(const View *view);
char *merge_view_explain_outcome(const View *view, const View *stale);

/* NULL if the view is NULL or of another kind. */
const MergeView *view_as_merge_view(const View *view);

int merge_view_get_step(const MergeView *view);
/* Valid until it is requested for another step. The run must have a step. */
const MergeStep *merge_view_get_details(const MergeView *view, int step);

/* A rule's distance as the method's quantity, with two decimals unless it is whole. */
typedef struct {
    char text[24];
} NumberText;
NumberText format_merge_distance(const MergeRun *run, double distance);

/* "distance 5", "20 dots". */
const char *format_merge_quantity(const MergeRun *run, double distance, Arena *arena);

/* A list of the two names, displayed as "S7+S9". */
Datum datum_from_merge(const MergeRun *run, Merge merge, Arena *arena);

/* The labels of a path, cut with an ellipsis past `width` letters. */
char *format_path_labels(const Alphabet *alphabet, const Path *path, int width);

/* The command line that opens a step in the stepper. */
char *format_step_command(int step);
