#include "commands/sweep.h"
#include "commands/arguments.h"
#include "harness/sanitize.h"
#include "harness/sweep.h"
#include "runners/library/describe.h"

#include <stdlib.h>
#include <string.h>

#define MAX_CALL_BYTES ((uint64_t)1 << 40)
#define MAX_SHARDS 1000000

enum {
    KERNEL = 256,
    DEVICE,
    RESULTS,
    VARIANT,
    SIZE_CLASS,
    SIZES,
    VALUES,
    EXHAUSTIVE,
    BUDGET,
    CANDIDATES,
    SEED,
    TIMEOUT,
    SANITIZE,
    ACCEPT_SPEED,
    ACCEPT_NOISE,
    SHARD
};

static uint64_t parse_bytes(const struct argp_state *state, char *text)
{
    static const char units[] = "KMG";
    char *unit = text + strcspn(text, units);
    const bool plain = *unit == '\0' || (unit[1] != '\0' && strcmp(unit + 1, "iB") != 0);
    const unsigned shift = plain ? 0 : 10 * (unsigned)(strchr(units, *unit) - units + 1);
    if (!plain) {
        *unit = '\0';
    }
    const uint64_t bytes = gt_parse_count(state, "--sizes", text, 1, MAX_CALL_BYTES >> shift)
                           << shift;
    if (bytes % 16 != 0) {
        argp_error(state, "--sizes: %s is not a multiple of 16 bytes", text);
    }
    return bytes;
}

static void parse_sizes(const struct argp_state *state, gt_sweep_request *request, const char *text)
{
    char *rest = gt_arena_copy(request->arena, text);
    size_t count = 0;
    while (rest && count < GT_SIZE_CLASS_COUNT) {
        request->sizes.bytes[count++] = parse_bytes(state, strsep(&rest, ","));
    }
    if (rest || count < GT_SIZE_CLASS_COUNT) {
        argp_error(state, "--sizes takes three sizes, as in 64K,16M,512M");
    }
}

static void parse_shard(const struct argp_state *state, gt_sweep_request *request, const char *text)
{
    char *count = gt_arena_copy(request->arena, text);
    const char *index = strsep(&count, "/");
    if (!count) {
        argp_error(state, "--shard takes I/N, as in 1/4");
        return;
    }
    request->shard_count = gt_parse_count(state, "--shard", count, 1, MAX_SHARDS);
    request->shard = gt_parse_count(state, "--shard", index, 1, request->shard_count);
}

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value && strcmp(value, "0") != 0;
}

static error_t parse_sweep(int key, char *argument, struct argp_state *state)
{
    gt_sweep_request *request = state->input;
    gt_sweep_options *options = &request->options;
    switch (key) {
    case ARGP_KEY_INIT:
        *options = (gt_sweep_options){.results = GT_DEFAULT_RESULTS, .device = GT_DEVICE_BEST};
        options->accept_noise = is_set("GRIDTUNE_ACCEPT_NOISE");
        request->shard = request->shard_count = 1;
        break;
    case KERNEL:
        gt_names_split(request->arena, &request->kernels, argument);
        break;
    case DEVICE:
        options->device =
            strcmp(argument, "all") == 0 ? GT_DEVICE_ALL : gt_parse_device(state, argument);
        break;
    case RESULTS:
        if (!*argument) {
            argp_error(state, "--results: the folder's name is empty");
        }
        options->results = argument;
        request->named_results = true;
        break;
    case VARIANT:
        gt_names_split(request->arena, &options->variants, argument);
        break;
    case SIZE_CLASS:
        gt_names_split(request->arena, &options->size_classes, argument);
        break;
    case SIZES:
        parse_sizes(state, request, argument);
        break;
    case VALUES:
        GT_APPEND(request->arena, options->values.items, options->values.count, argument);
        break;
    case EXHAUSTIVE:
        options->exhaustive = true;
        break;
    case BUDGET:
        options->budget_s = gt_parse_positive(state, "--budget", argument);
        break;
    case CANDIDATES:
        options->max_candidates = gt_parse_count(state, "--candidates", argument, 1, UINT32_MAX);
        break;
    case SEED:
        options->seed = (uint32_t)gt_parse_count(state, "--seed", argument, 0, UINT32_MAX);
        break;
    case TIMEOUT:
        options->timeout_s = gt_parse_positive(state, "--timeout", argument);
        break;
    case SANITIZE:
        options->sanitize = true;
        break;
    case ACCEPT_SPEED:
        options->accept_speed = true;
        break;
    case ACCEPT_NOISE:
        options->accept_noise = true;
        break;
    case SHARD:
        parse_shard(state, request, argument);
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp_option sweep_options[] = {
    {"kernel", KERNEL, "NAME", 0, "Only this kernel; may be repeated", 0},
    {"variant", VARIANT, "NAME", 0, "Only this output kind or element type; may be repeated", 0},
    {"output", VARIANT, NULL, OPTION_ALIAS, NULL, 0},
    {"size-class", SIZE_CLASS, "NAME", 0, "Only this size class; may be repeated", 0},
    {"device", DEVICE, "N|host|all", 0, "Where to measure (default: GPU 0, or else the host)", 0},
    {"results", RESULTS, "DIR", 0, "The results folder (default: " GT_DEFAULT_RESULTS ")", 0},
    {"sizes", SIZES, "S,M,L", 0,
     "Bytes of a generator's small, medium and large call, as in 64K,16M,512M (default: a ladder "
     "of sizes)",
     0},
    {"values", VALUES, "NAME=LIST", 0,
     "Try these values of a parameter, as in block_size=128,256; may be repeated", 0},
    {"exhaustive", EXHAUSTIVE, NULL, 0, "Sample every candidate equally, instead of racing", 0},
    {"budget", BUDGET, "SECONDS", 0, "Stop in time, with the best found so far", 0},
    {"candidates", CANDIDATES, "N", 0, "Try at most this many candidates for each case", 0},
    {"seed", SEED, "N", 0, "Seeds the order of candidates and samples (default: 0)", 0},
    {"timeout", TIMEOUT, "SECONDS", 0,
     "When a candidate has hung (default: 200 times the default's time, and at least 5)", 0},
    {"sanitize", SANITIZE, NULL, 0,
     "Run each winner under compute-sanitizer, or AddressSanitizer on the host", 0},
    {"accept-speed", ACCEPT_SPEED, NULL, 0,
     "Measure a device that is slower than at its last sweep", 0},
    {"accept-noise", ACCEPT_NOISE, NULL, 0,
     "Use every measurement, however busy or slow the device is", 0},
    {"shard", SHARD, "I/N", 0, "Only the I-th of N shares of the kernels, counted from 1", 0},
    {0}};

const struct argp gt_sweep_argp = {.options = sweep_options, .parser = parse_sweep};

static bool list_kernels(const gt_input_options *input, const gt_sweep_request *request,
                         gt_descriptions *kernels, gt_error *error)
{
    for (size_t i = 0; i < input->manifests.count; ++i) {
        gt_descriptions_add(request->arena, kernels, input->manifests.items[i]);
    }
    if (kernels->count > 0) {
        return request->sizes.bytes[0] == 0 ||
               GT_FAIL(error, GT_EXIT_INPUT,
                       "--sizes is for the generators; a manifest has its own");
    }
    return gt_describe_library(request->arena, input->defaults_path, request->sizes, kernels,
                               error);
}

static bool keep_named(const gt_sweep_request *request, gt_descriptions *kernels, gt_error *error)
{
    gt_names known = {0};
    size_t kept = 0;
    for (size_t i = 0; i < kernels->count; ++i) {
        const char *name = kernels->items[i]->head.kernel;
        GT_APPEND(request->arena, known.items, known.count, name);
        if (request->kernels.count == 0 ||
            gt_names_find(request->kernels, name) < request->kernels.count) {
            kernels->items[kept++] = kernels->items[i];
        }
    }
    kernels->count = kept;
    return gt_check_names(request->arena, "kernel", request->kernels, known, error);
}

bool gt_run_sweep(const gt_input_options *input, const gt_sweep_request *request,
                  gt_device_info *device, gt_error *error)
{
    gt_descriptions kernels = {0};
    if (!list_kernels(input, request, &kernels, error) || !keep_named(request, &kernels, error) ||
        !gt_filter_kernels(request->arena, &kernels, &request->options, error)) {
        return false;
    }
    gt_serve_sanitizer(kernels);
    kernels = gt_kernels_shard(request->arena, kernels, request->shard - 1, request->shard_count);
    if (kernels.count == 0) {
        gt_notice("shard %zu/%zu has nothing to do: there are fewer kernels than shards",
                  request->shard, request->shard_count);
        return true;
    }
    return request->options.device == GT_DEVICE_ALL
               ? gt_sweep_all_devices(kernels, &request->options, error)
               : gt_sweep(kernels, &request->options, device, error);
}

bool gt_command_sweep(int argc, char **argv, gt_arena *arena, gt_error *error)
{
    gt_sweep_request request = {.arena = arena};
    gt_input_options input = {.arena = arena};
    gt_parse_steps(
        argc, argv,
        "Checks and times the candidates of each kernel, and writes the results. An "
        "interrupted sweep resumes when it is run again.",
        (const struct argp_child[]){{.argp = &gt_sweep_argp}, {.argp = &gt_input_argp}, {0}},
        (void *[]){&request, &input, NULL});
    return gt_run_sweep(&input, &request, NULL, error);
}
