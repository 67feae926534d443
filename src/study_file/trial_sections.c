/* `exclusions`, `dropped` and `offsets`, which name trials by stimulus and then by name. */
#include "base/text.h"
#include "study/selection.h"
#include "study_file/sections.h"

/* NULL if the data has no such trial. */
static TrialState *find_trial_state(StudyReader *reader, const char *stimulus, const char *name)
{
    const TrialIndex *trial_index = study_get_trial_index(reader->study);
    if (!reader->trials_by_name) {
        reader->trials_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (int i = 0; i < trial_index->count; i++)
            g_hash_table_insert(reader->trials_by_name,
                                g_strconcat(trial_index->entries[i].name, "\n",
                                            trial_index_get_stimulus(trial_index, i), NULL),
                                GINT_TO_POINTER(i + 1));
    }
    g_autofree char *key = g_strconcat(name, "\n", stimulus, NULL);
    const int number = GPOINTER_TO_INT(g_hash_table_lookup(reader->trials_by_name, key));
    return number > 0 ? study_edit_trial_state(reader->study, number - 1) : NULL;
}

static void warn_of_missing(StudyReader *reader, int count, const char *verb, const char *stimulus)
{
    if (count > 0)
        add_reader_notice(reader, "The data lacks %d scanpath%s that the study %s on %s.", count,
                          get_plural_suffix(count), verb, stimulus);
}

/* `names` is the list for one stimulus. */
static bool drop_names(StudyReader *reader, const YamlNode *names, const char *criterion,
                       const char *reason, GError **error)
{
    if (!yaml_node_expect(names, NODE_LIST, error) || !expect_texts(names, error))
        return false;
    int missing_count = 0;
    for (int i = 0; i < names->count; i++) {
        TrialState *state = find_trial_state(reader, names->key, names->children[i].text);
        if (state)
            *state =
                (TrialState){g_intern_string(criterion), g_intern_string(reason), state->offset};
        missing_count += !state;
    }
    warn_of_missing(reader, missing_count, "drops", names->key);
    return true;
}

bool read_dropped(StudyReader *reader, const YamlNode *node, GError **error)
{
    return drop_names(reader, node, "not selected", NULL, error);
}

bool read_exclusion(StudyReader *reader, const YamlNode *node, GError **error)
{
    const YamlNode *criterion, *reason, *stimuli;
    if (!yaml_node_expect_keys(node, "criterion|reason|scanpaths", error) ||
        !yaml_node_get_optional(node, "criterion", NODE_TEXT, &criterion, error) ||
        !yaml_node_get_optional(node, "reason", NODE_TEXT, &reason, error) ||
        !yaml_node_get_optional(node, "scanpaths", NODE_MAP, &stimuli, error))
        return false;
    if (!criterion || !stimuli)
        return yaml_node_set_error(node, error, "an exclusion needs a criterion and scanpaths.");
    for (int i = 0; i < stimuli->count; i++)
        if (!drop_names(reader, &stimuli->children[i], criterion->text,
                        reason ? reason->text : NULL, error))
            return false;
    return true;
}

bool read_offsets(StudyReader *reader, const YamlNode *node, GError **error)
{
    int missing_count = 0;
    for (int i = 0; i < node->count; i++) {
        double offset[2] = {0};
        if (!read_numbers(&node->children[i], offset, 2, error))
            return false;
        TrialState *state = find_trial_state(reader, node->key, node->children[i].key);
        if (state)
            state->offset = (Point){offset[0], offset[1]};
        missing_count += !state;
    }
    warn_of_missing(reader, missing_count, "offsets", node->key);
    return true;
}

static int compare_by_stimulus(const void *a, const void *b, void *trial_index)
{
    const TrialIndexEntry *entries = ((const TrialIndex *)trial_index)->entries;
    return entries[*(const int *)a].stimulus - entries[*(const int *)b].stimulus;
}

/* A map from each stimulus to its trials' names, or to their names and offsets. It sorts `trials`.
 */
static void write_trials(Emitter *out, const char *key, const Study *study, GArray *trials,
                         bool with_offsets)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    g_array_sort_with_data(trials, compare_by_stimulus, study->trial_index);
    emit_open(out, key, EMIT_MAP);
    for (int i = 0, stimulus = -1; i < (int)trials->len; i++) {
        const int trial = g_array_index(trials, int, i);
        const TrialIndexEntry *entry = &trial_index->entries[trial];
        if (entry->stimulus != stimulus) {
            if (i > 0)
                emit_close(out);
            emit_open(out, trial_index_get_stimulus(trial_index, trial),
                      with_offsets ? EMIT_MAP : EMIT_INLINE_LIST);
        }
        stimulus = entry->stimulus;
        const Point offset = study_get_trial_state(study, trial)->offset;
        if (with_offsets)
            emit_numbers(out, entry->name, (double[]){offset.x, offset.y}, 2);
        else
            emit_text(out, NULL, entry->name);
    }
    emit_close(out);
    emit_close(out);
}

void write_trial_states(Emitter *out, const Study *study)
{
    g_autoptr(GArray) exclusions = selection_list_exclusions(study);
    if (exclusions->len > 0) {
        emit_text(out, "selection", study->selection);
        emit_open(out, "exclusions", EMIT_LIST);
        for (guint i = 0; i < exclusions->len; i++) {
            const Exclusion *exclusion = &g_array_index(exclusions, Exclusion, i);
            emit_open(out, NULL, EMIT_MAP);
            emit_text(out, "criterion", exclusion->criterion);
            emit_text(out, "reason", exclusion->reason);
            write_trials(out, "scanpaths", study, exclusion->trials, false);
            emit_close(out);
        }
        emit_close(out);
    }
    g_autoptr(GArray) moved = g_array_new(false, false, sizeof(int));
    for (int trial = 0; trial < (int)study->trial_states->len; trial++) {
        const Point offset = study_get_trial_state(study, trial)->offset;
        if (offset.x != 0 || offset.y != 0)
            g_array_append_val(moved, trial);
    }
    if (moved->len > 0)
        write_trials(out, "offsets", study, moved, true);
}
