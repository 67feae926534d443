#include "views/common_path/check_view.h"

#include "base/text.h"
#include "views/common_path/path_blocks.h"

enum {
    MAX_BINS = 30,
    MIN_MARGIN_BINS = 3,
    BAR_WIDTH = 20,
    OUTCOME_NUMBERS_WIDTH = 50,
    MIN_CHART_ROWS = 8,
};

static const double alpha = 0.05;
static const double similarity_unit = 0.001; /* the precision at which a similarity is shown */

static bool tests_similarity(const CheckResult *result)
{
    return result->options.method->is_tested_by_similarity;
}

static Datum get_outcome_cell(const void *context, int row, int column, Arena *arena G_GNUC_UNUSED)
{
    const CheckResult *result = context;
    const PathCount *outcome = &result->order.outcomes[row];
    const Datum path = datum_from_path(&result->base.cohort->alphabet, &outcome->path);
    const bool is_real = path_compare(&outcome->path, &result->found.path) == 0;
    const Style style = is_real ? STYLE(GOOD) : STYLE(FAINT);
    return (Datum[]){
        path,
        datum_from_number(outcome->count),
        datum_with_style(datum_from_number((double)outcome->count / result->order.rounds), style),
        datum_with_style(datum_from_text(is_real ? "as loaded" : ""), style),
        path,
    }[column];
}

static void add_order_outcomes(const CheckResult *result, Document *document)
{
    const OrderCheck *order = &result->order;
    const TableColumn columns[] = {
        {"common"},
        {"count", "orders", COLUMN_NUMBER},
        {NULL, "", COLUMN_BAR, .max_width = BAR_WIDTH},
        {NULL, ""},
        {NULL, "result", COLUMN_PATH,
         .max_width = get_path_column_width(document, OUTCOME_NUMBERS_WIDTH)},
    };
    const TableModel table = {TABLE_COLUMNS(columns), .row_count = order->outcome_count,
                              .get_cell = get_outcome_cell, .context = result};
    document_add_field(document, "outcomes", datum_from_table(&document->arena, &table));
    if (order->differing == 0)
        return;
    document_add_section(document, arena_printf(&document->arena,
                                                "Order: the participants in %d other order%s",
                                                order->rounds, get_plural_suffix(order->rounds)));
    document_add_table(document, &table)->max_rows = MAX(3, document->height / 5);
}

/* A histogram of the shuffles' statistic. Bins of lengths are centred on whole numbers. */
static Plot *create_chance_plot(const CheckResult *result)
{
    const ChanceCheck *chance = &result->chance;
    const double low = MIN(chance->observed, chance->statistics[0]);
    const double range = MAX(chance->observed, chance->statistics[chance->rounds - 1]) - low;
    const double unit = tests_similarity(result) ? similarity_unit : 1;
    const double bin_width = unit * (floor(range / unit / MAX_BINS) + 1), start = low - unit / 2;
    int counts[MAX_BINS + 1] = {0}, max_count = 0;
    for (int round = 0; round < chance->rounds; round++) {
        const int count = ++counts[(int)((chance->statistics[round] - start) / bin_width)];
        max_count = MAX(max_count, count);
    }

    const double margin = MAX(MIN_MARGIN_BINS * bin_width, range / 8), top = 1.15 * max_count;
    const double left = MAX(low - margin, -unit / 2);
    Plot *plot = plot_new(PLOT_CHART, (Box){left, 0, low + range + margin - left, top});
    plot_set_axes(plot, tests_similarity(result) ? "mean similarity" : "path length (AoIs)",
                  "shuffles");
    plot_set_integer_axis(plot, AXIS_Y);
    if (!tests_similarity(result))
        plot_set_integer_axis(plot, AXIS_X);
    for (int bin = 0; bin <= MAX_BINS; bin++)
        if (counts[bin] > 0)
            plot_add_box(plot,
                         (Box){start + (bin + 0.1) * bin_width, 0, 0.8 * bin_width, counts[bin]},
                         STYLE(FAINT), NULL);
    plot_add_segment(plot, (Point){chance->observed, 0}, (Point){chance->observed, top},
                     STYLE(GOOD));
    plot_add_marker(plot, (Point){chance->observed, top}, STYLE(GOOD), "real data");
    return plot;
}

static const char *format_method(const CheckOptions *options, Arena *arena)
{
    const char *title = common_method_get_title(options->method);
    return options->support < 100 ? arena_printf(arena, "%s at %g%%", title, options->support)
                                  : title;
}

static const char *format_statistic(const CheckResult *result, double value, int length_decimals,
                                    Arena *arena)
{
    return tests_similarity(result) ? arena_printf(arena, "similarity of %.3f", value)
                                    : arena_printf(arena, "length of %.*f", length_decimals, value);
}

static const char *format_order_verdict(const CheckResult *result, const char *method, Arena *arena)
{
    const OrderCheck *order = &result->order;
    if (result->found.ignores_order)
        return arena_printf(arena, "Participant order cannot change the search for the %s path.",
                            result->options.method->name);
    if (order->differing == 0)
        return arena_printf(arena, "No participant order that was tried changes the result of %s.",
                            method);
    return arena_printf(arena, "%d of %d participant orders change the result of %s.",
                        order->differing, order->rounds, method);
}

static const char *format_significance(const CheckResult *result)
{
    return 1.0 / (result->chance.rounds + 1) > alpha ? "but so few shuffles cannot reach 0.05"
           : result->chance.p <= alpha ? "so the order of people's visits seems to matter"
           : tests_similarity(result)  ? "so its similarity alone is no finding"
                                       : "so its length alone is no finding";
}

static void add_verdicts(const CheckResult *result, const char *method, Document *document)
{
    const ChanceCheck *chance = &result->chance;
    const char *order = format_order_verdict(result, method, &document->arena);
    const char *quality = tests_similarity(result)                                  ? "similar"
                          : result->options.method->objective == OBJECTIVE_SHORTEST ? "short"
                                                                                    : "long";
    document_add_summary(document, STYLE(TEXT),
                         "%s Chance gives a path as %s in %d of %d (p = %.2g), %s.", order, quality,
                         chance->reached, chance->rounds, chance->p, format_significance(result));
    const double shown = tests_similarity(result) ? result->similarity : result->found.path.length;
    if (fabs(shown - chance->observed) >= similarity_unit / 2)
        document_add_summary(document, STYLE(TEXT),
                             "The test gives the real data the same quicker search as each "
                             "shuffle, which finds a %s there.",
                             format_statistic(result, chance->observed, 0, &document->arena));
}

static void add_check_fields(const CheckResult *result, Document *document)
{
    const ChanceCheck *chance = &result->chance;
    document_add_text(document, "method", result->options.method->name);
    document_add_number(document, "percent", result->options.support);
    document_add_common_path_fields(document, &result->base.cohort->alphabet, &result->found.path);
    document_add_number(document, "rounds", result->order.rounds);
    document_add_number(document, "distinct", result->order.outcome_count);
    document_add_number(document, "differing", result->order.differing);
    document_add_number(document, "chance", chance->mean);
    document_add_number(document, "reached", chance->reached);
    document_add_number(document, "unproven", chance->unproven);
    document_add_number(document, "p", chance->p);
    document_add_field(document, "chance_lengths",
                       datum_from_integers(&document->arena, chance->lengths, chance->rounds));
    /* Released keys, which scripts read. Every round is decided, so there is only one p. */
    document_add_number(document, "undecided", 0);
    document_add_number(document, "search_p", chance->p);
    document_add_number(document, "observed", chance->observed);
    if (tests_similarity(result)) {
        document_add_number(document, "similarity", result->similarity);
        document_add_number(document, "chance_similarity", chance->mean_statistic);
    }
}

static void build_check_view(const View *view, Document *document)
{
    const CheckResult *result = view->result;
    const ChanceCheck *chance = &result->chance;
    const Alphabet *alphabet = &view->cohort->alphabet;
    const Path *path = &result->found.path;
    Arena *arena = &document->arena;
    const char *method = format_method(&result->options, arena);
    add_check_fields(result, document);

    if (path->length == 0 && result->order.differing == 0 && !document_is_data(document)) {
        document_add_summary(document, STYLE(TEXT),
                             "%s finds no common path, so there is nothing to check.", method);
        document_add_hint(document, "`check longest --support 50` tests what half of the people "
                                    "share, and `check median` the path most like everyone's.");
        return;
    }
    const char *similarity =
        tests_similarity(result)
            ? arena_printf(arena, ", with a similarity of %.3f", result->similarity)
            : "";
    document_add_titled_path(document,
                             arena_printf(arena, "%s finds %d AoI%s in the real data%s", method,
                                          path->length, get_plural_suffix(path->length),
                                          similarity),
                             alphabet, path);
    const char *mean = format_statistic(result, chance->mean_statistic, 1, arena);
    document_add_section(document,
                         arena_printf(arena, "Chance: %d shuffle%s of the visits gave a mean %s",
                                      chance->rounds, get_plural_suffix(chance->rounds), mean));
    document_add_plot(document, create_chance_plot(result))->min_rows = MIN_CHART_ROWS;
    add_order_outcomes(result, document);
    document_add_legend(document, (Legend){alphabet, path, 1, result->order.differing > 0},
                        MAX(1, document->height / 12));
    add_verdicts(result, method, document);
    if (1.0 / (chance->rounds + 1) > alpha)
        document_add_hint(document, "It takes `--rounds 20` or more to judge.");
}

static CommonPathSpec get_check_spec(const View *view)
{
    const CheckOptions *options = &((const CheckResult *)view->result)->options;
    return (CommonPathSpec){options->method->name, options->support, options->max_length};
}

static char *format_check_outcome(const View *view)
{
    return g_strdup_printf("%.2g", ((const CheckResult *)view->result)->chance.p);
}

View *check_view_new(const CheckResult *result)
{
    static const ViewType type = {.build = build_check_view,
                                  .get_common_path_spec = get_check_spec,
                                  .outcome_name = "the check's p",
                                  .format_outcome = format_check_outcome};
    return result_view_new(&type, sizeof(View), result);
}
