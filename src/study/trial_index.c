#include "study/trial_index.h"

#include <string.h>

#include "base/file.h"

/* Only joins need aliases, so most runs never compute them. */
struct AliasTable {
    TrialAliases *by_trial;
    GStringChunk *strings;
};

TrialIndex *trial_index_new(void)
{
    TrialIndex *trial_index = g_rc_box_new0(TrialIndex);
    trial_index->aliases = g_new0(struct AliasTable, 1);
    return trial_index;
}

TrialIndex *trial_index_ref(TrialIndex *trial_index)
{
    return g_rc_box_acquire(trial_index);
}

static void clear_trial_index(void *data)
{
    TrialIndex *trial_index = data;
    g_free(trial_index->entries);
    g_clear_pointer(&trial_index->stimuli, g_ptr_array_unref);
    g_free(trial_index->aliases->by_trial);
    g_clear_pointer(&trial_index->aliases->strings, g_string_chunk_free);
    g_free(trial_index->aliases);
    g_clear_pointer(&trial_index->placements, g_array_unref);
    g_clear_pointer(&trial_index->stimulus_indices, g_hash_table_unref);
    g_clear_pointer(&trial_index->strings, g_string_chunk_free);
}

void trial_index_unref(TrialIndex *trial_index)
{
    g_rc_box_release_full(trial_index, clear_trial_index);
}

static char *name_stimulus_after_file(const Source *source)
{
    if (!source->file)
        return g_strdup("typed");
    return strcmp(source->file, "-") == 0 ? g_strdup("input") : file_get_stem(source->file);
}

/* The stimulus of the tables that name none, or NULL if each is its own. */
static char *name_shared_stimulus(const TrialIndex *trial_index)
{
    g_autoptr(GHashTable) first_entry = g_hash_table_new(g_str_hash, g_str_equal);
    const Source *only = NULL;
    bool several = false;
    for (int i = 0; i < trial_index->count; i++) {
        TrialIndexEntry *entry = &trial_index->entries[i];
        if (entry->trial->stimulus || !entry->source->file)
            continue;
        const TrialIndexEntry *first = g_hash_table_lookup(first_entry, entry->participant);
        if (first && first->source != entry->source)
            return NULL;
        g_hash_table_insert(first_entry, as_key(entry->participant), entry);
        several |= only && only != entry->source;
        only = entry->source;
    }
    return several ? g_strdup("unnamed") : NULL;
}

static int add_stimulus(TrialIndex *trial_index, GHashTable *indices, const char *name)
{
    if (!g_hash_table_contains(indices, name)) {
        char *kept = g_string_chunk_insert(trial_index->strings, name);
        g_hash_table_insert(indices, kept, GINT_TO_POINTER(trial_index->stimuli->len));
        g_ptr_array_add(trial_index->stimuli, kept);
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(indices, name));
}

static void resolve_stimuli(TrialIndex *trial_index, GHashTable *indices)
{
    g_autofree char *shared = name_shared_stimulus(trial_index);
    for (TrialIndexEntry *entry = trial_index->entries;
         entry < trial_index->entries + trial_index->count; entry++) {
        const char *named = entry->trial->stimulus;
        if (entry > trial_index->entries && entry[-1].source == entry->source &&
            entry[-1].trial->stimulus == named) {
            entry->stimulus = entry[-1].stimulus;
            continue;
        }
        g_autofree char *own = named ? NULL : name_stimulus_after_file(entry->source);
        const char *name = named ? named : shared && entry->source->file ? shared : own;
        entry->stimulus = add_stimulus(trial_index, indices, name);
    }
}

/* Until there are trials, the stimuli are those that the AoIs speak of. */
static void add_region_stimuli(TrialIndex *trial_index, GHashTable *indices, const Source *source)
{
    for (guint i = 0; i < source->regions->len; i++) {
        const char *named = g_array_index(source->regions, Region, i).stimulus;
        if (named)
            add_stimulus(trial_index, indices, named);
    }
    if (trial_index->stimuli->len == 0 && source->regions->len > 0) {
        g_autofree char *own = name_stimulus_after_file(source);
        add_stimulus(trial_index, indices, own);
    }
}

/* `taken` maps each name to the last suffix that was put after it. */
static const char *claim_suffixed(TrialIndex *trial_index, GHashTable *taken, const char *stem)
{
    for (int suffix = GPOINTER_TO_INT(g_hash_table_lookup(taken, stem)) + 1;; suffix++) {
        g_autofree char *name = g_strdup_printf("%s-%d", stem, suffix);
        if (!g_hash_table_contains(taken, name)) {
            char *kept = g_string_chunk_insert(trial_index->strings, name);
            g_hash_table_insert(taken, kept, GINT_TO_POINTER(1));
            g_hash_table_insert(taken, as_key(stem), GINT_TO_POINTER(suffix));
            return kept;
        }
    }
}

static void free_names(void *names)
{
    g_hash_table_unref(names);
}

/* Names that the files give are claimed first, so a made-up one never displaces them. */
static void resolve_names(TrialIndex *trial_index)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(free_names);
    for (guint i = 0; i < trial_index->stimuli->len; i++)
        g_ptr_array_add(names, g_hash_table_new(g_str_hash, g_str_equal));
    TrialIndexEntry *end = trial_index->entries + trial_index->count;
    for (TrialIndexEntry *entry = trial_index->entries; entry < end; entry++)
        if (g_hash_table_insert(names->pdata[entry->stimulus], as_key(entry->participant),
                                GINT_TO_POINTER(1)))
            entry->name = entry->participant;
    for (TrialIndexEntry *entry = trial_index->entries; entry < end; entry++)
        if (!entry->name)
            entry->name =
                claim_suffixed(trial_index, names->pdata[entry->stimulus], entry->participant);
}

/* A recording is one participant's trials in one file. Its better eye serves them all. */
static void choose_eyes(TrialIndexEntry *entries, int count)
{
    g_autoptr(GHashTable) left_lead = g_hash_table_new(g_str_hash, g_str_equal);
    bool has_coordinates = false;
    for (TrialIndexEntry *entry = entries; entry < entries + count; entry++) {
        int left_count = 0, right_count = 0;
        for (int i = 0; entry->trial->fixations && i < entry->trial->length; i++) {
            const Fixation *fixation = &entry->trial->fixations[i];
            left_count += fixation->eye == EYE_LEFT;
            right_count += fixation->eye == EYE_RIGHT;
            has_coordinates = has_coordinates || fixation_has_coordinates(fixation);
        }
        if (left_count && right_count)
            entry->eye = EYE_LEFT;
        if (left_count != right_count) {
            int lead = GPOINTER_TO_INT(g_hash_table_lookup(left_lead, entry->participant));
            g_hash_table_insert(left_lead, as_key(entry->participant),
                                GINT_TO_POINTER(lead + left_count - right_count));
        }
    }
    for (TrialIndexEntry *entry = entries; entry < entries + count; entry++) {
        entry->has_coordinates = has_coordinates;
        if (entry->eye && GPOINTER_TO_INT(g_hash_table_lookup(left_lead, entry->participant)) < 0)
            entry->eye = EYE_RIGHT;
    }
}

static double compute_trial_end(const Trial *trial)
{
    if (trial->recording->duration > 0)
        return trial->recording->duration;
    double end = NAN;
    for (int i = 0; trial->fixations && i < trial->length; i++) {
        const double fixation_end = trial->fixations[i].start + trial->fixations[i].duration;
        if (fixation_end > end || isnan(end))
            end = fixation_end;
    }
    return end;
}

char *trial_index_format_alias(const char *id)
{
    static const char *const suffixes[] = {".png", ".jpg", ".jpeg", ".bmp", ".gif", ".mp4", ".0"};
    char *alias = g_ascii_strdown(id, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++)
        if (g_str_has_suffix(alias, suffixes[i]))
            alias[strlen(alias) - strlen(suffixes[i])] = '\0';
    char *out = alias;
    for (const char *in = alias; *in; in++) {
        const bool starts_number = out == alias || (!g_ascii_isdigit(out[-1]) && out[-1] != '.');
        if (*in != '0' || !starts_number || !g_ascii_isdigit(in[1]))
            *out++ = *in;
    }
    *out = '\0';
    return alias;
}

/* Maps each key of `ids` to its alias, or to NULL if another key has the same. */
static void map_to_aliases(GStringChunk *strings, GHashTable *ids)
{
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    guint count;
    g_autofree void **keys = g_hash_table_get_keys_as_array(ids, &count);
    for (guint i = 0; i < count; i++) {
        g_autofree char *text = trial_index_format_alias(keys[i]);
        char *alias = g_string_chunk_insert_const(strings, text);
        void *owner = g_hash_table_lookup(owners, alias);
        g_hash_table_insert(ids, keys[i], owner ? NULL : alias);
        if (owner)
            g_hash_table_insert(ids, owner, NULL);
        g_hash_table_insert(owners, alias, keys[i]);
    }
}

static TrialAliases *compute_aliases(const TrialIndex *trial_index, GStringChunk *strings)
{
    g_autoptr(GHashTable) participants = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) stimuli = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < trial_index->count; i++)
        g_hash_table_insert(participants, as_key(trial_index->entries[i].participant), NULL);
    for (guint i = 0; i < trial_index->stimuli->len; i++)
        g_hash_table_insert(stimuli, trial_index->stimuli->pdata[i], NULL);
    map_to_aliases(strings, participants);
    map_to_aliases(strings, stimuli);
    TrialAliases *aliases = g_new(TrialAliases, trial_index->count);
    for (int i = 0; i < trial_index->count; i++) {
        const TrialIndexEntry *entry = &trial_index->entries[i];
        g_autofree char *label =
            entry->trial->label ? trial_index_format_alias(entry->trial->label) : NULL;
        aliases[i] =
            (TrialAliases){g_hash_table_lookup(participants, entry->participant),
                           g_hash_table_lookup(stimuli, trial_index_get_stimulus(trial_index, i)),
                           label ? g_string_chunk_insert_const(strings, label) : NULL};
    }
    return aliases;
}

TrialAliases trial_index_get_aliases(const TrialIndex *trial_index, int trial)
{
    struct AliasTable *table = trial_index->aliases;
    if (g_once_init_enter(&table->by_trial)) {
        table->strings = g_string_chunk_new(4096);
        g_once_init_leave(&table->by_trial, compute_aliases(trial_index, table->strings));
    }
    return table->by_trial[trial];
}

static void collect_placements(TrialIndex *trial_index)
{
    trial_index->placements = g_array_new(false, true, sizeof(Placement));
    g_array_set_size(trial_index->placements, trial_index->stimuli->len);
    for (int i = trial_index->count - 1; i >= 0; i--) {
        const TrialIndexEntry *entry = &trial_index->entries[i];
        if (entry->trial->placement->is_known)
            g_array_index(trial_index->placements, Placement, entry->stimulus) =
                *entry->trial->placement;
    }
}

void trial_index_fill(TrialIndex *trial_index, const GPtrArray *sources)
{
    trial_index->stimuli = g_ptr_array_new();
    trial_index->strings = g_string_chunk_new(4096);
    GArray *entries = g_array_new(true, false, sizeof(TrialIndexEntry));
    for (guint i = 0; i < sources->len; i++) {
        const Source *source = sources->pdata[i];
        for (guint j = 0; j < source->trials->len; j++) {
            const Trial *trial = &g_array_index(source->trials, Trial, j);
            TrialIndexEntry entry = {source, trial, .participant = trial->participant,
                                     .end = compute_trial_end(trial)};
            g_array_append_val(entries, entry);
        }
    }
    trial_index->count = entries->len;
    trial_index->entries = (TrialIndexEntry *)(void *)g_array_free(entries, false);
    GHashTable *indices = trial_index->stimulus_indices = g_hash_table_new(g_str_hash, g_str_equal);
    resolve_stimuli(trial_index, indices);
    for (guint i = 0; i < sources->len && trial_index->count == 0; i++)
        add_region_stimuli(trial_index, indices, sources->pdata[i]);
    resolve_names(trial_index);
    collect_placements(trial_index);
    for (int i = 0; i < trial_index->count; i += trial_index->entries[i].source->trials->len)
        choose_eyes(&trial_index->entries[i], trial_index->entries[i].source->trials->len);
}

int trial_index_find_stimulus(const TrialIndex *trial_index, const char *name)
{
    void *index;
    return g_hash_table_lookup_extended(trial_index->stimulus_indices, name, NULL, &index)
               ? GPOINTER_TO_INT(index)
               : -1;
}

const char *trial_index_get_stimulus(const TrialIndex *trial_index, int trial)
{
    return trial_index->stimuli->pdata[trial_index->entries[trial].stimulus];
}

char *trial_index_format_full_name(const TrialIndex *trial_index, int trial)
{
    return g_strconcat(trial_index->entries[trial].name, "/",
                       trial_index_get_stimulus(trial_index, trial), NULL);
}
