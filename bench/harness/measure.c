#include "harness/admission.h"
#include "harness/system.h"
#include "harness/winner.h"

#include <math.h>

#define GPU_ROUNDS 33
#define HOST_ROUNDS 17
#define MAX_LISTED_AHEAD (1 << 18)

static bool sample(void *context, const size_t *order, size_t count, double length_us,
                   double *times_us)
{
    gt_session *self = context;
    self->sample_us = length_us;
    const bool sampled = gt_run_entrants(self, GT_TASK_TIME, order, count, times_us);
    self->race.shared |=
        !self->job->options->accept_noise && gt_worker_was_shared(self->job->worker);
    return sampled;
}

static double now_s(void *context)
{
    (void)context;
    return gt_now_s();
}

static void list_rows(gt_session *self, gt_case *result)
{
    gt_point_map listed = {.arena = &self->scratch};
    result->row_count = 0;
    result->rows = GT_NEW(self->arena, gt_row, self->listing_count + self->race.count);
    for (size_t i = 0; i < self->listing_count + self->race.count; ++i) {
        const size_t entrant =
            i < self->listing_count ? self->listings[i].entrant : i - self->listing_count;
        gt_row row = self->race.entrants[entrant].row;
        row.point = i < self->listing_count ? self->listings[i].point : row.point;
        if (row.outcome != GT_OUTCOME_OK) {
            row = (gt_row){.point = row.point, .outcome = row.outcome, .detail = row.detail};
        }
        if (gt_point_map_add(&listed, &row.point) == result->row_count) {
            result->rows[result->row_count++] = row;
        }
    }
    gt_case_sort(result);
}

static gt_entrant *entrant_for(gt_session *self, const gt_point *point)
{
    for (size_t i = 0; i < self->listing_count; ++i) {
        if (gt_point_compare(&self->listings[i].point, point) == 0) {
            return &self->race.entrants[self->listings[i].entrant];
        }
    }
    for (size_t i = 0; i < self->race.count; ++i) {
        if (gt_point_compare(&self->race.entrants[i].row.point, point) == 0) {
            return &self->race.entrants[i];
        }
    }
    return NULL;
}

/* Sets `fell` if the point fails. The library's own defaults have tests of their own. */
static bool check_winner(gt_session *self, const gt_point *point, bool *fell)
{
    gt_entrant *entrant = entrant_for(self, point);
    if (!entrant || entrant->row.outcome != GT_OUTCOME_OK ||
        (entrant == self->race.entrants && self->runner->built_in)) {
        return true;
    }
    const bool checked = gt_check_as_winner(self->job, self->arena, entrant, self->error);
    *fell |= entrant->row.outcome != GT_OUTCOME_OK;
    return checked;
}

static bool check_winners(gt_session *self, gt_case *result, bool *fell)
{
    const gt_measurement *job = self->job;
    bool checked = true;
    for (size_t i = 0; checked && i < job->unchecked_count; ++i) {
        checked = check_winner(self, &job->unchecked[i], fell);
    }
    if (job->confirming) {
        *fell = false;
        return checked;
    }
    list_rows(self, result);
    const gt_point winner = gt_winner_of(result);
    /* The incumbent stays if these timings turn out to be disturbed. */
    return check_winner(self, &result->baseline, fell) && check_winner(self, &winner, fell) &&
           (!job->incumbent.exists || check_winner(self, &job->incumbent.point, fell)) &&
           (!*fell || gt_check_runners_up(job, self->arena, &self->race, self->error));
}

static bool hold_race(gt_session *self, gt_case *result)
{
    const gt_measurement *job = self->job;
    gt_race *race = &self->race;
    race->exhaustive = job->options->exhaustive;
    race->thorough = job->plan->thorough;
    race->brief = job->confirming && self->runner->built_in;
    race->max_rounds = job->worker->mailbox->device == GT_DEVICE_HOST ? HOST_ROUNDS : GPU_ROUNDS;
    race->max_remeasures = job->max_remeasures;
    race->seed = job->options->seed + (uint32_t)job->problem->id;
    race->sample = sample;
    race->now_s = now_s;
    race->context = self;
    for (bool fell = true; fell;) {
        fell = false;
        race->allowance_s = self->deadline_s - gt_now_s();
        if (!gt_race_run(race) || !check_winners(self, result, &fell)) {
            return false;
        }
    }
    return true;
}

static bool begin(gt_session *self, const gt_measurement *job, gt_arena *arena, gt_error *error)
{
    *self = (gt_session){.job = job,
                         .runner = job->worker->kernels.items[job->kernel]->runner,
                         .arena = arena,
                         .error = error,
                         .launches.arena = &self->scratch,
                         .fastest_us = INFINITY};
    return job->shortlist.count > 0 || gt_begin_search(self);
}

/* The list cannot be kept for gt_measure, as the plan may be for a guess at the device. So where
 * listing is slow, only the default is built. */
void gt_measure_ahead(const gt_measurement *job)
{
    double points = 1;
    for (size_t i = 0; i < job->plan->record.parameter_count; ++i) {
        points *= (double)job->plan->axes[i].count;
    }
    if (points > MAX_LISTED_AHEAD) {
        gt_runner *runner = job->worker->kernels.items[job->kernel]->runner;
        (void)runner->ops->build(runner, job->problem->id, &job->problem->baseline,
                                 &(const char *){NULL});
        return;
    }
    gt_session self;
    gt_error ignored; /* gt_measure will meet it again */
    (void)begin(&self, job, NULL, &ignored);
    gt_search_end(self.search);
    gt_arena_free(&self.scratch);
}

/* Whether a race that left time over has left enough for more candidates and another race. */
static bool has_time_for_more(const gt_session *self)
{
    return self->waiting_count > 0 && !self->race.shared &&
           gt_now_s() + 1.5 * self->race_s < self->deadline_s;
}

static bool admit_and_race(gt_session *self, gt_case *result)
{
    const gt_runner_ops *ops = self->runner->ops;
    const bool partial = self->race.cut_short;
    self->race.steady =
        self->runner->built_in && self->job->worker->mailbox->device != GT_DEVICE_HOST;
    bool sound = gt_admit_anchors(self);
    for (bool more = true; more;) {
        self->race.cut_short = partial;
        sound = sound && gt_admit_others(self);
        if (ops->end_builds) {
            ops->end_builds(self->runner);
        }
        const double start_s = gt_now_s();
        sound = sound && hold_race(self, result);
        self->race_s = gt_now_s() - start_s;
        more = sound && has_time_for_more(self);
    }
    return sound;
}

bool gt_measure(const gt_measurement *job, gt_arena *arena, gt_case *result, gt_error *error)
{
    gt_session self;
    *result = (gt_case){.size_class = job->problem->size_class,
                        .rung = job->problem->rung,
                        .size = job->problem->size,
                        .range = job->problem->range,
                        .work = job->problem->work,
                        .baseline = job->problem->baseline,
                        .incumbent = job->incumbent,
                        .arch_incumbent = job->arch_incumbent,
                        .inherited = job->inherited};
    const bool measured = begin(&self, job, arena, error) && admit_and_race(&self, result);
    if (measured) {
        result->remeasured = self.race.remeasured;
        result->disturbed = self.race.disturbed;
        result->cut_short = self.race.cut_short;
        list_rows(&self, result);
        gt_search_report(self.search, result);
    }
    gt_search_end(self.search);
    gt_arena_free(&self.scratch);
    return measured;
}
