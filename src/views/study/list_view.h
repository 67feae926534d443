/* A table whose cells are stored, with a hint under it: settings, stimuli, levels, groups. */
#pragma once

#include "views/view.h"

typedef struct {
    View view;
    TableModel table;
    GArray *cells;       /* of Datum, row by row */
    GPtrArray *commands; /* for each row, the command line that Enter runs, or NULL */
    int current_row;     /* its first cell is marked, and is the field `current`; or -1 */
    const char *hint;
    const Cohort *page; /* a reference, or NULL: a screen shows its AoIs under the hint */
    Study *study;       /* a copy, which keeps alive the strings that the cells borrow from it */
    Arena arena;        /* for any other memory that the cells or the hint need */
} ListView;

/* `columns` must be static. */
ListView *list_view_new(const Study *study, const char *key, const TableColumn *columns,
                        int column_count);

/* Enter on the row runs `command` with `argument`, unless `command` is NULL. */
void list_view_add_row(ListView *list, const Datum *cells, const char *command,
                       const char *argument);

/* The first few on display, and all in JSON and CSV. The names are copied. */
Datum list_view_make_names(ListView *list, const GPtrArray *names);
