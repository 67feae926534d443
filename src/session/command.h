/* A command is one file, commands/NAME.c, that defines `const Command command_NAME`. The build
 * makes the table from the file names. */
#pragma once

#include "base/error.h"
#include "base/file.h"
#include "session/session.h"

typedef enum {
    TOPIC_DATA,
    TOPIC_PAGE,
    TOPIC_EMINE,
    TOPIC_COMMON,
    TOPIC_PATTERNS,
    TOPIC_SIMILARITY,
    TOPIC_WORKBENCH,
    TOPIC_COUNT,
} Topic;

typedef enum {
    NEEDS_NOTHING,
    NEEDS_PATHS,  /* call->cohort holds at least one string */
    NEEDS_TRIALS, /* call->cohort holds at least one scanpath, with AoIs or without */
} DataRequirement;

/* What a command does besides computing a result. `each` and `report` run only those with none. */
typedef enum {
    EFFECT_NONE,
    EFFECT_CHANGES_STUDY,
    EFFECT_CHANGES_STUDY_WITH_ARGUMENTS, /* alone, it only lists */
    EFFECT_WRITES_FILE,
    EFFECT_NAVIGATES, /* it acts on the open views or the workbench */
} CommandEffect;

typedef struct {
    Session *session;
    const Command *command;
    const Cohort *cohort;
    Job *job;
    GArray *arguments; /* of Argument, in the order typed */
    View *result;
    const View *stale_view; /* set while the command recomputes this view after a change */
} CommandContext;

typedef struct {
    const Param *param;
    ParamValue value;
} Argument;

struct Command {
    const char *name;
    Topic topic;
    const char *summary; /* one line of at most 60 characters, without a full stop */
    const char *details; /* paragraphs, with `things to type` in backquotes */
    const Param *params; /* operands in order, and options; the last has no name */
    /* "LINE  # what it does"; NULL-terminated. The tests run them on the samples. */
    const char *const *examples;
    DataRequirement needs;
    CommandEffect effect;
    bool is_unrecorded;     /* `script` leaves it out, and has any commands that it ran */
    bool replaces_previous; /* `script` has only the last of several in a row */
    bool (*run)(CommandContext *call, GError **error);
};

#define PARAMS(...) ((const Param[]){__VA_ARGS__, {0}})
#define EXAMPLES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Arguments by their declared name ("--gap", "FILE"), already checked against their type. One
 * that was not given has its fallback, or else 0 and NULL. */
bool call_has(const CommandContext *call, const char *name);
ParamValue call_get_value(const CommandContext *call, const char *name);
const char *call_get_text(const CommandContext *call, const char *name);
double call_get_number(const CommandContext *call, const char *name);
int call_get_int(const CommandContext *call, const char *name);

/* The command of that name; NULL, with the nearest name in the error, if there is none. */
const Command *command_find(const Session *session, const char *name, GError **error);

/* The result of the view that the call recomputes, or NULL. */
static inline const void *call_get_stale_result(const CommandContext *call)
{
    return call->stale_view ? call->stale_view->result : NULL;
}

bool param_is_option(const Param *param);
bool param_is_required(const Param *param);

/* "lcs A B [--gap N]". */
char *command_format_usage(const Command *command);

/* Sets call->cohort, for a command whose needs depend on its arguments. */
bool call_require(CommandContext *call, DataRequirement needs, GError **error);

/* The cohort for a picture of the page that only a screen shows; NULL elsewhere, or if it fails. */
const Cohort *call_get_screen_page(const CommandContext *call);

/* Every value of a repeating argument. */
GStrv call_get_texts(const CommandContext *call, const char *name);

/* Writes the operand FILE. It never replaces a data file, nor another without FORCE_OPTION. */
#define FORCE_OPTION                                                                               \
    {                                                                                              \
        "--force", PARAM_FLAG, "Replace the file if it exists"                                     \
    }
bool call_write_file(const CommandContext *call, FileWriter write, const void *context,
                     GError **error);

/* Fails if call_write_path() would refuse this path. */
bool call_check_path(const CommandContext *call, const char *path, GError **error);
/* As call_write_file(), for another path. */
bool call_write_path(const CommandContext *call, const char *path, FileWriter write,
                     const void *context, GError **error);

/* A command that succeeds ends in one of these, which return true. */
bool call_set_result(CommandContext *call, void *view); /* takes the view */
bool call_set_message(CommandContext *call, const char *format, ...) G_GNUC_PRINTF(2, 3);
