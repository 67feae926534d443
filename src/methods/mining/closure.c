#include "methods/mining/closure.h"

#include "methods/simd.h"

enum {
    MAX_REVERSED_TABLE_BYTES = 8 << 20, /* a larger one is slower than scanning */
    MAX_MASKS = G_MAXUINT8,             /* so that a byte can sum a lane over all of them */
};

/* A byte for each of 16 columns of the next-occurrence table. */
typedef guint8 AoiMask __attribute__((vector_size(OCCURRENCE_LANES), aligned(1), may_alias));
typedef guint64 MaskWords __attribute__((vector_size(OCCURRENCE_LANES)));

/* An AoI that could go just before the pattern's slot-th. */
typedef struct Insertion {
    int slot;
    Aoi aoi;
} Insertion;

static NextOccurrenceTable *create_reversed_table(const Projector *projector)
{
    const PathSet *set = projector->set;
    if (!projector->table ||
        (gint64)projector->starts[set->count] * projector->table->stride > MAX_REVERSED_TABLE_BYTES)
        return NULL;
    Path *paths = g_new(Path, set->count);
    for (int i = 0; i < set->count; i++) {
        paths[i] = path_copy(&set->paths[i]);
        for (int at = 0; at < paths[i].length; at++)
            paths[i].aois[at] = set->paths[i].aois[paths[i].length - 1 - at];
    }
    NextOccurrenceTable *table =
        next_occurrence_table_new(&(PathSet){paths, set->count, set->aoi_count, false}, 0, NULL);
    paths_free(paths, set->count);
    return table;
}

static guint8 *create_scan_limits(const NextOccurrenceTable *table, int position_count)
{
    guint8 *limits = g_new0(guint8, position_count);
    for (int position = 0; position < position_count; position++)
        for (int column = 0; column < table->columns; column++) {
            const guint8 step = next_occurrence_get_row(table, position)[column];
            limits[position] = MAX(limits[position], step ? step : G_MAXUINT8);
        }
    return limits;
}

void closure_init(Closure *closure, const Projector *projector)
{
    const PathSet *set = projector->set;
    int longest = path_set_get_max_length(set);
    *closure = (Closure){
        .prefix_ends = g_new(int, projector->starts[set->count]),
        .reversed_table = create_reversed_table(projector),
        .latest = g_new(int, longest),
        .listed = g_new0(bool, set->aoi_count),
    };
    if (closure->reversed_table && !projector->has_far_steps) {
        closure->mask_count = projector->table->stride / OCCURRENCE_LANES;
        closure->scan_limits = create_scan_limits(projector->table, projector->starts[set->count]);
    }
}

void closure_clear(Closure *closure)
{
    g_free(closure->prefix_ends);
    g_free(closure->scan_limits);
    next_occurrence_table_free(closure->reversed_table);
    g_free(closure->latest);
    g_free(closure->insertions);
    g_free(closure->listed);
}

/* The offset after the AoI's first visit from `from` up to `end`, or 0. */
static inline int find_offset_after_visit(Projector *projector, Aoi aoi, int from, int end)
{
    if (projector->table) {
        int after = next_occurrence_find(projector->table, from, aoi);
        return after & -(after <= end);
    }
    int at = from;
    while (at < end && projector->text[at] != aoi)
        at++;
    projector->work += at - from;
    return at < end ? at + 1 : 0;
}

void closure_record_prefix(Closure *closure, const Projector *projector, int length,
                           ProjectedDatabase projection)
{
    if (!closure->reversed_table)
        return; /* in a large text, recording misses the cache and recomputing is faster */
    for (int i = 0; i < projection.count; i++) {
        const int offset = projector->offsets[projection.first + i];
        closure->prefix_ends[projector->starts[projector->owner[offset]] + length] = offset;
    }
}

/* What fits in slot s lies from earliest[s] up to latest[s], for s from `first_slot`. `bounds`
 * holds the starts of the path and of the next. */
static void find_periods(Closure *closure, Projector *projector, const Path *pattern,
                         int first_slot, const int *bounds, int end)
{
    int *latest = closure->latest;
    if (closure->reversed_table) {
        closure->earliest = closure->prefix_ends + bounds[0];
        const NextOccurrenceTable table = *closure->reversed_table;
        const int offset_sum = bounds[0] + bounds[1] - 1; /* of an offset and its reverse */
        for (int slot = pattern->length - 1, at = offset_sum - end; slot >= first_slot; slot--) {
            at = next_occurrence_find(&table, at, pattern->aois[slot]);
            latest[slot] = offset_sum - at;
        }
        return;
    }
    closure->earliest = closure->prefix_ends;
    for (int slot = 0, at = bounds[0]; slot < pattern->length; slot++) {
        closure->earliest[slot] = at;
        at = find_offset_after_visit(projector, pattern->aois[slot], at, end);
    }
    for (int slot = pattern->length - 1; slot >= first_slot; slot--) {
        while (projector->text[--end] != pattern->aois[slot])
            ;
        latest[slot] = end;
    }
}

static int list_insertions(Closure *closure, Projector *projector, int slots)
{
    int count = 0;
    for (int slot = 0; slot < slots; slot++) {
        int first = count, at = closure->earliest[slot];
        int remaining = MIN(closure->latest[slot] - at, projector->set->aoi_count);
        if (count + remaining > closure->capacity) {
            closure->capacity = 2 * (count + remaining);
            closure->insertions = g_renew(Insertion, closure->insertions, closure->capacity);
        }
        for (; at < closure->latest[slot] && count - first < remaining; at++) {
            Aoi aoi = projector->text[at];
            closure->insertions[count] = (Insertion){slot, aoi};
            count += !closure->listed[aoi];
            closure->listed[aoi] = true;
        }
        for (int i = first; i < count; i++)
            closure->listed[closure->insertions[i].aoi] = false;
        projector->work += at - closure->earliest[slot];
    }
    return count;
}

static int filter_insertions(Closure *closure, Projector *projector, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        Insertion insertion = closure->insertions[i];
        closure->insertions[kept] = insertion;
        kept += 0 != find_offset_after_visit(projector, insertion.aoi,
                                             closure->earliest[insertion.slot],
                                             closure->latest[insertion.slot]);
    }
    projector->work += count;
    return kept;
}

static bool check_by_list(Closure *closure, Projector *projector, const Path *pattern,
                          ProjectedDatabase projection, bool early)
{
    int count = 0, first_slot = 0;
    for (int i = 0; i < projection.count; i++) {
        int offset = projector->offsets[projection.first + i];
        const int *bounds = &projector->starts[projector->owner[offset]];
        int end = early ? offset : bounds[1] - 1;
        find_periods(closure, projector, pattern, first_slot, bounds, end);
        projector->work += pattern->length + end - closure->latest[first_slot];
        count = i == 0 ? list_insertions(closure, projector, pattern->length)
                       : filter_insertions(closure, projector, count);
        if (count == 0)
            return false;
        first_slot = closure->insertions[0].slot;
    }
    return true;
}

static inline int sum_lanes(AoiMask counts)
{
    const guint64 even_bytes = 0x00ff00ff00ff00ff;
    const MaskWords pairs =
        ((MaskWords)counts & even_bytes) + ((MaskWords)counts >> 8 & even_bytes);
    return (int)((pairs[0] + pairs[1]) * 0x0001000100010001 >> 48);
}

static inline bool is_mask_empty(AoiMask mask)
{
    return !(((MaskWords)mask)[0] | ((MaskWords)mask)[1]);
}

/* The same check for a table without far steps. A slot's insertions are `width` masks, in which 1
 * marks an AoI that fits in every path so far. It charges the same work, since that decides where a
 * list is cut. */
ALWAYS_INLINE bool check_by_masks(const Closure *closure, Projector *projector, const Path *pattern,
                                  ProjectedDatabase projection, bool early, int width)
{
    const ptrdiff_t slots = pattern->length, stride = (ptrdiff_t)width * OCCURRENCE_LANES;
    const guint8 *reversed_steps = closure->reversed_table->steps;
    const AoiMask *rows = (const AoiMask *)projector->table->steps;
    const Aoi *aois = pattern->aois;
    AoiMask masks[MAX_MASKS];
    memset(masks, 1, slots * stride);
    gint64 work = 0;
    int count = slots;
    for (int i = 0, first_mask = 0; i < projection.count && count > 0; i++) {
        const int offset = projector->offsets[projection.first + i];
        const int *bounds = &projector->starts[projector->owner[offset]];
        const int *earliest = closure->prefix_ends + bounds[0];
        const int offset_sum = bounds[0] + bounds[1] - 1;
        const ptrdiff_t start = early ? offset_sum - offset : bounds[0];
        while (is_mask_empty(masks[first_mask]))
            first_mask++;
        AoiMask counts = {0};
        ptrdiff_t at = start;
        for (ptrdiff_t slot = slots - 1; slot >= first_mask / width; slot--) {
            at += reversed_steps[at * stride + aois[slot]];
            const ptrdiff_t from = earliest[slot];
            const guint8 length = offset_sum - from - at;
            for (int m = 0; m < width; m++)
                counts += masks[slot * width + m] &= (AoiMask)(rows[from * width + m] - 1 < length);
            if (G_UNLIKELY(i == 0))
                work += MIN(length, closure->scan_limits[from]);
        }
        work += slots + at - start + (i > 0 ? count : 0);
        count = sum_lanes(counts);
    }
    projector->work += work;
    return count > 0;
}

WIDEST_VECTORS static bool check_by_one_mask(const Closure *closure, Projector *projector,
                                             const Path *pattern, ProjectedDatabase projection,
                                             bool early)
{
    return check_by_masks(closure, projector, pattern, projection, early, 1);
}

bool closure_can_insert(Closure *closure, Projector *projector, const Path *pattern,
                        ProjectedDatabase projection, bool early)
{
    const int width = closure->mask_count;
    if (width == 0 || pattern->length * width > MAX_MASKS)
        return check_by_list(closure, projector, pattern, projection, early);
    return width == 1 ? check_by_one_mask(closure, projector, pattern, projection, early)
                      : check_by_masks(closure, projector, pattern, projection, early, width);
}

/* Patterns of one support are in dictionary order, so a range of them is a node of a trie. */
typedef struct {
    PatternList sorted;
    bool *absorbed; /* by a pattern's start, which sorting leaves alone */
    Path whole;
    int work;
} ClosedPatternFilter;

static Aoi get_pattern_aoi(const ClosedPatternFilter *filter, int index, int depth)
{
    return filter->sorted.aois[filter->sorted.patterns[index].start + depth];
}

static int find_branch_end(ClosedPatternFilter *filter, int low, int high, int depth)
{
    Aoi aoi = get_pattern_aoi(filter, low++, depth);
    for (; low < high; filter->work += 4) {
        int middle = low + (high - low) / 2;
        if (get_pattern_aoi(filter, middle, depth) == aoi)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The range's first `depth` AoIs have been found in the whole, before `from`. */
static void mark_subpatterns(ClosedPatternFilter *filter, int low, int high, int depth, int from)
{
    const Pattern *shortest = &filter->sorted.patterns[low];
    if (shortest->length == depth) {
        filter->absorbed[shortest->start] |= depth < filter->whole.length;
        low++;
    }
    while (low < high && from < filter->whole.length) {
        int end = find_branch_end(filter, low, high, depth), at = from;
        while (at < filter->whole.length &&
               filter->whole.aois[at] != get_pattern_aoi(filter, low, depth))
            at++;
        filter->work += 4 + at - from;
        if (at < filter->whole.length)
            mark_subpatterns(filter, low, end, depth + 1, at + 1);
        low = end;
    }
}

bool closure_filter(PatternList *list, bool (*should_continue)(void *context, int work),
                    void *context)
{
    g_autofree bool *absorbed = g_new0(bool, list->aoi_count);
    ClosedPatternFilter filter = {.sorted = *list, .absorbed = absorbed};
    filter.sorted.patterns = g_memdup2(list->patterns, list->count * sizeof(Pattern));
    patterns_sort(&filter.sorted, PATTERNS_BY_SUPPORT);
    g_autofree Pattern *sorted = filter.sorted.patterns;

    for (int i = 0, low = 0, high = 0; i < list->count; i++) {
        if (i == high)
            for (low = i; high < list->count && sorted[high].support == sorted[low].support;)
                high++;
        if (absorbed[sorted[i].start])
            continue;
        filter.whole = patterns_get_path(&filter.sorted, i);
        filter.work = 0;
        mark_subpatterns(&filter, low, high, 0, 0);
        if (!should_continue(context, filter.work))
            return false;
    }

    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (!absorbed[list->patterns[i].start])
            list->patterns[kept++] = list->patterns[i];
    list->count = kept;
    return true;
}
