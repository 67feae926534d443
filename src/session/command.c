#include "session/command.h"

#include "views/message_view.h"

/* What to tell someone who types a command of their shell, or of another program. */
static const char *find_advice(const char *word)
{
    static const struct {
        const char *words, *advice;
    } habits[] = {
        {"clear cls reset", "Ctrl-L redraws the screen, and `new` starts an empty study."},
        {"ls dir", "To see the files here, type `load ` and press Tab twice. `info` lists what is "
                   "loaded."},
        {"cd pwd",
         "Give a file with its directory, as in `load data/export.tsv`; Tab completes it."},
        {"open read import", "`load FILE` reads data, AoIs or a saved study."},
        {"man", "`help COMMAND` explains a command."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(habits); i++) {
        g_auto(GStrv) words = g_strsplit(habits[i].words, " ", -1);
        if (g_strv_contains((const char *const *)words, word))
            return habits[i].advice;
    }
    return NULL;
}

const Command *command_find(const Session *session, const char *name, GError **error)
{
    if (g_str_equal(name, "exit") || g_str_equal(name, "q"))
        name = "quit";
    if (g_str_equal(name, "?"))
        name = "help";
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const Command *const *command = session->commands; *command; command++) {
        if (g_ascii_strcasecmp((*command)->name, name) == 0)
            return *command;
    }
    for (const Command *const *command = session->commands; *command; command++)
        g_ptr_array_add(names, g_strdup((*command)->name));
    const char *nearest =
        find_nearest_name(name, (const char *const *)names->pdata, (int)names->len);
    const char *advice = find_advice(name);
    if (advice)
        set_error(error, "There is no command '%s'. %s", name, advice);
    else if (nearest)
        set_error(error, "There is no command '%s'. Did you mean `%s`?", name, nearest);
    else
        set_error(error, "There is no command '%s'. `help` lists them.", name);
    return NULL;
}

bool param_is_option(const Param *param)
{
    return param->name[0] == '-';
}

bool param_is_required(const Param *param)
{
    return !param_is_option(param) && !param->optional && !param->default_value;
}

char *command_format_usage(const Command *command)
{
    GString *usage = g_string_new(command->name);
    int options = 0;
    for (const Param *param = command->params; param && param->name; param++) {
        if (param_is_option(param))
            options++;
        else
            g_string_append_printf(usage, param_is_required(param) ? " %s%s" : " [%s%s]",
                                   param->name, param->repeats ? "..." : "");
    }
    for (const Param *param = command->params; options > 0 && options <= 2 && param->name;
         param++) {
        if (param_is_option(param))
            g_string_append_printf(usage, " [%s%s%s]", param->name,
                                   param->type == PARAM_FLAG ? "" : " ",
                                   param_get_placeholder(param));
    }
    return g_string_free(g_string_append(usage, options > 2 ? " [OPTIONS]" : ""), FALSE);
}

bool call_require(CommandContext *call, DataRequirement needs, GError **error)
{
    if (needs == NEEDS_NOTHING)
        return true;
    const CohortScope scope = needs == NEEDS_PATHS ? COHORT_WITH_AOIS : COHORT_EVERYONE;
    const Cohort *cohort = session_get_cohort(call->session, scope, error);
    if (call->cohort)
        cohort_unref(call->cohort);
    call->cohort = cohort ? cohort_ref(cohort) : NULL;
    return cohort != NULL;
}

const Cohort *call_get_screen_page(const CommandContext *call)
{
    Session *session = call->session;
    return session->frontend.paged ? session_get_cohort(session, COHORT_PAGE, NULL) : NULL;
}

static const Argument *find_last_argument(const CommandContext *call, const char *name)
{
    for (guint i = call->arguments->len; i-- > 0;) {
        const Argument *argument = &g_array_index(call->arguments, Argument, i);
        if (g_str_equal(argument->param->name, name))
            return argument;
    }
    return NULL;
}

bool call_has(const CommandContext *call, const char *name)
{
    return find_last_argument(call, name) != NULL;
}

ParamValue call_get_value(const CommandContext *call, const char *name)
{
    const Argument *argument = find_last_argument(call, name);
    if (argument)
        return argument->value;
    for (const Param *param = call->command->params; param && param->name; param++) {
        if (g_str_equal(param->name, name))
            return param_get_default(param);
    }
    return (ParamValue){0};
}

const char *call_get_text(const CommandContext *call, const char *name)
{
    return call_get_value(call, name).text;
}

double call_get_number(const CommandContext *call, const char *name)
{
    return call_get_value(call, name).number;
}

int call_get_int(const CommandContext *call, const char *name)
{
    return (int)call_get_number(call, name);
}

GStrv call_get_texts(const CommandContext *call, const char *name)
{
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    for (guint i = 0; i < call->arguments->len; i++) {
        const Argument *argument = &g_array_index(call->arguments, Argument, i);
        if (g_str_equal(argument->param->name, name))
            g_strv_builder_add(texts, argument->value.text);
    }
    return g_strv_builder_end(texts);
}

bool call_write_file(const CommandContext *call, FileWriter write, const void *context,
                     GError **error)
{
    return call_write_path(call, call_get_text(call, "FILE"), write, context, error);
}

bool call_check_path(const CommandContext *call, const char *path, GError **error)
{
    const char *study = call->session->study->file;
    if (study && file_is_same(study, path))
        return set_error(
            error, "%s holds your study, which only `save` replaces. Choose another name.", path);
    return session_check_writable(call->session, path, error) &&
           file_check_writable(path, call_get_int(call, "--force"), error);
}

bool call_write_path(const CommandContext *call, const char *path, FileWriter write,
                     const void *context, GError **error)
{
    return call_check_path(call, path, error) &&
           file_write(path, call_get_int(call, "--force"), write, context, error);
}

bool call_set_result(CommandContext *call, void *view)
{
    g_clear_pointer(&call->result, view_unref);
    call->result = view;
    return true;
}

bool call_set_message(CommandContext *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return call_set_result(call, message_view_new(text));
}
