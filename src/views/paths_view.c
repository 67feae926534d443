#include "views/paths_view.h"

#include "views/scanpath_table.h"

enum {
    LEGEND_ENTRY_WIDTH = 20,
};

static Datum get_path_cell(const void *context, int row, int column, Arena *arena G_GNUC_UNUSED)
{
    const Cohort *cohort = context;
    const Scanpath *scanpath = &cohort->scanpaths[row];
    const Path *path = &cohort->set.paths[row];
    const Datum cells[] = {datum_from_text(scanpath->name), datum_from_text(scanpath->participant),
                           datum_from_text(scanpath->stimulus), datum_from_number(path->length),
                           datum_from_path(&cohort->alphabet, path)};
    return cells[column];
}

static RowReference get_path_reference(const void *context, int row)
{
    return (RowReference){&((const Cohort *)context)->scanpaths[row]};
}

static void add_summary(Document *document, const PathSet *set)
{
    int min_length = G_MAXINT;
    for (int i = 0; i < set->count; i++)
        min_length = MIN(min_length, set->paths[i].length);
    const int max_length = path_set_get_max_length(set);
    const char *from =
        min_length == max_length ? "" : arena_printf(&document->arena, "%d to ", min_length);
    document_add_summary(document, STYLE(TEXT),
                         "Each row is the AoIs that one person looked at, in order: %s%d visit%s.",
                         from, max_length, get_plural_suffix(max_length));
    if (set->count > 1)
        document_add_hint(document, "`emine` finds what they share.");
}

static void build_paths_view(const View *view, Document *document)
{
    const Cohort *cohort = view->cohort;
    const int max_length = path_set_get_max_length(&cohort->set);
    const TableColumn columns[] = {
        {"name", "", .max_width = document_is_screen(document) ? MAX_SCANPATH_NAME_WIDTH : 0},
        {"participant"},
        {"stimulus"},
        {"length", "visits", COLUMN_NUMBER},
        {"aois", "", COLUMN_VISITS, .max_width = max_length},
    };
    document_add_table(document, &(TableModel){.key = "paths",
                                               TABLE_COLUMNS(columns),
                                               .row_count = cohort->set.count,
                                               .get_cell = get_path_cell,
                                               .context = cohort,
                                               .get_row_reference = get_path_reference,
                                               .cohort = cohort,
                                               .lists_dropped = true});
    const int spare_rows = document->height - cohort->set.count - 4;
    const int legend_rows = MAX(spare_rows, document->height / 4);
    /* A legend that may be cut starts with the AoIs of the first rows. */
    const bool is_long =
        document_is_screen(document) &&
        cohort->alphabet.count * LEGEND_ENTRY_WIDTH > legend_rows * document->width;
    document_add_legend(document,
                        (Legend){&cohort->alphabet, cohort->set.paths,
                                 is_long ? MIN(cohort->set.count, document->height) : 0, true},
                        legend_rows);
    add_summary(document, &cohort->set);
}

View *paths_view_new(const Cohort *cohort)
{
    static const ViewType type = {.build = build_paths_view};
    return view_new(&type, sizeof(View), cohort);
}
