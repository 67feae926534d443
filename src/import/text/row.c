#include "import/text/row.h"

#include "base/limits.h"
#include "base/text.h"

#include <csv.h>
#include <string.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

enum {
    SCAN_BLOCK_BYTES = 32,
};

void row_clear(Row *row)
{
    g_free(row->starts);
    if (row->copy)
        g_string_free(row->copy, true);
}

static void reserve_cells(Row *row, size_t cells)
{
    if (cells + 2 > row->capacity) {
        row->capacity = 2 * (cells + SCAN_BLOCK_BYTES);
        row->starts = g_renew(int, row->starts, row->capacity);
    }
    row->starts[0] = 0;
}

static char *copy_line(Row *row, const char *line)
{
    row->copy = row->copy ? g_string_assign(row->copy, line) : g_string_new(line);
    return row->copy->str;
}

typedef char Int8x8 __attribute__((vector_size(8)));
typedef int Int32x8 __attribute__((vector_size(8 * sizeof(int)), aligned(4), may_alias));

/* Where cells start after the separators among eight bytes, by a bit for each that is one. */
static int cell_starts[256][8] __attribute__((aligned(32)));
static unsigned char cell_counts[256];

__attribute__((constructor)) static void fill_cell_start_tables(void)
{
    for (int bits = 0; bits < 256; bits++)
        for (int i = 0; i < 8; i++)
            if (bits >> i & 1)
                cell_starts[bits][cell_counts[bits]++] = i + 1;
}

/* A bit for each of up to eight bytes that equals `first` or `second`. */
static inline unsigned match_eight_bytes(const char *text, int count, char first, char second)
{
    Int8x8 bytes = {0};
    if (count >= (int)sizeof bytes)
        memcpy(&bytes, text, sizeof bytes);
    else
        memcpy(&bytes, text, count);
    const guint64 flags = GUINT64_FROM_LE((guint64)((bytes == first) | (bytes == second)));
    return (flags & 0x8040201008040201) * 0x0101010101010101 >> 56;
}

/* Most cells of a large export are never looked at, so this only notes where they start. Returns
 * the next free slot. */
static int *find_separators(int *next, const char *text, int length, char separator)
{
    for (int offset = 0; offset < length; offset += sizeof(Int8x8)) {
        const unsigned bits =
            match_eight_bytes(text + offset, length - offset, separator, separator);
        *(Int32x8 *)next = *(const Int32x8 *)cell_starts[bits] + offset;
        next += cell_counts[bits];
    }
    return next;
}

/* A cell starts after each run of spaces and tabs that is between two words. */
static int *find_spaces(int *next, const char *text, int length)
{
    for (int offset = (int)strspn(text, " \t"); offset + 1 < length; offset += sizeof(Int8x8) - 1) {
        const int count = MIN(length - offset, (int)sizeof(Int8x8));
        const unsigned spaces = match_eight_bytes(text + offset, count, ' ', '\t');
        const unsigned bits = spaces & (~spaces & ((1U << count) - 1)) >> 1;
        *(Int32x8 *)next = *(const Int32x8 *)cell_starts[bits] + offset;
        next += cell_counts[bits];
    }
    return next;
}

static void split_plain(Row *row, char *text, int length, char separator)
{
    reserve_cells(row, length + sizeof(Int8x8));
    int *end = separator == ' ' ? find_spaces(row->starts + 1, text, length)
                                : find_separators(row->starts + 1, text, length, separator);
    *end = length + 1;
    row->count = (int)(end - row->starts);
    row->text = text;
}

typedef struct {
    Row *row;
    bool skip_empty, ended;
} QuotedRowParser;

static void handle_cell(void *cell, size_t length, void *context)
{
    const QuotedRowParser *quoted = context;
    Row *row = quoted->row;
    if (length == 0 && quoted->skip_empty)
        return;
    reserve_cells(row, row->count);
    g_string_append_len(row->copy, length ? cell : "", (gssize)length);
    g_string_append_c(row->copy, '\0');
    row->starts[++row->count] = (int)row->copy->len;
}

static void handle_row_end(G_GNUC_UNUSED int terminator, void *context)
{
    ((QuotedRowParser *)context)->ended = true;
}

/* With an input, reads on while a quote is open. False if it never closes. */
static bool split_quoted(Row *row, const char *line, char separator, LineReader *input)
{
    QuotedRowParser quoted = {row, .skip_empty = separator == ' '};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, separator);
    csv_set_blk_size(&parser, strlen(line) + 4096);
    copy_line(row, "");
    row->count = 0;
    for (size_t bytes = 0; line && bytes <= LIMIT_LINE_BYTES;) {
        const size_t length = strlen(line);
        bytes += length + 1;
        csv_parse(&parser, line, length, handle_cell, handle_row_end, &quoted);
        csv_parse(&parser, "\n", 1, handle_cell, handle_row_end, &quoted);
        line = input && !quoted.ended ? line_reader_next(input) : NULL;
    }
    csv_free(&parser);
    row->text = row->copy->str;
    return quoted.ended;
}

static int count_tabs(const char *line)
{
    int count = 0;
    for (; *line; line++)
        count += *line == '\t';
    return count;
}

void row_split(Row *row, const char *line, char separator)
{
    /* Trackers write tab-separated text without quoting, so there a quote that would swallow a
     * tab is just a character: a pressed key, or the start of a sentence being read. */
    if (strchr(line, '"') && split_quoted(row, line, separator, NULL) &&
        (separator != '\t' || row->count == count_tabs(line) + 1))
        return;
    char *text = copy_line(row, line);
    split_plain(row, text, (int)row->copy->len, separator);
}

bool line_is_blank(const char *line)
{
    /* Ctrl-Z ends old Windows files, and ``` fences pasted text. */
    return line[strspn(line, " \t,;\x1A")] == '\0' ||
           (*line == '`' && g_str_has_prefix(line, "```"));
}

/* A spreadsheet quotes a cell that has a line break in it, which leaves the line short. */
static bool has_line_break_in_cell(const Row *row, int columns)
{
    const char *last = row_get_cell(row, row->count - 1);
    return row->count < columns && last[0] == '"' && last[1] && !g_str_has_suffix(last, "\"");
}

#ifdef __x86_64__
static bool is_quoted_cell(const Row *row, int index)
{
    size_t length;
    const char *cell = row_get_raw_cell(row, index, &length);
    return length >= 2 && cell[0] == '"' && cell[length - 1] == '"';
}

/* R quotes all text. If each of the line's quotes starts or ends a cell, they become spaces, which
 * are trimmed like any others. */
static bool blank_enclosing_quotes(const Row *row, int quote_count)
{
    for (int i = 0; i < row->count; i++)
        quote_count -= 2 * is_quoted_cell(row, i);
    for (int i = 0; i < row->count && quote_count == 0; i++)
        if (is_quoted_cell(row, i))
            row->text[row->starts[i]] = row->text[row->starts[i + 1] - 2] = ' ';
    return quote_count == 0;
}

__attribute__((target("avx2"))) static inline unsigned match_bytes(__m256i block, char byte)
{
    return _mm256_movemask_epi8(_mm256_cmpeq_epi8(block, _mm256_set1_epi8(byte)));
}

/* Finds the next line's end and its cells in one pass over the reader's buffer. False, with nothing
 * consumed, unless the line is wholly buffered, ends in LF or CRLF, and has only simple quotes. */
__attribute__((target("avx2,bmi,popcnt"))) static bool scan_row_avx2(Row *row, LineReader *input,
                                                                     char separator)
{
    size_t size;
    char *text = line_reader_get_unread(input, &size);
    /* These may start a blank line or a byte-order mark. */
    if (!row->starts || *text <= ' ' || *text == ',' || *text == ';' || *text == '`')
        return false;
    size = MIN(size, MIN(row->capacity, LIMIT_LINE_BYTES));
    int *next = row->starts + 1, quote_count = 0;
    Int32x8 offsets = {0};
    for (size_t offset = 0; offset + SCAN_BLOCK_BYTES + 2 <= size; offset += SCAN_BLOCK_BYTES) {
        const __m256i block = _mm256_loadu_si256((const void *)(text + offset));
        const unsigned ends =
            match_bytes(block, '\n') | match_bytes(block, '\r') | match_bytes(block, '\0');
        const unsigned in_line = (ends - 1) & ~ends, bits = match_bytes(block, separator) & in_line;
        quote_count += __builtin_popcount(match_bytes(block, '"') & in_line);
#pragma GCC unroll 4
        for (int shift = 0; shift < SCAN_BLOCK_BYTES; shift += 8, offsets += 8) {
            *(Int32x8 *)next = *(const Int32x8 *)cell_starts[bits >> shift & 0xFF] + offsets;
            next += __builtin_popcount(bits >> shift & 0xFF);
        }
        if (!ends)
            continue;
        const size_t length = offset + __builtin_ctz(ends),
                     newline = length + (text[length] == '\r');
        *next = (int)length + 1;
        row->count = (int)(next - row->starts);
        row->text = text;
        if (text[newline] != '\n' || (quote_count && !blank_enclosing_quotes(row, quote_count)))
            return false;
        text[length] = '\0';
        line_reader_skip(input, newline + 1);
        return true;
    }
    return false;
}
#endif

G_GNUC_NO_INLINE static bool split_next_row(Row *row, LineReader *input, char separator,
                                            int columns)
{
    char *line;
    do
        line = line_reader_next(input);
    while (line && line_is_blank(line));
    if (!line)
        return false;

    const long first = input->line;
    if (!memchr(line, '"', input->length)) {
        split_plain(row, line, (int)input->length, separator);
        return true;
    }
    const bool rarely_quoted = separator == '\t' || separator == ' ';
    if (rarely_quoted) {
        row_split(row, line, separator);
        if (separator == ' ' || !has_line_break_in_cell(row, columns))
            return true;
    }
    if (!split_quoted(row, line, separator, input) || (rarely_quoted && row->count != columns))
        return line_reader_set_file_error(input, "A quote that opens on line %ld is never closed.",
                                          first);
    return true;
}

bool row_read(Row *row, LineReader *input, char separator, int columns)
{
#ifdef __x86_64__
    if (separator != ' ' && __builtin_cpu_supports("avx2") && scan_row_avx2(row, input, separator))
        return true;
#endif
    return split_next_row(row, input, separator, columns);
}

/* The length in bytes of the space that starts the text; 0 if there is none. */
static int get_space_length(const char *text)
{
    if (text[0] == NO_BREAK_SPACE[0])
        return text[1] == NO_BREAK_SPACE[1] ? 2 : 0;
    return *text == ' ' || *text == '\t';
}

const char *row_trim_cell(const Row *row, int index)
{
    char *start = row->text + row->starts[index], *end = row->text + row->starts[index + 1] - 1;
    const bool is_trimmed =
        start == end || (*start > ' ' && end[-1] > ' ' && !((*start | end[-1]) & 0x80));
    while (!is_trimmed && start < end && get_space_length(start))
        start += get_space_length(start);
    while (!is_trimmed && start < end &&
           (get_space_length(end - 1) || (end - start > 1 && get_space_length(end - 2) == 2)))
        end -= get_space_length(end - 1) ? 1 : 2;
    *end = '\0';
    return start;
}

G_GNUC_NO_INLINE static void store_cells(const Row *row, const GArray *columns, GString *cells)
{
    g_string_truncate(cells, 0);
    for (guint i = 0; i < columns->len; i++) {
        size_t length;
        const char *cell = row_get_raw_cell(row, g_array_index(columns, int, i), &length);
        g_string_append_c(g_string_append_len(cells, cell, (gssize)length), '\n');
    }
}

bool row_is_unchanged(const Row *row, const GArray *columns, GString *previous_cells)
{
    const char *previous = previous_cells->str, *end = previous + previous_cells->len;
    for (guint i = 0; i < columns->len; i++) {
        size_t length;
        const char *cell = row_get_raw_cell(row, g_array_index(columns, int, i), &length);
        if (length >= (size_t)(end - previous) || previous[length] != '\n' ||
            !are_bytes_equal(previous, cell, length)) {
            store_cells(row, columns, previous_cells);
            return false;
        }
        previous += length + 1;
    }
    return true;
}

int row_get_width(const Row *row)
{
    int width = row->count;
    while (width > 0 && !row_peek_cell(row, width - 1))
        width--;
    return width;
}

char line_detect_separator(const char *line)
{
    static const char separators[] = "\t;,| ";
    const char *best = strchr(separators, ' ');
    bool quoted = false;
    for (; (line = strpbrk(line, "\"\t;,|")); line++) {
        if (*line == '"')
            quoted = !quoted;
        else if (!quoted && *line != *best)
            best = MIN(best, strchr(separators, *line));
    }
    return *best;
}

bool row_parse_number(const Row *row, int index, double *number)
{
    if (g_ascii_isalpha(row_peek_cell(row, index)))
        return false;
    const char *cell = row_get_cell(row, index), *mark;
    return parse_plain_number(cell, number, &mark) || text_parse_number(cell, number);
}
