#include "support/support.h"

#include <string.h>

#include "analysis/merge_step.h"
#include "methods/kernel/kernel.h"
#include "methods/pair/lcs.h"

TEST(the_reports_example_ends_in_cded)
{
    assert_string_equal(run_csv("sample; emine"), "step,pair,distance,name,lcs\n"
                                                  "1,S7 S9,2,M1,BCECDCDCDEDEDCD\n"
                                                  "2,S8 S10,3,M2,CACDCECD\n"
                                                  "3,S6 M2,5,M3,CDCECD\n"
                                                  "4,S5 M1,8,M4,CEDDDEDEDC\n"
                                                  "5,M3 M4,6,M5,CDED\n"
                                                  "6,S1 M5,12,M6,CDED\n"
                                                  "7,S2 S4,19,M7,CAEBEBDEBEBEEEECEDECCD\n"
                                                  "8,M6 M7,18,M8,CDED\n"
                                                  "9,S3 M8,34,M9,CDED\n");
    const json_t *fine = run_json("sample hcw-travel-fine; emine");
    assert_string_equal(get_text(fine, "steps.0.pair"), "[S6,S10]");
    assert_string_equal(get_text(fine, "common"), "[D]");
    assert_contains(run_csv("sample hcw-travel-fine; lcs S7 S9"), "BGEFDCDEDEDC");
}

TEST(a_step_shows_the_pair_its_alignment_and_the_loss)
{
    const char *screen = run_screen("sample; emine\n\n");
    assert_contains(screen, "step 3 of 9");
    assert_contains(screen,
                    "▸ M2  CACDCECD  S8+S10                          10 20 30 32 11 [5] 8\n");
    assert_contains(screen, "  S6  D · · C D C A B E D C D\n"
                            "            │ │ │     │   │ │\n"
                            "  M2  · C A C D C · · E · C D\n"
                            "  M3        C D C     E   C D\n");
    assert_contains(screen, "A and B drop out");
    assert_string_equal(run_screen("sample; emine; goto last; prev 6"), screen);
    assert_contains(screen, "(distance 5). Their LCS alignment:");
    assert_contains(run_text("sample; emine; goto last"), "D[CD]CAB[ED]CD");
    assert_contains(run_error("sample; emine; goto 10"), "from 1 to 9");
    assert_contains(run_notices("sample; emine; prev"), "first step");
    assert_contains(run_text("sample; emine; play"), "S2 and S4 are closest");
}

TEST(ties_are_marked_and_named)
{
    const char *screen = run_screen("add P AB; add Q AC; add R DEFG; add S DEFH; emine");
    assert_contains(screen, "=1");
    assert_contains(screen, "R and S tie");
}

static const char *create_large_study(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    GString *text = g_string_new(NULL);
    for (int participant = 1; participant <= 53; participant++) {
        const Path *path = create_random_path(random, 170, 176, 25, true);
        g_string_append_printf(text, "Participant-%02d:", participant);
        for (int i = 0; i < path->length; i++)
            g_string_append_printf(text, " a-very-long-name-for-area-%d", path->aois[i]);
        g_string_append_c(text, '\n');
    }
    return create_scratch_file("large.txt", register_cleanup(g_string_free(text, FALSE), g_free));
}

TEST(a_large_study_keeps_its_pair_in_sight_on_a_small_screen)
{
    const char *file = create_large_study();
    const json_t *run = run_json("load %s; emine", file);
    for (int step = 0; step < 51; step += 10) {
        const char *screen = run_screen("load %s; emine; goto %d", file, step + 1);
        const json_t *pair = json_object_get(json_array_get(get_json(run, "steps"), step), "pair");
        g_autofree char *row =
            g_strdup_printf("── %s and %s ", get_text(pair, "0"), get_text(pair, "1"));
        assert_contains(screen, row);
        assert_contains(screen, "replaces both");
        assert_null(strstr(screen, "taller window"));
    }
}

TEST(odd_studies_say_what_happened)
{
    assert_contains(run_screen("add P ABC; emine"), "nothing to merge");
    assert_contains(run_screen("add P AB; add Q CD; emine"), "P and Q have no AoI in common");
    assert_contains(run_screen("add P ABCDE; add Q CDEAB; add R AFBGHIJK; emine; next"),
                    "`longest` finds 2");
    assert_contains(run_screen("add P AB; add Q BA; emine"), "Another participant order");
    assert_string_equal(get_text(run_json("add M1 AB; add M2 AB; emine"), "steps.0.name"), "MM1");
}

TEST(why_names_the_steps_and_the_people)
{
    const json_t *why = run_json("sample; why B");
    assert_string_equal(get_text(why, "lacking"), "[S5,S8]");
    assert_string_equal(get_text(why, "lost.0"), "{step:2,pair:[S8,S10],lacked_by:S8}");
    assert_string_equal(get_text(run_json("sample; why D"), "kept"), "true");
    assert_contains(run_text("add P ABCD; add Q BCDA; why A"), "both have it");
}

TEST(tables_agree_with_the_kernels_and_trace_the_same_lcs)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 100; round++) {
        const Path *a = create_random_path(random, 1, 12, 4, false),
                   *b = create_random_path(random, 1, 12, 4, false);
        assert_near(
            get_number(run_json("sample; table %s %s", format_path(a), format_path(b)), "value"),
            kernel_compare_pair(&(Kernel){.kind = KERNEL_EDIT}, a, b, NULL), 0);
        g_auto(Path) common = compute_lcs(a, b);
        g_autofree char *ending =
            g_strdup_printf(" %s.\n", common.length ? format_path(&common) : "nothing");
        assert_contains(run_text("sample; table %s %s --of lcs", format_path(a), format_path(b)),
                        ending);
    }
    assert_contains(run_screen("sample; table AB CB --fill"), "C is not A");
    assert_contains(run_screen("sample; emine; goto 3; table"), "from S6 to M2: 5");
}

TEST(a_forced_pair_is_shown_beside_the_algorithms_own)
{
    const char *study = "add P ABCDE; add Q CDEAB; add R AFBGHIJK";
    const json_t *forced = run_json("%s; merge R P", study);
    assert_string_equal(get_text(forced, "steps.0.pair"), "[P,R]");
    assert_string_equal(get_text(forced, "common"), "[A,B]");
    assert_string_equal(get_text(forced, "unforced"), "[]");
    assert_string_equal(
        get_text(run_json("sample; merge S1 S2; next; merge S3 M1"), "steps.0.pair"), "[S1,S2]");
    assert_contains(run_error("sample; emine; next; merge S7 S1"), "was merged at step 1");
    assert_contains(run_error("sample; merge M2 S1"), "is made at step 2");
}

static const MergeRun *run_random_study(GRand *random, int count, const MergeMethod *method)
{
    g_autoptr(Study) study = study_new();
    for (int i = 0; i < count; i++) {
        const char *letters = format_path(create_random_path(random, 3, 14, 4, true));
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        for (; *letters; letters++)
            g_strv_builder_add(builder, (char[]){*letters, '\0'});
        g_auto(GStrv) aois = g_strv_builder_end(builder);
        g_autofree char *name = g_strdup_printf("P%d", i);
        assert_true(study_add_path(study, name, (const char *const *)aois, NULL));
    }
    g_autoptr(CohortRef) cohort = cohort_new(study, COHORT_WITH_AOIS, NULL);
    return run_merge(cohort, method, NULL, NULL);
}

TEST(ranked_pairs_and_length_bounds_match_a_naive_count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 6; round++) {
        g_autoptr(MergeRunRef) run =
            run_random_study(random, 16, round % 2 ? &dotplot_method : &emine_method);
        for (int step = 0; step < run->step_count; step++) {
            g_auto(MergeStep) details;
            merge_step_init(&details, run, step);
            assert_memory_equal(&details.pairs[0], &run->trace->merges[step], sizeof(Merge));
            const double last = details.pairs[details.pair_count - 1].distance;
            int closer_count = 0, tie_count = -1, min_length = G_MAXINT, nodes[16];
            for (int j = merge_run_list_nodes(run, step, nodes, 16); j-- > 0;) {
                g_auto(Path) path = path_copy(&run->trace->paths[nodes[j]]);
                path_collapse(&path);
                min_length = MIN(min_length, path.length);
                for (int i = 0; i < j; i++) {
                    const double distance = merge_run_compute_distance(run, nodes[i], nodes[j]);
                    closer_count += distance < last;
                    tie_count += distance == details.pairs[0].distance;
                }
            }
            assert_true(closer_count == 0 || details.pairs[closer_count - 1].distance < last);
            assert_true(details.pairs[closer_count].distance == last);
            assert_int_equal(details.tie_count, tie_count);
            assert_int_equal(run->length_bounds[step], min_length);
        }
        assert_int_equal(run->length_bounds[run->loss_step + 1], run->trace->common.length);
    }
}

static int compare_pairs(const void *a, const void *b)
{
    const Merge *x = a, *y = b;
    return x->distance != y->distance ? (x->distance > y->distance) - (x->distance < y->distance)
           : x->later != y->later     ? x->later - y->later
                                      : x->earlier - y->earlier;
}

static void check_closest_pairs(const MergeRun *run, int step)
{
    g_auto(MergeStep) details;
    merge_step_init(&details, run, step);
    const int count = merge_run_get_list_length(run, step);
    g_autofree int *nodes = g_new(int, count);
    merge_run_list_nodes(run, step, nodes, count);
    g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(Merge));
    int tie_count = -1;
    for (int j = 0; j < count; j++)
        for (int i = 0; i < j; i++) {
            Merge pair = {nodes[i], nodes[j], merge_run_compute_distance(run, nodes[i], nodes[j])};
            tie_count += pair.distance == run->trace->merges[step].distance;
            g_array_append_val(pairs, pair);
        }
    g_array_sort(pairs, compare_pairs);
    assert_true(details.is_ranked && !details.can_compare_all);
    assert_in_range(details.pair_count, 10, MAX_RANKED_PAIRS);
    assert_memory_equal(details.pairs, pairs->data, details.pair_count * sizeof(Merge));
    assert_in_range(details.tie_count, details.has_uncounted_ties ? 0 : tie_count, tie_count);
}

TEST(the_closest_pairs_of_a_long_list_match_a_full_sort)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    MergeMethod methods[] = {emine_method, emine_method, dotplot_method};
    methods[1].rule.order = MERGE_BY_SIMILARITY;
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        g_autoptr(MergeRunRef) run = run_random_study(random, 400, &methods[i]);
        for (int step = 0; step < 120; step += 37)
            check_closest_pairs(run, step);
        g_autoptr(MergeRunRef) forced = merge_run_force(run, (ForcedMerge){0, 0, 1}, NULL, NULL);
        check_closest_pairs(forced, 0);
    }
}

TEST(the_step_that_loses_the_route_says_so)
{
    const char *study = "add P AB; add Q CD; add R ABCDEFG; add S GFEDCBA; emine";
    assert_contains(run_screen("%s", study), "The route is lost here: M1 is empty");
    assert_contains(run_screen("%s; next", study), "empty since step 1");
    assert_contains(run_screen("sample; steps lost"), "step 5 of 9");
    assert_contains(run_screen("sample; steps lost"), "from at most 6 visits to 4");
    assert_contains(run_error("add P AB; add Q ABC; steps lost"), "No step shortens");
    assert_contains(run_error("sample; steps 10"), "from 1 to 9");
}

TEST(the_last_step_marks_the_visits_that_its_alignment_matches)
{
    assert_contains(run_text("sample; emine; goto last"), "EDEDACD[CDED]C\n");
    assert_contains(run_text("add P CACRC; add Q CBCRC; emine"),
                    "CRC (M1 with its repeats collapsed)");
}

TEST(the_tree_labels_each_fork_with_its_distance)
{
    const char *screen = run_screen("sample; emine; goto 3; tree");
    assert_contains(screen, "\n  ● M9 (34) CDED\n");
    assert_contains(screen, "┬30");
    assert_contains(screen, "Step 3 joins S6 and M2 (distance 5)");
    assert_contains(run_text("add P AB; tree"), "nothing to merge");
}

TEST(the_dotplot_hierarchy_keeps_its_own_terms)
{
    const char *screen = run_screen("sample; dotplot");
    assert_contains(screen, "Dot-plot, step 1");
    assert_contains(screen, "have the best diagonal (20 dots)");
    assert_contains(run_text("sample; dotplot; tree"), "by the dot-plot method");
    assert_string_equal(get_text(run_json("sample; dotplot; table"), "dots"), "20");
    assert_contains(run_csv("sample; dotplot"),
                    "step,pair,distance,name,lcs,dots,diagonal\n1,S2 S4,20,");
}

TEST(an_option_holds_for_its_run_and_the_setting_for_all)
{
    const char *by_similarity = run_csv("sample; emine --by similarity");
    assert_string_not_equal(by_similarity, run_csv("sample; emine"));
    assert_string_equal(get_text(run_json("sample; set merge-by similarity; tree"), "steps"),
                        get_text(run_json("sample; emine --by similarity"), "steps"));
    assert_string_equal(
        get_text(run_json("sample; set merge-by similarity; emine --by distance"), "steps"),
        get_text(run_json("sample; emine"), "steps"));
}

TEST(a_change_to_the_study_keeps_the_method_and_the_position)
{
    assert_contains(run_screen("sample; emine; goto 5; drop S3"), "step 5 of 8");
    assert_contains(run_screen("sample; emine; goto last; drop S3; undo"), "step 9 of 9");
    assert_contains(run_screen("sample; dotplot; goto 4; tree; drop S3"), "Dot-plot, step 4 of 8");
    assert_contains(run_screen("sample; emine; goto 3; table --fill; next; drop S3"),
                    "cell 2 of 80");
    assert_contains(run_screen("sample; emine --stages; goto 13; drop S3"), "stage 13 of 40");
    assert_string_equal(
        get_text(run_json("sample; emine --measure needleman; drop S3; tree"), "steps"),
        get_text(run_json("sample; drop S3; emine --measure needleman"), "steps"));
    assert_string_equal(get_text(run_json("sample; emine; drop S7; lcs M1 M1"), "common"),
                        "[C,A,C,D,C,E,C,D]");
}

TEST(forced_merges_hold_while_their_paths_exist)
{
    const char *forced = "sample; emine; goto 3; merge S1 M2";
    assert_contains(run_screen("%s; drop S3", forced), "S1+M2 *");
    /* Without S7, S8 and S10 merge first, so their merge is M1. */
    assert_contains(run_screen("%s; drop S7", forced), "S1+M1 *");
    assert_null(strchr(run_screen("%s; drop S1", forced), '*'));
    assert_contains(run_notices("%s; drop S1; steps", forced),
                    "1 of your merges no longer applies");
    assert_contains(run_screen("%s; drop S1\nundo", forced), "S1+M2 *");
}

TEST(stages_reveal_a_step_in_order)
{
    const char *start = "sample; steps 3 --stages";
    const char *distances = run_screen("%s", start), *pair = run_screen("%s; next", start);
    assert_contains(distances, "Which pair is closest?");
    assert_null(strchr(distances, '['));
    assert_contains(pair, "S6 and M2 are closest");
    assert_null(strstr(pair, "M3"));
    assert_contains(run_screen("%s; next 2", start), "The LCS table of S6 (across) and M2");
    assert_contains(run_screen("%s; next 3", start), "Their LCS, M3, replaces both");
    assert_contains(run_screen("%s; next 4", start), "▸ M3  CDCECD");
    assert_contains(run_screen("%s; next 5; tree", start), "step 4 of 9");
    assert_contains(run_screen("%s; goto last", start), "The common scanpath is CDED");
    assert_contains(run_screen("%s; steps --whole; next", start), "step 4 of 9");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reports_example_ends_in_cded),
        cmocka_unit_test(a_step_shows_the_pair_its_alignment_and_the_loss),
        cmocka_unit_test(ties_are_marked_and_named),
        cmocka_unit_test(a_large_study_keeps_its_pair_in_sight_on_a_small_screen),
        cmocka_unit_test(odd_studies_say_what_happened),
        cmocka_unit_test(why_names_the_steps_and_the_people),
        cmocka_unit_test(tables_agree_with_the_kernels_and_trace_the_same_lcs),
        cmocka_unit_test(a_forced_pair_is_shown_beside_the_algorithms_own),
        cmocka_unit_test(ranked_pairs_and_length_bounds_match_a_naive_count),
        cmocka_unit_test(the_closest_pairs_of_a_long_list_match_a_full_sort),
        cmocka_unit_test(the_step_that_loses_the_route_says_so),
        cmocka_unit_test(the_last_step_marks_the_visits_that_its_alignment_matches),
        cmocka_unit_test(the_tree_labels_each_fork_with_its_distance),
        cmocka_unit_test(the_dotplot_hierarchy_keeps_its_own_terms),
        cmocka_unit_test(an_option_holds_for_its_run_and_the_setting_for_all),
        cmocka_unit_test(a_change_to_the_study_keeps_the_method_and_the_position),
        cmocka_unit_test(forced_merges_hold_while_their_paths_exist),
        cmocka_unit_test(stages_reveal_a_step_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
