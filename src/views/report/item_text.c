#include "views/report/item_text.h"

#include <string.h>

#include "analysis/aoi_target.h"
#include "views/report/citations.h"

/* What {@name} makes of the name of a method or measure. Other names stay as they are. */
static const struct {
    const char *name, *phrase;
} phrases[] = {
    {"emine", "the eMINE algorithm (" CITE_EMINE ")"},
    {"sta", "Scanpath Trend Analysis (" CITE_STA ")"},
    {"longest", "a search for the longest common path"},
    {"median", "a search for the median path"},
    {"scs", "a search for a shortest common supersequence"},
    {"consensus", "the consensus of a progressive multiple alignment"},
    {"levenshtein", "the Levenshtein distance"},
    {"normalised", "the Levenshtein distance divided by the longer length"},
    {"lcs", "the length of the longest common subsequence"},
    {"cityblock", "an edit distance with city-block substitution costs (" CITE_COSTS ")"},
    {"euclidean", "an edit distance with Euclidean substitution costs (" CITE_COSTS ")"},
    {"category", "an edit distance with substitution costs by AoI category"},
    {"matrix", "an edit distance with a table of substitution costs"},
    {"needleman", "Needleman-Wunsch alignment"},
    {"scanmatch", "ScanMatch (" CITE_SCANMATCH ")"},
    {"multimatch", "MultiMatch (" CITE_MULTIMATCH ")"},
    {"eyenalysis", "eyenalysis (" CITE_EYENALYSIS ")"},
    {"vector", "the edit distance of their quantised saccades"},
    {"mannan", "Mannan's distance"},
    {"mannan-unique", "Mannan's distance with one-to-one assignment"},
    {"distance", "the smallest Levenshtein distance"},
    {"similarity", "the smallest Levenshtein distance relative to the longer length"},
    {"prefixspan", "PrefixSpan"},
    {"bide", "BIDE"},
    {"apriori", "Apriori"},
    {"tpattern", "T-pattern detection"},
    {"aoi", "AoI"},
    {"both", "scanpath and AoI"},
    {"ward", "Ward's"},
    {"larger", "the larger of the two p values is reported"},
    {"summed_variance", "each of the two tests allowed for the variance of the other's units, as "
                        "min F' does (" CITE_MIN_F "), and the larger p value is reported"},
};

#define DESIGN_SENTENCE "[ The design called for {design}[; {@p_rule}].]"

#define TEST_SENTENCE(scope)                                                                       \
    "The metric {METRIC}" scope " was averaged for each participant[ and for each "                \
    "stimulus{p_rule?}], and compared between levels[ of {by|--by}][ with a two-sided "            \
    "permutation "                                                                                 \
    "test (seed {seed}){design?}][, with Holm's correction over {corrected_aois} "                 \
    "AoIs]." DESIGN_SENTENCE

/* In a template, {a|b} is the first of those values that the item has, and [a part] is omitted if
 * it lacks one. {a?} needs the value but prints nothing. "--option!" has a value only if it was
 * typed. The first row whose command matches, and whose `key` has a value, is used. */
static const struct {
    const char *command, *key, *title, *sentence;
} descriptions[] = {
    {"page", "--heat", "Heat map[ of {SCANPATH}]",
     "The heat map is a Gaussian kernel density of the fixations."},
    {"page", "--path", "A path on the stimulus"},
    {"page", "method", "Common scanpath on the stimulus",
     "The path drawn on the stimulus was found with {@method|--method}[ at a support of "
     "{--support!}%]."},
    {"page", "SCANPATH", "Gaze plot of {SCANPATH}"},
    {"page", NULL, "Areas of interest"},
    {"paths", NULL, "Scanpaths"},
    {"fixations", NULL, "Fixations"},
    {"participant", NULL, "Participant[ {NAME|SCANPATH}]"},
    {"timeline", NULL, "Timeline"},
    {"metrics", NULL, "Metrics[ by {@--by}]"},
    {"outliers", NULL, "Unusual scanpaths",
     "Scanpaths were screened for metrics more than 3.5 robust standard deviations from the median "
     "on a logarithmic scale (2.24 for a number of fixations or gazes that is five times the "
     "median, "
     "or a fifth of it), and scanpaths were left out one at a time[ (the {--tries} shortest)] "
     "from {@method|--method}."},
    {"emine", "--measure!", "Common scanpath (eMINE)",
     "A common scanpath was found with the eMINE algorithm (" CITE_EMINE "), choosing each pair of "
     "scanpaths by {@--measure}[{scaling}]."},
    {"emine", NULL, "Common scanpath (eMINE)",
     "A common scanpath was found with the eMINE algorithm (" CITE_EMINE "), which repeatedly "
     "replaces the two scanpaths with {@--by!|merge-by} by their longest common subsequence."},
    {"steps", NULL, "Merge steps"},
    {"tree", NULL, "Merge tree"},
    {"dotplot", NULL, "Dot plot",
     "Shared patterns were found as the fullest diagonals of dot plots."},
    {"longest", "--curve", "Longest common path at each support",
     "A search was made, at each support, for the longest path that so many scanpaths contain as a "
     "subsequence."},
    {"longest", NULL, "Longest common path",
     "A search was made for the longest path that at least {--support|percent}% of the scanpaths "
     "contain as a subsequence."},
    {"sta", NULL, "Trending path (STA)",
     "The trending path was found with Scanpath Trend Analysis (" CITE_STA ")[, counting as shared "
     "the visits that {--support}% of the scanpaths have]."},
    {"scs", NULL, "Shortest common supersequence",
     "A search was made for a shortest common supersequence of the scanpaths."},
    {"consensus", NULL, "Consensus path",
     "A consensus path was taken from a progressive multiple alignment."},
    {"median", NULL, "Median path",
     "A median path[ of at most {--length} AoIs] was found by a heuristic search for the highest "
     "mean similarity to the scanpaths."},
    {"compare", NULL, "Common-path methods compared",
     "Common-path methods, among them eMINE (" CITE_EMINE ") and Scanpath Trend Analysis (" CITE_STA
     "), were compared by length, support and mean similarity to the scanpaths[, also on held-out "
     "participants{--held-out}]."},
    {"check", NULL, "Order and chance checks",
     "The path found with {@method|--method}[ at a support of {--support!|partial_support}%] was "
     "compared with "
     "those from {rounds|--rounds} shuffles of the "
     "scanpaths' order, and from as many shuffles of each scanpath's visits after its first (seed "
     "{--seed|seed})."},
    {"transitions", NULL, "Transitions", "Transitions between consecutive AoIs were counted."},
    {"flow", NULL, "Flow between AoIs"},
    {"search", NULL, "Pattern search", "The scanpaths were searched for a pattern of AoIs."},
    {"align", NULL, "Alignment"},
    {"lcs", NULL, "Longest common subsequence"},
    {"discover", NULL, "Repeated patterns",
     "Contiguous patterns of {--length} AoIs that occurred at least {--min} times were counted."},
    {"mine", NULL, "Frequent patterns",
     "Patterns were mined with {@--method}[ at a support of {--support!|percent}%]."},
    {"distance", NULL, "Distances between scanpaths",
     "Scanpaths were compared by {@measure|--measure}[{scaling}]."},
    {"cluster", NULL, "Clusters",
     "Scanpaths were clustered hierarchically with {@linkage|--linkage} linkage on "
     "{@measure|--measure}[{scaling}][, and the tree was cut into {k} clusters]."},
    {"mds", NULL, "Map of similarity",
     "Classical multidimensional scaling was applied to {@measure|--measure}[{scaling}]."},
    {"groups", NULL, "Groups compared[ by {by}]",
     "Normalised distances within and between groups[ of {by|--by}], by {@measure|--measure}[ and "
     "over "
     "the pairs on one stimulus that differ in {--across}], were "
     "compared[ with a permutation test of {permutations} relabellings{design?}]." DESIGN_SENTENCE},
    {"test", "whole|--whole", "Test of {METRIC}", TEST_SENTENCE(" of the whole scanpath")},
    {"test", "--aoi", "Test of {METRIC} in {@target}", TEST_SENTENCE(" in {@target}")},
    {"test", NULL, "Test of {METRIC}", TEST_SENTENCE(" in each AoI")},
    {"timecourse", "design", "Time course by {by}",
     "The proportion of time on {@target}[{--aoi?}] was computed in bins[ of {bin|--bin} ms], and "
     "levels of "
     "{by|--by} were compared with a cluster-based permutation test (" CITE_CLUSTER_TEST
     ")." DESIGN_SENTENCE},
    {"timecourse", NULL, "Time course[ by {by}]",
     "The proportion of time on {@target}[{--aoi?}] was computed in bins[ of {bin|--bin} ms]."},
    {"transcode", NULL, "Transcoded page",
     "The page's blocks were reordered[ by the path found with {@method|--method}]."},
};

/* The value of --aoi is an AoI, or an attribute that names one for each trial. */
static const char *describe_target(const ReportItem *item)
{
    const char *name = g_hash_table_lookup(item->values, "--aoi");
    AoiTarget target;
    if (!name)
        return "each AoI";
    if (!aoi_target_lookup(item->cohort, name, &target, NULL) || !target.attribute)
        return name;
    g_autofree char *phrase = g_strdup_printf("the AoI named by each trial's %s", name);
    return g_intern_string(phrase);
}

static const char *find_value(const ReportItem *item, const char *placeholder)
{
    if (g_str_equal(placeholder, "@target"))
        return describe_target(item);
    const bool is_phrase = *placeholder == '@';
    g_auto(GStrv) keys = g_strsplit(placeholder + is_phrase, "|", -1);
    const char *value = NULL;
    for (int i = 0; keys[i] && !value; i++)
        value = g_hash_table_lookup(item->values, keys[i]);
    for (size_t i = 0; value && is_phrase && i < G_N_ELEMENTS(phrases); i++)
        if (g_str_equal(value, phrases[i].name))
            return phrases[i].phrase;
    return value;
}

/* Expands up to the closing bracket or the end. False if a value is missing. */
static bool expand_template(const ReportItem *item, const char **cursor, GString *output)
{
    bool is_complete = true;
    for (char next; (next = **cursor) && ((*cursor)++, next != ']');) {
        const size_t length = output->len;
        if (next == '[') {
            if (!expand_template(item, cursor, output))
                g_string_truncate(output, length);
        } else if (next == '{') {
            g_autofree char *placeholder = g_strndup(*cursor, strcspn(*cursor, "?}"));
            const char *value = find_value(item, placeholder);
            *cursor += strlen(placeholder);
            g_string_append(output, value && **cursor != '?' ? value : "");
            is_complete &= value != NULL;
            *cursor = strchr(*cursor, '}') + 1;
        } else {
            g_string_append_c(output, next);
        }
    }
    return is_complete;
}

/* Lists the typed options that the template leaves out, so that a sentence never implies a default
 * that was not used. The template has one value of each option, so a repeated one is listed too. */
static void append_other_options(const ReportItem *item, const char *template, GString *text)
{
    const size_t length = text->len;
    for (guint i = 0; i < item->options->len; i++) {
        const char *option = item->options->pdata[i];
        g_autofree char *name = g_strndup(option, strcspn(option, " "));
        int count = 0;
        for (guint j = 0; j < item->options->len; j++)
            count += g_str_has_prefix(item->options->pdata[j], name);
        if (count > 1 || !strstr(template, name))
            g_string_append_printf(text, "%s %s", text->len == length ? " Options:" : "", option);
    }
    g_string_append(text, text->len > length ? "." : "");
}

/* NULL if the item has no such description, or lacks a value for it. */
static const char *describe_item(const ReportItem *item, bool is_title, Arena *arena)
{
    for (size_t i = 0; i < G_N_ELEMENTS(descriptions); i++) {
        if (!g_str_equal(descriptions[i].command, item->command) ||
            (descriptions[i].key && !find_value(item, descriptions[i].key)))
            continue;
        const char *template = is_title ? descriptions[i].title : descriptions[i].sentence;
        g_autoptr(GString) text = g_string_new(NULL);
        if (!template || !expand_template(item, &(const char *){template}, text))
            return NULL;
        if (!is_title)
            append_other_options(item,
                                 arena_printf(arena, "%s %s",
                                              descriptions[i].key ? descriptions[i].key : "",
                                              template),
                                 text);
        return arena_printf(arena, "%s", text->str);
    }
    return NULL;
}

const char *format_item_title(const ReportItem *item, Arena *arena)
{
    const char *title = describe_item(item, true, arena), *each = find_value(item, "each");
    if (!title)
        return item->line;
    return each ? arena_printf(arena, "%s, for each %s", title, each) : title;
}

const char *format_item_sentence(const ReportItem *item, Arena *arena)
{
    const char *sentence = describe_item(item, false, arena), *each = find_value(item, "each");
    return sentence && each ? arena_printf(arena, "%s This was done for each %s.", sentence, each)
                            : sentence;
}
