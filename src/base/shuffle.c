#include "base/shuffle.h"

#include <string.h>

/* `a` may equal `b`. */
static inline void swap_bytes(char *a, char *b, size_t size)
{
    for (size_t offset = 0; offset < size; offset += sizeof(int)) {
        char saved[sizeof(int)];
        const size_t length = MIN(size - offset, sizeof saved);
        memcpy(saved, a + offset, length);
        memmove(a + offset, b + offset, length);
        memcpy(b + offset, saved, length);
    }
}

__extension__ typedef unsigned __int128 Uint128;

/* SplitMix64 (Steele, Lea and Flood 2014). A draw from GRand itself would be most of the cost of
 * a permutation test. */
static inline size_t draw_below(guint64 *state, guint32 bound)
{
    guint64 bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (size_t)((Uint128)(bits ^ bits >> 31) * bound >> 64);
}

static inline void shuffle_items(guint64 state, char *items, int count, size_t item_size)
{
    for (guint32 bound = MAX(count, 1); bound > 1; bound--)
        swap_bytes(items + (bound - 1) * item_size, items + draw_below(&state, bound) * item_size,
                   item_size);
}

void shuffle_array(GRand *random, void *items, int count, size_t item_size)
{
    guint64 state = g_rand_int(random);
    state = state << 32 | g_rand_int(random);
    /* A constant item_size compiles each swap to register moves. */
    if (item_size == sizeof(int))
        shuffle_items(state, items, count, sizeof(int));
    else
        shuffle_items(state, items, count, item_size);
}
