/* A figure's root element, and its shapes. */
#include "output/svg/figure.h"

#include <math.h>

#include "base/error.h"

enum {
    PADDING = 3,           /* around the figure, so that no stroke is cut */
    MAX_ROWS_HEIGHT = 700, /* 165 mm at 8 pt */
};

static double get_units_per_mm(const FigureOptions *options)
{
    return 72 / 25.4 * FONT_SIZE / options->font_size_pt;
}

Figure figure_new(const FigureOptions *options)
{
    return (Figure){.svg = g_string_new(NULL),
                    .width = options->width_mm * get_units_per_mm(options) - 2 * PADDING,
                    .grayscale = options->grayscale,
                    .legend = g_array_new(false, false, sizeof(LegendItem))};
}

void figure_clear(Figure *figure)
{
    g_string_free(figure->svg, true);
    g_array_unref(figure->legend);
    arena_clear(&figure->arena);
}

double figure_append_element(const Figure *figure, const FigureOptions *options, GString *output)
{
    const double scale = get_units_per_mm(options), width = figure->width + 2 * PADDING;
    const double height_mm =
        fmax(ceil((figure->height + 2 * PADDING) / scale), options->min_height_mm);
    g_string_append_printf(
        output,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%gmm\" height=\"%gmm\" viewBox=\"0 0 %.2f %.2f\" "
        "font-family=\"Helvetica, Arial, sans-serif\" font-size=\"%d\">\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>\n"
        "<g transform=\"translate(%d %d)\">\n%s</g>\n</svg>\n",
        options->width_mm, height_mm, width, height_mm * scale, FONT_SIZE, PADDING, PADDING,
        figure->svg->str);
    return height_mm;
}

double compute_row_pitch(double row_count)
{
    return CLAMP(MAX_ROWS_HEIGHT / fmax(row_count, 1), FONT_SIZE + 1, LINE_HEIGHT);
}

Paint paint_from_fill(Colour colour)
{
    return (Paint){colour, COLOUR_NONE};
}

Paint paint_from_stroke(Colour colour, double width)
{
    return (Paint){COLOUR_NONE, colour, width};
}

Box box_from_centre(Point centre, double width, double height)
{
    return (Box){centre.x - width / 2, centre.y - height / 2, width, height};
}

void figure_draw_shape(Figure *figure, Paint paint, const char *format, ...)
{
    GString *svg = g_string_append_c(figure->svg, '<');
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(svg, format, arguments);
    va_end(arguments);
    if (paint.fill == COLOUR_NONE)
        g_string_append(svg, " fill=\"none\"");
    else
        g_string_append_printf(svg, " fill=\"#%06x\"",
                               figure->grayscale ? colour_to_gray(paint.fill) : paint.fill);
    if (paint.transparency > 0)
        g_string_append_printf(svg, " fill-opacity=\"%.2f\"", 1 - paint.transparency);
    if (paint.stroke != COLOUR_NONE)
        g_string_append_printf(svg, " stroke=\"#%06x\" stroke-width=\"%g\"",
                               figure->grayscale ? colour_to_gray(paint.stroke) : paint.stroke,
                               paint.width);
    if (paint.dashes)
        g_string_append_printf(svg, " stroke-dasharray=\"%s\"", paint.dashes);
    g_string_append(svg, "/>\n");
}

void figure_draw_rect(Figure *figure, Box box, double corner_radius, Paint paint)
{
    figure_draw_shape(figure, paint,
                      "rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" rx=\"%g\"", box.x,
                      box.y, fmax(box.width, 0), fmax(box.height, 0), corner_radius);
}

void figure_draw_disc(Figure *figure, Point centre, double radius, Paint paint)
{
    figure_draw_shape(figure, paint, "circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"", centre.x,
                      centre.y, radius);
}

void figure_draw_polyline(Figure *figure, const Point *points, int count, bool closed, Paint paint)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(list, "%s%.1f,%.1f", i ? " " : "", points[i].x, points[i].y);
    figure_draw_shape(figure, paint, "%s points=\"%s\"%s", closed ? "polygon" : "polyline",
                      list->str, count > 2 ? " stroke-linejoin=\"round\"" : "");
}

void figure_draw_line(Figure *figure, Point from, Point to, Paint paint)
{
    figure_draw_polyline(figure, (Point[]){from, to}, 2, false, paint);
}

/* The terminal's markers, in its order: ● ▲ ■ ◆ ▼ ○ □ △ ◇ ▽ ►. */
void figure_draw_marker(Figure *figure, Point centre, Style style)
{
    static const struct {
        int corner_count;
        double radius, rotation; /* in turns */
        bool hollow;
    } shapes[MARKER_SHAPE_COUNT] = {
        {0, 4, 0, false},      {3, 5.4, -0.25, false}, {4, 5, 0.125, false},  {4, 5.2, 0, false},
        {3, 5.4, 0.25, false}, {0, 3.6, 0, true},      {4, 4.5, 0.125, true}, {3, 4.9, -0.25, true},
        {4, 4.7, 0, true},     {3, 4.9, 0.25, true},   {3, 5.4, 0, false},
    };
    const int shape = style.index % MARKER_SHAPE_COUNT, corner_count = shapes[shape].corner_count;
    const Colour colour = style_get_colour(style, figure->grayscale);
    const Colour edge = colour_mix(colour, COLOUR_TEXT, 0.5);
    const Paint paint =
        shapes[shape].hollow ? (Paint){COLOUR_WHITE, edge, 1.6} : (Paint){colour, edge, 0.8};
    Point points[4] = {0};
    for (int i = 0; i < corner_count; i++) {
        const double angle = 2 * G_PI * (shapes[shape].rotation + (double)i / corner_count);
        points[i] = (Point){centre.x + shapes[shape].radius * cos(angle),
                            centre.y + shapes[shape].radius * sin(angle)};
    }
    if (corner_count)
        figure_draw_polyline(figure, points, corner_count, true, paint);
    else
        figure_draw_disc(figure, centre, shapes[shape].radius, paint);
}

void figure_draw_tile(Figure *figure, Box box, Style style, const char *text)
{
    const bool emphasised = style.role == ROLE_AOI_HIGHLIGHTED || style.role == ROLE_SELECTED;
    const Colour fill = style_get_fill_colour(style, figure->grayscale);
    FontStyle font = figure_get_font(figure, style, ANCHOR_MIDDLE);
    if (style_is_aoi(style)) {
        font.colour = colour_get_contrasting(fill);
        figure_draw_rect(
            figure,
            box_from_centre(box_get_centre(&box), box.width - fmin(1.5, box.width / 8),
                            fmin(box.height - fmin(1, box.height / 8), TILE_HEIGHT)),
            box.width > GAP ? 2 : 0,
            (Paint){fill, emphasised && box.width > GAP ? COLOUR_TEXT : COLOUR_NONE, 0.8});
    } else if (emphasised || style.role == ROLE_GOOD || (style.role == ROLE_SHADE && style.index)) {
        figure_draw_rect(figure, box, 0, (Paint){fill, text ? COLOUR_WHITE : COLOUR_NONE, 1});
    }
    if (text && measure_text(text, font.bold) <= box.width + 1 && box.height >= FONT_SIZE - 1)
        figure_draw_text(figure, box_get_centre(&box), font, text);
}

void figure_draw_bar(Figure *figure, Box box, Style style, const char *text)
{
    const Colour fill = style_get_fill_colour(style, figure->grayscale);
    if (box.width <= 0)
        return;
    figure_draw_rect(figure, box, 0,
                     (Paint){fill, box.width > 3 ? COLOUR_WHITE : COLOUR_NONE, 0.5});
    if (text && measure_text(text, false) <= box.width && box.height >= FONT_SIZE - 2)
        figure_draw_text(figure, box_get_centre(&box),
                         (FontStyle){colour_get_contrasting(fill), ANCHOR_MIDDLE}, text);
}

Paint figure_get_chart_paint(const Figure *figure, MarkKind kind, Style style)
{
    static const char *const dashes[] = {
        NULL, "6 3", "1.5 2.5", "8 3 1.5 3", "12 4", "3.5 3.5", "8 2.5 1.5 2.5 1.5 2.5", "1.5 6"};
    const Colour colour = style_get_colour(style, figure->grayscale);
    if (kind == MARK_BAND || kind == MARK_SPAN)
        return (Paint){figure->grayscale ? COLOUR_GREY : colour, COLOUR_NONE,
                       .transparency = kind == MARK_BAND ? 0.78 : 0.85};
    if (style.role == ROLE_FAINT)
        return paint_from_stroke(colour_mix(colour, COLOUR_WHITE, 0.35), 0.8);
    const char *pattern = figure->grayscale ? dashes[style.index % G_N_ELEMENTS(dashes)] : NULL;
    return (Paint){COLOUR_NONE, colour_mix(colour, COLOUR_TEXT, figure->grayscale ? 0.6 : 0.1), 1.8,
                   .dashes = pattern};
}

void figure_draw_span(Figure *figure, Box box, Style style)
{
    const Paint paint = figure_get_chart_paint(figure, MARK_SPAN, style);
    figure_draw_rect(figure, box, 0, paint);
    figure_draw_rect(figure, (Box){box.x, box.y + box.height - 2.5, box.width, 2.5}, 0,
                     paint_from_fill(paint.fill));
}

bool set_figure_size_error(GError **error, int max_count, const char *noun)
{
    return set_error(error,
                     "This is too large for a figure: it has more than %d %s. Choose fewer "
                     "scanpaths with `select`, or export the numbers as a .csv file.",
                     max_count, noun);
}
