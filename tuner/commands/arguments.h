/* Values of options. Each of these ends the program with a usage error if the text is not one. */
#ifndef GT_COMMANDS_ARGUMENTS_H
#define GT_COMMANDS_ARGUMENTS_H

#include "core/arena.h"

#include <argp.h>
#include <stdint.h>

/* Decimal, or hexadecimal after 0x. */
uint64_t gt_parse_count(const struct argp_state *state, const char *option, const char *text,
                        uint64_t least, uint64_t most);

/* Finite. */
double gt_parse_real(const struct argp_state *state, const char *option, const char *text);
double gt_parse_positive(const struct argp_state *state, const char *option, const char *text);

/* Without the features that may follow a colon. */
const char *gt_parse_arch(const struct argp_state *state, gt_arena *arena, const char *text);

/* A GPU's number, or "host". */
int gt_parse_device(const struct argp_state *state, const char *text);

#endif
