/* What the user has decided about each trial. Undo and `each` keep thousands of studies, so copies
 * share these until one is edited, and a few distinct states are stored only once. */
#pragma once

#include "study/region.h"

typedef struct {
    const char *criterion; /* the command that dropped it ("drop tracked<0.7"); NULL if selected */
    const char *reason;    /* in the user's words, or NULL */
    Point offset;          /* added to its coordinates, in pixels */
} TrialState;

typedef struct {
    guint len;
    TrialState *states;
    guint8 *indices; /* of each trial in `states`; NULL if that has an element for each */
    gatomicrefcount references;
} TrialStates;

TrialStates *trial_states_new(void);
TrialStates *trial_states_ref(TrialStates *states);
void trial_states_unref(TrialStates *states);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrialStates, trial_states_unref)

static inline const TrialState *trial_states_get(const TrialStates *states, guint trial)
{
    return &states->states[states->indices ? states->indices[trial] : trial];
}

/* These replace *states with an unshared copy if need be. New states are zeroed. */
void trial_states_set_size(TrialStates **states, guint count);
TrialState *trial_states_edit(TrialStates **states, guint trial);

/* Leaves a byte for each trial, unless there are over 256 distinct states. */
void trial_states_compact(TrialStates **states);
