#include "views/report/methods_text.h"

#include <string.h>

#include "base/text.h"
#include "views/report/citations.h"
#include "views/report/item_text.h"

static void describe_fixation_filters(const Cohort *cohort, GString *text)
{
    const ParamValue *values = cohort->study->settings;
    for (int i = 0; i < cohort->set.count; i++)
        if (cohort->scanpaths[i].offset.x != 0 || cohort->scanpaths[i].offset.y != 0) {
            g_string_append(text,
                            "Gaze positions were corrected by constant offsets (see the script). ");
            break;
        }
    if (values[SETTING_EYE].number != EYE_UNKNOWN)
        g_string_append_printf(text, "The %s eye was used. ", values[SETTING_EYE].text);
    if (values[SETTING_FIXATION_MERGE].text)
        g_string_append_printf(
            text, "Consecutive fixations at most %g ms and %g px apart were merged. ",
            values[SETTING_FIXATION_MERGE].number, values[SETTING_FIXATION_MERGE].second);
    if (values[SETTING_MIN_DURATION].number > 0)
        g_string_append_printf(text, "Fixations shorter than %g ms were excluded. ",
                               values[SETTING_MIN_DURATION].number);
    else
        g_string_append(text, "No minimum fixation duration was applied. ");
    const ParamValue window = values[SETTING_WINDOW];
    if (!window.text)
        return;
    g_string_append_printf(text, "Only fixations that began from %g ", window.number);
    if (isfinite(window.second))
        g_string_append_printf(text, "to %g ", window.second);
    g_string_append(text, "ms into the trial were used, except that dwell times, heat maps and "
                          "time courses counted every fixation's overlap with that window. ");
}

static void describe_aoi_assignment(const Cohort *cohort, GString *text)
{
    const ParamValue *values = cohort->study->settings;
    bool has_regions = false;
    for (int i = 0; i < cohort->alphabet.count; i++)
        has_regions |= cohort->alphabet.aois[i].region != NULL;
    if (cohort->grid_columns)
        g_string_append_printf(text,
                               "The areas of interest (AoIs) were the cells of a %d × %d grid",
                               cohort->grid_columns, cohort->grid_rows);
    else if (has_regions)
        g_string_append(
            text,
            "Each fixation was assigned to the smallest area of interest (AoI) that contained it");
    else
        g_string_append(text,
                        "Each fixation's area of interest (AoI) was taken from the data file");
    if (has_regions && cohort->study->level > 0)
        g_string_append_printf(text, ", at level %d of the nested AoIs", cohort->study->level);
    if (has_regions && values[SETTING_PADDING].number > 0)
        g_string_append_printf(text, ", with a tolerance of %g px", values[SETTING_PADDING].number);
    g_string_append_printf(text, "; fixations outside every AoI were %s. ",
                           values[SETTING_OUTSIDE].number == OUTSIDE_KEEP
                               ? "kept as an AoI of their own"
                               : "left out of the AoI sequences");
    if (values[SETTING_BINS].number > 0)
        g_string_append_printf(text, "An AoI was repeated once for each %g ms spent on it. ",
                               values[SETTING_BINS].number);
}

static const char *format_preprocessing(const Cohort *cohort, Arena *arena)
{
    GString *text = g_string_new(NULL);
    bool has_fixations = false, has_raw_gaze = false;
    for (int i = 0; i < cohort->set.count; i++) {
        const Scanpath *scanpath = &cohort->scanpaths[i];
        has_fixations |= scanpath->fixations != NULL;
        has_raw_gaze |=
            study_get_trial_index(cohort->study)->entries[scanpath->trial].source->kind ==
            SOURCE_GAZE;
    }
    if (has_raw_gaze)
        g_string_append(
            text, "Fixations were detected in raw gaze samples, by the rule given under Data. ");
    if (has_fixations)
        describe_fixation_filters(cohort, text);
    else
        g_string_append(text,
                        "The scanpaths were given as sequences of areas of interest (AoIs). ");
    if (has_fixations && cohort->alphabet.count > 0)
        describe_aoi_assignment(cohort, text);
    if (cohort->alphabet.renamed)
        g_string_append(text, "Some AoIs were renamed or merged (see the script). ");
    if (cohort->alphabet.count > 0)
        g_string_append(text,
                        cohort->set.collapsed
                            ? "Consecutive fixations on one AoI were collapsed into one visit."
                            : "Repeats of an AoI were not collapsed.");
    if (cohort->study->settings[SETTING_MERGE_BY].number == SETTING_MERGE_BY_SIMILARITY)
        g_string_append(
            text, " Unless stated otherwise, eMINE divided each distance by the longer length.");
    return arena_adopt_text(arena, g_strchomp(g_string_free(text, false)));
}

/* One paragraph for each set of settings; it names its results if there are several. */
static void append_preprocessing(const ReportView *report, GString *text, Arena *arena)
{
    const guint count = report->items->len;
    const char **paragraphs = arena_new(arena, const char *, count);
    const char **numbers = arena_new(arena, const char *, count);
    for (guint i = 0; i < count; i++)
        paragraphs[i] = g_intern_string(
            format_preprocessing(g_array_index(report->items, ReportItem, i).cohort, arena));
    for (guint i = 0; i < count; i++) {
        const char *paragraph = paragraphs[i];
        guint number_count = 0;
        for (guint j = i; paragraph && j < count; j++)
            if (paragraphs[j] == paragraph) {
                numbers[number_count++] = arena_printf(arena, "%u", j + 1);
                paragraphs[j] = NULL;
            }
        g_autofree char *list = text_join_list(numbers, number_count, count);
        if (number_count == count)
            g_string_append_printf(text, " %s", paragraph);
        else if (paragraph)
            g_string_append_printf(text, "\n\nFor result%s %s: %s", get_plural_suffix(number_count),
                                   list, paragraph);
    }
}

static void append_exclusions(const Study *study, GString *text)
{
    const int count = study_get_trial_index(study)->count;
    int dropped_count = 0;
    for (int trial = 0; trial < count; trial++)
        dropped_count += study_is_dropped(study, trial);
    if (dropped_count > 0)
        g_string_append_printf(text, " Of %d scanpaths, %d %s excluded (see Exclusions).", count,
                               dropped_count, dropped_count == 1 ? "was" : "were");
}

const char *format_methods(const ReportView *report, Arena *arena)
{
    GString *text = g_string_new("The data were analysed with emine " VERSION ".");
    append_exclusions(report->base.cohort->study, text);
    append_preprocessing(report, text, arena);
    const char *separator = "\n\n";
    for (guint i = 0; i < report->items->len; i++) {
        const ReportItem *item = &g_array_index(report->items, ReportItem, i);
        const char *sentence = format_item_sentence(item, arena);
        if (!sentence || strstr(text->str, sentence))
            continue;
        g_string_append_printf(text, "%s%s", separator, sentence);
        separator = " ";
    }
    remove_repeated_citations(text);
    return arena_adopt_text(arena, g_string_free(text, false));
}
