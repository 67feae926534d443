#include "session/command.h"
#include "views/page/quality_view.h"

static bool run_quality_command(CommandContext *call, GError **error)
{
    const bool lists_excluded = call_has(call, "--excluded");
    if (lists_excluded && call_get_int(call, "--by") != QUALITY_BY_TRIAL)
        return set_error(error, "`--excluded` lists trials, so it takes no `--by participant`.");
    const QualityTable table = lists_excluded ? QUALITY_EXCLUDED : call_get_int(call, "--by");
    const QualityResult *result =
        run_quality(call_get_stale_result(call), call->cohort, call->job, error);
    return result && call_set_result(call, quality_view_new(result, table));
}

const Command command_quality = {
    .name = "quality",
    .topic = TOPIC_DATA,
    .summary = "Check how well each trial was recorded, and list exclusions",
    .details =
        "For each trial: the share tracked, the share of fixations outside every AoI, the sampling "
        "rate, and the longest gap. Where the export has samples, tracked is valid samples over "
        "all "
        "samples. Otherwise it is fixation time over trial time, which is lower, since saccades "
        "count as lost; the result says which.\n\n"
        "`select` and `drop` compare `tracked`, `outside`, `sampling_hz` and `longest_gap` like "
        "attributes, with shares from 0 to 1. Excluded trials are listed with the command and the "
        "reason that excluded them. Like other analyses it covers the current stimulus; type "
        "`stimulus all` first for the whole study.",
    .params =
        PARAMS({"--by", PARAM_CHOICE, "What the rows are", "trial", .choices = "trial|participant"},
               {"--excluded", PARAM_FLAG, .summary = "List only the excluded trials"}),
    .examples =
        EXAMPLES("sample shop; quality", "sample shop; stimulus all; quality --by participant",
                 "sample shop; drop P03; quality --excluded"),
    .needs = NEEDS_TRIALS,
    .run = run_quality_command,
};
