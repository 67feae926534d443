/* MultiMatch's alignment: the cheapest monotone path through the table of differences between two
 * sequences' saccades. */
#pragma once

#include "methods/measures/saccades.h"

/* The pairs on that path, last first, in the scratch buffer; none if cancelled. Ties go back in
 * both, else in a. The buffer's first `reserved_size` bytes are left to the caller. */
Alignment align_saccades(const Saccades *a, const Saccades *b, ThreadScratch *scratch,
                         size_t reserved_size);
