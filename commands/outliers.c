#include "base/limits.h"
#include "commands/shared/common_path_options.h"
#include "views/page/outliers_view.h"

static bool run_outliers_command(CommandContext *call, GError **error)
{
    const OutliersOptions options = {
        common_method_get(call_get_int(call, "--method")),
        call_get_number(call, "--support"),
        call_has(call, "--tries") ? call_get_int(call, "--tries")
                                  : leave_one_out_get_default_tries(call->cohort->set.count),
    };
    const OutliersResult *result = run_outliers(call->cohort, &options, call->job, error);
    return result && call_set_result(call, outliers_view_new(result));
}

const Command command_outliers = {
    .name = "outliers",
    .topic = TOPIC_PAGE,
    .summary = "Find who is unusual, and who shortens the common path",
    .details =
        "Two checks. The first compares each person's `metrics` with everyone else's: a value is "
        "unusual when it lies more than 3.5 robust standard deviations from the median, on a "
        "logarithmic scale, and differs from it by a quarter or more; a number of fixations or "
        "gazes is also unusual if it lies more than 2.24 away and "
        "differs "
        "fivefold. The second leaves out each scanpath in turn and finds the common path again, to "
        "see how much longer it gets. If the common path is empty, the list starts with the few "
        "who "
        "miss an AoI that all the others visit, and each drop names those that remain.\n\n"
        "Neither proves that a recording is bad. Look at it with `participant NAME` before you "
        "`drop` "
        "it, and say in your paper whom you left out and why.",
    .params = PARAMS({"--method", PARAM_CHOICE, "How the common path is found", "emine",
                      .choice = common_method_get_name, .explain = common_method_get_purpose},
                     PARAM_SUPPORT("The share of scanpaths, if the method takes one"),
                     {"--tries", PARAM_INTEGER,
                      "Leave out only this many, shortest first; up to 300 scanpaths, all are",
                      .min = 0, .max = LIMIT_SCANPATHS}),
    .examples = EXAMPLES("outliers", "sample shop; outliers --method longest"),
    .needs = NEEDS_PATHS,
    .run = run_outliers_command,
};
