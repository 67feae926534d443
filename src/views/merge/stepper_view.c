#include "views/merge/stepper_view.h"

#include "base/text.h"
#include "views/merge/bound_line.h"
#include "views/merge/dotplot_view.h"
#include "views/merge/dp_table_view.h"
#include "views/merge/merge_summary_view.h"
#include "views/merge/merge_tree_view.h"
#include "views/merge/stage_details.h"
#include "views/merge/step_scene.h"
#include "views/page/page_diagram.h"
#include "views/scanpath_table.h"

enum {
    MAX_TABLE_CELLS = 250000, /* a larger table would delay a key press */
    MAX_SLIDE_CELLS = 400,    /* all slides get the height of the tallest */
    /* Rows below the list from which a screen also shows the bound, the edits and the table. */
    ROWS_FOR_BOUND = 9,
    ROWS_FOR_EDITS = 20,
    ROWS_FOR_TABLE = 24,
    ROWS_FOR_STAGE_DETAILS = 30, /* of the whole view */
};

typedef struct {
    MergeView base;
    bool is_overview;
} StepperView;

static void release_pair_table(void *data)
{
    const StepScene *scene = data;
    result_unref(scene->table);
    result_unref(scene->dotplot);
}

/* The results last as long as the document. */
static void compute_pair_table(StepScene *scene, Document *document)
{
    const MergeRun *run = scene->view->run;
    g_auto(NamedPair) pair = merge_run_copy_pair(run, run->trace->merges[scene->step]);
    if ((double)pair.paths[0].length * pair.paths[1].length >
        (document->medium == MEDIUM_FIGURE ? MAX_SLIDE_CELLS : MAX_TABLE_CELLS))
        return;
    if (run->method.negated)
        scene->dotplot = run_dotplot(run->base.cohort, &pair, false, NULL, NULL);
    else
        scene->table = run_dp_table(run->base.cohort, &pair, DP_TABLE_LCS, NULL, NULL);
    arena_adopt(&document->arena, arena_copy(&document->arena, scene, sizeof *scene),
                release_pair_table);
}

static Block *add_pair_table(Document *document, const StepScene *scene, bool shows_answer)
{
    if (scene->table)
        return document_add_dp_table(
            document, (DpDisplay){scene->table, shows_answer ? DP_SHOW_TRACEBACK : DP_SHOW_VALUES});
    return document_add_dotplot(document, (DotplotDisplay){scene->dotplot, 1, !shows_answer});
}

static Block *add_pair_alignment(Document *document, const StepScene *scene,
                                 const Alignment *alignment, bool has_result)
{
    const MergeRun *run = scene->view->run;
    const Merge *merge = &run->trace->merges[scene->step];
    const Path *paths = run->trace->paths;
    return document_add_alignment(
        document,
        &(AlignedPair){.alphabet = &run->base.cohort->alphabet,
                       .names = {run->names[merge->earlier], run->names[merge->later]},
                       .paths = {&paths[merge->earlier], &paths[merge->later]},
                       .alignment = alignment,
                       .result_name =
                           has_result ? run->names[run->trace->leaves + scene->step] : NULL});
}

/* Without the visits of one path that lie before or after the whole of the other. */
static const Alignment *trim_to_overlap(const Alignment *alignment, Arena *arena)
{
    Alignment *overlap = arena_copy(arena, alignment, sizeof *alignment);
    overlap->length = 0;
    for (int i = alignment->length - 1; i >= 0; i--)
        if (alignment->columns[i].a != ALIGNMENT_GAP && alignment->columns[i].b != ALIGNMENT_GAP) {
            overlap->columns = &alignment->columns[i];
            overlap->length++;
        }
    return overlap->length > 0 ? overlap : alignment;
}

static void add_product(Document *document, const StepScene *scene, int max_rows)
{
    const MergeRun *run = scene->view->run;
    Arena *arena = &document->arena;
    const char *title = step_scene_format_title(scene, arena);
    const char *label = run->method.negated ? "Their overlap:" : "Their LCS alignment:";
    const bool fits = text_get_width(title) + text_get_width(label) + 6 < document->width;
    document_add_section(document, fits ? arena_printf(arena, "%s. %s", title, label) : title);
    const Alignment *alignment = &merge_view_get_details(scene->view, scene->step)->alignment;
    add_pair_alignment(document, scene,
                       run->method.negated ? trim_to_overlap(alignment, arena) : alignment, true)
        ->max_rows = MAX(max_rows, 4);
}

static void add_edits(Document *document, const StepScene *scene, const char *title, int max_rows)
{
    document_add_section(document, title);
    add_pair_alignment(document, scene, &merge_view_get_details(scene->view, scene->step)->edits,
                       false)
        ->max_rows = max_rows;
}

static void add_pair_legend(Document *document, const StepScene *scene)
{
    const Trace *trace = scene->view->run->trace;
    const Merge *merge = &trace->merges[scene->step];
    const Path paths[] = {trace->paths[trace->leaves + scene->step], trace->paths[merge->earlier],
                          trace->paths[merge->later]};
    const int first = scene->stage < STAGE_PRODUCT;
    const Path *copies = arena_copy(&document->arena, paths, sizeof paths);
    document_add_legend(document,
                        (Legend){&scene->view->view.cohort->alphabet, copies + first, 3 - first},
                        MAX(document->height / 14, 1));
}

static char *format_dropped_aois(const Alphabet *alphabet, const Path *dropped)
{
    if (dropped->length == 0)
        return g_strdup("no AoI drops out");
    g_autofree const char **names = g_new(const char *, dropped->length);
    for (int i = 0; i < dropped->length; i++)
        names[i] = alphabet->aois[dropped->aois[i]].name;
    g_autofree char *list = text_join_list(names, dropped->length, alphabet->letters ? 12 : 3);
    return g_strdup_printf("%s drop%s out", list, dropped->length == 1 ? "s" : "");
}

static const char *format_ties(const MergeRun *run, const MergeStep *details, Arena *arena)
{
    if (details->tie_count == 0 || !details->is_ranked || merge_run_is_forced(run, details->step))
        return "";
    if (details->tie_count > 1 || details->pair_count < 2 || details->has_uncounted_ties)
        return arena_printf(arena, " %d%s other pairs tie (=) but come later in the list.",
                            details->tie_count, details->has_uncounted_ties ? " or more" : "");
    return arena_printf(arena, " %s and %s tie (=) but come later in the list.",
                        run->names[details->pairs[1].earlier], run->names[details->pairs[1].later]);
}

static void add_loss(Document *document, const MergeRun *run, int step)
{
    const int before = run->length_bounds[step], after = run->length_bounds[step + 1];
    const char *name = run->names[run->trace->leaves + step];
    if (step == run->loss_step && after == 0)
        document_add_summary(document, STYLE(WARNING),
                             "The route is lost here: %s is empty, so the common scanpath will be.",
                             name);
    else if (step == run->loss_step)
        document_add_summary(
            document, STYLE(WARNING),
            "The result falls from at most %d visits to %d here, its final length.", before, after);
    else if (before == 0 && run->loss_step >= 0)
        document_add_summary(document, STYLE(WARNING), "The result has been empty since step %d.",
                             run->loss_step + 1);
}

static void add_step_summary(Document *document, const StepScene *scene, bool shows_edits)
{
    const MergeRun *run = scene->view->run;
    const MergeStep *details = merge_view_get_details(scene->view, scene->step);
    g_autofree char *dropped = format_dropped_aois(&run->base.cohort->alphabet, &details->dropped);
    document_add_summary(
        document, STYLE(TEXT), "Their %s, %s, replaces both; %s.%s", run->method.product,
        run->names[run->trace->leaves + scene->step], dropped,
        scene->view->stage_count > 1 ? "" : format_ties(run, details, &document->arena));
    if (!shows_edits && details->edits.length > 0 && scene->view->stage_count == 1)
        document_add_hint(document, "`table` shows the edits.");
    add_loss(document, run, scene->step);
}

static void build_step(Document *document, StepScene *scene)
{
    const MergeView *view = scene->view;
    const MergeRun *run = view->run;
    const StepList list = step_scene_get_list(scene);
    const int free_rows = document->height - get_step_list_height(document, run);
    const bool is_screen = document_is_screen(document), is_whole = view->stage_count == 1;
    const bool shows_edits = is_screen && is_whole && free_rows >= ROWS_FOR_EDITS &&
                             merge_view_get_details(view, scene->step)->edits.length > 0;
    document_add_step_list(document, &list);
    if (is_whole && (!is_screen || free_rows >= ROWS_FOR_BOUND))
        document_add_bound_line(document, view);
    add_product(document, scene, shows_edits ? free_rows / 2 - 2 : free_rows - 5);
    add_pair_legend(document, scene);
    if (is_whole && step_scene_is_result(scene))
        document_add_merge_outcome(document, run);
    else
        add_step_summary(document, scene, shows_edits);
    if (shows_edits)
        add_edits(
            document, scene,
            "The edits that the distance counts (× replaces, · adds or removes):", free_rows / 4);
    if (!is_screen || free_rows < ROWS_FOR_TABLE)
        return;
    compute_pair_table(scene, document);
    if (scene->table)
        document_add_section(document, "Their LCS table:");
    if (scene->table || scene->dotplot)
        add_pair_table(document, scene, true)->max_rows = free_rows;
}

static void build_result(Document *document, const StepScene *scene)
{
    const MergeRun *run = scene->view->run;
    const Cohort *cohort = run->base.cohort;
    document_add_scanpaths(document, cohort,
                           &(HighlightOptions){highlight_common_path, scene->view});
    if (run->step_count > 0) {
        if (document->height >= run->trace->leaves + 12 || run->trace->leaves >= document->height)
            document_add_bound_line(document, scene->view);
        add_product(document, &(StepScene){scene->view, scene->step, STAGE_PRODUCT},
                    document->height / 5);
    }
    document_add_legend(document, (Legend){&cohort->alphabet, &run->trace->common, 1},
                        MAX(document->height / 16, 1));
    document_add_merge_outcome(document, run);
    if (document_is_screen(document) && run->trace->common.length == 0)
        document_add_hint(document, "F8 shows who keeps it empty.");
}

static void build_stage(Document *document, const StepScene *scene)
{
    const MergeRun *run = scene->view->run;
    const MergeStep *details = merge_view_get_details(scene->view, scene->step);
    const char *title = step_scene_format_title(scene, &document->arena);
    const StepList list = step_scene_get_list(scene);
    if (scene->table || scene->dotplot)
        add_pair_table(document, scene, false)->min_rows = get_step_list_height(document, run);
    else
        document_add_step_list(document, &list);

    if (scene->stage == STAGE_PAIR && details->edits.length > 0)
        add_edits(document, scene, arena_printf(&document->arena, "%s. The edits:", title),
                  MAX(document->height / 3, 3));
    else
        document_add_section(document, title);
    if (scene->stage == STAGE_DISTANCES)
        document_add_legend(document, (Legend){&run->base.cohort->alphabet, .lists_all = true}, 2);
    else
        add_pair_legend(document, scene);

    const char *ties = format_ties(run, details, &document->arena);
    if (scene->stage == STAGE_PAIR)
        document_add_summary(document, STYLE(TEXT), "What is their %s?%s", run->method.product,
                             ties);
    else if (scene->stage == STAGE_TABLE && !scene->table && !scene->dotplot)
        document_add_summary(document, STYLE(TEXT), "It is too large to show here.");
    else if (scene->stage == STAGE_TABLE)
        document_add_summary(document, STYLE(TEXT),
                             scene->table ? "Walk back from the last cell. What is their LCS?"
                                          : "Which diagonal has the most dots?");
    else if (scene->stage == STAGE_NEW_LIST)
        document_add_summary(document, STYLE(TEXT),
                             "It joins the end of the list, which has %d left.",
                             merge_run_get_list_length(run, scene->step + 1));
}

static void add_side_pane(Document *document, const StepScene *scene)
{
    const MergeRun *run = scene->view->run;
    Document *pane = document_add_side_pane(document, document->width / 3);
    const bool is_merged = scene->stage >= STAGE_PRODUCT;
    const Path *product = &run->trace->paths[run->trace->leaves + scene->step];
    if (scene->view->stage_count > 1 && document->height >= ROWS_FOR_STAGE_DETAILS)
        document_add_stage_outline(pane, scene);
    Block *page = document_add_page_path(pane, run->base.cohort, is_merged ? product : &(Path){0});
    if (page)
        page->min_rows = page->max_rows = document->height / 2;
    if (pane->blocks->len > 0)
        document_add_section(pane, "merge tree");
    /* Later merges would give away what the stages hold back. */
    const int step_count =
        scene->view->stage_count == 1 ? run->step_count : scene->step + is_merged;
    document_add_merge_tree(pane, (MergeTree){run, step_count, is_merged ? scene->step : -1}, NULL);
}

static void build_stepper_view(const View *view, Document *document)
{
    const StepperView *self = (const StepperView *)view;
    const MergeRun *run = self->base.run;
    const bool is_figure = document->medium == MEDIUM_FIGURE,
               has_stages = self->base.stage_count > 1;
    if (document_is_data(document) || (self->is_overview && !view->cursor->moved)) {
        build_merge_summary(view, document);
        return;
    }
    StepScene scene = {&self->base, merge_view_get_step(&self->base),
                       has_stages ? view->cursor->index % STAGE_COUNT : STAGE_PRODUCT};
    if (scene.stage == STAGE_TABLE)
        compute_pair_table(&scene, document);
    if (document_is_screen(document) && document->width >= SIDE_PANE_MIN_WIDTH && run->step_count)
        add_side_pane(document, &scene);
    if (is_figure && run->step_count > 0)
        document_add_heading(document, "%s, step %d of %d", view->method_name, scene.step + 1,
                             run->step_count);

    /* A slide has no space for the scanpaths of a large study. */
    if (is_figure && step_scene_is_result(&scene) && run->trace->leaves > MAX_FIGURE_ROWS) {
        scene.stage = STAGE_PRODUCT;
        build_step(document, &scene);
    } else if (step_scene_is_result(&scene)) {
        build_result(document, &scene);
    } else if (scene.stage == STAGE_PRODUCT) {
        build_step(document, &scene);
    } else {
        build_stage(document, &scene);
        if (document_is_screen(document) && document->height >= ROWS_FOR_STAGE_DETAILS)
            document_add_stage_details(document, &scene);
    }
}

static char *format_loss_command(const View *view, const char *key_name G_GNUC_UNUSED)
{
    return ((const MergeView *)view)->run->loss_step >= 0 ? g_strdup("steps lost") : NULL;
}

View *stepper_view_new(MergePosition *position, StepperMode mode)
{
    static const ViewKey keys[] = {
        {"*", "Go to the step at which the route was lost", format_loss_command}, {0}};
    static const ViewType type = {.build = build_stepper_view,
                                  .clear = merge_view_clear,
                                  MERGE_VIEW_TYPE,
                                  MERGE_OUTCOME,
                                  .keys = keys,
                                  .restarts_scroll = true};
    StepperView *self = merge_view_new(&type, sizeof *self, position);
    View *view = &self->base.view;
    self->is_overview = mode == STEPPER_OVERVIEW;
    if (mode == STEPPER_STAGES && position->cursor.count > 0) {
        self->base.stage_count = STAGE_COUNT;
        view->own_cursor =
            (Cursor){position->cursor.index * STAGE_COUNT, position->cursor.count * STAGE_COUNT,
                     "stage", position->cursor.moved};
        view->cursor = &view->own_cursor;
    }
    return view;
}
