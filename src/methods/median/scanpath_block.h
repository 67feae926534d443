/* Scanpaths as bit vectors, several to a SIMD vector. Bit j stands for a scanpath's first j visits,
 * so its first visit is bit 1. */
#pragma once

#include "study/path.h"

enum {
    WORD_BITS = 64,
    BLOCK_LANES = 4,
};

/* One word of each scanpath in a block. */
typedef guint64 BlockWord __attribute__((vector_size(BLOCK_LANES * sizeof(guint64)), aligned(8)));

typedef struct {
    Path scanpaths[BLOCK_LANES]; /* borrowed; from `lane_count` on, the last is repeated */
    int lane_count, word_count, aoi_count;
    Aoi *aois;          /* those that the scanpaths visit */
    BlockWord *matches; /* per element of `aois` and word: the visits to that AoI */
} ScanpathBlock;

/* An array of ScanpathBlock, by ascending length. NULL if it would not fit. */
GArray *scanpath_blocks_new(const PathSet *set, GError **error);
