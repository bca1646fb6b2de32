#include "harness/admission.h"
#include "core/bans.h"
#include "core/choice.h"
#include "harness/hints.h"
#include "harness/system.h"
#include "harness/winner.h"

#include <math.h>
#include <string.h>

#define ADMISSION_SHARE 0.6 /* of a problem's time, at least */
#define FINAL_CHECKS 100    /* that a final and the winner's checks cost as much as */
#define BATCH_US 50000.0    /* of checks, between looks at the clock */
#define BASELINE_TIMEOUT_S 120.0
#define LEAST_TIMEOUT_S 5.0
#define TIMEOUT_FACTOR 200 /* times the default's time */
#define MAX_LOG_BYTES 1000

static gt_build build(gt_session *self, const gt_point *point, const char **log)
{
    const gt_runner_ops *ops = self->runner->ops;
    return ops->build ? ops->build(self->runner, self->job->problem->id, point, log)
                      : GT_BUILD_READY;
}

static gt_build await_build(gt_session *self, const gt_point *point, const char **log)
{
    gt_build state = build(self, point, log);
    for (; state == GT_BUILD_PENDING; state = build(self, point, log)) {
        self->runner->ops->await_build(self->runner);
    }
    return state;
}

static bool run(gt_session *self, gt_task task, gt_trial *trials, size_t count)
{
    return gt_worker_run(self->job->worker, task, self->fastest_us,
                         task == GT_TASK_TIME ? self->sample_us : GT_SAMPLE_US, trials, count,
                         self->error);
}

static void take_failure(gt_session *self, size_t entrant, const gt_verdict *verdict)
{
    gt_entrant_judge(self->arena, &self->race.entrants[entrant], verdict);
}

/* A banned point is not run again. */
static void apply_ban(gt_session *self, size_t entrant)
{
    gt_row *row = &self->race.entrants[entrant].row;
    const gt_row *ban = gt_ban_on(self->job->bans, self->job->problem->variants[0], &row->point);
    if (ban) {
        *row = *ban;
    }
}

/* So that candidates are ranked by throughput. */
static double time_for_usual_work(const gt_session *self, const gt_trial *trial)
{
    const gt_problem *problem = self->job->problem;
    const gt_runner_ops *ops = self->runner->ops;
    return trial->us *
           (ops->work ? problem->work / ops->work(self->runner, problem->id, &trial->point) : 1);
}

bool gt_run_entrants(gt_session *self, gt_task task, const size_t *entrants, size_t count,
                     double *times_us)
{
    gt_trial trials[GT_BATCH_SIZE];
    for (size_t first = 0; first < count; first += GT_BATCH_SIZE) {
        const size_t size = count - first < GT_BATCH_SIZE ? count - first : GT_BATCH_SIZE;
        for (size_t i = 0; i < size; ++i) {
            const gt_row *row = &self->race.entrants[entrants[first + i]].row;
            trials[i] = (gt_trial){.point = row->point, .verdict.outcome = row->outcome};
        }
        if (!run(self, task, trials, size)) {
            return false;
        }
        for (size_t i = 0; i < size; ++i) {
            take_failure(self, entrants[first + i], &trials[i].verdict);
            times_us[first + i] =
                trials[i].verdict.outcome ? INFINITY : time_for_usual_work(self, &trials[i]);
        }
    }
    return true;
}

static double other_loss(const gt_measurement *job, const gt_point *point)
{
    return gt_worst_loss(job->other_models, job->problem->variants[0], job->problem->rung, point);
}

/* Finds or makes the entrant of each point, and checks the new ones. */
static bool admit(gt_session *self, const gt_point *points, size_t count, size_t *entrants)
{
    gt_trial trials[GT_BATCH_SIZE];
    const char *logs[GT_BATCH_SIZE] = {0};
    size_t fresh[GT_BATCH_SIZE] = {0};
    double checks_us[GT_BATCH_SIZE];
    size_t fresh_count = 0;
    for (size_t i = 0; i < count; ++i) {
        const bool built = await_build(self, &points[i], &logs[i]) == GT_BUILD_READY;
        trials[i] = (gt_trial){.point = points[i],
                               .verdict.outcome = built ? GT_OUTCOME_OK : GT_OUTCOME_COMPILE_ERROR};
    }
    if (self->runner->ops->canonical && !run(self, GT_TASK_CANONICAL, trials, count)) {
        return false;
    }
    for (size_t i = 0; i < count; ++i) {
        entrants[i] = gt_point_map_add(&self->launches, &trials[i].point);
        if (entrants[i] == self->race.count) {
            GT_APPEND(&self->scratch, self->race.entrants, self->race.count,
                      (gt_entrant){.row.point = trials[i].point,
                                   .other_loss = other_loss(self->job, &trials[i].point)});
            take_failure(self, entrants[i], &trials[i].verdict);
            if (trials[i].verdict.outcome == GT_OUTCOME_COMPILE_ERROR) {
                self->race.entrants[entrants[i]].row.detail =
                    gt_arena_printf(self->arena, "%.*s", MAX_LOG_BYTES, logs[i]);
            }
            apply_ban(self, entrants[i]);
            fresh[fresh_count++] = entrants[i];
        }
    }
    const double start_s = gt_now_s();
    if (!gt_run_entrants(self, GT_TASK_CHECK, fresh, fresh_count, checks_us)) {
        return false;
    }
    self->checking_s += gt_now_s() - start_s;
    for (size_t i = 0; i < fresh_count; ++i) {
        self->race.entrants[fresh[i]].check_us = checks_us[i];
        self->fastest_us = fmin(self->fastest_us, checks_us[i]);
    }
    return true;
}

/* The point gets a row as it is written, even if it comes to the same launch as another. */
static bool admit_listed(gt_session *self, const gt_point *point, size_t *entrant)
{
    if (!admit(self, point, 1, entrant)) {
        return false;
    }
    GT_APPEND(&self->scratch, self->listings, self->listing_count, (gt_listing){*point, *entrant});
    return true;
}

static bool admit_anchor(gt_session *self, const gt_point *point, size_t *entrant)
{
    if (!admit_listed(self, point, entrant)) {
        return false;
    }
    self->race.entrants[*entrant].anchor = true;
    return true;
}

static bool allows(void *context, const gt_point *point, bool *allowed, gt_error *error)
{
    const gt_session *self = context;
    const gt_runner_ops *ops = self->runner->ops;
    *allowed = true;
    return !ops->allows || ops->allows(self->runner, self->job->plan, self->job->problem->id, point,
                                       allowed, error);
}

static bool may_allow(void *context, const gt_point *least, const gt_point *most, size_t axis)
{
    const gt_session *self = context;
    return self->runner->ops->may_allow(self->runner, self->job->problem->id, least, most, axis);
}

/* Keeps the compilers fed. */
static void propose(gt_session *self)
{
    const char *log = NULL;
    while (self->waiting_count < GT_BATCH_SIZE &&
           gt_search_next(self->search, &self->waiting[self->waiting_count])) {
        (void)build(self, &self->waiting[self->waiting_count++], &log);
        ++self->proposed;
    }
}

bool gt_admit_anchors(gt_session *self)
{
    const gt_measurement *job = self->job;
    const double timeout_s = job->options->timeout_s;
    const char *log = NULL;
    size_t entrant = 0;
    if (await_build(self, &job->problem->baseline, &log) == GT_BUILD_FAILED) {
        return GT_FAIL(self->error, GT_EXIT_INPUT, "the default does not compile%s:\n%s",
                       strcmp(job->plan->record.backend, "host") == 0
                           ? " for the host, with no GPU compiler"
                           : "",
                       log);
    }
    job->worker->timeout_s = timeout_s > 0 ? timeout_s : BASELINE_TIMEOUT_S;
    if (!gt_worker_prepare(job->worker, job->kernel, job->problem->id, self->error) ||
        !admit_anchor(self, &job->problem->baseline, &self->race.to_beat)) {
        return false;
    }
    self->prepared_s = gt_now_s();
    self->deadline_s = fmin(self->prepared_s + job->allowance_s, job->progress->deadline_s);
    self->baseline_us = isfinite(self->fastest_us) ? self->fastest_us : BATCH_US;
    job->worker->timeout_s = timeout_s > 0
                                 ? timeout_s
                                 : fmax(LEAST_TIMEOUT_S, TIMEOUT_FACTOR * 1e-6 * self->baseline_us);
    self->race.settled = job->incumbent.exists && !job->inherited;
    bool admitted =
        (!job->incumbent.exists ||
         admit_anchor(self, &job->incumbent.point, &self->race.to_beat)) &&
        (!job->arch_incumbent.exists || admit_anchor(self, &job->arch_incumbent.point, &entrant));
    /* With other models' finalists in the final, a shared choice changes less often. A steady race
     * gives up a little of that for time. */
    const bool in_final = job->confirming || !self->race.steady;
    for (size_t i = 0; admitted && i < job->finalist_count; ++i) {
        admitted = (in_final ? admit_anchor : admit_listed)(self, &job->finalists[i], &entrant);
    }
    return admitted;
}

/* Moves waiting points that are built into `ready`, and returns how many. */
static size_t take_ready(gt_session *self, gt_point *ready)
{
    const size_t most = 1 + (size_t)(BATCH_US / (4 * self->baseline_us + 4 * GT_SAMPLE_US));
    const char *log = NULL;
    size_t count = 0;
    size_t kept = 0;
    for (size_t i = 0; i < self->waiting_count; ++i) {
        const bool take = count < most && build(self, &self->waiting[i], &log) != GT_BUILD_PENDING;
        *(take ? &ready[count++] : &self->waiting[kept++]) = self->waiting[i];
    }
    self->waiting_count = kept;
    return count;
}

/* Leaves the race what it took last time, or else about half of what the first checks have cost. */
static double admission_deadline_s(const gt_session *self)
{
    const double guess_s = fmin(self->checking_s * (0.5 + FINAL_CHECKS / (double)self->race.count),
                                (1 - ADMISSION_SHARE) * (self->deadline_s - self->prepared_s));
    return self->deadline_s - (self->race_s > 0 ? 1.25 * self->race_s : guess_s);
}

static bool admit_candidates(gt_session *self)
{
    gt_point ready[GT_BATCH_SIZE];
    size_t entrants[GT_BATCH_SIZE];
    for (propose(self); self->waiting_count > 0; propose(self)) {
        if (gt_now_s() > admission_deadline_s(self)) {
            self->race.cut_short = true;
            break;
        }
        const size_t count = take_ready(self, ready);
        if (count == 0) {
            self->runner->ops->await_build(self->runner);
        } else if (!admit(self, ready, count, entrants)) {
            return false;
        }
        for (size_t i = 0; i < count; ++i) {
            gt_search_tell(self->search, &ready[i], self->race.entrants[entrants[i]].check_us);
        }
        const double admitted = (double)(self->proposed - self->waiting_count);
        gt_progress_show(self->job->progress, ADMISSION_SHARE * admitted / (double)self->limit);
    }
    return true;
}

static bool admit_shortlist(gt_session *self)
{
    const gt_shortlist *list = &self->job->shortlist;
    size_t entrants[GT_BATCH_SIZE];
    for (size_t first = 0; first < list->count; first += GT_BATCH_SIZE) {
        const size_t count =
            list->count - first < GT_BATCH_SIZE ? list->count - first : GT_BATCH_SIZE;
        if (gt_now_s() > self->deadline_s) {
            self->race.cut_short = true;
            return true;
        }
        if (!admit(self, list->points + first, count, entrants)) {
            return false;
        }
    }
    return true;
}

static bool admit_extras(gt_session *self)
{
    const gt_plan *plan = self->job->plan;
    size_t entrants[GT_BATCH_SIZE];
    size_t next = 0;
    while (next < plan->extra_count && !self->race.cut_short) {
        size_t count = plan->least_candidates;
        for (size_t i = 0; count > 0 && i < self->race.count; ++i) {
            count -= self->race.entrants[i].row.outcome != GT_OUTCOME_EXCLUDED;
        }
        if (count == 0) {
            break;
        }
        count = count < plan->extra_count - next ? count : plan->extra_count - next;
        if (!admit(self, plan->extras + next, count, entrants)) {
            return false;
        }
        next += count;
    }
    return true;
}

bool gt_admit_others(gt_session *self)
{
    return self->job->shortlist.count > 0 ? admit_shortlist(self)
                                          : admit_candidates(self) && admit_extras(self);
}

bool gt_begin_search(gt_session *self)
{
    const gt_plan *plan = self->job->plan;
    const gt_sweep_options *options = self->job->options;
    gt_space *space = &self->space;
    *space = (gt_space){.parameters = plan->record.parameters,
                        .axis_count = plan->record.parameter_count,
                        .allows = allows,
                        .may_allow = self->runner->ops->may_allow ? may_allow : NULL,
                        .couplings = plan->couplings,
                        .context = self};
    memcpy(space->axes, plan->axes, sizeof space->axes);
    self->random = gt_random_from(options->seed);
    if (!gt_space_list(&self->scratch, space, &self->random, self->error)) {
        return false;
    }
    if (space->candidates.count == 0) {
        return GT_FAIL(self->error, GT_EXIT_INPUT,
                       "%sno candidate %smeets the constraints and the device's limits",
                       plan->place ? plan->place : "", space->complete ? "" : "of millions drawn ");
    }
    gt_search_options search;
    if (!gt_candidate_limit(options, space, &search, self->error)) {
        return false;
    }
    search.start = &self->job->problem->baseline;
    if (search.guided) {
        search.hints = gt_hints_for(&self->scratch, self->job->store, self->job->problem);
    }
    self->limit = search.limit;
    self->search = gt_search_begin(&self->scratch, space, search, &self->random);
    self->race.cut_short =
        !search.may_settle && (search.limit < space->candidates.count || !space->complete);
    (void)build(self, &self->job->problem->baseline, &(const char *){NULL});
    propose(self);
    return true;
}
