/* What a large screen adds to a stage of a step, without giving away a later stage. */
#pragma once

#include "views/merge/step_scene.h"

/* The five stages in words, with the current one marked. */
void document_add_stage_outline(Document *document, const StepScene *scene);

/* The table behind a distance, the list, or the steps so far, by the stage. */
void document_add_stage_details(Document *document, const StepScene *scene);
