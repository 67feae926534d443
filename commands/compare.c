#include "commands/shared/common_path_options.h"
#include "views/common_path/compare_view.h"

static const char *get_choice_name(int index)
{
    return index == 0 ? "all" : common_method_get_name(index - 1);
}

static const char *get_choice_purpose(int index)
{
    return index == 0 ? "Every method below" : common_method_get_purpose(index - 1);
}

static void add_method(CompareOptions *options, const CommonMethod *method, bool is_required)
{
    int index = 0;
    while (index < options->method_count && options->methods[index].method != method)
        index++;
    options->method_count = MAX(options->method_count, index + 1);
    options->methods[index].method = method;
    options->methods[index].is_required |= is_required;
}

static void add_registered_methods(CompareOptions *options, bool adds_all)
{
    const CommonMethod *method;
    for (int i = 0; (method = common_method_get(i)); i++)
        if (adds_all || method->is_default)
            add_method(options, method, false);
}

static CompareOptions parse_compare_options(const CommandContext *call)
{
    CompareOptions options = {.support = call_get_number(call, "--support"),
                              .held_out = call_has(call, "--held-out")};
    g_auto(GStrv) names = call_get_texts(call, "METHOD");
    if (!names[0])
        add_registered_methods(&options, false);
    for (char **name = names; *name; name++) {
        const CommonMethod *method = common_method_find(*name);
        if (method)
            add_method(&options, method, true);
        else
            add_registered_methods(&options, true);
    }
    return options;
}

static void show_preview(void *context, const CompareResult *partial)
{
    const Frontend *frontend = context;
    g_autoptr(View) view = compare_view_new(partial);
    frontend->preview(frontend->context, view);
}

static bool run_compare_command(CommandContext *call, GError **error)
{
    Frontend *frontend = &call->session->frontend;
    const CompareOptions options = parse_compare_options(call);
    const ComparePreview preview = {show_preview, frontend};
    const CompareResult *result =
        run_compare(call->cohort, &options,
                    frontend->preview && !call->session->muted ? &preview : NULL, call->job, error);
    if (!result)
        return false;
    call_set_result(call, compare_view_new(result));
    if (!job_is_cancelled(call->job) || frontend->paged)
        return true;
    if (!frontend->show) /* inside another command, such as `each` */
        return set_cancelled_error(error);

    /* What is done gets printed, and a script still stops. */
    call->result->command = call->command->name;
    job_start(call->job);
    return session_print_view(call->session, call->result, error) && set_cancelled_error(error);
}

const Command command_compare = {
    .name = "compare",
    .topic = TOPIC_COMMON,
    .summary = "Run the common-path methods side by side",
    .details =
        "Each row is one method's path. Beside its length is the mean length that the method finds "
        "by chance, when each person's visits are shuffled: a path no longer than that says "
        "little. For `sta`, whose length hardly depends on order, use `check sta` instead. "
        "Then come how many scanpaths contain the path, and how like it they are on average, from "
        "0 to 1.\n\n"
        "`--held-out` deals the participants into five groups, finds each path on four, and takes "
        "its similarity to the fifth, in turn. That shows how well it would fit new viewers.\n\n"
        "Left and Right choose a row and mark its path in the scanpaths, and Enter on a row opens "
        "the method. Results appear as they come, and Ctrl-C keeps those that are done. On a large "
        "study chance is left to `check`, and a method that would take minutes runs only if you "
        "name it.",
    .params = PARAMS({"METHOD", PARAM_CHOICE, "The methods to run, if not the usual ones",
                      .choice = get_choice_name, .explain = get_choice_purpose, .optional = true,
                      .repeats = true},
                     PARAM_SUPPORT("For the methods that take one, their support"),
                     {"--held-out", PARAM_FLAG,
                      .summary = "Also score each path on participants it has not seen"}),
    .examples = EXAMPLES("compare", "compare emine longest sta --support 80",
                         "compare --held-out  # which path fits new viewers best",
                         "compare all  # with the report's other methods"),
    .needs = NEEDS_PATHS,
    .run = run_compare_command,
};
