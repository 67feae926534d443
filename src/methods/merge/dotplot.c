#include "methods/merge/dotplot.h"

#include <stdlib.h>

#include "methods/simd.h"

enum {
    DIAGONALS = 32, /* that are counted at once */
    STACK_AOIS = 1024,
    BLOCK = G_MAXUINT16, /* rows that a lane can count */
};

/* Counts the dots on DIAGONALS neighbouring diagonals at once, and returns the highest count. */
ALWAYS_INLINE int count_dots(const Aoi *earlier, const Aoi *shifted, int end, int *restrict dots)
{
    int max_dots = 0;
    for (int first = 0; first < end; first += BLOCK) {
        Aoi counts[DIAGONALS] = {0};
        for (size_t y = first, stop = MIN(end, first + BLOCK); y < stop; y++) {
            UNROLL_VECTORS
            for (size_t lane = 0; lane < DIAGONALS; lane++)
                counts[lane] += shifted[y + lane] == earlier[y];
        }
        for (int lane = 0; lane < DIAGONALS; lane++) {
            dots[lane] += counts[lane];
            max_dots = MAX(max_dots, dots[lane]);
        }
    }
    return max_dots;
}

static inline bool is_better_diagonal(Diagonal a, Diagonal b)
{
    if (a.dots != b.dots)
        return a.dots > b.dots;
    return abs(a.offset) != abs(b.offset) ? abs(a.offset) < abs(b.offset) : a.offset < b.offset;
}

WIDEST_VECTORS static void search_diagonals(const Path *earlier, const Path *later, int offset,
                                            Diagonal *best)
{
    int first = MAX(0, -offset - (DIAGONALS - 1)),
        end = MIN(earlier->length, later->length - offset);
    if (end - first < MAX(best->dots, 1))
        return;
    int dots[DIAGONALS] = {0};
    int max_dots =
        count_dots(earlier->aois + first, later->aois + (first + offset), end - first, dots);
    for (int lane = 0; max_dots >= best->dots && lane < DIAGONALS; lane++) {
        Diagonal diagonal = {offset + lane, dots[lane]};
        if (diagonal.dots == max_dots && is_better_diagonal(diagonal, *best))
            *best = diagonal;
    }
}

Diagonal dotplot_find_best_diagonal(const Path *earlier, const Path *later, const Job *job)
{
    Diagonal best = {0};
    if (earlier->length == 0 || later->length == 0)
        return best;

    /* A margin that matches nothing lets the lanes run off both ends. */
    Aoi on_stack[STACK_AOIS];
    int size = later->length + 2 * DIAGONALS;
    g_autofree Aoi *on_heap = size > STACK_AOIS ? g_new(Aoi, size) : NULL;
    Path padded = {(on_heap ? on_heap : on_stack) + DIAGONALS, later->length};
    memcpy(padded.aois, later->aois, later->length * sizeof(Aoi));
    for (int i = 0; i < DIAGONALS; i++)
        padded.aois[-1 - i] = padded.aois[later->length + i] = AOI_NONE;

    /* From the middle out, so that the corners are too short to be worth counting. */
    for (int offset = 0; offset < MAX(later->length, earlier->length); offset += DIAGONALS) {
        if (size > STACK_AOIS && job_is_cancelled(job))
            break;
        search_diagonals(earlier, &padded, offset, &best);
        search_diagonals(earlier, &padded, -offset - DIAGONALS, &best);
    }
    return best;
}

Alignment dotplot_slide(const Path *earlier, const Path *later, Diagonal diagonal)
{
    int offset = diagonal.offset;
    Alignment alignment = {g_new(AlignmentColumn, earlier->length + later->length + 1), 0};
    for (int y = MIN(0, -offset); y < MAX(earlier->length, later->length - offset); y++) {
        int x = y + offset;
        alignment.columns[alignment.length++] = (AlignmentColumn){
            y >= 0 && y < earlier->length ? y : ALIGNMENT_GAP,
            x >= 0 && x < later->length ? x : ALIGNMENT_GAP,
        };
    }
    return alignment;
}

bool dotplot_has_diagonal(const Path *earlier, const Path *later, const Path *dots)
{
    for (int offset = -earlier->length; offset <= later->length; offset++) {
        g_auto(Alignment) alignment = dotplot_slide(earlier, later, (Diagonal){offset});
        g_auto(Path) matches = alignment_get_matches(&alignment, earlier, later);
        if (path_compare(&matches, dots) == 0)
            return true;
    }
    return false;
}

Alignment dotplot_align(const Path *earlier, const Path *later, const Job *job)
{
    return dotplot_slide(earlier, later, dotplot_find_best_diagonal(earlier, later, job));
}

double dotplot_compute_distance(const void *context G_GNUC_UNUSED, const Path *earlier,
                                const Path *later, const Job *job)
{
    return -dotplot_find_best_diagonal(earlier, later, job).dots;
}

const MergeRule dotplot_rule = DOTPLOT_RULE;

bool find_dotplot_common(const CommonQuery *query, Job *job, CommonPath *result, GError **error)
{
    return common_find_by_merging(query->set, &dotplot_rule, job, result, error);
}
