/* A heat field as filled contours, by marching squares. */
#include "output/svg/figure.h"

#include "base/text.h"

#define HEAT_OPACITY 0.78
enum {
    HEAT_LEVEL_COUNT = 20, /* the lowest is transparent */
};

typedef struct {
    const Heat *heat;
    Box area;
    float level;
    GString *path;
} Contour;

/* Values sit at the centres of their squares, and extend to the border. */
static float get_value(const Heat *heat, int x, int y)
{
    return heat
        ->values[CLAMP(y, 0, heat->rows - 1) * heat->columns + CLAMP(x, 0, heat->columns - 1)];
}

static void append_coordinate(GString *path, char prefix, double value)
{
    char buffer[FIXED_POINT_SIZE];
    g_string_append(g_string_append_c(path, prefix), format_fixed_point(buffer, value, 1));
}

static void add_corner(const Contour *contour, bool first, double x, double y)
{
    const Box area = contour->area;
    append_coordinate(contour->path, first ? 'M' : 'L',
                      area.x + area.width * CLAMP((x + 0.5) / contour->heat->columns, 0, 1));
    append_coordinate(contour->path, ' ',
                      area.y + area.height * CLAMP((y + 0.5) / contour->heat->rows, 0, 1));
}

static bool is_above_level(const Contour *contour, int x, int y)
{
    for (int i = 0; i < 4; i++)
        if (get_value(contour->heat, x + i % 2, y + i / 2) < contour->level)
            return false;
    return x < contour->heat->columns;
}

/* The part of a square, or of a run of full ones, that reaches the level. */
static void add_square(const Contour *contour, int left, int right, int y)
{
    const int xs[] = {left, right, right, left}, ys[] = {y, y, y + 1, y + 1};
    int corners = 0;
    for (int i = 0; i < 4; i++) {
        const int next = (i + 1) % 4;
        const float here = get_value(contour->heat, xs[i], ys[i]) - contour->level;
        const float there = get_value(contour->heat, xs[next], ys[next]) - contour->level;
        if (here >= 0)
            add_corner(contour, corners++ == 0, xs[i], ys[i]);
        if ((here >= 0) != (there >= 0)) {
            const double t = here / (here - there);
            add_corner(contour, corners++ == 0, xs[i] + t * (xs[next] - xs[i]),
                       ys[i] + t * (ys[next] - ys[i]));
        }
    }
    if (corners)
        g_string_append_c(contour->path, 'Z');
}

static Colour get_level_colour(int level)
{
    return colour_from_heat((level - 1.0) / (HEAT_LEVEL_COUNT - 2));
}

void figure_add_heat_scale(Figure *figure, const Heat *heat)
{
    Colour colours[HEAT_LEVEL_COUNT] = {COLOUR_WHITE};
    for (int level = 1; level < HEAT_LEVEL_COUNT; level++)
        colours[level] = colour_mix(COLOUR_WHITE, get_level_colour(level), HEAT_OPACITY);
    figure_add_colour_scale(figure, colours, HEAT_LEVEL_COUNT, 0, heat->peak,
                            arena_printf(&figure->arena, "%s (%s)", heat->meaning, heat->unit));
}

void figure_draw_heat(Figure *figure, const Heat *heat, Box area)
{
    g_autoptr(GString) path = g_string_new(NULL);
    g_string_append_printf(figure->svg, "<g opacity=\"%g\">\n", HEAT_OPACITY);
    for (int level = 1; level < HEAT_LEVEL_COUNT; level++) {
        const Contour contour = {heat, area, (float)level / HEAT_LEVEL_COUNT, path};
        g_string_truncate(path, 0);
        for (int y = -1; y < heat->rows; y++)
            for (int left = -1, right; left < heat->columns; left = right) {
                right = left + 1;
                while (is_above_level(&contour, right - 1, y) && is_above_level(&contour, right, y))
                    right++;
                add_square(&contour, left, right, y);
            }
        if (path->len)
            figure_draw_shape(figure, paint_from_fill(get_level_colour(level)), "path d=\"%s\"",
                              path->str);
    }
    g_string_append(figure->svg, "</g>\n");
}
