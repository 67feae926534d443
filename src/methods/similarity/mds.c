#include "methods/similarity/mds.h"

#include <math.h>

#include "methods/simd.h"
#include "methods/similarity/eigen.h"

/* Relative to the largest, what is only rounding. */
#define NEGLIGIBLE 1e-9

static void centre_vector(double *vector, int size)
{
    double sum = 0;
    for (int i = 0; i < size; i++)
        sum += vector[i];
    for (int i = 0; i < size; i++)
        vector[i] -= sum / size;
}

/* A row of the triangle is also a column of the whole matrix: this adds its part as both. */
ALWAYS_INLINE double multiply_row(const double *restrict row, int length,
                                  const double *restrict vector, double *restrict product)
{
    const double own = vector[length];
    double sums[4] = {0};
    ptrdiff_t j = 0;
    for (; j + 4 <= length; j += 4) {
#pragma GCC unroll 2
        for (int lane = 0; lane < 4; lane++) {
            const double square = row[j + lane] * row[j + lane];
            sums[lane] += square * vector[j + lane];
            product[j + lane] += square * own;
        }
    }
    double sum = sums[0] + sums[1] + sums[2] + sums[3];
    for (; j < length; j++) {
        sum += row[j] * row[j] * vector[j];
        product[j] += row[j] * row[j] * own;
    }
    return sum;
}

WIDEST_VECTORS static void multiply_triangle(const Distances *distances, const double *vector,
                                             double *product)
{
    for (int i = 0; i < distances->count; i++)
        product[i] = multiply_row(distances_get_row(distances, i), i, vector, product);
}

/* By the squared distances, centred both ways and times -1/2, without ever storing that. */
static void multiply_gram_matrix(const void *context, const double *vector, double *product)
{
    const Distances *distances = context;
    const int size = distances->count;
    g_autofree double *centred = g_memdup2(vector, size * sizeof *vector);
    centre_vector(centred, size);
    multiply_triangle(distances, centred, product);
    centre_vector(product, size);
    for (int i = 0; i < size; i++)
        product[i] /= -2;
}

static void make_axis(double *vector, int size, double eigenvalue)
{
    double furthest = 0;
    for (int i = 0; i < size; i++)
        if (fabs(vector[i]) > fabs(furthest) + NEGLIGIBLE)
            furthest = vector[i];
    for (int i = 0; i < size; i++)
        vector[i] = eigenvalue > 0 ? vector[i] * copysign(sqrt(eigenvalue), furthest) : 0;
}

/* Over the pairs: of the real distances, those on the map, their squares and their products. */
typedef struct {
    double real[LANES], drawn[LANES], real_squares[LANES], drawn_squares[LANES], products[LANES];
} FitSums;

ALWAYS_INLINE void add_pair(FitSums *sums, int lane, double real, double dx, double dy)
{
    const double drawn = sqrt(dx * dx + dy * dy);
    sums->real[lane] += real;
    sums->drawn[lane] += drawn;
    sums->real_squares[lane] += real * real;
    sums->drawn_squares[lane] += drawn * drawn;
    sums->products[lane] += real * drawn;
}

WIDEST_VECTORS static void add_row(FitSums *restrict sums, const double *row, int length,
                                   const double *xs, const double *ys)
{
    ptrdiff_t j = 0;
    for (; j + LANES <= length; j += LANES)
        UNROLL_VECTORS
    for (int lane = 0; lane < LANES; lane++)
        add_pair(sums, lane, row[j + lane], xs[length] - xs[j + lane], ys[length] - ys[j + lane]);
    for (; j < length; j++)
        add_pair(sums, 0, row[j], xs[length] - xs[j], ys[length] - ys[j]);
}

static bool measure_fit(const Distances *distances, const double *axes, Embedding *embedding,
                        Job *job)
{
    FitSums sums = {0};
    for (int i = 1; i < distances->count && !job_is_cancelled(job); i++)
        add_row(&sums, distances_get_row(distances, i), i, axes, axes + distances->count);
    double real = 0, embedded = 0, real_squares = 0, drawn_squares = 0, products = 0;
    for (int lane = 0; lane < LANES; lane++) {
        real += sums.real[lane];
        embedded += sums.drawn[lane];
        real_squares += sums.real_squares[lane];
        drawn_squares += sums.drawn_squares[lane];
        products += sums.products[lane];
    }
    const double pairs = distances->count * (distances->count - 1.0) / 2;
    const double real_spread = real_squares - real * real / pairs;
    const double drawn_spread = drawn_squares - embedded * embedded / pairs;
    const double covariance = products - real * embedded / pairs;
    const bool varies =
        real_spread > NEGLIGIBLE * real_squares && drawn_spread > NEGLIGIBLE * drawn_squares;
    embedding->stress =
        real > 0 ? sqrt(fdim(1, products * products / real_squares / drawn_squares)) : NAN;
    embedding->rsq = varies ? MIN(covariance * covariance / real_spread / drawn_spread, 1) : NAN;
    return !job_is_cancelled(job);
}

bool mds_run(const Distances *distances, Job *job, Embedding *embedding)
{
    const int size = distances->count;
    g_autofree double *axes = g_new(double, 2 * size);
    double *values = embedding->eigenvalues;
    if (!find_leading_eigenpairs(&(SymmetricOperator){size, multiply_gram_matrix, distances}, 2,
                                 values, axes, job))
        return false;
    if (values[1] < NEGLIGIBLE * values[0])
        values[1] = 0;
    make_axis(axes, size, values[0]);
    make_axis(axes + size, size, values[1]);
    embedding->points = g_new0(Point, size);
    for (int i = 0; i < size; i++)
        embedding->points[i] = (Point){axes[i], axes[size + i]};
    if (measure_fit(distances, axes, embedding, job))
        return true;
    g_clear_pointer(&embedding->points, g_free);
    return false;
}
