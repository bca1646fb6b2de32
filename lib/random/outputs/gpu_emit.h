/* Converts the words that a GPU thread has made and writes them with full-width stores. */
#ifndef GT_OUTPUTS_GPU_EMIT_H
#define GT_OUTPUTS_GPU_EMIT_H

#include "random/outputs/convert.h"
#include "random/outputs/shifted_store.h"

#include <gridtune/kernel/memory.h>

typedef enum gt_path {
    GT_PATH_ALIGNED, /* inside the buffer, which is aligned */
    GT_PATH_SHIFTED, /* inside the buffer, at any alignment */
    GT_PATH_EDGE     /* anywhere */
} gt_path;

typedef struct gt_sink {
    const gt_job *job;
    gt_conversion conversion;
    const void *tables;
    uint32_t lane; /* in the team */
} gt_sink;

/* Copies the output's tables to the start of shared memory. Every thread of a block calls it,
 * and then earlier work on the stream has finished. */
GT_BODY gt_sink gt_open_sink(const gt_job *job, gt_place place, gt_conversion conversion)
{
    const uint32_t bytes = gt_table_bytes(conversion.output);
    if (conversion.output == GT_POISSON_U32) {
        gt_wait_for_earlier_work(); /* its table, unlike the others, may just have been written */
    }
    if (bytes > 0) {
        const unsigned char *tables = (const unsigned char *)gt_tables_of(conversion.output, job);
        /* Three loads at a time, so that a usual block waits for memory only once. */
        GT_NO_UNROLL
        for (uint32_t first = 16 * place.thread; first < bytes; first += 48 * place.block_size) {
            uint32_t words[3][4];
            GT_UNROLL
            for (uint32_t i = 0; i < 3; ++i) {
                gt_load_words(words[i],
                              tables + gt_min_u32(first + 16 * i * place.block_size, bytes - 16),
                              4);
            }
            GT_UNROLL
            for (uint32_t i = 0; i < 3; ++i) {
                if (first + 16 * i * place.block_size < bytes) {
                    gt_save_words(place.shared + first + 16 * i * place.block_size, words[i], 4);
                }
            }
        }
        gt_block_barrier();
    }
    gt_wait_for_earlier_work();
    const gt_sink sink = {job, conversion, place.shared, place.thread % GT_TEAM};
    return sink;
}

/* By how many bytes stores of `count` words a thread miss their alignment. */
GT_BODY uint32_t gt_shift_bytes(const gt_sink *sink, uint32_t count)
{
    const uint32_t store_bytes = 4 * gt_min_u32(count, 4);
    return gt_origin_bits(sink->job) & (store_bytes - 1) & ~(sink->conversion.element_bytes - 1);
}

GT_BODY void gt_store_aligned(unsigned char *address, const uint32_t *words, uint32_t count,
                              bool streaming)
{
    GT_UNROLL
    for (uint32_t i = 0; i < count; i += 4) {
        if (streaming) {
            gt_stream_words(address + 4 * i, words + i, gt_min_u32(count, 4));
        } else {
            gt_save_words(address + 4 * i, words + i, gt_min_u32(count, 4));
        }
    }
}

/* Two neighbours each hold their part, of `half` words, of two things, and end up with one whole
 * thing each. Doing it again undoes it. */
GT_BODY void gt_trade_halves(uint32_t *words, uint32_t half, uint32_t lane)
{
    const bool odd = lane % 2;
    GT_UNROLL
    for (uint32_t i = 0; i < half; ++i) {
        const uint32_t received = gt_team_shuffle(odd ? words[i] : words[half + i], lane ^ 1);
        words[i] = odd ? received : words[i];
        words[half + i] = odd ? words[half + i] : received;
    }
}

GT_BODY void gt_store_inside(const gt_sink *sink, unsigned char *address, const uint32_t *words,
                             uint32_t count, uint32_t lanes)
{
    const uint32_t shift = gt_shift_bytes(sink, count);
    if (shift == 0) {
        if (sink->lane < lanes) {
            gt_store_aligned(address, words, count, false);
        }
    } else {
        gt_store_shifted(address, words, count, sink->lane, lanes, shift,
                         sink->conversion.element_bytes);
    }
}

GT_BODY void gt_store_clipped(const gt_sink *sink, uint64_t offset, const uint32_t *words,
                              uint32_t count)
{
    const gt_job *job = sink->job;
    const uint32_t part_bytes = gt_min_u32(sink->conversion.element_bytes, 4);
    if (offset + 4 * count > job->begin && offset < job->end) {
        const uint32_t begin = offset < job->begin ? (uint32_t)(job->begin - offset) : 0;
        const uint32_t end =
            offset + 4 * count > job->end ? (uint32_t)(job->end - offset) : 4 * count;
        GT_UNROLL
        for (uint32_t byte = 0; byte < 4 * count; byte += part_bytes) {
            if (byte >= begin && byte < end) {
                gt_save_part(gt_address(job, offset + byte), words[byte / 4] >> byte % 4 * 8,
                             part_bytes);
            }
        }
    }
}

/* Writes converted words `offset` bytes from the origin. The team's first `lanes` threads hold
 * `count` consecutive words each, and the others write nothing. The whole team calls it. */
GT_BODY void gt_write_words(const gt_sink *sink, gt_path path, uint64_t offset,
                            const uint32_t *words, uint32_t count, uint32_t lanes)
{
    const gt_job *job = sink->job;
    const uint64_t team_offset = offset - 4 * count * sink->lane;
    if (path == GT_PATH_ALIGNED) {
        if (sink->lane < lanes) {
            gt_store_aligned(gt_address(job, offset), words, count, true);
        }
    } else if (path == GT_PATH_SHIFTED ||
               (team_offset >= job->begin && team_offset + 4 * count * lanes <= job->end)) {
        gt_store_inside(sink, gt_address(job, offset), words, count, lanes);
    } else if (sink->lane < lanes) {
        gt_store_clipped(sink, offset, words, count);
    }
}

GT_BODY void gt_emit(const gt_sink *sink, gt_path path, uint64_t offset, uint32_t *words,
                     uint32_t count, uint32_t lanes)
{
    gt_convert(sink->conversion, sink->job, sink->tables, words, count);
    gt_write_words(sink, path, offset, words, count, lanes);
}

#endif
