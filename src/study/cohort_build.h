/* From a study's trials to a cohort's scanpaths and strings. */
#pragma once

#include "study/trial_filter.h"

/* A cohort with the memory behind it. */
typedef struct CohortStore CohortStore;
struct CohortStore {
    Cohort cohort;
    /* A reference to the cohort that owns the alphabet, `aoi_map` and most paths; or NULL. */
    const CohortStore *base;
    FilterCounts counts; /* without `left_out` */
    AoiMap *aoi_map;
    Path *paths;
    Arena arena;
};

/* Completes a cohort whose study, screen and alphabet are set. */
bool build_scanpaths(CohortStore *store, CohortScope scope, Job *job, GError **error);
