/* `groups`: every attribute of the study. A column of the data files is named, not copied. */
#include <string.h>

#include "study/attribute_table.h"
#include "study_file/sections.h"

void set_aside_attributes(StudyReader *reader)
{
    reader->source_attributes = reader->study->attributes;
    reader->study->attributes = g_ptr_array_new_with_free_func(attribute_free);
}

static void restore_column(StudyReader *reader, const char *name, const char *saved_fingerprint)
{
    for (guint i = 0; i < reader->source_attributes->len; i++) {
        const Attribute *attribute = reader->source_attributes->pdata[i];
        if (strcmp(attribute->attribute, name) != 0)
            continue;
        g_ptr_array_add(reader->study->attributes, attribute_copy(attribute, NULL));
        const char *fingerprint = attribute_get_fingerprint(attribute, reader->study);
        if (strcmp(fingerprint, saved_fingerprint) != 0)
            add_reader_notice(reader, "The values of %s have changed since the study was saved.",
                              name);
        return;
    }
    add_reader_notice(reader, "The data no longer has the attribute %s.", name);
}

static bool read_flag(const YamlNode *map, const char *key, bool *flag, GError **error)
{
    const YamlNode *node;
    ParamValue value = {0};
    if (!yaml_node_get_optional(map, key, NODE_TEXT, &node, error))
        return false;
    if (node && !param_parse(&(Param){key, .type = PARAM_SWITCH}, node->text, &value, error))
        return yaml_node_prefix_error(node, error);
    *flag = value.number;
    return true;
}

static bool read_row(Study *study, const char *attribute, const YamlNode *row, GError **error)
{
    if (!yaml_node_expect_keys(row, "participant|stimulus|trial|value", error) ||
        !expect_texts(row, error))
        return false;
    const AttributeValue value = {.participant = yaml_node_get_text(row, "participant"),
                                  .stimulus = yaml_node_get_text(row, "stimulus"),
                                  .trial_label = yaml_node_get_text(row, "trial"),
                                  .value = yaml_node_get_text(row, "value")};
    if (!value.value)
        return yaml_node_set_error(row, error, "a row needs a value.");
    study_add_attribute_value(study, &value, attribute, 0);
    return true;
}

bool read_attribute(StudyReader *reader, const YamlNode *node, GError **error)
{
    const YamlNode *members, *rows, *column;
    bool is_clustered = false, is_implicit = false;
    if (!yaml_node_expect_keys(node, "members|rows|column|clustered|implicit", error) ||
        !yaml_node_get_optional(node, "members", NODE_MAP, &members, error) ||
        !expect_texts(members, error) ||
        !yaml_node_get_optional(node, "rows", NODE_LIST, &rows, error) ||
        !yaml_node_get_optional(node, "column", NODE_TEXT, &column, error) ||
        !read_flag(node, "clustered", &is_clustered, error) ||
        !read_flag(node, "implicit", &is_implicit, error))
        return false;
    if (column && !study_find_attribute(reader->study, node->key))
        restore_column(reader, node->key, column->text);
    for (int i = 0; members && i < members->count; i++)
        if (*members->children[i].text)
            study_set_attribute_value(reader->study, members->children[i].key, node->key,
                                      members->children[i].text);
    for (int i = 0; rows && i < rows->count; i++)
        if (!read_row(reader->study, node->key, &rows->children[i], error))
            return false;
    Attribute *attribute = study_find_attribute(reader->study, node->key);
    if (attribute) {
        attribute->clustered = is_clustered;
        attribute->is_implicit = is_implicit;
    }
    return true;
}

static void write_values(Emitter *out, const Study *study, const Attribute *attribute)
{
    g_autoptr(GArray) values = attribute_list_values(attribute);
    g_autoptr(GHashTable) members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int row_count = 0;
    for (guint i = 0; i < values->len; i++) {
        const AttributeValue *value = &g_array_index(values, AttributeValue, i);
        if (value->trial > 0) {
            g_hash_table_insert(
                members,
                trial_index_format_full_name(study_get_trial_index(study), value->trial - 1),
                as_key(value->value));
        } else if (value->participant && !value->stimulus && !value->trial_label) {
            g_hash_table_insert(members, g_strdup(value->participant), as_key(value->value));
        } else {
            if (row_count++ == 0)
                emit_open(out, "rows", EMIT_LIST);
            emit_open(out, NULL, EMIT_INLINE_MAP);
            emit_text(out, "participant", value->participant);
            emit_text(out, "stimulus", value->stimulus);
            emit_text(out, "trial", value->trial_label);
            emit_text(out, "value", value->value);
            emit_close(out);
        }
    }
    if (row_count > 0)
        emit_close(out);
    g_autoptr(GPtrArray) names = list_sorted_keys(members);
    if (names->len == 0)
        return;
    emit_open(out, "members", EMIT_MAP);
    for (guint i = 0; i < names->len; i++)
        emit_text(out, names->pdata[i], g_hash_table_lookup(members, names->pdata[i]));
    emit_close(out);
}

static bool can_read_columns_again(const Study *study)
{
    for (guint i = 0; i < study->sources->len; i++) {
        const Source *source = study->sources->pdata[i];
        if (source->trials->len > 0 && source->attribute_values->len > 0 &&
            !source_is_on_disk(source))
            return false;
    }
    return true;
}

void write_attributes(Emitter *out, const Study *study)
{
    const bool has_columns = can_read_columns_again(study);
    emit_open(out, "groups", EMIT_MAP);
    for (guint i = 0; i < study->attributes->len; i++) {
        const Attribute *attribute = study->attributes->pdata[i];
        const bool is_column = has_columns && !attribute->is_edited;
        emit_open(out, attribute->attribute, is_column ? EMIT_INLINE_MAP : EMIT_MAP);
        emit_literal(out, "clustered", attribute->clustered ? "yes" : NULL);
        emit_literal(out, "implicit", attribute->is_implicit ? "yes" : NULL);
        emit_text(out, "column", is_column ? attribute_get_fingerprint(attribute, study) : NULL);
        if (!is_column)
            write_values(out, study, attribute);
        emit_close(out);
    }
    emit_close(out);
}
