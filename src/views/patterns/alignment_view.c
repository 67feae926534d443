#include "views/patterns/alignment_view.h"

#include "base/text.h"
#include "views/merge/pair_details.h"
#include "views/scanpath_table.h"

static Datum get_range_cell(const void *context, int side, int column, Arena *arena)
{
    const AlignResult *result = context;
    if (column == 0)
        return datum_from_text(result->pair.names[side]);
    Datum visits = datum_from_path(&result->base.cohort->alphabet, &result->pair.paths[side]);
    bool *highlighted = arena_new(arena, bool, visits.path.length + 1);
    for (int i = MAX(result->ranges[side].first, 1); i <= result->ranges[side].last; i++)
        highlighted[i - 1] = true;
    visits.highlighted = highlighted;
    return visits;
}

static void add_ranges(Document *document, const AlignResult *result)
{
    const Path *paths = result->pair.paths;
    const TableColumn columns[] = {
        {NULL, "", .max_width = MAX_SCANPATH_NAME_WIDTH},
        {NULL, "", COLUMN_VISITS, .max_width = MAX(paths[0].length, paths[1].length)},
    };
    document_add_table(document, &(TableModel){TABLE_COLUMNS(columns), .row_count = 2,
                                               .get_cell = get_range_cell, .context = result,
                                               .has_fixed_order = true})
        ->max_rows = 3;
}

static void add_summary(Document *document, const AlignResult *result)
{
    const AlignOptions *scores = &result->options;
    const char *const *names = result->pair.names;
    const AlignedRange *ranges = result->ranges;
    if (scores->is_local && result->aligned.alignment.length == 0) {
        document_add_summary(document, STYLE(TEXT),
                             "No stretch scores above 0: %s and %s have no AoI in common.",
                             names[0], names[1]);
        document_add_hint(document, "`--global` lines them up all the same.");
        return;
    }
    document_add_summary(
        document, STYLE(FAINT),
        document->medium == MEDIUM_FIGURE
            ? "%d visits are the same (%+g each) and %d differ (%+g), with %d gap%s (%+g)."
            : "│ %d the same (%+g each)   × %d different (%+g)   · %d gap%s (%+g)",
        result->common.length, scores->match, result->mismatch_count, scores->mismatch,
        result->gap_count, get_plural_suffix(result->gap_count), scores->gap);
    if (scores->is_local)
        document_add_summary(
            document, STYLE(TEXT),
            "The stretches most alike are visits %d to %d of %s and %d to %d of %s: they score %g.",
            ranges[0].first, ranges[0].last, names[0], ranges[1].first, ranges[1].last, names[1],
            result->aligned.score);
    else
        document_add_summary(document, STYLE(TEXT),
                             "Lined up from end to end, %s and %s score %g at best.", names[0],
                             names[1], result->aligned.score);
}

static void add_fields(Document *document, const AlignResult *result)
{
    static const char *const keys[2][3] = {{"a_start", "a_end", "a_aligned"},
                                           {"b_start", "b_end", "b_aligned"}};
    const Alphabet *alphabet = &result->base.cohort->alphabet;
    document_add_field(document, "pair", datum_from_texts(&document->arena, result->pair.names, 2));
    document_add_number(document, "score", result->aligned.score);
    document_add_boolean(document, "global", !result->options.is_local);
    document_add_path(document, "common", alphabet, &result->common);
    for (int side = 0; side < 2; side++) {
        const AlignedRange range = result->ranges[side];
        document_add_number(document, keys[side][0], range.first ? range.first : NAN);
        document_add_number(document, keys[side][1], range.first ? range.last : NAN);
        document_add_path(document, keys[side][2], alphabet, &result->gapped[side]);
    }
}

static void build_alignment_view(const View *view, Document *document)
{
    const AlignResult *result = view->result;
    const NamedPair *pair = &result->pair;
    const Alphabet *alphabet = &view->cohort->alphabet;
    document_add_pair_pane(document, view->cohort, pair);
    if (result->options.is_local)
        add_ranges(document, result);
    if (result->aligned.alignment.length > 0) {
        document_add_section(document, result->options.is_local
                                           ? "Local alignment (Smith-Waterman)"
                                           : "Global alignment (Needleman-Wunsch)");
        document_add_alignment(document, &(AlignedPair){.alphabet = alphabet,
                                                        .names = {pair->names[0], pair->names[1]},
                                                        .paths = {&pair->paths[0], &pair->paths[1]},
                                                        .alignment = &result->aligned.alignment});
    }
    document_add_legend(document, (Legend){alphabet, pair->paths, 2}, 3);
    add_summary(document, result);
    document_add_pair_grid(document, view->cohort, pair, PAIR_GRID_DOTS);
    add_fields(document, result);
}

static char *format_score(const View *view)
{
    return g_strdup_printf("%g", ((const AlignResult *)view->result)->aligned.score);
}

View *alignment_view_new(const AlignResult *result)
{
    static const ViewType type = {
        .build = build_alignment_view, .outcome_name = "The score", .format_outcome = format_score};
    return result_view_new(&type, sizeof(View), result);
}
