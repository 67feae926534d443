/* Sources written out inside a study file: typed paths, AoIs, and data that has no file. */
#pragma once

#include "base/yaml_node.h"
#include "study/source.h"
#include "study_file/yaml_writer.h"

/* Fills the source from an entry of the list under `sources:`. */
bool inline_source_read(Source *source, const YamlNode *entry, Job *job, GError **error);

/* Writes the keys of such an entry. Attributes are left to the study, which holds them all. */
void inline_source_write(Emitter *out, const Source *source);

/* One item of the list under `aois:`. */
void write_region(Emitter *out, const Region *region);
