#include "study/quality.h"

#include <string.h>

#include "base/error.h"
#include "study/cohort_build.h"
#include "study/trial_filter.h"

const char *const quality_figure_names[QUALITY_FIGURE_COUNT] = {"tracked", "outside", "sampling_hz",
                                                                "longest_gap"};

int find_quality_figure(const char *name)
{
    for (int figure = 0; figure < QUALITY_FIGURE_COUNT; figure++)
        if (strcmp(name, quality_figure_names[figure]) == 0)
            return figure;
    return -1;
}

double get_quality_figure(const TrialQuality *quality, QualityFigure figure)
{
    return (const double[]){quality->tracked, quality->outside, quality->sampling_hz,
                            quality->longest_gap}[figure];
}

/* A fixation of unknown duration leaves both figures unknown, and one of unknown start the gap. */
static void measure_fixations(const TrialIndexEntry *entry, Eye eye, TrialQuality *quality)
{
    double fixation_time = 0, previous_end = 0, longest_gap = 0;
    bool has_times = true;
    for (int i = 0; i < entry->trial->length; i++) {
        const Fixation *fixation = &entry->trial->fixations[i];
        if (!fixation_matches_eye(fixation, eye))
            continue;
        fixation_time += fixation->duration;
        has_times &= !isnan(fixation->start + fixation->duration);
        longest_gap = MAX(fixation->start - previous_end, longest_gap);
        previous_end = MAX(fixation->start + fixation->duration, previous_end);
    }
    if (entry->end > 0 && !isnan(fixation_time))
        quality->tracked = fmin(fixation_time / entry->end, 1);
    if (has_times)
        quality->longest_gap = fmax(longest_gap, entry->end - previous_end);
}

static double measure_outside(const Cohort *cohort, const Scanpath *scanpath)
{
    if (cohort->alphabet.count == 0 || scanpath->length == 0 ||
        ((const CohortStore *)cohort)->counts.needs_screen)
        return NAN;
    int outside_count = 0;
    for (int i = 0; i < scanpath->length; i++)
        outside_count += scanpath->hits[i] == cohort->outside;
    return (double)outside_count / scanpath->length;
}

TrialQuality cohort_measure_quality(const Cohort *cohort, const Scanpath *scanpath)
{
    const TrialIndexEntry *entry = &study_get_trial_index(cohort->study)->entries[scanpath->trial];
    const RecordingFacts *facts = entry->trial->recording;
    TrialQuality quality = {NAN, facts->sample_count > 0, measure_outside(cohort, scanpath),
                            facts->sampling_hz > 0 ? facts->sampling_hz : NAN, NAN};
    if (quality.is_from_samples) {
        quality.tracked = (double)facts->valid_sample_count / (double)facts->sample_count;
        quality.longest_gap = facts->longest_gap;
    } else if (entry->trial->fixations) {
        measure_fixations(entry, get_trial_eye(cohort->study, entry), &quality);
    }
    return quality;
}

TrialQuality *study_compute_quality(const Study *study, const bool *is_needed, Job *job,
                                    GError **error)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    g_autofree TrialQuality *qualities = g_new0(TrialQuality, trial_index->count + 1);
    g_autoptr(Study) unselected = study_copy(study);
    study_set_setting(unselected, SETTING_BINS, NULL, NULL);
    const GPtrArray *stimuli = trial_index->stimuli;
    g_autofree bool *has_needed_trial = g_new0(bool, stimuli->len + 1);
    unselected->selection = NULL;
    for (int i = 0; i < trial_index->count; i++) {
        const bool is_kept = !is_needed || is_needed[i];
        has_needed_trial[trial_index->entries[i].stimulus] |= is_kept;
        if (is_kept == study_is_dropped(study, i))
            study_edit_trial_state(unselected, i)->criterion = is_kept ? NULL : "select";
    }
    for (guint i = 0; i < stimuli->len; i++) {
        if (!has_needed_trial[i])
            continue;
        if (!job_continue(job, "Measuring quality", (double)i / stimuli->len)) {
            set_cancelled_error(error);
            return NULL;
        }
        study_set_stimulus(unselected, stimuli->pdata[i], NULL);
        g_autoptr(CohortRef) cohort =
            cohort_derive(unselected, COHORT_PAGE, &(Job){.parent = job}, error);
        if (!cohort)
            return NULL;
        for (const Scanpath *scanpath = cohort->scanpaths;
             scanpath < cohort->scanpaths + cohort->set.count; scanpath++)
            qualities[scanpath->trial] = cohort_measure_quality(cohort, scanpath);
    }
    return g_steal_pointer(&qualities);
}
