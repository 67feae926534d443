#include "base/limits.h"
#include "commands/shared/common_path_options.h"
#include "views/common_path/median_view.h"

static bool run_median_command(CommandContext *call, GError **error)
{
    const MedianOptions options = {call_get_int(call, "--length"),
                                   call_get_number(call, "--effort")};
    const MedianResult *result = run_median(call->cohort, &options, call->job, error);
    return result && call_set_result(call, median_view_new(result));
}

const Command command_median = {
    .name = "median",
    .topic = TOPIC_COMMON,
    .summary = "Find the path that is most like everyone's",
    .details =
        "The median has the highest mean similarity to the scanpaths, where similarity is 1 minus "
        "the edit distance over the longer length. One unusual viewer cannot cut it short, as "
        "happens to eMINE's path. Nobody need have followed it, and the measure favours paths of "
        "typical length; `--length` gives a shorter one.\n\n"
        "The search starts from the three most central scanpaths, and inserts, deletes or changes "
        "AoIs while that helps. It then tries short stretches of other scanpaths in the result, "
        "and "
        "edits again. It may miss the very best path. Left and Right step through the "
        "edits. `compare --held-out` shows how well the path fits people that it has not seen.",
    .params = PARAMS({"--length", PARAM_INTEGER, "The most AoIs that the path may have", .min = 1,
                      .max = LIMIT_PATH_LENGTH},
                     PARAM_EFFORT),
    .examples = EXAMPLES("median", "median --length 6  # a short summary"),
    .needs = NEEDS_PATHS,
    .run = run_median_command,
};
