/* The guarded buffers that candidates work on, and checks of them that are queued on the device. */
#ifndef GT_HARNESS_BUFFER_H
#define GT_HARNESS_BUFFER_H

#include "harness/fence.h"

/* What an output is filled with before a call. One value may be the right result, but not both.
 * The first reads as NaN in every floating type, and the second as a huge finite number. */
#define GT_POISON 0xff
#define GT_OTHER_POISON 0x7b

/* The rest of its mapping is two zones that nothing may write. A zeroed gt_buffer is empty. */
typedef struct gt_buffer {
    unsigned char *data;
    size_t bytes;
    const char *name; /* for messages */
    gt_mapping mapping;
} gt_buffer;

typedef struct gt_buffers {
    const gt_buffer *const *items;
    size_t count;
} gt_buffers;

gt_status gt_buffer_create(gt_device *device, const char *name, size_t bytes, gt_buffer *buffer);
void gt_buffer_destroy(gt_device *device, gt_buffer *buffer);
gt_status gt_buffer_fill(gt_device *device, const gt_buffer *buffer, int byte);

/* Depends on each byte and on its position, in the guard zones too. Waits. */
gt_status gt_buffer_checksum(gt_device *device, const gt_buffer *buffer, uint64_t *checksum);

/* These queue a check, and gt_expectations_met tells how it went. The last is for a kernel that
 * counts the elements that are out of tolerance. */
gt_status gt_expect_guards(gt_device *device, const gt_buffer *buffer);
gt_status gt_expect_output(gt_device *device, const gt_buffer *buffer, uint64_t checksum);
gt_status gt_expect_input(gt_device *device, const gt_buffer *buffer, uint64_t checksum);
gt_status gt_expect_no_misses(gt_device *device, const gt_buffer *buffer, const void *kernel,
                              const void *job, uint64_t elements);

/* Waits for the queued checks. False, with the reason, if one failed. A write to a guard zone
 * taints the verdict. */
bool gt_expectations_met(gt_device *device, gt_verdict *verdict);

/* "before the start" or "past the end" if the address is in the buffer's fence; or else NULL. */
const char *gt_buffer_side(const gt_buffer *buffer, const void *address);

#endif
