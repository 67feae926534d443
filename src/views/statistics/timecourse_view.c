#include "views/statistics/timecourse_view.h"

#include "base/text.h"
#include "views/statistics/design_text.h"

enum {
    MAX_FIGURE_CURVES = 6,
    MAX_FIGURE_PANELS = 4,
    MAX_DESCRIBED_CLUSTERS = 4,
    MAX_SCREEN_CLUSTERS = 2,
    MIN_HEIGHT_FOR_NOTE = 26,
};

typedef struct {
    View view;
    int *ranking; /* the series, by the p of their best cluster and then by their share */
} TimecourseView;

static const TimecourseCluster *get_cluster(const TimecourseResult *result, int index)
{
    return &g_array_index(result->clusters, TimecourseCluster, index);
}

static Datum get_aoi_cell(const TimecourseResult *result, int series)
{
    return datum_from_target(result->base.cohort, result->series[series].target);
}

static const char *get_aoi_name(const TimecourseResult *result, int series)
{
    return aoi_target_get_name(result->series[series].target, result->base.cohort);
}

/* The level with the largest mean share over the cluster's bins. */
static int find_highest_level(const TimecourseResult *result, const TimeCluster *cluster)
{
    if (result->design.levels.group_count == 2)
        return cluster->mass < 0;
    int highest = 0;
    double max_sum = 0;
    for (int level = 0; level < result->design.levels.group_count; level++) {
        double sum = 0;
        for (int bin = cluster->first_bin; bin < cluster->end_bin; bin++)
            sum += fmax(timecourse_get_summaries(result, cluster->series, bin)[level].mean, 0);
        highest = sum > max_sum ? level : highest;
        max_sum = MAX(max_sum, sum);
    }
    return highest;
}

static Datum get_bin_cell(const void *context, int row, int column, Arena *arena G_GNUC_UNUSED)
{
    const TimecourseResult *result = context;
    const int index = result->defined_summaries[row],
              level_count = result->design.levels.group_count;
    const int bin = index / level_count % result->bin_count;
    const LevelSummary *summary = &result->summaries[index];
    const Datum cells[] = {
        datum_from_number(timecourse_get_time(result, bin)),
        get_aoi_cell(result, index / level_count / result->bin_count),
        datum_from_text(result->design.levels.names[index % level_count]),
        datum_from_number(summary->mean),
        datum_from_number(summary->sd / sqrt(summary->unit_count)),
        datum_from_number(summary->unit_count),
        datum_from_number(summary->scanpath_count),
    };
    return cells[column];
}

typedef enum {
    CLUSTER_AOI,
    CLUSTER_START,
    CLUSTER_END,
    CLUSTER_HIGHEST,
    CLUSTER_P,
    CLUSTER_MASS,
    CLUSTER_SCHEME_P, /* then one for each further scheme */
} ClusterColumn;

static Datum get_cluster_cell(const void *context, int row, int column, Arena *arena)
{
    const TimecourseResult *result = context;
    const TimeCluster *cluster = &get_cluster(result, row)->cluster;
    if (column >= CLUSTER_SCHEME_P)
        return datum_from_number(get_cluster(result, row)->p_values[column - CLUSTER_SCHEME_P]);
    const int highest = find_highest_level(result, cluster);
    const Datum cells[] = {
        get_aoi_cell(result, cluster->series),
        datum_from_number(timecourse_get_time(result, cluster->first_bin)),
        datum_from_number(timecourse_get_time(result, cluster->end_bin)),
        datum_with_style(datum_from_text(result->design.levels.names[highest]),
                         STYLE_OF(AOI, highest)),
        datum_from_final_p(cluster->p, arena),
        datum_from_number(cluster->mass),
    };
    return cells[column];
}

static void add_data(const TimecourseResult *result, const SchemeOutcome *outcomes,
                     Document *document)
{
    static const TableColumn bin_columns[] = {{"start"}, {"aoi"}, {"group"}, {"proportion"},
                                              {"se"},    {"n"},   {"trials"}};
    static const TableColumn cluster_columns[] = {
        {"aoi"},  {"start"},          {"end"},      {"highest"}, {"p"},
        {"mass"}, {"p_participants"}, {"p_stimuli"}};
    const Design *design = &result->design;
    document_add_number(document, "bin", result->bin_width);
    document_add_text(document, "by", design->attribute);
    document_add_scheme_fields(document, design, result->is_tested ? outcomes : NULL);
    document_add_number(document, "min_p",
                        result->is_tested ? fmax(result->plans[0].min_p, result->plans[1].min_p)
                                          : NAN);
    document_add_table(document, &(TableModel){"bins", TABLE_COLUMNS(bin_columns),
                                               .row_count = result->defined_count,
                                               .get_cell = get_bin_cell, .context = result});
    document_add_table(
        document, &(TableModel){"clusters", cluster_columns,
                                CLUSTER_SCHEME_P + (design->scheme_count > 1 ? MAX_SCHEMES : 0),
                                (int)result->clusters->len, get_cluster_cell, .context = result});
}

/* Of the first group, among the plotted bins. */
static int find_peak_bin(const TimecourseResult *result, int series)
{
    int peak = 0;
    for (int bin = count_plotted_bins(result); bin-- > 0;)
        if (timecourse_get_summaries(result, series, bin)->mean >=
            timecourse_get_summaries(result, series, peak)->mean)
            peak = bin;
    return peak;
}

static Datum get_series_cell(const void *context, int row, int column, Arena *arena)
{
    const TimecourseView *view = context;
    const TimecourseResult *result = view->view.result;
    const int series = view->ranking[row], best = result->series[series].best_cluster;
    if (column < 2)
        return column == 0 ? get_aoi_cell(result, series)
                           : datum_from_number(100 * result->series[series].mean_share);
    if (result->is_tested)
        return best < 0 ? NULL_DATUM : get_cluster_cell(result, best, column - 1, arena);
    const int peak = find_peak_bin(result, series);
    return datum_from_number(column == 2
                                 ? 100 * timecourse_get_summaries(result, series, peak)->mean
                                 : timecourse_get_time(result, peak));
}

static RowReference get_series_reference(const void *context, int row)
{
    const TimecourseView *view = context;
    const TimecourseResult *result = view->view.result;
    return get_target_reference(view->view.cohort, result->series[view->ranking[row]].target);
}

static void add_series_table(const TimecourseView *view, Document *document)
{
    const TimecourseResult *result = view->view.result;
    const bool is_tested = result->is_tested;
    const TableColumn columns[] = {
        {NULL, "AoI", COLUMN_AOI, .max_width = 20},
        {NULL, "share", COLUMN_NUMBER, 1, "%"},
        {NULL, is_tested ? "cluster from" : "peak", COLUMN_NUMBER, 0, is_tested ? "ms" : "%"},
        {NULL, is_tested ? "to" : "at", COLUMN_NUMBER, 0, "ms"},
        {NULL, "highest"},
        {NULL, "p", COLUMN_NUMBER},
    };
    const int column_count = is_tested ? 6 : result->design.levels.group_count == 1 ? 4 : 2;
    document_add_table(document, &(TableModel){NULL, columns, column_count, result->series_count,
                                               get_series_cell, view, get_series_reference,
                                               .follows_cursor = true,
                                               .has_selection = document_is_screen(document),
                                               .selected_row = view->view.cursor->index})
        ->max_rows = MIN(result->series_count + 1, MAX(document->height / 5, 4));
    document_add_space(document);
}

/* A terminal plots the selected AoI. Until one is selected, a figure has the leading ones. */
static void add_plots(const TimecourseView *view, Document *document)
{
    const TimecourseResult *result = view->view.result;
    const int *first = view->ranking + view->view.cursor->index;
    const bool shows_several =
        document->medium == MEDIUM_FIGURE && !view->view.cursor->moved && first == view->ranking;
    if (result->design.levels.group_count == 1) {
        const int count = shows_several ? MIN(result->series_count, MAX_FIGURE_CURVES) : 1;
        document_add_plot(document, plot_timecourse_aois(result, first, count));
        return;
    }
    const int count = shows_several ? MIN(result->series_count, MAX_FIGURE_PANELS) : 1;
    for (int i = 0; i < count; i++) {
        Plot *plot = plot_timecourse_groups(result, first[i]);
        plot_set_aspect_ratio(plot, count > 1 ? 0.25 : 0.5);
        document_add_plot(document, plot);
    }
}

static void add_cluster_sentence(const TimecourseView *view, Document *document)
{
    const TimecourseResult *result = view->view.result;
    const Design *design = &result->design;
    Arena *arena = &document->arena;
    const guint limit = document_is_screen(document) ? MAX_SCREEN_CLUSTERS : MAX_DESCRIBED_CLUSTERS;
    g_autoptr(GPtrArray) phrases = g_ptr_array_new();
    for (int rank = 0; rank < result->series_count; rank++) {
        const int series = view->ranking[rank], best = result->series[series].best_cluster;
        if (best < 0 || get_cluster(result, best)->cluster.p >= SIGNIFICANCE_LEVEL)
            break;
        for (guint i = 0; i < result->clusters->len; i++) {
            const TimeCluster *cluster = &get_cluster(result, (int)i)->cluster;
            if (cluster->series == series && cluster->p < SIGNIFICANCE_LEVEL)
                g_ptr_array_add(
                    phrases, arena_printf(arena, "%s (%s highest, about %.0f to %.0f ms, %s)",
                                          get_aoi_name(result, series),
                                          design->levels.names[find_highest_level(result, cluster)],
                                          timecourse_get_time(result, cluster->first_bin),
                                          timecourse_get_time(result, cluster->end_bin),
                                          format_p(cluster->p, arena)));
        }
    }
    const char *scope =
        format_stimulus_scope(view->view.cohort, design, result->options.target, arena);
    const int best = result->series[view->ranking[0]].best_cluster;
    if (phrases->len > 0)
        document_add_summary(
            document, STYLE(TEXT),
            "%s a cluster-based permutation test found that looks differed by %s at %s.", scope,
            design->attribute,
            arena_adopt_text(arena, text_join_list((const char *const *)phrases->pdata,
                                                   (int)phrases->len, (int)limit)));
    else
        document_add_summary(
            document, STYLE(TEXT),
            "%s a cluster-based permutation test found no significant difference by %s (%s%s).",
            scope, design->attribute, best < 0 ? "no cluster" : "smallest ",
            best < 0 ? "" : format_p(get_cluster(result, best)->cluster.p, arena));
}

static void add_peak_sentence(const TimecourseView *view, Document *document)
{
    const TimecourseResult *result = view->view.result;
    const int series = view->ranking[view->view.cursor->index],
              peak = find_peak_bin(result, series);
    if (!(result->series[series].mean_share > 0)) {
        document_add_summary(document, STYLE(TEXT), "Nobody looked at %s.",
                             get_aoi_name(result, series));
        return;
    }
    document_add_summary(document, STYLE(TEXT),
                         "%s %s took %.0f%% of the time, and %.0f%% at its peak, %.0f to %.0f ms.",
                         format_stimulus_scope(view->view.cohort, &result->design,
                                               result->series[series].target, &document->arena),
                         get_aoi_name(result, series), 100 * result->series[series].mean_share,
                         100 * timecourse_get_summaries(result, series, peak)->mean,
                         timecourse_get_time(result, peak), timecourse_get_time(result, peak + 1));
}

static void add_plot_note(const TimecourseResult *result, Document *document)
{
    const int plotted_count = count_plotted_bins(result);
    const char *units = get_unit_noun(result->design.schemes[0].unit_kind, true);
    if (plotted_count == result->bin_count)
        document_add_summary(document, STYLE(FAINT), "Bands are 1 standard error over %s.", units);
    else
        document_add_summary(
            document, STYLE(FAINT),
            "Bands are 1 standard error over %s. The longest trial ends at %.0f ms.", units,
            result->end);
}

static void build_timecourse_view(const View *base, Document *document)
{
    const TimecourseView *view = (const TimecourseView *)base;
    const TimecourseResult *result = base->result;
    const Design *design = &result->design;
    const SchemeOutcome outcomes[] = {{result->plans[0], NAN}, {result->plans[1], NAN}};
    if (document_is_data(document)) {
        add_data(result, outcomes, document);
        return;
    }
    document_add_section(document,
                         arena_printf(&document->arena, "Looks over time, in bins of %g ms%s%s",
                                      result->bin_width, design->attribute ? ", by " : "",
                                      design->attribute ? design->attribute : ""));
    if (result->series_count > 1 && document->medium != MEDIUM_FIGURE)
        add_series_table(view, document);
    add_plots(view, document);
    if (result->is_tested)
        add_cluster_sentence(view, document);
    else if (design->is_circular)
        document_add_summary(document, STYLE(TEXT), CIRCULAR_DESIGN_SUMMARY);
    else
        add_peak_sentence(view, document);
    if (!document_is_screen(document) || !result->is_tested ||
        document->height >= MIN_HEIGHT_FOR_NOTE)
        add_plot_note(result, document);
    if (result->is_tested) {
        document_add_permutation_summary(document, design, outcomes,
                                         result->series_count > 1 ? ", over all AoIs and bins"
                                                                  : ", over all bins");
        document_add_design_limits(document, base->cohort, design, outcomes, 1);
    } else if (!design->attribute) {
        document_add_hint(document, "`--by ATTRIBUTE` compares groups.");
    }
}

static double get_best_p(const TimecourseResult *result, int series)
{
    const int best = result->series[series].best_cluster;
    return best < 0 ? INFINITY : get_cluster(result, best)->cluster.p;
}

static int compare_series(const void *a, const void *b, void *view)
{
    const TimecourseResult *result = ((const View *)view)->result;
    const int first = *(const int *)a, second = *(const int *)b;
    const double p[] = {get_best_p(result, first), get_best_p(result, second)};
    const double shares[] = {fmax(result->series[first].mean_share, 0),
                             fmax(result->series[second].mean_share, 0)};
    return p[0] != p[1]             ? (p[0] > p[1]) - (p[0] < p[1])
           : shares[0] != shares[1] ? (shares[0] < shares[1]) - (shares[0] > shares[1])
                                    : first - second;
}

static char *format_timecourse_outcome(const View *view)
{
    g_auto(Arena) arena = {0};
    const double p = get_best_p(view->result, ((const TimecourseView *)view)->ranking[0]);
    return g_strdup(isinf(p) ? "none" : format_p(p, &arena));
}

static void clear_timecourse_view(View *view)
{
    g_free(((TimecourseView *)view)->ranking);
}

View *timecourse_view_new(const TimecourseResult *result)
{
    static const ViewType type = {.build = build_timecourse_view,
                                  .clear = clear_timecourse_view,
                                  .outcome_name = "The main cluster",
                                  .format_outcome = format_timecourse_outcome};
    TimecourseView *view = result_view_new(&type, sizeof *view, result);
    view->ranking = g_new(int, result->series_count);
    for (int i = 0; i < result->series_count; i++)
        view->ranking[i] = i;
    qsort_r(view->ranking, result->series_count, sizeof(int), compare_series, view);
    if (result->series_count > 1)
        *view->view.cursor = (Cursor){.count = result->series_count, .noun = "AoI"};
    return &view->view;
}
