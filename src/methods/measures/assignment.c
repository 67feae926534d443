/* The Hungarian method by shortest augmenting paths (Jonker and Volgenant 1987). Rows are the
 * fixations of the shorter sequence and columns those of the longer; no cost matrix is stored.
 *
 * The cost of row p and column q is |p|^2 - 2 p.q + |q|^2. The squares are absorbed into the dual
 * variables, so that an edge takes a dot product. */
#include <stdint.h>

#include "methods/measures/fixation_matching.h"
#include "methods/simd.h"

/* The distance of a column that the search must skip. With a tag, INFINITY would be a NaN. */
#define UNREACHABLE 1e300

enum {
    STEPS_PER_POLL = 64,
};

typedef struct {
    int row;          /* -1 if the column is free */
    Point factors;    /* -2 p */
    double potential; /* the row's dual variable */
} RowMatch;

/* A column that the search has settled, and the row through which it continues. */
typedef struct {
    int column;
    double distance, price;
    Point row_factors;
    double offset; /* what a path through the row adds to the next column's distance */
} SettledColumn;

/* The arrays that vectors scan are aligned, and padded to a multiple of LANES. */
typedef struct {
    int padded_count;
    double *xs, *ys;
    double *prices;    /* |q|^2 minus the column's dual variable */
    double *distances; /* of the shortest augmenting path found so far */
    /* These last bits of a distance are replaced by a tag, the column's index, so that the minimum
     * says which column has it. */
    uint64_t tag_mask;
    RowMatch *matches;
    SettledColumn *settled;
} AssignmentColumns;

typedef union {
    double real;
    uint64_t bits;
} TaggedDistance;

typedef struct {
    Point factors;
    double offset;
    bool is_first; /* the distances are still those of an earlier search */
} RowScan;

static inline double compute_product(Point factors, double x, double y)
{
    return factors.x * x + factors.y * y;
}

ALWAYS_INLINE void relax_lanes(const double *restrict xs, const double *restrict ys,
                               const double *restrict prices, double *restrict distances,
                               RowScan scan, uint64_t tag_mask, uint64_t *restrict tags,
                               double *restrict minima)
{
    UNROLL_VECTORS
    for (int lane = 0; lane < LANES; lane++) {
        double distance =
            compute_product(scan.factors, xs[lane], ys[lane]) + (scan.offset + prices[lane]);
        distances[lane] = distance = scan.is_first ? distance : MIN(distance, distances[lane]);
        const uint64_t bits = ((TaggedDistance){distance}.bits & ~tag_mask) | tags[lane];
        const double tagged = (TaggedDistance){.bits = bits}.real;
        minima[lane] = MIN(minima[lane], tagged);
        tags[lane] += LANES;
    }
}

/* Relaxes the edges from a row, and returns the nearest column that is not settled. */
ALWAYS_INLINE int relax_columns(const AssignmentColumns *columns, RowScan scan)
{
    double minima[LANES];
    uint64_t tags[LANES];
    UNROLL_VECTORS
    for (ptrdiff_t lane = 0; lane < LANES; lane++) {
        minima[lane] = UNREACHABLE;
        tags[lane] = lane;
    }
    for (ptrdiff_t j = 0; j < columns->padded_count; j += LANES)
        relax_lanes(columns->xs + j, columns->ys + j, columns->prices + j, columns->distances + j,
                    scan, columns->tag_mask, tags, minima);
    return (int)((TaggedDistance){find_min_lane(minima)}.bits & columns->tag_mask);
}

/* Dijkstra's search from a new row, which ends at the first free column. Returns that column's
 * index in `settled`, or -1 if cancelled. */
ALWAYS_INLINE int find_free_column(const AssignmentColumns *columns, Point factors, const Job *job)
{
    int j = relax_columns(columns, (RowScan){factors, 0, true});
    for (int index = 0; (index + 1) % STEPS_PER_POLL != 0 || !job_is_cancelled(job); index++) {
        const RowMatch match = columns->matches[j];
        const double distance = columns->distances[j], offset = distance - match.potential;
        columns->settled[index] =
            (SettledColumn){j, distance, columns->prices[j], match.factors, offset};
        if (match.row < 0)
            return index;
        columns->distances[j] = columns->prices[j] = UNREACHABLE;
        j = relax_columns(columns, (RowScan){match.factors, offset, false});
    }
    return -1;
}

/* The settled column whose row precedes this one on its path, or -1 for the new row. That is
 * faster to recompute for the few on the augmenting path than to record for all. */
static inline int find_predecessor(const AssignmentColumns *columns, Point factors, int index)
{
    const SettledColumn *settled = columns->settled;
    const double x = columns->xs[settled[index].column], y = columns->ys[settled[index].column];
    int predecessor = -1;
    double minimum = compute_product(factors, x, y);
    for (int i = 0; i < index; i++) {
        const double distance = compute_product(settled[i].row_factors, x, y) + settled[i].offset;
        predecessor = distance < minimum ? i : predecessor;
        minimum = MIN(distance, minimum);
    }
    return predecessor;
}

/* False if cancelled. */
WIDEST_VECTORS static bool match_row(const AssignmentColumns *shared, int row, Point factors,
                                     const Job *job)
{
    const AssignmentColumns columns = *shared;
    const SettledColumn *settled = columns.settled;
    const int last = find_free_column(&columns, factors, job);
    for (int i = last, predecessor; i >= 0; i = predecessor) {
        predecessor = find_predecessor(&columns, factors, i);
        columns.matches[settled[i].column] = predecessor < 0
                                                 ? (RowMatch){row, factors}
                                                 : columns.matches[settled[predecessor].column];
    }
    for (int i = 0; i <= last; i++) {
        const int j = settled[i].column;
        RowMatch *match = &columns.matches[j];
        columns.prices[j] = settled[i].price + (settled[last].distance - settled[i].distance);
        match->potential =
            compute_product(match->factors, columns.xs[j], columns.ys[j]) + columns.prices[j];
    }
    return last >= 0;
}

static AssignmentColumns create_columns(const FixationSequence *sequence, Point origin,
                                        ThreadScratch *scratch)
{
    const size_t size = round_up_to_lanes(sequence->length);
    double *reals = scratch_reserve(
        scratch, size * (4 * sizeof(double) + sizeof(RowMatch) + sizeof(SettledColumn)));
    RowMatch *matches = (RowMatch *)(reals + 4 * size);
    const AssignmentColumns columns = {
        .padded_count = (int)size,
        .xs = reals,
        .ys = reals + size,
        .prices = reals + 2 * size,
        .distances = reals + 3 * size,
        .tag_mask = (UINT64_C(1) << g_bit_storage(size)) - 1,
        .matches = matches,
        .settled = (SettledColumn *)(matches + size),
    };
    for (int j = 0; j < (int)size; j++) {
        const bool is_padding = j >= sequence->length;
        const double x = columns.xs[j] = is_padding ? 0 : sequence->fixations[j].x - origin.x;
        const double y = columns.ys[j] = is_padding ? 0 : sequence->fixations[j].y - origin.y;
        columns.prices[j] = is_padding ? UNREACHABLE : x * x + y * y;
        columns.matches[j] = (RowMatch){.row = -1};
    }
    return columns;
}

double compute_assignment_cost(const FixationSequence *a, const FixationSequence *b,
                               ThreadScratch *scratch)
{
    const bool is_swapped = a->length > b->length;
    const FixationSequence *shorter = is_swapped ? b : a, *longer = is_swapped ? a : b;
    const Fixation *rows = shorter->fixations;
    /* Near the fixations, so that the squares lose little precision. */
    const Point origin = {rows[0].x, rows[0].y};
    const AssignmentColumns columns = create_columns(longer, origin, scratch);
    for (int i = 0; i < shorter->length; i++) {
        const Point factors = {2 * (origin.x - rows[i].x), 2 * (origin.y - rows[i].y)};
        if (!match_row(&columns, i, factors, scratch->job) ||
            ((i + 1) % STEPS_PER_POLL == 0 &&
             !scratch_continue(scratch, (double)i / shorter->length)))
            return 0;
    }

    AlignmentColumn *links = scratch->details ? g_new0(AlignmentColumn, shorter->length) : NULL;
    double sum = 0;
    for (int j = 0; j < longer->length; j++) {
        const int i = columns.matches[j].row;
        if (i < 0)
            continue;
        const double x = longer->fixations[j].x - rows[i].x, y = longer->fixations[j].y - rows[i].y;
        sum += x * x + y * y;
        if (links)
            links[i] = is_swapped ? (AlignmentColumn){j, i} : (AlignmentColumn){i, j};
    }
    if (links)
        scratch->details->alignment = (Alignment){links, shorter->length};
    return sum;
}
