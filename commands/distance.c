#include "commands/shared/measure_options.h"
#include "commands/shared/path_arguments.h"
#include "views/similarity/distance_views.h"

enum {
    MAX_LISTED_SCANPATHS = 65536, /* the number of their pairs fits in an int */
};

enum {
    HISTOGRAM_PAIRS = 5000, /* only a screen has the histogram */
};

static bool show_pair(CommandContext *call, const MeasureSpec *spec, GError **error)
{
    PairDistanceOptions options = {.measure = *spec,
                                   .names = {call_get_text(call, "A"), call_get_text(call, "B")}};
    g_auto(Path) a = {0};
    g_auto(Path) b = {0};
    if (spec->measure->input == INPUT_STRINGS) {
        if (!call_get_path(call, "A", &a, error) || !call_get_path(call, "B", &b, error))
            return false;
        options.paths[0] = &a;
        options.paths[1] = &b;
    }
    const PairDistanceResult *result = run_pair_distance(call->cohort, &options, call->job, error);
    return result && call_set_result(call, distance_pair_view_new(result));
}

static bool show_summary(CommandContext *call, const MeasureSpec *spec, GError **error)
{
    const DistanceSummaryResult *result = run_distance_summary(
        call->cohort, spec, call->session->frontend.paged ? HISTOGRAM_PAIRS : 0, call->job, error);
    if (!result)
        return false;
    report_excluded_scanpaths(call, result->base.comparer);
    return call_set_result(call, distance_summary_view_new(result));
}

static bool show_matrix(CommandContext *call, const MeasureSpec *spec, GError **error)
{
    const bool lists_pairs = call_has(call, "--pairs");
    if (lists_pairs && call->cohort->set.count > MAX_LISTED_SCANPATHS)
        return set_error(error, "`--pairs` lists at most %d scanpaths. Try `--summary`.",
                         MAX_LISTED_SCANPATHS);
    const DistanceMatrixOptions options = {*spec, call_get_int(call, "--order")};
    const DistanceMatrixResult *result =
        run_distance_matrix(call->cohort, &options, call->job, error);
    if (!result)
        return false;
    report_excluded_scanpaths(call, result->base.comparer);
    return call_set_result(
        call, distance_matrix_view_new(result, lists_pairs, format_measure_arguments(call)));
}

static bool run_distance_command(CommandContext *call, GError **error)
{
    const bool is_pair = call_has(call, "A"), is_summary = call_has(call, "--summary");
    if (is_pair && !call_has(call, "B"))
        return set_error(error,
                         "Name two scanpaths, as in `distance S1 S2`, or none for all pairs.");
    if (is_pair + is_summary + call_has(call, "--order") + call_has(call, "--pairs") > 1)
        return set_error(error, "Choose one of a pair, `--summary`, `--pairs` and `--order`.");
    g_autoptr(GArray) specs = read_measure_specs(call, error);
    return specs && (is_pair      ? show_pair
                     : is_summary ? show_summary
                                  : show_matrix)(call, (MeasureSpec *)specs->data, error);
}

const Command command_distance = {
    .name = "distance",
    .topic = TOPIC_SIMILARITY,
    .summary = "Measure how alike two scanpaths are, or all pairs",
    .details =
        "With two names, this shows their alignment or the pairing of their fixations. With none, "
        "it shows a matrix of all pairs. A measure of AoIs also takes a merge such as M2, or a "
        "path that you type.\n\n"
        "The measures from `scanmatch` on compare fixations, and need no AoIs. `scanmatch` uses "
        "your `grid`, or else one of 8x6. `costs` shows what a measure charges for each pair of "
        "AoIs.\n\n"
        "For a similarity, larger means more alike. Wherever a distance is needed, and with "
        "`--normalise`, it becomes 1 minus its share of the highest possible.",
    .params =
        PARAMS({"A", PARAM_SCANPATH, "One scanpath", .optional = true},
               {"B", PARAM_SCANPATH, "The other", .optional = true},
               {"--summary", PARAM_FLAG, .summary = "Give only the least, mean and greatest"},
               {"--pairs", PARAM_FLAG, .summary = "List each pair as a row, not as a matrix"},
               {"--order", PARAM_CHOICE, "The matrix's order", "load", .choices = "load|cluster"},
               NORMALISE_PARAM, MEASURE_PARAMS(false)),
    .examples =
        EXAMPLES("distance S7 S9  # the edits between two",
                 "distance --order cluster  # all pairs, with the alike together",
                 "distance --pairs  # one row for each pair, to sort or export",
                 "distance --summary --measure normalised",
                 "sample takeuchi; distance S1 S2 --measure cityblock  # the paper's method",
                 "sample shop; distance P01 P02 --measure multimatch --simplify"),
    .run = run_distance_command,
};
