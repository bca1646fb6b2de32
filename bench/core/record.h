/* The measurements of one kernel on one device model: a results file, in memory. The harness
 * fills it and the selector reads it. Neither knows what a kernel's parameters mean. */
#ifndef GT_CORE_RECORD_H
#define GT_CORE_RECORD_H

#include "core/json.h"

#include <time.h>

#define GT_RECORD_FORMAT "gridtune-results"
#define GT_RECORD_VERSION 2
#define GT_BUILT_IN "gridtune"
#define GT_CRASHED "crashed: " /* begins the detail of a launch error that is a crash */
#define GT_MAX_PARAMETERS 32
#define GT_MAX_WORDS 256
#define GT_MAX_CASES 1024
#define GT_MAX_SOURCE_FILES 4096
#define GT_MAX_NAME_LENGTH 64
#define GT_MAX_CODE_LENGTH 128
#define GT_MAX_RESULTS_BYTES ((size_t)64 << 20)

/* A parameter's values are integers or, if it has words, indices into those. */
typedef struct gt_parameter {
    const char *name;
    const char **words;
    size_t word_count;
    bool at_launch; /* the compiler does not see it, so its values share a binary */
    /* Optional, by word: the code that it stands for in place of its number. */
    const char **literals;
} gt_parameter;

/* One value per parameter, in their order; the rest are zero. */
typedef struct gt_point {
    int64_t values[GT_MAX_PARAMETERS];
} gt_point;

typedef enum gt_outcome {
    GT_OUTCOME_OK,
    GT_OUTCOME_WRONG,
    GT_OUTCOME_TIMEOUT,
    GT_OUTCOME_COMPILE_ERROR,
    GT_OUTCOME_LAUNCH_ERROR,
    GT_OUTCOME_EXCLUDED,
    GT_OUTCOME_COUNT
} gt_outcome;

typedef struct gt_timing {
    double median_us;
    double spread_us; /* a robust standard deviation of one sample */
    uint32_t samples;
} gt_timing;

typedef struct gt_row {
    gt_point point;
    gt_outcome outcome;
    gt_timing timing;
    bool confirmed;     /* a finalist: its timing is from fresh samples, taken after the race */
    const char *detail; /* why it failed, or NULL */
} gt_row;

#define GT_NO_END UINT64_MAX

/* The sizes from `from` up to, but not including, `below`. A zeroed one is not known. */
typedef struct gt_size_range {
    uint64_t from;
    uint64_t below;
} gt_size_range;

/* A choice that earlier results made, which it takes more to change than it took to make. */
typedef struct gt_incumbent {
    bool exists;
    gt_point point;
} gt_incumbent;

/* One variant at one rung of the ladder of sizes. A choice is made per case. */
typedef struct gt_case {
    const char *variant;    /* an output kind or an element type: "normal_f32" */
    const char *size_class; /* "small", "medium" or "large" for the generators */
    const char *rung;       /* the size class, unless that has several rungs */
    uint64_t size;          /* as measured, in the kernel's own unit */
    gt_size_range range;    /* that the choice is for */
    double work;            /* per call, in the record's work_unit */
    const char *sweep;      /* names the sweep that measured it, so that it can resume; or NULL */
    const char *date;       /* of that sweep, if the record has a later one; or NULL */
    uint32_t remeasured;    /* times it was measured again, as the device was throttled or shared */
    bool disturbed;         /* the device still was, during the measurement that is kept */
    bool cut_short;         /* a budget ended the search early */
    gt_point baseline;      /* the default that it was measured against */
    bool settled;           /* the search stopped, as more trials were unlikely to gain 1% */
    bool inherited;         /* `arch_incumbent` was made from other models alone */
    bool no_default;        /* it was imported with none, so `baseline` is only its fastest */
    gt_incumbent incumbent; /* the choice for this model before this sweep */
    gt_incumbent arch_incumbent; /* that for its architecture, if other models had a say in it */
    gt_row *rows;                /* one per point, in the order of gt_case_sort */
    size_t row_count;
} gt_case;

/* The configurations of one variant that were caught. bans.h explains. */
typedef struct gt_ban_list {
    const char *basis;
    gt_case caught; /* it has only the variant and the rows */
} gt_ban_list;

/* A file that a measurement depends on. sources.h says how it is named. */
typedef struct gt_source_hash {
    const char *name;
    const char *hash;
} gt_source_hash;

typedef struct gt_source_hashes {
    gt_source_hash *items;
    size_t count;
} gt_source_hashes;

/* The kernel, the architecture, variants, size classes and parameters go into headers and file
 * names, so they must pass gt_is_name or gt_is_arch. Other strings are free text, and NULL is
 * written as "". */
typedef struct gt_record {
    const char *path; /* the file it was read from */
    const char *kernel;
    const char *origin;      /* as in gt_description */
    const char *declared_in; /* the manifest, from this file's folder, or GT_BUILT_IN; or NULL */
    const char *imported;    /* the format that it came from, with outputs unchecked; or NULL */
    const char *source_hash; /* of the description */
    gt_source_hashes sources;
    bool stale;          /* these two are set by gt_conform */
    const char *changed; /* the file that makes it so, if one does */
    const char *date;    /* UTC, as in "2027-01-02T08:53:24Z" */
    const char *backend;
    const char *arch;
    const char *model;
    const char *driver;
    const char *compiler;
    const char *flags;
    uint32_t compute_units;
    uint32_t max_block_size; /* this and the next two are 0 if unknown */
    uint32_t max_threads_per_cu;
    uint32_t max_shared_bytes;
    double peak_bytes_per_second; /* 0 if unknown */
    double probe_us;              /* the time of a fixed piece of work; 0 if unknown */
    bool cold;                    /* the caches were emptied before each timed call */
    const char *work_unit;        /* "bytes" for the generators */
    gt_parameter parameters[GT_MAX_PARAMETERS];
    size_t parameter_count;
    gt_case *cases;
    size_t case_count;
    gt_ban_list *ban_lists;
    size_t ban_list_count;
    gt_arena *row_arena;     /* if not NULL, it holds the cases' rows and nothing else */
    const char *packed_rows; /* see packing.h */
} gt_record;

static inline const char *gt_case_date(const gt_record *record, const gt_case *measured)
{
    return measured->date ? measured->date : record->date;
}

static inline bool gt_range_holds(gt_size_range range, uint64_t size)
{
    return range.from <= size && size < range.below;
}

static inline const char *gt_cache_word(bool cold)
{
    return cold ? "cold" : "warm";
}

/* Whether two cases compete for some calls. */
bool gt_cases_overlap(const gt_case *a, const gt_case *b);

/* A device is a model: its architecture, name and number of compute units. This orders them. */
int gt_device_compare(const gt_record *a, const gt_record *b);

/* The same test for equality, but an imported device's unknown number of units matches any. */
bool gt_same_device(const gt_record *a, const gt_record *b);

/* As a record's date. */
const char *gt_date_text(gt_arena *arena, time_t moment);

/* As in [0, 1024], or [1024, null] if it has no end. A new reference. */
json_t *gt_range_json(gt_size_range range);

/* Letters, digits and underscores, from 1 to GT_MAX_NAME_LENGTH of them. */
bool gt_is_name(const char *text);

/* The same, with hyphens and dots after the first character. */
bool gt_is_arch(const char *text);

/* Whether it can be a macro's value: nothing in it ends a line, or opens a comment or a string. */
bool gt_is_plain_code(const char *text);

const char *gt_outcome_name(gt_outcome outcome);

/* The fixed order of points: by the first value that differs. */
int gt_point_compare(const gt_point *a, const gt_point *b);

/* As in "block_size=256 load=striped". */
const char *gt_point_text(gt_arena *arena, const gt_record *record, const gt_point *point);

/* As in {"block_size": 256, "load": "striped"}. A new reference. */
json_t *gt_point_json(const gt_record *record, const gt_point *point);

/* As in [256, "striped"], and [{"name": "block_size"}, ...]. New references. */
json_t *gt_values_json(const gt_record *record, const gt_point *point);
json_t *gt_parameters_json(const gt_record *record);

/* A real parameter's value as a word: the shortest that reads back the same, and is a C double. */
const char *gt_real_word(gt_arena *arena, double value);

/* The value of a word, or -1 if the parameter does not have it. */
int64_t gt_word_index(const gt_parameter *parameter, const char *word);

/* Puts rows in the order of their points, which gt_case_row and the selector rely on. */
void gt_case_sort(gt_case *measured);

/* These return NULL if there is none. */
const gt_row *gt_case_row(const gt_case *measured, const gt_point *point);
const gt_case *gt_record_case(const gt_record *record, const char *variant, const char *rung);

/* Whether the point gave a wrong result for the variant, at any size. */
bool gt_was_wrong(const gt_record *record, const char *variant, const gt_point *point);

/* Makes a row that failed in another case fail in this one too, if it is `ok` here. */
void gt_spread_failure(gt_arena *arena, gt_case *measured, const gt_row *failure);

/* Whether a row, which may be NULL, is `ok` and has a time that can be believed. */
bool gt_row_usable(const gt_row *row);

/* "<folder>/<arch>-<model>-<units>cu/<kernel>.json", with the model in lower case and hyphens. */
const char *gt_record_path(gt_arena *arena, const char *folder, const gt_record *record);

/* Sorts the rows and replaces the file atomically. A record that could not be read back is
 * refused. */
bool gt_record_write(gt_record *record, const char *path, gt_error *error);

/* Everything in the record belongs to the arena. */
bool gt_record_read(gt_arena *arena, const char *path, gt_record *record, gt_error *error);
bool gt_record_from_json(gt_arena *arena, const gt_json *json, gt_record *record);

/* The same, but the record gets a `row_arena` within the arena. */
bool gt_packable_record_from_json(gt_arena *arena, const gt_json *json, gt_record *record);

#endif
