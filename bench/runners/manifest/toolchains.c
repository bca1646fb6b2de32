#include "runners/manifest/toolchains.h"
#include "harness/system.h"
#include "runners/manifest/preamble.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool assign(gt_toolchains *all, gt_role role, gt_compiler compiler)
{
    gt_toolchain *toolchain = &all->identified[compiler];
    int status = 0;
    if (!*toolchain->identity.hex) {
        gt_error_set(&all->failure, GT_EXIT_SYSTEM,
                     "the compiler crashed while giving its version");
        const pid_t process = gt_fork();
        if (process == 0) {
            _exit(!gt_identify_compiler(&(gt_arena){0}, toolchain, &all->failure));
        }
        if (waitpid(process, &status, 0) != process || status != 0) {
            return false;
        }
    }
    memcpy(&all->by_role[role], toolchain, sizeof *toolchain);
    return true;
}

void gt_turn_to_vendor(gt_toolchains *all, gt_role role)
{
    if (!assign(all, role, GT_BY_VENDOR)) {
        gt_notice(
            "the run-time compiler cannot compile this source, and the vendor's is not at hand: %s",
            all->failure.message);
    }
}

bool gt_toolchains_use_runtime(const gt_toolchains *all)
{
    bool used = false;
    for (gt_role role = 0; role < GT_ROLES; ++role) {
        used |= *all->by_role[role].identity.hex && all->by_role[role].compiler == GT_BY_RUNTIME;
    }
    return used;
}

/* A run-time compiler does not say what it read, so every file must be found beforehand. */
static bool can_follow_includes(const gt_manifest *manifest, gt_target_kind kind, gt_error *error)
{
    const gt_includes *includes = &manifest->includes[kind];
    for (size_t i = 0; !manifest->has_depends && i < includes->count; ++i) {
        const gt_source *file = includes->files[i];
        if (file->names_by_macro && gt_sources_is_near(includes->tree, file->identity)) {
            return GT_FAIL(error, GT_EXIT_INPUT,
                           "%s: a macro names a file that it includes, so edits to that would go "
                           "unnoticed; list the files that it can name under \"depends\"",
                           file->path);
        }
    }
    return true;
}

static bool choose(gt_toolchains *all, const gt_manifest *manifest, gt_role role, gt_error *error)
{
    const gt_entry *entry = gt_entry_for(manifest, role);
    const gt_target_kind kind = all->identified->kind;
    const bool host = kind == GT_FOR_HOST;
    if (host || entry->is_function || manifest->compiler == GT_BY_VENDOR) {
        const bool found =
            assign(all, role,
                   host && gt_is_cxx_file(entry->sources[kind]) ? GT_BY_HOST_CXX : GT_BY_VENDOR);
        *error = all->failure;
        return found;
    }
    if (can_follow_includes(manifest, kind, error)) {
        if (assign(all, role, GT_BY_RUNTIME)) {
            return true;
        }
        *error = all->failure;
    }
    return !manifest->chooses_compiler && assign(all, role, GT_BY_VENDOR);
}

bool gt_toolchains_choose(gt_toolchains *all, const gt_manifest *manifest,
                          const gt_device_info *device, gt_error *error)
{
    gt_target_kind kind = GT_FOR_HOST;
    while (kind < GT_FOR_HIP && strcmp(gt_target_names[kind], device->backend) != 0) {
        ++kind;
    }
    memset(all, 0, sizeof *all);
    for (gt_compiler compiler = 0; compiler < GT_COMPILERS; ++compiler) {
        gt_toolchain *toolchain = &all->identified[compiler];
        toolchain->kind = kind;
        toolchain->compiler = compiler;
        (void)snprintf(toolchain->arch, sizeof toolchain->arch, "%s", device->arch);
        (void)snprintf(toolchain->processor, sizeof toolchain->processor, "%s",
                       kind == GT_FOR_HOST ? device->name : "");
    }
    for (gt_role role = 0; role < GT_ROLES; ++role) {
        const gt_entry *entry = gt_entry_for(manifest, role);
        if (entry->name && !entry->sources[kind]) {
            return GT_FAIL(error, GT_EXIT_INPUT,
                           "%sthere is none for the %s backend, which this device has",
                           entry->place, device->backend);
        }
        if (manifest->lack) {
            return GT_FAIL(error, GT_EXIT_INPUT, "%s", manifest->lack);
        }
        if (entry->name && !choose(all, manifest, role, error)) {
            return false;
        }
    }
    return true;
}
