#include "study/trial_match.h"

#include <fnmatch.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "study/quality.h"
#include "study/selection.h"

/* A participant's name matches all their trials, so P01-1 is there to mean only the first. */
static bool is_named(const TrialIndex *trial_index, int trial, const char *word)
{
    const TrialIndexEntry *entry = &trial_index->entries[trial];
    if (strcmp(word, entry->participant) == 0)
        return true;
    size_t length = strlen(entry->name);
    if (strncmp(word, entry->name, length) != 0)
        return false;
    const char *rest = word + length;
    return !*rest ||
           (*rest == '/' && strcmp(rest + 1, trial_index_get_stimulus(trial_index, trial)) == 0);
}

static bool is_first_trial(const TrialIndex *trial_index, int trial, const char *word)
{
    const char *name = trial_index->entries[trial].name;
    return g_str_has_prefix(word, name) && strcmp(word + strlen(name), "-1") == 0;
}

static bool matches_pattern(const TrialIndex *trial_index, int trial, const char *pattern)
{
    g_autofree char *full_name =
        strchr(pattern, '/') ? trial_index_format_full_name(trial_index, trial) : NULL;
    return fnmatch(pattern, full_name ? full_name : trial_index->entries[trial].name, 0) == 0 ||
           fnmatch(pattern, trial_index->entries[trial].participant, 0) == 0;
}

static bool match_by(const TrialIndex *trial_index,
                     bool (*matches)(const TrialIndex *, int, const char *), const char *word,
                     bool *matched)
{
    bool any = false;
    for (int i = 0; i < trial_index->count; i++)
        if (matches(trial_index, i, word))
            any = matched[i] = true;
    return any;
}

bool match_attribute_value(const Study *study, const char *attribute, const char *value,
                           bool *matched)
{
    bool any = false;
    for (int i = 0; i < study_get_trial_index(study)->count; i++)
        if (g_strcmp0(study_get_attribute_value(study, i, attribute), value) == 0)
            any = matched[i] = true;
    return any;
}

/* The attributes with a group of this name. Columns that nobody asked for count only if no other
 * attribute has it, and not if they hold numbers. */
static GPtrArray *match_group_name(const Study *study, const char *word, bool *matched)
{
    GPtrArray *attributes = g_ptr_array_new();
    for (int is_implicit = 0; is_implicit <= 1 && attributes->len == 0; is_implicit++) {
        for (guint i = 0; i < study->attributes->len; i++) {
            const Attribute *attribute = study->attributes->pdata[i];
            if (attribute->is_implicit == is_implicit &&
                !(is_implicit && study_is_attribute_numeric(study, attribute->attribute)) &&
                match_attribute_value(study, attribute->attribute, word, matched))
                g_ptr_array_add(attributes, as_key(attribute->attribute));
        }
    }
    return attributes;
}

static bool set_no_match_error(const Study *study, const char *word, GError **error)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    g_autoptr(GPtrArray) groups = study_list_group_names(study);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    int stimulus = MAX(study_get_stimulus_index(study), 0);
    for (int i = 0; i < trial_index->count; i++)
        if (trial_index->entries[i].stimulus == stimulus)
            g_ptr_array_add(names, as_key(trial_index->entries[i].name));
    g_ptr_array_extend(names, groups, NULL, NULL);
    return set_unknown_name_error(error, groups->len > 0 ? "scanpath or group" : "scanpath", word,
                                  (const char *const *)names->pdata, names->len);
}

/* The outcomes of comparing a trial's value with the operand that make a condition true. */
enum {
    LESS = 1,
    EQUAL = 2,
    GREATER = 4,
};

typedef struct {
    const char *word;
    char *attribute, *operand;
    int outcomes;
} Condition;

static void clear_condition(Condition *condition)
{
    g_free(condition->attribute);
    g_free(condition->operand);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Condition, clear_condition)

static bool parse_condition(const char *word, Condition *condition)
{
    static const struct {
        const char *symbol;
        int outcomes;
    } operators[] = {{"<=", LESS | EQUAL},
                     {">=", GREATER | EQUAL},
                     {"!=", LESS | GREATER},
                     {"==", EQUAL},
                     {"<", LESS},
                     {">", GREATER},
                     {"=", EQUAL}};
    for (const char *symbol = word + 1; *word && *symbol; symbol++) {
        for (size_t i = 0; i < G_N_ELEMENTS(operators); i++) {
            if (g_str_has_prefix(symbol, operators[i].symbol)) {
                *condition = (Condition){word, g_strstrip(g_strndup(word, symbol - word)),
                                         g_strstrip(g_strdup(symbol + strlen(operators[i].symbol))),
                                         operators[i].outcomes};
                return true;
            }
        }
    }
    return false;
}

static bool is_equality(const Condition *condition)
{
    return condition->outcomes == EQUAL || condition->outcomes == (LESS | GREATER);
}

/* The attribute's own spelling of the name, which may differ in case; NULL if there is none. */
static const char *resolve_attribute(const Study *study, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = study_list_attribute_names(study);
    g_ptr_array_add(names, g_strdup("participant"));
    g_ptr_array_add(names, g_strdup("stimulus"));
    for (QualityFigure figure = 0; figure < QUALITY_FIGURE_COUNT; figure++)
        g_ptr_array_add(names, g_strdup(quality_figure_names[figure]));
    if (g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        return g_intern_string(name);
    for (guint i = 0; i < names->len; i++)
        if (g_ascii_strcasecmp(names->pdata[i], name) == 0)
            return g_intern_string(names->pdata[i]);
    set_unknown_name_error(error, "attribute", name, (const char *const *)names->pdata, names->len);
    return NULL;
}

/* For each trial, NAN where it has no value. A column of the data hides a quality figure. */
static double *read_numbers(TrialMatch *match, const char *attribute, GError **error)
{
    const Study *study = match->study;
    const int count = study_get_trial_index(study)->count;
    g_autofree double *numbers = g_new0(double, count);
    const int figure = study_find_attribute(study, attribute) ? -1 : find_quality_figure(attribute);
    g_autofree TrialQuality *quality =
        figure >= 0 ? study_compute_quality(study, NULL, match->job, error) : NULL;
    if (figure >= 0 && !quality)
        return NULL;
    for (int i = 0; i < count; i++) {
        const char *value = study_get_attribute_value(study, i, attribute);
        numbers[i] = quality ? get_quality_figure(&quality[i], figure) : NAN;
        if (value && !text_parse_number(value, &numbers[i])) {
            set_error(
                error,
                "%s has values that are not numbers, such as '%s', so it takes only = and !=.",
                attribute, value);
            return NULL;
        }
    }
    return g_steal_pointer(&numbers);
}

static bool parse_operand(const Condition *condition, const char *attribute, double *number,
                          GError **error)
{
    const int figure = find_quality_figure(attribute);
    const bool is_share = figure == QUALITY_TRACKED || figure == QUALITY_OUTSIDE;
    const bool is_percentage = is_share && g_str_has_suffix(condition->operand, "%");
    g_autofree char *digits =
        g_strndup(condition->operand, strlen(condition->operand) - is_percentage);
    ParamValue value;
    if (!param_parse(&(Param){attribute, .type = PARAM_NUMBER}, digits, &value, error))
        return false;
    *number = is_percentage ? value.number / 100 : value.number;
    return true;
}

static bool match_numbers(TrialMatch *match, const Condition *condition, const char *attribute,
                          GError **error)
{
    double operand;
    g_autofree double *numbers = read_numbers(match, attribute, error);
    if (!numbers || !parse_operand(condition, attribute, &operand, error))
        return false;
    const int figure =
        study_find_attribute(match->study, attribute) ? -1 : find_quality_figure(attribute);
    if ((figure == QUALITY_TRACKED || figure == QUALITY_OUTSIDE) && operand > 1)
        return set_error(error, "%s is a share from 0 to 1. For %s%%, type %g.", attribute,
                         condition->operand, operand / 100);
    const int count = study_get_trial_index(match->study)->count;
    int missing_count = 0;
    bool any = false;
    for (int i = 0; i < count; i++) {
        const int outcome = numbers[i] < operand ? LESS : numbers[i] > operand ? GREATER : EQUAL;
        if (isnan(numbers[i]))
            missing_count++;
        else if (condition->outcomes & outcome)
            any = match->matched[i] = true;
    }
    if (missing_count == count)
        return set_error(error, "No scanpath has a value for %s.", attribute);
    if (missing_count > 0) {
        match->missing_count = missing_count;
        match->missing_attribute = attribute;
    }
    return any || condition->outcomes != EQUAL ||
           set_no_match_error(match->study, condition->word, error);
}

/* A value that no trial has is more likely a typo than an empty group. */
static bool match_texts(TrialMatch *match, const Condition *condition, const char *attribute,
                        GError **error)
{
    const Study *study = match->study;
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    bool is_known = false;
    for (int i = 0; i < study_get_trial_index(study)->count; i++) {
        void *value = as_key(study_get_attribute_value(study, i, attribute));
        const bool is_equal = g_strcmp0(value, condition->operand) == 0;
        is_known |= is_equal;
        match->matched[i] |= value && is_equal == (condition->outcomes == EQUAL);
        if (value && !is_known && g_hash_table_add(seen, value))
            g_ptr_array_add(others, value);
    }
    return is_known || set_unknown_name_error(error, attribute, condition->operand,
                                              (const char *const *)others->pdata, others->len);
}

static bool match_condition(TrialMatch *match, const Condition *condition, GError **error)
{
    const Study *study = match->study;
    const char *attribute = resolve_attribute(study, condition->attribute, error);
    if (!attribute)
        return false;
    const bool is_numeric = study_find_attribute(study, attribute)
                                ? study_is_attribute_numeric(study, attribute)
                                : find_quality_figure(attribute) >= 0;
    return is_equality(condition) && !is_numeric
               ? match_texts(match, condition, attribute, error)
               : match_numbers(match, condition, attribute, error);
}

static bool match_word(TrialMatch *match, const char *word, GError **error)
{
    const Study *study = match->study;
    const TrialIndex *trial_index = study_get_trial_index(study);
    bool *matched = match->matched;
    if (strcmp(word, "all") == 0)
        return match_by(trial_index, matches_pattern, "*", matched);
    if (match_by(trial_index, is_named, word, matched) ||
        match_by(trial_index, is_first_trial, word, matched))
        return true;
    g_auto(Condition) condition = {0};
    const bool is_condition = parse_condition(word, &condition);
    match->has_condition |= is_condition;
    if (condition.outcomes == EQUAL && !study_is_attribute_numeric(study, condition.attribute) &&
        match_attribute_value(study, condition.attribute, condition.operand, matched))
        return true;
    g_autoptr(GPtrArray) attributes = match_group_name(study, word, matched);
    if (attributes->len > 1)
        return set_error(error, "'%s' is a group in more than one way. Type `%s=%s` or `%s=%s`.",
                         word, (char *)attributes->pdata[0], word, (char *)attributes->pdata[1],
                         word);
    if (attributes->len > 0 || match_by(trial_index, matches_pattern, word, matched))
        return true;
    double number;
    const bool is_list = strchr(word, ',') && word[strspn(word, ", ")] &&
                         !(is_condition && text_parse_number(condition.operand, &number));
    if (!is_list)
        return is_condition ? match_condition(match, &condition, error)
                            : set_no_match_error(study, word, error);
    g_auto(GStrv) parts = g_strsplit(word, ",", -1);
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part) && !match_word(match, *part, error))
            return false;
    return true;
}

bool match_trials(const Study *study, const char *const *words, Job *job, TrialMatch *match,
                  GError **error)
{
    if (!study_expect_data(study, error))
        return false;
    *match = (TrialMatch){study, job, .matched = g_new0(bool, study_get_trial_index(study)->count)};
    for (; *words; words++)
        if (!match_word(match, *words, error))
            return false;
    return true;
}

void trial_match_clear(TrialMatch *match)
{
    g_free(match->matched);
}

char *selection_format_trial_name(const Study *study, int trial)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    const char *name = trial_index->entries[trial].name;
    bool is_exact = strcmp(name, "all") != 0;
    for (int i = 0; i < trial_index->count && is_exact; i++)
        is_exact = i == trial || !is_named(trial_index, i, name);
    return is_exact ? g_strdup(name) : trial_index_format_full_name(trial_index, trial);
}

int selection_find_trial(const Study *study, const char *name, GError **error)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    const int stimulus = study_get_stimulus_index(study);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    int found = -1;
    for (int i = 0; i < trial_index->count; i++) {
        const TrialIndexEntry *entry = &trial_index->entries[i];
        const bool is_current = stimulus < 0 || entry->stimulus == stimulus;
        if (is_current)
            g_ptr_array_add(names, as_key(entry->name));
        const bool has_name = strcmp(entry->name, name) == 0;
        if (found < 0 &&
            (has_name ? is_current
                      : strcmp(entry->participant, name) != 0 && is_named(trial_index, i, name)))
            found = i;
    }
    if (found < 0)
        set_unknown_name_error(error, "scanpath", name, (const char *const *)names->pdata,
                               names->len);
    return found;
}
