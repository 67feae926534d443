/* The values of one attribute, and the join that finds a trial's. */
#pragma once

#include "study/study.h"

Attribute *attribute_new(const char *name);

/* With the signatures that GPtrArray takes. A copy shares the values until either changes. */
void *attribute_copy(const void *attribute, void *unused);
void attribute_free(void *attribute);

/* `value->trial` counts from 1 over the whole study. */
void attribute_set_value(Attribute *attribute, const AttributeValue *value);

/* The most specific key wins, and an exact id before an alias. The result is interned, or NULL. */
const char *attribute_get_value(const Attribute *attribute, const TrialIndex *trial_index,
                                int trial);

bool attribute_is_numeric(const Attribute *attribute);

/* Of AttributeValue, all that were set: the keyed ones in order of their keys, then by trial. */
GArray *attribute_list_values(const Attribute *attribute);

/* A finite number with a decimal point and no leading zero. */
bool attribute_parse_number(const char *value, double *number);

/* Adds the values of a source that is about to join the study, its trials at `first_trial`. */
void study_add_source_attributes(Study *study, const Source *source, int first_trial);

/* A short digest of every trial's value, for study files. Valid until the next call or change. */
const char *attribute_get_fingerprint(const Attribute *attribute, const Study *study);
