/* What the files that read and write the sections of a study file share. */
#pragma once

#include "base/job.h"
#include "base/yaml_node.h"
#include "study/study.h"
#include "study_file/yaml_writer.h"

typedef struct {
    Study *study;
    char *directory;
    bool builtin; /* its files are compiled-in assets */
    Job *job;
    GPtrArray *notices;
    GPtrArray *source_attributes; /* of Attribute: those that the sources gave, or NULL */
    GHashTable *trials_by_name;   /* "NAME\nSTIMULUS" -> index plus 1; NULL until needed */
} StudyReader;

typedef struct {
    const Study *study;
    const char *directory;         /* the study file's, with links resolved */
    const char *capture_directory; /* relative to that */
    Job *job;
} StudyWriter;

/* sections.c */

void add_reader_notice(StudyReader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The map's child with this key, or NULL. It is an error if it is there but of another kind. */
bool yaml_node_get_optional(const YamlNode *map, const char *key, YamlNodeKind kind,
                            const YamlNode **child, GError **error);
/* Checks every child. `parent` may be NULL. */
bool expect_texts(const YamlNode *parent, GError **error);
bool read_numbers(const YamlNode *list, double *numbers, int count, GError **error);

/* A path in the study file, as a path from the working directory. */
char *resolve_path(const StudyReader *reader, const char *path);
/* Absolute, with links resolved if it exists. */
char *resolve_directory(const char *directory);
/* Writes the file's path from the study file. */
void write_path(Emitter *out, const StudyWriter *writer, const char *key, const char *file);

/* So that saving twice gives the same file. The keys are borrowed. */
GPtrArray *list_sorted_keys(GHashTable *table);

/* Each read function below takes one item of its section. */

/* stimulus_sections.c */

bool read_image(StudyReader *reader, const YamlNode *node, GError **error);
bool read_capture(StudyReader *reader, const YamlNode *node, GError **error);
bool read_stimulus_placement(StudyReader *reader, const YamlNode *node, GError **error);
bool store_captures(const StudyWriter *writer, GError **error);
void write_stimulus_setups(Emitter *out, const StudyWriter *writer);

/* A NULL node is an unknown placement, which is not written. */
bool read_placement(const YamlNode *node, Placement *placement, GError **error);
void write_placement(Emitter *out, const char *key, const Placement *placement);

/* attribute_section.c */

/* The section lists all the attributes, so those of the sources stay only where it says so. */
void set_aside_attributes(StudyReader *reader);
bool read_attribute(StudyReader *reader, const YamlNode *node, GError **error);
void write_attributes(Emitter *out, const Study *study);

/* trial_sections.c */

bool read_dropped(StudyReader *reader, const YamlNode *node, GError **error);
bool read_exclusion(StudyReader *reader, const YamlNode *node, GError **error);
bool read_offsets(StudyReader *reader, const YamlNode *node, GError **error);
void write_trial_states(Emitter *out, const Study *study);
