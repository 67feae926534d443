#pragma once

/* Critical values at SIGNIFICANCE_LEVEL are NAN unless the degrees of freedom are above 0. */
double compute_critical_f(double effect_df, double error_df);

/* Two-sided. */
double compute_critical_t(double df);

/* Clark's (1973) min F', from the F by participants and by stimuli. If one is NAN, it is the other.
 */
double compute_min_f(double f, double other_f);
