#include "session/keys_view.h"

#include "render/widgets/table.h"
#include "session/keys.h"
#include "session/row_commands.h"

enum {
    MIN_HEIGHT_FOR_COMMON_KEYS = 36,
    KEY_NAME_WIDTH = 14,
};

typedef struct {
    const char *name, *summary;
} KeyEntry;

typedef struct {
    View view;
    const char *command;
    GArray *entries;
    Arena arena;
} KeysView;

static Datum get_key_cell(const void *context, int row, int column, Arena *arena G_GNUC_UNUSED)
{
    const KeyEntry *entry = &((const KeyEntry *)context)[row];
    return column == 0 ? datum_with_style(datum_from_text(entry->name), STYLE(KEY))
                       : datum_from_text(entry->summary);
}

static void build_keys_view(const View *view, Document *document)
{
    static const TableColumn columns[] = {{"key", "key"}, {"summary", "does"}};
    const KeysView *self = (const KeysView *)view;
    document_add_table(document,
                       &(TableModel){"keys", TABLE_COLUMNS(columns), (int)self->entries->len,
                                     get_key_cell, self->entries->data});
    if (self->command)
        document_add_hint(document,
                          "These are the keys of `%s`. Esc returns to it, and F1 lists all keys.",
                          self->command);
    if (document_is_screen(document) && document->height >= MIN_HEIGHT_FOR_COMMON_KEYS) {
        document_add_section(document, "In every view");
        for (const Key *key = keys; key->name; key++)
            if (key->scope == KEY_ALWAYS && key->action != ACTION_SCROLL &&
                key->action != ACTION_BACK) {
                Block *entry =
                    document_add_entry(document, STYLE(KEY), key->name, "%s", key->summary);
                entry->indent = ROW_MARGIN;
                entry->term_width = KEY_NAME_WIDTH;
            }
    }
}

static void clear_keys_view(View *view)
{
    g_array_unref(((KeysView *)view)->entries);
    arena_clear(&((KeysView *)view)->arena);
}

/* Keys with one summary share a row. */
static void add_key(KeysView *self, const char *name, const char *summary)
{
    KeyEntry *last = self->entries->len > 0
                         ? &g_array_index(self->entries, KeyEntry, self->entries->len - 1)
                         : NULL;
    if (last && g_str_equal(last->summary, summary))
        last->name = arena_printf(&self->arena, "%s %s", last->name, name);
    else
        g_array_append_vals(self->entries, &(KeyEntry){name, summary}, 1);
}

static void add_named_key(KeysView *self, const char *name)
{
    add_key(self, name, key_find_in_view(name)->summary);
}

static void add_list_keys(KeysView *self, const Session *session, const ViewList *list)
{
    g_autofree char *open = format_open_command(list, session);
    g_autofree char *toggle = format_toggle_command(list, session);
    add_key(self, "Down", "Move from the empty prompt into the view");
    add_key(self, "Up Down",
            list->table ? "Move the row cursor; so do PgUp, PgDn, Home and End" : "Scroll");
    if (open)
        add_key(self, "Enter", arena_printf(&self->arena, "Open the row, as `%s` does", open));
    if (toggle)
        add_named_key(self, "Delete");
    if (list->table && !list->table->has_fixed_order) {
        add_key(self, "< >", "Sort by the previous or the next column");
        add_named_key(self, "!");
        add_named_key(self, "/");
    }
}

View *keys_view_new(const Session *session, const View *view)
{
    static const ViewType type = {.build = build_keys_view, .clear = clear_keys_view};
    KeysView *self = view_new(&type, sizeof *self, NULL);
    self->entries = g_array_new(FALSE, FALSE, sizeof(KeyEntry));
    if (view) {
        g_auto(ViewList) list = view_list_new(session, view);
        self->command = view->command;
        if (view->cursor->count > 1)
            add_key(self, "Left Right",
                    arena_printf(&self->arena, "Go to the previous or the next %s",
                                 view->cursor->noun));
        add_list_keys(self, session, &list);
        for (const ViewKey *key = view->type->keys; key && key->name; key++)
            add_key(self, key->name, key->summary);
    }
    add_key(self, "Shift-arrows", "Scroll and pan");
    add_named_key(self, "Esc");
    add_key(self, "A letter", "Start a command at the prompt");
    return &self->view;
}
