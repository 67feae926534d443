#include "base/text.h"
#include "views/similarity/distance_views.h"
#include "views/similarity/measure_blocks.h"

enum {
    MAX_SORTABLE_PAIRS = 1000000,
};

typedef struct {
    View view;
    MatrixRowReader *reader;
    char *measure_arguments;
    bool lists_pairs;
} MatrixView;

static double get_matrix_value(const void *context, int row, int column)
{
    return distance_matrix_get_value(((const View *)context)->result, row, column);
}

static double get_streamed_matrix_value(const void *context, int row, int column)
{
    return matrix_row_reader_get_value(((const MatrixView *)context)->reader, row, column);
}

static void fill_matrix_row(const void *context, int row, double *values)
{
    const MatrixView *view = context;
    const DistanceMatrixResult *matrix = view->view.result;
    memcpy(values, matrix_row_reader_get(view->reader, row), matrix->row_count * sizeof *values);
}

static RowReference get_matrix_row_reference(const void *context, int row)
{
    const View *view = context;
    const DistanceMatrixResult *matrix = view->result;
    return (RowReference){.scanpath = &view->cohort->scanpaths[matrix->scanpaths[row]]};
}

static char *format_pair_command(const MatrixView *view, int a, int b)
{
    const DistanceMatrixResult *matrix = view->view.result;
    g_autofree char *names = shell_join((const char *[]){matrix->names[a], matrix->names[b], NULL});
    return g_strconcat("distance ", names, view->measure_arguments, NULL);
}

static char *format_nearest_command(const void *context, int row)
{
    const MatrixView *view = context;
    const DistanceMatrixResult *matrix = view->view.result;
    const double *values = matrix_row_reader_get(view->reader, row);
    const double sign = comparer_gives_similarity(matrix->base.comparer) ? -1 : 1;
    int nearest = -1;
    for (int column = 0; column < matrix->row_count; column++)
        if (column != row && !isnan(values[column]) &&
            (nearest < 0 || sign * values[column] < sign * values[nearest]))
            nearest = column;
    return nearest < 0 ? NULL : format_pair_command(view, row, nearest);
}

static gint64 count_pairs(gint64 count)
{
    return count * (count - 1) / 2;
}

/* Pairs are listed as (0, 1), (0, 2), ..., (1, 2), ... */
static MemberPair decode_pair_index(const DistanceMatrixResult *matrix, int index)
{
    const int count = matrix->row_count;
    const gint64 from_end = count_pairs(count) - 1 - index;
    const int later_count = (int)((1 + sqrt(1 + 8 * (double)from_end)) / 2);
    return (MemberPair){count - 1 - later_count,
                        .b = count - 1 - (int)(from_end - count_pairs(later_count))};
}

static Datum get_pair_cell(const void *context, int row, int column, Arena *arena G_GNUC_UNUSED)
{
    const MatrixView *view = context;
    const DistanceMatrixResult *matrix = view->view.result;
    const MemberPair pair = decode_pair_index(matrix, row);
    if (column < 2)
        return datum_from_text(matrix->names[column == 0 ? pair.a : pair.b]);
    return datum_from_number(distance_matrix_get_value(matrix, pair.a, pair.b));
}

/* For output that reads every pair in order. */
static Datum get_streamed_pair_cell(const void *context, int row, int column, Arena *arena)
{
    const MatrixView *view = context;
    if (column < 2)
        return get_pair_cell(view, row, column, arena);
    const MemberPair pair = decode_pair_index(view->view.result, row);
    return datum_from_number(matrix_row_reader_get_value(view->reader, pair.a, pair.b));
}

static char *format_pair_row_command(const void *context, int row)
{
    const MemberPair pair = decode_pair_index(((const View *)context)->result, row);
    return format_pair_command(context, pair.a, pair.b);
}

static void add_pair_table(const MatrixView *view, Document *document, int decimals)
{
    const DistanceMatrixResult *matrix = view->view.result;
    const TableColumn columns[] = {
        {"a", "scanpath"},
        {"b", "compared with"},
        {"value", comparer_gives_similarity(matrix->base.comparer) ? "similarity" : "distance",
         COLUMN_NUMBER, decimals},
    };
    const bool is_streamed = !matrix->values && !document_is_screen(document);
    const int pair_count = (int)count_pairs(matrix->row_count);
    document_add_table(
        document, &(TableModel){"rows", TABLE_COLUMNS(columns), .row_count = pair_count,
                                .get_cell = is_streamed ? get_streamed_pair_cell : get_pair_cell,
                                .context = view, .format_row_command = format_pair_row_command,
                                .has_fixed_order = pair_count > MAX_SORTABLE_PAIRS});
}

static void add_extremes(const DistanceMatrixResult *matrix, Document *document, int decimals)
{
    const Comparer *comparer = matrix->base.comparer;
    const bool is_similarity = comparer_gives_similarity(comparer);
    const MemberPair *nearest = is_similarity ? &matrix->highest : &matrix->lowest;
    const MemberPair *farthest = is_similarity ? &matrix->lowest : &matrix->highest;
    const char *direction = is_similarity ? "Larger" : "Smaller";
    if (comparer->count < 2)
        document_add_summary(document, STYLE(TEXT), NO_PAIRS);
    else if (!matrix->values || nearest->value == farthest->value)
        document_add_summary(document, STYLE(TEXT), "%s numbers mean more alike.", direction);
    else
        document_add_summary(
            document, STYLE(TEXT),
            "%s numbers mean more alike: %s and %s are the most alike (%.*f), and %s and %s the "
            "least (%.*f).",
            direction, comparer_get_name(comparer, nearest->a),
            comparer_get_name(comparer, nearest->b), decimals, nearest->value,
            comparer_get_name(comparer, farthest->a), comparer_get_name(comparer, farthest->b),
            decimals, farthest->value);
}

static void build_matrix_view(const View *base, Document *document)
{
    const MatrixView *view = (const MatrixView *)base;
    const DistanceMatrixResult *matrix = base->result;
    const double low = matrix->lowest.value, high = matrix->highest.value;
    const int count = matrix->row_count;
    const int decimals = get_measure_decimals(matrix->base.comparer, low, high);
    document_add_measure(document, matrix->base.comparer,
                         matrix->is_ordered_by_cluster ? ", ordered by cluster" : "");
    if (view->lists_pairs) {
        add_pair_table(view, document, decimals);
    } else {
        if (document_is_data(document))
            document_add_field(document, "names",
                               datum_from_texts(&document->arena, matrix->names, count));
        document_add_matrix(document,
                            &(MatrixModel){"matrix", "", count, count, matrix->names, matrix->names,
                                           document_is_screen(document) ? get_matrix_value
                                                                        : get_streamed_matrix_value,
                                           view, low, high, decimals, fill_matrix_row,
                                           format_nearest_command, get_matrix_row_reference});
    }
    add_extremes(matrix, document, decimals);
    if (count > 1)
        document_add_hint(document, "%s",
                          !document_is_screen(document) ? "`distance A B` explains a number."
                          : view->lists_pairs           ? "Enter on a row explains its number."
                                              : "Enter on a row compares it with its nearest.");
}

static void clear_matrix_view(View *view)
{
    matrix_row_reader_free(((MatrixView *)view)->reader);
    g_free(((MatrixView *)view)->measure_arguments);
}

View *distance_matrix_view_new(const DistanceMatrixResult *result, bool lists_pairs,
                               char *measure_arguments)
{
    static const ViewType type = {.build = build_matrix_view, .clear = clear_matrix_view};
    MatrixView *view = result_view_new(&type, sizeof *view, result);
    view->reader = matrix_row_reader_new(result);
    view->measure_arguments = measure_arguments;
    view->lists_pairs = lists_pairs;
    return &view->view;
}
