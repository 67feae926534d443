/* Writing YAML. A fault is remembered, and reported by emitter_finish(). */
#pragma once

#include <stdio.h>

#include "base/job.h"

typedef struct Emitter Emitter;

typedef enum {
    EMIT_MAP,
    EMIT_LIST,
    EMIT_INLINE_MAP,
    EMIT_INLINE_LIST,
} Collection;

/* Starts a document that is a map. */
Emitter *emitter_start(FILE *file, Job *job);

/* Reports progress; false once the job is cancelled or nothing more can be written. */
bool emitter_continue(Emitter *out, double fraction);

/* Ends it and frees the emitter. Fails if what was written could not be read again. */
bool emitter_finish(Emitter *out, GError **error);

/* Inside a list, keys are NULL. */
void emit_text(Emitter *out, const char *key, const char *text); /* NULL text writes nothing */
void emit_number(Emitter *out, const char *key, double number);  /* exactly; NAN is null */
void emit_numbers(Emitter *out, const char *key, const double *numbers, int count);
/* As emit_text(), but never quoted: for what is meant as a number or a boolean. */
void emit_literal(Emitter *out, const char *key, const char *text);
void emit_open(Emitter *out, const char *key, Collection collection);
void emit_close(Emitter *out);
