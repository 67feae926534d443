#pragma once

/* Range i runs from starts[i] to before starts[i + 1], and may be empty. Returns the one of `count`
 * that contains `value`. */
static inline int find_range(const int *starts, int count, int value)
{
    int low = 0;
    for (; count > 1; count -= count / 2)
        low += starts[low + count / 2] <= value ? count / 2 : 0;
    return low;
}
