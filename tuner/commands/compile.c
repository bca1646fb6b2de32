/* gridtune compile */
#include "commands/commands.h"
#include "runners/manifest/builder.h"

#include <stdio.h>
#include <string.h>

static gt_build build_defaults(gt_builder *builder, const gt_manifest *manifest, gt_error *error)
{
    static const char *const names[GT_ROLES] = {"default", "reference", "judge"};
    gt_build state = GT_BUILD_READY;
    for (size_t i = 0; i < manifest->variant_count; ++i) {
        const gt_variant *variant = &manifest->variants[i];
        for (gt_role role = 0; role < GT_ROLES; ++role) {
            const gt_unit unit = gt_unit_of(manifest, i, role, &variant->baseline);
            const char *log = NULL;
            const gt_build built = gt_entry_for(manifest, role)->name
                                       ? gt_builder_build(builder, &unit, &log)
                                       : GT_BUILD_READY;
            if (built == GT_BUILD_FAILED) {
                gt_error_set(error, GT_EXIT_CHECK,
                             "%s: the %s does not compile for variant %s:\n%s", manifest->path,
                             names[role], variant->name, log);
                return built;
            }
            state = built == GT_BUILD_PENDING ? built : state;
        }
    }
    return state;
}

static bool compile(const gt_manifest *manifest, const gt_device_info *target, gt_error *error)
{
    gt_builder *builder = gt_builder_create(manifest);
    gt_build state = gt_builder_aim(builder, target, error)
                         ? build_defaults(builder, manifest, error)
                         : GT_BUILD_FAILED;
    for (; state == GT_BUILD_PENDING; state = build_defaults(builder, manifest, error)) {
        gt_builder_await(builder);
    }
    if (state == GT_BUILD_READY) {
        gt_notice("%s compiles for %s with %s", manifest->path, target->arch,
                  gt_builder_toolchain(builder, GT_CANDIDATE)->version);
    }
    gt_builder_destroy(builder);
    return state == GT_BUILD_READY;
}

bool gt_command_compile(int argc, char **argv, gt_arena *arena, gt_error *error)
{
    gt_input_options input = {.arena = arena};
    gt_parse_steps(
        argc, argv,
        "Compiles each variant's default, reference and judge for a GPU, as a sweep would, "
        "but with no GPU. It needs --manifest and --arch.",
        (const struct argp_child[]){{.argp = &gt_target_argp}, {0}}, (void *[]){&input, NULL});
    const bool cuda = input.arch && strncmp(input.arch, "sm_", 3) == 0;
    const bool hip = input.arch && strncmp(input.arch, "gfx", 3) == 0;
    if (input.manifests.count == 0 || !(cuda || hip)) {
        return GT_FAIL(
            error, GT_EXIT_INPUT,
            "give --manifest FILE, and --arch with a GPU's architecture, such as sm_90 or gfx90a");
    }
    gt_device_info target = {.backend = cuda ? "cuda" : "hip"};
    (void)snprintf(target.arch, sizeof target.arch, "%s", input.arch);
    bool compiled = true;
    for (size_t i = 0; compiled && i < input.manifests.count; ++i) {
        compiled = compile(gt_manifest_of(input.manifests.items[i]), &target, error);
    }
    return compiled;
}
