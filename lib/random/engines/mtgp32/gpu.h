/* mtgp32 on a GPU: 64 threads make four neighbouring words each, on a ring in shared memory, with
 * one barrier a round. The window starts one word into the ring, so new words start on a group. */
#ifndef GT_GENERATORS_MTGP32_GPU_H
#define GT_GENERATORS_MTGP32_GPU_H

#define GT_HAS_SUBSTREAMS 0
/* The ring turns once in this many rounds, so a loop over whole turns has constant addresses. */
#define GT_TURN_ROUNDS 3U
#define GT_RING_WORDS (GT_TURN_ROUNDS * GT_CHUNK_WORDS)
#define GT_STAGED_WORDS (4 * GT_TURN_ROUNDS)

#include "random/outputs/staged_store.h"

typedef struct gt_thread_state {
    uint32_t *ring;
    uint32_t *home;
    gt_stage stage;
    uint32_t start; /* of the window in the ring */
    uint32_t member;
    uint32_t pos;
    uint32_t recursion; /* a team holds both tables, an entry a thread, and reads them by shuffle */
    uint32_t tempering;
} gt_thread_state;

/* Each 128 words are stored as four rows, word n in row n mod 4. Threads that are four words apart
 * then use different banks. */
GT_BODY uint32_t *gt_slot(const gt_thread_state *own, uint32_t n)
{
    n = (own->start + n) % GT_RING_WORDS;
    return own->ring + (n & ~127U) + n % 4 * 32 + n / 4 % 32;
}

GT_BODY void gt_thread_load(gt_thread_state *own, uint32_t *state, uint32_t lane, uint32_t member,
                            uint32_t substreams, unsigned char *shared, gt_place place)
{
    (void)substreams;
    const gt_mtgp32_set *set = gt_mtgp32_set_of(lane);
    own->ring = (uint32_t *)shared + place.thread / GT_THREADS_PER_CHUNK * GT_RING_WORDS;
    own->home = state + lane * GT_STORED_WORDS;
    const uint32_t ring_words = place.block_size / GT_THREADS_PER_CHUNK * GT_RING_WORDS;
    const gt_stage stage = {(uint32_t *)shared + ring_words, place.thread, place.block_size, 4};
    own->stage = stage;
    own->start = 0;
    own->member = member;
    own->pos = set->pos;
    own->recursion = gt_table_entry(set->recursion, member);
    own->tempering = gt_table_entry(set->tempering, member);
    gt_block_barrier(); /* the ring's last lane has been saved */
    GT_UNROLL
    for (uint32_t i = 0; i < GT_WINDOW_WORDS; i += GT_THREADS_PER_CHUNK) {
        if (i + member < GT_WINDOW_WORDS) {
            *gt_slot(own, i + member + 1) = own->home[i + member];
        }
    }
    gt_block_barrier();
}

GT_BODY void gt_thread_save(const gt_thread_state *own, uint32_t substreams)
{
    (void)substreams;
    GT_UNROLL
    for (uint32_t i = 0; i < GT_WINDOW_WORDS; i += GT_THREADS_PER_CHUNK) {
        if (i + own->member < GT_WINDOW_WORDS) {
            own->home[i + own->member] = *gt_slot(own, i + own->member + 1);
        }
    }
}

/* Makes the round that lies `ahead` rounds past the window's start. */
GT_BODY void gt_make_round(const gt_thread_state *own, uint32_t ahead, uint32_t words[4])
{
    const uint32_t first = ahead * GT_CHUNK_WORDS + 4 * own->member;
    const uint32_t *groups[2] = {gt_slot(own, first), gt_slot(own, first + 4)};
    uint32_t *made = gt_slot(own, first + GT_STORED_WORDS);
    uint32_t oldest[5];
    uint32_t middle[5];
    GT_UNROLL
    for (uint32_t i = 0; i < 5; ++i) {
        oldest[i] = groups[(i + 1) / 4][(i + 1) % 4 * 32];
        middle[i] = *gt_slot(own, first + own->pos + i);
    }
    GT_UNROLL
    for (uint32_t i = 0; i < 4; ++i) {
        const uint32_t y = gt_twist(oldest[i], oldest[i + 1], middle[i + 1]);
        words[i] = y ^ gt_team_shuffle(own->recursion, y);
    }
    GT_UNROLL
    for (uint32_t i = 0; i < 4; ++i) {
        made[32 * i] = words[i];
        words[i] ^= gt_team_shuffle(own->tempering, gt_fold(middle[i]));
    }
    gt_block_barrier();
}

/* Writes one turn's words and replaces them by the next turn's. With so few threads, only overlap
 * hides the latency. */
GT_BODY void gt_run_turn(const gt_thread_state *own, const gt_sink *sink, gt_path path,
                         bool is_staged, uint64_t offset, uint32_t *words)
{
    /* Conversions that wait for a table overlap best with each other. */
    const bool together = gt_table_bytes(sink->conversion.output) > 0;
    if (together) {
        gt_convert(sink->conversion, sink->job, sink->tables, words, 4 * GT_TURN_ROUNDS);
    }
    GT_UNROLL
    for (uint32_t i = 0; i < GT_TURN_ROUNDS; ++i, words += 4, offset += GT_ROUND_BYTES) {
        uint32_t earlier[4] = {words[0], words[1], words[2], words[3]};
        if (!together) {
            gt_convert(sink->conversion, sink->job, sink->tables, earlier, 4);
        }
        if (is_staged) {
            gt_stage_row(&own->stage, i, earlier);
        }
        gt_make_round(own, i, words);
        if (is_staged) {
            gt_write_row_middle(&own->stage, sink, i, offset, true);
            gt_write_row_ends(&own->stage, sink, i, 1, offset, 0);
        } else {
            gt_write_words(sink, path, offset, earlier, 4, GT_TEAM);
        }
    }
}

GT_BODY void gt_run_turns(const gt_thread_state *own, const gt_sink *sink, gt_path path,
                          uint64_t offset, uint32_t turns)
{
    uint32_t words[4 * GT_TURN_ROUNDS];
    GT_UNROLL
    for (uint32_t i = 0; i < GT_TURN_ROUNDS; ++i) {
        gt_make_round(own, i, words + 4 * i);
    }
    /* Without the stage, a team would need too many stores for the ends of its bytes. */
    if (path == GT_PATH_SHIFTED && sink->conversion.element_bytes == 1 &&
        gt_origin_bits(sink->job) % 4 != 0) {
        GT_NO_UNROLL
        for (; turns > 1; --turns, offset += GT_TURN_ROUNDS * GT_ROUND_BYTES) {
            gt_run_turn(own, sink, path, true, offset, words);
        }
    }
    GT_NO_UNROLL
    for (; turns > 1; --turns, offset += GT_TURN_ROUNDS * GT_ROUND_BYTES) {
        gt_run_turn(own, sink, path, false, offset, words);
    }
    GT_UNROLL
    for (uint32_t i = 0; i < GT_TURN_ROUNDS; ++i, offset += GT_ROUND_BYTES) {
        gt_emit(sink, path, offset, words + 4 * i, 4, GT_TEAM);
    }
}

GT_BODY uint32_t gt_thread_run(gt_thread_state *own, uint32_t substreams, const gt_sink *sink,
                               gt_path path, uint64_t offset, uint32_t rounds)
{
    (void)substreams;
    offset += 16 * own->member;
    if (rounds >= GT_TURN_ROUNDS) {
        gt_run_turns(own, sink, path, offset, rounds / GT_TURN_ROUNDS);
    }
    GT_NO_UNROLL
    for (uint32_t round = rounds - rounds % GT_TURN_ROUNDS; round < rounds; ++round) {
        uint32_t words[4];
        gt_make_round(own, 0, words);
        own->start = (own->start + GT_CHUNK_WORDS) % GT_RING_WORDS;
        gt_emit(sink, path, offset + round * GT_ROUND_BYTES, words, 4, GT_TEAM);
    }
    return rounds;
}

#include "random/loops/gpu_rounds.h"

#endif
