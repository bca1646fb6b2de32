/* The only file that includes the generators' rendered headers, so a retune rebuilds little. */
#include "random/generator.h"

/* What a new generator has until its header is rendered. */
#define NOT_RENDERED                                                                    \
    {                                                                                   \
        {                                                                               \
            .arch = NULL, .config = {.block_size = 256, .grid_size = GT_MAX_GRID_SIZE } \
        }                                                                               \
    }

#include "rendered_headers.h"

const gt_selector_row *gt_selector_of(gt_engine engine)
{
#define SELECTOR(enumerator, name) gt_##name##_generator_config_selector,
    static const gt_selector_row *const selectors[] = {GT_ALL_ENGINES(SELECTOR)};
    return selectors[engine];
}
