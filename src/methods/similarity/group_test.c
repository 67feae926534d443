/* The test adds up the within-group distances of many relabellings at once. Each triangle is cut
 * into tiles of 64 columns. For one row of a tile, the sums of all subsets of each 8 columns are
 * tabulated; a relabelling then costs 8 look-ups, by the bits that say which columns share the
 * row's group. */
#include "methods/similarity/group_test.h"

#include <math.h>
#include <string.h>

#include "base/compare.h"
#include "methods/similarity/two_group_sums.h"

enum {
    SUBSET_COUNT = 256,
    LARGE_MEMBER_COUNT = 1000,
    DEFAULT_ROUNDS = 9999,
    DEFAULT_ROUNDS_IF_LARGE = 999,
    EXACT_BUDGET = 30000000, /* rows of tiles, times relabellings */
};

/* Statistics this close, relative to the mean distance, are equal but for rounding. */
#define TIE_TOLERANCE 1e-10

bool measure_separation(const PairSet *pairs, const Partition *levels, Job *job,
                        GroupSeparation *separation, double *group_means)
{
    g_autofree double *group_counts = g_new0(double, levels->group_count);
    g_autofree int *labels = g_new0(int, pairs->member_count);
    memset(group_means, 0, levels->group_count * sizeof *group_means);
    *separation = (GroupSeparation){0};
    for (int i = 0, first = 0, end = 0; i < pairs->member_count && !job_is_cancelled(job); i++) {
        first = pairs->strata[i] == pairs->strata[first] ? first : i;
        end = pairs->subsets && pairs->subsets[i] == pairs->subsets[end] ? end : i;
        const int label = labels[i] = levels->labels[pairs->members[i]];
        const double *row = distances_get_row(pairs->distances->pdata[pairs->strata[i]], i - first);
        double within = 0, between = 0;
        int within_count = 0;
        for (int j = first; j < end; j++) {
            const double inside = row[j - first] * (labels[j] == label);
            within += inside;
            between += row[j - first] - inside;
            within_count += labels[j] == label;
        }
        group_means[label] += within;
        group_counts[label] += within_count;
        separation->within += within;
        separation->between += between;
        separation->within_count += within_count;
        separation->between_count += end - first - within_count;
    }
    for (int group = 0; group < levels->group_count; group++)
        group_means[group] /= group_counts[group];
    separation->within /= separation->within_count;
    separation->between /= separation->between_count;
    return !job_is_cancelled(job);
}

typedef struct {
    const Distances *distances;
    int first_position; /* of its stratum */
    int first_column;
} Tile;

typedef struct {
    const PairSet *pairs;
    GArray *tiles;
    int group_count;
    int round_count;                  /* in this batch */
    guint16 *labels;                  /* per position, its group in each round */
    double within_counts[BATCH_SIZE]; /* of pairs */
    double *sums;                     /* per tile, its part of each round's within-group total */
    guint64 *masks;                   /* per thread, round and group: its columns in the tile */
} PermutationBatch;

static const guint16 *get_round_labels(const PermutationBatch *batch, const Tile *tile, int row)
{
    return batch->labels + (size_t)(tile->first_position + row) * BATCH_SIZE;
}

/* Columns from `count` on are worth 0. */
static void tabulate_subsets(const double *columns, int count, double *sums)
{
    sums[0] = 0;
#pragma GCC unroll 8
    for (int bit = 0; bit < 8; bit++) {
        const double value = bit < count ? columns[bit] : 0;
        for (int lower = 0; lower < 1 << bit; lower++)
            sums[(1 << bit) + lower] = sums[lower] + value;
    }
}

/* Adds one row's distances to the columns of its own group. `own_bit` is its own column, or 0. */
static inline __attribute__((always_inline)) void
sum_row(const PermutationBatch *batch, const guint16 *labels, double subsets[][SUBSET_COUNT],
        int byte_count, guint64 own_bit, guint64 *restrict masks, double *restrict sums)
{
    const size_t group_count = batch->group_count;
    for (int round = 0, end = batch->round_count; round < end; round++, masks += group_count) {
        const guint64 mask = masks[labels[round]];
        if (own_bit)
            masks[labels[round]] = mask | own_bit;
        double sum = sums[round];
#pragma GCC unroll 8
        for (int byte = 0; byte < byte_count; byte++)
            sum += subsets[byte][mask >> 8 * byte & 0xff];
        sums[round] = sum;
    }
}

static void sum_tile(void *context, int index, int thread)
{
    const PermutationBatch *batch = context;
    const Tile *tile = &g_array_index(batch->tiles, Tile, index);
    const int first = tile->first_column;
    double *sums = memset(batch->sums + (size_t)index * BATCH_SIZE, 0, BATCH_SIZE * sizeof *sums);
    if (batch->group_count == 2) {
        sum_two_group_tile(tile->distances, first, get_round_labels(batch, tile, 0),
                           batch->round_count, sums);
        return;
    }
    const size_t mask_count = (size_t)batch->group_count * BATCH_SIZE;
    guint64 *masks = memset(batch->masks + thread * mask_count, 0, mask_count * sizeof *masks);
    double subsets[TILE_COLUMNS / 8][SUBSET_COUNT] = {0};
    for (int i = first; i < tile->distances->count; i++) {
        const double *row = distances_get_row(tile->distances, i) + first;
        for (int column = 0; column < MIN(TILE_COLUMNS, i - first); column += 8)
            tabulate_subsets(row + column, i - first - column, subsets[column / 8]);
        const guint16 *labels = get_round_labels(batch, tile, i);
        /* Each call is compiled for its number of bytes. */
        const int length = i - first;
        const guint64 own_bit = (guint64)1 << length % TILE_COLUMNS;
        if (length <= 16)
            sum_row(batch, labels, subsets, 2, own_bit, masks, sums);
        else if (length <= 40)
            sum_row(batch, labels, subsets, 5, own_bit, masks, sums);
        else if (length < TILE_COLUMNS)
            sum_row(batch, labels, subsets, 8, own_bit, masks, sums);
        else
            sum_row(batch, labels, subsets, 8, 0, masks, sums);
    }
}

static GArray *list_tiles(const PairSet *pairs)
{
    GArray *tiles = g_array_new(false, false, sizeof(Tile));
    for (guint stratum = 0, position = 0; stratum < pairs->distances->len; stratum++) {
        Tile tile = {pairs->distances->pdata[stratum], (int)position, 0};
        for (; tile.first_column < tile.distances->count; tile.first_column += TILE_COLUMNS)
            g_array_append_val(tiles, tile);
        position += tile.distances->count;
    }
    return tiles;
}

/* With the stimuli as strata, a participant's scanpaths of one level move together. Counterbalanced
 * participants share a level on every stimulus or on none, and relabelling single scanpaths would
 * take their personal resemblance for an effect. */
static LabelPermuter create_permuter(const PairSet *pairs, const Design *design,
                                     const PermutationScheme *scheme, PermutationOptions options,
                                     int tile_count)
{
    const int count = pairs->member_count, stratum_count = (int)pairs->distances->len;
    const bool moves_cells = stratum_count > 1 && scheme->unit_kind == UNIT_PARTICIPANT;
    const Observations observations =
        moves_cells ? scheme_get_cell_observations(scheme)
                    : (Observations){count, design->levels.labels, scheme->units.labels,
                                     scheme->is_within_only};
    if (options.round_count == 0)
        options.round_count =
            count / stratum_count <= LARGE_MEMBER_COUNT ? DEFAULT_ROUNDS : DEFAULT_ROUNDS_IF_LARGE;
    LabelPermuter permuter = label_permuter_new(
        &observations, options, EXACT_BUDGET / count / (tile_count / stratum_count));
    g_autofree int *slots = permuter.slots;
    permuter.slots = g_new(int, count);
    for (int i = 0; i < count; i++) {
        const int member = pairs->members[i];
        permuter.slots[i] = slots[moves_cells ? scheme->cells.labels[member] : member];
    }
    return permuter;
}

static void fill_batch(PermutationBatch *batch, LabelPermuter *permuter, const Job *job)
{
    const int count = batch->pairs->member_count;
    g_autofree int *labels = g_new(int, count);
    g_autofree int *counters = g_new0(int, batch->group_count);
    /* When single members of one stratum are relabelled, the groups keep their sizes. */
    const bool has_fixed_sizes = batch->pairs->distances->len == 1 && !batch->pairs->subsets &&
                                 permuter->block_starts[permuter->block_count] == count;
    for (int round = 0; round < batch->round_count && !job_is_cancelled(job); round++) {
        label_permuter_advance(permuter, count, labels);
        for (int i = 0; i < count; i++)
            batch->labels[(size_t)i * BATCH_SIZE + round] = labels[i];
        batch->within_counts[round] = has_fixed_sizes && round > 0
                                          ? batch->within_counts[0]
                                          : pair_set_count_within(batch->pairs, labels, counters);
    }
}

static double compute_total(const GroupSeparation *separation)
{
    return separation->within * separation->within_count +
           separation->between * separation->between_count;
}

static double compute_tie_tolerance(const GroupSeparation *separation)
{
    return TIE_TOLERANCE * compute_total(separation) /
           (separation->within_count + separation->between_count);
}

/* Between minus within; NAN for a round without a pair of each kind. */
static void compute_statistics(const PermutationBatch *batch, const GroupSeparation *observed,
                               double *statistics)
{
    const double pair_count = observed->within_count + observed->between_count;
    for (int round = 0; round < batch->round_count; round++) {
        const double within_count = batch->within_counts[round];
        double within = 0;
        for (size_t tile = 0; tile < batch->tiles->len; tile++)
            within += batch->sums[tile * BATCH_SIZE + round];
        statistics[round] = within_count > 0 && within_count < pair_count
                                ? (compute_total(observed) - within) / (pair_count - within_count) -
                                      within / within_count
                                : NAN;
    }
}

/* The first batch sets the range, and the outer bins take what later falls outside it. */
static void add_to_histogram(SeparationTest *test, const double *statistics, int count,
                             bool is_first)
{
    for (int i = 0; is_first && i < count; i++) {
        test->low = fmin(test->low, statistics[i]);
        test->high = fmax(test->high, statistics[i]);
    }
    for (int i = 0; i < count; i++) {
        const double bin = (statistics[i] - test->low) / (test->high - test->low);
        test->histogram[(int)fmin(fmax(bin * NULL_HISTOGRAM_BINS, 0), NULL_HISTOGRAM_BINS - 1)]++;
    }
}

bool test_separation(const PairSet *pairs, const Design *design, const PermutationScheme *scheme,
                     const GroupSeparation *separation, PermutationOptions options, Job *job,
                     SeparationTest *test, GArray *null_distribution)
{
    g_autoptr(GArray) tiles = list_tiles(pairs);
    const int group_count = design->levels.group_count, tile_count = (int)tiles->len;
    g_autofree guint16 *labels = g_new0(guint16, (gsize)pairs->member_count * BATCH_SIZE);
    g_autofree double *sums = g_new(double, (gsize)BATCH_SIZE *tile_count);
    g_autofree guint64 *masks =
        g_new(guint64, (gsize)job_get_thread_count(job) * group_count * BATCH_SIZE);
    PermutationBatch batch = {pairs,        tiles,         group_count, .labels = labels,
                              .sums = sums, .masks = masks};
    g_auto(LabelPermuter) permuter = create_permuter(pairs, design, scheme, options, tile_count);

    const double observed = separation->between - separation->within;
    const double tolerance = compute_tie_tolerance(separation);
    *test = (SeparationTest){permuter.plan, .low = observed, .high = observed};
    int extreme_count = 0, max_count = 0;
    double max_statistic = -INFINITY;
    for (int done = 0; done < test->plan.round_count; done += batch.round_count) {
        batch.round_count = MIN(BATCH_SIZE, test->plan.round_count - done);
        fill_batch(&batch, &permuter, job);
        if (!job_continue(job, "Relabelling", (double)done / test->plan.round_count) ||
            !job_run_parallel(job, NULL, tile_count, sum_tile, &batch))
            return false;
        double statistics[BATCH_SIZE];
        compute_statistics(&batch, separation, statistics);
        for (int round = 0; round < batch.round_count; round++) {
            const double statistic = statistics[round];
            extreme_count += !(statistic < observed - tolerance);
            max_count = statistic > max_statistic + tolerance ? 0 : max_count;
            max_statistic = fmax(max_statistic, statistic);
            max_count += statistic >= max_statistic - tolerance;
            if (null_distribution)
                g_array_append_vals(null_distribution, isnan(statistic) ? &observed : &statistic,
                                    1);
        }
        add_to_histogram(test, statistics, batch.round_count, done == 0);
    }
    /* Groups can exchange names on each stimulus separately, which the plan does not count. */
    if (test->plan.is_exact && scheme->is_within_only)
        test->plan.min_p = permutation_plan_compute_p(&test->plan, max_count);
    test->p = permutation_plan_compute_p(&test->plan, extreme_count);
    return true;
}

void combine_separation_tests(const GroupSeparation *separation, GArray *const *null_distributions,
                              SeparationTest *tests)
{
    const double observed = separation->between - separation->within;
    const double threshold = observed - compute_tie_tolerance(separation);
    for (int i = 0; i < MAX_SCHEMES; i++)
        g_array_sort(null_distributions[i], compare_doubles);
    for (int i = 0; i < MAX_SCHEMES; i++) {
        const GArray *own = null_distributions[i], *other = null_distributions[1 - i];
        g_autofree double *sums = g_new(double, own->len + 1);
        int extreme_count = 0;
        for (guint64 rank = 0; rank < own->len; rank++) {
            /* Rounded up, so that a coarse distribution errs towards a larger p. */
            const guint64 other_rank = ((rank + 1) * other->len - 1) / own->len;
            sums[rank] =
                g_array_index(own, double, rank) + g_array_index(other, double, other_rank);
            extreme_count += sums[rank] >= threshold;
        }
        const double p = permutation_plan_compute_p(&tests[i].plan, extreme_count);
        tests[i] = (SeparationTest){tests[i].plan, MAX(p, tests[i].p), observed, observed};
        add_to_histogram(&tests[i], sums, (int)own->len, true);
    }
}
