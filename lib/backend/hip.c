/* What the GPU backend does for HIP alone. */
#include "backend/vendor.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static bool user_chooses_devices(void)
{
    return getenv("HIP_VISIBLE_DEVICES") || getenv("ROCR_VISIBLE_DEVICES") ||
           getenv("CUDA_VISIBLE_DEVICES") || getenv("GPU_DEVICE_ORDINAL");
}

/* HIP says "no device" whatever keeps it from one. */
const char *gt_vendor_obstacle(void)
{
    if (access("/dev/kfd", R_OK | W_OK) != 0) {
        return errno == ENOENT ? NULL
                               : "/dev/kfd is present, but this user may not open it; join its "
                                 "group (usually render) and log in again";
    }
    return user_chooses_devices()
               ? NULL
               : "/dev/kfd is present, but HIP finds no GPU; check that this user may open "
                 "/dev/dri/renderD*, and that this ROCm supports the GPU";
}

/* In HIP the current device is only a number in the thread. */
gt_status gt_vendor_switch(int device)
{
    return gt_status_of(hipSetDevice(device));
}

gt_status gt_vendor_switch_back(int device, int previous)
{
    (void)device;
    return gt_vendor_switch(previous);
}

gt_status gt_vendor_launch_early(const void *kernel, gt_gpu_code *code, gt_shape shape,
                                 const void *job, void *stream)
{
    (void)code;
    return gt_gpu_launch(kernel, shape, job, stream);
}
