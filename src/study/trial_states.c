#include "study/trial_states.h"

enum {
    MAX_DISTINCT_STATES = G_MAXUINT8 + 1,
};

static TrialStates *create_states(guint count, TrialState *values)
{
    TrialStates *states = g_new(TrialStates, 1);
    *states = (TrialStates){count, values};
    g_atomic_ref_count_init(&states->references);
    return states;
}

TrialStates *trial_states_new(void)
{
    return create_states(0, NULL);
}

TrialStates *trial_states_ref(TrialStates *states)
{
    g_atomic_ref_count_inc(&states->references);
    return states;
}

void trial_states_unref(TrialStates *states)
{
    if (!g_atomic_ref_count_dec(&states->references))
        return;
    g_free(states->states);
    g_free(states->indices);
    g_free(states);
}

static void expand_states(TrialStates **states, guint count)
{
    g_autoptr(TrialStates) old = *states;
    TrialState *values = g_new(TrialState, count);
    for (guint i = 0; i < count; i++)
        values[i] = i < old->len ? *trial_states_get(old, i) : (TrialState){0};
    *states = create_states(count, values);
}

void trial_states_set_size(TrialStates **states, guint count)
{
    expand_states(states, count);
    trial_states_compact(states);
}

TrialState *trial_states_edit(TrialStates **states, guint trial)
{
    if ((*states)->indices || !g_atomic_ref_count_compare(&(*states)->references, 1))
        expand_states(states, (*states)->len);
    return &(*states)->states[trial];
}

static bool are_states_equal(const TrialState *a, const TrialState *b)
{
    return a->criterion == b->criterion && a->reason == b->reason && a->offset.x == b->offset.x &&
           a->offset.y == b->offset.y;
}

void trial_states_compact(TrialStates **states)
{
    const guint count = (*states)->len;
    TrialState distinct[MAX_DISTINCT_STATES];
    g_autofree guint8 *indices = g_new(guint8, count);
    guint distinct_count = 0;
    for (guint trial = 0; trial < count; trial++) {
        const TrialState *state = trial_states_get(*states, trial);
        guint index = 0;
        while (index < distinct_count && !are_states_equal(&distinct[index], state))
            index++;
        if (index == MAX_DISTINCT_STATES)
            return;
        if (index == distinct_count)
            distinct[distinct_count++] = *state;
        indices[trial] = index;
    }
    trial_states_unref(*states);
    *states = create_states(count, g_memdup2(distinct, distinct_count * sizeof *distinct));
    (*states)->indices = g_steal_pointer(&indices);
}
