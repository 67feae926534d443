/* The within-group distances of many relabellings at once, for the usual case of two groups. */
#pragma once

#include "methods/similarity/distances.h"

enum {
    TILE_COLUMNS = 64,
    BATCH_SIZE = 1000, /* relabellings */
};

/* Adds to `sums`, for each round, the distances within a group in the TILE_COLUMNS columns of the
 * triangle from `first_column`. `labels` holds BATCH_SIZE rounds of 0 or 1 for each row. */
void sum_two_group_tile(const Distances *distances, int first_column, const guint16 *labels,
                        int round_count, double *sums);
