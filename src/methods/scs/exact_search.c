/* Asks whether a supersequence of exactly the lower bound exists, and raises the bound each time
 * that none does. A state needs at least each AoI as often as the scanpath that has most of it
 * left, and at least the shortest supersequence of what any two scanpaths have left. */
#include "methods/scs/scs_internal.h"

#include "base/memory.h"

enum {
    PAIRED_PATHS = 5, /* the longest ones */
    MAX_PAIRS = PAIRED_PATHS * (PAIRED_PATHS - 1) / 2,
    MAX_CELLS = 1 << 24,
};

typedef struct {
    int a, b, columns;
    int *lengths; /* per visits left in a, then in b: of their shortest supersequence */
} SuffixPair;

typedef struct {
    const PathSet *set;
    SuffixPair pairs[MAX_PAIRS];
    int pair_count;
    int *counts; /* per position and AoI, the visits left: path p's row is starts[p] + left */
    int *starts;
    int *max_counts; /* scratch: a row */
    bool *fronts;    /* per AoI; all false between states */
    int *next;       /* scratch: a state */
    int target;
    double budget;
} ExactSearch;

/* The pair tables and the count table may each take half of the memory budget. */
static double get_max_cells(const Job *job, size_t cell_bytes)
{
    return MIN(get_search_memory_budget(job) / 2 / cell_bytes, MAX_CELLS);
}

static int compute_count_bound(const PathSet *set)
{
    g_autofree int *counts = g_new0(int, set->aoi_count + 1);
    g_autofree int *max_counts = g_new0(int, set->aoi_count + 1);
    int total = 0;
    for (const Path *path = set->paths; path < set->paths + set->count; path++) {
        for (const Aoi *aoi = path->aois; aoi < path->aois + path->length; aoi++) {
            if (++counts[*aoi] > max_counts[*aoi]) {
                max_counts[*aoi]++;
                total++;
            }
        }
        for (int i = 0; i < path->length; i++)
            counts[path->aois[i]] = 0;
    }
    return total;
}

static void fill_pair_lengths(const Path *a, const Path *b, const Job *job, int *row)
{
    for (int j = 0; j <= b->length; j++)
        row[j] = j;
    for (int i = 1; i <= a->length && !job_is_cancelled(job); i++) {
        const int *above = row;
        const Aoi front = scs_get_front(a, i);
        row += b->length + 1;
        row[0] = i;
        /* Without a match, the diagonal counts as one longer, and so is never the shortest alone.
         */
        for (int j = 1, left = i; j <= b->length; j++) {
            const int taken = MIN(above[j], above[j - 1] + (b->aois[b->length - j] != front));
            row[j] = left = 1 + MIN(taken, left);
        }
    }
}

static int compare_longest_first(const void *a, const void *b, void *lengths)
{
    return ((const int *)lengths)[*(const int *)b] - ((const int *)lengths)[*(const int *)a];
}

static void align_longest_pairs(ExactSearch *search, int *lengths, Job *job)
{
    const PathSet *set = search->set;
    g_autofree int *order = g_new(int, set->count);
    for (int p = 0; p < set->count; p++)
        order[p] = p;
    g_qsort_with_data(order, set->count, sizeof *order, compare_longest_first, lengths);
    double cells = 0;
    for (int j = 1; j < MIN(set->count, PAIRED_PATHS); j++) {
        for (int i = 0; i < j; i++) {
            const Path *a = &set->paths[order[i]], *b = &set->paths[order[j]];
            cells += (a->length + 1.0) * (b->length + 1.0);
            if (cells > get_max_cells(job, sizeof(int)))
                return;
            int *table = g_new0(int, (size_t)(a->length + 1) * (b->length + 1));
            fill_pair_lengths(a, b, job, table);
            search->pairs[search->pair_count++] =
                (SuffixPair){order[i], order[j], b->length + 1, table};
        }
    }
}

static int compute_pair_bound(const ExactSearch *search, const int *left)
{
    int bound = 0;
    for (const SuffixPair *pair = search->pairs; pair < search->pairs + search->pair_count;
         pair++) {
        int length = pair->lengths[left[pair->a] * pair->columns + left[pair->b]];
        bound = MAX(bound, length);
    }
    return bound;
}

/* False if the table would be too large for a search to get anywhere. */
static bool count_suffix_visits(ExactSearch *search, const Job *job)
{
    const PathSet *set = search->set;
    double position_count = set->count;
    for (int p = 0; p < set->count; p++)
        position_count += set->paths[p].length;
    if (position_count * set->aoi_count > MIN(search->budget / 4, get_max_cells(job, sizeof(int))))
        return false;
    int *row = search->counts = g_new0(int, (size_t)position_count * set->aoi_count + 1);
    for (int p = 0; p < set->count; p++, row += set->aoi_count) {
        search->starts[p] = row - search->counts;
        for (int left = 1; left <= set->paths[p].length; left++) {
            row = memcpy(row + set->aoi_count, row, set->aoi_count * sizeof *row);
            row[scs_get_front(&set->paths[p], left)]++;
        }
    }
    return true;
}

static int compute_suffix_bound(ExactSearch *search, const int *left)
{
    int aoi_count = search->set->aoi_count, total = 0;
    int *restrict max_counts = memset(search->max_counts, 0, aoi_count * sizeof *max_counts);
    for (int p = 0; p < search->set->count; p++) {
        const int *restrict row = search->counts + search->starts[p] + left[p] * aoi_count;
        for (int aoi = 0; aoi < aoi_count; aoi++)
            max_counts[aoi] = MAX(max_counts[aoi], row[aoi]);
    }
    for (int aoi = 0; aoi < aoi_count; aoi++)
        total += max_counts[aoi];
    search->budget -= search->set->count * aoi_count / 4.0;
    return total;
}

static int advance_state(void *context, const BeamState *state, Aoi step, int *next)
{
    const Path *paths = ((const ExactSearch *)context)->set->paths;
    for (int p = 0, count = state->length; p < count; p++)
        next[p] = state->values[p] - (scs_get_front(&paths[p], state->values[p]) == step);
    return state->length;
}

static int offer_within_target(void *context, const BeamState *state, BeamOffer *offers)
{
    ExactSearch *search = context;
    bool goal = true;
    for (int p = 0; p < state->length; p++) {
        if (state->values[p]) {
            search->fronts[scs_get_front(&search->set->paths[p], state->values[p])] = true;
            goal = false;
        }
    }
    int max_remaining = search->target - state->depth - 1, offer_count = 0;
    for (int aoi = 0; aoi < search->set->aoi_count; aoi++) {
        if (search->fronts[aoi] && search->budget > 0) {
            search->budget -= advance_state(search, state, aoi, search->next) + MAX_PAIRS;
            if (compute_pair_bound(search, search->next) <= max_remaining &&
                compute_suffix_bound(search, search->next) <= max_remaining)
                offers[offer_count++] = (BeamOffer){0, aoi};
        }
        search->fronts[aoi] = false;
    }
    return goal ? BEAM_GOAL : offer_count;
}

static void raise_bound(ExactSearch *search, const int *start, Job *job, CommonPath *result)
{
    BeamRule rule = {
        .task = "Proving that no supersequence is shorter",
        .start = start,
        .start_length = search->set->count,
        .max_step_count = MIN(search->set->count, search->set->aoi_count),
        .expand = offer_within_target,
        .advance = advance_state,
        .context = search,
        .width = MAX_CELLS / (search->set->count + MAX_PAIRS),
        .all_or_nothing = true,
        .expected_depth = result->path.length,
    };
    /* Each round costs more than the last, so one can tell early that the rest is out of reach. */
    double cost = 0;
    for (int gap; (gap = result->path.length - result->bound) > 0 && cost * gap < search->budget;
         result->bound++) {
        double before = search->budget;
        BeamResult found;
        search->target = result->bound;
        if (!beam_search(&rule, job, &found))
            return;
        if (found.reached_goal) {
            scs_keep_shorter(result, found.steps);
            return;
        }
        path_clear(&found.steps);
        if (found.dropped || search->budget <= 0)
            return;
        cost = before - search->budget;
    }
}

void scs_run_exact_search(const PathSet *set, double budget, Job *job, CommonPath *result)
{
    g_autofree int *start = scs_create_start_state(set);
    g_autofree int *starts = g_new(int, set->count);
    g_autofree int *next = g_new(int, set->count);
    g_autofree int *max_counts = g_new(int, set->aoi_count + 1);
    g_autofree bool *fronts = g_new0(bool, set->aoi_count + 1);
    ExactSearch search = {.set = set,
                          .starts = starts,
                          .max_counts = max_counts,
                          .fronts = fronts,
                          .next = next,
                          .budget = budget};
    align_longest_pairs(&search, start, job);
    int by_counts = compute_count_bound(set), by_pairs = compute_pair_bound(&search, start);
    result->bound = MAX(by_counts, by_pairs);
    if (count_suffix_visits(&search, job))
        raise_bound(&search, start, job, result);
    for (int i = 0; i < search.pair_count; i++)
        g_free(search.pairs[i].lengths);
    g_free(search.counts);
}
