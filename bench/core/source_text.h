/* C, C++ and CUDA source, reduced to what a compiler sees of it. */
#ifndef GT_CORE_SOURCE_TEXT_H
#define GT_CORE_SOURCE_TEXT_H

#include "core/file.h"

#define GT_MAX_SOURCE_BYTES ((size_t)16 << 20)

/* Gives it with no byte order mark, and with Unix line ends. */
bool gt_source_read(gt_arena *arena, const char *path, gt_text *text, gt_error *error);

/* The tokens of such a text, each followed by a space, with every directive on a line of its own.
 * Texts that differ only in comments and layout give the same. */
gt_text gt_source_tokens(gt_arena *arena, gt_text text);

/* Where the next line starts. A comment or a backslash can make a line long. */
const char *gt_source_next_line(const char *at);

/* Whether gridtune wrote it, so that tuning changes it. */
bool gt_source_is_rendered(gt_text text);

#endif
