/* A table as the user has arranged it: sorted, filtered and, on a screen, with its dropped
 * scanpaths and the row cursor. */
#pragma once

#include "render/document.h"

/* A dropped scanpath stays in the row that it had. */
typedef struct {
    int trial, row;
} PinnedRow;

/* The order on a screen, so that a frame does not sort again. */
typedef struct {
    GArray *rows;                       /* empty until it is computed */
    int source_row_count, cursor_index; /* of the view, when it was */
    GArray *pins;                       /* of PinnedRow, by rising row; until the next sort */
} RowCache;

/* A zeroed state leaves a table as it is. */
typedef struct {
    const char *sort_column; /* an interned key or heading, or NULL */
    bool descending;
    const char *filter; /* interned, or NULL */
    int row;            /* in displayed order */
    bool has_row_cursor;
    bool prefers_view_cursor; /* it moved last, so a row that the view selects is shown instead */
    RowCache *cache;
} TableState;

/* The arranged table, in the document's arena. */
const TableModel *table_arrange(const TableModel *table, const TableState *state,
                                Document *document);

/* Appends the rows whose scanpaths are dropped in `study`, a later version of the table's. */
void table_pin_dropped(const TableModel *arranged, const Study *study, GArray *pins);

/* Its rows, less the dropped scanpaths. */
int table_count_source_rows(const TableModel *arranged);

/* The original row for a row of an arranged table; -1 for a dropped scanpath. */
int table_get_source_row(const TableModel *arranged, int row);
