/* The work of one block of an adjacent difference, as GT_OWN(on_host) and GT_OWN(on_gpu). Included
 * once per operator, after the macros of <gridtune/define_adjacent_difference.h> and
 * GT_MOST_ITEMS. On a GPU tile_items, tile_load and tile_store are constants. */
#include <gridtune/kernel/tile_io.h>

typedef GT_TYPE GT_OWN(element);
#define GT_T GT_OWN(element)

/* In place, a block overwrites what the next one needs, so this runs first, a thread per block. */
GT_INLINE void GT_OWN(save_edge)(const gt_tile_job *job, uint32_t block, uint32_t block_size)
{
    const gt_tile tile = gt_tile_of(job, block, block_size);
    if (gt_has_edge(job, tile)) {
        ((GT_T *)job->edges)[block] = ((const GT_T *)job->in[0])[gt_edge_index(job, tile)];
    }
}

GT_INLINE void GT_OWN(save_edges)(const gt_tile_job *job, gt_place place, uint32_t start,
                                  uint32_t end)
{
    const uint32_t blocks = gt_block_count(job, place.block_size);
    for (uint32_t thread = start; thread < end; ++thread) {
        const uint32_t block = place.block * place.block_size + thread;
        if (block < blocks) {
            GT_OWN(save_edge)(job, block, place.block_size);
        }
    }
}

/* The element next to the tile, or NULL at the end of the buffer. */
GT_INLINE const GT_T *GT_OWN(edge)(const gt_tile_job *job, uint32_t block, gt_tile tile)
{
    if (!gt_has_edge(job, tile)) {
        return NULL;
    }
    return job->edges ? (const GT_T *)job->edges + block
                      : (const GT_T *)job->in[0] + gt_edge_index(job, tile);
}

/* Each loop moves away from what it has yet to read, which makes it right in place too. */
GT_INLINE void GT_OWN(sweep)(GT_T *out, const GT_T *in, size_t length, bool is_right)
{
    if (is_right) {
        for (size_t i = 0; i + 1 < length; ++i) {
            out[i] = GT_OPERATOR(in[i], in[i + 1]);
        }
    } else {
        for (size_t i = length - 1; i > 0; --i) {
            out[i] = GT_OPERATOR(in[i], in[i - 1]);
        }
    }
}

GT_INLINE void GT_OWN(on_host)(const gt_tile_job *job, gt_place place)
{
    const gt_tile tile = gt_tile_of(job, place.block, place.block_size);
    const GT_T *in = (const GT_T *)job->in[0] + tile.first;
    const GT_T *edge = GT_OWN(edge)(job, place.block, tile);
    GT_T *out = (GT_T *)job->out + tile.first;
    /* The compiler vectorises in place only if it can see that the buffers are one. */
    if (job->is_in_place) {
        GT_OWN(sweep)(out, out, tile.length, job->is_right);
    } else {
        GT_OWN(sweep)(out, in, tile.length, job->is_right);
    }
    const size_t end = job->is_right ? tile.length - 1 : 0;
    GT_T value = in[end];
    if (edge) {
        value = GT_OPERATOR(value, *edge);
    }
    out[end] = value;
}

#if GT_ON_GPU

GT_BODY void GT_OWN(any_tile)(const gt_tile_job *job, gt_place place)
{
    const gt_tile tile = gt_tile_of(job, place.block, place.block_size);
    const GT_T *in = (const GT_T *)job->in[0] + tile.first;
    const GT_T *edge = GT_OWN(edge)(job, place.block, tile);
    GT_NO_UNROLL
    for (uint32_t done = 0; done < tile.length; done += place.block_size) {
        const uint32_t step = done + place.thread;
        const uint32_t i = job->is_right ? step : tile.length - 1 - step;
        GT_T value;
        if (step < tile.length) {
            const GT_T *neighbour =
                step + 1 == tile.length ? edge : in + i + (job->is_right ? 1 : -1);
            value = in[i];
            if (neighbour) {
                value = GT_OPERATOR(value, *neighbour);
            }
        }
        gt_block_barrier();
        if (step < tile.length) {
            ((GT_T *)job->out)[tile.first + i] = value;
        }
    }
}

/* A run's neighbour is read from memory again: the cache has it, and no thread waits for another.
 */
GT_BODY void GT_OWN(whole_tile)(const gt_tile_job *job, gt_place place, gt_tile tile,
                                const GT_T *edge, uint32_t tile_items, uint32_t tile_load,
                                uint32_t tile_store, bool is_right, bool suits_vectors)
{
    const uint32_t run = gt_run_in_threads(tile_load, tile_items, sizeof(GT_T));
    const GT_T *in = (const GT_T *)job->in[0] + tile.first;
    const bool is_outermost = place.thread == (is_right ? place.block_size - 1 : 0);
    const uint32_t outermost_item = is_right ? tile_items - 1 : 0;
    GT_T items[GT_MOST_ITEMS];
    GT_T out[GT_MOST_ITEMS];
    GT_LOAD_TILE(items, in, place, sizeof(GT_T), suits_vectors);
    GT_UNROLL
    for (uint32_t item = 0; item < tile_items; ++item) {
        if (item % run == (is_right ? run - 1 : 0)) {
            const GT_T *own = in + gt_index_of(place, item, run);
            const GT_T *neighbour = is_right ? own + 1 : own - 1;
            if (item == outermost_item && is_outermost) {
                neighbour = edge ? edge : own;
            }
            out[item] = *neighbour;
        } else {
            out[item] = items[is_right ? item + 1 : item - 1];
        }
    }
    GT_UNROLL
    for (uint32_t item = 0; item < tile_items; ++item) {
        if (item == outermost_item && is_outermost && !edge) {
            continue;
        }
        out[item] = GT_OPERATOR(items[item], out[item]);
    }
    if (job->is_in_place) {
        gt_block_barrier();
    }
    GT_STORE_TILE((GT_T *)job->out + tile.first, out, place, sizeof(GT_T));
}

GT_BODY void GT_OWN(on_gpu)(const gt_tile_job *job, gt_place place, uint32_t tile_items,
                            uint32_t tile_load, uint32_t tile_store)
{
    const uint32_t length = place.block_size * tile_items;
    const gt_tile tile = {job->head + place.block * length, length};
    gt_take_turn();
    if (!gt_is_whole_tile(job, place.block, tile_items, tile_load, tile_store)) {
        GT_OWN(any_tile)(job, place);
        return;
    }
    const GT_T *edge = GT_OWN(edge)(job, place.block, tile);
    const bool suits_vectors =
        GT_SUITS_VECTORS((const GT_T *)job->in[0] + tile.first, sizeof(GT_T));
    if (suits_vectors && job->is_right) {
        GT_OWN(whole_tile)(job, place, tile, edge, tile_items, tile_load, tile_store, true, true);
    } else if (suits_vectors) {
        GT_OWN(whole_tile)(job, place, tile, edge, tile_items, tile_load, tile_store, false, true);
    } else if (job->is_right) {
        GT_OWN(whole_tile)(job, place, tile, edge, tile_items, tile_load, tile_store, true, false);
    } else {
        GT_OWN(whole_tile)(job, place, tile, edge, tile_items, tile_load, tile_store, false, false);
    }
}

#endif

#undef GT_T
