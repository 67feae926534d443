/* The works that a report can cite. */
#pragma once

#include <glib.h>

#define CITE_EMINE "Eraslan, Yesilada, & Harper, 2013"
#define CITE_STA "Eraslan, Yesilada, & Harper, 2016"
#define CITE_SCANMATCH "Cristino et al., 2010"
#define CITE_MULTIMATCH "Dewhurst et al., 2012"
#define CITE_CLUSTER_TEST "Maris & Oostenveld, 2007"
#define CITE_EYENALYSIS "Mathôt et al., 2012"
#define CITE_MIN_F "Clark, 1973"
#define CITE_COSTS "Takeuchi & Habuchi, 2007"

/* Keeps the first citation of each work. */
void remove_repeated_citations(GString *text);

/* The full reference of the `index`-th work that `methods` cites; NULL past the last. */
const char *find_cited_reference(const char *methods, int index);
