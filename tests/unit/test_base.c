#include "support/support.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/job.h"
#include "base/limits.h"
#include "base/param.h"
#include "base/text.h"
#include "base/yaml_node.h"

static const char *get_error_message(GError *error)
{
    assert_non_null(error);
    register_cleanup(error, (GDestroyNotify)g_error_free);
    return error->message;
}

static const char *get_parse_error(Param param, const char *text)
{
    GError *error = NULL;
    assert_false(param_parse(&param, text, &(ParamValue){0}, &error));
    return get_error_message(error);
}

static ParamValue parse_valid_value(Param param, const char *text)
{
    ParamValue value;
    assert_true(param_parse(&param, text, &value, NULL));
    return value;
}

TEST(parameters_read_as_people_type_them)
{
    assert_near(parse_valid_value((Param){"p", PARAM_PERCENT}, "82,5%").number, 82.5, 0);
    assert_near(parse_valid_value((Param){"s", PARAM_SIZE}, "1280X800").second, 800, 0);
    assert_true(isinf(parse_valid_value((Param){"w", PARAM_RANGE}, "300-").second));
    assert_near(parse_valid_value((Param){"c", PARAM_SWITCH}, "Yes").number, 1, 0);
    assert_string_equal(
        parse_valid_value((Param){"c", PARAM_CHOICE, .choices = "a|bide"}, "BIDE").text, "bide");
}

TEST(wrong_parameters_say_what_is_expected)
{
    assert_contains(get_parse_error((Param){"--gap", PARAM_INTEGER, .max = 9}, "10"),
                    "from 0 to 9");
    assert_contains(get_parse_error((Param){"--gap", PARAM_INTEGER}, "1,000"), "whole number");
    assert_contains(get_parse_error((Param){"--gap", PARAM_INTEGER}, "1e12"), "whole number");
    assert_contains(get_parse_error((Param){"n", PARAM_NUMBER}, "nan"), "a number");
    assert_contains(get_parse_error((Param){"w", PARAM_RANGE}, "0-1,500"), "two ways");
    assert_near(parse_valid_value((Param){"n", PARAM_NUMBER}, "0,001").number, 0.001, 0);
    assert_contains(get_parse_error((Param){"p", PARAM_PERCENT}, "0"), "above 0");
    assert_contains(get_parse_error((Param){"w", PARAM_RANGE}, "900-300"), "later end");
    assert_contains(
        get_parse_error((Param){"--by", PARAM_CHOICE, .choices = "distance|x"}, "distnace"),
        "`distance`");
}

TEST(text_is_measured_in_cells_and_made_safe)
{
    assert_int_equal(text_get_width("a菜单e\u0301"), 6);
    assert_string_equal(register_cleanup(text_make_printable("a\033[2J\xff\xc2\x9b\xe2\x80\xae"
                                                             "é"),
                                         g_free),
                        "a?[2J???é");
    const char *const names[] = {"A", "B", "C", "D", "E"};
    assert_string_equal(register_cleanup(text_join_list(names, 3, 2), g_free), "A, B and C");
    assert_string_equal(register_cleanup(text_join_list(names, 5, 2), g_free), "A, B and 3 more");
}

static const char *get_yaml_error(const char *text)
{
    GError *error = NULL;
    assert_null(yaml_node_parse("t.yaml", text, strlen(text), &error));
    return get_error_message(error);
}

TEST(tables_round_numbers_as_sentences_do)
{
    char buffer[FIXED_POINT_SIZE], expected[FIXED_POINT_SIZE];
    for (int thousandths = 0; thousandths < 20000; thousandths += 5)
        for (int decimals = 0; decimals < 3; decimals++) {
            g_snprintf(expected, sizeof expected, "%.*f", decimals, thousandths / 1000.0);
            assert_string_equal(format_fixed_point(buffer, thousandths / 1000.0, decimals),
                                expected);
        }
    assert_string_equal(format_fixed_point(buffer, -0.04, 1), "0.0");
}

TEST(yaml_keeps_lines_and_refuses_what_could_grow)
{
    const char *text = "a: 1\nb:\n  - x\n  - {c: 2}\n";
    g_autoptr(YamlNode) root = yaml_node_parse("t.yaml", text, strlen(text), NULL);
    assert_int_equal(yaml_node_get(root, "b")->children[1].line, 4);
    assert_string_equal(yaml_node_get_text(&yaml_node_get(root, "b")->children[1], "c"), "2");

    assert_contains(get_yaml_error("a: &x [1]\nb: *x\n"), "line 2: aliases");
    assert_contains(get_yaml_error("a: 1\na: 2\n"), "line 2: 'a' is given twice");
    assert_contains(get_yaml_error("a: 1\n b: 2\n"), "line 2: this is not valid YAML");
    assert_contains(get_yaml_error("a: 1\n---\nb: 2\n"), "second document");
    assert_contains(get_yaml_error(register_cleanup(g_strnfill(LIMIT_YAML_DEPTH + 9, '['), g_free)),
                    "nests more");
}

static bool write_then(FILE *out, const void *context, GError **error)
{
    fputs("new", out);
    return !context || set_error(error, "%s", (const char *)context);
}

static const char *read_contents(const char *path)
{
    char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return register_cleanup(text, g_free);
}

TEST(a_file_is_replaced_whole_and_only_when_asked)
{
    const char *path = create_scratch_file("write/a.txt", "old"),
               *link = create_scratch_file("write/link", NULL);
    assert_false(file_write(path, false, write_then, NULL, NULL));
    assert_false(file_write(path, true, write_then, "half way", NULL));
    assert_string_equal(read_contents(path), "old");
    g_autoptr(GDir) directory = g_dir_open(create_scratch_file("write", NULL), 0, NULL);
    assert_non_null(g_dir_read_name(directory));
    assert_null(g_dir_read_name(directory));

    assert_int_equal(symlink(path, link), 0);
    assert_true(file_write(link, true, write_then, NULL, NULL));
    assert_string_equal(read_contents(path), "new");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

typedef struct {
    Job *job;
    atomic_int total;
    int cancel_at;
} LoopCounters;

static void add_index(void *context, int index, int thread G_GNUC_UNUSED)
{
    LoopCounters *counters = context;
    counters->total += index;
    if (index == counters->cancel_at)
        counters->job->cancelled = true;
}

TEST(parallel_work_is_done_once_and_stops_when_cancelled)
{
    Job job = {.threads = 3};
    LoopCounters whole = {&job, 0, -1}, cut = {&job, 0, 5};
    assert_true(job_run_parallel(&job, "", 1000, add_index, &whole));
    assert_int_equal(whole.total, 999 * 1000 / 2);
    job.threads = 1;
    assert_false(job_run_parallel(&job, "", 1000, add_index, &cut));
    assert_int_equal(cut.total, 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parameters_read_as_people_type_them),
        cmocka_unit_test(wrong_parameters_say_what_is_expected),
        cmocka_unit_test(text_is_measured_in_cells_and_made_safe),
        cmocka_unit_test(tables_round_numbers_as_sentences_do),
        cmocka_unit_test(yaml_keeps_lines_and_refuses_what_could_grow),
        cmocka_unit_test(a_file_is_replaced_whole_and_only_when_asked),
        cmocka_unit_test(parallel_work_is_done_once_and_stops_when_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
