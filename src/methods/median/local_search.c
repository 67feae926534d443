#include "methods/median/local_search.h"

#include <math.h>

#include "base/error.h"

enum {
    BATCH_SPACING = 6, /* positions between the edits of a batch, so that they seldom interact */
    WINDOW_RADIUS = 6, /* positions on each side of a perturbation's centre */
};

typedef struct {
    const LocalSearchOptions *options;
    EditScorer *scorer;
    Job *job;
    MedianTrace *trace;
    GError **error;
    double progress;
    bool has_failed;
} LocalSearch;

void median_trace_append(MedianTrace *trace, MedianStep step)
{
    trace->steps = g_renew(MedianStep, trace->steps, trace->step_count + 1);
    trace->steps[trace->step_count++] = step;
}

bool median_step_is_better(const MedianStep *a, const MedianStep *b)
{
    if (fabs(a->similarity - b->similarity) > SIMILARITY_TOLERANCE)
        return a->similarity > b->similarity;
    return path_compare(&a->path, &b->path) < 0;
}

static bool score_path(LocalSearch *search, const Path *path, double *similarity)
{
    job_continue(search->job, "Improving the median", search->progress);
    search->has_failed = search->has_failed || !edit_scorer_run(search->scorer, path, search->job,
                                                                similarity, search->error);
    return !search->has_failed;
}

static Aoi get_aoi(const Path *path, int position)
{
    return position >= 0 && position < path->length ? path->aois[position] : AOI_NONE;
}

/* For a path that has no adjacent repeat. */
static bool adds_repeat(const Path *path, PathEdit edit)
{
    const Aoi before = get_aoi(path, edit.position - 1);
    const Aoi after = get_aoi(path, edit.position + (edit.kind != EDIT_INSERT));
    return edit.kind == EDIT_DELETE ? before == after && before != AOI_NONE
                                    : edit.aoi == before || edit.aoi == after;
}

static bool is_better_edit(const Path *path, PathEdit a, PathEdit b)
{
    if (fabs(a.gain - b.gain) > SIMILARITY_TOLERANCE)
        return a.gain > b.gain;
    g_auto(Path) first = path_apply_edit(path, a), second = path_apply_edit(path, b);
    return path_compare(&first, &second) < 0;
}

static int compare_by_descending_gain(const void *a, const void *b)
{
    const double difference = ((const PathEdit *)b)->gain - ((const PathEdit *)a)->gain;
    return (difference > SIMILARITY_TOLERANCE) - (difference < -SIMILARITY_TOLERANCE);
}

/* The edits of the scored path that gain, and leave it within the maximum length and, if the set is
 * collapsed, without repeats. */
static GArray *list_gaining_edits(const LocalSearch *search, const Path *path)
{
    const PathSet *set = search->options->set;
    g_autofree double *gains = g_new(double, set->aoi_count + 1);
    GArray *edits = g_array_new(false, false, sizeof(PathEdit));
    for (EditKind kind = 0; kind < EDIT_KIND_COUNT; kind++) {
        if (path->length + EDIT_REPLACE - (int)kind > search->options->max_length)
            continue;
        for (int position = 0; position < path->length + (kind == EDIT_INSERT); position++) {
            const int old = get_aoi(path, position);
            edit_scorer_get_gains(search->scorer, kind, position, gains);
            for (int aoi = 0; aoi < (kind == EDIT_DELETE ? 1 : set->aoi_count); aoi++) {
                if (gains[aoi] <= SIMILARITY_TOLERANCE || (kind == EDIT_REPLACE && aoi == old))
                    continue;
                const PathEdit edit = {kind, position, kind == EDIT_DELETE ? old : aoi, gains[aoi]};
                if (!(set->collapsed && adds_repeat(path, edit)))
                    g_array_append_val(edits, edit);
            }
        }
    }
    return edits;
}

static PathEdit find_best_edit(const Path *path, const GArray *edits)
{
    PathEdit best = g_array_index(edits, PathEdit, 0);
    for (guint i = 1; i < edits->len; i++)
        if (is_better_edit(path, g_array_index(edits, PathEdit, i), best))
            best = g_array_index(edits, PathEdit, i);
    return best;
}

/* Scores the last step's path with the edits made, and appends it if it is more similar. */
static bool try_step(LocalSearch *search, const PathEdit *edits, int count)
{
    const MedianStep *last = median_trace_get_last(search->trace);
    MedianStep step = {path_copy(&last->path), .edit_count = count};
    for (int i = 0; i < count; i++) {
        g_auto(Path) previous = step.path;
        step.path = path_apply_edit(&previous, edits[i]);
    }
    if (step.path.length > search->options->max_length ||
        !score_path(search, &step.path, &step.similarity) ||
        step.similarity <= last->similarity + SIMILARITY_TOLERANCE / 2) {
        path_clear(&step.path);
        return false;
    }
    step.edits = g_memdup2(edits, count * sizeof *edits);
    median_trace_append(search->trace, step);
    return true;
}

static int compare_by_descending_position(const void *a, const void *b)
{
    return ((const PathEdit *)b)->position - ((const PathEdit *)a)->position;
}

/* Tries the best edits that lie apart, and then ever fewer of them. */
static bool try_batch(LocalSearch *search, GArray *edits)
{
    g_array_sort(edits, compare_by_descending_gain);
    g_autofree bool *is_blocked =
        g_new0(bool, median_trace_get_last(search->trace)->path.length + 2 * BATCH_SPACING);
    g_autofree PathEdit *spaced = g_new(PathEdit, edits->len);
    int count = 0;
    for (guint i = 0; i < edits->len; i++) {
        const PathEdit edit = g_array_index(edits, PathEdit, i);
        if (is_blocked[edit.position + BATCH_SPACING - 1])
            continue;
        memset(is_blocked + edit.position, true, 2 * BATCH_SPACING - 1);
        spaced[count++] = edit;
    }
    for (; count > 1; count /= 2) {
        g_autofree PathEdit *batch = g_memdup2(spaced, count * sizeof *spaced);
        qsort(batch, count, sizeof *batch, compare_by_descending_position);
        if (try_step(search, batch, count))
            return true;
    }
    return false;
}

static bool take_gaining_step(LocalSearch *search)
{
    const Path *path = &median_trace_get_last(search->trace)->path;
    g_autoptr(GArray) edits = list_gaining_edits(search, path);
    if (edits->len == 0)
        return false;
    const PathEdit best = find_best_edit(path, edits);
    return (search->options->batches_edits && try_batch(search, edits)) ||
           try_step(search, &best, 1);
}

static bool ascend_from_last_step(LocalSearch *search)
{
    MedianStep *start = &search->trace->steps[search->trace->step_count - 1];
    if (score_path(search, &start->path, &start->similarity))
        while (take_gaining_step(search))
            continue;
    return !search->has_failed;
}

bool run_local_search(const LocalSearchOptions *options, Job *job, MedianTrace *trace,
                      GError **error)
{
    g_autoptr(EditScorer) scorer = edit_scorer_new(options->set, error);
    return scorer && ascend_from_last_step(&(LocalSearch){options, scorer, job, trace, error});
}

/* Multiples of the golden ratio spread the windows of successive rounds evenly over the path. */
static Path perturb_path(const LocalSearchOptions *options, const Path *path, const Path *donor,
                         int round)
{
    const int centre = fmod(round * 0.6180339887, 1) * (path->length + 1);
    const int start = MAX(centre - WINDOW_RADIUS, 0),
              end = MIN(centre + WINDOW_RADIUS, path->length);
    const int donor_start = (gint64)start * donor->length / MAX(path->length, 1);
    const int donor_end = (gint64)end * donor->length / MAX(path->length, 1);
    const int kept_count = path->length - (end - start);
    const int count = MIN(donor_end - donor_start, options->max_length - kept_count);
    Path result = path_new(kept_count + count);
    for (int i = 0; i < kept_count + count; i++)
        result.aois[result.length++] = i < start           ? path->aois[i]
                                       : i < start + count ? donor->aois[donor_start + i - start]
                                                           : path->aois[end + i - start - count];
    if (options->set->collapsed)
        path_collapse(&result);
    return result;
}

bool run_iterated_search(const LocalSearchOptions *options, const Path *donors, int donor_count,
                         Job *job, MedianTrace *trace, GError **error)
{
    g_autoptr(EditScorer) scorer = edit_scorer_new(options->set, error);
    for (int round = 0; scorer && round < donor_count; round++) {
        const MedianStep *best = median_trace_get_last(trace);
        g_auto(MedianTrace) trial = {0};
        median_trace_append(
            &trial, (MedianStep){perturb_path(options, &best->path, &donors[round], round)});
        if (!ascend_from_last_step(
                &(LocalSearch){options, scorer, job, &trial, error, (double)round / donor_count}))
            return false;
        MedianStep step = {.similarity = median_trace_get_last(&trial)->similarity};
        if (step.similarity <= best->similarity + SIMILARITY_TOLERANCE)
            continue;
        const Path *found = &median_trace_get_last(&trial)->path;
        if (!(step.edits = find_edits(&best->path, found, job, &step.edit_count, error)))
            return false;
        step.path = path_copy(found);
        median_trace_append(trace, step);
    }
    return scorer != NULL;
}
