/* Do the levels' means differ? A two-sided permutation test and an effect size for each column. */
#pragma once

#include "base/job.h"
#include "methods/statistics/cell_table.h"

typedef enum {
    EFFECT_SIZE_NONE,
    EFFECT_SIZE_DZ,          /* two levels, and every unit has both */
    EFFECT_SIZE_HEDGES_G,    /* two levels otherwise */
    EFFECT_SIZE_ETA_SQUARED, /* more levels; partial if every unit has all */
} EffectSizeKind;

/* Levels without a defined value are ignored. What does not apply is NAN. */
typedef struct {
    int level_count;
    int first_level, second_level; /* the first two that have a value */
    double difference, ci[2];      /* first minus second, with its 95% t interval */
    double standard_error;         /* of the difference */
    double f, error_df;
    bool is_min_f; /* `f` and the interval allow for the variance of two kinds of unit */
    EffectSizeKind effect_size_kind;
    double effect_size;
    PermutationPlan plan;
    double p;
} MeanTest;

/* Everything but the plan and p. */
MeanTest estimate_effect(const CellTable *table, int column);

/* For a doubly nested design: makes the estimates by participants and by stimuli allow for each
 * other. Both get min F' with its degrees of freedom, and the interval of the summed variances. */
void combine_estimates(MeanTest *first, MeanTest *second);

/* Adds the plan and p to each column's estimate. False if cancelled. */
bool test_means(const CellTable *table, PermutationOptions options, Job *job, MeanTest *tests);

/* Holm's (1979) step-down correction. A NAN is no test, and stays NAN. Returns how many are. */
int correct_by_holm(const double *p_values, int count, double *corrected);
