#include "views/study/study_lists.h"

#include "study/region_tree.h"
#include "views/study/list_view.h"

static const char *format_stimulus_hint(ListView *list)
{
    const TrialIndex *trial_index = study_get_trial_index(list->study);
    const char *current = study_get_stimulus_name(list->study);
    if (trial_index->stimuli->len > 1)
        return arena_printf(&list->arena,
                            "Analyses use %s. `stimulus NAME` chooses another, and `each stimulus "
                            "emine` compares them.",
                            current);
    if (trial_index->count > 0 && !trial_index->entries->trial->stimulus)
        return "The data names no stimulus, so it counts as one. If a column does, type `load FILE "
               "--stimulus COLUMN`.";
    return arena_printf(&list->arena, "Everyone saw the same stimulus, %s.", current);
}

View *stimulus_list_view_new(const Study *study, const Cohort *page)
{
    static const TableColumn columns[] = {{"name", "name"},
                                          {"scanpaths", "scanpaths", COLUMN_NUMBER},
                                          {"selected", "selected", COLUMN_NUMBER},
                                          {"image", "image"},
                                          {"x", "at x", COLUMN_NUMBER},
                                          {"y", "at y", COLUMN_NUMBER}};
    ListView *list = list_view_new(study, "stimuli", columns, G_N_ELEMENTS(columns));
    const TrialIndex *trial_index = study_get_trial_index(study);
    const int count = (int)trial_index->stimuli->len;
    g_autofree int *trial_counts = g_new0(int, count);
    g_autofree int *selected_counts = g_new0(int, count);
    for (int i = 0; i < trial_index->count; i++) {
        trial_counts[trial_index->entries[i].stimulus]++;
        selected_counts[trial_index->entries[i].stimulus] += !study_is_dropped(study, i);
    }
    for (int i = 0; i < count; i++) {
        const char *name = trial_index->stimuli->pdata[i];
        const StimulusSetup setup = study_get_stimulus_setup(study, name);
        const Placement placement = study_get_placement(study, i);
        const Datum cells[] = {
            datum_from_text(name),
            datum_from_number(trial_counts[i]),
            datum_from_number(selected_counts[i]),
            datum_from_text(setup.image || !setup.screenshot ? setup.image : "(captured page)"),
            datum_from_number(placement.is_known ? placement.box.x : NAN),
            datum_from_number(placement.is_known ? placement.box.y : NAN)};
        list_view_add_row(list, cells, "stimulus", name);
    }
    list->page = cohort_ref(page);
    list->current_row = study_get_stimulus_index(study);
    list->hint = format_stimulus_hint(list);
    return &list->view;
}

View *level_list_view_new(const Study *study, const Cohort *page)
{
    static const TableColumn columns[] = {
        {"level", "level", COLUMN_NUMBER}, {"aois", "AoIs", COLUMN_NUMBER}, {"names", "names"}};
    ListView *list = list_view_new(study, "levels", columns, G_N_ELEMENTS(columns));
    const int level_count = study_count_levels(study);
    const char *stimulus =
        study_get_trial_index(study)->stimuli->pdata[MAX(study_get_stimulus_index(study), 0)];
    for (int level = 1; level <= level_count; level++) {
        study_set_level(list->study, level);
        g_autoptr(GPtrArray) names = list_aoi_names_in_use(list->study, stimulus);
        const Datum cells[] = {datum_from_number(level), datum_from_number(names->len),
                               list_view_make_names(list, names)};
        list_view_add_row(list, cells, "level", arena_printf(&list->arena, "%d", level));
    }
    list->page = cohort_ref(page);
    list->current_row = MIN(study->level, level_count) - 1;
    g_autoptr(RegionTree) tree = region_tree_new(study, stimulus, (Point){0, 0});
    list->hint = arena_printf(
        &list->arena,
        "%s `level N` chooses one; `each level emine` gives the common scanpath at every level.",
        study->level > 0 ? "Deeper levels divide the page more finely."
        : tree->has_active_regions
            ? "The page's own choice of blocks is in use, from several levels."
            : "All levels are in use: the smallest AoI takes each fixation.");
    return &list->view;
}

View *group_list_view_new(const Study *study)
{
    static const TableColumn columns[] = {{"attribute", "attribute"},
                                          {"group", "group"},
                                          {"participants", "participants", COLUMN_NUMBER},
                                          {"scanpaths", "scanpaths", COLUMN_NUMBER},
                                          {"members", "members"}};
    ListView *list = list_view_new(study, "groups", columns, G_N_ELEMENTS(columns));
    g_autoptr(GPtrArray) factors = study_list_factor_names(study);
    for (guint i = 0; i < factors->len; i++) {
        const char *attribute = g_intern_string(factors->pdata[i]);
        g_autoptr(GArray) groups = study_list_groups(study, attribute);
        for (guint j = 0; j < groups->len; j++) {
            const Group *group = &g_array_index(groups, Group, j);
            const Datum cells[] = {datum_from_text(attribute), datum_from_text(group->name),
                                   datum_from_number(group->participants->len),
                                   datum_from_number(group->scanpaths),
                                   list_view_make_names(list, group->participants)};
            g_autofree char *condition = g_strconcat(attribute, "=", group->name, NULL);
            list_view_add_row(list, cells, group->name ? "select" : NULL, condition);
        }
    }
    const guint other_count = study->attributes->len - factors->len;
    list->hint = factors->len > 0
                     ? "`select GROUP` analyses one group, and `groups` tests whether they differ."
                     : "Nobody is in a group yet. Type `group NAME WHO...`, `group FILE` or `group "
                       "--column COLUMN`.";
    if (other_count > 0)
        list->hint = arena_printf(&list->arena,
                                  "%s `info` lists %u more attribute%s, with one value or many.",
                                  list->hint, other_count, get_plural_suffix(other_count));
    return &list->view;
}

View *offset_list_view_new(const Study *study)
{
    static const TableColumn columns[] = {{"participant", "participant"},
                                          {"dx", "right", COLUMN_NUMBER, 1, "px"},
                                          {"dy", "down", COLUMN_NUMBER, 1, "px"},
                                          {"scanpaths", "scanpaths", COLUMN_NUMBER}};
    enum {
        COUNT_COLUMN = 3
    };
    ListView *list = list_view_new(study, "offsets", columns, G_N_ELEMENTS(columns));
    const TrialIndex *trial_index = study_get_trial_index(study);
    g_autoptr(GHashTable) rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < trial_index->count; i++) {
        const Point offset = study_get_trial_state(study, i)->offset;
        if (offset.x == 0 && offset.y == 0)
            continue;
        const char *participant = trial_index->entries[i].participant;
        g_autofree char *key = g_strdup_printf("%a %a %s", offset.x, offset.y, participant);
        if (!g_hash_table_contains(rows, key)) {
            g_hash_table_insert(rows, g_strdup(key), GINT_TO_POINTER(list->table.row_count));
            g_autofree char *name = trial_index_format_full_name(trial_index, i);
            const Datum cells[] = {datum_from_text(participant), datum_from_number(offset.x),
                                   datum_from_number(offset.y), datum_from_number(0)};
            list_view_add_row(list, cells, "participant", name);
        }
        const int row = GPOINTER_TO_INT(g_hash_table_lookup(rows, key));
        g_array_index(list->cells, Datum, row * list->table.column_count + COUNT_COLUMN).number++;
    }
    list->hint = list->table.row_count > 0 ? "These are added to the recorded gaze. `page` shows "
                                             "before and after, and `offset --clear` removes them."
                                           : "The gaze is as recorded. `offset WHO DX DY` or "
                                             "`offset --target X,Y` corrects a drift.";
    return &list->view;
}
