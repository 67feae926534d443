/* Converts a file's numbers to milliseconds, and to pixels from the top left. A unit that is not
 * stated is inferred from the magnitude, since units are a thousand times apart, with a notice. */
#pragma once

#include "import/recording/trial_buffer.h"
#include "import/text/column.h"

typedef enum {
    CLOCK_UNKNOWN,
    CLOCK_TRIAL,     /* times count from each trial's start */
    CLOCK_RECORDING, /* they continue from trial to trial */
} Clock;

/* What the file and its format state. */
typedef struct {
    Unit time, duration, position;
    bool is_duration_derived; /* it is an end minus a start, so it has the unit of times */
    bool is_start_an_index;   /* there are no times */
    bool lacks_positions;
    bool has_only_aois; /* no position, time or duration */
    bool is_generic;    /* no vendor's format vouches for the meaning of the columns */
    bool is_unordered;
    bool may_be_aoi_samples; /* rows with a time and an AoI, which are merged into visits */
    Origin origin;
    Clock clock;
    const char *const *last_stimuli; /* those to order last, or NULL */
} UnitSpec;

/* The source's kind says whether the buffers hold samples. Resolves the units in `spec`. */
void units_convert(TrialBufferSet *buffers, UnitSpec *spec);

double convert_to_ms(double value, Unit unit);

/* The median step from one time to the next, or NAN. */
double compute_median_interval(const TrialBufferSet *buffers);

/* Makes each range's times count from its start. */
void rebase_times(TrialBufferSet *buffers, Clock clock);

/* The point from the top left, on a screen of this size. */
Point convert_from_origin(Point point, Origin origin, Point screen);

/* Sets an error if `origin` needs a screen size and the source has none. */
bool check_screen_for_origin(ReaderContext *context, Origin origin);
