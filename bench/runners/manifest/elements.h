/* The types of a manifest's scalars and buffer elements. */
#ifndef GT_MANIFEST_ELEMENTS_H
#define GT_MANIFEST_ELEMENTS_H

#include <stdint.h>

typedef enum gt_number_kind {
    GT_SIGNED,
    GT_UNSIGNED,
    GT_BOOLEAN,
    GT_FLOATING,
    GT_BRAIN_FLOATING
} gt_number_kind;

typedef struct gt_element {
    const char *name;
    const char *c_type; /* on the host */
    gt_number_kind kind;
    uint32_t bytes;
} gt_element;

#define gt_is_floating(type) ((type)->kind >= GT_FLOATING)

/* The limits of an integer type, as far as 63 bits reach. */
static inline int64_t gt_element_most(const gt_element *type)
{
    if (type->kind == GT_BOOLEAN) {
        return 1;
    }
    const uint32_t unused_bits = (type->kind == GT_SIGNED ? 64U : 63U) - 8 * type->bytes;
    return type->bytes == 8 ? INT64_MAX : INT64_MAX >> unused_bits;
}

static inline int64_t gt_element_least(const gt_element *type)
{
    return type->kind == GT_SIGNED ? -gt_element_most(type) - 1 : 0;
}

/* Fills a buffer with values that depend on the seed and their index alone. */
typedef struct gt_random_job {
    void *data;
    uint64_t count;
    gt_element type;
    uint64_t seed;
    uint64_t first; /* of integers */
    uint64_t span;  /* how many different ones there are; 0 for all */
    double low;     /* of floating values */
    double high;
    uint64_t *tally;
} gt_random_job;

/* Counts the elements that are further than absolute + relative * |expected| from the expected. */
typedef struct gt_compare_job {
    const void *found;
    const void *expected;
    uint64_t count;
    gt_element type;
    double absolute;
    double relative;
    uint64_t *tally;
} gt_compare_job;

typedef enum gt_question {
    GT_IS_ZERO,
    GT_IS_NOT_FINITE, /* and is not as it was before the call */
    GT_IS_UNCHANGED
} gt_question;

/* Counts the elements of an output of which something is true. */
typedef struct gt_survey_job {
    const void *data;
    const void *before; /* NULL if every byte was `filling` */
    uint8_t filling;
    uint64_t count;
    gt_element type;
    gt_question question;
    uint64_t *tally;
} gt_survey_job;

typedef struct gt_element_kernels {
    const void *fill;
    const void *compare;
    const void *survey;
} gt_element_kernels;

#ifdef __cplusplus
extern "C" {
#endif
gt_element_kernels gt_element_kernels_host(void);
gt_element_kernels gt_element_kernels_gpu(void);

/* The bits of the nearest value of a floating type. */
uint64_t gt_floating_bits_host(double value, const gt_element *type);
#ifdef __cplusplus
}
#endif

#endif
