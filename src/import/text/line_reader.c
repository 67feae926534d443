#include "import/text/line_reader.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum {
    PREFIX_LINES = 120,
    PREFIX_BYTES = 1 << 20,
    MEMORY_PER_FILE_BYTE = 8, /* an upper estimate, for tables and strings */
};

static const char utf8_mark[] = "\xEF\xBB\xBF";

G_GNUC_PRINTF(4, 0)
static void set_first_error(LineReader *input, long line, GQuark domain, const char *format,
                            va_list arguments)
{
    if (input->error)
        return;
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    g_autofree char *printable = text_make_printable(cause);
    set_error_at(&input->error, input->name, line, "%s", printable);
    input->error->domain = domain;
}

bool line_reader_set_error(LineReader *input, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_first_error(input, input->line, EMINE_ERROR, format, arguments);
    va_end(arguments);
    return false;
}

bool line_reader_set_file_error(LineReader *input, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_first_error(input, 0, EMINE_ERROR, format, arguments);
    va_end(arguments);
    return false;
}

bool line_reader_mark_unrecognised(LineReader *input, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_first_error(input, 0, INPUT_UNRECOGNISED, format, arguments);
    va_end(arguments);
    return false;
}

void line_reader_take_error(LineReader *input, GError *cause)
{
    if (cause && line_reader_continue(input))
        line_reader_set_file_error(input, "%s", cause->message);
    g_clear_error(&cause);
}

static void check_size(LineReader *input, gint64 size)
{
    if (size > LIMIT_FILE_BYTES)
        line_reader_set_file_error(input, "It is over the limit of %lld GB. Export it in parts.",
                                   LIMIT_FILE_BYTES >> 30);
}

bool line_reader_continue(LineReader *input)
{
    if (!input->error && !job_continue(input->job, "Reading", input->progress))
        set_cancelled_error(&input->error);
    return !input->error;
}

/* Appends a block to the unread bytes. False at the end of the file. */
static bool fill_buffer(LineReader *input)
{
    g_string_erase(input->buffer, 0, (gssize)input->offset);
    input->offset = 0;
    const size_t length = input->buffer->len;
    GError *cause = NULL;
    while (line_reader_continue(input) && input->buffer->len == length &&
           byte_stream_read(input->stream, input->buffer, &cause))
        continue;
    line_reader_take_error(input, cause);
    input->bytes_read += (gint64)(input->buffer->len - length);
    input->progress = input->file_size ? (double)ftello(input->file) / (double)input->file_size : 0;
    check_size(input, input->bytes_read);
    return input->buffer->len > length && !input->error;
}

static void set_binary_error(LineReader *input)
{
    static const char *const formats[][2] = {
        {"\xD0\xCF\x11\xE0", "an Excel 97-2003 or password-protected workbook. Save it as .xlsx"},
        {"SR_RESEARCH", "EyeLink's binary EDF. Convert it to .asc with SR Research's edf2asc"},
        {"\x89HDF", "an HDF5 file. Export its gaze samples or fixations as CSV"},
        {"MATLAB", "a MATLAB file. Export its table as CSV, with writetable"},
        {"PAR1", "a Parquet file. Export its table as CSV"},
        {"$FL", "an SPSS file. Save it as CSV or .xlsx"},
        {"\x89PNG", "an image. Give it to a stimulus with `stimulus NAME --image FILE`"},
        {"\xFF\xD8\xFF", "an image. Give it to a stimulus with `stimulus NAME --image FILE`"},
    };
    const char *start = input->head->len ? input->head->pdata[0] : input->buffer->str;
    if (file_has_extension(input->name, ".edf"))
        start = formats[1][0];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_str_has_prefix(start, formats[i][0]))
            line_reader_mark_unrecognised(input, "It is %s.", formats[i][1]);
    line_reader_mark_unrecognised(
        input, "It holds zero bytes, so it is not text. If it is UTF-16 without a "
               "byte-order mark, load it with `--encoding UTF-16LE`.");
}

/* The closing quote, if the whole line is one quoted cell. */
static const char *find_enclosing_quote(const char *line)
{
    const char *quote = *line == '"' ? strchr(line + 1, '"') : NULL;
    while (quote && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    return quote && !quote[1 + strspn(quote + 1, ",;")] ? quote : NULL;
}

static void unquote_line(char *line)
{
    const char *end = find_enclosing_quote(line);
    if (!end)
        return;
    char *output = line;
    for (const char *c = line + 1; c < end; c += 1 + (*c == '"'))
        *output++ = *c;
    *output = '\0';
}

/* Lines end in LF, CR or CRLF. Two scans for one byte are faster than strcspn(). */
static size_t measure_line(const char *text)
{
    const char *end = strchrnul(text, '\n'), *carriage_return = memchr(text, '\r', end - text);
    return (carriage_return ? carriage_return : end) - text;
}

static char *split_next_line(LineReader *input)
{
    const GString *buffer = input->buffer;
    size_t length = 0;
    for (bool has_more = true;; has_more = fill_buffer(input)) {
        length += measure_line(buffer->str + input->offset + length);
        const size_t end = input->offset + length;
        if (length > LIMIT_LINE_BYTES)
            line_reader_set_file_error(input, "Line %ld is longer than the limit of %d MB.",
                                       input->line_count + 1, LIMIT_LINE_BYTES >> 20);
        else if (!buffer->str[end] && end < buffer->len)
            set_binary_error(input);
        if (input->error || (!has_more && input->offset == buffer->len))
            return NULL;
        if (!has_more || end + (buffer->str[end] == '\r') < buffer->len)
            break;
    }
    char *line = buffer->str + input->offset, *end = line + length;
    input->offset += length + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    input->line_count++;
    /* Concatenated files each have their own mark. */
    if (*line == *utf8_mark && g_str_has_prefix(line, utf8_mark))
        line += strlen(utf8_mark);
    if (input->unquotes_lines)
        unquote_line(line);
    input->length = input->unquotes_lines ? strlen(line) : (size_t)(end - line);
    return line;
}

char *line_reader_next(LineReader *input)
{
    if (input->error)
        return NULL;
    char *line;
    if (input->line < input->head->len) {
        line = input->head->pdata[input->line];
        input->length = strlen(line);
    } else {
        line = split_next_line(input);
    }
    input->line += line != NULL;
    return line;
}

const char *line_reader_peek(const LineReader *input)
{
    const char *text = input->buffer->str + input->offset;
    return text + strspn(text, " \t\r\n");
}

const char *line_reader_next_block(LineReader *input, size_t *size)
{
    if (input->error || (input->offset == input->buffer->len && !fill_buffer(input)))
        return NULL;
    *size = input->buffer->len - input->offset;
    input->offset = input->buffer->len;
    return input->buffer->str + input->offset - *size;
}

/* A spreadsheet that opened a table with the wrong separator saves each line as one cell. */
static bool are_lines_quoted(const GPtrArray *head)
{
    guint quoted_count = 0;
    for (guint i = 0; i < head->len; i++) {
        const char *line = head->pdata[i], *end = find_enclosing_quote(line);
        if (end && line + strcspn(line, "\t,;") < end)
            quoted_count++;
        else if (line[strspn(line, " ,;")])
            return false;
    }
    return quoted_count > 1;
}

void line_reader_read_head(LineReader *input)
{
    for (size_t bytes = 0; input->head->len < PREFIX_LINES && bytes < PREFIX_BYTES;) {
        const char *line = input->error ? NULL : split_next_line(input);
        if (!line)
            break;
        g_ptr_array_add(input->head, g_strdup(line));
        bytes += input->length;
    }
    input->unquotes_lines = are_lines_quoted(input->head);
    for (guint i = 0; input->unquotes_lines && i < input->head->len; i++)
        unquote_line(input->head->pdata[i]);
}

bool encoding_is_utf8(const char *encoding)
{
    return !encoding || g_ascii_strcasecmp(encoding, "UTF-8") == 0;
}

static void open_sheet(LineReader *input, const char *sheet, GError **error)
{
    input->workbook = workbook_open(input->file, input->job, error);
    if (!input->workbook)
        return;
    GPtrArray *names = input->workbook->sheet_names;
    guint index = 0;
    if (names->len == 0) {
        line_reader_mark_unrecognised(
            input, "It is a ZIP archive, but not an .xlsx workbook. Unpack it and "
                   "load the directory, or save the spreadsheet as .xlsx.");
    } else if (sheet && !g_ptr_array_find_with_equal_func(names, sheet, g_str_equal, &index)) {
        set_unknown_name_error(error, "sheet", sheet, (const char *const *)names->pdata,
                               (int)names->len);
    } else {
        byte_stream_free(input->stream);
        input->stream = sheet_stream_new(input->workbook, index, error);
    }
}

static void open_streams(LineReader *input, const InputSpec *spec, GError **error)
{
    input->stream = file_stream_new(input->file);
    if (byte_stream_has_prefix(input->stream, "PK\3\4", error)) {
        open_sheet(input, spec->sheet, error);
        return;
    }
    if (byte_stream_has_prefix(input->stream, "\x1F\x8B", error))
        input->stream = gzip_stream_new(input->stream);
    if (byte_stream_has_prefix(input->stream, "\xFF\xFE", error) ||
        byte_stream_has_prefix(input->stream, "\xFE\xFF", error))
        input->stream = utf16_stream_new(input->stream);
    else if (!encoding_is_utf8(spec->encoding) &&
             !byte_stream_has_prefix(input->stream, utf8_mark, error))
        input->stream = encoding_stream_new(input->stream, spec->encoding);
}

LineReader *line_reader_open(const InputSpec *spec, Job *job)
{
    const bool is_piped = !spec->data && strcmp(spec->path, "-") == 0;
    LineReader *input = g_new(LineReader, 1);
    *input = (LineReader){.name = is_piped ? "Standard input" : spec->path,
                          .head = g_ptr_array_new_with_free_func(g_free),
                          .job = job,
                          .texts = g_string_chunk_new(256),
                          .buffer = g_string_new(NULL)};
    struct stat status = {0};
    if (spec->data) {
        input->memory = memcpy(g_malloc(spec->size + 1), spec->data, spec->size);
        input->file = fmemopen(input->memory, spec->size, "r");
    } else {
        input->file = is_piped ? stdin : fopen(spec->path, "re");
    }
    if (!input->file || (!spec->data && fstat(fileno(input->file), &status) != 0))
        line_reader_set_file_error(input, "It cannot be opened: %s.", g_strerror(errno));
    check_size(input, status.st_size);
    if (input->error)
        return input;
    input->file_size = status.st_size;
    reserve_heap(MEMORY_PER_FILE_BYTE * (size_t)status.st_size);
    GError *cause = NULL;
    open_streams(input, spec, &cause);
    line_reader_take_error(input, cause);
    if (fill_buffer(input) && g_str_has_prefix(input->buffer->str, utf8_mark))
        input->offset = strlen(utf8_mark);
    return input;
}

void line_reader_free(LineReader *input)
{
    byte_stream_free(input->stream);
    g_clear_pointer(&input->workbook, workbook_free);
    if (input->file == stdin)
        clearerr(stdin);
    else if (input->file)
        fclose(input->file);
    g_free(input->memory);
    g_ptr_array_unref(input->head);
    g_string_chunk_free(input->texts);
    g_clear_error(&input->error);
    g_string_free(input->buffer, true);
    g_free(input);
}

const char *line_reader_validate_text(LineReader *input, const char *text)
{
    if (g_str_is_ascii(text))
        return text;
    if (g_utf8_validate(text, -1, NULL)) {
        g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
        return strcmp(composed, text) == 0 ? text
                                           : g_string_chunk_insert_const(input->texts, composed);
    }
    line_reader_set_error(input,
                          "'%.40s' is not UTF-8 text. Name the file's encoding: from Windows it is "
                          "usually `--encoding windows-1252`.",
                          text);
    return "";
}
