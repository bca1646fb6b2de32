/* What the parts of the manifest reader share. */
#ifndef GT_MANIFEST_READER_H
#define GT_MANIFEST_READER_H

#include "runners/manifest/manifest.h"

typedef struct gt_reader {
    gt_arena *arena;
    const gt_json *json;
    gt_manifest *manifest;
    const char *folder; /* the manifest's, absolute */
    /* In the order they are declared, so that each expression can be shown only the first few. */
    gt_symbols symbols;
    size_t variant_symbols; /* a default sees these */
    size_t case_symbols;    /* a variable's value sees these */
    json_t *macros;         /* the names taken so far */
} gt_reader;

/* A value and where it is: a member of `parent`, or an element of an array if there is no key. */
typedef struct gt_spot {
    json_t *parent;
    const char *key;
    json_t *value; /* NULL if it is absent */
} gt_spot;

gt_spot gt_member(json_t *object, const char *key);
gt_spot gt_item(gt_spot array, size_t index);

/* As in "gridtune.json:3:11: grid[0]: ". */
const char *gt_place_of(const gt_reader *reader, gt_spot spot);

void gt_spot_error(const gt_reader *reader, gt_spot spot, const char *format, ...) GT_PRINTF(3);
#define GT_SPOT_FAIL(...) (gt_spot_error(__VA_ARGS__), false)

/* True if the value is absent, or an array or object of `least` to `most` values. */
bool gt_read_container(const gt_reader *reader, gt_spot spot, json_type type, size_t least,
                       size_t most);

/* These fail if the value is absent. */
bool gt_read_text(const gt_reader *reader, gt_spot spot, const char **text);
bool gt_read_path(const gt_reader *reader, gt_spot spot, const char **path);
bool gt_read_expression(const gt_reader *reader, gt_spot spot, size_t symbol_count,
                        gt_expression *expression);
/* The same, or else true or false. */
bool gt_read_value(const gt_reader *reader, gt_spot spot, size_t symbol_count,
                   gt_expression *expression);
/* `choices` ends in NULL. */
bool gt_read_choice(const gt_reader *reader, gt_spot spot, const char *const *choices,
                    size_t *index);

/* A setting is the same for every backend, or an object by backend, where "gpu" means both. */
bool gt_for_target(const gt_reader *reader, gt_spot spot, size_t kind, gt_spot *found);

/* These fail if the name is taken: the first among expressions, the others among macros. */
bool gt_declare(gt_reader *reader, gt_spot spot, gt_symbol symbol);
bool gt_claim(gt_reader *reader, gt_spot spot, const char *macro);
bool gt_claim_in_header(gt_reader *reader, gt_spot spot, const char *group, const char *name);

/* A name that only ever follows a prefix may start with a digit. */
bool gt_check_name(const gt_reader *reader, gt_spot spot, const char *name, bool prefixed);

#define GT_ELEMENT_NAMES "i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64, bool"

/* Variants, sizes, parameters and constraints. */
bool gt_read_space(gt_reader *reader);
bool gt_read_parameter(gt_reader *reader, gt_spot spot);

/* Arguments and variables. */
bool gt_read_arguments(gt_reader *reader);

/* The kernel, its reference and its judge. */
bool gt_read_entries(const gt_reader *reader);

/* Flags and search folders, and then the files that the entries' sources lead to. */
bool gt_read_build_settings(const gt_reader *reader);
bool gt_scan_sources(const gt_reader *reader);

#endif
