/* Other tuners' timings of one case: Kernel Tuner's caches, and results in the T4 format. */
#ifndef GT_FORMATS_TIMINGS_H
#define GT_FORMATS_TIMINGS_H

#include "core/record.h"

bool gt_is_kernel_tuner_cache(const gt_json *json);
bool gt_is_t4(const gt_json *json);

/* Reads either into a record of one case, which has no default. The kernel, the architecture and
 * the model are "" where the file does not say, and the date is NULL. */
bool gt_timings_read(gt_arena *arena, const gt_json *json, gt_record *record);

/* The text of a T4 file. */
gt_text gt_t4_text(gt_arena *arena, const gt_record *record, const gt_case *measured);

/* ---- Between the readers ---- */

typedef struct gt_entry_read {
    const json_t *configuration; /* holds a value for each parameter */
    gt_outcome outcome;
    gt_timing timing;
    const char *timestamp; /* may be NULL */
} gt_entry_read;

typedef struct gt_entries_read {
    json_t *parameters; /* an object whose keys are their names, and whose values may list theirs */
    gt_entry_read *items;
    size_t count;
} gt_entries_read;

/* Each also sets what its format says of the record and its case. */
bool gt_kernel_tuner_read(gt_arena *arena, const gt_json *json, gt_record *record,
                          gt_entries_read *entries);
bool gt_t4_read(gt_arena *arena, const gt_json *json, gt_record *record, gt_entries_read *entries);

/* From the time that a tuner reports, or else the median of its samples; either may be absent. */
gt_timing gt_timing_from(const json_t *time, const json_t *samples, double unit_us);

/* A string member, or "". */
const char *gt_text_at(const json_t *object, const char *key);

/* A parameter's value that is no integer, as a word. */
const char *gt_word_of(gt_arena *arena, const json_t *value);

/* Any text as a name: "rocprim::half" gives "rocprim_half". It may be empty. */
const char *gt_name_from(gt_arena *arena, const char *text);

#endif
