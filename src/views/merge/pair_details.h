/* What a large screen adds to a view of two paths. On other media these add nothing. */
#pragma once

#include "analysis/path_pair.h"
#include "render/document.h"

typedef enum {
    PAIR_GRID_EDITS,
    PAIR_GRID_LCS,
    PAIR_GRID_DOTS,
} PairGrid;

/* Both paths on the page, in a side pane, if there is a page. Call it before adding blocks. */
void document_add_pair_pane(Document *document, const Cohort *cohort, const NamedPair *pair);

/* One path against the other, in the rows that the view's text leaves free. It shows the answer,
 * such as the traceback. */
void document_add_pair_grid(Document *document, const Cohort *cohort, const NamedPair *pair,
                            PairGrid grid);
