#include "base/text.h"
#include "views/similarity/distance_views.h"
#include "views/similarity/measure_blocks.h"

enum {
    TEXT_ROWS = 8,      /* of a screen, besides the bins */
    NUMBERS_WIDTH = 30, /* of a row, besides its bar */
};

typedef struct {
    double start, bin_width;
    int decimals; /* 0 if the values are whole */
    int *counts;
    int max_count;
} Histogram;

static Datum get_bin_cell(const void *context, int row, int column, Arena *arena G_GNUC_UNUSED)
{
    const Histogram *histogram = context;
    const double from = histogram->start + row * histogram->bin_width;
    const double cells[] = {from, from + histogram->bin_width - (histogram->decimals == 0),
                            histogram->counts[row],
                            (double)histogram->counts[row] / histogram->max_count};
    return datum_from_number(cells[column]);
}

static void add_histogram(const DistanceSummaryResult *result, Document *document, int decimals)
{
    const DistanceStatistics *statistics = &result->statistics;
    const bool is_whole = decimals == 0;
    const double range = statistics->highest - statistics->lowest + is_whole;
    if (result->sample_count == 0 || !(range > 0) || !isfinite(range))
        return;
    const int max_bin_count = MAX(document->height - TEXT_ROWS, 1);
    const double bin_width = is_whole ? ceil(range / max_bin_count) : range / max_bin_count;
    const int bin_count = is_whole ? (int)ceil(range / bin_width) : max_bin_count;
    Histogram *histogram = arena_new(&document->arena, Histogram, 1);
    *histogram = (Histogram){statistics->lowest, bin_width, decimals,
                             arena_new(&document->arena, int, bin_count), 1};
    for (int i = 0; i < result->sample_count; i++) {
        const double bin = (result->samples[i] - statistics->lowest) / bin_width;
        const int count = ++histogram->counts[(int)fmin(fmax(bin, 0), bin_count - 1)];
        histogram->max_count = MAX(histogram->max_count, count);
    }
    const TableColumn columns[] = {
        {NULL, "from", COLUMN_NUMBER, decimals},
        {NULL, "to", COLUMN_NUMBER, decimals},
        {NULL, "pairs", COLUMN_NUMBER},
        {NULL, "", COLUMN_BAR, .max_width = MAX(document->width - NUMBERS_WIDTH, 1)},
    };
    document_add_table(document, &(TableModel){TABLE_COLUMNS(columns), .row_count = bin_count,
                                               .get_cell = get_bin_cell, .context = histogram,
                                               .has_fixed_order = true});
    if (result->sample_count < statistics->pairs)
        document_add_summary(document, STYLE(FAINT), "The bars count %d pairs drawn at random.",
                             result->sample_count);
}

static void build_summary_view(const View *view, Document *document)
{
    const DistanceSummaryResult *result = view->result;
    const Comparer *comparer = result->base.comparer;
    const DistanceStatistics *statistics = &result->statistics;
    const int decimals = get_measure_decimals(comparer, statistics->lowest, statistics->highest);
    document_add_measure(document, comparer, "");
    document_add_number(document, "pairs", (double)statistics->pairs);
    document_add_number(document, "min", statistics->lowest);
    document_add_number(document, "mean", statistics->mean);
    document_add_number(document, "max", statistics->highest);
    if (document_is_screen(document))
        add_histogram(result, document, decimals);
    document_add_summary(document, STYLE(FAINT), "%s", comparer->definition);
    if (statistics->pairs == 0)
        document_add_summary(document, STYLE(TEXT), NO_PAIRS);
    else
        document_add_summary(
            document, STYLE(TEXT),
            "Over %" G_GINT64_FORMAT " pair%s of scanpaths it runs from %.*f to %.*f, with a mean "
            "of %.*f; %s means more alike.",
            statistics->pairs, get_plural_suffix(statistics->pairs), decimals, statistics->lowest,
            decimals, statistics->highest, MAX(decimals, 2), statistics->mean,
            comparer_gives_similarity(comparer) ? "larger" : "smaller");
}

View *distance_summary_view_new(const DistanceSummaryResult *result)
{
    static const ViewType type = {.build = build_summary_view};
    return result_view_new(&type, sizeof(View), result);
}
