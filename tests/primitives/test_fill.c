#include "backend/backend.h"
#include "cases.h"
#include "fill_kernel.h"

#include <Random123/philox.h>
#include <math.h>

typedef unsigned __int128 u128;
enum { SAMPLES = 60000 };

static void *filled(gt_range range, size_t count, uint64_t seed, size_t skew)
{
    const guarded buffer = new_guarded(count * range.element_bytes, skew * range.element_bytes);
    assert_ok(gt_fill(test_device(), buffer.data, count, range, seed, NULL));
    return collect(buffer);
}

/* The manual's definition, on Random123's Philox. */
static uint64_t model_draw(uint64_t seed, uint64_t group, size_t number)
{
    const philox4x32_ctr_t block =
        philox4x32_R(7, (philox4x32_ctr_t){{(uint32_t)group, (uint32_t)(group >> 32), 1, 0}},
                     (philox4x32_key_t){{(uint32_t)seed, (uint32_t)(seed >> 32)}});
    uint64_t x[6];
    memcpy(x, block.v, 16);
    for (size_t i = 0; i < 4; ++i) {
        const uint64_t t = x[i] ^ (x[i] << 23);
        x[i + 2] = t ^ (t >> 18) ^ x[i + 1] ^ (x[i + 1] >> 5);
    }
    return x[number] + x[number + 1];
}

static uint64_t model_integer(uint64_t seed, size_t index, size_t bytes, uint64_t low, u128 values)
{
    const size_t group = index * bytes / 16;
    const size_t at = index * bytes % 16;
    if (values == (u128)1 << 8 * bytes) {
        return model_draw(seed, group, at / 8) >> at % 8 * 8;
    }
    u128 product = model_draw(seed, group, at / (bytes == 8 ? 8 : 4)) * values;
    if (bytes == 8) {
        product += (model_draw(seed, group, 2) >> 4 * at << 32) * values >> 64;
    }
    for (size_t digit = 0; digit < at % 4 / bytes; ++digit) {
        product = (uint64_t)product * values;
    }
    return low + (uint64_t)(product >> 64);
}

static void check_integers(gt_range range, size_t bytes, __int128 low, __int128 high)
{
    const uint64_t seed = 0x123456789abcdefU + bytes;
    unsigned char *actual = filled(range, 1001, seed, 0);
    for (size_t i = 0; i < 1001; ++i) {
        const uint64_t expected =
            model_integer(seed, i, bytes, (uint64_t)low, (u128)(high - low + 1));
        assert_memory_equal(actual + i * bytes, &expected, bytes);
    }
    free(actual);
}

static void integers_follow_the_definition(void **state)
{
    (void)state;
#define CHECK(make, bytes, low, high) check_integers(make(low, high), bytes, low, high)
    CHECK(gt_range_u8, 1, 0, UINT8_MAX);
    CHECK(gt_range_u8, 1, 1, UINT8_MAX);
    CHECK(gt_range_i8, 1, -100, 27);
    CHECK(gt_range_u16, 2, 7, 60000);
    CHECK(gt_range_i16, 2, INT16_MIN, INT16_MAX);
    CHECK(gt_range_i16, 2, -3, -3);
    CHECK(gt_range_u32, 4, 0, UINT32_MAX - 1);
    CHECK(gt_range_i32, 4, INT32_MIN, 5);
    CHECK(gt_range_u64, 8, 0, UINT64_MAX);
    CHECK(gt_range_u64, 8, 1, UINT64_MAX);
    CHECK(gt_range_i64, 8, INT64_MIN, INT64_MAX);
    CHECK(gt_range_i64, 8, -5, 5);
    CHECK(gt_range_i64, 8, INT64_MIN, INT64_MAX / 3);
}

static void values_depend_on_seed_and_index_alone(void **state)
{
    (void)state;
    const gt_range ranges[] = {gt_range_u8(0, 255),          gt_range_u8(1, 6),
                               gt_range_i16(-9, 999),        gt_range_u32(5, 1U << 31),
                               gt_range_i64(-1, INT64_MAX),  gt_range_f16(0xbc00, 0x4500),
                               gt_range_f32(-0.1F, FLT_MAX), gt_range_f64(-DBL_MAX, DBL_MAX)};
    const gt_backend *backend = gt_backend_of(test_device());
    uint64_t seed = 1;
    for (const gt_range *range = ranges; range < ranges + COUNT_OF(ranges); ++range) {
        const size_t bytes = range->element_bytes;
        const size_t most = lengths[COUNT_OF(lengths) - 1];
        void *on_host = malloc(most * bytes);
        assert_ok(gt_fill(GT_DEVICE_HOST, on_host, most, *range, 9, NULL));
        for (size_t i = 0; i < COUNT_OF(lengths); ++i) {
            guarded buffer = new_guarded(lengths[i] * bytes, random_skew(bytes, &seed));
            assert_ok(gt_fill(test_device(), buffer.data, lengths[i], *range, 9, NULL));
            assert_holds(buffer, on_host, "a call");

            buffer = new_guarded(lengths[i] * bytes, random_skew(bytes, &seed));
            const fill_job job = {buffer.data, lengths[i], *range, 9};
            const gt_shape shape = {1 + next_case(&seed, 5), 1 + next_case(&seed, 256), 0};
            assert_ok(backend->launch(GT_OF_BACKEND(backend, fill_kernel)(), shape, &job, NULL));
            assert_holds(buffer, on_host, "a user's kernel");
        }
        free(on_host);
    }
}

static void whole_blocks_are_right_at_every_alignment(void **state)
{
    enum { BYTES = 3 * 32768 + 5 };
    static unsigned char on_host[BYTES];
    (void)state;
    assert_ok(gt_fill(GT_DEVICE_HOST, on_host, BYTES, gt_range_u8(0, 255), 9, NULL));
    for (size_t skew = 0; skew < 16; ++skew) {
        const guarded buffer = new_guarded(BYTES, skew);
        assert_ok(gt_fill(test_device(), buffer.data, BYTES, gt_range_u8(0, 255), 9, NULL));
        assert_holds(buffer, on_host, "a skewed buffer");
    }
}

/* Within five standard deviations. */
static void assert_share(size_t hits, double chance)
{
    assert_true(fabs((double)hits - SAMPLES * chance) <= 5 * sqrt(SAMPLES * chance * (1 - chance)));
}

static void both_ends_of_an_integer_range_are_as_likely_as_the_rest(void **state)
{
    (void)state;
    int8_t *dice = filled(gt_range_i8(122, 127), SAMPLES, 1, 0);
    uint8_t *bytes = filled(gt_range_u8(0, 255), SAMPLES, 2, 0);
    size_t faces[6] = {0};
    size_t tops = 0;
    for (size_t i = 0; i < SAMPLES; ++i) {
        assert_in_range(dice[i], 122, 127);
        ++faces[dice[i] - 122];
        tops += bytes[i] == 255;
    }
    for (size_t face = 0; face < 6; ++face) {
        assert_share(faces[face], 1.0 / 6);
    }
    assert_share(tops, 1.0 / 256);
    free(dice);
    free(bytes);
}

/* With 3/4 of all values, a remainder doubles the first third, and a plain product every third. */
static void wide_integer_ranges_have_no_modulo_bias(void **state)
{
    (void)state;
    uint32_t *narrow = filled(gt_range_u32(0, (3U << 30) - 1), SAMPLES, 3, 0);
    uint64_t *wide = filled(gt_range_u64(0, (UINT64_C(3) << 62) - 1), SAMPLES, 4, 0);
    size_t hits[4] = {0};
    for (size_t i = 0; i < SAMPLES; ++i) {
        hits[0] += narrow[i] >> 30 == 0;
        hits[1] += narrow[i] % 3 == 0;
        hits[2] += wide[i] >> 62 == 0;
        hits[3] += wide[i] % 3 == 0;
    }
    for (size_t i = 0; i < 4; ++i) {
        assert_share(hits[i], 1.0 / 3);
    }
    free(narrow);
    free(wide);
}

static double value_of_f16(uint16_t bits)
{
    const int exponent = bits >> 10 & 31;
    const double magnitude =
        ldexp((bits & 1023) + (exponent ? 1024 : 0), (exponent ? exponent : 1) - 25);
    return bits >> 15 ? -magnitude : magnitude;
}

static void check_reals(gt_range range, double low, double high, bool has_many_values)
{
    void *values = filled(range, SAMPLES, 5, 1);
    size_t in_first_quarter = 0;
    for (size_t i = 0; i < SAMPLES; ++i) {
        const double value = range.element_bytes == 8   ? ((double *)values)[i]
                             : range.element_bytes == 4 ? ((float *)values)[i]
                                                        : value_of_f16(((uint16_t *)values)[i]);
        if (!(low <= value && value <= high)) {
            fail_msg("%a is outside [%a, %a]", value, low, high);
        }
        in_first_quarter += value < 0.75 * low + 0.25 * high;
    }
    if (has_many_values) {
        assert_share(in_first_quarter, 0.25);
    }
    free(values);
}

static void reals_are_uniform_and_inside_any_finite_range(void **state)
{
    (void)state;
    static const float singles[][2] = {{0, 1},
                                       {-FLT_MAX, FLT_MAX},
                                       {-FLT_MAX, -1},
                                       {-1e-42F, 1e-41F},
                                       {FLT_MAX, FLT_MAX},
                                       {0.1F, 0.1F},
                                       {1, 1 + FLT_EPSILON},
                                       {-FLT_TRUE_MIN, 0}};
    static const double doubles[][2] = {
        {0, 1},     {-DBL_MAX, DBL_MAX},  {1, DBL_MAX},     {-1e-320, 1e-319}, {-DBL_MAX, -DBL_MAX},
        {0.1, 0.1}, {1, 1 + DBL_EPSILON}, {0, DBL_TRUE_MIN}};
    static const uint16_t halves[][2] = {{0, 0x3c00},      {0xfbff, 0x7bff}, {0xc500, 0xbc00},
                                         {0x83ff, 0x03ff}, {0x7bff, 0x7bff}, {0x0001, 0x0001},
                                         {0x3c00, 0x3c01}, {0x03ff, 0x0400}};
    for (size_t i = 0; i < 8; ++i) {
        check_reals(gt_range_f32(singles[i][0], singles[i][1]), singles[i][0], singles[i][1],
                    i < 4);
        check_reals(gt_range_f64(doubles[i][0], doubles[i][1]), doubles[i][0], doubles[i][1],
                    i < 4);
        check_reals(gt_range_f16(halves[i][0], halves[i][1]), value_of_f16(halves[i][0]),
                    value_of_f16(halves[i][1]), i < 4);
    }
}

static void bad_calls_are_refused_and_write_nothing(void **state)
{
    (void)state;
    static const unsigned char zeros[64];
    const gt_range bad[] = {gt_range_u8(2, 1),       gt_range_i64(0, -1),
                            gt_range_u64(1, 0),      gt_range_f32(1, 0),
                            gt_range_f32(NAN, 1),    gt_range_f32(0, INFINITY),
                            gt_range_f64(0, NAN),    gt_range_f64(-INFINITY, 0),
                            gt_range_f16(0, 0x7c00), gt_range_f16(0x7e00, 0x7e00),
                            gt_range_f16(0, 0xbc00), {0}};
    const guarded buffer = on_device(zeros, sizeof zeros, 0);
    for (size_t i = 0; i < COUNT_OF(bad); ++i) {
        uint64_t own[4] = {0};
        assert_int_equal(gt_fill(test_device(), buffer.data, 8, bad[i], 1, NULL), GT_ERROR_RANGE);
        assert_int_equal(gt_fill_as_thread(own, 1, bad[i], 1, 0, 1), GT_ERROR_RANGE);
    }
    const gt_range good = gt_range_u32(1, 2);
    assert_int_equal(gt_fill(test_device(), buffer.data + 2, 8, good, 1, NULL), GT_ERROR_ALIGNMENT);
    assert_int_equal(gt_fill(test_device(), NULL, 8, good, 1, NULL), GT_ERROR_ARGUMENT);
    assert_int_equal(gt_fill(test_device(), buffer.data, SIZE_MAX / 4 + 2, good, 1, NULL),
                     GT_ERROR_ARGUMENT);
    assert_ok(gt_fill(test_device(), NULL, 0, good, 1, NULL));
    assert_holds(buffer, zeros, "the buffer");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_follow_the_definition),
        cmocka_unit_test(values_depend_on_seed_and_index_alone),
        cmocka_unit_test(whole_blocks_are_right_at_every_alignment),
        cmocka_unit_test(both_ends_of_an_integer_range_are_as_likely_as_the_rest),
        cmocka_unit_test(wide_integer_ranges_have_no_modulo_bias),
        cmocka_unit_test(reals_are_uniform_and_inside_any_finite_range),
        cmocka_unit_test(bad_calls_are_refused_and_write_nothing),
    };
    return RUN_TESTS(tests, argc, argv);
}
