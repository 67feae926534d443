/* The words for designs, permutation schemes and p-values. Returned text lives in the arena. */
#pragma once

#include "analysis/aoi_target.h"
#include "methods/statistics/design.h"
#include "render/document.h"

#define CIRCULAR_DESIGN_SUMMARY                                                                    \
    "These groups were made from the scanpaths themselves, so they are bound to differ, and "      \
    "there is no p-value."

/* "p = 0.032" or "p < 0.001". Rounding never moves p across the significance level. */
const char *format_p(double p, Arena *arena);
Datum datum_from_p(double p, Arena *arena);
/* The same for the p that decides, which stands out if it is significant. */
Datum datum_from_final_p(double p, Arena *arena);

Datum datum_from_target(const Cohort *cohort, AoiTarget target);
RowReference get_target_reference(const Cohort *cohort, AoiTarget target);

const char *get_unit_noun(UnitKind kind, bool is_plural);

/* What was permuted: "of whole participants", "within each stimulus". */
const char *format_scheme(const Design *design, int scheme, const PermutationPlan *plan,
                          Arena *arena);

/* The opening of a sentence: "Over 20 stimuli,". It counts those that have the target, if set. */
const char *format_stimulus_scope(const Cohort *cohort, const Design *design, AoiTarget target,
                                  Arena *arena);

typedef struct {
    PermutationPlan plan;
    double p; /* NAN if the scheme has no single one */
} SchemeOutcome;

/* All schemes: "permutation within each participant and of whole stimuli". */
const char *format_design(const Design *design, const SchemeOutcome *outcomes, Arena *arena);

/* The fields `design` and `p_rule`, which are null without `outcomes`. */
void document_add_scheme_fields(Document *document, const Design *design,
                                const SchemeOutcome *outcomes);

/* Where p comes from, with one outcome for each scheme; `suffix` ends the sentence. */
void document_add_permutation_summary(Document *document, const Design *design,
                                      const SchemeOutcome *outcomes, const char *suffix);

/* Says if no data could have reached significance, after a correction for `test_count` tests; and
 * which stimuli the result leaves out. */
void document_add_design_limits(Document *document, const Cohort *cohort, const Design *design,
                                const SchemeOutcome *outcomes, int test_count);
