/* What a plot holds, and the geometry that its two writers share. Views use plot.h. */
#pragma once

#include "render/plot/plot.h"

/* In the order in which their labels are placed. */
typedef enum {
    MARK_DISC,
    MARK_ARROW,
    MARK_BOX,
    MARK_ELLIPSE,
    MARK_POLYGON,
    MARK_MARKER,
    MARK_SERIES,
    MARK_SPAN,
    MARK_BAND, /* the lower edge, then the upper edge backwards */
    MARK_INTERVAL,
    MARK_DOT,
    MARK_TILE,
    MARK_TEXT,
    MARK_LINE,
    MARK_SEGMENT,
    MARK_KIND_COUNT,
} MarkKind;

typedef struct {
    MarkKind kind;
    Style style;
    int first, count; /* in the plot's points; a box or an ellipse has two corners */
    const char *label, *long_label;
    double radius; /* of a disc */
    double bend;   /* of an arrow */
    Anchor anchor; /* of a text */
} Mark;

typedef struct {
    Style style;
    const char *label, *meaning;
} LegendEntry;

typedef struct {
    int index;
    Style style;
    const char *name;
} AxisName;

typedef struct {
    float *values;
    int columns, rows;
    const char *meaning, *unit;
    double peak;
    Box extent; /* the plot's, before an image enlarged it */
} Heat;

typedef struct {
    const char *title;
    GArray *names; /* AxisName: the categories, rows or columns */
    bool is_integer;
} PlotAxis;

struct Plot {
    PlotKind kind;
    Box extent; /* never empty */
    GArray *marks, *points, *legend_entries;
    GArray *discs; /* their centres, for arrows to avoid */
    Heat heat;
    GBytes *image;
    Box image_box;
    bool has_axes, wraps, is_x_reversed;
    PlotAxis axes[2];
    double aspect_ratio;

    int right_margin;
    GStringChunk *strings;
};

enum {
    MARKER_SHAPE_COUNT = 11, /* no multiple of the palette's size, so shape and colour vary apart */
};

/* From a plot's coordinates to cells or pixels. */
typedef struct {
    Point scale, offset;
} PlotTransform;

/* Maps `extent` onto `area`, in the orientation and proportions of the plot's kind. `aspect` is a
 * cell's height over its width. */
PlotTransform plot_transform_new(const Plot *plot, Box extent, Box area, double aspect);
Point transform_point(PlotTransform transform, Point point);
Box transform_box(PlotTransform transform, Box box);
Point untransform_point(PlotTransform transform, Point point);

Point mark_get_point(const Plot *plot, const Mark *mark, int index, PlotTransform transform);
Box mark_get_bounds(const Plot *plot, const Mark *mark, PlotTransform transform);
bool mark_is_highlighted(const Mark *mark);

/* The marks that have labels, in the order in which they choose. */
GPtrArray *plot_list_labelled_marks(const Plot *plot);

/* An arrow's quadratic curve, along which t runs from 0 to 1. */
typedef struct {
    Point from, to;
    double bend; /* how far its control point is to the left, over its length */
} QuadraticCurve;
Point curve_get_point(QuadraticCurve curve, double t);

/* The values of t at which to try an arrow's label, from the middle outwards. */
enum {
    CURVE_LABEL_POSITION_COUNT = 7,
};
double curve_get_label_parameter(int index);

/* The kind of mark that a legend entry without a label stands for. */
MarkKind plot_find_legend_mark_kind(const Plot *plot, Style style);

/* Whether a box is a solid bar. */
bool plot_has_bars(const Plot *plot);

/* At most `max_count` round numbers between low and high: first * step, and so on. */
typedef struct {
    double first, step;
    int count;
} Ticks;
Ticks ticks_compute(double low, double high, int max_count);
double ticks_get_value(Ticks ticks, int index);

/* The ticks of an axis between two values, in either order: its names, or round numbers. */
typedef struct {
    double value;
    const char *label;
} AxisTick;
GArray *plot_list_ticks(const Plot *plot, Axis axis, double from, double to, int max_count);
