#include "runners/manifest/elements.h"
#include "harness/reduce.h"

#include <math.h>

typedef union float_bits {
    uint32_t bits;
    float value;
} float_bits;

typedef union double_bits {
    uint64_t bits;
    double value;
} double_bits;

/* A half's bits, moved to a float's places, are the float of 2^-112 times its value. */
#define HALF_SCALE 0x1p112F

GT_BODY uint64_t load(const void *data, uint64_t index, uint32_t bytes)
{
    switch (bytes) {
    case 1:
        return ((const uint8_t *)data)[index];
    case 2:
        return ((const uint16_t *)data)[index];
    case 4:
        return ((const uint32_t *)data)[index];
    default:
        return ((const uint64_t *)data)[index];
    }
}

GT_BODY void store(void *data, uint64_t index, uint32_t bytes, uint64_t bits)
{
    switch (bytes) {
    case 1:
        ((uint8_t *)data)[index] = (uint8_t)bits;
        break;
    case 2:
        ((uint16_t *)data)[index] = (uint16_t)bits;
        break;
    case 4:
        ((uint32_t *)data)[index] = (uint32_t)bits;
        break;
    default:
        ((uint64_t *)data)[index] = bits;
    }
}

GT_BODY double floating_value(uint64_t bits, const gt_element *type)
{
    const uint32_t bytes = type->bytes;
    const double_bits wide = {bits};
    float_bits narrow = {(uint32_t)bits};
    if (type->kind == GT_BRAIN_FLOATING) {
        narrow.bits <<= 16;
    } else if (bytes == 2) {
        const uint32_t not_finite = (bits & 0x7c00) == 0x7c00 ? 0x7f800000 : 0;
        narrow.bits = (narrow.bits & 0x8000) << 16 | (narrow.bits & 0x7fff) << 13 | not_finite;
        narrow.value *= HALF_SCALE;
    }
    return bytes == 8 ? wide.value : narrow.value;
}

/* A type of two bytes is rounded to the nearest, or else towards zero. */
GT_BODY uint64_t floating_bits(double value, const gt_element *type, bool nearest)
{
    const bool half = type->kind == GT_FLOATING && type->bytes == 2;
    const uint32_t dropped = half ? 13 : 16;
    double_bits wide;
    float_bits narrow;
    wide.value = value;
    narrow.value = half ? (float)value / HALF_SCALE : (float)value;
    if (type->bytes == 2) {
        narrow.bits += nearest ? (1U << (dropped - 1)) - 1 + (narrow.bits >> dropped & 1) : 0;
        return (narrow.bits >> 16 & 0x8000) | (narrow.bits >> dropped & 0x7fff);
    }
    return type->bytes == 8 ? wide.bits : narrow.bits;
}

GT_BODY void fill(const gt_random_job *job, gt_place place)
{
    const gt_share share = gt_share_of(place, job->count);
    for (uint64_t i = share.first; i < share.end; i += share.step) {
        uint64_t bits = gt_hash_at(job->seed, 0, i);
        if (gt_is_floating(&job->type)) {
            const double fraction = (double)(bits >> 11) * 0x1p-53;
            bits =
                floating_bits(job->low * (1 - fraction) + job->high * fraction, &job->type, false);
        } else if (job->span > 0) {
            bits = job->first + bits % job->span;
        }
        store(job->data, i, job->type.bytes, bits);
    }
    gt_block_sum(place, 0, job->tally);
}

/* The distance between integers is taken before they become doubles, which could round it away. */
GT_BODY bool is_close(const gt_compare_job *job, uint64_t found, uint64_t expected)
{
    const uint32_t bytes = job->type.bytes;
    if (gt_is_floating(&job->type)) {
        const double a = floating_value(found, &job->type);
        const double b = floating_value(expected, &job->type);
        const bool both_nan = a != a && b != b; /* NOLINT(misc-redundant-expression) */
        return both_nan ||
               (fabs(b) < HUGE_VAL && fabs(a - b) <= job->absolute + job->relative * fabs(b));
    }
    const uint64_t zero = job->type.kind == GT_SIGNED ? (uint64_t)1 << (8 * bytes - 1) : 0;
    const uint64_t a = found ^ zero;
    const uint64_t b = expected ^ zero;
    return (double)(a > b ? a - b : b - a) <=
           job->absolute + job->relative * (double)(b > zero ? b - zero : zero - b);
}

GT_BODY void compare(const gt_compare_job *job, gt_place place)
{
    const gt_share share = gt_share_of(place, job->count);
    uint64_t misses = 0;
    for (uint64_t i = share.first; i < share.end; i += share.step) {
        const uint64_t found = load(job->found, i, job->type.bytes);
        const uint64_t expected = load(job->expected, i, job->type.bytes);
        misses += found != expected && !is_close(job, found, expected);
    }
    gt_block_sum(place, misses, job->tally);
}

GT_BODY bool answer(const gt_survey_job *job, uint64_t index)
{
    const uint32_t bytes = job->type.bytes;
    const uint64_t bits = load(job->data, index, bytes);
    const bool floating = gt_is_floating(&job->type);
    if (job->question == GT_IS_ZERO) {
        return floating ? floating_value(bits, &job->type) == 0 : bits == 0;
    }
    const uint64_t before = job->before ? load(job->before, index, bytes)
                                        : job->filling * 0x0101010101010101U >> (64 - 8 * bytes);
    return job->question == GT_IS_UNCHANGED
               ? bits == before
               : bits != before && floating && !(fabs(floating_value(bits, &job->type)) < HUGE_VAL);
}

GT_BODY void survey(const gt_survey_job *job, gt_place place)
{
    const gt_share share = gt_share_of(place, job->count);
    uint64_t found = 0;
    for (uint64_t i = share.first; i < share.end; i += share.step) {
        found += answer(job, i);
    }
    gt_block_sum(place, found, job->tally);
}

GT_KERNEL(survey_kernel, gt_survey_job, GT_REDUCE_BLOCK_SIZE, survey(job, place))
GT_KERNEL(fill_kernel, gt_random_job, GT_REDUCE_BLOCK_SIZE, fill(job, place))
GT_KERNEL(compare_kernel, gt_compare_job, GT_REDUCE_BLOCK_SIZE, compare(job, place))

#if !GT_ON_GPU
uint64_t gt_floating_bits_host(double value, const gt_element *type)
{
    return floating_bits(value, type, true);
}
#endif

gt_element_kernels GT_FOR_BACKEND(gt_element_kernels)(void)
{
    const gt_element_kernels kernels = {(const void *)fill_kernel, (const void *)compare_kernel,
                                        (const void *)survey_kernel};
    return kernels;
}
