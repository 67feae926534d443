#include "study/cohort.h"

#include <string.h>

#include "base/error.h"
#include "study/cohort_build.h"

Cohort *cohort_new(const Study *study, CohortScope scope, GError **error)
{
    return cohort_derive(study, scope, NULL, error);
}

Cohort *cohort_derive(const Study *study, CohortScope scope, Job *job, GError **error)
{
    bool has_page = scope == COHORT_PAGE && study_get_trial_index(study)->stimuli->len > 0;
    if (!has_page && !study_expect_data(study, error))
        return NULL;
    CohortStore *store = g_atomic_rc_box_new0(CohortStore);
    Cohort *cohort = &store->cohort;
    cohort->study = study_copy(study);
    cohort->screen = study_get_screen(study);
    cohort->grid_columns = study->grid_columns;
    cohort->grid_rows = study->grid_rows;
    int stimulus = study_get_stimulus_index(study);
    if (stimulus >= 0) {
        const StimulusSetup setup = study_get_stimulus_setup(study, study_get_stimulus_name(study));
        cohort->image = setup.image;
        cohort->screenshot = setup.screenshot;
        cohort->placement = study_get_placement(study, stimulus);
    }
    store->aoi_map = aoi_map_new(cohort->study, cohort->screen, &cohort->alphabet, error);
    cohort->outside =
        study->settings[SETTING_OUTSIDE].number == OUTSIDE_KEEP
            ? alphabet_find(&cohort->alphabet, study_get_aoi_name(study, OUTSIDE_NAME))
            : AOI_NONE;
    if (store->aoi_map && build_scanpaths(store, scope, job, error))
        return cohort;
    cohort_unref(cohort);
    return NULL;
}

static bool are_tables_equal(GHashTable *a, GHashTable *b)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, a);
    for (void *key, *value; g_hash_table_iter_next(&iterator, &key, &value);)
        if (g_hash_table_lookup(b, key) != value)
            return false;
    return g_hash_table_size(a) == g_hash_table_size(b);
}

static bool studies_differ_only_in_selection(const Study *a, const Study *b)
{
    bool is_equal = a->trial_index == b->trial_index && a->sources->len == b->sources->len &&
                    a->stimulus == b->stimulus && a->level == b->level &&
                    a->grid_columns == b->grid_columns && a->grid_rows == b->grid_rows &&
                    are_tables_equal(a->renames, b->renames) &&
                    are_tables_equal(a->stimulus_setups, b->stimulus_setups);
    for (guint i = 0; is_equal && i < a->sources->len; i++)
        is_equal = a->sources->pdata[i] == b->sources->pdata[i];
    for (int i = 0; is_equal && i < SETTING_COUNT; i++)
        is_equal = a->settings[i].text == b->settings[i].text;
    for (int i = 0; is_equal && i < (int)a->trial_states->len; i++) {
        const Point first = study_get_trial_state(a, i)->offset;
        const Point second = study_get_trial_state(b, i)->offset;
        is_equal = first.x == second.x && first.y == second.y;
    }
    return is_equal;
}

bool cohorts_differ_only_in_selection(const Cohort *a, const Cohort *b)
{
    return studies_differ_only_in_selection(a->study, b->study);
}

/* A flag that some trial has set cannot be taken back when that trial is dropped. A base with quite
 * another selection would save little. */
static bool is_reusable(const CohortStore *base, const Study *study)
{
    const FilterCounts *counts = &base->counts;
    int changed_count = 0;
    if (!studies_differ_only_in_selection(base->cohort.study, study) ||
        counts->offset_without_effect || counts->is_normalised || counts->needs_screen ||
        counts->needs_position)
        return false;
    for (int i = 0; i < (int)study->trial_states->len; i++)
        changed_count += base->aoi_map->by_stimulus[study->trial_index->entries[i].stimulus] &&
                         study_is_dropped(study, i) != study_is_dropped(base->cohort.study, i);
    return changed_count <= counts->selected / 4;
}

Cohort *cohort_reselect(const Cohort *base, const Study *study, CohortScope scope, Job *job,
                        GError **error)
{
    const CohortStore *owner = (const CohortStore *)base;
    owner = owner && owner->base ? owner->base : owner;
    if (!owner || !is_reusable(owner, study))
        return cohort_derive(study, scope, job, error);
    CohortStore *store = g_atomic_rc_box_new0(CohortStore);
    *store = (CohortStore){owner->cohort, (const CohortStore *)cohort_ref(&owner->cohort),
                           .aoi_map = owner->aoi_map};
    store->cohort.study = study_copy(study);
    store->cohort.notices = NULL;
    if (build_scanpaths(store, scope, job, error))
        return &store->cohort;
    cohort_unref(&store->cohort);
    return NULL;
}

Cohort *cohort_new_for_trial(const Study *study, int trial, GError **error)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    g_autoptr(Study) single = study_copy(study);
    for (int i = 0; i < trial_index->count; i++)
        study_edit_trial_state(single, i)->criterion = i == trial ? NULL : "select";
    single->selection = NULL;
    study_set_stimulus(single, trial_index_get_stimulus(trial_index, trial), NULL);
    return cohort_new(single, COHORT_EVERYONE, error);
}

static void clear_store(void *data)
{
    CohortStore *store = data;
    if (store->base) {
        cohort_unref(&store->base->cohort);
    } else {
        alphabet_clear(&store->cohort.alphabet);
        aoi_map_free(store->aoi_map);
    }
    study_free(store->cohort.study);
    g_clear_pointer(&store->cohort.notices, g_ptr_array_unref);
    arena_clear(&store->arena);
}

/* The count of references is the one thing that changes in a cohort. */
const Cohort *cohort_ref(const Cohort *cohort)
{
    return cohort ? g_atomic_rc_box_acquire((Cohort *)(uintptr_t)cohort) : NULL;
}

void cohort_unref(const Cohort *cohort)
{
    if (cohort)
        g_atomic_rc_box_release_full((Cohort *)(uintptr_t)cohort, clear_store);
}

/* The error for a name that the study has, but the cohort lacks. */
static bool explain_absence(const Study *study, const char *name, GError **error)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    int stimulus = study_get_stimulus_index(study);
    for (int i = 0; i < trial_index->count; i++) {
        if (strcmp(trial_index->entries[i].name, name) != 0 ||
            trial_index->entries[i].stimulus != stimulus)
            continue;
        if (study_is_dropped(study, i))
            set_error(error, "%s is not selected. Type `select --add %s` or `select all`.", name,
                      name);
        else
            set_error(error, "%s visited no AoI%s, so it has no path.", name,
                      study->settings[SETTING_BINS].number > 0 ? " for as long as one bin" : "");
        return true;
    }
    return false;
}

int cohort_find(const Cohort *cohort, const char *name, GError **error)
{
    for (int i = 0; i < cohort->set.count; i++)
        if (strcmp(cohort->scanpaths[i].name, name) == 0)
            return i;
    if (!error || explain_absence(cohort->study, name, error))
        return -1;
    g_autofree const char **names = g_new(const char *, cohort->set.count);
    for (int i = 0; i < cohort->set.count; i++)
        names[i] = cohort->scanpaths[i].name;
    set_unknown_name_error(error, "scanpath", name, names, cohort->set.count);
    return -1;
}

const char *cohort_get_attribute(const Cohort *cohort, int index, const char *attribute)
{
    return study_get_attribute_value(cohort->study, cohort->scanpaths[index].trial, attribute);
}

bool cohort_has_aoi(const Cohort *cohort, int index, Aoi aoi)
{
    return aoi_is_on_stimulus(&cohort->alphabet.aois[aoi], cohort->scanpaths[index].stimulus_index);
}

GBytes *cohort_read_image(const Cohort *cohort, GError **error)
{
    return study_read_image(cohort->study, study_get_stimulus_name(cohort->study), error);
}
