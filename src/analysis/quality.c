#include "analysis/quality.h"

#include <gsl/gsl_statistics_double.h>

#include "base/error.h"

static void clear_quality_result(void *data)
{
    QualityResult *result = data;
    g_array_unref(result->exclusions);
    g_array_unref(result->participants);
    g_ptr_array_unref(result->selected);
    g_ptr_array_unref(result->excluded);
    g_array_unref(result->trials);
    g_string_chunk_free(result->strings);
}

/* A selected trial has its name in the cohort. */
static void collect_trials(QualityResult *result)
{
    const Cohort *cohort = result->base.cohort;
    const TrialIndex *index = study_get_trial_index(cohort->study);
    const int stimulus = study_get_stimulus_index(cohort->study);
    for (int trial = 0, next = 0; trial < index->count; trial++) {
        const TrialIndexEntry *entry = &index->entries[trial];
        const TrialState *state = study_get_trial_state(cohort->study, trial);
        if ((stimulus >= 0 && entry->stimulus != stimulus) ||
            (state->criterion && !selection_is_exclusion(state->criterion)))
            continue;
        QualityTrial row = {{entry->name, entry->participant,
                             trial_index_get_stimulus(index, trial), .trial = trial},
                            .state = state};
        if (next < cohort->set.count && cohort->scanpaths[next].trial == trial) {
            row.scanpath.name = cohort->scanpaths[next++].name;
        } else if (stimulus < 0) {
            g_autofree char *name = trial_index_format_full_name(index, trial);
            row.scanpath.name = g_string_chunk_insert(result->strings, name);
        }
        g_array_append_val(result->trials, row);
    }
    for (guint i = 0; i < result->trials->len; i++) {
        QualityTrial *row = &g_array_index(result->trials, QualityTrial, i);
        g_ptr_array_add(row->state->criterion ? result->excluded : result->selected, row);
    }
}

static bool measure_trials(QualityResult *result, const QualityResult *previous, Job *job,
                           GError **error)
{
    const Cohort *cohort = result->base.cohort;
    const bool is_reusable =
        previous && cohorts_differ_only_in_selection(previous->base.cohort, cohort);
    const QualityTrial *known = is_reusable ? (const QualityTrial *)previous->trials->data : NULL;
    const guint known_count = is_reusable ? previous->trials->len : 0;
    QualityTrial *rows = (QualityTrial *)result->trials->data;
    g_autofree bool *is_needed = g_new0(bool, study_get_trial_index(cohort->study)->count + 1);
    for (guint i = 0, next = 0; i < result->trials->len; i++) {
        while (next < known_count && known[next].scanpath.trial < rows[i].scanpath.trial)
            next++;
        if (next < known_count && known[next].scanpath.trial == rows[i].scanpath.trial)
            rows[i].quality = known[next].quality;
        else
            is_needed[rows[i].scanpath.trial] = true;
    }
    g_autofree TrialQuality *qualities =
        study_compute_quality(cohort->study, is_needed, job, error);
    for (guint i = 0; qualities && i < result->trials->len; i++)
        if (is_needed[rows[i].scanpath.trial])
            rows[i].quality = qualities[rows[i].scanpath.trial];
    return qualities;
}

/* Of the trials in which the figure is known; NAN if there is none. */
static double compute_statistic(const GPtrArray *trials, QualityFigure figure, bool is_median)
{
    g_autofree double *values = g_new(double, trials->len);
    size_t count = 0;
    for (guint i = 0; i < trials->len; i++) {
        values[count] =
            get_quality_figure(&((const QualityTrial *)trials->pdata[i])->quality, figure);
        count += !isnan(values[count]);
    }
    if (count == 0)
        return NAN;
    return is_median ? gsl_stats_median(values, 1, count) : gsl_stats_mean(values, 1, count);
}

static const QualityTrial *find_worst_trial(const GPtrArray *trials)
{
    const QualityTrial *worst = NULL;
    for (guint i = 0; i < trials->len; i++) {
        const QualityTrial *trial = trials->pdata[i];
        if (!worst || trial->quality.tracked < worst->quality.tracked ||
            isnan(worst->quality.tracked))
            worst = trial;
    }
    return worst;
}

static QualityParticipant summarise_participant(const GPtrArray *trials)
{
    QualityParticipant participant = {
        find_worst_trial(trials), (int)trials->len,
        .quality = {.tracked = compute_statistic(trials, QUALITY_TRACKED, false),
                    .outside = compute_statistic(trials, QUALITY_OUTSIDE, false),
                    .sampling_hz = NAN,
                    .longest_gap = NAN}};
    TrialQuality *quality = &participant.quality;
    for (guint i = 0; i < trials->len; i++) {
        const QualityTrial *trial = trials->pdata[i];
        participant.excluded_count += trial->state->criterion != NULL;
        quality->sampling_hz = fmin(quality->sampling_hz, trial->quality.sampling_hz);
        quality->longest_gap = fmax(quality->longest_gap, trial->quality.longest_gap);
    }
    return participant;
}

static void group_by_participant(QualityResult *result)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < result->trials->len; i++) {
        QualityTrial *trial = &g_array_index(result->trials, QualityTrial, i);
        GPtrArray *group = g_hash_table_lookup(by_name, trial->scanpath.participant);
        if (!group) {
            g_ptr_array_add(groups, group = g_ptr_array_new());
            g_hash_table_insert(by_name, as_key(trial->scanpath.participant), group);
        }
        g_ptr_array_add(group, trial);
    }
    for (guint i = 0; i < groups->len; i++) {
        const QualityParticipant participant = summarise_participant(groups->pdata[i]);
        g_array_append_val(result->participants, participant);
    }
}

static void summarise_selected(QualityResult *result)
{
    for (guint i = 0; i < result->selected->len; i++) {
        const TrialQuality *quality = &((const QualityTrial *)result->selected->pdata[i])->quality;
        result->sampled_count += quality->is_from_samples;
        result->timed_count += !quality->is_from_samples && !isnan(quality->tracked);
    }
    result->median_tracked = compute_statistic(result->selected, QUALITY_TRACKED, true);
    result->mean_outside = compute_statistic(result->selected, QUALITY_OUTSIDE, false);
    result->worst_trial = isnan(result->median_tracked) ? NULL : find_worst_trial(result->selected);
}

const QualityResult *run_quality(const QualityResult *previous, const Cohort *cohort, Job *job,
                                 GError **error)
{
    QualityResult *result = result_new(sizeof *result, cohort, clear_quality_result);
    result->trials = g_array_sized_new(false, false, sizeof(QualityTrial), cohort->set.count);
    result->selected = g_ptr_array_new();
    result->excluded = g_ptr_array_new();
    result->participants = g_array_new(false, false, sizeof(QualityParticipant));
    result->exclusions = selection_list_exclusions(cohort->study);
    result->strings = g_string_chunk_new(1024);
    collect_trials(result);
    if (!measure_trials(result, previous, job, error))
        return finish_result(result, false);
    group_by_participant(result);
    summarise_selected(result);
    return finish_result(result,
                         job_continue(job, "Measuring quality", 1) || set_cancelled_error(error));
}
