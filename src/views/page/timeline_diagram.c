#include "views/page/timeline_diagram.h"

#include "output/svg/svg.h"
#include "render/widgets/path_row.h"
#include "render/widgets/table.h"

enum {
    TIMELINE_NAME,
    TIMELINE_DURATION,
    TIMELINE_FIXATIONS,
    MEASURED_NAME_COUNT = 1000,
};

const char *timeline_format_time(const TimelineResult *timeline, double time, Arena *arena)
{
    if (!timeline->is_timed || fabs(time) < 1000)
        return arena_printf(arena, "%.0f%s", time, timeline->is_timed ? " ms" : "");
    return arena_printf(arena, "%.*f s", time < 99950, time / 1000);
}

static int get_scanpath_index(const TimelineDiagram *diagram, int row)
{
    return diagram->scanpaths ? diagram->scanpaths[row] : row;
}

static RowReference get_bar_reference(const void *context, int row)
{
    const TimelineDiagram *diagram = context;
    return (RowReference){&diagram->timeline->options.scanpaths[get_scanpath_index(diagram, row)],
                          .mark = row == 0 ? diagram->first_row_mark : ROW_UNMARKED};
}

static Datum get_bar_cell(const void *context, int row, int column, Arena *arena G_GNUC_UNUSED)
{
    const TimelineDiagram *diagram = context;
    const Scanpath *scanpath = get_bar_reference(context, row).scanpath;
    if (column == TIMELINE_NAME)
        return datum_from_text(scanpath->name);
    return datum_from_number(column == TIMELINE_FIXATIONS
                                 ? scanpath->length
                                 : diagram->timeline->ends[get_scanpath_index(diagram, row)]);
}

static char *format_bar_command(const void *context, int row)
{
    const TimelineDiagram *diagram = context;
    return diagram->format_row_command(diagram->context, get_scanpath_index(diagram, row));
}

/* The timeline's index of a displayed row, or -1 for a dropped scanpath that a screen has added. */
static int find_row_scanpath(const TimelineDiagram *diagram, const TableModel *rows, int row)
{
    const TimelineOptions *options = &diagram->timeline->options;
    const RowReference reference = table_get_row_reference(rows, row);
    return reference.mark == ROW_DROPPED && diagram->first_row_mark != ROW_DROPPED
               ? -1
               : (int)(reference.scanpath - options->scanpaths);
}

static double get_x_per_time(const TimelineResult *timeline)
{
    return timeline->is_timed && !timeline->options.is_relative ? 0.001 : 1;
}

static Style get_dwell_style(const TimelineDiagram *diagram, Aoi aoi)
{
    return aoi == AOI_NONE
               ? STYLE(FAINT)
               : get_aoi_style(&diagram->timeline->base.cohort->alphabet, aoi, !diagram->is_pale);
}

static void add_bar(const TimelineDiagram *diagram, Plot *plot, int scanpath, int row)
{
    const TimelineResult *timeline = diagram->timeline;
    const AoiInfo *aois = timeline->base.cohort->alphabet.aois;
    const double scale = get_x_per_time(timeline);
    g_autoptr(GArray) dwells =
        dwells_new(&timeline->options.scanpaths[scanpath], timeline->is_timed);
    for (guint i = 0; i < dwells->len; i++) {
        const Dwell *dwell = &g_array_index(dwells, Dwell, i);
        const double start =
            fmax(timeline_get_position(timeline, scanpath, dwell->start), timeline->from);
        const double end =
            fmin(timeline_get_position(timeline, scanpath, dwell->end), timeline->to);
        if (end >= start)
            plot_add_box(plot, (Box){start * scale, row + 0.1, (end - start) * scale, 0.8},
                         get_dwell_style(diagram, dwell->aoi),
                         dwell->aoi == AOI_NONE ? NULL : aois[dwell->aoi].label);
    }
    if (diagram->decorate)
        diagram->decorate(diagram->context, plot, scanpath, row, scale);
}

static bool is_overrun(const TimelineResult *timeline, int scanpath)
{
    return timeline_get_position(timeline, scanpath, timeline->ends[scanpath]) > timeline->to;
}

static const char *format_bar_note(const TimelineDiagram *diagram, int scanpath, Arena *arena)
{
    return diagram->format_note
               ? diagram->format_note(diagram->context, scanpath, arena)
               : timeline_format_time(diagram->timeline, diagram->timeline->ends[scanpath], arena);
}

/* `padding` is a fraction of the axis, left free at its end. */
static Plot *create_empty_plot(const TimelineResult *timeline, int row_count, double padding)
{
    const double scale = get_x_per_time(timeline);
    const double width = (timeline->to - timeline->from) * scale * (1 + padding);
    Plot *plot = plot_new(PLOT_ROWS, (Box){timeline->from * scale, 0, width, row_count});
    plot_set_axes(plot,
                  timeline->options.is_relative ? "% of the trial"
                  : timeline->is_timed          ? "time (s)"
                                                : "fixations",
                  NULL);
    return plot;
}

static int measure_names(const TimelineDiagram *diagram, int max_width)
{
    int width = 0;
    for (int row = 0; row < MIN(diagram->count, MEASURED_NAME_COUNT); row++)
        width = MAX(width, text_get_width(get_bar_reference(diagram, row).scanpath->name));
    return MIN(width, max_width);
}

static void draw_timeline(const void *context, const TableModel *rows, Canvas *canvas)
{
    const TimelineDiagram *diagram = context;
    const TimelineResult *timeline = diagram->timeline;
    const int pitch = diagram->lines_above + 1,
              name_width = measure_names(diagram, canvas->width / 4);
    const int left = ROW_MARGIN + name_width + 1;
    int width = MAX(canvas->width - left - TIMELINE_NOTE_WIDTH - 2, 2);
    /* Without times, every fixation gets the same whole number of cells. */
    const double span = timeline->to - timeline->from;
    if (!timeline->is_timed && !timeline->options.is_relative && span >= 1 && span < width)
        width -= width % (int)span;

    CellBuffer *buffer =
        canvas_open(canvas, (Layout){.rows = PLOT_AXIS_ROWS + rows->row_count * pitch,
                                     .frozen_rows = PLOT_AXIS_ROWS,
                                     .focus_row = PLOT_AXIS_ROWS + rows->selected_row * pitch,
                                     .focus_rows = rows->has_selection ? pitch : 0});
    g_autoptr(Plot) plot = create_empty_plot(timeline, rows->row_count * pitch, 0);
    g_auto(Arena) arena = {0};
    for (int row = MAX(buffer->first_row - PLOT_AXIS_ROWS, 0) / pitch;
         row < rows->row_count && PLOT_AXIS_ROWS + row * pitch < buffer->end_row; row++) {
        const int line = row * pitch + diagram->lines_above;
        const int scanpath = find_row_scanpath(diagram, rows, row);
        cell_buffer_move(buffer, PLOT_AXIS_ROWS + line, 0);
        const Style style = draw_row_margin(buffer, rows, row);
        cell_buffer_put_left(buffer, style, table_get_row_reference(rows, row).scanpath->name,
                             name_width);
        if (scanpath < 0) {
            cell_buffer_put(buffer, STYLE(FAINT), " dropped");
            continue;
        }
        const bool is_cut = is_overrun(timeline, scanpath);
        buffer->column = left + width;
        cell_buffer_put(buffer, STYLE(WARNING), is_cut ? "›" : " ");
        cell_buffer_put_right(buffer,
                              is_cut && !diagram->format_note ? STYLE(WARNING) : STYLE(FAINT),
                              format_bar_note(diagram, scanpath, &arena), TIMELINE_NOTE_WIDTH);
        add_bar(diagram, plot, scanpath, line);
    }
    cell_buffer_move(buffer, 0, left);
    plot_draw(plot, buffer, width, 0);
}

static Plot *create_timeline_plot(const void *context)
{
    const TimelineDiagram *diagram = context;
    const TimelineResult *timeline = diagram->timeline;
    const int pitch = diagram->lines_above + 1, row_count = diagram->count * pitch;
    const bool has_notes = timeline->overrun_count > 0 || diagram->format_note;
    Plot *plot = create_empty_plot(timeline, row_count, has_notes ? 0.16 : 0);
    g_auto(Arena) arena = {0};
    /* A figure with too many rows is refused, so its bars are not needed. */
    for (int row = 0; row < diagram->count && row_count <= FIGURE_MAX_ROWS; row++) {
        const int line = row * pitch + diagram->lines_above;
        const int scanpath = get_scanpath_index(diagram, row);
        const bool is_cut = is_overrun(timeline, scanpath);
        plot_set_row_name(plot, line, STYLE(TEXT), timeline->options.scanpaths[scanpath].name);
        add_bar(diagram, plot, scanpath, line);
        if (is_cut || diagram->format_note)
            plot_add_text(plot, (Point){timeline->to * get_x_per_time(timeline), line + 0.5},
                          ANCHOR_START, STYLE(TEXT),
                          arena_printf(&arena, "%s %s", diagram->format_note ? " " : "›",
                                       format_bar_note(diagram, scanpath, &arena)));
    }
    for (int i = 0; i < timeline->aois.length; i++)
        plot_add_aoi_legend_entry(plot, get_dwell_style(diagram, timeline->aois.aois[i]),
                                  &timeline->base.cohort->alphabet.aois[timeline->aois.aois[i]]);
    if (timeline->has_outside)
        plot_add_legend_entry(plot, STYLE(FAINT), "", "outside every AoI");
    return plot;
}

Block *document_add_timeline(Document *document, const TimelineDiagram *diagram)
{
    static const TableColumn columns[] = {
        [TIMELINE_NAME] = {NULL, "scanpath"},
        [TIMELINE_DURATION] = {NULL, "duration", COLUMN_NUMBER},
        [TIMELINE_FIXATIONS] = {NULL, "fixations", COLUMN_NUMBER},
    };
    const TimelineResult *timeline = diagram->timeline;
    const Cohort *cohort = timeline->base.cohort;
    const bool lists_cohort =
        !diagram->scanpaths && timeline->options.scanpaths == cohort->scanpaths;
    TimelineDiagram *copy = arena_copy(&document->arena, diagram, sizeof *diagram);
    if (!diagram->scanpaths)
        copy->count = timeline->options.scanpath_count;
    const TableModel rows = {
        TABLE_COLUMNS(columns),
        .row_count = copy->count,
        .get_cell = get_bar_cell,
        .context = copy,
        .get_row_reference = get_bar_reference,
        .format_row_command = diagram->format_row_command ? format_bar_command : NULL,
        .cohort = lists_cohort ? cohort : NULL,
        .lists_dropped = lists_cohort,
        .has_fixed_order = !lists_cohort,
    };
    return document_add_diagram(document, &(Diagram){draw_timeline, create_timeline_plot, copy,
                                                     table_copy(&document->arena, &rows)});
}
