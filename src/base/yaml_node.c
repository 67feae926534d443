#include "base/yaml_node.h"

#include <errno.h>
#include <string.h>
#include <yaml.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

enum {
    NODES_PER_PROGRESS_REPORT = 4096,
};

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *file;
    int nodes;
    size_t size;
    Job *job;
} Reader;

static void node_clear(void *data)
{
    YamlNode *node = data;
    for (int i = 0; i < node->count; i++)
        node_clear(&node->children[i]);
    g_free(node->children);
    g_free(node->key);
    g_free(node->text);
}

void yaml_node_free(YamlNode *root)
{
    if (root)
        node_clear(root);
    g_free(root);
}

static bool read_next_event(Reader *reader, GError **error)
{
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;
    if (reader->parser.error == YAML_READER_ERROR)
        return set_error_at(error, reader->file, 0, "this is not UTF-8 text (%s at byte %zu).",
                            reader->parser.problem, reader->parser.problem_offset);
    return set_error_at(error, reader->file, (long)reader->parser.problem_mark.line + 1,
                        "this is not valid YAML (%s).", reader->parser.problem);
}

static bool read_node(Reader *reader, YamlNode *node, int depth, GError **error);

/* A map's key is read as a node, and then becomes part of its value's. */
static bool read_entry(Reader *reader, YamlNode *node, GHashTable *keys, int depth, GError **error)
{
    if (!read_node(reader, node, depth, error) || !yaml_node_expect(node, NODE_TEXT, error))
        return false;
    node->key = g_steal_pointer(&node->text);
    if (!g_hash_table_add(keys, node->key))
        return yaml_node_set_error(node, error, "'%s' is given twice.", node->key);
    const int key_line = node->line;
    const bool read = read_next_event(reader, error) && read_node(reader, node, depth, error);
    node->line = key_line;
    return read;
}

static bool read_children(Reader *reader, YamlNode *node, int depth, GError **error)
{
    if (depth > LIMIT_YAML_DEPTH)
        return yaml_node_set_error(node, error, "this nests more than %d deep.", LIMIT_YAML_DEPTH);
    g_autoptr(GHashTable) keys =
        node->kind == NODE_MAP ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    for (int capacity = 0; read_next_event(reader, error);) {
        if (reader->event.type == YAML_MAPPING_END_EVENT ||
            reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (node->count == capacity) {
            capacity = MAX(4, 2 * capacity);
            node->children = g_renew(YamlNode, node->children, capacity);
        }
        YamlNode *child = &node->children[node->count++];
        *child = (YamlNode){0};
        if (!(keys ? read_entry(reader, child, keys, depth, error)
                   : read_node(reader, child, depth, error)))
            return false;
    }
    return false;
}

static bool read_node(Reader *reader, YamlNode *node, int depth, GError **error)
{
    const yaml_event_t *event = &reader->event;
    node->file = reader->file;
    node->line = (int)event->start_mark.line + 1;
    if (++reader->nodes > LIMIT_YAML_NODES)
        return yaml_node_set_error(node, error, "the file has more than %d values.",
                                   LIMIT_YAML_NODES);
    if (reader->nodes % NODES_PER_PROGRESS_REPORT == 0 &&
        !job_continue(reader->job, "Reading",
                      (double)event->start_mark.index / (double)reader->size))
        return set_cancelled_error(error);
    if (event->type == YAML_ALIAS_EVENT)
        return yaml_node_set_error(node, error,
                                   "aliases (*name) are not allowed; write the value out.");
    if (event->type == YAML_SCALAR_EVENT) {
        node->kind = NODE_TEXT;
        node->text = g_strdup((const char *)event->data.scalar.value);
        return true;
    }
    node->kind = event->type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
    return read_children(reader, node, depth + 1, error);
}

static bool read_stream(Reader *reader, YamlNode *root, GError **error)
{
    for (bool seen = false; read_next_event(reader, error);) {
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        if (seen)
            return set_error_at(error, reader->file, (long)reader->event.start_mark.line + 1,
                                "a second document (---) starts here; a file holds only one.");
        if (!read_next_event(reader, error) || !read_node(reader, root, 0, error))
            return false;
        seen = true;
    }
    return false;
}

static YamlNode *parse_tree(const char *file, const char *data, size_t size, Job *job,
                            GError **error)
{
    if (size > LIMIT_YAML_BYTES) {
        set_error_at(error, file, 0, "a YAML file may be at most %d MB.", LIMIT_YAML_BYTES >> 20);
        return NULL;
    }
    Reader reader = {.file = g_intern_string(file), .size = size, .job = job};
    g_autoptr(YamlNode) root = g_new(YamlNode, 1);
    *root = (YamlNode){.kind = NODE_MAP, .file = reader.file, .line = 1};

    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)data, size);
    const bool read = read_stream(&reader, root, error);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return read ? g_steal_pointer(&root) : NULL;
}

YamlNode *yaml_node_parse(const char *file, const char *data, size_t size, GError **error)
{
    return parse_tree(file, data, size, NULL, error);
}

YamlNode *yaml_node_load(const char *file, GError **error)
{
    return yaml_node_read(file, NULL, error);
}

YamlNode *yaml_node_read(const char *file, Job *job, GError **error)
{
    g_autoptr(FILE) in = fopen(file, "re");
    g_autoptr(GString) text = g_string_new(NULL);
    char block[BUFSIZ];
    for (size_t size; in && text->len <= LIMIT_YAML_BYTES && (size = fread(block, 1, BUFSIZ, in));)
        g_string_append_len(text, block, (gssize)size);
    if (!in || ferror(in)) {
        set_error(error, "Cannot read %s: %s.", file, g_strerror(errno));
        return NULL;
    }
    return parse_tree(file, text->str, text->len, job, error);
}

const YamlNode *yaml_node_get(const YamlNode *map, const char *key)
{
    for (int i = 0; map && map->kind == NODE_MAP && i < map->count; i++) {
        if (*map->children[i].key == *key && strcmp(map->children[i].key, key) == 0)
            return &map->children[i];
    }
    return NULL;
}

const char *yaml_node_get_text(const YamlNode *map, const char *key)
{
    const YamlNode *child = yaml_node_get(map, key);
    return child ? child->text : NULL;
}

bool yaml_node_set_error(const YamlNode *node, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return set_error_at(error, node->file, node->line, "%s", cause);
}

bool yaml_node_prefix_error(const YamlNode *node, GError **error)
{
    g_prefix_error(error, "%s, line %d: ", node->file, node->line);
    return false;
}

bool yaml_node_expect(const YamlNode *node, YamlNodeKind kind, GError **error)
{
    static const char *const expected[] = {
        [NODE_TEXT] = "a single value",
        [NODE_LIST] = "a list",
        [NODE_MAP] = "lines of the form 'name: value'",
    };
    return node->kind == kind ||
           yaml_node_set_error(node, error, "%s should be %s.", node->key ? node->key : "this",
                               expected[kind]);
}

bool yaml_node_parse_number(const YamlNode *node, double *number, GError **error)
{
    return yaml_node_expect(node, NODE_TEXT, error) &&
           (text_parse_number(node->text, number) ||
            yaml_node_set_error(node, error, "'%s' is not a number.", node->text));
}

static bool is_listed(const char *key, const char *keys)
{
    const size_t length = strcspn(key, "|");
    for (const char *found = keys; length && !key[length] && (found = strstr(found, key)); found++)
        if ((found == keys || found[-1] == '|') && (!found[length] || found[length] == '|'))
            return true;
    return false;
}

bool yaml_node_expect_keys(const YamlNode *node, const char *keys, GError **error)
{
    if (!yaml_node_expect(node, NODE_MAP, error))
        return false;
    for (int i = 0; i < node->count; i++) {
        const YamlNode *child = &node->children[i];
        if (is_listed(child->key, keys))
            continue;
        g_auto(GStrv) known = g_strsplit(keys, "|", 0);
        set_unknown_name_error(error, "key", child->key, (const char *const *)known,
                               (int)g_strv_length(known));
        return yaml_node_prefix_error(child, error);
    }
    return true;
}
