/* The part of the GPU backend in which CUDA and HIP differ by more than names. A build has cuda.c
 * or hip.c. */
#ifndef GT_BACKEND_VENDOR_H
#define GT_BACKEND_VENDOR_H

#include "backend/backend.h"
#include "backend/runtime.h"

/* In gpu.c. */
gt_status gt_status_of(hipError_t error);
gt_status gt_gpu_launch(const void *kernel, gt_shape shape, const void *job, void *stream);

/* For a runtime that has found no GPU: what is wrong if one is attached, and otherwise NULL. */
const char *gt_vendor_obstacle(void);

/* Makes another device current, and then puts the thread back as it was. */
gt_status gt_vendor_switch(int device);
gt_status gt_vendor_switch_back(int device, int previous);

/* As in gt_backend. */
gt_status gt_vendor_launch_early(const void *kernel, gt_gpu_code *code, gt_shape shape,
                                 const void *job, void *stream);

#endif
