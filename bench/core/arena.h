/* Memory that is released all at once. A zeroed gt_arena is ready for use. Running out of memory
 * ends the program with GT_EXIT_SYSTEM, so nothing here returns NULL. */
#ifndef GT_CORE_ARENA_H
#define GT_CORE_ARENA_H

#include "core/error.h"

#include <stddef.h>

typedef struct gt_arena {
    struct gt_arena_block *blocks;
    struct gt_arena_child *children;
} gt_arena;

/* Says so, and ends the program. */
_Noreturn void gt_out_of_memory(void);

/* Zeroed room for `count` items. */
void *gt_arena_alloc(gt_arena *arena, size_t count, size_t item_bytes)
    __attribute__((returns_nonnull));
#define GT_NEW(arena, type, count) ((type *)gt_arena_alloc(arena, count, sizeof(type)))

/* Makes room for one more item in an array that began as NULL and has only grown through here. */
void *gt_arena_grow(gt_arena *arena, void *items, size_t count, size_t item_bytes)
    __attribute__((returns_nonnull));
#define GT_APPEND(arena, items, count, ...)                                      \
    ((items) = gt_arena_grow(arena, items, count, sizeof(__typeof__(*(items)))), \
     (items)[count] = (__VA_ARGS__), (void)++(count))

char *gt_arena_copy(gt_arena *arena, const char *text) __attribute__((returns_nonnull));
char *gt_arena_printf(gt_arena *arena, const char *format, ...) GT_PRINTF(2)
    __attribute__((returns_nonnull));

/* An arena that is freed with this one, and may also be freed sooner. */
gt_arena *gt_arena_within(gt_arena *arena) __attribute__((returns_nonnull));

void gt_arena_free(gt_arena *arena);

#endif
