/* Rows for short Poisson calls that each have another lambda than the call before. */
#include "timing.h"

#include <curand.h>
#include <stdio.h>

typedef struct drifting {
    subject subject;
    uint32_t *calls;
} drifting;

/* Up to 1% below the row's lambda. None recurs for a million calls, so no cache can help. */
static double next_lambda(const subject *timed)
{
    const uint32_t call = (*((const drifting *)timed)->calls)++;
    return timed->distribution.lambda * (1 - 0.01 * (call * 40503U % (1U << 20)) / (1U << 20));
}

static void call_gridtune(const subject *timed)
{
    REQUIRE(gt_generate_poisson_u32(timed->generator, (uint32_t *)timed->bench->buffer,
                                    timed->bytes / sizeof(uint32_t), next_lambda(timed)));
}

static void call_curand(const subject *timed)
{
    REQUIRE(curandGeneratePoisson(timed->generator, (unsigned *)timed->bench->buffer,
                                  timed->bytes / sizeof(unsigned), next_lambda(timed)));
}

static void print_rows(const char *library, subject timed)
{
    const double lambdas[] = {10, 100, 2500, 40000, 400000};
    uint32_t calls = 0;
    for (timed.bytes = 4 << 10; timed.bytes <= 64 << 10; timed.bytes *= 16) {
        for (size_t i = 0; i < sizeof lambdas / sizeof *lambdas; ++i) {
            char how[32];
            (void)snprintf(how, sizeof how, "lambda_new_%.0f", lambdas[i]);
            timed.distribution.lambda = lambdas[i];
            const drifting both = {timed, &calls};
            print_row(library, how, gt_engine_name(timed.engine), gt_output_name(GT_POISSON_U32),
                      timed.bytes, time_calls(&both.subject, 7));
        }
    }
}

static void time_engine(const bench *on, gt_engine engine, curandRngType_t type)
{
    gt_generator *ours = NULL;
    REQUIRE(gt_create(&ours, engine, on->device));
    print_rows("gridtune",
               (subject){.call = call_gridtune, .bench = on, .generator = ours, .engine = engine});
    REQUIRE(gt_destroy(ours));

    curandGenerator_t theirs = NULL;
    REQUIRE(
        (on->backend->is_gpu ? curandCreateGenerator : curandCreateGeneratorHost)(&theirs, type));
    print_rows("curand",
               (subject){.call = call_curand, .bench = on, .generator = theirs, .engine = engine});
    REQUIRE(curandDestroyGenerator(theirs));
}

void time_new_lambdas(const bench *on)
{
    time_engine(on, GT_XORWOW, CURAND_RNG_PSEUDO_XORWOW);
    time_engine(on, GT_PHILOX4_32_10, CURAND_RNG_PSEUDO_PHILOX4_32_10);
}
