#include "harness/sweep.h"
#include "core/choice.h"
#include "harness/measure.h"
#include "harness/store.h"
#include "harness/system.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#define SAVE_INTERVAL_S 3.0
#define SETTLING_SHARE 0.05 /* of a sweep, before its pace is known */
#define BUDGET_MARGIN 0.97  /* leaves time for saving */
/* A device that is always disturbed must not double the time of a sweep. */
#define FREE_REMEASURES 4
#define CASES_PER_REMEASURE 8
#define MAX_REMEASURES 2

typedef struct tally {
    size_t measured;
    size_t resumed;
    size_t unreached; /* for want of time */
    size_t failed;
    size_t remeasures;
    size_t disturbed;
    size_t cut_short;
} tally;

typedef struct sweep {
    const gt_sweep_options *options;
    gt_arena arena;
    gt_worker worker;
    gt_plan *plans;
    gt_journal journal;
    gt_progress progress;
    tally cases;
    gt_exit failure; /* the gravest among the cases that failed */
    gt_error *error;
} sweep;

static double wanted_effort(const sweep *self, const gt_plan *plan)
{
    double effort = 0;
    for (size_t i = 0; i < plan->problem_count; ++i) {
        if (gt_problem_is_wanted(&plan->problems[i], self->options)) {
            effort += plan->problems[i].effort;
        }
    }
    return effort;
}

static bool make_plans(sweep *self)
{
    const gt_descriptions kernels = self->worker.kernels;
    gt_device_info *device = GT_NEW(&self->arena, gt_device_info, 1);
    *device = self->worker.mailbox->info;
    self->plans = GT_NEW(&self->arena, gt_plan, kernels.count);
    for (size_t i = 0; i < kernels.count; ++i) {
        gt_plan *plan = &self->plans[i];
        gt_runner *runner = kernels.items[i]->runner;
        plan->record = kernels.items[i]->head;
        if (!runner->ops->plan(runner, device, &self->arena, plan, self->error) ||
            !gt_plan_override(&self->arena, plan, self->options->values, self->error)) {
            return false;
        }
        plan->record.backend = device->backend;
        plan->record.arch = device->arch;
        plan->record.model = device->name;
        plan->record.driver = device->driver;
        plan->record.compute_units = device->compute_units;
        plan->record.max_block_size = device->max_block_size;
        plan->record.max_threads_per_cu = device->max_threads_per_cu;
        plan->record.max_shared_bytes = device->max_shared_bytes;
        self->progress.total += wanted_effort(self, plan);
    }
    return true;
}

/* Everything that makes two sweeps the same one. */
static const char *describe(sweep *self)
{
    const gt_sweep_options *options = self->options;
    const gt_names lists[] = {options->variants, options->size_classes, options->values};
    const char *text = gt_arena_printf(&self->arena, "%s %s %u %d %g %zu %u",
                                       self->plans->record.arch, self->plans->record.model,
                                       self->plans->record.compute_units, options->exhaustive,
                                       options->budget_s, options->max_candidates, options->seed);
    for (size_t i = 0; i < self->worker.kernels.count; ++i) {
        text = gt_arena_printf(&self->arena, "%s %s", text, self->plans[i].record.kernel);
    }
    for (size_t list = 0; list < sizeof lists / sizeof *lists; ++list) {
        for (size_t i = 0; i < lists[list].count; ++i) {
            text = gt_arena_printf(&self->arena, "%s %s", text, lists[list].items[i]);
        }
    }
    return text;
}

static bool is_resumed(const sweep *self, const gt_store *store, const gt_problem *problem)
{
    const gt_case *earlier = gt_store_find(store, problem);
    return earlier && earlier->sweep && strcmp(earlier->sweep, self->journal.id) == 0 &&
           earlier->size == problem->size &&
           gt_point_compare(&earlier->baseline, &problem->baseline) == 0;
}

static gt_incumbent choice_so_far(gt_results results, const gt_problem *problem)
{
    const char *variant = problem->variants[0];
    return (gt_incumbent){gt_results_with_case(results, variant, problem->rung) > 0,
                          gt_choose(results, variant, problem->rung, &problem->baseline).point};
}

/* Fills in what earlier measurements contribute to this one. */
static void look_back(const gt_store *store, gt_measurement *job)
{
    const gt_problem *problem = job->problem;
    const gt_results others = store->other_models;
    const bool narrowed = job->options->values.count > 0 || job->options->exhaustive;
    job->shortlist = narrowed ? (gt_shortlist){0} : gt_shortlist_for(store, problem);
    if (job->options->max_candidates > 0 && job->shortlist.count > job->options->max_candidates) {
        job->shortlist.count = job->options->max_candidates;
    }
    job->incumbent = choice_so_far(store->own, problem);
    if (gt_results_with_case(others, problem->variants[0], problem->rung) == 0) {
        return;
    }
    const bool had_say = job->incumbent.exists && !store->own.records->stale;
    gt_results all = {0};
    for (size_t i = 0; i < others.count + had_say; ++i) {
        GT_APPEND(store->arena, all.records, all.count,
                  i < others.count ? others.records[i] : *store->own.records);
    }
    gt_results_sort(&all);
    job->arch_incumbent = choice_so_far(all, problem);
    job->inherited = !had_say;
    if (!job->shortlist.repeats) {
        job->finalists = gt_finalists(store->arena, others, problem->variants[0], problem->rung,
                                      &job->finalist_count);
    }
}

static void report_faults(const sweep *self, const gt_store *store, const gt_case *measured)
{
    const gt_row *first = NULL;
    size_t count = 0;
    for (const gt_row *row = measured->rows; row < measured->rows + measured->row_count; ++row) {
        if (row->outcome != GT_OUTCOME_OK && row->outcome != GT_OUTCOME_EXCLUDED) {
            first = count++ == 0 ? row : first;
        }
    }
    if (first) {
        gt_progress_clear(&self->progress);
        gt_notice(
            "%s: %zu of %zu candidates failed, such as %s (%s): %.*s", self->progress.label, count,
            measured->row_count, gt_point_text(store->arena, &store->plan->record, &first->point),
            gt_outcome_name(first->outcome), (int)strcspn(first->detail, "\n"), first->detail);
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

/* Fails only if the sweep cannot go on. */
static bool sweep_problem(sweep *self, size_t kernel, gt_store *store, const gt_problem *problem)
{
    gt_progress *progress = &self->progress;
    tally *cases = &self->cases;
    const bool may_remeasure =
        cases->remeasures < FREE_REMEASURES + cases->measured / CASES_PER_REMEASURE;
    gt_measurement job = {.options = self->options,
                          .worker = &self->worker,
                          .progress = progress,
                          .kernel = kernel,
                          .plan = store->plan,
                          .problem = problem,
                          .other_models = store->other_models,
                          .allowance_s = allowance_s(progress, problem->effort),
                          .max_remeasures = may_remeasure ? MAX_REMEASURES : 0};
    look_back(store, &job);
    progress->current = problem->effort;
    progress->label = gt_arena_printf(&self->arena, "%s %s %s", store->plan->record.kernel,
                                      problem->variants[0], problem->rung);
    gt_progress_show(progress, 0);

    gt_case measured;
    if (gt_measure(&job, store->arena, &measured, self->error)) {
        measured.sweep = self->journal.id;
        gt_store_add(store, problem, measured);
        report_faults(self, store, &measured);
        ++cases->measured;
        cases->remeasures += measured.remeasured;
        cases->disturbed += measured.disturbed;
        cases->cut_short += measured.cut_short;
        return true;
    }
    gt_error_set(self->error, self->error->status, "%s: %s", progress->label, self->error->message);
    if (self->worker.lost || self->error->status == GT_EXIT_INPUT) {
        return false;
    }
    gt_progress_clear(progress);
    gt_notice("%s", self->error->message);
    self->failure = self->error->status > self->failure ? self->error->status : self->failure;
    ++cases->failed;
    return true;
}

static bool save(sweep *self, size_t kernel, gt_store *store, gt_error *error)
{
    self->plans[kernel].record.peak_bytes_per_second =
        (double)self->worker.mailbox->peak_bytes_per_second;
    gt_runner *runner = store->kernel->runner;
    if (store->added.case_count > 0) {
        runner->ops->list_sources(runner, &store->added.sources);
    }
    return gt_store_save(store, error);
}

/* Old and new cases cannot share a file, so stale ones are all replaced, whatever the filters say.
 */
static bool sweep_problems(sweep *self, size_t kernel, gt_store *store)
{
    const gt_plan *plan = store->plan;
    bool *wanted = GT_NEW(store->arena, bool, plan->problem_count);
    double extra = 0;
    for (size_t i = 0; i < plan->problem_count; ++i) {
        const bool asked = gt_problem_is_wanted(&plan->problems[i], self->options);
        wanted[i] = asked || gt_store_awaits(store, &plan->problems[i]);
        extra += wanted[i] && !asked ? plan->problems[i].effort : 0;
    }
    if (extra > 0) {
        gt_notice("%s is stale, so all of its cases are measured again", store->path);
        self->progress.total += extra;
    }
    double saved_s = gt_now_s();
    for (const gt_problem *problem = plan->problems; problem < plan->problems + plan->problem_count;
         ++problem) {
        if (!wanted[problem - plan->problems]) {
            continue;
        }
        if (is_resumed(self, store, problem)) {
            ++self->cases.resumed;
            self->progress.skipped += problem->effort;
        } else if (gt_now_s() > self->progress.deadline_s && self->cases.measured > 0) {
            ++self->cases.unreached;
        } else if (!sweep_problem(self, kernel, store, problem)) {
            return false;
        } else if (gt_now_s() > saved_s + SAVE_INTERVAL_S) {
            saved_s = gt_now_s();
            if (!save(self, kernel, store, self->error)) {
                return false;
            }
        }
        self->progress.done += problem->effort;
    }
    return true;
}

static bool sweep_kernel(sweep *self, size_t kernel)
{
    const double start_s = gt_now_s();
    gt_arena arena = {0};
    gt_store store;
    gt_error unsaved;
    bool swept = gt_store_open(&arena, self->options->results, self->worker.kernels.items[kernel],
                               &self->plans[kernel], &store, self->error) &&
                 sweep_problems(self, kernel, &store);
    const bool saved = save(self, kernel, &store, swept ? self->error : &unsaved);
    gt_progress_clear(&self->progress);
    if (saved && store.added.case_count > 0) {
        gt_notice("%s: %zu case%s in %.1f s%s", store.path, store.added.case_count,
                  store.added.case_count == 1 ? "" : "s", gt_now_s() - start_s,
                  store.stale ? ", set aside until the rest are measured" : "");
        self->progress.shown_s = self->progress.bar ? 0 : gt_now_s();
    }
    gt_arena_free(&arena);
    return swept && saved;
}

static bool conclude(const sweep *self)
{
    const tally *cases = &self->cases;
    if (cases->resumed > 0) {
        gt_notice("resumed an unfinished sweep, which had measured %zu cases", cases->resumed);
    }
    if (cases->disturbed > 0) {
        gt_notice("the device was throttled or shared during %zu of %zu measurements, which the "
                  "results mark as disturbed",
                  cases->disturbed, cases->measured);
    }
    if (cases->cut_short > 0) {
        gt_notice("in %zu of %zu measurements the search was cut short; --budget and --candidates "
                  "set its limits",
                  cases->cut_short, cases->measured);
    }
    if (cases->unreached > 0) {
        gt_notice("the budget ran out before %zu cases; run the same command to go on with them",
                  cases->unreached);
    } else {
        gt_journal_finish(&self->journal);
    }
    return cases->failed == 0 ||
           GT_FAIL(self->error, self->failure, "%zu of %zu cases could not be measured",
                   cases->failed, cases->failed + cases->measured);
}

/* Starts compiling the candidates of a kernel's first so many problems. */
static void build_problems(sweep *self, size_t kernel, const gt_plan *plan, size_t most)
{
    for (size_t i = 0; i < plan->problem_count && most > 0; ++i) {
        if (gt_problem_is_wanted(&plan->problems[i], self->options)) {
            gt_measure_ahead(&(gt_measurement){.options = self->options,
                                               .worker = &self->worker,
                                               .kernel = kernel,
                                               .plan = plan,
                                               .problem = &plan->problems[i]});
            --most;
        }
    }
}

/* While a GPU times kernels that need no compiler, the processors are free for those that do. */
static void build_meanwhile(sweep *self)
{
    const gt_descriptions kernels = self->worker.kernels;
    if (self->worker.mailbox->device == GT_DEVICE_HOST || kernels.items[0]->runner->ops->build) {
        return;
    }
    for (size_t kernel = 1; kernel < kernels.count; ++kernel) {
        if (kernels.items[kernel]->runner->ops->build) {
            build_problems(self, kernel, &self->plans[kernel], SIZE_MAX);
        }
    }
}

/* A GPU's runtime takes up to a second to start. The GPU is most likely the one that this build is
 * for, so the compilers start on that guess. A wrong one only leaves unused files in their cache.
 */
static void build_ahead(sweep *self)
{
    static const gt_device_info likely = {.backend = GT_BUILT_BACKEND,
                                          .arch = GT_BUILT_ARCH,
                                          .compute_units = 128,
                                          .max_block_size = 1024,
                                          .max_threads_per_cu = 2048,
                                          .max_shared_bytes = 65536,
                                          .memory_bytes = UINT64_MAX / 2};
    gt_runner *runner = self->worker.kernels.items[0]->runner;
    gt_plan plan = {.record = runner->description->head};
    gt_error ignored;
    if (!*likely.arch || self->options->device == GT_DEVICE_HOST || !runner->ops->build ||
        !runner->ops->plan(runner, &likely, &self->arena, &plan, &ignored) ||
        !gt_plan_override(&self->arena, &plan, self->options->values, &ignored)) {
        return;
    }
    build_problems(self, 0, &plan, 1);
}

static bool run(sweep *self)
{
    build_ahead(self);
    if (!gt_worker_find_device(&self->worker, self->error) || !make_plans(self) ||
        !gt_journal_open(&self->arena, self->options->results, describe(self), &self->journal,
                         self->error)) {
        return false;
    }
    gt_notice("sweeping on %s (%s)", self->plans->record.model, self->plans->record.arch);
    build_meanwhile(self);
    for (size_t kernel = 0; kernel < self->worker.kernels.count; ++kernel) {
        if (!sweep_kernel(self, kernel)) {
            if (self->cases.measured + self->cases.resumed == 0) {
                gt_journal_finish(&self->journal);
            }
            return false;
        }
    }
    return conclude(self);
}

bool gt_sweep(gt_descriptions kernels, const gt_sweep_options *options, gt_device_info *device,
              gt_error *error)
{
    const double start_s = gt_now_s();
    sweep self = {.options = options,
                  .progress = {.start_s = start_s,
                               .shown_s = start_s,
                               .deadline_s = options->budget_s > 0
                                                 ? start_s + BUDGET_MARGIN * options->budget_s
                                                 : INFINITY,
                               .bar = !options->plain_progress && isatty(STDERR_FILENO)},
                  .error = error};
    for (size_t i = 0; i < kernels.count; ++i) {
        if (kernels.items[i]->runner->ops->begin) {
            kernels.items[i]->runner->ops->begin(kernels.items[i]->runner);
        }
    }
    gt_worker_start(&self.worker, kernels, options->device);
    const bool swept = run(&self);
    if (device) {
        *device = self.worker.mailbox->info;
    }
    gt_worker_stop(&self.worker);
    for (size_t i = 0; i < kernels.count; ++i) {
        if (kernels.items[i]->runner->ops->end) {
            kernels.items[i]->runner->ops->end(kernels.items[i]->runner);
        }
    }
    gt_arena_free(&self.arena);
    return swept;
}
