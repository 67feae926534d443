/* The AoIs that an export itself gives for each fixation: in one column, or in a column each. */
#pragma once

#include "import/recording/trial_buffer.h"
#include "import/table/header.h"
#include "import/text/name_cache.h"

typedef struct AoiHitColumns AoiHitColumns;

AoiHitColumns *aoi_hits_new(ReaderContext *context);
void aoi_hits_free(AoiHitColumns *hits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AoiHitColumns, aoi_hits_free)

/* Whether the column is a vendor's hit column. A 0/1 column may yet prove to be an attribute. */
bool aoi_hits_owns_column(const AoiHitColumns *hits, int column);

/* A provisional mark for the row's AoIs, which may be several; AOI_NONE if it has none. */
Aoi aoi_hits_read(AoiHitColumns *hits, const Row *row, const char *stimulus);

/* The marks that aoi_hits_read() has given to cells; NULL unless one cell's text decides them. */
NameCache *aoi_hits_get_cache(AoiHitColumns *hits);

/* Turns provisional marks into the source's. Of overlapping AoIs the one that is hit least often
 * is taken: an AoI inside another cannot have more hits than it. */
void aoi_hits_resolve(AoiHitColumns *hits, TrialBufferSet *buffers);
