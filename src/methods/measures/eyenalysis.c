/* Mathot's eyenalysis: the distances from each fixation to the other scanpath's nearest. */
#include <math.h>
#include <stddef.h>

#include "methods/measures/fixation_matching.h"
#include "methods/measures/measure_setup.h"
#include "methods/simd.h"

static double *get_coordinate(Fixation *fixation, size_t offset)
{
    return (double *)((char *)fixation + offset);
}

/* The standard deviation over every member's fixations. */
static double compute_standard_deviation(const Comparer *comparer, size_t offset)
{
    double count = 0, mean = 0, squares = 0;
    for (int i = 0; i < comparer->count; i++) {
        for (int j = 0; j < comparer->sequences[i].length; j++) {
            const double value = *get_coordinate(&comparer->sequences[i].fixations[j], offset);
            const double deviation = value - mean;
            mean += deviation / ++count;
            squares += deviation * (value - mean);
        }
    }
    return sqrt(squares / count);
}

/* Scales one coordinate of the derived fixations. One that is unused or constant becomes 0. */
static void scale_coordinate(Comparer *comparer, size_t offset, bool used)
{
    const double unit =
        used && comparer->options.standardise ? compute_standard_deviation(comparer, offset) : used;
    for (int i = 0; i < comparer->count; i++) {
        Fixation *scaled = comparer->sequences[i].derived;
        for (int j = 0; j < comparer->sequences[i].length; j++) {
            double *value = get_coordinate(&scaled[j], offset);
            *value = unit > 0 ? *value / unit : 0;
        }
    }
}

static bool prepare_eyenalysis(Comparer *comparer, GError **error)
{
    const MeasureOptions *options = &comparer->options;
    const int timing = options->with_duration + 2 * options->with_start;
    static const char *const phrases[] = {
        "a fixation with coordinates",
        "fixations with coordinates and durations",
        "fixations with coordinates and start times",
        "fixations with coordinates, durations and start times",
    };
    static const char *const dimension_names[] = {"place", "place and duration", "place and time",
                                                  "place, duration and time"};
    const SequenceRequirements requirements = {phrases[timing], 1, options->with_duration,
                                               options->with_start, .screen = false};
    if (!prepare_sequences(comparer, requirements, error))
        return false;
    for (int i = 0; i < comparer->count; i++) {
        FixationSequence *sequence = &comparer->sequences[i];
        sequence->derived = g_memdup2(sequence->fixations, sequence->length * sizeof(Fixation));
        g_ptr_array_add(comparer->memory, sequence->derived);
    }
    scale_coordinate(comparer, offsetof(Fixation, x), true);
    scale_coordinate(comparer, offsetof(Fixation, y), true);
    scale_coordinate(comparer, offsetof(Fixation, duration), options->with_duration);
    scale_coordinate(comparer, offsetof(Fixation, start), options->with_start);
    return comparer_set_definition(
        comparer,
        "Each fixation is paired with the other scanpath's nearest in %s. The "
        "distances, in %s, are added and divided by the longer length.",
        dimension_names[timing],
        options->standardise ? "standard deviations"
        : timing             ? "pixels and ms"
                             : "pixels");
}

/* The roots are taken by vectors, and added in order. */
WIDEST_VECTORS static double sum_roots(const double *squares, int count)
{
    double sum = 0;
    for (; count >= LANES; count -= LANES, squares += LANES) {
        double roots[LANES];
        UNROLL_VECTORS
        for (int lane = 0; lane < LANES; lane++)
            roots[lane] = sqrt(squares[lane]);
        for (int lane = 0; lane < LANES; lane++)
            sum += roots[lane];
    }
    for (int i = 0; i < count; i++)
        sum += sqrt(squares[i]);
    return sum;
}

static double compare_eyenalysis(const Comparer *comparer, const FixationSequence *a,
                                 const FixationSequence *b, ThreadScratch *scratch)
{
    const bool timed = comparer->options.with_duration || comparer->options.with_start;
    const double *squares =
        compute_nearest_squares(&(FixationSequence){a->derived, a->length, NULL},
                                &(FixationSequence){b->derived, b->length, NULL}, timed, scratch);
    return sum_roots(squares, a->length + b->length) / MAX(a->length, b->length);
}

const Measure measure_eyenalysis = {
    .name = "eyenalysis",
    .purpose = "How near the fixations are in place and, if asked, time",
    .quantity = "eyenalysis distance",
    .options = "--with --standardise",
    .input = INPUT_FIXATIONS,
    .prepare = prepare_eyenalysis,
    .compare = compare_eyenalysis,
};
