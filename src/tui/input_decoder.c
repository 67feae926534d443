#include "tui/input_decoder.h"

#include <string.h>

#include "base/limits.h"

#define ESC '\033'
#define PASTE_START "\033[200~"
#define PASTE_END "\033[201~"

enum {
    ESCAPE_TIMEOUT = 5,       /* ms before an Esc is the key, not the start of a sequence */
    MAX_ESCAPE_TIMEOUT = 100, /* to which that rises on a line that splits sequences */
    SEQUENCE_TIMEOUT = 500,   /* ms for the rest of a sequence on a slow line */
    PASTE_TIMEOUT = 2000,     /* ms of silence that end a paste whose end was lost */
    SEQUENCE_MAX = 32,
    MOUSE_MODIFIERS = 4 | 8 | 16,
    MOUSE_WHEEL = 64,
};

struct InputDecoder {
    GString *bytes;
    size_t used; /* of the bytes */
    gint64 arrival;
    int escape_timeout;
    bool follows_escape; /* the last event was an Esc that timed out */
    bool retracts_escape;
    bool pasting;
    GString *text; /* the event's */
};

InputDecoder *input_decoder_new(void)
{
    InputDecoder *decoder = g_new0(InputDecoder, 1);
    decoder->bytes = g_string_new(NULL);
    decoder->text = g_string_new(NULL);
    decoder->escape_timeout = ESCAPE_TIMEOUT;
    return decoder;
}

void input_decoder_free(InputDecoder *decoder)
{
    g_string_free(decoder->bytes, TRUE);
    g_string_free(decoder->text, TRUE);
    g_free(decoder);
}

void input_decoder_add(InputDecoder *decoder, const char *bytes, size_t count, gint64 now)
{
    g_string_erase(decoder->bytes, 0, (gssize)decoder->used);
    decoder->used = 0;
    for (size_t i = 0; i < count; i++)
        if (bytes[i])
            g_string_append_c(decoder->bytes, bytes[i]);
    /* Nobody types two characters at once, so these are the rest of a sequence. */
    const gint64 delay = now - decoder->arrival;
    if (decoder->follows_escape && delay < SEQUENCE_TIMEOUT && decoder->bytes->len > 1 &&
        strchr("[O", *decoder->bytes->str)) {
        g_string_prepend_c(decoder->bytes, ESC);
        decoder->retracts_escape = true;
        decoder->escape_timeout = (int)MIN(2 * delay, MAX_ESCAPE_TIMEOUT);
    }
    decoder->follows_escape = false;
    decoder->arrival = now;
}

void input_decoder_discard(InputDecoder *decoder)
{
    decoder->used = decoder->bytes->len;
    decoder->follows_escape = decoder->retracts_escape = false;
    decoder->pasting = false;
}

gint64 input_decoder_get_deadline(const InputDecoder *decoder)
{
    const char *rest = decoder->bytes->str + decoder->used;
    if (decoder->pasting)
        return decoder->arrival + PASTE_TIMEOUT;
    if (!*rest)
        return -1;
    return decoder->arrival +
           (rest[0] == ESC && !rest[1] ? decoder->escape_timeout : SEQUENCE_TIMEOUT);
}

/* These give the length of the key that starts the text, or 0 if more of it is to come. */
static size_t get_character_length(const char *text)
{
    size_t length = (guchar)g_utf8_skip[(guchar)*text];
    for (size_t i = 1; i < length; i++)
        if ((text[i] & 0xc0) != 0x80)
            return text[i] ? i : 0;
    return length;
}

static size_t get_key_length(const char *text)
{
    if (text[0] != ESC)
        return get_character_length(text);
    if (text[1] != '[' && text[1] != 'O') /* Alt with a character, or Esc before another key */
        return !text[1] ? 0 : g_ascii_isprint(text[1]) || strchr("\b\177", text[1]) ? 2 : 1;

    /* Two old forms end otherwise: the Linux console's F keys, and X10 mouse reports. */
    size_t fixed = g_str_has_prefix(text, "\033[[") ? 4 : g_str_has_prefix(text, "\033[M") ? 6 : 0;
    if (fixed)
        return strnlen(text, fixed) == fixed ? fixed : 0;
    size_t end = 2;
    while (end < SEQUENCE_MAX && text[end] >= '0' && text[end] <= '?')
        end++;
    return !text[end] ? 0 : g_ascii_isprint(text[end]) ? end + 1 : end;
}

/* A button press, in either encoding. Anything else stays a key, which nothing is bound to. */
static void decode_mouse(const char *text, InputEvent *event)
{
    int report[3]; /* button, column, row */
    if (g_str_has_prefix(text, "\033[M") && strlen(text) == 6) {
        for (int i = 0; i < 3; i++)
            report[i] = (unsigned char)text[3 + i] - ' ';
    } else if (g_str_has_prefix(text, "\033[<") && g_str_has_suffix(text, "M")) {
        g_auto(GStrv) numbers = g_strsplit(text + 3, ";", -1);
        if (g_strv_length(numbers) != 3)
            return;
        for (int i = 0; i < 3; i++)
            report[i] = (int)(g_ascii_strtoull(numbers[i], NULL, 10) & G_MAXUINT16);
    } else {
        return;
    }
    int button = report[0] & ~MOUSE_MODIFIERS;
    if (button == 0)
        *event = (InputEvent){EVENT_CLICK, .column = report[1] - 1, .row = report[2] - 1};
    else if (button == MOUSE_WHEEL || button == MOUSE_WHEEL + 1)
        *event = (InputEvent){EVENT_WHEEL, .down = button == MOUSE_WHEEL ? -1 : 1};
}

/* Keeps one byte past the limit, so that the receiver can tell that there was too much. */
static bool finish_paste(InputDecoder *decoder, bool late, InputEvent *event)
{
    const char *rest = decoder->bytes->str + decoder->used;
    const char *end = strstr(rest, PASTE_END);
    size_t length = end ? (size_t)(end - rest) : strlen(rest);
    if (!end && !late)
        length -= MIN(length, strlen(PASTE_END)); /* the end mark may be half here */
    g_string_append_len(decoder->text, rest,
                        (gssize)MIN(length, LIMIT_LINE_BYTES + 1 - decoder->text->len));
    decoder->used += length + (end ? strlen(PASTE_END) : 0);
    decoder->pasting = !end && !late;
    *event = (InputEvent){EVENT_PASTE, .text = decoder->text->str};
    return !decoder->pasting;
}

static bool decode_event(InputDecoder *decoder, gint64 now, InputEvent *event)
{
    bool late = now >= input_decoder_get_deadline(decoder);
    if (decoder->pasting)
        return finish_paste(decoder, late, event);

    const char *rest = decoder->bytes->str + decoder->used;
    size_t length = *rest ? get_key_length(rest) : 0;
    if (length == 0 && late && *rest) {
        length = strlen(rest);
        decoder->follows_escape = length == 1 && *rest == ESC;
    }
    if (length == 0)
        return false;
    decoder->used += length;
    g_string_append_len(g_string_truncate(decoder->text, 0), rest, (gssize)length);

    if (g_str_equal(decoder->text->str, PASTE_START)) {
        decoder->pasting = true;
        g_string_truncate(decoder->text, 0);
        return finish_paste(decoder, false, event);
    }
    *event = (InputEvent){EVENT_KEY, .text = decoder->text->str};
    decode_mouse(decoder->text->str, event);
    return true;
}

bool input_decoder_next(InputDecoder *decoder, gint64 now, InputEvent *event)
{
    if (!decode_event(decoder, now, event))
        return false;
    event->retracts_escape = decoder->retracts_escape;
    decoder->retracts_escape = false;
    return true;
}
