/* The writing half of study_file.h. */
#include "study_file/study_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "import/fingerprint.h"
#include "study/region_tree.h"
#include "study_file/inline_source.h"
#include "study_file/sections.h"

static void write_source(Emitter *out, const StudyWriter *writer, const Source *source)
{
    bool on_disk = source_is_on_disk(source);
    bool embedded = !on_disk || source->trials->len == 0;
    emit_open(out, NULL, EMIT_MAP);
    if (on_disk) {
        write_path(out, writer, embedded ? "from" : "file", source->file);
        if (*source->options) {
            emit_open(out, "options", EMIT_INLINE_LIST);
            for (char **option = source->options; *option; option++)
                emit_text(out, NULL, *option);
            emit_close(out);
        }
        emit_text(out, "fingerprint", source_get_fingerprint(source));
    } else {
        emit_text(out, "name", source->file);
    }
    if (embedded)
        inline_source_write(out, source);
    emit_close(out);
}

static void write_renames(Emitter *out, const Study *study)
{
    g_autoptr(GPtrArray) names = list_sorted_keys(study->renames);
    if (names->len == 0)
        return;
    emit_open(out, "rename", EMIT_MAP);
    for (guint i = 0; i < names->len; i++)
        emit_text(out, names->pdata[i], study_get_aoi_name(study, names->pdata[i]));
    emit_close(out);
}

/* Defaults are written too, so that a release with other defaults gives the same results. */
static void write_choices(Emitter *out, const Study *study)
{
    g_autofree char *grid = g_strdup_printf("%dx%d", study->grid_columns, study->grid_rows);
    emit_text(out, "stimulus", study->stimulus);
    emit_text(out, "grid", study->grid_columns > 0 ? grid : NULL);
    if (study->level > 0)
        emit_number(out, "level", study->level);
    emit_open(out, "settings", EMIT_MAP);
    for (int i = 0; i < SETTING_COUNT; i++) {
        const ParamType type = settings[i].type;
        const bool is_literal =
            type == PARAM_SWITCH || type == PARAM_NUMBER || type == PARAM_INTEGER;
        (is_literal ? emit_literal : emit_text)(out, settings[i].name, study->settings[i].text);
    }
    emit_close(out);
}

static bool write_study(FILE *file, const void *context, GError **error)
{
    const StudyWriter *writer = context;
    const Study *study = writer->study;
    if (!store_captures(writer, error))
        return false;
    fputs("# Open this study with `emine FILE`. Its format is in emine-formats(5).\n", file);
    Emitter *out = emitter_start(file, writer->job);
    emit_number(out, STUDY_FILE_KEY, STUDY_FILE_VERSION);
    write_choices(out, study);
    write_renames(out, study);
    write_stimulus_setups(out, writer);
    write_trial_states(out, study);
    write_attributes(out, study);
    emit_open(out, "sources", EMIT_LIST);
    for (guint i = 0; i < study->sources->len; i++)
        write_source(out, writer, study->sources->pdata[i]);
    emit_close(out);
    return emitter_finish(out, error);
}

bool study_file_write(const Study *study, const char *path, bool replace, GError **error)
{
    return study_file_save(study, path, replace, NULL, error);
}

bool study_file_save(const Study *study, const char *path, bool replace, Job *job, GError **error)
{
    g_autofree char *given_directory = study_file_get_directory(path);
    g_autofree char *directory = resolve_directory(given_directory);
    g_autofree char *stem = file_get_stem(path);
    g_autofree char *capture_directory = g_strconcat(stem, ".captures", NULL);
    return file_write(path, replace, write_study,
                      &(StudyWriter){study, directory, capture_directory, job}, error);
}

static void write_stimulus_aois(Emitter *out, const Study *study, int stimulus)
{
    g_autoptr(Study) selected = study_copy(study);
    const char *stimulus_name = study_get_trial_index(study)->stimuli->pdata[stimulus];
    study_set_stimulus(selected, stimulus_name, NULL);
    const Point screen = study_get_screen(selected);
    g_autoptr(RegionTree) tree = region_tree_new(study, stimulus_name, screen);
    const char *exported_name = get_stimulus_for_export(study, stimulus);
    g_autoptr(GHashTable) merged_names = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < tree->count; i++)
        if (g_hash_table_contains(study->renames, tree->nodes[i].region.name))
            g_hash_table_add(merged_names,
                             as_key(study_get_aoi_name(study, tree->nodes[i].region.name)));
    for (int i = 0; i < tree->count; i++) {
        Region region = region_tree_copy_region(tree, &tree->nodes[i]);
        const char *parent = region.parent ? study_get_aoi_name(study, region.parent) : NULL;
        region.name = study_get_aoi_name(study, region.name);
        region.parent = g_strcmp0(parent, region.name) != 0 ? parent : NULL;
        region.stimulus = exported_name;
        /* With their own labels or ids, the shapes of a merged AoI would be read as several. */
        if (g_hash_table_contains(merged_names, region.name))
            region.label = region.id = NULL;
        write_region(out, &region);
        g_free(region.points);
    }
}

void aois_write_yaml(const Study *study, FILE *file)
{
    const int stimulus_count = (int)study_get_trial_index(study)->stimuli->len;
    const bool is_shared = region_tree_is_shared(study);
    Emitter *out = emitter_start(file, NULL);
    emit_open(out, "aois", EMIT_LIST);
    for (int i = 0; i < stimulus_count && (i == 0 || !is_shared); i++)
        write_stimulus_aois(out, study, i);
    emit_close(out);
    emitter_finish(out, NULL);
}
