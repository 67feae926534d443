#include "base/file.h"
#include "session/command.h"
#include "study_file/study_file.h"

static char *add_extension(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    bool bare = !strchr(name, '.') && !g_file_test(path, G_FILE_TEST_EXISTS);
    return g_strconcat(path, bare ? ".yaml" : "", NULL);
}

static bool run_save(CommandContext *call, GError **error)
{
    const Study *study = call->session->study;
    if (study->sources->len == 0)
        return study_expect_data(study, error);
    if (!call_has(call, "FILE") && !study->file)
        return set_error(error, "This study has no file yet. Give it one: `save study.yaml`.");
    g_autofree char *path =
        add_extension(call_has(call, "FILE") ? call_get_text(call, "FILE") : study->file);
    if (!session_check_writable(call->session, path, error))
        return false;
    const bool is_own = study->file && file_is_same(study->file, path);
    const bool is_forced = call_has(call, "--force");
    bool is_yaml = file_has_extension(path, ".yaml") || file_has_extension(path, ".yml");
    if (!is_yaml)
        return set_error(error,
                         "A study is saved as YAML, so its name ends in .yaml. To write a result "
                         "instead, type `export %s`.",
                         path);
    if (is_own && !is_forced && session_is_file_changed(call->session, path))
        return set_error(error,
                         "Something else has changed %s since it was opened or saved here. Save "
                         "under another name, or add `--force` to replace it.",
                         path);
    if (!study_file_save(study, path, is_own || is_forced, call->job, error))
        return false;
    session_mark_saved(call->session, path);
    return call_set_message(call, "Saved the study as %s. `load` opens it again.", path);
}

const Command command_save = {
    .name = "save",
    .topic = TOPIC_WORKBENCH,
    .summary = "Save the study, to get the same results later",
    .details =
        "The file holds the AoIs, groups, exclusions, offsets, settings and typed paths. It names "
        "the data "
        "files relative to itself, so move or share them together. Data that was piped in is "
        "written into it, and captured web pages into a directory beside it.\n\n"
        "Alone, `save` writes to the study's own file again, unless something else has changed it "
        "meanwhile. Any other file is replaced only with "
        "`--force`, and a data file never. For a result or a figure, see `export`.",
    .params =
        PARAMS({"FILE", PARAM_FILE, "A name that ends in .yaml", .optional = true}, FORCE_OPTION),
    .examples = EXAMPLES("drop S3; save study.yaml"),
    .effect = EFFECT_WRITES_FILE,
    .run = run_save,
};
