/* The measures of how alike two scanpaths are. A new one is a file that defines a Measure, and a
 * row of the table in measure.c; `distance`, `cluster`, `mds`, `groups` and `emine` then know it.
 *
 * A measure either sets up a string kernel or compares two fixation sequences of fixations. */
#pragma once

#include "base/job.h"
#include "methods/pair/alignment.h"
#include "study/source.h"

typedef struct Comparer Comparer;

/* Each measure reads only those that it names. */
typedef struct {
    double gap; /* the cost of an insertion or deletion; NAN for the measure's own */
    double alpha, related, match, mismatch, threshold;
    double *costs; /* the user's, for each pair of AoIs, or NULL; read only at the start */
    double bin;    /* in ms; 0 for one cell a fixation */
    int directions, lengths;
    bool with_duration, with_start, standardise;
    int dimension;
    bool simplify;
    double amplitude, angle, brief; /* an amplitude of NAN is a tenth of the screen's diagonal */
} MeasureOptions;

/* A scanpath's fixations that have coordinates. */
typedef struct {
    Fixation *fixations;
    int length;
    void *derived; /* one block of whatever the measure precomputes */
} FixationSequence;

enum {
    MAX_COMPONENTS = 5,
};

typedef struct {
    const char *name;
    double value;
} MeasureComponent;

/* What is behind one pair's number. */
typedef struct {
    double value;        /* as the measure's authors give it */
    double distance;     /* the same, normalised */
    Alignment alignment; /* of strings; of fixation sequences, the fixations that were paired */
    MeasureComponent components[MAX_COMPONENTS];
    int component_count;
    const char *remark; /* on the components, or NULL */
} PairResult;

/* Per-thread state for comparing fixation sequences. */
typedef struct {
    Job *job;            /* once it is cancelled, any value will do */
    PairResult *details; /* if set, receives the alignment and the components */
    double job_fraction; /* of all pairs, the fraction that precedes this one */
    void *buffer;
    size_t buffer_size;
} ThreadScratch;

/* Scratch memory, aligned for the widest vector and valid until the next call. */
void *scratch_reserve(ThreadScratch *scratch, size_t size);
void scratch_clear(ThreadScratch *scratch);

/* Reports progress: that of the pair if it has `details`, else the job's. False if cancelled. */
bool scratch_continue(const ThreadScratch *scratch, double pair_fraction);

typedef enum {
    INPUT_STRINGS,   /* any two paths of AoIs */
    INPUT_CELLS,     /* the uncollapsed cells of a grid */
    INPUT_FIXATIONS, /* coordinates, with AoIs or without */
} MeasureInput;

typedef struct {
    const char *name;
    const char *purpose;  /* for the help: at most 60 characters, without a full stop */
    const char *quantity; /* what its value is called in a sentence */
    const char *options;  /* those that it reads: "--alpha --gap" */
    MeasureInput input;
    bool similarity; /* higher is more alike */
    bool relative;   /* its authors divide by the longer length */
    /* Fills in the comparer, or says what the data lacks. */
    bool (*prepare)(Comparer *comparer, GError **error);
    /* NULL if the comparer's kernel does the work. Several threads call it at once. */
    double (*compare)(const Comparer *comparer, const FixationSequence *a,
                      const FixationSequence *b, ThreadScratch *scratch);
} Measure;

/* NULL past the last. */
const Measure *measure_get(int index);
const char *measure_get_name(int index);
const char *measure_get_purpose(int index);

/* Of MultiMatch: "mean", then its five; NULL past the last. */
const char *multimatch_get_dimension_name(int index);

extern const Measure measure_levenshtein, measure_normalised;
