#include "methods/search/state_set.h"

enum {
    MIN_SLOTS = 64,
};

void states_clear(StateSet *set)
{
    g_free(set->values);
    g_free(set->ends);
    g_free(set->slots);
    *set = (StateSet){0};
}

void states_reset(StateSet *set)
{
    /* A table that was far too large is not worth wiping each time. */
    if (set->slot_count > 16 * set->count + MIN_SLOTS) {
        g_clear_pointer(&set->slots, g_free);
        set->slot_count = 0;
    } else if (set->slots) {
        memset(set->slots, 0, set->slot_count * sizeof *set->slots);
    }
    set->count = 0;
    set->used = 0;
}

int *states_get_scratch(StateSet *set, int max_length)
{
    if (set->used + max_length >= set->capacity) {
        set->capacity = 2 * (set->used + max_length) + 1024;
        set->values = g_renew(int, set->values, set->capacity);
    }
    return set->values + set->used;
}

/* Two polynomials in pairs of values, so that one multiplication need not wait for the other. */
static guint32 hash_values(const int *values, int length)
{
    const guint64 golden = 0x9e3779b97f4a7c15;
    guint64 even = 0, odd = 0, pairs[2];
    int i = 0;
    for (; i + 4 <= length; i += 4) {
        memcpy(pairs, values + i, sizeof pairs);
        even = (even + pairs[0]) * golden;
        odd = (odd + pairs[1]) * golden;
    }
    for (even ^= odd >> 32 | odd << 32; i < length; i++)
        even = (even + values[i]) * golden;
    return (even ^ even >> 32) * golden >> 32;
}

static void grow_slots(StateSet *set)
{
    int count = MAX(MIN_SLOTS, set->slot_count * 2);
    StateSlot *slots = g_new0(StateSlot, count);
    for (int old = 0; old < set->slot_count; old++) {
        if (!set->slots[old].state)
            continue;
        guint32 index = set->slots[old].hash;
        while (slots[index &= count - 1].state)
            index++;
        slots[index] = set->slots[old];
    }
    g_free(set->slots);
    set->slots = slots;
    set->slot_count = count;
    set->ends = g_renew(size_t, set->ends, count / 2 + 1);
    set->ends[0] = 0;
}

int states_add(StateSet *set, int length)
{
    if (set->count * 2 >= set->slot_count)
        grow_slots(set);
    const int *draft = set->values + set->used;
    guint32 hash = hash_values(draft, length), index = hash;
    for (; set->slots[index &= set->slot_count - 1].state; index++) {
        int state = set->slots[index].state - 1;
        if (set->slots[index].hash == hash && states_get_length(set, state) == length &&
            memcmp(states_get_values(set, state), draft, length * sizeof *draft) == 0)
            return state;
    }
    set->used += length;
    set->ends[++set->count] = set->used;
    set->slots[index] = (StateSlot){hash, set->count};
    return set->count - 1;
}

Path follow_back_pointers(const GArray *links, int link, int depth)
{
    Path steps = path_new(depth);
    steps.length = depth;
    for (int i = depth - 1; i >= 0; i--) {
        steps.aois[i] = g_array_index(links, BackPointer, link).step;
        link = g_array_index(links, BackPointer, link).from;
    }
    return steps;
}
