#include "methods/measures/fixation_matching.h"

#include <math.h>

#include "methods/simd.h"

/* A sequence's coordinates with one array for each, padded with INFINITY to whole vectors. */
typedef struct {
    double *xs, *ys, *starts, *durations;
    int padded_count;
} Coordinates;

static inline double compute_square(const Coordinates *to, ptrdiff_t index, const Fixation *from,
                                    bool timed)
{
    const double x = to->xs[index] - from->x, y = to->ys[index] - from->y;
    if (!timed)
        return x * x + y * y;
    const double start = to->starts[index] - from->start;
    const double duration = to->durations[index] - from->duration;
    return x * x + y * y + (start * start + duration * duration);
}

/* Sets `row_minima` for two fixations, and lowers each of `squares` to the nearer one's. */
ALWAYS_INLINE void update_squares(Coordinates to, Fixation first, Fixation second, bool timed,
                                  double *row_minima, double *restrict squares)
{
    double minima[2][LANES];
    UNROLL_VECTORS
    for (int lane = 0; lane < LANES; lane++)
        minima[0][lane] = minima[1][lane] = INFINITY;
    for (ptrdiff_t j = 0; j < to.padded_count; j += LANES) {
        double lanes[2][LANES];
        UNROLL_VECTORS
        for (int lane = 0; lane < LANES; lane++) {
            lanes[0][lane] = compute_square(&to, j + lane, &first, timed);
            lanes[1][lane] = compute_square(&to, j + lane, &second, timed);
        }
        UNROLL_VECTORS
        for (int lane = 0; lane < LANES; lane++) {
            minima[0][lane] = MIN(minima[0][lane], lanes[0][lane]);
            minima[1][lane] = MIN(minima[1][lane], lanes[1][lane]);
            const double lower = MIN(lanes[0][lane], lanes[1][lane]);
            squares[j + lane] = MIN(squares[j + lane], lower);
        }
    }
    row_minima[0] = find_min_lane(minima[0]);
    row_minima[1] = find_min_lane(minima[1]);
}

WIDEST_VECTORS static void fill_squares(const FixationSequence *a, const Coordinates *b, bool timed,
                                        double *from_a, double *restrict from_b,
                                        const ThreadScratch *scratch)
{
    for (int i = 0;
         i < a->length && (i % 256 != 254 || scratch_continue(scratch, (double)i / a->length));
         i += 2) {
        const int next = MIN(i + 1, a->length - 1);
        double minima[2];
        if (timed)
            update_squares(*b, a->fixations[i], a->fixations[next], true, minima, from_b);
        else
            update_squares(*b, a->fixations[i], a->fixations[next], false, minima, from_b);
        from_a[i] = minima[0];
        from_a[next] = minima[1];
    }
}

/* Each of a's fixations with the first nearest of b's, then the further pairs that b's give. */
static Alignment list_nearest(const FixationSequence *a, const Coordinates *b, int b_length,
                              bool timed, const Job *job)
{
    AlignmentColumn *links = g_new0(AlignmentColumn, a->length + b_length);
    g_autofree int *nearest_in_a = g_new0(int, b_length);
    for (int i = 0; i < a->length && !job_is_cancelled(job); i++) {
        const Fixation *from = &a->fixations[i];
        links[i].a = i;
        for (int j = 0; j < b_length; j++) {
            const double square = compute_square(b, j, from, timed);
            if (square < compute_square(b, links[i].b, from, timed))
                links[i].b = j;
            if (square < compute_square(b, j, &a->fixations[nearest_in_a[j]], timed))
                nearest_in_a[j] = i;
        }
    }
    int count = a->length;
    for (int j = 0; j < b_length; j++)
        if (links[nearest_in_a[j]].b != j)
            links[count++] = (AlignmentColumn){nearest_in_a[j], j};
    return (Alignment){links, count};
}

const double *compute_nearest_squares(const FixationSequence *a, const FixationSequence *b,
                                      bool timed, ThreadScratch *scratch)
{
    const size_t size = round_up_to_lanes(b->length);
    /* The squares from b and the coordinates are aligned. */
    const size_t a_size = round_up_to_lanes(a->length);
    double *from_b =
        (double *)scratch_reserve(scratch, (a_size + 5 * size) * sizeof(double)) + a_size;
    double *squares = from_b - a->length, *xs = from_b + size;
    const Coordinates coordinates = {xs, xs + size, xs + 2 * size, xs + 3 * size, (int)size};
    const Fixation padding = {.x = INFINITY};
    for (int j = 0; j < (int)size; j++) {
        const Fixation *fixation = j < b->length ? &b->fixations[j] : &padding;
        coordinates.xs[j] = fixation->x;
        coordinates.ys[j] = fixation->y;
        if (timed) {
            coordinates.starts[j] = fixation->start;
            coordinates.durations[j] = fixation->duration;
        }
        from_b[j] = INFINITY;
    }
    fill_squares(a, &coordinates, timed, squares, from_b, scratch);
    if (scratch->details)
        scratch->details->alignment = list_nearest(a, &coordinates, b->length, timed, scratch->job);
    return squares;
}
