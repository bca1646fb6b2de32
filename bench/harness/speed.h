/* How fast the device is at the moment, and whether something else is using it. */
#ifndef GT_HARNESS_SPEED_H
#define GT_HARNESS_SPEED_H

#include "harness/device.h"

typedef struct gt_speed {
    double probe_us; /* what a fixed piece of arithmetic takes */
    bool shared;
} gt_speed;

/* Takes a few milliseconds. On the host it uses one core, unless `every_core` is set. */
gt_status gt_probe_speed(gt_device *device, bool every_core, gt_speed *speed);

/* How long this process's threads have been ready to run and without a core, added up. It is 0 if
 * the system does not tell. */
double gt_waited_s(void);

/* Whether losing so much of a stretch of time means that the device is shared. */
bool gt_is_shared(double lost_s, double elapsed_s);

#endif
