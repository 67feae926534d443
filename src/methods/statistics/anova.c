#include "methods/statistics/anova.h"

#include <math.h>

#include "methods/simd.h"

/* A sum of squares this small, relative to the one that it is part of, is rounding. */
#define NEGLIGIBLE_ERROR 1e-10
#define NEGLIGIBLE_TOTAL 1e-22

static double *get_tile_value(double *tiles, int row_count, int column, int row)
{
    return tiles + ((size_t)(column / ANOVA_TILE) * row_count + row) * ANOVA_TILE +
           column % ANOVA_TILE;
}

/* Centres the defined values of each unit that has every level or, unless paired, of all rows
 * together. Marks the rows that it used, and returns the error's degrees of freedom. */
static double centre_column(AnovaModel *model, const CellTable *table, int column, bool is_paired,
                            char *is_used)
{
    const double *values = cell_table_get_column(table, column);
    const int *units = table->cells.units;
    double df = 0, raw_squares = 0, squares = 0;
    for (int first = 0, end = 0; first < model->row_count; first = end) {
        double sum = 0, count = 0;
        for (; end < model->row_count && (!is_paired || units[end] == units[first]); end++) {
            sum += isnan(values[end]) ? 0 : values[end];
            count += !isnan(values[end]);
        }
        const bool is_complete = count >= (is_paired ? model->level_count : 1);
        df += is_complete ? count - 1 : 0;
        for (int row = first; row < end; row++) {
            is_used[row] = (char)(is_complete && !isnan(values[row]));
            const double value = is_used[row] ? values[row] - sum / count : 0;
            *get_tile_value(model->tiles, model->row_count, column, row) = value;
            raw_squares += is_used[row] ? values[row] * values[row] : 0;
            squares += value * value;
        }
    }
    model->total_squares[column] = squares > NEGLIGIBLE_TOTAL * raw_squares ? squares : 0;
    return df - (model->level_count - 1);
}

static int count_tiles(int column_count)
{
    return (column_count + ANOVA_TILE - 1) / ANOVA_TILE;
}

AnovaModel *anova_model_new(const CellTable *table, bool is_paired)
{
    const int row_count = table->cells.count, tile_count = count_tiles(table->column_count);
    const size_t padded_count = (size_t)tile_count * ANOVA_TILE;
    AnovaModel *model = g_new(AnovaModel, 1);
    *model = (AnovaModel){row_count,
                          table->level_count,
                          table->column_count,
                          tile_count,
                          g_aligned_alloc0(padded_count * row_count + 1, sizeof(double), 64),
                          g_new0(double, padded_count),
                          g_new0(int, padded_count),
                          .error_dfs = g_array_new(false, false, sizeof(double))};
    g_autoptr(GHashTable) indices =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GPtrArray) patterns = g_ptr_array_new();
    for (int column = 0; column < table->column_count; column++) {
        char *is_used = g_malloc(row_count + 1);
        const double error_df = centre_column(model, table, column, is_paired, is_used);
        g_autoptr(GBytes) key = g_bytes_new_take(is_used, row_count);
        if (!g_hash_table_contains(indices, key)) {
            g_hash_table_insert(indices, g_bytes_ref(key), GUINT_TO_POINTER(patterns->len));
            g_ptr_array_add(patterns, is_used);
            g_array_append_val(model->error_dfs, error_df);
        }
        model->patterns[column] = GPOINTER_TO_INT(g_hash_table_lookup(indices, key));
    }
    model->has_fixed_counts = patterns->len == 1 && !memchr(patterns->pdata[0], false, row_count);
    model->pattern_tile_count = count_tiles((int)patterns->len);
    model->pattern_tiles = g_aligned_alloc0(
        (size_t)model->pattern_tile_count * ANOVA_TILE * row_count + 1, sizeof(double), 64);
    for (guint i = 0; i < patterns->len; i++)
        for (int row = 0; row < row_count; row++)
            *get_tile_value(model->pattern_tiles, row_count, (int)i, row) =
                ((const char *)patterns->pdata[i])[row];
    return model;
}

void anova_model_free(AnovaModel *model)
{
    g_aligned_free(model->tiles);
    g_aligned_free(model->pattern_tiles);
    g_free(model->total_squares);
    g_free(model->patterns);
    g_array_unref(model->error_dfs);
    g_free(model);
}

AnovaLabelling anova_labelling_new(const AnovaModel *model)
{
    return (AnovaLabelling){
        g_new0(int, model->row_count + 1), g_new0(int, model->level_count),
        g_new0(int, model->level_count),
        g_new0(double, (size_t)model->level_count * model->pattern_tile_count * ANOVA_TILE), false};
}

void anova_labelling_clear(AnovaLabelling *labelling)
{
    g_free(labelling->rows);
    g_free(labelling->level_ends);
    g_free(labelling->next_indices);
    g_free(labelling->weights);
}

enum {
    LANE_COUNT = 4,
    VECTOR_COUNT = ANOVA_TILE / LANE_COUNT,
};

typedef double Float64x4 __attribute__((vector_size(8 * LANE_COUNT), aligned(8), may_alias));
typedef gint64 Int64x4 __attribute__((vector_size(8 * LANE_COUNT)));

static inline __attribute__((always_inline)) void sum_level(const double *tile, int vector_count,
                                                            const AnovaLabelling *labelling,
                                                            int level, Float64x4 *sums)
{
#pragma GCC unroll 8
    for (int v = 0; v < vector_count; v++)
        sums[v] = (Float64x4){0};
    const int end = labelling->level_ends[level];
    for (int i = level ? labelling->level_ends[level - 1] : 0; i < end; i++) {
        const Float64x4 *row = (const Float64x4 *)tile + (size_t)labelling->rows[i] * VECTOR_COUNT;
#pragma GCC unroll 8
        for (int v = 0; v < vector_count; v++)
            sums[v] += row[v];
    }
}

WIDEST_VECTORS static void compute_weights(AnovaLabelling *labelling, const AnovaModel *model)
{
    Float64x4 *weights = (Float64x4 *)labelling->weights;
    for (int level = 0; level < model->level_count; level++) {
        for (size_t tile = 0; tile < (size_t)model->pattern_tile_count; tile++) {
            Float64x4 counts[VECTOR_COUNT];
            sum_level(model->pattern_tiles + tile * model->row_count * ANOVA_TILE, VECTOR_COUNT,
                      labelling, level, counts);
#pragma GCC unroll 8
            for (int v = 0; v < VECTOR_COUNT; v++)
                *weights++ = counts[v] / (counts[v] * counts[v] + DBL_MIN);
        }
    }
    /* Two levels' sums differ only in sign, so the first stands for both. */
    const int pattern_count = model->pattern_tile_count * ANOVA_TILE;
    for (int i = 0; model->level_count == 2 && i < pattern_count; i++)
        labelling->weights[i] += labelling->weights[pattern_count + i];
}

/* Without a branch, so it also writes one element past the last match. */
static void list_rows_with_label(const int *labels, int row_count, int label, int *rows)
{
#pragma GCC unroll 4
    for (int row = 0; row < row_count; row++) {
        *rows = row;
        rows += labels[row] == label;
    }
}

void anova_labelling_set(AnovaLabelling *labelling, const AnovaModel *model, const int *labels)
{
    int *ends = labelling->level_ends;
    if (!labelling->is_set) {
        for (int row = 0; row < model->row_count; row++)
            ends[labels[row]]++;
        for (int level = 1; level < model->level_count; level++)
            ends[level] += ends[level - 1];
    }
    const bool needs_weights = !labelling->is_set || !model->has_fixed_counts;
    if (model->level_count == 2) {
        list_rows_with_label(labels, model->row_count, 0, labelling->rows);
        if (needs_weights)
            list_rows_with_label(labels, model->row_count, 1, labelling->rows + ends[0]);
    } else {
        int *next = memcpy(labelling->next_indices, ends, model->level_count * sizeof *ends);
        for (int row = model->row_count; row-- > 0;)
            labelling->rows[--next[labels[row]]] = row;
    }
    if (needs_weights)
        compute_weights(labelling, model);
    labelling->is_set = true;
}

static inline __attribute__((always_inline)) guint32
evaluate_vectors(const AnovaModel *model, const AnovaLabelling *labelling, size_t tile,
                 int vector_count, const double *thresholds, AnovaTile *restrict result)
{
    const double *values = model->tiles + tile * model->row_count * ANOVA_TILE;
    const int level_count = model->level_count == 2 ? 1 : model->level_count;
    Float64x4 *explained = (Float64x4 *)result->explained;
#pragma GCC unroll 8
    for (int v = 0; v < vector_count; v++)
        explained[v] = (Float64x4){0};
    for (int level = level_count; level-- > 0;) {
        const int *patterns = model->patterns + tile * ANOVA_TILE;
        const double *weights =
            labelling->weights + (size_t)level * model->pattern_tile_count * ANOVA_TILE;
        Float64x4 sums[VECTOR_COUNT];
        sum_level(values, vector_count, labelling, level, sums);
#pragma GCC unroll 8
        for (int v = 0; v < vector_count; v++) {
            ((Float64x4 *)result->first_sums)[v] = sums[v];
            explained[v] += sums[v] * sums[v] *
                            (Float64x4){weights[patterns[0]], weights[patterns[1]],
                                        weights[patterns[2]], weights[patterns[3]]};
            patterns += LANE_COUNT;
        }
    }
    Int64x4 bits = {0};
#pragma GCC unroll 8
    for (int v = 0; v < vector_count; v++)
        bits |= (Int64x4)(explained[v] > ((const Float64x4 *)thresholds)[v]) &
                (Int64x4){1, 2, 4, 8} << LANE_COUNT * v;
    return (guint32)(bits[0] | bits[1] | bits[2] | bits[3]);
}

WIDEST_VECTORS static guint32 evaluate_tile(const AnovaModel *model,
                                            const AnovaLabelling *labelling, size_t tile,
                                            const double *thresholds, AnovaTile *restrict result)
{
    /* The usual test has a dozen AoIs, which fill only half of a tile. */
    return model->column_count <= ANOVA_TILE / 2
               ? evaluate_vectors(model, labelling, tile, VECTOR_COUNT / 2, thresholds, result)
               : evaluate_vectors(model, labelling, tile, VECTOR_COUNT, thresholds, result);
}

guint32 anova_evaluate_tile(const AnovaModel *model, const AnovaLabelling *labelling, int tile,
                            const double *thresholds, AnovaTile *result)
{
    return evaluate_tile(model, labelling, tile, thresholds + (size_t)tile * ANOVA_TILE, result);
}

double anova_compute_f(const AnovaModel *model, int column, double explained)
{
    const double total = model->total_squares[column], error = total - explained;
    const double error_df = anova_model_get_error_df(model, column);
    return error > NEGLIGIBLE_ERROR * total && error_df > 0
               ? explained / (model->level_count - 1) / (error / error_df)
               : NAN;
}

double anova_compute_explained(const AnovaModel *model, int column, double f)
{
    const double error_df = anova_model_get_error_df(model, column);
    return model->total_squares[column] / (1 + error_df / ((model->level_count - 1) * f));
}
