#include "base/memory.h"

#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "base/error.h"

enum {
    MAX_SEARCH_BYTES = 400 << 20,
    /* The rest is for the study, and for the slack and the copies of growing arrays. */
    LIMIT_PER_SEARCH_BYTE = 5,
    HUGE_PAGE_BYTES = 2 << 20,
    MAX_RESERVED_BYTES = 30 << 20, /* glibc never takes a block of 32 MB from the heap */
};

size_t get_process_memory_limit(void)
{
    struct rlimit address_space, data;
    getrlimit(RLIMIT_AS, &address_space);
    getrlimit(RLIMIT_DATA, &data);
    return MIN(MIN(address_space.rlim_cur, data.rlim_cur), SIZE_MAX);
}

size_t get_search_memory_budget(const Job *job)
{
    const int search_count = job && job->parent ? job_get_thread_count(job) : 1;
    const size_t share = get_process_memory_limit() / LIMIT_PER_SEARCH_BYTE / search_count;
    return MIN(share, MAX_SEARCH_BYTES);
}

void *allocate_table(double rows, double columns, size_t cell_bytes, GError **error)
{
    if (!check_table_size(rows, columns, cell_bytes, error))
        return NULL;
    const size_t bytes = rows * columns * cell_bytes;
    void *table = bytes < get_process_memory_limit() / 2 ? g_try_malloc0(MAX(bytes, 1)) : NULL;
    if (!table)
        set_error(error,
                  "There is not enough memory for a table of %zu MB. Select fewer scanpaths, or "
                  "shorten them with `set window`.",
                  bytes >> 20);
    return table;
}

static size_t get_huge_page_offset(const void *block)
{
    return HUGE_PAGE_BYTES - (uintptr_t)block % HUGE_PAGE_BYTES;
}

void advise_huge_pages(void *block, size_t bytes)
{
    const size_t offset = get_huge_page_offset(block) % HUGE_PAGE_BYTES;
    if (bytes >= offset + HUGE_PAGE_BYTES)
        madvise((char *)block + offset, bytes - offset, MADV_HUGEPAGE);
}

void reserve_heap(size_t bytes)
{
    static char *padding; /* up to the first huge page; never touched */
    if (padding || bytes < 2 * (size_t)HUGE_PAGE_BYTES || get_process_memory_limit() < SIZE_MAX)
        return;
    bytes = MIN(bytes, MAX_RESERVED_BYTES);
    /* After this, glibc takes a block of that size from the heap, and keeps it there when it is
     * freed: see the dynamic mmap threshold in mallopt(3). */
    g_free(g_malloc(bytes));
    char *block = g_malloc(bytes);
    advise_huge_pages(block, bytes);
    padding = g_realloc(block, get_huge_page_offset(block));
}
