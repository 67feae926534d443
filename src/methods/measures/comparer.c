#include "methods/measures/comparer.h"

#include <math.h>
#include <stdlib.h>

#include "base/compare.h"
#include "base/error.h"
#include "methods/measures/measure_setup.h"
#include "methods/pair/align.h"

/* In cells. Nobody would read a larger one, and it takes far longer than the value. */
#define MAX_ALIGNMENT_CELLS 1e8

enum {
    PAIRS_PER_REPORT = 16, /* a measure reports for itself during a long pair */
};

Comparer *comparer_new(const Measure *measure, const MeasureOptions *options, const Cohort *cohort,
                       GError **error)
{
    g_autoptr(Comparer) comparer = g_new(Comparer, 1);
    *comparer = (Comparer){
        .measure = measure,
        .options = *options,
        .cohort = cohort_ref(cohort),
        .count = cohort->set.count,
        .scanpaths = g_new(int, cohort->set.count),
        .kernel = {.gap = 1},
        .max_score = 1,
        .set = cohort->set,
        .alphabet = &cohort->alphabet,
        .memory = g_ptr_array_new_with_free_func(g_free),
    };
    for (int i = 0; i < comparer->count; i++)
        comparer->scanpaths[i] = i;
    if (measure->input == INPUT_STRINGS)
        prepare_paths(comparer, cohort->set.paths, "a visit to an AoI");
    if (!measure->prepare(comparer, error))
        return NULL;
    comparer->options.costs = NULL;
    return g_steal_pointer(&comparer);
}

void comparer_free(Comparer *comparer)
{
    if (!comparer)
        return;
    g_ptr_array_unref(comparer->memory);
    g_free(comparer->definition);
    g_free(comparer->scanpaths);
    cohort_unref(comparer->cohort);
    g_free(comparer);
}

Comparer *comparer_select(const Comparer *comparer, const int *members, int count)
{
    Comparer *subset = g_memdup2(comparer, sizeof *comparer);
    subset->cohort = cohort_ref(comparer->cohort);
    subset->definition = g_strdup(comparer->definition);
    subset->memory = g_ptr_array_new_with_free_func(g_free);
    subset->scanpaths = g_new(int, count);
    subset->count = subset->set.count = count;
    Path *paths = comparer_allocate(subset, count, sizeof *paths);
    subset->set.paths = paths;
    if (comparer->sequences)
        subset->sequences = comparer_allocate(subset, count, sizeof(FixationSequence));
    for (int i = 0; i < count; i++) {
        paths[i] = comparer->set.paths[members[i]];
        subset->scanpaths[i] = comparer->scanpaths[members[i]];
        if (comparer->sequences)
            subset->sequences[i] = comparer->sequences[members[i]];
    }
    return subset;
}

const Scanpath *comparer_get_scanpath(const Comparer *comparer, int member)
{
    return &comparer->cohort->scanpaths[comparer->scanpaths[member]];
}

const char *comparer_get_name(const Comparer *comparer, int member)
{
    return comparer_get_scanpath(comparer, member)->name;
}

int comparer_find_member(const Comparer *comparer, int scanpath)
{
    const int *found =
        bsearch(&scanpath, comparer->scanpaths, comparer->count, sizeof(int), compare_ints);
    return found ? (int)(found - comparer->scanpaths) : -1;
}

char *comparer_format_quantity(const Comparer *comparer)
{
    const Measure *measure = comparer->measure;
    const bool divided = comparer->normalise && !measure->relative && !measure->compare;
    return g_strconcat(comparer->normalise && measure->similarity ? "1 - " : "", measure->quantity,
                       !divided              ? ""
                       : measure->similarity ? " / highest possible"
                                             : " / longer length",
                       NULL);
}

bool comparer_gives_similarity(const Comparer *comparer)
{
    return comparer->measure->similarity && !comparer->normalise;
}

bool comparer_gives_integers(const Comparer *comparer)
{
    return !comparer->measure->compare && comparer->kernel.kind != KERNEL_WEIGHTED &&
           !comparer->measure->relative && !comparer->normalise;
}

/* The weighted kernel minimises, so it holds scores negated. */
static double restore_sign(const Comparer *comparer, double number)
{
    const bool negated = comparer->measure->similarity && comparer->kernel.kind == KERNEL_WEIGHTED;
    return negated ? 0 - number : number;
}

double comparer_get_substitution(const Comparer *comparer, Aoi a, Aoi b)
{
    const Kernel *kernel = &comparer->kernel;
    if (kernel->kind == KERNEL_WEIGHTED)
        return restore_sign(comparer, kernel->substitution[(size_t)a * kernel->aoi_count + b]);
    return kernel->kind == KERNEL_LCS ? a == b : a != b;
}

static double convert_kernel_value(const Comparer *comparer, double from_kernel, int longer,
                                   bool normalise)
{
    const Measure *measure = comparer->measure;
    const double total = restore_sign(comparer, from_kernel);
    if (!normalise && !measure->relative)
        return total;
    const double fraction =
        longer > 0 ? total / (comparer->max_score * longer) : measure->similarity;
    return normalise && measure->similarity ? MAX(1 - fraction, 0) : fraction;
}

static double convert_sequence_value(const Comparer *comparer, double value, bool normalise)
{
    return normalise && comparer->measure->similarity ? 1 - value : value;
}

double comparer_compare_strings(const Comparer *comparer, const Path *a, const Path *b,
                                const Job *job)
{
    return convert_kernel_value(comparer, kernel_compare_pair(&comparer->kernel, a, b, job),
                                MAX(a->length, b->length), comparer->normalise);
}

/* Always the earlier member first, so that ties fall the same way in either order. */
static double compare_sequences(const Comparer *comparer, int a, int b, ThreadScratch *scratch)
{
    const FixationSequence *sequences = comparer->sequences;
    return comparer->measure->compare(comparer, &sequences[MIN(a, b)], &sequences[MAX(a, b)],
                                      scratch);
}

double comparer_compare_pair(const Comparer *comparer, int a, int b)
{
    if (!comparer->measure->compare)
        return comparer_compare_strings(comparer, &comparer->set.paths[a], &comparer->set.paths[b],
                                        NULL);
    ThreadScratch scratch = {0};
    const double value = compare_sequences(comparer, a, b, &scratch);
    scratch_clear(&scratch);
    return convert_sequence_value(comparer, value, comparer->normalise);
}

static double convert_member_value(const Comparer *comparer, double from_kernel, int a, int b)
{
    const Path *paths = comparer->set.paths;
    return convert_kernel_value(comparer, from_kernel, MAX(paths[a].length, paths[b].length),
                                comparer->normalise);
}

KernelRows *comparer_rows_new(const Comparer *comparer)
{
    return comparer->measure->compare ? NULL : kernel_rows_new(&comparer->kernel, &comparer->set);
}

void comparer_compute_row(const Comparer *comparer, const KernelRows *rows, int member,
                          double *values)
{
    if (rows)
        kernel_rows_get(rows, member, values, NULL);
    for (int i = 0; i < comparer->count; i++)
        values[i] = rows ? convert_member_value(comparer, values[i], member, i)
                         : comparer_compare_pair(comparer, member, i);
}

/* All pairs, on their way to a sink. */
typedef struct {
    const Comparer *comparer;
    PairSink sink;
    void *context;
    double *values; /* a row for each thread */
    int *all_members;
    ThreadScratch *scratches;
} PairSinkAdapter;

static double *get_thread_row(const PairSinkAdapter *adapter, int thread)
{
    return adapter->values + (size_t)thread * adapter->comparer->count;
}

static void forward_string_batch(void *context, const PairBatch *batch)
{
    const PairSinkAdapter *adapter = context;
    double *restrict values = get_thread_row(adapter, batch->thread);
    for (int i = 0; i < batch->count; i++)
        values[i] = convert_member_value(adapter->comparer, batch->values[i], batch->path,
                                         batch->others[i]);
    adapter->sink(adapter->context, &(PairBatch){batch->path, batch->others, values, batch->count,
                                                 .thread = batch->thread});
}

static void compare_sequence_row(void *context, int index, int thread)
{
    const PairSinkAdapter *adapter = context;
    const Comparer *comparer = adapter->comparer;
    const int member = comparer->count - 1 - index; /* long rows first, to share the work evenly */
    ThreadScratch *scratch = &adapter->scratches[thread];
    double *values = get_thread_row(adapter, thread);
    scratch->job_fraction = 1 - (member + 1.0) * member / comparer->count / (comparer->count - 1);
    for (int other = 0; other < member; other++) {
        const double value = compare_sequences(comparer, other, member, scratch);
        if (other % PAIRS_PER_REPORT == 0 ? !scratch_continue(scratch, 1)
                                          : job_is_cancelled(scratch->job))
            return;
        values[other] = convert_sequence_value(comparer, value, comparer->normalise);
    }
    adapter->sink(adapter->context,
                  &(PairBatch){member, adapter->all_members, values, member, .thread = thread});
}

bool comparer_compare_all_pairs(const Comparer *comparer, PairSink sink, void *context, Job *job)
{
    const Measure *measure = comparer->measure;
    if (comparer_gives_integers(comparer) ||
        (!measure->compare && !measure->similarity && !measure->relative && !comparer->normalise))
        return kernel_compare_all_pairs(&comparer->kernel, &comparer->set, sink, context, job);

    const int threads = job_get_thread_count(job);
    g_autofree double *values = g_new(double, (gsize)threads * comparer->count);
    PairSinkAdapter adapter = {comparer, sink, context, .values = values};
    if (!measure->compare)
        return kernel_compare_all_pairs(&comparer->kernel, &comparer->set, forward_string_batch,
                                        &adapter, job);

    g_autofree int *all_members = adapter.all_members = g_new(int, comparer->count);
    g_autofree ThreadScratch *scratches = adapter.scratches = g_new(ThreadScratch, threads);
    for (int i = 0; i < comparer->count; i++)
        all_members[i] = i;
    for (int i = 0; i < threads; i++)
        scratches[i] = (ThreadScratch){.job = job};
    const bool done =
        job_run_parallel(job, NULL, comparer->count - 1, compare_sequence_row, &adapter);
    for (int i = 0; i < threads; i++)
        scratch_clear(&scratches[i]);
    return done;
}

typedef struct {
    const Comparer *comparer;
    const Path *a, *b;
} PathPairContext;

static double score_positions(const void *context, int a, int b)
{
    const PathPairContext *strings = context;
    const Comparer *comparer = strings->comparer;
    const double value =
        comparer_get_substitution(comparer, strings->a->aois[a], strings->b->aois[b]);
    if (comparer->kernel.kind == KERNEL_LCS && value == 0)
        return -INFINITY;
    return comparer->measure->similarity ? value : -value;
}

bool comparer_explain_strings(const Comparer *comparer, const Path *a, const Path *b, Job *job,
                              PairResult *result, GError **error)
{
    const double from_kernel = kernel_compare_pair(&comparer->kernel, a, b, job);
    if (job_is_cancelled(job))
        return set_cancelled_error(error);
    const Scoring scoring = {score_positions, &(PathPairContext){comparer, a, b},
                             .gap = -comparer->kernel.gap};
    AlignmentResult aligned = {0};
    if ((double)a->length * b->length <= MAX_ALIGNMENT_CELLS &&
        !align_scored(a->length, b->length, &scoring, job, &aligned, error))
        return false;
    const int longer = MAX(a->length, b->length);
    *result = (PairResult){.value = convert_kernel_value(comparer, from_kernel, longer, false),
                           .distance = convert_kernel_value(comparer, from_kernel, longer, true),
                           .alignment = aligned.alignment};
    return true;
}

bool comparer_explain_sequences(const Comparer *comparer, int a, int b, Job *job,
                                PairResult *result, GError **error)
{
    *result = (PairResult){0};
    ThreadScratch scratch = {job, .details = result};
    result->value = compare_sequences(comparer, a, b, &scratch);
    result->distance = convert_sequence_value(comparer, result->value, true);
    scratch_clear(&scratch);
    if (job_is_cancelled(job)) {
        alignment_clear(&result->alignment);
        return set_cancelled_error(error);
    }
    AlignmentColumn *columns = result->alignment.columns;
    for (int i = 0; a > b && i < result->alignment.length; i++)
        columns[i] = (AlignmentColumn){columns[i].b, columns[i].a};
    return true;
}
