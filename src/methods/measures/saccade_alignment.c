/* Square roots in double precision would take most of the time. So the table is filled in fixed
 * point, from roots in single precision, and where its error leaves more than one path possible,
 * only the band between those paths is computed in double precision. */
#include "methods/measures/saccade_alignment.h"

#include <float.h>
#include <stdint.h>

/* The fixed-point scale keeps every cell at about MAX_TOTAL or less. */
#define MAX_TOTAL 0x1p30
#define BORDER_TOTAL (3 << 29)

enum {
    STEPS_PER_POLL = 256,
    ROUNDING_ERRORS = 6, /* a cost's error is within this many FLT_EPSILON / 2 of the largest */
};

/* The cheapest path from the first pair of saccades to each other pair. It has a border, and is
 * kept by anti-diagonals, whose cells do not depend on each other. */
typedef struct {
    const Saccades *a, *b;
    int32_t *cells;
    ptrdiff_t pitch;
    float scale;
    int step_error; /* what each step can add to the error of a difference between two cells */
} Table;

typedef enum {
    BACK_IN_A = 1,
    BACK_IN_B = 2,
} StepFlags;

static inline int32_t *get_cell(const Table *table, ptrdiff_t i, ptrdiff_t j)
{
    return table->cells + (i + j) * table->pitch + i;
}

static inline void fill_lanes(int32_t *restrict cells, const int32_t *restrict left,
                              const int32_t *restrict diagonal, const Saccades *a, ptrdiff_t i,
                              const Saccades *b, ptrdiff_t back, float scale)
{
    UNROLL_VECTORS
    for (int k = 0; k < LANES; k++) {
        const float x = a->xs[i + k] - b->backward_xs[back + k];
        const float y = a->ys[i + k] - b->backward_ys[back + k];
        cells[k] =
            MIN(MIN(left[k], left[k - 1]), diagonal[k]) + (int32_t)(sqrtf(x * x + y * y) * scale);
    }
}

/* False if cancelled. */
WIDEST_VECTORS static bool fill_table(const Table *shared, const ThreadScratch *scratch)
{
    const Table table = *shared;
    const Saccades a = *table.a, b = *table.b;
    for (ptrdiff_t sum = 0; sum <= a.count + b.count; sum++) {
        const ptrdiff_t first = MAX(1, sum - b.count), end = MAX(1, MIN(a.count + 1, sum));
        int32_t *cells = get_cell(&table, 0, sum);
        for (ptrdiff_t i = first; i < end; i += LANES)
            fill_lanes(cells + i, cells + i - table.pitch, cells + i - 1 - 2 * table.pitch, &a,
                       i - 1, &b, b.count - sum + i, table.scale);
        cells[0] = sum == 0 ? 0 : BORDER_TOTAL;
        UNROLL_VECTORS
        for (int k = 0; k < LANES; k++)
            cells[end + k] = BORDER_TOTAL;
        if ((sum + 1) % STEPS_PER_POLL == 0 &&
            !scratch_continue(scratch, (double)sum / (a.count + b.count)))
            return false;
    }
    return true;
}

/* Of the paths that could be the cheapest, the one that goes back soonest in the sequence that
 * `preferred` names. Sets `is_unique` to whether there is no other. */
static inline int trace_outermost_path(const Table *table, StepFlags preferred,
                                       AlignmentColumn *pairs, bool *is_unique)
{
    const ptrdiff_t pitch = table->pitch;
    int count = 0, candidate_count = 0, i = table->a->count, j = table->b->count;
    for (const int32_t *cell = get_cell(table, i, j); i > 0;) {
        pairs[count++] = (AlignmentColumn){i - 1, j - 1};
        const int32_t above = cell[-pitch - 1], left = cell[-pitch],
                      diagonal = cell[-2 * pitch - 1];
        const int32_t limit = MIN(MIN(above, left), diagonal) + (i + j) * table->step_error;
        const bool can_rise = above <= limit, can_shift = left <= limit;
        const bool can_both = diagonal <= limit;
        const bool only_a = can_rise & (preferred == BACK_IN_A || !(can_both | can_shift));
        const bool only_b = can_shift & (preferred == BACK_IN_B || !(can_both | can_rise));
        candidate_count += can_rise + can_shift + can_both;
        i -= !only_b;
        j -= !only_a;
        cell -= (-(ptrdiff_t)!only_b & (pitch + 1)) + (-(ptrdiff_t)!only_a & pitch);
    }
    *is_unique = candidate_count == count;
    return count;
}

/* One row's part of the band, and where its steps are stored. */
typedef struct {
    int first, last;
    guint8 *steps; /* of StepFlags, indexed by j */
} BandRow;

/* `totals` holds the previous row's on entry and this row's on return; its index is j + 1. */
static void fill_band_row(const Saccade *u, const Saccades *b, const BandRow *row, double *totals)
{
    double left = INFINITY, diagonal = totals[row->first];
    totals[row->first] = INFINITY;
    for (int j = row->first; j <= row->last; j++) {
        const double above = totals[j + 1], x = u->x - b->items[j].x, y = u->y - b->items[j].y;
        row->steps[j] = diagonal <= MIN(above, left) ? BACK_IN_A | BACK_IN_B
                        : above <= left              ? BACK_IN_A
                                                     : BACK_IN_B;
        totals[j + 1] = left = MIN(MIN(above, diagonal), left) + sqrt(x * x + y * y);
        diagonal = above;
    }
}

/* Replaces the path in `pairs`, the band's upper edge, by the cheapest. The table's memory is
 * reused for the steps. */
static int refine_path(const Table *table, AlignmentColumn *pairs, int count,
                       const ThreadScratch *scratch)
{
    const Saccades *a = table->a, *b = table->b;
    g_autofree BandRow *rows = g_new0(BandRow, a->count);
    for (int k = count - 1; k >= 0; k--)
        rows[pairs[k].a].last = pairs[k].b;
    count = trace_outermost_path(table, BACK_IN_B, pairs, &(bool){false});
    for (int k = 0; k < count; k++)
        rows[pairs[k].a].first = pairs[k].b;

    g_autofree double *totals = g_new(double, b->count + 1);
    for (int j = 0; j <= b->count; j++)
        totals[j] = j == 0 ? 0 : INFINITY;
    for (int i = 0; i < a->count; i++) {
        rows[i].steps = (guint8 *)table->cells + (size_t)i * b->count;
        fill_band_row(&a->items[i], b, &rows[i], totals);
        if ((i + 1) % STEPS_PER_POLL == 0 && !scratch_continue(scratch, 1))
            return 0;
    }
    count = 0;
    for (int i = a->count - 1, j = b->count - 1; i >= 0;) {
        pairs[count++] = (AlignmentColumn){i, j};
        const StepFlags step = rows[i].steps[j];
        i -= (step & BACK_IN_A) != 0;
        j -= (step & BACK_IN_B) != 0;
    }
    return count;
}

Alignment align_saccades(const Saccades *a, const Saccades *b, ThreadScratch *scratch,
                         size_t reserved_size)
{
    const size_t diagonal_count = (size_t)a->count + b->count + 1, pitch = a->count + 1 + LANES;
    char *buffer =
        scratch_reserve(scratch, reserved_size + diagonal_count * (sizeof(AlignmentColumn) +
                                                                   pitch * sizeof(int32_t)));
    AlignmentColumn *pairs = (AlignmentColumn *)(buffer + reserved_size);
    const double max_scaled_cost = MAX_TOTAL / (MAX(a->count, b->count) + 3);
    const Table table = {
        .a = a,
        .b = b,
        .cells = (int32_t *)(pairs + diagonal_count),
        .pitch = (ptrdiff_t)pitch,
        .scale = (float)(max_scaled_cost / (a->max_length + b->max_length + 1)),
        /* Truncation adds up to 1. */
        .step_error = 1 + (int)ceil(ROUNDING_ERRORS * FLT_EPSILON * max_scaled_cost),
    };
    if (!fill_table(&table, scratch))
        return (Alignment){0};
    bool is_unique;
    const int count = trace_outermost_path(&table, BACK_IN_A, pairs, &is_unique);
    return (Alignment){pairs, is_unique ? count : refine_path(&table, pairs, count, scratch)};
}
