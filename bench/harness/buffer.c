#include "harness/buffer.h"
#include "harness/probes.h"

#include <inttypes.h>

/* A block of 1,024 threads that each store 16 bytes. Reading so far beyond a buffer is let pass. */
#define LEAST_GUARD_BYTES 16384

static const char *const sides[] = {"before the start", "past the end"};

gt_status gt_buffer_create(gt_device *device, const char *name, size_t bytes, gt_buffer *buffer)
{
    /* A sanitizer has guards of its own, which see reads too. */
    const size_t guard_bytes = device->sanitized ? 0 : LEAST_GUARD_BYTES;
    const size_t padding = device->sanitized ? 0 : -bytes % sizeof(gt_word_pair);
    gt_mapping mapping;
    GT_TRY(gt_map(device, bytes + padding + 2 * guard_bytes, &mapping));
    *buffer = (gt_buffer){mapping.start + guard_bytes, bytes, name, mapping};
    return device->backend->fill(mapping.start, GT_GUARD_BYTE, mapping.bytes, NULL);
}

void gt_buffer_destroy(gt_device *device, gt_buffer *buffer)
{
    if (buffer->data) {
        gt_unmap(device, &buffer->mapping);
    }
    *buffer = (gt_buffer){0};
}

gt_status gt_buffer_fill(gt_device *device, const gt_buffer *buffer, int byte)
{
    return device->backend->fill(buffer->data, byte, buffer->bytes, NULL);
}

static gt_checksum_job checksum_job(const gt_device *device, const gt_buffer *buffer)
{
    return (gt_checksum_job){(const gt_word_pair *)buffer->mapping.start,
                             buffer->mapping.bytes / sizeof(gt_word_pair), gt_device_tally(device)};
}

static gt_guard_job guard_job(const gt_device *device, const gt_buffer *buffer)
{
    const size_t front_bytes = (size_t)(buffer->data - buffer->mapping.start);
    return (gt_guard_job){buffer->mapping.start, front_bytes, buffer->data + buffer->bytes,
                          buffer->mapping.bytes - front_bytes - buffer->bytes,
                          gt_device_tally(device)};
}

static uint64_t pairs_of(const gt_guard_job *job)
{
    return (job->front_bytes + job->rear_bytes) / sizeof(gt_word_pair);
}

gt_status gt_buffer_checksum(gt_device *device, const gt_buffer *buffer, uint64_t *checksum)
{
    const gt_checksum_job job = checksum_job(device, buffer);
    return gt_device_reduce(device, gt_probes_of(device).checksum, &job, job.count, checksum);
}

static gt_status expect(gt_device *device, gt_expectation expectation, const void *kernel,
                        const void *job)
{
    if (device->expectation_count == GT_MAX_EXPECTATIONS) {
        return GT_ERROR_RANGE;
    }
    expectation.tally = device->tallies_used;
    GT_TRY(gt_device_queue_sum(device, kernel, job, expectation.items));
    device->expectations[device->expectation_count++] = expectation;
    return GT_OK;
}

gt_status gt_expect_guards(gt_device *device, const gt_buffer *buffer)
{
    const gt_guard_job job = guard_job(device, buffer);
    return expect(device, (gt_expectation){GT_EXPECT_GUARDS, buffer, .items = pairs_of(&job)},
                  gt_probes_of(device).guards, &job);
}

static gt_status expect_checksum(gt_device *device, gt_expected_kind kind, const gt_buffer *buffer,
                                 uint64_t checksum)
{
    const gt_checksum_job job = checksum_job(device, buffer);
    return expect(device, (gt_expectation){kind, buffer, .sum = checksum, .items = job.count},
                  gt_probes_of(device).checksum, &job);
}

gt_status gt_expect_output(gt_device *device, const gt_buffer *buffer, uint64_t checksum)
{
    return expect_checksum(device, GT_EXPECT_OUTPUT, buffer, checksum);
}

gt_status gt_expect_input(gt_device *device, const gt_buffer *buffer, uint64_t checksum)
{
    return expect_checksum(device, GT_EXPECT_INPUT, buffer, checksum);
}

gt_status gt_expect_no_misses(gt_device *device, const gt_buffer *buffer, const void *kernel,
                              const void *job, uint64_t elements)
{
    return expect(device, (gt_expectation){GT_EXPECT_NO_MISSES, buffer, .items = elements}, kernel,
                  job);
}

static bool guards_hold(gt_device *device, const gt_buffer *buffer, gt_verdict *verdict)
{
    const gt_guard_job job = guard_job(device, buffer);
    uint64_t damage = 0;
    if (!gt_launched(
            gt_device_reduce(device, gt_probes_of(device).guards, &job, pairs_of(&job), &damage),
            verdict)) {
        return false;
    }
    verdict->tainted |= damage != 0;
    return damage == 0 || GT_REJECT(verdict, GT_OUTCOME_WRONG, "wrote %s of %s",
                                    sides[damage >= GT_REAR_DAMAGE], buffer->name);
}

static void complain(const gt_expectation *unmet, uint64_t sum, gt_verdict *verdict)
{
    const char *name = unmet->buffer->name;
    if (unmet->kind == GT_EXPECT_NO_MISSES) {
        gt_verdict_set(verdict, GT_OUTCOME_WRONG,
                       "%" PRIu64 " of the %" PRIu64 " elements of %s are out of tolerance", sum,
                       unmet->items, name);
    } else if (unmet->kind == GT_EXPECT_INPUT) {
        gt_verdict_set(verdict, GT_OUTCOME_WRONG, "changed %s, whose access is read", name);
    } else {
        gt_verdict_set(verdict, GT_OUTCOME_WRONG, "%s differs from what is expected", name);
    }
}

bool gt_expectations_met(gt_device *device, gt_verdict *verdict)
{
    const gt_expectation *all = device->expectations;
    const size_t count = device->expectation_count;
    uint64_t sums[GT_MAX_TALLIES];
    bool met = count == 0 ||
               gt_launched(gt_read(device->index, sums, device->tallies + all->tally,
                                   (all[count - 1].tally + 1 - all->tally) * sizeof *sums, NULL),
                           verdict);
    /* Any damaged guard must be found, or the next candidate would be blamed for it. */
    const bool read = met;
    for (size_t i = 0; read && i < count; ++i) {
        const uint64_t sum = sums[all[i].tally - all->tally];
        if (sum == all[i].sum) {
            continue;
        }
        if (met) {
            complain(&all[i], sum, verdict);
        }
        met = false;
        if (!guards_hold(device, all[i].buffer, verdict)) {
            break;
        }
    }
    device->expectation_count = 0;
    device->failed_checks += !met;
    return gt_launched(gt_device_reuse_tallies(device), verdict) && met;
}

const char *gt_buffer_side(const gt_buffer *buffer, const void *address)
{
    const uintptr_t offset = (uintptr_t)address - (uintptr_t)buffer->mapping.start + GT_FENCE_BYTES;
    return buffer->mapping.fenced && offset < buffer->mapping.bytes + 2 * GT_FENCE_BYTES
               ? sides[offset >= GT_FENCE_BYTES]
               : NULL;
}
