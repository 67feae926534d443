/* What keys, clicks and pastes do. Whatever changes a view or the study runs as a command line. */
#include "tui/workbench.h"

#include "base/limits.h"
#include "session/row_commands.h"
#include "session/transcript.h"
#include "tui/editor.h"

enum {
    WHEEL_ROWS = 3,
};

/* Takes the line. False if it is NULL. */
static bool run_owned_line(Workbench *bench, char *line)
{
    if (line)
        workbench_run_line(bench, line);
    g_free(line);
    return line != NULL;
}

static void set_filter(Workbench *bench, const char *text)
{
    const char *const words[] = {"filter", *text == '-' ? "--" : text, *text == '-' ? text : NULL,
                                 NULL};
    run_owned_line(bench, *text ? shell_join(words) : g_strdup("filter"));
}

/* Esc undoes one thing at a time, starting with what is on top. */
static void close_top(Workbench *bench)
{
    Screen *screen = &bench->screen;
    const View *view = session_get_view(bench->session);
    const bool had_choices = editor_get_line().choices != NULL;
    editor_press("");
    if (had_choices || workbench_set_overlay(bench, NULL))
        return;
    messages_dismiss(screen->messages);
    if (view && view->table_state.filter)
        set_filter(bench, "");
    else if (screen->has_view_focus && screen->child_pane.view)
        screen->child_pane.is_closed = true;
    else if (bench->session->views->len > 1)
        workbench_run_line(bench, "back");
    else
        screen->has_view_focus = false;
}

static void scroll_view(const Workbench *bench, int down, int right)
{
    View *view = screen_get_view(&bench->screen);
    if (view)
        view_scroll(view, down, right);
}

static void move_row_cursor(Workbench *bench, const ViewList *list, int rows)
{
    if (list->row < 0) {
        scroll_view(bench, rows, 0);
        return;
    }
    const bool has_cursor = list->table->has_selection;
    const int row =
        CLAMP(list->row + (has_cursor || ABS(rows) > 1 ? rows : 0), 0, list->table->row_count - 1);
    if (row != list->row || !has_cursor)
        run_owned_line(bench, g_strdup_printf("row %d", row + 1));
}

static void open_row(Workbench *bench, const ViewList *list)
{
    ChildPane *pane = &bench->screen.child_pane;
    if (pane->is_closed && pane->parent == session_get_view(bench->session))
        pane->is_closed = false;
    else if (!run_owned_line(bench, format_open_command(list, bench->session)))
        workbench_run_line(bench, "");
}

static void start_filter(Workbench *bench, const ViewList *list, const View *view)
{
    if (!list->table || list->table->has_fixed_order) {
        messages_dismiss(bench->screen.messages);
        session_add_notice(bench->session, "This view has no list to filter.");
        return;
    }
    bench->screen.filter = g_string_new(view->table_state.filter);
}

static void run_list_action(Workbench *bench, const Key *key)
{
    Screen *screen = &bench->screen;
    View *view = screen->overlay ? NULL : session_get_view(bench->session);
    g_auto(ViewList) list = view ? view_list_new(bench->session, view) : (ViewList){.row = -1};
    switch (key->action) {
    case ACTION_FOCUS:
        screen->has_view_focus = true;
        screen->child_pane.is_closed = false;
        move_row_cursor(bench, &list, 0);
        break;
    case ACTION_ROW:
        move_row_cursor(bench, &list, key->down);
        break;
    case ACTION_PAGE:
        /* A list above the body is short, so the page keys stay with the body. */
        if (screen->has_view_focus && screen->area.is_list_scrollable)
            move_row_cursor(bench, &list, key->down * MAX(screen->area.page_rows, 2));
        else
            scroll_view(bench, key->down * screen->area.page_rows, 0);
        break;
    case ACTION_OPEN:
        open_row(bench, &list);
        break;
    case ACTION_TOGGLE:
        run_owned_line(bench, format_toggle_command(&list, bench->session));
        break;
    case ACTION_SORT:
        run_owned_line(bench, format_sort_command(&list, key->right));
        break;
    default:
        if (view)
            start_filter(bench, &list, view);
    }
}

static void run_action(Workbench *bench, const Key *key)
{
    Screen *screen = &bench->screen;
    const View *view = session_get_view(bench->session);
    switch (key->action) {
    case ACTION_RUN:
        workbench_run_line(bench, key->command);
        break;
    case ACTION_SCROLL:
        scroll_view(bench, key->down, key->right);
        break;
    case ACTION_BACK:
        close_top(bench);
        break;
    case ACTION_MESSAGES:
        messages_dismiss(screen->messages);
        workbench_set_overlay(bench, screen->overlay ? NULL : messages_get_view(screen->messages));
        break;
    case ACTION_KEYS:
        workbench_run_line(bench, view && g_strcmp0(view->command, "keys") == 0 ? "back" : "keys");
        break;
    default:
        run_list_action(bench, key);
    }
}

static bool run_view_key(Workbench *bench, const char *name)
{
    const View *view = screen_get_view(&bench->screen);
    for (const ViewKey *key = view ? view->type->keys : NULL; name && key && key->name; key++)
        if (g_str_equal(key->name, name) && run_owned_line(bench, key->format_command(view, name)))
            return true;
    return false;
}

static void end_filter(Screen *screen)
{
    g_string_free(g_steal_pointer(&screen->filter), TRUE);
}

/* False if the key ends the filter and still has its own job to do. */
static bool edit_filter(Workbench *bench, const char *bytes, const char *name)
{
    Screen *screen = &bench->screen;
    GString *text = screen->filter;
    const bool is_backspace = g_strcmp0(name, "Backspace") == 0,
               is_escape = g_strcmp0(name, "Esc") == 0;
    if (is_backspace && text->len > 0) {
        g_string_truncate(text, g_utf8_prev_char(text->str + text->len) - text->str);
    } else if (is_escape || is_backspace) {
        end_filter(screen);
        set_filter(bench, "");
        return true;
    } else if (g_utf8_validate(bytes, -1, NULL) && !g_unichar_iscntrl(g_utf8_get_char(bytes))) {
        g_autofree char *printable = text_make_printable(bytes);
        g_string_append(text, printable);
    } else {
        end_filter(screen);
        const bool had_focus = screen->has_view_focus;
        run_action(bench, key_find("Down", KEY_EMPTY_LINE));
        return g_strcmp0(name, "Enter") == 0 || (!had_focus && g_strcmp0(name, "Down") == 0);
    }
    set_filter(bench, text->str);
    return true;
}

static void handle_key(Workbench *bench, const char *bytes)
{
    Screen *screen = &bench->screen;
    const char *name = key_get_name(bytes);
    if ((screen->filter && edit_filter(bench, bytes, name)) ||
        (screen->has_view_focus && run_view_key(bench, name)))
        return;
    const KeyScope scope = screen->has_view_focus ? KEY_IN_VIEW
                           : editor_is_idle()     ? KEY_EMPTY_LINE
                                                  : KEY_ALWAYS;
    const Key *key = key_find(name, scope);
    if (key && (key->action != ACTION_BACK || screen->has_view_focus || !editor_expects_escape())) {
        run_action(bench, key);
        return;
    }
    /* Such as the release of a mouse button. */
    if (screen->has_view_focus &&
        (g_str_has_prefix(bytes, "\033[") || g_str_has_prefix(bytes, "\033O")))
        return;
    screen->has_view_focus &= *bytes == '\f';
    editor_press(bytes);
}

static void handle_paste(Workbench *bench, const char *text)
{
    Screen *screen = &bench->screen;
    if (strlen(editor_get_line().text) + strlen(text) > LIMIT_LINE_BYTES) {
        session_add_notice(bench->session,
                           "That is too much to paste: a line holds %d MB. Save it as a file, then "
                           "`load` or `source` that.",
                           LIMIT_LINE_BYTES >> 20);
    } else if (screen->filter) {
        edit_filter(bench, text, NULL);
    } else {
        screen->has_view_focus = false;
        editor_insert(text);
    }
}

/* A click selects a row, and a second click opens it. */
static void handle_click(Workbench *bench, const InputEvent *event)
{
    Screen *screen = &bench->screen;
    const Key *key = screen_click(screen, event->row, event->column);
    const int row = editor_is_idle() ? screen_find_row(screen, event->row, event->column) : -1;
    if (screen->filter)
        end_filter(screen);
    if (key) {
        run_action(bench, key);
    } else if (row >= 0 && screen->has_view_focus && event->row == screen->cursor_line) {
        run_action(bench, key_find_in_view("Enter"));
    } else {
        screen->has_view_focus = row >= 0;
        run_owned_line(bench, row >= 0 ? g_strdup_printf("row %d", row + 1) : NULL);
    }
}

void escape_undo_clear(EscapeUndo *undo)
{
    g_clear_pointer(&undo->view, view_unref);
    g_clear_pointer(&undo->overlay, view_unref);
}

static EscapeUndo create_escape_undo(const Workbench *bench)
{
    const Screen *screen = &bench->screen;
    View *view = session_get_view(bench->session);
    return (EscapeUndo){view ? view_ref(view) : NULL,
                        screen->overlay ? view_ref(screen->overlay) : NULL,
                        view ? view->table_state.filter : NULL,
                        screen->filter != NULL,
                        screen->has_view_focus,
                        screen->child_pane.is_closed};
}

static void undo_escape(Workbench *bench, const EscapeUndo *undo)
{
    Screen *screen = &bench->screen;
    if (undo->view != session_get_view(bench->session)) {
        session_open_view(bench->session, undo->view);
        transcript_retract(bench->session->transcript, "back");
    } else if (undo->filter && !undo->view->table_state.filter) {
        set_filter(bench, undo->filter);
    }
    if (undo->is_typing_filter && !screen->filter)
        screen->filter = g_string_new(undo->filter);
    screen->has_view_focus = undo->has_view_focus;
    screen->child_pane.is_closed = undo->is_pane_closed;
    workbench_set_overlay(bench, undo->overlay);
}

void workbench_handle_event(Workbench *bench, const InputEvent *event)
{
    if (event->retracts_escape && bench->escape_undo.view)
        undo_escape(bench, &bench->escape_undo);
    escape_undo_clear(&bench->escape_undo);
    if (event->kind == EVENT_KEY && g_str_equal(event->text, "\033"))
        bench->escape_undo = create_escape_undo(bench);

    /* Esc, Enter and Space only stop the play. Any other key does its own job too. */
    const bool was_playing = bench->session->play_interval > 0;
    bench->session->play_interval = 0;
    if (was_playing && event->kind == EVENT_KEY && !event->text[1] &&
        strchr("\033\r\n ", *event->text))
        return;
    switch (event->kind) {
    case EVENT_KEY:
        handle_key(bench, event->text);
        break;
    case EVENT_PASTE:
        handle_paste(bench, event->text);
        break;
    case EVENT_CLICK:
        handle_click(bench, event);
        break;
    case EVENT_WHEEL:
        scroll_view(bench, event->down * WHEEL_ROWS, 0);
        break;
    }
}
