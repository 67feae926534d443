#include "analysis/outliers.h"

#include <math.h>

#include "analysis/metrics.h"

enum {
    MAX_LACKING_PERCENT = 20, /* of the scanpaths, for an AoI to be nearly common */
};

static void clear_outliers_result(void *data)
{
    OutliersResult *result = data;
    leave_one_out_clear(&result->leave_one_out);
    path_clear(&result->shared_path);
    g_free(result->metrics);
    g_free(result->rows);
    g_free(result->notable_rows);
}

Aoi find_nearly_common_aoi(const PathSet *set)
{
    g_autofree int *visitor_counts = g_new0(int, set->aoi_count + 1);
    g_autofree int *last_visitors = g_new0(int, set->aoi_count + 1);
    for (int i = 0; i < set->count; i++)
        for (int position = 0; position < set->paths[i].length; position++) {
            const Aoi aoi = set->paths[i].aois[position];
            visitor_counts[aoi] += last_visitors[aoi] != i + 1;
            last_visitors[aoi] = i + 1;
        }
    int best = 0;
    for (int aoi = 1; aoi < set->aoi_count; aoi++)
        best = visitor_counts[aoi] > visitor_counts[best] ? aoi : best;
    const int lacking_count = set->count - visitor_counts[best];
    return lacking_count > 0 && 100 * lacking_count <= MAX_LACKING_PERCENT * set->count ? best
                                                                                        : AOI_NONE;
}

static bool explain_empty_path(OutliersResult *result, Job *job, GError **error)
{
    const CommonQuery query = common_query_from_cohort(result->base.cohort);
    CommonPath longest;
    if (!common_find(common_method_find("longest"), &query, job, &longest, error))
        return false;
    result->shared_path = longest.path;
    result->nearly_common_aoi = find_nearly_common_aoi(&result->base.cohort->set);
    return true;
}

static int compare_by_notability(const void *a, const void *b, void *ranks_lacking_first)
{
    const OutlierRow *first = a, *second = b;
    const int by_gain = MAX(second->gain, 0) - MAX(first->gain, 0);
    const int by_score =
        (second->max_score > first->max_score) - (second->max_score < first->max_score);
    const int by_aoi = second->lacks_aoi - first->lacks_aoi;
    return by_gain                                        ? by_gain
           : by_aoi && (ranks_lacking_first || !by_score) ? by_aoi
           : by_score                                     ? by_score
                                                          : first->scanpath - second->scanpath;
}

static void rank_scanpaths(OutliersResult *result)
{
    const PathSet *set = &result->base.cohort->set;
    const LeaveOneOut *leave_one_out = &result->leave_one_out;
    Aoi aoi = result->nearly_common_aoi;
    result->norms = compute_metric_norms(result->metrics, set->count);
    result->rows = g_new(OutlierRow, set->count);
    for (int i = 0; i < set->count; i++) {
        OutlierRow *row = &result->rows[i];
        *row = (OutlierRow){i, compute_outlier_scores(&result->norms, &result->metrics[i])};
        for (Metric metric = 0; metric < METRIC_COUNT; metric++)
            row->max_score = fmax(row->max_score, fabs(row->scores.values[metric]));
        if (leave_one_out->is_tried[i])
            row->gain = leave_one_out->paths[i].length - leave_one_out->common.path.length;
        row->lacks_aoi = aoi != AOI_NONE && !path_contains(&set->paths[i], &(Path){&aoi, 1}, NULL);
        result->lacking_count += row->lacks_aoi;
        result->unusual_count += row->max_score > 0;
        result->tried_count += leave_one_out->is_tried[i];
        result->notable_count += row->max_score > 0 || row->gain > 0 || row->lacks_aoi;
    }
    qsort_r(result->rows, set->count, sizeof(OutlierRow), compare_by_notability,
            GINT_TO_POINTER(false));
    result->notable_rows =
        g_memdup2(result->rows, MAX(result->notable_count, 1) * sizeof(OutlierRow));
    qsort_r(result->notable_rows, result->notable_count, sizeof(OutlierRow), compare_by_notability,
            GINT_TO_POINTER(true));
}

static bool measure_scanpaths(OutliersResult *result, Job *job, GError **error)
{
    const MetricsResult *metrics =
        run_metrics(result->base.cohort, &(MetricsOptions){.target = AOI_NONE}, job, error);
    if (!metrics)
        return false;
    result->metrics = g_memdup2(metrics->rows, metrics->row_count * sizeof(Metrics));
    result_unref(metrics);
    return true;
}

const OutliersResult *run_outliers(const Cohort *cohort, const OutliersOptions *options, Job *job,
                                   GError **error)
{
    OutliersResult *result = result_new(sizeof *result, cohort, clear_outliers_result);
    result->options = *options;
    result->nearly_common_aoi = AOI_NONE;
    CommonQuery query = common_query_from_cohort(cohort);
    query.support = options->support;
    if (!common_expect_support(options->method, options->support, error) ||
        !leave_one_out_run(options->method, &query, options->max_tries, job, &result->leave_one_out,
                           error) ||
        (result->leave_one_out.common.path.length == 0 &&
         !explain_empty_path(result, job, error)) ||
        !measure_scanpaths(result, job, error))
        return finish_result(result, false);
    rank_scanpaths(result);
    return result;
}
