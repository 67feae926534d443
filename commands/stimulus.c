#include "base/image.h"
#include "commands/shared/point_argument.h"
#include "study/region_tree.h"
#include "views/study/study_lists.h"

static bool set_image(Study *study, const char *file, GError **error)
{
    const bool removes = g_str_equal(file, "none");
    if (study_get_stimulus_index(study) < 0)
        return set_error(error, "Say whose image it is: `stimulus NAME --image FILE`.");
    if (!removes && !g_file_test(file, G_FILE_TEST_IS_REGULAR))
        return set_error(error, "There is no file %s.", file);
    if (!removes && !image_check_file(file, error))
        return false;
    StimulusSetup setup = study_get_stimulus_setup(study, study_get_stimulus_name(study));
    setup.image = removes ? NULL : file;
    setup.screenshot = removes ? NULL : setup.screenshot;
    study_set_stimulus_setup(study, study_get_stimulus_name(study), setup);
    return true;
}

/* 0 if the stimulus has no image that can be read. */
static Point read_image_size(const Study *study, const char *stimulus)
{
    const StimulusSetup setup = study_get_stimulus_setup(study, stimulus);
    g_autoptr(GBytes) image =
        setup.image || setup.screenshot ? study_read_image(study, stimulus, NULL) : NULL;
    ImageHeader header;
    return image && image_read_header(image, &header, NULL) ? (Point){header.width, header.height}
                                                            : (Point){0, 0};
}

/* What the options leave out stays as the study has it. */
static bool parse_placement(const CommandContext *call, const Study *study, int stimulus,
                            Placement *placement, GError **error)
{
    const char *name = study_get_trial_index(study)->stimuli->pdata[stimulus];
    const char *position = call_get_text(call, "--position");
    const ParamValue size = call_get_value(call, "--size");
    *placement =
        g_strcmp0(position, "default") == 0 ? (Placement){0} : study_get_placement(study, stimulus);
    if (g_strcmp0(position, "default") == 0)
        return true;
    Box *box = &placement->box;
    placement->is_known = true;
    placement->image_size =
        g_array_index(study_get_trial_index(study)->placements, Placement, stimulus).image_size;
    set_size_if_unset(&placement->image_size, read_image_size(study, name));
    if (size.text)
        *box = (Box){box->x, box->y, size.number, size.second};
    Point corner = {box->x, box->y};
    if (g_strcmp0(position, "centre") == 0 || g_strcmp0(position, "center") == 0) {
        const Point screen = study_get_screen(study);
        const Point extent =
            box->width > 0 ? (Point){box->width, box->height} : placement->image_size;
        if (screen.x == 0 || extent.x == 0)
            return set_error(error, "To centre %s, give %s.", name,
                             screen.x == 0 ? "the screen's size with `set screen WxH`"
                                           : "its `--size` or its `--image`");
        corner = (Point){(screen.x - extent.x) / 2, (screen.y - extent.y) / 2};
    } else if (position && !call_get_point(call, "--position", &corner, error)) {
        return false;
    }
    *box = (Box){corner.x, corner.y, box->width, box->height};
    return true;
}

static bool has_own_placement(const Study *study)
{
    return study_get_stimulus_setup(study, study_get_stimulus_name(study)).placement.is_known;
}

static bool set_placements(const CommandContext *call, Study *study, GError **error)
{
    const GPtrArray *stimuli = study_get_trial_index(study)->stimuli;
    const int current = study_get_stimulus_index(study);
    for (int i = MAX(current, 0); i < (current < 0 ? (int)stimuli->len : current + 1); i++) {
        StimulusSetup setup = study_get_stimulus_setup(study, stimuli->pdata[i]);
        if (!parse_placement(call, study, i, &setup.placement, error))
            return false;
        study_set_stimulus_setup(study, stimuli->pdata[i], setup);
    }
    return true;
}

static bool report_placement(CommandContext *call, const Study *study)
{
    const int stimulus = MAX(study_get_stimulus_index(study), 0);
    const char *name = study_get_trial_index(study)->stimuli->pdata[stimulus];
    const Placement placement = study_get_placement(study, stimulus);
    g_autoptr(RegionTree) tree = region_tree_new(study, name, study_get_screen(study));
    if (placement.is_known && tree->count > 0 && !tree->uses_stimulus_frame &&
        study->grid_columns == 0)
        session_add_notice(call->session,
                           "The AoIs are in pixels of the screen, so they stay where they are. If "
                           "they were drawn on the image, type `aois FILE --aoi-frame stimulus`.");
    else if (tree->uses_stimulus_frame && call_has(call, "--size") && placement.image_size.x == 0)
        session_add_notice(call->session, "The image's own size is unknown, so the AoIs are not "
                                          "scaled. Type `stimulus --image FILE`.");
    if (!placement.is_known)
        return call_set_message(call, "The position of %s is unknown now.",
                                study_get_stimulus_name(study));
    return study_get_stimulus_index(study) < 0
               ? call_set_message(
                     call,
                     "The stimuli are pooled, and each has its position; `stimulus` lists them.")
               : call_set_message(call, "The top left corner of %s is at %g,%g on the screen.",
                                  name, placement.box.x, placement.box.y);
}

static bool run_stimulus(CommandContext *call, GError **error)
{
    const char *name = call_get_text(call, "NAME"), *image = call_get_text(call, "--image");
    const bool has_placement = call_has(call, "--position") || call_has(call, "--size");
    if (study_get_trial_index(call->session->study)->stimuli->len == 0)
        return study_expect_data(call->session->study, error);
    if (call->arguments->len == 0)
        return call_set_result(
            call, stimulus_list_view_new(call->session->study, call_get_screen_page(call)));

    g_autoptr(Study) changed = study_copy(call->session->study);
    if ((name && !study_set_stimulus(changed, name, error)) ||
        (image && !set_image(changed, image, error)) ||
        ((has_placement || (image && has_own_placement(changed))) &&
         !set_placements(call, changed, error)))
        return false;
    session_set_study(call->session, g_steal_pointer(&changed));

    const Study *study = call->session->study;
    const char *current = study_get_stimulus_name(study);
    if (has_placement)
        return report_placement(call, study);
    if (study_get_stimulus_index(study) < 0)
        return call_set_message(call,
                                "The %u stimuli are pooled. AoIs with the same name count as one.",
                                study_get_trial_index(study)->stimuli->len);
    if (!image)
        return call_set_message(call, "The stimulus is now %s.", current);
    return study_get_stimulus_setup(study, current).image
               ? call_set_message(call, "`page` and its figures now show %s over %s.", current,
                                  image)
               : call_set_message(call, "%s has no image now.", current);
}

const Command command_stimulus = {
    .name = "stimulus",
    .topic = TOPIC_PAGE,
    .summary = "Choose the page or picture to analyse",
    .details =
        "Alone, it lists the stimuli. Scanpaths on different stimuli are not comparable, so "
        "they are pooled only if you ask for `all`. To run an analysis on every stimulus in "
        "turn, use `each stimulus`.\n\n"
        "`--image` gives the stimulus a picture, which `page` draws under the gaze.\n\n"
        "If the stimulus did not fill the screen, `--position` says where its top left corner "
        "was, and `--size` how large it was shown. The image goes there, and so do AoIs that "
        "were read with `--aoi-frame stimulus`. `--position centre` centres it, and `default` "
        "goes back to what the data says. With `all`, they apply to every stimulus.",
    .params = PARAMS(
        {"NAME", PARAM_STIMULUS, "A stimulus, or `all`", .optional = true},
        {"--image", PARAM_FILE, .summary = "Its picture (PNG or JPEG), or `none`"},
        {"--position", PARAM_TEXT, "Its corner on the screen, or `centre`", .placeholder = "X,Y",
         .choices = "centre|default"},
        {"--size", PARAM_SIZE, "Its size on the screen, if it was scaled", .min = 1, .max = 1e6}),
    .examples = EXAMPLES("sample shop; stimulus", "sample shop; stimulus product; emine",
                         "sample shop; stimulus product --position 160,40"),
    .effect = EFFECT_CHANGES_STUDY_WITH_ARGUMENTS,
    .run = run_stimulus,
};
