/* libgridtune_curand.so against the real cuRAND. */
#include "pair.h"
#include "runtime_names.h"

#include <math.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PICK(array, random) (array)[next_case(random, COUNT_OF(array))]

static const curandRngType_t served_types[] = {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_XORWOW,
                                               CURAND_RNG_PSEUDO_PHILOX4_32_10};
static const gt_output outputs[] = {GT_UNIFORM_U32,    GT_UNIFORM_U64,    GT_UNIFORM_F32,
                                    GT_UNIFORM_F64,    GT_NORMAL_F32,     GT_NORMAL_F64,
                                    GT_LOG_NORMAL_F32, GT_LOG_NORMAL_F64, GT_POISSON_U32};
static const gt_distribution standard = {.mean = 0, .stddev = 1, .lambda = 10};
/* Values that give every substream of either generator a turn. */
static const size_t every_substream = 262144 + 7;

static bool is_on_gpu(void)
{
    return test_device() != GT_DEVICE_HOST;
}

/* Short ones, those around a round of either generator, and those that a GPU cuts into segments. */
static size_t any_count(uint64_t *random)
{
    const size_t near[] = {0, 0, 0, 0, 0, 4096, 8192, 262144};
    const uint32_t kind = next_case(random, 16);
    if (kind == 0) {
        return next_case(random, is_on_gpu() ? 9000000 : 600000);
    }
    return kind < 5 ? next_case(random, 20000) : PICK(near, random) + next_case(random, 12);
}

static void generate_anything(const pair *both, uint64_t *random)
{
    const double lambdas[] = {-1,   0,    1e-30,  0.5,    3,   64,      1999.99,
                              2000, 5000, 400000, 400001, NAN, INFINITY};
    const gt_distribution scales[] = {standard,     standard,  {-3, 0.25, 0},
                                      {1.5, -2, 0}, {7, 0, 0}, {NAN, 1, 0}};
    const gt_output output = PICK(outputs, random);
    gt_distribution with = PICK(scales, random);
    with.lambda = PICK(lambdas, random);
    const size_t count = any_count(random);
    generate_both(both, output, count, with, next_case(random, 2) * next_case(random, 8));
}

static void set_anything(pair *both, uint64_t *random, void *stream)
{
    const uint64_t seeds[] = {0, 1, 42, 0x0123456789abcdefU, UINT64_MAX};
    const uint64_t offsets[] = {0, 0, 4093, 262141, 5000000000U, (uint64_t)1 << 62};
    const curandOrdering_t orderings[] = {
        CURAND_ORDERING_PSEUDO_BEST, CURAND_ORDERING_PSEUDO_DEFAULT, CURAND_ORDERING_PSEUDO_LEGACY,
        CURAND_ORDERING_QUASI_DEFAULT};
    const uint64_t seed = PICK(seeds, random);
    const uint64_t offset = PICK(offsets, random);
    const uint64_t beyond = next_case(random, 2) ? next_case(random, 9) : 0;
    const curandOrdering_t ordering = PICK(orderings, random);
    switch (next_case(random, 6)) {
    case 0:
        BOTH(both, curandSetPseudoRandomGeneratorSeed, seed);
        break;
    case 1:
        BOTH(both, curandSetGeneratorOffset, offset + beyond);
        break;
    case 2:
        BOTH(both, curandSetGeneratorOrdering, ordering);
        break;
    case 3:
        BOTH(both, curandGenerateSeeds);
        break;
    case 4:
        BOTH(both, curandSetQuasiRandomGeneratorDimensions, 2);
        break;
    default:
        assert_ok(gt_read(test_device(), NULL, NULL, 0, both->stream));
        both->stream = both->stream ? NULL : stream;
        BOTH(both, curandSetStream, both->stream);
    }
}

static void any_sequence_of_calls_gives_curands_values_and_statuses(void **state)
{
    (void)state;
    hipStream_t stream = NULL;
    if (is_on_gpu()) {
        assert_hip(hipStreamCreateWithFlags(&stream, hipStreamDefault));
    }
    const char *asked = getenv("GRIDTUNE_TEST_SEQUENCES");
    const uint64_t sequences = asked ? strtoull(asked, NULL, 10) : 12;
    for (uint64_t sequence = 0; sequence < sequences; ++sequence) {
        uint64_t random = sequence;
        pair both = new_pair(served_types[1 + sequence % 2]);
        for (int call = 0; call < 30; ++call) {
            if (next_case(&random, 5) == 0) {
                set_anything(&both, &random, stream);
            } else {
                generate_anything(&both, &random);
            }
        }
        generate_both(&both, GT_UNIFORM_U32, every_substream, standard, 0);
        destroy_pair(&both);
    }
    if (stream) {
        assert_hip(hipStreamDestroy(stream));
    }
}

static void seeding_again_inside_the_first_turn_keeps_the_place_in_it(void **state)
{
    (void)state;
    const pair both = new_pair(CURAND_RNG_PSEUDO_PHILOX4_32_10);
    for (uint64_t seed = 1; seed < 4; ++seed) {
        generate_both(&both, GT_UNIFORM_U32, 3, standard, 0);
        BOTH(&both, curandSetPseudoRandomGeneratorSeed, seed);
    }
    destroy_pair(&both);
}

/* Poisson values are the one sign of whose kernels ran. */
static bool is_served(const pair *both)
{
    enum { COUNT = 64 };
    uint32_t *values[SIDES];
    bool differs = false;
    for (int side = 0; side < SIDES; ++side) {
        const guarded buffer = new_guarded(sizeof(uint32_t) * COUNT, 0);
        assert_int_equal(call_curand(both->libraries[side], both->generators[side], GT_POISSON_U32,
                                     buffer.data, COUNT, standard),
                         CURAND_STATUS_SUCCESS);
        values[side] = collect(buffer);
    }
    for (size_t i = 0; i < COUNT; ++i) {
        differs = differs || values[OURS][i] != values[REAL][i];
    }
    free(values[OURS]);
    free(values[REAL]);
    return differs;
}

static void xorwow_and_philox_run_on_our_kernels_and_the_others_on_curands(void **state)
{
    (void)state;
    const curandRngType_t others[] = {CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_MTGP32,
                                      CURAND_RNG_QUASI_SOBOL32};
    for (size_t i = 0; i < 2 * COUNT_OF(others); ++i) {
        const pair both = new_pair(i % 2 ? others[i / 2] : served_types[i / 2]);
        assert_int_equal(generate_both(&both, GT_NORMAL_F32, 1000, standard, 0),
                         CURAND_STATUS_SUCCESS);
        assert_int_equal(is_served(&both), i % 2 == 0);
        destroy_pair(&both);
    }
}

static void another_ordering_goes_on_in_curand_from_the_offset_reached(void **state)
{
    (void)state;
    const pair both = new_pair(CURAND_RNG_PSEUDO_XORWOW);
    BOTH(&both, curandSetPseudoRandomGeneratorSeed, 7);
    generate_both(&both, GT_NORMAL_F64, 10002, standard, 0);
    BOTH(&both, curandSetGeneratorOrdering,
         is_on_gpu() ? CURAND_ORDERING_PSEUDO_DYNAMIC : CURAND_ORDERING_PSEUDO_SEEDED);
    generate_both(&both, GT_UNIFORM_U32, 5000, standard, 0);
    assert_false(is_served(&both));
    BOTH(&both, curandSetGeneratorOrdering, CURAND_ORDERING_PSEUDO_DEFAULT);
    generate_both(&both, GT_UNIFORM_U32, 5000, standard, 0);
    destroy_pair(&both);
}

static void a_null_generator_and_the_version_get_curands_answer(void **state)
{
    (void)state;
    const pair none = {.libraries = {linked_curand(), gt_real_curand()}};
    int versions[SIDES] = {0};
    assert_int_equal(generate_both(&none, GT_UNIFORM_F32, 4, standard, 0),
                     CURAND_STATUS_NOT_INITIALIZED);
    BOTH(&none, curandSetPseudoRandomGeneratorSeed, 1);
    BOTH(&none, curandDestroyGenerator);
    for (int side = 0; side < SIDES; ++side) {
        assert_int_equal(none.libraries[side]->curandGetVersion(&versions[side]),
                         CURAND_STATUS_SUCCESS);
    }
    assert_int_equal(versions[OURS], versions[REAL]);
}

static void replay_both(const pair *both, gt_output output, size_t count)
{
    hipGraphExec_t graphs[SIDES];
    guarded buffers[SIDES];
    const size_t bytes = count * gt_output_element_bytes(output);
    for (int side = 0; side < SIDES; ++side) {
        /* cuRAND cannot capture Poisson, for which words take the same steps. */
        const bool stands_in = side == REAL && output == GT_POISSON_U32;
        hipGraph_t graph = NULL;
        buffers[side] = new_guarded(bytes, 0);
        assert_hip(hipStreamBeginCapture(both->stream, hipStreamCaptureModeGlobal));
        assert_int_equal(call_curand(both->libraries[side], both->generators[side],
                                     stands_in ? GT_UNIFORM_U32 : output, buffers[side].data, count,
                                     standard),
                         CURAND_STATUS_SUCCESS);
        assert_hip(hipStreamEndCapture(both->stream, &graph));
        assert_hip(hipGraphInstantiateWithFlags(&graphs[side], graph, 0));
        assert_hip(hipGraphDestroy(graph));
    }
    for (uint64_t replay = 0; replay < 3; ++replay) {
        void *values[SIDES];
        for (int side = 0; side < SIDES; ++side) {
            values[side] = malloc(bytes);
            assert_hip(hipGraphLaunch(graphs[side], both->stream));
            assert_ok(
                gt_read(test_device(), values[side], buffers[side].data, bytes, both->stream));
        }
        assert_values_agree(values, output, count, standard);
        BOTH(both, curandSetPseudoRandomGeneratorSeed, replay / 2);
        generate_both(both, GT_POISSON_U32, 11, (gt_distribution){.lambda = 777}, 0);
    }
    for (int side = 0; side < SIDES; ++side) {
        assert_hip(hipGraphExecDestroy(graphs[side]));
        free(collect(buffers[side]));
    }
}

static void each_replay_of_a_graph_gives_what_curands_does(void **state)
{
    (void)state;
    if (!is_on_gpu()) {
        skip();
    }
    for (size_t type = 1; type < COUNT_OF(served_types); ++type) {
        pair both = new_pair(served_types[type]);
        assert_hip(hipStreamCreateWithFlags((hipStream_t *)&both.stream, hipStreamDefault));
        BOTH(&both, curandSetStream, both.stream);
        BOTH(&both, curandGenerateSeeds);
        for (size_t i = 0; i < COUNT_OF(outputs); ++i) {
            if (outputs[i] != GT_UNIFORM_U64) {
                replay_both(&both, outputs[i], i % 2 ? 1002 : 3000002);
            }
        }
        generate_both(&both, GT_UNIFORM_U32, every_substream, standard, 0);
        destroy_pair(&both);
        assert_hip(hipStreamDestroy(both.stream));
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_sequence_of_calls_gives_curands_values_and_statuses),
        cmocka_unit_test(seeding_again_inside_the_first_turn_keeps_the_place_in_it),
        cmocka_unit_test(xorwow_and_philox_run_on_our_kernels_and_the_others_on_curands),
        cmocka_unit_test(another_ordering_goes_on_in_curand_from_the_offset_reached),
        cmocka_unit_test(a_null_generator_and_the_version_get_curands_answer),
        cmocka_unit_test(each_replay_of_a_graph_gives_what_curands_does),
    };
    return RUN_TESTS(tests, argc, argv);
}
