/* The part of string_file.h that tells scanpaths from prose, code, settings and other tables. */
#include "import/strings/string_file.h"

#include <string.h>

enum {
    MAX_TOKENS_PER_LINE = 200,
    MIN_LINES_FOR_SHARING = 4,
    MIN_WORDS_FOR_VOCABULARY = 40,
};

typedef struct {
    GHashTable *first_lines; /* token -> the first line that has it, from 1 */
    int line_count, path_line_count, multiple_token_line_count;
    int word_count, distinct_word_count; /* of three letters or more, unlike codes such as B2 */
    bool has_shared_token, is_first_line_shared;
} PathEvidence;

static bool is_word(const char *token)
{
    return strlen(token) >= 3 && !strpbrk(token, G_CSET_DIGITS);
}

static bool is_sentence(char *const *tokens, const char *text)
{
    static const char *const function_words[] = {
        "the", "The", "is", "are", "was", "were", "this", "This", "that", "with",
        "of",  "and", "to", "in",  "for", "be",   "from", "each", NULL};
    int count = 0, function_word_count = 0;
    for (; tokens[count]; count++)
        function_word_count += strlen(tokens[count]) <= strlen("each") &&
                               g_strv_contains(function_words, tokens[count]);
    const char *end = strchr(text, '\0');
    return (count >= 3 && strchr(".!?", end[-1]) && g_ascii_islower(end[-2])) ||
           (count >= 5 && !strpbrk(text, "\t;|") && 5 * function_word_count >= count);
}

/* Operators, tags, calls, dates and times of day. */
static bool has_foreign_syntax(const char *text)
{
    /* Every match has one of these, and the pattern is slow to fail. */
    if (!strpbrk(text, "={}\\$<(:") && !strstr(text, "19") && !strstr(text, "20"))
        return false;
    static GRegex *syntax;
    if (!syntax)
        syntax = g_regex_new("[={}\\\\$]|<[-/]|\\w\\([\\w\"']*[,)\"']|\\d:\\d\\d|"
                             "\\b(19|20)\\d\\d[-/.]\\d|\\d[/.](19|20)\\d\\d\\b",
                             G_REGEX_RAW, 0, NULL);
    return g_regex_match(syntax, text, 0, NULL);
}

static void add_line(PathEvidence *evidence, const char *line)
{
    const char *colon = string_file_find_colon(line);
    g_autofree char *text =
        g_strstrip(g_strndup(colon ? colon + 1 : line, 4 * MAX_TOKENS_PER_LINE));
    text[strcspn(text, "#")] = '\0';
    g_autofree char *cells = g_strdup(text);
    g_autoptr(GPtrArray) tokens = g_ptr_array_sized_new(MAX_TOKENS_PER_LINE);
    for (char *rest = cells, *cell; (cell = strsep(&rest, " \t,;|\""));)
        if (*cell)
            g_ptr_array_add(tokens, cell);
    const int number = ++evidence->line_count;
    evidence->multiple_token_line_count += tokens->len > 2;
    for (guint i = 0; i < tokens->len; i++) {
        const char *token = tokens->pdata[i];
        const int first = GPOINTER_TO_INT(g_hash_table_lookup(evidence->first_lines, token));
        if (!first)
            g_hash_table_insert(evidence->first_lines, g_strdup(token), GINT_TO_POINTER(number));
        evidence->has_shared_token |= first && first != number;
        evidence->is_first_line_shared |= first == 1 && number > 1;
        if (tokens->len > 2 && i > 0 && is_word(token)) {
            evidence->word_count++;
            evidence->distinct_word_count += !first;
        }
    }
    g_ptr_array_add(tokens, NULL);
    evidence->path_line_count +=
        !has_foreign_syntax(text) && !is_sentence((char **)tokens->pdata, text);
}

static bool has_digit_in_first_cell(const char *line, char separator)
{
    return strcspn(line, G_CSET_DIGITS) < (size_t)(strchrnul(line, separator) - line);
}

/* A first row of words that no other row has, above rows of its width, is a table's header. */
static bool has_unknown_header(const ReaderContext *context, const PathEvidence *evidence)
{
    const Dialect *dialect = &context->dialect;
    const GPtrArray *head = context->input->head;
    const char *first_line = head->pdata[dialect->first];
    const bool is_aligned = dialect->separator == ' ' && strstr(head->pdata[0], "  ");
    if (is_aligned)
        first_line = head->pdata[0];
    if (!(is_aligned ||
          (dialect->is_rectangular && dialect->separator != ' ' && dialect->has_header)) ||
        evidence->line_count < 2 || evidence->is_first_line_shared ||
        !strpbrk(first_line, G_CSET_a_2_z) || string_file_find_colon(first_line) ||
        has_digit_in_first_cell(first_line, dialect->separator))
        return false;
    return (dialect->width > 2 && evidence->line_count > 2) ||
           (!strpbrk(first_line, G_CSET_DIGITS) &&
            strpbrk(head->pdata[head->len - 1], G_CSET_DIGITS));
}

/* Scanpaths are sequences from a small vocabulary that they share. */
static bool has_path_evidence(const ReaderContext *context)
{
    const GPtrArray *head = context->input->head;
    g_autoptr(GHashTable) first_lines =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    PathEvidence evidence = {first_lines};
    for (guint i = context->dialect.is_rectangular ? context->dialect.first : 0; i < head->len; i++)
        if (line_has_content(head->pdata[i]))
            add_line(&evidence, head->pdata[i]);
    return 2 * evidence.path_line_count > evidence.line_count &&
           (evidence.has_shared_token ||
            evidence.multiple_token_line_count < MIN_LINES_FOR_SHARING) &&
           (evidence.word_count < MIN_WORDS_FOR_VOCABULARY ||
            10 * evidence.distinct_word_count < 7 * evidence.word_count) &&
           !has_unknown_header(context, &evidence);
}

static bool are_strings_requested(const ReaderContext *context)
{
    return option_get_text(context->options, "--as") ||
           option_get_text(context->options, "--names");
}

bool string_file_probe_named(ReaderContext *context)
{
    const GPtrArray *head = context->input->head;
    for (guint i = 0; i < head->len; i++)
        if (line_has_content(head->pdata[i]) && !string_file_find_colon(head->pdata[i]))
            return false;
    return are_strings_requested(context) || context->is_saved || has_path_evidence(context);
}

bool string_file_probe(ReaderContext *context)
{
    return !option_names_any_column(context->options) &&
           (are_strings_requested(context) ||
            (!context->dialect.is_numeric && (context->is_saved || has_path_evidence(context))));
}
