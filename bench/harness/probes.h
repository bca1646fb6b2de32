/* The harness's own kernels. */
#ifndef GT_HARNESS_PROBES_H
#define GT_HARNESS_PROBES_H

#include <stdbool.h>
#include <stdint.h>

typedef struct __attribute__((aligned(16))) gt_word_pair {
    uint64_t low;
    uint64_t high;
} gt_word_pair;

typedef struct gt_checksum_job {
    const gt_word_pair *pairs;
    uint64_t count;
    uint64_t *tally;
} gt_checksum_job;

#define GT_GUARD_BYTE 0xa5
/* What a damaged pair in the rear zone counts. One in the front zone counts 1. */
#define GT_REAR_DAMAGE ((uint64_t)1 << 32)

/* Both zones end on a whole pair. */
typedef struct gt_guard_job {
    const unsigned char *front;
    uint64_t front_bytes;
    const unsigned char *rear;
    uint64_t rear_bytes;
    uint64_t *tally;
} gt_guard_job;

typedef struct gt_spin_job {
    uint32_t passes;
    uint64_t *sink;
} gt_spin_job;

#define GT_TRAFFIC_BLOCK_SIZE 256U
#define GT_TRAFFIC_BLOCK_PAIRS (4 * GT_TRAFFIC_BLOCK_SIZE)

typedef struct gt_traffic_job {
    gt_word_pair *pairs;
    uint64_t count; /* a multiple of GT_TRAFFIC_BLOCK_PAIRS */
    bool writes;
} gt_traffic_job;

/* Each block copies GT_TRAFFIC_BLOCK_PAIRS. */
typedef struct gt_copy_job {
    gt_word_pair *to;
    const gt_word_pair *from;
} gt_copy_job;

typedef struct gt_probes {
    const void *checksum;
    const void *spin;
    const void *traffic;
    const void *guards;
    const void *copy;
} gt_probes;

#ifdef __cplusplus
extern "C" {
#endif
gt_probes gt_probes_host(void);
gt_probes gt_probes_gpu(void);
#ifdef __cplusplus
}
#endif

#endif
