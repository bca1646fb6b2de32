#include "harness/sweep.h"
#include "harness/cases.h"
#include "harness/system.h"

#include <math.h>
#include <unistd.h>

#define BUDGET_MARGIN 0.97 /* leaves time for saving */

static double wanted_effort(const gt_sweep_state *self, const gt_plan *plan)
{
    double effort = 0;
    for (size_t i = 0; i < plan->problem_count; ++i) {
        if (gt_problem_is_wanted(&plan->problems[i], self->options)) {
            effort += plan->problems[i].effort;
        }
    }
    return effort;
}

static bool make_plans(gt_sweep_state *self)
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
static const char *describe(gt_sweep_state *self)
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

static bool conclude(const gt_sweep_state *self)
{
    const gt_summary *cases = &self->cases;
    if (cases->resumed > 0) {
        gt_notice("resumed an unfinished sweep, which had measured %zu cases", cases->resumed);
    }
    if (cases->slowdown > 0) {
        gt_notice("the device takes %.2f times as long as at its last sweep; if that is its speed "
                  "from now on, "
                  "sweep with --accept-speed",
                  cases->slowdown);
    }
    if (cases->disturbed > 0) {
        gt_notice("%zu case%s disturbed, since the device was busy or slow or the timings did not "
                  "repeat, and got no new choice; sweep again when it is quiet",
                  cases->disturbed, cases->disturbed == 1 ? " was" : "s were");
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
    if (cases->failed > 0) {
        return GT_FAIL(self->error, cases->failure, "%zu of %zu cases could not be measured",
                       cases->failed, cases->failed + cases->measured);
    }
    return cases->broken == 0 ||
           GT_FAIL(self->error, GT_EXIT_CHECK,
                   "in %zu case%s the default is wrong or nothing works; mend the kernel, its "
                   "reference or its tolerance",
                   cases->broken, cases->broken == 1 ? "" : "s");
}

/* Starts compiling the candidates of a kernel's first so many problems. */
static void build_problems(gt_sweep_state *self, size_t kernel, const gt_plan *plan, size_t most)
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
static void build_meanwhile(gt_sweep_state *self)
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
static void build_ahead(gt_sweep_state *self)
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

static bool run(gt_sweep_state *self)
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
        if (!gt_sweep_kernel(self, kernel)) {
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
    gt_sweep_state self = {
        .options = options,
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
