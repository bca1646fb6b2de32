/* Times gridtune's generators beside their peers in one run, and prints a CSV table. */
#include "timing.h"

#include <argp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SIZES 64

typedef struct options {
    int device;
    extras wanted;
    bool alone;
    bool sustained;
    bool lambdas;
    const char *only;
    size_t sizes[MAX_SIZES];
    size_t size_count;
} options;

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    options *chosen = state->input;
    char *end = NULL;
    switch (key) {
    case 'h':
        chosen->device = GT_DEVICE_HOST;
        return 0;
    case 'v':
        chosen->wanted.variants = true;
        return 0;
    case 'b':
        chosen->wanted.best = true;
        return 0;
    case 'u':
        chosen->wanted.untuned = true;
        return 0;
    case 'a':
        chosen->alone = true;
        return 0;
    case 's':
        chosen->sustained = true;
        return 0;
    case 'l':
        chosen->lambdas = true;
        return 0;
    case 'g':
        chosen->only = argument;
        return 0;
    case ARGP_KEY_ARG:
        chosen->sizes[chosen->size_count] = strtoull(argument, &end, 10) << 10;
        if (*end || ++chosen->size_count == MAX_SIZES) {
            argp_error(state, "give up to %d sizes, each a whole number of KiB", MAX_SIZES - 1);
        }
        return 0;
    case ARGP_KEY_NO_ARGS:
        if (!chosen->lambdas) {
            argp_usage(state);
        }
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static void call_memset(const subject *timed)
{
    REQUIRE(timed->bench->backend->fill(timed->bench->buffer, 0x5a, timed->bytes, NULL));
}

static void time_size(const bench *on, const options *chosen, size_t bytes)
{
    if (bytes > 0) {
        const subject fill = {.call = call_memset, .bench = on, .bytes = bytes};
        print_row(on->backend->is_gpu ? "cuda" : "libc", "-", "memset", "-", bytes,
                  time_calls(&fill, 7));
    }
    for (gt_engine engine = 0; engine < GT_ENGINE_COUNT; ++engine) {
        if (chosen->only && strcmp(chosen->only, gt_engine_name(engine)) != 0) {
            continue;
        }
        time_gridtune(on, engine, bytes, chosen->wanted);
        if (!chosen->alone) {
            time_curand(on, engine, bytes);
            time_random123(on, engine, bytes);
        }
    }
}

int main(int argc, char **argv)
{
    static const struct argp_option list[] = {
        {"host", 'h', NULL, 0, "Time the host instead of GPU 0", 0},
        {"variants", 'v', NULL, 0, "Also time a misaligned buffer, an odd position and lambda 1e6",
         0},
        {"best", 'b', NULL, 0, "Also time the best configuration for each size", 0},
        {"untuned", 'u', NULL, 0,
         "Also time the default configuration, and skip the cells that keep it", 0},
        {"alone", 'a', NULL, 0, "Leave out the peers", 0},
        {"sustained", 's', NULL, 0,
         "Do not rest between rows, so the device may reach its power limit", 0},
        {"lambdas", 'l', NULL, 0, "Time short Poisson calls, each with a new lambda", 0},
        {"generator", 'g', "NAME", 0, "Time only this generator", 0},
        {0}};
    const struct argp parser = {.options = list,
                                .parser = parse_option,
                                .args_doc = "KIB...",
                                .doc = "Times calls that write each given size. A size of 0 times "
                                       "create, seed and a first 4 MiB."};
    options chosen = {0};
    argp_parse(&parser, argc, argv, 0, NULL, &chosen);

    size_t largest = SETUP_BYTES;
    for (size_t i = 0; i < chosen.size_count; ++i) {
        largest = chosen.sizes[i] > largest ? chosen.sizes[i] : largest;
    }
    const bench on = open_bench(chosen.device, largest + 16, chosen.sustained ? 0 : 20);
    for (size_t i = 0; i < chosen.size_count; ++i) {
        time_size(&on, &chosen, chosen.sizes[i]);
    }
    if (chosen.lambdas) {
        time_new_lambdas(&on);
    }
    close_bench(&on);
    return EXIT_SUCCESS;
}
