#include "base/file.h"
#include "base/text.h"
#include "commands/shared/load_files.h"
#include "import/options.h"
#include "study_file/study_file.h"

/* The file's tree if it is a study file. Whatever else is wrong with it, reading it will say. */
static YamlNode *load_study_tree(const char *path, Job *job)
{
    const bool is_yaml = file_has_extension(path, ".yaml") || file_has_extension(path, ".yml");
    g_autoptr(YamlNode) root = is_yaml ? yaml_node_read(path, job, NULL) : NULL;
    return root && study_file_recognise(root) ? g_steal_pointer(&root) : NULL;
}

static bool open_study(CommandContext *call, const YamlNode *root, GError **error)
{
    g_autoptr(GPtrArray) sentences = g_ptr_array_new_with_free_func(g_free);
    Study *study = study_file_read(root, call->job, sentences, error);
    if (!study)
        return false;
    const int count = study_get_trial_index(study)->count;
    g_ptr_array_insert(sentences, 0,
                       g_strdup_printf("Opened the study %s, with %d scanpath%s.", root->file,
                                       count, get_plural_suffix(count)));
    g_ptr_array_add(sentences, NULL);
    session_open_study(call->session, study);
    return report_loaded_files(call, (char **)sentences->pdata);
}

static bool run_load(CommandContext *call, GError **error)
{
    g_auto(GStrv) files = call_get_texts(call, "FILE");
    for (char **file = files; *file; file++) {
        g_autoptr(YamlNode) root = load_study_tree(*file, call->job);
        if (root && call->arguments->len > 1)
            return set_error(error,
                             "%s is a whole study, so `load` it alone. After that, `load --add "
                             "FILE` adds to it.",
                             *file);
        if (root)
            return open_study(call, root, error);
    }
    return load_files(call, (const char *const *)files, NULL, call_has(call, "--add"), error);
}

const Command command_load = {
    .name = "load",
    .topic = TOPIC_DATA,
    .summary = "Read scanpaths, exports, AoIs or a saved study",
    .details =
        "Give any mix of files and directories, as text, .xlsx or .gz: exports from Tobii, "
        "EyeLink, SMI, Gazepoint, Pupil Labs, iMotions, OGAMA, E-Prime, RealEye, Gorilla, jsPsych "
        "or BIDS; your own tables of fixations or raw gaze; AoI files; tables of participants, "
        "stimuli or trials; or strings with one scanpath a line (S1: ABCD). `load export.tsv "
        "aois.txt` is all that most studies need. Each file is identified by what is in it, and "
        "`load` says what it read and skipped.\n\n"
        "New scanpaths replace the study, and `undo` brings it back. AoIs and attributes join the "
        "data that is there. Every column that is constant within a trial becomes an attribute, "
        "and `--set phase=test` adds one.\n\n"
        "If a table's columns are not recognised, name them by heading or number: `load my.csv "
        "--participant Who --x GazeH --y GazeV --duration Dwell`. Where a file states no unit, "
        "`load` works it out and tells you; the unit options overrule it. Positions are from the "
        "top left unless `--origin` says otherwise.\n\n"
        "The manual page emine-formats(5) describes every format.",
    .params = PARAMS({"FILE", PARAM_FILE, "Files or directories", .repeats = true},
                     {"--add", PARAM_FLAG, "Keep the scanpaths that are there", .optional = true},
                     IMPORT_OPTIONS),
    .examples = EXAMPLES("save study.yaml; load study.yaml  # open a saved study"),
    .effect = EFFECT_CHANGES_STUDY,
    .run = run_load,
};
