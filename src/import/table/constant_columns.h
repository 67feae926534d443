/* Finds the columns that are constant within each trial, which become attributes. */
#pragma once

#include "import/recording/trial_buffer.h"
#include "import/table/header.h"

typedef struct ConstantColumns ConstantColumns;

/* `candidates` are column indices. Their names go in buffers->candidate_attributes. */
ConstantColumns *constant_columns_new(TrialBufferSet *buffers, const GArray *candidates);
void constant_columns_free(ConstantColumns *columns);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ConstantColumns, constant_columns_free)

/* For the row that was last added to the buffer. */
void constant_columns_add_row(ConstantColumns *columns, TrialBuffer *buffer, const Row *row);

/* Marks the candidates that have not yet varied, in an array by column. */
void constant_columns_mark_followed(const ConstantColumns *columns, bool *is_followed);
