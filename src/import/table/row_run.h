/* The fast path for an ordinary table. Most rows differ from the row above only in their numbers
 * and their AoI, so all that was decided for that row holds for them too. A run of such rows is
 * parsed in place, in one pass. It ends before the first row that needs any other decision. */
#pragma once

#include "import/table/fixation_rows.h"

typedef struct RowRun RowRun;

/* NULL if the table has columns that need a decision on every row. */
RowRun *row_run_new(const FixationTable *table, const Header *header);
void row_run_free(RowRun *run);

/* Takes the next line, before it is read, as the pattern for a run. */
void row_run_prepare(RowRun *run);

/* `row` has just been added to `buffer`. If it was the pattern, adds the rows that continue it, and
 * sets `index` to the last one's cell in the index column. */
void row_run_read(RowRun *run, const Row *row, TrialBuffer *buffer, GString *index);
