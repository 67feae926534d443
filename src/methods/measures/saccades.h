/* A sequence as MultiMatch sees it: the jumps between its fixations. */
#pragma once

#include <math.h>

#include "methods/measures/comparer.h"
#include "methods/simd.h"

typedef struct {
    double x, y, length, angle;
} Saccade;

/* A sequence's saccades, and their steps again in single precision, in rows that a vector may run
 * off the end of. */
typedef struct {
    int count;
    double max_length;
    Saccade *items;
    float *xs, *ys;
    float *backward_xs, *backward_ys;
} Saccades;

static inline double compute_turn_angle(const Saccade *a, const Saccade *b)
{
    const double turn = fabs(a->angle - b->angle);
    return MIN(turn, 2 * G_PI - turn);
}

/* Drops the fixations between saccades that are small, or that run on in one direction. */
void saccades_simplify(const MeasureOptions *options, FixationSequence *sequence);

/* The comparer owns them. */
Saccades *saccades_new(Comparer *comparer, const FixationSequence *sequence);
