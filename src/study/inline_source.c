/* The part of study.h that takes typed paths. */
#include "study/study.h"

#include <string.h>

#include "base/error.h"
#include "base/limits.h"

#define TYPED "typed"

static bool is_typed(const Source *source)
{
    return !source->file && source->kind == SOURCE_STRINGS && source->regions->len == 0 &&
           g_strcmp0(source->format, TYPED) == 0;
}

/* Moves the paths typed just before into the new source, so that many make one and not many. */
static void adopt_inline_trials(Study *study, Source *source)
{
    const Source *last =
        study->sources->len ? study->sources->pdata[study->sources->len - 1] : NULL;
    if (!last || !is_typed(last))
        return;
    for (guint i = 0; i < last->aoi_names->len; i++)
        source_add_aoi_name(source, last->aoi_names->pdata[i]);
    for (guint i = 0; i < last->trials->len; i++) {
        Trial trial = g_array_index(last->trials, Trial, i);
        trial.source_aoi_indices = g_memdup2(trial.source_aoi_indices, trial.length * sizeof(Aoi));
        source_add_trial(source, trial);
    }
    trial_states_set_size(&study->trial_states, study->trial_states->len - last->trials->len);
    g_ptr_array_remove_index(study->sources, study->sources->len - 1);
}

bool study_add_path(Study *study, const char *participant, const char *const *aois, GError **error)
{
    g_autoptr(Source) source = source_new(NULL);
    source->format = TYPED;
    Trial trial = {participant,
                   .stimulus = source_intern(source, study_get_stimulus_index(study) < 0
                                                         ? TYPED
                                                         : study_get_stimulus_name(study))};
    while (aois[trial.length])
        trial.length++;
    g_autoptr(TrialStates) states = trial_states_ref(study->trial_states);
    adopt_inline_trials(study, source);

    trial.source_aoi_indices = g_new(Aoi, trial.length + 1);
    for (int i = 0; i < trial.length; i++)
        trial.source_aoi_indices[i] =
            source_add_aoi_name(source, study_get_aoi_name_in_source(study, aois[i]));
    source_add_trial(source, trial);
    if (source->aoi_names->len == LIMIT_AOIS)
        return set_error(error, "Typed paths must have fewer than %d different AoIs.", LIMIT_AOIS);
    if (!study_add_source(study, source, error))
        return false;
    for (guint i = 0; i < states->len; i++)
        *study_edit_trial_state(study, i) = *trial_states_get(states, i);
    return true;
}
