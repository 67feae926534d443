#pragma once

#include "analysis/outliers.h"
#include "views/view.h"

View *outliers_view_new(const OutliersResult *result);

/* ": P03 and P07 never look at menu", if so few keep every common path empty; else NULL. */
char *format_lacking_clause(const Cohort *cohort);
