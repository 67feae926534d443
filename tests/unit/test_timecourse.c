#include "support/support.h"

#include <math.h>

#include "methods/statistics/cluster_test.h"
#include "methods/statistics/distributions.h"

#define HEADINGS "participant,trial,aoi,start_ms,duration_ms\n"
#define ONE_TRIAL HEADINGS "p,1,A,0,400\np,1,B,450,2000\np,1,A,2500,300\n"

static const json_t *run_bins(const char *rows, const char *setup)
{
    return get_json(
        run_json("load %s; %s timecourse --bin 500", create_scratch_file("gaze.csv", rows), setup),
        "bins");
}

TEST(a_bin_counts_up_to_the_end_of_the_trial)
{
    const json_t *bins = run_bins(ONE_TRIAL, "");
    assert_int_equal(json_array_size(bins), 12);
    assert_near(get_number(bins, "0.proportion"), 0.8, 1e-12);
    assert_near(get_number(bins, "6.proportion"), 0.1, 1e-12);
    assert_near(get_number(bins, "5.start"), 2500, 0);
    assert_near(get_number(bins, "5.proportion"), 1, 1e-12);
}

TEST(a_participant_counts_once_and_a_finished_trial_not_at_all)
{
    const json_t *bins =
        run_bins(HEADINGS "p,1,A,0,1000\np,2,A,0,500\nq,1,B,0,500\n", "stimulus all;");
    assert_near(get_number(bins, "0.proportion"), 0.5, 1e-12);
    assert_near(get_number(bins, "0.trials"), 3, 0);
    assert_near(get_number(bins, "1.proportion"), 1, 1e-12);
    assert_near(get_number(bins, "1.trials"), 1, 0);
}

TEST(the_window_includes_a_fixation_that_began_before_it)
{
    const json_t *bins = run_bins(ONE_TRIAL, "set window 200-700;");
    assert_int_equal(json_array_size(bins), 2);
    assert_near(get_number(bins, "0.start"), 200, 0);
    assert_near(get_number(bins, "0.proportion"), 0.4, 1e-12);
    assert_near(get_number(bins, "1.proportion"), 0.5, 1e-12);
}

enum {
    CELL_COUNT = 12,
    BIN_COUNT = 25,
    COLUMN_COUNT = 3 * BIN_COUNT,
};

/* Student's t if it is significant, else 0. Cells 2i and 2i + 1 are a pair. */
static double compute_naive_t(const double *values, unsigned second_level, bool is_paired)
{
    static double critical_values[CELL_COUNT];
    double counts[2] = {0}, sums[2] = {0}, squares[2] = {0};
    for (int i = 0; i < CELL_COUNT; i++) {
        const int level = (int)(second_level >> i & 1);
        const double value = !is_paired ? values[i] : level ? NAN : values[i] - values[i ^ 1];
        if (!isnan(value)) {
            counts[level]++;
            sums[level] += value;
            squares[level] += value * value;
        }
    }
    const int df = (int)(counts[0] + counts[1]) - (is_paired ? 1 : 2);
    double difference = 0, error = 0, scale = 0;
    for (int level = 0; level < (is_paired ? 1 : 2); level++) {
        difference += (level ? -1 : 1) * sums[level] / counts[level];
        error += squares[level] - sums[level] * sums[level] / counts[level];
        scale += 1 / counts[level];
    }
    if (df < 1 || !(error > 1e-12))
        return 0;
    if (critical_values[df] == 0)
        critical_values[df] = compute_critical_t(df);
    const double t = difference / sqrt(error / df * scale);
    return fabs(t) > critical_values[df] ? t : 0;
}

/* Returns the largest. `masses` receives each cluster's. */
static double find_naive_masses(const CellTable *table, unsigned second_level, bool is_paired,
                                GArray *masses)
{
    double mass = 0, max_mass = 0;
    g_array_set_size(masses, 0);
    for (int column = 0; column <= COLUMN_COUNT; column++) {
        const double t =
            column == COLUMN_COUNT
                ? 0
                : compute_naive_t(cell_table_get_column(table, column), second_level, is_paired);
        if (mass != 0 && (t * mass <= 0 || column % BIN_COUNT == 0)) {
            g_array_append_val(masses, mass);
            max_mass = fmax(max_mass, fabs(mass));
            mass = 0;
        }
        mass += t;
    }
    return max_mass;
}

static void check_clusters(bool is_paired)
{
    const unsigned observed = 0xaaa;
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int labels[CELL_COUNT], units[CELL_COUNT];
    double values[CELL_COUNT * COLUMN_COUNT];
    for (int i = 0; i < CELL_COUNT * COLUMN_COUNT; i++) {
        const int cell = i % CELL_COUNT, column = i / CELL_COUNT;
        labels[cell] = cell % 2;
        units[cell] = is_paired ? cell / 2 : cell;
        values[i] = column % BIN_COUNT > 15 + cell ? NAN
                    : column == 5                  ? cell % 2
                                  : g_rand_double(random) + 0.5 * sin(column / 4.0) * (cell % 2);
    }
    const CellTable table = {{CELL_COUNT, labels, units, false}, 2, COLUMN_COUNT, values, NULL};
    PermutationPlan plan;
    g_autoptr(GArray) clusters = find_time_clusters(
        &table, NULL, BIN_COUNT, (PermutationOptions){0}, &(Job){.threads = 2}, &plan);
    g_autoptr(GArray) masses = g_array_new(false, false, sizeof(double));
    double max_masses[1 << CELL_COUNT] = {0};
    int round_count = 0;
    for (unsigned second = 0; second < 1 << CELL_COUNT; second++)
        if (is_paired ? ((second ^ second >> 1) & 0x555) == 0x555 : __builtin_popcount(second) == 6)
            max_masses[round_count++] = find_naive_masses(&table, second, is_paired, masses);
    find_naive_masses(&table, observed, is_paired, masses);
    assert_int_equal(plan.round_count, round_count);
    assert_int_equal(clusters->len, masses->len);
    assert_true(clusters->len > 5);
    for (guint i = 0; i < clusters->len; i++) {
        const TimeCluster *cluster = &g_array_index(clusters, TimeCluster, i);
        double extreme_count = 0;
        for (int round = 0; round < round_count; round++)
            extreme_count += max_masses[round] >= fabs(cluster->mass) - 1e-7;
        assert_near(cluster->mass, g_array_index(masses, double, i), 1e-7);
        assert_near(cluster->p, extreme_count / round_count, 1e-12);
    }
}

TEST(clusters_agree_with_brute_force)
{
    check_clusters(false);
    check_clusters(true);
}

TEST(a_difference_is_found_where_it_is)
{
    g_autoptr(GString) rows = g_string_new("participant,condition,aoi,start_ms,duration_ms\n");
    for (int i = 0; i < 12; i++)
        for (int start = 0; start < 1000; start += 100)
            g_string_append_printf(rows, "p%d,%c,%c,%d,%d\n", i, "xy"[i % 2],
                                   i % 2 && start >= 300 && start < 700 ? 'B' : 'A', start,
                                   start == 900 ? 100 : 90 + i / 2 + start / 100 % 2);
    const json_t *cluster =
        get_json(run_json("load %s; timecourse --by condition --bin 100 --aoi B",
                          create_scratch_file("gaze.csv", rows->str)),
                 "clusters.0");
    assert_near(get_number(cluster, "start"), 300, 0);
    assert_near(get_number(cluster, "end"), 700, 0);
    assert_near(get_number(cluster, "p"), 2.0 / 924, 1e-10);
    assert_string_equal(get_text(cluster, "highest"), "y");
}

TEST(data_without_times_is_refused)
{
    assert_contains(run_error("sample; timecourse"), "start and duration");
    assert_contains(run_error("sample shop; set window 50000-60000; timecourse"), "ends before");
}

TEST(an_attribute_can_name_each_trials_aoi)
{
    const char *file =
        create_scratch_file("targets.csv", "participant,condition,group,aoi,start_ms,duration_ms\n"
                                           "p,left,x,left,0,400\np,left,x,right,400,100\n"
                                           "q,right,y,left,0,200\nq,right,y,right,200,300\n");
    assert_near(get_number(run_json("load %s; timecourse --bin 500 --aoi condition", file),
                           "bins.0.proportion"),
                0.7, 1e-12);
    assert_near(get_number(run_json("load %s; test dwell_ms --by group --aoi condition", file),
                           "tests.0.difference"),
                100, 1e-12);
    assert_contains(run_error("load %s; timecourse --aoi group", file), "no AoI");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bin_counts_up_to_the_end_of_the_trial),
        cmocka_unit_test(a_participant_counts_once_and_a_finished_trial_not_at_all),
        cmocka_unit_test(the_window_includes_a_fixation_that_began_before_it),
        cmocka_unit_test(clusters_agree_with_brute_force),
        cmocka_unit_test(a_difference_is_found_where_it_is),
        cmocka_unit_test(data_without_times_is_refused),
        cmocka_unit_test(an_attribute_can_name_each_trials_aoi),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
