/* Reads a Kernel Tuner cache. Its times are in milliseconds. */
#include "formats/timings.h"

#include <string.h>

bool gt_is_kernel_tuner_cache(const gt_json *json)
{
    return json_object_get(json->root, "cache") && json_object_get(json->root, "tune_params");
}

/* A failure is named in place of the time or, since version 1.4, under a key of its own. */
static gt_outcome outcome_of(const json_t *entry, const char *objective)
{
    const char *const keys[] = {"__error__", "time", objective};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        const char *failure = gt_text_at(entry, keys[i]);
        if (*failure) {
            return strstr(failure, "Compilation") ? GT_OUTCOME_COMPILE_ERROR
                   : strstr(failure, "Invalid")   ? GT_OUTCOME_EXCLUDED
                                                  : GT_OUTCOME_LAUNCH_ERROR;
        }
    }
    /* Early versions gave a failure this time. */
    return json_number_value(json_object_get(entry, "time")) >= 1e20 ? GT_OUTCOME_LAUNCH_ERROR
                                                                     : GT_OUTCOME_OK;
}

/* The product of its dimensions, or 0 if they are not all numbers. */
static uint64_t size_of(const json_t *problem_size)
{
    double size = json_is_array(problem_size) ? 1 : json_number_value(problem_size);
    for (size_t i = 0; i < json_array_size(problem_size); i++) {
        size *= json_number_value(json_array_get(problem_size, i));
    }
    return size > 0 && size < 1e18 ? (uint64_t)size : 0;
}

/* The values of keys such as rocPRIM's key_type and value_type, in the order of those keys. */
static const char *variant_of(gt_arena *arena, json_t *root)
{
    const char *text = "";
    for (const char *previous = "";;) {
        const char *next = NULL;
        for (void *i = json_object_iter(root); i; i = json_object_iter_next(root, i)) {
            const char *key = json_object_iter_key(i);
            const size_t length = strlen(key);
            if (length >= 4 && strcasecmp(key + length - 4, "type") == 0 &&
                strcmp(key, previous) > 0 && (!next || strcmp(key, next) < 0)) {
                next = key;
            }
        }
        if (!next || strlen(text) > GT_MAX_NAME_LENGTH) {
            text = gt_name_from(arena, text);
            return *text ? text : "default";
        }
        text =
            gt_arena_printf(arena, "%s %s", text, gt_word_of(arena, json_object_get(root, next)));
        previous = next;
    }
}

static const char *either_text(gt_arena *arena, const json_t *root, const char *key,
                               const char *other_key)
{
    return gt_arena_copy(arena, gt_text_at(root, *gt_text_at(root, key) ? key : other_key));
}

bool gt_kernel_tuner_read(gt_arena *arena, const gt_json *json, gt_record *record,
                          gt_entries_read *entries)
{
    json_t *root = json->root;
    json_t *cache = gt_json_member(json, root, "cache", JSON_OBJECT);
    entries->parameters = cache ? gt_json_member(json, root, "tune_params", JSON_OBJECT) : NULL;
    if (!entries->parameters) {
        return false;
    }
    record->imported = "Kernel Tuner";
    record->kernel = either_text(arena, root, "algo_name", "kernel_name");
    record->model = either_text(arena, root, "device_name", "gpu");
    record->arch = gt_arena_copy(arena, gt_text_at(root, "arch_name"));
    record->cases->variant = variant_of(arena, root);
    record->cases->size = size_of(json_object_get(root, "problem_size"));
    entries->items = GT_NEW(arena, gt_entry_read, json_object_size(cache));
    for (void *i = json_object_iter(cache); i; i = json_object_iter_next(cache, i)) {
        const json_t *entry = gt_json_member(json, cache, json_object_iter_key(i), JSON_OBJECT);
        if (!entry) {
            return false;
        }
        entries->items[entries->count++] = (gt_entry_read){
            entry, outcome_of(entry, gt_text_at(root, "objective")),
            gt_timing_from(json_object_get(entry, "time"), json_object_get(entry, "times"), 1e3),
            gt_text_at(entry, "timestamp")};
    }
    return true;
}
