/* The only file that includes the generated headers, so a retune rebuilds little. */
#include "random/selector.h"

#include "selector_includes.h"

const gt_selector_row *gt_selector_of(gt_engine engine)
{
#define SELECTOR(enumerator, name) gt_##name##_generator_config_selector,
    static const gt_selector_row *const selectors[] = {GT_ENGINES(SELECTOR)};
    return selectors[engine];
}
