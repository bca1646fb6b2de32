/* Numbers points in the order they are first seen. A zeroed map with an arena is ready for use. */
#ifndef GT_HARNESS_POINT_MAP_H
#define GT_HARNESS_POINT_MAP_H

#include "core/record.h"

typedef struct gt_point_map {
    gt_arena *arena;
    gt_point *points; /* by number */
    size_t count;
    size_t *slots;     /* a number plus one, or 0 */
    size_t slot_count; /* twice as many as there is room for points */
} gt_point_map;

/* Makes room for so many points in all. Adding does so by itself, in steps. */
void gt_point_map_reserve(gt_point_map *map, size_t count);

/* A new point gets the number that `count` had before. */
size_t gt_point_map_add(gt_point_map *map, const gt_point *point);

/* `count` if the point is not there. */
size_t gt_point_map_find(const gt_point_map *map, const gt_point *point);

#endif
