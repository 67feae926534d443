#include "import/table/format.h"

#include "base/assets.h"
#include "base/error.h"
#include "import/options.h"

#include <string.h>
#include <sys/stat.h>

#define NAME_ROLE(name, key) key,
const char *const role_names[COLUMN_ROLE_COUNT] = {COLUMN_ROLES(NAME_ROLE)};

static const char rule_keys[] =
    "name|extends|holds|signature|needs|lacks|evidence|refuse|columns|keep|skip|untyped|repeats|"
    "order|clock|y-axis|origin|ignore|snapshots|sensor|invalid|hits|hits-prefix|aoi-separator|"
    "aoi-joiner|outside|aside|suffix|unnamed-stimulus|stimulus-message";

static const Param rule_choices[] = {
    {"evidence", PARAM_CHOICE, .choices = "corners|flags|states"},
    {"repeats", PARAM_CHOICE, .choices = "first|last|mean"},
    {"order", PARAM_CHOICE, .choices = "rows|index"},
    {"clock", PARAM_CHOICE, .choices = "trial|recording"},
    {"y-axis", PARAM_CHOICE, .choices = "down|up"},
    {"origin", PARAM_CHOICE, .choices = "corner|centre"},
    {"snapshots", PARAM_CHOICE, .choices = "brackets"},
    {"untyped", PARAM_CHOICE, .choices = "all|placed"},
    {"hits-prefix", PARAM_CHOICE, .choices = "stimulus"},
    {"unnamed-stimulus", PARAM_CHOICE, .choices = "trial"},
};

static GStrv split_alternatives(const char *text)
{
    GStrv words = g_strsplit(text ? text : "", "|", 0);
    for (char **word = words; *word; word++)
        g_strstrip(*word);
    return words;
}

const char *format_get_rule(const TableFormat *format, const char *key)
{
    const char *text = yaml_node_get_text(format->node, key);
    return text ? text : yaml_node_get_text(format->base_node, key);
}

bool format_is_generic(const TableFormat *format)
{
    return format->signature->len == 0;
}

bool format_has_rule(const TableFormat *format, const char *key, const char *word)
{
    return g_ascii_strcasecmp(format_get_rule(format, key) ? format_get_rule(format, key) : "",
                              word) == 0;
}

GStrv format_get_alternatives(const TableFormat *format, const char *key)
{
    return split_alternatives(format_get_rule(format, key));
}

static void add_headings(GArray *columns, const char *text)
{
    g_autofree char *headings = text && *text ? g_strdup(text) : NULL;
    for (char *rest = headings, *heading; (heading = strsep(&rest, "|"));)
        columns_add(columns, g_strstrip(heading));
}

static bool find_role(const YamlNode *node, const char *name, ColumnRole *role, GError **error)
{
    for (*role = 0; *role < COLUMN_ROLE_COUNT; ++*role)
        if (*role_names[*role] == *name && strcmp(role_names[*role], name) == 0)
            return true;
    set_unknown_name_error(error, "kind of column", name, role_names, COLUMN_ROLE_COUNT);
    return yaml_node_prefix_error(node, error);
}

/* Roles that `overrides` has are skipped. */
static bool add_columns(TableFormat *format, const YamlNode *map, const YamlNode *overrides,
                        GError **error)
{
    if (map && !yaml_node_expect(map, NODE_MAP, error))
        return false;
    for (int i = 0; map && i < map->count; i++) {
        const YamlNode *entry = &map->children[i];
        ColumnRole role;
        if (!yaml_node_expect(entry, NODE_TEXT, error) ||
            !find_role(entry, entry->key, &role, error))
            return false;
        if (yaml_node_get(overrides, entry->key))
            continue;
        if (!format->columns[role])
            format->columns[role] = columns_new();
        add_headings(format->columns[role], entry->text);
    }
    return true;
}

static bool read_roles(const YamlNode *node, const char *text, RoleSet *set, GError **error)
{
    g_auto(GStrv) names = g_strsplit(text ? text : "", " ", 0);
    for (char **name = names; *name; name++) {
        ColumnRole role;
        if (!**name)
            continue;
        if (!find_role(node, *name, &role, error))
            return false;
        *set |= ROLE_BIT(role);
    }
    return true;
}

static bool read_needs(TableFormat *format, GError **error)
{
    const char *needs = format_get_rule(format, "needs");
    g_auto(GStrv) sets = split_alternatives(needs ? needs : "x y | aoi");
    for (char **text = sets; *text; text++) {
        RoleSet set = 0;
        if (!read_roles(format->node, *text, &set, error))
            return false;
        g_array_append_val(format->needs, set);
    }
    return read_roles(format->node, format_get_rule(format, "lacks"), &format->lacks, error);
}

static bool read_choice(const YamlNode *node, const Param *param, ParamValue *value, GError **error)
{
    return !node || param_parse(param, node->text, value, error) ||
           yaml_node_prefix_error(node, error);
}

static bool check_rules(const TableFormat *format, GError **error)
{
    const YamlNode *node = format->node;
    if (!yaml_node_expect_keys(node, rule_keys, error))
        return false;
    for (int i = 0; i < node->count; i++)
        if (strcmp(node->children[i].key, "columns") != 0 &&
            !yaml_node_expect(&node->children[i], NODE_TEXT, error))
            return false;
    return format_get_rule(format, "name") || format_get_rule(format, "extends") ||
           yaml_node_set_error(node, error, "This format needs a `name`.");
}

/* The base is the first format of that name that extends none itself. */
static bool resolve_base(TableFormat *format, const GPtrArray *formats, GError **error)
{
    const char *name = yaml_node_get_text(format->node, "extends");
    for (guint i = 0; name && !format->base_node && i < formats->len; i++) {
        const YamlNode *node = ((const TableFormat *)formats->pdata[i])->node;
        if (!yaml_node_get(node, "extends") && strcmp(yaml_node_get_text(node, "name"), name) == 0)
            format->base_node = node;
    }
    return !name || format->base_node ||
           yaml_node_set_error(format->node, error, "There is no format '%s' to extend.", name);
}

static bool read_format(TableFormat *format, GError **error)
{
    const YamlNode *node = format->node, *columns = yaml_node_get(node, "columns");
    const YamlNode *holds = yaml_node_get(node, "holds");
    ParamValue value = {.number = SOURCE_FIXATIONS};
    if (!read_choice(holds ? holds : yaml_node_get(format->base_node, "holds"),
                     option_find_param("--as"), &value, error))
        return false;
    format->holds = (SourceKind)value.number;
    for (size_t i = 0; i < G_N_ELEMENTS(rule_choices); i++)
        if (!read_choice(yaml_node_get(node, rule_choices[i].name), &rule_choices[i], &value,
                         error))
            return false;
    add_headings(format->signature, format_get_rule(format, "signature"));
    return add_columns(format, columns, NULL, error) &&
           add_columns(format, yaml_node_get(format->base_node, "columns"), columns, error) &&
           read_needs(format, error);
}

static TableFormat *format_new(const YamlNode *node)
{
    TableFormat *format = g_new0(TableFormat, 1);
    format->node = node;
    format->signature = columns_new();

    format->needs = g_array_new(false, false, sizeof(RoleSet));
    return format;
}

static void format_free(void *data)
{
    TableFormat *format = data;
    g_array_unref(format->signature);
    for (ColumnRole role = 0; role < COLUMN_ROLE_COUNT; role++)
        g_clear_pointer(&format->columns[role], g_array_unref);
    g_array_unref(format->needs);
    g_free(format);
}

static bool read_tree(FormatTable *table, const YamlNode *root, GError **error)
{
    if (!yaml_node_expect_keys(root, "columns|formats", error) ||
        !add_columns(table->shared, yaml_node_get(root, "columns"), NULL, error))
        return false;
    const YamlNode *list = yaml_node_get(root, "formats");
    if (list && !yaml_node_expect(list, NODE_LIST, error))
        return false;
    for (int i = 0; list && i < list->count; i++) {
        TableFormat *format = format_new(&list->children[i]);
        g_ptr_array_add(table->formats, format);
        if (!check_rules(format, error))
            return false;
    }
    return true;
}

static void free_tree(void *root)
{
    yaml_node_free(root);
}

FormatTable *format_table_new(YamlNode *user_tree, GError **error)
{
    g_autoptr(FormatTable) table = g_new0(FormatTable, 1);
    table->formats = g_ptr_array_new_with_free_func(format_free);
    table->shared = format_new(NULL);
    table->trees = g_ptr_array_new_with_free_func(free_tree);
    const Asset *asset = asset_find("src/import/table/formats.yaml");
    if (user_tree)
        g_ptr_array_add(table->trees, user_tree);
    YamlNode *builtin = yaml_node_parse(asset->name, asset->data, asset->size, error);
    if (!builtin)
        return NULL;
    g_ptr_array_add(table->trees, builtin);
    for (guint i = 0; i < table->trees->len; i++)
        if (!read_tree(table, table->trees->pdata[i], error))
            return NULL;
    for (guint i = 0; i < table->formats->len; i++)
        if (!resolve_base(table->formats->pdata[i], table->formats, error) ||
            !read_format(table->formats->pdata[i], error))
            return NULL;
    return g_steal_pointer(&table);
}

void format_table_free(FormatTable *table)
{
    g_ptr_array_unref(table->formats);
    format_free(table->shared);
    g_ptr_array_unref(table->trees);
    g_free(table);
}

const FormatTable *format_table_get(GError **error)
{
    static FormatTable *table;
    static struct stat cached_status;
    g_autofree char *path = g_build_filename(g_get_user_config_dir(), "emine/formats.yaml", NULL);
    struct stat status = {0};
    const bool exists = stat(path, &status) == 0;
    if (table && status.st_size == cached_status.st_size &&
        status.st_mtime == cached_status.st_mtime)
        return table;
    cached_status = status;
    g_clear_pointer(&table, format_table_free);
    YamlNode *user_tree = exists ? yaml_node_load(path, error) : NULL;
    if (user_tree || !exists)
        table = format_table_new(user_tree, error);
    return table;
}
