/* Which patterns are closed. */
#pragma once

#include "methods/mining/projection.h"

/* Scratch space for closure_can_insert(). */
typedef struct {
    NextOccurrenceTable *reversed_table; /* of the reversed paths; may be NULL */
    int mask_count; /* vectors in a row of the tables; 0 if they are absent or have far steps */
    guint8 *scan_limits; /* with masks; per offset, the visits until every AoI has occurred */
    int *prefix_ends;    /* at a path's start plus n: the offset after the pattern's first n AoIs */
    int *earliest, *latest; /* per AoI of the pattern, its offsets in one path */
    struct Insertion *insertions;
    int capacity;
    bool *listed; /* per AoI */
} Closure;

void closure_init(Closure *closure, const Projector *projector);
void closure_clear(Closure *closure);

/* Must be called for each shorter prefix of a pattern before closure_can_insert(). */
void closure_record_prefix(Closure *closure, const Projector *projector, int length,
                           ProjectedDatabase projection);

/* BIDE's backward check, for any gap: whether one AoI fits before or inside the pattern in every
 * path that has it. With `early` it must fit before the earliest occurrence ends (BackScan), and
 * then it fits every extension of the pattern too. */
bool closure_can_insert(Closure *closure, Projector *projector, const Path *pattern,
                        ProjectedDatabase projection, bool early);

/* Under a maximum gap, a longer pattern may need several AoIs inserted at once, so patterns are
 * compared with each other: drops those that another of equal support contains. The list must be
 * in dictionary order, and stays so. False if `should_continue` returns false; it receives the work
 * done. */
bool closure_filter(PatternList *list, bool (*should_continue)(void *context, int work),
                    void *context);
