/* What only a GPU has: queues, graphs and room for very long calls. */
#include "runtime_names.h"
#include "support.h"

#include <stdlib.h>

static hipStream_t new_stream(void)
{
    hipStream_t stream = NULL;
    assert_hip(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
    return stream;
}

static void a_change_of_stream_keeps_the_sequence(void **state)
{
    (void)state;
    enum { CALLS = 4, COUNT = 1 << 22 };
    const gt_config slow = {.block_size = 64, .grid_size = 1};
    FOR_ENGINES (engine) {
        gt_generator *reference = fresh_generator(engine);
        gt_generator *generator = fresh_generator(engine);
        const guarded buffer = new_guarded(4 * CALLS * COUNT, 0);
        assert_hip(hipDeviceSynchronize());
        /* Slow and fast calls alternate, so a later one would overtake if it were not held back.
         * Each stream is destroyed while it is still the generator's. */
        for (size_t call = 0; call < CALLS; ++call) {
            hipStream_t stream = new_stream();
            assert_ok(gt_set_stream(generator, stream));
            assert_ok(gt_set_config(generator, call % 2 ? NULL : &slow));
            assert_ok(gt_generate_poisson_u32(generator, (uint32_t *)buffer.data + call * COUNT,
                                              COUNT, 5.0 + (double)call));
            assert_hip(hipStreamDestroy(stream));
        }
        assert_ok(gt_destroy(generator));
        assert_hip(hipDeviceSynchronize());
        uint32_t *actual = collect(buffer);
        for (size_t call = 0; call < CALLS; ++call) {
            void *expected = generated(reference, GT_POISSON_U32, COUNT,
                                       &(gt_distribution){.lambda = 5.0 + (double)call});
            assert_same_bytes(actual + call * COUNT, expected, 4 * COUNT, engine, GT_POISSON_U32);
            free(expected);
        }
        free(actual);
        assert_ok(gt_destroy(reference));
    }
}

static void a_twister_refuses_capture_and_does_not_move(void **state)
{
    (void)state;
    hipStream_t stream = new_stream();
    for (gt_engine engine = GT_MTGP32; engine <= GT_MT19937; ++engine) {
        gt_generator *reference = fresh_generator(engine);
        gt_generator *generator = fresh_generator(engine);
        const guarded buffer = new_guarded(0, 0);
        hipGraph_t graph = NULL;
        assert_ok(gt_set_stream(generator, stream));
        assert_hip(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
        assert_int_equal(gt_generate(generator, GT_UNIFORM_U32, buffer.data, 100, NULL),
                         GT_ERROR_CAPTURE);
        assert_hip(hipStreamEndCapture(stream, &graph));
        assert_hip(hipGraphDestroy(graph));
        free(collect(buffer));
        assert_ok(gt_set_stream(generator, NULL));
        void *actual = generated(generator, GT_UNIFORM_U32, 100, NULL);
        void *expected = generated(reference, GT_UNIFORM_U32, 100, NULL);
        assert_same_bytes(actual, expected, 400, engine, GT_UNIFORM_U32);
        free(actual);
        free(expected);
        assert_ok(gt_destroy(generator));
        assert_ok(gt_destroy(reference));
    }
    assert_hip(hipStreamDestroy(stream));
}

static void one_call_may_write_more_than_2_to_the_32_elements(void **state)
{
    (void)state;
    enum { SAMPLE = 1 << 16 };
    const size_t count = ((size_t)1 << 32) + SAMPLE / 2 + 1;
    const size_t starts[] = {0, ((size_t)1 << 31) - SAMPLE / 2, count - SAMPLE};
    void *memory = NULL;
    if (gt_allocate(test_device(), 2 * count + 2, &memory) == GT_ERROR_OUT_OF_MEMORY) {
        skip();
    }
    uint16_t *out = (uint16_t *)memory + 1;
    uint16_t *actual = malloc(2 * SAMPLE);
    FOR_ENGINES (engine) {
        gt_generator *generator = fresh_generator(engine);
        assert_ok(gt_generate_uniform_u16(generator, out, count));
        for (size_t i = 0; i < sizeof starts / sizeof *starts; ++i) {
            assert_ok(gt_read(test_device(), actual, out + starts[i], 2 * SAMPLE, NULL));
            assert_ok(gt_set_offset(generator, starts[i] / 2));
            uint16_t *expected = generated(generator, GT_UNIFORM_U16, SAMPLE + 1, NULL);
            assert_same_bytes(actual, expected + starts[i] % 2, 2 * SAMPLE, engine, GT_UNIFORM_U16);
            free(expected);
        }
        assert_ok(gt_destroy(generator));
    }
    free(actual);
    assert_ok(gt_free(test_device(), memory));
}

static void an_allocation_beyond_the_device_is_a_status_and_does_no_harm(void **state)
{
    (void)state;
    void *memory = NULL;
    assert_int_equal(gt_allocate(test_device(), (size_t)1 << 50, &memory), GT_ERROR_OUT_OF_MEMORY);
    gt_generator *generator = fresh_generator(GT_XORWOW);
    free(generated(generator, GT_UNIFORM_U32, 100, NULL));
    assert_ok(gt_destroy(generator));
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_of_stream_keeps_the_sequence),
        cmocka_unit_test(a_twister_refuses_capture_and_does_not_move),
        cmocka_unit_test(one_call_may_write_more_than_2_to_the_32_elements),
        cmocka_unit_test(an_allocation_beyond_the_device_is_a_status_and_does_no_harm),
    };
    return RUN_TESTS(tests, argc, argv);
}
