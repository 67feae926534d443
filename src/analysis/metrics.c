#include "analysis/metrics.h"

#include <math.h>

#include "base/error.h"

static void clear_metrics_result(void *data)
{
    MetricsResult *result = data;
    g_free(result->keys);
    g_free(result->rows);
}

static bool allocate_rows(MetricsResult *result, double row_count, GError **error)
{
    if (!check_table_size(row_count, 1, sizeof(Metrics), error))
        return false;
    result->keys = g_new(MetricsRowKey, (size_t)row_count);
    result->rows = g_new(Metrics, (size_t)row_count);
    return true;
}

/* Of Aoi, ascending. A `stimulus` of -1 gives all. */
static GArray *list_stimulus_aois(const Alphabet *alphabet, int stimulus)
{
    GArray *aois = g_array_sized_new(false, false, sizeof(Aoi), 1);
    for (int i = 0; i < alphabet->count; i++)
        if (stimulus < 0 || aoi_is_on_stimulus(&alphabet->aois[i], stimulus))
            g_array_append_vals(aois, &(Aoi){i}, 1);
    return aois;
}

static void append_aoi_rows(MetricsResult *result, const Scanpath *scanpaths, int scanpath_count,
                            const GArray *aois, int key)
{
    measure_aois(result->base.cohort, scanpaths, scanpath_count, (const Aoi *)aois->data,
                 (int)aois->len, result->rows + result->row_count);
    for (guint i = 0; i < aois->len; i++)
        result->keys[result->row_count++] = (MetricsRowKey){key, g_array_index(aois, Aoi, i)};
}

static bool measure_by_aoi(MetricsResult *result, GError **error)
{
    const Cohort *cohort = result->base.cohort;
    const Scanpath *only = result->options.scanpath;
    g_autoptr(GArray) aois =
        list_stimulus_aois(&cohort->alphabet, only ? only->stimulus_index : -1);
    if (!allocate_rows(result, aois->len, error))
        return false;
    append_aoi_rows(result, only ? only : cohort->scanpaths, only ? 1 : cohort->set.count, aois,
                    -1);
    return true;
}

static bool continue_measuring(const Cohort *cohort, int index, Job *job, GError **error)
{
    return job_continue(job, "Measuring", (double)index / cohort->set.count) ||
           set_cancelled_error(error);
}

static bool measure_by_both(MetricsResult *result, Job *job, GError **error)
{
    const Cohort *cohort = result->base.cohort;
    g_autoptr(GPtrArray) aois = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    double row_count = 0;
    for (int i = 0; i < cohort->set.count; i++) {
        const int stimulus = cohort->scanpaths[i].stimulus_index;
        while ((int)aois->len <= stimulus)
            g_ptr_array_add(aois, list_stimulus_aois(&cohort->alphabet, (int)aois->len));
        row_count += ((const GArray *)aois->pdata[stimulus])->len;
    }
    if (!allocate_rows(result, row_count, error))
        return false;
    for (int i = 0; i < cohort->set.count; i++) {
        const Scanpath *scanpath = &cohort->scanpaths[i];
        if (!continue_measuring(cohort, i, job, error))
            return false;
        append_aoi_rows(result, scanpath, 1, aois->pdata[scanpath->stimulus_index], i);
    }
    return true;
}

static bool measure_by_scanpath(MetricsResult *result, const MetricsResult *previous, Job *job,
                                GError **error)
{
    const Cohort *cohort = result->base.cohort;
    if (!allocate_rows(result, cohort->set.count, error))
        return false;
    const bool is_reusable = previous && previous->options.by == METRICS_BY_SCANPATH &&
                             previous->options.target == result->options.target &&
                             cohorts_differ_only_in_selection(previous->base.cohort, cohort);
    for (int i = 0, next_index = 0; i < cohort->set.count; i++, result->row_count++) {
        const Scanpath *scanpath = &cohort->scanpaths[i];
        const int index =
            is_reusable ? cohort_seek_trial(previous->base.cohort, scanpath->trial, &next_index)
                        : -1;
        if (index < 0 && !continue_measuring(cohort, i, job, error))
            return false;
        result->keys[i] = (MetricsRowKey){i, AOI_NONE};
        result->rows[i] = index >= 0 ? previous->rows[index]
                                     : measure_scanpath(cohort, scanpath, result->options.target);
    }
    return true;
}

static void find_extreme_rows(MetricsResult *result)
{
    Metrics min = {0}, max = {0};
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        result->min_rows[metric] = result->max_rows[metric] = -1;
    for (int row = 0; row < result->row_count; row++)
        for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
            const double value = result->rows[row].values[metric];
            if (isnan(value))
                continue;
            if (result->min_rows[metric] < 0 || value < min.values[metric]) {
                result->min_rows[metric] = row;
                min.values[metric] = value;
            }
            if (result->max_rows[metric] < 0 || value > max.values[metric]) {
                result->max_rows[metric] = row;
                max.values[metric] = value;
            }
        }
}

const MetricsResult *run_metrics(const Cohort *cohort, const MetricsOptions *options, Job *job,
                                 GError **error)
{
    return update_metrics(NULL, cohort, options, job, error);
}

const MetricsResult *update_metrics(const MetricsResult *previous, const Cohort *cohort,
                                    const MetricsOptions *options, Job *job, GError **error)
{
    MetricsResult *result = result_new(sizeof *result, cohort, clear_metrics_result);
    result->options = *options;
    if (!(options->by == METRICS_BY_SCANPATH ? measure_by_scanpath(result, previous, job, error)
          : options->by == METRICS_BY_AOI    ? measure_by_aoi(result, error)
                                             : measure_by_both(result, job, error)))
        return finish_result(result, false);
    find_extreme_rows(result);
    return result;
}
