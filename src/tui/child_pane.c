#include "tui/child_pane.h"

#include "session/row_commands.h"
#include "shell/shell.h"

enum {
    MIN_PARENT_WIDTH = 50,
    MIN_CHILD_WIDTH = 60,
};

static void close_view(ChildPane *pane)
{
    g_clear_pointer(&pane->view, view_unref);
    g_clear_pointer(&pane->line, g_free);
}

void child_pane_clear(ChildPane *pane)
{
    close_view(pane);
    g_clear_pointer(&pane->parent, view_unref);
}

static bool discard_line(void *context G_GNUC_UNUSED, const Cell *cells G_GNUC_UNUSED,
                         int count G_GNUC_UNUSED)
{
    return false;
}

/* It is measured once, so that the divider stays in position as the cursor moves. */
static void set_parent(ChildPane *pane, View *parent, const Document *document)
{
    const bool is_refresh = pane->parent && pane->parent->line == parent->line;
    pane->is_closed &= is_refresh;
    if (!is_refresh || pane->screen_width != document->width)
        pane->content_width =
            document_render_screen(document, &(Scroll){0}, discard_line, NULL).content_width;
    child_pane_clear(pane);
    pane->parent = view_ref(parent);
    pane->screen_width = document->width;
}

void child_pane_update(ChildPane *pane, Session *session, View *parent, bool has_focus)
{
    const int width = session->screen_size.width;
    if (!parent || width < SIDE_PANE_MIN_WIDTH || parent->type->has_own_panes) {
        child_pane_clear(pane);
        return;
    }
    g_auto(ViewList) list = view_list_new(session, parent);
    if (parent != pane->parent || width != pane->screen_width)
        set_parent(pane, parent, list.document);
    const int max_parent_width = width - MAX(MIN_CHILD_WIDTH, width * 2 / 5) - SIDE_PANE_GAP;
    pane->width =
        width - SIDE_PANE_GAP - CLAMP(pane->content_width + 2, MIN_PARENT_WIDTH, max_parent_width);
    const bool is_open = !pane->is_closed && (has_focus || pane->content_width < max_parent_width);
    g_autofree char *line = is_open ? format_open_command(&list, session) : NULL;
    /* Until there is a cursor, a first row that opens nothing does not keep the pane empty. */
    if (is_open && !line && list.row == 0 && !list.table->has_selection &&
        ++list.row < list.table->row_count)
        line = format_open_command(&list, session);
    if (g_strcmp0(line, pane->line) == 0)
        return;
    close_view(pane);
    pane->view = line ? shell_evaluate(session, session->study, line, NULL, NULL) : NULL;
    if (!job_is_cancelled(&session->job))
        pane->line = g_steal_pointer(&line);
}

void child_pane_build(const ChildPane *pane, const View *parent, Document *document)
{
    if (!pane->view || pane->parent != parent || pane->screen_width != document->width)
        return;
    Document *side = document_add_side_pane(document, pane->width);
    document_add_section(side, pane->line);
    view_build_document(pane->view, side);
}
