#include "views/merge/pair_details.h"

#include "views/merge/dotplot_view.h"
#include "views/merge/dp_table_view.h"
#include "views/page/page_diagram.h"

enum {
    MIN_HEIGHT = 30,
    MAX_GRID_CELLS = 250000, /* a larger grid would delay a key press */
    MAX_DRAWN_VISITS = 1000,
};

void document_add_pair_pane(Document *document, const Cohort *cohort, const NamedPair *pair)
{
    if (!document_is_screen(document) || document->width < SIDE_PANE_MIN_WIDTH ||
        !cohort_has_page(cohort) ||
        MAX(pair->paths[0].length, pair->paths[1].length) > MAX_DRAWN_VISITS)
        return;
    Document *pane = document_add_side_pane(document, document->width * 3 / 10);
    for (int side = 0; side < 2; side++) {
        document_add_section(pane, pair->names[side]);
        Block *page = document_add_page_path(pane, cohort, &pair->paths[side]);
        page->min_rows = page->max_rows = MAX(document->height / 2 - 1, 1);
    }
}

static void *adopt_result(Document *document, const void *result)
{
    return arena_adopt(&document->arena, as_key(result), (GDestroyNotify)result_unref);
}

void document_add_pair_grid(Document *document, const Cohort *cohort, const NamedPair *pair,
                            PairGrid grid)
{
    const double cell_count = (double)pair->paths[0].length * pair->paths[1].length;
    if (!document_is_screen(document) || document->height < MIN_HEIGHT || cell_count == 0 ||
        cell_count > MAX_GRID_CELLS)
        return;
    const bool has_dots = grid == PAIR_GRID_DOTS;
    document_add_section(document, arena_printf(&document->arena, "%s of %s (across) and %s (down)",
                                                has_dots                ? "The same AoIs"
                                                : grid == PAIR_GRID_LCS ? "The LCS table"
                                                                        : "The edit distance table",
                                                pair->names[has_dots], pair->names[!has_dots]));
    Block *block;
    if (has_dots) {
        const DotplotResult *dots = run_dotplot(cohort, pair, false, NULL, NULL);
        block =
            document_add_dotplot(document, (DotplotDisplay){adopt_result(document, dots), 1, true});
    } else {
        const DpTable *table = run_dp_table(
            cohort, pair, grid == PAIR_GRID_LCS ? DP_TABLE_LCS : DP_TABLE_EDITS, NULL, NULL);
        block = document_add_dp_table(
            document, (DpDisplay){adopt_result(document, table), DP_SHOW_TRACEBACK});
    }
    block->max_rows = document->height;
}
