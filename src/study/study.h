/* The loaded data and every choice made about it. A command changes a copy, which shares the
 * sources, so that undo is a stack of studies. */
#pragma once

#include "study/settings.h"
#include "study/source.h"
#include "study/trial_index.h"
#include "study/trial_states.h"

typedef struct AttributeTable AttributeTable;

/* A variable of the design. Copies of a study share it until one of them changes it. */
typedef struct {
    const char *attribute; /* its name */
    bool clustered;   /* made from the scanpaths themselves, so testing it on them is circular */
    bool is_implicit; /* a column of the data that nobody asked for */
    bool is_edited;   /* its values are no longer just those of the data files */
    AttributeTable *table;
} Attribute;

/* What the user has given a stimulus. */
typedef struct {
    const char *image; /* a file, or NULL */
    /* A captured web page: its layout, and a PNG that serves as the image if no file does. */
    GBytes *snapshot, *screenshot;
    Placement placement;
} StimulusSetup;

/* Its strings are interned, or belong to its sources. */
typedef struct {
    int origin;              /* unique to a new study, and kept by its copies */
    GPtrArray *sources;      /* of Source */
    TrialIndex *trial_index; /* read it through study_get_trial_index() */
    ParamValue settings[SETTING_COUNT];
    bool from_file[SETTING_COUNT]; /* a study file chose the setting, not the user */
    const char *stimulus;          /* a name, ALL_STIMULI, or NULL for the first */
    bool is_stimulus_restricted;   /* by study_restrict() */
    int level;                     /* of nested AoIs; 0 is every level at once */
    int grid_columns, grid_rows;   /* 0 unless a grid stands in for the AoIs */
    GHashTable *renames;           /* an AoI's name in its source -> the name it goes by */
    GHashTable *stimulus_setups;   /* stimulus -> StimulusSetup */
    GPtrArray *attributes;         /* of Attribute */
    TrialStates *trial_states;     /* for each trial of the index */
    const char *selection;         /* how that came about ("novice, not P03"), or NULL */
    const char *file;              /* the study file that it was opened from or saved to, or NULL */
} Study;

#define ALL_STIMULI "all"

Study *study_new(void);
Study *study_copy(const Study *study);
void study_free(Study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

/* An empty study to load other data into, with the settings that the user has chosen. */
Study *study_new_with_settings(const Study *study);

/* Changes a setting as the user asks. NULL restores its default. */
bool study_set_setting(Study *study, Setting setting, const char *text, GError **error);

/* Takes its own reference. Fails past a stated limit. A stimulus takes its AoIs from the latest
 * source that has regions for it, so such a source replaces earlier AoIs, a grid and a level. */
bool study_add_source(Study *study, Source *source, GError **error);

/* The same for a source of AoIs alone, which also removes the AoI sources that it wholly hides. */
bool study_replace_regions(Study *study, Source *source, GError **error);

/* Adds a typed path of AoIs, as they are now named, to the current stimulus. After a failure
 * the study is only fit to be freed. */
bool study_add_path(Study *study, const char *participant, const char *const *aois, GError **error);

/* False for what was typed, piped or compiled in, and for a file that has gone since. */
bool source_is_on_disk(const Source *source);

/* Whether `path` is a data file that the study was read from. */
bool study_reads_file(const Study *study, const char *path);

/* Every trial with its name and stimulus. Borrowed until a source is added. */
const TrialIndex *study_get_trial_index(const Study *study);

/* Fails, saying how to get some, if the study has no scanpaths. */
bool study_expect_data(const Study *study, GError **error);

/* Valid until the study is copied, restricted or given a source. */
static inline TrialState *study_edit_trial_state(Study *study, int trial)
{
    return trial_states_edit(&study->trial_states, trial);
}

static inline const TrialState *study_get_trial_state(const Study *study, int trial)
{
    return trial_states_get(study->trial_states, trial);
}

static inline bool study_is_dropped(const Study *study, int trial)
{
    return study_get_trial_state(study, trial)->criterion;
}

/* Narrows the selection to the trials with this value; for "stimulus", chooses that one. A value of
 * an attribute that varies only between stimuli pools its stimuli, unless the study has been
 * restricted to one. False, with nothing changed, if that would leave no scanpath. */
bool study_restrict(Study *study, const char *attribute, const char *value);

/* The stimuli, in load order. The strings are the study's. */
GPtrArray *study_get_stimuli(const Study *study);

/* Chooses a stimulus by name, or "all". */
bool study_set_stimulus(Study *study, const char *name, GError **error);

/* The current stimulus's index; -1 when all are pooled, or there is none. */
int study_get_stimulus_index(const Study *study);
const char *study_get_stimulus_name(const Study *study); /* "all stimuli" when they are pooled */

/* From the setting, or else from the current stimulus's files; 0 if unknown. */
Point study_get_screen(const Study *study);

/* How deep the current AoIs nest (1 if they are flat). Level N uses the AoIs at that depth and the
 * childless ones above it. Level 0 uses them all, so the smallest takes each fixation. */
int study_count_levels(const Study *study);
void study_set_level(Study *study, int level);

/* Puts a grid in place of the AoIs, on every stimulus; 0 by 0 takes it away. */
bool study_set_grid(Study *study, int columns, int rows, GError **error);

/* Zeroed if the stimulus has been given nothing. Setting takes its own references. */
StimulusSetup study_get_stimulus_setup(const Study *study, const char *stimulus);
void study_set_stimulus_setup(Study *study, const char *stimulus, StimulusSetup setup);

/* A reference to the bytes of the stimulus's image, or else of its screenshot; it must have one. */
GBytes *study_read_image(const Study *study, const char *stimulus, GError **error);

/* Sets only the image; NULL removes it. */
void study_set_image(Study *study, const char *stimulus, const char *file);

/* Sets only the capture, which replaces the image. */
void study_set_capture(Study *study, const char *stimulus, GBytes *snapshot, GBytes *screenshot);

/* The user's, or else the data's. */
Placement study_get_placement(const Study *study, int stimulus);

/* The inverse of study_get_aoi_name(); of a merged AoI, one of its names. */
const char *study_get_aoi_name_in_source(const Study *study, const char *name);

/* Renames an AoI on every stimulus. AoIs that end up with one name are merged. */
void study_rename(Study *study, const char *name, const char *new_name);
const char *study_get_aoi_name(const Study *study, const char *name_in_source);

/* Gives a scanpath, or all of a participant's, a value of an attribute: cluster = 2. */
void study_set_attribute_value(Study *study, const char *name, const char *attribute,
                               const char *value);
void study_set_trial_attribute_value(Study *study, int trial, const char *attribute,
                                     const char *value);
void study_remove_attribute(Study *study, const char *attribute);

/* For a value of a source whose trials start at index `first_trial`. */
void study_add_attribute_value(Study *study, const AttributeValue *value, const char *attribute,
                               int first_trial);

/* NULL if nobody has a value for it. Set `clustered` on it after filling it from a clustering. */
Attribute *study_find_attribute(const Study *study, const char *attribute);

/* A trial's value of an attribute ("stimulus" and "participant" too), or NULL. */
const char *study_get_attribute_value(const Study *study, int trial, const char *attribute);

/* Whether every value is a number. One with a leading zero, such as 007, is text. */
bool study_is_attribute_numeric(const Study *study, const char *attribute);

/* The values that selected trials have, on any stimulus, in load order; numbers ascend. The strings
 * are the study's. */
GPtrArray *study_list_attribute_values(const Study *study, const char *attribute);

/* The trials with one value of an attribute. */
typedef struct {
    const char *name; /* NULL: those who are in none */
    int scanpaths;
    GPtrArray *participants;
} Group;

/* Of Group, in the order of their first members, on every stimulus. */
GArray *study_list_groups(const Study *study, const char *attribute);

/* Their sizes in participants: "novice (6), expert (5) and no group (1)". */
char *study_describe_groups(const Study *study, const char *attribute);

/* These three own their strings. Every attribute, without "participant" and "stimulus": */
GPtrArray *study_list_attribute_names(const Study *study);

/* Those that make sense as groups when the user names none, best first: the ones that were asked
 * for, then columns with a few values that several trials share. */
GPtrArray *study_list_factor_names(const Study *study);

/* The words that `select` takes for the groups of those. */
GPtrArray *study_list_group_names(const Study *study);
