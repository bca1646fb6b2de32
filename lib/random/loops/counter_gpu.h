/* A GPU thread makes one chunk of a counter-based generator at a time, a team makes a row, and a
 * long call goes in tiles of several rows. A generator that needs more than gt_chunk defines
 *
 *     GT_CHUNK_COUNTERS                               how many counters a chunk takes
 *     gt_chunk_from(seed, high, low, one, words)      from the words of its first counter
 *     gt_tiling_of(output)
 */
#ifndef GT_LOOPS_COUNTER_GPU_H
#define GT_LOOPS_COUNTER_GPU_H

#include "random/loops/tiling.h"
#include "random/outputs/gpu_emit.h"

#ifndef GT_CHUNK_COUNTERS
#define GT_CHUNK_COUNTERS 1U

GT_INLINE void gt_chunk_from(uint64_t seed, uint32_t high, uint32_t low, uint32_t one,
                             uint32_t *words)
{
    gt_chunk(seed, (uint64_t)high << 32 | low, one, words);
}

GT_INLINE gt_tiling gt_tiling_of(gt_output output)
{
    const gt_tiling tiling = {output == GT_LOG_NORMAL_F64 ? GT_MOST_TILE_WORDS : 8U, false, false};
    return tiling;
}
#endif

GT_BODY uint64_t gt_counter_of(const gt_job *job, uint32_t chunk)
{
    return (job->first_chunk + chunk) * GT_CHUNK_COUNTERS;
}

/* 0, where no compiler can see it. */
GT_BODY uint32_t gt_hidden_zero(const gt_job *job)
{
    return job->rounds >> 31;
}

GT_BODY uint64_t gt_seed_of(const gt_sink *sink)
{
    const bool has_own_key = gt_tiling_of(sink->conversion.output).has_own_key;
    const uint32_t zero = has_own_key ? -(sink->lane & gt_hidden_zero(sink->job)) : 0;
    return sink->job->seed ^ ((uint64_t)zero << 32 | zero);
}

/* Chunks from one row to the next. In a misaligned buffer rows overlap by a sector, so that a team
 * need write only whole sectors. */
GT_BODY uint32_t gt_row_chunks(gt_path path)
{
    return GT_TEAM - (path == GT_PATH_ALIGNED ? 0 : GT_SECTOR_BYTES / GT_CHUNK_BYTES);
}

GT_BODY void gt_store_rows(const gt_sink *sink, gt_path path, unsigned char *address,
                           const uint32_t *words, uint32_t rows)
{
    if (path == GT_PATH_SHIFTED) {
        gt_store_whole_sectors(address, words, GT_CHUNK_WORDS, rows, sink->lane,
                               gt_origin_bits(sink->job), sink->conversion.element_bytes);
        return;
    }
    GT_UNROLL
    for (uint32_t row = 0; row < rows; ++row) {
        if (row > 0 && GT_CHUNK_WORDS > 4) {
            gt_team_barrier(); /* so that the compiler keeps a sector's two stores together */
        }
        gt_store_aligned(address + row * GT_TEAM * GT_CHUNK_BYTES, words + row * GT_CHUNK_WORDS,
                         GT_CHUNK_WORDS, true);
    }
}

/* Writes at most `rows` rows from row `first` on, and returns how many. It stops before the
 * counter's high word changes, so the work that depends only on that and the key leaves the loop.
 */
GT_BODY uint32_t gt_run_tiles(const gt_sink *sink, gt_path path, uint32_t team, uint32_t teams,
                              uint32_t first, uint32_t rows)
{
    const gt_job *job = sink->job;
    const gt_tiling tiling = gt_tiling_of(sink->conversion.output);
    const uint32_t tile_rows = tiling.words / GT_CHUNK_WORDS;
    if (rows / tile_rows < teams - teams / 4) {
        return 0; /* tiles would leave many teams idle */
    }
    const uint32_t tile_chunks = tile_rows * gt_row_chunks(path);
    const uint32_t first_chunk = first * gt_row_chunks(path);
    const uint64_t counter = gt_counter_of(job, first_chunk);
    const uint32_t before_carry = ~(uint32_t)counter / GT_CHUNK_COUNTERS;
    uint32_t tiles =
        gt_min_u32(rows / tile_rows, (gt_max_u32(before_carry, GT_TEAM) - GT_TEAM) / tile_chunks);
    if (path == GT_PATH_SHIFTED) {
        tiles -= tiles % teams; /* overlap turns a round length into a few tiles too many */
    }
    const uint64_t seed = gt_seed_of(sink);
    const uint32_t own_low = (uint32_t)counter + sink->lane * GT_CHUNK_COUNTERS;
    unsigned char *start = gt_address(job, (uint64_t)(first_chunk + sink->lane) * GT_CHUNK_BYTES);
    GT_NO_UNROLL
    for (uint32_t tile = team; tile < tiles; tile += teams) {
        uint32_t words[GT_MOST_TILE_WORDS];
        uint32_t low = own_low + tile * tile_chunks * GT_CHUNK_COUNTERS;
        GT_UNROLL
        for (uint32_t i = 0; i < tiling.words; i += GT_CHUNK_WORDS) {
            gt_chunk_from(seed, (uint32_t)(counter >> 32), low, job->one, words + i);
            low += gt_row_chunks(path) * GT_CHUNK_COUNTERS;
            low += tiling.is_staggered ? words[i + 1] * gt_hidden_zero(job) : 0;
        }
        gt_convert(sink->conversion, job, sink->tables, words, tiling.words);
        gt_store_rows(sink, path, start + gt_multiply_wide(tile, tile_chunks * GT_CHUNK_BYTES),
                      words, tile_rows);
    }
    return tiles * tile_rows;
}

GT_BODY void gt_run_rows(const gt_sink *sink, gt_path path, uint32_t team, uint32_t teams)
{
    const gt_job *job = sink->job;
    const uint32_t row_chunks = gt_row_chunks(path);
    const uint32_t overlap = GT_TEAM - row_chunks;
    const uint32_t whole_end = job->rounds * GT_TEAM;
    /* An outer row writes each of its bytes that lies in the buffer. Overlapping rows start with
     * one, for the bytes before the first whole sector. */
    const uint32_t first_inner = job->first_whole_round * GT_TEAM / row_chunks + (overlap > 0);
    const uint32_t inner_end = (gt_max_u32(whole_end, overlap) - overlap) / row_chunks;
    const uint32_t inner = gt_max_u32(inner_end, first_inner) - first_inner;
    const uint32_t tiled = gt_run_tiles(sink, path, team, teams, first_inner, inner);
    GT_NO_UNROLL
    for (uint32_t i = team; (i + tiled) * row_chunks < whole_end + job->last_started; i += teams) {
        const uint32_t row = i < first_inner ? i : i + tiled;
        const uint32_t chunk = row * row_chunks + sink->lane;
        const uint64_t offset = (uint64_t)chunk * GT_CHUNK_BYTES;
        uint32_t words[GT_CHUNK_WORDS];
        gt_chunk(gt_seed_of(sink), job->first_chunk + chunk, job->one, words);
        gt_convert(sink->conversion, job, sink->tables, words, GT_CHUNK_WORDS);
        if (row - first_inner < inner) {
            gt_store_rows(sink, path, gt_address(job, offset), words, 1);
        } else {
            gt_store_clipped(sink, offset, words, GT_CHUNK_WORDS);
        }
    }
}

GT_BODY void gt_run(const gt_job *job, gt_place place, gt_conversion conversion,
                    uint32_t substreams)
{
    (void)substreams;
    /* The shuffle shows the compiler that a team's threads take the same branches. */
    const uint32_t team = gt_team_shuffle(gt_team_number(place), 0);
    const uint32_t teams = place.grid_size * place.block_size / GT_TEAM;
    const gt_sink sink = gt_open_sink(job, place, conversion);
    if (gt_is_aligned(job)) {
        gt_run_rows(&sink, GT_PATH_ALIGNED, team, teams);
    } else {
        gt_run_rows(&sink, GT_PATH_SHIFTED, team, teams);
    }
}

#define GT_HAS_SUBSTREAMS 0
#include "random/loops/gpu_entries.h"

#endif
