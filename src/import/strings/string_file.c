#include "import/strings/string_file.h"

#include "base/limits.h"
#include "base/text.h"
#include "import/strings/path_parser.h"

#include <string.h>

const char *string_file_find_colon(const char *line)
{
    const char *colon = strchr(line, ':');
    if (!colon || colon == line)
        return NULL;
    if (colon[1] == '\0' || colon[1] == ' ' || colon[1] == '\t')
        return colon;
    /* Without a space after it, it may be part of an AoI's name: nav:home, http://... */
    const bool in_first_cell = line + strcspn(line, "\t,;") > colon;
    return in_first_cell && colon[1] != '/' && !strchr(colon + 1, ':') ? colon : NULL;
}

/* "#1: ABC" may be meant as the first scanpath. */
static bool is_comment_like_path(const char *line)
{
    const char *colon = string_file_find_colon(line);
    return line[1] != ' ' && colon && line + strcspn(line, " ") >= colon;
}

static GArray *read_lines(ReaderContext *context, GStringChunk *texts, bool uses_colons)
{
    long path_comment_count = 0;
    GArray *paths = g_array_new(false, false, sizeof(RawPath));
    for (char *line; (line = line_reader_next(context->input));) {
        /* What Excel, and R for a vector, write above the data. */
        if (context->input->line == 1 &&
            (g_str_has_prefix(line, "sep=") || strcmp(line, "\"x\"") == 0 ||
             strcmp(line, "\"\",\"x\"") == 0))
            continue;
        char *comment = strstr(line, " # ");
        if (comment)
            *comment = '\0';
        line = path_text_trim(line);
        path_comment_count += *line == '#' && is_comment_like_path(line);
        if (*line == '#' || line_is_blank(line))
            continue;
        line = g_string_chunk_insert(texts, line);
        RawPath path = {NULL, context->stem, line, context->input->line};
        const char *colon = uses_colons ? string_file_find_colon(line) : NULL;
        if (colon) {
            line[colon - line] = '\0';
            path.name = path_text_trim(line);
            path.text = path_text_trim(line + (colon - line) + 1);
        }
        g_array_append_val(paths, path);
        context_check_limits(context, paths->len, 0);
        if (context->input->bytes_read > LIMIT_TABLE_BYTES)
            line_reader_set_file_error(context->input,
                                       "It is over the limit of %lld GB for strings.",
                                       LIMIT_TABLE_BYTES >> 30);
    }
    if (path_comment_count)
        source_add_notice(context->source,
                          "Skipped %ld line%s as comments, though with the form of a scanpath. "
                          "Remove the # to read them.",
                          path_comment_count, get_plural_suffix(path_comment_count));
    return paths;
}

static bool has_named_path(const RawPath *paths, int count)
{
    for (int i = 0; i < count; i++)
        if (paths[i].name)
            return true;
    return false;
}

/* Whether the text is capitals, as paths are, or starts with something that the paths have. */
static bool starts_like_path(const char *text, const RawPath *paths, int count)
{
    if (text[strspn(text, G_CSET_A_2_Z G_CSET_DIGITS)] == '\0')
        return true;
    const bool word = strchr(text, ' ') || strpbrk(paths[0].text, " \t,;|");
    g_autofree char *start = g_strndup(text, word ? strcspn(text, " \t,;|") : 1);
    for (int i = 0; i < count; i++)
        if (strstr(paths[i].text, start))
            return true;
    return false;
}

/* A title lacks the names or cells of the lines below it, and their AoIs. */
static int count_title_lines(const RawPath *paths, int count)
{
    enum {
        MAX_TITLE_LINES = 5
    };
    const bool has_names = has_named_path(paths, count);
    int title = 0;
    while (title < count &&
           (has_names ? !paths[title].name : line_detect_separator(paths[title].text) == ' '))
        title++;
    if (title > MAX_TITLE_LINES || count - title < 2)
        return 0;
    for (int i = 0; i < title; i++)
        if (starts_like_path(paths[i].text, paths + title, count - title))
            return i;
    return title;
}

static char find_common_separator(const RawPath *paths, int count)
{
    char separator = ' ';
    for (int i = 0; i < count && separator == ' '; i++)
        separator = line_detect_separator(paths[i].text);
    return separator;
}

/* A space is a weak sign of a first cell. It is not trusted where the first words are like the
 * others: "1 12", "A B C", or a lone line of plain words. */
static bool are_plain_lists(const RawPath *paths, int count)
{
    bool numbers = true, letters = true;
    for (int i = 0; i < count && (numbers || letters); i++) {
        const char *text = paths[i].text;
        numbers &= text[strspn(text, G_CSET_DIGITS " ")] == '\0';
        letters &= strcspn(text, " ") == 1 && !g_ascii_isdigit(*text);
    }
    return numbers || letters || (count == 1 && !strpbrk(paths[0].text, G_CSET_DIGITS));
}

/* They are if they all differ, and none comes again as an AoI. */
static bool first_cells_are_names(const RawPath *paths, int count, char separator)
{
    if (separator == ' ' && are_plain_lists(paths, count))
        return false;
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(Row) row = {0};
    bool initials[256] = {false}, cells = false;
    for (int i = 0; i < count; i++) {
        row_split(&row, paths[i].text, separator);
        const char *name = row_get_cell(&row, 0);
        if (!*name || !g_hash_table_add(names, g_strdup(name)))
            return false;
        initials[(unsigned char)*name] = true;
        cells |= row.count > 1;
    }
    for (int i = 0; i < count && cells; i++) {
        row_split(&row, paths[i].text, separator);
        for (int j = 1; j < row.count; j++) {
            if (initials[(unsigned char)row_peek_cell(&row, j)] &&
                g_hash_table_contains(names, row_get_cell(&row, j)))
                return false;
        }
    }
    return cells;
}

/* Whether the first is "participant: path", "Subject,1,2,3", or such a word above names. */
static bool has_heading(const RawPath *paths, int count)
{
    static const char *const words[] = {"participant", "subject", "id", "name", NULL};
    const char *text = paths->name ? paths->name : paths->text;
    g_autofree char *first = g_ascii_strdown(text, (gssize)strcspn(text, "\t,;"));
    const char *rest = text + strlen(first);
    return g_strv_contains(words, first) &&
           (paths->name ||
            (*rest && (rest[1] == '1' || first_cells_are_names(paths, count, *rest))));
}

static void extract_name(RawPath *path, char separator, GStringChunk *texts, Row *row)
{
    char *end = path->text;
    for (bool quoted = false; *end && (quoted || *end != separator); end++)
        quoted ^= *end == '"';
    char *rest = end + (*end != '\0');
    *end = '\0';
    row_split(row, path->text, separator);
    if (*row_get_cell(row, 0))
        path->name = g_string_chunk_insert(texts, row_get_cell(row, 0));
    path->text = path_text_trim(rest);
}

static void find_names(ReaderContext *context, RawPath *paths, int count, GStringChunk *texts)
{
    const char separator = find_common_separator(paths, count);
    const bool is_explicit = option_get_text(context->options, "--names");
    const bool names = is_explicit ? option_get_number(context->options, "--names") != 0
                                   : first_cells_are_names(paths, count, separator);
    g_auto(Row) row = {0};
    for (int i = 0; i < count && names; i++)
        extract_name(&paths[i], separator, texts, &row);
    if (is_explicit)
        return;
    if (names)
        source_add_notice(context->source, "Each line's first cell was taken as the participant "
                                           "(`--names no` if it is an AoI).");
    else if (separator != ' ' || strchr(paths[0].text, ' '))
        source_add_notice(context->source, "Each line's first cell was taken as an AoI "
                                           "(`--names yes` if it is the participant).");
}

void string_file_read(ReaderContext *context)
{
    const bool uses_colons = !option_get_text(context->options, "--names") ||
                             option_get_number(context->options, "--names") != 0;
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 16);
    g_autoptr(GArray) lines = read_lines(context, texts, uses_colons);
    if (lines->len == 0)
        line_reader_set_file_error(context->input,
                                   "It has no scanpaths. Write one a line, as in 'S1: ABCD'.");
    if (context->input->error)
        return;

    int title = count_title_lines((RawPath *)lines->data, (int)lines->len);
    const int below = (int)lines->len - title;
    title += below > 1 && has_heading(&g_array_index(lines, RawPath, title), below);
    if (title)
        source_add_notice(context->source, "Skipped a title above the scanpaths.");
    RawPath *paths = &g_array_index(lines, RawPath, title);
    const int count = (int)lines->len - title;
    if (!has_named_path(paths, count))
        find_names(context, paths, count, texts);
    path_parser_add_trials(context, paths, count);
    context->source->kind = SOURCE_STRINGS;
    context->source->format = "strings";
}
