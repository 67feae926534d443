#include "study/cohort_build.h"

#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "study/aoi_colours.h"
#include "study/cohort_description.h"

enum {
    FIXATIONS_PER_PROGRESS_REPORT = 4096,
};

typedef struct {
    CohortStore *store;
    const TrialIndex *trial_index;
    const ParamValue *settings;
    TrialFilter *filter;
    FilterCounts *counts;
    Aoi *next_hit, *next_visit; /* the unused parts of two blocks that all scanpaths share */
    GHashTable *shared_names;   /* those found on several of the pooled stimuli */
} CohortBuilder;

static void count_unknowns(CohortBuilder *builder, const Scanpath *scanpath)
{
    const ParamValue *values = builder->settings;
    bool durations = values[SETTING_MIN_DURATION].number > 0 || values[SETTING_BINS].number > 0;
    bool starts = values[SETTING_WINDOW].text;
    bool eyes = values[SETTING_EYE].number != EYE_UNKNOWN;
    for (int i = 0; (durations || starts || eyes) && i < scanpath->length; i++) {
        const Fixation *fixation = scanpath->fixations ? &scanpath->fixations[i] : NULL;
        builder->counts->no_duration += durations && (!fixation || isnan(fixation->duration));
        builder->counts->no_start += starts && (!fixation || isnan(fixation->start));
        builder->counts->no_eye += eyes && (!fixation || fixation->eye == EYE_UNKNOWN);
    }
}

/* A path that equals the hits shares their memory. */
static Path build_path(CohortBuilder *builder, Aoi *hits, int count)
{
    bool keep_repeats = !builder->store->cohort.set.collapsed;
    Path path = {builder->next_visit, 0};
    Aoi last = AOI_NONE;
    int outside_count = 0;
    for (int i = 0; i < count; i++) {
        if (hits[i] == AOI_NONE) {
            outside_count++;
            continue;
        }
        path.aois[path.length] = hits[i];
        path.length += keep_repeats || hits[i] != last;
        last = hits[i];
    }
    builder->counts->outside += outside_count;
    if (path.length == count)
        return (Path){hits, count};
    builder->next_visit += path.length;
    return path;
}

static double count_bins(const CohortBuilder *builder, const Scanpath *scanpath, int index)
{
    if (scanpath->hits[index] == AOI_NONE)
        return 0;
    double duration = scanpath->fixations ? scanpath->fixations[index].duration : NAN;
    return isnan(duration) ? 1 : fmax(floor(duration / builder->settings[SETTING_BINS].number), 0);
}

static bool build_binned_path(CohortBuilder *builder, const Scanpath *scanpath, Path *path,
                              GError **error)
{
    double length = 0;
    for (int i = 0; i < scanpath->length; i++) {
        length += count_bins(builder, scanpath, i);
        builder->counts->outside += scanpath->hits[i] == AOI_NONE;
    }
    if (length > LIMIT_PATH_LENGTH)
        return set_error(error,
                         "Bins of %g ms would make %s longer than the limit of %d visits. Use "
                         "larger ones, such as `set bins 50`.",
                         builder->settings[SETTING_BINS].number, scanpath->name, LIMIT_PATH_LENGTH);
    if (!check_table_size(builder->counts->selected, length, sizeof(Aoi), error))
        return false;
    *path = (Path){arena_new(&builder->store->arena, Aoi, (int)length + 1), 0};
    for (int i = 0; i < scanpath->length; i++)
        for (int repeats = (int)count_bins(builder, scanpath, i); repeats > 0; repeats--)
            path->aois[path->length++] = scanpath->hits[i];
    return true;
}

/* Fills the element after the cohort's last scanpath, and after its last path. */
static bool build_scanpath(CohortBuilder *builder, int trial, GError **error)
{
    CohortStore *store = builder->store;
    const TrialIndexEntry *entry = &builder->trial_index->entries[trial];
    const TrialFilter *filter = builder->filter;
    trial_filter_run(builder->filter, trial);
    memcpy(builder->next_hit, filter->hits, filter->count * sizeof(Aoi));
    Aoi *hits = builder->next_hit + filter->lead_count;
    builder->next_hit += filter->count;
    const Fixation *fixations = filter->is_unchanged
                                    ? entry->trial->fixations
                                    : arena_copy(&store->arena, filter->fixations,
                                                 MAX(filter->count, 1) * sizeof(Fixation));
    Scanpath scanpath = {entry->name,
                         entry->participant,
                         trial_index_get_stimulus(builder->trial_index, trial),
                         filter->count - filter->lead_count,
                         hits,
                         fixations ? fixations + filter->lead_count : NULL,
                         trial,
                         entry->stimulus,
                         filter->lead_count,
                         entry->end,
                         study_get_trial_state(store->cohort.study, trial)->offset};
    if (builder->shared_names && g_hash_table_contains(builder->shared_names, entry->name))
        scanpath.name = arena_adopt_text(&store->arena,
                                         trial_index_format_full_name(builder->trial_index, trial));
    count_unknowns(builder, &scanpath);

    store->cohort.scanpaths[store->cohort.set.count] = scanpath;
    Path *path = &store->paths[store->cohort.set.count];
    if (builder->counts->binned)
        return build_binned_path(builder, &scanpath, path, error);
    *path = build_path(builder, hits, scanpath.length);
    return true;
}

static int find_in_base(const CohortStore *base, int trial, int *next_index)
{
    return base ? cohort_seek_trial(&base->cohort, trial, next_index) : -1;
}

/* Starts the counts from the base's, less those of `unused`, its trials that are not reused. */
static void inherit_counts(CohortBuilder *builder, const GArray *unused)
{
    for (guint i = 0; i < unused->len; i++)
        build_scanpath(builder, g_array_index(unused, int, i), NULL);
    const FilterCounts *base = &builder->store->base->counts;
    FilterCounts *counts = builder->counts;
#define INHERIT(member) (counts->member = base->member - counts->member)
    INHERIT(other_eye), INHERIT(no_coordinates), INHERIT(too_short), INHERIT(outside_window);
    INHERIT(outside), INHERIT(joined), INHERIT(no_duration), INHERIT(no_start), INHERIT(no_eye);
    INHERIT(not_joinable), INHERIT(no_start_for_aois), INHERIT(offset_trials);
    INHERIT(ended_before_window);
    for (size_t eye = 0; eye < G_N_ELEMENTS(counts->used_eyes); eye++)
        INHERIT(used_eyes[eye]);
#undef INHERIT
}

static GHashTable *find_shared_names(const TrialIndex *trial_index)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTable *shared = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < trial_index->count; i++)
        if (!g_hash_table_add(seen, as_key(trial_index->entries[i].name)))
            g_hash_table_add(shared, as_key(trial_index->entries[i].name));
    return shared;
}

/* Lists the selected trials of the current stimulus, and allocates their scanpaths. */
static GArray *choose_trials(CohortBuilder *builder)
{
    CohortStore *store = builder->store;
    FilterCounts *counts = builder->counts;
    GArray *trials = g_array_new(false, false, sizeof(int));
    g_autoptr(GArray) unused = g_array_new(false, false, sizeof(int));
    long capacity = 1; /* for the fixations that are filtered here */
    for (int i = 0, next_index = 0; i < builder->trial_index->count; i++) {
        const TrialIndexEntry *entry = &builder->trial_index->entries[i];
        if (!store->aoi_map->by_stimulus[entry->stimulus])
            continue;
        counts->available++;
        counts->binned |= entry->trial->fixations && builder->settings[SETTING_BINS].number > 0;
        const bool is_selected = !study_is_dropped(store->cohort.study, i);
        if (is_selected) {
            g_array_append_val(trials, i);
            counts->considered += entry->trial->length;
        }
        if (is_selected && find_in_base(store->base, i, &next_index) >= 0)
            continue;
        const bool is_unused = store->base && !study_is_dropped(store->base->cohort.study, i);
        if (is_unused)
            g_array_append_val(unused, i);
        capacity += (long)entry->trial->length * (is_selected + is_unused);
    }
    counts->selected = trials->len;
    store->paths = arena_new(&store->arena, Path, trials->len + 1);
    store->cohort.scanpaths = arena_new(&store->arena, Scanpath, trials->len + 1);
    builder->next_hit = arena_new(&store->arena, Aoi, capacity);
    builder->next_visit = arena_new(&store->arena, Aoi, capacity);
    store->cohort.set = (PathSet){store->paths, 0, store->cohort.alphabet.count,
                                  builder->settings[SETTING_COLLAPSE].number && !counts->binned};
    if (store->base)
        inherit_counts(builder, unused);
    return trials;
}

bool build_scanpaths(CohortStore *store, CohortScope scope, Job *job, GError **error)
{
    Cohort *cohort = &store->cohort;
    const Study *study = cohort->study;
    const TrialIndex *trial_index = study_get_trial_index(study);
    g_autoptr(GPtrArray) left_out = g_ptr_array_new();
    g_autoptr(GHashTable) shared_names =
        study_get_stimulus_index(study) < 0 ? find_shared_names(trial_index) : NULL;
    g_auto(TrialFilter) filter = {cohort, store->aoi_map, .counts.left_out = left_out};
    const FilterCounts *counts = &filter.counts;
    CohortBuilder builder = {store,   trial_index,    study->settings,
                             &filter, &filter.counts, .shared_names = shared_names};
    g_autoptr(GArray) trials = choose_trials(&builder);
    for (int i = 0, unreported = 0, next_index = 0; i < (int)trials->len; i++) {
        const int trial = g_array_index(trials, int, i), count = cohort->set.count;
        const int index = find_in_base(store->base, trial, &next_index);
        unreported += index >= 0 ? 0 : trial_index->entries[trial].trial->length + 1;
        if (unreported > FIXATIONS_PER_PROGRESS_REPORT) {
            unreported = 0;
            if (!job_continue(job, "Finding the AoIs", (double)i / trials->len))
                return set_cancelled_error(error);
        }
        if (index >= 0) {
            cohort->scanpaths[count] = store->base->cohort.scanpaths[index];
            store->paths[count] = store->base->paths[index];
        } else if (!build_scanpath(&builder, trial, error)) {
            return false;
        }
        if (store->paths[count].length == 0 && scope == COHORT_WITH_AOIS)
            g_ptr_array_add(left_out, as_key(cohort->scanpaths[count].name));
        else
            cohort->set.count++;
    }
    cohort->normalised = counts->is_normalised;
    store->counts = *counts;
    store->counts.left_out = NULL;
    if ((cohort->set.count == 0 && scope != COHORT_PAGE) ||
        (counts->needs_screen && scope == COHORT_WITH_AOIS))
        return set_empty_cohort_error(cohort, counts, error);
    if (!store->base)
        assign_aoi_colours(cohort, store->aoi_map);
    cohort->title =
        arena_adopt_text(&store->arena, format_cohort_title(cohort, store->aoi_map, counts));
    cohort->full_title =
        arena_adopt_text(&store->arena, format_cohort_full_title(cohort, store->aoi_map, counts));
    cohort->notices = list_cohort_notices(cohort, counts);
    return true;
}
