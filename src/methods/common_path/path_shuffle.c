#include "methods/common_path/path_shuffle.h"

#include "base/shuffle.h"
#include "methods/temporal/visits.h"

enum {
    MOVES_PER_VISIT = 12,
    MAX_REVERSAL_LENGTH = 256,
    VECTOR_SLOTS = 4,
};

typedef int SlotVector
    __attribute__((vector_size(VECTOR_SLOTS * sizeof(int)), aligned(4), may_alias));

/* A slot holds an index into `aois`. The swap is undone without a branch, which would be
 * mispredicted about one time in three. */
static inline void try_swap(const Aoi *aois, int *a, int *b)
{
    const int old_a = *a, old_b = *b;
    *a = old_b;
    *b = old_a;
    const int repeats = (aois[a[-1]] == aois[old_b]) | (aois[a[1]] == aois[old_b]) |
                        (aois[b[-1]] == aois[old_a]) | (aois[b[1]] == aois[old_a]);
    const int undo = (old_a ^ old_b) & -repeats;
    *a = old_b ^ undo;
    *b = old_a ^ undo;
}

static inline void try_reversal(const Aoi *aois, int *first, int *last)
{
    if ((aois[first[-1]] == aois[*last]) | (aois[last[1]] == aois[*first]))
        return;
    /* The last two vectors may overlap, and then agree where they do. */
    for (; last - first >= VECTOR_SLOTS - 1; first += VECTOR_SLOTS, last -= VECTOR_SLOTS) {
        SlotVector *left = (SlotVector *)first, *right = (SlotVector *)(last - (VECTOR_SLOTS - 1));
        const SlotVector x = *left, y = *right;
        *left = (SlotVector){y[3], y[2], y[1], y[0]};
        *right = (SlotVector){x[3], x[2], x[1], x[0]};
    }
    const int difference = (*first ^ *last) & -(first < last);
    *first ^= difference;
    *last ^= difference;
}

/* Shuffling until no AoI repeats would never end on a path like ABACABAD, and filling from the
 * left piles the commonest AoI up at the end. So this walks among the valid orders, by moves that
 * are as likely as their opposites: in the long run every order is equally likely. */
static void run_markov_chain(const Aoi *aois, int *slots, int count, GRand *random)
{
    for (int move = 0; move < MOVES_PER_VISIT * (count + 2); move++) {
        /* What one draw has left after picking a slot picks the other. */
        guint64 draw = (guint64)g_rand_int(random) * count;
        int a = draw >> 32, b = (draw & G_MAXUINT32) * count >> 32;
        if (move % 2 && ABS(a - b) <= MAX_REVERSAL_LENGTH)
            try_reversal(aois, slots + MIN(a, b), slots + MAX(a, b));
        else
            try_swap(aois, slots + a, slots + b);
    }
}

/* The length of the first visit. */
static int count_leading_run(const Path *path)
{
    int length = MIN(path->length, 1);
    while (length < path->length && path->aois[length] == path->aois[0])
        length++;
    return length;
}

/* Shuffles the path in place. Returns, for g_free(), the old position of each visit from index 1
 * on, between two sentinels. */
static int *shuffle_visits(Path *path, bool keeps_first, bool collapsed, GRand *random)
{
    g_autofree Aoi *aois = g_new(Aoi, path->length + 1);
    int *slots = g_new(int, path->length + 2);
    aois[path->length] = AOI_NONE;
    slots[0] = slots[path->length + 1] = path->length;
    for (int i = 0; i < path->length; i++) {
        aois[i] = path->aois[i];
        slots[i + 1] = i;
    }
    const int fixed_count = keeps_first ? count_leading_run(path) : 0;
    const int count = path->length - fixed_count;
    if (collapsed && count > 1)
        run_markov_chain(aois, slots + 1 + fixed_count, count, random);
    else
        shuffle_array(random, slots + 1 + fixed_count, count, sizeof *slots);
    for (int i = 0; i < path->length; i++)
        path->aois[i] = aois[slots[i + 1]];
    return slots;
}

Path shuffle_path(const Path *path, bool collapsed, GRand *random)
{
    Path copy = path_copy(path);
    g_free(shuffle_visits(&copy, false, collapsed, random));
    return copy;
}

static Scanpath reorder_fixations(const Scanpath *scanpath, bool collapsed, const int *order,
                                  Arena *arena)
{
    g_autofree Visit *visits = g_new(Visit, scanpath->length + 1);
    const int count = list_visits(scanpath, collapsed, visits);
    Fixation *fixations =
        scanpath->fixations ? arena_new(arena, Fixation, scanpath->length + 1) : NULL;
    Aoi *hits = arena_new(arena, Aoi, scanpath->length + 1);
    Scanpath copy = {.hits = hits, .fixations = fixations};
    for (int i = 0; i < count; i++) {
        const Visit *visit = &visits[order[i]];
        for (int from = visit->first; from < visit->end; from++, copy.length++) {
            hits[copy.length] = scanpath->hits[from];
            if (fixations)
                fixations[copy.length] = scanpath->fixations[from];
        }
    }
    return copy;
}

bool shuffle_set(const PathSet *set, const Scanpath *scanpaths, GRand *random, Job *job,
                 ShuffledSet *result)
{
    *result = (ShuffledSet){*set};
    Path *paths = arena_new(&result->arena, Path, set->count);
    result->set.paths = paths;
    result->scanpaths = scanpaths ? arena_new(&result->arena, Scanpath, set->count) : NULL;
    for (int p = 0; p < set->count; p++) {
        if (!job_continue(job, "Shuffling", (double)p / set->count)) {
            shuffled_set_clear(result);
            return false;
        }
        paths[p] = path_copy(&set->paths[p]);
        arena_adopt(&result->arena, paths[p].aois, g_free);
        g_autofree int *slots = shuffle_visits(&paths[p], true, set->collapsed, random);
        if (scanpaths)
            result->scanpaths[p] =
                reorder_fixations(&scanpaths[p], set->collapsed, slots + 1, &result->arena);
    }
    return true;
}

void shuffled_set_clear(ShuffledSet *shuffled)
{
    arena_clear(&shuffled->arena);
    *shuffled = (ShuffledSet){0};
}
