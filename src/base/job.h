/* Long work: its threads, its progress and its cancel flag. Every function accepts a NULL job,
 * which is silent, single-threaded and never cancelled. */
#pragma once

#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

/* The part of a longer task that the work in progress stands for. */
typedef struct {
    const char *task; /* NULL if the work is the whole task */
    double start, width;
} JobStage;

typedef struct Job Job;
struct Job {
    atomic_bool cancelled; /* a signal handler may set it */
    int threads;
    const Job *parent; /* cancelling it cancels this job too */

    /* Called on the owning thread only, by default at most 20 times a second and not for quick
     * work. */
    void (*report)(void *listener, const char *task, double fraction);
    void *listener;
    gint64 report_interval; /* in microseconds, before the first too; 0 is the default */
    JobStage stage;
    pthread_t owner;
    gint64 next_report;
};

/* Clears the flag and makes the calling thread the owner. */
void job_start(Job *job);

bool job_is_cancelled(const Job *job);

/* Reports progress (0 to 1) from any thread; false once cancelled. Call it every few ms. */
bool job_continue(Job *job, const char *task, double fraction);

/* Until job_leave_stage() gets the returned value, progress is reported as that of step `index`
 * among the `count` steps of `task`. Stages may nest; the outermost names the task. The job must
 * not be NULL, and no other thread may be using it. */
JobStage job_enter_stage(Job *job, const char *task, int index, int count);
void job_leave_stage(Job *job, JobStage outer);

int job_get_thread_count(const Job *job);

/* Calls `work` for each index below `count`, handing indices out in order to the pool's threads.
 * `thread` is below job_get_thread_count() and indexes scratch space. Calls may nest. With a NULL
 * `task` it reports no progress. False if cancelled. */
typedef void (*JobWork)(void *context, int index, int thread);
bool job_run_parallel(Job *job, const char *task, int count, JobWork work, void *context);

/* The same for work that takes a job and may fail. Each call gets a subjob, whose progress counts
 * as that of `task`. It stops at the first failure, or if cancelled, and sets `error`. */
typedef bool (*SubjobWork)(void *context, int index, Job *subjob, GError **error);
bool job_run_subjobs(Job *job, const char *task, int count, SubjobWork work, void *context,
                     GError **error);
