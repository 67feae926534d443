#include "methods/similarity/distances.h"

#include <math.h>
#include <sys/mman.h>

#include "base/error.h"

static size_t get_byte_count(int count)
{
    return ((size_t)count * count / 2 + 1) * sizeof(double);
}

Distances *distances_new(int count, GError **error)
{
    if (!check_table_size(count, count / 2.0, sizeof(double), error))
        return NULL;
    void *values = mmap(NULL, get_byte_count(count), PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (values == MAP_FAILED) {
        set_error(error, "There is too little memory for %d scanpaths. Use fewer (`select`).",
                  count);
        return NULL;
    }
    /* Reading down a column would otherwise touch a new page for each value. */
    madvise(values, get_byte_count(count), MADV_HUGEPAGE);
    return g_memdup2(&(Distances){count, values}, sizeof(Distances));
}

void distances_free(Distances *distances)
{
    if (distances)
        munmap(distances->values, get_byte_count(distances->count));
    g_free(distances);
}

static void store_batch(void *context, const PairBatch *batch)
{
    const int path = batch->path;
    for (int i = 0; i < batch->count; i++) {
        const int other = batch->others[i];
        distances_get_row(context, MAX(path, other))[MIN(path, other)] = batch->values[i];
    }
}

Distances *distances_compute(const Comparer *comparer, Job *job, GError **error)
{
    g_autoptr(Distances) distances = distances_new(comparer->count, error);
    if (distances && !comparer_compare_all_pairs(comparer, store_batch, distances, job)) {
        set_cancelled_error(error);
        return NULL;
    }
    return g_steal_pointer(&distances);
}

__extension__ typedef __int128 Int128;

/* Fractions are added as whole numbers of this part of 1, so that their order cannot matter. */
#define FRACTION_UNITS 0x1p62

typedef struct {
    Int128 wholes, fractions;
    double lowest, highest;
    char padding[64]; /* from the next thread's */
} DistanceAccumulator;

static void add_integers(void *context, const PairBatch *batch)
{
    DistanceAccumulator *accumulator = (DistanceAccumulator *)context + batch->thread;
    accumulator->wholes += (gint64)batch->total;
    accumulator->lowest = MIN(accumulator->lowest, batch->lowest);
    accumulator->highest = MAX(accumulator->highest, batch->highest);
}

static void add_reals(void *context, const PairBatch *batch)
{
    DistanceAccumulator *accumulator = (DistanceAccumulator *)context + batch->thread;
    Int128 wholes = 0, fractions = 0;
    double lowest = accumulator->lowest, highest = accumulator->highest;
    for (int i = 0; i < batch->count; i++) {
        lowest = MIN(lowest, batch->values[i]);
        highest = MAX(highest, batch->values[i]);
        const gint64 whole = (gint64)batch->values[i];
        wholes += whole;
        fractions += (gint64)((batch->values[i] - (double)whole) * FRACTION_UNITS);
    }
    accumulator->wholes += wholes;
    accumulator->fractions += fractions;
    accumulator->lowest = lowest;
    accumulator->highest = highest;
}

bool distances_summarise(const Comparer *comparer, Job *job, DistanceStatistics *summary)
{
    const int threads = job_get_thread_count(job);
    DistanceAccumulator all = {.lowest = INFINITY, .highest = -INFINITY};
    g_autofree DistanceAccumulator *accumulators = g_new(DistanceAccumulator, threads);
    for (int i = 0; i < threads; i++)
        accumulators[i] = all;
    const PairSink sink = comparer_gives_integers(comparer) ? add_integers : add_reals;
    if (!comparer_compare_all_pairs(comparer, sink, accumulators, job))
        return false;

    for (int i = 0; i < threads; i++) {
        all.wholes += accumulators[i].wholes;
        all.fractions += accumulators[i].fractions;
        all.lowest = MIN(all.lowest, accumulators[i].lowest);
        all.highest = MAX(all.highest, accumulators[i].highest);
    }
    const gint64 pairs = (gint64)comparer->count * (comparer->count - 1) / 2;
    const double total = (double)all.wholes + (double)all.fractions / FRACTION_UNITS;
    *summary = pairs > 0
                   ? (DistanceStatistics){pairs, all.lowest, total / (double)pairs, all.highest}
                   : (DistanceStatistics){0, NAN, NAN, NAN};
    return true;
}
