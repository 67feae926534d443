#include "import/stream/byte_stream.h"

#include "base/error.h"
#include "base/limits.h"

#include <errno.h>
#include <string.h>
#include <zlib.h>

void byte_stream_free(ByteStream *stream)
{
    if (!stream)
        return;
    if (stream->clear)
        stream->clear(stream);
    if (stream->lookahead)
        g_string_free(stream->lookahead, true);
    byte_stream_free(stream->upstream);
    g_free(stream);
}

bool byte_stream_read(ByteStream *stream, GString *output, GError **error)
{
    if (!stream->lookahead || stream->lookahead->len == 0)
        return !*error && stream->read(stream, output, error);
    if (output->len == 0) {
        const GString empty = *output;
        *output = *stream->lookahead;
        *stream->lookahead = empty;
    }
    g_string_append_len(output, stream->lookahead->str, (gssize)stream->lookahead->len);
    g_string_truncate(stream->lookahead, 0);
    return true;
}

bool byte_stream_has_prefix(ByteStream *stream, const char *prefix, GError **error)
{
    if (!stream->lookahead) {
        stream->lookahead = g_string_new(NULL);
        if (!*error)
            stream->read(stream, stream->lookahead, error);
    }
    return !*error && g_str_has_prefix(stream->lookahead->str, prefix);
}

bool check_expansion(gint64 compressed_bytes, gint64 expanded_bytes, GError **error)
{
    if (expanded_bytes <= LIMIT_EXPANSION_FREE_BYTES + compressed_bytes * LIMIT_EXPANSION_RATIO)
        return true;
    return set_error(error,
                     "It expands to over the limit of %d times its compressed size. Load it as "
                     "uncompressed text.",
                     LIMIT_EXPANSION_RATIO);
}

typedef struct {
    ByteStream base;
    FILE *file;
} FileStream;

static bool read_file(ByteStream *stream, GString *output, GError **error)
{
    FILE *file = ((FileStream *)stream)->file;
    const size_t offset = output->len;
    g_string_set_size(output, offset + STREAM_CHUNK_BYTES);
    const size_t count = fread(output->str + offset, 1, STREAM_CHUNK_BYTES, file);
    g_string_truncate(output, offset + count);
    return ferror(file) ? set_error(error, "It cannot be read: %s.", g_strerror(errno)) : count > 0;
}

ByteStream *file_stream_new(FILE *file)
{
    return g_memdup2(&(FileStream){{read_file}, file}, sizeof(FileStream));
}

typedef struct {
    ByteStream base;
    z_stream inflater;
    GString *input;
    gint64 compressed_bytes, expanded_bytes;
    bool is_member_complete; /* a gzip file may be several members, end to end */
} GzipStream;

static bool read_gzip(ByteStream *stream, GString *output, GError **error)
{
    GzipStream *gzip = (GzipStream *)stream;
    z_stream *inflater = &gzip->inflater;
    if (inflater->avail_in == 0) {
        if (!byte_stream_read(stream->upstream, g_string_truncate(gzip->input, 0), error))
            return !*error && !gzip->is_member_complete &&
                   set_error(error, "The gzip data is truncated. Copy the file again.");
        inflater->next_in = (Bytef *)gzip->input->str;
        inflater->avail_in = gzip->input->len;
    }
    if (gzip->is_member_complete)
        inflateReset(inflater);
    const size_t offset = output->len, available = inflater->avail_in;
    inflater->next_out = (Bytef *)g_string_set_size(output, offset + STREAM_CHUNK_BYTES)->str;
    inflater->next_out += offset;
    inflater->avail_out = STREAM_CHUNK_BYTES;
    const int status = inflate(inflater, Z_NO_FLUSH);
    g_string_truncate(output, output->len - inflater->avail_out);
    if (status != Z_OK && status != Z_STREAM_END)
        return set_error(error, "The gzip data is corrupt: %s.",
                         inflater->msg ? inflater->msg : zError(status));
    gzip->is_member_complete = status == Z_STREAM_END;
    gzip->compressed_bytes += (gint64)(available - inflater->avail_in);
    gzip->expanded_bytes += (gint64)(output->len - offset);
    return check_expansion(gzip->compressed_bytes, gzip->expanded_bytes, error);
}

static void clear_gzip(ByteStream *stream)
{
    inflateEnd(&((GzipStream *)stream)->inflater);
    g_string_free(((GzipStream *)stream)->input, true);
}

ByteStream *gzip_stream_new(ByteStream *upstream)
{
    GzipStream *gzip = g_new(GzipStream, 1);
    *gzip = (GzipStream){{read_gzip, clear_gzip, upstream}, .input = g_string_new(NULL)};
    inflateInit2(&gzip->inflater, MAX_WBITS + 16);
    return &gzip->base;
}

typedef struct {
    ByteStream base;
    GString *input; /* read, but not yet converted */
    const char *encoding;
} TextStream;

static void clear_text(ByteStream *stream)
{
    g_string_free(((TextStream *)stream)->input, true);
}

static bool append_converted(TextStream *text, size_t size, GString *output, GError **error)
{
    g_autoptr(GError) cause = NULL;
    gsize length;
    g_autofree char *converted =
        g_convert(text->input->str, (gssize)size, "UTF-8", text->encoding, NULL, &length, &cause);
    if (!converted)
        return set_error(error, "It cannot be read as %s: %s.", text->encoding, cause->message);
    g_string_append_len(output, converted, (gssize)length);
    g_string_erase(text->input, 0, (gssize)size);
    return true;
}

static bool read_utf16(ByteStream *stream, GString *output, GError **error)
{
    TextStream *text = (TextStream *)stream;
    if (!byte_stream_read(stream->upstream, text->input, error))
        return !*error && text->input->len > 0 &&
               set_error(error, "Its UTF-16 text ends in the middle of a character.");
    size_t size = text->input->len & ~(size_t)1;
    const size_t high_byte = g_str_has_suffix(text->encoding, "LE");
    if (size > 0 && (text->input->str[size - 2 + high_byte] & 0xFC) == 0xD8)
        size -= 2; /* the rest of this surrogate pair is in the next block */
    return append_converted(text, size, output, error);
}

/* A block may end inside a character of an arbitrary encoding, so all are converted at once. */
static bool read_encoded(ByteStream *stream, GString *output, GError **error)
{
    TextStream *text = (TextStream *)stream;
    if (!byte_stream_read(stream->upstream, text->input, error))
        return !*error && text->input->len > 0 &&
               append_converted(text, text->input->len, output, error);
    return text->input->len <= LIMIT_CONVERSION_BYTES ||
           set_error(error, "It is too large to convert here. Convert it with iconv.");
}

ByteStream *encoding_stream_new(ByteStream *upstream, const char *encoding)
{
    const TextStream text = {{read_encoded, clear_text, upstream}, g_string_new(NULL), encoding};
    return g_memdup2(&text, sizeof text);
}

ByteStream *utf16_stream_new(ByteStream *upstream)
{
    const bool is_little_endian = *upstream->lookahead->str == '\xFF';
    ByteStream *stream = encoding_stream_new(upstream, is_little_endian ? "UTF-16LE" : "UTF-16BE");
    stream->read = read_utf16;
    return stream;
}
