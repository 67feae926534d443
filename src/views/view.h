/* A view presents one result as blocks, and holds the user's position in it. A kind of view is a
 * ViewType and, if it has more state, a struct that starts with a View. */
#pragma once

#include "analysis/result.h"
#include "base/job.h"
#include "render/document.h"
#include "views/table_order.h"

#include <stdio.h>

typedef struct View View;

/* A common-path method with its support. */
typedef struct {
    const char *method; /* NULL if none */
    double support;     /* in percent */
    int max_length;     /* of a median; 0 is any */
} CommonPathSpec;

/* A key of one kind of view, active while the view has the focus. Letters go to the prompt. */
typedef struct {
    const char *name; /* a punctuation character, "Space", "Insert", "Delete" or "Ctrl-Left" etc. */
    const char *summary;
    /* The command line that it runs, or NULL if it does not apply now. */
    char *(*format_command)(const View *view, const char *key_name);
} ViewKey;

typedef struct {
    void (*build)(const View *view, Document *document);

    /* The rest is optional. */
    void (*clear)(View *view);
    /* The path that `check` then tests by default. */
    CommonPathSpec (*get_common_path_spec)(const View *view);
    /* Computes the cursor's other positions, if that was deferred until the cursor moves. */
    bool (*compute_deferred)(View *view, Job *job, GError **error);
    /* After a change to the study: copies state, besides the cursor and scroll, from the view of
     * the same type that this one replaces. */
    void (*restore)(View *view, const View *stale);
    /* For "`outcome_name` changed from X to Y": the result in a few words, such as a path. */
    const char *outcome_name;
    char *(*format_outcome)(const View *view);
    /* A clause that ends that sentence, with its leading punctuation; or NULL. */
    char *(*explain_outcome)(const View *view, const View *stale);
    /* One more format that `export` can write, such as ".nwk". */
    const char *extension;
    void (*write)(const View *view, FILE *out);
    const ViewKey *keys;  /* the last has no name */
    bool restarts_scroll; /* each position of the cursor is a new page */
    bool has_own_panes;   /* it fills a wide screen itself, so no child pane opens beside it */
} ViewType;

/* What Left, Right, `next`, `prev`, `goto` and `play` move: a step, a row, a match, a cell. */
typedef struct {
    int index, count;
    const char *noun; /* for "step 3 of 9" */
    bool moved;       /* by the user, since the view opened */
} Cursor;

struct View {
    const ViewType *type;
    const void *result;   /* a reference, or NULL */
    const Cohort *cohort; /* a reference, or NULL */
    Cursor *cursor;       /* own_cursor, unless it is shared; a count of 0 does not step */
    Cursor own_cursor;
    Scroll scroll;
    TableState table_state;
    const char *method_name; /* for the header, "eMINE"; or NULL */

    const Cohort *header_cohort; /* a reference, if a screen's header is not about `cohort` */

    /* Set by the shell. */
    const char *command; /* the name of the command that made it */
    const char *line;    /* the command line that recomputes it, or NULL */
    int revision;        /* of the study that it was computed from */
    Study *study;        /* a copy of that study, if the view has no cohort; else NULL */
    bool is_fallback;    /* it stands in for a view that the changed study cannot give */
};

/* A zeroed struct of `size` bytes, with its View filled in. */
void *view_new(const ViewType *type, size_t size, const Cohort *cohort);
/* The same for a result, whose reference it takes over. */
void *result_view_new(const ViewType *type, size_t size, const void *result);
View *view_ref(View *view);
void view_unref(View *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_unref)

/* Adds the view's blocks to an empty document, sorted and filtered as the user chose. */
void view_build_document(const View *view, Document *document);

/* Moves the cursor as far towards `index` as it goes; false if it did not move. */
bool view_move_cursor(View *view, int index);
/* Call it after a change to the rows of the view's table, or to its sorting or filter. */
void view_invalidate_rows(View *view);
/* Takes over the position in a view of the study before a change. A cursor on the last step of a
 * sequence stays on the last. */
void view_restore_position(View *view, const View *stale);
/* The next frame clamps the scroll position to the content. */
void view_scroll(View *view, int rows, int columns);
