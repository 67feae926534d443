/* A row's distances to group 0 are its total minus those to group 1. So every row needs the same
 * subset of the columns, and one look-up serves a vector of rows. */
#include "methods/similarity/two_group_sums.h"

#include <string.h>

#include "methods/simd.h"

enum {
    PART_BITS = LANES / 2, /* the tables of larger parts would not fit in the first-level cache */
    SUBSET_COUNT = 1 << PART_BITS,
    PART_COUNT = TILE_COLUMNS / PART_BITS,
};

/* The tables of LANES rows. */
typedef struct {
    /* Per part of the columns and subset of that part, each row's sum. */
    _Alignas(LANES * sizeof(double)) double subset_sums[PART_COUNT * SUBSET_COUNT * LANES];
    /* Per subset of the rows, the total of the other rows. */
    double other_totals[1 << LANES];
    /* Per subset of half of the rows, 1 for a member and -1 for the others. */
    double signs[SUBSET_COUNT][PART_BITS];
} RowTables;

/* Per round, a bit for each of `count` rows from `first`: whether it is in group 1. */
static void pack_labels(const guint16 *labels, int first, int count, guint16 *restrict bits)
{
    memset(bits, 0, BATCH_SIZE * sizeof *bits);
    for (int bit = 0; bit < count; bit++) {
        const guint16 *restrict row = labels + (size_t)(first + bit) * BATCH_SIZE;
        for (int round = 0; round < BATCH_SIZE; round++)
            bits[round] |= row[round] * (guint16)(1 << bit);
    }
}

static inline void add_lanes(double *restrict sums, const double *restrict a,
                             const double *restrict b)
{
    UNROLL_VECTORS
    for (int lane = 0; lane < LANES; lane++)
        sums[lane] = a[lane] + b[lane];
}

/* Cells outside the triangle are worth 0. */
static void tabulate_rows(const Distances *distances, int first_row, int first_column,
                          int part_count, RowTables *tables)
{
    double totals[LANES] = {0};
    for (int column = 0; column < part_count * PART_BITS; column++) {
        double *sums = tables->subset_sums + (size_t)(column / PART_BITS) * SUBSET_COUNT * LANES;
        double cells[LANES] = {0};
        for (int lane = MAX(0, first_column + column + 1 - first_row);
             lane < MIN(LANES, distances->count - first_row); lane++)
            totals[lane] += cells[lane] =
                distances_get_row(distances, first_row + lane)[first_column + column];
        memset(sums, 0, sizeof cells);
        for (size_t bit = 1 << column % PART_BITS, lower = 0; lower < bit; lower++)
            add_lanes(sums + (bit + lower) * LANES, sums + lower * LANES, cells);
    }
    tables->other_totals[0] = 0;
    for (int lane = 0; lane < LANES; lane++)
        for (int lower = 0; lower < 1 << lane; lower++) {
            tables->other_totals[(1 << lane) + lower] = tables->other_totals[lower];
            tables->other_totals[lower] += totals[lane];
        }
    for (int subset = 0; subset < SUBSET_COUNT; subset++)
        for (int bit = 0; bit < PART_BITS; bit++)
            tables->signs[subset][bit] = subset >> bit & 1 ? 1 : -1;
}

/* `offsets` holds, per round and part, where the sums of group 1 are. `part_count` is even. */
WIDEST_VECTORS static void sum_rows(const RowTables *tables, int part_count, const guint16 *offsets,
                                    const guint16 *row_bits, int round_count, double *restrict sums)
{
    for (int round = 0; round < round_count; round++, offsets += PART_COUNT) {
        double to_ones[LANES];
        add_lanes(to_ones, tables->subset_sums + offsets[0], tables->subset_sums + offsets[1]);
        for (ptrdiff_t part = 2; part < part_count; part += 2) {
            const double *a = tables->subset_sums + offsets[part];
            const double *b = tables->subset_sums + offsets[part + 1];
            UNROLL_VECTORS
            for (int lane = 0; lane < LANES; lane++)
                to_ones[lane] += a[lane] + b[lane];
        }
        const double *low = tables->signs[row_bits[round] % SUBSET_COUNT];
        const double *high = tables->signs[row_bits[round] / SUBSET_COUNT];
        double terms[PART_BITS];
        for (int lane = 0; lane < PART_BITS; lane++)
            terms[lane] = to_ones[lane] * low[lane] + to_ones[PART_BITS + lane] * high[lane];
        sums[round] +=
            (terms[0] + terms[2]) + (terms[1] + terms[3]) + tables->other_totals[row_bits[round]];
    }
}

/* The parts of the tile in which LANES rows from `first_row` have cells. */
static int count_parts(int first_row, int first_column)
{
    return MIN(PART_COUNT, (first_row + LANES - first_column) / PART_BITS);
}

void sum_two_group_tile(const Distances *distances, int first_column, const guint16 *labels,
                        int round_count, double *sums)
{
    guint16 bits[BATCH_SIZE], offsets[BATCH_SIZE * PART_COUNT] = {0};
    const int last_row = (distances->count - 1) / LANES * LANES;
    for (int part = 0; part < count_parts(last_row, first_column); part++) {
        const int first = first_column + part * PART_BITS;
        pack_labels(labels, first, MIN(PART_BITS, distances->count - first), bits);
        for (int round = 0; round < round_count; round++)
            offsets[round * PART_COUNT + part] = (part * SUBSET_COUNT + bits[round]) * LANES;
    }
    RowTables tables;
    for (int row = first_column; row < distances->count; row += LANES) {
        const int part_count = count_parts(row, first_column);
        tabulate_rows(distances, row, first_column, part_count, &tables);
        pack_labels(labels, row, MIN(LANES, distances->count - row), bits);
        sum_rows(&tables, part_count, offsets, bits, round_count, sums);
    }
}
