/* What a random fill is tuned with. */
#ifndef GT_PRIMITIVES_TUNING_FILL_RANGE_H
#define GT_PRIMITIVES_TUNING_FILL_RANGE_H

#include <gridtune/kernel/range.h>

#define GT_TUNING_SEED 42

GT_INLINE gt_range gt_tuning_range(gt_range_kind kind)
{
    switch (kind) {
    case GT_RANGE_INT8:
        return gt_range_u8(1, 100);
    case GT_RANGE_INT16:
        return gt_range_u16(1, 100);
    case GT_RANGE_INT32:
        return gt_range_u32(1, 100);
    case GT_RANGE_INT64:
        return gt_range_u64(1, 100);
    case GT_RANGE_F16:
        return gt_range_f16(0x3c00, 0x4400); /* 1 and 4 */
    case GT_RANGE_F32:
        return gt_range_f32(1, 4);
    case GT_RANGE_F64:
        return gt_range_f64(1, 4);
    default:
        return gt_range_u8(0, UINT8_MAX);
    }
}

#endif
