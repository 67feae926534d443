#include "support/support.h"

#include "base/error.h"
#include "base/job.h"

enum {
    THREAD_COUNT = 4,
    OUTER_COUNT = 12,
    INNER_COUNT = 50,
};

typedef struct {
    Job *job;
    atomic_int run_counts[INNER_COUNT];
    atomic_bool is_busy[THREAD_COUNT];
    atomic_int clash_count; /* calls that shared a `thread` index with another */
} LoopState;

static int count_process_threads(void)
{
    g_autoptr(GDir) directory = g_dir_open("/proc/self/task", 0, NULL);
    int count = 0;
    while (g_dir_read_name(directory))
        count++;
    return count;
}

static void count_run(void *context, int index, int thread)
{
    LoopState *loop = context;
    loop->clash_count += atomic_exchange(&loop->is_busy[thread], true);
    loop->run_counts[index]++;
    if (index % 16 == 0)
        g_thread_yield();
    loop->is_busy[thread] = false;
}

static bool run_inner_loop(void *context, int index, Job *job, GError **error G_GNUC_UNUSED)
{
    return job_run_parallel(job, "Inner", INNER_COUNT, count_run, (LoopState *)context + index);
}

static void run_nested_loops(int thread_count)
{
    LoopState loops[OUTER_COUNT] = {0};
    assert_true(job_run_subjobs(&(Job){.threads = thread_count}, "Outer", OUTER_COUNT,
                                run_inner_loop, loops, NULL));
    for (int outer = 0; outer < OUTER_COUNT; outer++) {
        assert_int_equal(loops[outer].clash_count, 0);
        for (int inner = 0; inner < INNER_COUNT; inner++)
            assert_int_equal(loops[outer].run_counts[inner], 1);
    }
}

/* It must run first, since workers stay. */
TEST(one_thread_starts_no_worker)
{
    const int initial_count = count_process_threads();
    run_nested_loops(1);
    assert_int_equal(count_process_threads(), initial_count);
}

TEST(nested_loops_run_each_index_once_within_the_thread_count)
{
    run_nested_loops(2); /* a sanitizer starts its own thread along with the first worker */
    const int initial_count = count_process_threads();
    for (int round = 0; round < 50; round++)
        run_nested_loops(THREAD_COUNT);
    assert_int_equal(count_process_threads() - initial_count, THREAD_COUNT - 2);
}

static bool fail_from_index_three(void *context G_GNUC_UNUSED, int index, Job *job G_GNUC_UNUSED,
                                  GError **error)
{
    return index < 3 || set_error(error, "index %d", index);
}

TEST(subjobs_report_a_failure_or_a_cancellation)
{
    g_autoptr(GError) failure = NULL, cancellation = NULL;
    assert_false(job_run_subjobs(NULL, "", 100, fail_from_index_three, NULL, &failure));
    assert_string_equal(failure->message, "index 3");
    assert_false(job_run_subjobs(&(Job){.cancelled = true, .threads = 2}, "", 100,
                                 fail_from_index_three, NULL, &cancellation));
    assert_int_equal(cancellation->code, ERROR_CANCELLED);
}

static bool wait_until_cancelled(void *context G_GNUC_UNUSED, int index G_GNUC_UNUSED, Job *job,
                                 GError **error)
{
    while (job_continue(job, "Waiting", 0))
        g_usleep(100);
    return set_cancelled_error(error);
}

static void cancel_job(void *listener, const char *task, double fraction G_GNUC_UNUSED)
{
    assert_string_equal(task, "Outer");
    ((Job *)listener)->cancelled = true;
}

TEST(a_long_subjob_keeps_reporting_progress)
{
    Job job = {.threads = 2, .report = cancel_job, .listener = &job, .owner = pthread_self()};
    job.next_report = g_get_monotonic_time() + 5000;
    assert_false(job_run_subjobs(&job, "Outer", 2, wait_until_cancelled, NULL, NULL));
}

static void record_progress(void *listener, const char *task, double fraction)
{
    g_string_append_printf(listener, "%s %g; ", task, fraction);
}

static void report_immediately(Job *job, const char *task, double fraction)
{
    job->next_report = 0;
    assert_true(job_continue(job, task, fraction));
}

TEST(a_stage_maps_progress_into_its_share_of_the_outermost_task)
{
    g_autoptr(GString) reports = g_string_new(NULL);
    Job job = {.report = record_progress, .listener = reports};
    job_start(&job);
    const JobStage none = job_enter_stage(&job, "Outer", 1, 2);
    const JobStage outer = job_enter_stage(&job, "Middle", 3, 4);
    report_immediately(&job, "Inner", 0.5);
    job_leave_stage(&job, outer);
    report_immediately(&job, "Inner", 0.5);
    job_leave_stage(&job, none);
    report_immediately(&job, "Inner", 0.5);
    assert_string_equal(reports->str, "Outer 0.9375; Outer 0.75; Inner 0.5; ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_thread_starts_no_worker),
        cmocka_unit_test(nested_loops_run_each_index_once_within_the_thread_count),
        cmocka_unit_test(subjobs_report_a_failure_or_a_cancellation),
        cmocka_unit_test(a_stage_maps_progress_into_its_share_of_the_outermost_task),
        cmocka_unit_test(a_long_subjob_keeps_reporting_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
