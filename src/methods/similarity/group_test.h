/* Do groups differ? Mean distances within and between them, and a permutation test on between
 * minus within. */
#pragma once

#include "methods/similarity/pair_set.h"

typedef struct {
    double within, between; /* means; NAN without such a pair */
    double within_count, between_count;
} GroupSeparation;

/* `group_means` receives each level's mean distance within it. False if cancelled. */
bool measure_separation(const PairSet *pairs, const Partition *levels, Job *job,
                        GroupSeparation *separation, double *group_means);

enum {
    NULL_HISTOGRAM_BINS = 40,
};

typedef struct {
    PermutationPlan plan;
    double p;
    /* The rounds' statistics, in equal bins from `low` to `high`. */
    double low, high;
    int histogram[NULL_HISTOGRAM_BINS];
} SeparationTest;

/* The separation has pairs of both kinds. `null_distribution`, if set, receives each round's
 * statistic as a double. False if cancelled. */
bool test_separation(const PairSet *pairs, const Design *design, const PermutationScheme *scheme,
                     const GroupSeparation *separation, PermutationOptions options, Job *job,
                     SeparationTest *test, GArray *null_distribution);

/* For a doubly nested design: revises the tests by participants and by stimuli. The statistic is
 * quadratic in the groups' chance difference, whose variances add, and so do its quantiles. Sorts
 * the distributions. */
void combine_separation_tests(const GroupSeparation *separation, GArray *const *null_distributions,
                              SeparationTest *tests);
