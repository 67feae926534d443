#pragma once

#include "study/source.h"

/* A short digest of what was read, not of the bytes: saving a file with other line ends keeps it,
 * and changing one fixation does not. Study files hold these, so the recipe must not change.
 * It is computed once, so the source must be complete. */
const char *source_get_fingerprint(const Source *source);
