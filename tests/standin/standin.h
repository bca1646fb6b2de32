/* What the parts of the stand-in runtime share, and what tests can read from it. */
#ifndef GT_STANDIN_STANDIN_H
#define GT_STANDIN_STANDIN_H

#include <hip/hip_runtime_api.h>
#include <stdbool.h>

/* HIP 5.2 has no such flag, so test_standin.py defines it for the project's code too. */
#ifndef hipEventDisableSystemFence
#define hipEventDisableSystemFence 0x20000000
#endif

typedef struct standin_counts {
    int property_queries;
    int event_records;
    int cache_flushes;
} standin_counts;

extern standin_counts standin_so_far;

typedef struct standin_launch {
    const void *kernel;
    unsigned blocks, block_size, shared_bytes;
    const void *argument;
} standin_launch;

void standin_run(const standin_launch *launch);
/* Whether the stream is being captured, and so took the launch. */
bool standin_record(const standin_launch *launch, hipStream_t stream);

/* For each call on a stream: an error, which ruins a capture, if HIP's rules forbid the call.
 * One that allocates or waits is unsafe. */
hipError_t standin_use_stream(hipStream_t stream);
hipError_t standin_unsafe_call(void);

#endif
