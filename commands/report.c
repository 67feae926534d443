#include "base/text.h"
#include "session/transcript.h"
#include "shell/argument_parser.h"
#include "shell/shell.h"
#include "views/report/methods_text.h"

enum {
    MAX_RESAMPLED_SCANPATHS = 100, /* with more, `check` and `outliers` take seconds */
};

/* Those that the data cannot give are omitted. */
static const char *const default_lines[] = {
    "page",
    "page --heat",
    "metrics --by aoi",
    "timeline",
    "transitions",
    "emine",
    "check emine",
    "outliers",
    "longest --support 75",
    "page --method sta --support 75",
    "mds",
    "groups",
};

static void set_value(GHashTable *values, const char *name, const char *suffix, const char *text)
{
    if (text)
        g_hash_table_insert(values, g_strconcat(name, suffix, NULL), g_strdup(text));
}

static void read_fields(const View *view, GHashTable *values)
{
    g_autoptr(Document) document = document_new(MEDIUM_JSON, 0, 0, false);
    view_build_document(view, document);
    for (guint i = 0; i < document->blocks->len; i++) {
        const Block *block = document->blocks->pdata[i];
        if (block->kind == BLOCK_FIELD &&
            (block->field.kind == DATUM_TEXT || block->field.kind == DATUM_NUMBER ||
             (block->field.kind == DATUM_BOOLEAN && block->field.number != 0)))
            set_value(values, block->field.key, "",
                      datum_format(&block->field, DECIMALS_AUTO, &document->arena));
    }
}

/* A report names files without their directories. */
static char *format_option(const Param *param, const char *text)
{
    g_autofree char *value = param->type == PARAM_FILE ? g_path_get_basename(text) : g_strdup(text);
    return g_strconcat(param->name, *value ? " " : "", value, NULL);
}

/* Returns the command inside any `each`, or NULL. */
static const Command *read_arguments(const Session *session, const char *line, ReportItem *item)
{
    GHashTable *values = item->values;
    g_auto(TokenList) tokens = tokenize_command(line, 0);
    g_autoptr(GArray) words = g_array_new(false, false, sizeof(Token));
    g_autoptr(GArray) arguments = g_array_new(false, false, sizeof(Argument));
    g_autoptr(GString) each = g_string_new(NULL);
    const Token *word = (const Token *)tokens.words->data, *end = word + tokens.words->len;
    for (; end - word > 2 && g_str_equal(word->text, "each"); word += 2)
        g_string_append_printf(each, "%s%s", each->len ? " and " : "", word[1].text);
    set_value(values, "each", "", each->len ? each->str : NULL);
    g_array_append_vals(words, word, end - word);
    const Command *command = command_find(session, word->text, NULL);
    if (!command || !parse_arguments(command, words, arguments, NULL))
        return NULL;
    for (const Param *param = command->params; param && param->name; param++)
        set_value(values, param->name, "", param->default_value);
    for (guint i = 0; i < arguments->len; i++) {
        const Argument *argument = &g_array_index(arguments, Argument, i);
        const ParamType type = argument->param->type;
        g_autofree char *number = g_strdup_printf("%g", argument->value.number);
        const char *text = type == PARAM_FLAG      ? ""
                           : type == PARAM_PERCENT ? number
                                                   : argument->value.text;
        set_value(values, argument->param->name, "", text);
        set_value(values, argument->param->name, "!", text);
        if (*argument->param->name == '-')
            g_ptr_array_add(item->options, format_option(argument->param, text));
    }
    return command;
}

/* How a measure was scaled, as a clause of the Methods. */
static void describe_scaling(GHashTable *values)
{
    const char *quantity = g_hash_table_lookup(values, "quantity");
    const char *order = g_hash_table_lookup(values, "--by!");
    const bool is_relative = g_strcmp0(g_hash_table_lookup(values, "--measure"), "normalised") == 0;
    if (quantity && g_str_has_prefix(quantity, "1 - "))
        set_value(values, "scaling", "", ", normalised and subtracted from 1");
    else if (!is_relative &&
             (quantity ? g_str_has_suffix(quantity, "longer length")
                       : g_strcmp0(order ? order : g_hash_table_lookup(values, "merge-by"),
                                   "similarity") == 0))
        set_value(values, "scaling", "", " divided by the longer length");
}

/* Takes the view. */
static void add_item(const Session *session, ReportView *report, View *view)
{
    ReportItem item = {view, view->command,
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       .options = g_ptr_array_new_with_free_func(g_free)};
    item.cohort = view->study ? cohort_new(view->study, COHORT_EVERYONE, NULL) : NULL;
    if (!item.cohort)
        item.cohort = cohort_ref(view->cohort ? view->cohort : report->base.cohort);
    const Study *study = item.cohort->study;
    for (int i = 0; i < SETTING_COUNT; i++)
        set_value(item.values, settings[i].name, "", study->settings[i].text);
    const Command *command = read_arguments(session, view->line, &item);
    item.command = command ? command->name : item.command;
    read_fields(view, item.values);
    describe_scaling(item.values);
    const char *percent = g_hash_table_lookup(item.values, "percent");
    set_value(item.values, "partial_support", "", g_strcmp0(percent, "100") == 0 ? NULL : percent);
    g_array_append_val(report->items, item);
    provenance_add_study(&report->provenance, study);
}

/* Listings of the data, and what has a section of its own, are not results. */
static bool is_reported(const Session *session, const View *view)
{
    const Command *command = command_find(session, view->command, NULL);
    return command->effect == EFFECT_NONE && !g_str_equal(command->name, "quality") &&
           (command->topic != TOPIC_DATA || g_str_equal(command->name, "each"));
}

static void add_analyses(Session *session, ReportView *report)
{
    for (guint i = 0; i < session->analyses->len; i++) {
        View *view = session->analyses->pdata[i];
        if (!is_reported(session, view))
            continue;
        /* A stepper shows one step; computed again without a screen, it shows its result. */
        const bool is_stepper =
            g_str_equal(view->command, "emine") || g_str_equal(view->command, "dotplot");
        View *result = is_stepper
                           ? shell_evaluate(session, view->cohort->study, view->line, NULL, NULL)
                           : NULL;
        add_item(session, report, result ? result : view_ref(view));
    }
    const bool has_analyses = report->items->len > 0;
    for (size_t i = 0; !has_analyses && i < G_N_ELEMENTS(default_lines); i++) {
        if (report->base.cohort->set.count > MAX_RESAMPLED_SCANPATHS &&
            g_strv_contains((const char *[]){"check emine", "outliers", NULL}, default_lines[i]))
            continue;
        View *view = shell_evaluate(session, session->study, default_lines[i], NULL, NULL);
        if (!view)
            continue;
        add_item(session, report, view);
        const ReportItem *item = &g_array_index(report->items, ReportItem, report->items->len - 1);
        /* An empty path has nothing to check. */
        if (g_str_equal(item->command, "check") &&
            g_strcmp0(g_hash_table_lookup(item->values, "length"), "0") == 0)
            g_array_set_size(report->items, report->items->len - 1);
    }
}

static void add_study_file(const Session *session, const Study *opened, Provenance *provenance)
{
    const char *path = opened->file ? opened->file : "(recovered work)";
    bool is_changed = session_is_file_changed(session, path);
    for (guint i = 0; session->study->file && i < session->transcript->len; i++) {
        const TranscriptEntry *entry = session->transcript->pdata[i];
        is_changed |=
            g_str_has_prefix(entry->line, "save") && file_is_same(session->study->file, path);
    }
    const Source *source = opened->sources->len > 0 ? opened->sources->pdata[0] : NULL;
    provenance_add_file(provenance, path, "study file",
                        is_changed || !source ? 1 : source->read_time);
}

static void add_input_files(const Session *session, Provenance *provenance)
{
    GHashTableIter cost_files;
    g_hash_table_iter_init(&cost_files, session->cost_files);
    for (void *path; g_hash_table_iter_next(&cost_files, &path, NULL);)
        provenance_add_file(provenance, path, "substitution costs", 0);
    for (guint i = 0; i < session->transcript->len; i++) {
        const TranscriptEntry *entry = session->transcript->pdata[i];
        if (entry->opened)
            add_study_file(session, entry->opened, provenance);
        g_auto(TokenList) tokens = tokenize_command(entry->line, 0);
        for (guint word = 0; !entry->writes_file && word < tokens.words->len; word++)
            provenance_add_word(provenance, g_array_index(tokens.words, Token, word).text);
    }
}

/* Word by word, since a path may have been typed with quotes or backslashes. */
static const char *shorten_command_line(Provenance *provenance, const char *line)
{
    g_auto(TokenList) tokens = tokenize_command(line, 0);
    GString *shortened = g_string_new_len(line, tokens.stop);
    for (int i = (int)tokens.words->len - 1, end = tokens.stop; i >= 0; i--) {
        const Token *word = &g_array_index(tokens.words, Token, i);
        const char *text = provenance_shorten_paths(provenance, word->text, &provenance->arena);
        if (!g_str_equal(text, word->text)) {
            g_autofree char *replacement = word->quoted ? shell_quote(text) : g_strdup(text);
            g_string_insert(g_string_erase(shortened, word->start, end - word->start), word->start,
                            replacement);
        }
        end = word->start - 1;
    }
    return arena_adopt_text(&provenance->arena, g_string_free(shortened, false));
}

static void add_command_lines(const Session *session, ReportView *report)
{
    for (guint i = 0; i < session->transcript->len; i++) {
        const TranscriptEntry *entry = session->transcript->pdata[i];
        if (!entry->writes_file && !g_str_equal(entry->line, "report"))
            g_ptr_array_add(report->script,
                            g_strdup(shorten_command_line(&report->provenance, entry->line)));
    }
    g_ptr_array_add(report->script, g_strdup("report"));
    for (guint i = 0; i < report->items->len; i++) {
        ReportItem *item = &g_array_index(report->items, ReportItem, i);
        item->line = shorten_command_line(&report->provenance, item->view->line);
    }
}

static bool run_report(CommandContext *call, GError **error)
{
    Session *session = call->session;
    ReportView *report = report_view_new(call->cohort);
    g_autoptr(View) view = &report->base;
    provenance_add_study(&report->provenance, session->study);
    add_analyses(session, report);
    if (call->cohort->scanpaths[0].fixations)
        report->quality = shell_evaluate(session, session->study, "quality", NULL, NULL);
    add_input_files(session, &report->provenance);
    if (!provenance_finish(&report->provenance, call->job, error))
        return false;
    add_command_lines(session, report);
    report->methods = format_methods(report, &report->provenance.arena);
    return call_set_result(call, g_steal_pointer(&view));
}

const Command command_report = {
    .name = "report",
    .topic = TOPIC_WORKBENCH,
    .summary = "Gather the results into a report to hand on",
    .details =
        "It holds the analyses of this run, each as it was computed, or a standard set if there "
        "were none. `export FILE.html` then writes one printable page that needs no other file: "
        "the data and its quality, the exclusions and their reasons, a Methods paragraph with "
        "references, each result, and the script and file checksums that reproduce it.\n\n"
        "Files are named without their directories. Participants' names appear as they are in "
        "the data.",
    .examples = EXAMPLES("sample shop; report; export report.html",
                         "sample shop; page --heat; groups; report  # only these two results"),
    .needs = NEEDS_TRIALS,
    .run = run_report,
};
