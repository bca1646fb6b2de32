/* The work of one block of a transform, as GT_OWN(on_host) and GT_OWN(on_gpu). Included once per
 * operator, after the macros of <gridtune/define_transform.h> and GT_MOST_ITEMS and
 * GT_WIDEST_BYTES. On a GPU tile_items, tile_load and tile_store are constants.
 */
#include <gridtune/kernel/tile_io.h>

#ifdef GT_SECOND_IN
#define GT_APPLY(first, second) GT_OPERATOR(first, second)
typedef GT_SECOND_IN GT_OWN(second_in);
#else
#define GT_APPLY(first, second) ((void)&(second), GT_OPERATOR(first))
typedef GT_IN GT_OWN(second_in);
#endif
typedef GT_IN GT_OWN(first_in);
typedef GT_OUT GT_OWN(output);

GT_INLINE void GT_OWN(each)(const gt_tile_job *job, gt_tile tile, uint32_t start, uint32_t step)
{
    GT_OWN(output) *out = (GT_OWN(output) *)job->out + tile.first;
    const GT_OWN(first_in) *first = (const GT_OWN(first_in) *)job->in[0] + tile.first;
    const GT_OWN(second_in) *second = (const GT_OWN(second_in) *)job->in[1] + tile.first;
    GT_NO_UNROLL
    for (size_t i = start; i < tile.length; i += step) {
        out[i] = GT_APPLY(first[i], second[i]);
    }
}

GT_INLINE void GT_OWN(on_host)(const gt_tile_job *job, gt_place place)
{
    GT_OWN(each)(job, gt_tile_of(job, place.block, place.block_size), 0, 1);
}

#if GT_ON_GPU

GT_BODY void GT_OWN(whole_tile)(GT_OWN(output) * out, const GT_OWN(first_in) * first,
                                const GT_OWN(second_in) * second, gt_place place,
                                uint32_t tile_items, uint32_t tile_load, uint32_t tile_store,
                                bool suits_vectors)
{
    GT_OWN(first_in) firsts[GT_MOST_ITEMS];
    GT_OWN(second_in) seconds[GT_MOST_ITEMS];
    GT_OWN(output) results[GT_MOST_ITEMS];
    GT_LOAD_TILE(firsts, first, place, GT_WIDEST_BYTES, suits_vectors);
#ifdef GT_SECOND_IN
    GT_LOAD_TILE(seconds, second, place, GT_WIDEST_BYTES, suits_vectors);
#else
    (void)second;
#endif
    GT_UNROLL
    for (uint32_t item = 0; item < tile_items; ++item) {
        results[item] = GT_APPLY(firsts[item], seconds[item]);
    }
    GT_STORE_TILE(out, results, place, GT_WIDEST_BYTES);
}

GT_BODY void GT_OWN(on_gpu)(const gt_tile_job *job, gt_place place, uint32_t tile_items,
                            uint32_t tile_load, uint32_t tile_store)
{
    gt_take_turn();
    if (!gt_is_whole_tile(job, place.block, tile_items, tile_load, tile_store)) {
        const gt_tile tile = gt_tile_of(job, place.block, place.block_size);
        GT_OWN(each)(job, tile, place.thread, place.block_size);
        return;
    }
    const uint32_t start = job->head + place.block * place.block_size * tile_items;
    GT_OWN(output) *out = (GT_OWN(output) *)job->out + start;
    const GT_OWN(first_in) *first = (const GT_OWN(first_in) *)job->in[0] + start;
    const GT_OWN(second_in) *second = (const GT_OWN(second_in) *)job->in[1] + start;
    if (GT_SUITS_VECTORS(first, GT_WIDEST_BYTES) && GT_SUITS_VECTORS(second, GT_WIDEST_BYTES)) {
        GT_OWN(whole_tile)(out, first, second, place, tile_items, tile_load, tile_store, true);
    } else {
        GT_OWN(whole_tile)(out, first, second, place, tile_items, tile_load, tile_store, false);
    }
}

#endif

#undef GT_APPLY
