/* Compiles a manifest's candidates in parallel processes, into a cache that is keyed by content. */
#ifndef GT_MANIFEST_BUILDER_H
#define GT_MANIFEST_BUILDER_H

#include "harness/runner.h"
#include "runners/manifest/compiler.h"

typedef struct gt_builder gt_builder;

/* A process forked later may call gt_builder_path, and sees what the builder is aimed at by then.
 */
gt_builder *gt_builder_create(const gt_manifest *manifest);
void gt_builder_destroy(gt_builder *builder);

/* Chooses the compiler and its target. Work for another target is abandoned. */
bool gt_builder_aim(gt_builder *builder, const gt_device_info *device, gt_error *error);

/* Unless the manifest chooses, a run-time compiler gives way to the vendor's if it cannot compile
 * the default. That is settled before any build is ready. */
const gt_toolchain *gt_builder_toolchain(const gt_builder *builder, gt_role role);

/* As gt_runner_ops describes `build`, `await_build` and `end_builds`. */
gt_build gt_builder_build(gt_builder *builder, const gt_unit *unit, const char **log);
void gt_builder_await(gt_builder *builder);
void gt_builder_abandon(gt_builder *builder);

/* Adds the files that the builds so far depend on. */
void gt_builder_list_sources(const gt_builder *builder, gt_source_hashes *list);

/* Where the unit's binary is, or will be. */
const char *gt_builder_path(const gt_builder *builder, gt_arena *arena, const gt_unit *unit);

#endif
