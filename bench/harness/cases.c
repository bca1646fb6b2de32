#include "harness/cases.h"
#include "core/bans.h"
#include "core/choice.h"
#include "harness/confirm.h"
#include "harness/history.h"
#include "harness/system.h"
#include "harness/watch.h"
#include "harness/winner.h"

#include <math.h>
#include <poll.h>
#include <string.h>

#define SAVE_INTERVAL_S 3.0
#define SETTLING_SHARE 0.05 /* of a sweep, before its pace is known */
/* A device that is always disturbed must not triple the time of a sweep. */
#define FREE_REMEASURES 4
#define CASES_PER_REMEASURE 8
#define MAX_REMEASURES 2
#define PASSES 3            /* over the cases that were disturbed */
#define PAUSE_MS 100        /* for a busy device, before the second pass; longer before the third */
#define BUSY_BUILT_IN_S 0.5 /* of measuring a busy device, for a kernel's cases without results */

typedef enum stage {
    SETTLED,  /* there is nothing to do, unless its choice changes */
    DUE,      /* it has no measurement from this sweep that can be trusted */
    MEASURED, /* it is in the store, but its choice is not confirmed */
    PASSED_OVER
} stage;

typedef struct visit {
    const gt_problem *problem;
    stage stage;
    bool wanted;
    bool begun;
    bool only_scattered; /* its last measurement was disturbed, though the device seemed fit */
    gt_choices approved; /* the earlier ones, or those that have been confirmed */
    gt_point winner;     /* has had a winner's checks */
    gt_case measured;    /* last; it has no rows until then */
} visit;

typedef struct agenda {
    gt_sweep_state *sweep;
    size_t kernel;
    gt_store store;
    gt_watch watch;
    visit *visits;
    size_t count;
    double saved_s;
    bool reopened; /* a case is due again because its winner was caught, so that pass is free */
} agenda;

static void report_faults(const agenda *self, const gt_case *measured)
{
    const gt_store *store = &self->store;
    const gt_row *first = NULL;
    size_t count = 0;
    for (const gt_row *row = measured->rows; row < measured->rows + measured->row_count; ++row) {
        if (row->outcome != GT_OUTCOME_OK && row->outcome != GT_OUTCOME_EXCLUDED) {
            first = count++ == 0 ? row : first;
        }
    }
    if (first) {
        gt_progress_clear(&self->sweep->progress);
        gt_notice("%s: %zu of %zu candidates failed, such as %s (%s): %.*s",
                  self->sweep->progress.label, count, measured->row_count,
                  gt_point_text(store->arena, &store->plan->record, &first->point),
                  gt_outcome_name(first->outcome), (int)strcspn(first->detail, "\n"),
                  first->detail);
    }
}

/* A fair share of the time left, or more while the rest looks set to need less than theirs. */
static double allowance_s(const gt_progress *progress, double effort)
{
    const double now_s = gt_now_s();
    const double left_s = progress->deadline_s - now_s;
    const double later = fmax(0, progress->total - progress->done - effort);
    const double share = effort / (effort + later);
    const double worked = progress->done - progress->skipped;
    if (worked < SETTLING_SHARE * progress->total) {
        return left_s * fmax(share, fmin(4 * share, SETTLING_SHARE));
    }
    return fmax(left_s * share, left_s - 1.5 * later * (now_s - progress->start_s) / worked);
}

static bool is_same(const gt_point *a, const gt_point *b)
{
    return gt_point_compare(a, b) == 0;
}

static bool has_time(const agenda *self)
{
    return gt_now_s() <= self->sweep->progress.deadline_s;
}

static gt_measurement job_for(agenda *self, const gt_problem *problem)
{
    gt_sweep_state *sweep = self->sweep;
    sweep->progress.label =
        gt_arena_printf(&sweep->arena, "%s %s %s", self->store.plan->record.kernel,
                        problem->variants[0], problem->rung);
    return (gt_measurement){.options = sweep->options,
                            .worker = &sweep->worker,
                            .progress = &sweep->progress,
                            .kernel = self->kernel,
                            .plan = self->store.plan,
                            .store = &self->store,
                            .problem = problem,
                            .bans = &self->store.added};
}

/* After a measurement has failed. Returns whether the sweep can go on. */
static bool pass_over(agenda *self, visit *each)
{
    gt_sweep_state *sweep = self->sweep;
    gt_error *error = sweep->error;
    gt_store_withdraw(&self->store, each->problem);
    each->stage = PASSED_OVER;
    gt_error_set(error, error->status, "%s: %s", sweep->progress.label, error->message);
    if (sweep->worker.lost || error->status == GT_EXIT_INPUT) {
        return false;
    }
    gt_progress_clear(&sweep->progress);
    gt_notice("%s", error->message);
    sweep->cases.failure =
        error->status > sweep->cases.failure ? error->status : sweep->cases.failure;
    ++sweep->cases.failed;
    return true;
}

static bool look(agenda *self)
{
    return gt_watch_look(&self->watch, self->sweep->error);
}

static bool measure(agenda *self, visit *each)
{
    gt_sweep_state *sweep = self->sweep;
    gt_summary *cases = &sweep->cases;
    const gt_problem *problem = each->problem;
    gt_measurement job = job_for(self, problem);
    gt_case measured;
    job.other_models = self->store.other_models;
    job.allowance_s = allowance_s(&sweep->progress, problem->effort);
    job.max_remeasures = cases->remeasures < FREE_REMEASURES + cases->measured / CASES_PER_REMEASURE
                             ? MAX_REMEASURES
                             : 1;
    gt_look_back(&self->store, &job);
    sweep->progress.current = each->measured.rows ? 0 : problem->effort;
    gt_progress_show(&sweep->progress, 0);
    if (!gt_measure(&job, self->store.arena, &measured, sweep->error)) {
        return pass_over(self, each);
    }
    if (!each->measured.rows) {
        report_faults(self, &measured);
        ++cases->measured;
    }
    if (measured.settled) {
        gt_progress_clear(&sweep->progress);
        gt_notice("%s: stopped after %zu candidates, as more are unlikely to gain 1%%; "
                  "--candidates or --budget tries more",
                  sweep->progress.label, measured.row_count);
    }
    cases->remeasures += measured.remeasured;
    measured.sweep = sweep->journal.id;
    each->measured = measured;
    gt_store_ban(&self->store, problem, measured);
    if (sweep->options->accept_noise || (self->watch.fit && !measured.disturbed)) {
        gt_store_add(&self->store, problem, measured);
        each->only_scattered = false;
        each->stage = MEASURED;
        each->winner = gt_winner_of(&measured);
        if (self->store.other_models.count == 0 && measured.incumbent.exists &&
            is_same(&each->winner,
                    &measured.incumbent.point)) { /* no new row, even if that was stale */
            each->approved = (gt_choices){{each->winner, each->winner}};
        }
        return true;
    }
    const bool shared = gt_worker_was_shared(&sweep->worker);
    self->watch.every_core |= shared;
    const bool looked = look(self);
    each->only_scattered = self->watch.fit && !shared;
    return looked;
}

static void withdraw(agenda *self, visit *each)
{
    gt_store_withdraw(&self->store, each->problem);
    each->stage = DUE;
}

/* Sets `changed` if the store is no longer as `results` have it. */
static bool confirm(agenda *self, gt_results results, visit *each, bool *changed)
{
    const gt_problem *problem = each->problem;
    const char *variant = problem->variants[0];
    const gt_change change = {gt_record_case(results.records, variant, problem->rung),
                              each->approved, gt_choices_in(results, problem), each->winner};
    const bool fresh = each->stage == MEASURED;
    if (!change.measured || each->stage == PASSED_OVER) {
        return true;
    }
    if (!is_same(&each->winner, &problem->baseline) && has_time(self) && each->stage != DUE &&
        gt_ban_on(&self->store.added, variant, &each->winner)) {
        /* It was caught at another size, and so may the other finalists have been. */
        each->winner = problem->baseline;
        self->reopened = true;
        if (fresh) { /* otherwise it may be saved already, so its new choice needs confirming */
            withdraw(self, each);
        }
        each->stage = DUE;
        return *changed = true;
    }
    bool holds = true;
    if (memcmp(&change.before, &change.after, sizeof change.after) != 0) {
        gt_case again;
        if (!gt_confirm(job_for(self, problem), self->store.arena, &change, &again, &holds,
                        self->sweep->error)) {
            *changed = true;
            return pass_over(self, each);
        }
        gt_store_ban(&self->store, problem, again);
        for (size_t kind = 0; kind < GT_ROW_KINDS; ++kind) {
            const gt_point *point = &change.after.points[kind];
            if (!is_same(point, &problem->baseline) &&
                gt_ban_on(&self->store.added, variant, point) &&
                gt_row_usable(gt_case_row(change.measured, point))) {
                return *changed = true;
            }
        }
    }
    if (fresh && !holds) {
        withdraw(self, each);
        *changed = true;
    } else {
        each->approved = change.after;
        each->stage = fresh ? SETTLED : each->stage;
    }
    return true;
}

/* Leaves no case in the store whose choice is not confirmed. One case's choice can depend on
 * another's rows, so it goes on until nothing changes. */
static bool confirm_all(agenda *self)
{
    bool sound = look(self);
    for (visit *each = self->visits; sound && each < self->visits + self->count; ++each) {
        if (each->stage == MEASURED && !self->watch.fit) {
            withdraw(self, each);
        }
    }
    for (bool changed = sound; changed && sound;) {
        gt_arena arena = {0};
        const gt_results results = gt_store_results(&self->store, &arena);
        changed = false;
        for (visit *each = self->visits; sound && each < self->visits + self->count; ++each) {
            sound = confirm(self, results, each, &changed);
        }
        gt_arena_free(&arena);
    }
    return sound;
}

static bool save(agenda *self, gt_error *error)
{
    gt_store *store = &self->store;
    gt_runner *runner = store->kernel->runner;
    if (gt_store_has_news(store)) {
        runner->ops->list_sources(runner, &store->added.sources);
    }
    self->saved_s = gt_now_s();
    return gt_store_save(store, error);
}

static bool has_case(gt_results results, const gt_problem *problem)
{
    return gt_results_with_case(results, problem->variants[0], problem->rung) > 0;
}

/* Whether the choice that this device gets for it comes from a sweep of today's source. */
static bool is_checked(const gt_store *store, const gt_problem *problem)
{
    return gt_store_find(store, problem) ||
           (!has_case(store->unchecked, problem) && has_case(store->other_models, problem));
}

/* A busy device is not measured, since that is slow and to no purpose. The last pass makes an
 * exception for cases whose choice is not checked, since checks do not need a quiet device. */
static bool run_pass(agenda *self, size_t pass)
{
    gt_sweep_state *sweep = self->sweep;
    const double busy_end_s =
        self->store.kernel->runner->built_in ? gt_now_s() + BUSY_BUILT_IN_S : INFINITY;
    for (visit *each = self->visits; each < self->visits + self->count; ++each) {
        if (each->stage != DUE) {
            continue;
        }
        const bool anyway = pass + 1 == PASSES && !each->measured.rows && gt_now_s() < busy_end_s &&
                            !is_checked(&self->store, each->problem);
        if (!has_time(self) && sweep->cases.measured > 0) {
            each->stage = each->begun ? DUE : PASSED_OVER;
            sweep->cases.unreached += !each->begun;
        } else if ((self->watch.fit || anyway) && !measure(self, each)) {
            return false;
        }
        sweep->progress.done += each->begun ? 0 : each->problem->effort;
        each->begun = true;
        if (gt_now_s() > self->saved_s + SAVE_INTERVAL_S &&
            !(confirm_all(self) && save(self, sweep->error))) {
            return false;
        }
    }
    return confirm_all(self);
}

static bool is_any_due(const agenda *self)
{
    for (size_t i = 0; i < self->count; ++i) {
        if (self->visits[i].stage == DUE) {
            return true;
        }
    }
    return false;
}

static bool run_passes(agenda *self)
{
    bool sound = look(self);
    for (size_t pass = 0; sound && pass < PASSES && is_any_due(self); pass += !self->reopened) {
        self->reopened = false;
        if (pass > 0 && !self->watch.fit && has_time(self)) {
            (void)poll(NULL, 0, PAUSE_MS * (int)(pass * pass));
            sound = look(self);
        }
        sound = sound && run_pass(self, pass);
    }
    return sound;
}

static bool is_resumed(const agenda *self, const gt_problem *problem)
{
    const gt_case *earlier = gt_store_find(&self->store, problem);
    return earlier && earlier->sweep && strcmp(earlier->sweep, self->sweep->journal.id) == 0 &&
           (!earlier->disturbed || self->sweep->options->accept_noise) &&
           earlier->size == problem->size && is_same(&earlier->baseline, &problem->baseline);
}

/* Old and new cases cannot share a file, so stale ones are all replaced, whatever the filters say.
 */
static void list_visits(agenda *self)
{
    gt_store *store = &self->store;
    gt_sweep_state *sweep = self->sweep;
    const gt_results earlier = gt_store_results(store, store->arena);
    double extra = 0;
    self->count = store->plan->problem_count;
    self->visits = GT_NEW(store->arena, visit, self->count);
    for (size_t i = 0; i < self->count; ++i) {
        const gt_problem *problem = &store->plan->problems[i];
        const bool asked = gt_problem_is_wanted(problem, sweep->options);
        const bool wanted = asked || gt_store_awaits(store, problem);
        const bool resumed = wanted && is_resumed(self, problem);
        const gt_choices choices = gt_choices_in(earlier, problem);
        self->visits[i] = (visit){problem,
                                  wanted && !resumed ? DUE : SETTLED,
                                  wanted,
                                  .begun = !wanted || resumed,
                                  .approved = choices,
                                  .winner = choices.points[GT_OWN_ROW]};
        extra += wanted && !asked ? problem->effort : 0;
        sweep->cases.resumed += resumed;
        sweep->progress.skipped += resumed ? problem->effort : 0;
        sweep->progress.done += resumed ? problem->effort : 0;
    }
    if (extra > 0) {
        gt_notice("%s is %s, so all of its cases are measured again",
                  store->unchecked.records->path, store->own.count ? "stale" : "imported");
        sweep->progress.total += extra;
    }
}

/* A disturbed case is recorded only where nothing better can be had, and never changes a choice:
 * with no finalist marked as confirmed, a working default or incumbent cannot be displaced. A stale
 * case may be replaced, or a kernel that always scatters would stay stale for good. */
static void record_without_choice(agenda *self, visit *each)
{
    const gt_store *store = &self->store;
    gt_case *measured = &each->measured;
    const bool default_works = gt_row_usable(gt_case_row(measured, &measured->baseline));
    for (size_t i = 0; default_works && i < measured->row_count; ++i) {
        measured->rows[i].confirmed = false;
    }
    measured->disturbed = true;
    const gt_point winner = gt_winner_of(measured);
    const bool renews = each->only_scattered && !gt_store_find(store, each->problem) &&
                        store->own.count > 0 && store->other_models.count == 0 &&
                        is_same(&winner, measured->incumbent.exists ? &measured->incumbent.point
                                                                    : &measured->baseline);
    const bool keeps_earlier = !store->refuted && has_case(store->unchecked, each->problem);
    if (renews || !(keeps_earlier || is_checked(store, each->problem))) {
        gt_store_add(&self->store, each->problem, *measured);
    }
}

static bool is_broken(const agenda *self, const visit *each)
{
    const gt_problem *problem = each->problem;
    const gt_case *measured =
        each->measured.rows ? &each->measured : gt_store_find(&self->store, problem);
    return gt_ban_on(&self->store.added, problem->variants[0], &problem->baseline) ||
           (measured &&
            (!gt_best_row(measured) || gt_was_caught(gt_case_row(measured, &problem->baseline))));
}

static void conclude(agenda *self)
{
    gt_summary *cases = &self->sweep->cases;
    for (visit *each = self->visits; each < self->visits + self->count; ++each) {
        if (each->stage == DUE && each->measured.rows) {
            record_without_choice(self, each);
        }
        cases->disturbed += each->stage == DUE;
        cases->cut_short += each->stage == SETTLED && each->measured.cut_short;
        cases->broken += each->wanted && each->stage != PASSED_OVER && is_broken(self, each);
    }
    cases->slowdown = fmax(cases->slowdown, self->watch.slowdown);
}

bool gt_sweep_kernel(gt_sweep_state *sweep, size_t kernel)
{
    const double start_s = gt_now_s();
    gt_arena arena = {0};
    agenda self = {.sweep = sweep, .kernel = kernel, .saved_s = start_s};
    gt_store *store = &self.store;
    gt_error unsaved;
    bool swept = gt_store_open(&arena, sweep->options->results, sweep->worker.kernels.items[kernel],
                               &sweep->plans[kernel], store, sweep->error);
    if (swept) {
        self.watch = gt_watch_begin(&sweep->worker, sweep->options, store->own.records,
                                    &sweep->plans[kernel].record);
        self.watch.always_every_core = store->kernel->runner->built_in;
        list_visits(&self);
        swept = run_passes(&self);
    }
    if (swept) {
        conclude(&self);
    }
    bool *disturbed = GT_NEW(&arena, bool, self.count);
    for (size_t i = 0; i < self.count; ++i) {
        disturbed[i] = self.visits[i].stage == DUE;
        if (self.visits[i].stage == MEASURED) { /* the sweep ended before it was confirmed */
            withdraw(&self, &self.visits[i]);
        }
    }
    const bool saved = save(&self, swept ? sweep->error : &unsaved) &&
                       (!swept || gt_store_postpone(store, disturbed, sweep->error));
    gt_progress_clear(&sweep->progress);
    if (saved && store->refuted) {
        gt_notice("a choice from %s fails with today's source, so none of its cases is kept",
                  store->unchecked.records->path);
    }
    if (saved && store->added.case_count > 0) {
        gt_notice("%s: %zu case%s in %.1f s%s", store->path, store->added.case_count,
                  store->added.case_count == 1 ? "" : "s", gt_now_s() - start_s,
                  store->stale ? ", set aside until the rest are measured" : "");
        sweep->progress.shown_s = sweep->progress.bar ? 0 : gt_now_s();
    }
    gt_arena_free(&arena);
    return swept && saved;
}
