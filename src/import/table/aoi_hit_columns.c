#include "import/table/aoi_hit_columns.h"

#include "base/text.h"
#include "import/table/column_validation.h"
#include "study/trial_index.h"

#include <string.h>

#define DELIMITER "\x1F"

struct AoiHitColumns {
    ReaderContext *context;
    GPtrArray *column_aois; /* the AoI of each column, or NULL */
    GStrv outside;
    const char *separator;
    bool has_flags, has_stimulus_prefix, has_snapshots, has_ids;
    /* Its AoI names are the sets of AoIs seen: a scope and their names, joined. Hit columns may
     * overlap in another way on each stimulus, so that is their scope; a label's is its ID. */
    ReaderContext sets;
    GString *set;
    int cached_column; /* the AoI column, if a cell's text alone gives its set; else -1 */
    NameCache cache;
    GHashTable *active; /* a stimulus -> whether each column has been in use on it */
};

AoiHitColumns *aoi_hits_new(ReaderContext *context)
{
    const Header *header = context->header;
    const TableFormat *format = header->format;
    AoiHitColumns *hits = g_new(AoiHitColumns, 1);
    *hits = (AoiHitColumns){
        .context = context,
        .column_aois = g_ptr_array_new_with_free_func(g_free),
        .outside = format_get_alternatives(format, "outside"),
        .separator = format_get_rule(format, "aoi-separator"),
        .has_flags = format_has_rule(format, "evidence", "flags"),
        .has_stimulus_prefix = format_has_rule(format, "hits-prefix", "stimulus"),
        .has_snapshots = format_get_rule(format, "snapshots"),
        .has_ids = header_has_role(header, COLUMN_ROLE_AOI_ID) &&
                   header->indices[COLUMN_ROLE_AOI_ID] != header->indices[COLUMN_ROLE_AOI],
        .sets = {.input = context->input, .source = source_new(NULL)},
        .set = g_string_new(NULL),
        .active = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    if (hits->has_flags) {
        g_autoptr(GArray) indices = header_find_flag_columns(header, context);
        g_ptr_array_set_size(hits->column_aois, (int)header->columns->len);
        for (guint i = 0; i < indices->len; i++) {
            const int index = g_array_index(indices, int, i);
            hits->column_aois->pdata[index] = g_strdup(header_get_name(header, index));
        }
    } else if (!header_has_role(header, COLUMN_ROLE_AOI) &&
               header_has_role(header, COLUMN_ROLE_HITS)) {
        for (guint i = 0; i < header->columns->len; i++)
            g_ptr_array_add(hits->column_aois, header_get_hit_name(header, (int)i));
    }
    hits->cached_column = hits->column_aois->len || hits->has_ids || hits->separator
                              ? -1
                              : header->indices[COLUMN_ROLE_AOI];
    return hits;
}

void aoi_hits_free(AoiHitColumns *hits)
{
    g_ptr_array_unref(hits->column_aois);
    g_strfreev(hits->outside);
    source_unref(hits->sets.source);
    g_string_free(hits->set, true);
    g_hash_table_unref(hits->active);
    g_free(hits);
}

bool aoi_hits_owns_column(const AoiHitColumns *hits, int column)
{
    return column < (int)hits->column_aois->len && hits->column_aois->pdata[column] &&
           (!hits->has_flags || option_get_text(hits->context->options, "--hit"));
}

static bool is_aoi(const AoiHitColumns *hits, const char *name)
{
    return !text_is_missing(name) && !g_strv_contains((const char *const *)hits->outside, name);
}

static void add_hit(AoiHitColumns *hits, const char *name)
{
    LineReader *input = hits->context->input;
    if (strchr(name, *DELIMITER))
        line_reader_set_error(input, "The AoI name '%.40s' has a control character in it.", name);
    if (is_aoi(hits, name))
        g_string_append(g_string_append(hits->set, DELIMITER),
                        line_reader_validate_text(input, name));
}

/* Pro Lab heads a column "stimulus - AoI", and may leave out the stimulus's extension. */
static const char *skip_stimulus_prefix(const char *name, const char *stimulus)
{
    const char *rest =
        stimulus && g_str_has_prefix(name, stimulus) ? name + strlen(stimulus) : name;
    const char *dash = strstr(rest, " - ");
    return dash ? dash + 3 : name;
}

/* An AoI that nobody visits is still one of the stimulus's. */
static void add_to_stimulus(AoiHitColumns *hits, const char *name, const char *stimulus)
{
    const Aoi mark = context_add_aoi_name(hits->context, name);
    if (stimulus)
        g_array_append_val(source_add_stimulus(hits->context->source, stimulus)->source_aoi_indices,
                           mark);
}

static bool is_on_other_snapshot(const AoiHitColumns *hits, const char *heading,
                                 const char *stimulus)
{
    return hits->has_snapshots && stimulus && strstr(heading, " - ") &&
           !(g_str_has_prefix(heading, stimulus) &&
             g_str_has_prefix(heading + strlen(stimulus), " - "));
}

/* 1 is a hit and 0 a miss. An AoI that is not shown has -1, or nothing. */
static void read_columns(AoiHitColumns *hits, const Row *row, const char *stimulus)
{
    bool *is_active = g_hash_table_lookup(hits->active, stimulus);
    if (!is_active) {
        is_active = g_new0(bool, hits->column_aois->len);
        g_hash_table_insert(hits->active, as_key(stimulus), is_active);
    }
    for (guint i = 0; i < hits->column_aois->len; i++) {
        const char *heading = hits->column_aois->pdata[i];
        const int flag = heading ? parse_flag(row_get_cell(row, (int)i)) : -1;
        if (flag < 0 || (flag == 0 && is_active[i]) ||
            is_on_other_snapshot(hits, heading, stimulus))
            continue;
        const char *name =
            hits->has_stimulus_prefix ? skip_stimulus_prefix(heading, stimulus) : heading;
        if (!is_active[i] && !hits->has_flags && is_aoi(hits, name))
            add_to_stimulus(hits, name, stimulus);
        is_active[i] = true;
        if (flag)
            add_hit(hits, name);
    }
}

G_GNUC_NO_INLINE static Aoi read_set(AoiHitColumns *hits, const Row *row, const char *stimulus)
{
    const Header *header = hits->context->header;
    const bool has_columns = hits->column_aois->len > 0;

    g_string_assign(hits->set, hits->has_ids && !has_columns
                                   ? header_get_cell(header, row, COLUMN_ROLE_AOI_ID)
                               : has_columns && stimulus ? stimulus
                                                         : "");
    const size_t scope_length = strlen(g_strdelimit(hits->set->str, DELIMITER, ' '));
    const char *cell = header_get_cell(header, row, COLUMN_ROLE_AOI);
    if (has_columns) {
        read_columns(hits, row, stimulus);
    } else if (hits->separator && *hits->separator) {
        g_auto(GStrv) names = g_strsplit(cell, hits->separator, 0);
        for (char **name = names; *name; name++)
            add_hit(hits, g_strstrip(*name));
    } else {
        add_hit(hits, cell);
    }
    return hits->set->len > scope_length ? context_add_aoi_name(&hits->sets, hits->set->str)
                                         : AOI_NONE;
}

Aoi aoi_hits_read(AoiHitColumns *hits, const Row *row, const char *stimulus)
{
    if (hits->cached_column < 0)
        return hits->column_aois->len || header_has_role(hits->context->header, COLUMN_ROLE_AOI)
                   ? read_set(hits, row, stimulus)
                   : AOI_NONE;
    size_t length;
    const char *cell = row_get_raw_cell(row, hits->cached_column, &length);
    Aoi set;
    if (name_cache_find(&hits->cache, cell, length, &set))
        return set;
    cell = row_get_cell(row, hits->cached_column);
    length = strlen(cell);
    return name_cache_find(&hits->cache, cell, length, &set)
               ? set
               : name_cache_add(&hits->cache, cell, length, read_set(hits, row, stimulus));
}

NameCache *aoi_hits_get_cache(AoiHitColumns *hits)
{
    return hits->cached_column < 0 ? NULL : &hits->cache;
}

/* Gazepoint joins overlapping AoIs with a hyphen, which names may have too. A name is split only
 * around a part that also occurs alone. */
static void split_joined_name(const Source *sets, GPtrArray *names, const char *name,
                              const char *joiner)
{
    for (const char *joint = name; (joint = strstr(joint, joiner)); joint++) {
        const char *rest = joint + strlen(joiner);
        g_autofree char *first = g_strdup_printf(DELIMITER "%.*s", (int)(joint - name), name);
        g_autofree char *last = g_strconcat(DELIMITER, rest, NULL);
        if (joint > name && *rest && names->len < 16 &&
            (g_hash_table_contains(sets->aoi_name_indices, first) ||
             g_hash_table_contains(sets->aoi_name_indices, last))) {
            g_ptr_array_add(names, g_strdup(first + 1));
            split_joined_name(sets, names, rest, joiner);
            return;
        }
    }
    g_ptr_array_add(names, g_strdup(name));
}

static void free_names(void *names)
{
    g_ptr_array_unref(names);
}

/* For each provisional mark: its scope, then its names. */
static GPtrArray *split_sets(const AoiHitColumns *hits, GHashTable *excluded_names)
{
    const Source *source = hits->sets.source;
    const char *joiner = format_get_rule(hits->context->header->format, "aoi-joiner");
    GPtrArray *sets = g_ptr_array_new_with_free_func(free_names);
    for (guint i = 0; i < source->aoi_names->len; i++) {
        g_auto(GStrv) parts = g_strsplit(source->aoi_names->pdata[i], DELIMITER, 0);
        GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(names, g_strdup(parts[0]));
        for (char **name = parts + 1; *name; name++) {
            if (joiner && *joiner)
                split_joined_name(source, names, *name, joiner);
            else if (!g_hash_table_contains(excluded_names, *name))
                g_ptr_array_add(names, g_strdup(*name));
        }
        g_ptr_array_add(sets, names);
    }
    return sets;
}

/* A 0/1 column that never changes within a trial is an attribute, such as `correct`. */
static void classify_flags(AoiHitColumns *hits, const TrialBufferSet *buffers,
                           GHashTable *attributes)
{
    const GPtrArray *candidates = buffers->candidate_attributes;
    for (guint i = 0; i < candidates->len; i++)
        if (candidates->pdata[i])
            g_hash_table_add(attributes, candidates->pdata[i]);
    g_autoptr(GPtrArray) aois = g_ptr_array_new();
    for (guint i = 0; i < hits->column_aois->len; i++) {
        char *name = hits->column_aois->pdata[i];
        if (name && !g_hash_table_contains(attributes, name)) {
            context_add_aoi_name(hits->context, name);
            g_ptr_array_add(aois, name);
        }
    }
    g_autofree char *list = text_join_list((const char *const *)aois->pdata, (int)aois->len, 8);
    if (aois->len == 0)
        header_set_unknown_columns_error(hits->context, hits->context->header->columns);
    else if (!option_get_text(hits->context->options, "--hit") && !hits->context->input->error)
        source_add_notice(hits->context->source,
                          "The 0/1 columns %s were taken as AoIs (`--hit COLUMN` names each).",
                          list);
}

static guint *get_hit_count(GHashTable *counts, const char *scope, const char *name)
{
    g_autofree char *key = g_strconcat(scope, DELIMITER, name, NULL);
    guint *count = g_hash_table_lookup(counts, key);
    if (!count)
        g_hash_table_insert(counts, g_steal_pointer(&key), count = g_new0(guint, 1));
    return count;
}

static void resolve_overlaps(AoiHitColumns *hits, const GPtrArray *sets, TrialBufferSet *buffers)
{
    bool has_overlaps = false;
    for (guint i = 0; i < sets->len; i++)
        has_overlaps |= ((const GPtrArray *)sets->pdata[i])->len > 2;
    hits->context->source->has_overlapping_hits |= has_overlaps;
    g_autofree guint *use_counts = g_new0(guint, AOI_NONE + 1);
    for (guint i = 0; i < buffers->all->len && has_overlaps; i++) {
        const TrialBuffer *buffer = buffers->all->pdata[i];
        for (guint j = 0; j < buffer->row_count; j++)
            use_counts[buffer->source_aoi_indices[j]]++;
    }
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < sets->len; i++) {
        const GPtrArray *set = sets->pdata[i];
        for (guint j = 1; j < set->len; j++)
            *get_hit_count(counts, set->pdata[0], set->pdata[j]) += use_counts[i];
    }
    g_autofree Aoi *selected = g_new(Aoi, sets->len);
    for (guint i = 0; i < sets->len; i++) {
        const GPtrArray *set = sets->pdata[i];
        const char *scope = set->pdata[0], *rarest = NULL;
        for (guint j = 1; j < set->len; j++)
            if (!rarest || *get_hit_count(counts, scope, set->pdata[j]) <
                               *get_hit_count(counts, scope, rarest))
                rarest = set->pdata[j];
        selected[i] = rarest ? context_add_aoi_name(hits->context, rarest) : AOI_NONE;
    }
    for (guint i = 0; i < buffers->all->len; i++) {
        const TrialBuffer *buffer = buffers->all->pdata[i];
        for (guint j = 0; j < buffer->row_count; j++)
            if (buffer->source_aoi_indices[j] != AOI_NONE)
                buffer->source_aoi_indices[j] = selected[buffer->source_aoi_indices[j]];
    }
}

static char *format_label_key(const TrialBuffer *buffer, const GPtrArray *set)
{
    return g_strconcat(set->pdata[1], DELIMITER, buffer->stimulus, NULL);
}

/* A label that has two IDs within one trial names several areas of that stimulus, as "the" does in
 * a text. Between trials its ID may change with the layout, and it is still one AoI. */
static GHashTable *find_ambiguous_labels(const GPtrArray *sets, const TrialBufferSet *buffers)
{
    GHashTable *ambiguous = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) sets_by_label = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < buffers->all->len; i++) {
        const TrialBuffer *buffer = buffers->all->pdata[i];
        g_hash_table_remove_all(sets_by_label);
        for (guint j = 0; j < buffer->row_count; j++) {
            const Aoi mark = buffer->source_aoi_indices[j];
            GPtrArray *set = mark == AOI_NONE ? NULL : sets->pdata[mark];
            const GPtrArray *previous =
                set ? g_hash_table_lookup(sets_by_label, set->pdata[1]) : NULL;
            if (previous && previous != set)
                g_hash_table_add(ambiguous, format_label_key(buffer, set));
            else if (set)
                g_hash_table_insert(sets_by_label, set->pdata[1], set);
        }
    }
    return ambiguous;
}

static void resolve_ids(AoiHitColumns *hits, const GPtrArray *sets, TrialBufferSet *buffers)
{
    g_autoptr(GHashTable) ambiguous = find_ambiguous_labels(sets, buffers);
    for (guint i = 0; i < buffers->all->len; i++) {
        const TrialBuffer *buffer = buffers->all->pdata[i];
        for (guint j = 0; j < buffer->row_count; j++) {
            Aoi *mark = &buffer->source_aoi_indices[j];
            if (*mark == AOI_NONE)
                continue;
            const GPtrArray *set = sets->pdata[*mark];
            g_autofree char *key = format_label_key(buffer, set);
            g_autofree char *name = g_hash_table_contains(ambiguous, key)
                                        ? g_strconcat(set->pdata[1], "-", set->pdata[0], NULL)
                                        : NULL;
            *mark = context_add_aoi_name(hits->context, name ? name : set->pdata[1]);
        }
    }
    if (g_hash_table_size(ambiguous))
        source_add_notice(hits->context->source,
                          "Interest areas of one trial that share a label were named LABEL-ID.");
}

void aoi_hits_resolve(AoiHitColumns *hits, TrialBufferSet *buffers)
{
    g_autoptr(GHashTable) attributes = g_hash_table_new(g_str_hash, g_str_equal);
    if (hits->has_flags)
        classify_flags(hits, buffers, attributes);
    if (hits->sets.source->aoi_names->len == 0 || hits->context->input->error)
        return;
    g_autoptr(GPtrArray) sets = split_sets(hits, attributes);
    if (hits->has_ids && hits->column_aois->len == 0)
        resolve_ids(hits, sets, buffers);
    else
        resolve_overlaps(hits, sets, buffers);
}
