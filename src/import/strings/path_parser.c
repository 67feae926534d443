#include "import/strings/path_parser.h"

#include "base/memory.h"
#include "import/text/name_cache.h"

#include <string.h>

enum {
    MEMORY_PER_PATH = 800, /* in the source, a cohort and a result */
    POLL_INTERVAL = 64,
    JOINED_SAMPLE_SIZE = 200,
};

typedef struct {
    ReaderContext *context;
    Row row;
    NameCache cache;
    Aoi letter_aois[128]; /* of each ASCII letter that has been seen; else AOI_NONE */
} PathParser;

static char *trim_cells(char *text)
{
    text += strspn(text, " \t");
    char *end = strchr(text, '\0');
    while (end > text && strchr(" \t,;", end[-1]))
        end--;
    *end = '\0';
    return text;
}

/* What word processors and East Asian keyboards put for ASCII. */
static void normalise_punctuation(char *text)
{
    static const char *const swaps[][2] = {
        {NO_BREAK_SPACE, " "}, {"\u3000", " "}, {"\uFF1A", ": "}, {"\uFF0C", ","}, {"\u3001", ","}};
    if (!strpbrk(text, "\xC2\xE3\xEF")) /* the first bytes of those */
        return;
    g_autoptr(GString) plain = g_string_new(text);
    for (size_t i = 0; i < G_N_ELEMENTS(swaps); i++) {
        g_auto(GStrv) parts = g_strsplit(plain->str, swaps[i][0], 0);
        g_autofree char *joined = g_strjoinv(swaps[i][1], parts);
        g_string_assign(plain, joined);
    }
    memcpy(text, plain->str, plain->len + 1);
}

/* ['menu', 'logo'] or [1, 2], as Python prints a list. */
static char *unwrap_list(char *text)
{
    char *last = *text == '[' ? strchr(text, ']') : NULL;
    if (!last || last[1] || !(text[1] == '\'' || text[1] == '"' || g_ascii_isdigit(text[1])))
        return text;
    *last = '\0';
    return text[1] == '\'' ? g_strdelimit(text + 1, "'", '"') : text + 1;
}

char *path_text_trim(char *text)
{
    normalise_punctuation(text);
    text = unwrap_list(trim_cells(text));
    char *closing = *text == '"' ? strchr(text + 1, '"') : NULL;
    if (!closing || closing[1])
        return text;
    *closing = '\0';
    return unwrap_list(trim_cells(text + 1));
}

static Aoi get_word_index(PathParser *parser, const char *word, size_t length)
{
    Aoi aoi;
    if (name_cache_find(&parser->cache, word, length, &aoi))
        return aoi;
    g_autofree char *copy = g_strndup(word, length);
    aoi = context_add_aoi_name(parser->context, copy);
    if (length == 1 && (signed char)*word >= 0)
        parser->letter_aois[(int)*word] = aoi;
    return name_cache_add(&parser->cache, word, length, aoi);
}

/* "A-B-C" and "A>B>C". */
static bool is_joined_by_signs(const char *text, size_t length)
{
    for (size_t i = 1; i < length; i += 2)
        if (text[i] != text[1] || !strchr("->", text[i]) || text[i - 1] == text[i])
            return false;
    return length % 2;
}

static void parse_letters(PathParser *parser, const char *text, Trial *trial)
{
    const size_t length = strlen(text);
    const bool joined = is_joined_by_signs(text, length);
    trial->source_aoi_indices = g_new(Aoi, length + 1);
    for (const char *letter = text, *next; letter < text + length; letter = next + joined) {
        const bool is_ascii = (signed char)(letter[0] | letter[1]) >= 0;
        if (is_ascii && parser->letter_aois[(int)*letter] != AOI_NONE) {
            trial->source_aoi_indices[trial->length++] = parser->letter_aois[(int)*letter];
            next = letter + 1;
            continue;
        }
        /* Accents stay with their letter. */
        next = g_utf8_find_next_char(letter, NULL);
        while ((signed char)*next < 0 && g_unichar_iszerowidth(g_utf8_get_char(next)))
            next = g_utf8_find_next_char(next, NULL);
        trial->source_aoi_indices[trial->length++] = get_word_index(parser, letter, next - letter);
    }
}

/* TraMineR writes * for a missing state, and pads short rows with %. */
static bool is_void_state(const char *word)
{
    return (*word == '%' || *word == '*') && !word[1];
}

static bool is_arrow(const char *word)
{
    return (signed char)*word < 'A' &&
           (strcmp(word, ">") == 0 || strcmp(word, "->") == 0 || strcmp(word, "→") == 0);
}

static void parse_words(PathParser *parser, const char *text, char separator, Trial *trial)
{
    Row *row = &parser->row;
    row_split(row, text, separator);
    int width = row_get_width(row);
    /* R pads short rows with NA. */
    while (separator != ' ' && strcmp(row_get_cell(row, width - 1), "NA") == 0)
        width--;
    trial->source_aoi_indices = g_new(Aoi, width + 1);
    for (int i = 0; i < width; i++) {
        size_t length;
        const char *word = row_get_raw_cell(row, i, &length);
        Aoi *aoi = &trial->source_aoi_indices[trial->length];
        /* Only trimmed names are cached, so a cell that is found needs no trimming. */
        if (name_cache_find(&parser->cache, word, length, aoi)) {
            trial->length++;
            continue;
        }
        word = row_get_cell(row, i);
        if (*word && !is_arrow(word) && !is_void_state(word)) {
            *aoi = get_word_index(parser, word, strlen(word));
            trial->length++;
        }
    }
}

/* Spaces separate only where nothing else does, and not inside a name that other paths have. */
static char get_path_separator(const Source *source, const char *text)
{
    const char separator = line_detect_separator(text);
    return separator == ' ' && g_hash_table_contains(source->aoi_name_indices, text) ? ','
                                                                                     : separator;
}

static bool has_words(Source *source, const RawPath *paths, int count)
{
    int separated = 0;
    long line = 0;
    for (int i = 0; i < count && separated < 2; i++) {
        if (strpbrk(paths[i].text, " \t,;|")) {
            separated++;
            line = paths[i].line;
        }
    }
    if (separated == 1 && count > 2)
        source_add_notice(source,
                          "Only line %ld has a space or comma in its path, which makes every "
                          "other path one long word. Remove it if the AoIs are letters.",
                          line);
    return separated > 0;
}

/* "menu-logo-cart" has words between signs; in "AB-CD" the sign may be an AoI itself. They are
 * words if all have a lower-case letter or a digit, or if they recur. */
static bool are_joined_words(const RawPath *paths, int count, const char *sign)
{
    g_autoptr(GHashTable) vocabulary = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const int sample_count = MIN(count, JOINED_SAMPLE_SIZE);
    int joined_count = 0;
    guint word_count = 0;
    bool has_long_word = false, are_all_names = true;
    for (int i = 0; i < sample_count; i++) {
        g_auto(GStrv) words = g_strsplit(paths[i].text, sign, 0);
        joined_count += words[0] && words[1];
        for (char **word = words; *word; word++, word_count++) {
            if (!**word)
                return false;
            has_long_word |= (*word)[1] != '\0';
            are_all_names &= strpbrk(*word, G_CSET_a_2_z G_CSET_DIGITS) != NULL;
            g_hash_table_add(vocabulary, g_strdup(*word));
        }
    }
    return has_long_word && 2 * joined_count >= sample_count &&
           (are_all_names || 3 * g_hash_table_size(vocabulary) <= 2 * word_count);
}

/* Rewrites the paths with tabs between their words. */
static bool split_joined_words(const RawPath *paths, int count)
{
    static const char *const signs[] = {"->", ">", "-", NULL};
    const char *const *sign = signs;
    while (*sign && !are_joined_words(paths, count, *sign))
        sign++;
    for (int i = 0; *sign && i < count; i++)
        for (char *found = paths[i].text; (found = strstr(found, *sign));)
            memset(found, '\t', strlen(*sign));
    return *sign;
}

void path_parser_add_trials(ReaderContext *context, const RawPath *paths, int count)
{
    reserve_heap((size_t)count * MEMORY_PER_PATH);
    const bool uses_words =
        has_words(context->source, paths, count) || split_joined_words(paths, count);
    LineReader *input = context->input;

    g_autofree PathParser *parser = g_new0(PathParser, 1);
    parser->context = context;
    memset(parser->letter_aois, 0xFF, sizeof parser->letter_aois);
    for (int i = 0; i < count && !input->error; i++) {
        const RawPath *path = &paths[i];
        input->line = path->line;
        char numbered[16];
        if (!path->name)
            g_snprintf(numbered, sizeof numbered, "S%d", i + 1);
        Trial trial = {path->name ? line_reader_validate_text(input, path->name) : numbered,
                       .stimulus = path->stimulus};
        if (uses_words)
            parse_words(parser, path->text, get_path_separator(context->source, path->text),
                        &trial);
        else
            parse_letters(parser, line_reader_validate_text(input, path->text), &trial);
        source_add_trial(context->source, trial);
        context_check_limits(context, i + 1, trial.length);
        if (i % POLL_INTERVAL == 0)
            line_reader_continue(input);
    }
    row_clear(&parser->row);
}
