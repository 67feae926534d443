#include "study/study.h"

#include <stdatomic.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/image.h"
#include "base/limits.h"
#include "study/attribute_table.h"
#include "study/region_tree.h"

static void unref_source(void *source)
{
    source_unref(source);
}

static void *ref_source(const void *source, void *unused G_GNUC_UNUSED)
{
    return source_ref((Source *)(uintptr_t)source);
}

static GHashTable *copy_table(GHashTable *table, void *(*copy_value)(void *))
{
    GHashTable *copy = g_hash_table_new_similar(table);
    GHashTableIter iterator;
    void *key, *value;
    g_hash_table_iter_init(&iterator, table);
    while (g_hash_table_iter_next(&iterator, &key, &value))
        g_hash_table_insert(copy, key, copy_value ? copy_value(value) : value);
    return copy;
}

/* Copies of a study share these, so that an image file is read once. */
typedef struct {
    StimulusSetup setup;
    GBytes *image_bytes; /* NULL until first needed */
} SharedSetup;

static void *ref_setup(void *shared)
{
    return g_rc_box_acquire(shared);
}

static void clear_setup(void *data)
{
    SharedSetup *shared = data;
    g_bytes_unref(shared->setup.snapshot);
    g_bytes_unref(shared->setup.screenshot);
    g_bytes_unref(shared->image_bytes);
}

static void unref_setup(void *shared)
{
    g_rc_box_release_full(shared, clear_setup);
}

Study *study_new(void)
{
    static atomic_int study_count;
    Study *study = g_new0(Study, 1);
    study->origin = ++study_count;
    study->sources = g_ptr_array_new_with_free_func(unref_source);
    study->trial_index = trial_index_new();
    for (int i = 0; i < SETTING_COUNT; i++)
        study->settings[i] = param_get_default(&settings[i]);
    study->renames = g_hash_table_new(g_str_hash, g_str_equal);
    study->stimulus_setups = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, unref_setup);
    study->attributes = g_ptr_array_new_with_free_func(attribute_free);
    study->trial_states = trial_states_new();
    return study;
}

Study *study_copy(const Study *study)
{
    Study *copy = g_memdup2(study, sizeof *study);
    copy->sources = g_ptr_array_copy(study->sources, ref_source, NULL);
    copy->trial_index = trial_index_ref(study->trial_index);
    copy->renames = copy_table(study->renames, NULL);
    copy->stimulus_setups = copy_table(study->stimulus_setups, ref_setup);
    copy->attributes = g_ptr_array_copy(study->attributes, attribute_copy, NULL);
    copy->trial_states = trial_states_ref(study->trial_states);
    return copy;
}

void study_free(Study *study)
{
    if (!study)
        return;
    g_ptr_array_unref(study->sources);
    trial_index_unref(study->trial_index);
    g_hash_table_unref(study->renames);
    g_hash_table_unref(study->stimulus_setups);
    g_ptr_array_unref(study->attributes);
    trial_states_unref(study->trial_states);
    g_free(study);
}

/* A screen size belongs to the data that it was given for. */
Study *study_new_with_settings(const Study *study)
{
    Study *result = study_new();
    for (int i = 0; i < SETTING_COUNT; i++)
        if (!study->from_file[i] && (i != SETTING_SCREEN || study->trial_states->len == 0))
            result->settings[i] = study->settings[i];
    return result;
}

bool study_set_setting(Study *study, Setting setting, const char *text, GError **error)
{
    if (!setting_parse(setting, text, &study->settings[setting], error))
        return false;
    study->from_file[setting] = false;
    return true;
}

static bool check_limits(const Study *study, const Source *source, GError **error)
{
    if (study->trial_states->len + source->trials->len > LIMIT_SCANPATHS)
        return set_error(error, "A study can hold at most %d scanpaths.", LIMIT_SCANPATHS);
    for (guint i = 0; i < source->trials->len; i++) {
        const Trial *trial = &g_array_index(source->trials, Trial, i);
        if (trial->length > LIMIT_PATH_LENGTH)
            return set_error(error, "A scanpath can have at most %d fixations, but one has %d.",
                             LIMIT_PATH_LENGTH, trial->length);
    }
    return true;
}

/* The words of a selection do not apply to trials that come after it. */
#define ADDED_DATA_LABEL ", plus added data"

bool study_add_source(Study *study, Source *source, GError **error)
{
    if (!check_limits(study, source, error))
        return false;
    int earlier = study->trial_states->len;
    study_add_source_attributes(study, source, earlier);
    g_ptr_array_add(study->sources, source_ref(source));
    if (source->trials->len > 0 || earlier == 0) {
        trial_states_set_size(&study->trial_states, earlier + source->trials->len);
        trial_index_unref(study->trial_index);
        study->trial_index = trial_index_new();
        if (study->selection && !g_str_has_suffix(study->selection, ADDED_DATA_LABEL)) {
            g_autofree char *label = g_strconcat(study->selection, ADDED_DATA_LABEL, NULL);
            study->selection = g_intern_string(label);
        }
    }
    if (source->regions->len > 0)
        study->grid_columns = study->grid_rows = study->level = 0;
    return true;
}

/* Whether every region of `earlier` is on a stimulus that `later` has regions for. */
static bool hides_regions(const Source *later, const Source *earlier)
{
    g_autoptr(GHashTable) stimuli = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < later->regions->len; i++) {
        const char *stimulus = g_array_index(later->regions, Region, i).stimulus;
        if (!stimulus)
            return true;
        g_hash_table_add(stimuli, as_key(stimulus));
    }
    for (guint i = 0; i < earlier->regions->len; i++) {
        const char *stimulus = g_array_index(earlier->regions, Region, i).stimulus;
        if (!stimulus || !g_hash_table_contains(stimuli, stimulus))
            return false;
    }
    return true;
}

bool study_replace_regions(Study *study, Source *source, GError **error)
{
    for (int i = (int)study->sources->len - 1; i >= 0; i--) {
        const Source *earlier = study->sources->pdata[i];
        const bool gives_screen = earlier->screen.x > 0 && source->screen.x == 0;
        if (earlier->kind == SOURCE_AOIS && earlier->trials->len == 0 &&
            earlier->regions->len > 0 && !gives_screen && hides_regions(source, earlier))
            g_ptr_array_remove_index(study->sources, i);
    }
    return study_add_source(study, source, error);
}

bool source_is_on_disk(const Source *source)
{
    return source->file && !source->builtin && strcmp(source->file, "-") != 0 &&
           !g_str_has_prefix(source->file, "/dev/fd/") && strcmp(source->file, "/dev/stdin") != 0 &&
           g_file_test(source->file, G_FILE_TEST_IS_REGULAR);
}

bool study_reads_file(const Study *study, const char *path)
{
    for (guint i = 0; i < study->sources->len; i++) {
        const Source *source = study->sources->pdata[i];
        if (source->file && !source->builtin && file_is_same(source->file, path))
            return true;
    }
    GHashTableIter iterator;
    void *value;
    g_hash_table_iter_init(&iterator, study->stimulus_setups);
    while (g_hash_table_iter_next(&iterator, NULL, &value)) {
        const StimulusSetup *setup = value;
        if (setup->image && file_is_same(setup->image, path))
            return true;
    }
    return false;
}

const TrialIndex *study_get_trial_index(const Study *study)
{
    if (!study->trial_index->stimuli)
        trial_index_fill(study->trial_index, study->sources);
    return study->trial_index;
}

bool study_expect_data(const Study *study, GError **error)
{
    return study->trial_states->len > 0 ||
           set_error(error,
                     "No scanpaths are loaded. Type `load FILE`, or `sample` for an example.");
}

GPtrArray *study_get_stimuli(const Study *study)
{
    return g_ptr_array_copy(study_get_trial_index(study)->stimuli, NULL, NULL);
}

bool study_set_stimulus(Study *study, const char *name, GError **error)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    if (trial_index->stimuli->len == 0)
        return study_expect_data(study, error);
    if (strcmp(name, ALL_STIMULI) != 0 && trial_index_find_stimulus(trial_index, name) < 0)
        return set_unknown_name_error(error, "stimulus", name,
                                      (const char *const *)trial_index->stimuli->pdata,
                                      trial_index->stimuli->len);
    study->stimulus = g_intern_string(name);
    return true;
}

int study_get_stimulus_index(const Study *study)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    if (trial_index->stimuli->len < 2 || !study->stimulus)
        return trial_index->stimuli->len > 0 ? 0 : -1;
    int index = trial_index_find_stimulus(trial_index, study->stimulus);
    return strcmp(study->stimulus, ALL_STIMULI) == 0 ? index : MAX(index, 0);
}

const char *study_get_stimulus_name(const Study *study)
{
    int index = study_get_stimulus_index(study);
    return index < 0 ? "all stimuli" : study_get_trial_index(study)->stimuli->pdata[index];
}

Point study_get_screen(const Study *study)
{
    ParamValue set = study->settings[SETTING_SCREEN];
    if (set.text)
        return (Point){set.number, set.second};
    const TrialIndex *trial_index = study_get_trial_index(study);
    int stimulus = study_get_stimulus_index(study);
    for (int i = 0; i < trial_index->count; i++) {
        const TrialIndexEntry *entry = &trial_index->entries[i];
        if (stimulus >= 0 && entry->stimulus != stimulus)
            continue;
        const Point screen = source_get_screen(entry->source, entry->trial->stimulus);
        if (screen.x > 0)
            return screen;
    }
    for (guint i = 0; i < study->sources->len; i++) {
        const Source *source = study->sources->pdata[i];
        if (source->trials->len == 0 && source->screen.x > 0)
            return source->screen;
    }
    return (Point){0, 0};
}

int study_count_levels(const Study *study)
{
    const GPtrArray *stimuli = study_get_trial_index(study)->stimuli;
    int current = study_get_stimulus_index(study), levels = 1;
    for (int i = 0; i < (int)stimuli->len; i++) {
        if (current >= 0 && i != current)
            continue;
        g_autoptr(RegionTree) tree = region_tree_new(study, stimuli->pdata[i], (Point){0, 0});
        levels = MAX(levels, tree->level_count);
    }
    return levels;
}

void study_set_level(Study *study, int level)
{
    study->level = level;
}

bool study_set_grid(Study *study, int columns, int rows, GError **error)
{
    if ((gint64)columns * rows > LIMIT_AOIS)
        return set_error(error, "A grid can have at most %d cells. Try `grid 8x6`.", LIMIT_AOIS);
    study->grid_columns = columns;
    study->grid_rows = rows;
    return true;
}

StimulusSetup study_get_stimulus_setup(const Study *study, const char *stimulus)
{
    const StimulusSetup *setup = g_hash_table_lookup(study->stimulus_setups, stimulus);
    return setup ? *setup : (StimulusSetup){0};
}

void study_set_stimulus_setup(Study *study, const char *stimulus, StimulusSetup setup)
{
    setup.image = g_intern_string(setup.image);
    SharedSetup *shared = g_rc_box_new0(SharedSetup);
    shared->setup = setup;
    if (setup.snapshot)
        g_bytes_ref(setup.snapshot);
    if (setup.screenshot)
        g_bytes_ref(setup.screenshot);
    g_hash_table_insert(study->stimulus_setups, as_key(g_intern_string(stimulus)), shared);
}

GBytes *study_read_image(const Study *study, const char *stimulus, GError **error)
{
    SharedSetup *shared = g_hash_table_lookup(study->stimulus_setups, stimulus);
    if (!shared->setup.image)
        return g_bytes_ref(shared->setup.screenshot);
    if (!shared->image_bytes)
        shared->image_bytes = image_read_file(shared->setup.image, &(ImageHeader){0}, error);
    return shared->image_bytes ? g_bytes_ref(shared->image_bytes) : NULL;
}

void study_set_image(Study *study, const char *stimulus, const char *file)
{
    StimulusSetup setup = study_get_stimulus_setup(study, stimulus);
    setup.image = file;
    study_set_stimulus_setup(study, stimulus, setup);
}

void study_set_capture(Study *study, const char *stimulus, GBytes *snapshot, GBytes *screenshot)
{
    const Placement placement = study_get_stimulus_setup(study, stimulus).placement;
    study_set_stimulus_setup(study, stimulus,
                             (StimulusSetup){NULL, snapshot, screenshot, placement});
}

Placement study_get_placement(const Study *study, int stimulus)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    const Placement given =
        study_get_stimulus_setup(study, trial_index->stimuli->pdata[stimulus]).placement;
    return given.is_known ? given : g_array_index(trial_index->placements, Placement, stimulus);
}

void study_rename(Study *study, const char *name, const char *new_name)
{
    void *kept = as_key(g_intern_string(new_name));
    GHashTableIter iterator;
    void *current;
    g_hash_table_iter_init(&iterator, study->renames);
    while (g_hash_table_iter_next(&iterator, NULL, &current))
        if (strcmp(current, name) == 0)
            g_hash_table_iter_replace(&iterator, kept);
    if (!g_hash_table_contains(study->renames, name))
        g_hash_table_insert(study->renames, as_key(g_intern_string(name)), kept);
}

const char *study_get_aoi_name(const Study *study, const char *name_in_source)
{
    const char *name = g_hash_table_lookup(study->renames, name_in_source);
    return name ? name : name_in_source;
}

const char *study_get_aoi_name_in_source(const Study *study, const char *name)
{
    GHashTableIter iterator;
    void *original, *current;
    g_hash_table_iter_init(&iterator, study->renames);
    while (g_hash_table_iter_next(&iterator, &original, &current))
        if (strcmp(current, name) == 0)
            return original;
    return name;
}
