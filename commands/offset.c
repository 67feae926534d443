#include "base/text.h"
#include "commands/shared/point_argument.h"
#include "study/offsets.h"
#include "study/trial_match.h"
#include "views/study/study_lists.h"

static bool set_manual_offset(CommandContext *call, Study *study, GError **error)
{
    const char *who = call_has(call, "WHO") ? call_get_text(call, "WHO") : "all";
    g_auto(TrialMatch) match = {0};
    if (!match_trials(study, (const char *[]){who, NULL}, call->job, &match, error))
        return false;
    if (call_has(call, "--clear")) {
        for (int i = 0; i < study_get_trial_index(study)->count; i++)
            if (match.matched[i])
                study_edit_trial_state(study, i)->offset = (Point){0, 0};
        return call_set_message(call, "The gaze of %s is as recorded again.",
                                g_str_equal(who, "all") ? "everyone" : who);
    }
    const Point shift = {call_get_number(call, "DX"), call_get_number(call, "DY")};
    int moved_count;
    return study_add_offset(study, match.matched, shift, &moved_count, error) &&
           call_set_message(
               call, "Moved %d scanpath%s %g px %s and %g px %s. `page` shows before and after.",
               moved_count, get_plural_suffix(moved_count), fabs(shift.x),
               shift.x < 0 ? "left" : "right", fabs(shift.y), shift.y < 0 ? "up" : "down");
}

static bool offset_to_target(CommandContext *call, Study *study, GError **error)
{
    Point target;
    const double radius = call_get_number(call, "--radius");
    const char *stimulus = call_has(call, "--on")                ? call_get_text(call, "--on")
                           : study_get_stimulus_index(study) < 0 ? ALL_STIMULI
                                                                 : study_get_stimulus_name(study);
    if (!call_get_point(call, "--target", &target, error))
        return false;
    g_autoptr(GArray) estimates =
        estimate_drifts(study, stimulus, target, radius, call->job, error);
    if (!estimates)
        return false;
    g_autoptr(GPtrArray) uncorrected = g_ptr_array_new();
    const DriftEstimate *largest = NULL;
    for (guint i = 0; i < estimates->len; i++) {
        const DriftEstimate *estimate = &g_array_index(estimates, DriftEstimate, i);
        if (estimate->fixation_count == 0)
            g_ptr_array_add(uncorrected, as_key(estimate->participant));
        else if (!largest || hypot(estimate->shift.x, estimate->shift.y) >
                                 hypot(largest->shift.x, largest->shift.y))
            largest = estimate;
    }
    if (!largest)
        return set_error(error,
                         "Nobody has a fixation within %g px of %g,%g on %s. Check `--on`, or give "
                         "a larger `--radius`.",
                         radius, target.x, target.y, stimulus);
    study_correct_drifts(study, estimates);
    g_autofree char *names =
        text_join_list((const char *const *)uncorrected->pdata, uncorrected->len, 5);
    if (uncorrected->len > 0)
        session_add_notice(call->session,
                           "%s had no fixation within %g px of the target, and %s not corrected.",
                           names, radius, uncorrected->len == 1 ? "is" : "are");
    const guint corrected_count = estimates->len - uncorrected->len;
    return call_set_message(call,
                            "Corrected %u participant%s, by up to %.0f px (%s). `offset` lists "
                            "them; `page` shows before and after.",
                            corrected_count, get_plural_suffix(corrected_count),
                            hypot(largest->shift.x, largest->shift.y), largest->participant);
}

static bool run_offset(CommandContext *call, GError **error)
{
    if (!study_expect_data(call->session->study, error))
        return false;
    if (call->arguments->len == 0)
        return call_set_result(call, offset_list_view_new(call->session->study));
    const bool has_target = call_has(call, "--target"), clears = call_has(call, "--clear");
    const bool has_target_options =
        has_target || call_has(call, "--on") || call_has(call, "--radius");
    const bool is_valid =
        has_target ? !clears && !call_has(call, "WHO")
                   : !has_target_options && (clears ? !call_has(call, "DX") : call_has(call, "DY"));
    if (!is_valid)
        return set_error(error, "Type `offset WHO DX DY`, `offset --target X,Y --on STIMULUS` or "
                                "`offset WHO --clear`.");
    g_autoptr(Study) study = study_copy(call->session->study);
    if (!(has_target ? offset_to_target : set_manual_offset)(call, study, error))
        return false;
    session_set_study(call->session, g_steal_pointer(&study));
    return true;
}

const Command command_offset = {
    .name = "offset",
    .topic = TOPIC_DATA,
    .summary = "Correct a drift in the calibration",
    .details =
        "`offset P03 10 -25` moves the gaze of P03 10 pixels right and 25 up, in all their "
        "trials. WHO is as for `select`.\n\n"
        "`--target` measures the drift where everyone was told to look, such as a fixation "
        "cross on the stimulus `--on`. For each participant, it takes the median displacement "
        "of the fixations within `--radius` of that point, and subtracts it in all their "
        "trials. Dropped trials count, and the filters of `set` apply: `set window 0-500` "
        "uses a target that was shown at the start of each trial.\n\n"
        "Offsets add up. Alone, it lists them. Your files are not changed, `page` shows the "
        "gaze before and after, and `save` keeps the offsets.",
    .params =
        PARAMS({"WHO", PARAM_GROUP, "A participant, group or pattern, or `all`", .optional = true},
               {"DX", PARAM_NUMBER, "Pixels to the right", PIXEL_RANGE, .optional = true},
               {"DY", PARAM_NUMBER, "Pixels down", PIXEL_RANGE, .optional = true},
               {"--target", PARAM_TEXT, "Where everyone was looking", .placeholder = "X,Y"},
               {"--on", PARAM_STIMULUS, "The stimulus with the target, or `all`",
                .placeholder = "STIMULUS"},
               {"--radius", PARAM_NUMBER, "How far a fixation on the target may be", "150", "PX",
                .min = 1, .max = 1e6},
               {"--clear", PARAM_FLAG, .summary = "Remove the offsets of WHO, or of everyone"}),
    .examples = EXAMPLES("sample shop; offset P03 10 -25; page P03",
                         "sample shop; offset --target 640,240 --on home; offset"),
    .effect = EFFECT_CHANGES_STUDY_WITH_ARGUMENTS,
    .run = run_offset,
};
