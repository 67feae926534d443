#include "import/table/header.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

void header_free(Header *header)
{
    g_array_unref(header->columns);
    g_free(header);
}

char *header_get_hit_name(const Header *header, int column)
{
    const char *pattern = format_get_rule(header->format, "hits"),
               *name = header_get_name(header, column);
    const char *star = pattern ? strchr(pattern, '*') : NULL;
    if (!star || strlen(name) < strlen(pattern))
        return NULL;
    const size_t before = star - pattern, length = strlen(name) + 1 - strlen(pattern);
    if (g_ascii_strncasecmp(name, pattern, before) != 0 ||
        g_ascii_strcasecmp(name + before + length, star + 1) != 0)
        return NULL;
    return g_strndup(name + before, length);
}

bool header_equals_row(const Header *header, const Row *row)
{
    for (int i = 0; i < MIN(row->count, (int)header->columns->len); i++) {
        const char *cell = row_get_cell(row, i), *name = header_get_name(header, i);
        if (*cell != *name || strcmp(cell, name) != 0)
            return false;
    }
    return true;
}

bool header_next_row(const Header *header, LineReader *input, Row *row)
{
    while (input->line < header->data_line_index && line_reader_next(input))
        continue;
    while (row_read(row, input, header->separator, (int)header->columns->len)) {
        const char first = row_peek_cell(row, 0);
        const bool comment =
            first == '#' && (row_get_cell(row, 0)[1] == ' ' || row_get_width(row) == 1);
        if (!comment && (first || row_get_width(row) > 0) &&
            (first != *header_get_name(header, 0) || !header_equals_row(header, row)))
            return true;
    }
    return false;
}

bool header_check_width(const Header *header, LineReader *input, const Row *row)
{
    if (row->count <= (int)header->columns->len || row_get_width(row) <= (int)header->columns->len)
        return true;
    return line_reader_set_error(
        input,
        "This row has %d cells, but the header has %u. A cell that holds the "
        "separator, such as a decimal comma, needs quotes around it.",
        row_get_width(row), header->columns->len);
}

const char *header_get_text(const Header *header, LineReader *input, const Row *row,
                            ColumnRole role)
{
    const char *cell = header_get_cell(header, row, role);
    return text_is_missing(cell) ? NULL : line_reader_validate_text(input, cell);
}

double header_parse_number(const Header *header, LineReader *input, const Row *row, ColumnRole role)
{
    const int index = header->indices[role];
    if (index < 0)
        return NAN;
    const bool is_time = role >= COLUMN_ROLE_SAMPLE_TIME && role <= COLUMN_ROLE_DURATION;
    input->column = ROLE_BIT(role);
    return (is_time ? line_reader_parse_time : line_reader_parse_number)(
        input, row_get_cell(row, index), header_get_name(header, index));
}

bool header_is_column_used(const Header *header, int column)
{
    for (ColumnRole role = 0; role < COLUMN_ROLE_COUNT; role++)
        if (header->indices[role] == column)
            return true;
    return false;
}

char *header_format_unused_columns(const Header *header)
{
    enum {
        MAX_LISTED = 8
    };
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < (int)header->columns->len; i++) {
        char *name = g_array_index(header->columns, InputColumn, i).name;
        if (*name && !header_is_column_used(header, i) && g_utf8_validate(name, -1, NULL))
            g_ptr_array_add(names, name);
    }
    return names->len
               ? text_join_list((const char *const *)names->pdata, (int)names->len, MAX_LISTED)
               : NULL;
}

static GArray *find_columns(const Header *header, const ReaderContext *context, const char *name,
                            int extra_index)
{
    g_autofree bool *is_named = g_new0(bool, header->columns->len + 1);
    is_named[extra_index + 1] = true;
    for (const char *const *option = context->options; *option; option += 2)
        if (strcmp(*option, name) == 0)
            is_named[columns_find_by_option(header->columns, option[1]) + 1] = true;
    GArray *indices = g_array_new(false, false, sizeof(int));
    for (int i = 0; i < (int)header->columns->len; i++)
        if (is_named[i + 1])
            g_array_append_val(indices, i);
    return indices;
}

GArray *header_find_option_columns(const Header *header, const ReaderContext *context,
                                   const char *name)
{
    return find_columns(header, context, name, -1);
}

GArray *header_find_group_columns(const Header *header, const ReaderContext *context)
{
    return find_columns(header, context, "--group", header->indices[COLUMN_ROLE_GROUP]);
}
