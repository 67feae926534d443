#include "study/offsets.h"

#include "base/error.h"
#include "study/selection.h"

static void shift_trial(Study *study, int trial, Point shift)
{
    Point *offset = &study_edit_trial_state(study, trial)->offset;
    *offset = (Point){offset->x + shift.x, offset->y + shift.y};
}

static bool has_pixel_coordinates(const Study *study, const TrialIndexEntry *entry)
{
    return entry->has_coordinates && (!entry->source->normalised || study_get_screen(study).x > 0);
}

static bool set_no_pixels_error(GError **error)
{
    return set_error(error,
                     "An offset is in pixels, and these scanpaths have no coordinates in pixels. "
                     "If theirs are shares of the screen, type `set screen WxH`.");
}

bool study_add_offset(Study *study, const bool *trials, Point shift, int *moved_count,
                      GError **error)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    *moved_count = 0;
    for (int i = 0; i < trial_index->count; i++) {
        if (trials[i] && has_pixel_coordinates(study, &trial_index->entries[i])) {
            shift_trial(study, i, shift);
            ++*moved_count;
        }
    }
    return *moved_count > 0 || set_no_pixels_error(error);
}

static int compare_by_x(const void *first, const void *second)
{
    const Point *a = first, *b = second;
    return (a->x > b->x) - (a->x < b->x);
}

static int compare_by_y(const void *first, const void *second)
{
    const Point *a = first, *b = second;
    return (a->y > b->y) - (a->y < b->y);
}

static Point get_middle(const GArray *points)
{
    const Point low = g_array_index(points, Point, (points->len - 1) / 2);
    const Point high = g_array_index(points, Point, points->len / 2);
    return (Point){(low.x + high.x) / 2, (low.y + high.y) / 2};
}

/* Of each axis by itself. */
static Point compute_median_point(GArray *points)
{
    g_array_sort(points, compare_by_x);
    const double x = get_middle(points).x;
    g_array_sort(points, compare_by_y);
    return (Point){x, get_middle(points).y};
}

static void free_points(void *points)
{
    g_array_unref(points);
}

/* Participant -> GArray of Point. */
static GHashTable *collect_points_near(const Cohort *cohort, Point target, double radius)
{
    GHashTable *by_participant = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_points);
    for (const Scanpath *scanpath = cohort->scanpaths;
         scanpath < cohort->scanpaths + cohort->set.count; scanpath++) {
        void *participant = as_key(scanpath->participant);
        if (!g_hash_table_contains(by_participant, participant))
            g_hash_table_insert(by_participant, participant,
                                g_array_new(false, false, sizeof(Point)));
        GArray *points = g_hash_table_lookup(by_participant, participant);
        for (int i = 0; scanpath->fixations && i < scanpath->length; i++) {
            const Point point = {scanpath->fixations[i].x, scanpath->fixations[i].y};
            if (hypot(point.x - target.x, point.y - target.y) <= radius)
                g_array_append_val(points, point);
        }
    }
    return by_participant;
}

GArray *estimate_drifts(const Study *study, const char *stimulus, Point target, double radius,
                        Job *job, GError **error)
{
    const TrialIndex *trial_index = study_get_trial_index(study);
    g_autoptr(Study) everyone = study_copy(study);
    study_select_all(everyone);
    if (!study_set_stimulus(everyone, stimulus, error))
        return NULL;
    g_autoptr(CohortRef) cohort = cohort_derive(everyone, COHORT_EVERYONE, job, error);
    if (!cohort || (cohort->normalised && !set_no_pixels_error(error)))
        return NULL;
    g_autoptr(GHashTable) by_participant = collect_points_near(cohort, target, radius);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GArray *estimates = g_array_new(false, false, sizeof(DriftEstimate));
    for (int i = 0; i < trial_index->count; i++) {
        DriftEstimate estimate = {.participant = trial_index->entries[i].participant};
        if (!g_hash_table_add(seen, as_key(estimate.participant)))
            continue;
        GArray *points = g_hash_table_lookup(by_participant, estimate.participant);
        if (points && points->len > 0) {
            const Point median = compute_median_point(points);
            estimate.fixation_count = (int)points->len;
            estimate.shift = (Point){target.x - median.x, target.y - median.y};
        }
        g_array_append_val(estimates, estimate);
    }
    return estimates;
}

void study_correct_drifts(Study *study, const GArray *estimates)
{
    g_autoptr(GHashTable) shifts = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < estimates->len; i++) {
        DriftEstimate *estimate = &g_array_index(estimates, DriftEstimate, i);
        g_hash_table_insert(shifts, as_key(estimate->participant), &estimate->shift);
    }
    const TrialIndex *trial_index = study_get_trial_index(study);
    for (int i = 0; i < trial_index->count; i++) {
        const TrialIndexEntry *entry = &trial_index->entries[i];
        if (has_pixel_coordinates(study, entry))
            shift_trial(study, i, *(const Point *)g_hash_table_lookup(shifts, entry->participant));
    }
}
