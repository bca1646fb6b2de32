/* How transform and adjacent difference share a buffer out among blocks. */
#ifndef GRIDTUNE_KERNEL_TILE_H
#define GRIDTUNE_KERNEL_TILE_H

#include <gridtune/kernel/bits.h>
#include <gridtune/kernel/threads.h>

/* How a block moves its tile between memory and its threads. The manifests list them in this order.
 */
#define GT_DIRECT 0     /* each thread takes consecutive elements, one at a time */
#define GT_STRIPED 1    /* consecutive threads take consecutive elements */
#define GT_VECTORISED 2 /* consecutive threads take consecutive runs of up to 16 bytes */
#define GT_TRANSPOSED 3 /* striped in memory and direct in the threads, through shared memory */

/* The largest block of a tuned kernel. Transposing needs more registers than 1,024 threads have. */
#define GT_TUNED_BLOCK_BOUND(load, store) \
    ((load) == GT_TRANSPOSED || (store) == GT_TRANSPOSED ? 512 : 1024)

/* The parameters that are compiled into a kernel. */
typedef struct gt_tiling {
    uint32_t items; /* per thread */
    uint32_t load;
    uint32_t store;
} gt_tiling;

/* One launch. Its elements are a head, which ends where the output becomes aligned, whole tiles,
 * and a rest. The blocks take the whole tiles first, then the head, then the rest in short tiles.
 */
typedef struct gt_tile_job {
    void *out;
    const void *in[2];
    void *edges; /* in place: for each block, a copy of the element next to its tile */
    uint32_t count;
    uint32_t head;
    uint32_t whole_tiles;
    uint32_t short_length;
    gt_tiling tiling;
    bool is_right;
    bool is_in_place;
    bool continues; /* the buffer goes on past this launch, on the side of the neighbours */
} gt_tile_job;

typedef struct gt_tile {
    uint32_t first;
    uint32_t length;
} gt_tile;

GT_INLINE gt_tile gt_tile_of(const gt_tile_job *job, uint32_t block, uint32_t block_size)
{
    const uint32_t whole_length = block_size * job->tiling.items;
    gt_tile tile = {job->head + block * whole_length, whole_length};
    const uint32_t first_short = job->whole_tiles + (job->head > 0);
    if (block == job->whole_tiles && job->head > 0) {
        tile.first = 0;
        tile.length = job->head;
    } else if (block >= first_short) {
        tile.first =
            job->head + job->whole_tiles * whole_length + (block - first_short) * job->short_length;
        tile.length = gt_min_u32(job->short_length, job->count - tile.first);
    }
    return tile;
}

GT_INLINE uint32_t gt_block_count(const gt_tile_job *job, uint32_t block_size)
{
    const uint32_t rest =
        job->count - job->head - job->whole_tiles * block_size * job->tiling.items;
    return job->whole_tiles + (job->head > 0) + (rest + job->short_length - 1) / job->short_length;
}

/* Whether a block can run the unrolled code. If a caller's own configuration differs between the
 * compiler's passes, a kernel has another tiling than its job, and is then slower but right. */
GT_INLINE bool gt_is_whole_tile(const gt_tile_job *job, uint32_t block, uint32_t items,
                                uint32_t load, uint32_t store)
{
    return block < job->whole_tiles && job->tiling.items == items && job->tiling.load == load &&
           job->tiling.store == store;
}

/* Whether there is an element next to the tile, on the side of the neighbours. */
GT_INLINE bool gt_has_edge(const gt_tile_job *job, gt_tile tile)
{
    return job->continues ||
           (job->is_right ? tile.first + tile.length < job->count : tile.first > 0);
}

GT_INLINE int64_t gt_edge_index(const gt_tile_job *job, gt_tile tile)
{
    return job->is_right ? (int64_t)tile.first + tile.length : (int64_t)tile.first - 1;
}

/* The instantiating headers name their helpers after the caller's function. */
#define GT_PASTE_EXPANDED(a, b) a##b
#define GT_PASTE(a, b) GT_PASTE_EXPANDED(a, b)
#define GT_OWN(suffix) GT_PASTE(GT_FUNCTION, _##suffix)

/* Unlike GT_KERNEL, this is host code under every compiler. */
#define GT_HOST_KERNEL(name, statement)                                   \
    GT_HOST_VECTOR static void name(const void *argument, gt_place place) \
    {                                                                     \
        const gt_tile_job *job = (const gt_tile_job *)argument;           \
        statement;                                                        \
    }

#define GT_BUFFER(pointer, type)                   \
    {                                              \
        (pointer), sizeof(type), __alignof__(type) \
    }

#define GT_LARGER(a, b) ((a) + ((b) > (a)) * ((b) - (a)))

#endif
