/* A user's kernel sees all that the call before it wrote, whatever it was compiled for. */
#include "support.h"
#include "user_kernels.h"

#include <gridtune/fill.h>

#include <stdlib.h>

enum { GPU = 0, ROUNDS = 20, CALLS = 8 };

typedef struct buffers {
    size_t count;
    void *in;
    void *out;
    gt_scratch scratch;
} buffers;

/* Each queues a fill, and straight after it a kernel that reads what the fill writes. */
typedef void queue_calls(const buffers *on_gpu, uint64_t seed);
typedef bool is_right(const int32_t *in, const void *out, size_t i);

static void fill(int device, void *memory, size_t count, uint64_t seed)
{
    assert_ok(gt_fill(device, memory, count, gt_range_i32(1, 1000000), seed, NULL));
}

static void expect_no_race(queue_calls *queue, is_right *check)
{
    const size_t counts[] = {1 << 14, 1 << 18, 1 << 21, 1 << 24};
    for (size_t size = 0; size < sizeof counts / sizeof *counts; ++size) {
        buffers on_gpu = {.count = counts[size], .scratch.bytes = GT_SCRATCH_BYTES};
        const size_t bytes = 4 * on_gpu.count;
        int32_t *in = malloc(bytes);
        void *out = malloc(bytes);
        size_t wrong = 0;
        assert_ok(gt_allocate(GPU, bytes, &on_gpu.in));
        assert_ok(gt_allocate(GPU, bytes, &on_gpu.out));
        assert_ok(gt_allocate(GPU, GT_SCRATCH_BYTES, &on_gpu.scratch.memory));
        for (uint64_t last = CALLS; last <= ROUNDS * CALLS; last += CALLS) {
            for (uint64_t seed = last - CALLS + 1; seed <= last; ++seed) {
                queue(&on_gpu, seed);
            }
            assert_ok(gt_read(GPU, out, on_gpu.out, bytes, NULL));
            fill(GT_DEVICE_HOST, in, on_gpu.count, last);
            for (size_t i = 0; i < on_gpu.count; ++i) {
                wrong += !check(in, out, i);
            }
        }
        free(in);
        free(out);
        assert_ok(gt_free(GPU, on_gpu.in));
        assert_ok(gt_free(GPU, on_gpu.out));
        assert_ok(gt_free(GPU, on_gpu.scratch.memory));
        assert_int_equal(wrong, 0);
    }
}

static void fill_and_halve(const buffers *on_gpu, uint64_t seed)
{
    fill(GPU, on_gpu->in, on_gpu->count, seed);
    assert_ok(halve(GPU, on_gpu->out, on_gpu->in, on_gpu->count, NULL));
}

static bool is_half(const int32_t *in, const void *out, size_t i)
{
    return 2 * ((const float *)out)[i] == (float)in[i];
}

static void a_transform_waits_for_the_fill_before_it(void **state)
{
    (void)state;
    expect_no_race(fill_and_halve, is_half);
}

static void fill_and_subtract(const buffers *on_gpu, uint64_t seed)
{
    fill(GPU, on_gpu->out, on_gpu->count, seed);
    assert_ok(rises(GPU, GT_LEFT, on_gpu->out, on_gpu->out, on_gpu->count, &on_gpu->scratch, NULL));
}

static bool is_rise(const int32_t *in, const void *out, size_t i)
{
    return ((const int32_t *)out)[i] == in[i] - (i > 0 ? in[i - 1] : 0);
}

static void both_kernels_of_a_difference_in_place_wait(void **state)
{
    (void)state;
    expect_no_race(fill_and_subtract, is_rise);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_transform_waits_for_the_fill_before_it),
        cmocka_unit_test(both_kernels_of_a_difference_in_place_wait),
    };
    return RUN_TESTS(tests, argc, argv);
}
