/* An analysis is a function of a cohort and an options struct:
 *
 *     const FooResult *run_foo(const Cohort *, const FooOptions *, Job *, GError **);
 *
 * Its result is immutable and reference-counted, starts with a Result, and holds a copy of the
 * options. It contains values only; the view supplies the sentences. */
#pragma once

#include "study/cohort.h"

typedef struct {
    const Cohort *cohort;        /* a reference, or NULL */
    void (*clear)(void *result); /* frees the members of the enclosing struct; may be NULL */
} Result;

/* A zeroed struct of `size` bytes, with its Result filled in. */
void *result_new(size_t size, const Cohort *cohort, void (*clear)(void *result));
const void *result_ref(const void *result);
/* Accepts NULL. Suits G_DEFINE_AUTOPTR_CLEANUP_FUNC for any result type. */
void result_unref(const void *result);

/* Returns a finished result; or releases it, and returns NULL. */
static inline const void *finish_result(const void *result, bool is_finished)
{
    if (!is_finished)
        result_unref(result);
    return is_finished ? result : NULL;
}
