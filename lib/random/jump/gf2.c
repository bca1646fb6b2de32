#include "random/jump/gf2.h"

#include <gridtune/kernel/threads.h>

#include <string.h>

#define MAX_WORDS (GT_GF2_WORDS(GT_GF2_MAX_DEGREE) + 1)
#define VECTOR_WORDS 16

GT_INLINE uint32_t coefficient(const uint32_t *polynomial, uint32_t i)
{
    return polynomial[i / 32] >> i % 32 & 1;
}

/* The 32 bits that start `shift` bits into words[0]. */
GT_INLINE uint32_t bits_from(const uint32_t *words, uint32_t shift)
{
    return words[0] >> shift | words[1] << 1 << (31 - shift);
}

/* Adds term * x^shift. No bit of the term may be shifted out of its last word. */
GT_INLINE void add_shifted(uint32_t *restrict sum, const uint32_t *restrict term, size_t count,
                           uint32_t shift)
{
    sum += shift / 32;
    shift %= 32;
    sum[0] ^= term[0] << shift;
    for (size_t i = 1; i < count; ++i) {
        sum[i] ^= term[i] << shift | term[i - 1] >> 1 >> (31 - shift);
    }
}

/* Berlekamp and Massey's algorithm. It finds the coefficients in reverse order. */
GT_HOST_VECTOR static uint32_t find_recurrence(const uint32_t *sequence, uint32_t count,
                                               uint32_t *current)
{
    uint32_t reversed[2 * MAX_WORDS + 2] = {0};
    uint32_t buffers[2][MAX_WORDS] = {{1}};
    uint32_t *previous = buffers[0];
    uint32_t *spare = buffers[1];
    uint32_t length = 0;
    uint32_t previous_length = 0;
    uint32_t gap = 1;
    for (uint32_t n = 0; n < count; ++n) {
        reversed[(count - 1 - n) / 32] |= sequence[n] >> 31 << (count - 1 - n) % 32;
    }
    current[0] = 1;
    for (uint32_t n = 0; n < count; ++n, ++gap) {
        const uint32_t *recent = reversed + (count - 1 - n) / 32;
        const size_t words = GT_GF2_WORDS(length);
        uint32_t products = 0;
        for (size_t i = 0; i < words; ++i) {
            products ^= current[i] & bits_from(recent + i, (count - 1 - n) % 32);
        }
        if (!__builtin_parity(products)) {
            continue;
        }
        const bool grows = 2 * length <= n;
        if (grows) {
            memcpy(spare, current, sizeof(uint32_t) * (words + 1));
        }
        add_shifted(current, previous, GT_GF2_WORDS(previous_length) + 1, gap);
        if (grows) {
            uint32_t *saved = spare;
            spare = previous;
            previous = saved;
            previous_length = length;
            length = n + 1 - length;
            gap = 0;
        }
    }
    return length;
}

void gt_gf2_minimal(const uint32_t *sequence, uint32_t max_degree, gt_gf2_modulus *modulus)
{
    uint32_t recurrence[MAX_WORDS + 2] = {0};
    *modulus = (gt_gf2_modulus){.degree = find_recurrence(sequence, 2 * max_degree, recurrence)};
    for (uint32_t i = 0; i <= modulus->degree; ++i) {
        modulus->words[i / 32] |= coefficient(recurrence, modulus->degree - i) << i % 32;
    }
}

/* Moves bit i of a half word to bit 2i, which is what squaring does. */
GT_INLINE uint32_t spread_bits(uint32_t half)
{
    half = (half | half << 8) & 0x00ff00ffU;
    half = (half | half << 4) & 0x0f0f0f0fU;
    half = (half | half << 2) & 0x33333333U;
    return (half | half << 1) & 0x55555555U;
}

/* The multiples of a modulus that clear the eight coefficients from x^degree up: one for each value
 * of the lower four, and then one for each of the upper four. Each has `words` words. */
GT_INLINE void list_multiples(const gt_gf2_modulus *modulus, size_t words, uint32_t *multiples)
{
    memset(multiples, 0, sizeof(uint32_t) * 2 * 16 * words);
    const uint32_t *previous = NULL;
    for (size_t bit = 0; bit < 8; ++bit) {
        uint32_t *half = multiples + bit / 4 * 16 * words;
        const size_t weight = (size_t)1 << bit % 4;
        uint32_t *alone = half + weight * words;
        if (previous) {
            add_shifted(alone, previous, words, 1);
        }
        if (!previous || coefficient(alone, modulus->degree)) {
            add_shifted(alone, modulus->words, GT_GF2_WORDS(modulus->degree), 0);
        }
        for (size_t lower = 1; lower < weight; ++lower) {
            for (size_t i = 0; i < words; ++i) {
                alone[lower * words + i] = alone[i] ^ half[lower * words + i];
            }
        }
        previous = alone;
    }
}

GT_INLINE void add_bytes(unsigned char *restrict sum, const unsigned char *a,
                         const unsigned char *b, size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        sum[i] ^= a[i] ^ b[i];
    }
}

/* Replaces p by p^2 x^b for each of the lowest `times` bits b of `shifts`, from the highest down.
 */
GT_HOST_VECTOR static void square_and_shift(const gt_gf2_modulus *modulus, uint32_t *polynomial,
                                            uint64_t shifts, uint32_t times)
{
    const uint32_t degree = modulus->degree;
    const size_t words = GT_GF2_WORDS(degree);
    const size_t padded =
        (GT_GF2_WORDS((size_t)degree + 8) + VECTOR_WORDS - 1) / VECTOR_WORDS * VECTOR_WORDS;
    /* Sized to the modulus, so that a small generator needs little of its caller's stack. */
    _Alignas(4 * VECTOR_WORDS) uint32_t multiples[padded * 2 * 16];
    uint32_t product[2 * padded];
    list_multiples(modulus, padded, multiples);
    while (times-- > 0) {
        const uint32_t shift = times < 64 && shifts >> times & 1;
        for (size_t i = 0; i < words; ++i) {
            product[2 * i] = spread_bits(polynomial[i] & 0xffffU) << shift;
            product[2 * i + 1] = spread_bits(polynomial[i] >> 16) << shift;
        }
        memset(product + 2 * words, 0, sizeof(uint32_t) * 2 * (padded - words));
        for (uint32_t byte = (degree + 7) / 8; byte-- > 0;) {
            const uint32_t at = degree + 8 * byte;
            const uint32_t top = bits_from(product + at / 32, at % 32) & 0xffU;
            if (top) {
                add_bytes((unsigned char *)product + byte,
                          (const void *)(multiples + top % 16 * padded),
                          (const void *)(multiples + (16 + top / 16) * padded),
                          sizeof(uint32_t) * padded);
            }
        }
        memcpy(polynomial, product, sizeof(uint32_t) * words);
    }
}

void gt_gf2_power(const gt_gf2_modulus *modulus, uint64_t exponent, uint32_t *power)
{
    memset(power, 0, sizeof(uint32_t) * GT_GF2_WORDS(modulus->degree));
    power[0] = 1;
    square_and_shift(modulus, power, exponent, 64 - (uint32_t)__builtin_clzll(exponent | 1));
}

void gt_gf2_square(const gt_gf2_modulus *modulus, uint32_t *polynomial, uint32_t times)
{
    square_and_shift(modulus, polynomial, 0, times);
}

GT_INLINE void add_terms(const uint32_t *const *terms, size_t term_count, uint32_t *restrict window,
                         size_t count)
{
    for (size_t j = 0; j < count; ++j) {
        uint32_t sum = window[j];
        for (size_t t = 0; t < term_count; ++t) {
            sum ^= terms[t][j];
        }
        window[j] = sum;
    }
}

GT_HOST_VECTOR static void add_windows(const uint32_t *polynomial, uint32_t degree,
                                       const uint32_t *restrict sequence, uint32_t *restrict window,
                                       size_t count)
{
    /* Adding several terms in one pass saves most of the window's loads and stores. */
    enum { TOGETHER = 8 };
    const uint32_t *terms[TOGETHER];
    size_t held = 0;
    for (uint32_t i = 0; i < degree; ++i) {
        terms[held] = sequence + i;
        held += coefficient(polynomial, i);
        if (held == TOGETHER) {
            add_terms(terms, TOGETHER, window, count);
            held = 0;
        }
    }
    while (held > 0) {
        add_terms(&terms[--held], 1, window, count);
    }
}

void gt_gf2_jump_window(const uint32_t *polynomial, uint32_t degree, const uint32_t *sequence,
                        uint32_t *window, uint32_t count)
{
    memset(window, 0, sizeof(uint32_t) * count);
    add_windows(polynomial, degree, sequence, window, count);
}
