/* MultiMatch (Jarodzka and others): saccades are aligned as vectors, then compared in five ways. */
#include <float.h>
#include <math.h>

#include "methods/measures/measure_setup.h"
#include "methods/measures/saccade_alignment.h"
#include "methods/simd.h"

typedef enum {
    DIMENSION_MEAN,
    DIMENSION_VECTOR,
    DIMENSION_DIRECTION,
    DIMENSION_LENGTH,
    DIMENSION_POSITION,
    DIMENSION_DURATION,
    DIMENSION_END,
} Dimension;

const char *multimatch_get_dimension_name(int index)
{
    static const char *const names[] = {"mean",   "vector",   "direction",
                                        "length", "position", "duration"};
    return index < DIMENSION_END ? names[index] : NULL;
}

static bool set_definition(Comparer *comparer)
{
    const MeasureOptions *options = &comparer->options;
    g_autofree char *joined =
        g_strdup_printf(" (joined if under %.0f pixels or within %g degrees, at fixations under "
                        "%g ms)",
                        options->amplitude, options->angle, options->brief);
    return comparer_set_definition(
        comparer, "Saccades%s are aligned, then compared by %s.", options->simplify ? joined : "",
        options->dimension ? multimatch_get_dimension_name(options->dimension)
                           : "the mean of five similarities");
}

static bool prepare_multimatch(Comparer *comparer, GError **error)
{
    MeasureOptions *options = &comparer->options;
    const bool timed = options->simplify || options->dimension == DIMENSION_MEAN ||
                       options->dimension == DIMENSION_DURATION;
    const SequenceRequirements requirements = {
        timed ? "at least 3 fixations with coordinates and durations"
              : "at least 3 fixations with coordinates",
        3, .durations = timed, .screen = true};
    if (!prepare_sequences(comparer, requirements, error))
        return false;
    if (isnan(options->amplitude))
        options->amplitude = get_screen_diagonal(comparer) / 10;

    int longest = 0;
    for (int i = 0; i < comparer->count; i++) {
        FixationSequence *sequence = &comparer->sequences[i];
        if (options->simplify)
            saccades_simplify(options, sequence);
        sequence->derived = saccades_new(comparer, sequence);
        longest = MAX(longest, sequence->length);
    }
    return check_table_size(2 * longest, longest + LANES, sizeof(gint32), error) &&
           set_definition(comparer);
}

static double compute_squared_norm(double x, double y)
{
    return x * x + y * y;
}

/* Sets each dimension's difference between one pair of saccades, at `differences[dimension *
 * pitch]`. Distances stay squared, since only the middle ones are needed. An unknown duration
 * gives 0. */
static inline void compute_differences(const FixationSequence *a, const FixationSequence *b,
                                       AlignmentColumn pair, double *differences, size_t pitch)
{
    const Saccade u = ((const Saccades *)a->derived)->items[pair.a];
    const Saccade v = ((const Saccades *)b->derived)->items[pair.b];
    const Fixation *p = &a->fixations[pair.a], *q = &b->fixations[pair.b];
    const double longer = MAX(p->duration, q->duration), lag = fabs(p->duration - q->duration);
    differences[DIMENSION_POSITION * pitch] = compute_squared_norm(p->x - q->x, p->y - q->y);
    differences[DIMENSION_VECTOR * pitch] = compute_squared_norm(u.x - v.x, u.y - v.y);
    differences[DIMENSION_DIRECTION * pitch] = compute_turn_angle(&u, &v);
    differences[DIMENSION_LENGTH * pitch] = fabs(u.length - v.length);
    differences[DIMENSION_DURATION * pitch] = lag > 0 ? lag / longer : 0;
}

/* The values on either side of a pivot. */
typedef struct {
    int low_count;    /* of those at or below it */
    double low, high; /* the nearest on each side */
} PivotSplit;

ALWAYS_INLINE PivotSplit split_values(const double *values, int count, double pivot)
{
    double negated_lows[LANES], highs[LANES];
    gint64 counts[LANES];
    UNROLL_VECTORS
    for (int lane = 0; lane < LANES; lane++) {
        negated_lows[lane] = counts[lane] = 0;
        highs[lane] = INFINITY;
    }
    for (const double *end = values + count; values < end; values += LANES) {
        UNROLL_VECTORS
        for (int lane = 0; lane < LANES; lane++) {
            const double value = values[lane];
            const double low = value <= pivot ? value : 0, high = value <= pivot ? INFINITY : value;
            counts[lane] += value <= pivot;
            negated_lows[lane] = MAX(negated_lows[lane], low);
            highs[lane] = MIN(highs[lane], high);
        }
    }
    gint64 low_count = 0;
    UNROLL_VECTORS
    for (int lane = 0; lane < LANES; lane++) {
        low_count += counts[lane];
        negated_lows[lane] = -negated_lows[lane];
    }
    return (PivotSplit){(int)low_count, -find_min_lane(negated_lows), find_min_lane(highs)};
}

/* Finds the middle values by bisecting their range, which vectors do faster than they sort. The
 * values are not negative, and are followed by room for padding. */
WIDEST_VECTORS static double compute_median(double *values, int count, bool is_squared)
{
    for (int lane = 0; lane < LANES; lane++)
        values[count + lane] = INFINITY;
    double low = 0, high = split_values(values, count, DBL_MAX).low;
    while (low < high) {
        const double middle = (low + high) / 2;
        const PivotSplit split = split_values(values, count, middle < high ? middle : low);
        const int excess = 2 * split.low_count - count;
        if (abs(excess) <= 1) {
            low = excess < 0 ? split.high : split.low;
            high = excess > 0 ? split.low : split.high;
            break;
        }
        low = excess < 0 ? split.high : low;
        high = excess > 0 ? split.low : high;
    }
    return (is_squared ? sqrt(low) + sqrt(high) : low + high) / 2;
}

static void copy_alignment(PairResult *details, const AlignmentColumn *pairs, int count)
{
    details->alignment = (Alignment){g_new(AlignmentColumn, count), count};
    for (int i = 0; i < count; i++)
        details->alignment.columns[i] = pairs[count - 1 - i];
}

static double compare_multimatch(const Comparer *comparer, const FixationSequence *a,
                                 const FixationSequence *b, ThreadScratch *scratch)
{
    const size_t pitch = round_up_to_lanes(a->length + b->length + LANES);
    const Alignment path =
        align_saccades(a->derived, b->derived, scratch, DIMENSION_END * pitch * sizeof(double));
    if (path.length <= 0)
        return 0;
    double *differences = scratch->buffer;
    for (int i = 0; i < path.length; i++)
        compute_differences(a, b, path.columns[i], differences + i, pitch);
    if (scratch->details)
        copy_alignment(scratch->details, path.columns, path.length);

    const Dimension dimension = comparer->options.dimension;
    const double diagonal = get_screen_diagonal(comparer);
    const double largest[DIMENSION_END] = {0, 2 * diagonal, G_PI, diagonal, diagonal, 1};
    double sum = 0;
    for (Dimension d = DIMENSION_VECTOR; d < DIMENSION_END; d++) {
        if (dimension != DIMENSION_MEAN && dimension != d)
            continue;
        const bool is_squared = d == DIMENSION_VECTOR || d == DIMENSION_POSITION;
        const double similarity =
            1 - compute_median(differences + d * pitch, path.length, is_squared) / largest[d];
        if (scratch->details)
            scratch->details->components[scratch->details->component_count++] =
                (MeasureComponent){multimatch_get_dimension_name(d), similarity};
        sum += similarity;
    }
    return dimension == DIMENSION_MEAN ? sum / (DIMENSION_END - DIMENSION_VECTOR) : sum;
}

const Measure measure_multimatch = {
    .name = "multimatch",
    .purpose = "Shape, direction, length, place, duration (a similarity)",
    .quantity = "MultiMatch similarity",
    .options = "--dimension --simplify --amplitude --angle --brief",
    .input = INPUT_FIXATIONS,
    .similarity = true,
    .prepare = prepare_multimatch,
    .compare = compare_multimatch,
};
