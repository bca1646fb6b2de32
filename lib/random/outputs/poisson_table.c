#include "random/outputs/poisson_table.h"

#include "random/outputs/poisson_kernel.h"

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
/* Buckets suit hardly any table with more entries. */
#define USUAL_BUCKETED_SIZE 192

/* As it is copied to the device. */
typedef struct image {
    union {
        uint32_t buckets[GT_POISSON_GUIDE_WORDS];
        gt_poisson_line lines[LINE_COUNT];
    } guide;
    uint32_t last_word[];
} image;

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

static size_t image_bytes(uint32_t entries)
{
    return sizeof(image) + sizeof(uint32_t) * entries;
}

static gt_status reserve(gt_poisson_store *store, const gt_backend *backend, size_t bytes)
{
    if (bytes <= store->capacity_bytes) {
        return GT_OK;
    }
    const size_t step = 16 << 10; /* so that a drifting lambda seldom allocates */
    void *memory = store->memory;
    store->memory = NULL;
    store->capacity_bytes = 0;
    if (memory) {
        GT_TRY(backend->release(memory));
    }
    GT_TRY(backend->allocate(bytes + step, &memory));
    store->memory = memory;
    store->capacity_bytes = bytes + step;
    return GT_OK;
}

/* A blank guide is lines that all give 0, with a window that spans the table. */
static gt_poisson unguided_table(const gt_poisson_outline *outline)
{
    gt_poisson table = {.first = outline->mode - outline->entries[GT_BELOW_MODE],
                        .size = outline->entries[GT_BELOW_MODE] + outline->entries[GT_ABOVE_MODE],
                        .window = 2};
    while (table.window < table.size) {
        table.window *= 2;
    }
    return table;
}

static void fill_thresholds(image *made, const gt_poisson_outline *outline, gt_poisson_tails *tails,
                            uint32_t size, uint32_t padded_size)
{
    gt_poisson_round(outline, tails, made->last_word);
    memset(made->last_word + size, 0xff, sizeof(uint32_t) * (padded_size - size));
}

static gt_status write_unguided(gt_poisson_store *store, const gt_backend *backend,
                                gt_poisson_job *job, gt_poisson_tails *tails, void *stream)
{
    const gt_poisson *table = &store->table;
    GT_TRY(reserve(store, backend, image_bytes(table->window)));
    image *made = store->memory;
#ifdef GT_HAVE_GPU
    if (backend->is_gpu) {
        job->guide = made->guide.buckets;
        job->last_word = made->last_word;
        job->window = table->window;
        return backend->launch_early(gt_poisson_kernel_gpu(), &store->code,
                                     gt_poisson_shape(&job->outline), job, stream);
    }
#endif
    (void)stream;
    memset(&made->guide, 0, sizeof made->guide);
    fill_thresholds(made, &job->outline, tails, table->size, table->window);
    return GT_OK;
}

static gt_status write_guided(gt_poisson_store *store, const gt_backend *backend,
                              const gt_poisson_outline *outline, gt_poisson_tails *tails,
                              void *stream)
{
    gt_poisson *table = &store->table;
    image *made = malloc(image_bytes(table->size + MAX_WINDOW));
    if (!made) {
        return GT_ERROR_OUT_OF_MEMORY;
    }
    fill_thresholds(made, outline, tails, table->size, table->size + MAX_WINDOW);
    table->last_word = made->last_word;
    table->window = 0;
    if (!fill_buckets(made, table)) {
        fill_lines(made, table);
    }
    const size_t bytes = image_bytes(table->size + table->window);
    gt_status status = reserve(store, backend, bytes);
    status = status != GT_OK ? status : backend->copy(store->memory, made, bytes, stream);
    free(made);
    return status;
}

/* Roughly what a call loses for want of a guide, on an H100 or on one core. */
static double search_ns(const gt_backend *backend, uint32_t size, uint64_t values)
{
    const double halvings = 32 - __builtin_clz(size);
    return halvings * (backend->is_gpu ? 100 + 0.001 * (double)values : 0.7 * (double)values);
}

static double guide_ns(const gt_backend *backend, uint32_t size)
{
    const double copy_ns = backend->is_gpu ? 5e3 : 0;
    const double lines_ns = fmin(40.0 * size, 1.3e5 + 2.5 * size);
    return copy_ns + (size <= USUAL_BUCKETED_SIZE ? 2e3 : lines_ns);
}

/* A guide is made once searching has cost as much. However many calls follow with this lambda, that
 * takes at most about twice the time of the better choice. */
static bool is_guide_due(gt_poisson_store *store, const gt_backend *backend, uint64_t values)
{
    const uint32_t rough_size = 2 + (uint32_t)(12.7 * sqrt(store->lambda));
    store->searched_ns += search_ns(backend, rough_size, values);
    return store->searched_ns >= guide_ns(backend, rough_size);
}

gt_status gt_poisson_load(gt_poisson_store *store, const gt_backend *backend, double lambda,
                          uint64_t values, void *stream)
{
    if (!store->is_loaded || store->lambda != lambda) {
        store->is_loaded = false;
        store->lambda = lambda;
        store->searched_ns = 0;
    } else if (store->has_guide) {
        return GT_OK;
    }
    const bool wants_guide = is_guide_due(store, backend, values);
    if (store->is_loaded && !wants_guide) {
        return GT_OK;
    }
    gt_poisson_job job;
    gt_poisson_tails *tails = gt_poisson_sum(lambda, backend->is_gpu && !wants_guide, &job.outline);
    if (!tails) {
        return GT_ERROR_OUT_OF_MEMORY;
    }
    store->table = unguided_table(&job.outline);
    store->has_guide = wants_guide;
    const gt_status status = store->has_guide
                                 ? write_guided(store, backend, &job.outline, tails, stream)
                                 : write_unguided(store, backend, &job, tails, stream);
    free(tails);
    store->is_loaded = status == GT_OK;
    store->table.guide = store->memory;
    store->table.last_word = store->is_loaded ? ((const image *)store->memory)->last_word : NULL;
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
