#include "base/job.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/thread_pool.h"

enum {
    FIRST_REPORT_US = 150000,
    REPORT_INTERVAL_US = 50000,
};

void job_start(Job *job)
{
    job->cancelled = false;
    job->owner = pthread_self();
    job->next_report =
        g_get_monotonic_time() + (job->report_interval ? job->report_interval : FIRST_REPORT_US);
}

bool job_is_cancelled(const Job *job)
{
    for (; job; job = job->parent) {
        if (job->cancelled)
            return true;
    }
    return false;
}

static JobStage get_stage(const Job *job, const char *task)
{
    return job->stage.task ? job->stage : (JobStage){task, 0, 1};
}

JobStage job_enter_stage(Job *job, const char *task, int index, int count)
{
    const JobStage outer = job->stage, whole = get_stage(job, task);
    const double width = whole.width / count;
    job->stage = (JobStage){whole.task, whole.start + index * width, width};
    return outer;
}

void job_leave_stage(Job *job, JobStage outer)
{
    job->stage = outer;
}

bool job_continue(Job *job, const char *task, double fraction)
{
    if (job && job->report && pthread_equal(job->owner, pthread_self())) {
        const gint64 now = g_get_monotonic_time();
        if (now >= job->next_report) {
            job->next_report =
                now + (job->report_interval ? job->report_interval : REPORT_INTERVAL_US);
            const JobStage stage = get_stage(job, task);
            job->report(job->listener, stage.task,
                        stage.start + stage.width * CLAMP(fraction, 0, 1));
        }
    }
    return !job_is_cancelled(job);
}

int job_get_thread_count(const Job *job)
{
    return job ? CLAMP(job->threads, 1, LIMIT_THREADS) : 1;
}

typedef struct {
    Job *job;
    const char *task;
    int count;
    JobWork work;
    void *context;
    atomic_int next_index;
} ParallelLoop;

static bool continue_loop(const ParallelLoop *loop, int index)
{
    return loop->task ? job_continue(loop->job, loop->task, (double)index / loop->count)
                      : !job_is_cancelled(loop->job);
}

static void run_loop(void *context, int thread)
{
    ParallelLoop *loop = context;
    for (int index; (index = loop->next_index++) < loop->count && continue_loop(loop, index);)
        loop->work(loop->context, index, thread);
}

static void poll_loop(void *context)
{
    const ParallelLoop *loop = context;
    continue_loop(loop, loop->count - 1);
}

bool job_run_parallel(Job *job, const char *task, int count, JobWork work, void *context)
{
    const int thread_count = job_get_thread_count(job);
    thread_pool_run(&(PoolTask){.run = run_loop,
                                .poll = poll_loop,
                                .context = &(ParallelLoop){job, task, count, work, context, 0},
                                .thread_count = MIN(thread_count, count),
                                .pool_size = thread_count});
    return !job_is_cancelled(job);
}

typedef struct {
    Job *job;
    const char *task;
    int count;
    SubjobWork work;
    void *context;
    GError **errors; /* per index */
    atomic_int done_count;
    atomic_bool has_failed;
} SubjobLoop;

/* A long subjob on the owning thread keeps the loop's progress on display. */
static void report_subjob(void *listener, const char *task G_GNUC_UNUSED,
                          double fraction G_GNUC_UNUSED)
{
    const SubjobLoop *loop = listener;
    job_continue(loop->job, loop->task, (double)loop->done_count / loop->count);
}

static void run_subjob(void *context, int index, int thread G_GNUC_UNUSED)
{
    SubjobLoop *loop = context;
    Job subjob = {.threads = job_get_thread_count(loop->job),
                  .parent = loop->job,
                  .report = report_subjob,
                  .listener = loop,
                  .owner = pthread_self()};
    if (!loop->has_failed && !loop->work(loop->context, index, &subjob, &loop->errors[index]))
        loop->has_failed = true;
    loop->done_count++;
}

bool job_run_subjobs(Job *job, const char *task, int count, SubjobWork work, void *context,
                     GError **error)
{
    g_autofree GError **errors = g_new0(GError *, count);
    SubjobLoop loop = {job, task, count, work, context, errors, 0, false};
    const bool finished =
        job_run_parallel(job, task, count, run_subjob, &loop) || set_cancelled_error(error);
    return propagate_first_error(errors, count, finished ? error : NULL) && finished;
}
