#include "render/datum.h"

#include "base/text.h"
#include "render/table_model.h"
#include "render/widgets/path_row.h"

enum {
    MAX_DISPLAYED_ITEMS = 4,
    MAX_DECIMALS = 6,
};

Datum datum_from_list(Arena *arena, const Datum *items, int count)
{
    return (Datum){DATUM_LIST, .items = arena_copy(arena, items, count * sizeof *items),
                   .count = count};
}

Datum datum_from_object(Arena *arena, const Datum *items, int count)
{
    Datum object = datum_from_list(arena, items, count);
    object.kind = DATUM_OBJECT;
    return object;
}

Datum datum_from_texts(Arena *arena, const char *const *texts, int count)
{
    Datum *items = arena_new(arena, Datum, count);
    for (int i = 0; i < count; i++)
        items[i] = datum_from_text(texts[i]);
    return (Datum){DATUM_LIST, .items = items, .count = count};
}

Datum datum_from_numbers(Arena *arena, const double *numbers, int count)
{
    Datum *items = arena_new(arena, Datum, count);
    for (int i = 0; i < count; i++)
        items[i] = datum_from_number(numbers[i]);
    return (Datum){DATUM_LIST, .items = items, .count = count};
}

Datum datum_from_integers(Arena *arena, const int *integers, int count)
{
    Datum *items = arena_new(arena, Datum, count);
    for (int i = 0; i < count; i++)
        items[i] = datum_from_number(integers[i]);
    return (Datum){DATUM_LIST, .items = items, .count = count};
}

Datum datum_from_table(Arena *arena, const TableModel *table)
{
    return (Datum){DATUM_TABLE, .table = table_copy(arena, table)};
}

const char *format_number(char buffer[FIXED_POINT_SIZE], double number, int decimals)
{
    if (decimals == DECIMALS_AUTO)
        decimals = number == floor(number)
                       ? 0
                       : CLAMP(2 - (int)floor(log10(fabs(number))), 0, MAX_DECIMALS);
    return format_fixed_point(buffer, number, decimals);
}

static const char *format_list(const Datum *list, int decimals, Arena *arena)
{
    const char **texts = arena_new(arena, const char *, list->count);
    for (int i = 0; i < MIN(list->count, MAX_DISPLAYED_ITEMS + 1); i++)
        texts[i] = datum_format(&list->items[i], decimals, arena);
    return arena_adopt_text(arena, text_join_list(texts, list->count, MAX_DISPLAYED_ITEMS));
}

const char *datum_format(const Datum *datum, int decimals, Arena *arena)
{
    if (datum->display)
        return datum->display;
    switch (datum->kind) {
    case DATUM_BOOLEAN:
        return datum->number ? "yes" : "no";
    case DATUM_NUMBER:
        return format_number(arena_new(arena, char, FIXED_POINT_SIZE), datum->number, decimals);
    case DATUM_TEXT:
        return datum->text;
    case DATUM_AOI:
        return datum->alphabet->aois[datum->aoi].name;
    case DATUM_PATH:
        return arena_adopt_text(arena, format_path_phrase(datum->alphabet, &datum->path));
    case DATUM_LIST:
        return format_list(datum, decimals, arena);
    default:
        return "·";
    }
}

int datum_compare(const Datum *a, const Datum *b)
{
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    switch (a->kind) {
    case DATUM_BOOLEAN:
    case DATUM_NUMBER:
        return (a->number > b->number) - (a->number < b->number);
    case DATUM_TEXT:
        return a->text == b->text ? 0 : strverscmp(a->text, b->text);
    case DATUM_AOI:
        return strverscmp(a->alphabet->aois[a->aoi].name, b->alphabet->aois[b->aoi].name);
    case DATUM_PATH:
        return a->path.length != b->path.length ? a->path.length - b->path.length
                                                : path_compare(&a->path, &b->path);
    case DATUM_LIST:
        return a->count != b->count || a->count == 0 ? a->count - b->count
                                                     : datum_compare(a->items, b->items);
    default:
        return 0;
    }
}
