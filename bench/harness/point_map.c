#include "harness/point_map.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static size_t *slot_of(const gt_point_map *map, const gt_point *point)
{
    size_t slot = XXH3_64bits(point, sizeof *point) % map->slot_count;
    while (map->slots[slot] && gt_point_compare(&map->points[map->slots[slot] - 1], point) != 0) {
        slot = (slot + 1) % map->slot_count;
    }
    return &map->slots[slot];
}

size_t gt_point_map_find(const gt_point_map *map, const gt_point *point)
{
    const size_t entry = map->count > 0 ? *slot_of(map, point) : 0;
    return entry > 0 ? entry - 1 : map->count;
}

void gt_point_map_reserve(gt_point_map *map, size_t count)
{
    if (2 * count <= map->slot_count) {
        return;
    }
    const gt_point *before = map->points;
    map->points = GT_NEW(map->arena, gt_point, count);
    map->slot_count = 2 * count;
    map->slots = GT_NEW(map->arena, size_t, map->slot_count);
    for (size_t number = 0; number < map->count; ++number) {
        map->points[number] = before[number];
        *slot_of(map, &before[number]) = number + 1;
    }
}

size_t gt_point_map_add(gt_point_map *map, const gt_point *point)
{
    if (2 * map->count == map->slot_count) {
        gt_point_map_reserve(map, 2 * map->count + 32);
    }
    size_t *slot = slot_of(map, point);
    if (*slot == 0) {
        map->points[map->count++] = *point;
        *slot = map->count;
    }
    return *slot - 1;
}
