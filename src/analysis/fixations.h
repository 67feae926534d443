/* Every fixation that passes the filters, numbered across the scanpaths. */
#pragma once

#include "analysis/result.h"

typedef struct {
    Result base;
    int *row_scanpaths; /* per row, an index into the cohort */
    int *first_rows;    /* per scanpath, the number of its first fixation; then the total */
} FixationsResult;

const FixationsResult *run_fixations(const Cohort *cohort, GError **error);
