/* The scanpaths under analysis, derived from a study: its stimulus, selection, AoIs and filters
 * applied. A cohort never changes and keeps alive all that it points to, so views hold one. */
#pragma once

#include <math.h>

#include "base/job.h"
#include "study/alphabet.h"
#include "study/study.h"

typedef struct {
    const char *name; /* unique in the cohort */
    const char *participant;
    const char *stimulus;
    int length;                /* fixations that passed the filters, those outside AoIs too */
    const Aoi *hits;           /* the AoI of each, or AOI_NONE; never collapsed */
    const Fixation *fixations; /* in pixels if the screen is known; NULL for a string */
    int trial;                 /* its index in the study's TrialIndex */
    int stimulus_index;        /* likewise */
    /* Fixations that start before `set window` and last into it. They count for dwell time only,
     * and are at the indices -lead_count to -1 of `hits` and `fixations`. */
    int lead_count;
    double end;   /* of the trial in ms: the export's, else its last fixation's; NAN if unknown */
    Point offset; /* what has been added to its recorded coordinates by `offset` */
} Scanpath;

typedef enum {
    COHORT_WITH_AOIS, /* scanpaths that visit no AoI are left out, and named in a notice */
    COHORT_EVERYONE,  /* for work on coordinates, which needs no AoIs */
    COHORT_PAGE,      /* the same, but AoIs alone will do: it may hold no scanpath */
} CohortScope;

typedef struct {
    Alphabet alphabet;   /* all AoIs of the stimulus, visited or not, whoever is selected */
    PathSet set;         /* the strings, in load order */
    Scanpath *scanpaths; /* one for each of set.paths */
    Study *study;        /* a copy of the one that it came from */
    char *title;         /* "hcw-travel · 10 scanpaths · 6 AoIs · repeats collapsed": whatever
                            changes a result */
    char *full_title;    /* the same, never shortened to fit 80 columns */
    GPtrArray *notices;  /* sentences on what was left out */
    Point screen;        /* width and height in pixels, or 0 if unknown */
    bool normalised;     /* coordinates are still shares of an unknown screen */
    int grid_columns, grid_rows; /* 0 unless the AoIs are a grid */
    const char *image;           /* the file with the stimulus's picture, or NULL */
    GBytes *screenshot;          /* a captured page's PNG, at its own size; `image` comes first */
    Placement placement;         /* of the stimulus, and so of its picture */
    Aoi outside;                 /* the AoI that `set outside keep` adds, or AOI_NONE */
} Cohort;

/* If there is nothing in the scope, the error says why, and what to type. */
Cohort *cohort_derive(const Study *study, CohortScope scope, Job *job, GError **error);
Cohort *cohort_new(const Study *study, CohortScope scope, GError **error); /* without a job */

/* The same result as cohort_derive(). If `study` differs from that of `base` (which may be NULL)
 * only in its selection, the scanpaths of `base` are reused. */
Cohort *cohort_reselect(const Cohort *base, const Study *study, CohortScope scope, Job *job,
                        GError **error);

/* Whether a trial that is in both cohorts has the same scanpath and AoIs in both. */
bool cohorts_differ_only_in_selection(const Cohort *a, const Cohort *b);

/* One trial, selected or not, with the AoIs of its stimulus. */
Cohort *cohort_new_for_trial(const Study *study, int trial, GError **error);

const Cohort *cohort_ref(const Cohort *cohort);
void cohort_unref(const Cohort *cohort);

/* For `g_autoptr(CohortRef) cohort = cohort_new(...)`. */
typedef const Cohort CohortRef;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CohortRef, cohort_unref)

/* A scanpath's index by name; -1, with the nearest name in the error, if there is none. */
int cohort_find(const Cohort *cohort, const char *name, GError **error);

/* A trial's scanpath index, or -1. Calls that share `next_index`, first 0, need rising trials. */
static inline int cohort_seek_trial(const Cohort *cohort, int trial, int *next_index)
{
    while (*next_index < cohort->set.count && cohort->scanpaths[*next_index].trial < trial)
        ++*next_index;
    return *next_index < cohort->set.count && cohort->scanpaths[*next_index].trial == trial
               ? *next_index
               : -1;
}

/* A scanpath's value of an attribute ("stimulus" and "participant" too), or NULL. */
const char *cohort_get_attribute(const Cohort *cohort, int index, const char *attribute);

/* Whether the AoI is on the stimulus of scanpath `index`. Only pooled stimuli make this false. */
bool cohort_has_aoi(const Cohort *cohort, int index, Aoi aoi);

/* The fixation's overlap with `set window`, in ms; its duration if there is no window. */
static inline double cohort_compute_dwell(const Cohort *cohort, const Fixation *fixation)
{
    const ParamValue *window = &cohort->study->settings[SETTING_WINDOW];
    const double end = fixation->start + fixation->duration;
    if (!window->text || isnan(end) || (fixation->start >= window->number && end <= window->second))
        return fixation->duration;
    return fmax(fmin(end, window->second) - fmax(fixation->start, window->number), 0);
}

/* The bytes of `image`, or else of `screenshot`; one of them must be set. */
GBytes *cohort_read_image(const Cohort *cohort, GError **error);
