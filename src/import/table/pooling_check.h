/* Finds a participant or stimulus column whose heading is unknown: an unused column that changes
 * in blocks of rows within what would be one trial. */
#pragma once

#include "import/recording/trial_buffer.h"
#include "import/table/header.h"

typedef struct PoolingCheck PoolingCheck;

/* `candidates` are the indices of the unused columns. */
PoolingCheck *pooling_check_new(ReaderContext *context, const GArray *candidates);
void pooling_check_free(PoolingCheck *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PoolingCheck, pooling_check_free)

/* `row` is the one that was just added to `buffer`. */
void pooling_check_add_row(PoolingCheck *check, TrialBuffer *buffer, const Row *row);

/* Whether any column is still followed; and which, in an array by column. */
bool pooling_check_is_active(const PoolingCheck *check);
void pooling_check_mark_followed(const PoolingCheck *check, bool *is_followed);

/* Sets an error if the evidence is strong, and otherwise adds a notice. */
void pooling_check_report(const PoolingCheck *check, bool lacks_participant, bool lacks_stimulus);
