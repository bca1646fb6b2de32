#include "commands/arguments.h"

#include "core/record.h"

#include <gridtune/device.h>

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

uint64_t gt_parse_count(const struct argp_state *state, const char *option, const char *text,
                        uint64_t least, uint64_t most)
{
    char *end = NULL;
    errno = 0;
    const uint64_t value = strtoull(text, &end, strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
    if (!isdigit((unsigned char)*text) || *end || errno || value < least || value > most) {
        argp_error(state, "%s: '%s' is not a whole number from %" PRIu64 " to %" PRIu64, option,
                   text, least, most);
    }
    return value;
}

double gt_parse_real(const struct argp_state *state, const char *option, const char *text)
{
    char *end = NULL;
    const double value = strtod(text, &end);
    if (end == text || *end || !isfinite(value)) {
        argp_error(state, "%s: '%s' is not a finite number", option, text);
    }
    return value;
}

double gt_parse_positive(const struct argp_state *state, const char *option, const char *text)
{
    const double value = gt_parse_real(state, option, text);
    if (value <= 0) {
        argp_error(state, "%s: '%s' is not above zero", option, text);
    }
    return value;
}

int gt_parse_device(const struct argp_state *state, const char *text)
{
    if (strcmp(text, "host") == 0) {
        return GT_DEVICE_HOST;
    }
    if (!isdigit((unsigned char)*text)) {
        argp_error(state, "--device: '%s' is neither a GPU's number nor 'host'", text);
    }
    return (int)gt_parse_count(state, "--device", text, 0, INT_MAX);
}

const char *gt_parse_arch(const struct argp_state *state, gt_arena *arena, const char *text)
{
    const char *arch = gt_arena_printf(arena, "%.*s", (int)strcspn(text, ":"), text);
    if (!gt_is_arch(arch)) {
        argp_error(state, "--arch: '%s' is not an architecture, such as gfx90a", text);
    }
    return arch;
}
