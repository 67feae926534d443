/* Synthetic studies with no true effect, in which participants and stimuli differ by chance.
 * bench_statistics.py runs many more, and measures power. */
#include "support/support.h"

enum {
    STUDY_COUNT = 40,
    MAX_REJECTIONS = 6, /* a test at 5% exceeds this with a probability of 0.003 */
    PARTICIPANT_COUNT = 24,
    STIMULUS_COUNT = 12,
    FIXATION_COUNT = 8,
    NOT_SHOWN = -1,
};

typedef int (*GetCondition)(int participant, int stimulus);

static int assign_by_participant(int participant, int stimulus G_GNUC_UNUSED)
{
    return participant % 2;
}

static int assign_counterbalanced(int participant, int stimulus)
{
    return (participant + stimulus) % 2;
}

static int assign_mixed(int participant, int stimulus)
{
    return participant < 8 ? assign_counterbalanced(participant, stimulus) : participant % 2;
}

static int assign_by_stimulus(int participant G_GNUC_UNUSED, int stimulus)
{
    return stimulus % 2;
}

static int assign_by_both(int participant, int stimulus)
{
    return participant % 2 == stimulus % 2 ? stimulus % 2 : NOT_SHOWN;
}

/* What a participant or a stimulus adds: a bias towards AoI A, and a route through the others. */
typedef struct {
    double bias;
    char route[FIXATION_COUNT];
} RandomEffect;

static RandomEffect draw_effect(GRand *random)
{
    RandomEffect effect = {g_rand_double(random) / 2};
    for (int i = 0; i < FIXATION_COUNT; i++)
        effect.route[i] = (char)g_rand_int_range(random, 'B', 'H');
    return effect;
}

static const char *create_study(GetCondition get_condition, GRand *random)
{
    g_autoptr(GString) rows =
        g_string_new("participant,stimulus,condition,aoi,start_ms,duration_ms\n");
    RandomEffect stimuli[STIMULUS_COUNT];
    for (int stimulus = 0; stimulus < STIMULUS_COUNT; stimulus++)
        stimuli[stimulus] = draw_effect(random);
    for (int participant = 0; participant < PARTICIPANT_COUNT; participant++) {
        const RandomEffect own = draw_effect(random);
        for (int stimulus = 0; stimulus < STIMULUS_COUNT; stimulus++) {
            const int condition = get_condition(participant, stimulus);
            for (int i = 0; condition != NOT_SHOWN && i < FIXATION_COUNT; i++) {
                const char *route = g_rand_boolean(random) ? own.route : stimuli[stimulus].route;
                g_string_append_printf(
                    rows, "p%d,s%d,%c,%c,%d,200\n", participant, stimulus, "xy"[condition],
                    g_rand_double(random) < own.bias + stimuli[stimulus].bias ? 'A' : route[i],
                    200 * i);
            }
        }
    }
    return create_scratch_file("study.csv", rows->str);
}

static bool has_significant_row(const json_t *rows, const char *key)
{
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (get_number(json_array_get(rows, i), key) < 0.05)
            return true;
    return false;
}

static void check_rejections(GetCondition get_condition)
{
    static const char *const tests[][3] = {{"groups", "measures", "p"},
                                           {"test dwell_ms", "tests", "p_holm"},
                                           {"timecourse --bin 200", "clusters", "p"}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int rejection_counts[G_N_ELEMENTS(tests)] = {0};
    for (int study = 0; study < STUDY_COUNT; study++) {
        const char *file = create_study(get_condition, random);
        for (size_t i = 0; i < G_N_ELEMENTS(tests); i++) {
            const json_t *result = run_json(
                "load %s; stimulus all; %s --by condition --permutations 199", file, tests[i][0]);
            rejection_counts[i] += has_significant_row(get_json(result, tests[i][1]), tests[i][2]);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
        assert_in_range(rejection_counts[i], 0, MAX_REJECTIONS);
}

TEST(conditions_between_participants)
{
    check_rejections(assign_by_participant);
}

TEST(conditions_within_each_participant)
{
    check_rejections(assign_counterbalanced);
}

TEST(conditions_within_only_some_participants)
{
    check_rejections(assign_mixed);
}

TEST(conditions_between_stimuli)
{
    check_rejections(assign_by_stimulus);
}

TEST(conditions_between_participants_and_stimuli)
{
    check_rejections(assign_by_both);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conditions_between_participants),
        cmocka_unit_test(conditions_within_each_participant),
        cmocka_unit_test(conditions_within_only_some_participants),
        cmocka_unit_test(conditions_between_stimuli),
        cmocka_unit_test(conditions_between_participants_and_stimuli),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
