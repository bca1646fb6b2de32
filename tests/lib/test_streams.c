/* The word streams against known answers. */
#include "support.h"

#include <gridtune/draw.h>

#include <Random123/philox.h>
#include <Random123/threefry.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VECTOR_WORDS ((size_t)1 << 20)

/* AddressSanitizer keeps a twister's jump from vectorising, so that one seek of all its lanes takes
 * up to a minute. The host seeds only the lanes that a call reads, and a few take the same paths.
 */
static size_t words_to_read(gt_engine engine, size_t wanted)
{
#ifdef __SANITIZE_ADDRESS__
    const size_t few_lanes = 2048;
#else
    const size_t few_lanes = wanted;
#endif
    return engine == GT_MTGP32 || engine == GT_MT19937 ? few_lanes : wanted;
}

static gt_engine engine_named(const char *name)
{
    gt_engine engine = 0;
    while (engine < GT_ENGINE_COUNT && strcmp(gt_engine_name(engine), name) != 0) {
        ++engine;
    }
    return engine;
}

static void check_vector(char *line)
{
    const size_t listed[] = {0, 1, 2, 3, 4, 5, 6, 7, 255, 256, 131071, 131072, 131073, 1048575};
    const char *name = strsep(&line, " ");
    const uint64_t seed = strtoull(line, &line, 10);
    const uint64_t offset = strtoull(line, &line, 10);
    const uint64_t checksum = strtoull(line, &line, 16);
    gt_generator *generator = new_generator(engine_named(name), seed, offset);
    const size_t count = words_to_read(engine_named(name), VECTOR_WORDS);
    uint32_t *words = generated(generator, GT_UNIFORM_U32, count, NULL);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; ++i) {
        sum += (2 * i + 1) * words[i];
    }
    if (count == VECTOR_WORDS && sum != checksum) {
        fail_msg("%s, seed %ju, offset %ju", name, (uintmax_t)seed, (uintmax_t)offset);
    }
    for (size_t i = 0; i < sizeof listed / sizeof *listed && listed[i] < count; ++i) {
        assert_int_equal(words[listed[i]], strtoul(line, &line, 16));
    }
    free(words);
    assert_ok(gt_destroy(generator));
}

static void every_known_answer_is_reproduced(void **state)
{
    (void)state;
    FILE *file = fopen("tests/lib/stream_vectors.txt", "r");
    char line[512];
    int vectors = 0;
    assert_non_null(file);
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, "run ", 4) == 0) {
            check_vector(line + 4);
            ++vectors;
        }
    }
    fclose(file);
    assert_int_equal(vectors, 139);
}

/* Writes Random123's block `i` and returns its length in words. */
static size_t oracle_block(gt_engine engine, uint64_t s, uint64_t i, uint32_t *words)
{
    const uint32_t lo = (uint32_t)s;
    const uint32_t hi = (uint32_t)(s >> 32);
    const philox4x32_ctr_t counter = {{(uint32_t)i, (uint32_t)(i >> 32), 0, 0}};
    const threefry4x32_key_t key = {{lo, (uint32_t)(s >> 16), hi, (uint32_t)(s >> 48)}};
    switch (engine) {
    case GT_PHILOX4_32_10:
        memcpy(words, philox4x32(counter, ((philox4x32_key_t){{lo, hi}})).v, 16);
        return 4;
    case GT_THREEFRY2_32_20:
        memcpy(words,
               threefry2x32(((threefry2x32_ctr_t){{counter.v[0], counter.v[1]}}),
                            ((threefry2x32_key_t){{lo, hi}}))
                   .v,
               8);
        return 2;
    case GT_THREEFRY2_64_20:
        memcpy(words,
               threefry2x64(((threefry2x64_ctr_t){{i, 0}}), ((threefry2x64_key_t){{s, hi}})).v, 16);
        return 4;
    case GT_THREEFRY4_32_20:
        memcpy(words, threefry4x32(counter, key).v, 16);
        return 4;
    default:
        memcpy(words,
               threefry4x64(((threefry4x64_ctr_t){{i, 0, 0, 0}}),
                            ((threefry4x64_key_t){{s, s >> 16, s >> 32, s >> 48}}))
                   .v,
               32);
        return 8;
    }
}

static void counters_carry_as_in_random123(void **state)
{
    (void)state;
    const uint64_t seed = 0xfedcba9876543210U;
    /* Each run of 4096 words crosses a carry, and the last crosses 2^64 words. */
    const uint64_t offsets[] = {(1ULL << 33) - 2048, (1ULL << 34) - 2048, (1ULL << 35) - 2048,
                                -2048ULL};
    for (gt_engine engine = GT_PHILOX4_32_10; engine <= GT_THREEFRY4_64_20; ++engine) {
        for (size_t run = 0; run < sizeof offsets / sizeof *offsets; ++run) {
            uint32_t expected[4096];
            const size_t length = oracle_block(engine, seed, 0, expected);
            for (size_t i = 0; i < 4096 / length; ++i) {
                oracle_block(engine, seed, offsets[run] / length + i, expected + i * length);
            }
            gt_generator *generator = new_generator(engine, seed, offsets[run]);
            uint32_t *words = generated(generator, GT_UNIFORM_U32, 4096, NULL);
            assert_same_bytes(words, expected, sizeof expected, engine, GT_UNIFORM_U32);
            free(words);
            /* With one block a GPU works in tiles, both aligned and not. */
            assert_ok(gt_set_config(generator, &(gt_config){.block_size = 64, .grid_size = 1}));
            for (size_t skipped = 0; skipped < 2; ++skipped) {
                assert_ok(gt_set_offset(generator, offsets[run] + skipped));
                words = generated(generator, GT_UNIFORM_U32, 4096 - skipped, NULL);
                assert_same_bytes(words, expected + skipped, sizeof expected - 4 * skipped, engine,
                                  GT_UNIFORM_U32);
                free(words);
            }
            assert_ok(gt_destroy(generator));
        }
    }
}

/* From Random123's kat_vectors, by D. E. Shaw Research: the inputs that are digits of pi. */
static void block_functions_give_random123s_known_answers(void **state)
{
    (void)state;
    uint32_t philox[4] = {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344};
    const uint32_t philox_answer[4] = {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1};
    gt_philox4_32_10_block(philox, 0xa4093822, 0x299f31d0);
    assert_memory_equal(philox, philox_answer, sizeof philox);

    struct {
        gt_threefry form;
        uint64_t x[4], key[4], answer[4];
    } cases[] = {
        {{2, 32, 1}, {0x243f6a88, 0x85a308d3}, {0x13198a2e, 0x03707344}, {0xc4923a9c, 0x483df7a0}},
        {{4, 32, 1},
         {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
         {0xa4093822, 0x299f31d0, 0x082efa98, 0xec4e6c89},
         {0x59cd1dbb, 0xb8879579, 0x86b5d00c, 0xac8b6d84}},
        {{2, 64, 1},
         {0x243f6a8885a308d3, 0x13198a2e03707344},
         {0xa4093822299f31d0, 0x082efa98ec4e6c89},
         {0x263c7d30bb0f0af1, 0x56be8361d3311526}},
        {{4, 64, 1},
         {0},
         {0},
         {0x09218ebde6c85537, 0x55941f5266d86105, 0x4bd25e16282434dc, 0xee29ec846bd2e40b}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
        gt_threefry_block(cases[i].form, cases[i].x, cases[i].key);
        assert_memory_equal(cases[i].x, cases[i].answer, sizeof cases[i].x);
    }
}

/* Where no known answer reaches, a jump must still agree with a shorter one and plain stepping. */
static void the_farthest_offset_continues_an_earlier_one(void **state)
{
    (void)state;
    FOR_ENGINES (engine) {
        const size_t lead = words_to_read(engine, round_bytes(engine) / 2) + 5;
        const size_t count = words_to_read(engine, 131072);
        gt_generator *generator = new_generator(engine, 7, UINT64_MAX - lead);
        uint32_t *stepped = generated(generator, GT_UNIFORM_U32, lead + count, NULL);
        assert_ok(gt_set_offset(generator, UINT64_MAX));
        uint32_t *jumped = generated(generator, GT_UNIFORM_U32, count, NULL);
        assert_same_bytes(jumped, stepped + lead, 4 * count, engine, GT_UNIFORM_U32);
        free(stepped);
        free(jumped);
        assert_ok(gt_destroy(generator));
    }
}

static void seeds_that_other_libraries_confuse_give_different_streams(void **state)
{
    (void)state;
    const uint64_t seeds[] = {0, 1, 42, 43, 12345, 1ULL << 32, (1ULL << 32) + 1, 1ULL << 63};
    enum { SEEDS = sizeof seeds / sizeof *seeds };
    FOR_ENGINES (engine) {
        uint32_t *streams[SEEDS];
        gt_generator *generator = new_generator(engine, 0, 0);
        for (size_t i = 0; i < SEEDS; ++i) {
            assert_ok(gt_set_seed(generator, seeds[i]));
            streams[i] = generated(generator, GT_UNIFORM_U32, 64, NULL);
            for (size_t j = 0; j < i; ++j) {
                if (memcmp(streams[i], streams[j], 4 * 64) == 0) {
                    fail_msg("%s: seeds %ju and %ju", gt_engine_name(engine), (uintmax_t)seeds[j],
                             (uintmax_t)seeds[i]);
                }
            }
        }
        for (size_t i = 0; i < SEEDS; ++i) {
            free(streams[i]);
        }
        assert_ok(gt_destroy(generator));
    }
}

static void no_bit_of_the_word_is_biased(void **state)
{
    (void)state;
    const size_t count = (size_t)1 << 22;
    const size_t five_sigma = 5 * 1024;
    FOR_ENGINES (engine) {
        gt_generator *generator = fresh_generator(engine);
        uint32_t *words = generated(generator, GT_UNIFORM_U32, count, NULL);
        for (int bit = 0; bit < 32; ++bit) {
            uint32_t ones = 0;
            for (size_t i = 0; i < count; ++i) {
                ones += words[i] >> bit & 1;
            }
            assert_in_range(ones, count / 2 - five_sigma, count / 2 + five_sigma);
        }
        free(words);
        assert_ok(gt_destroy(generator));
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_known_answer_is_reproduced),
        cmocka_unit_test(counters_carry_as_in_random123),
        cmocka_unit_test(block_functions_give_random123s_known_answers),
        cmocka_unit_test(the_farthest_offset_continues_an_earlier_one),
        cmocka_unit_test(seeds_that_other_libraries_confuse_give_different_streams),
        cmocka_unit_test(no_bit_of_the_word_is_biased),
    };
    return RUN_TESTS(tests, argc, argv);
}
