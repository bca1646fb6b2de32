#include "harness/calls.h"
#include "harness/evict.h"
#include "harness/system.h"

#include <math.h>

#define MAX_BURST 12
#define HOLD_US 30.0           /* enough to queue one call between its two events */
#define SEPARATE_CALL_US 64.0  /* what it costs, roughly, to make ready for a call */
#define MOST_CHECKS_AT_ONCE 15 /* so that the expectations of 64 buffers fit */

/* Whether something must happen before each call, so that each is timed by itself. */
static bool calls_are_separate(const gt_caller *self)
{
    return self->runner->changes_input || self->runner->description->head.cold;
}

static uint32_t burst_for(const gt_caller *self, double call_us)
{
    const double cost_us = call_us + (calls_are_separate(self) ? SEPARATE_CALL_US : 0);
    return (uint32_t)fmax(1, fmin(MAX_BURST, round(self->mailbox->sample_us / cost_us)));
}

/* The timed spans of a sample. Each takes two events. */
static uint32_t spans_of(const gt_caller *self, uint32_t burst)
{
    return calls_are_separate(self) ? burst : 1;
}

size_t gt_most_timed_together(const gt_caller *self)
{
    const uint32_t burst = burst_for(self, self->mailbox->expected_us);
    return GT_MAX_QUEUED / (burst + 2 * spans_of(self, burst));
}

static gt_status record(gt_caller *self, size_t event)
{
    if (!self->events[event]) {
        GT_TRY(self->device.backend->event_create(&self->events[event]));
    }
    return self->device.backend->event_record(self->events[event], NULL);
}

static gt_status queue_span(gt_caller *self, size_t span, uint32_t calls)
{
    GT_TRY(record(self, 2 * span));
    for (uint32_t call = 0; call < calls; ++call) {
        GT_TRY(self->runner->ops->launch(self->runner));
    }
    return record(self, 2 * span + 1);
}

static gt_status read_spans(gt_caller *self, size_t first, uint32_t spans, uint32_t calls,
                            double *call_us)
{
    double total_us = 0;
    for (void **pair = &self->events[2 * first]; pair < &self->events[2 * (first + spans)];
         pair += 2) {
        double span_us = 0;
        GT_TRY(self->device.backend->event_elapsed(pair[0], pair[1], &span_us));
        total_us += span_us;
    }
    *call_us = fmax(total_us / calls, 1e-3);
    ++self->mailbox->heartbeat;
    return GT_OK;
}

static gt_status restore(gt_caller *self)
{
    return self->runner->changes_input ? self->runner->ops->restore(self->runner) : GT_OK;
}

static gt_status queue_sample(gt_caller *self, size_t slot, uint32_t burst)
{
    if (!calls_are_separate(self)) {
        return queue_span(self, slot, burst);
    }
    for (uint32_t call = 0; call < burst; ++call) {
        GT_TRY(restore(self));
        GT_TRY(self->runner->description->head.cold ? gt_evict(&self->device, self->runner->buffers)
                                                    : gt_device_hold(&self->device, HOLD_US));
        GT_TRY(queue_span(self, slot * burst + call, 1));
    }
    return GT_OK;
}

static gt_status read_sample(gt_caller *self, size_t slot, uint32_t burst, double *call_us)
{
    const uint32_t spans = spans_of(self, burst);
    return read_spans(self, slot * spans, spans, burst, call_us);
}

/* A GPU runs short calls faster than they can be queued. It is held until the queue is far enough
 * ahead to stay ahead; otherwise the samples would show the host's jitter and little else. */
static gt_status give_queue_a_lead(gt_caller *self, size_t samples, uint32_t burst, double call_us)
{
    const double queueing_us = 1.5 * (burst + 2) * self->enqueue_us;
    const double shortfall_us = fmax(0, queueing_us - burst * call_us);
    return calls_are_separate(self)
               ? GT_OK
               : gt_device_hold(&self->device, queueing_us + shortfall_us * (double)(samples - 1));
}

/* What can be checked after any number of calls. */
static gt_status expect_no_harm(gt_caller *self)
{
    gt_runner *runner = self->runner;
    for (size_t i = 0; i < runner->buffers.count; ++i) {
        GT_TRY(gt_expect_guards(&self->device, runner->buffers.items[i]));
    }
    return runner->ops->expect_inputs ? runner->ops->expect_inputs(runner) : GT_OK;
}

/* The call is the first span, if it is timed. */
static bool queue_check(gt_caller *self, gt_trial *trial, gt_setup setup, bool timed)
{
    gt_runner *runner = self->runner;
    gt_verdict *verdict = &trial->verdict;
    self->needs_reset = setup == GT_SETUP_OTHER_INPUT;
    return runner->ops->select(runner, &trial->point, verdict) &&
           gt_launched(runner->ops->reset(runner, setup), verdict) &&
           gt_launched(timed ? queue_span(self, 0, 1) : runner->ops->launch(runner), verdict) &&
           runner->ops->verify(runner, verdict);
}

/* Also after a failure to queue, so that no check is left over for the next candidate. */
static bool conclude(gt_caller *self, bool queued, gt_verdict *verdict)
{
    const bool passed = gt_expectations_met(&self->device, verdict) && queued;
    self->needs_reset |= !passed;
    ++self->mailbox->heartbeat;
    return passed;
}

bool gt_check_candidate(gt_caller *self, gt_trial *trial)
{
    gt_runner *runner = self->runner;
    gt_verdict *verdict = &trial->verdict;
    const bool checked = queue_check(self, trial, GT_SETUP_USUAL, true) &&
                         gt_launched(read_spans(self, 0, 1, 1, &trial->us), verdict);
    if (!conclude(self, checked, verdict)) {
        return false;
    }
    const uint32_t burst = burst_for(self, trial->us);
    const bool sampled = burst > 1 || runner->description->head.cold;
    bool sound = !sampled || (runner->ops->select(runner, &trial->point, verdict) &&
                              gt_launched(give_queue_a_lead(self, 1, burst, trial->us), verdict) &&
                              gt_launched(queue_sample(self, 0, burst), verdict));
    if (!runner->built_in) {
        sound = sound && queue_check(self, trial, GT_SETUP_OTHER_POISON, false);
    } else if (sampled) {
        sound = sound && gt_launched(expect_no_harm(self), verdict);
    }
    return conclude(self, sound, verdict) &&
           (!sampled || gt_launched(read_sample(self, 0, burst, &trial->us), verdict));
}

/* The candidate's first check had the usual setup, so this begins with the others. */
static gt_setup setup_of(const gt_caller *self, size_t check)
{
    if (check == 1 && !self->runner->built_in) {
        return GT_SETUP_OTHER_INPUT;
    }
    return check % 2 ? GT_SETUP_USUAL : GT_SETUP_OTHER_POISON;
}

bool gt_check_winner(gt_caller *self, gt_trial *trial)
{
    const double start_s = gt_now_s();
    const size_t least = self->runner->built_in ? 1 : 2;
    for (size_t done = 0, count = least; count > 0;) {
        bool queued = true;
        for (const size_t end = done + count; queued && done < end; ++done) {
            queued = queue_check(self, trial, setup_of(self, done), false);
            ++self->mailbox->heartbeat;
        }
        if (!conclude(self, queued, &trial->verdict)) {
            return false;
        }
        const double each_s = (gt_now_s() - start_s) / (double)done;
        /* Little is queued at a time, lest waiting for it be taken for a hang. */
        const double affordable =
            fmin(self->mailbox->allowance_s / each_s - (double)done, 1 + 0.1 / each_s);
        count = (size_t)fmax(
            0, fmin(affordable, fmin(MOST_CHECKS_AT_ONCE, (double)(GT_WINNER_CHECKS - done))));
    }
    return true;
}

static bool queue_samples(gt_caller *self, const gt_trial *trials, size_t count, uint32_t burst,
                          gt_verdict *verdict)
{
    gt_runner *runner = self->runner;
    bool needs_warm_up = !runner->description->head.cold &&
                         (self->device.backend->is_gpu || self->mailbox->done == 0);
    if (!gt_launched(self->needs_reset ? runner->ops->reset(runner, GT_SETUP_USUAL) : GT_OK,
                     verdict) ||
        !gt_launched(give_queue_a_lead(self, count, burst, self->mailbox->expected_us), verdict)) {
        return false;
    }
    self->needs_reset = false;
    const double start_s = gt_now_s();
    for (size_t i = 0; i < count; ++i) {
        if (trials[i].verdict.outcome != GT_OUTCOME_OK) {
            continue;
        }
        if (!runner->ops->select(runner, &trials[i].point, verdict) ||
            (needs_warm_up && !(gt_launched(restore(self), verdict) &&
                                gt_launched(runner->ops->launch(runner), verdict))) ||
            !gt_launched(queue_sample(self, i, burst), verdict)) {
            return false;
        }
        needs_warm_up = false;
        ++self->mailbox->heartbeat;
    }
    const double each_us = 1e6 * (gt_now_s() - start_s) / (double)(count * (burst + 2));
    self->enqueue_us += (fmin(each_us, 20) - self->enqueue_us) / 4;
    return gt_launched(expect_no_harm(self), verdict);
}

bool gt_time_trials(gt_caller *self, gt_trial *trials, size_t count, gt_verdict *verdict)
{
    const uint32_t burst = burst_for(self, self->mailbox->expected_us);
    bool sound = queue_samples(self, trials, count, burst, verdict);
    for (size_t i = 0; sound && i < count; ++i) {
        sound = trials[i].verdict.outcome != GT_OUTCOME_OK ||
                gt_launched(read_sample(self, i, burst, &trials[i].us), verdict);
    }
    return conclude(self, sound, verdict);
}
