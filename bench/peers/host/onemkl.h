/* oneMKL's generators, as subjects to time. */
#ifndef GT_PEERS_HOST_ONEMKL_H
#define GT_PEERS_HOST_ONEMKL_H

#include "../timing.h"
#include "backend/vector_level.h"

/* Once in a process, before any other call. */
void onemkl_start(gt_vector_level level);
bool onemkl_has(gt_engine engine);

/* Creates and seeds the subject's generator, and makes its first call. */
void onemkl_create(subject *timed, uint32_t seed);
void onemkl_destroy(subject *timed);

/* Writes words, f32 or f64 uniforms, or f32 normals by the inverse distribution function. A double
 * takes one word of the stream, where gridtune's takes two. */
void onemkl_call(const subject *timed);
void onemkl_call_box_muller(const subject *timed);

#endif
