#include "study/selection.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "study/trial_match.h"

#define DROP_PREFIX "drop "

bool selection_assign_group(Study *study, const char *const *words, const char *attribute,
                            const char *value, GError **error)
{
    g_auto(TrialMatch) match = {0};
    if (!match_trials(study, words, NULL, &match, error))
        return false;
    const bool *matched = match.matched;
    const TrialIndex *trial_index = study_get_trial_index(study);
    if (!memchr(matched, true, trial_index->count))
        return set_error(error, "No scanpath matches, so the group '%s' would be empty.", value);
    g_autoptr(GHashTable) not_wholly = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < trial_index->count; i++)
        if (!matched[i])
            g_hash_table_add(not_wholly, as_key(trial_index->entries[i].participant));
    for (int i = 0; i < trial_index->count; i++) {
        const char *participant = trial_index->entries[i].participant;
        if (matched[i] && !g_hash_table_contains(not_wholly, participant))
            study_set_attribute_value(study, participant, attribute, value);
        if (matched[i] && g_strcmp0(study_get_attribute_value(study, i, attribute), value) != 0)
            study_set_trial_attribute_value(study, i, attribute, value);
    }
    return true;
}

/* "novice, not P03": `before`, if any, then the words after `prefix`. */
static const char *format_label(const char *before, const char *prefix, const char *const *words)
{
    g_autoptr(GString) label = g_string_new(before);
    g_string_append_printf(label, before ? ", %s" : "%s", prefix);
    for (const char *const *word = words; *word; word++)
        g_string_append_printf(label, word == words ? "%s" : " %s", *word);
    return g_intern_string(label->str);
}

static bool is_dropped_after(SelectionChange change, bool was_dropped, bool is_matched)
{
    switch (change) {
    case SELECTION_ONLY:
        return !is_matched;
    case SELECTION_ADD:
        return was_dropped && !is_matched;
    case SELECTION_WITHIN:
        return was_dropped || !is_matched;
    default:
        return was_dropped || is_matched;
    }
}

static bool check_remainder(const Study *study, SelectionChange change, const bool *matched,
                            GError **error)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    const int stimulus = study_get_stimulus_index(study);
    bool remains_elsewhere = false;
    for (int i = 0; i < trial_index->count; i++) {
        if (is_dropped_after(change, study_is_dropped(study, i), matched[i]))
            continue;
        if (stimulus < 0 || trial_index->entries[i].stimulus == stimulus)
            return true;
        remains_elsewhere = true;
    }
    return set_error(error, "That would leave no scanpath on %s, so the selection is as it was.%s",
                     study_get_stimulus_name(study),
                     remains_elsewhere ? " Choose another stimulus first, or `stimulus all`." : "");
}

bool selection_is_exclusion(const char *criterion)
{
    return criterion && g_str_has_prefix(criterion, DROP_PREFIX);
}

bool selection_change(Study *study, const SelectionRequest *request, Job *job,
                      SelectionOutcome *outcome, GError **error)
{
    static const char *const label_prefixes[] = {[SELECTION_ONLY] = "",
                                                 [SELECTION_WITHIN] = "",
                                                 [SELECTION_ADD] = "plus ",
                                                 [SELECTION_DROP] = "not "};
    const SelectionChange change = request->change;
    g_auto(TrialMatch) match = {0};
    if (!match_trials(study, request->words, job, &match, error) ||
        !check_remainder(study, change, match.matched, error))
        return false;
    *outcome = (SelectionOutcome){.has_condition = match.has_condition,
                                  .missing_count = match.missing_count,
                                  .missing_attribute = match.missing_attribute};
    const bool is_drop = change == SELECTION_DROP;
    const char *criterion = format_label(NULL, is_drop ? DROP_PREFIX : "select ", request->words);
    const char *reason = g_intern_string(request->reason);
    bool is_any_dropped = false;
    for (int i = 0; i < study_get_trial_index(study)->count; i++) {
        TrialState *state = study_edit_trial_state(study, i);
        const bool was_dropped = state->criterion,
                   was_excluded = selection_is_exclusion(state->criterion);
        const bool is_dropped = is_dropped_after(change, was_dropped, match.matched[i]);
        outcome->changed_count += is_dropped != was_dropped;
        outcome->restored_count += was_excluded && !is_dropped;
        is_any_dropped |= is_dropped;
        if (!is_dropped)
            state->criterion = state->reason = NULL;
        else if (!was_dropped || (is_drop && match.matched[i] && !was_excluded))
            state->criterion = criterion;
        if (reason && match.matched[i] && (!state->reason || state->criterion == criterion))
            state->reason = reason;
    }
    if (!is_any_dropped)
        study->selection = NULL;
    else if (change == SELECTION_ONLY || outcome->changed_count > 0)
        study->selection = format_label(change == SELECTION_ONLY ? NULL : study->selection,
                                        label_prefixes[change], request->words);
    return true;
}

void study_select_all(Study *study)
{
    for (int i = 0; i < (int)study->trial_states->len; i++) {
        TrialState *state = study_edit_trial_state(study, i);
        state->criterion = state->reason = NULL;
    }
    study->selection = NULL;
}

/* Whether each stimulus has one value, and they are not all the same. */
static bool varies_only_between_stimuli(const Study *study, const char *attribute)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    g_autofree const char **values = g_new0(const char *, trial_index->stimuli->len + 1);
    const char *first = NULL;
    bool varies = false;
    for (int i = 0; i < trial_index->count; i++) {
        const char *value = study_get_attribute_value(study, i, attribute);
        const char **of_stimulus = &values[trial_index->entries[i].stimulus];
        if (!value)
            continue;
        if (*of_stimulus && strcmp(*of_stimulus, value) != 0)
            return false;
        *of_stimulus = value;
        first = first ? first : value;
        varies |= strcmp(first, value) != 0;
    }
    return varies;
}

bool study_restrict(Study *study, const char *attribute, const char *value)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    const bool is_stimulus =
        strcmp(attribute, "stimulus") == 0 && !study_find_attribute(study, attribute);
    const bool chooses_stimuli = !study->is_stimulus_restricted &&
                                 (is_stimulus || varies_only_between_stimuli(study, attribute));
    const int current = chooses_stimuli ? -1 : study_get_stimulus_index(study);
    g_autofree bool *matched = g_new0(bool, trial_index->count + 1);
    int stimulus = -1;
    bool is_on_several = false;
    for (int i = 0; i < trial_index->count; i++) {
        const int own = trial_index->entries[i].stimulus;
        matched[i] = !study_is_dropped(study, i) &&
                     g_strcmp0(study_get_attribute_value(study, i, attribute), value) == 0;
        if (matched[i] && (current < 0 || own == current)) {
            is_on_several |= stimulus >= 0 && own != stimulus;
            stimulus = own;
        }
    }
    if (stimulus < 0)
        return false;
    if (chooses_stimuli)
        study_set_stimulus(
            study, is_on_several ? ALL_STIMULI : trial_index->stimuli->pdata[stimulus], NULL);
    study->is_stimulus_restricted |= is_stimulus;
    if (is_stimulus)
        return true;
    g_autofree char *condition = g_strconcat(attribute, "=", value, NULL);
    const char *criterion = format_label(NULL, "select ", (const char *[]){condition, NULL});
    for (int i = 0; i < trial_index->count; i++)
        if (!matched[i] && !study_is_dropped(study, i))
            study_edit_trial_state(study, i)->criterion = criterion;
    trial_states_compact(&study->trial_states);
    study->selection = format_label(
        study->selection, "", (const char *[]){g_ascii_isalpha(*value) ? value : condition, NULL});
    return true;
}

char *selection_describe(const Study *study)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    int stimulus = study_get_stimulus_index(study);
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) dropped = g_ptr_array_new_with_free_func(g_free);
    /* The first of several trials is P01-1, since P01 would mean them all. */
    g_autoptr(GHashTable) repeated = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < trial_index->count; i++) {
        const TrialIndexEntry *entry = &trial_index->entries[i];
        if (entry->stimulus == stimulus && strcmp(entry->name, entry->participant) != 0)
            g_hash_table_add(repeated, as_key(entry->participant));
    }
    for (int i = 0; i < trial_index->count; i++) {
        const char *name = trial_index->entries[i].name;
        if (stimulus < 0 || trial_index->entries[i].stimulus == stimulus)
            g_ptr_array_add(
                study_is_dropped(study, i) ? dropped : kept,
                stimulus < 0
                    ? trial_index_format_full_name(trial_index, i)
                    : g_strconcat(name, g_hash_table_contains(repeated, name) ? "-1" : "", NULL));
    }
    if (dropped->len == 0)
        return kept->len == 1 ? g_strdup("The one scanpath is selected.")
                              : g_strdup_printf("All %u scanpaths are selected.", kept->len);
    const GPtrArray *listed = kept->len > 0 && kept->len <= dropped->len ? kept : dropped;
    g_autofree char *names = text_join_list((const char *const *)listed->pdata, listed->len, 6);
    return g_strdup_printf("%u of %u scanpaths %s selected: %s%s.", kept->len,
                           kept->len + dropped->len, kept->len == 1 ? "is" : "are",
                           listed == dropped ? "all but " : "", names);
}

static void clear_exclusion(void *exclusion)
{
    g_array_unref(((Exclusion *)exclusion)->trials);
}

GArray *selection_list_exclusions(const Study *study)
{
    GArray *exclusions = g_array_new(false, false, sizeof(Exclusion));
    g_array_set_clear_func(exclusions, clear_exclusion);
    for (int trial = 0; trial < (int)study->trial_states->len; trial++) {
        const TrialState *state = study_get_trial_state(study, trial);
        if (!state->criterion)
            continue;
        const Exclusion *listed = (const Exclusion *)(void *)exclusions->data;
        int index = (int)exclusions->len - 1;
        while (index >= 0 && (listed[index].criterion != state->criterion ||
                              listed[index].reason != state->reason))
            index--;
        if (index < 0) {
            index = (int)exclusions->len;
            const Exclusion exclusion = {state->criterion, state->reason,
                                         g_array_new(false, false, sizeof(int))};
            g_array_append_val(exclusions, exclusion);
        }
        g_array_append_val(g_array_index(exclusions, Exclusion, index).trials, trial);
    }
    return exclusions;
}

char *exclusion_format_names(const Study *study, const Exclusion *exclusion, int max_names)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    const GArray *trials = exclusion->trials;
    g_autoptr(GHashTable) partly_kept = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0, next = 0; i < trial_index->count; i++) {
        if (next < (int)trials->len && g_array_index(trials, int, next) == i)
            next++;
        else
            g_hash_table_add(partly_kept, as_key(trial_index->entries[i].participant));
    }
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < trials->len; i++) {
        const int trial = g_array_index(trials, int, i);
        void *participant = as_key(trial_index->entries[trial].participant);
        if (g_hash_table_contains(partly_kept, participant))
            g_ptr_array_add(names, trial_index_format_full_name(trial_index, trial));
        else if (g_hash_table_add(listed, participant))
            g_ptr_array_add(names, g_strdup(participant));
    }
    return text_join_list((const char *const *)names->pdata, names->len, max_names);
}
