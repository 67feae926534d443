#include "commands/shared/common_path_options.h"
#include "views/common_path/check_view.h"

static bool run_check_command(CommandContext *call, GError **error)
{
    const CommonPathSpec spec = choose_common_path(call, "METHOD");
    const CheckOptions options = {
        .method = common_method_find(spec.method),
        .support = call_has(call, "--support") ? call_get_number(call, "--support") : spec.support,
        .max_length = spec.max_length,
        .rounds = call_get_int(call, "--rounds"),
    };
    const CheckResult *result = run_check(call->cohort, &options, call->job, error);
    return result && call_set_result(call, check_view_new(result));
}

const Command command_check = {
    .name = "check",
    .topic = TOPIC_COMMON,
    .summary = "Test a common path against participant order and chance",
    .details =
        "Two checks to run before you report a common path. The order check repeats the "
        "method with the participants shuffled, and counts the different results: a path "
        "that depends on who was loaded first is not a property of the page.\n\n"
        "The chance check shuffles the visits within each scanpath, which keeps how often "
        "each person looked at each AoI and destroys the order. The first visit stays in "
        "place, since a fixation cross starts everyone on the same AoI. If the method finds "
        "as long a path there, the real one says little about order. The paths of `sta`, `median` "
        "and `walk` are about as long in any order, so their mean similarity to the scanpaths is "
        "tested instead. p is the share of shuffles that reach the real data, counting the real "
        "data as one of them.\n\n"
        "The real data get the same search, with the same budget, as each shuffle. So p is valid "
        "even where `longest` or `scs` cannot prove that its path is the best.\n\n"
        "Alone, `check` takes the method and support of the last common path that you saw, "
        "or else eMINE. "
        "The shuffles are the same each time; `set seed` gives others.",
    .params = PARAMS({"METHOD", PARAM_CHOICE, "The method to check, if not the one last shown",
                      .optional = true, .choice = common_method_get_name,
                      .explain = common_method_get_purpose},
                     PARAM_SUPPORT("For a method that takes one, its support"),
                     {"--rounds", PARAM_INTEGER, "How many shuffles of each kind", "100", .min = 1,
                      .max = 100000}),
    .examples =
        EXAMPLES("check", "longest --support 80; check", "check longest --support 80 --rounds 200"),
    .needs = NEEDS_PATHS,
    .run = run_check_command,
};
