#include "core/packing.h"

#include <string.h>

/* A packed row is its parameters' values, and then all that follows its point. */
#define REST_OFFSET sizeof(gt_point)
#define REST_BYTES (sizeof(gt_row) - REST_OFFSET)
_Static_assert(offsetof(gt_row, point) == 0, "a row begins with its point");

void gt_pack_rows(gt_record *record)
{
    if (!record->row_arena || record->packed_rows) {
        return;
    }
    const size_t value_bytes = record->parameter_count * sizeof(int64_t);
    const gt_case *end = record->cases + record->case_count;
    size_t count = 0;
    for (const gt_case *measured = record->cases; measured < end; measured++) {
        count += measured->row_count;
    }
    gt_arena unpacked = *record->row_arena;
    *record->row_arena = (gt_arena){0};
    char *at = gt_arena_alloc(record->row_arena, count, value_bytes + REST_BYTES);
    record->packed_rows = at;
    for (gt_case *measured = record->cases; measured < end; measured++) {
        for (size_t i = 0; i < measured->row_count; i++) {
            at = mempcpy(at, &measured->rows[i], value_bytes);
            at = mempcpy(at, (const char *)&measured->rows[i] + REST_OFFSET, REST_BYTES);
        }
        measured->rows = NULL;
    }
    gt_arena_free(&unpacked);
}

void gt_unpack_rows(gt_record *record)
{
    const char *at = record->packed_rows;
    if (!at) {
        return;
    }
    const size_t value_bytes = record->parameter_count * sizeof(int64_t);
    gt_arena packed = *record->row_arena;
    *record->row_arena = (gt_arena){0};
    record->packed_rows = NULL;
    for (gt_case *measured = record->cases; measured < record->cases + record->case_count;
         measured++) {
        measured->rows = GT_NEW(record->row_arena, gt_row, measured->row_count);
        for (size_t i = 0; i < measured->row_count; i++, at += value_bytes + REST_BYTES) {
            memcpy(&measured->rows[i], at, value_bytes);
            memcpy((char *)&measured->rows[i] + REST_OFFSET, at + value_bytes, REST_BYTES);
        }
    }
    gt_arena_free(&packed);
}
