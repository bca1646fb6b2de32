#include "runners/library/generators.h"
#include "core/source_text.h"
#include "random/turns.h"
#include "runners/library/defaults.h"
#include "runners/library/space.h"

#include <stdlib.h>
#include <string.h>

#define SEED 0x0123456789abcdefU
/* After the call under test, a second one shows whether it left the right state behind. These
 * sizes reach every substream of most generators, and of all of them. */
#define LEAST_NEXT_CALL_BYTES ((uint64_t)576 << 10)
#define MOST_NEXT_CALL_BYTES ((uint64_t)8 << 20)
#define MOST_BLOCKS_PER_CU 128
#define MAX_HOST_CHECK_BYTES ((size_t)64 << 10)

static const gt_distribution distribution = {.mean = 0, .stddev = 1, .lambda = 10};

typedef struct generator {
    gt_runner runner;
    gt_engine engine;
    gt_point baseline;
    gt_sizes sizes;
    gt_paths files; /* that the compiler read for this device */

    /* In the worker. Seeding can take a second, so checks start from a copy of `pristine`. */
    gt_device *device;
    gt_generator *pristine;
    gt_generator *working;
    gt_generator *host_pristine;
    gt_generator *host_working;
    gt_buffer buffers[GT_MAX_RUNGS];
    gt_buffer next_call;
    gt_buffer *buffer;
    gt_output output;
    size_t count;
    uint64_t checksum;
    uint64_t next_call_checksum;
} generator;

static bool plan(gt_runner *runner, const gt_device_info *device, gt_arena *arena, gt_plan *result,
                 gt_error *error)
{
    generator *self = (generator *)runner;
    gt_text rules;
    const char *list = gt_arena_printf(arena, "%s/read_by/%s.%s", runner->description->tree->folder,
                                       gt_any_engine_name(self->engine),
                                       strcmp(device->backend, "host") == 0 ? "host" : "gpu");
    if (!gt_file_read(arena, list, GT_MAX_SOURCE_BYTES, &rules, error)) {
        return false;
    }
    self->files = gt_prerequisites(arena, runner->description->tree->folder, rules.bytes);
    gt_plan_generator(arena, runner->description, device, self->sizes, result);
    return true;
}

static void list_sources(gt_runner *runner, gt_source_hashes *list)
{
    const gt_paths files = ((generator *)runner)->files;
    for (size_t i = 0; i < files.count; ++i) {
        gt_sources_list(runner->description->tree, files.items[i], list);
    }
}

static gt_status configure(const generator *self, const gt_point *point)
{
    const gt_config config = {(uint32_t)point->values[GT_BLOCK_SIZE],
                              (uint32_t)point->values[GT_GRID_SIZE], point->values[GT_PER_CU] != 0,
                              (uint32_t)point->values[GT_SUBSTREAMS]};
    return gt_set_config(self->working, &config);
}

static gt_status launch_of(const generator *self, const gt_point *point, gt_launch *launch)
{
    GT_TRY(configure(self, point));
    return gt_get_launch(self->working, self->output, self->count, launch);
}

/* A choice also serves larger calls and wider devices than the one measured. So of the grids that
 * give one launch here, the unbounded one stands for all, or else the one per compute unit. */
static bool canonical(gt_runner *runner, gt_point *point, gt_verdict *verdict)
{
    const generator *self = (generator *)runner;
    const uint32_t units = self->device->info.compute_units;
    gt_point unbounded = *point;
    unbounded.values[GT_GRID_SIZE] = GT_MAX_GRID_SIZE;
    unbounded.values[GT_PER_CU] = 0;
    gt_launch asked = {0};
    gt_launch widest = {0};
    const gt_status status = launch_of(self, point, &asked);
    if (status == GT_ERROR_CONFIG) {
        *point = unbounded;
        return GT_REJECT(verdict, GT_OUTCOME_EXCLUDED, "beyond the kernel's limit");
    }
    if (!gt_launched(status, verdict) ||
        !gt_launched(launch_of(self, &unbounded, &widest), verdict)) {
        return false;
    }
    if (asked.blocks == widest.blocks) {
        *point = unbounded;
    } else if (asked.blocks % units == 0 && asked.blocks / units <= MOST_BLOCKS_PER_CU) {
        point->values[GT_GRID_SIZE] = asked.blocks / units;
        point->values[GT_PER_CU] = 1;
    }
    point->values[GT_SUBSTREAMS] = asked.substreams;
    return true;
}

static bool select_point(gt_runner *runner, const gt_point *point, gt_verdict *verdict)
{
    return gt_launched(configure((generator *)runner, point), verdict);
}

static gt_status generate(gt_generator *from, gt_output output, void *out, size_t count)
{
    if (gt_takes_turns(&from->kernels)) {
        return gt_take_turns(from, output, out, count, &distribution);
    }
    return gt_generate(from, output, out, count, &distribution);
}

static gt_status launch(gt_runner *runner)
{
    const generator *self = (generator *)runner;
    return generate(self->working, self->output, self->buffer->data, self->count);
}

static gt_status reset_with(generator *self, int poison)
{
    GT_TRY(gt_copy_position(self->working, self->pristine));
    return gt_buffer_fill(self->device, self->buffer, poison);
}

static gt_status reset(gt_runner *runner, gt_setup setup)
{
    return reset_with((generator *)runner,
                      setup == GT_SETUP_OTHER_POISON ? GT_OTHER_POISON : GT_POISON);
}

static gt_status generate_next_call(generator *self)
{
    GT_TRY(configure(self, &self->baseline));
    return generate(self->working, GT_UNIFORM_U32, self->next_call.data, self->next_call.bytes / 4);
}

static bool verify(gt_runner *runner, gt_verdict *verdict)
{
    generator *self = (generator *)runner;
    return gt_launched(gt_expect_output(self->device, self->buffer, self->checksum), verdict) &&
           gt_launched(generate_next_call(self), verdict) &&
           gt_launched(gt_expect_output(self->device, &self->next_call, self->next_call_checksum),
                       verdict);
}

static gt_status create_pair(gt_engine engine, int device, gt_generator **pristine,
                             gt_generator **working)
{
    if (*pristine) {
        return GT_OK;
    }
    GT_TRY(gt_create_any(pristine, engine, device));
    GT_TRY(gt_create_any(working, engine, device));
    return gt_set_seed(*pristine, SEED);
}

static gt_status create_buffers(generator *self, size_t rung)
{
    const gt_ladder ladder = gt_ladder_on(&self->device->info, self->sizes);
    uint64_t next_call_bytes =
        self->device->backend->is_gpu ? ladder.rungs[ladder.count - 1].bytes / 4 : 0;
    next_call_bytes =
        next_call_bytes < LEAST_NEXT_CALL_BYTES ? LEAST_NEXT_CALL_BYTES : next_call_bytes;
    next_call_bytes =
        next_call_bytes > MOST_NEXT_CALL_BYTES ? MOST_NEXT_CALL_BYTES : next_call_bytes;
    if (!self->next_call.data) {
        GT_TRY(gt_buffer_create(self->device, "the next call's output", next_call_bytes,
                                &self->next_call));
    }
    self->buffer = &self->buffers[rung];
    self->runner.buffers = (gt_buffers){(const gt_buffer *const *)&self->buffer, 1};
    return self->buffer->data ? GT_OK
                              : gt_buffer_create(self->device, "the output",
                                                 ladder.rungs[rung].bytes, self->buffer);
}

/* Runs the default over another filling than a check's, so that if it leaves anything unwritten it
 * fails its own check. */
static gt_status learn_expected(generator *self)
{
    GT_TRY(configure(self, &self->baseline));
    GT_TRY(reset_with(self, 0));
    GT_TRY(launch(&self->runner));
    GT_TRY(gt_buffer_checksum(self->device, self->buffer, &self->checksum));
    GT_TRY(generate_next_call(self));
    return gt_buffer_checksum(self->device, &self->next_call, &self->next_call_checksum);
}

static gt_status compare_with_host(generator *self, bool *same)
{
    static _Alignas(16) unsigned char expected[MAX_HOST_CHECK_BYTES];
    static unsigned char found[MAX_HOST_CHECK_BYTES];
    const size_t bytes = self->buffer->bytes < sizeof found ? self->buffer->bytes : sizeof found;
    const size_t count = bytes / gt_output_element_bytes(self->output);
    GT_TRY(create_pair(self->engine, GT_DEVICE_HOST, &self->host_pristine, &self->host_working));
    GT_TRY(gt_copy_position(self->host_working, self->host_pristine));
    GT_TRY(generate(self->host_working, self->output, expected, count));
    GT_TRY(gt_read(self->device->index, found, self->buffer->data, bytes, NULL));
    *same = memcmp(expected, found, bytes) == 0;
    return GT_OK;
}

/* Normal and log-normal outputs may differ in their last bits from one backend to another. */
static bool is_exact(gt_output output)
{
    return !strstr(gt_output_name(output), "normal");
}

static bool prepare(gt_runner *runner, gt_device *device, size_t problem, gt_error *error)
{
    generator *self = (generator *)runner;
    self->device = device;
    self->output = GT_OUTPUT_OF(problem);
    if (!gt_succeeded(create_pair(self->engine, device->index, &self->pristine, &self->working),
                      "create the generator", error) ||
        !gt_succeeded(create_buffers(self, GT_RUNG_OF(problem)), "allocate the output", error)) {
        return false;
    }
    self->count = self->buffer->bytes / gt_output_element_bytes(self->output);
    gt_verdict verdict = {0};
    bool same = true;
    if (!gt_succeeded(learn_expected(self), "run the default", error) ||
        (device->backend->is_gpu && is_exact(self->output) &&
         !gt_succeeded(compare_with_host(self, &same), "run on the host", error))) {
        return false;
    }
    if (!gt_launched(gt_expect_guards(device, self->buffer), &verdict) ||
        !gt_expectations_met(device, &verdict)) {
        return GT_FAIL(error, GT_EXIT_CHECK, "the default %s", verdict.detail);
    }
    return same || GT_FAIL(error, GT_EXIT_CHECK, "the default's output differs from the host's");
}

static void release(gt_runner *runner)
{
    generator *self = (generator *)runner;
    gt_generator **generators[] = {&self->pristine, &self->working, &self->host_pristine,
                                   &self->host_working};
    for (size_t i = 0; i < sizeof generators / sizeof *generators; ++i) {
        (void)gt_destroy(*generators[i]);
        *generators[i] = NULL;
    }
    for (size_t i = 0; i < GT_MAX_RUNGS; ++i) {
        gt_buffer_destroy(self->device, &self->buffers[i]);
    }
    gt_buffer_destroy(self->device, &self->next_call);
}

static const gt_runner_ops ops = {.plan = plan,
                                  .allows = gt_generator_allows,
                                  .list_sources = list_sources,
                                  .prepare = prepare,
                                  .canonical = canonical,
                                  .select = select_point,
                                  .launch = launch,
                                  .reset = reset,
                                  .verify = verify,
                                  .release = release};

gt_runner *gt_generator_runner(gt_arena *arena, const gt_description *description, gt_engine engine,
                               gt_sizes sizes)
{
    generator *self = GT_NEW(arena, generator, 1);
    *self = (generator){.runner = {&ops, description, .built_in = true},
                        .engine = engine,
                        .baseline = description->variants->baseline,
                        .sizes = sizes};
    return &self->runner;
}
