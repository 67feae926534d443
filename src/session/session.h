/* One session: the study with its undo stack, the open views, and the user's preferences. */
#pragma once

#include "base/job.h"
#include "base/param.h"
#include "render/theme.h"
#include "views/view_output.h"

typedef struct Command Command;
typedef struct Session Session;
typedef struct MergeState MergeState;

/* Settings of the workbench itself. They change no result, so a study does not hold them. */
typedef enum {
    PREFERENCE_THEME,
    PREFERENCE_ASCII,
    PREFERENCE_MOUSE,
    PREFERENCE_THREADS,
    PREFERENCE_ENCODING,
    PREFERENCE_BROWSER,
    PREFERENCE_COUNT,
} Preference;

extern const Param preferences[PREFERENCE_COUNT];

/* How the session reaches whatever is in front of the user. */
typedef struct {
    /* A command's result. The workbench has no need of it: it draws session_get_view(). */
    bool (*show)(void *context, const View *view, GError **error);
    /* A sentence for the status line, or standard error. */
    void (*notice)(void *context, const char *text);
    /* Optional: draws a view now, though its command is still running. */
    void (*preview)(void *context, View *view);
    void *context;
    bool interactive; /* someone is at a prompt */
    bool prose;       /* results are text, not JSON or CSV */
    bool paged;       /* views are on a screen, and stay there */
} Frontend;

/* Drawn under every view, and first to handle an empty line. */
typedef struct LessonPanel LessonPanel;
struct LessonPanel {
    void (*draw)(const LessonPanel *lesson_panel, CellBuffer *buffer);
    void (*free)(LessonPanel *lesson_panel);
};

/* See recovery.h. */
typedef struct {
    char *note_path; /* of this process's copy of the study, or NULL */
    int lock;        /* the note's descriptor */
    int revision, data_revision;
    bool has_edits, has_failed, is_restored;
    const char *restored_note; /* to remove once the study has a new copy */
} RecoveryState;

struct Session {
    Study *study;
    GPtrArray *undo;                        /* of Study */
    const Cohort *cohorts[COHORT_PAGE + 1]; /* per CohortScope, derived when first needed */
    bool has_new_notices[COHORT_PAGE + 1];  /* those of that cohort are yet to be passed on */
    const Cohort *last_cohort; /* of any study and scope, for cohort_reselect(); or NULL */
    GPtrArray *views;          /* the last is current; Esc drops it */
    MergeState *merge_state;   /* see merge_state.h */
    GPtrArray *analyses;       /* of View: the most recent results on this data, oldest first */
    CommonPathSpec common_path_spec; /* of the last common path shown; `check` defaults to it */
    RenderOptions screen_size;       /* of the area for a view */
    Selection selection;             /* its names are interned */
    LessonPanel *lesson_panel;
    GPtrArray *reported_notices; /* the notices of the last cohort derived */
    GHashTable *cost_files;      /* data that has been read, though no study holds it */
    GPtrArray *transcript;       /* of TranscriptEntry */

    bool is_reselected;   /* the last change was to the selection */
    int revision;         /* counts the changes to the study */
    int data_revision;    /* counts the times that other data was loaded */
    int opened_revision;  /* at which a study was last opened whole */
    int outcome_revision; /* see session_refresh_outcome() */
    const Study *saved; /* the study as it is in its file, if that is current or can be undone to */
    GHashTable
        *checksums; /* canonical path of a study file -> its contents when last read or written */
    RecoveryState recovery;

    ParamValue preferences[PREFERENCE_COUNT];
    Theme *theme; /* loaded when first needed */
    Job job;
    Frontend frontend;
    int play_interval; /* ms between steps while `play` is on, else 0 */
    bool quitting;

    /* The shell's, so that commands can use it without depending on it. */
    const Command *const *commands; /* NULL-terminated */
    View *(*recompute)(Session *session, const View *stale, GError **error);
    int depth; /* of commands running commands */
    long command_count;
    bool muted; /* results and notices are not passed on */
};

Session *session_new(void);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

/* Borrowed until the study changes. */
const Cohort *session_get_cohort(Session *session, CohortScope scope, GError **error);

/* Takes the study and makes it current, The open views become stale; they close if it has
 * other data. */
void session_set_study(Session *session, Study *study);
/* Replaces the study without an undo step, and returns the previous one. */
Study *session_swap_study(Session *session, Study *study);
/* Whether one study derives from the other by changes, rather than by loading other data. */
bool session_has_same_data(const Study *a, const Study *b);
bool session_undo(Session *session, GError **error);
void session_discard_undo(Session *session, guint first, guint count);

/* As session_set_study(), for a study just read from `study->file`. */
void session_open_study(Session *session, Study *study);
/* After the study has been written to `path`, which a bare `save` then uses, also after `undo`. */
void session_mark_saved(Session *session, const char *path);
/* The checksum recorded for a study file, or NULL. */
const char *session_get_checksum(const Session *session, const char *path);
void session_set_checksum(Session *session, const char *path, const char *checksum);
/* Whether another process has changed this study file since it was opened or saved here. */
bool session_is_file_changed(const Session *session, const char *path);

/* Fails for a data file of the study, or of one that `undo` could bring back. */
bool session_check_writable(const Session *session, const char *path, GError **error);

/* The current view, or NULL. It may be stale. */
View *session_get_view(const Session *session);

/* One of the open views, first recomputed if the study has changed since. Borrowed. */
View *session_refresh_view(Session *session, View *stale, GError **error);

/* Once per change: refreshes the newest open view that has an outcome, so that a change in a view
 * above it reports its effect too. */
void session_refresh_outcome(Session *session);

/* Adds a result to `analyses`, in place of an earlier one of the same line and stimulus. */
void session_record_analysis(Session *session, View *view);

/* Makes the view current, in place of any earlier one from the same command. */
void session_open_view(Session *session, View *view);

/* Returns to the previous view; false if there is none. */
bool session_close_view(Session *session);

/* Shows a view where results are printed. The workbench draws the current one by itself. */
bool session_print_view(Session *session, const View *view, GError **error);

void session_add_notice(Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);

bool session_set_preference(Session *session, Preference preference, const char *text,
                            GError **error);
/* Adds a start-up setting that changes results to the transcript. */
void session_record_setting(Session *session, const char *name, const char *value);
const Theme *session_get_theme(Session *session);

/* What text is laid out for when there is no terminal to measure. */
RenderOptions session_get_render_options(const Session *session);
