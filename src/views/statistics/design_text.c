#include "views/statistics/design_text.h"

#include "base/text.h"

#define SMALLEST_PRINTED_P 0.001

static const char *format_p_number(double p, Arena *arena)
{
    const bool rounds_to_level = p < SIGNIFICANCE_LEVEL && p >= SIGNIFICANCE_LEVEL - 0.0005;
    return rounds_to_level ? arena_printf(arena, "%.4f", floor(p * 1e4) / 1e4)
                           : arena_printf(arena, "%.3f", p);
}

const char *format_p(double p, Arena *arena)
{
    if (isnan(p))
        return "no p";
    return p < SMALLEST_PRINTED_P ? "p < 0.001"
                                  : arena_printf(arena, "p = %s", format_p_number(p, arena));
}

Datum datum_from_p(double p, Arena *arena)
{
    if (isnan(p))
        return NULL_DATUM;
    return datum_with_display(datum_from_number(p),
                              p < SMALLEST_PRINTED_P ? "<0.001" : format_p_number(p, arena));
}

Datum datum_from_final_p(double p, Arena *arena)
{
    return datum_with_style(datum_from_p(p, arena),
                            p < SIGNIFICANCE_LEVEL ? STYLE(GOOD) : STYLE(TEXT));
}

Datum datum_from_target(const Cohort *cohort, AoiTarget target)
{
    return target.attribute ? datum_from_text(target.attribute)
                            : datum_from_aoi(&cohort->alphabet, target.aoi);
}

RowReference get_target_reference(const Cohort *cohort, AoiTarget target)
{
    return (RowReference){.aoi =
                              target.aoi == AOI_NONE ? NULL : &cohort->alphabet.aois[target.aoi]};
}

const char *get_unit_noun(UnitKind kind, bool is_plural)
{
    static const char *const nouns[][2] = {{"stimulus", "stimuli"},
                                           {"participant", "participants"}};
    return nouns[kind == UNIT_PARTICIPANT][is_plural];
}

const char *format_scheme(const Design *design, int scheme, const PermutationPlan *plan,
                          Arena *arena)
{
    const UnitKind kind = design->schemes[scheme].unit_kind;
    if (kind == UNIT_STIMULUS_AND_PHASE)
        return arena_printf(arena, "within each stimulus and %s", design->across);
    if (plan->kind == PERMUTE_WHOLE_UNITS)
        return arena_printf(arena, "of whole %s", get_unit_noun(kind, true));
    if (plan->kind == PERMUTE_WITHIN_UNITS)
        return arena_printf(arena, "within each %s", get_unit_noun(kind, false));
    return arena_printf(arena, "within the %s that have several levels, and of the others whole",
                        get_unit_noun(kind, true));
}

const char *format_design(const Design *design, const SchemeOutcome *outcomes, Arena *arena)
{
    const char *text = "permutation";
    for (int i = 0; i < design->scheme_count; i++)
        text = arena_printf(arena, "%s%s %s", text, i ? " and" : "",
                            format_scheme(design, i, &outcomes[i].plan, arena));
    return text;
}

void document_add_scheme_fields(Document *document, const Design *design,
                                const SchemeOutcome *outcomes)
{
    document_add_text(document, "design",
                      outcomes ? format_design(design, outcomes, &document->arena) : NULL);
    document_add_text(document, "p_rule",
                      !outcomes || design->scheme_count == 1 ? NULL
                      : design->is_doubly_nested             ? "summed_variance"
                                                             : "larger");
}

static int count_study_stimuli(const Cohort *cohort)
{
    return (int)study_get_trial_index(cohort->study)->stimuli->len;
}

const char *format_stimulus_scope(const Cohort *cohort, const Design *design, AoiTarget target,
                                  Arena *arena)
{
    const Partition *stimuli = &design->stimuli;
    bool *is_counted = arena_new(arena, bool, stimuli->group_count);
    int count = 0, last = 0;
    for (int i = 0; i < design->member_count; i++) {
        if (is_counted[stimuli->labels[i]] ||
            (aoi_target_is_set(target) &&
             aoi_target_resolve(target, cohort, design->scanpaths[i]) == AOI_NONE))
            continue;
        is_counted[last = stimuli->labels[i]] = true;
        count++;
    }
    if (count > 1)
        return arena_printf(arena, "Over %d stimuli,", count);
    if (count == 1 && count_study_stimuli(cohort) > 1)
        return arena_printf(arena, "On the stimulus %s,", stimuli->names[last]);
    return "In this sample,";
}

void document_add_permutation_summary(Document *document, const Design *design,
                                      const SchemeOutcome *outcomes, const char *suffix)
{
    Arena *arena = &document->arena;
    g_autoptr(GString) text =
        g_string_new(design->scheme_count > 1 ? "p is the larger of two, from " : "p is from ");
    for (int i = 0; i < design->scheme_count; i++) {
        const PermutationPlan *plan = &outcomes[i].plan;
        g_string_append_printf(text, "%s%s%d%s relabelling%s %s", i ? " and from " : "",
                               plan->is_exact && plan->round_count > 1 ? "all " : "",
                               plan->round_count, plan->is_exact ? "" : " random",
                               get_plural_suffix(plan->round_count),
                               format_scheme(design, i, plan, arena));
        if (design->scheme_count > 1 && !isnan(outcomes[i].p))
            g_string_append_printf(text, " (%s)", format_p(outcomes[i].p, arena));
    }
    if (design->is_doubly_nested)
        g_string_append(text, ", each allowing for the variance of the other");
    document_add_summary(document, STYLE(FAINT), "%s%s.", text->str, suffix);
}

static void add_size_warning(Document *document, const Design *design,
                             const SchemeOutcome *outcomes, int test_count)
{
    int weakest = 0;
    for (int i = 1; i < design->scheme_count; i++)
        weakest = outcomes[i].plan.min_p > outcomes[weakest].plan.min_p ? i : weakest;
    const PermutationPlan *plan = &outcomes[weakest].plan;
    const bool fails_alone = plan->min_p >= SIGNIFICANCE_LEVEL;
    const double min_p = MIN(plan->min_p * (fails_alone ? 1 : test_count), 1);
    if (min_p < SIGNIFICANCE_LEVEL)
        return;
    const char *correction =
        fails_alone ? ""
                    : arena_printf(&document->arena, " after correction for %d AoIs", test_count);
    const bool lacks_stimuli =
        design->schemes[weakest].unit_kind == UNIT_STIMULUS && plan->kind != PERMUTE_WITHIN_UNITS;
    const bool lacks_rounds = !plan->is_exact && plan->min_p <= permutation_plan_compute_p(plan, 0);
    if (!lacks_rounds)
        document_add_summary(document, STYLE(WARNING),
                             "The design is too small to reach 0.05%s: it has too few %s for any "
                             "result to give p below %.2g.",
                             correction,
                             lacks_stimuli                             ? "stimuli"
                             : design->schemes[weakest].is_within_only ? "people or stimuli"
                                                                       : "people",
                             min_p);
    else
        document_add_summary(document, STYLE(WARNING),
                             "%d relabellings are too few to reach 0.05%s; raise `--permutations`.",
                             plan->round_count, correction);
    if (!lacks_rounds && lacks_stimuli)
        document_add_hint(document,
                          "`--by stimulus` tests whether these particular stimuli differ.");
}

void document_add_design_limits(Document *document, const Cohort *cohort, const Design *design,
                                const SchemeOutcome *outcomes, int test_count)
{
    add_size_warning(document, design, outcomes, test_count);
    if (study_get_stimulus_index(cohort->study) >= 0 && count_study_stimuli(cohort) > 1)
        document_add_hint(document, "This is 1 of %d stimuli; `stimulus all` tests them together.",
                          count_study_stimuli(cohort));
}
