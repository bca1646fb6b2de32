/* Calls that are captured into graphs, against a generator that makes the same calls directly. */
#include "runtime_names.h"
#include "support.h"

#include <stdlib.h>

enum { MOST_CALLS = 3 };

typedef struct call {
    gt_output output;
    size_t count;
    gt_distribution distribution;
    guarded buffer;
} call;

typedef struct graph {
    hipGraphExec_t launchable;
    call calls[MOST_CALLS];
    size_t count;
} graph;

typedef struct scene {
    gt_engine engine;
    hipStream_t stream;
    gt_generator *captured;
    gt_generator *direct;
    uint64_t random;
} scene;

static scene open_scene(gt_engine engine)
{
    scene made = {engine, NULL, fresh_generator(engine), fresh_generator(engine), engine};
    assert_hip(hipStreamCreateWithFlags(&made.stream, hipStreamDefault));
    return made;
}

static void close_scene(const scene *self)
{
    assert_ok(gt_destroy(self->captured));
    assert_ok(gt_destroy(self->direct));
    assert_hip(hipStreamDestroy(self->stream));
}

static size_t bytes_of(const call *made)
{
    return made->count * gt_output_element_bytes(made->output);
}

static call any_call(scene *self)
{
    const gt_output output = (gt_output)next_case(&self->random, GT_OUTPUT_COUNT);
    const size_t most_bytes =
        next_case(&self->random, 6) ? 3000 : 3 * round_bytes(self->engine) / 2;
    const size_t count =
        1 + next_case(&self->random, (uint32_t)most_bytes) / gt_output_element_bytes(output);
    return (call){output, count, {-1, 0.5, 1 + next_case(&self->random, 3000)}, {0}};
}

static void assert_direct_gives(scene *self, const call *made, void *actual)
{
    void *expected = generated(self->direct, made->output, made->count, &made->distribution);
    assert_same_bytes(actual, expected, bytes_of(made), self->engine, made->output);
    free(actual);
    free(expected);
}

static void call_directly(scene *self)
{
    const call made = any_call(self);
    assert_direct_gives(self, &made,
                        generated(self->captured, made.output, made.count, &made.distribution));
}

static void capture(scene *self, graph *made)
{
    for (size_t i = 0; i < made->count; ++i) {
        call *one = &made->calls[i];
        one->buffer = new_guarded(bytes_of(one), i * gt_output_element_bytes(one->output));
    }
    hipGraph_t captured = NULL;
    assert_ok(gt_set_stream(self->captured, self->stream));
    assert_hip(hipStreamBeginCapture(self->stream, hipStreamCaptureModeGlobal));
    for (size_t i = 0; i < made->count; ++i) {
        const call *one = &made->calls[i];
        assert_ok(gt_generate(self->captured, one->output, one->buffer.data, one->count,
                              &one->distribution));
    }
    assert_hip(hipStreamEndCapture(self->stream, &captured));
    assert_hip(hipGraphInstantiateWithFlags(&made->launchable, captured, 0));
    assert_hip(hipGraphDestroy(captured));
}

static graph capture_any(scene *self, size_t calls)
{
    graph made = {.count = calls};
    for (size_t i = 0; i < calls; ++i) {
        made.calls[i] = any_call(self);
    }
    capture(self, &made);
    return made;
}

static void replay(scene *self, const graph *captured)
{
    assert_hip(hipGraphLaunch(captured->launchable, self->stream));
    for (size_t i = 0; i < captured->count; ++i) {
        const call *one = &captured->calls[i];
        void *actual = malloc(bytes_of(one));
        assert_ok(gt_read(test_device(), actual, one->buffer.data, bytes_of(one), self->stream));
        assert_direct_gives(self, one, actual);
    }
}

static void destroy_graph(const graph *captured)
{
    assert_hip(hipGraphExecDestroy(captured->launchable));
    for (size_t i = 0; i < captured->count; ++i) {
        free(collect(captured->calls[i].buffer));
    }
}

static bool is_twister(gt_engine engine)
{
    return engine == GT_MTGP32 || engine == GT_MT19937;
}

static void replays_and_direct_calls_continue_one_stream(void **state)
{
    (void)state;
    FOR_ENGINES (engine) {
        if (is_twister(engine)) {
            continue;
        }
        scene self = open_scene(engine);
        call_directly(&self);
        const graph graphs[] = {capture_any(&self, 1), capture_any(&self, MOST_CALLS)};
        for (int step = 0; step < 9; ++step) {
            const uint32_t which = next_case(&self.random, 3);
            if (which < 2) {
                replay(&self, &graphs[which]);
            } else {
                call_directly(&self);
            }
        }
        destroy_graph(&graphs[0]);
        destroy_graph(&graphs[1]);
        close_scene(&self);
    }
}

static void every_output_can_be_a_generators_first_call(void **state)
{
    (void)state;
    FOR_OUTPUTS (output) {
        scene self = open_scene(GT_THREEFRY4_64_20);
        graph only = {.calls = {{output, 1001, {2, 3, 40}, {0}}}, .count = 1};
        capture(&self, &only);
        replay(&self, &only);
        replay(&self, &only);
        destroy_graph(&only);
        close_scene(&self);
    }
}

static void replays_follow_a_new_seed_offset_or_checkpoint(void **state)
{
    (void)state;
    const gt_engine engines[] = {GT_XORWOW, GT_PHILOX4_32_10};
    for (size_t i = 0; i < 2; ++i) {
        scene self = open_scene(engines[i]);
        gt_checkpoint saved[2];
        const graph captured = capture_any(&self, 2);
        assert_ok(gt_set_seed(self.captured, 7));
        assert_ok(gt_set_seed(self.direct, 7));
        replay(&self, &captured);
        assert_ok(gt_save_position(self.captured, &saved[0]));
        assert_ok(gt_save_position(self.direct, &saved[1]));
        assert_memory_equal(&saved[0], &saved[1], sizeof *saved);
        assert_ok(gt_set_offset(self.captured, 5000000003U));
        assert_ok(gt_set_offset(self.direct, 5000000003U));
        replay(&self, &captured);
        assert_ok(gt_restore_position(self.captured, &saved[0]));
        assert_ok(gt_copy_position(self.direct, self.captured));
        replay(&self, &captured);
        destroy_graph(&captured);
        close_scene(&self);
    }
}

static void a_capture_cannot_hold_a_change_of_position(void **state)
{
    (void)state;
    scene self = open_scene(GT_PHILOX4_32_10);
    const graph captured = capture_any(&self, 1);
    gt_checkpoint checkpoint;
    hipGraph_t empty = NULL;
    assert_hip(hipStreamBeginCapture(self.stream, hipStreamCaptureModeGlobal));
    assert_int_equal(gt_set_seed(self.captured, 1), GT_ERROR_CAPTURE);
    assert_int_equal(gt_save_position(self.captured, &checkpoint), GT_ERROR_CAPTURE);
    assert_hip(hipStreamEndCapture(self.stream, &empty));
    assert_hip(hipGraphDestroy(empty));
    replay(&self, &captured);
    assert_ok(gt_set_offset(self.captured, 0));
    assert_ok(gt_set_offset(self.direct, 0));
    replay(&self, &captured);
    destroy_graph(&captured);
    close_scene(&self);
}

/* The stand-in runtime captures one stream alone. */
static void calls_on_two_branches_of_a_graph_keep_their_order(void **state)
{
    (void)state;
#ifdef GT_CUDA
    scene self = open_scene(GT_XORWOW);
    graph forked = {
        .calls = {{GT_NORMAL_F64, 4000001, {0, 1, 0}, {0}}, {GT_UNIFORM_U8, 77, {0, 1, 0}, {0}}},
        .count = 2};
    hipStream_t streams[2] = {self.stream};
    hipEvent_t event = NULL;
    hipGraph_t captured = NULL;
    assert_hip(hipStreamCreateWithFlags(&streams[1], hipStreamNonBlocking));
    assert_hip(hipEventCreateWithFlags(&event, hipEventDisableTiming));
    for (size_t i = 0; i < 2; ++i) {
        forked.calls[i].buffer = new_guarded(bytes_of(&forked.calls[i]), 0);
    }
    assert_hip(hipStreamBeginCapture(streams[0], hipStreamCaptureModeGlobal));
    assert_hip(hipEventRecord(event, streams[0]));
    assert_hip(hipStreamWaitEvent(streams[1], event, 0));
    for (size_t i = 0; i < 2; ++i) {
        const call *one = &forked.calls[i];
        assert_ok(gt_set_stream(self.captured, streams[i]));
        assert_ok(gt_generate(self.captured, one->output, one->buffer.data, one->count, NULL));
    }
    assert_hip(hipEventRecord(event, streams[1]));
    assert_hip(hipStreamWaitEvent(streams[0], event, 0));
    assert_hip(hipStreamEndCapture(streams[0], &captured));
    assert_hip(hipGraphInstantiateWithFlags(&forked.launchable, captured, 0));
    assert_hip(hipGraphDestroy(captured));
    replay(&self, &forked);
    replay(&self, &forked);
    destroy_graph(&forked);
    close_scene(&self);
    assert_hip(hipEventDestroy(event));
    assert_hip(hipStreamDestroy(streams[1]));
#else
    skip();
#endif
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replays_and_direct_calls_continue_one_stream),
        cmocka_unit_test(every_output_can_be_a_generators_first_call),
        cmocka_unit_test(replays_follow_a_new_seed_offset_or_checkpoint),
        cmocka_unit_test(calls_on_two_branches_of_a_graph_keep_their_order),
        cmocka_unit_test(a_capture_cannot_hold_a_change_of_position),
    };
    return RUN_TESTS(tests, argc, argv);
}
