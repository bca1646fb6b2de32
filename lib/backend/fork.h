/* A fork leaves OpenMP's idle threads behind, and GCC's runtime would wait for them for ever. */
#ifndef GT_BACKEND_FORK_H
#define GT_BACKEND_FORK_H

#include <stdbool.h>

/* Whether this thread came through the fork of a process that had other threads. They may have been
 * OpenMP's, started by the library or by the program itself. */
bool gt_may_have_lost_threads(void);

#endif
