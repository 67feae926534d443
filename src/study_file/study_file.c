/* Reading study files; study_writer.c writes them. */
#include "study_file/study_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "base/error.h"
#include "base/text.h"
#include "import/fingerprint.h"
#include "import/import.h"
#include "study_file/inline_source.h"
#include "study_file/sections.h"

bool study_file_recognise(const YamlNode *root)
{
    return yaml_node_get(root, STUDY_FILE_KEY);
}

static GStrv read_options(const YamlNode *entry, GError **error)
{
    const YamlNode *list;
    if (!yaml_node_get_optional(entry, "options", NODE_LIST, &list, error) ||
        !expect_texts(list, error))
        return NULL;
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    for (int i = 0; list && i < list->count; i++)
        g_strv_builder_add(options, list->children[i].text);
    return g_strv_builder_end(options);
}

static bool has_other_fingerprint(const Source *source, const YamlNode *entry)
{
    const char *saved = yaml_node_get_text(entry, "fingerprint");
    return saved && strcmp(saved, source_get_fingerprint(source)) != 0;
}

static Source *read_file(StudyReader *reader, const YamlNode *entry, const char *const *options,
                         GError **error)
{
    const YamlNode *file = yaml_node_get(entry, "file");
    if (!yaml_node_expect_keys(entry, "file|options|fingerprint", error) ||
        !yaml_node_expect(file, NODE_TEXT, error))
        return NULL;
    g_autofree char *path = resolve_path(reader, file->text);
    if (reader->builtin)
        return import_asset(path, options, error);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        yaml_node_set_error(
            file, error, "the data file %s is not there. Put it back, or correct this line.", path);
        return NULL;
    }
    Source *source = import_saved_file(path, options, reader->job, error);
    if (source && has_other_fingerprint(source, entry))
        add_reader_notice(reader,
                          "%s has changed since the study was saved, or this version reads it "
                          "differently, so results may differ.",
                          path);
    return source;
}

/* The study holds a copy of its AoIs and groups, so their file counts only while it is the same. */
static Source *read_origin(StudyReader *reader, const Source *copy, const YamlNode *entry)
{
    bool present = g_file_test(copy->file, G_FILE_TEST_IS_REGULAR);
    g_autoptr(Source) origin =
        present
            ? import_saved_file(copy->file, (const char *const *)copy->options, reader->job, NULL)
            : NULL;
    if (origin && !has_other_fingerprint(origin, entry))
        return g_steal_pointer(&origin);
    add_reader_notice(reader,
                      "%s has %s since the study was saved. The study uses the %s "
                      "that it was saved with.",
                      copy->file, present ? "changed" : "gone",
                      copy->regions->len > 0 ? "AoIs" : "groups");
    return NULL;
}

static Source *read_embedded(StudyReader *reader, const YamlNode *entry, GStrv options,
                             GError **error)
{
    const YamlNode *from, *name;
    if (!yaml_node_expect_keys(
            entry,
            "file|from|name|options|fingerprint|format|screen|units|marks|stimuli|"
            "scanpaths|aois",
            error) ||
        !yaml_node_get_optional(entry, "from", NODE_TEXT, &from, error) ||
        !yaml_node_get_optional(entry, "name", NODE_TEXT, &name, error))
        return NULL;
    g_autofree char *path = from ? resolve_path(reader, from->text) : NULL;
    g_autoptr(Source) source = source_new(name ? name->text : path);
    source->builtin = name;
    g_strfreev(source->options);
    source->options = g_strdupv(options);
    if (!inline_source_read(source, entry, reader->job, error))
        return NULL;
    Source *origin = from && !name ? read_origin(reader, source, entry) : NULL;
    return origin ? origin : g_steal_pointer(&source);
}

static bool read_source(StudyReader *reader, const YamlNode *entry, GError **error)
{
    g_auto(GStrv) options = read_options(entry, error);
    if (!options)
        return false;
    g_autoptr(Source) source = yaml_node_get(entry, "file")
                                   ? read_file(reader, entry, (const char *const *)options, error)
                                   : read_embedded(reader, entry, options, error);
    return source &&
           (study_add_source(reader->study, source, error) || yaml_node_prefix_error(entry, error));
}

static bool read_setting(StudyReader *reader, const YamlNode *node, GError **error)
{
    const char *names[SETTING_COUNT];
    for (Setting i = 0; i < SETTING_COUNT; i++) {
        names[i] = settings[i].name;
        if (strcmp(node->key, names[i]) == 0) {
            bool set = study_set_setting(reader->study, i, node->text, error);
            reader->study->from_file[i] = true;
            return set || yaml_node_prefix_error(node, error);
        }
    }
    set_unknown_name_error(error, "setting", node->key, names, SETTING_COUNT);
    return yaml_node_prefix_error(node, error);
}

static bool read_rename(StudyReader *reader, const YamlNode *node, GError **error)
{
    if (!*node->text)
        return yaml_node_set_error(node, error, "%s needs a new name.", node->key);
    g_hash_table_insert(reader->study->renames, as_key(g_intern_string(node->key)),
                        as_key(g_intern_string(node->text)));
    return true;
}

static const struct {
    const char *key;
    YamlNodeKind kind, item_kind;
    bool (*read)(StudyReader *reader, const YamlNode *item, GError **error);
} sections[] = {
    {"settings", NODE_MAP, NODE_TEXT, read_setting},
    {"sources", NODE_LIST, NODE_MAP, read_source},
    {"rename", NODE_MAP, NODE_TEXT, read_rename},
    {"captures", NODE_MAP, NODE_MAP, read_capture},
    {"images", NODE_MAP, NODE_TEXT, read_image},
    {"placements", NODE_MAP, NODE_MAP, read_stimulus_placement},
    {"groups", NODE_MAP, NODE_MAP, read_attribute},
    {"dropped", NODE_MAP, NODE_LIST, read_dropped},
    {"exclusions", NODE_LIST, NODE_MAP, read_exclusion},
    {"offsets", NODE_MAP, NODE_MAP, read_offsets},
};

static bool read_sections(StudyReader *reader, const YamlNode *root, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        const YamlNode *section;
        if (!yaml_node_get_optional(root, sections[i].key, sections[i].kind, &section, error))
            return false;
        if (section && sections[i].read == read_attribute)
            set_aside_attributes(reader);
        for (int j = 0; section && j < section->count; j++)
            if (!yaml_node_expect(&section->children[j], sections[i].item_kind, error) ||
                !sections[i].read(reader, &section->children[j], error))
                return false;
    }
    return true;
}

static bool read_value(const YamlNode *root, const Param *param, ParamValue *value, GError **error)
{
    const YamlNode *node;
    *value = (ParamValue){0};
    return yaml_node_get_optional(root, param->name, NODE_TEXT, &node, error) &&
           (!node || param_parse(param, node->text, value, error) ||
            yaml_node_prefix_error(node, error));
}

static bool read_choices(StudyReader *reader, const YamlNode *root, GError **error)
{
    ParamValue stimulus, selection, level, grid;
    if (!read_value(root, &(Param){.name = "stimulus"}, &stimulus, error) ||
        !read_value(root, &(Param){.name = "selection"}, &selection, error) ||
        !read_value(root, &(Param){"level", PARAM_INTEGER, .max = G_MAXINT}, &level, error) ||
        !read_value(root, &(Param){"grid", PARAM_SIZE, .min = 1, .max = G_MAXINT}, &grid, error))
        return false;
    Study *study = reader->study;
    study->selection = selection.text;
    study_set_level(study, (int)level.number);
    if (!study_set_grid(study, (int)grid.number, (int)grid.second, error))
        return yaml_node_prefix_error(yaml_node_get(root, "grid"), error);
    if (stimulus.text && !study_set_stimulus(study, stimulus.text, NULL))
        add_reader_notice(reader,
                          "The study's stimulus, %s, is not in "
                          "its data.",
                          stimulus.text);
    return true;
}

static bool check_version(const YamlNode *root, GError **error)
{
    ParamValue version;
    const Param param = {STUDY_FILE_KEY, PARAM_INTEGER, .min = 1, .max = G_MAXINT};
    if (!read_value(root, &param, &version, error))
        return false;
    return version.number <= STUDY_FILE_VERSION ||
           yaml_node_set_error(
               yaml_node_get(root, STUDY_FILE_KEY), error,
               "this study is in format %s, and this emine reads only up to format %d. "
               "Install a newer emine to open it.",
               version.text, STUDY_FILE_VERSION);
}

static Study *read_study(StudyReader *reader, const YamlNode *root, GError **error)
{
    g_autoptr(Study) study = reader->study = study_new();
    bool read =
        check_version(root, error) &&
        yaml_node_expect_keys(
            root,
            STUDY_FILE_KEY "|sources|stimulus|level|grid|settings|rename|"
                           "captures|images|placements|groups|selection|dropped|exclusions|offsets",
            error) &&
        read_sections(reader, root, error) && read_choices(reader, root, error);
    g_clear_pointer(&reader->source_attributes, g_ptr_array_unref);
    g_clear_pointer(&reader->trials_by_name, g_hash_table_unref);
    return read ? g_steal_pointer(&study) : NULL;
}

char *study_file_get_directory(const char *path)
{
    g_autofree char *target =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? realpath(path, NULL) : NULL;
    return g_path_get_dirname(target ? target : path);
}

Study *study_file_read(const YamlNode *root, Job *job, GPtrArray *notices, GError **error)
{
    g_autofree char *directory = study_file_get_directory(root->file);
    Study *study = read_study(
        &(StudyReader){.directory = directory, .job = job, .notices = notices}, root, error);
    if (study)
        study->file = g_intern_string(root->file);
    return study;
}

Study *study_file_read_asset(const char *name, GError **error)
{
    const Asset *asset = asset_find(name);
    g_autoptr(YamlNode) root = yaml_node_parse(name, asset->data, asset->size, error);
    g_autofree char *directory = g_path_get_dirname(name);
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    return root ? read_study(
                      &(StudyReader){.directory = directory, .builtin = true, .notices = notices},
                      root, error)
                : NULL;
}
