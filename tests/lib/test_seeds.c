/* Jobs are often seeded with consecutive numbers, so those must give unrelated streams. */
#include "support.h"

#include <stdlib.h>

enum {
    SEEDS = 4,
    WORDS = 1 << 13,
    BINS = 16,
    LARGEST_FACTOR = 3,
    FACTORS = 2 * LARGEST_FACTOR + 1
};

/* Chi-squared with 15 degrees of freedom passes this about once in 10^10 times. */
#define LIMIT 80.0

static double chi_squared(const uint32_t counts[BINS])
{
    const double expected = (double)WORDS / BINS;
    double sum = 0;
    for (size_t bin = 0; bin < BINS; ++bin) {
        sum += (counts[bin] - expected) * (counts[bin] - expected) / expected;
    }
    return sum;
}

/* The sum of whole multiples of independent uniforms is uniform, modulo 1. */
static bool sum_is_uniform(uint32_t *const streams[SEEDS], const int factors[SEEDS])
{
    uint32_t counts[BINS] = {0};
    for (size_t i = 0; i < WORDS; ++i) {
        uint32_t sum = 0;
        for (size_t seed = 0; seed < SEEDS; ++seed) {
            sum += (uint32_t)factors[seed] * streams[seed][i];
        }
        ++counts[sum >> 28];
    }
    return chi_squared(counts) < LIMIT;
}

/* So is each group of bits of the exclusive or of some of them. */
static bool xor_is_uniform(uint32_t *const streams[SEEDS], uint32_t subset)
{
    uint32_t counts[8][BINS] = {{0}};
    for (size_t i = 0; i < WORDS; ++i) {
        uint32_t sum = 0;
        for (size_t seed = 0; seed < SEEDS; ++seed) {
            sum ^= subset >> seed & 1 ? streams[seed][i] : 0;
        }
        for (size_t digit = 0; digit < 8; ++digit) {
            ++counts[digit][sum >> 4 * digit & 15];
        }
    }
    bool is_uniform = true;
    for (size_t digit = 0; digit < 8; ++digit) {
        is_uniform &= chi_squared(counts[digit]) < LIMIT;
    }
    return is_uniform;
}

static void check_relations(gt_engine engine, uint64_t first, uint32_t *const streams[SEEDS])
{
    /* Numbers above the middle one give each set of factors with one sign, and not all zeros. */
    const int choices = FACTORS * FACTORS * FACTORS * FACTORS;
    for (int choice = choices / 2 + 1; choice < choices; ++choice) {
        int factors[SEEDS];
        for (int seed = 0, rest = choice; seed < SEEDS; ++seed, rest /= FACTORS) {
            factors[seed] = rest % FACTORS - LARGEST_FACTOR;
        }
        if (!sum_is_uniform(streams, factors)) {
            fail_msg("%s from seed %ju: factors %d %d %d %d", gt_engine_name(engine),
                     (uintmax_t)first, factors[0], factors[1], factors[2], factors[3]);
        }
    }
    for (uint32_t subset = 1; subset < 1 << SEEDS; ++subset) {
        if (!xor_is_uniform(streams, subset)) {
            fail_msg("%s from seed %ju: exclusive or of subset %#x", gt_engine_name(engine),
                     (uintmax_t)first, subset);
        }
    }
}

static void nearby_seeds_have_no_short_linear_relation(void **state)
{
    (void)state;
    const struct {
        uint64_t first, step;
    } runs[] = {{0, 1}, {100, 1}, {7, 1ULL << 32}};
    FOR_ENGINES (engine) {
        gt_generator *generator = new_generator(engine, 0, 0);
        for (size_t run = 0; run < sizeof runs / sizeof *runs; ++run) {
            uint32_t *streams[SEEDS];
            for (size_t i = 0; i < SEEDS; ++i) {
                assert_ok(gt_set_seed(generator, runs[run].first + i * runs[run].step));
                streams[i] = generated(generator, GT_UNIFORM_U32, WORDS, NULL);
            }
            check_relations(engine, runs[run].first, streams);
            for (size_t i = 0; i < SEEDS; ++i) {
                free(streams[i]);
            }
        }
        assert_ok(gt_destroy(generator));
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nearby_seeds_have_no_short_linear_relation),
    };
    return RUN_TESTS(tests, argc, argv);
}
