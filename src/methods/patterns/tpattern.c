#include "methods/patterns/tpattern.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum {
    BUDGET = 100000000, /* occurrences looked at, and a share for each interval tried */
    BUDGET_PER_EVENT = 200,
    WORK_PER_INTERVAL = 4,
    WORK_PER_TEST = 40,
    SHORT_DELAY = 256, /* shorter ones are counted in place, and only the rest sorted */
    MAX_OCCURRENCES = 20000000,
};

/* How many of the first part's occurrences are followed by the second after `delay`. */
typedef struct {
    double delay;
    int count;
} DelayCount;

typedef struct {
    const TQuery *query;
    GPtrArray *patterns;
    GTree *orders;  /* the patterns' AoIs */
    int *followers; /* per occurrence of the first part: the second's next, or -1 */
    DelayCount *delays;
    gint64 work, budget, stored;
    Job *job;
} Search;

static double compute_window_probability(double span, int second_count, double width)
{
    return -expm1(width * log1p(-MIN(second_count / span, 1)));
}

double tpattern_compute_p(double span, int second_count, double width, int trials, int hits)
{
    return hits > 0 ? gsl_cdf_binomial_Q(
                          hits - 1, compute_window_probability(span, second_count, width), trials)
                    : 1;
}

const TOccurrence *tpattern_get_occurrence(const TPattern *pattern, int index)
{
    return &g_array_index(pattern->occurrences, TOccurrence, index);
}

static void tpattern_free(void *data)
{
    TPattern *pattern = data;
    path_clear(&pattern->aois);
    g_array_unref(pattern->occurrences);
    g_free(pattern);
}

static TPattern *tpattern_new(TPattern pattern)
{
    pattern.occurrences = g_array_new(false, false, sizeof(TOccurrence));
    return g_memdup2(&pattern, sizeof pattern);
}

static void add_occurrence(TPattern *pattern, const VisitEvent *events, TOccurrence occurrence)
{
    const int count = (int)pattern->occurrences->len;
    pattern->support +=
        count == 0 || events[tpattern_get_occurrence(pattern, count - 1)->first].path !=
                          events[occurrence.first].path;
    g_array_append_val(pattern->occurrences, occurrence);
}

/* Takes the pattern, and keeps it if it is frequent. */
static void add_if_frequent(Search *search, TPattern *pattern)
{
    if ((int)pattern->occurrences->len < search->query->min_count ||
        pattern->support < search->query->min_support) {
        tpattern_free(pattern);
        return;
    }
    search->stored += pattern->occurrences->len;
    g_ptr_array_add(search->patterns, pattern);
    g_tree_insert(search->orders, &pattern->aois, pattern);
}

static double get_delay(const Search *search, const TPattern *pair, int index)
{
    const VisitEvent *events = search->query->events;
    return events[tpattern_get_occurrence(pair->parts[1], search->followers[index])->first].time -
           events[tpattern_get_occurrence(pair->parts[0], index)->last].time;
}

static int compare_by_delay(const void *a, const void *b)
{
    const double first = ((const DelayCount *)a)->delay, second = ((const DelayCount *)b)->delay;
    return (first > second) - (first < second);
}

/* Fills `followers` and `delays`, and returns the number of distinct delays. */
static int count_delays(Search *search, const TPattern *pair)
{
    const VisitEvent *events = search->query->events;
    const int trials = (int)pair->parts[0]->occurrences->len;
    const int second_count = (int)pair->parts[1]->occurrences->len;
    DelayCount *long_delays = search->delays + SHORT_DELAY;
    int long_count = 0, short_counts[SHORT_DELAY] = {0};
    guint64 short_bits[SHORT_DELAY / 64] = {0}; /* which of those counts are not 0 */
    for (int i = 0, next = 0; i < trials; i++) {
        const int last = tpattern_get_occurrence(pair->parts[0], i)->last;
        while (next < second_count && tpattern_get_occurrence(pair->parts[1], next)->first <= last)
            next++;
        const VisitEvent *follower =
            next < second_count ? &events[tpattern_get_occurrence(pair->parts[1], next)->first]
                                : NULL;
        const bool follows = follower && follower->path == events[last].path;
        search->followers[i] = follows ? next : -1;
        if (!follows)
            continue;
        const double delay = follower->time - events[last].time;
        if (delay < SHORT_DELAY) {
            short_counts[(unsigned)delay]++;
            short_bits[(unsigned)delay / 64] |= (guint64)1 << (unsigned)delay % 64;
        } else {
            long_delays[long_count++] = (DelayCount){delay, 1};
        }
    }
    search->work += WORK_PER_TEST + trials + second_count + 4LL * long_count;

    DelayCount *delays = search->delays;
    int distinct = 0;
    for (int word = 0; word < SHORT_DELAY / 64; word++)
        for (guint64 bits = short_bits[word]; bits; bits &= bits - 1) {
            const int delay = word * 64 + __builtin_ctzll(bits);
            delays[distinct++] = (DelayCount){delay, short_counts[delay]};
        }
    qsort(long_delays, long_count, sizeof(DelayCount), compare_by_delay);
    for (int i = 0; i < long_count; i++) {
        if (distinct > 0 && delays[distinct - 1].delay == long_delays[i].delay)
            delays[distinct - 1].count++;
        else
            delays[distinct++] = long_delays[i];
    }
    return distinct;
}

/* The log likelihood ratio of the hits against chance. p is at least exp(-ratio) / sqrt(2 trials).
 */
static double compute_log_likelihood_ratio(int trials, int hits, double probability)
{
    const int misses = trials - hits;
    return hits * log(hits / (trials * probability)) +
           (misses > 0 ? misses * log(misses / (trials * (1 - probability))) : 0);
}

/* Sets the pair's interval to the one with the smallest p; false if none is below alpha. */
static bool find_interval(Search *search, TPattern *pair)
{
    const TQuery *query = search->query;
    const int trials = (int)pair->parts[0]->occurrences->len;
    const int second_count = (int)pair->parts[1]->occurrences->len;
    const int count = count_delays(search, pair);
    double max_ratio = 0;
    pair->p = query->alpha;
    for (int first = 0; first < (query->free ? count : MIN(count, 1)); first++) {
        const double from = query->free ? search->delays[first].delay : 1;
        for (int last = first, hits = 0; last < count; last++) {
            const double to = search->delays[last].delay;
            const double probability =
                compute_window_probability(query->span, second_count, to - from + 1);
            hits += search->delays[last].count;
            search->work += WORK_PER_INTERVAL;
            if (hits < query->min_count || hits <= trials * probability)
                continue;
            const double ratio = compute_log_likelihood_ratio(trials, hits, probability);
            if (exp(-ratio) / sqrt(2.0 * trials) > pair->p)
                continue;
            const double p =
                tpattern_compute_p(query->span, second_count, to - from + 1, trials, hits);
            search->work += WORK_PER_TEST;
            /* In a large study p can be too small to hold. */
            if (p < pair->p || (p == 0 && ratio > max_ratio)) {
                *pair = (TPattern){pair->aois, {pair->parts[0], pair->parts[1]}, from, to, .p = p};
                max_ratio = ratio;
            }
        }
        if (search->work > search->budget || job_is_cancelled(search->job))
            return false;
    }
    return pair->p < query->alpha;
}

static void try_pair(Search *search, const TPattern *first, const TPattern *second)
{
    g_auto(Path) aois = path_new(first->aois.length + second->aois.length);
    TPattern pair = {.parts = {first, second}};
    for (int part = 0; part < 2; part++)
        for (int i = 0; i < pair.parts[part]->aois.length; i++)
            aois.aois[aois.length++] = pair.parts[part]->aois.aois[i];
    search->work += WORK_PER_INTERVAL + aois.length;
    if (g_tree_lookup(search->orders, &aois) || !find_interval(search, &pair))
        return;

    pair.aois = path_copy(&aois);
    TPattern *pattern = tpattern_new(pair);
    for (int i = 0, last = -1; i < (int)first->occurrences->len; i++) {
        const int follower = search->followers[i], start = tpattern_get_occurrence(first, i)->first;
        const double delay = follower < 0 ? 0 : get_delay(search, pattern, i);
        if (start <= last || delay < pattern->from || delay > pattern->to)
            continue;
        last = tpattern_get_occurrence(second, follower)->last;
        add_occurrence(pattern, search->query->events, (TOccurrence){start, last, {i, follower}});
    }
    add_if_frequent(search, pattern);
}

static void add_aois(Search *search)
{
    const TQuery *query = search->query;
    g_autofree TPattern **singles = g_new(TPattern *, query->aoi_count);
    for (int aoi = 0; aoi < query->aoi_count; aoi++)
        singles[aoi] = tpattern_new((TPattern){.aois = path_copy(&(Path){&(Aoi){aoi}, 1})});
    for (int i = 0; i < query->event_count; i++)
        add_occurrence(singles[query->events[i].aoi], query->events, (TOccurrence){i, i, {0}});
    for (int aoi = 0; aoi < query->aoi_count; aoi++)
        add_if_frequent(search, singles[aoi]);
}

/* Patterns of n AoIs end at ends[n]. False if the search had to stop. */
static bool add_length(Search *search, const int *ends, int length)
{
    for (int head = length - 1; head > 0; head--)
        for (int i = ends[head - 1]; i < ends[head]; i++)
            for (int j = ends[length - head - 1]; j < ends[length - head]; j++) {
                try_pair(search, search->patterns->pdata[i], search->patterns->pdata[j]);
                if (search->work > search->budget || search->stored > MAX_OCCURRENCES ||
                    (int)search->patterns->len - ends[1] > search->query->limit ||
                    !job_continue(search->job, "Finding T-patterns",
                                  (double)search->work / search->budget))
                    return false;
            }
    return true;
}

static void mark_absorbed(GTree *orders, const GPtrArray *patterns)
{
    for (guint i = 0; i < patterns->len; i++) {
        const TPattern *whole = patterns->pdata[i];
        for (int part = 0; part < 2 && whole->parts[part]; part++) {
            TPattern *piece = g_tree_lookup(orders, &whole->parts[part]->aois);
            piece->absorbed |= piece->occurrences->len == whole->occurrences->len;
        }
    }
}

static int compare_paths(const void *a, const void *b)
{
    return path_compare(a, b);
}

GPtrArray *tpatterns_find(TQuery *query, Job *job)
{
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func(tpattern_free);
    g_autoptr(GTree) orders = g_tree_new(compare_paths);
    g_autofree int *followers = g_new(int, query->event_count);
    g_autofree DelayCount *delays = g_new(DelayCount, SHORT_DELAY + query->event_count);
    g_autofree int *ends = g_new0(int, query->event_count + 2);
    Search search = {query,     patterns,
                     orders,    followers,
                     delays,    .budget = BUDGET + (gint64)query->event_count * BUDGET_PER_EVENT,
                     .job = job};
    add_aois(&search);
    ends[1] = (int)patterns->len;

    int finished = 1;
    for (int longest = 1;
         finished < MIN(MIN(query->max_length, 2 * longest), query->event_count);) {
        if (!add_length(&search, ends, finished + 1)) {
            query->max_length = finished;
            break;
        }
        ends[++finished] = (int)patterns->len;
        longest = ends[finished] > ends[finished - 1] ? finished : longest;
    }
    while ((int)patterns->len > ends[finished]) {
        g_tree_remove(orders, &((TPattern *)patterns->pdata[patterns->len - 1])->aois);
        g_ptr_array_remove_index(patterns, patterns->len - 1);
    }
    mark_absorbed(orders, patterns);
    return job_is_cancelled(job) ? NULL : g_steal_pointer(&patterns);
}
