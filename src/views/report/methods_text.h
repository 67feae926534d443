/* A report's Methods section, from the settings and options that each analysis used. */
#pragma once

#include "views/report/report_view.h"

/* Paragraphs, separated by blank lines. */
const char *format_methods(const ReportView *report, Arena *arena);
