/* What every single edit of a path would do to its mean similarity to a set of scanpaths, at about
 * the cost of computing that similarity twice. */
#pragma once

#include "base/job.h"
#include "methods/median/path_edit.h"

/* Mean similarities that differ by less are equal on paper. */
#define SIMILARITY_TOLERANCE 1e-10

typedef struct EditScorer EditScorer;

/* The set is borrowed. A scorer serves one thread. NULL if its tables would not fit. */
EditScorer *edit_scorer_new(const PathSet *set, GError **error);
void edit_scorer_free(EditScorer *scorer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EditScorer, edit_scorer_free)

/* Scores the edits of `path`, and sets its own mean similarity. Fails if cancelled, or if a table
 * would not fit. */
bool edit_scorer_run(EditScorer *scorer, const Path *path, const Job *job, double *similarity,
                     GError **error);

/* For the path last scored: writes a gain per AoI, or one for a deletion. */
void edit_scorer_get_gains(const EditScorer *scorer, EditKind kind, int position, double *gains);
