#include "tui/screen.h"

#include <curses.h>
#include <string.h>
#include <wchar.h>

#include "base/text.h"
#include "session/row_commands.h"
#include "tui/curses_renderer.h"
#include "tui/editor.h"
#include "tui/prompt.h"
#include "tui/terminal.h"

enum {
    HEADER_MIN_LINES = 4,
    BAR_MIN_LINES = 6,
    IMAGE_MIN_COLOUR_PAIRS = 4096,
};

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CellBuffer, cell_buffer_clear)

View *screen_get_view(const Screen *screen)
{
    return screen->overlay ? screen->overlay : session_get_view(screen->session);
}

/* An image takes a colour pair for nearly every cell. */
static int get_image_colour_count(void)
{
    return COLOR_PAIRS < IMAGE_MIN_COLOUR_PAIRS ? MIN(terminal_get_colour_count(), 255)
                                                : terminal_get_colour_count();
}

static RenderOptions get_render_options(const Screen *screen, int height)
{
    bool ascii = screen->session->preferences[PREFERENCE_ASCII].number != 0;
    return (RenderOptions){COLS, height, ascii || !g_get_charset(NULL),
                           .colours = theme_get_colour_count(session_get_theme(screen->session),
                                                             get_image_colour_count())};
}

static CellBuffer create_buffer(const Screen *screen)
{
    CellBuffer buffer;
    cell_buffer_init(&buffer, COLS, get_render_options(screen, 0).ascii);
    return buffer;
}

static void paint_buffer(CursesRenderer *renderer, int row, const CellBuffer *buffer)
{
    renderer->row = row;
    render_buffer(buffer, paint_line, renderer);
}

/* Part of the line as it is shown. The ends of pasted lines act as semicolons, and look so. */
static char *format_typed_text(const char *text, size_t length)
{
    g_autofree char *part = g_strndup(text, length);
    return format_for_locale(g_strdelimit(part, "\n", ';'));
}

/* Leaves the cursor in place. A line too long for the screen slides by half screens. */
static void paint_prompt(const Screen *screen, CursesRenderer *renderer, EditedLine line)
{
    g_autofree char *prompt = format_typed_text(line.prompt, strlen(line.prompt));
    g_autofree char *before = format_typed_text(line.text, line.point);
    g_autofree char *after = format_typed_text(line.text + line.point, COLS * sizeof(Cell));
    int available = MAX(COLS - text_get_width(prompt) - 3, 2);
    int excess = text_get_width(before) - available;
    const char *start = before;
    for (int skip = excess < 0 ? 0 : (excess / (available / 2) + 1) * (available / 2);
         skip > 0 && *start;)
        skip -= get_character_width(text_read_character(&start));

    g_auto(CellBuffer) buffer = create_buffer(screen);
    const bool has_focus = !screen->has_view_focus || screen->filter;
    cell_buffer_put(&buffer, has_focus ? STYLE(HEADING) : STYLE(FAINT), prompt);
    cell_buffer_put(&buffer, STYLE(FAINT), start > before ? "‹" : "");
    cell_buffer_put(&buffer, STYLE(TEXT), start);
    int cursor = buffer.column;
    cell_buffer_put(&buffer, STYLE(TEXT), after);
    paint_buffer(renderer, LINES - 1, &buffer);
    if (has_focus)
        move(LINES - 1, MIN(cursor, COLS - 1));
    else
        move(screen->cursor_line >= 0 ? screen->cursor_line : screen->view_line, 0);
}

static int get_bar_height(void)
{
    return LINES >= BAR_MIN_LINES;
}

/* Adds the last two rows, and sends the screen. */
static void finish_frame(const Screen *screen, CursesRenderer *renderer, const CellBuffer *bar)
{
    if (bar && get_bar_height())
        paint_buffer(renderer, LINES - 2, bar);
    const char *text = screen->filter ? screen->filter->str : screen->busy;
    const EditedLine line = {screen->filter ? "/" : PROMPT, text, text ? (int)strlen(text) : 0};
    paint_prompt(screen, renderer, text ? line : editor_get_line());
    refresh();
}

/* The row under the cursor is reversed while the view has the focus. */
static void mark_focus(Screen *screen, const TableModel *list, int height)
{
    screen->cursor_line = -1;
    for (int line = 0; list && list->has_selection && line < height; line++)
        if (screen_area_find_row(&screen->area, line) == list->selected_row)
            screen->cursor_line = screen->view_line + line;
    if (screen->has_view_focus && screen->cursor_line >= 0)
        curses_highlight_row(screen->cursor_line, screen->view_width);
}

static void paint_view(Screen *screen, CursesRenderer *renderer, View *view, int height)
{
    Session *session = screen->session;
    const RenderOptions options = session->screen_size = get_render_options(screen, height);
    g_autoptr(Document) document = document_new(MEDIUM_SCREEN, COLS, height, options.ascii);
    document->colours = options.colours;
    document->selection = session->selection;
    child_pane_build(&screen->child_pane, view, document);
    view_build_document(view, document);
    screen->view_line = renderer->row;
    screen->view_width = document->width;
    screen->area = document_render_screen(document, &view->scroll, paint_line, renderer);
    const ViewList list = view_list_from_document(document);
    mark_focus(screen, list.table, height);
    screen->key_bar = key_bar_new(session, view, &list, screen->has_view_focus);
}

void screen_draw(Screen *screen)
{
    Session *session = screen->session;
    View *view = screen_get_view(screen);
    int top = LINES >= HEADER_MIN_LINES;
    int bottom = LINES - 1 - get_bar_height();

    g_auto(CellBuffer) notes = create_buffer(screen);
    int notes_available = MIN(bottom - top, MAX((bottom - top) / 4, 2));
    if (editor_get_line().choices)
        status_bar_draw_choices(&notes, editor_get_line().choices, (bottom - top + 1) / 2);
    else
        messages_draw(screen->messages, &notes, notes_available);
    bottom -= notes.rows;

    g_auto(CellBuffer) lesson = create_buffer(screen);
    lesson.height = (bottom - top) / 2;
    if (session->lesson_panel)
        session->lesson_panel->draw(session->lesson_panel, &lesson);
    lesson.rows = MIN(lesson.rows, bottom - top);
    bottom -= lesson.rows;

    CursesRenderer renderer = curses_renderer_init(session_get_theme(session));
    erase();
    if (top)
        render_header(view, get_render_options(screen, 1), paint_line, &renderer);
    if (view)
        paint_view(screen, &renderer, view, bottom - top);
    paint_buffer(&renderer, bottom, &lesson);
    paint_buffer(&renderer, bottom + lesson.rows, &notes);

    g_auto(CellBuffer) bar = create_buffer(screen);
    if (session->play_interval > 0)
        status_bar_draw_playing(&bar);
    else
        key_bar_draw(&screen->key_bar, &bar);
    finish_frame(screen, &renderer, &bar);
}

void screen_draw_progress(const Screen *screen, const char *task, double fraction)
{
    CursesRenderer renderer = curses_renderer_init(session_get_theme(screen->session));
    g_auto(CellBuffer) bar = create_buffer(screen);
    status_bar_draw_progress(&bar, task, fraction);
    finish_frame(screen, &renderer, &bar);
}

void screen_draw_prompt(const Screen *screen)
{
    CursesRenderer renderer = curses_renderer_init(session_get_theme(screen->session));
    finish_frame(screen, &renderer, NULL);
}

/* The text between the backquotes around a cell of the screen, or NULL. */
static char *find_command_at(int row, int column)
{
    g_autoptr(GString) command = g_string_new(NULL);
    int start = -1;
    for (int x = 0; x < COLS;) {
        wchar_t cell[CCHARW_MAX + 1] = {0};
        cchar_t shown;
        attr_t attributes;
        short pair;
        if (mvin_wch(row, x, &shown) == ERR)
            break;
        getcchar(&shown, cell, &attributes, &pair, NULL);
        if (cell[0] == '`' && start >= 0 && start <= column && column <= x)
            return g_strdup(command->str);
        if (cell[0] == '`') {
            start = start < 0 ? x : -1;
            g_string_truncate(command, 0);
        }
        for (const wchar_t *character = cell; *character && cell[0] != '`'; character++)
            g_string_append_unichar(command, (gunichar)*character);
        x += MAX(wcwidth(cell[0]), 1);
    }
    return NULL;
}

const Key *screen_click(const Screen *screen, int row, int column)
{
    if (get_bar_height() && row == LINES - 2)
        return key_bar_find_key(&screen->key_bar, COLS, column);
    g_autofree char *command = editor_is_idle() ? find_command_at(row, column) : NULL;
    if (command)
        editor_insert(command);
    return NULL;
}

int screen_find_row(const Screen *screen, int line, int column)
{
    return !screen->overlay && column < screen->view_width
               ? screen_area_find_row(&screen->area, line - screen->view_line)
               : -1;
}
