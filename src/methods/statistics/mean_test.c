#include "methods/statistics/mean_test.h"

#include <math.h>

#include "methods/statistics/anova.h"
#include "methods/statistics/distributions.h"

enum {
    DEFAULT_ROUNDS = 9999,
    EXACT_LIMIT = 200000, /* 10 units against 10, or 17 pairs */
    ROUNDS_PER_CHECK = 256,
};

/* Sums of squares this close, relative to the total, are equal but for rounding. */
#define TIE_TOLERANCE 1e-11

/* Some columns that have the same defined cells, with only those cells and their levels. */
typedef struct {
    CellTable table;
    int *labels, *units;
} DenseTable;

static void dense_table_clear(DenseTable *dense)
{
    cell_table_clear(&dense->table);
    g_free(dense->labels);
    g_free(dense->units);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DenseTable, dense_table_clear)

static DenseTable dense_table_new(const CellTable *table, const int *columns, int column_count)
{
    const Observations *cells = &table->cells;
    const double *first_column = cell_table_get_column(table, columns[0]);
    g_autofree int *ranks = g_new0(int, table->level_count + 1);
    for (int cell = 0; cell < cells->count; cell++)
        ranks[cells->labels[cell] + 1] |= !isnan(first_column[cell]);
    for (int level = 0; level < table->level_count; level++)
        ranks[level + 1] += ranks[level];
    int *labels = g_new0(int, cells->count), *units = g_new0(int, cells->count), count = 0;
    for (int cell = 0; cell < cells->count; cell++) {
        labels[count] = ranks[cells->labels[cell]];
        units[count] = cells->units[cell];
        count += !isnan(first_column[cell]);
    }
    double *values = g_new0(double, (size_t)count *column_count + 1), *next = values;
    for (int i = 0; i < column_count; i++)
        for (int cell = 0; cell < cells->count; cell++)
            if (!isnan(first_column[cell]))
                *next++ = cell_table_get_column(table, columns[i])[cell];
    const Observations defined = {count, labels, units, cells->is_within_only};
    return (DenseTable){
        {defined, ranks[table->level_count], column_count, values, NULL}, labels, units};
}

static int count_units(const Observations *cells)
{
    int count = 0;
    for (int cell = 0; cell < cells->count; cell++)
        count += cell == 0 || cells->units[cell] != cells->units[cell - 1];
    return count;
}

/* Of the units that have both levels; 0 if it is undefined or trivial. */
static double compute_pair_correlation(const CellTable *table)
{
    double count = 0, means[2] = {0}, squares[2] = {0}, products = 0;
    for (int cell = 1; cell < table->cells.count; cell++) {
        if (table->cells.units[cell] != table->cells.units[cell - 1])
            continue;
        const double *pair = table->values + cell - 1;
        const double deviations[] = {pair[0] - means[0], pair[1] - means[1]};
        count++;
        for (int side = 0; side < 2; side++) {
            means[side] += deviations[side] / count;
            squares[side] += deviations[side] * (pair[side] - means[side]);
        }
        products += deviations[0] * (pair[1] - means[1]);
    }
    return count > 2 && squares[0] * squares[1] > 0 ? products / sqrt(squares[0] * squares[1]) : 0;
}

static void set_interval(MeanTest *test, double df)
{
    const double margin = compute_critical_t(df) * test->standard_error;
    test->ci[0] = test->difference - margin;
    test->ci[1] = test->difference + margin;
}

/* Where only some units have both levels, the interval is that of Derrick and others (2017) for
 * partially overlapping samples. Without any such unit it is Student's. */
static void estimate_difference(MeanTest *test, const CellTable *dense, const LevelSummary *first,
                                const LevelSummary *second, double error_variance)
{
    const double n1 = first->unit_count, n2 = second->unit_count;
    const double pair_count = n1 + n2 - count_units(&dense->cells);
    const double single_count = n1 + n2 - 2 * pair_count;
    const double sd = sqrt(error_variance * (single_count == 0 ? 2 : 1));
    double df = test->error_df;
    test->standard_error = sd / sqrt(n1);
    test->difference = first->mean - second->mean;
    test->effect_size_kind = single_count == 0 ? EFFECT_SIZE_DZ : EFFECT_SIZE_HEDGES_G;
    test->effect_size = sd > 0 ? test->difference / sd : NAN;
    if (single_count > 0) {
        test->effect_size *= 1 - 3 / (4 * df - 1);
        test->standard_error =
            sd * sqrt(fdim(n1 + n2, 2 * compute_pair_correlation(dense) * pair_count) / (n1 * n2));
        df = pair_count - 1 + (single_count + pair_count - 1) / (n1 + n2) * single_count;
    }
    set_interval(test, df);
}

MeanTest estimate_effect(const CellTable *table, int column)
{
    g_auto(DenseTable) dense = dense_table_new(table, &column, 1);
    MeanTest test = {dense.table.level_count, .difference = NAN,  .ci = {NAN, NAN}, .f = NAN,
                     .error_df = NAN,         .effect_size = NAN, .p = NAN};
    if (test.level_count < 2)
        return test;
    g_autofree LevelSummary *levels = g_new(LevelSummary, table->level_count);
    cell_table_summarise(table, column, levels);
    while (levels[test.first_level].unit_count == 0)
        test.first_level++;
    for (test.second_level = test.first_level + 1; levels[test.second_level].unit_count == 0;)
        test.second_level++;

    const Observations *cells = &dense.table.cells;
    const bool is_paired = cells->count == count_units(cells) * test.level_count;
    g_autoptr(AnovaModel) model = anova_model_new(&dense.table, is_paired);
    g_auto(AnovaLabelling) labelling = anova_labelling_new(model);
    AnovaTile sums;
    anova_labelling_set(&labelling, model, cells->labels);
    anova_evaluate_tile(model, &labelling, 0, model->total_squares, &sums);
    const double explained = sums.explained[0], total = model->total_squares[0];
    test.f = anova_compute_f(model, 0, explained);
    test.error_df = anova_model_get_error_df(model, 0);
    if (test.level_count == 2) {
        estimate_difference(&test, &dense.table, &levels[test.first_level],
                            &levels[test.second_level],
                            isnan(test.f) ? 0 : (total - explained) / test.error_df);
    } else {
        test.effect_size_kind = EFFECT_SIZE_ETA_SQUARED;
        test.effect_size = total > 0 && test.error_df > 0 ? explained / total : NAN;
    }
    return test;
}

void combine_estimates(MeanTest *first, MeanTest *second)
{
    if (!(first->error_df > 0 && second->error_df > 0))
        return;
    const double f = compute_min_f(first->f, second->f);
    /* Satterthwaite's rule. A scheme's share of the variance is min F' over its own F. */
    const double share = isnan(first->f) ? 0 : first->f > 0 ? f / first->f : 0.5;
    const double error_df =
        1 / (pow(share, 2) / first->error_df + pow(1 - share, 2) / second->error_df);
    const double standard_error = hypot(first->standard_error, second->standard_error);
    MeanTest *const tests[] = {first, second};
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++) {
        tests[i]->is_min_f = true;
        tests[i]->f = f;
        tests[i]->error_df = error_df;
        tests[i]->standard_error = standard_error;
        set_interval(tests[i], error_df);
    }
}

/* Relabelling keeps each level's size, so the explained sum of squares orders the rounds as F and
 * the absolute difference of the means do. */
static bool test_dense_table(const CellTable *dense, const int *columns, PermutationOptions options,
                             Job *job, MeanTest *tests)
{
    g_autoptr(AnovaModel) model = anova_model_new(dense, false);
    g_auto(AnovaLabelling) labelling = anova_labelling_new(model);
    g_auto(LabelPermuter) permuter = label_permuter_new(&dense->cells, options, EXACT_LIMIT);
    g_autofree double *thresholds = g_new0(double, (size_t)model->tile_count *ANOVA_TILE);
    g_autofree int *extreme_counts = g_new0(int, (size_t)model->tile_count *ANOVA_TILE);
    g_autofree int *labels = g_new(int, dense->cells.count);
    anova_labelling_set(&labelling, model, dense->cells.labels);
    AnovaTile sums = {0};
    for (int column = 0; column < dense->column_count; column++) {
        const double total = model->total_squares[column];
        if (column % ANOVA_TILE == 0)
            anova_evaluate_tile(model, &labelling, column / ANOVA_TILE, thresholds, &sums);
        double explained = sums.explained[column % ANOVA_TILE];
        if (tests[columns[column]].is_min_f)
            explained =
                fmin(explained, anova_compute_explained(model, column, tests[columns[column]].f));
        thresholds[column] = total > 0 ? explained - TIE_TOLERANCE * total : -1;
    }
    for (int round = 0; round < permuter.plan.round_count; round++) {
        if (round % ROUNDS_PER_CHECK == 0 &&
            !job_continue(job, "Relabelling", (double)round / permuter.plan.round_count))
            return false;
        label_permuter_advance(&permuter, dense->cells.count, labels);
        anova_labelling_set(&labelling, model, labels);
        for (int tile = 0; tile < model->tile_count; tile++)
            for (guint32 bits = anova_evaluate_tile(model, &labelling, tile, thresholds, &sums);
                 bits; bits &= bits - 1)
                extreme_counts[tile * ANOVA_TILE + __builtin_ctz(bits)]++;
    }
    for (int i = 0; i < dense->column_count; i++) {
        tests[columns[i]].plan = permuter.plan;
        tests[columns[i]].p = permutation_plan_compute_p(&permuter.plan, extreme_counts[i]);
    }
    return true;
}

/* Orders columns by which cells are defined. */
static int compare_patterns(const void *a, const void *b, void *data)
{
    const CellTable *table = data;
    const double *first = cell_table_get_column(table, *(const int *)a);
    const double *second = cell_table_get_column(table, *(const int *)b);
    for (int cell = 0; cell < table->cells.count; cell++)
        if (!isnan(first[cell]) != !isnan(second[cell]))
            return isnan(first[cell]) ? 1 : -1;
    return 0;
}

bool test_means(const CellTable *table, PermutationOptions options, Job *job, MeanTest *tests)
{
    CellTable context = *table;
    g_autofree int *columns = g_new(int, table->column_count);
    for (int column = 0; column < table->column_count; column++)
        columns[column] = column;
    qsort_r(columns, table->column_count, sizeof *columns, compare_patterns, &context);
    options.round_count = options.round_count ? options.round_count : DEFAULT_ROUNDS;
    for (int first = 0, end = 1; first < table->column_count; first = end++) {
        while (end < table->column_count &&
               compare_patterns(&columns[first], &columns[end], &context) == 0)
            end++;
        g_auto(DenseTable) dense = dense_table_new(table, columns + first, end - first);
        if (dense.table.level_count > 1 &&
            !test_dense_table(&dense.table, columns + first, options, job, tests))
            return false;
    }
    return true;
}

static int compare_p_values(const void *a, const void *b)
{
    const double first = **(const double *const *)a, second = **(const double *const *)b;
    return (first > second) - (first < second);
}

int correct_by_holm(const double *p_values, int count, double *corrected)
{
    g_autofree const double **sorted = g_new(const double *, count + 1);
    int test_count = 0;
    for (int i = 0; i < count; i++) {
        corrected[i] = NAN;
        if (!isnan(p_values[i]))
            sorted[test_count++] = &p_values[i];
    }
    qsort(sorted, test_count, sizeof *sorted, compare_p_values);
    double previous = 0;
    for (int rank = 0; rank < test_count; rank++)
        corrected[sorted[rank] - p_values] = previous =
            fmax(previous, fmin(*sorted[rank] * (test_count - rank), 1));
    return test_count;
}
