/* Each output against its definition, from the library's kernels and from a user's. */
#include "backend/backend.h"
#include "draw_kernel.h"
#include "model.h"
#include "random/outputs/poisson_table.h"
#include "support.h"

#include <stdlib.h>

const void *draw_kernel_host(void);
const void *draw_kernel_gpu(void);

static const gt_distribution standard = {.mean = 0, .stddev = 1, .lambda = 10};
static const double lambdas[] = {0,   1e-3, 0.5,       1,   10,  37.5, 100,
                                 300, 1e3,  12345.678, 1e6, 3e7, 1e9};

/* Runs the user's kernel, on given words if there are any. The caller frees the result. */
static void *drawn_with_table(draw_job job, const void *given)
{
    const size_t bytes = sizeof(gt_group) * job.groups;
    const guarded in = new_guarded(bytes, 0);
    const guarded out = new_guarded(bytes, 0);
    const gt_backend *backend = gt_backend_of(test_device());
    if (given) {
        assert_ok(gt_write(test_device(), in.data, given, bytes, NULL));
        job.given = (const gt_group *)in.data;
    }
    job.out = (gt_group *)out.data;
    const gt_shape shape = {job.groups / 256 + 1, 256, 0};
    assert_ok(backend->launch(GT_OF_BACKEND(backend, draw_kernel)(), shape, &job, NULL));
    void *result = collect(out);
    free(collect(in));
    return result;
}

static void *drawn(draw_job job, const void *given)
{
    assert_ok(gt_poisson_create(&job.poisson, test_device(), job.distribution.lambda));
    void *result = drawn_with_table(job, given);
    assert_ok(gt_poisson_destroy(&job.poisson));
    return result;
}

static void *first_groups(gt_engine engine, gt_output output, size_t groups,
                          const gt_distribution *distribution)
{
    gt_generator *generator = fresh_generator(engine);
    void *result =
        generated(generator, output, groups * 16 / gt_output_element_bytes(output), distribution);
    assert_ok(gt_destroy(generator));
    return result;
}

static void every_output_of_every_generator_follows_its_words(void **state)
{
    (void)state;
    const size_t groups = 2048;
    const gt_distribution scaled = {.mean = -1.25, .stddev = 0.75, .lambda = 10};
    poisson_model poisson = new_poisson_model(scaled.lambda);
    FOR_ENGINES (engine) {
        uint32_t *words = first_groups(engine, GT_UNIFORM_U32, groups, NULL);
        FOR_OUTPUTS (output) {
            void *actual = first_groups(engine, output, groups, &scaled);
            if (output <= GT_UNIFORM_U64) {
                assert_same_bytes(actual, words, 16 * groups, engine, output);
            } else if (output == GT_POISSON_U32) {
                check_poisson(&poisson, words, actual, 4 * groups);
            } else {
                check_against_model(output, words, actual, groups, &scaled);
            }
            free(actual);
        }
        free(words);
    }
    free(poisson.cdf);
}

static void a_users_kernel_draws_the_same_numbers(void **state)
{
    (void)state;
    const gt_distribution scaled = {.mean = 0.25, .stddev = 2.5, .lambda = 5000};
    for (gt_engine engine = GT_PHILOX4_32_10; engine <= GT_THREEFRY4_64_20; ++engine) {
        FOR_OUTPUTS (output) {
            const draw_job job = {.groups = 4096,
                                  .engine = engine,
                                  .seed = 42,
                                  .output = output,
                                  .distribution = scaled};
            void *expected = first_groups(engine, output, job.groups, &scaled);
            void *actual = drawn(job, NULL);
            assert_same_bytes(actual, expected, 16 * job.groups, engine, output);
            free(expected);
            free(actual);
        }
    }
}

/* Words at every distance from 0, from 2^32 and from the quarter turns, and every 16-bit half. */
static uint32_t *extreme_words(size_t count)
{
    uint32_t *words = malloc(sizeof *words * count);
    uint64_t cases = 3;
    for (size_t i = 0; i < count; ++i) {
        const uint32_t distance =
            (uint32_t)((uint64_t)next_case(&cases, UINT32_MAX) >> next_case(&cases, 40));
        const uint32_t anchor = next_case(&cases, 2) ? 0 : next_case(&cases, 4) << 30;
        words[i] = anchor + (next_case(&cases, 2) ? distance : ~distance);
    }
    for (uint32_t half = 0; half < 65536 && count > 2 * 65536; ++half) {
        words[half] = half * 40503U << 16 | half;
    }
    return words;
}

static void check_extremes(const gt_distribution *distribution, uint32_t groups, bool report)
{
    uint32_t *words = extreme_words(4 * groups);
    for (gt_output output = GT_UNIFORM_F16; output <= GT_LOG_NORMAL_F64; ++output) {
        void *actual = drawn(
            (draw_job){.groups = groups, .output = output, .distribution = *distribution}, words);
        const double share = check_against_model(output, words, actual, groups, distribution);
        if (report && output >= GT_NORMAL_F16) {
            print_message("%s: largest error is %.2f of the bound\n", gt_output_name(output),
                          share);
        }
        free(actual);
    }
    free(words);
}

static void extreme_words_stay_within_the_bounds(void **state)
{
    (void)state;
    check_extremes(&standard, 1 << 17, true);
}

static void extreme_scales_overflow_and_underflow_without_nan(void **state)
{
    (void)state;
    const gt_distribution scales[] = {{3, 0, 0},    {0, 30, 0},   {700, 8, 0}, {-700, 8, 0},
                                      {0, 1000, 0}, {-1e6, 1, 0}, {1e6, 1, 0}};
    for (size_t i = 0; i < sizeof scales / sizeof *scales; ++i) {
        check_extremes(&scales[i], 1 << 11, false);
    }
    const gt_distribution huge[] = {
        {0, DBL_MAX, 0}, {-DBL_MAX, DBL_MAX, 0}, {0, FLT_MAX, 0}, {-FLT_MAX, FLT_MAX, 0}};
    uint32_t *words = extreme_words(4096);
    for (size_t i = 0; i < 8; ++i) {
        const bool is_f64 = i % 4 < 2;
        const gt_output output = (i < 4 ? GT_NORMAL_F32 : GT_LOG_NORMAL_F32) + is_f64;
        void *actual =
            drawn((draw_job){.groups = 1024, .output = output, .distribution = huge[i % 4]}, words);
        for (size_t k = 0; k < 2048; ++k) {
            assert_true(!isnan(is_f64 ? ((double *)actual)[k] : ((float *)actual)[k]));
        }
        free(actual);
    }
    free(words);
}

static void load(gt_poisson_store *store, double lambda, uint64_t values)
{
    assert_ok(gt_poisson_load(store, gt_backend_of(test_device()), lambda, values, NULL));
}

static void poisson_is_exact_at_every_threshold_with_or_without_a_guide(void **state)
{
    (void)state;
    gt_poisson_store store = {0};
    for (size_t i = 0; i < sizeof lambdas / sizeof *lambdas; ++i) {
        poisson_model model = new_poisson_model(lambdas[i]);
        const uint32_t groups = (uint32_t)model.count / 2 + 16384;
        uint32_t *words = extreme_words(4 * groups);
        for (size_t k = 0; k < 2 * model.count; ++k) {
            words[k] = (uint32_t)((uint64_t)rintl(model.cdf[k / 2] * 0x1p32L) - k % 2);
        }
        draw_job job = {
            .groups = groups, .output = GT_POISSON_U32, .distribution.lambda = lambdas[i]};
        uint32_t *guided = drawn(job, words);
        check_poisson(&model, words, guided, 4 * groups);
        load(&store, lambdas[i], 1);
        assert_false(store.has_guide);
        job.poisson = store.table;
        uint32_t *unguided = drawn_with_table(job, words);
        assert_memory_equal(unguided, guided, sizeof(gt_group) * groups);
        free(unguided);
        free(guided);
        free(words);
        free(model.cdf);
    }
    assert_ok(gt_free(test_device(), store.memory));
}

static uint64_t with_thresholds(uint64_t digest, const gt_poisson *table)
{
    uint32_t *last_word = malloc(sizeof *last_word * table->size);
    assert_ok(
        gt_read(test_device(), last_word, table->last_word, sizeof *last_word * table->size, NULL));
    digest += table->first;
    for (uint32_t i = 0; i < table->size; ++i) {
        digest = digest * 1000003 + last_word[i];
    }
    free(last_word);
    return digest;
}

/* The model lets a near tie round either way, but a seeded stream does not. The digests come from a
 * plain loop that takes every step. A GPU's estimates would give a wrong threshold at 390120,
 * 390156.5 and 199990296.75 if it trusted them, and leave an end in doubt at 391426.25. */
static void poisson_thresholds_keep_their_values(void **state)
{
    (void)state;
    const struct {
        double first_lambda, factor;
        size_t count;
        uint64_t digest;
    } ladders[] = {
        {0, 1, 1, 0x00000000ffffffffU},          {1e-12, 1.7, 50, 0x1ac5ce63f37864c6U},
        {1, 1.03, 440, 0x394b74efee105711U},     {400000, 2, 12, 0x22dc634f4b6a50deU},
        {390120, 1, 1, 0x3e19866273837b44U},     {390156.5, 1, 1, 0xe03fac555e2aa7e5U},
        {391426.25, 1, 1, 0x6371e27e3811a0c6U},  {199990296.75, 1, 1, 0xdf9dcfbc36b9e589U},
        {1000000000, 1, 1, 0xd79d2151618df636U},
    };
    for (size_t i = 0; i < 2 * (sizeof ladders / sizeof *ladders); ++i) {
        gt_poisson_store store = {0};
        uint64_t digest = 0;
        double lambda = ladders[i / 2].first_lambda;
        for (size_t rung = 0; rung < ladders[i / 2].count; ++rung) {
            load(&store, lambda, i % 2 ? UINT64_MAX : 1);
            digest = with_thresholds(digest, &store.table);
            lambda *= ladders[i / 2].factor;
        }
        assert_int_equal(digest, ladders[i / 2].digest);
        assert_ok(gt_free(test_device(), store.memory));
    }
}

static void a_long_call_or_many_short_ones_get_a_guide(void **state)
{
    (void)state;
    gt_poisson_store store = {0};
    for (size_t i = 0; i < sizeof lambdas / sizeof *lambdas; ++i) {
        load(&store, lambdas[i], 1 << 30);
        assert_true(store.has_guide);
        for (int is_long = 0; is_long < 2; ++is_long) {
            load(&store, 7, 16);
            load(&store, lambdas[i], 16);
            assert_false(store.has_guide);
            for (int call = 0; call < (is_long ? 1 : 1000); ++call) {
                load(&store, lambdas[i], is_long ? 1 << 30 : 1024);
            }
            assert_true(store.has_guide);
        }
    }
    assert_ok(gt_free(test_device(), store.memory));
}

/* Nothing waits between the calls, so each table must be written in order with them. */
static void short_poisson_calls_follow_their_words_as_tables_are_rewritten(void **state)
{
    (void)state;
    enum { CALLS = 80, CALL_VALUES = 256, VALUES = CALLS * CALL_VALUES };
    const double turns[] = {400000, 3, 2500.5, 50};
    uint32_t *words = first_groups(GT_PHILOX4_32_10, GT_UNIFORM_U32, VALUES / 4, NULL);
    gt_generator *generator = fresh_generator(GT_PHILOX4_32_10);
    const guarded out = new_guarded(sizeof(uint32_t) * VALUES, 0);
    size_t turn_of[CALLS];
    for (size_t i = 0; i < CALLS; ++i) {
        turn_of[i] = i < CALLS / 2 ? i % 4 : 3; /* the last lambda stays until it has a guide */
        assert_ok(gt_generate_poisson_u32(generator, (uint32_t *)out.data + i * CALL_VALUES,
                                          CALL_VALUES, turns[turn_of[i]]));
    }
    uint32_t *actual = collect(out);
    for (size_t i = 0; i < CALLS; ++i) {
        poisson_model model = new_poisson_model(turns[turn_of[i]]);
        check_poisson(&model, words + i * CALL_VALUES, actual + i * CALL_VALUES, CALL_VALUES);
        free(model.cdf);
    }
    assert_ok(gt_destroy(generator));
    free(actual);
    free(words);
}

/* Chi-square over bins that each expect at least 200 values, in standard deviations from its mean.
 */
static double poisson_misfit(const poisson_model *model, const uint32_t *values, size_t count)
{
    uint32_t *seen = calloc(model->count, sizeof *seen);
    for (size_t i = 0; i < count; ++i) {
        assert_in_range(values[i] - model->first, 0, model->count - 1);
        ++seen[values[i] - model->first];
    }
    double sum = 0;
    double freedom = -1;
    double observed = 0;
    long double closed = 0;
    for (size_t k = 0; k < model->count; ++k) {
        const double expected = (double)((model->cdf[k] - closed) * count);
        observed += seen[k];
        if ((expected >= 200 && (1 - model->cdf[k]) * count >= 200) || k + 1 == model->count) {
            sum += (observed - expected) * (observed - expected) / expected;
            freedom += 1;
            observed = 0;
            closed = model->cdf[k];
        }
    }
    free(seen);
    /* Wilson and Hilferty's normal approximation. */
    return (cbrt(sum / freedom) - 1 + 2 / (9 * freedom)) / sqrt(2 / (9 * freedom));
}

static void poisson_passes_chi_square_as_lambda_changes(void **state)
{
    (void)state;
    const size_t count = 1 << 20;
    gt_generator *generator = fresh_generator(GT_XORWOW);
    for (size_t i = 1; i < sizeof lambdas / sizeof *lambdas; ++i) {
        poisson_model model = new_poisson_model(lambdas[i]);
        uint32_t *values =
            generated(generator, GT_POISSON_U32, count, &(gt_distribution){.lambda = lambdas[i]});
        const double misfit = poisson_misfit(&model, values, count);
        if (!(fabs(misfit) < 4)) {
            fail_msg("lambda %g is %.1f standard deviations out", lambdas[i], misfit);
        }
        free(values);
        free(model.cdf);
    }
    assert_ok(gt_destroy(generator));
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_output_of_every_generator_follows_its_words),
        cmocka_unit_test(a_users_kernel_draws_the_same_numbers),
        cmocka_unit_test(extreme_words_stay_within_the_bounds),
        cmocka_unit_test(extreme_scales_overflow_and_underflow_without_nan),
        cmocka_unit_test(poisson_is_exact_at_every_threshold_with_or_without_a_guide),
        cmocka_unit_test(poisson_thresholds_keep_their_values),
        cmocka_unit_test(a_long_call_or_many_short_ones_get_a_guide),
        cmocka_unit_test(short_poisson_calls_follow_their_words_as_tables_are_rewritten),
        cmocka_unit_test(poisson_passes_chi_square_as_lambda_changes),
    };
    return RUN_TESTS(tests, argc, argv);
}
