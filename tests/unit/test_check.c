/* The order and chance checks. */
#include "support/support.h"

#include "methods/common_path/path_shuffle.h"
#include "methods/common_path/permutation_tests.h"

static Path shuffle_path_after_first(const Path *path, bool collapsed, GRand *random)
{
    g_auto(ShuffledSet) shuffled = {0};
    assert_true(shuffle_set(&(PathSet){path, 1, 26, collapsed}, NULL, random, NULL, &shuffled));
    return path_copy(shuffled.set.paths);
}

static void assert_uniform_orders(Path (*shuffle)(const Path *, bool, GRand *), const char *text,
                                  int order_count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Path *original = parse_path(text);
    for (int round = 0; round < 500 * order_count; round++) {
        g_auto(Path) path = shuffle(original, true, random);
        path_collapse(&path);
        assert_int_equal(path.length, original->length);
        char *order = g_strdup(format_path(&path));
        const int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, order));
        g_hash_table_insert(counts, order, GINT_TO_POINTER(count + 1));
    }
    assert_int_equal(g_hash_table_size(counts), order_count);
    g_autoptr(GList) values = g_hash_table_get_values(counts);
    for (const GList *value = values; value; value = value->next)
        assert_in_range(GPOINTER_TO_INT(value->data), 430, 570);
}

TEST(shuffling_makes_every_order_without_repeats_equally_likely)
{
    /* AAABBC has ten such orders. Seven start with A. */
    assert_uniform_orders(shuffle_path, "ABABAC", 10);
    assert_uniform_orders(shuffle_path_after_first, "ABABAC", 7);
}

TEST(the_first_visit_stays_whole_when_repeats_are_kept)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 20; round++) {
        g_auto(Path) path = shuffle_path_after_first(parse_path("AAABCDE"), false, random);
        assert_true(g_str_has_prefix(format_path(&path), "AAA"));
    }
}

TEST(a_shuffled_visit_keeps_its_fixations)
{
    const Fixation fixations[] = {
        {.duration = 5}, {.duration = 10}, {.duration = 11}, {.duration = 20}};
    const Scanpath scanpath = {
        .length = 4, .hits = parse_path("CAAB")->aois, .fixations = fixations};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int reversed = 0;
    for (int round = 0; round < 20; round++) {
        g_auto(ShuffledSet) shuffled = {0};
        assert_true(shuffle_set(&(PathSet){parse_path("CAB"), 1, 3, true}, &scanpath, random, NULL,
                                &shuffled));
        const Scanpath copy = shuffled.scanpaths[0];
        assert_string_equal(format_path(shuffled.set.paths), copy.hits[1] ? "CBA" : "CAB");
        reversed += copy.hits[1];
        assert_int_equal(copy.fixations[0].duration, 5);
        assert_int_equal(copy.fixations[2].duration, copy.hits[1] ? 10 : 11);
    }
    assert_in_range(reversed, 1, 19);
}

TEST(the_order_check_sees_a_tie_that_order_breaks)
{
    const json_t *result = run_json("add P AB; add Q BA; check --rounds 40");
    assert_int_equal(get_number(result, "distinct"), 2);
    assert_in_range(get_number(result, "differing"), 10, 30);
    assert_int_equal(get_number(run_json("add P AB; add Q BA; check longest"), "distinct"), 1);
}

TEST(the_chance_check_tells_a_shared_route_from_none)
{
    const char *same = "add P ABCDEFG; add Q ABCDEFG; add R ABCDEFG";
    assert_near(get_number(run_json("%s; check --rounds 99", same), "p"), 0.01, 1e-12);
    assert_near(get_number(run_json("%s; check scs --rounds 19", same), "p"), 0.05, 1e-12);
    assert_near(get_number(run_json("add P ABCDEF; add Q FEDCBA; check"), "p"), 1, 0);
}

TEST(checks_follow_the_seed_and_not_the_threads)
{
    const char *one = get_text(run_json("sample; set threads 1; check"), "chance_lengths");
    assert_string_equal(one, get_text(run_json("sample; set threads 3; check"), "chance_lengths"));
    assert_string_not_equal(one,
                            get_text(run_json("sample; set seed 77; check"), "chance_lengths"));
}

TEST(only_small_sets_are_checked_unasked)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    PathSet small = create_random_set(random, 50, 30, 60, 12, true),
            large = create_random_set(random, 1000, 30, 60, 12, true);
    assert_int_equal(check_instant_rounds(&small, 20), 20);
    assert_int_equal(check_instant_rounds(&large, 20), 0);
}

TEST(check_takes_the_path_last_shown)
{
    static const char *const cases[][2] = {
        {"paths", "check emine"},
        {"longest --support 80; paths", "check longest --support 80"},
        {"longest; next; next", "check longest --support 80"},
        {"sta --support 70", "check sta --support 70"},
        {"compare emine longest --support 60; next", "check longest --support 60"},
        {"longest --support 80; emine", "check emine"},
        {"select S6 S8 S10; scs", "select S6 S8 S10; check scs"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(
            get_text(run_json("sample; %s; check --rounds 2", cases[i][0]), "common"),
            get_text(run_json("sample; %s --rounds 2", cases[i][1]), "common"));
    assert_contains(run_text("sample; longest --support 80; check --rounds 2"), "longest at 80%");
}

TEST(check_keeps_the_true_support_through_changes_to_the_study)
{
    const json_t *result = run_json("sample; longest --support 75; set seed 2; check --rounds 2");
    assert_string_equal(get_text(result, "method"), "longest");
    assert_int_equal(get_number(result, "percent"), 75);
    assert_contains(run_text("sample; sta --support 75; check --rounds 2"), "STA at 75%");
    assert_int_equal(get_number(run_json("sample; median --length 5; check --rounds 2"), "length"),
                     5);
}

/* Uniformly random paths that all start on AoI 0, as after a fixation cross. */
static PathSet create_null_set(GRand *random, int count)
{
    const PathSet set = create_random_set(random, count, 6, 12, 6, true);
    for (const Path *path = set.paths; path < set.paths + count; path++) {
        const Aoi first = path->aois[0];
        for (Aoi *aoi = path->aois; aoi < path->aois + path->length; aoi++)
            *aoi = *aoi == first ? 0 : *aoi == 0 ? first : *aoi;
    }
    return set;
}

static ChanceCheck run_chance_check(const CommonMethod *method, CommonQuery query, int rounds,
                                    guint32 seed)
{
    g_auto(CommonPath) found = {0};
    assert_true(common_find(method, &query, NULL, &found, NULL));
    ChanceCheck chance;
    assert_true(check_chance(&(PermutationTestSpec){method, query, &found.path, rounds, seed}, NULL,
                             &chance, NULL));
    return chance;
}

TEST(with_no_true_effect_about_one_study_in_twenty_is_rejected_at_most)
{
    enum {
        STUDIES = 100,
        MAX_REJECTIONS = 10
    }; /* 5 are expected; P(more than 10) is 0.01 */
    static const char *const methods[] = {"emine", "longest", "sta", "median"};
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(1);
        /* The test is valid at any budget, and a small one is quick under an emulator. */
        CommonMethod method = *common_method_find(methods[i]);
        method.shuffle_effort /= 100;
        int rejection_count = 0;
        for (int study = 0; study < STUDIES; study++) {
            const PathSet set = create_null_set(random, 8);
            const CommonQuery query = {.set = &set, .support = 50, .effort = 0.001};
            g_auto(ChanceCheck) chance = run_chance_check(&method, query, 19, study);
            rejection_count += chance.p <= 0.05;
        }
        assert_in_range(rejection_count, 0, MAX_REJECTIONS);
    }
}

/* A search that is too short to prove anything must fall as short on the real data as on a shuffle.
 */
TEST(unproven_searches_leave_p_valid)
{
    enum {
        STUDIES = 40,
        ROUNDS = 3,
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    CommonMethod limited = *common_method_find("longest");
    limited.shuffle_effort = 1e-6;
    int unproven_count = 0, shortfall_count = 0, rejection_count = 0;
    for (int study = 0; study < STUDIES; study++) {
        const PathSet set = create_random_set(random, 9, 30, 40, 4, true);
        g_auto(CommonPath) found = {0};
        g_auto(ChanceCheck) chance = {0};
        assert_true(
            common_find(&limited, &(CommonQuery){&set, .effort = 0.001}, NULL, &found, NULL));
        assert_true(
            check_chance(&(PermutationTestSpec){&limited, {&set}, &found.path, ROUNDS, study}, NULL,
                         &chance, NULL));
        unproven_count += chance.unproven;
        shortfall_count += chance.observed < found.path.length;
        rejection_count += chance.reached == 0;
    }
    assert_int_equal(unproven_count, STUDIES * ROUNDS);
    assert_in_range(shortfall_count, STUDIES / 4, STUDIES);
    assert_in_range(rejection_count, 0, STUDIES / (ROUNDS + 1));
}

TEST(a_route_that_is_too_long_to_prove_is_still_a_finding)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    PathSet set = create_random_set(random, 3, 200, 200, 4, true);
    Path copies[9];
    for (int p = 0; p < 9; p++)
        copies[p] = set.paths[p % 3];
    set = (PathSet){copies, 9, set.aoi_count, true};
    CommonMethod limited = *common_method_find("longest");
    limited.shuffle_effort = 1e-4;
    g_auto(ChanceCheck) chance =
        run_chance_check(&limited, (CommonQuery){&set, .effort = 1e-4}, 19, 1);
    assert_int_equal(chance.unproven, 19);
    assert_near(chance.p, 0.05, 1e-12);
}

TEST(paths_whose_length_ignores_order_are_checked_by_similarity)
{
    static const char *const methods[] = {"median", "sta", "walk"};
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        const json_t *result = run_json(
            "add P ABCDEFGH; add Q ABCDEFGH; add R ABCDEGH; check %s --rounds 19", methods[i]);
        assert_near(get_number(result, "p"), 0.05, 1e-12);
        assert_true(get_number(result, "chance_similarity") < get_number(result, "similarity"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shuffling_makes_every_order_without_repeats_equally_likely),
        cmocka_unit_test(the_first_visit_stays_whole_when_repeats_are_kept),
        cmocka_unit_test(a_shuffled_visit_keeps_its_fixations),
        cmocka_unit_test(the_order_check_sees_a_tie_that_order_breaks),
        cmocka_unit_test(the_chance_check_tells_a_shared_route_from_none),
        cmocka_unit_test(checks_follow_the_seed_and_not_the_threads),
        cmocka_unit_test(only_small_sets_are_checked_unasked),
        cmocka_unit_test(check_takes_the_path_last_shown),
        cmocka_unit_test(check_keeps_the_true_support_through_changes_to_the_study),
        cmocka_unit_test(with_no_true_effect_about_one_study_in_twenty_is_rejected_at_most),
        cmocka_unit_test(unproven_searches_leave_p_valid),
        cmocka_unit_test(a_route_that_is_too_long_to_prove_is_still_a_finding),
        cmocka_unit_test(paths_whose_length_ignores_order_are_checked_by_similarity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
