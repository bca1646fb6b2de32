/* What the CUDA backend asks of a machine with several GPUs. It needs none. */
#include "backend/backend.h"
#include "backend/runtime.h"
#include "mock_cuda.h"
#include "support.h"
#include "user_kernels.h"

#include <gridtune/fill.h>

enum { COUNT = 1000 };

static int32_t in[COUNT];
static float out[COUNT];

/* It relies on being the first to run. */
static void a_thread_that_uses_only_gpu_3_has_no_context_elsewhere(void **state)
{
    (void)state;
    assert_ok(gt_fill(3, in, COUNT, gt_range_i32(0, 9), 1, NULL));
    assert_ok(halve(3, out, in, COUNT, NULL));
    assert_int_equal(mock.launch_device, 3);
    assert_memory_equal(mock.references, ((int[]){0, 0, 0, 1}), sizeof mock.references);
    assert_int_equal(mock.depth, 0);
}

static void a_thread_keeps_the_gpu_that_it_chose(void **state)
{
    (void)state;
    int device = 0;
    assert_int_equal(cudaSetDevice(1), cudaSuccess);
    assert_ok(halve(3, out, in, COUNT, NULL));
    assert_int_equal(halve(MOCK_GPUS, out, in, COUNT, NULL), GT_ERROR_NO_DEVICE);
    assert_int_equal(cudaGetDevice(&device), cudaSuccess);
    assert_int_equal(device, 1);
}

static void each_gpu_launches_early_only_the_code_that_waits(void **state)
{
    (void)state;
    const bool waits[MOCK_GPUS] = {false, false, true, true};
    for (int device = 0; device < MOCK_GPUS; ++device) {
        assert_ok(halve(device, out, in, COUNT, NULL));
        assert_int_equal(mock.launched_early, waits[device]);
        assert_ok(gt_fill(device, in, COUNT, gt_range_i32(0, 9), 1, NULL));
        assert_int_equal(mock.launched_early, waits[device]);
    }
}

static void only_a_first_call_asks_what_was_loaded(void **state)
{
    (void)state;
    mock.attribute_queries = 0;
    for (int call = 0; call < 3; ++call) {
        assert_ok(rises(2, GT_LEFT, (int32_t *)out, in, COUNT, NULL, NULL));
    }
    assert_int_equal(mock.attribute_queries, 1);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thread_that_uses_only_gpu_3_has_no_context_elsewhere),
        cmocka_unit_test(a_thread_keeps_the_gpu_that_it_chose),
        cmocka_unit_test(each_gpu_launches_early_only_the_code_that_waits),
        cmocka_unit_test(only_a_first_call_asks_what_was_loaded),
    };
    mock = (mock_state){.targets = {0, 80, 90, 120}};
    return RUN_TESTS(tests, argc, argv);
}
