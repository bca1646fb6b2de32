#include "core/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One allocation per block, so that AddressSanitizer sees the end of each. */
struct gt_arena_block {
    struct gt_arena_block *next;
    max_align_t bytes[];
};

struct gt_arena_child {
    struct gt_arena_child *next;
    gt_arena arena;
};

void gt_out_of_memory(void)
{
    gt_notice("out of memory");
    exit(GT_EXIT_SYSTEM);
}

void *gt_arena_alloc(gt_arena *arena, size_t count, size_t item_bytes)
{
    size_t bytes = 0;
    struct gt_arena_block *block = NULL;
    if (!__builtin_mul_overflow(count, item_bytes, &bytes) &&
        !__builtin_add_overflow(bytes, sizeof *block, &bytes)) {
        block = calloc(1, bytes);
    }
    if (!block) {
        gt_out_of_memory();
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

void *gt_arena_grow(gt_arena *arena, void *items, size_t count, size_t item_bytes)
{
    /* The capacity is the next power of two, so the array is full exactly at one. */
    if ((count & (count - 1)) != 0) {
        return items;
    }
    void *larger = gt_arena_alloc(arena, count ? 2 * count : 1, item_bytes);
    return count ? memcpy(larger, items, count * item_bytes) : larger;
}

char *gt_arena_copy(gt_arena *arena, const char *text)
{
    const size_t bytes = strlen(text) + 1;
    return memcpy(gt_arena_alloc(arena, bytes, 1), text, bytes);
}

char *gt_arena_printf(gt_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    const size_t bytes = length < 0 ? 1 : (size_t)length + 1;
    char *text = gt_arena_alloc(arena, bytes, 1);
    va_start(arguments, format);
    vsnprintf(text, bytes, format, arguments);
    va_end(arguments);
    return text;
}

gt_arena *gt_arena_within(gt_arena *arena)
{
    struct gt_arena_child *child = GT_NEW(arena, struct gt_arena_child, 1);
    child->next = arena->children;
    arena->children = child;
    return &child->arena;
}

void gt_arena_free(gt_arena *arena)
{
    for (; arena->children; arena->children = arena->children->next) {
        gt_arena_free(&arena->children->arena);
    }
    while (arena->blocks) {
        struct gt_arena_block *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
}
