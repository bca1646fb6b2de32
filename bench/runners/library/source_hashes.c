#include "runners/library/source_hashes.h"

#include <stddef.h>
#include <string.h>

static const struct {
    const char *name;
    const char *hash;
} hashes[] = {
#include "source_hashes.inc"
    {NULL, NULL},
};

const char *gt_generator_source_hash(const char *name)
{
    size_t i = 0;
    while (hashes[i].name && strcmp(hashes[i].name, name) != 0) {
        ++i;
    }
    return hashes[i].hash;
}
