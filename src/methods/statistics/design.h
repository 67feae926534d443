/* How an attribute is distributed over participants and stimuli, and therefore what a test of it
 * may permute. Every test of an attribute takes its schemes from here. */
#pragma once

#include "methods/statistics/label_permutation.h"
#include "methods/statistics/partition.h"

typedef enum {
    UNIT_PARTICIPANT,
    UNIT_STIMULUS,
    UNIT_STIMULUS_AND_PHASE,
} UnitKind;

typedef struct {
    UnitKind unit_kind;
    Partition units;
    Partition cells;               /* the members of one unit and level, ordered by unit */
    int *cell_units, *cell_levels; /* per cell */
    bool is_within_only;           /* as in Observations */
} PermutationScheme;

enum {
    MAX_SCHEMES = 2,
};

typedef struct {
    const char *attribute;
    const char *across; /* the attribute whose values are the phases, or NULL */
    int member_count;   /* the scanpaths that have a value of both */
    int *scanpaths;     /* each member's index in the cohort */
    int excluded_count; /* the scanpaths that do not */
    Partition levels, stimuli;
    Partition phases;     /* zeroed without `across` */
    bool follows_stimuli; /* the stimulus determines the level, for most members or all */
    /* Each level has its own participants and its own stimuli, and these are crossed. Either scheme
     * alone then lacks the variance of the other's units, and a test must add it. */
    bool is_doubly_nested;
    bool is_circular; /* the levels were made from the scanpaths, so a test means nothing */
    /* A test runs each scheme, and reports the largest p. */
    PermutationScheme schemes[MAX_SCHEMES];
    int scheme_count;
} Design;

/* `scanpaths` is as for partition_by_attribute(). With a NULL `attribute` there is one level. */
Design design_new(const Cohort *cohort, const int *scanpaths, int scanpath_count,
                  const char *attribute, const char *across);
void design_clear(Design *design);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Design, design_clear)

/* The cells as what is relabelled. */
Observations scheme_get_cell_observations(const PermutationScheme *scheme);

/* If some units have one level and others several, the names of the rarer kind; else empty. Sets
 * `have_several_levels` to which kind that is. */
GPtrArray *scheme_list_minority(const PermutationScheme *scheme, bool *have_several_levels);
