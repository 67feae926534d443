/* The workbench's screen. From the top: header, view, lesson, messages, key bar, prompt. */
#pragma once

#include "session/keys.h"
#include "session/session.h"
#include "tui/child_pane.h"
#include "tui/messages.h"
#include "tui/status_bar.h"

typedef struct {
    Session *session;
    Messages *messages;
    View *overlay;    /* a reference, shown in place of the session's view: a preview, messages */
    const char *busy; /* the line that is running, or NULL */
    bool has_view_focus;
    GString *filter; /* what is typed after /, or NULL */
    ChildPane child_pane;

    /* As last drawn. */
    ScreenArea area;
    int view_line, view_width;
    int cursor_line; /* of the row cursor, or -1 */
    KeyBar key_bar;
} Screen;

/* What is in sight, or NULL. */
View *screen_get_view(const Screen *screen);

/* Sends the terminal only what has changed. */
void screen_draw(Screen *screen);

/* Changes the last two rows alone, so the view is not drawn while a command works on it. */
void screen_draw_progress(const Screen *screen, const char *task, double fraction);
/* Likewise for the last row, which shows the line that is running. */
void screen_draw_prompt(const Screen *screen);

/* A click on the key bar returns that key. One on `something to type` puts it on an empty
 * prompt. */
const Key *screen_click(const Screen *screen, int row, int column);

/* The row of the view's list at a cell of the screen, or -1. */
int screen_find_row(const Screen *screen, int line, int column);
