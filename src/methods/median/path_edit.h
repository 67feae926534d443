/* One insertion, replacement or deletion in a path. */
#pragma once

#include "methods/pair/align.h"

typedef enum {
    EDIT_INSERT, /* before the position */
    EDIT_REPLACE,
    EDIT_DELETE,
    EDIT_KIND_COUNT,
} EditKind;

typedef struct {
    EditKind kind;
    int position; /* from 0 */
    Aoi aoi;      /* the new AoI; of a deletion, the old one */
    double gain;  /* in mean similarity */
} PathEdit;

Path path_apply_edit(const Path *path, PathEdit edit);

/* The fewest edits that turn `from` into `to`, by descending position, for g_free(). Their gains
 * are 0. NULL if cancelled, or if the table would not fit. */
PathEdit *find_edits(const Path *from, const Path *to, Job *job, int *count, GError **error);

/* The alignment of a path of this length, as `a`, with what the edits make of it in turn. */
Alignment align_edits(int length, const PathEdit *edits, int count);
