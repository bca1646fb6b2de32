#include "pair.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

pair new_pair(curandRngType_t type)
{
    pair both = {.libraries = {linked_curand(), gt_real_curand()}};
    assert_non_null(both.libraries[REAL]->curandGenerate);
    assert_ptr_not_equal(both.libraries[OURS]->curandGenerate,
                         both.libraries[REAL]->curandGenerate);
    for (int side = 0; side < SIDES; ++side) {
        const gt_curand_functions *library = both.libraries[side];
        assert_int_equal((test_device() == GT_DEVICE_HOST
                              ? library->curandCreateGeneratorHost
                              : library->curandCreateGenerator)(&both.generators[side], type),
                         CURAND_STATUS_SUCCESS);
    }
    return both;
}

void destroy_pair(const pair *both)
{
    BOTH(both, curandDestroyGenerator);
}

static double value_at(const void *values, size_t element_bytes, size_t i)
{
    return element_bytes == 4 ? ((const float *)values)[i] : ((const double *)values)[i];
}

/* A standard normal may be off by 1e-5 or 1e-13, and the others in proportion. */
static void assert_normals_agree(void *values[SIDES], gt_output output, size_t count,
                                 gt_distribution with)
{
    const size_t element_bytes = gt_output_element_bytes(output);
    const bool is_log = output >= GT_LOG_NORMAL_F16;
    const double tolerance =
        (element_bytes == 4 ? 1e-5 : 1e-13) * (fabs(with.stddev) + fabs(with.mean) / 10);
    for (size_t i = 0; i < count; ++i) {
        const double ours = value_at(values[OURS], element_bytes, i);
        const double real = value_at(values[REAL], element_bytes, i);
        if (isnan(real) ? !isnan(ours) : !(fabs(ours - real) <= tolerance * (is_log ? real : 1))) {
            fail_msg("%s %zu of %zu is %.17g, and cuRAND's %.17g", gt_output_name(output), i, count,
                     ours, real);
        }
    }
}

static void assert_same_bits(void *values[SIDES], gt_output output, size_t count)
{
    const size_t bytes = gt_output_element_bytes(output);
    for (size_t i = 0; i < count; ++i) {
        if (memcmp((char *)values[OURS] + i * bytes, (char *)values[REAL] + i * bytes, bytes) !=
            0) {
            fail_msg("%s %zu of %zu differs from cuRAND's", gt_output_name(output), i, count);
        }
    }
}

/* The values are not cuRAND's, but their sum is a Poisson value too. */
static void assert_poisson_sum(const uint32_t *values, size_t count, double lambda)
{
    const double expected = isfinite(lambda) ? lambda * (double)count : 0;
    double sum = 0;
    for (size_t i = 0; i < count; ++i) {
        sum += values[i];
    }
    assert_true(fabs(sum - expected) <= 6 * sqrt(expected) + 6);
}

void assert_values_agree(void *values[SIDES], gt_output output, size_t count, gt_distribution with)
{
    if (output == GT_POISSON_U32) {
        assert_poisson_sum(values[OURS], count, with.lambda);
    } else if (output >= GT_NORMAL_F16) {
        assert_normals_agree(values, output, count, with);
    } else {
        assert_same_bits(values, output, count);
    }
    free(values[OURS]);
    free(values[REAL]);
}

curandStatus_t generate_both(const pair *both, gt_output output, size_t count, gt_distribution with,
                             size_t skew)
{
    const size_t element_bytes = gt_output_element_bytes(output);
    curandStatus_t statuses[SIDES];
    void *values[SIDES];
    for (int side = 0; side < SIDES; ++side) {
        const guarded buffer =
            new_guarded(count * element_bytes, side == OURS ? skew * element_bytes : 0);
        statuses[side] = call_curand(both->libraries[side], both->generators[side], output,
                                     buffer.data, count, with);
        assert_ok(gt_read(test_device(), NULL, NULL, 0, both->stream));
        values[side] = collect(buffer);
    }
    assert_int_equal(statuses[OURS], statuses[REAL]);
    assert_values_agree(values, output, statuses[REAL] == CURAND_STATUS_SUCCESS ? count : 0, with);
    return statuses[REAL];
}
