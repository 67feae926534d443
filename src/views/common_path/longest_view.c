#include "views/common_path/longest_view.h"

#include "base/text.h"
#include "views/common_path/path_blocks.h"
#include "views/scanpath_table.h"

enum {
    MAX_NAMED_SCANPATHS = 3,
    CHART_BAR_ROWS = 3,
    CHART_LEFT = 10,
    MAX_BAR_PITCH = 7,
    MIN_HEIGHT_FOR_CURVE_TABLE = 32,
    CURVE_NUMBERS_WIDTH = 34,
    POINT_FIELD_COUNT = 8, /* the first columns of the curve's table */
};

static const LongestPath *get_selected_point(const View *view)
{
    return &((const LongestResult *)view->result)->curve.points[view->cursor->index];
}

static const char *format_length(const LongestPath *point, Arena *arena)
{
    return arena_printf(arena, "%s%d", point->proven ? "" : "≥", point->path.length);
}

static double get_point_percent(const LongestResult *result, int index)
{
    return index == result->curve.requested_index
               ? result->options.support
               : compute_support_percent(result->base.cohort->set.count,
                                         result->curve.points[index].min_support);
}

static Datum get_point_cell(const void *context, int row, int column, Arena *arena)
{
    const LongestResult *result = context;
    const LongestPath *point = &result->curve.points[row];
    const int count = result->base.cohort->set.count;
    const double percent = get_point_percent(result, row);
    const Datum path = datum_from_path(&result->base.cohort->alphabet, &point->path);
    return (Datum[]){
        datum_with_display(datum_from_number(percent), arena_printf(arena, "%g%%", percent)),
        datum_from_number(point->min_support),
        path,
        datum_with_display(datum_from_number(point->path.length), format_length(point, arena)),
        datum_with_display(datum_from_number(point->support),
                           arena_printf(arena, "%d of %d", point->support, count)),
        datum_from_boolean(point->proven),
        datum_from_number(point->bound),
        datum_from_number(point->ties > 0 ? point->ties : NAN),
        path,
    }[column];
}

static void draw_bar(CellBuffer *buffer, Style style, int left, double share, int width)
{
    static const char *const blocks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    int eighths = ceil(share * CHART_BAR_ROWS * 8);
    for (int row = CHART_BAR_ROWS - 1; eighths > 0; row--, eighths -= 8) {
        cell_buffer_move(buffer, row, left);
        cell_buffer_repeat(buffer, style, blocks[MIN(eighths, 8) - 1], width);
    }
}

/* The curve in five rows, for a screen too low for its table. */
static void draw_curve_chart(const void *context, const TableModel *rows G_GNUC_UNUSED,
                             Canvas *canvas)
{
    const View *view = context;
    const LongestCurve *curve = &((const LongestResult *)view->result)->curve;
    CellBuffer *buffer = canvas_open(canvas, (Layout){.rows = CHART_BAR_ROWS + 2});
    g_auto(Arena) arena = {0};
    const int max_length = MAX(1, curve->points[curve->count - 1].path.length);
    const int pitch = CLAMP((canvas->width - CHART_LEFT) / curve->count, 5, MAX_BAR_PITCH);
    for (int i = 0; i < curve->count; i++) {
        const bool is_selected = i == view->cursor->index;
        const Style style = is_selected ? STYLE(SELECTED) : STYLE(TEXT);
        const int left = CHART_LEFT + i * pitch;
        draw_bar(buffer, is_selected ? STYLE(GOOD) : STYLE(FAINT), left + 1,
                 (double)curve->points[i].path.length / max_length, pitch - 2);
        cell_buffer_move(buffer, CHART_BAR_ROWS, left);
        cell_buffer_put_right(buffer, style, format_length(&curve->points[i], &arena), pitch - 1);
        const char *label = arena_printf(&arena, "%s%s", is_selected ? "▸" : "",
                                         get_point_cell(view->result, i, 0, &arena).display);
        cell_buffer_move(buffer, CHART_BAR_ROWS + 1, left + pitch - 1 - text_get_width(label));
        cell_buffer_put(buffer, style, label);
    }
    cell_buffer_move(buffer, CHART_BAR_ROWS, 2);
    cell_buffer_put(buffer, STYLE(HEADING), "length");
    cell_buffer_move(buffer, CHART_BAR_ROWS + 1, 2);
    cell_buffer_put(buffer, STYLE(HEADING), "support");
}

/* The names of the first `max_count` scanpaths that do, or do not, contain the path. */
static GPtrArray *list_followers(const Cohort *cohort, const Path *path, bool follows,
                                 guint max_count)
{
    GPtrArray *names = g_ptr_array_new();
    for (int p = 0; p < cohort->set.count && names->len < max_count; p++)
        if (path_contains(&cohort->set.paths[p], path, NULL) == follows)
            g_ptr_array_add(names, (void *)(guintptr)cohort->scanpaths[p].name);
    return names;
}

static void add_point_fields(const View *view, const TableColumn *columns, Document *document)
{
    const Path *path = &get_selected_point(view)->path;
    Arena *arena = &document->arena;
    document->is_summarised_by_fields = true;
    for (int column = 0; column < POINT_FIELD_COUNT; column++)
        document_add_field(document, columns[column].key,
                           get_point_cell(view->result, view->cursor->index, column, arena));
    for (int follows = 1; follows >= 0; follows--) {
        g_autoptr(GPtrArray) names = list_followers(view->cohort, path, follows, G_MAXUINT);
        document_add_field(document, follows ? "followers" : "others",
                           datum_from_texts(arena, (const char *const *)names->pdata, names->len));
    }
    document_add_visits(document, &view->cohort->alphabet, path);
}

static void add_curve(const View *view, Document *document)
{
    const LongestResult *result = view->result;
    const TableColumn columns[] = {
        {"percent", "support", COLUMN_NUMBER},
        {"needed"},
        {"common"},
        {"length", "length", COLUMN_NUMBER},
        {"support", "taken by", COLUMN_NUMBER},
        {"proven"},
        {"bound"},
        {"ties"},
        {NULL, "longest path", COLUMN_PATH,
         .max_width = get_path_column_width(document, CURVE_NUMBERS_WIDTH)},
    };
    const bool is_requested = result->options.detail == CURVE_FULL;
    const TableModel table = {is_requested ? "curve" : NULL,
                              TABLE_COLUMNS(columns),
                              .row_count = result->curve.count,
                              .get_cell = get_point_cell,
                              .context = result,
                              .has_selection = document->medium != MEDIUM_FIGURE,
                              .selected_row = view->cursor->index};
    if (document_is_data(document))
        add_point_fields(view, columns, document);
    document->is_summarised_by_fields &= !is_requested;
    if (!is_requested && (result->curve.count == 1 || document->medium == MEDIUM_FIGURE))
        return;
    if (document_is_screen(document) && document->height < MIN_HEIGHT_FOR_CURVE_TABLE)
        document_add_diagram(document, &(Diagram){draw_curve_chart, .context = view})->max_rows =
            CHART_BAR_ROWS + 2;
    else
        document_add_table(document, &table)->max_rows = result->curve.count + 1;
}

static const char *format_proof(const LongestPath *point, int count, Arena *arena)
{
    if (!point->proven)
        return arena_printf(arena,
                            "The search ran out of budget: the longest has between %d and %d AoIs.",
                            point->path.length, point->bound);
    const double others = point->ties - 1;
    const char *ties = others < 0      ? ""
                       : others == 0   ? ", and no other is as long"
                       : others >= 1e9 ? "; over a billion others are as long"
                                       : arena_printf(arena, "; %.0f other%s as long", others,
                                                      others > 1 ? "s are" : " is");
    return point->min_support == count
               ? arena_printf(arena, "Nothing longer is common to all%s.", ties)
               : arena_printf(arena, "Nothing longer is shared by %d%s.", point->min_support, ties);
}

static void add_conclusion(const View *view, Document *document)
{
    const LongestResult *result = view->result;
    const LongestPath *point = get_selected_point(view);
    const int count = view->cohort->set.count, other_count = count - point->support;
    const char *phrase = document_introduce_path(document, &view->cohort->alphabet, &point->path);
    const char *proof = format_proof(point, count, &document->arena);
    if (point->path.length == 0) {
        document_add_summary(document, STYLE(TEXT), "No AoI was seen by %s, so they share no path.",
                             format_support_phrase(point->min_support, count, &document->arena));
        document_add_hint(document, "%s",
                          document_is_screen(document)
                              ? "Right lowers the support."
                              : "Try a lower `--support`, or `longest --curve`.");
    } else if (other_count == 0) {
        document_add_summary(document, STYLE(TEXT), "Everyone follows %s. %s", phrase, proof);
    } else {
        g_autoptr(GPtrArray) others =
            list_followers(view->cohort, &point->path, false, MAX_NAMED_SCANPATHS + 1);
        g_autofree char *names =
            text_join_list((const char *const *)others->pdata, other_count, MAX_NAMED_SCANPATHS);
        document_add_summary(document, STYLE(TEXT), "%d of %d follow%s %s; %s %s not. %s",
                             point->support, count, point->support == 1 ? "s" : "", phrase, names,
                             other_count == 1 ? "does" : "do", proof);
    }
    const bool is_quick = result->options.detail == CURVE_QUICK &&
                          view->cursor->index != result->curve.requested_index;
    if (!point->proven)
        document_add_hint(document, "%s searches harder.",
                          is_quick ? "`longest --curve`" : "A higher `--effort`");
}

static void build_longest_view(const View *view, Document *document)
{
    const LongestPath *point = get_selected_point(view);
    add_curve(view, document);
    document_add_titled_path(document,
                             arena_printf(&document->arena, "%s, %d AoI%s",
                                          point->proven ? "Proven longest" : "Longest found",
                                          point->path.length,
                                          get_plural_suffix(point->path.length)),
                             &view->cohort->alphabet, &point->path);
    document_add_path_matches(document, view->cohort, &point->path);
    add_conclusion(view, document);
}

static void reset_cursor(View *view)
{
    const LongestCurve *curve = &((const LongestResult *)view->result)->curve;
    if (curve->count > 1)
        view->own_cursor = (Cursor){curve->requested_index, curve->count, .noun = "support"};
}

static bool compute_deferred_curve(View *view, Job *job, GError **error)
{
    LongestOptions options = ((const LongestResult *)view->result)->options;
    if (options.detail != CURVE_NONE)
        return true;
    options.detail = CURVE_QUICK;
    const LongestResult *result = run_longest(view->cohort, &options, job, error);
    if (!result)
        return false;
    result_unref(view->result);
    view->result = result;
    reset_cursor(view);
    return true;
}

static CommonPathSpec get_longest_spec(const View *view)
{
    return (CommonPathSpec){"longest", get_point_percent(view->result, view->cursor->index)};
}

static char *format_longest_outcome(const View *view)
{
    return format_path_phrase(&view->cohort->alphabet, &get_selected_point(view)->path);
}

View *longest_view_new(const LongestResult *result)
{
    static const ViewType type = {.build = build_longest_view,
                                  .get_common_path_spec = get_longest_spec,
                                  .compute_deferred = compute_deferred_curve,
                                  .outcome_name = "the longest path",
                                  .format_outcome = format_longest_outcome};
    View *view = result_view_new(&type, sizeof *view, result);
    reset_cursor(view);
    return view;
}
