/* Projected databases. The paths are laid end to end as one text, and a pattern is represented by
 * the offsets just after its occurrences: the earliest in each path or, under a maximum gap, all.
 */
#pragma once

#include "methods/mining/mine.h"
#include "methods/next_occurrence_table.h"

typedef struct {
    Aoi aoi; /* the pattern's last, or AOI_NONE if it is empty */
    int support;
    int first, count; /* its offsets, rising, in the projector's stack */
} ProjectedDatabase;

typedef struct {
    const PathSet *set;
    int max_gap;
    Aoi *text;                  /* AOI_NONE follows each path */
    int *owner;                 /* per offset, its path */
    int *starts;                /* per path, and one more */
    NextOccurrenceTable *table; /* a column for every AoI; NULL under a gap, or with many AoIs */
    bool has_far_steps;         /* whether a path is long enough for OCCURRENCE_FAR */

    /* Stacks. Lowering a count pops. */
    int *offsets;
    int offset_count, offset_capacity;
    ProjectedDatabase *children;
    int child_count, child_capacity;

    int *hits;
    struct SupportCounter *counters;
    gint64 work; /* offsets examined */
} Projector;

void projector_init(Projector *projector, const PathSet *set, int max_gap);
void projector_clear(Projector *projector);

/* Empties the stacks and projects the empty pattern. */
ProjectedDatabase projector_start(Projector *projector);

/* Pushes the pattern's frequent extensions by one AoI, in AoI order. */
void projector_extend(Projector *projector, ProjectedDatabase parent, int min_support);

/* The most visits that follow any occurrence. */
int projector_get_max_suffix_length(const Projector *projector, ProjectedDatabase projection);
