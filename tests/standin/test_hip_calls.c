/* What the HIP backend asks of its runtime. It runs only against the stand-in. */
#include "backend/backend.h"
#include "standin.h"
#include "support.h"

#include <gridtune/adjacent_difference.h>
#include <gridtune/fill.h>

#include <stdlib.h>

enum { COUNT = 100 };

static uint32_t words[COUNT];

static void primitives_ask_each_gpu_for_its_properties_once(void **state)
{
    (void)state;
    const int before = standin_so_far.property_queries;
    for (int call = 0; call < 10; ++call) {
        assert_ok(gt_fill(1 + call % 2, words, COUNT, gt_range_u32(0, 9), 1, NULL));
        assert_ok(
            gt_adjacent_difference_u32(1 + call % 2, GT_LEFT, words, words, COUNT, NULL, NULL));
    }
    assert_int_equal(standin_so_far.property_queries - before, 2);

    gt_device_info info;
    assert_ok(gt_gpu_backend.outline(1, &info));
    assert_string_equal(info.name, "Stand-in GPU");
    assert_string_equal(info.arch, "gfx9999");
}

static void a_thread_keeps_the_gpu_that_it_chose(void **state)
{
    (void)state;
    int device = 0;
    assert_int_equal(hipSetDevice(2), hipSuccess);
    assert_ok(gt_fill(0, words, COUNT, gt_range_u32(0, 9), 1, NULL));
    assert_int_equal(hipGetDevice(&device), hipSuccess);
    assert_int_equal(device, 2);
}

static void neither_ordering_nor_timing_flushes_the_caches(void **state)
{
    (void)state;
    hipStream_t stream = NULL;
    void *event = NULL;
    gt_generator *generator = NULL;
    assert_int_equal(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking), hipSuccess);
    assert_ok(gt_create(&generator, GT_PHILOX4_32_10, 0));
    assert_ok(gt_set_stream(generator, stream));
    assert_ok(gt_generate_poisson_u32(generator, words, COUNT, 5));
    assert_ok(gt_destroy(generator));
    assert_ok(gt_gpu_backend.event_create(&event));
    assert_ok(gt_gpu_backend.event_record(event, stream));
    assert_ok(gt_gpu_backend.event_destroy(event));
    assert_int_equal(hipStreamDestroy(stream), hipSuccess);
    assert_int_equal(standin_so_far.event_records, 2);
    assert_int_equal(standin_so_far.cache_flushes, 0);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(primitives_ask_each_gpu_for_its_properties_once),
        cmocka_unit_test(a_thread_keeps_the_gpu_that_it_chose),
        cmocka_unit_test(neither_ordering_nor_timing_flushes_the_caches),
    };
    return setenv("STANDIN_GPUS", "3", 1) == 0 ? RUN_TESTS(tests, argc, argv) : EXIT_FAILURE;
}
