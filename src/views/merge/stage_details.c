#include "views/merge/stage_details.h"

#include "views/merge/merge_summary_view.h"
#include "views/merge/pair_details.h"

enum {
    MIN_STAGE_TEXT_ROWS = 6,
};

void document_add_stage_outline(Document *document, const StepScene *scene)
{
    const MergeMethod *method = &scene->view->run->method;
    const char *const lines[STAGE_COUNT] = {
        "Compare every two paths on the list.",
        method->negated ? "Take the pair with the best diagonal." : "Take the closest pair.",
        method->negated ? "Draw their dot plot." : "Fill in their LCS table.",
        method->negated ? "Read what they share off that diagonal." : "Read their LCS off it.",
        "Put that on the list in place of both, and repeat until one path is left.",
    };
    document_add_section(document, "The stages of a step");
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const bool is_current = stage == scene->stage;
        const char *number =
            arena_printf(&document->arena, "%s %d", is_current ? "▸" : " ", stage + 1);
        document_add_entry(document, is_current ? STYLE(SELECTED) : STYLE(FAINT), number, "%s",
                           lines[stage])
            ->term_width = 5;
    }
}

void document_add_stage_details(Document *document, const StepScene *scene)
{
    const MergeRun *run = scene->view->run;
    if (scene->stage == STAGE_NEW_LIST) {
        TableModel steps = create_step_table(document, run, scene->step + 1);
        steps.has_selection = true;
        steps.selected_row = scene->step;
        document_add_section(document, "The steps so far");
        document_add_table(document, &steps)->max_rows = document->height / 3;
        g_auto(NamedPair) pair = merge_run_copy_pair(run, run->trace->merges[scene->step]);
        if (scene->step + run->trace->leaves + pair.paths[1].length < document->height * 3 / 4)
            document_add_pair_grid(document, run->base.cohort, &pair,
                                   run->method.negated ? PAIR_GRID_DOTS : PAIR_GRID_LCS);
    } else if (scene->table && scene->table->row_count + get_step_list_height(document, run) <
                                   document->height - MIN_STAGE_TEXT_ROWS) {
        const StepList list = step_scene_get_list(scene);
        document_add_section(document, "The list");
        document_add_step_list(document, &list);
    } else if (scene->stage < STAGE_TABLE && run->method.rule.order != MERGE_BY_RULE) {
        /* Before the pair is known, the first two of the list are the example. */
        int nodes[2];
        merge_run_list_nodes(run, scene->step, nodes, 2);
        g_auto(NamedPair) pair =
            merge_run_copy_pair(run, scene->stage == STAGE_PAIR ? run->trace->merges[scene->step]
                                                                : (Merge){nodes[0], nodes[1]});
        document_add_pair_grid(document, run->base.cohort, &pair, PAIR_GRID_EDITS);
    }
}
