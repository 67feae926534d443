/* Where each AoI next occurs, from every position in a set of paths: what a search for common
 * subsequences steps through.
 *
 * Positions number the gaps before, between and after the visits of all paths in one run, so path p
 * before its visit i is position starts[p] + i. Only AoIs that enough paths hold have a column. */
#pragma once

#include "study/path.h"

enum {
    OCCURRENCE_FAR = 255,  /* a step that says: go on OCCURRENCE_FAR - 1 positions and look again */
    OCCURRENCE_LANES = 16, /* rows are padded with zeros to a multiple of this */
};

typedef struct {
    Aoi *aois; /* of each column, ascending */
    int columns;
    int stride;
    int *starts;   /* per path, and one more */
    guint8 *steps; /* per position and column: the distance to just past the next occurrence; 0 if
                      none */
} NextOccurrenceTable;

/* Per AoI, the number of paths that contain it, for g_free(). */
int *count_aoi_supports(const PathSet *set);

/* For the AoIs in at least `min_support` paths. NULL if the table would not fit. */
NextOccurrenceTable *next_occurrence_table_new(const PathSet *set, int min_support, GError **error);
void next_occurrence_table_free(NextOccurrenceTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NextOccurrenceTable, next_occurrence_table_free)

static inline const guint8 *next_occurrence_get_row(const NextOccurrenceTable *table, int position)
{
    return table->steps + (size_t)position * table->stride;
}

/* The position just past the next occurrence of the column's AoI; 0 if the path has no more. */
static inline int next_occurrence_find(const NextOccurrenceTable *table, int position, int column)
{
    int step;
    while (G_UNLIKELY((step = next_occurrence_get_row(table, position)[column]) == OCCURRENCE_FAR))
        position += OCCURRENCE_FAR - 1;
    return (position + step) & -(step != 0);
}

/* False only if no AoI follows the column's AoI from at least `min_count` of the positions. */
bool next_occurrence_may_extend(const NextOccurrenceTable *table, const int *positions, int count,
                                int column, int min_count);

/* For each column, how many of the positions have its AoI still ahead. `counts` holds a row. */
void next_occurrence_count_remaining(const NextOccurrenceTable *table, const int *positions,
                                     int count, int *counts);
