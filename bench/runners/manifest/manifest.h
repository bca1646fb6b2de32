/* A user's kernel, as its manifest describes it. docs/reference/manifests.md explains each part. */
#ifndef GT_MANIFEST_MANIFEST_H
#define GT_MANIFEST_MANIFEST_H

#include "core/description.h"
#include "runners/manifest/elements.h"
#include "runners/manifest/expression.h"
#include "runners/manifest/includes.h"

#define GT_MANIFEST_VERSION 1
#define GT_MAX_MANIFEST_BYTES ((size_t)1 << 20)
#define GT_MAX_SETTINGS 16 /* of a variant, and of a size */
#define GT_MAX_VALUES 4096 /* of a parameter */
#define GT_MAX_ARGUMENTS 64
#define GT_MAX_JUDGE_VALUES 16
#define GT_MAX_JUDGE_ARGUMENTS (2 * GT_MAX_ARGUMENTS + GT_MAX_JUDGE_VALUES)

typedef enum gt_target_kind {
    GT_FOR_HOST,
    GT_FOR_CUDA,
    GT_FOR_HIP,
    GT_TARGET_KINDS
} gt_target_kind;
extern const char *const gt_target_names[GT_TARGET_KINDS];

/* Where the variables of expressions are kept. A point's values come first. */
enum {
    GT_VARIABLE_IS_GPU = GT_MAX_PARAMETERS,
    GT_VARIABLE_COMPUTE_UNITS,
    GT_VARIABLE_MAX_BLOCK_SIZE,
    GT_VARIABLE_MAX_THREADS_PER_CU,
    GT_VARIABLE_MAX_SHARED_BYTES,
    GT_VARIANT_VARIABLES,
    GT_SIZE_VARIABLES = GT_VARIANT_VARIABLES + GT_MAX_SETTINGS,
    GT_VARIABLE_COUNT = GT_SIZE_VARIABLES + GT_MAX_SETTINGS
};

typedef struct gt_variant {
    const char *name;
    const gt_element *types[GT_MAX_SETTINGS]; /* NULL where the setting is an integer */
    int64_t values[GT_MAX_SETTINGS];          /* of a type, its size */
    gt_point baseline;
} gt_variant;

typedef struct gt_size {
    const char *name;
    gt_expression values[GT_MAX_SETTINGS];
} gt_size;

typedef struct gt_tunable {
    const char *macro;                  /* NULL if it has none */
    const char *flags[GT_TARGET_KINDS]; /* optional: "{}" stands for its value */
    bool is_real;                       /* its words are numbers */
    int64_t *values;
    size_t count;
} gt_tunable;

typedef enum gt_access { GT_READ, GT_WRITE, GT_UPDATE, GT_SCRATCH, GT_SCALAR, GT_NULL } gt_access;

typedef struct gt_data_file {
    const char *path; /* NULL if there is none */
    const char *place;
} gt_data_file;

typedef struct gt_argument {
    const char *name;
    const char *place;
    const gt_element *type; /* NULL if it is the variant's setting `type_setting` */
    size_t type_setting;
    gt_access access;
    gt_expression count; /* of a buffer */
    /* A scalar, or a variable that holds one, has the first of these that is set. */
    bool has_value;
    const gt_parameter *real_parameter;
    gt_expression value;
    double real;
    bool random;
    bool has_range;
    double range[2];
    int64_t integer_range[2];
    gt_data_file contents;
    gt_data_file expected;
    double absolute_tolerance;
    double relative_tolerance;
} gt_argument;

typedef enum gt_role { GT_CANDIDATE, GT_REFERENCE, GT_JUDGE, GT_ROLES } gt_role;

/* On the host, the vendor's is the C compiler. */
typedef enum gt_compiler { GT_BY_RUNTIME, GT_BY_VENDOR, GT_BY_HOST_CXX, GT_COMPILERS } gt_compiler;

/* The tuned kernel, its reference or its judge. An expression that was left out has no root. */
typedef struct gt_entry {
    const char *name;
    const char *place;
    bool is_function;   /* it runs on the host, and may queue work on a GPU */
    const char *set_up; /* this and the next are optional, for a function */
    const char *tear_down;
    const char *sources[GT_TARGET_KINDS]; /* NULL where it cannot run */
    gt_expression grid[3];
    gt_expression block[3];
    gt_expression shared_bytes;
} gt_entry;

typedef struct gt_manifest {
    const char *path;
    gt_description description;
    gt_paths include_dirs;
    gt_paths depends;
    bool has_depends; /* so it vouches for the files that macros name */
    gt_includes includes[GT_TARGET_KINDS];
    /* Why it cannot be run here: something outside the project is missing. Or NULL. */
    const char *lack;
    const char *launcher; /* for one of the library's primitives, its name; or NULL */
    gt_paths flags[GT_TARGET_KINDS];
    gt_paths linked[GT_TARGET_KINDS]; /* the libraries and objects that the flags name */
    bool chooses_compiler;
    gt_compiler compiler;
    gt_entry kernel;
    gt_entry reference; /* this and the next have no name if there is none */
    gt_entry judge;
    gt_expression judge_values[GT_MAX_JUDGE_VALUES];
    size_t judge_value_count;
    gt_tunable tunables[GT_MAX_PARAMETERS];
    const char *setting_names[GT_MAX_SETTINGS];
    size_t setting_count;
    gt_variant *variants;
    size_t variant_count;
    size_t size_setting_count;
    gt_size *sizes;
    size_t size_count;
    gt_expression *constraints;
    size_t constraint_count;
    const char *constraints_place;
    gt_argument *arguments;
    size_t argument_count;
    size_t passed_count; /* the rest are variables of the source */
    uint64_t shaping;    /* a bit for each parameter that the right output may depend on */
    gt_expression work;
    bool trivial_output; /* it is meant to be zero, not finite, or the same for any input */
} gt_manifest;

/* Reads the manifest and its sources. Everything belongs to the arena. */
bool gt_manifest_read(gt_arena *arena, const char *path, gt_manifest *manifest, gt_error *error);

/* Fills in the rest of the description of a manifest that has been read. */
void gt_describe_manifest(gt_arena *arena, gt_manifest *manifest);

static inline const gt_manifest *gt_manifest_of(const gt_description *description)
{
    return description->context;
}

static inline const gt_entry *gt_entry_for(const gt_manifest *manifest, gt_role role)
{
    return role == GT_CANDIDATE   ? &manifest->kernel
           : role == GT_REFERENCE ? &manifest->reference
                                  : &manifest->judge;
}

/* A bit for each parameter that it has. */
static inline uint64_t gt_parameters_in(const gt_expression *expression)
{
    return expression->uses & (((uint64_t)1 << GT_MAX_PARAMETERS) - 1);
}

static inline bool gt_is_buffer(const gt_argument *argument)
{
    return argument->access < GT_SCALAR;
}

static inline bool gt_is_output(const gt_argument *argument)
{
    return argument->access == GT_WRITE || argument->access == GT_UPDATE;
}

/* NULL if there is no such type. */
const gt_element *gt_element_named(const char *name);

const gt_element *gt_argument_type(const gt_argument *argument, const gt_variant *variant);

/* Joins the parts with underscores, in upper case, as the header's names are. Any may be NULL. */
const char *gt_macro_name(gt_arena *arena, const char *first, const char *second,
                          const char *third);

#endif
