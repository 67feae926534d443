#include "views/study/list_view.h"

#include "views/page/page_diagram.h"

enum {
    MAX_DISPLAYED_NAMES = 4,
    TEXT_ROWS = 4,
    MIN_PAGE_ROWS = 12,
};

static Datum get_list_cell(const void *context, int row, int column, Arena *arena G_GNUC_UNUSED)
{
    const ListView *list = context;
    const Datum cell = g_array_index(list->cells, Datum, row * list->table.column_count + column);
    return row == list->current_row && column == 0 ? datum_with_style(cell, STYLE(SELECTED)) : cell;
}

static char *format_row_command(const void *context, int row)
{
    return g_strdup(((const ListView *)context)->commands->pdata[row]);
}

static void build_list_view(const View *view, Document *document)
{
    const ListView *list = (const ListView *)view;
    TableModel table = list->table;
    table.has_selection = list->current_row >= 0;
    table.selected_row = MAX(list->current_row, 0);
    if (table.has_selection)
        document_add_field(document, "current", get_list_cell(list, list->current_row, 0, NULL));
    if (table.row_count > 0 || document_is_data(document))
        document_add_table(document, &table);
    document_add_hint(document, "%s", list->hint);
    const int free_rows = document->height - table.row_count - TEXT_ROWS;
    Block *page = document_is_screen(document) && list->page && free_rows >= MIN_PAGE_ROWS
                      ? document_add_page_path(document, list->page, &(Path){0})
                      : NULL;
    if (page)
        page->max_rows = free_rows;
}

static void clear_list_view(View *view)
{
    ListView *list = (ListView *)view;
    g_array_unref(list->cells);
    g_ptr_array_unref(list->commands);
    study_free(list->study);
    cohort_unref(list->page);
    arena_clear(&list->arena);
}

ListView *list_view_new(const Study *study, const char *key, const TableColumn *columns,
                        int column_count)
{
    static const ViewType type = {
        .build = build_list_view, .clear = clear_list_view, .has_own_panes = true};
    ListView *list = view_new(&type, sizeof *list, NULL);
    list->table = (TableModel){key,
                               columns,
                               column_count,
                               0,
                               get_list_cell,
                               list,
                               .format_row_command = format_row_command};
    list->cells = g_array_new(false, false, sizeof(Datum));
    list->commands = g_ptr_array_new_with_free_func(g_free);
    list->current_row = -1;
    list->study = study_copy(study);
    return list;
}

void list_view_add_row(ListView *list, const Datum *cells, const char *command,
                       const char *argument)
{
    g_array_append_vals(list->cells, cells, list->table.column_count);
    g_autofree char *word = command ? shell_quote(argument) : NULL;
    g_ptr_array_add(list->commands, command ? g_strconcat(command, " ", word, NULL) : NULL);
    list->table.row_count++;
}

Datum list_view_make_names(ListView *list, const GPtrArray *names)
{
    const char **copies = arena_new(&list->arena, const char *, names->len + 1);
    for (guint i = 0; i < names->len; i++)
        copies[i] = arena_printf(&list->arena, "%s", (const char *)names->pdata[i]);
    return datum_with_display(datum_from_texts(&list->arena, copies, (int)names->len),
                              arena_adopt_text(&list->arena, text_join_list(copies, (int)names->len,
                                                                            MAX_DISPLAYED_NAMES)));
}
