/* The host gives the same bits at every level of vector instructions that this processor has. */
#include "random/generator.h"
#include "random/outputs/host_emit.h"
#include "support.h"

#include <Random123/philox.h>
#include <stdlib.h>
#include <string.h>

#define SEED 0xfedcba9876543210U

static void *generated_at(gt_vector_level level, gt_generator *generator, gt_output output,
                          size_t bytes)
{
    const gt_distribution distribution = {.mean = 0.5, .stddev = 1.5, .lambda = 10};
    generator->vector_level = level;
    void *values =
        generated(generator, output, bytes / gt_output_element_bytes(output), &distribution);
    assert_ok(gt_destroy(generator));
    return values;
}

static void a_new_generator_takes_the_widest_level(void **state)
{
    (void)state;
    gt_generator *generator = new_generator(GT_PHILOX4_32_10, 0, 0);
    assert_int_equal(generator->vector_level, gt_widest_vector_level());
    assert_ok(gt_destroy(generator));
}

/* `start` gives a generator, each time at the same place. */
static void compare_levels(gt_generator *(*start)(gt_engine), gt_engine engine, gt_output output,
                           size_t bytes)
{
    void *expected = generated_at(GT_PORTABLE, start(engine), output, bytes);
    for (gt_vector_level level = GT_AVX2; level <= gt_widest_vector_level(); ++level) {
        void *actual = generated_at(level, start(engine), output, bytes);
        assert_same_bytes(actual, expected, bytes, engine, output);
        free(actual);
    }
    free(expected);
}

static gt_generator *unseeded_generator(gt_engine engine)
{
    return new_generator(engine, SEED, 1002);
}

static void every_generator_seeds_and_converts_alike_at_each_level(void **state)
{
    (void)state;
    FOR_ENGINES (engine) {
        FOR_OUTPUTS (output) {
            compare_levels(unseeded_generator, engine, output, 40008);
        }
    }
}

static void every_generator_steps_alike_for_many_rounds_at_each_level(void **state)
{
    (void)state;
    FOR_ENGINES (engine) {
        const size_t rounds = engine == GT_MT19937 ? 3 : 11;
        compare_levels(fresh_generator, engine, GT_UNIFORM_U32, rounds * round_bytes(engine) + 404);
    }
}

static void check_philox(gt_vector_level level, uint64_t offset, size_t count)
{
    const philox4x32_key_t key = {{(uint32_t)SEED, (uint32_t)(SEED >> 32)}};
    uint32_t *words = generated_at(level, new_generator(GT_PHILOX4_32_10, SEED, offset),
                                   GT_UNIFORM_U32, 4 * count);
    float *uniforms = generated_at(level, new_generator(GT_PHILOX4_32_10, SEED, offset),
                                   GT_UNIFORM_F32, 4 * count);
    for (size_t i = 0; i < count; ++i) {
        const uint64_t group = (offset + i) / 4;
        const philox4x32_ctr_t counter = {{(uint32_t)group, (uint32_t)(group >> 32)}};
        const uint32_t word = philox4x32(counter, key).v[(offset + i) % 4];
        if (words[i] != word || uniforms[i] != fmaf((float)word, 0x1p-32F, 0x1p-32F)) {
            fail_msg("level %d: value %zu of %zu from %ju", level, i, count, (uintmax_t)offset);
        }
    }
    free(words);
    free(uniforms);
}

static void philox_is_random123s_for_every_length_and_where_its_counter_carries(void **state)
{
    (void)state;
    const uint64_t carry = (uint64_t)4 << 32;
    for (gt_vector_level level = GT_PORTABLE; level <= gt_widest_vector_level(); ++level) {
        for (size_t count = 1; count < 600; ++count) {
            check_philox(level, 0, count);
            check_philox(level, 5 * carry + count, count);
            check_philox(level, carry - count, 600);
        }
        check_philox(level, 3 * carry - 100004, 300000);
    }
}

static void the_extreme_words_convert_as_they_do_one_group_at_a_time(void **state)
{
    (void)state;
    enum { KINDS = 8, WORDS = 4 * KINDS * KINDS * KINDS * KINDS };
    const uint32_t extremes[KINDS] = {0,          0x3f,       0x40,       0xffff,
                                      0x7fffffff, 0x80000000, 0xffffff7f, 0xffffffff};
    static uint32_t words[WORDS];
    static uint32_t expected[WORDS];
    static uint32_t actual[WORDS];
    for (size_t i = 0; i < WORDS; ++i) {
        words[i] = extremes[(i / 4 >> 3 * (i % 4)) % KINDS];
    }
    gt_job job = {
        .out = (unsigned char *)actual, .end = sizeof actual, .stddev_f32 = 1, .stddev_f64 = 1};
#define CONVERSION(output, name, together, element_bytes) {output, together, element_bytes},
    const gt_conversion conversions[] = {GT_CONVERSIONS(CONVERSION)};
    for (const gt_conversion *each = conversions; each->output != GT_POISSON_U32; ++each) {
        job.output = each->output;
        memcpy(expected, words, sizeof words);
        for (size_t i = 0; i < WORDS; i += each->words) {
            gt_convert_once(job.output, &job, gt_constant_f64_tables(), expected + i);
        }
        for (gt_vector_level level = GT_PORTABLE; level <= gt_widest_vector_level(); ++level) {
            job.vector_level = level;
            gt_host_emit(&job, 0, memcpy(actual, words, sizeof words), WORDS);
            assert_memory_equal(actual, expected, sizeof actual);
        }
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_generator_takes_the_widest_level),
        cmocka_unit_test(every_generator_seeds_and_converts_alike_at_each_level),
        cmocka_unit_test(every_generator_steps_alike_for_many_rounds_at_each_level),
        cmocka_unit_test(philox_is_random123s_for_every_length_and_where_its_counter_carries),
        cmocka_unit_test(the_extreme_words_convert_as_they_do_one_group_at_a_time),
    };
    return RUN_TESTS(tests, argc, argv);
}
