/* Loads and stores a whole tile on a GPU, for any element type. Everything but the addresses and
 * the block size is a constant once these functions are inlined, so the items stay in registers.
 * nvcc loses sight of constants that are passed in a structure, hence the long lists of parameters.
 *
 * A thread holds its items in runs of consecutive elements. Consecutive threads have consecutive
 * runs, so the length of a run says where every item is. */
#ifndef GRIDTUNE_KERNEL_TILE_IO_H
#define GRIDTUNE_KERNEL_TILE_IO_H

#include <gridtune/kernel/memory.h>
#include <gridtune/kernel/tile.h>
#include <gridtune/kernel/turn.h>

#if GT_ON_GPU

#define GT_VECTOR_BYTES 16U

/* NVRTC has only the plain name, and the other compilers need no header for this one. */
#ifdef __CUDACC__
#define GT_MEMCPY memcpy
#else
#define GT_MEMCPY __builtin_memcpy
#endif

/* The widest access that divides `bytes`. */
GT_INLINE uint32_t gt_access_bytes(uint32_t bytes)
{
    return gt_min_u32(bytes & (0U - bytes), GT_VECTOR_BYTES);
}

/* `widest_bytes` is the largest element among the kernel's buffers, so that their runs agree. */
GT_INLINE uint32_t gt_run_in_memory(uint32_t method, uint32_t count, uint32_t widest_bytes)
{
    if (method == GT_VECTORISED && gt_access_bytes(widest_bytes) == widest_bytes) {
        return gt_min_u32(gt_access_bytes(count), GT_VECTOR_BYTES / widest_bytes);
    }
    return method == GT_DIRECT ? count : 1;
}

GT_INLINE uint32_t gt_run_in_threads(uint32_t method, uint32_t count, uint32_t widest_bytes)
{
    return method == GT_TRANSPOSED ? count : gt_run_in_memory(method, count, widest_bytes);
}

/* Where in its tile a thread's item is. */
GT_INLINE uint32_t gt_index_of(gt_place place, uint32_t item, uint32_t run)
{
    return (item / run * place.block_size + place.thread) * run + item % run;
}

/* Whether the method has vectors, and they fit a tile at this address. */
GT_INLINE bool gt_suits_vectors(const void *tile, uint32_t method, uint32_t count, uint32_t bytes,
                                uint32_t widest_bytes)
{
    const uint32_t run = gt_run_in_memory(method, count, widest_bytes);
    return method == GT_VECTORISED && (uintptr_t)tile % gt_access_bytes(run * bytes) == 0;
}

GT_BODY void gt_load_bytes(void *items, const void *memory, uint32_t bytes, uint32_t access_bytes)
{
    GT_UNROLL
    for (uint32_t access = 0; access < bytes / access_bytes; ++access) {
        const uint32_t at = access * access_bytes;
        const unsigned char *from = (const unsigned char *)memory + at;
        uint32_t words[4];
        if (access_bytes == 1) {
            words[0] = *from;
        } else if (access_bytes == 2) {
            words[0] = *(const uint16_t *)from;
        } else {
            gt_load_words(words, from, access_bytes / 4);
        }
        GT_MEMCPY((unsigned char *)items + at, words, access_bytes);
    }
}

GT_BODY void gt_save_bytes(void *memory, const void *items, uint32_t bytes, uint32_t access_bytes)
{
    GT_UNROLL
    for (uint32_t access = 0; access < bytes / access_bytes; ++access) {
        const uint32_t at = access * access_bytes;
        uint32_t words[4] = {0};
        GT_MEMCPY(words, (const unsigned char *)items + at, access_bytes);
        if (access_bytes < 4) {
            gt_save_part((unsigned char *)memory + at, words[0], access_bytes);
        } else {
            gt_save_words((unsigned char *)memory + at, words, access_bytes / 4);
        }
    }
}

/* A gap after every 32 words or elements spreads the threads' runs over the banks. */
GT_BODY unsigned char *gt_shared_slot(gt_place place, uint32_t index, uint32_t bytes)
{
    const uint32_t gap = bytes < 4 ? 4 / bytes : 1;
    return place.shared + (index + index / (32 * gap) * gap) * bytes;
}

/* Deals the block's items out again, in runs of another length. */
GT_BODY void gt_exchange(void *items, gt_place place, uint32_t count, uint32_t bytes,
                         uint32_t alignment, uint32_t from_run, uint32_t to_run)
{
    if (from_run == to_run) {
        return;
    }
    GT_UNROLL
    for (uint32_t item = 0; item < count; ++item) {
        gt_save_bytes(gt_shared_slot(place, gt_index_of(place, item, from_run), bytes),
                      (unsigned char *)items + item * bytes, bytes, gt_access_bytes(alignment));
    }
    gt_block_barrier();
    GT_UNROLL
    for (uint32_t item = 0; item < count; ++item) {
        gt_load_bytes((unsigned char *)items + item * bytes,
                      gt_shared_slot(place, gt_index_of(place, item, to_run), bytes), bytes,
                      gt_access_bytes(alignment));
    }
    gt_block_barrier();
}

/* Leaves `count` items in runs of gt_run_in_threads. */
GT_BODY void gt_load_tile(void *items, const void *tile, gt_place place, uint32_t method,
                          uint32_t count, uint32_t bytes, uint32_t alignment, uint32_t widest_bytes,
                          bool suits_vectors)
{
    const uint32_t run = gt_run_in_memory(method, count, widest_bytes);
    GT_UNROLL
    for (uint32_t item = 0; item < count; item += run) {
        gt_load_bytes((unsigned char *)items + item * bytes,
                      (const unsigned char *)tile + gt_index_of(place, item, run) * bytes,
                      run * bytes, gt_access_bytes(suits_vectors ? run * bytes : alignment));
    }
    gt_exchange(items, place, count, bytes, alignment, run,
                gt_run_in_threads(method, count, widest_bytes));
}

GT_BODY void gt_save_runs(void *tile, const void *items, gt_place place, uint32_t count,
                          uint32_t bytes, uint32_t run, uint32_t access_bytes)
{
    GT_UNROLL
    for (uint32_t item = 0; item < count; item += run) {
        gt_save_bytes((unsigned char *)tile + gt_index_of(place, item, run) * bytes,
                      (const unsigned char *)items + item * bytes, run * bytes, access_bytes);
    }
}

/* Takes the items as gt_load_tile leaves them after the method `load`. */
GT_BODY void gt_store_tile(void *tile, void *items, gt_place place, uint32_t load, uint32_t method,
                           uint32_t count, uint32_t bytes, uint32_t alignment,
                           uint32_t widest_bytes)
{
    const uint32_t run = gt_run_in_memory(method, count, widest_bytes);
    gt_exchange(items, place, count, bytes, alignment, gt_run_in_threads(load, count, widest_bytes),
                run);
    if (gt_suits_vectors(tile, method, count, bytes, widest_bytes)) {
        gt_save_runs(tile, items, place, count, bytes, run, gt_access_bytes(run * bytes));
    } else {
        gt_save_runs(tile, items, place, count, bytes, run, gt_access_bytes(alignment));
    }
}

/* The same for typed pointers, where the constants tile_items, tile_load and tile_store are in
 * scope. */
#define GT_SUITS_VECTORS(tile, widest_bytes) \
    gt_suits_vectors(tile, tile_load, tile_items, sizeof *(tile), widest_bytes)
#define GT_LOAD_TILE(values, tile, place, widest_bytes, suits_vectors)                             \
    gt_load_tile(values, tile, place, tile_load, tile_items, sizeof *(tile), __alignof__(*(tile)), \
                 widest_bytes, suits_vectors)
#define GT_STORE_TILE(tile, values, place, widest_bytes)                                  \
    gt_store_tile(tile, values, place, tile_load, tile_store, tile_items, sizeof *(tile), \
                  __alignof__(*(tile)), widest_bytes)

#endif

#endif
