/* gridtune's rows. Their `ordering` column says how the call was made. */
#include "timing.h"

#include "random/generator.h"

#include <gridtune/kernel/bits.h>

#include <math.h>

static void call(const subject *timed)
{
    REQUIRE(gt_generate(timed->generator, timed->output, timed->bench->buffer + timed->skew_bytes,
                        timed->bytes / gt_output_element_bytes(timed->output),
                        &timed->distribution));
}

static void create(subject *timed)
{
    gt_generator *generator = NULL;
    REQUIRE(gt_create(&generator, timed->engine, timed->bench->device));
    REQUIRE(gt_set_seed(generator, 42));
    timed->generator = generator;
    call(timed);
}

static void destroy(subject *timed)
{
    REQUIRE(gt_destroy(timed->generator));
}

static void print(const subject *timed, const char *how)
{
    print_row("gridtune", how, gt_engine_name(timed->engine), gt_output_name(timed->output),
              timed->bytes, time_calls(timed, 7));
}

/* Overrides the configuration with the fastest of a plain sweep at this very size. */
static void find_best(const subject *timed)
{
    const uint32_t blocks[] = {64, 128, 256, 512, 1024};
    const uint32_t grids[] = {1, 2, 4, 8, 16, 32, 64, 256, GT_MAX_GRID_SIZE};
    const size_t grid_count = sizeof grids / sizeof *grids;
    gt_config best = {0};
    double best_us = INFINITY;
    for (uint32_t substreams = 1; substreams <= 4; substreams *= 2) {
        for (size_t b = 0; b < sizeof blocks / sizeof *blocks; ++b) {
            gt_launch launch = {0};
            for (size_t g = 0; g < grid_count; ++g) {
                const gt_config config = {blocks[b], grids[g], g + 1 < grid_count, substreams};
                const uint32_t previous_blocks = launch.blocks;
                const size_t count = timed->bytes / gt_output_element_bytes(timed->output);
                REQUIRE(gt_set_config(timed->generator, &config));
                if (gt_get_launch(timed->generator, timed->output, count, &launch) != GT_OK ||
                    launch.blocks == previous_blocks ||
                    gt_max_u32(launch.substreams, 1) != substreams) {
                    continue;
                }
                const double microseconds = time_calls(timed, 1);
                if (microseconds < best_us) {
                    best_us = microseconds;
                    best = config;
                }
            }
        }
    }
    REQUIRE(gt_set_config(timed->generator, &best));
}

/* False if the call is not tuned. */
static bool time_untuned(const subject *timed)
{
    gt_generator *generator = timed->generator;
    gt_launch launch;
    REQUIRE(gt_get_launch(generator, timed->output,
                          timed->bytes / gt_output_element_bytes(timed->output), &launch));
    if (launch.source == GT_CONFIG_TUNED) {
        REQUIRE(gt_set_config(generator, &generator->fallback->config));
        print(timed, "untuned");
        REQUIRE(gt_set_config(generator, NULL));
    }
    return launch.source == GT_CONFIG_TUNED;
}

static void time_variants(subject timed)
{
    const size_t element_bytes = gt_output_element_bytes(timed.output);
    timed.skew_bytes = element_bytes;
    print(&timed, "misaligned");
    timed.skew_bytes = 0;
    /* One element moves the position off a group, and another kind brings it back. */
    REQUIRE(
        gt_generate(timed.generator, timed.output, timed.bench->buffer, 1, &timed.distribution));
    print(&timed, "odd_position");
    if (timed.output == GT_POISSON_U32) {
        REQUIRE(gt_generate(timed.generator, GT_UNIFORM_U32, timed.bench->buffer, 4, NULL));
        timed.distribution.lambda = 1e6;
        print(&timed, "lambda_1e6");
    }
}

void time_gridtune(const bench *on, gt_engine engine, size_t bytes, extras wanted)
{
    subject timed = {call, on, NULL, engine, GT_UNIFORM_U32, USUAL_DISTRIBUTION, SETUP_BYTES, 0};
    if (bytes == 0) {
        print_row("gridtune", "default", gt_engine_name(engine), "setup", SETUP_BYTES,
                  time_setup(&timed, create, destroy));
        return;
    }
    timed.bytes = bytes;
    create(&timed);
    for (timed.output = 0; timed.output < GT_OUTPUT_COUNT; ++timed.output) {
        if (wanted.untuned && !time_untuned(&timed)) {
            continue;
        }
        if (wanted.best) {
            find_best(&timed);
            print(&timed, "best");
            REQUIRE(gt_set_config(timed.generator, NULL));
        }
        print(&timed, "default");
        if (wanted.variants) {
            time_variants(timed);
        }
    }
    destroy(&timed);
}
