/* YAML files as trees of text, with the file and line of every node. Nesting and size are
 * limited and aliases are refused, so a small file cannot become a huge tree. */
#pragma once

#include "base/job.h"

typedef enum {
    NODE_TEXT,
    NODE_LIST,
    NODE_MAP,
} YamlNodeKind;

typedef struct YamlNode YamlNode;
struct YamlNode {
    YamlNodeKind kind;
    const char *file;
    int line;
    char *key;  /* in a map, else NULL */
    char *text; /* of a NODE_TEXT, else NULL */
    YamlNode *children;
    int count;
};

/* An empty document is an empty map. */
YamlNode *yaml_node_parse(const char *file, const char *data, size_t size, GError **error);
YamlNode *yaml_node_load(const char *file, GError **error);
YamlNode *yaml_node_read(const char *file, Job *job, GError **error); /* the same, with a job */
void yaml_node_free(YamlNode *root);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YamlNode, yaml_node_free)

/* The map's child with this key, or NULL. A NULL map has no children. */
const YamlNode *yaml_node_get(const YamlNode *map, const char *key);
const char *yaml_node_get_text(const YamlNode *map, const char *key);

/* These fail with the node's file and line. */
bool yaml_node_set_error(const YamlNode *node, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
bool yaml_node_expect(const YamlNode *node, YamlNodeKind kind, GError **error);
bool yaml_node_parse_number(const YamlNode *node, double *number, GError **error);

/* Checks that the node is a map with no key outside "name|x|y", suggesting the nearest. */
bool yaml_node_expect_keys(const YamlNode *node, const char *keys, GError **error);

/* Puts the node's file and line before an error that is already set. Returns false. */
bool yaml_node_prefix_error(const YamlNode *node, GError **error);
