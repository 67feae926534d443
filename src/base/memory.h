/* What a search may allocate, so that it gives up before the process runs out of memory. */
#pragma once

#include "base/job.h"

/* The lower of `ulimit -v` and `ulimit -d`, in bytes; SIZE_MAX if neither is set. */
size_t get_process_memory_limit(void);

/* The bytes for one search: a fixed maximum, or less under a process limit. Subjobs run side by
 * side, so they share that limit. */
size_t get_search_memory_budget(const Job *job);

/* A zeroed table of rows x columns cells. NULL, with an error, if it exceeds LIMIT_TABLE_BYTES or
 * the memory that is left. */
void *allocate_table(double rows, double columns, size_t cell_bytes, GError **error);

/* Asks for huge pages where whole ones lie inside the block. */
void advise_huge_pages(void *block, size_t bytes);

/* A hint that about `bytes` will soon be allocated in small pieces. Their page faults would take a
 * quarter of the time of loading, so the heap is extended with huge pages, once in a process. */
void reserve_heap(size_t bytes);
