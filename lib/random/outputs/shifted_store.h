/* Full-width stores by a team of GPU threads, to a buffer that is not aligned for them. */
#ifndef GT_OUTPUTS_SHIFTED_STORE_H
#define GT_OUTPUTS_SHIFTED_STORE_H

#include <gridtune/kernel/bits.h>
#include <gridtune/kernel/memory.h>

#if GT_ON_GPU

/* What a GPU's memory reads and writes as one. A part of one may cost a read as well. */
#define GT_SECTOR_BYTES 32U

/* Moves a thread's words up by `shift` bytes, and fills the gap with the last bytes of lane `left`.
 * `shift_words` is a constant, and the shift is a multiple of `part_bytes`. */
GT_BODY void gt_shift_in(uint32_t *shifted, const uint32_t *words, uint32_t count, uint32_t left,
                         uint32_t shift, uint32_t shift_words, uint32_t part_bytes)
{
    const uint32_t shift_bytes = part_bytes < 4 ? shift % 4 : 0;
    uint32_t joined[12] = {0}; /* the neighbour's last four words, then ours */
    GT_UNROLL
    for (uint32_t i = 1; i <= shift_words + (part_bytes < 4); ++i) {
        joined[4 - i] = gt_team_shuffle(words[count - i], left);
    }
    GT_UNROLL
    for (uint32_t i = 0; i < count; ++i) {
        joined[4 + i] = words[i];
        shifted[i] = gt_funnel_left(joined[4 + i - shift_words], joined[3 + i - shift_words],
                                    8 * shift_bytes);
    }
}

/* Each thread takes the last bytes of its left neighbour's words and stores from the aligned
 * address before its own. Lane 0 takes those of the last lane, and so holds both ragged ends, which
 * it stores in parts. */
GT_BODY void gt_store_shifted_by(unsigned char *address, const uint32_t *words, uint32_t count,
                                 uint32_t lane, uint32_t lanes, uint32_t shift,
                                 uint32_t shift_words, uint32_t part_bytes)
{
    unsigned char *aligned = address - shift;
    const uint32_t width = gt_min_u32(count, 4);
    const uint32_t shift_bytes = part_bytes < 4 ? shift % 4 : 0;
    uint32_t shifted[8];
    gt_shift_in(shifted, words, count, (lane > 0 ? lane : lanes) - 1, shift, shift_words,
                part_bytes);
    if (lane == 0) {
        const uint32_t wrap = 4 * count * lanes;
        GT_UNROLL
        for (uint32_t i = 0; i < width; ++i) {
            const uint32_t step = i == shift_words ? part_bytes : 4;
            GT_UNROLL
            for (uint32_t byte = 0; byte < 4; byte += step) {
                const bool is_end = i < shift_words || (i == shift_words && byte < shift_bytes);
                gt_save_part(aligned + 4 * i + byte + (is_end ? wrap : 0), shifted[i] >> 8 * byte,
                             step);
            }
        }
    } else if (lane < lanes) {
        gt_save_words(aligned, shifted, width);
    }
    if (count > width && lane < lanes) {
        gt_save_words(aligned + 16, shifted + 4, 4);
    }
}

/* One branch per whole-word shift keeps every register index a constant. */
GT_BODY void gt_store_shifted_in_parts(unsigned char *address, const uint32_t *words,
                                       uint32_t count, uint32_t lane, uint32_t lanes,
                                       uint32_t shift, uint32_t element_bytes, uint32_t part_bytes)
{
    if (part_bytes < 4 && shift < 4) {
        gt_store_shifted_by(address, words, count, lane, lanes, shift, 0, part_bytes);
    } else if (element_bytes < 8 && count > 1 && shift < 8) {
        gt_store_shifted_by(address, words, count, lane, lanes, shift, 1, part_bytes);
    } else if (count > 2 && shift < 12) {
        gt_store_shifted_by(address, words, count, lane, lanes, shift, 2, part_bytes);
    } else if (count > 2) {
        gt_store_shifted_by(address, words, count, lane, lanes, shift, 3, part_bytes);
    }
}

/* The whole team calls it, and its first `lanes` threads hold `count` consecutive words each.
 * `address` is `shift` bytes past a store's alignment, which is a multiple of `element_bytes` and
 * not zero. */
GT_BODY void gt_store_shifted(unsigned char *address, const uint32_t *words, uint32_t count,
                              uint32_t lane, uint32_t lanes, uint32_t shift, uint32_t element_bytes)
{
    if (element_bytes >= 4 || (element_bytes == 1 && shift % 4 == 0)) {
        gt_store_shifted_in_parts(address, words, count, lane, lanes, shift, element_bytes, 4);
    } else {
        gt_store_shifted_in_parts(address, words, count, lane, lanes, shift, element_bytes,
                                  element_bytes);
    }
}

GT_BODY void gt_store_whole_sectors_by(unsigned char *address, const uint32_t *words,
                                       uint32_t count, uint32_t rows, uint32_t lane, uint32_t shift,
                                       uint32_t shift_words, uint32_t element_bytes)
{
    const uint32_t row_bytes = 4 * count * GT_TEAM - GT_SECTOR_BYTES;
    /* From the team's first whole sector, to where the thread stores. */
    const uint32_t distance = 4 * count * lane + (shift & 16) - GT_SECTOR_BYTES;
    GT_UNROLL
    for (uint32_t row = 0; row < rows; ++row) {
        uint32_t shifted[8];
        gt_shift_in(shifted, words + row * count, count, lane - 1, shift, shift_words,
                    element_bytes);
        GT_UNROLL
        for (uint32_t i = 0; i < count; i += 4) {
            if (distance + 4 * i < row_bytes) {
                gt_stream_words(address - shift % 16 + row * row_bytes + 4 * i, shifted + i, 4);
            }
        }
    }
}

/* A row is 4 or 8 consecutive words from each thread of a team, and the next starts one sector
 * before its end. Stores the whole sectors of each. `shift` is the first row's address, or its low
 * bits. */
GT_BODY void gt_store_whole_sectors(unsigned char *address, const uint32_t *words, uint32_t count,
                                    uint32_t rows, uint32_t lane, uint32_t shift,
                                    uint32_t element_bytes)
{
    if (shift % 16 < 4) {
        gt_store_whole_sectors_by(address, words, count, rows, lane, shift, 0, element_bytes);
    } else if (element_bytes < 8 && shift % 16 < 8) {
        gt_store_whole_sectors_by(address, words, count, rows, lane, shift, 1, element_bytes);
    } else if (element_bytes == 8 || shift % 16 < 12) {
        gt_store_whole_sectors_by(address, words, count, rows, lane, shift, 2, element_bytes);
    } else {
        gt_store_whole_sectors_by(address, words, count, rows, lane, shift, 3, element_bytes);
    }
}

#endif

#endif
