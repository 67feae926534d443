/* Study files: a study as YAML, with its data files named relative to it. */
#pragma once

#include <stdio.h>

#include "base/job.h"
#include "base/yaml_node.h"
#include "study/alphabet.h"
#include "study/study.h"

#define STUDY_FILE_KEY "emine-study" /* its value is the format's version */

enum {
    STUDY_FILE_VERSION = 2,
};

bool study_file_recognise(const YamlNode *root);

/* Reads the study and its data files. `root` is the tree of the file that it names. Sentences on
 * files that have changed since it was saved are appended to `notices`, which then owns them. */
Study *study_file_read(const YamlNode *root, Job *job, GPtrArray *notices, GError **error);

/* A compiled-in study, such as "samples/shop.yaml". */
Study *study_file_read_asset(const char *name, GError **error);

/* Atomic. An existing file is an error unless `replace`. Captured pages go into the directory
 * STEM.captures beside it. */
bool study_file_save(const Study *study, const char *path, bool replace, Job *job, GError **error);

/* The same without a job. */
bool study_file_write(const Study *study, const char *path, bool replace, GError **error);

/* The directory that a study file's paths start from. */
char *study_file_get_directory(const char *path);

/* An AoI file of every stimulus and level, under the names that they now go by. */
void aois_write_yaml(const Study *study, FILE *file);
