#include "runners/manifest/call.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_COUNT ((int64_t)1 << 56)
#define MAX_BLOCK_DIMENSION ((int64_t)1 << 20)

/* An expression that was left out is `absent`. */
static bool evaluate(const gt_instance *instance, const gt_expression *expression, int64_t absent,
                     int64_t least, int64_t most, int64_t *value, gt_error *error)
{
    *value = absent;
    return !expression->root ||
           gt_expression_evaluate(expression, instance->variables, least, most, value, error);
}

static bool blame_point(const gt_instance *instance, const gt_point *point, gt_error *error)
{
    gt_arena arena = {0};
    gt_error_set(error, error->status, "%s, with %s", error->message,
                 gt_point_text(&arena, &instance->manifest->description.head, point));
    gt_arena_free(&arena);
    return false;
}

bool gt_needs_original(const gt_argument *argument)
{
    return argument->access != GT_READ && (argument->random || argument->contents.path);
}

bool gt_has_tolerance(const gt_argument *argument)
{
    return argument->absolute_tolerance > 0 || argument->relative_tolerance > 0;
}

bool gt_keeps_expected(const gt_manifest *manifest, const gt_argument *argument)
{
    return gt_has_tolerance(argument) || (manifest->judge.name && gt_is_output(argument));
}

gt_point gt_reference_point(const gt_manifest *manifest, size_t variant, const gt_point *candidate)
{
    gt_point point = manifest->variants[variant].baseline;
    for (size_t i = 0; manifest->reference.name && i < GT_MAX_PARAMETERS; ++i) {
        point.values[i] = manifest->shaping >> i & 1 ? candidate->values[i] : point.values[i];
    }
    return point;
}

static bool check_file(const gt_data_file *file, uint64_t bytes, gt_error *error)
{
    struct stat status = {0};
    return !file->path || (stat(file->path, &status) == 0 && (uint64_t)status.st_size == bytes) ||
           GT_FAIL(error, GT_EXIT_INPUT, "%s%s has %" PRId64 " bytes, but the buffer has %" PRIu64,
                   file->place, file->path, (int64_t)status.st_size, bytes);
}

static bool count_buffers(gt_instance *instance, uint64_t memory_bytes, gt_error *error)
{
    const gt_manifest *manifest = instance->manifest;
    uint64_t total = 0;
    for (size_t i = 0; i < manifest->argument_count; ++i) {
        const gt_argument *argument = &manifest->arguments[i];
        int64_t count = 0;
        if (!gt_is_buffer(argument)) {
            continue;
        }
        if (!evaluate(instance, &argument->count, 1, 1, MAX_COUNT, &count, error)) {
            return false;
        }
        instance->counts[i] = (uint64_t)count;
        const uint64_t bytes =
            (uint64_t)count *
            gt_argument_type(argument, &manifest->variants[instance->variant])->bytes;
        total +=
            bytes * (1U + gt_needs_original(argument) + 2U * gt_keeps_expected(manifest, argument));
        if (total > memory_bytes) {
            return GT_FAIL(error, GT_EXIT_INPUT,
                           "%swith %s, the buffers and their copies for checking take %" PRIu64
                           " MiB, but the device has %" PRIu64,
                           argument->count.root ? argument->count.place : argument->place,
                           argument->name, total >> 20, memory_bytes >> 20);
        }
        if (!check_file(&argument->contents, bytes, error) ||
            !check_file(&argument->expected, bytes, error)) {
            return false;
        }
    }
    return true;
}

bool gt_instance_variables(const gt_manifest *manifest, const gt_device_info *device,
                           size_t problem, gt_instance *instance, gt_error *error)
{
    const gt_size *size = &manifest->sizes[problem % manifest->size_count];
    *instance =
        (gt_instance){manifest, problem / manifest->size_count, size->name,
                      .variables = {[GT_VARIABLE_IS_GPU] = strcmp(device->backend, "host") != 0,
                                    [GT_VARIABLE_COMPUTE_UNITS] = device->compute_units,
                                    [GT_VARIABLE_MAX_BLOCK_SIZE] = device->max_block_size,
                                    [GT_VARIABLE_MAX_THREADS_PER_CU] = device->max_threads_per_cu,
                                    [GT_VARIABLE_MAX_SHARED_BYTES] = device->max_shared_bytes}};
    const gt_variant *variant = &manifest->variants[instance->variant];
    memcpy(instance->variables + GT_VARIANT_VARIABLES, variant->values, sizeof variant->values);
    memcpy(instance->variables, variant->baseline.values, sizeof variant->baseline.values);
    bool sound = true;
    for (size_t i = 0; sound && i < manifest->size_setting_count; ++i) {
        sound = evaluate(instance, &size->values[i], 0, i == 0 ? 1 : INT64_MIN, INT64_MAX,
                         &instance->variables[GT_SIZE_VARIABLES + i], error);
    }
    return sound;
}

bool gt_instance_of(const gt_manifest *manifest, const gt_device_info *device, size_t problem,
                    gt_instance *instance, gt_error *error)
{
    int64_t work = 0;
    const bool sound = gt_instance_variables(manifest, device, problem, instance, error) &&
                       count_buffers(instance, device->memory_bytes, error) &&
                       evaluate(instance, &manifest->work, 1, 1, INT64_MAX, &work, error);
    instance->work = (double)work;
    return sound || GT_FAIL(error, error->status, "%s (variant %s, size %s)", error->message,
                            manifest->variants[instance->variant].name, instance->size_class);
}

bool gt_find_broken_constraint(gt_instance *instance, const gt_point *point,
                               const gt_expression **broken, gt_error *error)
{
    const gt_manifest *manifest = instance->manifest;
    memcpy(instance->variables, point->values, sizeof point->values);
    *broken = NULL;
    for (size_t i = 0; !*broken && i < manifest->constraint_count; ++i) {
        int64_t holds = 0;
        if (!evaluate(instance, &manifest->constraints[i], 0, INT64_MIN, INT64_MAX, &holds,
                      error)) {
            return blame_point(instance, point, error);
        }
        *broken = holds ? NULL : &manifest->constraints[i];
    }
    return true;
}

bool gt_constraints_may_hold(gt_instance *instance, const gt_point *least, const gt_point *most,
                             size_t axis)
{
    const gt_manifest *manifest = instance->manifest;
    int64_t upper[GT_VARIABLE_COUNT];
    memcpy(upper, instance->variables, sizeof upper);
    memcpy(upper, most->values, sizeof most->values);
    memcpy(instance->variables, least->values, sizeof least->values);
    for (size_t i = 0; i < manifest->constraint_count; ++i) {
        const gt_expression *constraint = &manifest->constraints[i];
        if (constraint->uses >> axis & 1 &&
            !gt_expression_may_hold(constraint, instance->variables, upper)) {
            return false;
        }
    }
    return true;
}

bool gt_evaluate_scalar(const gt_instance *instance, const gt_argument *argument, gt_value *value,
                        gt_error *error)
{
    const gt_element *type =
        gt_argument_type(argument, &instance->manifest->variants[instance->variant]);
    const bool floating = gt_is_floating(type);
    int64_t integer = 0;
    if (!evaluate(instance, &argument->value, 0, floating ? INT64_MIN : gt_element_least(type),
                  floating ? INT64_MAX : gt_element_most(type), &integer, error)) {
        return false;
    }
    double real = argument->value.root ? (double)integer : argument->real;
    if (argument->real_parameter) {
        const ptrdiff_t index =
            argument->real_parameter - instance->manifest->description.head.parameters;
        real = strtod(argument->real_parameter->words[instance->variables[index]], NULL);
    }
    const uint64_t bits = floating ? gt_floating_bits_host(real, type) : (uint64_t)integer;
    switch (type->bytes) {
    case 1:
        value->u8 = (uint8_t)bits;
        break;
    case 2:
        value->u16 = (uint16_t)bits;
        break;
    case 4:
        value->u32 = (uint32_t)bits;
        break;
    default:
        value->u64 = bits;
    }
    return true;
}

static bool evaluate_shape(const gt_instance *instance, const gt_entry *entry, gt_call *call,
                           gt_error *error)
{
    int64_t value = 0;
    for (size_t i = 0; i < 3; ++i) {
        if (!evaluate(instance, &entry->grid[i], 1, 1, INT32_MAX, &value, error)) {
            return false;
        }
        call->grid[i] = (uint32_t)value;
        if (!evaluate(instance, &entry->block[i], 1, 1, MAX_BLOCK_DIMENSION, &value, error)) {
            return false;
        }
        call->block[i] = (uint32_t)value;
    }
    const bool sound = evaluate(instance, &entry->shared_bytes, 0, 0, INT32_MAX, &value, error);
    call->shared_bytes = (uint32_t)value;
    return sound;
}

/* An amount that has no parameter stays as it is. */
static bool evaluate_again(const gt_instance *instance, const gt_expression *amount, int64_t most,
                           int64_t *value, gt_error *error)
{
    return !gt_parameters_in(amount) || evaluate(instance, amount, 1, 1, most, value, error);
}

bool gt_call_of(gt_instance *instance, const gt_entry *entry, const gt_point *point, gt_call *call,
                gt_error *error)
{
    const gt_manifest *manifest = instance->manifest;
    memcpy(instance->variables, point->values, sizeof point->values);
    int64_t amount = 0;
    bool sound =
        (!gt_is_launched(instance, entry) || evaluate_shape(instance, entry, call, error)) &&
        evaluate_again(instance, &manifest->work, INT64_MAX, &amount, error);
    instance->work = amount > 0 ? (double)amount : instance->work;
    for (size_t i = 0; sound && i < manifest->argument_count; ++i) {
        const gt_argument *argument = &manifest->arguments[i];
        amount = (int64_t)instance->counts[i];
        sound = argument->access == GT_SCALAR
                    ? gt_evaluate_scalar(instance, argument, &call->arguments[i], error)
                    : evaluate_again(instance, &argument->count, MAX_COUNT, &amount, error);
        instance->counts[i] = (uint64_t)amount;
    }
    return sound || blame_point(instance, point, error);
}

uint64_t gt_call_threads(const gt_call *call)
{
    return (uint64_t)call->block[0] * call->block[1] * call->block[2];
}
