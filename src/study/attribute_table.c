#include "study/attribute_table.h"

#include <string.h>

/* A NULL member matches any trial. */
typedef struct {
    const char *participant, *stimulus, *trial_label;
} JoinKey;

/* Which members a key has. Of two shapes, the larger is the more specific. */
enum {
    KEY_STIMULUS = 1,
    KEY_PARTICIPANT = 2,
    KEY_TRIAL_LABEL = 4,
    KEY_SHAPE_COUNT = 8,
};

enum {
    FINGERPRINT_DIGITS = 16,
};

/* Its strings are interned. */
struct AttributeTable {
    grefcount references;
    GPtrArray *by_trial;  /* NULL, or too short, where a trial has no value of its own */
    GHashTable *by_key;   /* JoinKey -> value */
    GHashTable *by_alias; /* JoinKey of aliases -> the key of by_key; NULL if several share it */
    bool has_shape[KEY_SHAPE_COUNT];
    bool has_full_names; /* some participant may be of the form P01/home */
    int text_count;      /* values that are not numbers */
    char fingerprint[FINGERPRINT_DIGITS + 1];
    TrialIndex *fingerprint_trials; /* those that it is for; NULL if it is not computed */
};

static JoinKey get_key(const AttributeValue *value)
{
    return (JoinKey){value->participant, value->stimulus, value->trial_label};
}

static int get_shape(JoinKey key)
{
    return (key.participant ? KEY_PARTICIPANT : 0) | (key.stimulus ? KEY_STIMULUS : 0) |
           (key.trial_label ? KEY_TRIAL_LABEL : 0);
}

static JoinKey mask_key(JoinKey key, int shape)
{
    return (JoinKey){shape & KEY_PARTICIPANT ? key.participant : NULL,
                     shape & KEY_STIMULUS ? key.stimulus : NULL,
                     shape & KEY_TRIAL_LABEL ? key.trial_label : NULL};
}

static guint hash_key(const void *data)
{
    const JoinKey *key = data;
    const char *const ids[] = {key->participant, key->stimulus, key->trial_label};
    guint hash = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        hash = 1000003 * hash + (ids[i] ? g_str_hash(ids[i]) : 0);
    return hash;
}

static int compare_keys(const JoinKey *a, const JoinKey *b)
{
    int order = g_strcmp0(a->participant, b->participant);
    if (order == 0)
        order = g_strcmp0(a->stimulus, b->stimulus);
    return order != 0 ? order : g_strcmp0(a->trial_label, b->trial_label);
}

static gboolean are_keys_equal(const void *a, const void *b)
{
    return compare_keys(a, b) == 0;
}

Attribute *attribute_new(const char *name)
{
    AttributeTable *table = g_new0(AttributeTable, 1);
    g_ref_count_init(&table->references);
    table->by_trial = g_ptr_array_new();
    table->by_key = g_hash_table_new_full(hash_key, are_keys_equal, g_free, NULL);
    table->by_alias = g_hash_table_new_full(hash_key, are_keys_equal, g_free, NULL);
    Attribute *attribute = g_new(Attribute, 1);
    *attribute = (Attribute){g_intern_string(name), .is_implicit = true, .table = table};
    return attribute;
}

void *attribute_copy(const void *attribute, void *unused G_GNUC_UNUSED)
{
    Attribute *copy = g_memdup2(attribute, sizeof *copy);
    g_ref_count_inc(&copy->table->references);
    return copy;
}

void attribute_free(void *attribute)
{
    AttributeTable *table = ((Attribute *)attribute)->table;
    if (g_ref_count_dec(&table->references)) {
        g_ptr_array_unref(table->by_trial);
        g_hash_table_unref(table->by_key);
        g_hash_table_unref(table->by_alias);
        g_clear_pointer(&table->fingerprint_trials, trial_index_unref);
        g_free(table);
    }
    g_free(attribute);
}

bool attribute_parse_number(const char *value, double *number)
{
    const char *digits = value + (*value == '-');
    char *end;
    *number = g_ascii_strtod(value, &end);
    return end > value && !*end && isfinite(*number) && !value[strspn(value, "0123456789.eE+-")] &&
           *value != '+' && !(digits[0] == '0' && g_ascii_isdigit(digits[1]));
}

static bool is_text(const char *value)
{
    double number;
    return value && !attribute_parse_number(value, &number);
}

static const char *intern_alias(const char *id)
{
    g_autofree char *alias = id ? trial_index_format_alias(id) : NULL;
    return g_intern_string(alias);
}

static void add_key(AttributeTable *table, JoinKey given, const char *value)
{
    JoinKey *key = g_new(JoinKey, 1), *alias = g_new(JoinKey, 1);
    *key = (JoinKey){g_intern_string(given.participant), g_intern_string(given.stimulus),
                     g_intern_string(given.trial_label)};
    *alias = (JoinKey){intern_alias(given.participant), intern_alias(given.stimulus),
                       intern_alias(given.trial_label)};
    g_hash_table_insert(table->by_key, key, as_key(value));
    const bool is_shared = g_hash_table_contains(table->by_alias, alias);
    g_hash_table_insert(table->by_alias, alias, is_shared ? NULL : key);
    table->has_shape[get_shape(given)] = true;
    table->has_full_names |= given.participant && strchr(given.participant, '/');
}

static void store_value(AttributeTable *table, const AttributeValue *given)
{
    const char *value = g_intern_string(given->value), *previous;
    if (given->trial > 0) {
        if ((int)table->by_trial->len < given->trial)
            g_ptr_array_set_size(table->by_trial, given->trial);
        previous = table->by_trial->pdata[given->trial - 1];
        table->by_trial->pdata[given->trial - 1] = as_key(value);
    } else {
        const JoinKey key = get_key(given);
        previous = g_hash_table_lookup(table->by_key, &key);
        if (previous)
            g_hash_table_insert(table->by_key, g_memdup2(&key, sizeof key), as_key(value));
        else
            add_key(table, key, value);
    }
    g_clear_pointer(&table->fingerprint_trials, trial_index_unref);
    table->text_count += is_text(value) - is_text(previous);
}

static void unshare_table(Attribute *attribute)
{
    g_autoptr(GArray) values = attribute_list_values(attribute);
    Attribute *other = attribute_new(attribute->attribute);
    AttributeTable *table = other->table;
    for (guint i = 0; i < values->len; i++)
        store_value(table, &g_array_index(values, AttributeValue, i));
    other->table = attribute->table;
    attribute->table = table;
    attribute_free(other);
}

void attribute_set_value(Attribute *attribute, const AttributeValue *value)
{
    if (!g_ref_count_compare(&attribute->table->references, 1))
        unshare_table(attribute);
    store_value(attribute->table, value);
    attribute->is_implicit &= value->is_implicit;
}

/* P01/home and P01-2 name one scanpath of a participant. */
static const char *find_by_scanpath_name(const AttributeTable *table, const TrialIndex *trial_index,
                                         int trial)
{
    const TrialIndexEntry *entry = &trial_index->entries[trial];
    g_autofree char *full_name =
        table->has_full_names ? trial_index_format_full_name(trial_index, trial) : NULL;
    const char *value =
        full_name ? g_hash_table_lookup(table->by_key, &(JoinKey){.participant = full_name}) : NULL;
    return value || entry->name == entry->participant
               ? value
               : g_hash_table_lookup(table->by_key, &(JoinKey){.participant = entry->name});
}

const char *attribute_get_value(const Attribute *attribute, const TrialIndex *trial_index,
                                int trial)
{
    const AttributeTable *table = attribute->table;
    const char *value = trial < (int)table->by_trial->len ? table->by_trial->pdata[trial] : NULL;
    if (value || g_hash_table_size(table->by_key) == 0)
        return value;
    value = find_by_scanpath_name(table, trial_index, trial);
    const TrialIndexEntry *entry = &trial_index->entries[trial];
    const JoinKey ids = {entry->participant, trial_index_get_stimulus(trial_index, trial),
                         entry->trial->label};
    const TrialAliases names = trial_index_get_aliases(trial_index, trial);
    const JoinKey aliases = {names.participant, names.stimulus, names.label};
    for (int shape = KEY_SHAPE_COUNT - 1; shape >= 0 && !value; shape--) {
        if (!table->has_shape[shape])
            continue;
        const JoinKey exact = mask_key(ids, shape), alias = mask_key(aliases, shape);
        if (get_shape(exact) == shape)
            value = g_hash_table_lookup(table->by_key, &exact);
        const JoinKey *aliased = !value && get_shape(alias) == shape
                                     ? g_hash_table_lookup(table->by_alias, &alias)
                                     : NULL;
        if (aliased)
            value = g_hash_table_lookup(table->by_key, aliased);
    }
    return value;
}

const char *attribute_get_fingerprint(const Attribute *attribute, const Study *study)
{
    AttributeTable *table = attribute->table;
    const TrialIndex *trial_index = study_get_trial_index(study);
    if (table->fingerprint_trials == trial_index)
        return table->fingerprint;
    g_autoptr(GString) values = g_string_new(NULL);
    for (int i = 0; i < trial_index->count; i++) {
        const char *value = attribute_get_value(attribute, trial_index, i);
        g_string_append_c(g_string_append(values, value ? value : ""), '\n');
    }
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_MD5, values->str, -1);
    g_strlcpy(table->fingerprint, checksum, sizeof table->fingerprint);
    g_clear_pointer(&table->fingerprint_trials, trial_index_unref);
    table->fingerprint_trials = trial_index_ref(study->trial_index);
    return table->fingerprint;
}

bool attribute_is_numeric(const Attribute *attribute)
{
    return attribute->table->text_count == 0;
}

static int compare_values_by_key(const void *first, const void *second)
{
    const JoinKey a = get_key(first), b = get_key(second);
    return compare_keys(&a, &b);
}

GArray *attribute_list_values(const Attribute *attribute)
{
    const AttributeTable *table = attribute->table;
    GArray *values = g_array_new(false, false, sizeof(AttributeValue));
    GHashTableIter iterator;
    void *key, *text;
    g_hash_table_iter_init(&iterator, table->by_key);
    while (g_hash_table_iter_next(&iterator, &key, &text)) {
        const AttributeValue value = {((JoinKey *)key)->participant, attribute->attribute, text,
                                      .stimulus = ((JoinKey *)key)->stimulus,
                                      .trial_label = ((JoinKey *)key)->trial_label};
        g_array_append_val(values, value);
    }
    g_array_sort(values, compare_values_by_key);
    for (guint i = 0; i < table->by_trial->len; i++) {
        const AttributeValue value = {NULL, attribute->attribute, table->by_trial->pdata[i],
                                      .trial = (int)i + 1};
        if (value.value)
            g_array_append_val(values, value);
    }
    return values;
}
