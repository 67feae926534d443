#pragma once

#include <glib.h>

/* Compiles a static function for each vector width; the loader picks the processor's widest. */
#ifdef __x86_64__
#define WIDEST_VECTORS __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define WIDEST_VECTORS
#endif

/* For the helpers of such a function, which are otherwise compiled for the narrowest width. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Precedes a loop over LANES. The count is below LANES, so the loop is vectorised first and then
 * unrolled, which keeps its arrays in registers. */
#define UNROLL_VECTORS _Pragma("GCC unroll 4")

enum {
    LANES = 8, /* the doubles in the widest vector */
};

static inline double find_min_lane(const double *lanes)
{
    double halves[LANES / 2];
    for (int lane = 0; lane < LANES / 2; lane++)
        halves[lane] = MIN(lanes[lane], lanes[lane + LANES / 2]);
    return MIN(MIN(halves[0], halves[2]), MIN(halves[1], halves[3]));
}

static inline size_t round_up_to_lanes(size_t count)
{
    return (count + LANES - 1) / LANES * LANES;
}
