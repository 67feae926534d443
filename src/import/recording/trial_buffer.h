/* Fixations or samples as a file gives them, grouped by participant and stimulus. A buffer becomes
 * one trial, or several if the participant returned to the stimulus. */
#pragma once

#include "base/limits.h"
#include "import/reader_context.h"
#include "import/recording/sample_tally.h"

enum {
    MAX_BUFFERED_ROWS = LIMIT_TABLE_BYTES / sizeof(Fixation),
};

typedef struct TrialBuffer TrialBuffer;

/* Consecutive rows on one stimulus. */
typedef struct {
    guint first;
    double time;                 /* of its first row of any kind; NAN if unknown */
    const TrialBuffer *previous; /* the buffer that the recording was on, or NULL */
    guint previous_count;        /* its row_count at that time */
    SampleCounter samples;
} RowRange;

/* The values of the candidate attributes, from one row on. */
typedef struct {
    guint first;
    const char **values;
} AttributeSnapshot;

struct TrialBuffer {
    const char *participant, *stimulus, *label; /* owned by the source */
    Placement placement;
    double duration; /* in ms, if the file states it */
    GArray *attribute_values;
    GArray *snapshots; /* of AttributeSnapshot */
    Fixation *fixations;
    Aoi *source_aoi_indices; /* parallel to `fixations` */
    guint row_count, capacity;
    GArray *ranges; /* of RowRange */
    int run_length; /* rows since a range began or time ran backwards */
};

typedef struct {
    ReaderContext *context;
    GPtrArray *all; /* of TrialBuffer, in order of appearance */
    GHashTable *by_key;
    long row_count;
    guint initial_capacity; /* for the next buffer to grow */
    GHashTable *current;    /* a recording -> the buffer that it was last on */
    /* The names of a snapshot's values; NULL for one that has varied within a trial. */
    GPtrArray *candidate_attributes;
} TrialBufferSet;

TrialBufferSet *trial_buffers_new(ReaderContext *context);
void trial_buffers_free(TrialBufferSet *buffers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrialBufferSet, trial_buffers_free)

/* Moves a recording to the buffer with this key. A new buffer has no participant yet. */
TrialBuffer *trial_buffers_enter(TrialBufferSet *buffers, const char *recording, const char *key,
                                 double time);

/* A new buffer for a trial of the file's own participant. */
TrialBuffer *trial_buffers_begin_trial(TrialBufferSet *buffers, double time);

/* Grows the buffer if it is full, and sets an error as soon as a limit is sure to be passed. */
void trial_buffers_reserve_row(TrialBufferSet *buffers, TrialBuffer *buffer);

static inline void trial_buffers_add(TrialBufferSet *buffers, TrialBuffer *buffer,
                                     Fixation fixation, Aoi mark)
{
    const guint count = buffer->row_count;
    const bool runs_backwards = count && fixation.start < buffer->fixations[count - 1].start;
    buffer->run_length = runs_backwards ? 1 : buffer->run_length + 1;
    if (++buffers->row_count > MAX_BUFFERED_ROWS || count == buffer->capacity ||
        buffer->run_length == LIMIT_PATH_LENGTH + 1)
        trial_buffers_reserve_row(buffers, buffer);
    buffer->fixations[count] = fixation;
    buffer->source_aoi_indices[count] = mark;
    buffer->row_count++;
}

void trial_buffers_remove_last(TrialBufferSet *buffers, TrialBuffer *buffer);

/* Removes the rows for which `is_removed` is set. */
void trial_buffers_remove_rows(TrialBufferSet *buffers, TrialBuffer *buffer,
                               const bool *is_removed);

RowRange *trial_buffer_get_last_range(const TrialBuffer *buffer);
guint trial_buffer_get_range_end(const TrialBuffer *buffer, guint range_index);

/* An implicit attribute is ignored if is_implicit_attribute() says so. */
void trial_buffer_set_attribute(TrialBuffer *buffer, ReaderContext *context, const char *attribute,
                                const char *value, bool is_implicit);

/* Afterwards each range is one trial, in order of time. Starts are in ms if `is_timed`, else they
 * are indices. If `is_unordered`, the order of the rows means nothing. */
void trial_buffers_order(TrialBufferSet *buffers, bool is_timed, bool is_unordered);
