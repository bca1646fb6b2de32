#include "runners/manifest/builder.h"
#include "harness/point_map.h"
#include "harness/system.h"
#include "runners/manifest/cache.h"

#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define SLOTS 512
#define MAX_COMPILERS 64
#define TICK_NS 50000000
#define COMPILE_TIMEOUT_S 600.0
#define NICENESS 10 /* timing comes first */

/* A slot's state is one of these, or the id of the process that is compiling it. */
enum { FREE = 0, QUEUED = -1, BUILT = -2, BROKEN = -3 };

typedef struct slot {
    _Atomic pid_t state;
    _Atomic uint64_t ticket; /* the lowest goes first */
    _Atomic double started_s;
    gt_unit unit;
} slot;

/* Shared with the compilers and the sweep's worker. */
typedef struct board {
    gt_toolchain toolchain;
    sem_t queued;
    sem_t finished;
    slot slots[SLOTS];
    gt_error logs[SLOTS];
} board;

typedef struct job {
    gt_build state;
    slot *slot; /* while it is pending, if it has got one */
    const char *log;
} job;

typedef struct ledger {
    gt_point_map points;
    job *jobs; /* by the number of their point */
    size_t count;
} ledger;

struct gt_builder {
    const gt_manifest *manifest;
    board *board;
    gt_arena arena;
    gt_cache cache;
    ledger *ledgers; /* two per variant, the second for its reference; NULL until it is aimed */
    uint64_t tickets;
    pid_t compilers[MAX_COMPILERS];
    size_t compiler_count;
    size_t cores;
};

gt_builder *gt_builder_create(const gt_manifest *manifest)
{
    gt_arena arena = {0};
    gt_builder *builder = GT_NEW(&arena, gt_builder, 1);
    cpu_set_t cores;
    *builder = (gt_builder){.manifest = manifest,
                            .board = gt_share_memory(sizeof(board)),
                            .arena = arena,
                            .cores = sched_getaffinity(0, sizeof cores, &cores) == 0
                                         ? (size_t)CPU_COUNT(&cores)
                                         : MAX_COMPILERS};
    builder->cache = gt_cache_open(&builder->arena, manifest);
    (void)sem_init(&builder->board->queued, 1, 0);
    (void)sem_init(&builder->board->finished, 1, 0);
    return builder;
}

const gt_toolchain *gt_builder_toolchain(const gt_builder *builder)
{
    return &builder->board->toolchain;
}

const char *gt_builder_path(const gt_builder *builder, gt_arena *arena, const gt_unit *unit)
{
    return gt_cache_path(&builder->cache, arena, &builder->board->toolchain, unit);
}

void gt_builder_list_sources(const gt_builder *builder, gt_source_hashes *list)
{
    gt_cache_list_sources(&builder->cache, builder->board->toolchain.kind, list);
}

/* ---- In a compiler's process ---- */

static const char *scratch_path(const gt_builder *builder, gt_arena *arena, const gt_unit *unit,
                                pid_t compiler)
{
    return gt_arena_printf(arena, "%s.%d", gt_builder_path(builder, arena, unit), compiler);
}

/* A log goes into the results, which must not say whose machine this is. */
static void anonymize(gt_error *log, const char *folder)
{
    const size_t length = folder ? strlen(folder) : 0;
    for (char *at = log->message; length > 1 && (at = strstr(at, folder));) {
        *at++ = '~';
        memmove(at, at + length - 1, strlen(at + length - 1) + 1);
    }
}

static bool compile(gt_builder *builder, gt_arena *arena, const gt_unit *unit, gt_error *log)
{
    const char *scratch = scratch_path(builder, arena, unit, getpid());
    const bool built =
        gt_cache_compile(&builder->cache, &builder->board->toolchain, unit, scratch, log);
    if (!built) {
        (void)unlink(scratch);
        anonymize(log, getenv("HOME"));
    }
    return built;
}

static slot *claim_oldest(board *shared)
{
    for (;;) {
        slot *oldest = NULL;
        pid_t queued = QUEUED;
        for (slot *at = shared->slots; at < shared->slots + SLOTS; ++at) {
            if (at->state == QUEUED && (!oldest || at->ticket < oldest->ticket)) {
                oldest = at;
            }
        }
        if (!oldest) {
            return NULL;
        }
        oldest->started_s = gt_now_s();
        if (atomic_compare_exchange_strong(&oldest->state, &queued, getpid())) {
            return oldest;
        }
    }
}

static void end_own_group(int number)
{
    (void)number;
    (void)kill(0, SIGKILL);
}

/* It leads a process group, so that the programs that it starts end with it. */
_Noreturn static void run_compiler(gt_builder *builder)
{
    board *shared = builder->board;
    if (setpgid(0, 0) == 0) {
        (void)signal(SIGTERM, end_own_group);
        (void)prctl(PR_SET_PDEATHSIG, SIGTERM);
    }
    (void)!nice(NICENESS);
    for (;;) {
        slot *claimed = claim_oldest(shared);
        if (!claimed) {
            (void)sem_wait(&shared->queued);
            continue;
        }
        gt_arena arena = {0};
        const bool built =
            compile(builder, &arena, &claimed->unit, &shared->logs[claimed - shared->slots]);
        gt_arena_free(&arena);
        claimed->state = built ? BUILT : BROKEN;
        (void)sem_post(&shared->finished);
    }
}

/* ---- In the parent ---- */

static void add_compiler(gt_builder *builder)
{
    if (builder->compiler_count < builder->cores && builder->compiler_count < MAX_COMPILERS) {
        const pid_t process = gt_fork();
        if (process == 0) {
            run_compiler(builder);
        }
        (void)setpgid(process, process); /* whichever of the two gets there first */
        builder->compilers[builder->compiler_count++] = process;
    }
}

static void enqueue(gt_builder *builder, job *work, const gt_unit *unit)
{
    board *shared = builder->board;
    for (slot *at = shared->slots; at < shared->slots + SLOTS; ++at) {
        if (at->state == FREE) {
            at->unit = *unit;
            at->ticket = builder->tickets++;
            at->state = QUEUED;
            work->slot = at;
            (void)sem_post(&shared->queued);
            add_compiler(builder);
            return;
        }
    }
}

static void collect(gt_builder *builder, job *work)
{
    const pid_t state = work->slot->state;
    if (state == BROKEN) {
        work->log = gt_arena_copy(&builder->arena,
                                  builder->board->logs[work->slot - builder->board->slots].message);
    }
    if (state == BUILT) { /* the cache learns what the compiler read */
        (void)gt_cache_has(&builder->cache, &builder->board->toolchain, &work->slot->unit);
    }
    if (state == BUILT || state == BROKEN) {
        work->state = state == BUILT ? GT_BUILD_READY : GT_BUILD_FAILED;
        work->slot->state = FREE;
        work->slot = NULL;
    }
}

gt_build gt_builder_build(gt_builder *builder, const gt_unit *unit, const char **log)
{
    ledger *book = &builder->ledgers[2 * unit->variant + unit->reference];
    book->points.arena = &builder->arena;
    const size_t number = gt_point_map_add(&book->points, &unit->point);
    if (number == book->count) {
        GT_APPEND(&builder->arena, book->jobs, book->count, (job){.state = GT_BUILD_PENDING});
    }
    job *work = &book->jobs[number];
    if (work->slot) {
        collect(builder, work);
    } else if (work->state == GT_BUILD_PENDING) {
        if (gt_cache_has(&builder->cache, &builder->board->toolchain, unit)) {
            work->state = GT_BUILD_READY;
        } else {
            enqueue(builder, work, unit);
        }
    }
    *log = work->log;
    return work->state;
}

/* Fails whatever a compiler that has ended was working on. */
static void bury(gt_builder *builder, size_t index, int status)
{
    board *shared = builder->board;
    const pid_t process = builder->compilers[index];
    builder->compilers[index] = builder->compilers[--builder->compiler_count];
    for (size_t i = 0; i < SLOTS; ++i) {
        if (shared->slots[i].state == process) {
            gt_arena arena = {0};
            char cause[64];
            gt_describe_exit(status, cause, sizeof cause);
            gt_error_set(&shared->logs[i], GT_EXIT_SYSTEM,
                         "the compiler for %s ended after %.0f s: %s", shared->toolchain.arch,
                         gt_now_s() - shared->slots[i].started_s, cause);
            (void)unlink(scratch_path(builder, &arena, &shared->slots[i].unit, process));
            gt_arena_free(&arena);
            shared->slots[i].state = BROKEN;
        }
    }
}

void gt_builder_await(gt_builder *builder)
{
    board *shared = builder->board;
    struct timespec limit;
    (void)clock_gettime(CLOCK_MONOTONIC, &limit);
    limit.tv_sec += (limit.tv_nsec + TICK_NS) / 1000000000;
    limit.tv_nsec = (limit.tv_nsec + TICK_NS) % 1000000000;
    (void)sem_clockwait(&shared->finished, CLOCK_MONOTONIC, &limit);
    while (sem_trywait(&shared->finished) == 0) {
    }
    for (const slot *at = shared->slots; at < shared->slots + SLOTS; ++at) {
        const pid_t process = at->state;
        if (process > 0 && gt_now_s() - at->started_s > COMPILE_TIMEOUT_S) {
            (void)kill(-process, SIGKILL);
        }
    }
    for (size_t i = builder->compiler_count; i-- > 0;) {
        int status = 0;
        if (waitpid(builder->compilers[i], &status, WNOHANG) != 0) {
            (void)kill(-builder->compilers[i], SIGKILL);
            bury(builder, i, status);
            add_compiler(builder);
        }
    }
}

void gt_builder_abandon(gt_builder *builder)
{
    for (size_t i = 0; i < builder->compiler_count; ++i) {
        (void)kill(-builder->compilers[i], SIGKILL);
    }
    while (builder->compiler_count > 0) {
        (void)waitpid(builder->compilers[0], NULL, 0);
        bury(builder, 0, 0);
    }
    for (size_t i = 0; builder->ledgers && i < 2 * builder->manifest->variant_count; ++i) {
        for (size_t number = 0; number < builder->ledgers[i].count; ++number) {
            builder->ledgers[i].jobs[number].slot = NULL;
        }
    }
    for (size_t i = 0; i < SLOTS; ++i) {
        builder->board->slots[i].state = FREE;
    }
}

static bool identify(gt_builder *builder, gt_error *error)
{
    board *shared = builder->board;
    int status = 0;
    gt_error_set(&shared->logs[0], GT_EXIT_SYSTEM, "the compiler crashed while giving its version");
    const pid_t process = gt_fork();
    if (process == 0) {
        _exit(!gt_identify_compiler(&builder->arena, &shared->toolchain, &shared->logs[0]));
    }
    const bool identified = waitpid(process, &status, 0) == process && status == 0;
    *error = identified ? *error : shared->logs[0];
    return identified;
}

static bool can_follow_includes(const gt_manifest *manifest, gt_target_kind kind, gt_error *error)
{
    const gt_includes *includes = &manifest->includes[kind];
    for (size_t i = 0; kind != GT_FOR_HOST && !manifest->has_depends && i < includes->count; ++i) {
        const gt_source *file = includes->files[i];
        if (file->names_by_macro && gt_sources_is_near(includes->tree, file->identity)) {
            return GT_FAIL(error, GT_EXIT_INPUT,
                           "%s: a macro names a file that it includes, so edits to that would go "
                           "unnoticed; list the files that it can name under \"depends\"",
                           file->path);
        }
    }
    return !manifest->lack || GT_FAIL(error, GT_EXIT_INPUT, "%s", manifest->lack);
}

bool gt_builder_aim(gt_builder *builder, const gt_device_info *device, gt_error *error)
{
    const gt_manifest *manifest = builder->manifest;
    gt_toolchain *toolchain = &builder->board->toolchain;
    gt_target_kind kind = GT_FOR_HOST;
    while (kind < GT_FOR_HIP && strcmp(gt_target_names[kind], device->backend) != 0) {
        ++kind;
    }
    if (builder->ledgers && toolchain->kind == kind && strcmp(toolchain->arch, device->arch) == 0) {
        return true;
    }
    const gt_entry *last = manifest->reference.name ? &manifest->reference : &manifest->kernel;
    if (!manifest->kernel.sources[kind] || !last->sources[kind]) {
        return GT_FAIL(
            error, GT_EXIT_INPUT, "%sthere is none for the %s backend, which this device has",
            manifest->kernel.sources[kind] ? last->place : manifest->kernel.place, device->backend);
    }
    if (!can_follow_includes(manifest, kind, error)) {
        return false;
    }
    if (!builder->cache.folder) {
        return GT_FAIL(error, GT_EXIT_SYSTEM,
                       "set GRIDTUNE_CACHE to a folder for compiled kernels");
    }
    gt_builder_abandon(builder);
    builder->ledgers = NULL;
    memset(toolchain, 0, sizeof *toolchain);
    toolchain->kind = kind;
    (void)snprintf(toolchain->arch, sizeof toolchain->arch, "%s", device->arch);
    (void)snprintf(toolchain->processor, sizeof toolchain->processor, "%s",
                   kind == GT_FOR_HOST ? device->name : "");
    if (!gt_make_folders(builder->cache.folder, error) || !identify(builder, error)) {
        return false;
    }
    builder->ledgers = GT_NEW(&builder->arena, ledger, 2 * manifest->variant_count);
    return true;
}

void gt_builder_destroy(gt_builder *builder)
{
    gt_builder_abandon(builder);
    gt_unshare_memory(builder->board, sizeof(board));
    gt_arena arena = builder->arena;
    gt_arena_free(&arena);
}
