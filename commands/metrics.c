#include "session/command.h"
#include "views/page/metrics_view.h"

static bool parse_metrics_options(CommandContext *call, MetricsOptions *options, GError **error)
{
    const Cohort *cohort = call->cohort;
    const char *name = call_get_text(call, "SCANPATH"), *target = call_get_text(call, "--target");
    *options = (MetricsOptions){name ? METRICS_BY_AOI : call_get_int(call, "--by"), AOI_NONE};
    if (options->by == METRICS_BY_SCANPATH)
        return !target || alphabet_lookup(&cohort->alphabet, target, &options->target, error);
    if (target)
        return set_error(error, "This table has a row for every AoI, so it needs no `--target`.");
    if (cohort->alphabet.count == 0)
        return set_error(error, "There are no AoIs to measure. Type `aois FILE` or `grid 4x3`.");
    const int index = name ? cohort_find(cohort, name, error) : 0;
    options->scanpath = name && index >= 0 ? &cohort->scanpaths[index] : NULL;
    return index >= 0;
}

static bool run_metrics_command(CommandContext *call, GError **error)
{
    MetricsOptions options;
    if (!parse_metrics_options(call, &options, error))
        return false;
    const MetricsResult *result =
        update_metrics(call_get_stale_result(call), call->cohort, &options, call->job, error);
    return result && call_set_result(call, metrics_view_new(result));
}

const Command command_metrics = {
    .name = "metrics",
    .topic = TOPIC_PAGE,
    .summary = "Count and time the fixations, per person or per AoI",
    .details = "The usual eye-tracking metrics: the number and duration of fixations and gazes, "
               "dwell time, time to first fixation, the number, length and regressions of "
               "saccades, and each scanpath's recurrence measures and entropies. Under `set "
               "window`, dwell time is each fixation's overlap with the window. Left and Right "
               "choose a metric and explain it.\n\n"
               "A value that the data cannot give is a dot, and is empty or null in an export; it "
               "is never 0. `metrics --by both` gives a row for each scanpath and each AoI of its "
               "stimulus, as "
               "statistics programs want it.",
    .params = PARAMS(
        {"SCANPATH", PARAM_SCANPATH, "Measure each AoI for this scanpath alone", .optional = true},
        {"--by", PARAM_CHOICE, "What the rows are", "scanpath", .choices = "scanpath|aoi|both"},
        {"--target", PARAM_AOI, "The AoI that people were to find; else any counts"}),
    .examples = EXAMPLES("sample shop; metrics", "sample shop; metrics --by aoi",
                         "sample shop; metrics --target search  # how soon each found it",
                         "metrics S1  # strings give the counts"),
    .needs = NEEDS_TRIALS,
    .run = run_metrics_command,
};
