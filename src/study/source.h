/* What one file held. Once read, a source never changes, and studies share it by reference. */
#pragma once

#include "base/arena.h"
#include "study/path.h"
#include "study/region.h"

typedef enum {
    EYE_UNKNOWN,
    EYE_LEFT,
    EYE_RIGHT,
} Eye;

/* Pixels and milliseconds. What the file did not give is NAN, never 0. */
typedef struct {
    double x, y;
    double start; /* from the start of the trial */
    double duration;
    Eye eye;
    bool off_surface; /* the tracker says that it is outside the stimulus */
} Fixation;

/* What the export says of a trial's recording. Zero is unknown. */
typedef struct {
    double duration; /* ms */
    long sample_count, valid_sample_count;
    double sampling_hz;
    double longest_gap; /* ms without a valid sample; known whenever sample_count is */
} RecordingFacts;

/* One participant on one stimulus, once. */
typedef struct {
    const char *participant;
    const char *stimulus; /* NULL when the file names none */
    int length;
    Fixation *fixations;     /* NULL for a string */
    Aoi *source_aoi_indices; /* per fixation, the AoI that the file names: an index into aoi_names,
                   or AOI_NONE. NULL when the file names no AoIs. */
    /* Few files state these. NULL is unknown to source_add_trial(), which never stores it. */
    const RecordingFacts *recording;
    const Placement *placement; /* of the stimulus */
    const char *label;          /* the value of the export's trial column, or NULL */
} Trial;

/* A value of an attribute, such as expertise = novice. It is keyed by `trial`, or else by any
 * of `participant`, `stimulus` and `trial_label`; a NULL key matches any. Numbers have a decimal
 * point. */
typedef struct {
    const char *participant, *attribute, *value;
    int trial; /* the one trial of this source that it holds for, counted from 1; else 0 */
    const char *stimulus;
    bool is_implicit; /* from a column that is constant within trials, but that nobody asked for */
    const char *trial_label;
} AttributeValue;

/* What a file says of one of its stimuli, beside the trials. */
typedef struct {
    const char *stimulus;
    Point size;                 /* in pixels, or 0 */
    GArray *source_aoi_indices; /* of Aoi: those that are on it, visited or not */
} StimulusInfo;

typedef enum {
    SOURCE_STRINGS,
    SOURCE_FIXATIONS,
    SOURCE_GAZE, /* its fixations were detected in raw samples */
    SOURCE_AOIS,
    SOURCE_GROUPS,
} SourceKind;

typedef struct {
    const char *file;   /* as given; NULL for what was typed */
    const char *format; /* "strings", "Tobii Pro Lab" */
    SourceKind kind;
    bool builtin;   /* `file` is not on disk: an asset, or data held in a study file */
    GStrv options;  /* the `load` options that read it, so that a study file can repeat them */
    GArray *trials; /* of Trial */
    GPtrArray *aoi_names;
    bool has_overlapping_hits; /* the file put some fixation in several AoIs, and one was chosen */
    GArray *regions;           /* of Region */
    GArray *attribute_values;  /* of AttributeValue */
    Point screen;              /* width and height, or 0 */
    bool normalised;           /* coordinates are shares of the screen (y down), not pixels */
    bool named_after_file;     /* for want of a participant's name in it */
    bool is_result;            /* a table that this program wrote */
    GPtrArray *stimulus_infos; /* of StimulusInfo */
    GPtrArray *notices;        /* sentences on what was read and what was skipped */
    gint64 read_time;          /* when it was created, as g_get_real_time() */
    GStringChunk *strings;
    Arena trial_facts;
    char **fingerprint;           /* a cache, set by the first source_get_fingerprint() */
    GHashTable *aoi_name_indices; /* name -> index into aoi_names, plus 1 */
    GHashTable *info_by_stimulus; /* stimulus -> one of stimulus_infos */
} Source;

Source *source_new(const char *file);
Source *source_ref(Source *source);
void source_unref(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_unref)

/* NULL if the file says nothing more of this stimulus, or that is NULL. */
const StimulusInfo *source_find_stimulus(const Source *source, const char *stimulus);

/* The stimulus's own size, or else the screen's; 0 if unknown. */
Point source_get_screen(const Source *source, const char *stimulus);

/* The rest is for whoever fills a new source. */

/* A copy that lives as long as the source. Equal texts give one pointer; NULL gives NULL. */
const char *source_intern(Source *source, const char *text);

/* The name's index in aoi_names, where it is added if new; AOI_NONE past LIMIT_AOIS. */
Aoi source_add_aoi_name(Source *source, const char *name);

/* These copy strings and facts, and take over the arrays (fixations, AoI indices, points). */
void source_add_trial(Source *source, Trial trial);
void source_add_region(Source *source, Region region); /* works out a polygon's box */
void source_add_attribute_value(Source *source, AttributeValue value);

/* It is added if new. */
StimulusInfo *source_add_stimulus(Source *source, const char *stimulus);

/* Sets the size of a screen or stimulus, unless it has one or this is none. */
void set_size_if_unset(Point *size, Point offered);

void source_add_notice(Source *source, const char *format, ...) G_GNUC_PRINTF(2, 3);
