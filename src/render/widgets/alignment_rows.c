/* Two aligned paths, wrapped into bands. */
#include "base/text.h"
#include "render/widgets/path_row.h"

enum {
    MARGIN = 2,
    MAX_NAME_WIDTH = 16,
};

typedef enum {
    LINE_FIRST,
    LINE_BARS,
    LINE_SECOND,
    LINE_RESULT,
} Line;

static void draw_column(CellBuffer *buffer, const Alphabet *alphabet, const AlignedPair *pair,
                        Line line, AlignmentColumn column)
{
    const bool match = column_matches(column, pair->paths[0], pair->paths[1]);
    const int side = line == LINE_SECOND;
    const int position = side ? column.b : column.a;
    const Aoi aoi = position == ALIGNMENT_GAP ? AOI_NONE : pair->paths[side]->aois[position];
    if (line == LINE_BARS) {
        if (match)
            cell_buffer_put(buffer, STYLE(TEXT), "│");
        else if (column.a != ALIGNMENT_GAP && column.b != ALIGNMENT_GAP)
            cell_buffer_put(buffer, STYLE(FAINT), "×");
    } else if (match || line != LINE_RESULT) {
        draw_aoi(buffer, alphabet, aoi, match);
    }
}

static bool has_match(const AlignedPair *pair)
{
    for (int i = 0; i < pair->alignment->length; i++)
        if (column_matches(pair->alignment->columns[i], pair->paths[0], pair->paths[1]))
            return true;
    return false;
}

bool draw_alignment(CellBuffer *buffer, const Alphabet *alphabet, const AlignedPair *pair)
{
    const char *const names[] = {pair->names[0], "", pair->names[1], pair->result_name};
    int lines = pair->result_name ? LINE_RESULT + 1 : LINE_RESULT;
    int name_width = 0;
    for (int line = 0; line < lines; line++)
        name_width = MAX(name_width, MIN(text_get_width(names[line]), MAX_NAME_WIDTH));

    const int length = pair->alignment->length;
    const int left = MARGIN + name_width + 2;
    const int available_width = MAX(buffer->width - left - 1, 1),
              spaced = alphabet->label_width + 1;
    const int pitch = length * spaced <= available_width ? spaced : get_visit_pitch(alphabet);
    const int per_band = MAX(available_width / pitch, 1);
    const int band_count = MAX(1, (length + per_band - 1) / per_band);

    /* Short of rows, the gaps between bands go first, then the result's line, then bands. */
    const int max_rows = pair->max_rows > 0 ? pair->max_rows : G_MAXINT;
    const bool gaps = band_count * (lines + 1) - 1 <= max_rows;
    if (band_count > 1 && band_count * lines > max_rows)
        lines = LINE_RESULT;
    const int bands = CLAMP(max_rows / lines, 1, band_count);

    for (int band = 0; band < bands; band++) {
        if (band > 0 && gaps)
            cell_buffer_newline(buffer);
        const int first = band * per_band, end = MIN(length, first + per_band);
        for (int line = 0; line < lines; line++) {
            buffer->column = MARGIN;
            cell_buffer_put_left(buffer, line == LINE_RESULT ? STYLE(SELECTED) : STYLE(TEXT),
                                 names[line], name_width);
            if (line == LINE_RESULT && band == 0 && !has_match(pair))
                cell_buffer_put(buffer, STYLE(FAINT), "  (empty)");
            for (int i = first; i < end && cell_buffer_shows_row(buffer, buffer->row); i++) {
                buffer->column = left + (i - first) * pitch;
                draw_column(buffer, alphabet, pair, line, pair->alignment->columns[i]);
            }
            if (band == bands - 1 && bands < band_count && line != LINE_BARS) {
                buffer->column = left + per_band * pitch;
                cell_buffer_put(buffer, STYLE(FAINT), "…");
            }
            cell_buffer_newline(buffer);
        }
    }
    return bands == band_count;
}
