/* One sweep per GPU, side by side. */
#include "harness/sweep.h"
#include "harness/system.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_GPUS 256

typedef struct census {
    int count;
    gt_device_info gpus[MAX_GPUS];
    gt_error error;
} census;

static gt_exit await_exit(pid_t process)
{
    int status = 0;
    return waitpid(process, &status, 0) == process && WIFEXITED(status)
               ? (gt_exit)WEXITSTATUS(status)
               : GT_EXIT_SYSTEM;
}

/* In a process of its own, since one that has used a GPU cannot fork workers. */
static bool take_census(census *found, gt_error *error)
{
    gt_error_set(&found->error, GT_EXIT_SYSTEM, "the GPU runtime crashed while listing the GPUs");
    const pid_t process = gt_fork();
    if (process == 0) {
        gt_status status = gt_device_count(&found->count);
        found->count = found->count < MAX_GPUS ? found->count : MAX_GPUS;
        for (int gpu = 0; status == GT_OK && gpu < found->count; ++gpu) {
            status = gt_device_query(gpu, &found->gpus[gpu]);
        }
        _exit(gt_succeeded(status, "list the GPUs", &found->error) ? 0 : GT_EXIT_SYSTEM);
    }
    const bool taken = await_exit(process) == GT_EXIT_DONE;
    *error = taken ? *error : found->error;
    return taken;
}

static gt_descriptions kernels_for(gt_arena *arena, const census *found, int gpu,
                                   gt_descriptions all)
{
    size_t alike = 1;
    size_t rank = 0;
    for (int other = 0; other < found->count; ++other) {
        if (other != gpu && strcmp(found->gpus[other].name, found->gpus[gpu].name) == 0 &&
            strcmp(found->gpus[other].arch, found->gpus[gpu].arch) == 0 &&
            found->gpus[other].compute_units == found->gpus[gpu].compute_units) {
            ++alike;
            rank += other < gpu;
        }
    }
    return gt_kernels_shard(arena, all, rank, alike);
}

static pid_t start_sweep(gt_descriptions kernels, gt_sweep_options options, int gpu)
{
    const pid_t process = gt_fork();
    if (process == 0) {
        gt_error error = {0};
        options.device = gpu;
        options.plain_progress = true;
        if (kernels.count > 0 && !gt_sweep(kernels, &options, NULL, &error)) {
            gt_notice("GPU %d: %s", gpu, error.message);
            _exit((int)error.status);
        }
        _exit(0);
    }
    return process;
}

static bool sweep_gpus(const census *found, gt_descriptions kernels,
                       const gt_sweep_options *options, gt_error *error)
{
    gt_arena arena = {0};
    pid_t *processes = GT_NEW(&arena, pid_t, (size_t)found->count);
    for (int gpu = 0; gpu < found->count; ++gpu) {
        processes[gpu] = start_sweep(kernels_for(&arena, found, gpu, kernels), *options, gpu);
    }
    gt_exit gravest = GT_EXIT_DONE;
    int failed = 0;
    for (int gpu = 0; gpu < found->count; ++gpu) {
        const gt_exit status = await_exit(processes[gpu]);
        failed += status != GT_EXIT_DONE;
        gravest = status > gravest ? status : gravest;
    }
    gt_arena_free(&arena);
    return failed == 0 ||
           GT_FAIL(error, gravest, "the sweep failed on %d of %d GPUs", failed, found->count);
}

bool gt_sweep_all_devices(gt_descriptions kernels, const gt_sweep_options *options, gt_error *error)
{
    census *found = gt_share_memory(sizeof *found);
    gt_sweep_options on_host = *options;
    on_host.device = GT_DEVICE_HOST;
    const bool swept =
        take_census(found, error) && (found->count > 0 ? sweep_gpus(found, kernels, options, error)
                                                       : gt_sweep(kernels, &on_host, NULL, error));
    gt_unshare_memory(found, sizeof *found);
    return swept;
}

gt_descriptions gt_kernels_shard(gt_arena *arena, gt_descriptions all, size_t index, size_t count)
{
    gt_descriptions shard = {0};
    for (size_t i = index; i < all.count; i += count) {
        gt_descriptions_add(arena, &shard, all.items[i]);
    }
    return shard;
}
