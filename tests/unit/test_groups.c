#include "support/support.h"

#include "base/shuffle.h"
#include "methods/similarity/group_test.h"
#include "support/distances.h"

enum {
    MAX_COUNT = 150,
};

#define SIX                                                                                        \
    "add a ABCD; add b ABCE; add c ABD; add x DCBA; add y DCA; add z ECBA; group one a b c; "      \
    "group two x y z"

static double compute_naive_statistic(const Distances *distances, const int *labels)
{
    double sums[2] = {0}, pair_counts[2] = {0};
    for (int a = 0; a < distances->count; a++) {
        for (int b = 0; b < a; b++) {
            sums[labels[a] == labels[b]] += distances_get(distances, a, b);
            pair_counts[labels[a] == labels[b]]++;
        }
    }
    return sums[0] / pair_counts[0] - sums[1] / pair_counts[1];
}

/* All members are on one stimulus. */
static SeparationTest run_group_test(const Distances *distances, const int *labels,
                                     const int *units, int group_count, Job *job)
{
    const int count = distances->count;
    g_auto(Design) design = {
        .member_count = count,
        .levels = partition_from_labels(g_memdup2(labels, count * sizeof(int)), count, group_count),
        .stimuli = partition_from_labels(g_new0(int, count), count, 1),
        .schemes[0].units =
            partition_from_labels(g_memdup2(units, count * sizeof(int)), count, count),
        .scheme_count = 1,
    };
    g_auto(PairSet) pairs = pair_set_new(&design);
    Distances *copy = distances_new(count, NULL);
    memcpy(copy->values, distances->values, count * (count - 1) / 2 * sizeof(double));
    g_ptr_array_add(pairs.distances, copy);
    GroupSeparation separation;
    SeparationTest test;
    assert_true(measure_separation(&pairs, &design.levels, job, &separation, (double[3]){0}));
    assert_true(test_separation(&pairs, &design, design.schemes, &separation,
                                (PermutationOptions){2000, 1}, job, &test, NULL));
    assert_near(separation.between - separation.within, compute_naive_statistic(distances, labels),
                1e-12);
    return test;
}

/* Whether `other` is a relabelling. A unit's members are adjacent. */
static bool is_relabelling(const int *labels, const int *other, const int *units, int count)
{
    bool varies[MAX_COUNT] = {0};
    int balance[MAX_COUNT + 1][3] = {0};
    for (int i = 1; i < count; i++)
        varies[units[i]] |= units[i] == units[i - 1] && labels[i] != labels[i - 1];
    for (int i = 0; i < count; i++) {
        const bool follows_whole = !varies[units[i]] && i > 0 && units[i] == units[i - 1];
        if (follows_whole && other[i] != other[i - 1])
            return false;
        int *block = balance[varies[units[i]] ? units[i] : MAX_COUNT];
        block[labels[i]] += !follows_whole;
        block[other[i]] -= !follows_whole;
    }
    return memcmp(balance, (int[MAX_COUNT + 1][3]){{0}}, sizeof balance) == 0;
}

static void check_exact(const int *labels, const int *units, int count, PermutationKind kind)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(kind);
    const Distances *distances = create_random_distances(random, count, 4);
    int other[MAX_COUNT] = {0}, round_count = 0, extreme_count = 0;
    while (other[count] == 0) {
        if (is_relabelling(labels, other, units, count)) {
            round_count++;
            extreme_count += compute_naive_statistic(distances, other) >=
                             compute_naive_statistic(distances, labels) - 1e-9;
        }
        for (int i = 0; ++other[i] == 3; i++)
            other[i] = 0;
    }
    const SeparationTest test = run_group_test(distances, labels, units, 3, NULL);
    assert_true(test.plan.is_exact);
    assert_int_equal(test.plan.kind, kind);
    assert_int_equal(test.plan.round_count, round_count);
    assert_near(test.p, (double)extreme_count / round_count, 1e-12);
}

TEST(exact_tests_agree_with_brute_force)
{
    check_exact((int[]){0, 1, 2, 0, 1, 2, 0, 0, 1}, (int[]){0, 1, 2, 3, 4, 5, 6, 7, 8}, 9,
                PERMUTE_WHOLE_UNITS);
    check_exact((int[]){0, 0, 0, 1, 1, 2, 0, 1, 1}, (int[]){0, 0, 0, 1, 1, 2, 3, 4, 4}, 9,
                PERMUTE_WHOLE_UNITS);
    check_exact((int[]){0, 1, 2, 1, 0, 2, 2, 0, 1}, (int[]){0, 0, 0, 1, 1, 2, 2, 2, 2}, 9,
                PERMUTE_WITHIN_UNITS);
    check_exact((int[]){0, 0, 2, 1, 0, 2, 2, 0, 1}, (int[]){0, 0, 1, 2, 2, 3, 3, 3, 4}, 9,
                PERMUTE_MIXED);
}

TEST(many_scanpaths_of_few_people_are_tested_exactly)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    const Distances *distances = create_random_distances(random, MAX_COUNT, 0);
    int units[MAX_COUNT], labels[MAX_COUNT], other[MAX_COUNT], extreme_count = 0;
    for (int i = 0; i < MAX_COUNT; i++) {
        units[i] = g_rand_int_range(random, 0, 8);
        labels[i] = units[i] % 2;
    }
    for (unsigned selected = 0; selected < 256; selected++) {
        for (int i = 0; i < MAX_COUNT; i++)
            other[i] = (int)(selected >> units[i] & 1);
        extreme_count += __builtin_popcount(selected) == 4 &&
                         compute_naive_statistic(distances, other) >=
                             compute_naive_statistic(distances, labels) - 1e-12;
    }
    assert_near(run_group_test(distances, labels, units, 2, NULL).p, extreme_count / 70.0, 1e-12);
}

TEST(a_sampled_test_is_near_a_plain_one_on_any_threads)
{
    enum {
        COUNT = 70,
        ROUNDS = 2000,
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    const Distances *distances = create_random_distances(random, COUNT, 0);
    int units[COUNT], labels[COUNT], extreme_count = 0;
    for (int i = 0; i < COUNT; i++) {
        units[i] = i;
        labels[i] = i % 3;
    }
    const SeparationTest result = run_group_test(distances, labels, units, 3, NULL);
    const double observed = compute_naive_statistic(distances, labels);
    assert_false(result.plan.is_exact);
    assert_near(run_group_test(distances, labels, units, 3, &(Job){.threads = 3}).p, result.p, 0);
    for (int round = 0; round < ROUNDS; round++) {
        shuffle_array(random, labels, COUNT, sizeof *labels);
        extreme_count += compute_naive_statistic(distances, labels) >= observed;
    }
    assert_near(result.p, (double)extreme_count / ROUNDS, 0.05);
}

TEST(three_against_three)
{
    const json_t *result = run_json(SIX "; groups");
    assert_near(get_number(result, "between") - get_number(result, "within"), 0.55556, 1e-5);
    assert_near(get_number(result, "ratio"),
                get_number(result, "between") / get_number(result, "within"), 1e-9);
    assert_near(get_number(result, "p"), 0.10, 1e-12);
    assert_string_equal(get_text(result, "groups.0.common"), "[A,B]");
    assert_string_equal(get_text(result, "transitions.0"),
                        "{from:A,to:B,most_in:one,most_percent:37.5,least_in:two,least_percent:0}");
    assert_contains(run_text(SIX "; groups"), "too few people");
}

TEST(scanpaths_without_a_group_are_left_out)
{
    assert_near(get_number(run_json("add first EEDA; " SIX "; groups"), "p"), 0.10, 1e-12);
    assert_contains(run_notices("add first EEDA; " SIX "; groups"), "Left out: 1 scanpath");
}

TEST(the_participant_is_the_unit)
{
    const json_t *people = run_json("sample shop; stimulus all; groups expertise");
    assert_string_equal(get_text(people, "relabelling"), "of whole participants");
    assert_near(get_number(people, "permutations"), 924, 0);
    const json_t *pages = run_json("sample shop; stimulus all; groups --by stimulus");
    assert_string_equal(get_text(pages, "relabelling"), "within each participant");
    assert_near(get_number(pages, "permutations"), 4096, 0);
}

TEST(measures_stand_side_by_side)
{
    const json_t *both = run_json("sample shop; groups --measure lcs --measure mannan");
    assert_string_equal(get_text(both, "measures.1"),
                        get_text(run_json("sample shop; groups --measure mannan"), "measures.0"));
    assert_string_equal(get_text(both, "measure"), "lcs");
}

TEST(a_clustering_gets_no_p_value)
{
    assert_string_equal(get_text(run_json("sample; cluster; groups"), "p"), "null");
    assert_contains(run_text("sample; cluster; groups"), "no p-value");
    assert_string_equal(
        get_text(run_json("sample; cluster; group a S1 S2; group b S3; groups"), "by"), "group");
}

TEST(groups_that_cannot_be_compared)
{
    assert_contains(run_error("sample; groups"), "no groups");
    assert_contains(run_error("sample shop; groups stimulus"), "`stimulus all`");
    assert_contains(run_error("sample; groups participant"), "only one scanpath");
}

TEST(the_studys_own_attribute_comes_before_a_clustering)
{
    assert_string_equal(get_text(run_json("sample shop; cluster; groups"), "by"), "expertise");
    assert_contains(run_notices("sample shop; cluster; groups"), "the groups by expertise");
    assert_string_equal(get_text(run_json("sample shop; cluster; groups Cluster"), "by"),
                        "cluster");
    assert_string_equal(get_text(run_json("sample shop; cluster; mds"), "by"), "cluster");
}

TEST(one_group_alone_is_told_how_to_get_the_others)
{
    const char *file =
        create_scratch_file("trials.csv", "participant,stimulus,condition,path\n"
                                          "P1,cat,easy,AB\nP2,cat,easy,BA\nP3,cat,easy,A\n"
                                          "P1,dog,hard,AC\nP2,dog,hard,CA\n");
    assert_contains(run_error("load %s; groups condition", file), "Type `stimulus all`");
    assert_contains(run_error("load %s; groups", file), "Type `stimulus all`");
    assert_contains(run_error("load %s; stimulus all; select easy; groups", file),
                    "Type `select all`, and");
}

TEST(pooled_stimuli_count_only_pairs_on_one_stimulus)
{
    const json_t *pooled = run_json("sample shop; stimulus all; groups expertise");
    const json_t *each = run_json("sample shop; each stimulus groups expertise");
    assert_near(get_number(pooled, "between"),
                (get_number(each, "results.0.between") + get_number(each, "results.1.between")) / 2,
                1e-9);
}

TEST(people_repeat_their_own_scanpath_across_phases)
{
    const char *file =
        create_scratch_file("phases.csv", "participant,stimulus,condition,path\n"
                                          "a,s,study,ABCD\nb,s,study,DCBA\nc,s,study,CADB\n"
                                          "a,s,test,ABCE\nb,s,test,DCBE\nc,s,test,CADE\n"
                                          "a,t,study,FG\nb,t,study,GH\nc,t,study,HF\n"
                                          "a,t,test,FG\nb,t,test,GH\nc,t,test,HF\n");
    const json_t *result =
        run_json("load %s; stimulus all; groups participant --across condition", file);
    assert_near(get_number(result, "within"), 0.125, 1e-12);
    assert_near(get_number(result, "p"), 1.0 / 36, 1e-10);
    assert_near(get_number(result, "min_p"), 1.0 / 36, 1e-10);
    assert_string_equal(get_text(result, "relabelling"), "within each stimulus and condition");
    assert_contains(run_error("load %s; stimulus all; groups --across stimulus", file),
                    "nothing to");
}

TEST(participants_seen_once_on_each_stimulus_are_compared_across_stimuli)
{
    const char *file = create_scratch_file("once.csv", "participant,stimulus,path\n"
                                                       "a,s,AB\nb,s,AB\na,t,AC\nb,t,AC\n");
    assert_near(get_number(run_json("load %s; stimulus all; groups participant", file), "ratio"), 1,
                0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_tests_agree_with_brute_force),
        cmocka_unit_test(many_scanpaths_of_few_people_are_tested_exactly),
        cmocka_unit_test(a_sampled_test_is_near_a_plain_one_on_any_threads),
        cmocka_unit_test(three_against_three),
        cmocka_unit_test(scanpaths_without_a_group_are_left_out),
        cmocka_unit_test(the_participant_is_the_unit),
        cmocka_unit_test(measures_stand_side_by_side),
        cmocka_unit_test(a_clustering_gets_no_p_value),
        cmocka_unit_test(groups_that_cannot_be_compared),
        cmocka_unit_test(the_studys_own_attribute_comes_before_a_clustering),
        cmocka_unit_test(one_group_alone_is_told_how_to_get_the_others),
        cmocka_unit_test(pooled_stimuli_count_only_pairs_on_one_stimulus),
        cmocka_unit_test(people_repeat_their_own_scanpath_across_phases),
        cmocka_unit_test(participants_seen_once_on_each_stimulus_are_compared_across_stimuli),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
