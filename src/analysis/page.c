#include "analysis/page.h"

#include "base/error.h"
#include "methods/spatial/aoi_order.h"

static void clear_page_result(void *data)
{
    PageResult *result = data;
    path_clear(&result->options.path);
    g_free(result->metrics);
    g_free(result->shares.percents);
    g_free(result->reading_order);
    g_free(result->density.values);
    result_unref(result->before_offset);
}

static bool find_extent(PageResult *result, GError **error)
{
    const Cohort *cohort = result->base.cohort;
    const Box aois = compute_aoi_bounds(&cohort->alphabet);
    const bool shows_gaze =
        result->options.layer == LAYER_GAZE || result->options.layer == LAYER_HEAT;
    ScanpathRange viewers = result->viewers;
    viewers.count = shows_gaze ? viewers.count : 0;
    result->extent = compute_gaze_extent(viewers);
    if (shows_gaze && cohort->normalised && aois.x + aois.width > 2)
        return set_error(error,
                         "The AoIs are in pixels, but the fixations are shares of the screen. "
                         "Give its size, as in `set screen 1920x1080`.");
    if (!isfinite(result->extent.width + result->extent.height) ||
        (!shows_gaze && cohort->alphabet.count > 0 && isnan(aois.x)))
        return set_error(error,
                         "These AoIs have names, but no positions on a page. Type `aois FILE` to "
                         "give them some, or `sample shop` for a study that has them.");
    return true;
}

static bool find_path(PageResult *result, Job *job, GError **error)
{
    PageOptions *options = &result->options;
    CommonQuery query = common_query_from_cohort(result->base.cohort);
    query.support = options->support;
    if (options->method) {
        CommonPath common;
        if (!common_expect_support(options->method, options->support, error) ||
            !common_find(options->method, &query, job, &common, error))
            return false;
        path_clear(&options->path);
        options->path = common.path;
    }
    result->support_count = path_count_support(query.set, &options->path);
    return true;
}

static void measure_viewers(PageResult *result)
{
    const Cohort *cohort = result->base.cohort;
    const ScanpathRange viewers = result->viewers;
    const int aoi_count = cohort->alphabet.count;
    result->metrics = g_new(Metrics, aoi_count);
    compute_aoi_metrics(cohort, viewers.first, viewers.count, result->metrics);
    result->shares = compute_dwell_shares(result->metrics, aoi_count);
    result->reading_order = sort_aois_in_reading_order(&cohort->alphabet);

    double total = 0, in_aois = 0;
    for (int i = viewers.first; i < viewers.first + viewers.count; i++) {
        total += cohort->scanpaths[i].length;
        result->moved_count += scanpath_has_offset(&cohort->scanpaths[i]);
    }
    for (int aoi = 0; aoi < aoi_count; aoi++)
        if (aoi != cohort->outside)
            in_aois += fmax(result->metrics[aoi].values[METRIC_FIXATIONS], 0);
    result->percent_in_aois = aoi_count > 0 && total > 0 ? 100 * in_aois / total : NAN;
}

static PageResult *create_page_result(const Cohort *cohort, const PageOptions *options,
                                      GError **error)
{
    const Scanpath *scanpath = options->scanpath;
    PageResult *result = result_new(sizeof *result, cohort, clear_page_result);
    result->options = *options;
    result->options.path = path_copy(&options->path);
    result->viewers = (ScanpathRange){cohort, scanpath ? (int)(scanpath - cohort->scanpaths) : 0,
                                      scanpath ? 1 : cohort->set.count};
    if (!find_extent(result, error)) {
        result_unref(result);
        return NULL;
    }
    measure_viewers(result);
    return result;
}

static void finish_layer(PageResult *result)
{
    const Scanpath *scanpath = result->options.scanpath;
    if (result->options.layer == LAYER_HEAT)
        result->density = compute_gaze_density(result->viewers, result->extent);
    for (int i = 0; result->options.layer == LAYER_GAZE && i < scanpath->length; i++)
        result->off_page_count +=
            !box_contains(&result->extent, get_gaze_point(result->base.cohort, scanpath, i), 0);
}

/* Both pictures get the same extent. */
static bool add_page_before_offset(PageResult *result, Job *job, GError **error)
{
    g_autoptr(Study) study = study_copy(result->base.cohort->study);
    for (int trial = 0; trial < study_get_trial_index(study)->count; trial++)
        study_edit_trial_state(study, trial)->offset = (Point){0, 0};
    PageOptions options = result->options;
    g_autoptr(CohortRef) cohort = options.scanpath
                                      ? cohort_new_for_trial(study, options.scanpath->trial, error)
                                      : cohort_derive(study, COHORT_PAGE, job, error);
    options.scanpath = options.scanpath && cohort ? cohort->scanpaths : NULL;
    PageResult *before = cohort ? create_page_result(cohort, &options, error) : NULL;
    if (!before)
        return false;
    before->extent = result->extent = box_union(result->extent, before->extent);
    finish_layer(before);
    result->before_offset = before;
    return true;
}

const PageResult *run_page(const Cohort *cohort, const PageOptions *options, Job *job,
                           GError **error)
{
    PageResult *result = create_page_result(cohort, options, error);
    if (!result)
        return NULL;
    if (!(job_continue(job, "Drawing the page", 0.5) || set_cancelled_error(error)) ||
        (options->layer == LAYER_PATH
             ? !find_path(result, job, error)
             : result->moved_count > 0 && !add_page_before_offset(result, job, error))) {
        result_unref(result);
        return NULL;
    }
    finish_layer(result);
    return result;
}
