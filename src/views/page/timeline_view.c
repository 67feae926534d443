#include "views/page/timeline_view.h"

#include "base/range_search.h"
#include "views/page/timeline_diagram.h"

enum {
    DWELL_NAME,
    DWELL_AOI,
    DWELL_POSITION,
    DWELL_FIXATIONS,
    DWELL_START,
    DWELL_DURATION,
    TEXT_ROWS = 6, /* of a screen, besides the bars */
};

typedef struct {
    const TimelineResult *result;
    GArray *dwells;    /* of Dwell, scanpath by scanpath */
    int *first_dwells; /* per scanpath and one more: an index into `dwells` */
} DwellTable;

static RowReference get_dwell_reference(const void *context, int row)
{
    const DwellTable *table = context;
    const TimelineOptions *options = &table->result->options;
    return (RowReference){
        &options->scanpaths[find_range(table->first_dwells, options->scanpath_count, row)]};
}

static Datum get_dwell_cell(const void *context, int row, int column, Arena *arena G_GNUC_UNUSED)
{
    const DwellTable *table = context;
    const TimelineResult *result = table->result;
    const Dwell *dwell = &g_array_index(table->dwells, Dwell, row);
    switch (column) {
    case DWELL_NAME:
        return datum_from_text(get_dwell_reference(context, row).scanpath->name);
    case DWELL_AOI:
        return datum_from_aoi(&result->base.cohort->alphabet, dwell->aoi);
    case DWELL_POSITION:
        return datum_from_number(dwell->first + 1);
    case DWELL_FIXATIONS:
        return datum_from_number(dwell->fixation_count);
    case DWELL_START:
        return datum_from_number(result->is_timed ? dwell->start : NAN);
    default:
        return datum_from_number(result->is_timed ? dwell->end - dwell->start : NAN);
    }
}

static void add_timeline_summary(const View *view, Document *document)
{
    const TimelineResult *result = view->result;
    const Aoi largest = result->shares.largest;
    const bool is_cut = result->overrun_count > 0 && !result->options.is_relative;
    Arena *arena = &document->arena;
    g_autoptr(GString) text = g_string_new(
        !result->is_timed ? "These paths have no times, so every fixation gets the same width"
        : document_is_screen(document)
            ? "A wider block is a longer look"
            : "Each bar is one scanpath, and a wider block is a longer look");
    if (largest != AOI_NONE)
        g_string_append_printf(text, "; %s got the most (%.0f%% of the %s in AoIs)",
                               result->base.cohort->alphabet.aois[largest].name,
                               result->shares.percents[largest],
                               result->shares.is_timed ? "dwell time" : "fixations");
    g_string_append(text, result->has_outside && document->medium != MEDIUM_FIGURE
                              ? ". Dots are outside every AoI."
                              : ".");
    if (is_cut)
        g_string_append_printf(
            text, " %d of %d run%s past %s%s (›).", result->overrun_count,
            result->options.scanpath_count, result->overrun_count == 1 ? "s" : "",
            timeline_format_time(result, result->to, arena), result->is_timed ? "" : " fixations");
    document_add_summary(document, STYLE(TEXT), "%s", text->str);
    if (document_is_screen(document) && view->table_state.has_row_cursor)
        document_add_hint(document, "In the list, + and - zoom, [] pan, and %% shows shares.");
    else if (is_cut && result->options.to == 0)
        document_add_hint(document, "Try `timeline --share` or `timeline --zoom 0-`.");
}

static void add_dwell_table(const TimelineResult *result, Document *document)
{
    static const TableColumn columns[] = {
        {"name"}, {"aoi"}, {"position"}, {"fixations"}, {"start_ms"}, {"duration_ms"},
    };
    const int count = result->options.scanpath_count;
    DwellTable *table = arena_new(&document->arena, DwellTable, 1);
    *table = (DwellTable){result, g_array_new(false, false, sizeof(Dwell)),
                          arena_new(&document->arena, int, count + 1)};
    arena_adopt(&document->arena, table->dwells, (GDestroyNotify)g_array_unref);
    for (int i = 0; i < count; i++) {
        g_autoptr(GArray) dwells = dwells_new(&result->options.scanpaths[i], result->is_timed);
        g_array_append_vals(table->dwells, dwells->data, dwells->len);
        table->first_dwells[i + 1] = (int)table->dwells->len;
    }
    document_add_table(document, &(TableModel){"stays", TABLE_COLUMNS(columns),
                                               .row_count = (int)table->dwells->len,
                                               .get_cell = get_dwell_cell, .context = table,
                                               .get_row_reference = get_dwell_reference,
                                               .cohort = result->base.cohort});
}

static void build_timeline_view(const View *view, Document *document)
{
    const TimelineResult *result = view->result;
    const int spare_rows = document->height - TEXT_ROWS - result->options.scanpath_count;
    const bool is_spaced =
        document_is_screen(document) && spare_rows >= result->options.scanpath_count;
    if (document_is_data(document))
        add_dwell_table(result, document);
    document_add_timeline(document, &(TimelineDiagram){result, .lines_above = is_spaced});
    if (document->medium != MEDIUM_FIGURE)
        document_add_legend(document, (Legend){&view->cohort->alphabet, &result->aois, 1},
                            MAX(spare_rows, document->height / 8));
    add_timeline_summary(view, document);
}

static char *format_zoom_command(const View *view, const char *key_name)
{
    const TimelineResult *result = view->result;
    const char *share = result->options.is_relative ? " --share" : "";
    const double start = result->options.is_relative ? 0 : fmax(result->origin, 0);
    const char key = key_name[0];
    const double old_span = result->to - result->from;
    const double span = fmin(ceil(old_span * (key == '+'   ? 0.5
                                              : key == '-' ? 2
                                                           : 1)),
                             ceil(result->max_end - start));
    const double shift = key == ']' ? span / 2 : key == '[' ? -span / 2 : 0;
    const double from = floor(fmax(fmin(result->from + shift, result->max_end - span + 1), start));
    if (span < 2 || (from == result->from && from + span == ceil(result->to)))
        return NULL;
    return g_strdup_printf("timeline%s --zoom %.0f-%.0f", share, from, from + span);
}

static char *format_share_command(const View *view, const char *key_name G_GNUC_UNUSED)
{
    const TimelineResult *result = view->result;
    return g_strdup(result->options.is_relative ? "timeline" : "timeline --share");
}

View *timeline_view_new(const TimelineResult *result)
{
    static const ViewKey keys[] = {
        {"+", "Zoom in", format_zoom_command},
        {"-", "Zoom out", format_zoom_command},
        {"[", "Earlier", format_zoom_command},
        {"]", "Later", format_zoom_command},
        {"%", "Time, or share of the trial", format_share_command},
        {0},
    };
    static const ViewType type = {.build = build_timeline_view, .keys = keys};
    return result_view_new(&type, sizeof(View), result);
}
