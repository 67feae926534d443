#include "commands/shared/grouping_option.h"

#include "base/text.h"
#include "views/statistics/design_text.h"

enum {
    MAX_LISTED_NAMES = 5,
};

static int count_levels(const Cohort *cohort, const char *attribute)
{
    g_auto(Partition) levels = partition_by_attribute(cohort, NULL, cohort->set.count, attribute);
    return levels.group_count;
}

static gboolean equals_ignoring_case(const void *a, const void *b)
{
    return g_ascii_strcasecmp(a, b) == 0;
}

bool resolve_attribute(const Cohort *cohort, const char **attribute, GError **error)
{
    g_autoptr(GPtrArray) names = study_list_attribute_names(cohort->study);
    g_ptr_array_add(names, g_strdup("stimulus"));
    g_ptr_array_add(names, g_strdup("participant"));
    guint index;
    if (!g_ptr_array_find_with_equal_func(names, *attribute, g_str_equal, &index) &&
        !g_ptr_array_find_with_equal_func(names, *attribute, equals_ignoring_case, &index))
        return set_unknown_name_error(error, "grouping", *attribute,
                                      (const char *const *)names->pdata, (int)names->len);
    *attribute = g_intern_string(names->pdata[index]);
    return true;
}

const char *find_default_attribute(const Cohort *cohort, bool prefers_clusters)
{
    const Study *study = cohort->study;
    g_autoptr(GPtrArray) names = study_list_factor_names(study);
    const char *clustering = NULL;
    for (guint i = 0; i < study->attributes->len; i++) {
        const Attribute *attribute = study->attributes->pdata[i];
        if (attribute->clustered && count_levels(cohort, attribute->attribute) > 1) {
            clustering = g_intern_string(attribute->attribute);
            if (prefers_clusters && i + 1 == study->attributes->len)
                return clustering;
        }
    }
    for (guint i = 0; i < names->len; i++)
        if (g_strcmp0(names->pdata[i], clustering) != 0 &&
            count_levels(cohort, names->pdata[i]) > 1)
            return g_intern_string(names->pdata[i]);
    return clustering ? clustering : count_levels(cohort, "stimulus") > 1 ? "stimulus" : NULL;
}

static const char *get_more_groups_hint(const Study *study, const char *attribute)
{
    g_autoptr(GPtrArray) values = study_list_attribute_values(study, attribute);
    if (values->len < 2 && !study->selection && study_find_attribute(study, attribute))
        return "The study has no other group; `help group` shows how to make one.";
    const bool is_one_of_many =
        study_get_trial_index(study)->stimuli->len > 1 && study_get_stimulus_index(study) >= 0;
    if (is_one_of_many && study->selection)
        return "Type `select all`, or `stimulus all` to use every stimulus, and try again.";
    if (is_one_of_many)
        return "Type `stimulus all` to use every stimulus, and try again.";
    return study->selection ? "Type `select all`, and try again."
                            : "`group` lists the groups, and `help group` shows how to make more.";
}

static bool require_default_attribute(const CommandContext *call, const char **attribute,
                                      GError **error)
{
    const Study *study = call->cohort->study;
    g_autoptr(GPtrArray) factors = study_list_factor_names(study);
    *attribute = find_default_attribute(call->cohort, false);
    if (!*attribute && factors->len > 0)
        return set_error(error, "These scanpaths are all in one group. %s",
                         get_more_groups_hint(study, factors->pdata[0]));
    if (!*attribute)
        return set_error(error, "There are no groups to compare. Make some with `group` or "
                                "`cluster`, or compare pages after `stimulus all`.");
    if (factors->len > 1)
        session_add_notice(call->session,
                           "These are the groups by %s. `group` lists the other attributes, and "
                           "`--by NAME` compares by one.",
                           *attribute);
    return true;
}

bool require_tested_attribute(const CommandContext *call, const char **attribute, GError **error)
{
    if (!*attribute)
        return require_default_attribute(call, attribute, error);
    if (!resolve_attribute(call->cohort, attribute, error))
        return false;
    if (count_levels(call->cohort, *attribute) > 1)
        return true;
    const Study *study = call->cohort->study;
    g_autoptr(GPtrArray) values = study_list_attribute_values(study, *attribute);
    if (values->len > 1 && study_get_stimulus_index(study) >= 0)
        return set_error(error,
                         "Only the stimulus %s is in use, and %s does not vary within it. Type "
                         "`stimulus all` to use every stimulus, and try again.",
                         study_get_stimulus_name(study), *attribute);
    return set_error(error, "By %s, these scanpaths are not in two groups. %s", *attribute,
                     get_more_groups_hint(study, *attribute));
}

PermutationOptions read_permutation_options(const CommandContext *call)
{
    return (PermutationOptions){call_get_int(call, "--permutations"),
                                (guint32)call->cohort->study->settings[SETTING_SEED].number};
}

static void report_minority(const CommandContext *call, const Design *design,
                            const PermutationScheme *scheme)
{
    bool have_several_levels;
    g_autoptr(GPtrArray) names = scheme_list_minority(scheme, &have_several_levels);
    if (names->len == 0)
        return;
    g_autofree char *list =
        text_join_list((const char *const *)names->pdata, (int)names->len, MAX_LISTED_NAMES);
    session_add_notice(call->session, "Unlike the other %s, %s %s %s of %s%s.",
                       get_unit_noun(scheme->unit_kind, true), list,
                       names->len == 1 ? "has" : "have",
                       have_several_levels ? "several values" : "only one value", design->attribute,
                       have_several_levels ? "; check that this is meant" : "");
}

void report_design(const CommandContext *call, const Design *design)
{
    if (design->excluded_count > 0)
        session_add_notice(call->session, "Left out: %d scanpath%s with no %s%s%s.",
                           design->excluded_count, get_plural_suffix(design->excluded_count),
                           design->attribute, design->across ? " or no " : "",
                           design->across ? design->across : "");
    for (int i = 0; !design->is_circular && i < design->scheme_count; i++)
        report_minority(call, design, &design->schemes[i]);
}
