/* AoIs and single paths. */
#include "render/widgets/path_row.h"

#include "base/text.h"

enum {
    PHRASE_BYTES = 150,
    MAX_NAME_WIDTH = 24,
    SAMPLED_NAMES = 1000,
};

void draw_aoi(CellBuffer *buffer, const Alphabet *alphabet, Aoi aoi, bool highlighted)
{
    const int end = buffer->column + alphabet->label_width;
    if (aoi == AOI_NONE)
        cell_buffer_put(buffer, STYLE(FAINT), "·");
    else
        cell_buffer_put(buffer, get_aoi_style(alphabet, aoi, highlighted),
                        alphabet->aois[aoi].label);
    buffer->column = end;
}

int get_visit_pitch(const Alphabet *alphabet)
{
    return alphabet->label_width + (alphabet->label_width > 1 && !alphabet->letters);
}

void draw_path(CellBuffer *buffer, const Alphabet *alphabet, const Path *path, int width)
{
    const int pitch = get_visit_pitch(alphabet), space = pitch - alphabet->label_width;
    const bool cut = width > 0 && path->length * pitch - space > width;
    const int shown = cut ? (width - 1) / pitch : path->length;
    /* Outside the window, as when it is measured, only where it ends matters. */
    const int first = cell_buffer_shows_row(buffer, buffer->row) ? 0 : MAX(shown - 1, 0);
    buffer->column += first * pitch;
    for (int i = first; i < shown; i++) {
        buffer->column += i > first ? space : 0;
        draw_aoi(buffer, alphabet, path->aois[i], false);
    }
    if (cut)
        cell_buffer_put(buffer, STYLE(FAINT), "…");
    else if (path->length == 0)
        cell_buffer_put_left(buffer, STYLE(FAINT), "(empty)", width > 0 ? MIN(width, 7) : 7);
}

char *format_path_phrase(const Alphabet *alphabet, const Path *path)
{
    GString *phrase = g_string_new(path->length == 0 ? EMPTY_PATH_PHRASE : "");
    const int limit = alphabet->letters ? PHRASE_BYTES / 2 : PHRASE_BYTES;
    for (int i = 0; i < path->length; i++) {
        if ((int)phrase->len > limit && i + 1 < path->length) {
            g_string_append_printf(phrase, "… (%d visits)", path->length);
            break;
        }
        if (i > 0 && !alphabet->letters)
            g_string_append(phrase, " → ");
        g_string_append(phrase, alphabet->aois[path->aois[i]].name);
    }
    return g_string_free(phrase, FALSE);
}

int get_name_column_width(const Cohort *cohort)
{
    /* From the end, where numbered names are longest. */
    int width = 2;
    for (int i = MAX(0, cohort->set.count - SAMPLED_NAMES); i < cohort->set.count; i++)
        width = MAX(width, text_get_width(cohort->scanpaths[i].name));
    return MIN(width, MAX_NAME_WIDTH);
}
