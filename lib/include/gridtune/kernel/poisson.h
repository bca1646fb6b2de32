/* Poisson values by exact inversion of a table, which a guide makes quick. */
#ifndef GRIDTUNE_KERNEL_POISSON_H
#define GRIDTUNE_KERNEL_POISSON_H

#include <gridtune/device.h>
#include <gridtune/kernel/fast_math.h>

#define GT_POISSON_GUIDE_WORDS 2048U
#define GT_POISSON_BUCKET_BITS 21
/* Words nearer than this to either end have no line. */
#define GT_POISSON_LINES_FROM 0x1p16F

typedef struct __attribute__((aligned(8))) gt_poisson_line {
    float slope, intercept;
} gt_poisson_line;

/* Pass it to a kernel by value. Its fields are private. */
typedef struct gt_poisson {
    const void *guide;         /* packed buckets if window is 0, and lines otherwise */
    const uint32_t *last_word; /* the largest word that gives first + i; padded by `window` */
    uint32_t first;
    uint32_t size;
    uint32_t window; /* a line gives an index, and the answer is fewer than this many above it */
    int device;
} gt_poisson;

#ifdef __cplusplus
extern "C" {
#endif

/* Builds the table for a lambda from 0 to 1e9 in the device's memory. */
GT_API gt_status gt_poisson_create(gt_poisson *table, int device, double lambda);
GT_API gt_status gt_poisson_destroy(gt_poisson *table);

#ifdef __cplusplus
}
#endif

/* The index of the first entry that is at least `word`. */
GT_INLINE uint32_t gt_poisson_search(const uint32_t *last_word, uint32_t size, uint32_t word)
{
    uint32_t index = 0;
    while (size > 1) {
        const uint32_t half = size / 2;
        index += last_word[index + half - 1] < word ? half : 0;
        size -= half;
    }
    return index;
}

/* How far a word is from the nearer end of the range. On a logarithmic scale of this distance,
 * the inverse distribution function is nearly straight. */
GT_INLINE float gt_poisson_distance(uint32_t word)
{
    return gt_max_f32(fabsf((float)(int32_t)word), GT_POISSON_LINES_FROM);
}

/* One line for each end, each of 16 binary orders of distance, and each 32nd of that. */
GT_INLINE uint32_t gt_poisson_line_index(uint32_t word)
{
    return (gt_bits_of_f32(gt_poisson_distance(word)) >> 18 & 511) | (word >> 31) << 9;
}

GT_INLINE uint32_t gt_poisson_estimate(gt_poisson_line line, uint32_t word)
{
    const float index = fmaf(gt_poisson_distance(word), line.slope, line.intercept);
    return gt_bits_of_f32(index + GT_F32_ROUNDER) - gt_bits_of_f32(GT_F32_ROUNDER);
}

/* An entry holds its bucket's value and is offset so as to carry at its one threshold. */
GT_INLINE uint32_t gt_poisson_look_up(const void *buckets, uint32_t word)
{
    const uint32_t bucket = word >> GT_POISSON_BUCKET_BITS;
#if GT_DEVICE_PASS
    const uint32_t entry =
        *(const uint32_t *)((const char *)buckets + gt_add_half(0, bucket, 0, 4));
#else
    const uint32_t entry = ((const uint32_t *)buckets)[bucket];
#endif
    return (entry + word) >> GT_POISSON_BUCKET_BITS;
}

/* The value of a word that the guide cannot tell. */
GT_INLINE uint32_t gt_poisson_settle(const gt_poisson *table, const void *guide, uint32_t word)
{
    if (table->window > 0 || word >> 31 == 0) {
        return table->first + gt_poisson_search(table->last_word, table->size, word);
    }
    /* The upper tail falls steeply, so the answer is seldom far above an earlier bucket's last. */
    uint32_t earlier = word;
    uint32_t index = table->size;
    GT_NO_UNROLL
    while (index >= table->size) {
        earlier = (earlier >> GT_POISSON_BUCKET_BITS << GT_POISSON_BUCKET_BITS) - 1;
        index = gt_poisson_look_up(guide, earlier) - table->first;
    }
    GT_NO_UNROLL
    while (table->last_word[index] < word) {
        ++index;
    }
    return table->first + index;
}

GT_INLINE uint32_t gt_largest_u32(const uint32_t *values, uint32_t count)
{
    uint32_t largest = 0;
    GT_UNROLL
    for (uint32_t i = 0; i < count; ++i) {
        largest = gt_max_u32(largest, values[i]);
    }
    return largest;
}

/* Replaces up to 20 words by their values. `guide` is the table's, or a copy in faster memory.
 * Where the guide cannot tell, it gives a value past the table, and a search follows. */
GT_INLINE void gt_poisson_words(const gt_poisson *table, const void *guide, uint32_t *words,
                                uint32_t count)
{
    uint32_t values[20];
    if (table->window == 0) {
        GT_UNROLL
        for (uint32_t i = 0; i < count; ++i) {
            values[i] = gt_poisson_look_up(guide, words[i]);
        }
    } else {
        GT_UNROLL
        for (uint32_t i = 0; i < count; ++i) {
            const gt_poisson_line *lines = (const gt_poisson_line *)guide;
            values[i] = gt_poisson_estimate(lines[gt_poisson_line_index(words[i])], words[i]);
        }
        GT_NO_UNROLL
        for (uint32_t half = table->window / 2; half > 1; half /= 2) {
            GT_UNROLL
            for (uint32_t i = 0; i < count; ++i) {
                values[i] += table->last_word[values[i] + half - 1] < words[i] ? half : 0;
            }
        }
        GT_UNROLL
        for (uint32_t i = 0; i < count; ++i) {
            values[i] += table->first + (table->last_word[values[i]] < words[i]);
        }
    }
    /* Picking out one word at a time needs no branch for each. */
    const uint32_t past = table->first + table->size;
    uint32_t largest = gt_largest_u32(values, count);
    while (__builtin_expect(largest >= past, 0)) {
        uint32_t word = 0;
        GT_UNROLL
        for (uint32_t i = 0; i < count; ++i) {
            word = values[i] == largest ? words[i] : word;
        }
        const uint32_t value = gt_poisson_settle(table, guide, word);
        GT_UNROLL
        for (uint32_t i = 0; i < count; ++i) {
            values[i] = words[i] == word ? value : values[i];
        }
        largest = gt_largest_u32(values, count);
    }
    GT_UNROLL
    for (uint32_t i = 0; i < count; ++i) {
        words[i] = values[i];
    }
}

GT_INLINE uint32_t gt_poisson_u32(uint32_t word, gt_poisson table)
{
    gt_poisson_words(&table, table.guide, &word, 1);
    return word;
}

#endif
