#include "methods/measures/measure.h"

#include "base/memory.h"
#include "methods/simd.h"

extern const Measure measure_lcs, measure_cityblock, measure_euclidean, measure_category,
    measure_matrix, measure_needleman, measure_scanmatch, measure_vector, measure_mannan,
    measure_mannan_unique, measure_eyenalysis, measure_multimatch;

static const Measure *const measures[] = {
    &measure_levenshtein, &measure_normalised, &measure_lcs,    &measure_cityblock,
    &measure_euclidean,   &measure_category,   &measure_matrix, &measure_needleman,
    &measure_scanmatch,   &measure_vector,     &measure_mannan, &measure_mannan_unique,
    &measure_eyenalysis,  &measure_multimatch,
};

const Measure *measure_get(int index)
{
    return index < (int)G_N_ELEMENTS(measures) ? measures[index] : NULL;
}

const char *measure_get_name(int index)
{
    return measure_get(index) ? measures[index]->name : NULL;
}

const char *measure_get_purpose(int index)
{
    return measures[index]->purpose;
}

void *scratch_reserve(ThreadScratch *scratch, size_t size)
{
    if (size > scratch->buffer_size) {
        scratch_clear(scratch);
        scratch->buffer = g_aligned_alloc(1, size, LANES * sizeof(double));
        scratch->buffer_size = size;
        /* A large table is slow to fill in small pages, and slow to give back after Ctrl-C. */
        advise_huge_pages(scratch->buffer, size);
    }
    return scratch->buffer;
}

void scratch_clear(ThreadScratch *scratch)
{
    g_aligned_free(g_steal_pointer(&scratch->buffer));
    scratch->buffer_size = 0;
}

bool scratch_continue(const ThreadScratch *scratch, double pair_fraction)
{
    return job_continue(scratch->job, "Comparing",
                        scratch->details ? pair_fraction : scratch->job_fraction);
}
