#include "harness/worker.h"
#include "harness/system.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define TICK_MS 20
#define SETUP_TIMEOUT_S 120.0
#define KILL_TIMEOUT_MS 30000

typedef enum answer { ANSWERED, DIED, HUNG } answer;

static void spawn(gt_worker *worker)
{
    int sockets[2];
    gt_socket_pair(sockets);
    worker->mailbox->opened = false;
    worker->mailbox->last_words = (gt_verdict){0};
    worker->process = gt_fork();
    if (worker->process == 0) {
        (void)close(sockets[0]);
        gt_serve(worker->kernels, worker->mailbox, sockets[1]);
    }
    (void)close(sockets[1]);
    worker->socket = sockets[0];
}

/* Ends the worker, and returns its wait status. */
static int retire(gt_worker *worker)
{
    int status = 0;
    int waited_ms = 0;
    (void)kill(worker->process, SIGKILL);
    (void)close(worker->socket);
    while (waitpid(worker->process, &status, WNOHANG) == 0 && ++waited_ms < KILL_TIMEOUT_MS) {
        (void)poll(NULL, 0, 1);
    }
    worker->lost |= waited_ms == KILL_TIMEOUT_MS;
    worker->process = 0;
    return status;
}

/* Counts silent ticks instead of reading a clock, so that suspending a sweep is not a hang. */
static answer await_answer(const gt_worker *worker, double timeout_s)
{
    size_t heartbeat = worker->mailbox->heartbeat;
    for (int64_t silent_ms = 0; (double)silent_ms < 1e3 * timeout_s; silent_ms += TICK_MS) {
        if (poll(&(struct pollfd){worker->socket, POLLIN, 0}, 1, TICK_MS) > 0) {
            char byte = 0;
            return recv(worker->socket, &byte, 1, 0) == 1 ? ANSWERED : DIED;
        }
        if (heartbeat != worker->mailbox->heartbeat) {
            heartbeat = worker->mailbox->heartbeat;
            silent_ms = -TICK_MS;
        }
    }
    return HUNG;
}

static answer ask(const gt_worker *worker, gt_task task, double timeout_s)
{
    worker->mailbox->task = task;
    return send(worker->socket, "", 1, MSG_NOSIGNAL) == 1 ? await_answer(worker, timeout_s) : DIED;
}

/* Retires a worker that gave no answer, and says why. */
static void post_mortem(gt_worker *worker, answer ending, double timeout_s, gt_verdict *verdict)
{
    char cause[64];
    const int status = retire(worker);
    gt_describe_exit(status, cause, sizeof cause);
    if (ending == HUNG) {
        gt_verdict_set(verdict, GT_OUTCOME_TIMEOUT, "did not finish in %.3g s", timeout_s);
    } else if (worker->mailbox->last_words.outcome != GT_OUTCOME_OK) {
        *verdict = worker->mailbox->last_words;
    } else { /* being ended from outside is not the candidate's fault */
        const bool ended =
            WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM);
        gt_verdict_set(verdict, GT_OUTCOME_LAUNCH_ERROR, "%s%s", ended ? "was ended: " : GT_CRASHED,
                       cause);
    }
}

/* For the steps that are no candidate's fault. A worker that fails one is not used again. */
static bool set_up(gt_worker *worker, answer ending, double timeout_s, const char *step,
                   gt_error *error)
{
    if (ending == ANSWERED && !worker->mailbox->failed) {
        return true;
    }
    if (ending == ANSWERED) {
        *error = worker->mailbox->error;
        (void)retire(worker);
    } else {
        gt_verdict verdict;
        post_mortem(worker, ending, timeout_s, &verdict);
        gt_error_set(error, verdict.outcome == GT_OUTCOME_WRONG ? GT_EXIT_CHECK : GT_EXIT_SYSTEM,
                     "%s %s", worker->mailbox->opened ? step : "opening the device",
                     verdict.detail);
    }
    worker->lost |= !worker->mailbox->opened;
    return false;
}

void gt_worker_start(gt_worker *worker, gt_descriptions kernels, int device)
{
    *worker = (gt_worker){.kernels = kernels, .mailbox = gt_share_memory(sizeof(gt_mailbox))};
    worker->mailbox->device = device;
    spawn(worker);
}

bool gt_worker_find_device(gt_worker *worker, gt_error *error)
{
    return set_up(worker, await_answer(worker, SETUP_TIMEOUT_S), SETUP_TIMEOUT_S, "", error);
}

static bool revive(gt_worker *worker, gt_error *error)
{
    if (worker->lost) {
        return GT_FAIL(error, GT_EXIT_SYSTEM, "the device is wedged: its worker cannot be ended");
    }
    if (worker->process == 0) {
        spawn(worker);
        if (!gt_worker_find_device(worker, error)) {
            error->status = GT_EXIT_SYSTEM;
            return false;
        }
    }
    return true;
}

bool gt_worker_probe(gt_worker *worker, bool every_core, gt_speed *speed, gt_error *error)
{
    worker->mailbox->every_core = every_core;
    const bool probed =
        revive(worker, error) && set_up(worker, ask(worker, GT_TASK_PROBE, SETUP_TIMEOUT_S),
                                        SETUP_TIMEOUT_S, "the probe of the device's speed", error);
    *speed = worker->mailbox->speed;
    return probed;
}

static bool prepare_again(gt_worker *worker, gt_error *error)
{
    const double timeout_s = fmax(worker->timeout_s, SETUP_TIMEOUT_S);
    return revive(worker, error) &&
           set_up(worker, ask(worker, GT_TASK_PREPARE, timeout_s), timeout_s,
                  "the run that gives the expected output", error);
}

bool gt_worker_prepare(gt_worker *worker, size_t kernel, size_t problem, gt_error *error)
{
    worker->mailbox->kernel = kernel;
    worker->mailbox->problem = problem;
    worker->mailbox->timing_s = worker->mailbox->waited_s = 0;
    worker->one_by_one = !worker->kernels.items[kernel]->runner->built_in;
    return prepare_again(worker, error);
}

/* Returns how many of the trials now have their verdict. */
static size_t run_batch(gt_worker *worker, gt_task task, gt_trial *trials, size_t count)
{
    gt_mailbox *mailbox = worker->mailbox;
    const bool one_by_one =
        worker->one_by_one || task != GT_TASK_TIME || mailbox->device == GT_DEVICE_HOST;
    mailbox->one_by_one = one_by_one;
    mailbox->count = count;
    mailbox->done = 0;
    memcpy(mailbox->trials, trials, count * sizeof *trials);
    const answer ending = ask(worker, task, worker->timeout_s);
    gt_verdict fate = {0};
    if (ending != ANSWERED) {
        post_mortem(worker, ending, worker->timeout_s, &fate);
    }
    const size_t done = mailbox->done < count ? mailbox->done : count;
    memcpy(trials, mailbox->trials, done * sizeof *trials);
    if (ending == ANSWERED && (done < count || trials[count - 1].verdict.tainted)) {
        (void)retire(worker);
    }
    worker->one_by_one |= done < count && !one_by_one;
    if (ending != ANSWERED && one_by_one && done < count) {
        trials[done].verdict = fate;
        return done + 1;
    }
    return done;
}

/* A point that has crashed or hung is not given the chance to do so again. */
static void spare_repeats(const gt_trial *failed, gt_trial *later, size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        if (gt_point_compare(&later[i].point, &failed->point) == 0) {
            later[i].verdict = failed->verdict;
            later[i].verdict.tainted = false;
        }
    }
}

bool gt_worker_run(gt_worker *worker, gt_task task, double expected_us, double sample_us,
                   gt_trial *trials, size_t count, gt_error *error)
{
    worker->mailbox->expected_us = expected_us;
    worker->mailbox->sample_us = sample_us;
    for (size_t done = 0; done < count;) {
        if (worker->process == 0 && !prepare_again(worker, error)) {
            return false;
        }
        const size_t left = count - done;
        done += run_batch(worker, task, trials + done, left < GT_BATCH_SIZE ? left : GT_BATCH_SIZE);
        if (worker->process == 0 && done > 0 && trials[done - 1].verdict.outcome != GT_OUTCOME_OK) {
            spare_repeats(&trials[done - 1], trials + done, count - done);
        }
    }
    return true;
}

bool gt_worker_was_shared(const gt_worker *worker)
{
    return gt_is_shared(worker->mailbox->waited_s, worker->mailbox->timing_s);
}

void gt_worker_stop(gt_worker *worker)
{
    if (worker->process != 0 && worker->mailbox->device == GT_DEVICE_HOST) {
        (void)retire(worker);
    } else if (worker->process != 0) {
        /* It ends by itself, while the command goes on. */
        (void)shutdown(worker->socket, SHUT_RDWR);
        (void)close(worker->socket);
    }
    gt_unshare_memory(worker->mailbox, sizeof(gt_mailbox));
}
