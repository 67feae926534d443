/* An edit changes a Levenshtein distance d by -1, 0 or +1, and which of them depends only on the
 * cells of the table that lie on an alignment of cost d or d + 1. A forward pass (Myers 1999)
 * records the table's differences as bit vectors, and a backward pass spreads those two sets of
 * cells from the last corner, also as bit vectors. Row i is the path's first i visits. Each vector
 * lane holds the table of one scanpath. */
#include "methods/median/edit_scorer.h"

#include "base/error.h"
#include "base/memory.h"
#include "methods/median/scanpath_block.h"
#include "methods/simd.h"

enum {
    MAX_DENSE_AOIS = 64,     /* in a block with more, looking up each cell's AoI is faster */
    MAX_UNPOLLED_WORDS = 16, /* with longer rows, one block can take noticeable time */
};

typedef double BlockReal __attribute__((vector_size(sizeof(BlockWord)), aligned(8)));

/* Per lane, `value` if the word is zero and else 0; and the reverse. */
#define IF_ZERO(word, value) ((BlockReal)((BlockWord)((word) == 0) & (BlockWord)(value)))
#define IF_NONZERO(word, value) ((BlockReal)(~(BlockWord)((word) == 0) & (BlockWord)(value)))

/* 64 cells of a row, against their left and upper-left neighbours. */
typedef struct {
    BlockWord above_left, below_left, same_diagonal;
} Differences;

/* Cells on an alignment of cost d, and of cost at most d + 1. */
typedef struct {
    BlockWord optimal, near;
} CellSets;

/* One word of the backward pass. */
typedef struct {
    CellSets sets;
    /* Per kind: cells where a new AoI that matches the scanpath's lowers the distance, or keeps it.
     */
    BlockWord lowering[EDIT_DELETE], keeping[EDIT_DELETE];
} RowWord;

struct EditScorer {
    const PathSet *set;
    const Job *job; /* of the current run */
    GArray *blocks;
    int max_words, row_capacity;
    const BlockWord **matches; /* per AoI: its row in the current block, or `no_matches` */
    BlockWord *no_matches;
    RowWord *row;
    guint64 *lane_cells; /* scratch: one lane of a row */
    Differences *table;  /* per row and word */
    /* Sums over the blocks: per position and kind, and what an AoI adds to that. */
    BlockReal *gains, *match_gains;
    BlockReal length_gains[EDIT_KIND_COUNT]; /* from the change of denominator */
    BlockReal similarity;
};

EditScorer *edit_scorer_new(const PathSet *set, GError **error)
{
    GArray *blocks = scanpath_blocks_new(set, error);
    if (!blocks)
        return NULL;
    const int words = path_set_get_max_length(set) / WORD_BITS + 1;
    EditScorer *scorer = g_new(EditScorer, 1);
    *scorer = (EditScorer){set,
                           NULL,
                           blocks,
                           words,
                           .matches = g_new(const BlockWord *, set->aoi_count),
                           .no_matches = g_new0(BlockWord, words),
                           .row = g_new(RowWord, words),
                           .lane_cells = g_new(guint64, words)};
    for (int aoi = 0; aoi < set->aoi_count; aoi++)
        scorer->matches[aoi] = scorer->no_matches;
    return scorer;
}

static void free_tables(EditScorer *scorer)
{
    g_clear_pointer(&scorer->table, g_free);
    g_clear_pointer(&scorer->gains, g_free);
    g_clear_pointer(&scorer->match_gains, g_free);
}

void edit_scorer_free(EditScorer *scorer)
{
    free_tables(scorer);
    g_array_unref(scorer->blocks);
    g_free((void *)scorer->matches);
    g_free(scorer->no_matches);
    g_free(scorer->row);
    g_free(scorer->lane_cells);
    g_free(scorer);
}

static bool reset_tables(EditScorer *scorer, int rows, GError **error)
{
    const size_t match_columns = (size_t)EDIT_DELETE * scorer->set->aoi_count;
    scorer->similarity = (BlockReal){0};
    memset(scorer->length_gains, 0, sizeof scorer->length_gains);
    if (rows <= scorer->row_capacity) {
        memset(scorer->gains, 0, sizeof(BlockReal) * rows * EDIT_KIND_COUNT);
        memset(scorer->match_gains, 0, sizeof(BlockReal) * rows * match_columns);
        return true;
    }
    free_tables(scorer);
    rows += rows / 8 + 8;
    scorer->gains = g_new0(BlockReal, (size_t)rows * EDIT_KIND_COUNT);
    scorer->table = allocate_table(rows, scorer->max_words, sizeof(Differences), error);
    if (scorer->table)
        scorer->match_gains = allocate_table(rows, match_columns, sizeof(BlockReal), error);
    scorer->row_capacity = scorer->match_gains ? rows : 0;
    return scorer->match_gains != NULL;
}

ALWAYS_INLINE bool is_cancelled(const EditScorer *scorer, int words)
{
    return words > MAX_UNPOLLED_WORDS && job_is_cancelled(scorer->job);
}

/* Bit 0 is the empty prefix, whose left neighbour counts as one higher. */
ALWAYS_INLINE void fill_table(const EditScorer *scorer, const Path *path, int words)
{
    const BlockWord zero = {0};
    Differences *row = scorer->table;
    for (int w = 0; w < words; w++)
        row[w] = (Differences){~(zero + (w == 0)), zero + (w == 0), ~zero};
    for (int i = 0; i < path->length && !is_cancelled(scorer, words); i++, row += words) {
        const BlockWord *matches = scorer->matches[path->aois[i]];
        BlockWord carry_above = zero + 1, carry_below = zero;
        for (int w = 0; w < words; w++) {
            const BlockWord above = row[w].above_left, below = row[w].below_left;
            const BlockWord match = matches[w] | carry_below;
            const BlockWord same = (((match & above) + above) ^ above) | match | below;
            const BlockWord above_upper = below | ~(same | above), below_upper = same & above;
            const BlockWord shifted = above_upper << 1 | carry_above;
            row[words + w].above_left = below_upper << 1 | carry_below | ~(same | shifted);
            row[words + w].below_left = shifted & same;
            row[words + w].same_diagonal = same;
            carry_above = above_upper >> (WORD_BITS - 1);
            carry_below = below_upper >> (WORD_BITS - 1);
        }
    }
}

/* The sum of the last row's differences, up to a scanpath of this length. */
ALWAYS_INLINE int read_distance(const Differences *last_row, int row_index, int lane, int length)
{
    int distance = row_index + 1;
    for (int w = 0; w <= length / WORD_BITS; w++) {
        const int unused = MAX(0, (w + 1) * WORD_BITS - 1 - length);
        distance += __builtin_popcountll(last_row[w].above_left[lane] << unused) -
                    __builtin_popcountll(last_row[w].below_left[lane] << unused);
    }
    return distance;
}

/* Extends each cell leftwards for as long as it is in `free_steps` (a Kogge-Stone fill). */
ALWAYS_INLINE void spread_left(BlockWord *cells, const BlockWord *free_steps)
{
    BlockWord steps = *free_steps >> 1;
#pragma GCC unroll 6
    for (int shift = 1; shift < WORD_BITS; shift *= 2) {
        *cells |= steps & *cells >> shift;
        steps &= steps >> shift;
    }
}

ALWAYS_INLINE bool has_cells(const BlockWord *word)
{
    return (*word)[0] | (*word)[1] | (*word)[2] | (*word)[3];
}

/* The words of a row outside which the sets of cells are empty. */
typedef struct {
    int first, last;
} Band;

/* Adds `weight` once for each AoI that the lane's scanpath has in a `lowering` cell. */
ALWAYS_INLINE void add_lane_gains(const EditScorer *scorer, const Path *scanpath, int lane,
                                  EditKind kind, Band band, double weight, BlockReal *gains)
{
    guint64 *cells = scorer->lane_cells;
    for (int w = band.first; w <= band.last; w++)
        cells[w] = scorer->row[w].lowering[kind][lane] & (G_MAXUINT64 - (w == 0));
    for (int w = band.first; w <= band.last; w++) {
        while (cells[w]) {
            const Aoi aoi = scanpath->aois[w * WORD_BITS + __builtin_ctzll(cells[w]) - 1];
            ((double *)&gains[aoi])[lane] += weight;
            for (int later = w; later <= band.last; later++)
                cells[later] &= ~scorer->matches[aoi][later][lane];
        }
    }
}

/* A new AoI gains where it matches a cell that lowers the distance. Lanes in which `lowers` is zero
 * take the cells that keep it instead, since any other AoI raises it there. */
ALWAYS_INLINE void add_match_gains(const EditScorer *scorer, const ScanpathBlock *block, int words,
                                   EditKind kind, Band band, const BlockWord *lowers,
                                   const BlockReal *weights, BlockReal *gains)
{
    RowWord *row = scorer->row;
    for (int w = band.first; w <= band.last; w++)
        row[w].lowering[kind] |= row[w].keeping[kind] & (BlockWord)(*lowers == 0);
    if (block->aoi_count > MAX_DENSE_AOIS) {
        for (int lane = 0; lane < block->lane_count; lane++)
            add_lane_gains(scorer, &block->scanpaths[lane], lane, kind, band, (*weights)[lane],
                           gains);
        return;
    }
    const BlockWord *matches = block->matches + band.first;
    const BlockWord first = row[band.first].lowering[kind], last = row[band.last].lowering[kind];
    const BlockReal lane_weights = *weights;
    const Aoi *aoi = block->aois, *end = aoi + block->aoi_count;
    const int span = band.last - band.first;
    if (span <= 1) {
#pragma GCC unroll 2
        for (; aoi < end; aoi++, matches += words)
            gains[*aoi] += IF_NONZERO((first & matches[0]) | (last & matches[span]), lane_weights);
    }
    for (; aoi < end; aoi++, matches += words) {
        BlockWord hits = first & matches[0];
        for (int w = 1; w <= span; w++)
            hits |= row[band.first + w].lowering[kind] & matches[w];
        gains[*aoi] += IF_NONZERO(hits, lane_weights);
    }
}

/* Per lane, nonzero if some cell of the row lets that edit lower the distance, or keep it. */
typedef struct {
    BlockWord insert_lowers, replace_lowers, delete_lowers, delete_keeps;
} RowOutcome;

/* Completes the sets of row i, notes its cells for each kind of edit, and seeds the sets of row
 * i - 1. Row 0 has no upper neighbour, and only its insertions mean anything. */
ALWAYS_INLINE RowOutcome trace_row(const EditScorer *scorer, const Path *path, int i, int words,
                                   Band *band)
{
    const Differences *cells = scorer->table + (size_t)i * words, *upper = cells - words * (i > 0);
    const BlockWord *matches = i > 0 ? scorer->matches[path->aois[i - 1]] : scorer->no_matches;
    RowOutcome outcome = {0};
    CellSets left_carry = {0}, diagonal_carry = {0};
    for (int w = band->last; w >= band->first; w--) {
        RowWord *word = &scorer->row[w];
        const BlockWord above_left = cells[w].above_left, same = cells[w].same_diagonal;
        BlockWord optimal = word->sets.optimal | left_carry.optimal;
        spread_left(&optimal, &above_left);
        const BlockWord one_left = optimal & ~cells[w].below_left;
        BlockWord near = word->sets.near | left_carry.near | one_left >> 1;
        spread_left(&near, &above_left);
        outcome.insert_lowers |= word->lowering[EDIT_INSERT] = optimal & above_left;
        word->keeping[EDIT_INSERT] = one_left | (near & above_left);
        outcome.replace_lowers |= word->lowering[EDIT_REPLACE] = optimal & ~same;
        word->keeping[EDIT_REPLACE] = optimal | (near & ~same);

        const BlockWord above_upper = upper[w].below_left | ~(same | upper[w].above_left);
        const CellSets up = {optimal & above_upper,
                             (optimal & ~(same & upper[w].above_left)) | (near & above_upper)};
        outcome.delete_lowers |= up.optimal;
        outcome.delete_keeps |= up.near;

        const BlockWord free_diagonal = matches[w] | ~same;
        const CellSets diagonal = {optimal & free_diagonal, optimal | (near & free_diagonal)};
        word->sets.optimal = up.optimal | diagonal.optimal >> 1 | diagonal_carry.optimal;
        word->sets.near = up.near | diagonal.near >> 1 | diagonal_carry.near;
        left_carry =
            (CellSets){word->lowering[EDIT_INSERT] << 63, word->keeping[EDIT_INSERT] << 63};
        diagonal_carry = (CellSets){diagonal.optimal << 63, diagonal.near << 63};
        const BlockWord carries = left_carry.near | diagonal_carry.near;
        if (words > 1 && w == band->first && w > 0 && has_cells(&carries))
            band->first--;
    }
    return outcome;
}

/* Inlined so that a word count of 1 is a constant. */
ALWAYS_INLINE void score_words(EditScorer *scorer, const Path *path, const ScanpathBlock *block,
                               int words)
{
    fill_table(scorer, path, words);
    memset(scorer->row, 0, words * sizeof *scorer->row);
    BlockReal weights[EDIT_KIND_COUNT] = {0};
    for (int lane = 0; lane < block->lane_count; lane++) {
        const int length = block->scanpaths[lane].length;
        const int distance =
            read_distance(scorer->table + (size_t)path->length * words, path->length, lane, length);
        for (int kind = 0; kind < EDIT_KIND_COUNT; kind++)
            weights[kind][lane] = 1.0 / MAX(MAX(path->length + EDIT_REPLACE - kind, length), 1);
        for (int kind = 0; kind < EDIT_KIND_COUNT; kind++)
            scorer->length_gains[kind][lane] +=
                distance * (weights[EDIT_REPLACE][lane] - weights[kind][lane]);
        scorer->similarity[lane] += 1 - distance * weights[EDIT_REPLACE][lane];
        CellSets *corner = &scorer->row[length / WORD_BITS].sets;
        corner->optimal[lane] = corner->near[lane] = 1ULL << (length & (WORD_BITS - 1));
    }

    const size_t aoi_count = scorer->set->aoi_count;
    Band band = {words > 1 ? block->scanpaths[0].length / WORD_BITS : 0, words - 1};
    for (int i = path->length; !is_cancelled(scorer, words); i--) {
        const RowOutcome row = trace_row(scorer, path, i, words, &band);
        BlockReal *gains = scorer->gains + (size_t)i * EDIT_KIND_COUNT;
        BlockReal *match_gains = scorer->match_gains + (size_t)i * EDIT_DELETE * aoi_count;
        gains[EDIT_INSERT] -= IF_ZERO(row.insert_lowers, weights[EDIT_INSERT]);
        add_match_gains(scorer, block, words, EDIT_INSERT, band, &row.insert_lowers,
                        &weights[EDIT_INSERT], match_gains);
        if (i == 0)
            break;
        gains -= EDIT_KIND_COUNT;
        gains[EDIT_DELETE] += IF_NONZERO(row.delete_lowers, weights[EDIT_DELETE]) -
                              IF_ZERO(row.delete_keeps, weights[EDIT_DELETE]);
        const BlockWord lowers = row.replace_lowers | row.delete_lowers;
        gains[EDIT_REPLACE] -= IF_ZERO(lowers, weights[EDIT_REPLACE]);
        add_match_gains(scorer, block, words, EDIT_REPLACE, band, &lowers, &weights[EDIT_REPLACE],
                        match_gains - aoi_count);
        while (words > 1 && band.last > band.first && !has_cells(&scorer->row[band.last].sets.near))
            band.last--;
    }
}

WIDEST_VECTORS static void score_block(EditScorer *scorer, const Path *path,
                                       const ScanpathBlock *block)
{
    for (int i = 0; i < block->aoi_count; i++)
        scorer->matches[block->aois[i]] = block->matches + (size_t)i * block->word_count;
    if (block->word_count == 1)
        score_words(scorer, path, block, 1);
    else
        score_words(scorer, path, block, block->word_count);
    for (int i = 0; i < block->aoi_count; i++)
        scorer->matches[block->aois[i]] = scorer->no_matches;
}

static double sum_lanes(const BlockReal *values)
{
    return ((*values)[0] + (*values)[1]) + ((*values)[2] + (*values)[3]);
}

bool edit_scorer_run(EditScorer *scorer, const Path *path, const Job *job, double *similarity,
                     GError **error)
{
    if (!reset_tables(scorer, path->length + 1, error))
        return false;
    scorer->job = job;
    for (guint b = 0; b < scorer->blocks->len; b++) {
        score_block(scorer, path, &g_array_index(scorer->blocks, ScanpathBlock, b));
        if (job_is_cancelled(job))
            return set_cancelled_error(error);
    }
    *similarity = sum_lanes(&scorer->similarity) / scorer->set->count;
    return true;
}

void edit_scorer_get_gains(const EditScorer *scorer, EditKind kind, int position, double *gains)
{
    const PathSet *set = scorer->set;
    const double scale = 1.0 / set->count;
    const double shared = sum_lanes(&scorer->gains[position * EDIT_KIND_COUNT + kind]) +
                          sum_lanes(&scorer->length_gains[kind]);
    if (kind == EDIT_DELETE) {
        gains[0] = shared * scale;
        return;
    }
    const BlockReal *match_gains =
        scorer->match_gains + ((size_t)position * EDIT_DELETE + kind) * set->aoi_count;
    for (int aoi = 0; aoi < set->aoi_count; aoi++)
        gains[aoi] = (shared + sum_lanes(&match_gains[aoi])) * scale;
}
