#include "methods/statistics/design.h"

static Partition partition_members(const Design *design, const Cohort *cohort,
                                   const char *attribute)
{
    if (attribute)
        return partition_by_attribute(cohort, design->scanpaths, design->member_count, attribute);
    Partition all =
        partition_from_labels(g_new0(int, design->member_count + 1), design->member_count, 1);
    all.names[0] = "all";
    return all;
}

static void add_scheme(Design *design, const Cohort *cohort, UnitKind unit_kind,
                       bool is_within_only)
{
    PermutationScheme *scheme = &design->schemes[design->scheme_count++];
    scheme->unit_kind = unit_kind;
    scheme->is_within_only = is_within_only;
    scheme->units =
        unit_kind == UNIT_STIMULUS_AND_PHASE
            ? partition_intersect(&design->stimuli, &design->phases)
            : partition_members(design, cohort,
                                unit_kind == UNIT_STIMULUS ? "stimulus" : "participant");
    scheme->cells = partition_intersect(&scheme->units, &design->levels);
    scheme->cell_units = g_new0(int, scheme->cells.group_count + 1);
    scheme->cell_levels = g_new0(int, scheme->cells.group_count + 1);
    for (int i = 0; i < design->member_count; i++) {
        scheme->cell_units[scheme->cells.labels[i]] = scheme->units.labels[i];
        scheme->cell_levels[scheme->cells.labels[i]] = design->levels.labels[i];
    }
}

/* A majority is enough: one stimulus shown in both conditions does not make the others comparable.
 */
static bool do_levels_follow_units(const Design *design, const Partition *units)
{
    g_auto(Partition) cells = partition_intersect(units, &design->levels);
    int determined_count = 0;
    for (int i = 0; i < design->member_count; i++)
        determined_count += cells.sizes[cells.labels[i]] == units->sizes[units->labels[i]];
    return units->group_count > 1 && 2 * determined_count > design->member_count;
}

/* If each participant has one stimulus, or the reverse, one of the two schemes is exact. */
static bool is_crossed_with_stimuli(const Design *design, const Partition *participants)
{
    g_auto(Partition) cells = partition_intersect(participants, &design->stimuli);
    return cells.group_count > MAX(participants->group_count, design->stimuli.group_count);
}

static void choose_schemes(Design *design, const Cohort *cohort)
{
    const bool is_participant = g_strcmp0(design->attribute, "participant") == 0;
    if (design->across)
        add_scheme(design, cohort, UNIT_STIMULUS_AND_PHASE, true);
    else if (is_participant)
        add_scheme(design, cohort, UNIT_STIMULUS, true);
    if (is_participant)
        return;
    add_scheme(design, cohort, UNIT_PARTICIPANT, false);
    /* Stimuli differ by chance too, so an effect must hold over them as well (Clark 1973). */
    if (!design->follows_stimuli || !design->attribute || design->across ||
        g_str_equal(design->attribute, "stimulus"))
        return;
    add_scheme(design, cohort, UNIT_STIMULUS, false);
    const Partition *participants = &design->schemes[0].units;
    design->is_doubly_nested = do_levels_follow_units(design, participants) &&
                               is_crossed_with_stimuli(design, participants);
}

Design design_new(const Cohort *cohort, const int *scanpaths, int scanpath_count,
                  const char *attribute, const char *across)
{
    Design design = {attribute, across, .scanpaths = g_new(int, scanpath_count + 1)};
    for (int i = 0; i < scanpath_count; i++) {
        const int scanpath = scanpaths ? scanpaths[i] : i;
        if ((!attribute || cohort_get_attribute(cohort, scanpath, attribute)) &&
            (!across || cohort_get_attribute(cohort, scanpath, across)))
            design.scanpaths[design.member_count++] = scanpath;
    }
    design.excluded_count = scanpath_count - design.member_count;
    design.levels = partition_members(&design, cohort, attribute);
    design.stimuli = partition_members(&design, cohort, "stimulus");
    if (across)
        design.phases = partition_members(&design, cohort, across);
    design.follows_stimuli = do_levels_follow_units(&design, &design.stimuli);
    const Attribute *stored = attribute ? study_find_attribute(cohort->study, attribute) : NULL;
    design.is_circular = stored && stored->clustered;
    choose_schemes(&design, cohort);
    return design;
}

void design_clear(Design *design)
{
    for (int i = 0; i < design->scheme_count; i++) {
        partition_clear(&design->schemes[i].units);
        partition_clear(&design->schemes[i].cells);
        g_free(design->schemes[i].cell_units);
        g_free(design->schemes[i].cell_levels);
    }
    partition_clear(&design->levels);
    partition_clear(&design->stimuli);
    partition_clear(&design->phases);
    g_free(design->scanpaths);
    *design = (Design){0};
}

Observations scheme_get_cell_observations(const PermutationScheme *scheme)
{
    return (Observations){scheme->cells.group_count, scheme->cell_levels, scheme->cell_units,
                          scheme->is_within_only};
}

GPtrArray *scheme_list_minority(const PermutationScheme *scheme, bool *have_several_levels)
{
    const int unit_count = scheme->units.group_count;
    g_autofree int *level_counts = g_new0(int, unit_count + 1);
    int varying_count = 0;
    for (int cell = 0; cell < scheme->cells.group_count; cell++)
        varying_count += ++level_counts[scheme->cell_units[cell]] == 2;
    *have_several_levels = 2 * varying_count <= unit_count;
    GPtrArray *names = g_ptr_array_new();
    for (int unit = 0; !scheme->is_within_only && unit < unit_count; unit++)
        if ((level_counts[unit] > 1) == *have_several_levels)
            g_ptr_array_add(names, as_key(scheme->units.names[unit]));
    return names;
}
