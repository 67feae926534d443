#include "methods/median/path_edit.h"

Path path_apply_edit(const Path *path, PathEdit edit)
{
    Path edited = path_new(path->length + 1);
    for (int i = 0; i <= path->length; i++) {
        if (i == edit.position && edit.kind != EDIT_DELETE)
            edited.aois[edited.length++] = edit.aoi;
        if (i < path->length && (i != edit.position || edit.kind == EDIT_INSERT))
            edited.aois[edited.length++] = path->aois[i];
    }
    return edited;
}

PathEdit *find_edits(const Path *from, const Path *to, Job *job, int *count, GError **error)
{
    const Scoring scoring = {compute_match_score, &(MatchScores){from, to, 0, -1}, .gap = -1};
    g_auto(AlignmentResult) aligned = {0};
    if (!align_scored(from->length, to->length, &scoring, job, &aligned, error))
        return NULL;
    PathEdit *edits = g_new(PathEdit, aligned.alignment.length + 1);
    *count = 0;
    for (int i = aligned.alignment.length - 1, position = from->length; i >= 0; i--) {
        const AlignmentColumn column = aligned.alignment.columns[i];
        position -= column.a != ALIGNMENT_GAP;
        if (column.b == ALIGNMENT_GAP)
            edits[(*count)++] = (PathEdit){EDIT_DELETE, position, from->aois[position]};
        else if (!column_matches(column, from, to))
            edits[(*count)++] = (PathEdit){column.a == ALIGNMENT_GAP ? EDIT_INSERT : EDIT_REPLACE,
                                           position, to->aois[column.b]};
    }
    return edits;
}

Alignment align_edits(int length, const PathEdit *edits, int count)
{
    /* Per visit of the edited path, its position in the original. */
    g_autoptr(GArray) origins = g_array_new(false, false, sizeof(int));
    for (int i = 0; i < length; i++)
        g_array_append_val(origins, i);
    for (const PathEdit *edit = edits; edit < edits + count; edit++) {
        if (edit->kind == EDIT_INSERT)
            g_array_insert_vals(origins, edit->position, &(int){ALIGNMENT_GAP}, 1);
        else if (edit->kind == EDIT_DELETE)
            g_array_remove_index(origins, edit->position);
    }

    Alignment alignment = {g_new(AlignmentColumn, length + count + 1), 0};
    for (int a = 0, b = 0; a < length || b < (int)origins->len;) {
        const int origin = b < (int)origins->len ? g_array_index(origins, int, b) : length;
        alignment.columns[alignment.length++] = (AlignmentColumn){
            origin == ALIGNMENT_GAP ? ALIGNMENT_GAP : a, origin > a ? ALIGNMENT_GAP : b};
        b += origin <= a;
        a += origin != ALIGNMENT_GAP;
    }
    return alignment;
}
