/* From a trial's recorded fixations to those that are analysed, each with its AoI. In order: the
 * eye is chosen, coordinates are scaled and offset, split fixations are joined, and `min-duration`
 * and `window` apply. */
#pragma once

#include "study/aoi_map.h"
#include "study/cohort.h"

/* What deriving a cohort came across. */
typedef struct {
    int available, selected; /* scanpaths on the stimulus */
    long considered;         /* fixations of the selected scanpaths, and those left out: */
    long other_eye, no_coordinates, too_short, outside_window, outside;
    long joined; /* to the fixation before */
    /* Fixations that a setting, or a timed AoI, could not be applied to. */
    long no_duration, no_start, no_eye, not_joinable, no_start_for_aois;
    long used_eyes[EYE_RIGHT + 1];
    int offset_trials;
    int ended_before_window; /* scanpaths */
    bool offset_without_effect;
    bool binned;
    bool is_normalised;  /* some coordinates are shares of an unknown screen */
    bool needs_screen;   /* fixations and AoIs are in different units */
    bool needs_position; /* AoIs are in the frame of a stimulus whose position is unknown */
    GPtrArray *left_out; /* the names of scanpaths with no AoI in them */
} FilterCounts;

typedef struct {
    const Cohort *cohort; /* with its study, screen, alphabet and `outside` set */
    AoiMap *aoi_map;
    FilterCounts counts;

    /* The last trial's output. The first `lead_count` started before the window. */
    Fixation *fixations; /* may be unset if `is_unchanged` */
    Aoi *hits;
    int count, lead_count;
    bool is_unchanged; /* `fixations` equal the trial's own */
    int capacity;
} TrialFilter;

void trial_filter_run(TrialFilter *filter, int trial);
void trial_filter_clear(TrialFilter *filter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrialFilter, trial_filter_clear)

/* From the setting, or else the better tracked one. */
Eye get_trial_eye(const Study *study, const TrialIndexEntry *entry);
