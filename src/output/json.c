/* A document as one line of JSON. */
#include <jansson.h>

#include "output/data_writer.h"
#include "render/document_data.h"

typedef struct {
    Stream *stream;
    PathEncoder path_encoder;
} JsonWriter;

static void write_datum(JsonWriter *writer, const Datum *datum);

static void append_quoted(GString *out, const char *text)
{
    const char *rest = text;
    while (*rest >= ' ' && *rest <= '~' && *rest != '"' && *rest != '\\')
        rest++;
    if (!*rest) {
        g_string_append_c(out, '"');
        append_bytes(out, text, rest - text);
        g_string_append_c(out, '"');
        return;
    }
    g_autofree char *printable = text_make_printable(text);
    json_t *string = json_string(printable);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    g_string_append(out, quoted);
    free(quoted);
    json_decref(string);
}

static void write_member(JsonWriter *writer, const char *key, const Datum *datum, bool is_first)
{
    GString *out = writer->stream->text;
    if (!is_first)
        g_string_append_c(out, ',');
    if (key) {
        append_quoted(out, key);
        g_string_append_c(out, ':');
    }
    write_datum(writer, datum);
}

static void write_rows(JsonWriter *writer, const TableModel *table)
{
    Stream *stream = writer->stream;
    /* Each column's key with its punctuation, encoded once for all rows. */
    g_autoptr(GString) keys = g_string_new(NULL);
    g_autofree size_t *offsets = g_new0(size_t, table->column_count + 1);
    for (int column = 0; column < table->column_count; column++) {
        if (table->columns[column].key) {
            append_quoted(g_string_append(keys, keys->len ? "," : ""), table->columns[column].key);
            g_string_append_c(keys, ':');
        }
        offsets[column + 1] = keys->len;
    }
    g_auto(Arena) arena = {0};
    for (int row = 0; row < table->row_count && stream_drain(stream); row++) {
        stream->progress = (double)row / table->row_count;
        append_bytes(stream->text, &",{"[row == 0], 1 + (row > 0));
        for (int column = 0; column < table->column_count; column++) {
            const size_t size = offsets[column + 1] - offsets[column];
            if (size == 0)
                continue;
            char *out = memcpy(text_reserve(stream->text, size), keys->str + offsets[column], size);
            text_commit(stream->text, out + size);
            const Datum cell = table_get_cell(table, row, column, &arena);
            write_datum(writer, &cell);
        }
        g_string_append_c(stream->text, '}');
        arena_reset(&arena);
    }
}

static void write_matrix_rows(Stream *stream, const MatrixModel *matrix)
{
    g_autofree double *values = g_new(double, matrix->column_count);
    for (int row = 0; row < matrix->row_count && stream_drain(stream); row++) {
        g_string_append(stream->text, row > 0 ? ",[" : "[");
        append_matrix_row(stream, matrix, row, values, ',', "null");
        g_string_append_c(stream->text, ']');
    }
}

static void write_container(JsonWriter *writer, const Datum *datum)
{
    const bool is_object = datum->kind == DATUM_OBJECT;
    GString *out = g_string_append_c(writer->stream->text, is_object ? '{' : '[');
    if (datum->kind == DATUM_PATH)
        append_path(out, &writer->path_encoder, datum, ',');
    else if (datum->kind == DATUM_TABLE)
        write_rows(writer, datum->table);
    else if (datum->kind == DATUM_MATRIX)
        write_matrix_rows(writer->stream, datum->matrix);
    else
        for (int i = 0; i < datum->count && stream_drain(writer->stream); i++)
            write_member(writer, is_object ? datum->items[i].key : NULL, &datum->items[i], i == 0);
    g_string_append_c(out, is_object ? '}' : ']');
}

static void write_datum(JsonWriter *writer, const Datum *datum)
{
    GString *out = writer->stream->text;
    switch (datum->kind) {
    case DATUM_NULL:
        append_bytes(out, "null", strlen("null"));
        break;
    case DATUM_BOOLEAN:
        g_string_append(out, datum->number ? "true" : "false");
        break;
    case DATUM_NUMBER:
        append_number(out, datum->number);
        break;
    case DATUM_TEXT:
        append_quoted(out, datum->text);
        break;
    case DATUM_AOI:
        append_quoted(out, datum->alphabet->aois[datum->aoi].name);
        break;
    default:
        write_container(writer, datum);
    }
}

void write_json(Stream *stream, Document *document)
{
    JsonWriter writer = {stream, {append_quoted, "null"}};
    const Datum command = datum_from_text(document->command), object = document_to_object(document);
    g_string_append_c(stream->text, '{');
    write_member(&writer, "command", &command, true);
    for (int i = 0; i < object.count; i++)
        write_member(&writer, object.items[i].key, &object.items[i], false);
    g_string_append(stream->text, "}\n");
    path_encoder_clear(&writer.path_encoder);
}
