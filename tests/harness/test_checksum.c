/* On the best device there is, so that a GPU machine tests the GPU form. */
#include "harness/buffer.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { BYTES = 100003 };

static uint64_t checksum_of(const unsigned char *bytes)
{
    gt_device device;
    gt_error error;
    gt_buffer buffer;
    uint64_t checksum = 0;
    assert_true(gt_device_find(GT_DEVICE_BEST, &device, &error) && gt_device_open(&device, &error));
    assert_int_equal(gt_buffer_create(&device, "data", BYTES, &buffer), GT_OK);
    assert_int_equal(gt_write(device.index, buffer.data, bytes, BYTES, NULL), GT_OK);
    assert_int_equal(gt_buffer_checksum(&device, &buffer, &checksum), GT_OK);
    gt_buffer_destroy(&device, &buffer);
    assert_int_equal(gt_free(device.index, device.tallies), GT_OK);
    return checksum;
}

static void one_flipped_bit_changes_the_checksum_wherever_it_is(void **state)
{
    (void)state;
    static unsigned char bytes[BYTES];
    const uint64_t of_zeros = checksum_of(bytes);
    assert_int_equal(checksum_of(bytes), of_zeros);
    for (size_t step = 0; step <= 21; ++step) {
        const size_t at = (BYTES - 1) * step / 21;
        bytes[at] = (unsigned char)(1U << step % 8);
        assert_int_not_equal(checksum_of(bytes), of_zeros);
        bytes[at] = 0;
    }
}

/* A weak sum lets these cancel: the same value elsewhere, and a pair of flipped signs. */
static void moved_values_and_paired_errors_change_the_checksum(void **state)
{
    (void)state;
    static unsigned char bytes[BYTES];
    const size_t pairs[][2] = {{7, 15}, {7, 23}, {15, 31}, {23, 31}, {7, 4103}, {15, 65551}};
    uint64_t seen[7] = {checksum_of(bytes)};
    for (size_t i = 0; i < 6; ++i) {
        memset(bytes, 0, BYTES);
        bytes[pairs[i][0]] = bytes[pairs[i][1]] = 0x80;
        seen[i + 1] = checksum_of(bytes);
        for (size_t earlier = 0; earlier <= i; ++earlier) {
            assert_int_not_equal(seen[i + 1], seen[earlier]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_flipped_bit_changes_the_checksum_wherever_it_is),
        cmocka_unit_test(moved_values_and_paired_errors_change_the_checksum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
