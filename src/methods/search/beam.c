#include "methods/search/beam.h"

#include <math.h>

#include "base/memory.h"
#include "methods/search/state_set.h"

enum {
    VALUES_BETWEEN_POLLS = 1 << 18,
    NO_OFFER = -1,
    BUCKET_COUNT = 2048,
    MIN_OFFERS_PER_BUCKET = 2,
    SAMPLE_SPARSITY = 32, /* a sample steps over this fraction of the offers before it */
};

typedef struct {
    const BeamRule *rule;
    Job *job;
    StateSet level, next_level;
    int width, depth;
    GArray *links;   /* of BackPointer: how each kept state was reached, level after level */
    int level_start; /* in `links` */
    int expanding;
    BeamOffer *offers, *heap; /* the heap holds one bucket of the offers */
    int *next_offers;         /* per offer: the next in its bucket, or NO_OFFER */
    int offer_count, offer_capacity;
    gint64 work_since_poll;
} Beam;

static void reserve_offers(Beam *beam, int count)
{
    if (G_LIKELY(count <= beam->offer_capacity))
        return;
    beam->offer_capacity = count + count / 2;
    beam->offers = g_renew(BeamOffer, beam->offers, beam->offer_capacity);
    beam->heap = g_renew(BeamOffer, beam->heap, beam->offer_capacity);
    beam->next_offers = g_renew(int, beam->next_offers, beam->offer_capacity);
}

static inline bool is_better(const BeamOffer *a, const BeamOffer *b)
{
    if (G_LIKELY(a->score != b->score))
        return a->score > b->score;
    return a->from != b->from ? a->from < b->from : a->step < b->step;
}

static void sift_down(BeamOffer *heap, int count, int index)
{
    BeamOffer candidate = heap[index];
    for (int child; (child = 2 * index + 1) < count; index = child) {
        child += child + 1 < count && is_better(&heap[child + 1], &heap[child]);
        if (!is_better(&heap[child], &candidate))
            break;
        heap[index] = heap[child];
    }
    heap[index] = candidate;
}

static inline BeamState get_state(const Beam *beam, int link_index)
{
    int state = link_index - beam->level_start;
    return (BeamState){states_get_values(&beam->level, state),
                       states_get_length(&beam->level, state), beam->depth,
                       g_array_index(beam->links, BackPointer, link_index).step};
}

static bool may_continue(Beam *beam, gint64 work)
{
    if ((beam->work_since_poll += work + 16) < VALUES_BETWEEN_POLLS)
        return true;
    beam->work_since_poll = 0;
    double done = (double)beam->depth / MAX(beam->rule->expected_depth, beam->depth + 1);
    return job_continue(beam->job, beam->rule->task, done);
}

/* True if it met the goal, which is then the state being expanded. */
static bool collect_candidates(Beam *beam)
{
    beam->offer_count = 0;
    for (int i = 0; i < beam->level.count; i++) {
        beam->expanding = beam->level_start + i;
        BeamState state = get_state(beam, beam->expanding);
        reserve_offers(beam, beam->offer_count + beam->rule->max_step_count + 1);
        BeamOffer *offers = beam->offers + beam->offer_count;
        const int count = beam->rule->expand(beam->rule->context, &state, offers);
        if (count == BEAM_GOAL)
            return true;
        for (int j = 0; j < count; j++)
            offers[j].from = beam->level_start + i;
        beam->offer_count += count;
        if (!may_continue(beam, (gint64)state.length * (1 + count)))
            break;
    }
    return false;
}

/* Links the offers into buckets of descending score, so that only the first few need sorting. A
 * sample gives the range of scores; the outer buckets take what lies beyond it. */
static void fill_buckets(Beam *beam, int *heads)
{
    const BeamOffer *offers = beam->offers;
    const int count = beam->offer_count,
              last = MIN(count / MIN_OFFERS_PER_BUCKET, BUCKET_COUNT - 1);
    double min_score = INFINITY, max_score = -INFINITY;
    for (int i = 0; i < count; i += 1 + i / SAMPLE_SPARSITY) {
        min_score = MIN(min_score, offers[i].score);
        max_score = MAX(max_score, offers[i].score);
    }
    const double scale = max_score > min_score ? last / (max_score - min_score) : 0, limit = last;
    for (int bucket = 0; bucket <= last; bucket++)
        heads[bucket] = NO_OFFER;
    int *next_offers = beam->next_offers;
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        const double position = (max_score - offers[i].score) * scale;
        const double capped = MIN(position, limit);
        int *head = &heads[(int)MAX(capped, 0)];
        next_offers[i] = *head;
        *head = i;
    }
}

/* Returns the size of the heap. */
static int build_heap(Beam *beam, int head)
{
    int size = 0;
    for (int i = head; i != NO_OFFER; i = beam->next_offers[i])
        beam->heap[size++] = beam->offers[i];
    for (int i = size / 2 - 1; i >= 0; i--)
        sift_down(beam->heap, size, i);
    return size;
}

/* Makes the best offers the next level. True if some were left over. */
static bool accept_candidates(Beam *beam)
{
    const BeamRule *rule = beam->rule;
    StateSet *next = &beam->next_level;
    states_reset(next);
    int left = beam->offer_count, next_start = beam->links->len;
    g_array_set_size(beam->links, next_start + MIN(left, beam->width));
    int heads[BUCKET_COUNT], bucket = 0, heap_size = 0;
    fill_buckets(beam, heads);
    for (; left > 0 && next->count < beam->width && may_continue(beam, rule->start_length);
         left--) {
        while (heap_size == 0)
            heap_size = build_heap(beam, heads[bucket++]);
        BackPointer link = {beam->heap[0].from, beam->heap[0].step};
        beam->heap[0] = beam->heap[--heap_size];
        sift_down(beam->heap, heap_size, 0);

        BeamState from = get_state(beam, link.from);
        int length =
            rule->advance(rule->context, &from, link.step, states_get_scratch(next, from.length));
        int new_index = next->count;
        if (states_add(next, length) == new_index)
            g_array_index(beam->links, BackPointer, next_start + new_index) = link;
    }
    g_array_set_size(beam->links, next_start + next->count);
    StateSet previous = beam->level;
    beam->level = *next;
    *next = previous;
    beam->level_start = next_start;
    beam->depth++;
    return left > 0;
}

/* Each unit of width takes a state in two levels, its offers, and a link at each depth. */
static int fit_width(const BeamRule *rule, const Job *job)
{
    const double bytes = 2.0 * rule->start_length * sizeof(int) +
                         3.0 * rule->max_step_count * sizeof(BeamOffer) +
                         (rule->expected_depth + 1.0) * sizeof(BackPointer);
    return CLAMP(get_search_memory_budget(job) / bytes, 1, rule->width);
}

bool beam_search(const BeamRule *rule, Job *job, BeamResult *result)
{
    g_autoptr(GArray) links = g_array_new(false, false, sizeof(BackPointer));
    Beam beam = {.rule = rule, .job = job, .links = links, .width = fit_width(rule, job)};
    g_array_append_vals(links, &(BackPointer){0, AOI_NONE}, 1);
    memcpy(states_get_scratch(&beam.level, rule->start_length), rule->start,
           rule->start_length * sizeof *rule->start);
    states_add(&beam.level, rule->start_length);

    *result = (BeamResult){0};
    while (!job_is_cancelled(job) && !(result->dropped && rule->all_or_nothing)) {
        result->reached_goal = collect_candidates(&beam);
        if (result->reached_goal || beam.offer_count == 0)
            break;
        result->dropped |= accept_candidates(&beam);
    }
    bool finished = !job_is_cancelled(job);
    if (finished)
        result->steps = follow_back_pointers(
            links, result->reached_goal ? beam.expanding : beam.level_start, beam.depth);
    states_clear(&beam.level);
    states_clear(&beam.next_level);
    g_free(beam.offers);
    g_free(beam.heap);
    g_free(beam.next_offers);
    return finished;
}
