#include "session/command.h"

static bool run_undo(CommandContext *call, GError **error)
{
    if (!session_undo(call->session, error))
        return false;
    if (call->session->study->sources->len == 0)
        return call_set_message(call, "Undone. Nothing is loaded now.");
    g_autoptr(CohortRef) cohort =
        cohort_reselect(call->session->last_cohort, call->session->study, COHORT_PAGE, NULL, NULL);
    return cohort ? call_set_message(call, "Undone. Back to %s.", cohort->full_title)
                  : call_set_message(call, "Undone.");
}

const Command command_undo = {
    .name = "undo",
    .topic = TOPIC_DATA,
    .summary = "Take back the last change to the study",
    .details = "Loading, selecting, grouping and every setting that changes results can be undone, "
               "one step at a time. Your data files are never changed in the first place.",
    .examples = EXAMPLES("drop S3; undo  # S3 is back"),
    .effect = EFFECT_CHANGES_STUDY,
    .run = run_undo,
};
