#include "views/merge/lcs_view.h"

#include "base/text.h"
#include "render/widgets/path_row.h"
#include "views/merge/pair_details.h"

static char *format_lcs(const View *view)
{
    return format_path_phrase(&view->cohort->alphabet, &((const LcsResult *)view->result)->common);
}

static void build_lcs_view(const View *view, Document *document)
{
    const LcsResult *result = view->result;
    const NamedPair *pair = &result->pair;
    const Alphabet *alphabet = &view->cohort->alphabet;
    const int length = result->common.length;
    document_add_field(document, "pair", datum_from_texts(&document->arena, pair->names, 2));
    document_add_number(document, "length", length);
    document_add_path(document, "common", alphabet, &result->common);

    document_add_pair_pane(document, view->cohort, pair);
    document_add_alignment(document, &(AlignedPair){.alphabet = alphabet,
                                                    .names = {pair->names[0], pair->names[1]},
                                                    .paths = {&pair->paths[0], &pair->paths[1]},
                                                    .alignment = &result->alignment,
                                                    .result_name = "LCS"});
    document_add_legend(document, (Legend){alphabet, pair->paths, 2}, document->height / 4);
    if (length == 0)
        document_add_summary(
            document, STYLE(TEXT),
            "%s and %s have no AoI in common, so their longest common subsequence (LCS) is empty.",
            pair->names[0], pair->names[1]);
    else
        document_add_summary(document, STYLE(TEXT),
                             "The longest common subsequence (LCS) is %s: the most that both "
                             "looked at in the same order, %d visit%s.",
                             arena_adopt_text(&document->arena, format_lcs(view)), length,
                             get_plural_suffix(length));
    document_add_pair_grid(document, view->cohort, pair, PAIR_GRID_LCS);
}

View *lcs_view_new(const LcsResult *result)
{
    static const ViewType type = {
        .build = build_lcs_view, .outcome_name = "The LCS", .format_outcome = format_lcs};
    return result_view_new(&type, sizeof(View), result);
}
