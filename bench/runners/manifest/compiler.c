#include "runners/manifest/compiler_parts.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

const char *gt_usual_flags(const gt_toolchain *toolchain)
{
    if (toolchain->kind == GT_FOR_CUDA) {
        return toolchain->compiler == GT_BY_RUNTIME ? "-default-device" : "-O3";
    }
    return toolchain->kind == GT_FOR_HIP ? "-O3 -std=c++17" : "-O3 -march=native -fopenmp";
}

bool gt_identify_compiler(gt_arena *arena, gt_toolchain *toolchain, gt_error *error)
{
    return (toolchain->compiler == GT_BY_RUNTIME ? gt_rtc_identify
                                                 : gt_vendor_identify)(arena, toolchain, error);
}

gt_text gt_code_with_names(gt_arena *arena, gt_text code, gt_paths names)
{
    const char *list = "";
    for (size_t i = 0; i < names.count; ++i) {
        list = gt_arena_printf(arena, "%s%s%s", list, i ? " " : "", names.items[i]);
    }
    const gt_text all = {GT_NEW(arena, char, code.size + strlen(list) + 2),
                         code.size + 1 + strlen(list)};
    memcpy(all.bytes, code.bytes, code.size);
    memcpy(all.bytes + code.size + 1, list, strlen(list) + 1);
    return all;
}

/* The length of the option, if the flag names a target of CUDA's or the language; or else 0. */
static size_t names_target(const char *flag)
{
    static const char *const options[] = {
        "-arch", "--gpu-architecture", "-gencode", "--generate-code", "-x", "--x"};
    const size_t length = strcspn(flag, "=");
    for (size_t i = 0; i < sizeof options / sizeof *options; ++i) {
        if (strlen(options[i]) == length && strncmp(flag, options[i], length) == 0) {
            return length;
        }
    }
    return 0;
}

/* The target is always the device. A flag can only ask for its specific form, such as sm_90a. */
static gt_paths without_targets(gt_arena *arena, gt_paths flags, const char **arch)
{
    const char *specific = gt_arena_printf(arena, "%sa", *arch);
    gt_paths kept = {0};
    for (size_t i = 0; i < flags.count; ++i) {
        const size_t length = names_target(flags.items[i]);
        if (length == 0) {
            GT_APPEND(arena, kept.items, kept.count, flags.items[i]);
            continue;
        }
        i += !flags.items[i][length] && i + 1 < flags.count;
        *arch = strstr(flags.items[i], specific + strlen("sm")) ? specific : *arch;
    }
    return kept;
}

bool gt_compile(gt_arena *arena, gt_compilation *job, gt_error *error)
{
    const gt_toolchain *toolchain = job->toolchain;
    const char *folder = job->program->source->folder;
    const char *arch = toolchain->arch;
    const gt_paths flags = toolchain->kind == GT_FOR_CUDA
                               ? without_targets(arena, job->program->flags, &arch)
                               : job->program->flags;
    if (chdir(folder) != 0) {
        return GT_FAIL(error, GT_EXIT_SYSTEM, "%s: %s", folder, strerror(errno));
    }
    return (toolchain->compiler == GT_BY_RUNTIME ? gt_rtc_compile : gt_vendor_compile)(
        arena, job, arch, flags, error);
}
