#include "analysis/distance.h"

#include <math.h>

#include "base/error.h"
#include "methods/similarity/dendrogram.h"
#include "methods/similarity/linkage.h"

enum {
    MAX_STORED_MEMBERS = 5000,
    SAMPLED_PAIR_COUNT = 2000,
};

static void clear_pair(void *data)
{
    PairDistanceResult *pair = data;
    path_clear(&pair->paths[0]);
    path_clear(&pair->paths[1]);
    alignment_clear(&pair->comparison.alignment);
}

static bool compare_pair(PairDistanceResult *pair, const PairDistanceOptions *options, Job *job,
                         GError **error)
{
    const Comparer *comparer = pair->base.comparer;
    for (int side = 0; side < 2; side++) {
        const Path *path = options->paths[side];
        pair->names[side] = options->names[side];
        if (!path) {
            const int scanpath = cohort_find(comparer->cohort, options->names[side], error);
            if (scanpath < 0)
                return false;
            const int member = pair->members[side] = comparer_find_member(comparer, scanpath);
            path = member >= 0 && !comparer->measure->compare ? &comparer->set.paths[member] : NULL;
        }
        if (path)
            pair->paths[side] = path_copy(path);
    }
    if (pair->members[0] < 0 || pair->members[1] < 0) {
        pair->comparison = (PairResult){.value = NAN, .distance = NAN};
        return true;
    }
    return comparer->measure->compare
               ? comparer_explain_sequences(comparer, pair->members[0], pair->members[1], job,
                                            &pair->comparison, error)
               : comparer_explain_strings(comparer, &pair->paths[0], &pair->paths[1], job,
                                          &pair->comparison, error);
}

const PairDistanceResult *run_pair_distance(const Cohort *cohort,
                                            const PairDistanceOptions *options, Job *job,
                                            GError **error)
{
    PairDistanceResult *pair =
        measure_result_new(sizeof *pair, clear_pair, &options->measure, cohort, 0, error);
    return finish_result(pair, pair && compare_pair(pair, options, job, error));
}

static double get_member_value(const DistanceMatrixResult *matrix, int a, int b)
{
    if (a < 0 || b < 0)
        return NAN;
    if (a == b && !comparer_gives_similarity(matrix->base.comparer))
        return 0;
    return a != b && matrix->values ? distances_get(matrix->values, a, b)
                                    : comparer_compare_pair(matrix->base.comparer, a, b);
}

double distance_matrix_get_value(const DistanceMatrixResult *matrix, int row, int column)
{
    return get_member_value(matrix, matrix->members[row], matrix->members[column]);
}

static inline void update_extremes(DistanceMatrixResult *matrix, MemberPair pair)
{
    if (pair.value < matrix->lowest.value)
        matrix->lowest = pair;
    if (pair.value > matrix->highest.value)
        matrix->highest = pair;
}

static void find_extremes(DistanceMatrixResult *matrix)
{
    const int count = matrix->base.comparer->count, second = MIN(1, count - 1);
    matrix->lowest = matrix->highest = (MemberPair){0, second, get_member_value(matrix, 0, second)};
    for (int b = 1; matrix->values && b < count; b++) {
        const double *row = distances_get_row(matrix->values, b);
        for (int a = 0; a < b; a++)
            update_extremes(matrix, (MemberPair){a, b, row[a]});
    }
    for (int b = 1; !matrix->values && b < count; b += count / SAMPLED_PAIR_COUNT + 1)
        update_extremes(matrix, (MemberPair){b / 2, b, get_member_value(matrix, b / 2, b)});
}

static bool fill_matrix(DistanceMatrixResult *matrix, bool orders_by_cluster, Job *job,
                        GError **error)
{
    Comparer *comparer = matrix->base.comparer;
    comparer->normalise |= orders_by_cluster && comparer->measure->similarity;
    if ((orders_by_cluster || comparer->count <= MAX_STORED_MEMBERS) &&
        !(matrix->values = distances_compute(comparer, job, error)))
        return false;
    g_autofree Merge *merges =
        orders_by_cluster ? linkage_run(matrix->values, LINKAGE_WARD, job) : NULL;
    if (orders_by_cluster && !merges)
        return set_cancelled_error(error);
    g_auto(Dendrogram) tree = merges ? dendrogram_new(merges, comparer->count) : (Dendrogram){0};
    matrix->is_ordered_by_cluster = orders_by_cluster;
    matrix->row_count = merges ? comparer->count : comparer->cohort->set.count;
    matrix->scanpaths = g_new(int, matrix->row_count);
    matrix->members = g_new(int, matrix->row_count);
    matrix->names = g_new(const char *, matrix->row_count);
    for (int row = 0; row < matrix->row_count; row++) {
        const int scanpath = merges ? comparer->scanpaths[tree.leaf_in_row[row]] : row;
        matrix->scanpaths[row] = scanpath;
        matrix->members[row] = comparer_find_member(comparer, scanpath);
        matrix->names[row] = comparer->cohort->scanpaths[scanpath].name;
    }
    find_extremes(matrix);
    return true;
}

static void clear_matrix(void *data)
{
    DistanceMatrixResult *matrix = data;
    distances_free(matrix->values);
    g_free(matrix->scanpaths);
    g_free(matrix->members);
    g_free(matrix->names);
}

const DistanceMatrixResult *run_distance_matrix(const Cohort *cohort,
                                                const DistanceMatrixOptions *options, Job *job,
                                                GError **error)
{
    DistanceMatrixResult *matrix =
        measure_result_new(sizeof *matrix, clear_matrix, &options->measure, cohort, 1, error);
    return finish_result(matrix,
                         matrix && fill_matrix(matrix, options->orders_by_cluster, job, error));
}

struct MatrixRowReader {
    const DistanceMatrixResult *matrix;
    KernelRows *kernel_rows; /* made when first needed */
    double *by_member, *values;
    int row;                   /* that `values` holds */
    int last_row, last_column; /* of the last single value read */
};

MatrixRowReader *matrix_row_reader_new(const DistanceMatrixResult *matrix)
{
    MatrixRowReader *reader = g_new(MatrixRowReader, 1);
    *reader = (MatrixRowReader){
        matrix, NULL, g_new(double, matrix->row_count), g_new(double, matrix->row_count), -1,
        -1,     -1};
    return reader;
}

void matrix_row_reader_free(MatrixRowReader *reader)
{
    kernel_rows_free(reader->kernel_rows);
    g_free(reader->by_member);
    g_free(reader->values);
    g_free(reader);
}

const double *matrix_row_reader_get(MatrixRowReader *reader, int row)
{
    if (row == reader->row)
        return reader->values;
    const DistanceMatrixResult *matrix = reader->matrix;
    const int member = matrix->members[row];
    const bool is_computed = !matrix->values && member >= 0;
    if (is_computed && !reader->kernel_rows)
        reader->kernel_rows = comparer_rows_new(matrix->base.comparer);
    if (is_computed)
        comparer_compute_row(matrix->base.comparer, reader->kernel_rows, member, reader->by_member);
    for (int column = 0; column < matrix->row_count; column++) {
        const int other = matrix->members[column];
        reader->values[column] = is_computed && other >= 0 && other != member
                                     ? reader->by_member[other]
                                     : get_member_value(matrix, member, other);
    }
    reader->row = row;
    return reader->values;
}

double matrix_row_reader_get_value(MatrixRowReader *reader, int row, int column)
{
    const DistanceMatrixResult *matrix = reader->matrix;
    const bool is_consecutive = row == reader->last_row && column == reader->last_column + 1;
    const bool is_row_faster = !matrix->values && !matrix->base.comparer->measure->compare;
    reader->last_row = row;
    reader->last_column = column;
    return row == reader->row || (is_consecutive && is_row_faster)
               ? matrix_row_reader_get(reader, row)[column]
               : distance_matrix_get_value(matrix, row, column);
}

static void clear_distance_summary(void *data)
{
    g_free(((DistanceSummaryResult *)data)->samples);
}

static bool sample_distances(DistanceSummaryResult *summary, int max_count, Job *job)
{
    const Comparer *comparer = summary->base.comparer;
    const int count = summary->sample_count = (int)MIN(summary->statistics.pairs, max_count);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    summary->samples = g_new(double, count);
    for (int i = 0, a = 0, b = 0; i < count; i++) {
        if (count < summary->statistics.pairs) {
            a = g_rand_int_range(random, 0, comparer->count);
            b = (a + g_rand_int_range(random, 1, comparer->count)) % comparer->count;
        } else if (++b >= a) {
            a++;
            b = 0;
        }
        if (!job_continue(job, "Counting the distances", (double)i / count))
            return false;
        summary->samples[i] = comparer_compare_pair(comparer, a, b);
    }
    return true;
}

const DistanceSummaryResult *run_distance_summary(const Cohort *cohort, const MeasureSpec *spec,
                                                  int max_sample_count, Job *job, GError **error)
{
    DistanceSummaryResult *summary =
        measure_result_new(sizeof *summary, clear_distance_summary, spec, cohort, 1, error);
    return finish_result(summary, summary && ((distances_summarise(summary->base.comparer, job,
                                                                   &summary->statistics) &&
                                               sample_distances(summary, max_sample_count, job)) ||
                                              set_cancelled_error(error)));
}

const CostsResult *run_costs(const Cohort *cohort, const MeasureSpec *spec, GError **error)
{
    CostsResult *costs = measure_result_new(sizeof *costs, NULL, spec, cohort, 0, error);
    if (!costs)
        return NULL;
    const Comparer *comparer = costs->base.comparer;
    /* Without a table, each row holds the same two numbers. */
    const bool is_uniform = comparer->kernel.kind != KERNEL_WEIGHTED;
    for (int a = 0; a < comparer->alphabet->count; a++) {
        for (int b = 0; b <= (is_uniform ? 0 : a); b++) {
            costs->lowest = MIN(costs->lowest, comparer_get_substitution(comparer, a, b));
            costs->highest = MAX(costs->highest, comparer_get_substitution(comparer, a, b));
        }
    }
    return costs;
}
