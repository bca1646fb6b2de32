/* A host kernel whose one parameter chooses how it misbehaves. Every fault is faster than the
 * honest ways, so each would win if it went unnoticed. */
#ifndef GT_TESTS_PLANTED_H
#define GT_TESTS_PLANTED_H

#include "harness/runner.h"

enum {
    SLOW, /* the default */
    FAST,
    WRONG_VALUE,
    UNWRITTEN,
    SWAPPED,
    OVERRUN,
    UNDERRUN,
    REFUSED,
    CRASH,
    HANG,
    CRASH_WHEN_TIMED,
    HANG_WHEN_TIMED,
    WRONG_LATER,
    BROKEN_BUILD,
    SAME_AS_FAST,
    BEHAVIOUR_COUNT
};

typedef struct planted {
    gt_runner runner;
    gt_description description;
    int64_t forbidden; /* by the description, unless it is SLOW */
    int64_t values[BEHAVIOUR_COUNT];
    size_t value_count;
    size_t broken_problem; /* preparing it crashes; problems are numbered from 1 */
    size_t fatal_problem;  /* preparing it kills the sweep outright */

    gt_device *device;
    gt_buffer buffer;
    uint64_t checksum;
    int64_t behaviour;
    unsigned checks[BEHAVIOUR_COUNT];
    bool checking;
} planted;

/* It has the variants "first", "second" and "third", and tries SLOW and FAST. */
void plant(planted *self, const char *name);

#endif
