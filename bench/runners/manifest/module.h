/* A compiled candidate, loaded into the sweep's worker. */
#ifndef GT_MANIFEST_MODULE_H
#define GT_MANIFEST_MODULE_H

#include "harness/device.h"
#include "runners/manifest/call.h"

/* A zeroed one is not loaded. */
typedef struct gt_module {
    void *handle;
    void *function;
    int max_block_size;
    int static_shared_bytes;
    uint32_t shared_bytes_allowed;
} gt_module;

/* A file that will not load is removed, so that the next sweep compiles it again. */
bool gt_module_load(const gt_device *device, const char *path, gt_module *module,
                    gt_verdict *verdict);
void gt_module_unload(const gt_device *device, gt_module *module);

/* Readies the module for a call, or excludes a call that is beyond this kernel's limits. */
bool gt_module_admits(const gt_device *device, gt_module *module, const gt_call *call,
                      gt_verdict *verdict);

gt_status gt_module_launch(const gt_device *device, const gt_module *module, gt_call *call);

#endif
