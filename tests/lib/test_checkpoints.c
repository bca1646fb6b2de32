/* Saving and restoring a generator's position. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

static void assert_same_call(gt_generator *a, gt_generator *b, gt_engine engine, gt_output output)
{
    enum { COUNT = 333 };
    void *expected = generated(a, output, COUNT, NULL);
    _Alignas(8) unsigned char actual[8 * COUNT];
    assert_ok(gt_generate(b, output, actual, COUNT, NULL));
    assert_same_bytes(actual, expected, COUNT * gt_output_element_bytes(output), engine, output);
    free(expected);
}

static void a_new_generator_on_the_host_continues_from_a_checkpoint(void **state)
{
    (void)state;
    const gt_output exact[] = {GT_UNIFORM_U8, GT_UNIFORM_U16, GT_UNIFORM_F32, GT_UNIFORM_F64,
                               GT_POISSON_U32};
    uint64_t random = 1;
    FOR_ENGINES (engine) {
        gt_generator *saved = new_generator(engine, 99, 6);
        for (int step = 0; step < 4; ++step) {
            const gt_output last = exact[next_case(&random, 5)];
            gt_checkpoint checkpoint;
            gt_generator *restored = NULL;
            free(generated(saved, last, next_case(&random, 5000), NULL));
            assert_ok(gt_save_position(saved, &checkpoint));
            assert_ok(gt_create(&restored, engine, GT_DEVICE_HOST));
            assert_ok(gt_restore_position(restored, &checkpoint));
            assert_same_call(saved, restored, engine, step % 2 ? last : GT_UNIFORM_U32);
            if (step == 3) { /* a seed returns to the offset last set */
                assert_ok(gt_set_seed(saved, 5));
                assert_ok(gt_set_seed(restored, 5));
                assert_same_call(saved, restored, engine, GT_UNIFORM_U32);
            }
            assert_ok(gt_destroy(restored));
        }
        assert_ok(gt_destroy(saved));
    }
}

/* Programs store these bytes: version 1, Philox, seed 42, offset 6, and then three bytes further.
 */
static const unsigned char stored[40] = {1, 0, 0, 0, 6,  0, 0, 0, 42, 0, 0, 0, 0, 0,
                                         0, 0, 6, 0, 0,  0, 0, 0, 0,  0, 1, 0, 0, 0,
                                         0, 0, 0, 0, 11, 0, 0, 0, 0,  0, 0, 0};

static void a_checkpoint_keeps_its_bytes(void **state)
{
    (void)state;
    gt_checkpoint checkpoint;
    gt_generator *generator = new_generator(GT_PHILOX4_32_10, 42, 6);
    free(generated(generator, GT_UNIFORM_U8, 3, NULL));
    assert_ok(gt_save_position(generator, &checkpoint));
    assert_int_equal(sizeof checkpoint, sizeof stored);
    assert_memory_equal(&checkpoint, stored, sizeof stored);
    assert_ok(gt_destroy(generator));
}

static void a_foreign_or_damaged_checkpoint_is_refused_and_moves_nothing(void **state)
{
    (void)state;
    gt_checkpoint bad[6];
    for (size_t i = 0; i < 6; ++i) {
        memcpy(&bad[i], stored, sizeof stored);
    }
    bad[0].version = 2;
    bad[1].engine = GT_XORWOW;
    bad[2].byte = 16;
    bad[3].last_output = GT_OUTPUT_COUNT;
    bad[4].last_output = GT_UNIFORM_F32; /* which cannot have ended at an odd byte */
    bad[5].group = UINT64_MAX;
    gt_generator *generator = new_generator(GT_PHILOX4_32_10, 1, 2);
    gt_checkpoint before;
    gt_checkpoint after;
    assert_ok(gt_save_position(generator, &before));
    for (size_t i = 0; i < 6; ++i) {
        assert_int_equal(gt_restore_position(generator, &bad[i]), GT_ERROR_CHECKPOINT);
    }
    assert_int_equal(gt_restore_position(generator, NULL), GT_ERROR_ARGUMENT);
    assert_ok(gt_save_position(generator, &after));
    assert_memory_equal(&before, &after, sizeof after);
    assert_ok(gt_destroy(generator));
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_generator_on_the_host_continues_from_a_checkpoint),
        cmocka_unit_test(a_checkpoint_keeps_its_bytes),
        cmocka_unit_test(a_foreign_or_damaged_checkpoint_is_refused_and_moves_nothing),
    };
    return RUN_TESTS(tests, argc, argv);
}
