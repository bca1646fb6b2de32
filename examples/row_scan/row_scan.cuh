/* A block takes a row, one tile after another. It needs the macros BLOCK_THREADS, ITEMS_PER_THREAD,
 * LOAD, STORE and SCAN. CUB has names like these too, so it must be read before they are defined.
 */
#include <cub/block/block_load.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>

__global__ __launch_bounds__(BLOCK_THREADS) void scan_rows(unsigned *out, const unsigned *in,
                                                           int columns)
{
    using load = cub::BlockLoad<unsigned, BLOCK_THREADS, ITEMS_PER_THREAD, LOAD>;
    using store = cub::BlockStore<unsigned, BLOCK_THREADS, ITEMS_PER_THREAD, STORE>;
    using scan = cub::BlockScan<unsigned, BLOCK_THREADS, SCAN>;
    __shared__ union {
        load::TempStorage loading;
        store::TempStorage storing;
        scan::TempStorage scanning;
    } shared;

    const long row = (long)blockIdx.x * columns;
    unsigned before = 0;
    for (int first = 0; first < columns; first += BLOCK_THREADS * ITEMS_PER_THREAD) {
        unsigned items[ITEMS_PER_THREAD];
        unsigned total = 0;
        load(shared.loading).Load(in + row + first, items, columns - first, 0U);
        __syncthreads();
        scan(shared.scanning).InclusiveSum(items, items, total);
        __syncthreads();
        for (unsigned &item : items) {
            item += before;
        }
        before += total;
        store(shared.storing).Store(out + row + first, items, columns - first);
        __syncthreads();
    }
}
