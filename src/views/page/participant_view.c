#include "views/page/participant_view.h"

#include "render/widgets/path_row.h"
#include "views/page/metrics_view.h"
#include "views/page/page_diagram.h"
#include "views/page/quality_view.h"
#include "views/page/timeline_diagram.h"

enum {
    MIN_SPLIT_WIDTH = 76, /* of a screen that has the gaze plot beside the rest */
    MIN_TEXT_WIDTH = 46,
    MIN_COMPACT_SPLIT_WIDTH = 58, /* the same two, for a screen too low to stack them */
    MIN_COMPACT_TEXT_WIDTH = 34,
    TALL_HEIGHT = 30,
    MAX_ATTRIBUTES = 4,
    LEGEND_ROWS = 2,
    WRAPPING_LOSS = 7, /* cells at the end of a wrapped line, at most */
};

typedef struct {
    View view;
    Metric metrics[METRIC_COUNT]; /* those that are known, the unusual ones first */
    int metric_count;
} ParticipantView;

static void add_title(const ParticipantResult *result, Document *document)
{
    const Study *study = result->base.cohort->study;
    g_autoptr(GString) title = g_string_new(result->scanpaths[0].name);
    g_autoptr(GPtrArray) names = study_list_factor_names(study);
    for (guint i = 0; i < MIN(names->len, MAX_ATTRIBUTES); i++) {
        const char *value =
            study_get_attribute_value(study, result->options.trial, names->pdata[i]);
        if (value)
            g_string_append_printf(title, " · %s %s", (const char *)names->pdata[i], value);
    }
    const char *reason = result->state->reason ? result->state->reason : result->state->criterion;
    if (reason)
        g_string_append(title, " · dropped");
    if (reason && !g_str_has_suffix(reason, result->scanpaths[0].name))
        g_string_append_printf(title, " (%s)", reason);
    /* A child pane already has the name in its rule. */
    if (document->blocks->len == 0 || !g_str_equal(title->str, result->scanpaths[0].name))
        document_add_heading(document, "%s", title->str);
}

/* Wrapped to the width; a screen cuts it after the block's rows. */
static void draw_own_path(const void *context, const TableModel *rows G_GNUC_UNUSED, Canvas *canvas)
{
    const ParticipantResult *result = context;
    const Alphabet *alphabet = &result->own->alphabet;
    const int per_line = MAX((canvas->width - 1) / get_visit_pitch(alphabet), 1);
    CellBuffer *buffer = canvas_open(canvas, (Layout){0});
    for (int first = 0; first < result->path.length; first += per_line) {
        const int remaining = result->path.length - first;
        const bool is_last = canvas->paged && buffer->row + 1 >= canvas->height;
        const Path line = {result->path.aois + first,
                           is_last ? remaining : MIN(remaining, per_line)};
        draw_path(buffer, alphabet, &line, is_last ? canvas->width : 0);
        cell_buffer_newline(buffer);
        if (is_last)
            break;
    }
}

static Block *add_gaze_plot(const ParticipantResult *result, Document *document)
{
    PagePicture picture = page_picture_create(document, result->own, result->extent);
    picture.gaze = &result->scanpaths[0];
    return document_add_page(document, &picture, NULL);
}

static Datum get_metric_cell(const void *context, int row, int column, Arena *arena)
{
    const ParticipantView *self = context;
    const ParticipantResult *result = self->view.result;
    const Metric metric = self->metrics[row];
    const double score = result->scores.values[metric];
    const double value = (column == 2 ? result->norms.medians : result->metrics).values[metric];
    if (column == 0)
        return datum_from_text(metric_info[metric].heading);
    if (isnan(value))
        return NULL_DATUM;
    const char *text = format_metric_value(metric, value, arena);
    if (column == 2 || score == 0)
        return datum_with_style(datum_with_display(datum_from_number(value), text),
                                column == 2 ? STYLE(FAINT) : STYLE(TEXT));
    text = arena_printf(arena, "%s %s", score > 0 ? "▲" : "▼", text);
    return datum_with_style(datum_with_display(datum_from_number(value), text), STYLE(WARNING));
}

static void add_metric_table(const ParticipantView *self, Document *document, int max_rows)
{
    const ParticipantResult *result = self->view.result;
    const int peer_count = result->peers->set.count;
    const TableColumn columns[] = {
        {NULL, "metric"},
        {NULL, "value", COLUMN_NUMBER},
        {NULL, result->reference_count < peer_count ? "≈ median" : "median", COLUMN_NUMBER},
    };
    const int count = max_rows > 0 ? MIN(self->metric_count, max_rows - 1) : self->metric_count;
    document_add_table(document, &(TableModel){TABLE_COLUMNS(columns), .row_count = count,
                                               .get_cell = get_metric_cell, .context = self})
        ->max_rows = max_rows;
}

static const char *format_similarity(const void *context, int scanpath, Arena *arena)
{
    const ParticipantResult *result = context;
    return scanpath == 0 ? timeline_format_time(result->timeline, result->timeline->ends[0], arena)
                         : arena_printf(arena, "%.0f%%", 100 * result->similarities[scanpath]);
}

static char *format_open_command(const void *context, int scanpath)
{
    const ParticipantResult *result = context;
    g_autofree char *name = shell_quote(result->scanpaths[scanpath].name);
    return g_strdup_printf("%s %s",
                           scanpath > 0              ? "participant"
                           : isnan(result->extent.x) ? "metrics"
                                                     : "page",
                           name);
}

static void add_timeline(const ParticipantResult *result, Document *document, int count,
                         int lines_above)
{
    static const int order[] = {0, 1, 2, 3, 4, 5};
    G_STATIC_ASSERT(G_N_ELEMENTS(order) == 1 + PARTICIPANT_MAX_NEIGHBOURS);
    document_add_section(document, count > 1 ? "timeline, and neighbours (% similar)" : "timeline");
    document_add_timeline(
        document,
        &(TimelineDiagram){result->timeline, order, count, lines_above,
                           .format_note = format_similarity,
                           .format_row_command = format_open_command,
                           .first_row_mark = result->state->criterion ? ROW_DROPPED : ROW_UNMARKED,
                           .context = result})
        ->min_rows = PLOT_AXIS_ROWS + count * (1 + lines_above);
}

static const char *format_quality(const ParticipantResult *result, const Document *document,
                                  Arena *arena)
{
    const TrialQuality *quality = &result->quality;
    GString *text = g_string_new(NULL);
    if (!isnan(quality->tracked))
        g_string_append_printf(text, ", %.0f%% tracked (%s)", 100 * quality->tracked,
                               !document_is_screen(document)
                                   ? get_tracked_definition(quality->is_from_samples)
                               : quality->is_from_samples ? "samples"
                                                          : "fixation time");
    if (!isnan(quality->sampling_hz))
        g_string_append_printf(text, ", %.0f Hz", quality->sampling_hz);
    if (!isnan(quality->longest_gap))
        g_string_append_printf(text, ", longest gap %s",
                               timeline_format_time(result->timeline, quality->longest_gap, arena));
    if (!isnan(quality->outside) && result->scanpaths[0].fixations)
        g_string_append_printf(text, ", %.0f%% outside AoIs", 100 * quality->outside);
    const char *list = arena_adopt_text(arena, g_string_free(text, false));
    return *list ? arena_printf(arena, "Quality:%s.", list + 1) : "";
}

static void add_fields(const ParticipantResult *result, Document *document)
{
    Arena *arena = &document->arena;
    const Scanpath *scanpath = &result->scanpaths[0];
    document->is_summarised_by_fields = true;
    document_add_text(document, "name", scanpath->name);
    document_add_text(document, "participant", scanpath->participant);
    document_add_text(document, "stimulus", scanpath->stimulus);
    document_add_text(document, "excluded_by", result->state->criterion);
    document_add_text(document, "reason", result->state->reason);
    document_add_path(document, "aois", &result->own->alphabet, &result->path);
    const char *unusual[METRIC_COUNT], *neighbours[PARTICIPANT_MAX_NEIGHBOURS];
    int unusual_count = 0;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (metric_info[metric].of_scanpath)
            document_add_number(document, metric_info[metric].key, result->metrics.values[metric]);
        if (result->scores.values[metric] != 0)
            unusual[unusual_count++] = metric_info[metric].key;
    }
    const int count = result->scanpath_count - 1;
    for (int i = 0; i < count; i++)
        neighbours[i] = result->scanpaths[i + 1].name;
    document_add_field(document, "unusual", datum_from_texts(arena, unusual, unusual_count));
    document_add_field(document, "neighbours", datum_from_texts(arena, neighbours, count));
    document_add_field(document, "similarities",
                       datum_from_numbers(arena, result->similarities + 1, count));
}

static void add_aoi_legend(const ParticipantResult *result, Document *document, int max_rows)
{
    if (result->path.length > 0 && document->medium != MEDIUM_FIGURE)
        document_add_legend(document, (Legend){&result->own->alphabet, &result->path, 1}, max_rows);
}

static void add_gaze_pane(const ParticipantResult *result, Document *document)
{
    const int max_rows = document->height - (result->own->alphabet.abbreviated ? LEGEND_ROWS : 0);
    const int text_width =
        document->width < MIN_SPLIT_WIDTH ? MIN_COMPACT_TEXT_WIDTH : MIN_TEXT_WIDTH;
    const int max_width = document->width - MAX(text_width, document->width * 2 / 5);
    const int width = plot_compute_size(result->extent, max_width - 1, max_rows).columns + 1;
    Document *pane = document_add_side_pane(document, MAX(width, MIN(max_width, MIN_TEXT_WIDTH)));
    add_gaze_plot(result, pane)->min_rows =
        plot_compute_size(result->extent, pane->width - 1, max_rows).rows;
    add_aoi_legend(result, pane, pane->height);
}

static int count_rows(int cell_count, int width)
{
    return (cell_count + MAX(width, 1) - 1) / MAX(width, 1);
}

/* The gaze plot gets a side pane if the screen is wide enough, and else most of the free rows. */
static void build_screen(const ParticipantView *self, Document *document)
{
    const ParticipantResult *result = self->view.result;
    const Alphabet *alphabet = &result->own->alphabet;
    const bool has_gaze = isfinite(result->extent.width), is_tall = document->height >= TALL_HEIGHT;
    const bool is_stacked =
        has_gaze && document->width < (is_tall ? MIN_SPLIT_WIDTH : MIN_COMPACT_SPLIT_WIDTH);
    if (has_gaze && !is_stacked)
        add_gaze_pane(result, document);
    add_title(result, document);

    const int bar_count = MIN(result->scanpath_count, 2 + 2 * is_tall + 2 * !is_stacked);
    const int path_rows =
        MIN(count_rows(result->path.length, (document->width - 1) / get_visit_pitch(alphabet)),
            is_tall ? 3 : 1);
    const int legend_rows =
        alphabet->abbreviated && (!has_gaze || (is_stacked && is_tall)) ? LEGEND_ROWS : 0;
    const char *quality = format_quality(result, document, &document->arena);
    const int quality_rows = count_rows(text_get_width(quality), document->width - WRAPPING_LOSS);
    const int timeline_rows = 1 + PLOT_AXIS_ROWS + bar_count;
    int free_rows = document->height - (int)document->blocks->len - path_rows - legend_rows -
                    quality_rows - timeline_rows;
    if (path_rows > 0)
        document_add_diagram(document, &(Diagram){draw_own_path, .context = result})->max_rows =
            path_rows;
    if (is_stacked) {
        const int rows =
            plot_compute_size(result->extent, document->width - 1, MAX(free_rows * 3 / 4, 2)).rows;
        add_gaze_plot(result, document)->max_rows = rows;
        free_rows -= rows;
    }
    if (legend_rows > 0)
        add_aoi_legend(result, document, legend_rows);
    add_metric_table(self, document, MAX(free_rows, 2));
    if (*quality)
        document_add_summary(document, STYLE(TEXT), "%s", quality);
    add_timeline(result, document, bar_count, free_rows > self->metric_count + bar_count);
}

static void build_participant_view(const View *view, Document *document)
{
    const ParticipantView *self = (const ParticipantView *)view;
    const ParticipantResult *result = view->result;
    if (document_is_data(document)) {
        add_fields(result, document);
        return;
    }
    if (document_is_screen(document)) {
        build_screen(self, document);
        return;
    }
    add_title(result, document);
    document_add_diagram(document, &(Diagram){draw_own_path, .context = result});
    add_aoi_legend(result, document, 0);
    if (isfinite(result->extent.width))
        add_gaze_plot(result, document);
    add_metric_table(self, document, 0);
    add_timeline(result, document, result->scanpath_count, 0);
    document_add_summary(document, STYLE(TEXT),
                         "▲ and ▼ mark unusual values. Similarity is 1 less the edit distance over "
                         "the longer length. %s",
                         format_quality(result, document, &document->arena));
}

static int compare_by_score(const void *a, const void *b, void *data)
{
    const Metrics *scores = data;
    const double first = fabs(scores->values[*(const Metric *)a]);
    const double second = fabs(scores->values[*(const Metric *)b]);
    return (first < second) - (first > second);
}

View *participant_view_new(const ParticipantResult *result)
{
    /* By what says most about a recording, since a small screen has only the first few. */
    static const Metric order[] = {
        METRIC_FIXATIONS,
        METRIC_SCANPATH_DURATION,
        METRIC_FIXATION_DURATION,
        METRIC_GAZES,
        METRIC_SACCADE_LENGTH,
        METRIC_ON_TARGET,
        METRIC_DWELL,
        METRIC_REVISITS,
        METRIC_GAZE_DURATION,
        METRIC_FIRST_FIXATION,
        METRIC_REGRESSIONS,
        METRIC_SCANPATH_LENGTH,
        METRIC_SACCADES,
        METRIC_RECURRENCE,
        METRIC_DETERMINISM,
        METRIC_LAMINARITY,
        METRIC_CENTRE_OF_RECURRENCE,
        METRIC_TRANSITION_ENTROPY,
        METRIC_STATIONARY_ENTROPY,
    };
    static const ViewType type = {.build = build_participant_view, .has_own_panes = true};
    ParticipantView *self = result_view_new(&type, sizeof *self, result);
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++)
        if (!isnan(result->metrics.values[order[i]]))
            self->metrics[self->metric_count++] = order[i];
    Metrics scores = result->scores;
    g_qsort_with_data(self->metrics, self->metric_count, sizeof(Metric), compare_by_score, &scores);
    return &self->view;
}
