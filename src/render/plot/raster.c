#include "render/plot/raster.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

enum {

    BRAILLE_BLANK = 0x2800,
    UPPER_DOTS = 0x1b,
};

/* By stroke, then by edge_mask. */
static const char *const junctions[][16] = {
    {"", "─", "─", "─", "│", "┘", "└", "┴", "│", "┐", "┌", "┬", "│", "┤", "├", "┼"},
    {"", "═", "═", "═", "║", "╛", "╘", "╧", "║", "╕", "╒", "╤", "║", "╡", "╞", "╪"},
    {"", "━", "━", "━", "┃", "┛", "┗", "┻", "┃", "┓", "┏", "┳", "┃", "┫", "┣", "╋"},
};
static const char *const ascii_junctions[][16] = {
    {"", "-", "-", "-", "|", "+", "+", "+", "|", "+", "+", "+", "|", "+", "+", "+"},
    {"", "=", "=", "=", "|", "+", "+", "+", "|", "+", "+", "+", "|", "+", "+", "+"},
    {"", "#", "#", "#", "#", "#", "#", "#", "#", "#", "#", "#", "#", "#", "#", "#"},
};
static const uint8_t braille_dots[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};

Raster raster_new(int columns, int rows, bool ascii)
{
    columns = MAX(columns, 0);
    rows = MAX(rows, 0);
    return (Raster){columns, rows, ascii, g_new0(RasterCell, columns * rows + 1),
                    occupancy_grid_new(columns, rows, 2)};
}

void raster_clear(Raster *raster)
{
    g_clear_pointer(&raster->cells, g_free);
    occupancy_grid_clear(&raster->occupancy);
}

int raster_round(double coordinate)
{
    return (int)floor(coordinate + 0.5 + 1e-6);
}

static RasterCell *claim_cell(Raster *raster, int column, int row, Occupancy state)
{
    if (column < 0 || column >= raster->columns || row < 0 || row >= raster->rows)
        return NULL;
    occupancy_grid_cover(&raster->occupancy, (CellRect){column, row, 1, 1}, state);
    return &raster->cells[row * raster->columns + column];
}

static void add_edges(RasterCell *cell, int edge_mask, Style style, Stroke stroke)
{
    if (cell->stroke > stroke && cell->edge_mask) {
        *(cell->stroke == STROKE_HEAVY ? &cell->light_edge_mask : &cell->edge_mask) |= edge_mask;
        return;
    }
    if (stroke == STROKE_HEAVY && cell->stroke != STROKE_HEAVY)
        *cell = (RasterCell){.light_edge_mask = cell->edge_mask};
    cell->edge_mask |= edge_mask;
    cell->stroke = stroke;
    if (!cell->text && !cell->dots)
        cell->style = style;
}

void raster_draw_rule(Raster *raster, Point from, Point to, Style style, Stroke stroke)
{
    const int left = raster_round(MIN(from.x, to.x)), right = raster_round(MAX(from.x, to.x));
    const int top = raster_round(MIN(from.y, to.y)), bottom = raster_round(MAX(from.y, to.y));
    for (int row = MAX(top, 0); row <= MIN(bottom, raster->rows - 1); row++)
        for (int column = MAX(left, 0); column <= MIN(right, raster->columns - 1); column++) {
            const int edge_mask = (column > left ? EDGE_LEFT : 0) |
                                  (column < right ? EDGE_RIGHT : 0) | (row > top ? EDGE_UP : 0) |
                                  (row < bottom ? EDGE_DOWN : 0);
            if (edge_mask)
                add_edges(claim_cell(raster, column, row, OCCUPANCY_DRAWN), edge_mask, style,
                          stroke);
        }
}

/* Narrows [*enter, *leave] to the part of start + t * change that is near the cells. */
static void clip_interval(double start, double change, int cells, double *enter, double *leave)
{
    if (change == 0)
        return;
    const double a = (-1 - start) / change, b = (cells - start) / change;
    *enter = fmax(*enter, fmin(a, b));
    *leave = fmin(*leave, fmax(a, b));
}

void raster_draw_dots(Raster *raster, Point from, Point to, Style style)
{
    const Point change = {to.x - from.x, to.y - from.y};
    double enter = 0, leave = 1;
    clip_interval(from.x, change.x, raster->columns, &enter, &leave);
    clip_interval(from.y, change.y, raster->rows, &enter, &leave);
    if (enter > leave)
        return;
    const int steps = 1 + (leave - enter) * fmax(2 * fabs(change.x), 4 * fabs(change.y));
    for (int i = 0; i <= steps; i++) {
        const double t = enter + (leave - enter) * i / steps;
        const int x = floor(2 * (from.x + t * change.x + 0.5));
        const int y = floor(4 * (from.y + t * change.y + 0.5));
        RasterCell *cell =
            x < 0 || y < 0 ? NULL : claim_cell(raster, x / 2, y / 4, OCCUPANCY_DRAWN);
        if (cell && !cell->text) {
            cell->dots |= braille_dots[y % 4][x % 2];
            cell->style = style;
        }
    }
}

void raster_put_glyph(Raster *raster, int column, int row, Style style, const char *glyph,
                      Occupancy state)
{
    RasterCell *cell = claim_cell(raster, column, row, state);
    if (cell)
        *cell = (RasterCell){.text = glyph, .style = style};
}

void raster_put_text(Raster *raster, int column, int row, Style style, const char *text, int width)
{
    for (int i = 0; column + width <= raster->columns && i < width; i++)
        raster_put_glyph(raster, column + i, row, style, i ? "" : text, OCCUPANCY_RESERVED);
}

bool raster_has_text(const Raster *raster, int column, int row)
{
    return column >= 0 && column < raster->columns && row >= 0 && row < raster->rows &&
           raster->cells[row * raster->columns + column].text;
}

bool raster_is_empty(const Raster *raster, int column, int row)
{
    const RasterCell *cell = &raster->cells[row * raster->columns + column];
    return !cell->text && !cell->edge_mask && !cell->dots;
}

bool raster_place_label(Raster *raster, int column, int row, CellRect bounds, Style style,
                        const char *text)
{
    CellRect label = {column, row, text_get_width(text), 1};
    if (label.columns == 0 || !occupancy_grid_find_position(&raster->occupancy, &label, bounds))
        return false;
    raster_put_text(raster, label.column, label.row, style, text, label.columns);
    /* Two labels that touched would read as one. */
    occupancy_grid_cover(&raster->occupancy, cell_rect_expand(label, 1, 0), OCCUPANCY_RESERVED);
    return true;
}

static const char *get_cell_text(const RasterCell *cell, bool ascii, char *buffer)
{
    if (cell->text)
        return cell->text;
    if (!cell->dots && !ascii && cell->edge_mask == (EDGE_UP | EDGE_DOWN) &&
        (cell->light_edge_mask & (EDGE_LEFT | EDGE_RIGHT)) == EDGE_RIGHT)
        return "┠"; /* a branch of a tree */
    if (!cell->dots)
        return (ascii ? ascii_junctions : junctions)[cell->stroke][cell->edge_mask];
    if (ascii)
        return !(cell->dots & UPPER_DOTS) ? "." : cell->dots & ~UPPER_DOTS ? ":" : "'";
    buffer[g_unichar_to_utf8(BRAILLE_BLANK + cell->dots, buffer)] = '\0';
    return buffer;
}

void raster_copy_to_buffer(const Raster *raster, CellBuffer *buffer)
{
    const int top = buffer->row, left = buffer->column;
    for (int row = 0; row < raster->rows; row++)
        for (int column = 0; column < raster->columns; column++) {
            const RasterCell *cell = &raster->cells[row * raster->columns + column];
            char utf8[8];
            const char *text = get_cell_text(cell, raster->ascii, utf8);
            if (*text) {
                cell_buffer_move(buffer, top + row, left + column);
                cell_buffer_put(buffer, cell->style, text);
            }
        }
    cell_buffer_move(buffer, top, left);
}
