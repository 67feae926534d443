/* What the event loop and the key handlers share. */
#pragma once

#include "tui/input_decoder.h"
#include "tui/screen.h"

/* What the last Esc may have closed, in case it was the start of a delayed sequence. */
typedef struct {
    View *view, *overlay; /* references, or NULL */
    const char *filter;   /* the view's */
    bool is_typing_filter, has_view_focus, is_pane_closed;
} EscapeUndo;

typedef struct {
    Session *session;
    Screen screen;
    InputDecoder *decoder;
    gint64 last_read;     /* not now: a slow command must not make half a key look overdue */
    gint64 next_step;     /* when `play` steps again */
    gint64 next_progress; /* when the progress bar is next drawn */
    int report_count;     /* of the running job */
    bool is_previewing;   /* the job is the child pane's or a hidden view's, and a key cancels it */
    EscapeUndo escape_undo;
} Workbench;

void escape_undo_clear(EscapeUndo *undo);

/* Runs a command line as if it were typed. */
void workbench_run_line(Workbench *bench, const char *line);

/* Shows a view in place of the session's, or NULL for none. False if nothing changes. */
bool workbench_set_overlay(Workbench *bench, View *view);

void workbench_handle_event(Workbench *bench, const InputEvent *event);
