/* A line cut into cells. The separator is a tab, comma, semicolon or bar, or ' ' for any run of
 * spaces and tabs. */
#pragma once

#include "import/text/number.h"

#define NO_BREAK_SPACE "\xC2\xA0"

typedef struct {
    int count;
    char *text;
    int *starts; /* of each cell in text, and of one more */
    size_t capacity;
    GString *copy;
} Row;

/* A zeroed Row is ready for use. */
void row_clear(Row *row);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Row, row_clear)

void row_split(Row *row, const char *line, char separator);

/* Reads the next row that has something in it. A quoted cell may span lines; between tabs, only if
 * that gives the row its number of `columns` (0 if unknown). */
bool row_read(Row *row, LineReader *input, char separator, int columns);

const char *row_trim_cell(const Row *row, int index);

/* A cell without its quotes and surrounding spaces; "" if there is no such cell. */
static inline const char *row_get_cell(const Row *row, int index)
{
    return index < 0 || index >= row->count ? "" : row_trim_cell(row, index);
}

/* A cell as it stands in the line: not trimmed, and not terminated. Unlike row_get_cell(), this
 * does not write to the line, which stalls the wide loads that follow. */
static inline const char *row_get_raw_cell(const Row *row, int index, size_t *length)
{
    const bool exists = (unsigned)index < (unsigned)row->count;
    *length = exists ? row->starts[index + 1] - row->starts[index] - 1 : 0;
    return exists ? row->text + row->starts[index] : "";
}

/* The first byte of row_get_cell(). */
static inline char row_peek_cell(const Row *row, int index)
{
    size_t length;
    const char *cell = row_get_raw_cell(row, index, &length);
    return length == 0 ? '\0' : (signed char)*cell > ' ' ? *cell : *row_trim_cell(row, index);
}

/* Whether these columns (an array of int) equal `previous_cells`, which is then updated. */
bool row_is_unchanged(const Row *row, const GArray *columns, GString *previous_cells);

/* The number of cells, not counting empty ones at the end. */
int row_get_width(const Row *row);

/* The first of tab, semicolon, comma and bar that the line has outside quotes; else ' '. */
char line_detect_separator(const char *line);

/* The cell as a number, if it is one. */
bool row_parse_number(const Row *row, int index, double *number);

bool line_is_blank(const char *line);
