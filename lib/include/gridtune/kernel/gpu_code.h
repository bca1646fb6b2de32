/* What the library has to know about the GPU code of some kernels that were compiled together. */
#ifndef GRIDTUNE_KERNEL_GPU_CODE_H
#define GRIDTUNE_KERNEL_GPU_CODE_H

#include <stdint.h>

#define GT_NOTED_DEVICES 64

/* It lives as long as the kernels do. A table in the library would outlive a plug-in, and the
 * next one can have other code at the same addresses. */
typedef struct gt_gpu_code {
    /* NULL, or what turns a kernel's address into a handle for the library's GPU runtime. */
    const void *(*handle_of)(const void *kernel);
    /* Starts as all zeros. The library notes which version of the code each device loaded. */
    uint16_t targets[GT_NOTED_DEVICES];
} gt_gpu_code;

#endif
