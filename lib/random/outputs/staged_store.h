/* Whole-sector stores by a block of GPU threads, to a buffer that is not aligned for them.
 *
 * A row is `count` consecutive words from each thread. The threads stage their words in shared
 * memory, and after a barrier each stores those that belong at an aligned address. Only the row's
 * two ends are then parts of sectors. The including file defines GT_STAGED_WORDS, the most that a
 * thread stages in all rows. */
#ifndef GT_OUTPUTS_STAGED_STORE_H
#define GT_OUTPUTS_STAGED_STORE_H

#include "random/outputs/gpu_emit.h"

/* An odd stride puts neighbours in different banks. */
#define GT_STAGE_STRIDE (GT_STAGED_WORDS | 1U)
#define GT_STAGE_BYTES_PER_THREAD (4 * GT_STAGE_STRIDE)

typedef struct gt_stage {
    uint32_t *words;
    uint32_t thread;
    uint32_t threads; /* that make a row */
    uint32_t count;
} gt_stage;

GT_BODY uint32_t *gt_staged_word(const gt_stage *stage, uint32_t row, uint32_t thread,
                                 uint32_t index)
{
    return stage->words + (thread + index / stage->count) * GT_STAGE_STRIDE + index % stage->count +
           row * stage->count;
}

GT_BODY void gt_stage_row(const gt_stage *stage, uint32_t row, const uint32_t *words)
{
    GT_UNROLL
    for (uint32_t i = 0; i < stage->count; ++i) {
        *gt_staged_word(stage, row, stage->thread, i) = words[i];
    }
}

/* A row's bytes before its first whole sector. */
GT_BODY uint32_t gt_head_bytes(const gt_sink *sink)
{
    return -gt_origin_bits(sink->job) % GT_SECTOR_BYTES & ~(sink->conversion.element_bytes - 1);
}

/* Writes a row's whole sectors. `offset` is that of the words that this thread staged. */
GT_BODY void gt_write_row_middle(const gt_stage *stage, const gt_sink *sink, uint32_t row,
                                 uint64_t offset, bool is_wanted)
{
    const uint32_t count = stage->count;
    const uint32_t head = gt_head_bytes(sink);
    /* The last few have nothing to write. They read inside the stage, which needs no branch. */
    const uint32_t reader =
        gt_min_u32(stage->thread, stage->threads - GT_SECTOR_BYTES / 4 / count - 1);
    uint32_t words[5] = {0};
    GT_UNROLL
    for (uint32_t i = 0; i < count + (sink->conversion.element_bytes < 4); ++i) {
        words[i] = *gt_staged_word(stage, row, reader, head / 4 + i);
    }
    GT_UNROLL
    for (uint32_t i = 0; i < count; ++i) {
        words[i] = gt_funnel_right(words[i + 1], words[i], head % 4 * 8);
    }
    if (is_wanted && reader == stage->thread) {
        gt_stream_words(gt_address(sink->job, offset) + head, words, count);
    }
}

/* Writes the rest of `rows` rows, whose offsets are `stride` apart. */
GT_BODY void gt_write_row_ends(const gt_stage *stage, const gt_sink *sink, uint32_t first_row,
                               uint32_t rows, uint64_t offset, uint64_t stride)
{
    const uint32_t part_bytes = gt_min_u32(sink->conversion.element_bytes, 4);
    if (stage->thread < GT_SECTOR_BYTES / part_bytes) {
        uint32_t byte = stage->thread * part_bytes;
        byte +=
            byte < gt_head_bytes(sink) ? 0 : 4 * stage->count * stage->threads - GT_SECTOR_BYTES;
        unsigned char *address =
            gt_address(sink->job, offset - 4 * stage->count * stage->thread + byte);
        GT_UNROLL
        for (uint32_t i = 0; i < rows; ++i) {
            const uint32_t word = *gt_staged_word(stage, first_row + i, 0, byte / 4);
            gt_save_part(address + i * stride, word >> byte % 4 * 8, part_bytes);
        }
    }
}

#endif
