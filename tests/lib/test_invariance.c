/* Nothing but the seed and the position decides what is written. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

static const gt_distribution distribution = {.mean = 0.5, .stddev = 1.5, .lambda = 10};

static void set_random_shape(gt_generator *generator, gt_output output, uint32_t substreams,
                             uint64_t *cases)
{
    const uint32_t grids[] = {1, 3, 100, 1000, GT_MAX_GRID_SIZE};
    gt_config config = {64, grids[next_case(cases, 5)], next_case(cases, 2), substreams};
    gt_launch launch;
    assert_ok(gt_set_config(generator, &config));
    assert_ok(gt_get_launch(generator, output, 1, &launch));
    config.block_size = 64 * (1 + next_case(cases, launch.max_block_size / 64));
    assert_ok(gt_set_config(generator, &config));
}

/* A few elements, then several rounds, then the rest: each call with another shape. The long call
 * starts `shift` bytes off the alignment that its position would have. */
static void check_split(gt_engine engine, gt_output output, const void *expected, size_t bytes,
                        uint32_t substreams, size_t shift, uint64_t *cases)
{
    const size_t element = gt_output_element_bytes(output);
    const size_t count = bytes / element;
    const size_t cuts[] = {0, next_case(cases, 3000), count - next_case(cases, 3000), count};
    const guarded buffer = new_guarded(bytes, shift);
    gt_generator *generator = fresh_generator(engine);
    for (size_t call = 0; call < 3; ++call) {
        set_random_shape(generator, output, substreams, cases);
        assert_ok(gt_generate(generator, output, buffer.data + cuts[call] * element,
                              cuts[call + 1] - cuts[call], &distribution));
    }
    void *actual = collect(buffer);
    assert_same_bytes(actual, expected, bytes, engine, output);
    free(actual);
    assert_ok(gt_destroy(generator));
}

static void shape_alignment_and_splitting_change_no_byte(void **state)
{
    (void)state;
    uint64_t cases = 1;
    FOR_ENGINES (engine) {
        const size_t bytes = round_bytes(engine) * (engine == GT_MT19937 ? 9 : 17) / 4;
        FOR_OUTPUTS (output) {
            const uint32_t element = (uint32_t)gt_output_element_bytes(output);
            gt_generator *generator = fresh_generator(engine);
            void *expected = generated(generator, output, bytes / element, &distribution);
            for (uint32_t substreams = 1; substreams <= (engine <= GT_LFSR113 ? 4 : 1);
                 substreams *= 2) {
                const size_t shift = element * (1 + next_case(&cases, 16 / element - 1));
                check_split(engine, output, expected, bytes, substreams, 0, &cases);
                check_split(engine, output, expected, bytes, substreams, shift, &cases);
            }
            free(expected);
            assert_ok(gt_destroy(generator));
        }
    }
}

static void a_buffer_may_start_at_any_byte(void **state)
{
    (void)state;
    const gt_engine engines[] = {GT_XORWOW, GT_THREEFRY4_64_20};
    uint64_t cases = 2;
    for (size_t i = 0; i < 2; ++i) {
        const size_t bytes = round_bytes(engines[i]) * 9 / 4;
        gt_generator *generator = fresh_generator(engines[i]);
        void *expected = generated(generator, GT_UNIFORM_U8, bytes, NULL);
        for (size_t shift = 0; shift < 16 * 3; ++shift) {
            check_split(engines[i], GT_UNIFORM_U8, expected, bytes, 1U << shift / 16, shift % 16,
                        &cases);
        }
        free(expected);
        assert_ok(gt_destroy(generator));
    }
}

/* Long enough for the loops that write several rounds at once, at shifts all through a sector. */
static void a_long_call_may_start_anywhere_in_a_sector(void **state)
{
    (void)state;
    const gt_engine engines[] = {GT_XORWOW, GT_MTGP32, GT_PHILOX4_32_10, GT_THREEFRY4_64_20};
    const gt_output outputs[] = {GT_UNIFORM_U8, GT_UNIFORM_F16, GT_NORMAL_F32, GT_NORMAL_F64};
    uint64_t cases = 3;
    for (size_t i = 0; i < 16; ++i) {
        const gt_engine engine = engines[i / 4];
        const gt_output output = outputs[i % 4];
        const bool has_state = engine < GT_PHILOX4_32_10;
        const uint32_t element = (uint32_t)gt_output_element_bytes(output);
        const size_t bytes = has_state ? round_bytes(engine) * 23 / 2 : 100000;
        gt_generator *generator = fresh_generator(engine);
        void *expected = generated(generator, output, bytes / element, &distribution);
        for (uint32_t k = 0; k < (has_state ? 3 : 32 / element); ++k) {
            const size_t shift = has_state ? 1 + next_case(&cases, 32 / element - 1) : k;
            /* The narrow grid makes tiles, and the last block of 192 threads is not full. With 64
             * KiB of shared memory, the largest block has no room for its stage. */
            const uint32_t block_size = engine == GT_XORWOW && k == 0 ? GT_MAX_BLOCK_SIZE : 192;
            const gt_config config = {block_size, has_state ? GT_MAX_GRID_SIZE : 2, false,
                                      1U << k % 3};
            const guarded buffer = new_guarded(bytes, element * shift);
            assert_ok(gt_set_config(generator, &config));
            assert_ok(gt_set_offset(generator, 0));
            assert_ok(gt_generate(generator, output, buffer.data, bytes / element, &distribution));
            void *actual = collect(buffer);
            assert_same_bytes(actual, expected, bytes, engine, output);
            free(actual);
        }
        free(expected);
        assert_ok(gt_destroy(generator));
    }
}

static void calls_of_zero_one_and_odd_counts_continue_each_other(void **state)
{
    (void)state;
    const size_t counts[] = {0, 1, 1, 3, 0, 7, 1, 255, 1001};
    FOR_ENGINES (engine) {
        FOR_OUTPUTS (output) {
            const size_t element = gt_output_element_bytes(output);
            gt_generator *whole = fresh_generator(engine);
            gt_generator *parts = fresh_generator(engine);
            char *expected = generated(whole, output, 1300, &distribution);
            for (size_t i = 0, done = 0; i < sizeof counts / sizeof *counts; done += counts[i++]) {
                void *actual = generated(parts, output, counts[i], &distribution);
                assert_same_bytes(actual, expected + done * element, counts[i] * element, engine,
                                  output);
                free(actual);
            }
            free(expected);
            assert_ok(gt_destroy(whole));
            assert_ok(gt_destroy(parts));
        }
    }
}

static void expect_next(gt_generator *generator, gt_engine engine, gt_output output, size_t count,
                        const void *expected)
{
    void *actual = generated(generator, output, count, &distribution);
    assert_same_bytes(actual, expected, count * gt_output_element_bytes(output), engine, output);
    free(actual);
}

static void an_offset_equals_generating_and_discarding(void **state)
{
    (void)state;
    FOR_ENGINES (engine) {
        const size_t round = round_bytes(engine) / 4;
        /* Forward within a round, forward past rounds, and back. */
        const size_t offsets[] = {1, 1003, 2 * round + 622, round - 1};
        gt_generator *generator = fresh_generator(engine);
        float *expected = generated(generator, GT_NORMAL_F32, 2 * round + 2000, &distribution);
        assert_ok(gt_destroy(generator));
        generator = fresh_generator(engine);
        for (size_t i = 0; i < sizeof offsets / sizeof *offsets; ++i) {
            assert_ok(gt_set_offset(generator, offsets[i]));
            expect_next(generator, engine, GT_NORMAL_F32, 1001, expected + offsets[i]);
        }
        free(expected);
        assert_ok(gt_destroy(generator));
    }
}

static void another_kind_starts_at_the_next_group(void **state)
{
    (void)state;
    FOR_ENGINES (engine) {
        gt_generator *generator = fresh_generator(engine);
        char *stream = generated(generator, GT_UNIFORM_U8, 8192, NULL);
        assert_ok(gt_destroy(generator));
        generator = fresh_generator(engine);
        expect_next(generator, engine, GT_UNIFORM_U8, 3, stream);
        expect_next(generator, engine, GT_UNIFORM_U64, 0, stream);
        expect_next(generator, engine, GT_UNIFORM_U8, 1020, stream + 3);
        expect_next(generator, engine, GT_UNIFORM_U16, 735, stream + 1024);
        expect_next(generator, engine, GT_UNIFORM_U32, 4, stream + 2496);
        expect_next(generator, engine, GT_UNIFORM_U64, 1, stream + 2512);
        /* An offset is exact, except that a 64-bit kind rounds an odd one up. */
        assert_ok(gt_set_offset(generator, 1001));
        expect_next(generator, engine, GT_UNIFORM_U16, 3, stream + 4004);
        assert_ok(gt_set_offset(generator, 1101));
        expect_next(generator, engine, GT_UNIFORM_U64, 3, stream + 4408);
        free(stream);
        assert_ok(gt_destroy(generator));
    }
}

static void reseeding_in_the_middle_starts_afresh_at_the_offset(void **state)
{
    (void)state;
    FOR_ENGINES (engine) {
        gt_generator *generator = fresh_generator(engine);
        uint32_t *expected = generated(generator, GT_UNIFORM_U32, 5005, NULL);
        assert_ok(gt_set_offset(generator, 5));
        assert_ok(gt_set_seed(generator, 9));
        free(generated(generator, GT_UNIFORM_U8, 1, NULL));
        assert_ok(gt_set_seed(generator, 42));
        expect_next(generator, engine, GT_UNIFORM_U32, 5000, expected + 5);
        assert_ok(gt_set_seed(generator, 42));
        expect_next(generator, engine, GT_UNIFORM_U32, 5000, expected + 5);
        free(expected);
        assert_ok(gt_destroy(generator));
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shape_alignment_and_splitting_change_no_byte),
        cmocka_unit_test(a_buffer_may_start_at_any_byte),
        cmocka_unit_test(a_long_call_may_start_anywhere_in_a_sector),
        cmocka_unit_test(calls_of_zero_one_and_odd_counts_continue_each_other),
        cmocka_unit_test(an_offset_equals_generating_and_discarding),
        cmocka_unit_test(another_kind_starts_at_the_next_group),
        cmocka_unit_test(reseeding_in_the_middle_starts_afresh_at_the_offset),
    };
    return RUN_TESTS(tests, argc, argv);
}
