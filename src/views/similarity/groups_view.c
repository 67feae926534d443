#include "views/similarity/groups_view.h"

#include "views/similarity/measure_blocks.h"
#include "views/statistics/design_text.h"

enum {
    MIN_HEIGHT_FOR_PLOT = 32,      /* of a screen */
    MIN_ROWS_FOR_TRANSITIONS = 17, /* with the headings and the text */
};

static const SeparationTest *get_reported_test(const MeasureTest *test)
{
    return &test->tests[test->reported_scheme];
}

static const char *format_relabelling(const MeasureTest *test, int scheme, Arena *arena)
{
    const Design *design = &test->design;
    if (design->is_circular)
        return NULL;
    if (design->schemes[scheme].unit_kind == UNIT_PARTICIPANT &&
        design->schemes[scheme].units.group_count == design->member_count)
        return "of scanpaths";
    return format_scheme(design, scheme, &test->tests[scheme].plan, arena);
}

enum {
    MIN_P_COLUMN = 4, /* of a scheme; a measure's is the larger of its schemes' */
};

static Datum get_scheme_cell(const void *context, int scheme, int column, Arena *arena)
{
    const MeasureTest *test = context;
    const SeparationTest *scheme_test = &test->tests[scheme];
    const Datum cells[] = {
        datum_from_p(scheme_test->p, arena),
        datum_from_boolean(scheme_test->plan.is_exact),
        datum_from_number(scheme_test->plan.round_count),
        datum_from_text(format_relabelling(test, scheme, arena)),
        [MIN_P_COLUMN] =
            datum_from_number(test->design.is_circular ? NAN : scheme_test->plan.min_p),
    };
    return cells[column];
}

static Datum get_measure_cell(const void *context, int row, int column, Arena *arena)
{
    const MeasureTest *test = &((const GroupsResult *)context)->tests[row];
    const double within = test->separation.within, between = test->separation.between;
    const Datum cells[] = {
        datum_from_text(test->comparer->measure->name),
        datum_from_number(within),
        datum_from_number(between),
        datum_from_number(between - within),
        datum_from_number(between / within),
    };
    const int count = G_N_ELEMENTS(cells);
    if (column == count + MIN_P_COLUMN && !test->design.is_circular)
        return datum_from_number(fmax(test->tests[0].plan.min_p, test->tests[1].plan.min_p));
    return column < count ? cells[column]
                          : get_scheme_cell(test, test->reported_scheme, column - count, arena);
}

static Datum get_group_cell(const void *context, int group, int column, Arena *arena G_GNUC_UNUSED)
{
    const GroupsResult *result = context;
    const Partition *levels = &result->tests[0].design.levels;
    const Datum cells[] = {
        datum_with_style(datum_from_text(levels->names[group]), STYLE_OF(AOI, group)),
        datum_from_number(levels->sizes[group]),
        datum_from_number(result->tests[0].group_means[group]),
        get_common_path_cell(result->base.cohort, result->common_paths, group),
    };
    return cells[column];
}

static char *format_group_command(const void *context, int group)
{
    const Design *design = &((const GroupsResult *)context)->tests[0].design;
    return format_members_command(design->attribute, design->levels.names[group]);
}

static Datum get_transition_cell(const void *context, int row, int column,
                                 Arena *arena G_GNUC_UNUSED)
{
    const GroupsResult *result = context;
    const TransitionDifference *item =
        &g_array_index(result->transitions, TransitionDifference, row);
    const Datum cells[] = {
        datum_from_aoi(&result->base.cohort->alphabet, item->from),
        datum_from_aoi(&result->base.cohort->alphabet, item->to),
        get_group_cell(result, item->max_group, 0, arena),
        datum_from_number(100 * item->max_share),
        get_group_cell(result, item->min_group, 0, arena),
        datum_from_number(100 * item->min_share),
    };
    return cells[column];
}

static void add_measure_table(const GroupsResult *result, Document *document)
{
    static const TableColumn scheme_columns[] = {
        {"p"}, {"exact"}, {"permutations"}, {"relabelling"}, {"min_p"}};
    const MeasureTest *first = &result->tests[0];
    const TableColumn columns[] = {
        {"measure", "measure"},
        {"within", "within groups", COLUMN_NUMBER, 3},
        {"between", "between groups", COLUMN_NUMBER, 3},
        {"difference"},
        {"ratio", "ratio", COLUMN_NUMBER, 3},
        {"p", first->design.is_circular ? NULL : "p", COLUMN_NUMBER},
        {"exact"},
        {"permutations"},
        {"relabelling"},
        {"min_p"},
    };
    document_add_text(document, "by", first->design.attribute);
    for (size_t column = 0; column < G_N_ELEMENTS(columns); column++)
        document_add_field(document, columns[column].key,
                           get_measure_cell(result, 0, (int)column, &document->arena));
    document_add_text(document, "across", first->design.across);
    document_add_boolean(document, "same_stimulus_pairs", first->pairs_within_stimuli);
    document_add_table(document, &(TableModel){"measures", TABLE_COLUMNS(columns),
                                               .row_count = result->options.measure_count,
                                               .get_cell = get_measure_cell, .context = result})
        ->max_rows = result->options.measure_count + 1;
    document_add_table(document, &(TableModel){"schemes", TABLE_COLUMNS(scheme_columns),
                                               .row_count = first->design.scheme_count,
                                               .get_cell = get_scheme_cell, .context = first});
}

static void add_group_tables(const GroupsResult *result, Document *document)
{
    static const TableColumn transition_columns[] = {
        {"from", "transition from", COLUMN_AOI},
        {"to", "to", COLUMN_AOI},
        {"most_in", "commonest in"},
        {"most_percent", "share", COLUMN_NUMBER, 1, "%"},
        {"least_in", "rarest in"},
        {"least_percent", "share", COLUMN_NUMBER, 1, "%"},
    };
    const Design *design = &result->tests[0].design;
    const TableColumn columns[] = {
        {"name", design->attribute},
        {"size", "scanpaths", COLUMN_NUMBER},
        {"within", "distance within", COLUMN_NUMBER, 3},
        {"common", result->common_paths ? "common scanpath" : NULL, COLUMN_PATH},
    };
    document_add_space(document);
    document_add_table(document, &(TableModel){"groups", TABLE_COLUMNS(columns),
                                               .row_count = design->levels.group_count,
                                               .get_cell = get_group_cell, .context = result,
                                               .format_row_command = format_group_command})
        ->min_rows = MIN(design->levels.group_count, 5) + 2;
    document_add_common_path_legend(document, result->base.cohort, result->common_paths,
                                    design->levels.group_count);
    const int transition_count = (int)result->transitions->len;
    const int other_rows = MIN(design->levels.group_count, 5) + result->options.measure_count;
    const bool fits =
        !document_is_screen(document) || document->height - other_rows >= MIN_ROWS_FOR_TRANSITIONS;
    if (!document_is_data(document) && (transition_count == 0 || !fits))
        return;
    document_add_space(document);
    document_add_table(document, &(TableModel){"transitions", TABLE_COLUMNS(transition_columns),
                                               .row_count = transition_count,
                                               .get_cell = get_transition_cell, .context = result})
        ->max_rows = transition_count + 1;
}

static Plot *plot_null_distribution(const MeasureTest *measure_test)
{
    const SeparationTest *test = get_reported_test(measure_test);
    const double observed = measure_test->separation.between - measure_test->separation.within;
    const double width = (test->high - test->low) / NULL_HISTOGRAM_BINS;
    int peak = 0;
    for (int bin = 0; bin < NULL_HISTOGRAM_BINS; bin++)
        peak = MAX(peak, test->histogram[bin]);
    Plot *plot = plot_new(PLOT_CHART, (Box){test->low, 0, test->high - test->low, peak});
    plot_set_axes(plot, "distance between minus within groups", "relabellings");
    plot_set_integer_axis(plot, AXIS_Y);
    plot_set_aspect_ratio(plot, 0.35);
    for (int bin = 0; bin < NULL_HISTOGRAM_BINS; bin++)
        if (test->histogram[bin] > 0)
            plot_add_box(plot, (Box){test->low + bin * width, 0, width, test->histogram[bin]},
                         STYLE(FAINT), NULL);
    plot_add_series(plot, (Point[]){{observed, 0}, {observed, peak}}, 2, STYLE(SELECTED),
                    "observed");
    return plot;
}

static void add_conclusion(const MeasureTest *test, Document *document)
{
    const Design *design = &test->design;
    Arena *arena = &document->arena;
    const double p = get_reported_test(test)->p;
    const char *pairs =
        design->across
            ? arena_printf(arena, "scanpaths of one stimulus that differ in %s", design->across)
        : test->pairs_within_stimuli ? "scanpaths of one stimulus"
        : test->pairs_across_stimuli ? "scanpaths of different stimuli"
                                     : "scanpaths";
    document_add_summary(
        document, STYLE(TEXT),
        "%s %s were %s alike for the same %s than for a different one (mean %s %.3f against %.3f, "
        "%s).",
        format_stimulus_scope(test->comparer->cohort, design, NO_AOI_TARGET, arena), pairs,
        p < SIGNIFICANCE_LEVEL ? "more" : "not significantly more", design->attribute,
        arena_adopt_text(arena, comparer_format_quantity(test->comparer)), test->separation.within,
        test->separation.between, format_p(p, arena));
    const SchemeOutcome outcomes[] = {{test->tests[0].plan, test->tests[0].p},
                                      {test->tests[1].plan, test->tests[1].p}};
    document_add_scheme_fields(document, design, outcomes);
    document_add_permutation_summary(document, design, outcomes, "");
    document_add_design_limits(document, test->comparer->cohort, design, outcomes, 1);
}

static void build_groups_view(const View *view, Document *document)
{
    const GroupsResult *result = view->result;
    const MeasureTest *first = &result->tests[0];
    document_add_section(document, "Mean normalised distance within and between the groups");
    add_measure_table(result, document);
    add_group_tables(result, document);
    if (first->design.is_circular) {
        document_add_scheme_fields(document, &first->design, NULL);
        document_add_summary(document, STYLE(TEXT), CIRCULAR_DESIGN_SUMMARY);
        return;
    }
    if (document->medium == MEDIUM_FIGURE ||
        (document_is_screen(document) && document->height >= MIN_HEIGHT_FOR_PLOT)) {
        document_add_space(document);
        document_add_plot(document, plot_null_distribution(first))->max_rows = document->height;
    }
    add_conclusion(first, document);
}

static char *format_groups_outcome(const View *view)
{
    g_auto(Arena) arena = {0};
    return g_strdup(
        format_p(get_reported_test(((const GroupsResult *)view->result)->tests)->p, &arena));
}

View *groups_view_new(const GroupsResult *result)
{
    static const ViewType type = {.build = build_groups_view,
                                  .outcome_name = "The test",
                                  .format_outcome = format_groups_outcome};
    return result_view_new(&type, sizeof(View), result);
}
