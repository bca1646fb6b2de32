/* Everything that follows from the lists of engines and outputs. */
#include "random/generator.h"

#include <string.h>

/* A compiler that sees these zeros clears a job with a string instruction, which takes a third of a
 * short call's time. Copying them from another file does not. */
const gt_job gt_blank_job = {0};

typedef void describe_function(gt_engine_kernels *kernels);

#define DECLARE(enumerator, name) \
    describe_function gt_##name##_describe_host, gt_##name##_describe_gpu;
GT_ALL_ENGINES(DECLARE)

void gt_describe_engine(gt_engine engine, const gt_backend *backend, gt_engine_kernels *kernels)
{
#define DESCRIBE(enumerator, name) GT_OF_BACKEND(backend, gt_##name##_describe),
    describe_function *const functions[] = {GT_ALL_ENGINES(DESCRIBE)};
    memset(kernels, 0, sizeof *kernels);
    functions[engine](kernels);
}

const char *gt_any_engine_name(gt_engine engine)
{
#define ENGINE_NAME(enumerator, name) #name,
    static const char *const names[] = {GT_ALL_ENGINES(ENGINE_NAME)};
    return names[engine];
}

const char *gt_engine_name(gt_engine engine)
{
    return (unsigned)engine < GT_ENGINE_COUNT ? gt_any_engine_name(engine) : NULL;
}

static const struct {
    const char *name;
    size_t element_bytes;
    gt_output kernel;
} outputs[] = {
#define OUTPUT(enumerator, name, element_bytes, kernel) {#name, element_bytes, kernel},
    GT_OUTPUTS(OUTPUT)};

const char *gt_output_name(gt_output output)
{
    return (unsigned)output < GT_OUTPUT_COUNT ? outputs[output].name : NULL;
}

size_t gt_output_element_bytes(gt_output output)
{
    return (unsigned)output < GT_OUTPUT_COUNT ? outputs[output].element_bytes : 0;
}

gt_output gt_kernel_output(gt_output output)
{
    return outputs[output].kernel;
}
