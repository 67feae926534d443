#include "commands/shared/common_path_options.h"
#include "commands/shared/path_arguments.h"
#include "study/selection.h"
#include "views/page/page_view.h"

static bool show_page(CommandContext *call, const Cohort *cohort, const PageOptions *options,
                      GError **error)
{
    const PageViewOptions view_options = {
        call_has(call, "--zoom"), call_has(call, "--at") ? call_get_number(call, "--at") : NAN};
    const PageResult *result = run_page(cohort, options, call->job, error);
    return result && call_set_result(call, page_view_new(result, view_options));
}

static bool show_path(CommandContext *call, GError **error)
{
    if (!call_require(call, NEEDS_PATHS, error))
        return false;
    if (!call_has(call, "--path"))
        return show_page(call, call->cohort,
                         &(PageOptions){LAYER_PATH,
                                        .method = common_method_get(call_get_int(call, "--method")),
                                        .support = call_get_number(call, "--support")},
                         error);
    g_auto(Path) path = {0};
    return call_get_path(call, "--path", &path, error) &&
           show_page(call, call->cohort, &(PageOptions){LAYER_PATH, .path = path}, error);
}

static bool show_gaze(CommandContext *call, GError **error)
{
    if (!call_require(call, NEEDS_TRIALS, error))
        return false;
    const char *name = call_get_text(call, "SCANPATH");
    PageOptions options = {call_has(call, "--heat") ? LAYER_HEAT : LAYER_GAZE};
    const int index = name ? cohort_find(call->cohort, name, NULL) : -1;
    options.scanpath = index >= 0 ? &call->cohort->scanpaths[index] : NULL;
    if (!name || options.scanpath)
        return show_page(call, call->cohort, &options, error);

    const Study *study = call->cohort->study;
    const int trial = selection_find_trial(study, name, error);
    g_autoptr(CohortRef) cohort = trial >= 0 ? cohort_new_for_trial(study, trial, error) : NULL;
    if (!cohort)
        return false;
    options.scanpath = cohort->scanpaths;
    options.is_dropped = study_is_dropped(study, trial);
    if (!show_page(call, cohort, &options, error))
        return false;
    /* Its own cohort would read as a selection of one. */
    if (options.is_dropped && study_get_stimulus_index(study) == options.scanpath->stimulus_index)
        call->result->header_cohort = cohort_ref(call->cohort);
    return true;
}

/* Where fixations are in no AoI, their heat says more than the AoIs alone. */
static bool show_aois(CommandContext *call, GError **error)
{
    const Cohort *cohort = session_get_cohort(call->session, COHORT_PAGE, error);
    if (!cohort)
        return false;
    const bool has_regions = !isnan(compute_aoi_bounds(&cohort->alphabet).x);
    const bool misses_aois =
        cohort->set.count > 0 && (!has_regions || path_set_get_max_length(&cohort->set) == 0);
    return show_page(call, cohort, &(PageOptions){misses_aois ? LAYER_HEAT : LAYER_AOIS}, error);
}

static bool run_page_command(CommandContext *call, GError **error)
{
    const bool is_gaze = call_has(call, "SCANPATH") || call_has(call, "--heat");
    const bool is_common =
        call_has(call, "--common") || call_has(call, "--method") || call_has(call, "--support");
    const bool is_typed = call_has(call, "--path");
    if (is_gaze + is_common + is_typed > 1)
        return set_error(error,
                         "The page shows one thing at a time. Type `page NAME`, `page --heat`, "
                         "`page --common` or `page --path PATH`.");
    if (is_common || is_typed)
        return show_path(call, error);
    return is_gaze ? show_gaze(call, error) : show_aois(call, error);
}

const Command command_page = {
    .name = "page",
    .topic = TOPIC_PAGE,
    .summary = "Draw the page: AoIs, gaze plot, heat map or common path",
    .details = "The AoIs are drawn to scale, over the image that `stimulus --image FILE` names, "
               "and Left and Right highlight each in turn. With a "
               "scanpath's name you get its gaze plot, and step from fixation to fixation. "
               "`--heat` shows where people looked longest, and `--common` draws the common "
               "scanpath as numbered arrows.\n\n"
               "In the view, + adds an AoI, Delete removes the selected one, Ctrl and an arrow "
               "move it, and [ ] { } resize it. After an `offset`, the page is shown before and "
               "after it. A moving AoI is drawn with its track; `--at`, or stepping through a gaze "
               "plot, shows the AoIs of one moment.\n\n"
               "`export FILE.svg` makes a figure. CSV and JSON keep each AoI's category, CSS "
               "selector and XPath, so that a "
               "transcoder can use the common scanpath.",
    .params = PARAMS(
        {"SCANPATH", PARAM_SCANPATH, "Whose gaze plot or heat map to draw", .optional = true},
        {"--heat", PARAM_FLAG, .summary = "Draw a heat map"},
        {"--common", PARAM_FLAG, .summary = "Draw the common scanpath"},
        {"--method", PARAM_CHOICE, "How the common scanpath is found", "emine",
         .choice = common_method_get_name, .explain = common_method_get_purpose},
        PARAM_SUPPORT("The share of scanpaths, if the method takes one"),
        {"--path", PARAM_SCANPATH, "Draw this path: a merge such as M2, or AoIs typed out",
         .placeholder = "PATH"},
        {"--at", PARAM_NUMBER, "Draw timed AoIs as they are at this time", .placeholder = "MS"},
        {"--zoom", PARAM_FLAG, .summary = "Use the full width, and scroll"}),
    .examples = EXAMPLES("sample shop; page", "sample shop; page P01  # a gaze plot",
                         "sample shop; page --heat", "sample shop; page --common",
                         "sample shop; page --method longest --support 50"),
    .needs = NEEDS_NOTHING,
    .run = run_page_command,
};
