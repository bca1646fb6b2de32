/* A compiled candidate, loaded into the sweep's worker. */
#ifndef GT_MANIFEST_MODULE_H
#define GT_MANIFEST_MODULE_H

#include "harness/device.h"
#include "runners/manifest/call.h"

typedef struct gt_variable {
    void *address; /* on the device */
    size_t bytes;
} gt_variable;

/* A zeroed one is not loaded. */
typedef struct gt_module {
    void *handle;
    void *function;
    bool is_library;
    int (*set_up)(void **arguments); /* this and the next are optional */
    int (*tear_down)(void **arguments);
    gt_variable *variables; /* the manifest's, in order */
    uint64_t filling;       /* numbers the contents that the variables were last given */
    int max_block_size;
    int static_shared_bytes;
    uint32_t shared_bytes_allowed;
    bool can_start_early; /* it was compiled for a GPU that has gt_wait_for_earlier_work */
} gt_module;

/* A file that will not load is removed, so that the next sweep compiles it again. */
bool gt_module_load(const gt_device *device, const char *path, bool is_library,
                    size_t variable_count, gt_module *module, gt_verdict *verdict);
void gt_module_unload(gt_module *module);

/* Readies the module for a call, or excludes a call that is beyond this kernel's limits. */
bool gt_module_admits(const gt_device *device, gt_module *module, const gt_call *call,
                      gt_verdict *verdict);

gt_status gt_module_launch(const gt_module *module, gt_call *call);

/* Calls a library's function, which may be NULL. */
gt_status gt_call_exported(int (*function)(void **arguments), gt_call *call);

/* As a GPU backend's launch_early, for an entry that is defined with GT_KERNEL. */
gt_status gt_module_launch_early(const gt_module *module, gt_shape shape, const void *job);

#endif
