#include "support/support.h"

#include <string.h>

#include "methods/mining/closure.h"
#include "methods/mining/mine.h"
#include "methods/mining/search_size.h"

static MineQuery create_query(MineKind kind, double percent)
{
    return (MineQuery){kind, percent, 1, MINE_ANY, MINE_ANY, MINE_DEFAULT_LIMIT, MINE_BY_NAME};
}

/* "CDC:10 CDED:10 " */
static const char *format_patterns(const PatternList *list)
{
    GString *text = g_string_new("");
    for (int i = 0; i < list->count; i++) {
        Path path = patterns_get_path(list, i);
        for (int at = 0; at < path.length; at++)
            g_string_append_c(text, 'A' + path.aois[at]);
        g_string_append_printf(text, ":%d ", list->patterns[i].support);
    }
    return register_cleanup(g_string_free(text, false), g_free);
}

static const char *mine_and_format(const PathSet *set, MineQuery *query)
{
    g_auto(PatternList) list = {0};
    assert_true(mine_patterns(set, query, NULL, &list));
    return format_patterns(&list);
}

static int count_mined(const PathSet *set, MineQuery query)
{
    g_auto(PatternList) list = {0};
    assert_true(mine_patterns(set, &query, NULL, &list));
    return list.count;
}

static bool occurs_from(const Path *path, const Path *pattern, int matched, int from, int gap)
{
    if (matched == pattern->length)
        return true;
    for (int at = from; at < path->length && (matched == 0 || at - from <= gap); at++)
        if (path->aois[at] == pattern->aois[matched] &&
            occurs_from(path, pattern, matched + 1, at + 1, gap))
            return true;
    return false;
}

static bool has_pattern(const Path *path, const Path *pattern, const MineQuery *query)
{
    if (query->kind != MINE_SETS)
        return occurs_from(path, pattern, 0, 0, query->max_gap);
    for (int i = 0; i < pattern->length; i++)
        if ((i > 0 && pattern->aois[i - 1] >= pattern->aois[i]) ||
            !occurs_from(path, &(Path){pattern->aois + i, 1}, 0, 0, 0))
            return false;
    return true;
}

static void enumerate_patterns(const PathSet *set, const MineQuery *query, Path *pattern,
                               PatternList *all)
{
    int support = 0;
    for (int i = 0; i < set->count; i++)
        support += has_pattern(&set->paths[i], pattern, query);
    if (support < compute_min_support(set->count, query->percent))
        return;
    if (pattern->length >= query->min_length)
        patterns_add(all, pattern, support, 0);
    for (Aoi aoi = 0; aoi < set->aoi_count && pattern->length < query->max_length; aoi++) {
        pattern->aois[pattern->length++] = aoi;
        enumerate_patterns(set, query, pattern, all);
        pattern->length--;
    }
}

static const char *mine_naively(const PathSet *set, const MineQuery *query)
{
    g_auto(PatternList) all = {0};
    g_auto(PatternList) kept = {0};
    g_auto(Path) pattern = path_new(64);
    enumerate_patterns(set, query, &pattern, &all);
    for (int i = 0; i < all.count; i++) {
        Path path = patterns_get_path(&all, i);
        bool is_expected = true;
        for (int j = 0; j < all.count && is_expected && query->kind == MINE_CLOSED; j++) {
            Path other = patterns_get_path(&all, j);
            is_expected = i == j || all.patterns[i].support != all.patterns[j].support ||
                          !path_contains(&other, &path, NULL);
        }
        if (is_expected)
            patterns_add(&kept, &path, all.patterns[i].support, 0);
    }
    return format_patterns(&kept);
}

static MineQuery create_random_query(GRand *random)
{
    MineQuery query =
        create_query(g_rand_int_range(random, 0, 3), g_rand_int_range(random, 1, 101));
    query.min_length = g_rand_int_range(random, 1, 3);
    if (g_rand_boolean(random))
        query.max_length = query.min_length + g_rand_int_range(random, 0, 6);
    if (g_rand_boolean(random))
        query.max_gap = g_rand_int_range(random, 0, 4);
    return query;
}

TEST(counts_on_the_reports_scanpaths)
{
    PathSet set = parse_path_set(hcw_travel, true);
    assert_int_equal(count_mined(&set, create_query(MINE_SEQUENCES, 80)), 83);
    assert_int_equal(count_mined(&set, create_query(MINE_CLOSED, 80)), 27);
    assert_int_equal(count_mined(&set, create_query(MINE_SETS, 80)), 23);
    MineQuery query = create_query(MINE_CLOSED, 100);
    assert_string_equal(mine_and_format(&set, &query), "CDC:10 CDED:10 DCC:10 DCED:10 ");
}

static void spread_aois(PathSet *set, int factor)
{
    set->aoi_count *= factor;
    for (int i = 0; i < set->count; i++)
        for (int at = 0; at < set->paths[i].length; at++)
            set->paths[i].aois[at] *= factor;
}

TEST(agrees_with_the_definitions)
{
    GRand *random = register_cleanup(g_rand_new_with_seed(1), (GDestroyNotify)g_rand_free);
    for (int round = 0; round < 1500; round++) {
        PathSet set = create_random_set(random, 1 + round % 6, 0, 9, 2 + round % 4, round % 5 > 1);
        if (round % 7 == 0)
            set.aoi_count = 130; /* too many for the table of next visits */
        else if (round % 7 == 1)
            spread_aois(&set, 15); /* over several vectors of that table */
        MineQuery query = create_random_query(random);
        const char *expected = mine_naively(&set, &query);
        assert_string_equal(mine_and_format(&set, &query), expected);
    }
}

TEST(closedness_sees_several_insertions_at_once)
{
    PathSet set = parse_path_set("ADEABCD ABCDFAD", true);
    MineQuery query = create_query(MINE_CLOSED, 100);
    query.max_gap = 0;
    assert_string_equal(mine_and_format(&set, &query), "ABCD:2 ");
}

TEST(a_truncated_list_is_complete_for_the_stricter_query)
{
    GRand *random = register_cleanup(g_rand_new_with_seed(2), (GDestroyNotify)g_rand_free);
    int by_support = 0, by_length = 0;
    for (int round = 0; round < 300; round++) {
        PathSet set = create_random_set(random, 1 + round % 8, 5, 9, 4, true);
        MineQuery asked = create_random_query(random);
        asked.limit = g_rand_int_range(random, 4, 20);
        MineQuery answered = asked;
        const char *found = mine_and_format(&set, &answered);
        assert_string_equal(found, mine_naively(&set, &answered));
        assert_in_range(count_mined(&set, asked), 0, asked.limit);
        by_support += answered.percent > asked.percent;
        by_length += answered.max_length < asked.max_length;
    }
    assert_true(by_support > 10 && by_length > 10);
}

static void skip_node(void *context G_GNUC_UNUSED, int depth G_GNUC_UNUSED,
                      ProjectedDatabase node G_GNUC_UNUSED)
{
}

static bool expand_frequent_node(void *projector, ProjectedDatabase node)
{
    projector_extend(projector, node, 2);
    return node.aoi != AOI_NONE;
}

TEST(sampling_rejects_only_a_search_that_exceeds_its_limits)
{
    GRand *random = register_cleanup(g_rand_new_with_seed(4), (GDestroyNotify)g_rand_free);
    for (int round = 0; round < 20; round++) {
        PathSet set = create_random_set(random, 4, 20, 24, 5, true);
        const int pattern_count = count_mined(&set, create_query(MINE_SEQUENCES, 50));
        Projector projector;
        projector_init(&projector, &set, MINE_ANY);
        Aoi aois[32];
        const SearchTree tree = {&projector,           &(Path){aois, 0}, skip_node,
                                 expand_frequent_node, &projector,       G_N_ELEMENTS(aois)};
        assert_false(search_exceeds_limits(&tree, G_MAXINT, pattern_count, NULL));
        assert_true(search_exceeds_limits(&tree, G_MAXINT, pattern_count / 4, NULL));
        assert_int_equal(projector.work, 0);
        projector_clear(&projector);
    }
}

/* Walks a random branch of the search, checking each node with masks and with the list. */
TEST(both_insertion_checks_agree_and_charge_the_same_work)
{
    GRand *random = register_cleanup(g_rand_new_with_seed(5), (GDestroyNotify)g_rand_free);
    for (int round = 0; round < 200; round++) {
        PathSet set = create_random_set(random, 1 + round % 9, 1, 254, 2 + round % 40, true);
        Projector projector;
        projector_init(&projector, &set, MINE_ANY);
        Closure closure;
        closure_init(&closure, &projector);
        const int mask_count = closure.mask_count;
        assert_true(mask_count > 0);
        g_auto(Path) pattern = path_new(254);
        for (ProjectedDatabase node = projector_start(&projector);;) {
            closure_record_prefix(&closure, &projector, pattern.length, node);
            projector.child_count = 0;
            projector_extend(&projector, node, 1);
            if (projector.child_count == 0)
                break;
            node = projector.children[g_rand_int_range(random, 0, projector.child_count)];
            pattern.aois[pattern.length++] = node.aoi;
            const bool early = g_rand_boolean(random);
            gint64 outcomes[2];
            for (int uses_masks = 0; uses_masks < 2; uses_masks++) {
                closure.mask_count = uses_masks * mask_count;
                projector.work = 0;
                const bool fits = closure_can_insert(&closure, &projector, &pattern, node, early);
                outcomes[uses_masks] = fits ? projector.work : -projector.work;
            }
            assert_int_equal(outcomes[0], outcomes[1]);
        }
        closure_clear(&closure);
        projector_clear(&projector);
    }
}

TEST(identical_long_paths_have_one_closed_pattern)
{
    GRand *random = register_cleanup(g_rand_new_with_seed(3), (GDestroyNotify)g_rand_free);
    const Path *path = create_random_path(random, 200, 200, 12, true);
    PathSet set = {(Path[]){*path, *path, *path}, 3, 12, true};
    MineQuery query = create_query(MINE_CLOSED, 100);
    query.max_length = 201;
    assert_int_equal(strlen(mine_and_format(&set, &query)), 200 + strlen(":3 "));
}

TEST(locates_what_it_counts)
{
    GRand *random = register_cleanup(g_rand_new_with_seed(4), (GDestroyNotify)g_rand_free);
    for (int round = 0; round < 3000; round++) {
        const Path *path = create_random_path(random, 0, 20, 3, false);
        const Path *pattern = create_random_path(random, 1, 5, 3, false);
        int gap = round % 4, matched = 0, last = 0;
        bool highlighted[20] = {0};
        bool found = mine_locate_sequence(path, pattern, gap, highlighted);
        assert_int_equal(found, occurs_from(path, pattern, 0, 0, gap));
        for (int at = 0; at < path->length; at++) {
            if (!highlighted[at])
                continue;
            assert_true(matched == 0 || at - last - 1 <= gap);
            assert_int_equal(path->aois[at], pattern->aois[matched++]);
            last = at;
        }
        assert_int_equal(matched, found ? pattern->length : 0);
    }
}

TEST(stops_when_cancelled)
{
    PathSet set = parse_path_set(hcw_travel, true);
    Job job = {.threads = 1, .cancelled = true};
    MineQuery query = create_query(MINE_SEQUENCES, 10);
    g_auto(PatternList) list = {0};
    assert_false(mine_patterns(&set, &query, &job, &list));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_on_the_reports_scanpaths),
        cmocka_unit_test(agrees_with_the_definitions),
        cmocka_unit_test(closedness_sees_several_insertions_at_once),
        cmocka_unit_test(a_truncated_list_is_complete_for_the_stricter_query),
        cmocka_unit_test(sampling_rejects_only_a_search_that_exceeds_its_limits),
        cmocka_unit_test(both_insertion_checks_agree_and_charge_the_same_work),
        cmocka_unit_test(identical_long_paths_have_one_closed_pattern),
        cmocka_unit_test(locates_what_it_counts),
        cmocka_unit_test(stops_when_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
