/* A file as a stream of UTF-8 lines, whatever its container. It may be a pipe; the first lines
 * are kept, so that the format can be identified before it is read.
 *
 * The first error ends the stream and stays in `error`. Readers need not propagate errors. */
#pragma once

#include "import/stream/workbook.h"

/* What a file's numbers have shown of the point, or of the comma. */
typedef struct {
    bool is_confirmed;   /* some number can only have it before decimals */
    long ambiguous_line; /* the first where it could mark thousands instead */
    guint64 ambiguous_columns;
} DecimalMark;

typedef struct {
    const char *name;
    GPtrArray *head; /* the first lines; line_reader_next() returns them too */
    long line;       /* the number of the line last returned */
    size_t length;   /* and its length */
    GError *error;
    Job *job;
    char decimal;       /* '.' or ',' if the user has said which, else 0 */
    Workbook *workbook; /* if the file is one */

    DecimalMark marks[2];    /* point, comma */
    guint64 column;          /* a bit for the one being read, if the file has columns */
    guint64 integer_columns; /* those that have had a number without a mark, other than 0 */
    GStringChunk *texts;
    FILE *file;
    char *memory; /* what `file` reads, if that is not on disk */
    ByteStream *stream;
    GString *buffer;
    size_t offset; /* in `buffer`, of the bytes not yet returned */
    bool unquotes_lines;
    long line_count;
    gint64 file_size; /* 0 if unknown */
    gint64 bytes_read;
    double progress; /* through the file, from 0 to 1 */
} LineReader;

typedef struct {
    const char *path; /* "-" is standard input */
    const char *data; /* the contents, if they are not to be read from `path` */
    size_t size;
    const char *encoding; /* NULL is UTF-8; a byte-order mark overrides it */
    const char *sheet;    /* of a workbook; NULL is the first */
} InputSpec;

bool encoding_is_utf8(const char *encoding);

/* Never NULL. Continue with line_reader_read_head(), or else line_reader_next_block(). */
LineReader *line_reader_open(const InputSpec *spec, Job *job);
void line_reader_free(LineReader *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LineReader, line_reader_free)

/* Before anything has been read: the first block of the text, without leading white space. */
const char *line_reader_peek(const LineReader *input);

/* The next bytes, or NULL. They are valid until the next call. */
const char *line_reader_next_block(LineReader *input, size_t *size);

void line_reader_read_head(LineReader *input);

/* The next line without its terminator, or NULL. It is writable, and valid until the next call. */
char *line_reader_next(LineReader *input);

/* The buffered bytes from the next line on, for a caller that finds the line's end itself and then
 * calls line_reader_skip(). `size` is 0 if that line must come from line_reader_next(). */
static inline char *line_reader_get_unread(const LineReader *input, size_t *size)
{
    const bool is_raw = !input->error && input->line >= input->head->len && !input->unquotes_lines;
    *size = is_raw ? input->buffer->len - input->offset : 0;
    return input->buffer->str + input->offset;
}

/* Moves past one line of `size` bytes, its terminator included. */
static inline void line_reader_skip(LineReader *input, size_t size)
{
    input->offset += size;
    input->line++;
    input->line_count++;
}

/* Reports progress; false once there is an error, or the job is cancelled. */
bool line_reader_continue(LineReader *input);

/* An error at the current line; for the whole file; or one that says only that the file is not
 * data of a known kind, so that a directory can skip it. All return false. */
bool line_reader_set_error(LineReader *input, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool line_reader_set_file_error(LineReader *input, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool line_reader_mark_unrecognised(LineReader *input, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define INPUT_UNRECOGNISED g_quark_from_static_string("emine-unrecognised")

/* Takes `cause`, which may be NULL, as an error for the whole file. */
void line_reader_take_error(LineReader *input, GError *cause);

/* The text in NFC, so that equal names are equal bytes. If it is not valid UTF-8, an error and "".
 * Only text that is kept need be valid. */
const char *line_reader_validate_text(LineReader *input, const char *text);
