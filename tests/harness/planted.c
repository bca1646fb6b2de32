#include "planted.h"
#include "harness/system.h"

#include <signal.h>
#include <unistd.h>

enum { BYTES = 1001, PROBLEMS = 3 };

static gt_variant_default variants[PROBLEMS] = {
    {"first", {{SLOW}}, false}, {"second", {{SLOW}}, false}, {"third", {{SLOW}}, false}};

static bool plan(gt_runner *runner, const gt_device_info *device, gt_arena *arena, gt_plan *result,
                 gt_error *error)
{
    const planted *self = (planted *)runner;
    (void)device;
    (void)error;
    result->axes[0] = (gt_axis){self->values, self->value_count, false};
    for (size_t i = 0; i < PROBLEMS; ++i) {
        GT_APPEND(arena, result->problems, result->problem_count,
                  (gt_problem){.id = i + 1,
                               .variants = &variants[i].name,
                               .variant_count = 1,
                               .size_class = "any",
                               .rung = "any",
                               .size = BYTES,
                               .range = {0, GT_NO_END},
                               .work = BYTES,
                               .effort = 1,
                               .baseline = variants[i].baseline});
    }
    return true;
}

static void list_sources(gt_runner *runner, gt_source_hashes *list)
{
    (void)runner;
    (void)list;
}

static const char *objection(const gt_description *description, const gt_record *record,
                             const gt_case *measured, const gt_point *point)
{
    (void)record;
    (void)measured;
    const int64_t forbidden = ((planted *)description->runner)->forbidden;
    return forbidden != SLOW && point->values[0] == forbidden ? "it is forbidden" : NULL;
}

static gt_build build(gt_runner *runner, size_t problem, const gt_point *point, const char **log)
{
    (void)runner;
    (void)problem;
    *log = "planted.c:1: error";
    return point->values[0] == BROKEN_BUILD ? GT_BUILD_FAILED : GT_BUILD_READY;
}

static void do_nothing(gt_runner *runner)
{
    (void)runner;
}

static bool canonical(gt_runner *runner, gt_point *point, gt_verdict *verdict)
{
    (void)runner;
    (void)verdict;
    point->values[0] = point->values[0] == SAME_AS_FAST ? FAST : point->values[0];
    return true;
}

static bool select_point(gt_runner *runner, const gt_point *point, gt_verdict *verdict)
{
    (void)verdict;
    ((planted *)runner)->behaviour = point->values[0];
    return true;
}

static void take_us(double microseconds)
{
    const double end_s = gt_now_s() + microseconds * 1e-6;
    while (gt_now_s() < end_s) {
    }
}

static gt_status launch(gt_runner *runner)
{
    planted *self = (planted *)runner;
    const int64_t behaviour = self->behaviour;
    unsigned char *out = self->buffer.data;
    take_us(behaviour == SLOW ? 900 : (behaviour == FAST ? 300 : 100));
    for (size_t i = 0; i < BYTES - (behaviour == UNWRITTEN); ++i) {
        out[behaviour == SWAPPED && i < 32 ? i ^ 16 : i] = (unsigned char)(i % 251);
    }
    if (behaviour == WRONG_VALUE || (behaviour == WRONG_LATER && self->checks[behaviour] > 60)) {
        out[500] ^= 1;
    } else if (behaviour == OVERRUN || behaviour == UNDERRUN) {
        out[behaviour == OVERRUN ? BYTES : -1] = 0;
    } else if (behaviour == CRASH || (behaviour == CRASH_WHEN_TIMED && !self->checking)) {
        (void)signal(SIGSEGV, SIG_DFL);
        (void)raise(SIGSEGV);
    } else if (behaviour == HANG || (behaviour == HANG_WHEN_TIMED && !self->checking)) {
        (void)pause();
    }
    return behaviour == REFUSED ? GT_ERROR_CONFIG : GT_OK;
}

static gt_status reset(gt_runner *runner, gt_setup setup)
{
    (void)setup;
    planted *self = (planted *)runner;
    self->checking = true;
    ++self->checks[self->behaviour];
    return gt_buffer_fill(self->device, &self->buffer, GT_POISON);
}

static bool verify(gt_runner *runner, gt_verdict *verdict)
{
    planted *self = (planted *)runner;
    self->checking = false;
    return gt_launched(gt_expect_output(self->device, &self->buffer, self->checksum), verdict);
}

static bool prepare(gt_runner *runner, gt_device *device, size_t problem, gt_error *error)
{
    planted *self = (planted *)runner;
    if (problem == self->fatal_problem) {
        (void)kill(getppid(), SIGKILL);
        (void)pause();
    }
    self->device = device;
    self->behaviour = problem == self->broken_problem ? CRASH : SLOW;
    gt_buffer_destroy(device, &self->buffer);
    return gt_succeeded(gt_buffer_create(device, "out", BYTES, &self->buffer), "allocate", error) &&
           gt_succeeded(launch(runner), "launch", error) &&
           gt_succeeded(gt_buffer_checksum(device, &self->buffer, &self->checksum), "sum", error);
}

void plant(planted *self, const char *name)
{
    static const gt_runner_ops ops = {.plan = plan,
                                      .list_sources = list_sources,
                                      .build = build,
                                      .await_build = do_nothing,
                                      .end_builds = do_nothing,
                                      .prepare = prepare,
                                      .canonical = canonical,
                                      .select = select_point,
                                      .launch = launch,
                                      .reset = reset,
                                      .verify = verify,
                                      .release = do_nothing};
    static gt_declared_class any = {.name = "any"};
    static gt_source_tree no_files;
    *self = (planted){.runner = {&ops, &self->description},
                      .description = {.head = {.kernel = name,
                                               .origin = "manifest",
                                               .source_hash = "01",
                                               .work_unit = "bytes",
                                               .parameters = {{.name = "behaviour"}},
                                               .parameter_count = 1},
                                      .variants = variants,
                                      .variant_count = PROBLEMS,
                                      .classes = &any,
                                      .class_count = 1,
                                      .tree = &no_files,
                                      .objection = objection,
                                      .runner = &self->runner},
                      .values = {SLOW, FAST},
                      .value_count = 2};
}
