#include "views/page/page_diagram.h"
#include "views/similarity/distance_views.h"
#include "views/similarity/measure_blocks.h"

static double get_cost(const void *comparer, int row, int column)
{
    return comparer_get_substitution(comparer, row, column);
}

static void build_costs_view(const View *view, Document *document)
{
    const CostsResult *costs = view->result;
    const Comparer *comparer = costs->base.comparer;
    const Alphabet *alphabet = comparer->alphabet;
    const bool has_scores = comparer->measure->similarity;
    const char **names = arena_new(&document->arena, const char *, alphabet->count + 1);
    for (int i = 0; i < alphabet->count; i++)
        names[i] = document_is_data(document) ? alphabet->aois[i].name : alphabet->aois[i].label;

    const bool is_screen = document_is_screen(document);
    const char **row_names = arena_new(&document->arena, const char *, alphabet->count + 1);
    for (int i = 0; i < alphabet->count; i++)
        row_names[i] =
            is_screen && alphabet->abbreviated
                ? arena_printf(&document->arena, "%s %s", names[i], alphabet->aois[i].name)
                : names[i];
    if (is_screen && document->width >= SIDE_PANE_MIN_WIDTH && cohort_has_page(view->cohort))
        document_add_page_path(document_add_side_pane(document, document->width * 3 / 8),
                               view->cohort, &(Path){0});

    document_add_measure(document, comparer, has_scores ? ": scores" : ": substitution costs");
    document_add_number(document, "gap", comparer->kernel.gap);
    document_add_field(document, "aois",
                       datum_from_texts(&document->arena, names, alphabet->count));
    document_add_matrix(
        document,
        &(MatrixModel){"costs", "AoI", alphabet->count, alphabet->count, row_names, names, get_cost,
                       comparer, costs->lowest, costs->highest,
                       .decimals = get_measure_decimals(comparer, costs->lowest, costs->highest)});
    if (!is_screen)
        document_add_legend(document, (Legend){alphabet, .lists_all = true}, 2);
    document_add_summary(document, STYLE(FAINT), "%s", comparer->definition);
    document_add_summary(
        document, STYLE(TEXT),
        "Each number is what it %s when one person looked at the row's AoI and the "
        "other at the column's.",
        has_scores ? "scores" : "costs");
}

View *costs_view_new(const CostsResult *result)
{
    static const ViewType type = {.build = build_costs_view};
    return result_view_new(&type, sizeof(View), result);
}
