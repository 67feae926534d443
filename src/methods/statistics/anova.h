/* One-way analyses of variance of many columns, laid out to be repeated for many labellings.
 *
 * The values are centred, so the total sum of squares is the same under every labelling, and the
 * explained one needs only each level's sum. With two levels F is the square of Student's t. */
#pragma once

#include "methods/statistics/cell_table.h"

enum {
    ANOVA_TILE = 32, /* columns that are evaluated at once */
};

typedef struct {
    int row_count, level_count, column_count;
    int tile_count;
    double *tiles;         /* per tile and row, ANOVA_TILE centred values; 0 if undefined */
    double *total_squares; /* per column; 0 if the values are constant */
    /* Columns with the same defined rows share a pattern. */
    int *patterns; /* per column */
    int pattern_tile_count;
    double *pattern_tiles; /* as `tiles`: 1 where a pattern has a value */
    GArray *error_dfs;     /* of double, per pattern */
    bool has_fixed_counts; /* no value is undefined */
} AnovaModel;

/* A paired model has repeated measures: in each column it uses the units that have every level. */
AnovaModel *anova_model_new(const CellTable *table, bool is_paired);
void anova_model_free(AnovaModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AnovaModel, anova_model_free)

static inline double anova_model_get_error_df(const AnovaModel *model, int column)
{
    return g_array_index(model->error_dfs, double, model->patterns[column]);
}

typedef struct {
    int *rows;       /* ordered by level */
    int *level_ends; /* in `rows` */
    int *next_indices;
    double *weights; /* per level and pattern: 1 over its number of values, or 0 */
    bool is_set;
} AnovaLabelling;

AnovaLabelling anova_labelling_new(const AnovaModel *model);
/* Each call has the same number of each label. */
void anova_labelling_set(AnovaLabelling *labelling, const AnovaModel *model, const int *labels);
void anova_labelling_clear(AnovaLabelling *labelling);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AnovaLabelling, anova_labelling_clear)

typedef struct {
    double explained[ANOVA_TILE];  /* sums of squares */
    double first_sums[ANOVA_TILE]; /* above 0 where the first level is above the mean */
} AnovaTile;

/* `thresholds` has a value for each column of every tile. Returns a bit for each of this tile's
 * columns whose explained sum of squares is above it. */
guint32 anova_evaluate_tile(const AnovaModel *model, const AnovaLabelling *labelling, int tile,
                            const double *thresholds, AnovaTile *result);

/* NAN if the error variance is 0. */
double anova_compute_f(const AnovaModel *model, int column, double explained);
/* Its inverse. */
double anova_compute_explained(const AnovaModel *model, int column, double f);
