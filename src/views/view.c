#include "views/view.h"

#include "render/document_data.h"

void *view_new(const ViewType *type, size_t size, const Cohort *cohort)
{
    View *view = g_atomic_rc_box_alloc0(size);
    view->type = type;
    view->cohort = cohort ? cohort_ref(cohort) : NULL;
    view->cursor = &view->own_cursor;
    view->scroll.follow = true;
    view->table_state.cache = g_new0(RowCache, 1);
    view->table_state.cache->rows = g_array_new(FALSE, FALSE, sizeof(int));
    view->table_state.cache->pins = g_array_new(FALSE, FALSE, sizeof(PinnedRow));
    return view;
}

void *result_view_new(const ViewType *type, size_t size, const void *result)
{
    View *view = view_new(type, size, ((const Result *)result)->cohort);
    view->result = result;
    return view;
}

View *view_ref(View *view)
{
    return g_atomic_rc_box_acquire(view);
}

static void clear_view(void *data)
{
    View *view = data;
    if (view->type->clear)
        view->type->clear(view);
    result_unref(view->result);
    g_clear_pointer(&view->study, study_free);
    cohort_unref(view->header_cohort);
    if (view->cohort)
        cohort_unref(view->cohort);
    g_array_unref(view->table_state.cache->rows);
    g_array_unref(view->table_state.cache->pins);
    g_free(view->table_state.cache);
}

void view_unref(View *view)
{
    g_atomic_rc_box_release_full(view, clear_view);
}

/* A table's rows can depend on the cursor, which other views may share and move. */
static void validate_cache(RowCache *cache, const TableModel *table, const Cursor *cursor)
{
    const int cursor_index = table->follows_cursor ? -1 : cursor->index;
    if (cache->source_row_count != table->row_count || cache->cursor_index != cursor_index)
        g_array_set_size(cache->rows, 0);
    *cache = (RowCache){cache->rows, table->row_count, cursor_index, cache->pins};
}

void view_build_document(const View *view, Document *document)
{
    document->command = view->command;
    document->title = view->cohort ? view->cohort->full_title : NULL;
    view->type->build(view, document);
    Block *block = document_is_data(document) ? document_get_data_block(document)
                                              : document_get_list(document);
    if (!block || !block->table)
        return;
    TableModel *table = arena_copy(&document->arena, block->table, sizeof *table);
    if (table->follows_cursor) {
        table->has_selection = document_is_screen(document);
        table->selected_row = view->cursor->index;
    }
    if (document_is_screen(document))
        validate_cache(view->table_state.cache, table, view->cursor);
    /* A table for JSON or CSV alone has other rows or columns than the user filtered. */
    TableState state = view->table_state;
    if (table->has_fixed_order || (document_is_data(document) && !table_is_displayed(table)))
        state.filter = NULL;
    document->is_filtered = state.filter != NULL;
    block->table = table_arrange(table, &state, document);
    if (block->kind == BLOCK_DIAGRAM)
        block->diagram.rows = block->table;
    if (state.filter) {
        document_add_summary(document, STYLE(WARNING), "Filtered by '%s': %d of %d rows.",
                             state.filter, table_count_source_rows(block->table), table->row_count);
        document_add_hint(document, "%s shows all.",
                          document_is_screen(document) ? "Esc" : "`filter`");
    }
}

void view_invalidate_rows(View *view)
{
    g_array_set_size(view->table_state.cache->rows, 0);
    g_array_set_size(view->table_state.cache->pins, 0);
    view->table_state.prefers_view_cursor = true;
    view->scroll.follow = true;
}

bool view_move_cursor(View *view, int index)
{
    Cursor *cursor = view->cursor;
    const int before = cursor->index;
    cursor->index = MAX(0, MIN(index, cursor->count - 1));
    cursor->moved = true;
    view->table_state.prefers_view_cursor = true;
    view->scroll.follow = true;
    if (view->type->restarts_scroll)
        view->scroll = (Scroll){.follow = true};
    return cursor->index != before;
}

void view_restore_position(View *view, const View *stale)
{
    if (view->type != stale->type)
        return;
    const Cursor *cursor = stale->cursor;
    if (cursor->moved && cursor != view->cursor && view->cursor->count > 0)
        view_move_cursor(view, cursor->index == cursor->count - 1 && view->type->restarts_scroll
                                   ? G_MAXINT
                                   : cursor->index);
    view->scroll = stale->scroll;
    RowCache *cache = view->table_state.cache;
    view->table_state = stale->table_state;
    view->table_state.cache = cache;
    view->table_state.prefers_view_cursor = true;
    if (view->type->restore)
        view->type->restore(view, stale);
}

void view_scroll(View *view, int rows, int columns)
{
    view->scroll.row += rows;
    view->scroll.column += columns;
}
