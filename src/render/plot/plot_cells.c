#include "render/plot/plot_cells.h"

#include <math.h>

#include "base/text.h"

typedef struct {
    const Plot *plot;
    PlotTransform transform;
    Raster *raster;
} PlotRenderContext;

const char *get_marker_glyph(Style style, bool ascii)
{
    static const char *const glyphs[][MARKER_SHAPE_COUNT] = {
        {"●", "▲", "■", "◆", "▼", "○", "□", "△", "◇", "▽", "►"},
        {"o", "^", "#", "*", "v", "x", "+", "A", "%", "V", ">"},
    };
    return glyphs[ascii][style.index % MARKER_SHAPE_COUNT];
}

const char *get_heat_glyph(int level, bool ascii, Style *style)
{
    static const char *const glyphs[][HEAT_GLYPH_COUNT] = {{"░", "▒", "▓", "█"},
                                                           {".", ":", "*", "@"}};
    *style = level < HEAT_GLYPH_COUNT / 2 ? STYLE(WARNING) : STYLE(ERROR);
    return glyphs[ascii][level];
}

/* A cell shows the hottest value in it, so that no peak is lost. It hides outlines, but for the
 * faintest level. */
static void draw_heat(const PlotRenderContext *context)
{
    static const float thresholds[HEAT_GLYPH_COUNT] = {0.08F, 0.25F, 0.5F, 0.75F};
    const Heat *heat = &context->plot->heat;
    const Box extent = heat->extent;
    Raster *raster = context->raster;
    const PlotTransform to_heat = {
        {heat->columns / extent.width, heat->rows / extent.height},
        {-extent.x * heat->columns / extent.width, -extent.y * heat->rows / extent.height}};
    for (int row = 0; row < raster->rows; row++)
        for (int column = 0; column < raster->columns; column++) {
            const Point low = transform_point(
                to_heat, untransform_point(context->transform, (Point){column - 0.4, row - 0.4}));
            const Point high = transform_point(
                to_heat, untransform_point(context->transform, (Point){column + 0.4, row + 0.4}));
            float peak = 0;
            for (int y = MAX(low.y, 0); y <= MIN(high.y, heat->rows - 1); y++)
                for (int x = MAX(low.x, 0); x <= MIN(high.x, heat->columns - 1); x++)
                    peak = MAX(peak, heat->values[y * heat->columns + x]);
            int level = HEAT_GLYPH_COUNT - 1;
            while (level >= 0 && peak < thresholds[level])
                level--;
            const RasterCell *cell = &raster->cells[row * raster->columns + column];
            if (level > 0 || (level == 0 && !cell->edge_mask && !cell->dots)) {
                Style style;
                const char *glyph = get_heat_glyph(level, raster->ascii, &style);
                raster_put_glyph(raster, column, row, style, glyph, OCCUPANCY_DRAWN);
            }
        }
}

static Point get_point(const PlotRenderContext *context, const Mark *mark, int index)
{
    return mark_get_point(context->plot, mark, index, context->transform);
}

static CellRect get_cell_rect(const PlotRenderContext *context, const Mark *mark)
{
    const Box box = mark_get_bounds(context->plot, mark, context->transform);
    const int column = raster_round(box.x), row = raster_round(box.y);
    return (CellRect){column, row, raster_round(box.x + box.width) - column + 1,
                      raster_round(box.y + box.height) - row + 1};
}

/* A filled style would turn each cell of a line into a block. */
static Style get_line_style(const Mark *mark)
{
    return mark->style.role == ROLE_AOI_HIGHLIGHTED ? STYLE_OF(AOI, mark->style.index)
                                                    : mark->style;
}

/* So would ROLE_SELECTED, which is often reversed. */
static Style get_dot_style(const Mark *mark)
{
    return mark->style.role == ROLE_SELECTED ? STYLE(COMMAND) : get_line_style(mark);
}

static Stroke get_stroke(const Mark *mark)
{
    return mark_is_highlighted(mark) ? STROKE_HEAVY : STROKE_LIGHT;
}

static void draw_box(const PlotRenderContext *context, const Mark *mark)
{
    const CellRect rect = get_cell_rect(context, mark);
    const double right = rect.column + rect.columns - 1, bottom = rect.row + rect.rows - 1;
    const Point corners[] = {
        {rect.column, rect.row}, {right, rect.row}, {right, bottom}, {rect.column, bottom}};
    const Stroke stroke = MAX(get_stroke(mark), rect.rows == 1 ? STROKE_FLAT : STROKE_LIGHT);
    for (int i = 0; i < 4; i++)
        raster_draw_rule(context->raster, corners[i], corners[(i + 1) % 4], get_line_style(mark),
                         stroke);
}

static void draw_ellipse(const PlotRenderContext *context, const Mark *mark)
{
    const int side_count = 48;
    const Box box = mark_get_bounds(context->plot, mark, context->transform);
    Point from = {box.x + box.width, box.y + box.height / 2};
    for (int i = 1; i <= side_count; i++) {
        const double angle = 2 * G_PI * i / side_count;
        const Point to = {box.x + box.width * (1 + cos(angle)) / 2,
                          box.y + box.height * (1 + sin(angle)) / 2};
        raster_draw_dots(context->raster, from, to, get_dot_style(mark));
        from = to;
    }
}

static void draw_line(const PlotRenderContext *context, const Mark *mark)
{
    for (int i = 1; i < mark->count + (mark->kind == MARK_POLYGON); i++) {
        const Point from = get_point(context, mark, i - 1);
        const Point to = get_point(context, mark, i % mark->count);
        if (mark->kind != MARK_SEGMENT && (from.x == to.x || from.y == to.y))
            raster_draw_rule(context->raster, from, to, get_line_style(mark), get_stroke(mark));
        else
            raster_draw_dots(context->raster, from, to, get_dot_style(mark));
    }
}

/* The curve is worked out on square units, as a figure's is. */
static Point get_arrow_point(const PlotRenderContext *context, const Mark *mark, double t)
{
    const Point from = get_point(context, mark, 0), to = get_point(context, mark, 1);
    const Point point =
        curve_get_point((QuadraticCurve){{from.x, 2 * from.y}, {to.x, 2 * to.y}, mark->bend}, t);
    return (Point){point.x, point.y / 2};
}

static bool is_same_cell(Point a, Point b)
{
    return raster_round(a.x) == raster_round(b.x) && raster_round(a.y) == raster_round(b.y);
}

static void draw_arrow(const PlotRenderContext *context, const Mark *mark)
{
    static const char *const heads[][8] = {{"←", "↖", "↑", "↗", "→", "↘", "↓", "↙"},
                                           {"<", "^", "^", "^", ">", "v", "v", "v"}};
    const int segment_count = 16, sample_count = 256;
    for (int i = 0; i < segment_count; i++)
        raster_draw_dots(context->raster, get_arrow_point(context, mark, (double)i / segment_count),
                         get_arrow_point(context, mark, (i + 1.0) / segment_count),
                         get_dot_style(mark));

    const Point end = get_point(context, mark, 1), near = get_arrow_point(context, mark, 0.9);
    const int octant = lround(4 + 4 * atan2(2 * (end.y - near.y), end.x - near.x) / G_PI) % 8;
    Point head = end;
    for (int i = sample_count; i > 0 && is_same_cell(head, end); i--)
        head = get_arrow_point(context, mark, (double)i / sample_count);
    raster_put_glyph(context->raster, raster_round(head.x), raster_round(head.y),
                     get_line_style(mark), heads[context->raster->ascii][octant],
                     OCCUPANCY_RESERVED);
}

/* Bars compete for each cell, and the one that covers most of it wins. */
static void draw_bars(const PlotRenderContext *context)
{
    Raster *raster = context->raster;
    const GArray *marks = context->plot->marks;
    const int cell_count = raster->columns * raster->rows;
    g_autofree const Mark **owners = g_new0(const Mark *, cell_count + 1);
    g_autofree double *shares = g_new0(double, cell_count + 1);
    for (guint i = 0; i < marks->len; i++) {
        const Mark *mark = &g_array_index(marks, Mark, i);
        const Box box = mark_get_bounds(context->plot, mark, context->transform);
        const int row = raster_round(box.y + box.height / 2);
        if (mark->kind != MARK_BOX || row < 0 || row >= raster->rows)
            continue;
        const int last = MIN(raster_round(box.x + box.width), raster->columns - 1);
        for (int column = MAX(raster_round(box.x), 0); column <= last; column++) {
            const double share = MIN(box.x + box.width, column + 0.5) - MAX(box.x, column - 0.5);
            if (share > 0 && share >= shares[row * raster->columns + column]) {
                shares[row * raster->columns + column] = share;
                owners[row * raster->columns + column] = mark;
            }
        }
    }
    for (int start = 0, end = 1; start < cell_count; start = end++) {
        const Mark *mark = owners[start];
        while (end % raster->columns != 0 && owners[end] == mark)
            end++;
        const int width = mark && mark->label ? text_get_width(mark->label) : 0;
        for (int i = start; mark && i < end; i++) {
            const bool in_label = width <= end - start && i - start < width;
            const char *filler = mark->label ? "─" : "·";
            raster_put_glyph(raster, i % raster->columns, i / raster->columns, mark->style,
                             in_label ? (i == start ? mark->label : "") : filler,
                             OCCUPANCY_RESERVED);
        }
    }
}

static void draw_series(const PlotRenderContext *context, const Mark *mark)
{
    for (int i = 0; i < mark->count; i++)
        raster_draw_dots(context->raster, get_point(context, mark, MAX(i - 1, 0)),
                         get_point(context, mark, i), get_dot_style(mark));
}

/* Only in empty cells, so that it hides no curve. */
static void draw_band(const PlotRenderContext *context, const Mark *mark)
{
    Raster *raster = context->raster;
    for (int i = 0, last = mark->count - 1; i + 1 < mark->count / 2; i++) {
        const Point low[] = {get_point(context, mark, i), get_point(context, mark, i + 1)};
        const Point high[] = {get_point(context, mark, last - i),
                              get_point(context, mark, last - i - 1)};
        for (int column = MAX(ceil(low[0].x), 0); column < MIN(low[1].x, raster->columns);
             column++) {
            const double t = (column - low[0].x) / (low[1].x - low[0].x);
            const int top = raster_round(high[0].y + t * (high[1].y - high[0].y));
            const int bottom = raster_round(low[0].y + t * (low[1].y - low[0].y));
            for (int row = MAX(top, 0); row <= MIN(bottom, raster->rows - 1); row++)
                if (raster_is_empty(raster, column, row))
                    raster_put_glyph(raster, column, row, get_dot_style(mark),
                                     raster->ascii ? "," : "░", OCCUPANCY_FREE);
        }
    }
}

static void draw_interval(const PlotRenderContext *context, const Mark *mark)
{
    static const char *const caps[][2] = {{"├", "┤"}, {"┬", "┴"}};
    const CellRect rect = get_cell_rect(context, mark);
    const bool is_vertical = get_point(context, mark, 0).x == get_point(context, mark, 1).x;
    raster_draw_rule(context->raster, get_point(context, mark, 0), get_point(context, mark, 1),
                     get_line_style(mark), get_stroke(mark));
    for (int end = 0; end < 2; end++)
        raster_put_glyph(context->raster, rect.column + end * (rect.columns - 1),
                         rect.row + end * (rect.rows - 1), get_line_style(mark),
                         caps[is_vertical][end], OCCUPANCY_DRAWN);
}

static void fill_rect(Raster *raster, CellRect rect, Style style, const char *glyph)
{
    for (int row = MAX(rect.row, 0); row < MIN(rect.row + rect.rows, raster->rows); row++)
        for (int column = MAX(rect.column, 0);
             column < MIN(rect.column + rect.columns, raster->columns); column++)
            raster_put_glyph(raster, column, row, style, glyph, OCCUPANCY_DRAWN);
}

static void draw_text(const PlotRenderContext *context, const Mark *mark)
{
    const Box box = mark_get_bounds(context->plot, mark, context->transform);
    const Point centre = box_get_centre(&box);
    const int width = mark->label ? text_get_width(mark->label) : 0, row = raster_round(centre.y);
    if (mark->kind == MARK_TILE && style_is_filled(mark->style))
        fill_rect(context->raster, (CellRect){ceil(box.x), row, box.width, 1}, mark->style, " ");
    const int column = mark->kind == MARK_TILE
                           ? raster_round(box.x + box.width) - width
                           : raster_round(centre.x) - (width - 1) * (int)mark->anchor / 2;
    raster_put_text(context->raster, column, row, mark->style, mark->label, width);
}

static void draw_mark(const PlotRenderContext *context, const Mark *mark)
{
    const CellRect at = get_cell_rect(context, mark);
    Raster *raster = context->raster;
    switch (mark->kind) {
    case MARK_BOX:
        if (context->plot->kind == PLOT_CHART)
            fill_rect(raster, at, get_dot_style(mark), "█");
        else if (!plot_has_bars(context->plot))
            draw_box(context, mark);
        break;
    case MARK_ELLIPSE:
        draw_ellipse(context, mark);
        break;
    case MARK_ARROW:
        draw_arrow(context, mark);
        break;
    case MARK_DISC:
        raster_put_glyph(raster, at.column, at.row, mark->style, raster->ascii ? "o" : "●",
                         OCCUPANCY_DRAWN);
        break;
    case MARK_MARKER:
        raster_put_glyph(raster, at.column, at.row, mark->style,
                         get_marker_glyph(mark->style, raster->ascii), OCCUPANCY_RESERVED);
        break;
    case MARK_SERIES:
    case MARK_DOT:
        draw_series(context, mark);
        break;
    case MARK_INTERVAL:
        draw_interval(context, mark);
        break;
    case MARK_SPAN:
        fill_rect(raster, (CellRect){at.column, raster->rows - 1, at.columns, 1},
                  get_dot_style(mark), "▄");
        break;
    case MARK_TILE:
    case MARK_TEXT:
        draw_text(context, mark);
        break;
    case MARK_BAND:
        break;
    default:
        draw_line(context, mark);
    }
}

static bool label_centred(const PlotRenderContext *context, const Mark *mark, const char *text,
                          CellRect bounds)
{
    return raster_place_label(context->raster,
                              bounds.column + (bounds.columns - text_get_width(text)) / 2,
                              bounds.row + (bounds.rows - 1) / 2, bounds, mark->style, text);
}

/* Inside if it can be; else on the top edge, then anywhere on the outline. */
static void label_shape(const PlotRenderContext *context, const Mark *mark)
{
    const CellRect outline = get_cell_rect(context, mark),
                   inside = cell_rect_expand(outline, -1, -1);
    const CellRect top = {inside.column, outline.row, inside.columns, 1};
    if (mark->long_label && label_centred(context, mark, mark->long_label, inside))
        return;
    if (!label_centred(context, mark, mark->label, inside) &&
        !label_centred(context, mark, mark->label, top))
        label_centred(context, mark, mark->label, outline);
}

static bool label_near(const PlotRenderContext *context, const Mark *mark, Point at, int columns,
                       int rows)
{
    const int width = text_get_width(mark->label);
    const CellRect preferred = {raster_round(at.x) - (width - 1) / 2, raster_round(at.y), width, 1};
    return raster_place_label(context->raster, preferred.column, preferred.row,
                              cell_rect_expand(preferred, columns, rows), mark->style, mark->label);
}

static void label_arrow(const PlotRenderContext *context, const Mark *mark)
{
    for (int i = 0; i < CURVE_LABEL_POSITION_COUNT; i++)
        if (label_near(context, mark, get_arrow_point(context, mark, curve_get_label_parameter(i)),
                       0, 0))
            return;
    label_near(context, mark, get_arrow_point(context, mark, 0.5), 3, 1);
}

/* Right of the marker or else left of it, with no other marker or label at its far end. */
static void label_marker(const PlotRenderContext *context, const Mark *mark)
{
    const CellRect at = get_cell_rect(context, mark);
    const int width = text_get_width(mark->label);
    for (int side = 1; side >= -1; side -= 2) {
        const CellRect label = {side > 0 ? at.column + 1 : at.column - width, at.row, width, 1};
        if (!raster_has_text(context->raster, at.column + side * (width + 1), at.row) &&
            raster_place_label(context->raster, label.column, label.row, label, mark->style,
                               mark->label))
            return;
    }
    if (mark_is_highlighted(mark))
        label_near(context, mark, get_point(context, mark, 0), 2 * width, 2);
}

static void draw_label(const PlotRenderContext *context, const Mark *mark)
{
    const CellRect at = get_cell_rect(context, mark);
    const int width = text_get_width(mark->label);
    if (mark->kind == MARK_MARKER) {
        label_marker(context, mark);
    } else if (mark->kind == MARK_SERIES) {
        const Point end = get_point(context, mark, mark->count - 1);
        const CellRect cell = {raster_round(end.x), raster_round(end.y), 1, 1};
        raster_place_label(context->raster, cell.column + 1, cell.row,
                           cell_rect_expand(cell, width, 2), mark->style, mark->label);
    } else if (mark->kind == MARK_SPAN) {
        label_near(context, mark, (Point){at.column + at.columns / 2.0, context->raster->rows - 1},
                   width, 1);
    } else if (mark->kind == MARK_DISC) {
        const Point centre = get_point(context, mark, 0);
        if (!label_near(context, mark, centre, 0, 0))
            label_near(context, mark, centre, width, mark_is_highlighted(mark));
    } else if (mark->kind == MARK_ARROW) {
        label_arrow(context, mark);
    } else if (mark->kind < MARK_TILE && context->plot->kind != PLOT_ROWS) {
        label_shape(context, mark);
    }
}

void plot_rasterise(const Plot *plot, PlotTransform transform, Raster *raster)
{
    const PlotRenderContext context = {plot, transform, raster};
    for (guint i = 0; i < plot->marks->len; i++)
        draw_mark(&context, &g_array_index(plot->marks, Mark, i));
    for (guint i = 0; i < plot->marks->len; i++)
        if (g_array_index(plot->marks, Mark, i).kind == MARK_BAND)
            draw_band(&context, &g_array_index(plot->marks, Mark, i));
    if (plot->kind == PLOT_ROWS)
        draw_bars(&context);
    if (plot->heat.values)
        draw_heat(&context);
    g_autoptr(GPtrArray) labelled = plot_list_labelled_marks(plot);
    for (guint i = 0; i < labelled->len; i++)
        draw_label(&context, labelled->pdata[i]);
}
