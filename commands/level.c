#include "base/text.h"
#include "session/command.h"
#include "study/region_tree.h"
#include "views/study/study_lists.h"

static const Param level_param = {"level", PARAM_INTEGER, .min = 1, .max = G_MAXINT};

static bool run_level(CommandContext *call, GError **error)
{
    g_autoptr(Study) study = study_copy(call->session->study);
    if (study_get_trial_index(study)->stimuli->len == 0)
        return study_expect_data(study, error);
    const char *text = call_get_text(call, "N");
    int levels = study_count_levels(study);
    ParamValue level = {0};
    if (text && !g_str_equal(text, "all") && !param_parse(&level_param, text, &level, error))
        return false;
    if (levels == 1 && level.number > 1)
        return set_error(error,
                         "These AoIs are not nested, so there is only one level. Read nested "
                         "ones with `aois FILE`, or try `sample shop`.");
    if (level.number > levels)
        return set_error(error, "These AoIs nest only %d deep. Type `level 1` to `level %d`.",
                         levels, levels);
    if (levels == 1 && !text)
        return call_set_message(call, "These AoIs are not nested, so there is only one level.");
    if (!text)
        return call_set_result(call, level_list_view_new(study, call_get_screen_page(call)));

    study_set_level(study, (int)level.number);
    const char *stimulus =
        study_get_trial_index(study)->stimuli->pdata[MAX(study_get_stimulus_index(study), 0)];
    g_autoptr(RegionTree) tree = region_tree_new(study, stimulus, (Point){0, 0});
    g_autoptr(GPtrArray) names = list_aoi_names_in_use(study, stimulus);
    g_autofree char *some = text_join_list((const char *const *)names->pdata, names->len, 5);
    session_set_study(call->session, g_steal_pointer(&study));
    if (tree->has_active_regions && !level.text)
        return call_set_message(call, "The page's own choice of blocks is in use: %s.", some);
    if (levels == 1 || !level.text)
        return call_set_message(call, "Every AoI is in use, and the smallest takes each fixation.");
    return call_set_message(call, "Level %s of %d has %u AoI%s: %s.", level.text, levels,
                            names->len, get_plural_suffix(names->len), some);
}

const Command command_level = {
    .name = "level",
    .topic = TOPIC_PAGE,
    .summary = "Choose how finely nested AoIs divide the page",
    .details =
        "AoIs can lie inside others, as in a VIPS segmentation of a web page. Level 1 is the "
        "outermost. A level uses the AoIs at that depth, and any above it that have nothing "
        "inside them; a fixation in the gaps between those is outside. Typed paths follow too: "
        "each AoI becomes the one that holds it.\n\n"
        "With `all`, the default, every AoI is in use and the smallest takes each fixation; a page "
        "from `segment` uses the blocks chosen there. Alone, "
        "it lists the levels. No level is best for every page, so compare them with "
        "`each level emine`.",
    .params =
        PARAMS({"N", PARAM_TEXT, "A depth from 1, or `all`", .choices = "all", .optional = true}),
    .examples =
        EXAMPLES("sample shop; level", "sample shop; level 1; paths  # the main parts only"),
    .effect = EFFECT_CHANGES_STUDY_WITH_ARGUMENTS,
    .run = run_level,
};
