/* The event loop, which runs while Readline waits for a key: deal with all that has happened,
 * draw once, sleep. */
#include "tui/tui.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "session/recovery.h"
#include "shell/shell.h"
#include "tui/editor.h"
#include "tui/signals.h"
#include "tui/terminal.h"
#include "tui/workbench.h"

enum {
    POLL_INTERVAL_US = 6000, /* work that takes longer lets the screen answer the key first */
    LONG_LIST_ROWS = 50000,  /* sorting and filtering more takes that long, and has no job */
    /* In ms. */
    PROGRESS_DELAY = 150,
    PROGRESS_INTERVAL = 50,
};

static gint64 get_milliseconds(void)
{
    return g_get_monotonic_time() / 1000;
}

bool workbench_set_overlay(Workbench *bench, View *view)
{
    g_autoptr(View) old = bench->screen.overlay;
    bench->screen.overlay = view ? view_ref(view) : NULL;
    return old != view;
}

static void handle_notice(void *context, const char *text)
{
    Workbench *bench = context;
    messages_add(bench->screen.messages, STYLE(WARNING), text);
}

static void handle_preview(void *context, View *view)
{
    Workbench *bench = context;
    workbench_set_overlay(bench, view);
    screen_draw(&bench->screen);
}

static void handle_progress(void *context, const char *task, double fraction)
{
    Workbench *bench = context;
    const bool has_input = signals_wait(0);
    const bool is_first_report = bench->report_count++ == 0;
    if (bench->is_previewing) {
        if (has_input || signals_is_pending(SIGNAL_RESIZE))
            bench->session->job.cancelled = true;
        if (is_first_report)
            screen_draw(&bench->screen);
        return;
    }
    bool disturbed = terminal_handle_signals();
    if (signals_is_pending(SIGNAL_END) || signals_is_pending(SIGNAL_INTERRUPT)) {
        bench->session->job.cancelled = true;
        return;
    }
    if (disturbed)
        screen_draw(&bench->screen);
    if (get_milliseconds() >= bench->next_progress) {
        bench->next_progress = get_milliseconds() + PROGRESS_INTERVAL;
        screen_draw_progress(&bench->screen, task, fraction);
    } else if (is_first_report) {
        screen_draw_prompt(&bench->screen);
    }
}

void workbench_run_line(Workbench *bench, const char *line)
{
    Session *session = bench->session;
    g_autoptr(GError) error = NULL;
    workbench_set_overlay(bench, NULL);
    messages_dismiss(bench->screen.messages);
    bench->screen.busy = line;
    bench->report_count = 0;
    bench->next_progress = get_milliseconds() + PROGRESS_DELAY;
    if (bench->screen.area.list_row_count > LONG_LIST_ROWS)
        screen_draw_prompt(&bench->screen);
    if (!shell_enter(session, line, &error)) {
        bool cancelled = g_error_matches(error, EMINE_ERROR, ERROR_CANCELLED);
        messages_add(bench->screen.messages, cancelled ? STYLE(WARNING) : STYLE(ERROR),
                     error->message);
        session->play_interval = 0;
    }
    bench->screen.busy = NULL;
    workbench_set_overlay(bench, NULL);
    terminal_set_mouse(session->preferences[PREFERENCE_MOUSE].number != 0);
    bench->next_step = get_milliseconds() + session->play_interval;
}

static void handle_line(void *context, const char *line)
{
    workbench_run_line(context, line);
}

static bool can_step(const Session *session)
{
    const View *view = session_get_view(session);
    return view && view->cursor->index + 1 < view->cursor->count;
}

static void advance_play(Workbench *bench)
{
    Session *session = bench->session;
    if (session->play_interval > 0 && can_step(session) && get_milliseconds() >= bench->next_step)
        workbench_run_line(bench, "next");
    if (!can_step(session))
        session->play_interval = 0;
}

/* Milliseconds until something is due, or -1: an idle workbench never wakes. */
static int get_timeout(const Workbench *bench)
{
    gint64 due = input_decoder_get_deadline(bench->decoder);
    if (bench->session->play_interval > 0 && (due < 0 || bench->next_step < due))
        due = bench->next_step;
    return due < 0 ? -1 : (int)MAX(due - get_milliseconds(), 0);
}

static void read_keyboard(const Workbench *bench)
{
    char bytes[4096];
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (count > 0)
        input_decoder_add(bench->decoder, bytes, count, get_milliseconds());
    else if (count == 0 || (errno != EINTR && errno != EAGAIN))
        signals_hang_up();
}

static void handle_interrupt(void *context)
{
    Workbench *bench = context;
    bench->session->play_interval = 0;
    bench->screen.has_view_focus = false;
    if (bench->screen.filter)
        g_string_free(g_steal_pointer(&bench->screen.filter), TRUE);
    input_decoder_discard(bench->decoder);
    editor_press("");
    terminal_invalidate(); /* Ctrl-C also throws away output that was on its way */
}

/* What the next key may cancel. */
static void update_previews(Workbench *bench)
{
    Session *session = bench->session;
    Screen *screen = &bench->screen;
    job_start(&session->job);
    /* Counted from the key, so that after a slow command the frame does not wait for the pane. */
    session->job.next_report = bench->last_read * 1000 + POLL_INTERVAL_US;
    session->screen_size.width = terminal_get_width();
    bench->is_previewing = true;
    bench->report_count = 0;
    job_continue(&session->job, NULL, 0);
    child_pane_update(&screen->child_pane, session,
                      screen->overlay ? NULL : session_get_view(session), screen->has_view_focus);
    session_refresh_outcome(session);
    bench->is_previewing = false;
    job_start(&session->job);
}

static void run_iteration(void *context)
{
    Workbench *bench = context;
    if (editor_take_redraw())
        terminal_invalidate();
    InputEvent event;
    if (input_decoder_next(bench->decoder, bench->last_read, &event)) {
        workbench_handle_event(bench, &event);
        return;
    }
    advance_play(bench);
    terminal_handle_signals();
    if (prompt_is_abandoned())
        return;
    update_previews(bench);
    screen_draw(&bench->screen);
    /* After the frame, so that a key that changes the study does not wait for the disk. */
    recovery_update(bench->session);
    if (signals_wait(get_timeout(bench)) && !prompt_is_abandoned())
        read_keyboard(bench);
    bench->last_read = get_milliseconds();
}

int workbench_run(Session *session, const char *first)
{
    signals_catch(&session->job);
    if (!terminal_open())
        return line_mode_run(session, first);

    Workbench bench = {
        .session = session,
        .screen = {.session = session, .messages = messages_new()},
        .decoder = input_decoder_new(),
    };
    const Frontend outer = session->frontend;
    session->frontend = (Frontend){
        .notice = handle_notice,
        .preview = handle_preview,
        .context = &bench,
        .interactive = true,
        .paged = true,
    };
    session->job.report = handle_progress;
    session->job.listener = &bench;
    session->job.report_interval = POLL_INTERVAL_US;
    editor_open(
        session,
        (PromptHooks){.run = handle_line, .interrupted = handle_interrupt, .context = &bench},
        run_iteration);

    if (first)
        workbench_run_line(&bench, first);
    shell_open_initial_view(session);
    terminal_set_mouse(session->preferences[PREFERENCE_MOUSE].number != 0);
    bench.last_read = get_milliseconds();
    prompt_loop();

    terminal_close();
    session->frontend = outer;
    session->job.report = NULL;
    session->job.report_interval = 0;
    escape_undo_clear(&bench.escape_undo);
    workbench_set_overlay(&bench, NULL);
    child_pane_clear(&bench.screen.child_pane);
    if (bench.screen.filter)
        g_string_free(bench.screen.filter, TRUE);
    view_unref(messages_get_view(bench.screen.messages));
    input_decoder_free(bench.decoder);
    return signals_finish();
}
