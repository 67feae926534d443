#include "render/theme.h"

#include <string.h>

#include "base/assets.h"
#include "base/compare.h"
#include "base/error.h"
#include "base/file.h"
#include "base/yaml_node.h"

enum {
    DEPTH_COUNT = 3,
    PALETTE_MAX = 64,
    THEMED_ROLES = ROLE_SWATCH,
    SWATCH_BASE = 257, /* a swatch has two digits, for 8 and 256 colours: a colour plus one */
};

/* The sections of a theme. Each also serves the richer terminals, until theirs says otherwise. */
static const struct {
    const char *key;
    int colours;
} depths[DEPTH_COUNT] = {{"no-colours", 0}, {"8-colours", 8}, {"256-colours", 256}};

/* In the order of Role. */
static const char *const role_names[THEMED_ROLES] = {
    "text",  "faint", "heading", "chosen", "command", "good",  "warning",
    "error", "bar",   "key",     "aoi",    "aoi-lit", "shade",
};

/* The first eight are in the terminal's order. */
static const char *const attribute_words[] = {
    "black", "red",  "green", "yellow",    "blue",    "magenta", "cyan",
    "white", "bold", "dim",   "underline", "reverse", "plain",   "on",
};

typedef struct {
    TextAttributes entries[PALETTE_MAX];
    int count;
} Palette;

struct Theme {
    char *summary;
    Palette palettes[DEPTH_COUNT][THEMED_ROLES];
};

static int find_word(const char *word, const char *const *words, int count)
{
    for (int i = 0; i < count; i++)
        if (g_ascii_strcasecmp(word, words[i]) == 0)
            return i;
    return -1;
}

static bool parse_colour(const char *word, int colours, int *colour, GError **error)
{
    guint64 number = find_word(word, attribute_words, 8);
    if (number >= 8 && !g_ascii_isdigit(*word))
        return set_unknown_name_error(error, "colour or style", word, attribute_words,
                                      G_N_ELEMENTS(attribute_words));
    if (colours == 0)
        return set_error(error, "'%s' is a colour, so it cannot be under `no-colours`.", word);
    if (number >= 8 && !g_ascii_string_to_unsigned(word, 10, 0, colours - 1, &number, NULL))
        return set_error(error, "Colours here go from 0 to %d, not '%s'.", colours - 1, word);
    *colour = (int)number;
    return true;
}

/* "bold red on 236" */
static bool parse_attributes(const YamlNode *node, int colours, TextAttributes *attributes,
                             GError **error)
{
    if (!yaml_node_expect(node, NODE_TEXT, error))
        return false;
    *attributes = (TextAttributes){.foreground = -1, .background = -1};
    int *colour = &attributes->foreground;
    g_autofree char *text = g_ascii_strdown(node->text, -1);
    char *rest = NULL;
    for (char *word = strtok_r(text, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        if (g_str_equal(word, "bold"))
            attributes->bold = true;
        else if (g_str_equal(word, "dim"))
            attributes->dim = true;
        else if (g_str_equal(word, "underline"))
            attributes->underline = true;
        else if (g_str_equal(word, "reverse"))
            attributes->reverse = true;
        else if (g_str_equal(word, "on"))
            colour = &attributes->background;
        else if (!g_str_equal(word, "plain") && !parse_colour(word, colours, colour, error))
            return yaml_node_prefix_error(node, error);
    }
    /* To YAML, #ff8800 is a comment. */
    return *text ||
           yaml_node_set_error(node, error, "Give a look such as `bold red`, `208` or `plain`.");
}

static bool parse_palette(const YamlNode *node, int colours, Palette *palette, GError **error)
{
    bool listed = node->kind == NODE_LIST;
    palette->count = listed ? node->count : 1;
    if (palette->count < 1 || palette->count > PALETTE_MAX)
        return yaml_node_set_error(node, error, "A list holds from 1 to %d looks.", PALETTE_MAX);
    for (int i = 0; i < palette->count; i++)
        if (!parse_attributes(listed ? &node->children[i] : node, colours, &palette->entries[i],
                              error))
            return false;
    return true;
}

static bool apply_section(Theme *theme, const YamlNode *section, int depth, GError **error)
{
    if (!yaml_node_expect(section, NODE_MAP, error))
        return false;
    for (int i = 0; i < section->count; i++) {
        const YamlNode *entry = &section->children[i];
        int role = find_word(entry->key, role_names, THEMED_ROLES);
        if (role < 0) {
            set_unknown_name_error(error, "role", entry->key, role_names, THEMED_ROLES);
            return yaml_node_prefix_error(entry, error);
        }
        if (!parse_palette(entry, depths[depth].colours, &theme->palettes[depth][role], error))
            return false;
        for (int richer = depth + 1; richer < DEPTH_COUNT; richer++)
            theme->palettes[richer][role] = theme->palettes[depth][role];
    }
    return true;
}

/* Takes the tree, which is NULL if it could not be read. */
static bool apply_tree(Theme *theme, YamlNode *tree, GError **error)
{
    g_autoptr(YamlNode) root = tree;
    if (!root || !yaml_node_expect_keys(root, "summary|no-colours|8-colours|256-colours", error))
        return false;
    const char *summary = yaml_node_get_text(root, "summary");
    g_free(theme->summary);
    theme->summary = g_strdup(summary ? summary : "");
    for (int depth = 0; depth < DEPTH_COUNT; depth++) {
        const YamlNode *section = yaml_node_get(root, depths[depth].key);
        if (section && !apply_section(theme, section, depth, error))
            return false;
    }
    return true;
}

static const Asset *find_built_in_theme(const char *name)
{
    g_autofree char *path = g_strdup_printf("themes/%s.yaml", name);
    return asset_find(path);
}

static bool apply_asset(Theme *theme, const Asset *asset, GError **error)
{
    return apply_tree(theme, yaml_node_parse(asset->name, asset->data, asset->size, error), error);
}

static char *get_user_directory(void)
{
    return g_build_filename(g_get_user_config_dir(), "emine", "themes", NULL);
}

/* Of interned strings. */
static GPtrArray *list_names(void)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    g_autofree char *path = get_user_directory();
    g_autoptr(GDir) directory = g_dir_open(path, 0, NULL);
    for (const char *file; directory && (file = g_dir_read_name(directory));) {
        g_autofree char *stem = file_get_stem(file);
        if (g_str_has_suffix(file, ".yaml") && !find_built_in_theme(stem))
            g_ptr_array_add(own, (void *)(uintptr_t)g_intern_string(stem));
    }
    g_ptr_array_sort(own, compare_strings);

    GPtrArray *names = g_ptr_array_new();
    for (const char *stem; (stem = asset_get_stem("themes/", ".yaml", (int)names->len));)
        g_ptr_array_add(names, (void *)(uintptr_t)stem);
    g_ptr_array_extend(names, own, NULL, NULL);
    return names;
}

const char *theme_get_name(int index)
{
    /* The built-in ones come first, and need no directory listing. */
    const char *built_in = asset_get_stem("themes/", ".yaml", index);
    if (built_in)
        return built_in;
    g_autoptr(GPtrArray) names = list_names();
    return index < (int)names->len ? names->pdata[index] : NULL;
}

/* Layers: the default theme, the built-in one of this name, the user's of this name. */
Theme *theme_load(const char *name, GError **error)
{
    const Asset *base = find_built_in_theme("default");
    const Asset *asset = find_built_in_theme(name);
    g_autofree char *directory = get_user_directory();
    g_autofree char *path = g_strdup_printf("%s/%s.yaml", directory, name);
    bool own = g_file_test(path, G_FILE_TEST_EXISTS);
    if (!asset && !own) {
        g_autoptr(GPtrArray) names = list_names();
        set_unknown_name_error(error, "theme", name, (const char *const *)names->pdata,
                               (int)names->len);
        return NULL;
    }
    g_autoptr(Theme) theme = g_new0(Theme, 1);
    if (!apply_asset(theme, base, error) ||
        (asset && asset != base && !apply_asset(theme, asset, error)) ||
        (own && !apply_tree(theme, yaml_node_load(path, error), error)))
        return NULL;
    return g_steal_pointer(&theme);
}

void theme_free(Theme *theme)
{
    if (theme)
        g_free(theme->summary);
    g_free(theme);
}

const char *theme_get_summary(const Theme *theme)
{
    return theme->summary;
}

static TextAttributes overlay_attributes(TextAttributes under, TextAttributes over)
{
    return (TextAttributes){
        .foreground = over.foreground < 0 ? under.foreground : over.foreground,
        .background = over.background < 0 ? under.background : over.background,
        .bold = under.bold || over.bold,
        .dim = under.dim || over.dim,
        .underline = under.underline || over.underline,
        .reverse = under.reverse || over.reverse,
    };
}

int palette_get_level(int colour, int channel)
{
    static const int place_values[] = {36, 6, 1};
    if (colour >= GRAY_START)
        return MAX(colour - GRAY_START - 3, 0) / 4;
    return (colour - CUBE_START) / place_values[channel] % 6;
}

/* From 0 to 50. */
static int get_luminance(int colour)
{
    return 3 * palette_get_level(colour, 0) + 6 * palette_get_level(colour, 1) +
           palette_get_level(colour, 2);
}

/* The colour itself if it is legible on `background`; else black or white. */
static int get_legible_colour(int colour, int background)
{
    static const int system_colours[] = {PALETTE_BLACK, 124, 28, 94, 19, 90, 30, PALETTE_WHITE};
    const int min_contrast = 18, max_dark_luminance = 17;
    if (colour < CUBE_START)
        colour = system_colours[MAX(colour, 0) % 8];
    if (ABS(get_luminance(colour) - get_luminance(background)) >= min_contrast)
        return colour;
    return get_luminance(background) > max_dark_luminance ? PALETTE_BLACK : PALETTE_WHITE;
}

static TextAttributes get_role_attributes(const Theme *theme, Style style, int colours)
{
    int depth = DEPTH_COUNT - 1;
    while (depth > 0 && depths[depth].colours > colours)
        depth--;
    const Palette *palettes = theme->palettes[depth];
    const Palette *aois = &palettes[ROLE_AOI];
    const TextAttributes *text = &palettes[ROLE_TEXT].entries[0];

    TextAttributes attributes = {.foreground = text->foreground, .background = text->background};
    if (style.role == ROLE_SWATCH) {
        const int digits[DEPTH_COUNT] = {0, style.index / SWATCH_BASE, style.index % SWATCH_BASE};
        return overlay_attributes(
            attributes, (TextAttributes){.foreground = digits[depth] - 1, .background = -1});
    }
    const Palette *own = &palettes[style.role];
    if (style.role == ROLE_AOI_HIGHLIGHTED)
        attributes = overlay_attributes(attributes, aois->entries[style.index % aois->count]);
    int index = style.role == ROLE_SHADE
                    ? MIN(style.index, SHADE_MAX) * own->count / (SHADE_MAX + 1)
                    : style.index % own->count;
    return overlay_attributes(attributes, own->entries[index]);
}

TextAttributes theme_get_attributes(const Theme *theme, Style style, int colours)
{
    if (style.role == ROLE_IMAGE)
        return (TextAttributes){style.index, style.background};
    TextAttributes attributes = get_role_attributes(theme, style, colours);
    if (style.background) {
        attributes.foreground = get_legible_colour(attributes.foreground, style.background);
        attributes.background = style.background;
        attributes.dim = false;
    }
    return attributes;
}

int theme_get_colour_count(const Theme *theme, int colours)
{
    const TextAttributes aoi = theme_get_attributes(theme, STYLE(AOI), colours);
    return aoi.foreground < 0 && aoi.background < 0 ? 0 : colours;
}

Style theme_get_swatch(const Theme *theme, int aoi)
{
    int index = 0;
    for (int depth = 1; depth < DEPTH_COUNT; depth++) {
        const TextAttributes attributes =
            theme_get_attributes(theme, STYLE_OF(AOI, aoi), depths[depth].colours);
        const TextAttributes text = theme_get_attributes(theme, STYLE(TEXT), depths[depth].colours);
        const bool filled = attributes.background != text.background;
        index = index * SWATCH_BASE + (filled ? attributes.background : attributes.foreground) + 1;
    }
    return STYLE_OF(SWATCH, index);
}
