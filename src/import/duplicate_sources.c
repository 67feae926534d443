#include "import/duplicate_sources.h"

#include <math.h>

static const double min_shared_fraction = 0.8;

static guint64 mix_hash(guint64 hash, guint64 value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15;
    return hash ^ hash >> 29;
}

static guint64 hash_trial_key(const Trial *trial)
{
    return mix_hash(g_str_hash(trial->participant),
                    trial->stimulus ? g_str_hash(trial->stimulus) : 0);
}

static guint64 hash_fixation(guint64 hash, const Fixation *fixation)
{
    const double values[] = {1000 * fixation->x, 1000 * fixation->y, fixation->duration};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        hash = mix_hash(hash, fabs(values[i]) < 1e15 ? (guint64)llround(values[i]) : 0);
    return hash;
}

static const Trial *get_trial(const Source *source, guint index)
{
    return &g_array_index(source->trials, Trial, index);
}

/* The pairs of participant and stimulus that two sources or more have. */
static GHashTable *find_shared_keys(const GPtrArray *sources)
{
    GHashTable *shared = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sources->len && sources->len > 1; i++) {
        Source *source = sources->pdata[i];
        for (guint j = 0; j < source->trials->len && source->kind != SOURCE_STRINGS; j++) {
            void *key = GSIZE_TO_POINTER(hash_trial_key(get_trial(source, j)));
            const Source *owner = g_hash_table_lookup(owners, key);
            if (owner && owner != source)
                g_hash_table_add(shared, key);
            g_hash_table_insert(owners, key, source);
        }
    }
    return shared;
}

typedef struct {
    guint index;
    long fixation_count, sample_count;
    GPtrArray
        *steps; /* a hash of each pair of consecutive fixations that another source may have */
} Candidate;

static Candidate describe_source(const Source *source, guint index, GHashTable *shared_keys)
{
    Candidate candidate = {index, .steps = g_ptr_array_new()};
    for (guint i = 0; i < source->trials->len; i++) {
        const Trial *trial = get_trial(source, i);
        const guint64 key = hash_trial_key(trial);
        const bool is_shared = g_hash_table_contains(shared_keys, GSIZE_TO_POINTER(key));
        candidate.sample_count += trial->recording->sample_count;
        for (int j = 0; trial->fixations && j < trial->length; j++) {
            const Fixation *fixation = &trial->fixations[j];
            candidate.fixation_count += !isnan(fixation->x);
            if (is_shared && !isnan(fixation->x))
                g_ptr_array_add(candidate.steps,
                                GSIZE_TO_POINTER(hash_fixation(
                                    j ? hash_fixation(key, fixation - 1) : key, fixation)));
        }
    }
    return candidate;
}

/* The one to keep has samples, or else more fixations, or else comes first. */
static int compare_by_preference(const void *a, const void *b)
{
    const Candidate *first = a, *second = b;
    if (!first->sample_count != !second->sample_count)
        return first->sample_count ? -1 : 1;
    if (first->fixation_count != second->fixation_count)
        return first->fixation_count > second->fixation_count ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

bool *find_duplicate_sources(const GPtrArray *sources, int min_fixations)
{
    bool *is_duplicate = g_new0(bool, sources->len + 1);
    g_autoptr(GHashTable) shared_keys = find_shared_keys(sources);
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Candidate));
    for (guint i = 0; i < sources->len && g_hash_table_size(shared_keys); i++) {
        const Candidate candidate = describe_source(sources->pdata[i], i, shared_keys);
        g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, compare_by_preference);
    g_autoptr(GHashTable) kept_steps = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        g_autoptr(GPtrArray) steps = candidate->steps;
        double shared_count = 0;
        for (guint j = 0; j < steps->len; j++)
            shared_count += g_hash_table_contains(kept_steps, steps->pdata[j]);
        is_duplicate[candidate->index] =
            candidate->fixation_count >= min_fixations &&
            shared_count >= min_shared_fraction * (double)candidate->fixation_count;
        for (guint j = 0; j < steps->len && !is_duplicate[candidate->index]; j++)
            g_hash_table_add(kept_steps, steps->pdata[j]);
    }
    return is_duplicate;
}
