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

/* The fastest of a plain sweep at this very size. */
static gt_config find_best(const subject *timed)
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
    REQUIRE(gt_set_config(timed->generator, NULL));
    return best;
}

static bool is_tuned(const subject *timed)
{
    gt_launch launch;
    REQUIRE(gt_get_launch(timed->generator, timed->output,
                          timed->bytes / gt_output_element_bytes(timed->output), &launch));
    return launch.source == GT_CONFIG_TUNED;
}

static void use_other_or_tuned(const subject *timed, int way)
{
    REQUIRE(gt_set_config(timed->generator, way == 0 ? &timed->other : NULL));
}

static void print_beside(subject timed, gt_config other, const char *name)
{
    double times_us[2];
    timed.other = other;
    time_both(&timed, use_other_or_tuned, times_us);
    REQUIRE(gt_set_config(timed.generator, NULL));
    for (int way = 0; way < 2; ++way) {
        print_row("gridtune", way == 0 ? name : "default", gt_engine_name(timed.engine),
                  gt_output_name(timed.output), timed.bytes, times_us[way]);
    }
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
    subject timed = {
        call, on, NULL, engine, GT_UNIFORM_U32, USUAL_DISTRIBUTION, .bytes = SETUP_BYTES};
    if (bytes == 0) {
        print_row("gridtune", "default", gt_engine_name(engine), "setup", SETUP_BYTES,
                  time_setup(&timed, create, destroy));
        return;
    }
    timed.bytes = bytes;
    create(&timed);
    for (timed.output = 0; timed.output < GT_OUTPUT_COUNT; ++timed.output) {
        if (wanted.best) {
            print_beside(timed, find_best(&timed), "best");
        } else if (!wanted.untuned) {
            print(&timed, "default");
        } else if (is_tuned(&timed)) {
            print_beside(timed, ((gt_generator *)timed.generator)->fallback->config, "untuned");
        }
        if (wanted.variants) {
            time_variants(timed);
        }
    }
    destroy(&timed);
}
