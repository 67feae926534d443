/* Is a common path a finding? Two seeded checks, for any method of registry.h. Both fail only if
 * the method does, or if cancelled. */
#pragma once

#include "methods/common_path/path_shuffle.h"
#include "methods/common_path/registry.h"

typedef struct {
    const CommonMethod *method;
    CommonQuery query;
    const Path *found; /* what the method gives on the real data */
    int rounds;
    guint32 seed;
    bool ignores_order; /* as CommonPath has it for `found`: other orders need not be tried */
    /* NULL, or one per round, zeroed at first: methods with the same query and seed share them. */
    ShuffledSet *shuffle_cache;
} PermutationTestSpec;

/* How many rounds, up to `max_rounds`, take no noticeable time on this set: 0 if too few to be
 * worth running. It depends on the set's size alone, so it is the same on every machine. */
int check_instant_rounds(const PathSet *set, int max_rounds);

/* An effort at which `longest` takes no noticeable time on any set that has instant rounds. */
#define CHECK_INSTANT_EFFORT 0.05

typedef struct {
    Path path;
    int count;
} PathCount;

/* The method rerun with the scanpaths in other orders. */
typedef struct {
    int rounds;
    int differing;       /* rounds whose result is not the real one */
    PathCount *outcomes; /* the distinct results, commonest first */
    int outcome_count;
} OrderCheck;

bool check_order(const PermutationTestSpec *spec, Job *job, OrderCheck *result, GError **error);
void order_check_clear(OrderCheck *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OrderCheck, order_check_clear)

/* The method rerun with each scanpath's visits after the first shuffled. The statistic is the
 * path's length, or its mean similarity if the method `is_tested_by_similarity`. The real data go
 * through the same search as each shuffle, at the method's `shuffle_effort`, so the permutation
 * test is exact whether or not that search finds the optimum. */
typedef struct {
    int rounds;
    int *lengths;       /* per round, ascending */
    double *statistics; /* likewise */
    double mean;        /* of the lengths */
    double mean_statistic;
    double observed; /* the statistic of the real data */
    int reached;     /* rounds that did as well as the real data */
    int unproven;    /* rounds in which a search ran out of budget */
    double p;        /* (reached + 1) / (rounds + 1) */
} ChanceCheck;

/* With no `found` path in the spec, `observed`, `reached` and `p` mean nothing. Clear the result
 * even after a failure. */
bool check_chance(const PermutationTestSpec *spec, Job *job, ChanceCheck *result, GError **error);
void chance_check_clear(ChanceCheck *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChanceCheck, chance_check_clear)
