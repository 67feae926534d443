#include "analysis/participant.h"

#include "base/error.h"
#include "methods/kernel/kernel.h"
#include "methods/spatial/density.h"

static void clear_participant_result(void *data)
{
    ParticipantResult *result = data;
    result_unref(result->timeline);
    for (int i = 0; i < result->scanpath_count; i++)
        g_free(result->full_names[i]);
    if (result->own)
        cohort_unref(result->own);
    if (result->peers)
        cohort_unref(result->peers);
}

static const Cohort *derive_peers(const Cohort *cohort, int trial, Job *job, GError **error)
{
    const TrialIndex *index = study_get_trial_index(cohort->study);
    if (study_get_stimulus_index(cohort->study) == index->entries[trial].stimulus)
        return cohort_ref(cohort);
    g_autoptr(Study) study = study_copy(cohort->study);
    return study_set_stimulus(study, trial_index_get_stimulus(index, trial), error)
               ? cohort_derive(study, COHORT_PAGE, job, error)
               : NULL;
}

static bool find_own_scanpath(ParticipantResult *result, GError **error)
{
    const Cohort *peers = result->peers;
    int index = 0;
    while (index < peers->set.count && peers->scanpaths[index].trial != result->options.trial)
        index++;
    if (index < peers->set.count) {
        result->own = cohort_ref(peers);
    } else {
        result->own = cohort_new_for_trial(peers->study, result->options.trial, error);
        index = 0;
    }
    if (!result->own)
        return false;
    result->scanpaths[0] = result->own->scanpaths[index];
    result->path = result->own->set.paths[index];
    result->similarities[0] = NAN;
    result->scanpath_count = 1;
    result->extent = compute_gaze_extent((ScanpathRange){result->own, index, 1});
    return true;
}

static void compare_metrics(ParticipantResult *result)
{
    const Cohort *peers = result->peers;
    const int count = MIN(peers->set.count, PARTICIPANT_MAX_REFERENCES);
    g_autofree Metrics *references = g_new(Metrics, count);
    for (gint64 i = 0; i < count; i++)
        references[i] =
            measure_scanpath(peers, &peers->scanpaths[i * peers->set.count / count], AOI_NONE);
    result->reference_count = count;
    result->norms = compute_metric_norms(references, count);
    result->metrics = measure_scanpath(result->own, &result->scanpaths[0], AOI_NONE);
    result->scores = compute_outlier_scores(&result->norms, &result->metrics);
}

/* Ties go to load order. */
static bool find_neighbours(ParticipantResult *result, Job *job, GError **error)
{
    const PathSet *set = &result->peers->set;
    if (result->path.length == 0 || set->count == 0)
        return true;
    g_autofree double *distances = g_new(double, set->count);
    if (!kernel_compare_one_to_many(&(Kernel){0}, &result->path, set, distances, job))
        return set_cancelled_error(error);
    for (int i = 0; i < set->count; i++)
        distances[i] = result->peers->scanpaths[i].trial == result->options.trial
                           ? INFINITY
                           : compute_relative_distance(distances[i], &result->path, &set->paths[i]);
    while (result->scanpath_count <= PARTICIPANT_MAX_NEIGHBOURS) {
        int nearest = 0;
        for (int i = 1; i < set->count; i++)
            nearest = distances[i] < distances[nearest] ? i : nearest;
        if (isinf(distances[nearest]))
            break;
        result->similarities[result->scanpath_count] = 1 - distances[nearest];
        result->scanpaths[result->scanpath_count++] = result->peers->scanpaths[nearest];
        distances[nearest] = INFINITY;
    }
    return true;
}

static bool describe_trial(ParticipantResult *result, Job *job, GError **error)
{
    if (!find_own_scanpath(result, error) || !find_neighbours(result, job, error))
        return false;
    compare_metrics(result);
    result->quality = cohort_measure_quality(result->own, &result->scanpaths[0]);
    for (int i = 0; i < result->scanpath_count && result->peers != result->base.cohort; i++)
        result->scanpaths[i].name = result->full_names[i] = trial_index_format_full_name(
            study_get_trial_index(result->peers->study), result->scanpaths[i].trial);
    const TimelineOptions options = {.scanpaths = result->scanpaths,
                                     .scanpath_count = result->scanpath_count,
                                     .fits_first = true};
    result->timeline = run_timeline(result->own, &options, job, error);
    return result->timeline;
}

const ParticipantResult *run_participant(const Cohort *cohort, const ParticipantOptions *options,
                                         Job *job, GError **error)
{
    ParticipantResult *result = result_new(sizeof *result, cohort, clear_participant_result);
    result->options = *options;
    result->state = study_get_trial_state(cohort->study, options->trial);
    result->peers = derive_peers(cohort, options->trial, job, error);
    if (!result->peers || !describe_trial(result, job, error))
        return finish_result(result, false);
    return result;
}
