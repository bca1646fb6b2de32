/* The worker's side of a sweep: everything that touches the device. */
#include "harness/bandwidth.h"
#include "harness/mailbox.h"
#include "harness/system.h"

#include <math.h>
#include <sys/socket.h>
#include <unistd.h>

#define MAX_BURST 12
/* Calls and events queued at once. CUDA blocks the caller at about a thousand. */
#define MAX_QUEUED 480

typedef struct server {
    gt_mailbox *mailbox;
    gt_device device;
    gt_runner *runner;
    void *events[2 * GT_BATCH_SIZE]; /* made on first use */
    double enqueue_us;               /* what queueing one call or event costs this process */
} server;

static uint32_t burst_for(const gt_mailbox *mailbox, double call_us)
{
    return (uint32_t)fmax(1, fmin(MAX_BURST, round(mailbox->sample_us / call_us)));
}

static gt_status record(server *self, size_t event)
{
    if (!self->events[event]) {
        GT_TRY(self->device.backend->event_create(&self->events[event]));
    }
    return self->device.backend->event_record(self->events[event], NULL);
}

static gt_status queue_sample(server *self, size_t slot, uint32_t burst)
{
    GT_TRY(record(self, 2 * slot));
    for (uint32_t call = 0; call < burst; ++call) {
        GT_TRY(self->runner->ops->launch(self->runner));
    }
    return record(self, 2 * slot + 1);
}

static gt_status read_sample(server *self, size_t slot, uint32_t burst, double *call_us)
{
    void **pair = &self->events[2 * slot];
    GT_TRY(self->device.backend->event_elapsed(pair[0], pair[1], call_us));
    *call_us = fmax(*call_us / burst, 1e-3);
    ++self->mailbox->heartbeat;
    return GT_OK;
}

/* A GPU runs short calls faster than they can be queued. It is held until the queue is far enough
 * ahead to stay ahead; otherwise the samples would show the host's jitter and little else. */
static gt_status give_queue_a_lead(server *self, size_t samples, uint32_t burst, double call_us)
{
    const double queueing_us = 1.5 * (burst + 2) * self->enqueue_us;
    const double shortfall_us = fmax(0, queueing_us - burst * call_us);
    return gt_device_hold(&self->device, queueing_us + shortfall_us * (double)(samples - 1));
}

static bool check(server *self, gt_trial *trial)
{
    gt_runner *runner = self->runner;
    gt_verdict *verdict = &trial->verdict;
    if (!runner->ops->select(runner, &trial->point, verdict) ||
        !gt_launched(runner->ops->reset(runner), verdict) ||
        !gt_launched(queue_sample(self, 0, 1), verdict) || !runner->ops->verify(runner, verdict) ||
        !gt_launched(read_sample(self, 0, 1, &trial->us), verdict)) {
        return false;
    }
    const uint32_t burst = burst_for(self->mailbox, trial->us);
    return burst == 1 || (runner->ops->select(runner, &trial->point, verdict) &&
                          gt_launched(give_queue_a_lead(self, 1, burst, trial->us), verdict) &&
                          gt_launched(queue_sample(self, 0, burst), verdict) &&
                          gt_launched(read_sample(self, 0, burst, &trial->us), verdict));
}

/* Queues a sample of each trial before it waits for any, so that the device never idles. */
static bool time_together(server *self, gt_trial *trials, size_t count, gt_verdict *verdict)
{
    gt_runner *runner = self->runner;
    const double call_us = self->mailbox->expected_us;
    const uint32_t burst = burst_for(self->mailbox, call_us);
    bool needs_warm_up = self->device.backend->is_gpu || self->mailbox->done == 0;
    if (!gt_launched(give_queue_a_lead(self, count, burst, call_us), verdict)) {
        return false;
    }
    const double start_s = gt_now_s();
    for (size_t i = 0; i < count; ++i) {
        if (trials[i].verdict.outcome != GT_OUTCOME_OK) {
            continue;
        }
        if (!runner->ops->select(runner, &trials[i].point, verdict) ||
            (needs_warm_up && !gt_launched(runner->ops->launch(runner), verdict)) ||
            !gt_launched(queue_sample(self, i, burst), verdict)) {
            return false;
        }
        needs_warm_up = false;
        ++self->mailbox->heartbeat;
    }
    const double each_us = 1e6 * (gt_now_s() - start_s) / (double)(count * (burst + 2));
    self->enqueue_us += (fmin(each_us, 20) - self->enqueue_us) / 4;
    for (size_t i = 0; i < count; ++i) {
        if (trials[i].verdict.outcome == GT_OUTCOME_OK &&
            !gt_launched(read_sample(self, i, burst, &trials[i].us), verdict)) {
            return false;
        }
    }
    return true;
}

static bool run_one(server *self, gt_trial *trial)
{
    switch (self->mailbox->task) {
    case GT_TASK_CANONICAL:
        return self->runner->ops->canonical(self->runner, &trial->point, &trial->verdict);
    case GT_TASK_CHECK:
        return check(self, trial);
    default:
        return time_together(self, trial, 1, &trial->verdict);
    }
}

static void run_one_by_one(server *self)
{
    gt_mailbox *mailbox = self->mailbox;
    for (bool sound = true; sound && mailbox->done < mailbox->count; ++mailbox->done) {
        gt_trial *trial = &mailbox->trials[mailbox->done];
        if (trial->verdict.outcome == GT_OUTCOME_OK && !run_one(self, trial)) {
            /* A fault on a GPU sticks to its context, and makes every later call fail. */
            trial->verdict.tainted |= self->device.backend->wait_device() != GT_OK;
            sound = !trial->verdict.tainted;
        }
        ++mailbox->heartbeat;
    }
}

static void run_together(server *self)
{
    gt_mailbox *mailbox = self->mailbox;
    const size_t most = MAX_QUEUED / (burst_for(mailbox, mailbox->expected_us) + 2);
    gt_verdict verdict = {0};
    while (mailbox->done < mailbox->count) {
        const size_t left = mailbox->count - mailbox->done;
        const size_t count = left < most ? left : most;
        if (!time_together(self, &mailbox->trials[mailbox->done], count, &verdict)) {
            return;
        }
        mailbox->done += count;
    }
}

static bool prepare(server *self, gt_runner *runner)
{
    gt_mailbox *mailbox = self->mailbox;
    if (self->runner && self->runner != runner) {
        self->runner->ops->release(self->runner);
    }
    self->runner = runner;
    return runner->ops->prepare(runner, &self->device, mailbox->problem, &mailbox->error);
}

static bool reply(int socket)
{
    return send(socket, "", 1, MSG_NOSIGNAL) == 1;
}

_Noreturn void gt_serve(gt_descriptions kernels, gt_mailbox *mailbox, int socket)
{
    server self = {.mailbox = mailbox, .enqueue_us = 3};
    gt_error open_error = {0};
    char request = 0;
    mailbox->failed = !gt_device_find(mailbox->device, &self.device, &mailbox->error);
    if (!mailbox->failed) {
        mailbox->device = self.device.index;
        mailbox->info = self.device.info;
    }
    const bool found = !mailbox->failed;
    if (!reply(socket) || !found) {
        _exit(0);
    }
    const bool opened = gt_device_open(&self.device, &open_error);
    mailbox->opened = opened;
    if (opened && mailbox->peak_bytes_per_second == 0) {
        mailbox->peak_bytes_per_second = gt_measure_bytes_per_second(&self.device);
    }
    while (recv(socket, &request, 1, 0) == 1) {
        if (!opened) {
            mailbox->error = open_error;
            mailbox->failed = true;
        } else if (mailbox->task == GT_TASK_PREPARE) {
            mailbox->failed = !prepare(&self, kernels.items[mailbox->kernel]->runner);
        } else if (self.runner) {
            (mailbox->one_by_one ? run_one_by_one : run_together)(&self);
        }
        (void)reply(socket);
    }
    /* Closing a GPU is slow, and whoever reads our output need not wait for it. */
    (void)close(STDOUT_FILENO);
    (void)close(STDERR_FILENO);
    _exit(0);
}
