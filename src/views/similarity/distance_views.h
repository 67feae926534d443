/* The views of analysis/distance.h. Each takes the result's reference. */
#pragma once

#include "analysis/distance.h"
#include "views/view.h"

/* The value, with the alignment or the pairing of fixations that is behind it. */
View *distance_pair_view_new(const PairDistanceResult *result);

/* As a shaded matrix, or as one row for each pair. `measure_arguments` repeat the measure in the
 * command line that opens a pair; the view takes them. */
View *distance_matrix_view_new(const DistanceMatrixResult *result, bool lists_pairs,
                               char *measure_arguments);

View *distance_summary_view_new(const DistanceSummaryResult *result);
View *costs_view_new(const CostsResult *result);

#define NO_PAIRS "One scanpath has no other to be compared with."
