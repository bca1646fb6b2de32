/* cuRAND's rows, on a GPU or from its host generators. */
#include "curand_calls.h"
#include "timing.h"

/* A subject, and the ordering to create its generator with. */
typedef struct ordered {
    subject subject;
    curandOrdering_t ordering;
} ordered;

static curandRngType_t type_of(gt_engine engine)
{
    const curandRngType_t types[GT_ENGINE_COUNT] = {
        [GT_XORWOW] = CURAND_RNG_PSEUDO_XORWOW,
        [GT_MRG32K3A] = CURAND_RNG_PSEUDO_MRG32K3A,
        [GT_MTGP32] = CURAND_RNG_PSEUDO_MTGP32,
        [GT_MT19937] = CURAND_RNG_PSEUDO_MT19937,
        [GT_PHILOX4_32_10] = CURAND_RNG_PSEUDO_PHILOX4_32_10,
    };
    return types[engine];
}

static curandStatus_t generate(const subject *timed)
{
    return call_curand(linked_curand(), timed->generator, timed->output, timed->bench->buffer,
                       timed->bytes / gt_output_element_bytes(timed->output), timed->distribution);
}

static void call(const subject *timed)
{
    REQUIRE(generate(timed));
}

static void create(subject *timed)
{
    curandGenerator_t generator = NULL;
    REQUIRE((timed->bench->backend->is_gpu ? curandCreateGenerator : curandCreateGeneratorHost)(
        &generator, type_of(timed->engine)));
    REQUIRE(curandSetGeneratorOrdering(generator, ((ordered *)timed)->ordering));
    REQUIRE(curandSetPseudoRandomGeneratorSeed(generator, 42));
    timed->generator = generator;
    call(timed);
}

static void destroy(subject *timed)
{
    REQUIRE(curandDestroyGenerator(timed->generator));
}

static void time_ordering(const bench *on, gt_engine engine, size_t bytes,
                          curandOrdering_t ordering, const char *name)
{
    ordered both = {
        {call, on, NULL, engine, GT_UNIFORM_U32, USUAL_DISTRIBUTION, .bytes = SETUP_BYTES},
        ordering};
    subject *timed = &both.subject;
    if (bytes == 0) {
        print_row("curand", name, gt_engine_name(engine), "setup", SETUP_BYTES,
                  time_setup(timed, create, destroy));
        return;
    }
    timed->bytes = bytes;
    create(timed);
    for (timed->output = 0; timed->output < GT_OUTPUT_COUNT; ++timed->output) {
        if (generate(timed) != CURAND_STATUS_TYPE_ERROR) {
            print_row("curand", name, gt_engine_name(engine), gt_output_name(timed->output), bytes,
                      time_calls(timed, 7));
        }
    }
    destroy(timed);
}

void time_curand(const bench *on, gt_engine engine, size_t bytes)
{
    if (type_of(engine) == CURAND_RNG_TEST) {
        return;
    }
    time_ordering(on, engine, bytes, CURAND_ORDERING_PSEUDO_DEFAULT, "default");
    if (on->backend->is_gpu && engine != GT_MT19937) {
        time_ordering(on, engine, bytes, CURAND_ORDERING_PSEUDO_DYNAMIC, "dynamic");
    }
}
