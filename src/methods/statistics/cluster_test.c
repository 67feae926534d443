#include "methods/statistics/cluster_test.h"

#include <math.h>

#include "methods/statistics/anova.h"
#include "methods/statistics/distributions.h"

enum {
    DEFAULT_ROUNDS = 9999,
    EXACT_LIMIT = 20000, /* 8 units against 8, or 14 pairs */
    CHUNK_SIZE = 32,     /* rounds that go through a tile while it is in the cache */
    BATCH_SIZE = 16 * CHUNK_SIZE,
};

/* Masses this close, relatively, are equal but for rounding. */
#define TIE_TOLERANCE 1e-8

typedef struct {
    const AnovaModel *model;
    int bin_count;
    double *thresholds; /* per column: the explained sum of squares at which F is significant */
    GArray *tiles;      /* the indices of those with a column that can be significant */
    const Job *job;
    int round_count; /* in this batch */
    int *labels;     /* per round and row */
    double max_masses[BATCH_SIZE];
    AnovaLabelling *labellings; /* CHUNK_SIZE for each thread */
} ClusterSearch;

/* One labelling's pass over the columns. */
typedef struct {
    int first_column, end_column; /* of the latest cluster */
    double mass, max_mass;
    GArray *clusters;       /* receives them all, if set */
    const double *other_fs; /* per column, or NULL */
} ClusterScan;

static void extend_cluster(const ClusterSearch *search, ClusterScan *scan, int column,
                           double statistic)
{
    const bool continues =
        column == scan->end_column && statistic * scan->mass > 0 && column % search->bin_count != 0;
    scan->first_column = continues ? scan->first_column : column;
    scan->end_column = column + 1;
    scan->mass = continues ? scan->mass + statistic : statistic;
    scan->max_mass = MAX(scan->max_mass, fabs(scan->mass));
    if (!scan->clusters)
        return;
    const TimeCluster cluster = {column / search->bin_count, scan->first_column % search->bin_count,
                                 column % search->bin_count + 1, .mass = scan->mass};
    g_array_append_val(g_array_set_size(scan->clusters, scan->clusters->len - continues), cluster);
}

static void scan_tile(const ClusterSearch *search, const AnovaLabelling *labelling, int tile,
                      ClusterScan *scan)
{
    const AnovaModel *model = search->model;
    const int first = tile * ANOVA_TILE;
    AnovaTile sums;
    guint32 significant = anova_evaluate_tile(model, labelling, tile, search->thresholds, &sums);
    for (; significant; significant &= significant - 1) {
        const int lane = __builtin_ctz(significant);
        const int column = first + lane;
        double f = anova_compute_f(model, column, sums.explained[lane]);
        if (scan->other_fs && !isnan(f)) {
            f = compute_min_f(f, scan->other_fs[column]);
            f = anova_compute_explained(model, column, f) > search->thresholds[column] ? f : NAN;
        }
        if (!isnan(f))
            extend_cluster(search, scan, column,
                           model->level_count == 2 ? copysign(sqrt(f), sums.first_sums[lane]) : f);
    }
}

static void scan_chunk(void *context, int chunk, int thread)
{
    ClusterSearch *search = context;
    const AnovaModel *model = search->model;
    const int first = chunk * CHUNK_SIZE, count = MIN(CHUNK_SIZE, search->round_count - first);
    AnovaLabelling *labellings = search->labellings + (size_t)thread * CHUNK_SIZE;
    ClusterScan scans[CHUNK_SIZE] = {0};
    for (int i = 0; i < count; i++)
        anova_labelling_set(&labellings[i], model,
                            search->labels + (size_t)(first + i) * model->row_count);
    for (guint tile = 0; tile < search->tiles->len && !job_is_cancelled(search->job); tile++)
        for (int i = 0; i < count; i++)
            scan_tile(search, &labellings[i], g_array_index(search->tiles, int, tile), &scans[i]);
    for (int i = 0; i < count; i++)
        search->max_masses[first + i] = scans[i].max_mass;
}

static double *compute_thresholds(const AnovaModel *model)
{
    const double effect_df = model->level_count - 1;
    g_autofree double *critical_fs = g_new0(double, model->error_dfs->len);
    for (guint i = 0; i < model->error_dfs->len; i++)
        critical_fs[i] = compute_critical_f(effect_df, g_array_index(model->error_dfs, double, i));
    double *thresholds = g_new0(double, (size_t)model->tile_count *ANOVA_TILE);
    for (int column = 0; column < model->tile_count * ANOVA_TILE; column++) {
        const double threshold =
            anova_compute_explained(model, column, critical_fs[model->patterns[column]]);
        thresholds[column] = threshold > 0 ? threshold : INFINITY;
    }
    return thresholds;
}

static GArray *list_testable_tiles(const AnovaModel *model, const double *thresholds)
{
    GArray *tiles = g_array_new(false, false, sizeof(int));
    for (int tile = 0; tile < model->tile_count; tile++) {
        bool is_testable = false;
        for (int lane = 0; lane < ANOVA_TILE; lane++)
            is_testable |= isfinite(thresholds[tile * ANOVA_TILE + lane]);
        if (is_testable)
            g_array_append_val(tiles, tile);
    }
    return tiles;
}

/* Whether most units have every level. */
static bool is_mostly_paired(const CellTable *table)
{
    const Observations *cells = &table->cells;
    int unit_count = 0, complete_count = 0;
    for (int cell = 0, first = 0; cell < cells->count; cell++) {
        first = cells->units[cell] == cells->units[first] ? first : cell;
        unit_count += first == cell;
        complete_count += cell - first + 1 == table->level_count;
    }
    return 2 * complete_count > unit_count;
}

static double *compute_observed_fs(const CellTable *table)
{
    g_autoptr(AnovaModel) model = anova_model_new(table, is_mostly_paired(table));
    g_auto(AnovaLabelling) labelling = anova_labelling_new(model);
    anova_labelling_set(&labelling, model, table->cells.labels);
    double *fs = g_new0(double, table->column_count + 1);
    AnovaTile sums = {0};
    for (int column = 0; column < table->column_count; column++) {
        if (column % ANOVA_TILE == 0)
            anova_evaluate_tile(model, &labelling, column / ANOVA_TILE, model->total_squares,
                                &sums);
        fs[column] = anova_compute_f(model, column, sums.explained[column % ANOVA_TILE]);
    }
    return fs;
}

static bool compute_p_values(ClusterSearch *search, LabelPermuter *permuter, GArray *found,
                             Job *job)
{
    const int row_count = search->model->row_count, round_count = permuter->plan.round_count;
    TimeCluster *clusters = (TimeCluster *)found->data;
    g_autofree int *extreme_counts = g_new0(int, found->len + 1);
    for (int done = 0; found->len > 0 && done < round_count; done += search->round_count) {
        search->round_count = MIN(BATCH_SIZE, round_count - done);
        for (int round = 0; round < search->round_count; round++)
            label_permuter_advance(permuter, row_count, search->labels + (size_t)round * row_count);
        if (!job_continue(job, "Relabelling", (double)done / round_count) ||
            !job_run_parallel(job, NULL, (search->round_count + CHUNK_SIZE - 1) / CHUNK_SIZE,
                              scan_chunk, search))
            return false;
        for (guint i = 0; i < found->len; i++)
            for (int round = 0; round < search->round_count; round++)
                extreme_counts[i] +=
                    search->max_masses[round] >= fabs(clusters[i].mass) * (1 - TIE_TOLERANCE);
    }
    for (guint i = 0; i < found->len; i++)
        clusters[i].p = permutation_plan_compute_p(&permuter->plan, extreme_counts[i]);
    return true;
}

GArray *find_time_clusters(const CellTable *table, const CellTable *other_table, int bin_count,
                           PermutationOptions options, Job *job, PermutationPlan *plan)
{
    options.round_count = options.round_count ? options.round_count : DEFAULT_ROUNDS;
    g_auto(LabelPermuter) permuter = label_permuter_new(&table->cells, options, EXACT_LIMIT);
    *plan = permuter.plan;
    g_autoptr(AnovaModel) model = anova_model_new(table, is_mostly_paired(table));
    g_autofree double *thresholds = compute_thresholds(model);
    g_autofree int *labels = g_new(int, (size_t)BATCH_SIZE * model->row_count);
    g_autoptr(GArray) labellings = g_array_new(false, false, sizeof(AnovaLabelling));
    g_array_set_clear_func(labellings, (GDestroyNotify)anova_labelling_clear);
    for (int i = 0; i < CHUNK_SIZE * job_get_thread_count(job); i++) {
        const AnovaLabelling labelling = anova_labelling_new(model);
        g_array_append_val(labellings, labelling);
    }
    g_autoptr(GArray) tiles = list_testable_tiles(model, thresholds);
    ClusterSearch search = {model,
                            bin_count,
                            thresholds,
                            tiles,
                            job,
                            .labels = labels,
                            .labellings = (AnovaLabelling *)labellings->data};

    g_autoptr(GArray) clusters = g_array_new(false, false, sizeof(TimeCluster));
    g_autofree double *other_fs = other_table ? compute_observed_fs(other_table) : NULL;
    ClusterScan observed = {.clusters = clusters, .other_fs = other_fs};
    anova_labelling_set(search.labellings, model, table->cells.labels);
    for (int tile = 0; tile < model->tile_count; tile++)
        scan_tile(&search, search.labellings, tile, &observed);
    return compute_p_values(&search, &permuter, clusters, job) ? g_steal_pointer(&clusters) : NULL;
}
