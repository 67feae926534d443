/* The title and the Methods sentence of one analysis in a report, from the options that it used. */
#pragma once

#include "views/report/report_view.h"

/* "Heat map". */
const char *format_item_title(const ReportItem *item, Arena *arena);

/* NULL if the analysis needs none. */
const char *format_item_sentence(const ReportItem *item, Arena *arena);
