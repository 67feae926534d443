/* A measure as the user chose it: the option that all analyses of distances share. */
#pragma once

#include "analysis/result.h"
#include "methods/measures/comparer.h"

typedef struct {
    const Measure *measure;
    MeasureOptions options;
    bool normalise;
} MeasureSpec;

/* Fails if fewer than `min_count` scanpaths have what the measure needs. A measure of grid cells
 * derives its own cohort from this one's study, so a result refers to the comparer's cohort. */
Comparer *measure_spec_create_comparer(const MeasureSpec *spec, const Cohort *cohort, int min_count,
                                       GError **error);

/* The start of every result that comes from one measure. The comparer holds its options. */
typedef struct {
    Result base;
    Comparer *comparer;
    void (*clear)(void *result);
} MeasureResult;

/* As result_new(), with the comparer made as above; `clear` frees the other members, or is NULL. */
void *measure_result_new(size_t size, void (*clear)(void *result), const MeasureSpec *spec,
                         const Cohort *cohort, int min_count, GError **error);
