/* Cells that lines, dots and text are drawn into, before they go to a buffer. Points are in cells,
 * with whole numbers at their centres. What falls outside is ignored. */
#pragma once

#include "render/cell_buffer.h"
#include "render/plot/label_placement.h"
#include "study/region.h"

enum {
    EDGE_LEFT = 1,
    EDGE_RIGHT = 2,
    EDGE_UP = 4,
    EDGE_DOWN = 8,
};

typedef enum {
    STROKE_LIGHT,
    STROKE_FLAT, /* a box too thin to have an inside */
    STROKE_HEAVY,
} Stroke;

typedef struct {
    const char *text; /* borrowed; it may run on over the next cells */
    Style style;
    uint8_t edge_mask, dots, stroke;
    uint8_t light_edge_mask; /* of the lines under a heavy one */
} RasterCell;

typedef struct {
    int columns, rows;
    bool ascii;
    RasterCell *cells;
    OccupancyGrid occupancy;
} Raster;

Raster raster_new(int columns, int rows, bool ascii);
void raster_clear(Raster *raster);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Raster, raster_clear)

int raster_round(double coordinate);

/* A horizontal or vertical line in box-drawing characters, which joins those that it meets. */
void raster_draw_rule(Raster *raster, Point from, Point to, Style style, Stroke stroke);

/* Any line, in dots: two across and four down each cell. */
void raster_draw_dots(Raster *raster, Point from, Point to, Style style);

/* One cell's character, which a label may cover, or which (OCCUPANCY_RESERVED) it may not. */
void raster_put_glyph(Raster *raster, int column, int row, Style style, const char *glyph,
                      Occupancy state);

/* Text of `width` cells, which no label may cover. */
void raster_put_text(Raster *raster, int column, int row, Style style, const char *text, int width);

bool raster_has_text(const Raster *raster, int column, int row);
bool raster_is_empty(const Raster *raster, int column, int row);

/* Writes text as near the preferred cell as there is space inside `bounds`; false if there is none.
 */
bool raster_place_label(Raster *raster, int column, int row, CellRect bounds, Style style,
                        const char *text);

/* Copies the cells to the buffer at its write position, which does not move. */
void raster_copy_to_buffer(const Raster *raster, CellBuffer *buffer);
