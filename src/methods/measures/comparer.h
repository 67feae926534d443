/* A measure, ready to compare the scanpaths of one cohort.
 *
 * Normalising makes any value a distance that does not grow with length: a cost is divided by the
 * longer length, and a similarity becomes 1 minus its share of the highest possible. */
#pragma once

#include "methods/kernel/kernel.h"
#include "methods/measures/measure.h"
#include "study/cohort.h"

struct Comparer {
    const Measure *measure;
    MeasureOptions options;
    const Cohort *cohort; /* a reference */
    bool normalise;       /* set by the caller */

    /* The members are the scanpaths that have what the measure needs. They are numbered from 0. */
    int count;
    int *scanpaths;          /* each member's index in the cohort, rising */
    const char *requirement; /* what the others lack: "at least 3 fixations with coordinates" */

    /* The rest starts as plain Levenshtein on the cohort's strings, for the measure to change. */
    char *definition; /* how the value comes about, in a sentence or two */
    Kernel kernel;
    double max_score; /* of a similarity, the most that one pair of visits can score */
    PathSet set;      /* the members' strings, encoded in: */
    const Alphabet *alphabet;
    FixationSequence *sequences; /* the members', if the measure takes fixations */
    GPtrArray *memory;           /* blocks to free */
};

Comparer *comparer_new(const Measure *measure, const MeasureOptions *options, const Cohort *cohort,
                       GError **error);
void comparer_free(Comparer *comparer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparer, comparer_free)

/* A comparer of only these members, numbered in this order. `comparer` must outlive it. */
Comparer *comparer_select(const Comparer *comparer, const int *members, int count);

const Scanpath *comparer_get_scanpath(const Comparer *comparer, int member);
const char *comparer_get_name(const Comparer *comparer, int member);

/* The member that a scanpath of the cohort is, or -1. */
int comparer_find_member(const Comparer *comparer, int scanpath);

/* What the values are, as normalised or not: "Levenshtein distance / longer length". */
char *comparer_format_quantity(const Comparer *comparer);
bool comparer_gives_similarity(const Comparer *comparer);
bool comparer_gives_integers(const Comparer *comparer);

/* What putting one AoI opposite another costs or, for a similarity, scores. */
double comparer_get_substitution(const Comparer *comparer, Aoi a, Aoi b);

/* Values: of any two strings, of two members, of one with each, and of all pairs as
 * kernel_compare_all_pairs() hands them out. A pair gets the same from each, in either order. */
double comparer_compare_strings(const Comparer *comparer, const Path *a, const Path *b,
                                const Job *job);
double comparer_compare_pair(const Comparer *comparer, int a, int b);
void comparer_compute_row(const Comparer *comparer, const KernelRows *rows, int member,
                          double *values);
/* The batches have their lowest, highest and total only if comparer_gives_integers(). */
bool comparer_compare_all_pairs(const Comparer *comparer, PairSink sink, void *context, Job *job);

/* What comparer_compute_row() needs, for the caller to free; NULL if the measure has no kernel. */
KernelRows *comparer_rows_new(const Comparer *comparer);

/* These fail if cancelled. For very long strings, the alignment's columns are NULL. */
bool comparer_explain_strings(const Comparer *comparer, const Path *a, const Path *b, Job *job,
                              PairResult *result, GError **error);
bool comparer_explain_sequences(const Comparer *comparer, int a, int b, Job *job,
                                PairResult *result, GError **error);
