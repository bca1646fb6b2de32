/* The kernels in cuRAND's layout. tests/curand compares them with cuRAND itself, where there is
 * one. */
#include "random/loops/turn_job.h"
#include "random/turns.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

static const gt_engine engines[] = {(gt_engine)GT_CURAND_XORWOW,
                                    (gt_engine)GT_CURAND_PHILOX4_32_10};

static gt_generator *new_turns(gt_engine engine, int device, uint64_t seed, uint64_t offset)
{
    gt_generator *generator = NULL;
    assert_ok(gt_create_any(&generator, engine, device));
    generator->seed = seed;
    gt_set_turn_offset(generator, offset);
    return generator;
}

static void *taken(gt_generator *generator, gt_output output, size_t count, double lambda,
                   size_t skew)
{
    const size_t element_bytes = gt_output_element_bytes(output);
    const guarded buffer = new_guarded(count * element_bytes, skew * element_bytes);
    assert_ok(
        gt_take_turns(generator, output, buffer.data, count, &(gt_distribution){0, 1, lambda}));
    return collect(buffer);
}

static void words_are_those_that_curand_gave(void **state)
{
    (void)state;
    /* cuRAND 10.4, for seed 42 and offset 5,000,000,003. */
    const uint32_t expected[2][4] = {{0x0a56dc91, 0x378d07fe, 0x7ca24955, 0x5e590023},
                                     {0xe742dffc, 0xd33cea48, 0x632a48d3, 0x64123be6}};
    for (size_t i = 0; i < 2; ++i) {
        gt_generator *generator = new_turns(engines[i], test_device(), 42, 5000000003U);
        void *actual = taken(generator, GT_UNIFORM_U32, 4, 0, 0);
        assert_memory_equal(actual, expected[i], sizeof *expected);
        free(actual);
        assert_ok(gt_destroy(generator));
    }
}

static void assert_host_gives(gt_generator *host, gt_output output, size_t count, double lambda,
                              void *actual)
{
    void *expected = malloc(8 * count);
    assert_ok(gt_take_turns(host, output, expected, count, &(gt_distribution){0, 1, lambda}));
    for (size_t i = 0; output == GT_NORMAL_F32 && i < count; ++i) {
        assert_true(fabsf(((float *)actual)[i] - ((float *)expected)[i]) < 1e-5F);
    }
    for (size_t i = 0; output == GT_NORMAL_F64 && i < count; ++i) {
        assert_true(fabs(((double *)actual)[i] - ((double *)expected)[i]) < 1e-13);
    }
    if (output != GT_NORMAL_F32 && output != GT_NORMAL_F64) {
        assert_same_bytes(actual, expected, count * gt_output_element_bytes(output), GT_XORWOW,
                          output);
    }
    free(actual);
    free(expected);
}

static void no_configuration_length_or_alignment_changes_a_value(void **state)
{
    (void)state;
    const gt_output outputs[] = {GT_UNIFORM_U32, GT_UNIFORM_F64, GT_NORMAL_F32,
                                 GT_NORMAL_F64,  GT_POISSON_U32, GT_POISSON_U32};
    uint64_t random = 3;
    for (size_t i = 0; i < 2; ++i) {
        gt_generator *original = new_turns(engines[i], test_device(), 7, 4001);
        gt_generator *tested = new_turns(engines[i], test_device(), 0, 0);
        assert_ok(gt_copy_position(tested, original)); /* as the tuner makes its generators */
        assert_ok(gt_destroy(original));
        gt_generator *host = new_turns(engines[i], GT_DEVICE_HOST, 7, 4001);
        /* Long enough for several segments. */
        const size_t long_bytes =
            29 * (size_t)tested->kernels.least_segment_words * tested->kernels.lanes;
        for (size_t call = 0; call < 18; ++call) {
            const gt_output output = outputs[call % 6];
            const gt_config config = {64 * (1 + next_case(&random, 16)),
                                      1 + next_case(&random, 300), false, 0};
            const size_t bytes =
                (call / 6 == 1 ? long_bytes : 0) + next_case(&random, call < 6 ? 300 : 1 << 20);
            const size_t multiple = gt_turn_multiple(&tested->kernels, output);
            const size_t count =
                (1 + bytes / gt_output_element_bytes(output) / multiple) * multiple;
            const double lambda = call % 6 == 4 ? 10 : 5000;
            assert_ok(gt_set_config(tested, &config));
            assert_host_gives(host, output, count, lambda,
                              taken(tested, output, count, lambda, call % 5 / 3));
        }
        assert_ok(gt_destroy(tested));
        assert_ok(gt_destroy(host));
    }
}

static void every_segment_of_the_longest_launch_has_a_jump(void **state)
{
    (void)state;
    const uint32_t most_steps = (uint32_t)(GT_MAX_LAUNCH_BYTES / 4 / 4096);
    for (uint32_t step = 64; step <= most_steps; ++step) {
        const uint32_t start = gt_nearest_start(step);
        assert_in_range(start, step - step / 256, step + step / 256);
        assert_in_range(gt_start_index(start), 0, GT_SEGMENT_STARTS - 1);
        assert_int_equal(gt_start_at(gt_start_index(start)), start);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_are_those_that_curand_gave),
        cmocka_unit_test(no_configuration_length_or_alignment_changes_a_value),
        cmocka_unit_test(every_segment_of_the_longest_launch_has_a_jump),
    };
    return RUN_TESTS(tests, argc, argv);
}
