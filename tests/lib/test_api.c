/* Arguments, configurations, memory and threads. */
#include "random/generator.h"
#include "support.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* The linker sends the host backend's allocations here. */
static size_t allocated_bytes;
static bool allocations_fail;

int __real_posix_memalign(void **memory, size_t alignment, size_t bytes);
int __wrap_posix_memalign(void **memory, size_t alignment, size_t bytes)
{
    __atomic_add_fetch(&allocated_bytes, bytes, __ATOMIC_RELAXED);
    return allocations_fail ? ENOMEM : __real_posix_memalign(memory, alignment, bytes);
}

static void bad_arguments_are_refused_and_move_nothing(void **state)
{
    (void)state;
    gt_generator *generator = NULL;
    assert_int_equal(gt_create(NULL, GT_XORWOW, test_device()), GT_ERROR_ARGUMENT);
    assert_int_equal(gt_create(&generator, GT_ENGINE_COUNT, test_device()), GT_ERROR_ARGUMENT);
    assert_int_equal(gt_create(&generator, GT_XORWOW, -2), GT_ERROR_NO_DEVICE);
    assert_ok(gt_destroy(generator));

    generator = new_generator(GT_PHILOX4_32_10, 0, 0);
    const guarded buffer = new_guarded(0, 0);
    void *out = buffer.data;
    assert_int_equal(gt_generate_uniform_u32(NULL, out, 1), GT_ERROR_ARGUMENT);
    assert_int_equal(gt_generate_uniform_u32(generator, NULL, 1), GT_ERROR_ARGUMENT);
    assert_int_equal(gt_generate_uniform_u32(generator, out, SIZE_MAX / 4 + 2), GT_ERROR_ARGUMENT);
    assert_int_equal(gt_generate(generator, GT_OUTPUT_COUNT, out, 1, NULL), GT_ERROR_ARGUMENT);
    assert_int_equal(gt_generate(generator, GT_UNIFORM_F64, buffer.data + 4, 1, NULL),
                     GT_ERROR_ALIGNMENT);
    assert_ok(gt_generate_uniform_u32(generator, NULL, 0));
    const gt_distribution bad[] = {{NAN, 1, NAN},
                                   {INFINITY, 1, INFINITY},
                                   {0, NAN, -1},
                                   {0, INFINITY, 1.0000001e9},
                                   {0, -1, -1e-300}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; ++i) {
        for (gt_output output = GT_NORMAL_F16; output <= GT_POISSON_U32; ++output) {
            assert_int_equal(gt_generate(generator, output, out, 1, &bad[i]),
                             GT_ERROR_DISTRIBUTION);
        }
    }
    assert_int_equal(gt_generate(generator, GT_NORMAL_F32, out, 1, &(gt_distribution){1e39, 1, 0}),
                     GT_ERROR_DISTRIBUTION);
    free(collect(buffer));

    uint32_t *first = generated(generator, GT_UNIFORM_U32, 1, NULL);
    assert_int_equal(*first, 0x6627e8d5); /* Random123's answer for key 0 and counter 0 */
    free(first);
    assert_ok(gt_destroy(generator));
}

static void each_typed_call_writes_its_own_output(void **state)
{
    (void)state;
    const gt_distribution distribution = {2, 3, 4};
    gt_generator *typed = new_generator(GT_PHILOX4_32_10, 1, 0);
    gt_generator *untyped = new_generator(GT_PHILOX4_32_10, 1, 0);
    const guarded buffer = new_guarded(16 * GT_OUTPUT_COUNT, 0);
    gt_group *out = (gt_group *)buffer.data;
    assert_ok(gt_generate_uniform_u8(typed, (void *)out++, 16));
    assert_ok(gt_generate_uniform_u16(typed, (void *)out++, 8));
    assert_ok(gt_generate_uniform_u32(typed, (void *)out++, 4));
    assert_ok(gt_generate_uniform_u64(typed, (void *)out++, 2));
    assert_ok(gt_generate_uniform_f16(typed, (void *)out++, 8));
    assert_ok(gt_generate_uniform_f32(typed, (void *)out++, 4));
    assert_ok(gt_generate_uniform_f64(typed, (void *)out++, 2));
    assert_ok(gt_generate_normal_f16(typed, (void *)out++, 8, 2, 3));
    assert_ok(gt_generate_normal_f32(typed, (void *)out++, 4, 2, 3));
    assert_ok(gt_generate_normal_f64(typed, (void *)out++, 2, 2, 3));
    assert_ok(gt_generate_log_normal_f16(typed, (void *)out++, 8, 2, 3));
    assert_ok(gt_generate_log_normal_f32(typed, (void *)out++, 4, 2, 3));
    assert_ok(gt_generate_log_normal_f64(typed, (void *)out++, 2, 2, 3));
    assert_ok(gt_generate_poisson_u32(typed, (void *)out, 4, 4));
    gt_group *actual = collect(buffer);
    FOR_OUTPUTS (output) {
        void *expected =
            generated(untyped, output, 16 / gt_output_element_bytes(output), &distribution);
        assert_same_bytes(actual + output, expected, 16, GT_PHILOX4_32_10, output);
        free(expected);
    }
    free(actual);
    assert_ok(gt_destroy(typed));
    assert_ok(gt_destroy(untyped));
}

static void an_override_is_checked_reported_and_removable(void **state)
{
    (void)state;
    const gt_config bad[] = {{0, 1, false, 0},
                             {96, 1, false, 0},
                             {2048, 1, false, 0},
                             {64, 0, false, 0},
                             {64, 1, false, 3}};
    gt_generator *generator = new_generator(GT_PHILOX4_32_10, 0, 0);
    gt_device_info info;
    gt_launch launch;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; ++i) {
        assert_int_equal(gt_set_config(generator, &bad[i]), GT_ERROR_CONFIG);
    }
    assert_ok(gt_device_query(test_device(), &info));
    assert_ok(
        gt_set_config(generator, &(gt_config){.block_size = 128, .grid_size = 3, .per_cu = true}));
    assert_ok(gt_get_launch(generator, GT_UNIFORM_U8, 1 << 30, &launch));
    assert_int_equal(launch.source, GT_CONFIG_OVERRIDE);
    assert_int_equal(launch.size_class, GT_SIZE_LARGE);
    assert_int_equal(launch.blocks, 3 * info.compute_units);
    assert_ok(gt_get_launch(generator, GT_UNIFORM_U8, 16 * 129, &launch));
    assert_int_equal(launch.size_class, GT_SIZE_SMALL);
    assert_int_equal(launch.blocks, 2);
    assert_ok(gt_set_config(generator, NULL));
    assert_ok(gt_get_launch(generator, GT_UNIFORM_U8, 1 << 20, &launch));
    assert_int_not_equal(launch.source, GT_CONFIG_OVERRIDE);
    assert_int_equal(launch.size_class, GT_SIZE_MEDIUM);
    assert_ok(gt_destroy(generator));
}

static gt_generator *posing_as(gt_engine engine, const char *arch, const char *model,
                               uint32_t units, const gt_selector_row *table)
{
    gt_generator *generator = NULL;
    assert_ok(gt_create(&generator, engine, GT_DEVICE_HOST));
    (void)snprintf(generator->info.arch, sizeof generator->info.arch, "%s", arch);
    (void)snprintf(generator->info.name, sizeof generator->info.name, "%s", model ? model : "");
    generator->info.compute_units = units ? units : 1;
    gt_find_tuned(generator, table);
    return generator;
}

static gt_launch launch_for(gt_generator *generator, gt_output output, uint64_t bytes)
{
    gt_launch launch;
    assert_ok(gt_get_launch(generator, output, bytes / gt_output_element_bytes(output), &launch));
    return launch;
}

static void the_query_reports_every_row_of_the_rendered_headers(void **state)
{
    (void)state;
    FOR_ENGINES (engine) {
        const gt_selector_row *table = gt_selector_of(engine);
        for (const gt_selector_row *row = table; row->arch; ++row) {
            gt_generator *generator =
                posing_as(engine, row->arch, row->model, row->compute_units, table);
            const uint64_t ends[] = {row->from_bytes,
                                     row->below_bytes ? row->below_bytes - 8 : (uint64_t)1 << 40};
            for (size_t end = 0; end < 2; ++end) {
                const gt_launch launch = launch_for(generator, row->output, ends[end]);
                assert_int_equal(launch.source, GT_CONFIG_TUNED);
                assert_int_equal(launch.config.block_size, row->config.block_size);
                assert_int_equal(launch.config.grid_size, row->config.grid_size);
            }
            assert_ok(gt_destroy(generator));
        }
    }
}

static void a_call_takes_its_models_row_for_its_size_or_else_its_architectures(void **state)
{
    (void)state;
    static const gt_selector_row table[] = {
        {"a", GT_UNIFORM_U8, GT_SIZE_SMALL, {.block_size = 64, .grid_size = 1}, 0, 0, NULL, 0},
        {"a", GT_UNIFORM_U8, GT_SIZE_SMALL, {.block_size = 64, .grid_size = 2}, 100, 200, "m", 38},
        {.config = {.block_size = 64, .grid_size = 3}}};
    static const struct {
        const char *arch, *model;
        uint64_t bytes;
        uint32_t units, grid_size;
    } calls[] = {{"a", "m", 100, 38, 2}, {"a", "m", 199, 38, 2},    {"a", "m", 99, 38, 1},
                 {"a", "m", 200, 38, 1}, {"a", "m", 100, 304, 1},   {"a", "n", 100, 38, 1},
                 {"b", "m", 100, 38, 3}, {"a", "m", 1 << 20, 38, 3}};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; ++i) {
        gt_generator *generator =
            posing_as(GT_PHILOX4_32_10, calls[i].arch, calls[i].model, calls[i].units, table);
        assert_int_equal(launch_for(generator, GT_UNIFORM_U8, calls[i].bytes).config.grid_size,
                         calls[i].grid_size);
        assert_ok(gt_destroy(generator));
    }
}

static void a_tuned_configuration_that_cannot_launch_gives_way_to_the_default(void **state)
{
    (void)state;
    gt_selector_row row = {.config = {.block_size = 128, .grid_size = 7}};
    gt_generator *generator = new_generator(GT_XORWOW, 0, 0);
    generator->tuned[GT_NORMAL_F32][0] = &row;
    assert_int_equal(launch_for(generator, GT_NORMAL_F32, 400).source, GT_CONFIG_TUNED);
    row.config.block_size = 4096;
    assert_int_equal(launch_for(generator, GT_NORMAL_F32, 400).source, GT_CONFIG_DEFAULT);
    free(generated(generator, GT_NORMAL_F32, 100, NULL));
    assert_ok(gt_destroy(generator));
}

static void running_out_of_memory_is_a_status(void **state)
{
    (void)state;
    gt_generator *generator = NULL;
    gt_poisson table;
    uint32_t value = 0;
    allocations_fail = true;
    assert_int_equal(gt_create(&generator, GT_XORWOW, GT_DEVICE_HOST), GT_ERROR_OUT_OF_MEMORY);
    assert_null(generator);
    assert_int_equal(gt_poisson_create(&table, GT_DEVICE_HOST, 10), GT_ERROR_OUT_OF_MEMORY);
    assert_ok(gt_create(&generator, GT_PHILOX4_32_10, GT_DEVICE_HOST));
    assert_int_equal(gt_generate_poisson_u32(generator, &value, 1, 1), GT_ERROR_OUT_OF_MEMORY);
    allocations_fail = false;
    /* The stream's first word, 0x6627e8d5, is 0.399 of the range: between 1/e and 2/e. */
    assert_ok(gt_generate_poisson_u32(generator, &value, 1, 1));
    assert_int_equal(value, 1);
    assert_ok(gt_destroy(generator));
}

static void a_generator_takes_at_most_8_mib_and_reseeding_no_more(void **state)
{
    (void)state;
    FOR_ENGINES (engine) {
        gt_generator *generator = NULL;
        uint32_t value = 0;
        allocated_bytes = 0;
        assert_ok(gt_create(&generator, engine, GT_DEVICE_HOST));
        assert_ok(gt_generate_poisson_u32(generator, &value, 1, GT_MAX_LAMBDA));
        assert_in_range(allocated_bytes, 1, 8 << 20);
        allocated_bytes = 0;
        assert_ok(gt_set_seed(generator, 5));
        assert_ok(gt_generate_poisson_u32(generator, &value, 1, 3));
        assert_int_equal(allocated_bytes, 0);
        assert_ok(gt_destroy(generator));
    }
}

enum { CALLS = 20, CALL_WORDS = 30001 };

typedef struct worker {
    gt_generator *generator;
    guarded buffer;
    gt_status status;
} worker;

static void *make_calls(void *argument)
{
    worker *own = argument;
    for (size_t i = 0; i < CALLS && own->status == GT_OK; ++i) {
        own->status = gt_generate_poisson_u32(
            own->generator, (uint32_t *)own->buffer.data + i * CALL_WORDS, CALL_WORDS, 20);
    }
    return NULL;
}

static void two_generators_on_two_threads_do_not_interfere(void **state)
{
    (void)state;
    FOR_ENGINES (engine) {
        gt_generator *alone = fresh_generator(engine);
        void *expected =
            generated(alone, GT_POISSON_U32, CALLS * CALL_WORDS, &(gt_distribution){.lambda = 20});
        worker workers[2];
        pthread_t threads[2];
        for (size_t i = 0; i < 2; ++i) {
            workers[i] =
                (worker){fresh_generator(engine), new_guarded(4 * CALLS * CALL_WORDS, 0), GT_OK};
            assert_int_equal(pthread_create(&threads[i], NULL, make_calls, &workers[i]), 0);
        }
        for (size_t i = 0; i < 2; ++i) {
            assert_int_equal(pthread_join(threads[i], NULL), 0);
            assert_ok(workers[i].status);
            assert_ok(gt_destroy(workers[i].generator)); /* on a GPU its work may still be queued */
            void *actual = collect(workers[i].buffer);
            assert_same_bytes(actual, expected, 4 * CALLS * CALL_WORDS, engine, GT_POISSON_U32);
            free(actual);
        }
        free(expected);
        assert_ok(gt_destroy(alone));
    }
}

static gt_generator *kept_until_exit;

/* Registered before the GPU runtime starts, so it runs after the runtime has shut down. A crash
 * here fails the program. */
static void destroy_at_exit(void)
{
    gt_destroy(kept_until_exit);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_arguments_are_refused_and_move_nothing),
        cmocka_unit_test(each_typed_call_writes_its_own_output),
        cmocka_unit_test(an_override_is_checked_reported_and_removable),
        cmocka_unit_test(the_query_reports_every_row_of_the_rendered_headers),
        cmocka_unit_test(a_call_takes_its_models_row_for_its_size_or_else_its_architectures),
        cmocka_unit_test(a_tuned_configuration_that_cannot_launch_gives_way_to_the_default),
        cmocka_unit_test(running_out_of_memory_is_a_status),
        cmocka_unit_test(a_generator_takes_at_most_8_mib_and_reseeding_no_more),
        cmocka_unit_test(two_generators_on_two_threads_do_not_interfere),
    };
    if (atexit(destroy_at_exit) != 0 ||
        gt_create(&kept_until_exit, GT_XORWOW, test_device()) != GT_OK) {
        return EXIT_FAILURE;
    }
    return RUN_TESTS(tests, argc, argv);
}
