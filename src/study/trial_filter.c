#include "study/trial_filter.h"

Eye get_trial_eye(const Study *study, const TrialIndexEntry *entry)
{
    const Eye eye = (Eye)study->settings[SETTING_EYE].number;
    return eye != EYE_UNKNOWN ? eye : entry->eye;
}

static Aoi get_source_aoi(const Trial *trial, const Aoi *source_aois, int index)
{
    return source_aois && trial->source_aoi_indices[index] != AOI_NONE
               ? source_aois[trial->source_aoi_indices[index]]
               : AOI_NONE;
}

/* To pixels, as far as the screen is known, and by the trial's offset. If the AoIs are tied to a
 * stimulus that this trial showed elsewhere, the gaze moves with the stimulus. */
static Transform compute_gaze_transform(const TrialFilter *filter, int trial,
                                        const RegionTree *tree)
{
    const Study *study = filter->cohort->study;
    const TrialIndex *trial_index = study_get_trial_index(study);
    const TrialIndexEntry *entry = &trial_index->entries[trial];
    const Source *source = entry->source;
    Point screen = filter->cohort->screen;
    if (!study->settings[SETTING_SCREEN].text && source->screen.x > 0)
        screen = source_get_screen(source, entry->trial->stimulus);
    Transform transform = IDENTITY_TRANSFORM;
    if (source->normalised && screen.x == 0)
        return transform;
    if (source->normalised)
        transform.scale = screen;

    const char *stimulus = trial_index_get_stimulus(trial_index, trial);
    if (tree->uses_stimulus_frame && entry->trial->placement->is_known &&
        !study_get_stimulus_setup(study, stimulus).placement.is_known) {
        const Transform move = transform_between_boxes(
            entry->trial->placement->box, study_get_placement(study, entry->stimulus).box);
        transform = (Transform){
            {transform.scale.x * move.scale.x, transform.scale.y * move.scale.y}, move.shift};
    }
    const Point offset = study_get_trial_state(study, trial)->offset;
    transform.shift = (Point){transform.shift.x + offset.x, transform.shift.y + offset.y};
    return transform;
}

static void copy_fixations(TrialFilter *filter, const TrialIndexEntry *entry,
                           const Aoi *source_aois, const Transform *transform)
{
    const Trial *trial = entry->trial;
    const Eye eye = get_trial_eye(filter->cohort->study, entry);
    filter->counts.used_eyes[eye]++;
    int count = 0;
    for (int i = 0; i < trial->length; i++) {
        Fixation fixation = trial->fixations[i];
        const Aoi hit = get_source_aoi(trial, source_aois, i);
        const bool needs_coordinates = !source_aois || (entry->has_coordinates && hit == AOI_NONE);
        if (!fixation_matches_eye(&fixation, eye)) {
            filter->counts.other_eye++;
        } else if (needs_coordinates && !fixation_has_coordinates(&fixation)) {
            filter->counts.no_coordinates++;
        } else {
            const Point point = transform_apply(transform, (Point){fixation.x, fixation.y});
            fixation.x = point.x;
            fixation.y = point.y;
            filter->fixations[count] = fixation;
            filter->hits[count++] = hit;
        }
    }
    filter->count = count;
}

/* A joined fixation lasts from the first part's start to the last part's end. Its position is the
 * mean of the parts, weighted by their durations; an AoI named by the file is the longest part's.
 */
static void join_fixations(TrialFilter *filter, const ParamValue *limits)
{
    double weight = 0, longest = 0;
    int count = 0;
    for (int i = 0; i < filter->count; i++) {
        const Fixation next = filter->fixations[i];
        Fixation *last = &filter->fixations[MAX(count - 1, 0)];
        const bool is_complete = !isnan(next.x + next.y + next.start + next.duration);
        filter->counts.not_joinable += !is_complete;
        if (count > 0 && is_complete && next.off_surface == last->off_surface &&
            next.start >= last->start &&
            next.start - (last->start + last->duration) <= limits->number &&
            hypot(next.x - last->x, next.y - last->y) <= limits->second) {
            weight += next.duration;
            const double share = weight > 0 ? next.duration / weight : 0.5;
            last->x += (next.x - last->x) * share;
            last->y += (next.y - last->y) * share;
            last->duration = fmax(last->duration, next.start + next.duration - last->start);
            if (next.duration > longest)
                filter->hits[count - 1] = filter->hits[i];
            longest = fmax(longest, next.duration);
            filter->counts.joined++;
        } else {
            weight = longest = next.duration;
            filter->fixations[count] = next;
            filter->hits[count++] = filter->hits[i];
        }
    }
    filter->count = count;
}

static void filter_by_time(TrialFilter *filter)
{
    const ParamValue *window = &filter->cohort->study->settings[SETTING_WINDOW];
    const double min_duration = filter->cohort->study->settings[SETTING_MIN_DURATION].number;
    if (!window->text && min_duration <= 0)
        return;
    int count = 0;
    for (int i = 0; i < filter->count; i++) {
        const Fixation *fixation = &filter->fixations[i];
        if (min_duration > 0 && fixation->duration < min_duration) {
            filter->counts.too_short++;
            continue;
        }
        if (window->text &&
            (fixation->start < window->number || fixation->start >= window->second)) {
            filter->counts.outside_window++;
            const bool leads_in = count == filter->lead_count && fixation->start < window->number &&
                                  fixation->start + fixation->duration > window->number;
            if (!leads_in)
                continue;
            filter->lead_count++;
        }
        filter->fixations[count] = *fixation;
        filter->hits[count++] = filter->hits[i];
    }
    filter->count = count;
}

static void find_hits(TrialFilter *filter, const StimulusAois *aois)
{
    const bool is_timed = aois->region_tree->has_timed_regions;
    for (int i = 0; i < filter->count; i++) {
        const Fixation *fixation = &filter->fixations[i];
        filter->counts.no_start_for_aois += is_timed && isnan(fixation->start);
        if (!fixation->off_surface)
            filter->hits[i] = spatial_index_find(
                aois->spatial_index, (Point){fixation->x, fixation->y}, fixation->start);
    }
}

/* For a trial that no filter can change. */
static void take_source_aois(TrialFilter *filter, const Trial *trial, const Aoi *source_aois)
{
    filter->is_unchanged = true;
    filter->count = trial->source_aoi_indices ? trial->length : 0;
    for (int i = 0; i < filter->count; i++)
        filter->hits[i] = get_source_aoi(trial, source_aois, i);
}

static void filter_fixations(TrialFilter *filter, int trial, const Aoi *source_aois)
{
    const Study *study = filter->cohort->study;
    const TrialIndexEntry *entry = &study_get_trial_index(study)->entries[trial];
    const StimulusAois *aois = filter->aoi_map->by_stimulus[entry->stimulus];
    const RegionTree *tree = aois->region_tree;
    const bool is_normalised = entry->source->normalised && filter->cohort->screen.x == 0;
    const bool is_comparable = tree->count == 0 || is_normalised == tree->is_normalised;
    const Point offset = study_get_trial_state(study, trial)->offset;
    const bool has_offset = offset.x != 0 || offset.y != 0;
    FilterCounts *counts = &filter->counts;
    counts->is_normalised |= is_normalised;
    counts->needs_screen |= !is_comparable && entry->has_coordinates;
    counts->needs_position |= tree->uses_stimulus_frame && entry->has_coordinates &&
                              !study_get_placement(study, entry->stimulus).is_known;
    counts->offset_trials += has_offset;
    counts->offset_without_effect |= has_offset && source_aois;

    const Transform transform = compute_gaze_transform(filter, trial, tree);
    const bool is_moved = transform.scale.x != 1 || transform.scale.y != 1 ||
                          transform.shift.x != 0 || transform.shift.y != 0;
    const ParamValue *join_limits = &study->settings[SETTING_FIXATION_MERGE];
    const ParamValue *window = &study->settings[SETTING_WINDOW];
    if (source_aois && !entry->has_coordinates && !is_moved && !get_trial_eye(study, entry) &&
        !join_limits->text && !window->text && study->settings[SETTING_MIN_DURATION].number <= 0) {
        counts->used_eyes[EYE_UNKNOWN]++;
        take_source_aois(filter, entry->trial, source_aois);
        return;
    }
    copy_fixations(filter, entry, source_aois, &transform);
    if (join_limits->text && is_normalised)
        counts->not_joinable += filter->count;
    else if (join_limits->text)
        join_fixations(filter, join_limits);
    filter_by_time(filter);
    counts->ended_before_window += window->text && entry->end <= window->number;
    if (!source_aois && is_comparable && tree->count > 0)
        find_hits(filter, aois);
    filter->is_unchanged = filter->count == entry->trial->length && !is_moved;
}

void trial_filter_run(TrialFilter *filter, int trial)
{
    const TrialIndexEntry *entry = &study_get_trial_index(filter->cohort->study)->entries[trial];
    const Trial *recorded = entry->trial;
    if (recorded->length >= filter->capacity) {
        filter->capacity = 2 * recorded->length + 1;
        filter->fixations = g_renew(Fixation, filter->fixations, filter->capacity);
        filter->hits = g_renew(Aoi, filter->hits, filter->capacity);
    }
    const Aoi *source_aois = aoi_map_uses_source_aois(filter->aoi_map, entry)
                                 ? aoi_map_get_source_aois(filter->aoi_map, entry)
                                 : NULL;
    filter->lead_count = 0;
    if (recorded->fixations)
        filter_fixations(filter, trial, source_aois);
    else
        take_source_aois(filter, recorded, source_aois);
    const Aoi outside = filter->cohort->outside;
    for (int i = 0; outside != AOI_NONE && i < filter->count; i++)
        if (filter->hits[i] == AOI_NONE)
            filter->hits[i] = outside;
}

void trial_filter_clear(TrialFilter *filter)
{
    g_free(filter->fixations);
    g_free(filter->hits);
}
