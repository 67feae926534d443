#include "methods/statistics/distributions.h"

#include <math.h>

#include "methods/statistics/label_permutation.h"

enum {
    MAX_FRACTION_TERMS = 10000,
    BISECTIONS = 60,
};

static double compute_log_gamma(double x)
{
    int sign;
    return lgamma_r(x, &sign);
}

/* The regularised incomplete beta function: the continued fraction of DLMF 8.17.22, by Lentz's
 * method, on the side where it converges. */
static double compute_incomplete_beta(double x, double a, double b)
{
    if (x > (a + 1) / (a + b + 2))
        return 1 - compute_incomplete_beta(1 - x, b, a);
    double fraction = 1, c = 1, d = 0;
    for (int i = 1; i < MAX_FRACTION_TERMS; i++) {
        const double m = floor(i / 2.0);
        const double term = i % 2 ? -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
                                  : m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m));
        d = 1 / (1 + term * d);
        c = 1 + term / c;
        fraction *= c * d;
        if (fabs(c * d - 1) < 1e-15)
            break;
    }
    const double log_beta = compute_log_gamma(a) + compute_log_gamma(b) - compute_log_gamma(a + b);
    return exp(a * log(x) + b * log1p(-x) - log_beta) / a / fraction;
}

double compute_critical_f(double effect_df, double error_df)
{
    if (!(effect_df > 0 && error_df > 0))
        return NAN;
    double low = 0, high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        const double tail = 1 - compute_incomplete_beta(middle, effect_df / 2, error_df / 2);
        *(tail > SIGNIFICANCE_LEVEL ? &low : &high) = middle;
    }
    return error_df / effect_df * high / (1 - high);
}

double compute_critical_t(double df)
{
    /* Successive AoIs nearly always have the same `df`. */
    static _Thread_local double cached_df = NAN, cached_t;
    if (df != cached_df) {
        cached_df = df;
        cached_t = sqrt(compute_critical_f(1, df));
    }
    return cached_t;
}

double compute_min_f(double f, double other_f)
{
    return isnan(f) || isnan(other_f) ? fmin(f, other_f) : 1 / (1 / f + 1 / other_f);
}
