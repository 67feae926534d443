#include "analysis/tpatterns.h"

#include "base/error.h"

enum {
    MIN_OCCURRENCES = 3,
};

static int compare_tpatterns(const void *a, const void *b, void *context)
{
    const TPattern *first = *(const TPattern *const *)a, *second = *(const TPattern *const *)b;
    const int support = second->support - first->support;
    const int length = second->aois.length - first->aois.length;
    const MineOrder order = *(const MineOrder *)context;
    if (order == MINE_BY_NAME || (support == 0 && length == 0))
        return path_compare(&first->aois, &second->aois);
    return length == 0 || (order == MINE_BY_SUPPORT && support != 0) ? support : length;
}

static GPtrArray *filter_tpatterns(const GPtrArray *all, int min_length)
{
    GPtrArray *patterns = g_ptr_array_new();
    for (guint i = 0; all && i < all->len; i++) {
        TPattern *pattern = all->pdata[i];
        if (pattern->parts[0] && !pattern->absorbed && pattern->aois.length >= min_length)
            g_ptr_array_add(patterns, pattern);
    }
    return patterns;
}

static int count_shuffled_tpatterns(const TPatternsResult *result, TQuery query, Job *job)
{
    const Study *study = result->base.cohort->study;
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)study->settings[SETTING_SEED].number);
    g_autoptr(GArray) events = g_array_copy(result->events);
    events_shuffle(events, random);
    query.events = (const VisitEvent *)events->data;
    g_autoptr(GPtrArray) all = job_is_cancelled(job) ? NULL : tpatterns_find(&query, job);
    g_autoptr(GPtrArray) patterns = filter_tpatterns(all, result->effective.min_length);
    return (int)patterns->len;
}

static void clear_tpatterns_result(void *data)
{
    TPatternsResult *result = data;
    result_unref(result->timeline);
    g_array_unref(result->events);
    g_clear_pointer(&result->all, g_ptr_array_unref);
    g_ptr_array_unref(result->patterns);
}

const TPatternsResult *run_tpatterns(const Cohort *cohort, const TPatternsOptions *options,
                                     Job *job, GError **error)
{
    const TimelineResult *timeline = run_timeline(cohort, &(TimelineOptions){0}, job, error);
    if (!timeline)
        return NULL;
    TPatternsResult *result = result_new(sizeof *result, cohort, clear_tpatterns_result);
    result->options = *options;
    result->effective = options->bounds;
    result->timeline = timeline;
    result->unit = timeline->is_timed ? options->unit : 1;
    TQuery query = {
        .aoi_count = cohort->set.aoi_count,
        .free = options->has_free_interval,
        .alpha = options->alpha,
        .min_count = MIN_OCCURRENCES,
        .min_support = compute_min_support(cohort->set.count, options->bounds.percent),
        .max_length = options->bounds.max_length,
        .limit = options->bounds.limit,
    };
    result->events = visit_events_new(cohort, options->unit, &query.span);
    query.events = (const VisitEvent *)result->events->data;
    query.event_count = (int)result->events->len;
    result->all = tpatterns_find(&query, job);
    result->effective.max_length = query.max_length;
    result->patterns = filter_tpatterns(result->all, options->bounds.min_length);
    g_ptr_array_sort_with_data(result->patterns, compare_tpatterns, &result->effective.order);
    if (!job_is_cancelled(job))
        result->shuffled_count = count_shuffled_tpatterns(result, query, job);
    if (!job_is_cancelled(job))
        return result;
    result_unref(result);
    set_cancelled_error(error);
    return NULL;
}
