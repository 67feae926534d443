#include "methods/next_occurrence_table.h"

#include "base/memory.h"

typedef guint8 Lanes __attribute__((vector_size(OCCURRENCE_LANES), aligned(1), may_alias));
typedef guint64 LanePair __attribute__((vector_size(OCCURRENCE_LANES)));

int *count_aoi_supports(const PathSet *set)
{
    int *supports = g_new0(int, set->aoi_count + 1);
    g_autofree int *last_counted = g_new0(int, set->aoi_count + 1);
    for (int p = 0; p < set->count; p++) {
        for (int i = 0; i < set->paths[p].length; i++) {
            const Aoi aoi = set->paths[p].aois[i];
            supports[aoi] += last_counted[aoi] != p + 1;
            last_counted[aoi] = p + 1;
        }
    }
    return supports;
}

/* Fills table->aois, and returns each AoI's column, or -1. */
static int *choose_columns(NextOccurrenceTable *table, const PathSet *set, int min_support)
{
    g_autofree int *supports = count_aoi_supports(set);
    int *columns = g_new0(int, set->aoi_count + 1);
    table->aois = g_new(Aoi, set->aoi_count + 1);
    for (int aoi = 0; aoi < set->aoi_count; aoi++) {
        columns[aoi] = supports[aoi] >= min_support ? table->columns : -1;
        if (columns[aoi] >= 0)
            table->aois[table->columns++] = aoi;
    }
    return columns;
}

static void fill_path(NextOccurrenceTable *table, const Path *path, int start, const int *columns)
{
    int stride = table->stride;
    for (int i = path->length - 1; i >= 0; i--) {
        guint8 *row = table->steps + (size_t)(start + i) * stride;
        for (int c = 0; c < stride; c += OCCURRENCE_LANES) {
            Lanes later = *(const Lanes *)(row + stride + c);
            /* A comparison gives -1 where it holds. */
            *(Lanes *)(row + c) = later - (Lanes)((later != 0) & (later != OCCURRENCE_FAR));
        }
        if (columns[path->aois[i]] >= 0)
            row[columns[path->aois[i]]] = 1;
    }
}

NextOccurrenceTable *next_occurrence_table_new(const PathSet *set, int min_support, GError **error)
{
    g_autoptr(NextOccurrenceTable) table = g_new0(NextOccurrenceTable, 1);
    g_autofree int *columns = choose_columns(table, set, min_support);
    table->stride = (MAX(table->columns, 1) + OCCURRENCE_LANES - 1) & -OCCURRENCE_LANES;
    size_t positions = set->count;
    for (int p = 0; p < set->count; p++)
        positions += set->paths[p].length;
    table->steps = allocate_table(positions, table->stride, 1, error);
    if (!table->steps)
        return NULL;

    table->starts = g_new0(int, set->count + 1);
    for (int p = 0; p < set->count; p++) {
        fill_path(table, &set->paths[p], table->starts[p], columns);
        table->starts[p + 1] = table->starts[p] + set->paths[p].length + 1;
    }
    return g_steal_pointer(&table);
}

void next_occurrence_table_free(NextOccurrenceTable *table)
{
    if (!table)
        return;
    g_free(table->aois);
    g_free(table->starts);
    g_free(table->steps);
    g_free(table);
}

/* A step of OCCURRENCE_FAR may land short of the occurrence, which can only add to the counts. */
static inline bool has_frequent_successor(const NextOccurrenceTable *table, size_t stride,
                                          const int *positions, int count, int column,
                                          int min_count)
{
    const guint8 *steps = table->steps + column;
    const guint empty_row = table->starts[1] - 1;
    for (const guint8 *rows = table->steps; rows < table->steps + stride;
         rows += OCCURRENCE_LANES) {
        Lanes misses = {0};
#pragma GCC unroll 4
        for (int i = 0; i < count; i++) {
            const guint position = positions[i], step = steps[position * stride];
            const guint next = step + (step ? position : empty_row);
            misses -= (Lanes)(*(const Lanes *)(rows + next * stride) == 0);
        }
        const LanePair is_frequent = (LanePair)(misses <= (guint8)(count - min_count));
        if (is_frequent[0] | is_frequent[1])
            return true;
    }
    return false;
}

bool next_occurrence_may_extend(const NextOccurrenceTable *table, const int *positions, int count,
                                int column, int min_count)
{
    return count > G_MAXUINT8 || (table->stride == OCCURRENCE_LANES
                                      ? has_frequent_successor(table, OCCURRENCE_LANES, positions,
                                                               count, column, min_count)
                                      : has_frequent_successor(table, table->stride, positions,
                                                               count, column, min_count));
}

void next_occurrence_count_remaining(const NextOccurrenceTable *table, const int *positions,
                                     int count, int *counts)
{
    memset(counts, 0, table->stride * sizeof *counts);
    for (int first = 0; first < count; first += G_MAXUINT8) {
        int end = MIN(count, first + G_MAXUINT8);
        for (int c = 0; c < table->stride; c += OCCURRENCE_LANES) {
            Lanes sums = {0};
            for (int i = first; i < end; i++)
                sums -= (Lanes)(*(const Lanes *)(next_occurrence_get_row(table, positions[i]) +
                                                 c) != 0);
            for (int lane = 0; lane < OCCURRENCE_LANES; lane++)
                counts[c + lane] += sums[lane];
        }
    }
}
