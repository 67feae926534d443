#include "support/support.h"

#include "methods/common_path/held_out.h"
#include "methods/median/median.h"

static int compute_naive_distance(const Path *a, const Path *b)
{
    g_autofree int *row = g_new0(int, b->length + 1);
    for (int j = 0; j <= b->length; j++)
        row[j] = j;
    for (int i = 1; i <= a->length; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= b->length; j++) {
            const int replaced = diagonal + (a->aois[i - 1] != b->aois[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[b->length];
}

static double compute_naive_similarity(const Path *path, const PathSet *set)
{
    double sum = 0;
    for (const Path *other = set->paths; other < set->paths + set->count; other++)
        sum += 1 - compute_naive_distance(path, other) / MAX(MAX(path->length, other->length), 1.0);
    return sum / set->count;
}

static GArray *list_all_edits(const Path *path, int aoi_count)
{
    GArray *edits = g_array_new(false, false, sizeof(PathEdit));
    for (EditKind kind = 0; kind < EDIT_KIND_COUNT; kind++)
        for (int position = 0; position < path->length + (kind == EDIT_INSERT); position++)
            for (int aoi = 0; aoi < (kind == EDIT_DELETE ? 1 : aoi_count); aoi++)
                g_array_append_vals(edits, &(PathEdit){kind, position, aoi}, 1);
    return edits;
}

static bool has_repeat(const Path *path)
{
    g_auto(Path) collapsed = path_copy(path);
    path_collapse(&collapsed);
    return collapsed.length < path->length;
}

static void assert_gains_are_exact(const PathSet *set, const Path *path, int edit_stride)
{
    g_autoptr(EditScorer) scorer = edit_scorer_new(set, NULL);
    double similarity;
    assert_true(edit_scorer_run(scorer, &set->paths[0], NULL, &similarity, NULL));
    assert_true(edit_scorer_run(scorer, path, NULL, &similarity, NULL));
    assert_near(similarity, compute_naive_similarity(path, set), 1e-12);
    g_autoptr(GArray) edits = list_all_edits(path, set->aoi_count);
    g_autofree double *gains = g_new(double, set->aoi_count);
    for (guint i = 0; i < edits->len; i += edit_stride) {
        const PathEdit edit = g_array_index(edits, PathEdit, i);
        g_auto(Path) edited = path_apply_edit(path, edit);
        edit_scorer_get_gains(scorer, edit.kind, edit.position, gains);
        assert_near(gains[edit.aoi], compute_mean_similarity(&edited, set, NULL) - similarity,
                    1e-12);
    }
}

TEST(every_gain_is_that_of_making_the_edit)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 240; round++) {
        /* Some scanpaths cross one or two word boundaries. */
        const int max_length = round % 12 == 0 ? 200 : round % 4 == 0 ? 70 : 12;
        const PathSet set = create_random_set(random, 1 + round % 7, max_length == 70 ? 60 : 0,
                                              max_length, 2 + round % 5, round % 2);
        assert_gains_are_exact(
            &set, create_random_path(random, 0, MIN(max_length, 140), set.aoi_count, false), 1);
    }
}

TEST(gains_are_exact_with_many_aois)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 8; round++) {
        const PathSet set =
            create_random_set(random, 3 + round % 3, 40, round % 2 ? 60 : 140, 90, true);
        assert_gains_are_exact(&set, create_random_path(random, 30, 70, set.aoi_count, false), 7);
    }
}

/* Makes the best valid edit, the first by name of equals; false if none gains. */
static bool take_naive_step(Path *path, const PathSet *set, int max_length)
{
    g_autoptr(GArray) edits = list_all_edits(path, set->aoi_count);
    double best_similarity = compute_naive_similarity(path, set);
    Path best = {0};
    for (guint i = 0; i < edits->len; i++) {
        g_auto(Path) edited = path_apply_edit(path, g_array_index(edits, PathEdit, i));
        const double gain = compute_naive_similarity(&edited, set) - best_similarity;
        if (edited.length <= max_length && !(set->collapsed && has_repeat(&edited)) &&
            (gain > 1e-10 || (best.aois && gain > -1e-10 && path_compare(&edited, &best) < 0))) {
            path_clear(&best);
            best = path_copy(&edited);
            best_similarity += gain;
        }
    }
    if (!best.aois)
        return false;
    path_clear(path);
    *path = best;
    return true;
}

static int compare_by_similarity(const void *a, const void *b, void *set)
{
    const double difference = compute_naive_similarity(b, set) - compute_naive_similarity(a, set);
    return difference > 1e-10 ? 1 : difference < -1e-10 ? -1 : path_compare(a, b);
}

/* Steepest ascent from the three best medoids. */
static double run_baseline_search(PathSet set)
{
    g_autofree Path *medoids = g_memdup2(set.paths, set.count * sizeof(Path));
    g_qsort_with_data(medoids, set.count, sizeof(Path), compare_by_similarity, &set);
    double best = 0;
    for (int start = 0; start < MIN(set.count, 3); start++) {
        g_auto(Path) path = path_copy(&medoids[start]);
        while (take_naive_step(&path, &set, G_MAXINT))
            continue;
        const double similarity = compute_naive_similarity(&path, &set);
        best = MAX(best, similarity);
    }
    return best;
}

TEST(the_search_is_never_below_the_baseline_and_sometimes_above)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int better_count = 0;
    for (int round = 0; round < 60; round++) {
        const PathSet set = create_random_set(random, 1 + round % 9, 1, 14, 4, round % 3);
        g_auto(CommonPath) found = {0};
        assert_true(find_median_common(&(CommonQuery){.set = &set}, NULL, &found, NULL));
        const double gain = compute_naive_similarity(&found.path, &set) - run_baseline_search(set);
        assert_true(gain > -1e-9);
        better_count += gain > 1e-9;
    }
    assert_true(better_count >= 3);
}

static void assert_step_follows(const MedianStep *previous, const MedianStep *step)
{
    g_auto(Path) path = path_copy(&previous->path);
    for (int i = 0; i < step->edit_count; i++) {
        g_auto(Path) before = path;
        path = path_apply_edit(&before, step->edits[i]);
    }
    assert_int_equal(path_compare(&path, &step->path), 0);
    assert_true(step->similarity > previous->similarity);

    g_auto(Alignment) alignment = align_edits(previous->path.length, step->edits, step->edit_count);
    g_auto(Path) matches = alignment_get_matches(&alignment, &previous->path, &step->path);
    assert_in_range(alignment.length - matches.length, 1, step->edit_count);
}

TEST(any_budget_gives_valid_steps_to_a_local_optimum)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    int batch_count = 0;
    for (int round = 0; round < 40; round++) {
        const PathSet set = create_random_set(random, 8, 20, 40, 5, round % 3);
        const CommonQuery query = {.set = &set,
                                   .effort = round % 2 ? 1 : 1e-6,
                                   .max_length = round % 5 ? 1000 : 1 + round / 2};
        g_auto(MedianTrace) trace = {0};
        assert_true(median_find(&query, NULL, &trace, NULL));
        for (const MedianStep *step = trace.steps; step < trace.steps + trace.step_count; step++) {
            assert_near(step->similarity, compute_naive_similarity(&step->path, &set), 1e-12);
            assert_true(step->path.length <= query.max_length);
            assert_false(set.collapsed && has_repeat(&step->path));
            if (step > trace.steps)
                assert_step_follows(step - 1, step);
            batch_count += step->edit_count > 2;
        }
        g_auto(Path) median = path_copy(&median_trace_get_last(&trace)->path);
        assert_false(take_naive_step(&median, &set, query.max_length));
    }
    assert_true(batch_count > 0);
}

TEST(load_order_and_threads_change_nothing)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int round = 0; round < 40; round++) {
        const PathSet set = create_random_set(random, 5, 3, 12, 3, true);
        const CommonQuery query = {.set = &set};
        g_autofree CommonQuery *reordered = common_query_select(&query, (int[]){4, 2, 0, 3, 1}, 5);
        g_auto(CommonPath) first = {0}, second = {0};
        assert_true(find_median_common(&query, NULL, &first, NULL));
        assert_true(find_median_common(reordered, &(Job){.threads = 3}, &second, NULL));
        assert_int_equal(path_compare(&first.path, &second.path), 0);
    }
}

TEST(the_command_finds_a_route_that_nobody_took)
{
    const char *study = "add P XBCDE; add Q AYCDE; add R ABZDE; add S ABCWE";
    const json_t *result = run_json("%s; median", study);
    assert_string_equal(get_text(result, "common"), "[A,B,C,D,E]");
    assert_near(get_number(result, "similarity"), 0.8, 1e-9);
    assert_int_equal(get_number(result, "support"), 0);
    assert_int_equal(get_number(run_json("%s; median --length 3", study), "length"), 3);
    assert_string_equal(get_text(run_json("%s; compare", study), "methods.6.common"),
                        "[A,B,C,D,E]");
    assert_contains(run_text("%s; median", study), "contained in 0 of them");
}

TEST(the_screen_steps_through_the_edits)
{
    assert_contains(run_screen("sample\nmedian"), "Step 3: delete B at 1");
    assert_contains(run_screen("sample\nmedian\nprev"), "Step 2: change E to A at 3");
    assert_contains(run_screen("sample\nmedian\ngoto 1"), "Step 1: start from S9");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_gain_is_that_of_making_the_edit),
        cmocka_unit_test(gains_are_exact_with_many_aois),
        cmocka_unit_test(the_search_is_never_below_the_baseline_and_sometimes_above),
        cmocka_unit_test(any_budget_gives_valid_steps_to_a_local_optimum),
        cmocka_unit_test(load_order_and_threads_change_nothing),
        cmocka_unit_test(the_command_finds_a_route_that_nobody_took),
        cmocka_unit_test(the_screen_steps_through_the_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
