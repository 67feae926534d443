/* A measure's values: for one pair, for all pairs, in summary, and between AoIs. */
#pragma once

#include "analysis/measure_spec.h"
#include "methods/similarity/distances.h"

typedef struct {
    MeasureSpec measure;
    const char *names[2]; /* interned */
    const Path *paths[2]; /* for a measure of strings; else the names are those of scanpaths */
} PairDistanceOptions;

typedef struct {
    MeasureResult base;
    const char *names[2];
    Path paths[2];         /* of a measure with a string kernel */
    int members[2];        /* -1 for a scanpath that lacks what the measure needs */
    PairResult comparison; /* its value is then NAN */
} PairDistanceResult;

const PairDistanceResult *run_pair_distance(const Cohort *cohort,
                                            const PairDistanceOptions *options, Job *job,
                                            GError **error);

typedef struct {
    MeasureSpec measure;
    bool orders_by_cluster;
} DistanceMatrixOptions;

typedef struct {
    int a, b; /* members */
    double value;
} MemberPair;

typedef struct {
    MeasureResult base;
    bool is_ordered_by_cluster;
    int row_count;
    int *scanpaths; /* per row */
    int *members;   /* per row; -1 for a scanpath that lacks what the measure needs */
    const char **names;
    Distances *values;          /* NULL for a large matrix, which is computed on request */
    MemberPair lowest, highest; /* without `values`, of a sample */
} DistanceMatrixResult;

const DistanceMatrixResult *run_distance_matrix(const Cohort *cohort,
                                                const DistanceMatrixOptions *options, Job *job,
                                                GError **error);
double distance_matrix_get_value(const DistanceMatrixResult *matrix, int row, int column);

/* Reads whole rows, which is much faster if the values are not stored. */
typedef struct MatrixRowReader MatrixRowReader;
MatrixRowReader *matrix_row_reader_new(const DistanceMatrixResult *matrix);
void matrix_row_reader_free(MatrixRowReader *reader);
/* Valid until the next call. */
const double *matrix_row_reader_get(MatrixRowReader *reader, int row);
/* For callers that mostly read along rows: two consecutive columns make it read the whole row. */
double matrix_row_reader_get_value(MatrixRowReader *reader, int row, int column);

typedef struct {
    MeasureResult base;
    DistanceStatistics statistics;
    double *samples; /* of every pair, or of pairs drawn at random if there are more */
    int sample_count;
} DistanceSummaryResult;

const DistanceSummaryResult *run_distance_summary(const Cohort *cohort, const MeasureSpec *spec,
                                                  int max_sample_count, Job *job, GError **error);

typedef struct {
    MeasureResult base;
    double lowest, highest; /* of comparer_get_substitution(), and 0 */
} CostsResult;

/* For a measure with a string kernel. */
const CostsResult *run_costs(const Cohort *cohort, const MeasureSpec *spec, GError **error);
