/* One method's common path, tested against participant order and against chance. */
#pragma once

#include "analysis/result.h"
#include "methods/common_path/permutation_tests.h"

typedef struct {
    const CommonMethod *method;
    double support; /* in percent */
    int max_length; /* of a median; 0 is any */
    int rounds;
} CheckOptions;

typedef struct {
    Result base;
    CheckOptions options;
    CommonPath found;
    double similarity; /* of its path to the scanpaths, on average */
    OrderCheck order;
    ChanceCheck chance;
} CheckResult;

const CheckResult *run_check(const Cohort *cohort, const CheckOptions *options, Job *job,
                             GError **error);
