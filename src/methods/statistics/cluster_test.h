/* The cluster-based permutation test of Maris and Oostenveld (2007), on several time series. A
 * cluster is a run of bins with one sign whose t (F for more than two levels) is significant. Its p
 * comes from the largest mass in any series, which corrects for all bins and series. */
#pragma once

#include "base/job.h"
#include "methods/statistics/cell_table.h"

typedef struct {
    int series, first_bin, end_bin;
    double mass; /* the sum of t or F; above 0 if the first of two levels is the higher */
    double p;
} TimeCluster;

/* The table's columns are the `bin_count` bins of each series in turn. Returns the clusters in that
 * order, or NULL if cancelled. With `other_table`, the same columns by the other units of a doubly
 * nested design, the observed clusters are made of min F'. */
GArray *find_time_clusters(const CellTable *table, const CellTable *other_table, int bin_count,
                           PermutationOptions options, Job *job, PermutationPlan *plan);
