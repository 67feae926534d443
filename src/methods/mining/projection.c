#include "methods/mining/projection.h"

#include <stdlib.h>
#include <string.h>

#include "methods/simd.h"

enum {
    TABLE_AOIS = 128,
    TABLE_BYTES = 256 << 20,
};

/* One AoI's part in a scan. All zero between scans. */
typedef struct SupportCounter {
    int support, count;
    int seen_in; /* the last path that had it, plus one */
    int *fill;
} SupportCounter;

void projector_init(Projector *projector, const PathSet *set, int max_gap)
{
    int *starts = g_new0(int, set->count + 1);
    for (int i = 0; i < set->count; i++)
        starts[i + 1] = starts[i] + set->paths[i].length + 1;
    int size = starts[set->count];
    *projector = (Projector){
        .set = set,
        .max_gap = max_gap >= path_set_get_max_length(set) ? MINE_ANY : max_gap,
        .has_far_steps = path_set_get_max_length(set) >= OCCURRENCE_FAR,
        .text = g_new(Aoi, size),
        .owner = g_new(int, size),
        .starts = starts,
        .hits = g_new(int, size),
        .counters = g_new0(SupportCounter, set->aoi_count),
    };
    for (int i = 0; i < set->count; i++)
        for (int at = 0; at <= set->paths[i].length; at++) {
            bool inside = at < set->paths[i].length;
            projector->text[starts[i] + at] = inside ? set->paths[i].aois[at] : AOI_NONE;
            projector->owner[starts[i] + at] = i;
        }
    if (projector->max_gap == MINE_ANY && set->aoi_count <= TABLE_AOIS &&
        (gint64)size * set->aoi_count <= TABLE_BYTES)
        projector->table = next_occurrence_table_new(set, 0, NULL);
}

void projector_clear(Projector *projector)
{
    g_free(projector->text);
    g_free(projector->owner);
    g_free(projector->starts);
    next_occurrence_table_free(projector->table);
    g_free(projector->offsets);
    g_free(projector->children);
    g_free(projector->hits);
    g_free(projector->counters);
}

/* Leaves one spare element on top, so that writing one needs no branch. */
static ProjectedDatabase *push_child(Projector *projector, Aoi aoi, int support, int count)
{
    if (projector->offset_count + count >= projector->offset_capacity) {
        projector->offset_capacity =
            (int)MIN(2LL * (projector->offset_count + count + 1), G_MAXINT);
        projector->offsets = g_renew(int, projector->offsets, projector->offset_capacity);
    }
    if (projector->child_count == projector->child_capacity) {
        projector->child_capacity = 2 * projector->child_capacity + 64;
        projector->children =
            g_renew(ProjectedDatabase, projector->children, projector->child_capacity);
    }
    ProjectedDatabase *child = &projector->children[projector->child_count++];
    *child = (ProjectedDatabase){aoi, support, projector->offset_count, count};
    projector->offset_count += count;
    return child;
}

ProjectedDatabase projector_start(Projector *projector)
{
    int count = projector->set->count;
    projector->offset_count = projector->child_count = 0;
    ProjectedDatabase root = *push_child(projector, AOI_NONE, count, count);
    memcpy(projector->offsets, projector->starts, count * sizeof(int));
    return root;
}

/* Writes the offset after the AoI's next visit, for each offset that has one. */
ALWAYS_INLINE void advance_offsets(const NextOccurrenceTable *table, int aoi, const int *offsets,
                                   int count, bool has_far_steps, int *fill)
{
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        const int step = next_occurrence_get_row(table, offsets[i])[aoi];
        *fill = has_far_steps ? next_occurrence_find(table, offsets[i], aoi) : offsets[i] + step;
        fill += step != 0;
    }
}

static void extend_by_table(Projector *projector, ProjectedDatabase parent, int min_support)
{
    const NextOccurrenceTable table = *projector->table; /* a copy stays in registers */
    int supports[TABLE_AOIS];
    next_occurrence_count_remaining(projector->table, projector->offsets + parent.first,
                                    parent.count, supports);
    projector->work += (gint64)parent.count * table.stride / OCCURRENCE_LANES;

    for (int aoi = 0; aoi < table.columns; aoi++) {
        if (supports[aoi] < min_support)
            continue;
        int first = push_child(projector, aoi, supports[aoi], supports[aoi])->first;
        int *fill = projector->offsets + first;
        const int *offsets = projector->offsets + parent.first;
        if (projector->has_far_steps)
            advance_offsets(&table, aoi, offsets, parent.count, true, fill);
        else
            advance_offsets(&table, aoi, offsets, parent.count, false, fill);
        projector->work += parent.count;
    }
}

/* Counts the visits that could come next, and lists them in `hits`. */
static int count_next_visits(Projector *projector, ProjectedDatabase parent)
{
    bool every = projector->max_gap != MINE_ANY;
    int gap = parent.aoi == AOI_NONE ? MINE_ANY : projector->max_gap;
    int hits = 0, at = 0;
    for (int i = 0; i < parent.count; i++) {
        int offset = projector->offsets[parent.first + i];
        int path = projector->owner[offset] + 1;
        int from = MAX(at, offset);
        for (at = from; at - offset <= gap && projector->text[at] != AOI_NONE; at++) {
            SupportCounter *counter = &projector->counters[projector->text[at]];
            bool earliest = counter->seen_in != path;
            counter->seen_in = path;
            counter->support += earliest;
            counter->count += earliest | every;
            projector->hits[hits] = at;
            hits += earliest | every;
        }
        projector->work += 4 + at - from;
    }
    return hits;
}

static int compare_by_aoi(const void *a, const void *b)
{
    return ((const ProjectedDatabase *)a)->aoi - ((const ProjectedDatabase *)b)->aoi;
}

static void extend_by_scan(Projector *projector, ProjectedDatabase parent, int min_support)
{
    int hits = count_next_visits(projector, parent);
    int first_child = projector->child_count;
    for (int i = 0; i < hits; i++) {
        Aoi aoi = projector->text[projector->hits[i]];
        SupportCounter counter = projector->counters[aoi];
        projector->counters[aoi] = (SupportCounter){0};
        if (counter.support >= min_support)
            push_child(projector, aoi, counter.support, counter.count);
    }
    ProjectedDatabase *children = projector->children + first_child;
    int count = projector->child_count - first_child;
    if (count == 0)
        return;
    qsort(children, count, sizeof *children, compare_by_aoi);

    for (int i = 0; i < count; i++)
        projector->counters[children[i].aoi].fill = projector->offsets + children[i].first;
    for (int i = 0; i < hits; i++) {
        SupportCounter *counter = &projector->counters[projector->text[projector->hits[i]]];
        if (counter->fill)
            *counter->fill++ = projector->hits[i] + 1;
    }
    for (int i = 0; i < count; i++)
        projector->counters[children[i].aoi].fill = NULL;
    projector->work += 2LL * hits;
}

void projector_extend(Projector *projector, ProjectedDatabase parent, int min_support)
{
    if (projector->table)
        extend_by_table(projector, parent, min_support);
    else
        extend_by_scan(projector, parent, min_support);
}

int projector_get_max_suffix_length(const Projector *projector, ProjectedDatabase projection)
{
    int longest = 0;
    for (int i = 0; i < projection.count; i++) {
        int offset = projector->offsets[projection.first + i];
        longest = MAX(longest, projector->starts[projector->owner[offset] + 1] - 1 - offset);
    }
    return longest;
}
