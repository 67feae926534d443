#include "support/support.h"

#include <math.h>

#include "base/compare.h"
#include "study/source.h"

#define HEADINGS "participant,x,y,duration_ms\n"
#define DIAGONAL 1000.0

/* The values that other programs give for these two are in the tests below. */
static const char two[] = HEADINGS "a,100,100,200\na,400,100,300\na,400,500,250\na,100,500,400\n"
                                   "b,120,110,250\nb,380,140,200\nb,420,300,100\nb,430,480,300\n"
                                   "b,90,520,350\n";

static const char *format_load_command(const char *rows)
{
    return register_cleanup(
        g_strdup_printf("load %s; set screen 800x600", create_scratch_file("fixations.csv", rows)),
        g_free);
}

static const json_t *run_comparison(const char *rows, const char *measure)
{
    return run_json("%s; distance a b --measure %s", format_load_command(rows), measure);
}

static double get_value(const char *rows, const char *measure)
{
    return get_number(run_comparison(rows, measure), "value");
}

TEST(multimatch_agrees_with_multimatch_gaze)
{
    const json_t *result = run_comparison(two, "multimatch");
    assert_near(get_number(result, "vector"), 0.930801, 1e-6);
    assert_near(get_number(result, "direction"), 0.963078, 1e-6);
    assert_near(get_number(result, "length"), 0.868966, 1e-6);
    assert_near(get_number(result, "position"), 0.959612, 1e-6);
    assert_near(get_number(result, "duration"), 0.733333, 1e-6);
    assert_near(get_number(result, "value"), 0.891158, 1e-6);
    assert_near(get_value(two, "multimatch --dimension length"), 0.868966, 1e-6);
}

TEST(the_other_measures_agree_with_their_sources)
{
    assert_near(get_value(two, "scanmatch"), 0.628571, 1e-6);
    assert_near(get_value(two, "eyenalysis --standardise off"), 90.398795, 1e-6);
    assert_near(get_value(two, "mannan"), 0.0707637, 1e-7);
    assert_string_equal(get_text(run_comparison(two, "mannan-unique"), "paired"),
                        "{a:[1,2,3,4],b:[1,2,4,5]}");
    const double index = get_number(run_comparison(two, "mannan"), "index");
    assert_true(index > 60 && index < 80);
}

TEST(bins_repeat_a_cell)
{
    const char *rows = HEADINGS "a,50,50,100\na,250,50,200\na,150,50,260\nb,50,50,550\n";
    assert_string_equal(get_text(run_comparison(rows, "scanmatch --bin 50"), "aligned.a"),
                        "[A,A,C,C,C,C,B,B,B,B,B]");
}

TEST(saccades_are_encoded_by_direction_and_length)
{
    const json_t *result = run_comparison(two, "vector");
    assert_string_equal(get_text(result, "aligned"), "{a:[a3,null,g4,e3],b:[a3,g2,g2,e3]}");
    assert_near(get_number(result, "value"), 2, 0);
}

TEST(simplifying_joins_straight_and_small_saccades)
{
    const char *rows = HEADINGS "a,0,0,100\na,1,5,100\na,3,15,100\na,3,15,100\na,500,100,400\n"
                                "a,500,300,100\na,500,500,400\na,100,500,100\na,110,500,100\n"
                                "b,0,0,100\nb,500,100,400\nb,500,500,400\nb,110,500,100\n";
    assert_near(get_value(rows, "multimatch --simplify"), 1, 0);
    assert_true(get_value(rows, "multimatch --brief 50") < 1);
}

TEST(standardising_makes_units_irrelevant)
{
    const char *rows = HEADINGS "a,100,100,200\nb,300,100,900\n";
    assert_near(get_value(rows, "eyenalysis"), 4, 1e-9);
    assert_near(get_value(rows, "eyenalysis --with duration"), 2 * hypot(2, 2), 1e-9);
    assert_near(get_value(rows, "eyenalysis --with duration --standardise off"),
                2 * hypot(200, 700), 1e-6);
}

TEST(what_cannot_be_compared_is_undefined)
{
    g_autofree char *rows = g_strconcat(two, "c,1,1,100\nc,500,2,100\n", NULL);
    const char *load = format_load_command(rows);
    assert_string_equal(get_text(run_json("%s; distance a c --measure multimatch", load), "value"),
                        "null");
    assert_contains(run_text("%s; distance a c --measure multimatch", load), "c lacks");
    assert_string_equal(get_text(run_json("%s; distance --measure multimatch", load), "matrix.2"),
                        "[null,null,null]");
    assert_contains(run_notices("%s; mds --measure multimatch", load), "c is left out");
    assert_contains(
        run_error("load %s; distance --measure mannan", create_scratch_file("bare.csv", two)),
        "`set screen");
}

enum {
    LONGEST = 7,
};

typedef struct {
    Fixation at[LONGEST];
    int length;
} TestScanpath;

static double compute_distance(const Fixation *a, const Fixation *b)
{
    return hypot(a->x - b->x, a->y - b->y);
}

/* Tries every way to give a's fixations from `next` on a partner of their own. */
static double compute_naive_assignment(const TestScanpath *a, const TestScanpath *b, int next,
                                       unsigned taken)
{
    double minimum = next == a->length ? 0 : INFINITY;
    for (int j = 0; next < a->length && j < b->length; j++)
        if (!(taken >> j & 1))
            minimum = fmin(minimum, pow(compute_distance(&a->at[next], &b->at[j]), 2) +
                                        compute_naive_assignment(a, b, next + 1, taken | 1U << j));
    return minimum;
}

static double sum_to_nearest(const TestScanpath *a, const TestScanpath *b, double power)
{
    double sum = 0;
    for (int i = 0; i < a->length; i++) {
        double minimum = INFINITY;
        for (int j = 0; j < b->length; j++)
            minimum = fmin(minimum, compute_distance(&a->at[i], &b->at[j]));
        sum += pow(minimum, power);
    }
    return sum;
}

typedef struct {
    double cost, steps[2 * LONGEST];
    int count;
} Route;

/* Tries every route through the saccades' differences. */
static Route find_cheapest_route(const TestScanpath *a, const TestScanpath *b, int i, int j)
{
    if (i < 0 || j < 0)
        return (Route){.cost = i == j ? 0 : INFINITY};
    Route best = find_cheapest_route(a, b, i - 1, j - 1);
    for (int side = 0; side < 2; side++) {
        const Route other = find_cheapest_route(a, b, i - side, j - !side);
        best = other.cost < best.cost ? other : best;
    }
    const Fixation *p = &a->at[i], *q = &b->at[j];
    best.steps[best.count] = hypot(p[1].x - p->x - q[1].x + q->x, p[1].y - p->y - q[1].y + q->y);
    best.cost += best.steps[best.count++];
    return best;
}

static double compute_naive_value(const char *measure, const TestScanpath *a, const TestScanpath *b)
{
    const int m = a->length, n = b->length;
    if (g_str_equal(measure, "mannan"))
        return sqrt((m * sum_to_nearest(b, a, 2) + n * sum_to_nearest(a, b, 2)) / (2 * m * n)) /
               DIAGONAL;
    if (g_str_has_prefix(measure, "eyenalysis"))
        return (sum_to_nearest(a, b, 1) + sum_to_nearest(b, a, 1)) / MAX(m, n);
    if (g_str_equal(measure, "mannan-unique"))
        return sqrt(compute_naive_assignment(m < n ? a : b, m < n ? b : a, 0, 0) / MIN(m, n)) /
               DIAGONAL;
    Route route = find_cheapest_route(a, b, m - 2, n - 2);
    qsort(route.steps, route.count, sizeof(double), compare_doubles);
    return 1 - (route.steps[route.count / 2] + route.steps[(route.count - 1) / 2]) / 4 / DIAGONAL;
}

TEST(random_walks_agree_with_brute_force)
{
    static const char *const measures[] = {
        "mannan", "mannan-unique", "eyenalysis --standardise off", "multimatch --dimension vector"};
    TestScanpath walks[14];
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    g_autoptr(GString) rows = g_string_new(HEADINGS);
    for (size_t w = 0; w < G_N_ELEMENTS(walks); w++) {
        walks[w].length = g_rand_int_range(random, 3, LONGEST + 1);
        for (Fixation *at = walks[w].at; at < walks[w].at + walks[w].length; at++) {
            *at = (Fixation){.x = g_rand_int_range(random, 0, 800),
                             .y = g_rand_int_range(random, 0, 600)};
            g_string_append_printf(rows, "P%zu,%g,%g,200\n", w, at->x, at->y);
        }
    }
    for (size_t m = 0; m < G_N_ELEMENTS(measures); m++) {
        const json_t *all =
            run_json("%s; distance --measure %s", format_load_command(rows->str), measures[m]);
        for (size_t a = 0; a < G_N_ELEMENTS(walks); a++) {
            for (size_t b = 0; b <= a; b++) {
                g_autofree char *route = g_strdup_printf("matrix.%zu.%zu", a, b);
                assert_near(get_number(all, route),
                            compute_naive_value(measures[m], &walks[a], &walks[b]), 1e-8);
            }
        }
    }
}

/* The rows of scanpaths a and b, whose fixations are near the points of a grid, so that many
 * pairings tie or nearly tie. */
static const char *format_grid_rows(GRand *random, int grid_size, double jitter, Point *points[2],
                                    const int lengths[2])
{
    const int spacing = 512 / grid_size;
    GString *rows = g_string_new(HEADINGS);
    for (int side = 0; side < 2; side++) {
        points[side] = register_cleanup(g_new(Point, lengths[side]), g_free);
        for (Point *at = points[side]; at < points[side] + lengths[side]; at++) {
            *at = (Point){128 + g_rand_int_range(random, 0, grid_size) * spacing +
                              g_rand_int_range(random, 0, 4) * jitter,
                          g_rand_int_range(random, 0, grid_size) * spacing};
            g_string_append_printf(rows, "%c,%.14f,%g,200\n", "ab"[side], at -> x, at -> y);
        }
    }
    return register_cleanup(g_string_free(rows, false), g_free);
}

static double compute_naive_vector_similarity(const Point *a, int rows, const Point *b, int columns)
{
    g_autofree double *costs = g_new(double, rows *columns), *totals = g_new(double, rows *columns);
    g_autofree int *predecessors = g_new(int, rows *columns);
    for (int cell = 0; cell < rows * columns; cell++) {
        const int i = cell / columns, j = cell % columns;
        const double x = (a[i + 1].x - a[i].x) - (b[j + 1].x - b[j].x);
        const double y = (a[i + 1].y - a[i].y) - (b[j + 1].y - b[j].y);
        const int options[] = {i && j ? cell - columns - 1 : -1, cell - columns, j ? cell - 1 : -1};
        int best = -1;
        for (int k = 0; k < 3; k++)
            if (options[k] >= 0 && (best < 0 || totals[options[k]] < totals[best]))
                best = options[k];
        predecessors[cell] = best;
        costs[cell] = sqrt(x * x + y * y);
        totals[cell] = (best < 0 ? 0 : totals[best]) + costs[cell];
    }
    int count = 0;
    for (int cell = rows * columns - 1; cell >= 0; cell = predecessors[cell])
        totals[count++] = costs[cell];
    qsort(totals, count, sizeof(double), compare_doubles);
    return 1 - (totals[count / 2] + totals[(count - 1) / 2]) / 4 / DIAGONAL;
}

TEST(multimatch_resolves_ties_and_near_ties_in_double_precision)
{
    GRand *random = register_cleanup(g_rand_new_with_seed(7), (GDestroyNotify)g_rand_free);
    for (int round = 0; round < 120; round++) {
        const int lengths[] = {g_rand_int_range(random, 3, 150), g_rand_int_range(random, 3, 150)};
        Point *points[2];
        const char *rows = format_grid_rows(random, round % 4 == 3 ? 500 : 1 + round % 4,
                                            round % 3 * 0x1p-14, points, lengths);
        assert_near(
            get_value(rows, "multimatch --dimension vector"),
            compute_naive_vector_similarity(points[0], lengths[0] - 1, points[1], lengths[1] - 1),
            1e-9);
    }
}

/* Dynamic programming over the subsets of the rows, one column at a time. */
static double compute_subset_assignment(const Point *rows, int row_count, const Point *columns,
                                        int column_count)
{
    const int all_rows = (1 << row_count) - 1;
    g_autofree double *costs = g_new(double, all_rows + 1);
    for (int subset = 0; subset <= all_rows; subset++)
        costs[subset] = subset ? INFINITY : 0;
    for (int j = 0; j < column_count; j++)
        for (int subset = all_rows; subset > 0; subset--)
            for (int i = 0; i < row_count; i++) {
                const double x = rows[i].x - columns[j].x, y = rows[i].y - columns[j].y;
                if (subset >> i & 1)
                    costs[subset] = MIN(costs[subset], costs[subset ^ 1 << i] + x * x + y * y);
            }
    return costs[all_rows];
}

TEST(the_assignment_is_optimal_across_several_vectors)
{
    GRand *random = register_cleanup(g_rand_new_with_seed(8), (GDestroyNotify)g_rand_free);
    for (int round = 0; round < 40; round++) {
        const int lengths[] = {12, 12 + round / 2};
        Point *points[2];
        const char *rows =
            format_grid_rows(random, round % 2 ? 500 : 3, round % 3 * 0.25, points, lengths);
        const double cost = compute_subset_assignment(points[0], lengths[0], points[1], lengths[1]);
        assert_near(get_value(rows, "mannan-unique"), sqrt(cost / lengths[0]) / DIAGONAL, 1e-9);
    }
}

TEST(scanmatch_rounds_bins)
{
    const char *rows =
        HEADINGS "a,50,50,90\na,250,50,149\na,150,50,150\na,350,50,49\nb,50,50,400\n";
    assert_string_equal(get_text(run_comparison(rows, "scanmatch --bin 100"), "aligned.a"),
                        "[A,C,B,B]");
}

TEST(scanmatch_moves_an_off_screen_fixation_to_the_edge)
{
    const char *rows = HEADINGS "a,-5,100,90\na,800,700,90\na,200,-1,90\n"
                                "b,1,150,90\nb,799,599,90\nb,250,1,90\n";
    assert_near(get_value(rows, "scanmatch"), 1, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(multimatch_agrees_with_multimatch_gaze),
        cmocka_unit_test(the_other_measures_agree_with_their_sources),
        cmocka_unit_test(bins_repeat_a_cell),
        cmocka_unit_test(saccades_are_encoded_by_direction_and_length),
        cmocka_unit_test(simplifying_joins_straight_and_small_saccades),
        cmocka_unit_test(standardising_makes_units_irrelevant),
        cmocka_unit_test(what_cannot_be_compared_is_undefined),
        cmocka_unit_test(random_walks_agree_with_brute_force),
        cmocka_unit_test(multimatch_resolves_ties_and_near_ties_in_double_precision),
        cmocka_unit_test(the_assignment_is_optimal_across_several_vectors),
        cmocka_unit_test(scanmatch_rounds_bins),
        cmocka_unit_test(scanmatch_moves_an_off_screen_fixation_to_the_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
