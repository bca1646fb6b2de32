/* What lets a call be captured into a graph.
 *
 * A replay must continue the stream, and only the device knows how many there have been. So at its
 * first captured call a generator's position moves to a cursor in the device's memory, for good.
 * Every call is then two launches: one thread frames the job and moves the cursor, and an indirect
 * kernel reads the job. */
#ifndef GT_CAPTURE_H
#define GT_CAPTURE_H

#include "random/generator.h"

/* Readies a generator for a call on a stream that is being captured. GT_ERROR_CAPTURE if it has no
 * indirect kernels. */
gt_status gt_join_capture(gt_generator *generator);
gt_status gt_launch_from_cursor(gt_generator *generator, gt_output output, gt_job *job,
                                unsigned char *out, uint64_t bytes);

/* These copy the generator's seed, position and last output to or from its cursor, in order with
 * the work on its stream. Reading waits for that work. */
gt_status gt_write_cursor(gt_generator *generator);
gt_status gt_read_cursor(gt_generator *generator);

/* The table for a call. A captured call's stays as it is until the generator is destroyed. */
gt_status gt_find_poisson(gt_generator *generator, double lambda, uint64_t values, bool is_captured,
                          gt_poisson *table);

gt_status gt_release_captured(gt_generator *generator);

#endif
