/* The terminal's bytes, split into whole keys, pastes and mouse events.
 *
 * Curses' keypad mode stays off. The terminal then sends what it sends to a shell, which is what
 * the user's inputrc binds, and a key that terminfo does not list still arrives in one piece. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    EVENT_KEY, /* one character or escape sequence */
    EVENT_PASTE,
    EVENT_CLICK,
    EVENT_WHEEL,
} EventKind;

typedef struct {
    EventKind kind;
    const char *text; /* of a key or a paste; valid until the next call */
    int row, column;  /* of a click */
    int down;         /* of the wheel: 1 or -1 */
    /* The previous event, an Esc, was this one's first byte. An Esc is delivered after a very short
     * timeout, and taken back if a slow line then brings the rest of a sequence. */
    bool retracts_escape;
} InputEvent;

typedef struct InputDecoder InputDecoder;

InputDecoder *input_decoder_new(void);
void input_decoder_free(InputDecoder *decoder);

/* Times are in milliseconds, from any one clock. */
void input_decoder_add(InputDecoder *decoder, const char *bytes, size_t count, gint64 now);
bool input_decoder_next(InputDecoder *decoder, gint64 now, InputEvent *event);

/* When input_decoder_next() will give up on the rest of a key, or -1 if it awaits nothing. */
gint64 input_decoder_get_deadline(const InputDecoder *decoder);

/* Forgets all that was typed ahead. */
void input_decoder_discard(InputDecoder *decoder);
