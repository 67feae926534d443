/* The analyses of a run as one document, with their data, exclusions, methods and script. */
#pragma once

#include "analysis/provenance.h"
#include "views/view.h"

typedef struct {
    View *view;          /* a reference */
    const char *command; /* inside any `each` */
    /* Text by name: the command's arguments and defaults ("--support"), the result's fields
     * ("measure"), and "each", the attributes that it was repeated for. */
    GHashTable *values;
    GPtrArray *options;   /* those that were typed, each with its value: "--bin 50" */
    const Cohort *cohort; /* a reference; of the study that it was computed on */
    const char *line;     /* the view's, without directories */
} ReportItem;

typedef struct {
    View base;
    GArray *items; /* of ReportItem */
    View *quality; /* a reference, or NULL */
    Provenance provenance;
    GPtrArray *script;   /* its lines, which it owns */
    const char *methods; /* from format_methods(), in the provenance's arena */
} ReportView;

/* Empty; the caller fills it. */
ReportView *report_view_new(const Cohort *cohort);
