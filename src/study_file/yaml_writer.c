#include "study_file/yaml_writer.h"

#include <math.h>
#include <string.h>
#include <yaml.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

struct Emitter {
    yaml_emitter_t yaml;
    FILE *file;
    Job *job;
    bool is_cancelled;
    guint64 maps; /* a bit for each open collection, the innermost lowest */
    long nodes, bytes;
    char *bad_text; /* the first that is not UTF-8 */
    bool failed;
};

static int write_bytes(void *context, unsigned char *bytes, size_t size)
{
    Emitter *out = context;
    out->bytes += (long)size;
    return fwrite(bytes, 1, size, out->file) == size;
}

static bool is_too_large(const Emitter *out)
{
    return out->nodes > LIMIT_YAML_NODES || out->bytes > LIMIT_YAML_BYTES - BUFSIZ;
}

static void send_event(Emitter *out, yaml_event_t *event)
{
    if (out->failed || is_too_large(out))
        yaml_event_delete(event);
    else
        out->failed = !yaml_emitter_emit(&out->yaml, event);
}

/* Whether a YAML 1.1 or 1.2 reader might take it for a null, a boolean, a number or a date. */
static bool needs_quotes(const char *text)
{
    static const char *const keywords[] = {"",     "~",    "=",     "<<",    "y",    "n",
                                           "yes",  "no",   "on",    "off",   "true", "false",
                                           "null", ".inf", "+.inf", "-.inf", ".nan"};
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (g_ascii_strcasecmp(text, keywords[i]) == 0)
            return true;
    return strchr("0123456789+-.", *text) &&
           !text[strspn(text, "0123456789abcdefABCDEFxotTZ+-._:, ")];
}

static void send_scalar(Emitter *out, const char *text, bool is_quoted)
{
    yaml_event_t event;
    out->nodes++;
    if (yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text, -1, true, true,
                                     is_quoted ? YAML_SINGLE_QUOTED_SCALAR_STYLE
                                               : YAML_ANY_SCALAR_STYLE))
        send_event(out, &event);
    else if (!out->bad_text)
        out->bad_text = text_make_printable(text);
}

Emitter *emitter_start(FILE *file, Job *job)
{
    Emitter *out = g_new0(Emitter, 1);
    out->file = file;
    out->job = job;
    yaml_emitter_initialize(&out->yaml);
    yaml_emitter_set_output(&out->yaml, write_bytes, out);
    yaml_emitter_set_unicode(&out->yaml, true);
    yaml_emitter_set_width(&out->yaml, -1);
    yaml_event_t event;
    yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING);
    send_event(out, &event);
    yaml_document_start_event_initialize(&event, NULL, NULL, NULL, true);
    send_event(out, &event);
    emit_open(out, NULL, EMIT_MAP);
    return out;
}

bool emitter_continue(Emitter *out, double fraction)
{
    out->is_cancelled |= !job_continue(out->job, "Saving", fraction);
    return !out->is_cancelled && !out->failed && !is_too_large(out);
}

bool emitter_finish(Emitter *out, GError **error)
{
    emit_close(out);
    yaml_event_t event;
    yaml_document_end_event_initialize(&event, true);
    send_event(out, &event);
    yaml_stream_end_event_initialize(&event);
    send_event(out, &event);

    bool written = !out->is_cancelled && !out->bad_text && !is_too_large(out) && !out->failed;
    if (out->is_cancelled)
        set_cancelled_error(error);
    else if (out->bad_text)
        set_error(error, "The name '%s' is not UTF-8, so it cannot be saved.", out->bad_text);
    else if (is_too_large(out))
        set_error(error,
                  "This is more than a study file can hold. Put the piped data in a file and "
                  "`load` that; the study then needs only its name.");
    else if (out->failed)
        set_error(error, "The YAML could not be written: %s.", out->yaml.problem);
    yaml_emitter_delete(&out->yaml);
    g_free(out->bad_text);
    g_free(out);
    return written;
}

static void send_key(Emitter *out, const char *key)
{
    if (key)
        send_scalar(out, key, needs_quotes(key));
}

void emit_text(Emitter *out, const char *key, const char *text)
{
    if (!text)
        return;
    send_key(out, key);
    send_scalar(out, text, needs_quotes(text));
}

void emit_literal(Emitter *out, const char *key, const char *text)
{
    if (!text)
        return;
    send_key(out, key);
    send_scalar(out, text, false);
}

void emit_numbers(Emitter *out, const char *key, const double *numbers, int count)
{
    emit_open(out, key, EMIT_INLINE_LIST);
    for (int i = 0; i < count; i++)
        emit_number(out, NULL, numbers[i]);
    emit_close(out);
}

void emit_number(Emitter *out, const char *key, double number)
{
    if (number >= 1 && number < 1e15 &&
        number == floor(number)) { /* most are, and printf is slow */
        emit_literal(out, key, format_fixed_point((char[FIXED_POINT_SIZE]){0}, number, 0));
        return;
    }
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", number), NULL) != number)
        g_ascii_dtostr(text, sizeof text, number);
    emit_literal(out, key, isfinite(number) ? text : "null");
}

void emit_open(Emitter *out, const char *key, Collection collection)
{
    send_key(out, key);
    bool map = collection == EMIT_MAP || collection == EMIT_INLINE_MAP;
    bool block = collection == EMIT_MAP || collection == EMIT_LIST;
    yaml_event_t event;
    if (map)
        yaml_mapping_start_event_initialize(
            &event, NULL, NULL, true, block ? YAML_BLOCK_MAPPING_STYLE : YAML_FLOW_MAPPING_STYLE);
    else
        yaml_sequence_start_event_initialize(
            &event, NULL, NULL, true, block ? YAML_BLOCK_SEQUENCE_STYLE : YAML_FLOW_SEQUENCE_STYLE);
    out->maps = out->maps << 1 | map;
    out->nodes++;
    send_event(out, &event);
}

void emit_close(Emitter *out)
{
    yaml_event_t event;
    if (out->maps & 1)
        yaml_mapping_end_event_initialize(&event);
    else
        yaml_sequence_end_event_initialize(&event);
    out->maps >>= 1;
    send_event(out, &event);
}
