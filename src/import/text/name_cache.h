/* A direct-mapped cache from a cell's bytes to its AoI. Millions of cells name a few AoIs, so it
 * spares nearly every validation and hash table look-up. A zeroed cache is empty. */
#pragma once

#include "base/text.h"
#include "study/path.h"

enum {
    NAME_CACHE_BITS = 9,
    MAX_CACHED_NAME_LENGTH = 60,
};

typedef struct {
    char name[MAX_CACHED_NAME_LENGTH];
    guint8 length;
    bool is_used;
    Aoi aoi;
} NameCacheEntry;

typedef struct {
    NameCacheEntry entries[1 << NAME_CACHE_BITS];
} NameCache;

static inline NameCacheEntry *name_cache_get_entry(NameCache *cache, const char *name,
                                                   size_t length)
{
    const guint32 multiplier = 0x9E3779B1;
    guint32 hash = 0, word = 0;
    for (size_t i = 0; i + sizeof word < length; i += sizeof word) {
        memcpy(&word, name + i, sizeof word);
        hash = (hash ^ hash >> 16 ^ word) * multiplier;
    }
    if (length >= sizeof word)
        memcpy(&word, name + length - sizeof word, sizeof word);
    else if (length)
        word = (guchar)name[0] << 16 | (guchar)name[length / 2] << 8 | (guchar)name[length - 1];
    return &cache->entries[(hash ^ hash >> 16 ^ word) * multiplier >> (32 - NAME_CACHE_BITS)];
}

static inline bool name_cache_find(NameCache *cache, const char *name, size_t length, Aoi *aoi)
{
    const NameCacheEntry *entry = name_cache_get_entry(cache, name, length);
    *aoi = entry->aoi;
    return entry->is_used && entry->length == length && are_bytes_equal(entry->name, name, length);
}

/* Returns `aoi`. A name longer than MAX_CACHED_NAME_LENGTH is not stored. */
static inline Aoi name_cache_add(NameCache *cache, const char *name, size_t length, Aoi aoi)
{
    if (length <= MAX_CACHED_NAME_LENGTH) {
        NameCacheEntry *entry = name_cache_get_entry(cache, name, length);
        *entry = (NameCacheEntry){.length = length, .is_used = true, .aoi = aoi};
        memcpy(entry->name, name, length);
    }
    return aoi;
}
