/* A matrix as numbers on a shaded background. */
#include <stdio.h>

#include "render/widgets/table.h"

enum {
    MAX_ROW_NAME_WIDTH = 20,
    MAX_COLUMN_NAME_WIDTH = 8,
    MAX_LINES_PER_ROW = 5,
};

static int get_max_width(const char *const *names, int count, int limit)
{
    int width = 1;
    for (int i = 0; i < count && width < limit; i++)
        width = MAX(width, text_get_width(names[i]));
    return MIN(width, limit);
}

static void draw_value(CellBuffer *buffer, const MatrixModel *matrix, double value, int width)
{
    char digits[FIXED_POINT_SIZE];
    if (isfinite(value))
        cell_buffer_put_right(buffer, matrix_get_style(matrix, value),
                              format_fixed_point(digits, value, matrix->decimals), width);
    else
        cell_buffer_put_right(buffer, STYLE(FAINT), "·", width);
}

void draw_matrix(Canvas *canvas, const MatrixModel *matrix, const TableModel *rows)
{
    const int margin = rows ? ROW_MARGIN : 0;
    const int name_width = get_max_width(matrix->row_names, matrix->row_count,
                                         canvas->paged ? MAX_ROW_NAME_WIDTH : G_MAXINT);
    const int left = 1 + MAX(text_get_width(matrix->corner), margin + name_width);
    const int number_width = MAX(snprintf(NULL, 0, "%.*f", matrix->decimals, matrix->low),
                                 snprintf(NULL, 0, "%.*f", matrix->decimals, matrix->high));
    const int heading_limit =
        MAX(MAX_COLUMN_NAME_WIDTH, (canvas->width - left) / MAX(matrix->column_count, 1) - 1);
    const int last = matrix->column_count - 1;
    const int max_heading_width = get_max_width(matrix->column_names, last + 1, heading_limit);
    /* On a narrow screen a last heading, such as "end", does not widen the other columns. */
    const bool is_narrow =
        canvas->paged && left + (last + 1) * (max_heading_width + 1) > canvas->width;
    const int heading_width =
        is_narrow ? get_max_width(matrix->column_names, last, heading_limit) : max_heading_width;
    /* On a large screen a small matrix grows, unless its rows open a child pane. */
    int line_count = canvas->paged && !rows ? MAX_LINES_PER_ROW : 1;
    while (line_count > 1 && (line_count * matrix->row_count >= canvas->height ||
                              left + line_count * 5 / 2 * matrix->column_count > canvas->width))
        line_count--;
    const int pitch = MAX(1 + MAX(number_width, heading_width), line_count * 5 / 2);
    const int last_pitch = MAX(pitch, 1 + max_heading_width);

    CellBuffer *buffer =
        canvas_open(canvas, (Layout){.rows = matrix->row_count * line_count + 1,
                                     .columns = left + pitch * last + last_pitch,
                                     .frozen_rows = 1,
                                     .frozen_columns = left,
                                     .focus_row = rows ? rows->selected_row + 1 : 0,
                                     .focus_rows = rows && rows->has_selection});
    const WholeColumns visible =
        cell_buffer_get_whole_columns(buffer, left, pitch, matrix->column_count);
    cell_buffer_put(buffer, STYLE(FAINT), matrix->corner);
    for (int column = visible.first; column < visible.end; column++) {
        buffer->column = left + column * pitch + 1;
        cell_buffer_put_right(buffer, STYLE(HEADING), matrix->column_names[column],
                              (column == last ? last_pitch : pitch) - 1);
    }
    for (int line = MAX(buffer->first_row, 1); line < buffer->end_row; line++) {
        const int row = (line - 1) / line_count;
        const bool has_text = (line - 1) % line_count == line_count / 2;
        cell_buffer_move(buffer, line, 0);
        const Style style = rows ? draw_row_margin(buffer, rows, row) : STYLE(TEXT);
        cell_buffer_put_left(buffer, style.role == ROLE_TEXT ? STYLE(HEADING) : style,
                             has_text ? matrix->row_names[row] : "", left - 1 - margin);
        for (int column = visible.first; column < visible.end; column++) {
            const double value = matrix->get_value(matrix->context, row, column);
            const int width = column == last ? last_pitch : pitch;
            buffer->column = left + column * pitch;
            if (has_text)
                draw_value(buffer, matrix, value, width);
            else if (isfinite(value))
                cell_buffer_repeat(buffer, matrix_get_style(matrix, value), " ", width);
        }
    }
}
