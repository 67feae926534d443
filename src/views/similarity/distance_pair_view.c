#include "methods/pair/align.h"
#include "views/merge/pair_details.h"
#include "views/similarity/distance_views.h"
#include "views/similarity/measure_blocks.h"

static int get_position(AlignmentColumn column, int side)
{
    return side ? column.b : column.a;
}

static void add_edit_counts(const PairDistanceResult *pair, Document *document)
{
    const Alignment *alignment = &pair->comparison.alignment;
    int match_count = 0, gap_count = 0;
    for (int i = 0; i < alignment->length; i++) {
        const AlignmentColumn column = alignment->columns[i];
        match_count += column_matches(column, &pair->paths[0], &pair->paths[1]);
        gap_count += column.a == ALIGNMENT_GAP || column.b == ALIGNMENT_GAP;
    }
    document_add_summary(document, STYLE(TEXT),
                         "The alignment has %d the same (│), %d substituted (×) and %d inserted or "
                         "deleted (·).",
                         match_count, alignment->length - match_count - gap_count, gap_count);
}

static void add_string_alignment(const PairDistanceResult *pair, Document *document)
{
    const Alphabet *alphabet = pair->base.comparer->alphabet;
    const Alignment *alignment = &pair->comparison.alignment;
    if (!alignment->columns) {
        document_add_summary(document, STYLE(FAINT), "These are too long to line up.");
        return;
    }
    Datum sides[2];
    for (int side = 0; side < 2; side++) {
        const Path spread = alignment_spread_path(alignment, &pair->paths[side], side);
        arena_adopt(&document->arena, spread.aois, g_free);
        sides[side] = datum_with_key(side ? "b" : "a", datum_from_path(alphabet, &spread));
    }
    document_add_field(document, "aligned", datum_from_object(&document->arena, sides, 2));
    document_add_alignment(document, &(AlignedPair){.alphabet = alphabet,
                                                    .names = {pair->names[0], pair->names[1]},
                                                    .paths = {&pair->paths[0], &pair->paths[1]},
                                                    .alignment = alignment});
    document_add_legend(document, (Legend){alphabet, pair->paths, .path_count = 2}, 3);
    add_edit_counts(pair, document);
}

static const FixationSequence *get_sequence(const PairDistanceResult *pair, int side)
{
    return &pair->base.comparer->sequences[pair->members[side]];
}

static Point get_point(const PairDistanceResult *pair, int side, int position)
{
    const Fixation *fixation = &get_sequence(pair, side)->fixations[position];
    return (Point){fixation->x, fixation->y};
}

static Box compute_extent(const PairDistanceResult *pair)
{
    Point low = {0}, high = pair->base.comparer->cohort->screen;
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < get_sequence(pair, side)->length; i++) {
            const Point point = get_point(pair, side, i);
            low = (Point){MIN(low.x, point.x), MIN(low.y, point.y)};
            high = (Point){MAX(high.x, point.x), MAX(high.y, point.y)};
        }
    }
    return (Box){low.x, low.y, high.x - low.x, high.y - low.y};
}

/* A terminal has space only for the positions and the links; a figure has the saccades too. */
static Plot *plot_pairing(const PairDistanceResult *pair, int selected_link, bool is_figure)
{
    const Alignment *links = &pair->comparison.alignment;
    Plot *plot = plot_new(PLOT_PAGE, compute_extent(pair));
    plot_add_box(plot, compute_extent(pair), STYLE(FAINT), NULL);
    for (int i = 0; i < links->length; i++)
        plot_add_segment(plot, get_point(pair, 0, links->columns[i].a),
                         get_point(pair, 1, links->columns[i].b),
                         !is_figure && i == selected_link ? STYLE(SELECTED) : STYLE(FAINT));
    for (int side = 0; side < 2; side++) {
        const Style style = STYLE_OF(AOI, side);
        const int selected = get_position(links->columns[selected_link], side);
        plot_add_legend_entry(plot, style, NULL, pair->names[side]);
        for (int i = 0; i < get_sequence(pair, side)->length; i++) {
            char number[16];
            g_snprintf(number, sizeof number, "%d", i + 1);
            if (is_figure && i > 0)
                plot_add_segment(plot, get_point(pair, side, i - 1), get_point(pair, side, i),
                                 style);
            plot_add_marker(plot, get_point(pair, side, i), style,
                            is_figure || i == selected ? number : NULL);
        }
    }
    return plot;
}

static void add_fixation_pairing(const PairDistanceResult *pair, int selected_link,
                                 Document *document)
{
    const Alignment *links = &pair->comparison.alignment;
    g_autofree int *positions = g_new(int, links->length);
    Datum sides[2];
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < links->length; i++)
            positions[i] = get_position(links->columns[i], side) + 1;
        sides[side] = datum_with_key(
            side ? "b" : "a", datum_from_integers(&document->arena, positions, links->length));
    }
    document_add_field(document, "paired", datum_from_object(&document->arena, sides, 2));

    const bool is_figure = document->medium == MEDIUM_FIGURE;
    const AlignmentColumn link = links->columns[selected_link];
    const Point from = get_point(pair, 0, link.a), to = get_point(pair, 1, link.b);
    document_add_plot(document, plot_pairing(pair, selected_link, is_figure));
    if (is_figure)
        document_add_summary(document, STYLE(TEXT), "Grey lines join what was paired.");
    else
        document_add_summary(document, STYLE(SELECTED),
                             "%s's fixation %d is paired with %s's %d, %.0f pixels away.",
                             pair->names[0], link.a + 1, pair->names[1], link.b + 1,
                             hypot(to.x - from.x, to.y - from.y));
}

static void add_components(const PairResult *comparison, Document *document)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < comparison->component_count; i++) {
        const MeasureComponent *component = &comparison->components[i];
        document_add_number(document, component->name, component->value);
        g_string_append_printf(text, "%s%s %.3f", i ? ", " : "", component->name, component->value);
    }
    if (text->len > 0)
        document_add_summary(document, STYLE(TEXT), "Components: %s%s%s.", text->str,
                             comparison->remark ? " " : "",
                             comparison->remark ? comparison->remark : "");
}

static void build_pair_view(const View *view, Document *document)
{
    const PairDistanceResult *pair = view->result;
    const Comparer *comparer = pair->base.comparer;
    const PairResult *comparison = &pair->comparison;
    const NamedPair paths = {{pair->names[0], pair->names[1]}, {pair->paths[0], pair->paths[1]}};
    const bool has_aoi_paths = !comparer->measure->compare && !isnan(comparison->value) &&
                               comparer->alphabet == &view->cohort->alphabet;
    if (has_aoi_paths)
        document_add_pair_pane(document, view->cohort, &paths);
    document_add_measure(document, comparer, "");
    document_add_text(document, "a", pair->names[0]);
    document_add_text(document, "b", pair->names[1]);
    document_add_number(document, "value",
                        comparer->normalise ? comparison->distance : comparison->value);
    document_add_number(document, "normalised", comparison->distance);
    if (isnan(comparison->value)) {
        document_add_summary(document, STYLE(TEXT),
                             "There is no %s for %s and %s: it needs %s, which %s lacks.",
                             comparer->measure->quantity, pair->names[0], pair->names[1],
                             comparer->requirement, pair->names[pair->members[0] >= 0]);
        document_add_hint(document, "`--measure levenshtein` needs only AoIs.");
        return;
    }
    add_components(comparison, document);
    if (comparer->measure->compare)
        add_fixation_pairing(pair, view->cursor->index, document);
    else
        add_string_alignment(pair, document);
    document_add_summary(document, STYLE(FAINT), "%s", comparer->definition);
    document_add_summary(
        document, STYLE(TEXT), "For %s and %s, the %s is %.6g%s, where 0 means no difference.",
        pair->names[0], pair->names[1], comparer->measure->quantity, comparison->value,
        comparison->distance == comparison->value
            ? ""
            : arena_printf(&document->arena, ": a normalised distance of %.3g",
                           comparison->distance));
    const KernelKind kind = comparer->kernel.kind;
    if (has_aoi_paths)
        document_add_pair_grid(document, view->cohort, &paths,
                               kind == KERNEL_EDIT  ? PAIR_GRID_EDITS
                               : kind == KERNEL_LCS ? PAIR_GRID_LCS
                                                    : PAIR_GRID_DOTS);
}

View *distance_pair_view_new(const PairDistanceResult *result)
{
    static const ViewType type = {.build = build_pair_view};
    View *view = result_view_new(&type, sizeof *view, result);
    if (result->base.comparer->measure->compare)
        *view->cursor = (Cursor){.count = result->comparison.alignment.length, .noun = "pairing"};
    return view;
}
