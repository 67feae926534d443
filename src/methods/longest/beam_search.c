/* The beam's heuristic. A step costs the sum of 1 / (visits left + 2) over the `min_support`
 * scanpaths that have most left: those nearest their ends weigh most, since they end the path.
 * Eight steps are scored at once, one to a vector lane. */
#include "methods/longest/search_space.h"

#include "methods/search/beam.h"
#include "methods/simd.h"

typedef guint8 Uint8x8 __attribute__((vector_size(LANES), aligned(1), may_alias));
typedef gint16 Int16x8 __attribute__((vector_size(2 * LANES)));
typedef gint32 Int32x8 __attribute__((vector_size(4 * LANES)));
typedef float Float32x8 __attribute__((vector_size(4 * LANES)));

typedef struct {
    const SearchSpace *space;
    Int16x8 *tails; /* per scanpath of a state: 1 + its visits left after each step, or 0 */
} BeamContext;

/* Returns the largest tail that there can be. Tails saturate, which only blunts the heuristic. */
ALWAYS_INLINE int load_tails(const BeamContext *context, const BeamState *state, int first_column)
{
    const NextOccurrenceTable table = *context->space->table;
    const int *remaining = context->space->remaining;
    int largest = 0;
    Int16x8 is_far = {0};
    for (int i = 0; i < state->length; i++) {
        const int position = state->values[i], tail = MIN(remaining[position] + 1, G_MAXINT16);
        const Int16x8 steps = __builtin_convertvector(
            *(const Uint8x8 *)(next_occurrence_get_row(&table, position) + first_column), Int16x8);
        context->tails[i] = ((gint16)tail - steps) & (steps != 0);
        is_far |= steps == OCCURRENCE_FAR;
        largest = MAX(largest, tail);
    }
    for (int lane = 0; lane < LANES; lane++) {
        for (int i = 0; is_far[lane] && i < state->length; i++) {
            const int next = next_occurrence_find(&table, state->values[i], first_column + lane);
            context->tails[i][lane] = next ? MIN(remaining[next] + 1, G_MAXINT16) : 0;
        }
    }
    return largest;
}

/* Per lane, -1 if at least `min_count` tails exceed the limit, else 0. */
ALWAYS_INLINE Int16x8 have_enough_above(const Int16x8 *tails, int count, Int16x8 limits,
                                        int min_count)
{
    if (G_LIKELY(count <= G_MAXINT16)) {
        Int16x8 counts = {0};
#pragma GCC unroll 4
        for (int i = 0; i < count; i++)
            counts -= tails[i] > limits;
        return counts >= (gint16)min_count;
    }
    Int32x8 counts = {0};
    for (int i = 0; i < count; i++)
        counts -= __builtin_convertvector(tails[i] > limits, Int32x8);
    return __builtin_convertvector(counts >= min_count, Int16x8);
}

/* Per lane, the tail of this rank from the largest, found bit by bit. */
ALWAYS_INLINE Int16x8 select_tails(const Int16x8 *tails, int count, int rank, int largest)
{
    Int16x8 selected = {0};
    if (rank == count) {
        selected = tails[0];
        for (int i = 1; i < count; i++)
            selected += (tails[i] - selected) & (tails[i] < selected);
        return selected;
    }
    for (gint16 bit = 1 << (g_bit_storage(largest) - 1); bit > 0; bit >>= 1)
        selected |= bit & have_enough_above(tails, count, (selected | bit) - 1, rank);
    return selected;
}

ALWAYS_INLINE int offer_lanes(const BeamContext *context, const BeamState *state, int first_column,
                              BeamOffer *offers)
{
    const SearchSpace *space = context->space;
    const Int16x8 *tails = context->tails;
    const int largest = load_tails(context, state, first_column);
    const Int16x8 thresholds = select_tails(tails, state->length, space->min_support, largest);

    /* Each tail below the threshold is raised to it, and its term then taken off again. */
    Float32x8 sums = {0};
    for (int i = 0; i < state->length; i++) {
        const Int16x8 raised = tails[i] + ((thresholds - tails[i]) & (thresholds > tails[i]));
        sums +=
            1 / (__builtin_convertvector(__builtin_convertvector(raised, Int32x8), Float32x8) + 1);
    }
    int count = 0;
    for (int lane = 0; lane < LANES; lane++) {
        const Aoi step = first_column + lane;
        if (thresholds[lane] > 0 && !(space->collapsed && step == state->last))
            offers[count++] = (BeamOffer){
                (state->length - space->min_support) / (thresholds[lane] + 1.0) - sums[lane], step};
    }
    return count;
}

WIDEST_VECTORS static int offer_steps(void *data, const BeamState *state, BeamOffer *offers)
{
    const BeamContext *context = data;
    int count = 0;
    for (int column = 0; column < context->space->table->columns; column += LANES)
        count += offer_lanes(context, state, column, offers + count);
    return count;
}

static int take_step(void *data, const BeamState *state, Aoi step, int *next)
{
    const BeamContext *context = data;
    return search_space_advance(context->space, state->values, state->length, step, 0, next);
}

bool longest_run_beam_search(const SearchSpace *space, int width, int expected_length, Job *job,
                             Path *path)
{
    g_autofree Int16x8 *tails = g_new(Int16x8, space->path_count);
    const BeamRule rule = {
        .task = "Looking for a long path",
        .start = space->table->starts,
        .start_length = space->path_count,
        .max_step_count = space->table->columns,
        .expand = offer_steps,
        .advance = take_step,
        .context = &(BeamContext){space, tails},
        .width = width,
        .expected_depth = expected_length,
    };
    BeamResult found;
    if (!beam_search(&rule, job, &found))
        return false;
    *path = found.steps;
    search_space_decode(space, path);
    return true;
}
