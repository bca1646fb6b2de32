/* The measurements of one kernel on one device model: a results file, in memory. The harness
 * fills it and the selector reads it. Neither knows what a kernel's parameters mean. */
#ifndef GT_CORE_RECORD_H
#define GT_CORE_RECORD_H

#include "core/json.h"

#define GT_RECORD_FORMAT "gridtune-results"
#define GT_RECORD_VERSION 1
#define GT_MAX_PARAMETERS 16
#define GT_MAX_WORDS 256
#define GT_MAX_CASES 1024
#define GT_MAX_NAME_LENGTH 64
#define GT_MAX_RESULTS_BYTES ((size_t)64 << 20)

/* A parameter's values are integers or, if it has words, indices into those. */
typedef struct gt_parameter {
    const char *name;
    const char **words;
    size_t word_count;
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

/* A choice is made per case. */
typedef struct gt_case {
    const char *variant;    /* an output kind or an element type: "normal_f32" */
    const char *size_class; /* "small", "medium" or "large" for the generators */
    uint64_t size;          /* as measured, in the kernel's own unit */
    double work;            /* per call, in the record's work_unit */
    const char *sweep;      /* names the sweep that measured it, so that it can resume; or NULL */
    const char *date;       /* of that sweep, if the record has a later one; or NULL */
    uint32_t remeasured;    /* times it was measured again, as the device was throttled or shared */
    bool disturbed;         /* the device still was, during the measurement that is kept */
    bool cut_short;         /* a budget ended the search early */
    gt_point baseline;      /* the default that it was measured against */
    bool has_incumbent;
    gt_point incumbent; /* what the results chose before this sweep */
    bool inherited;     /* they did so from other models alone */
    gt_row *rows;       /* one per point, in the order of gt_case_sort */
    size_t row_count;
} gt_case;

typedef enum gt_origin {
    GT_ORIGIN_LIBRARY,  /* a generator of libgridtune, whose default is in defaults.json */
    GT_ORIGIN_MANIFEST, /* a user's kernel, whose default is each case's baseline */
    GT_ORIGIN_ROCRAND   /* imported from rocRAND's benchmark; never written */
} gt_origin;

/* The kernel, the architecture, variants, size classes and parameters go into headers and file
 * names, so they must pass gt_is_name or gt_is_arch. Other strings are free text, and NULL is
 * written as "". */
typedef struct gt_record {
    const char *path; /* the file it was read from */
    gt_origin origin;
    const char *kernel;
    const char *source_hash;
    const char *date; /* UTC, as in "2027-01-02T08:53:24Z" */
    const char *backend;
    const char *arch;
    const char *model;
    const char *driver;
    const char *compiler;
    const char *flags;
    uint32_t compute_units;
    double peak_bytes_per_second; /* 0 if unknown */
    const char *work_unit;        /* "bytes" for the generators */
    gt_parameter parameters[GT_MAX_PARAMETERS];
    size_t parameter_count;
    gt_case *cases;
    size_t case_count;
} gt_record;

static inline const char *gt_case_date(const gt_record *record, const gt_case *measured)
{
    return measured->date ? measured->date : record->date;
}

/* Letters, digits and underscores, from 1 to GT_MAX_NAME_LENGTH of them. */
bool gt_is_name(const char *text);

/* The same, with hyphens and dots after the first character. */
bool gt_is_arch(const char *text);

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

/* The value of a word, or -1 if the parameter does not have it. */
int64_t gt_word_index(const gt_parameter *parameter, const char *word);

/* Puts rows in the order of their points, which gt_case_row and the selector rely on. */
void gt_case_sort(gt_case *measured);

/* These return NULL if there is none. */
const gt_row *gt_case_row(const gt_case *measured, const gt_point *point);
const gt_case *gt_record_case(const gt_record *record, const char *variant, const char *size_class);

/* Whether a row, which may be NULL, is `ok` and has a time that can be believed. */
bool gt_row_usable(const gt_row *row);

/* Restates a record's points in the parameters of `other`, which may order them differently or
 * have other words. Rows and incumbents with a word that `other` lacks are dropped. Returns false,
 * with nothing changed, if the two do not have the same parameters. */
bool gt_record_adopt_parameters(gt_record *record, const gt_record *other);

/* "<folder>/<arch>-<model>/<kernel>.json", with the model in lower case and hyphens. */
const char *gt_record_path(gt_arena *arena, const char *folder, const gt_record *record);

/* Sorts the rows and replaces the file atomically. A record that could not be read back is
 * refused. */
bool gt_record_write(gt_record *record, const char *path, gt_error *error);

/* Everything in the record belongs to the arena. */
bool gt_record_read(gt_arena *arena, const char *path, gt_record *record, gt_error *error);
bool gt_record_from_json(gt_arena *arena, const gt_json *json, gt_record *record);

#endif
