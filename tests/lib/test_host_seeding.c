/* The host seeds lanes as calls need them, and leaves short calls to the calling thread. */
#include "random/generator.h"
#include "support.h"

#include <glob.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#define POISON 0xa5a5a5a5U

/* The allocator may hand back memory that an earlier generator seeded. */
static gt_generator *poisoned_generator(gt_engine engine, uint64_t offset_words)
{
    gt_generator *generator = new_generator(engine, 42, offset_words);
    memset(generator->state, POISON & 0xff, generator->kernels.state_bytes);
    return generator;
}

static void expect_words(gt_generator *generator, size_t count, const uint32_t *expected)
{
    void *actual = generated(generator, GT_UNIFORM_U32, count, NULL);
    assert_same_bytes(actual, expected, 4 * count, generator->engine, GT_UNIFORM_U32);
    free(actual);
}

static size_t count_threads(void)
{
    glob_t threads;
    assert_int_equal(glob("/proc/self/task/*", 0, NULL, &threads), 0);
    const size_t count = threads.gl_pathc;
    globfree(&threads);
    return count;
}

/* It comes first, since threads stay once they are started. */
static void only_a_long_call_starts_threads(void **state)
{
    (void)state;
    const size_t at_start = count_threads();
    FOR_ENGINES (engine) {
        gt_generator *generator = new_generator(engine, 1, 0);
        FOR_OUTPUTS (output) {
            free(generated(generator, output, 16, NULL));
        }
        free(generated(generator, GT_UNIFORM_U32, 1500, NULL));
        assert_ok(gt_destroy(generator));
    }
    assert_int_equal(count_threads(), at_start);
    gt_generator *generator = new_generator(GT_PHILOX4_32_10, 1, 0);
    free(generated(generator, GT_UNIFORM_U32, 1 << 18, NULL));
    assert_ok(gt_destroy(generator));
    assert_true(count_threads() > at_start);
}

static void a_short_call_seeds_few_lanes_wherever_it_starts(void **state)
{
    (void)state;
    for (gt_engine engine = GT_XORWOW; engine <= GT_MT19937; ++engine) {
        const size_t round = round_bytes(engine) / 4;
        const size_t offsets[] = {0, round - 8, 5 * round / 2};
        for (size_t i = 0; i < sizeof offsets / sizeof *offsets; ++i) {
            gt_generator *generator = poisoned_generator(engine, offsets[i]);
            const size_t words = generator->kernels.state_bytes / 4;
            size_t written = 0;
            free(generated(generator, GT_UNIFORM_U32, 16, NULL));
            for (size_t word = 0; word < words; ++word) {
                written += generator->state[word] != POISON;
            }
            assert_in_range(written, 1, words / 200);
            assert_ok(gt_destroy(generator));
        }
    }
}

/* Calls of every order of length and short seeks, from `start` until past the lane it started in.
 */
static void wander(gt_engine engine, size_t start, const uint32_t *stream, uint64_t *cases)
{
    const uint32_t round = (uint32_t)(round_bytes(engine) / 4);
    gt_generator *generator = poisoned_generator(engine, start);
    for (size_t at = start, step = 0; at < start + 5 * round / 4; ++step) {
        const size_t count = next_case(cases, round / 4 >> next_case(cases, 16));
        if (step % 5 == 4) {
            assert_ok(gt_set_offset(generator, at + count));
        } else {
            expect_words(generator, count, stream + at);
        }
        at += count;
    }
    assert_ok(gt_destroy(generator));
}

static void seeding_in_parts_gives_the_stream_of_seeding_at_once(void **state)
{
    (void)state;
    uint64_t cases = 3;
    for (gt_engine engine = GT_XORWOW; engine <= GT_MT19937; ++engine) {
        const uint32_t round = (uint32_t)(round_bytes(engine) / 4);
        gt_generator *whole = fresh_generator(engine);
        uint32_t *stream = generated(whole, GT_UNIFORM_U32, 4 * (size_t)round, NULL);
        for (size_t i = 0; i < (engine == GT_MT19937 ? 2 : 24); ++i) {
            wander(engine, i == 0 ? 0 : next_case(&cases, 2 * round), stream, &cases);
        }
        /* Seeks both ways, and other seeds, each of which leaves the seeding unfinished. */
        gt_generator *generator = poisoned_generator(engine, 0);
        for (size_t i = 0; i < (engine == GT_MT19937 ? 4 : 12); ++i) {
            const size_t at = next_case(&cases, 3 * round);
            assert_ok(gt_set_offset(generator, at));
            if (i % 3 == 2) {
                assert_ok(gt_set_seed(generator, 7));
                free(generated(generator, GT_UNIFORM_U32, 3000, NULL));
                assert_ok(gt_set_seed(generator, 42));
            }
            expect_words(generator, 3000, stream + at);
        }
        free(stream);
        assert_ok(gt_destroy(generator));
        assert_ok(gt_destroy(whole));
    }
}

static void a_copy_between_partly_seeded_generators_continues_in_both(void **state)
{
    (void)state;
    for (gt_engine engine = GT_XORWOW; engine <= GT_MT19937; ++engine) {
        const size_t round = round_bytes(engine) / 4;
        const size_t start = round / 3;
        gt_generator *whole = fresh_generator(engine);
        gt_generator *from = poisoned_generator(engine, start);
        gt_generator *to = new_generator(engine, 7, 0);
        uint32_t *stream = generated(whole, GT_UNIFORM_U32, 3 * round, NULL);
        free(generated(to, GT_UNIFORM_U32, 16, NULL));
        expect_words(from, 1001, stream + start);
        assert_ok(gt_copy_position(to, from));
        expect_words(to, 2 * round, stream + start + 1001);
        expect_words(from, 2 * round, stream + start + 1001);
        free(stream);
        assert_ok(gt_destroy(to));
        assert_ok(gt_destroy(from));
        assert_ok(gt_destroy(whole));
    }
}

/* A twister's lane is stepped to the rounds up to these, and jumps to later ones. */
static void a_twisters_jump_continues_its_last_stepped_round(void **state)
{
    (void)state;
    const struct {
        gt_engine engine;
        uint64_t last_stepped;
    } twisters[] = {{GT_MT19937, 1 << 12}, {GT_MTGP32, 1 << 14}};
    for (size_t i = 0; i < 2; ++i) {
        const size_t round = round_bytes(twisters[i].engine) / 4;
        const uint64_t start = twisters[i].last_stepped * round;
        gt_generator *stepped = poisoned_generator(twisters[i].engine, start);
        gt_generator *jumped = poisoned_generator(twisters[i].engine, start + round + 700);
        uint32_t *stream = generated(stepped, GT_UNIFORM_U32, round + 2000, NULL);
        expect_words(jumped, 1300, stream + round + 700);
        free(stream);
        assert_ok(gt_destroy(stepped));
        assert_ok(gt_destroy(jumped));
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_long_call_starts_threads),
        cmocka_unit_test(a_short_call_seeds_few_lanes_wherever_it_starts),
        cmocka_unit_test(seeding_in_parts_gives_the_stream_of_seeding_at_once),
        cmocka_unit_test(a_copy_between_partly_seeded_generators_continues_in_both),
        cmocka_unit_test(a_twisters_jump_continues_its_last_stepped_round),
    };
    omp_set_dynamic(0);
    omp_set_num_threads(3);
    return RUN_TESTS(tests, argc, argv);
}
