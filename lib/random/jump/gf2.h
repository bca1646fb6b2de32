/* Polynomials over GF(2), for jumping ahead in a linear generator: if x^n mod P is the sum of x^i
 * over some i, then the state n steps ahead is the XOR of the states those i steps ahead.
 * (Haramoto, Matsumoto, Nishimura, Panneton and L'Ecuyer, "Efficient jump ahead for F2-linear
 * random number generators", 2008.) */
#ifndef GT_JUMP_GF2_H
#define GT_JUMP_GF2_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GT_GF2_MAX_DEGREE 19937
#define GT_GF2_WORDS(degree) ((degree) / 32 + 1)

/* Bit i % 32 of word i / 32 is the coefficient of x^i. */
typedef struct gt_gf2_modulus {
    uint32_t degree;
    uint32_t words[GT_GF2_WORDS(GT_GF2_MAX_DEGREE) + 1];
} gt_gf2_modulus;

/* The minimal polynomial of the top bits of 2 * max_degree words. */
void gt_gf2_minimal(const uint32_t *sequence, uint32_t max_degree, gt_gf2_modulus *modulus);

/* x^exponent, in GT_GF2_WORDS(degree) words. */
void gt_gf2_power(const gt_gf2_modulus *modulus, uint64_t exponent, uint32_t *power);

void gt_gf2_square(const gt_gf2_modulus *modulus, uint32_t *polynomial, uint32_t times);

/* For a generator whose state is a window of `count` words on a sequence: XORs the windows that the
 * polynomial names. The sequence has degree + count words. */
void gt_gf2_jump_window(const uint32_t *polynomial, uint32_t degree, const uint32_t *sequence,
                        uint32_t *window, uint32_t count);

#ifdef __cplusplus
}
#endif

#endif
