/* Calls on one stream, while another is being captured into a graph. */
#include "runtime_names.h"
#include "support.h"
#include "user_kernels.h"

#include <gridtune/draw.h>

enum { GPU = 0, COUNT = 1 << 15, BYTES = 4 * COUNT };

typedef struct fixture {
    hipStream_t captured;
    hipStream_t other;
    gt_generator *generator;
    void *memory;
} fixture;

static int set_up(void **state)
{
    static fixture made;
    assert_hip(hipStreamCreateWithFlags(&made.other, hipStreamNonBlocking));
    assert_ok(gt_create(&made.generator, GT_PHILOX4_32_10, GPU));
    assert_ok(gt_set_stream(made.generator, made.other));
    assert_ok(gt_allocate(GPU, BYTES, &made.memory));
    *state = &made;
    return 0;
}

static int tear_down(void **state)
{
    const fixture *self = *state;
    assert_ok(gt_destroy(self->generator));
    assert_ok(gt_free(GPU, self->memory));
    assert_hip(hipStreamDestroy(self->other));
    return 0;
}

static void begin_capture(fixture *self, unsigned stream_flags)
{
    assert_hip(hipStreamCreateWithFlags(&self->captured, stream_flags));
    assert_hip(hipStreamBeginCapture(self->captured, hipStreamCaptureModeGlobal));
}

/* The capture ends before anything is asserted, so that one failure does not spoil later tests. */
static void end_capture(const fixture *self, gt_status status)
{
    hipGraph_t graph = NULL;
    const hipError_t ended = hipStreamEndCapture(self->captured, &graph);
    assert_ok(status);
    assert_hip(ended);
    assert_hip(hipGraphDestroy(graph));
    assert_hip(hipStreamDestroy(self->captured));
}

static void expect_the_hosts_poisson(const fixture *self, gt_engine engine, double lambda)
{
    static uint32_t actual[COUNT];
    static uint32_t expected[COUNT];
    gt_generator *host = NULL;
    assert_ok(gt_create(&host, engine, GT_DEVICE_HOST));
    assert_ok(gt_generate_poisson_u32(host, expected, COUNT, lambda));
    assert_ok(gt_destroy(host));
    assert_ok(gt_read(GPU, actual, self->memory, BYTES, self->other));
    assert_memory_equal(actual, expected, BYTES);
}

static void a_first_poisson_call_and_the_capture_both_succeed(void **state)
{
    fixture *self = *state;
    begin_capture(self, hipStreamNonBlocking);
    end_capture(self, gt_generate_poisson_u32(self->generator, self->memory, COUNT, 50));
    expect_the_hosts_poisson(self, GT_PHILOX4_32_10, 50);
}

static void a_poisson_table_can_grow(void **state)
{
    fixture *self = *state;
    assert_ok(gt_generate_poisson_u32(self->generator, self->memory, COUNT, 1));
    assert_ok(gt_set_offset(self->generator, 0));
    begin_capture(self, hipStreamNonBlocking);
    end_capture(self, gt_generate_poisson_u32(self->generator, self->memory, COUNT, 1e9));
    expect_the_hosts_poisson(self, GT_PHILOX4_32_10, 1e9);
}

static gt_status live_a_whole_life(const fixture *self, gt_engine engine)
{
    gt_generator *generator = NULL;
    gt_status status = gt_create(&generator, engine, GPU);
    status = status ? status : gt_set_stream(generator, self->other);
    status = status ? status : gt_generate_poisson_u32(generator, self->memory, COUNT, 7);
    const gt_status destroyed = gt_destroy(generator);
    return status ? status : destroyed;
}

static void each_generator_can_be_made_used_and_destroyed(void **state)
{
    fixture *self = *state;
    FOR_ENGINES (engine) {
        begin_capture(self, hipStreamNonBlocking);
        end_capture(self, live_a_whole_life(self, engine));
        expect_the_hosts_poisson(self, engine, 7);
    }
}

static void a_table_for_a_users_kernel_can_be_made_and_destroyed(void **state)
{
    fixture *self = *state;
    gt_poisson table;
    begin_capture(self, hipStreamNonBlocking);
    const gt_status status = gt_poisson_create(&table, GPU, 50);
    end_capture(self, status ? status : gt_poisson_destroy(&table));
}

static void a_difference_in_place_can_find_its_own_scratch(void **state)
{
    static int32_t values[COUNT];
    fixture *self = *state;
    int32_t *memory = self->memory;
    for (int32_t i = 0; i < COUNT; ++i) {
        values[i] = 3 * (i + 1);
    }
    begin_capture(self, hipStreamNonBlocking);
    gt_status status = gt_write(GPU, memory, values, BYTES, self->other);
    status = status ? status : rises(GPU, GT_LEFT, memory, memory, COUNT, NULL, self->other);
    end_capture(self, status ? status : gt_read(GPU, values, memory, BYTES, self->other));
    for (size_t i = 0; i < COUNT; ++i) {
        assert_int_equal(values[i], 3);
    }
}

static void a_users_first_transform_can_itself_be_captured(void **state)
{
    fixture *self = *state;
    begin_capture(self, hipStreamNonBlocking);
    end_capture(self, halve(GPU, self->memory, self->memory, COUNT, self->captured));
}

/* The default stream waits for a blocking one, so any use of it would ruin that one's capture. */
static void what_needs_the_default_stream_is_refused_and_the_capture_survives(void **state)
{
    fixture *self = *state;
    gt_poisson table;
    uint32_t word = 0;
    assert_ok(gt_set_stream(self->generator, NULL));
    assert_ok(gt_generate_poisson_u32(self->generator, self->memory, COUNT, 50));
    begin_capture(self, hipStreamDefault);
    gt_status statuses[5];
    statuses[0] = gt_generate_uniform_u32(self->generator, self->memory, COUNT);
    statuses[1] = gt_poisson_create(&table, GPU, 50);
    statuses[2] = gt_read(GPU, &word, self->memory, sizeof word, NULL);
    statuses[3] = gt_read(GPU, &word, self->memory, sizeof word, self->captured);
    (void)gt_set_stream(self->generator, self->other);
    statuses[4] = gt_generate_poisson_u32(self->generator, self->memory, COUNT, 50);
    end_capture(self, GT_OK);
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; ++i) {
        assert_int_equal(statuses[i], GT_ERROR_CAPTURE);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(a_first_poisson_call_and_the_capture_both_succeed),
        TEST(a_users_first_transform_can_itself_be_captured),
        TEST(a_poisson_table_can_grow),
        TEST(each_generator_can_be_made_used_and_destroyed),
        TEST(a_table_for_a_users_kernel_can_be_made_and_destroyed),
        TEST(a_difference_in_place_can_find_its_own_scratch),
        TEST(what_needs_the_default_stream_is_refused_and_the_capture_survives),
    };
    return RUN_TESTS(tests, argc, argv);
}
