#include "random/outputs/poisson_table.h"

#include <gridtune/kernel/threads.h>

#include <stdlib.h>
#include <string.h>

#define LINE_COUNT (GT_POISSON_GUIDE_WORDS / 2)
#define BUCKET_WORDS (1U << GT_POISSON_BUCKET_BITS)
/* What a bucket gives when it holds several thresholds. */
#define UNDECIDED (GT_POISSON_GUIDE_WORDS - 1)
/* With more such buckets than this, searches cost more than lines do. */
#define MOST_UNDECIDED 6
#define MAX_WINDOW 64U

/* As it is copied to the device. */
typedef struct image {
    union {
        uint32_t buckets[GT_POISSON_GUIDE_WORDS];
        gt_poisson_line lines[LINE_COUNT];
    } guide;
    uint32_t last_word[];
} image;

/* Only + - * / decide the thresholds, so they are the same on every machine. Weights are relative
 * to the mode's, and reach to where they no longer count. */
static image *find_thresholds(double lambda, gt_poisson *table)
{
    const uint32_t mode = (uint32_t)lambda;
    const uint32_t reach = 32 + (uint32_t)(9 * sqrt(lambda));
    const uint32_t below = gt_min_u32(mode, reach);
    const uint32_t lowest = mode - below;
    const size_t count = (size_t)below + reach + 1;
    double *sums = malloc(sizeof(double) * (count + 1));
    image *made = malloc(sizeof(image) + sizeof(uint32_t) * (count + MAX_WINDOW));
    if (!sums || !made) {
        free(sums);
        free(made);
        return NULL;
    }
    sums[below] = 1;
    for (size_t i = below; i > 0; --i) {
        sums[i - 1] = sums[i] * ((double)(lowest + i) / lambda);
    }
    for (size_t i = below + 1; i < count; ++i) {
        sums[i] = sums[i - 1] * (lambda / (double)(lowest + i));
    }
    /* Each side is summed from its own end, so that no small weight is lost. */
    sums[count] = 0;
    for (size_t i = 1; i <= below; ++i) {
        sums[i] += sums[i - 1];
    }
    for (size_t i = count - 1; i > below; --i) {
        sums[i] += sums[i + 1];
    }
    const double scale = 0x1p32 / (sums[below] + sums[below + 1]);
    *table = (gt_poisson){.first = lowest};
    for (uint64_t i = 0, threshold = 0; threshold <= UINT32_MAX; ++i) {
        threshold = (uint64_t)((i < below ? sums[i] * scale : 0x1p32 - sums[i + 1] * scale) + 0.5);
        if (threshold == 0) {
            ++table->first;
        } else {
            made->last_word[table->size++] = (uint32_t)(threshold - 1);
        }
    }
    memset(made->last_word + table->size, 0xff, sizeof(uint32_t) * MAX_WINDOW);
    free(sums);
    return made;
}

/* Returns whether buckets suit this table. */
static bool fill_buckets(image *made, const gt_poisson *table)
{
    const uint32_t *last_word = made->last_word;
    uint32_t undecided = 0;
    uint32_t index = 0;
    if (table->first + table->size > UNDECIDED) {
        return false;
    }
    for (uint32_t bucket = 0; bucket < GT_POISSON_GUIDE_WORDS; ++bucket) {
        const uint32_t low = bucket * BUCKET_WORDS;
        const uint32_t high = low + (BUCKET_WORDS - 1);
        while (last_word[index] < low) {
            ++index;
        }
        const bool is_decided = last_word[index + 1] >= high;
        const uint32_t carry = high - gt_min_u32(last_word[index], high);
        made->guide.buckets[bucket] = (is_decided ? (table->first + index) * BUCKET_WORDS + carry
                                                  : UNDECIDED * BUCKET_WORDS) -
                                      low;
        undecided += !is_decided;
    }
    return undecided <= MOST_UNDECIDED;
}

/* A word's index, plus how far the word is through those with that index. */
static double fractional_index(const gt_poisson *table, uint32_t word)
{
    const uint32_t index = gt_poisson_search(table->last_word, table->size, word);
    const double before = index > 0 ? table->last_word[index - 1] : -1.0;
    return index + (word - before) / (table->last_word[index] - before);
}

/* How far a line's estimates lie above and below the true index, over the words from low to high.
 * Both are monotonic, so only the ends of each index's words matter. */
GT_INLINE void measure_line(const gt_poisson *table, gt_poisson_line line, uint32_t low,
                            uint32_t high, int32_t *above, int32_t *below)
{
    *above = *below = INT32_MIN;
    uint32_t index = gt_poisson_search(table->last_word, table->size, low);
    for (uint64_t from = low; from <= high; ++index) {
        const uint32_t to = gt_min_u32(table->last_word[index], high);
        if (to >= from) {
            const int32_t over = (int32_t)(gt_poisson_estimate(line, to) - index);
            const int32_t under = (int32_t)(index - gt_poisson_estimate(line, (uint32_t)from));
            *above = over > *above ? over : *above;
            *below = under > *below ? under : *below;
            from = (uint64_t)to + 1;
        }
    }
}

/* The least distance from an end that rounds to at least this float. */
static uint32_t least_distance(float rounded)
{
    return (uint32_t)rounded - (uint32_t)((rounded - nextafterf(rounded, 0)) / 2);
}

/* Fits the chord over the words from low to high, and lowers it until it never overestimates.
 * Gives by how much it can underestimate, or MAX_WINDOW if it is of no use. */
GT_INLINE uint32_t fit_line(const gt_poisson *table, uint32_t low, uint32_t high,
                            gt_poisson_line *line)
{
    const double x = gt_poisson_distance(low);
    const double y = fractional_index(table, low);
    const double run = gt_poisson_distance(high) - x;
    const double slope = run != 0 ? (fractional_index(table, high) - y) / run : 0;
    *line = (gt_poisson_line){(float)slope, (float)(y - 1 - slope * x)};
    int32_t above = 0;
    int32_t below = 0;
    measure_line(table, *line, low, high, &above, &below);
    while (above > 0) {
        line->intercept -= (float)above - 0.75F;
        measure_line(table, *line, low, high, &above, &below);
    }
    if ((int32_t)gt_poisson_estimate(*line, low) < 0) {
        return MAX_WINDOW;
    }
    return below > 0 ? (uint32_t)below : 0;
}

GT_HOST_VECTOR static void fill_lines(image *made, gt_poisson *table)
{
    const gt_poisson_line useless = {0, (float)table->size};
    const uint32_t first_bits = gt_bits_of_f32(GT_POISSON_LINES_FROM);
    table->window = 2;
    for (uint32_t i = 0; i < LINE_COUNT; ++i) {
        made->guide.lines[i] = useless;
    }
    /* The first line at each end also takes every nearer word, so it stays useless. The last
     * starts at 2^31. */
    for (uint32_t i = 1; i <= 15 * 32; ++i) {
        const uint32_t near = least_distance(gt_f32_of_bits(first_bits + (i << 18)));
        const uint32_t far = least_distance(gt_f32_of_bits(first_bits + ((i + 1) << 18))) - 1;
        const uint32_t ranges[2][2] = {{near, gt_min_u32(far, INT32_MAX)},
                                       {-gt_min_u32(far, 1U << 31), -near}};
        for (size_t end = 0; end < 2; ++end) {
            gt_poisson_line line;
            const uint32_t shortfall = fit_line(table, ranges[end][0], ranges[end][1], &line);
            if (shortfall < MAX_WINDOW) {
                made->guide.lines[gt_poisson_line_index(ranges[end][0])] = line;
                while (table->window <= shortfall) {
                    table->window *= 2;
                }
            }
        }
    }
}

static gt_status upload(gt_poisson_store *store, const gt_backend *backend, const image *made,
                        size_t bytes, void *stream)
{
    if (bytes > store->capacity_bytes) {
        const size_t step = 16 << 10; /* so that a drifting lambda seldom allocates */
        void *outgrown = store->memory;
        *store = (gt_poisson_store){0};
        if (outgrown) {
            GT_TRY(backend->release(outgrown));
        }
        void *memory = NULL;
        GT_TRY(backend->allocate(bytes + step, &memory));
        *store = (gt_poisson_store){.memory = memory, .capacity_bytes = bytes + step};
    }
    return backend->copy(store->memory, made, bytes, stream);
}

gt_status gt_poisson_load(gt_poisson_store *store, const gt_backend *backend, double lambda,
                          uint64_t values, void *stream)
{
    (void)values;
    if (store->is_loaded && store->lambda == lambda) {
        return GT_OK;
    }
    gt_poisson table;
    image *made = find_thresholds(lambda, &table);
    if (!made) {
        return GT_ERROR_OUT_OF_MEMORY;
    }
    table.last_word = made->last_word;
    if (!fill_buckets(made, &table)) {
        fill_lines(made, &table);
    }
    const gt_status status =
        upload(store, backend, made, sizeof(image) + sizeof(uint32_t) * (table.size + table.window),
               stream);
    free(made);
    store->is_loaded = status == GT_OK;
    if (store->is_loaded) {
        table.guide = store->memory;
        table.last_word = ((const image *)store->memory)->last_word;
        store->lambda = lambda;
        store->table = table;
    }
    return status;
}

gt_status gt_poisson_create(gt_poisson *table, int device, double lambda)
{
    gt_poisson_store store = {0};
    gt_scope scope;
    if (!table) {
        return GT_ERROR_ARGUMENT;
    }
    *table = (gt_poisson){0};
    if (!gt_is_lambda(lambda)) {
        return GT_ERROR_DISTRIBUTION;
    }
    GT_TRY(gt_scope_enter(&scope, device));
    gt_status status = scope.backend->refuse_capture(NULL);
    status =
        status != GT_OK ? status : gt_poisson_load(&store, scope.backend, lambda, UINT64_MAX, NULL);
    status = status != GT_OK ? status : scope.backend->wait_stream(NULL);
    if (status == GT_OK) {
        *table = store.table;
        table->device = device;
    } else if (store.memory) {
        scope.backend->release(store.memory);
    }
    return gt_scope_leave(&scope, status);
}

gt_status gt_poisson_destroy(gt_poisson *table)
{
    if (!table || !table->guide) {
        return GT_OK;
    }
    const gt_status status = gt_free(table->device, (void *)table->guide);
    *table = (gt_poisson){0};
    return status;
}
