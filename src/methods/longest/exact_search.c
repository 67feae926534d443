/* The exact search. Every step moves a state's first position forward, so states are taken in the
 * order of that position: by the time one is taken, every path to it is known. Only its longest
 * paths matter, and it is expanded once. A scanpath leaves a state as soon as it has too few visits
 * left to contain a path as long as the best so far. */
#include "methods/longest/search_space.h"

#include <math.h>

#include "base/memory.h"
#include "methods/search/state_set.h"

enum {
    WORK_BETWEEN_POLLS = 1 << 18,
    /* A search is abandoned once it has spent 1 / PROJECTION_SAMPLE of its budget, and is projected
     * to need PROJECTION_MARGIN budgets. */
    PROJECTION_SAMPLE = 64,
    PROJECTION_MARGIN = 2,
};

/* The longest paths to a state. */
typedef struct {
    double count;
    BackPointer link; /* the end of the first of them by name */
    int depth;
    int support; /* the length of the state */
} StateEntry;

enum {
    ENTRY_INTS = sizeof(StateEntry) / sizeof(int),
};

/* Entries, each followed by its state, in the order that they were found. */
typedef struct {
    size_t used, capacity, entry_count;
    int ints[];
} Queue;

typedef struct {
    const SearchSpace *space;
    Job *job;
    Queue **queues; /* by first position */
    int queue_count;
    StateSet states; /* of the current queue */
    GArray *entries; /* for each of those states */
    GArray *links;   /* of BackPointer, one per expanded state */
    int *supports;   /* scratch: per column */
    int *next;       /* scratch: a state */
    int min_length;  /* no shorter path is of interest */
    StateEntry best; /* at the end of a longest path */
    gint64 work, budget, next_poll;
    size_t queued_ints, max_ints;
    size_t enqueued_count, dequeued_count; /* of entries */
} ExactSearch;

static bool may_continue(ExactSearch *search)
{
    const size_t ints = search->queued_ints + search->states.used + 2 * (size_t)search->links->len;
    if (search->work > search->budget || ints > search->max_ints)
        return false;
    if (search->work < search->next_poll)
        return true;
    search->next_poll = search->work + WORK_BETWEEN_POLLS;
    return job_continue(search->job, "Proving that no path is longer",
                        (double)search->work / search->budget);
}

/* The number of states grows until about the middle of the first scanpath, by one generation for
 * each mean step of `columns` positions. The queued entries will cost what the earlier ones did.
 * The projection lets them branch for one more generation, and then holds their number level. */
static bool is_hopeless(const ExactSearch *search, int position)
{
    if (search->work < search->budget / PROJECTION_SAMPLE || position > search->queue_count / 2)
        return false;
    const NextOccurrenceTable *table = search->space->table;
    const double generations = MAX(1, (table->starts[1] / 2.0 - position) / table->columns);
    const double branching = (double)search->enqueued_count / search->dequeued_count;
    const double queued_work = (branching - 1) * search->work;
    return queued_work * generations * pow(branching, MIN(generations - 1, 1)) >
           (double)PROJECTION_MARGIN * search->budget;
}

static void enqueue_state(ExactSearch *search, const StateEntry *entry, const int *state)
{
    Queue *queue = search->queues[state[0]];
    const size_t size = ENTRY_INTS + entry->support;
    if (!queue || queue->used + size > queue->capacity) {
        Queue header = queue ? *queue : (Queue){0};
        header.capacity = header.used + header.used / 2 + size;
        queue = search->queues[state[0]] =
            g_realloc(queue, sizeof *queue + header.capacity * sizeof(int));
        *queue = header;
    }
    memcpy(queue->ints + queue->used, entry, sizeof *entry);
    memcpy(queue->ints + queue->used + ENTRY_INTS, state, entry->support * sizeof *state);
    queue->used += size;
    queue->entry_count++;
    search->enqueued_count++;
    search->queued_ints += size;
    search->work += 2 * ENTRY_INTS;
}

/* For two paths of one length. */
static bool is_first_by_name(ExactSearch *search, BackPointer a, BackPointer b)
{
    for (; a.from != b.from; search->work++) {
        a = g_array_index(search->links, BackPointer, a.from);
        b = g_array_index(search->links, BackPointer, b.from);
    }
    return a.step < b.step;
}

/* The rule for ties, both between paths to one state and between whole paths. */
static void merge_entries(ExactSearch *search, StateEntry *kept, const StateEntry *other)
{
    if (other->depth != kept->depth) {
        *kept = other->depth > kept->depth ? *other : *kept;
        return;
    }
    const double count = kept->count + other->count;
    if (other->support > kept->support ||
        (other->support == kept->support && is_first_by_name(search, other->link, kept->link)))
        *kept = *other;
    kept->count = count;
}

static bool merge_equal_states(ExactSearch *search, const Queue *queue)
{
    states_reset(&search->states);
    g_array_set_size(search->entries, 0);
    for (size_t offset = 0; offset < queue->used && may_continue(search);) {
        StateEntry entry;
        memcpy(&entry, queue->ints + offset, sizeof entry);
        memcpy(states_get_scratch(&search->states, entry.support),
               queue->ints + offset + ENTRY_INTS, entry.support * sizeof(int));
        const guint state = states_add(&search->states, entry.support);
        if (state == search->entries->len)
            g_array_append_val(search->entries, entry);
        else
            merge_entries(search, &g_array_index(search->entries, StateEntry, state), &entry);
        offset += ENTRY_INTS + entry.support;
        search->work += ENTRY_INTS;
    }
    return may_continue(search) && !job_is_cancelled(search->job);
}

static void expand_state(ExactSearch *search, const StateEntry *entry, const int *state)
{
    const SearchSpace *space = search->space;
    if (entry->depth >= search->min_length) {
        search->min_length = entry->depth;
        merge_entries(search, &search->best, entry);
    }
    next_occurrence_count_remaining(space->table, state, entry->support, search->supports);
    if (space->collapsed && entry->link.step != AOI_NONE)
        search->supports[entry->link.step] = 0;
    search->work += (gint64)entry->support * (space->table->stride / 64);

    StateEntry next = {
        .count = entry->count, .link.from = search->links->len, .depth = entry->depth + 1};
    const size_t enqueued_count = search->enqueued_count;
    for (int column = 0; column < space->table->columns; column++) {
        if (search->supports[column] < space->min_support)
            continue;
        search->work += entry->support;
        /* Most states are dead ends, which this finds for less than it takes to queue them. */
        if (next.depth < search->min_length &&
            !next_occurrence_may_extend(space->table, state, entry->support, column,
                                        space->min_support))
            continue;
        next.link.step = column;
        next.support = search_space_advance(space, state, entry->support, column,
                                            search->min_length - next.depth, search->next);
        if (next.support >= space->min_support)
            enqueue_state(search, &next, search->next);
    }
    if (search->enqueued_count > enqueued_count)
        g_array_append_val(search->links, entry->link);
}

static bool process_queue(ExactSearch *search, int position)
{
    bool can_continue = merge_equal_states(search, search->queues[position]);
    for (int state = 0; can_continue && state < search->states.count; state++) {
        expand_state(search, &g_array_index(search->entries, StateEntry, state),
                     states_get_values(&search->states, state));
        can_continue = may_continue(search);
    }
    search->dequeued_count += search->queues[position]->entry_count;
    return can_continue && !is_hopeless(search, position);
}

bool longest_run_exact_search(const SearchSpace *space, int min_length, gint64 budget, Job *job,
                              LongestPath *result)
{
    const int *starts = space->table->starts;
    const int queue_count = starts[space->path_count - space->min_support + 1];
    g_autofree Queue **queues = g_new0(Queue *, queue_count);
    g_autofree int *supports = g_new(int, space->table->stride);
    g_autofree int *next = g_new(int, space->path_count);
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(StateEntry));
    g_autoptr(GArray) links = g_array_new(false, false, sizeof(BackPointer));
    ExactSearch search = {
        .space = space,
        .job = job,
        .queues = queues,
        .queue_count = queue_count,
        .entries = entries,
        .links = links,
        .supports = supports,
        .next = next,
        .min_length = min_length,
        .best.depth = -1,
        .budget = budget,
        .max_ints = get_search_memory_budget(job) / sizeof(int),
    };
    enqueue_state(&search,
                  &(StateEntry){.count = 1, .link.step = AOI_NONE, .support = space->path_count},
                  starts);

    bool finished = true;
    for (int position = 0; position < queue_count; position++) {
        if (queues[position]) {
            finished = finished && process_queue(&search, position);
            search.queued_ints -= queues[position]->used;
            g_free(queues[position]);
        }
    }
    states_clear(&search.states);
    if (finished && search.best.depth >= 0) {
        g_array_append_val(links, search.best.link);
        path_clear(&result->path);
        result->path = follow_back_pointers(links, links->len - 1, search.best.depth);
        search_space_decode(space, &result->path);
        result->ties = search.best.count;
    }
    return finished;
}
