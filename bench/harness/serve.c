/* The worker's side of a sweep: everything that touches the device. */
#include "harness/bandwidth.h"
#include "harness/calls.h"
#include "harness/system.h"

#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static const gt_caller *watched; /* for the signal handler */

static void name_stray_access(int number, siginfo_t *fault, void *context)
{
    (void)number;
    (void)context;
    const gt_buffers buffers = watched->runner ? watched->runner->buffers : (gt_buffers){0};
    for (size_t i = 0; fault->si_code > 0 && i < buffers.count; ++i) {
        const char *side = gt_buffer_side(buffers.items[i], fault->si_addr);
        if (side) {
            gt_verdict_set(&watched->mailbox->last_words, GT_OUTCOME_WRONG,
                           "touched memory %s of %s", side, buffers.items[i]->name);
        }
    }
    (void)raise(SIGSEGV);
}

static void watch_fences(const gt_caller *self)
{
    const struct sigaction action = {.sa_sigaction = name_stray_access,
                                     .sa_flags = (int)(SA_SIGINFO | SA_RESETHAND)};
    watched = self;
    (void)sigaction(SIGSEGV, &action, NULL);
}

/* A fault on a GPU sticks to its context, and makes every later call fail. */
static void look_for_crash(gt_caller *self, gt_verdict *verdict)
{
    if (self->device.backend->wait_device() == GT_OK) {
        return;
    }
    verdict->tainted = true;
    if (strstr(gt_runtime_message(), "illegal memory access")) {
        gt_verdict_set(verdict, GT_OUTCOME_WRONG, "touched memory outside its buffers");
    } else {
        gt_verdict_set(verdict, GT_OUTCOME_LAUNCH_ERROR, GT_CRASHED "%s", gt_runtime_message());
    }
}

static bool run_one(gt_caller *self, gt_trial *trial)
{
    switch (self->mailbox->task) {
    case GT_TASK_CANONICAL:
        return self->runner->ops->canonical(self->runner, &trial->point, &trial->verdict);
    case GT_TASK_CHECK:
        return gt_check_candidate(self, trial);
    case GT_TASK_CHECK_WINNER:
        return gt_check_winner(self, trial);
    default:
        return gt_time_trials(self, trial, 1, &trial->verdict);
    }
}

static void run_one_by_one(gt_caller *self)
{
    gt_mailbox *mailbox = self->mailbox;
    for (bool sound = true; sound && mailbox->done < mailbox->count; ++mailbox->done) {
        gt_trial *trial = &mailbox->trials[mailbox->done];
        if (trial->verdict.outcome == GT_OUTCOME_OK && !run_one(self, trial)) {
            look_for_crash(self, &trial->verdict);
            sound = !trial->verdict.tainted;
        }
        ++mailbox->heartbeat;
    }
}

static void run_together(gt_caller *self)
{
    gt_mailbox *mailbox = self->mailbox;
    const size_t most = gt_most_timed_together(self);
    gt_verdict verdict = {0};
    while (mailbox->done < mailbox->count) {
        const size_t left = mailbox->count - mailbox->done;
        const size_t count = left < most ? left : most;
        if (!gt_time_trials(self, &mailbox->trials[mailbox->done], count, &verdict)) {
            return;
        }
        mailbox->done += count;
    }
}

static void run_trials(gt_caller *self)
{
    gt_mailbox *mailbox = self->mailbox;
    const bool needs_cores = mailbox->task == GT_TASK_TIME && !self->device.backend->is_gpu;
    const double waited_s = needs_cores ? gt_waited_s() : 0;
    const double start_s = gt_now_s();
    (mailbox->one_by_one ? run_one_by_one : run_together)(self);
    if (needs_cores) {
        mailbox->timing_s += gt_now_s() - start_s;
        mailbox->waited_s += gt_waited_s() - waited_s;
    }
}

static bool prepare(gt_caller *self, gt_runner *runner)
{
    gt_mailbox *mailbox = self->mailbox;
    if (self->runner && self->runner != runner) {
        self->runner->ops->release(self->runner);
    }
    self->runner = runner;
    self->needs_reset = false;
    return runner->ops->prepare(runner, &self->device, mailbox->problem, &mailbox->error);
}

static bool reply(int socket)
{
    return send(socket, "", 1, MSG_NOSIGNAL) == 1;
}

_Noreturn void gt_serve(gt_descriptions kernels, gt_mailbox *mailbox, int socket)
{
    gt_caller self = {.mailbox = mailbox, .enqueue_us = 3};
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
    watch_fences(&self);
    if (opened && mailbox->peak_bytes_per_second == 0) {
        mailbox->peak_bytes_per_second = gt_measure_bytes_per_second(&self.device);
    }
    while (recv(socket, &request, 1, 0) == 1) {
        if (!opened) {
            mailbox->error = open_error;
            mailbox->failed = true;
        } else if (mailbox->task == GT_TASK_PREPARE) {
            mailbox->failed = !prepare(&self, kernels.items[mailbox->kernel]->runner);
        } else if (mailbox->task == GT_TASK_PROBE) {
            mailbox->failed =
                !gt_succeeded(gt_probe_speed(&self.device, mailbox->every_core, &mailbox->speed),
                              "probe the device's speed", &mailbox->error);
        } else if (self.runner) {
            run_trials(&self);
        }
        (void)reply(socket);
    }
    /* Closing a GPU is slow, and whoever reads our output need not wait for it. */
    (void)close(STDOUT_FILENO);
    (void)close(STDERR_FILENO);
    _exit(0);
}
