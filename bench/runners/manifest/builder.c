#include "runners/manifest/builder.h"
#include "harness/point_map.h"
#include "harness/system.h"
#include "runners/manifest/cache.h"
#include "runners/manifest/toolchains.h"
#include "runners/manifest/workshop.h"

#include <fcntl.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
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
    gt_toolchains toolchains;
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
    ledger *ledgers; /* by variant and role; NULL until it is aimed */
    bool on_trial;   /* the run-time compiler, until it has compiled a default */
    gt_workshop workshop;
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

const gt_toolchain *gt_builder_toolchain(const gt_builder *builder, gt_role role)
{
    return &builder->board->toolchains.by_role[role];
}

const char *gt_builder_path(const gt_builder *builder, gt_arena *arena, const gt_unit *unit)
{
    return gt_cache_path(&builder->cache, arena, gt_builder_toolchain(builder, unit->role), unit);
}

void gt_builder_list_sources(const gt_builder *builder, gt_source_hashes *list)
{
    const gt_toolchains *all = &builder->board->toolchains;
    gt_cache_list_sources(&builder->cache, all->by_role->kind, gt_toolchains_use_runtime(all),
                          list);
}

/* ---- In a compiler's process ---- */

/* A log goes into the results, which must not say whose machine this is. */
static void anonymize(gt_error *log, const char *folder)
{
    const size_t length = folder ? strlen(folder) : 0;
    for (char *at = log->message; length > 1 && (at = strstr(at, folder));) {
        *at++ = '~';
        memmove(at, at + length - 1, strlen(at + length - 1) + 1);
    }
}

static bool compile(gt_builder *builder, const char *folder, const gt_unit *unit, gt_error *log)
{
    const bool built = gt_cache_compile(&builder->cache, gt_builder_toolchain(builder, unit->role),
                                        unit, folder, log);
    if (!built) {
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
    const char *folder =
        gt_arena_printf(&builder->arena, "%s/%d", builder->workshop.path, getpid());
    (void)mkdir(folder, 0700);
    for (;;) {
        slot *claimed = claim_oldest(shared);
        if (!claimed) {
            (void)sem_wait(&shared->queued);
            continue;
        }
        const bool built =
            compile(builder, folder, &claimed->unit, &shared->logs[claimed - shared->slots]);
        claimed->state = built ? BUILT : BROKEN;
        (void)sem_post(&shared->finished);
    }
}

/* ---- In the parent ---- */

static void add_compiler(gt_builder *builder)
{
    if (!builder->workshop.path) {
        builder->workshop = gt_workshop_open(&builder->arena, builder->cache.folder);
    }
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
        (void)gt_cache_has(&builder->cache, gt_builder_toolchain(builder, work->slot->unit.role),
                           &work->slot->unit);
    }
    if (state == BUILT || state == BROKEN) {
        work->state = state == BUILT ? GT_BUILD_READY : GT_BUILD_FAILED;
        work->slot->state = FREE;
        work->slot = NULL;
    }
}

static gt_build build_unit(gt_builder *builder, const gt_unit *unit, const char **log)
{
    ledger *book = &builder->ledgers[GT_ROLES * unit->variant + unit->role];
    book->points.arena = &builder->arena;
    const size_t number = gt_point_map_add(&book->points, &unit->point);
    if (number == book->count) {
        GT_APPEND(&builder->arena, book->jobs, book->count, (job){.state = GT_BUILD_PENDING});
    }
    job *work = &book->jobs[number];
    if (work->slot) {
        collect(builder, work);
    } else if (work->state == GT_BUILD_PENDING) {
        if (gt_cache_has(&builder->cache, gt_builder_toolchain(builder, unit->role), unit)) {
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
            char cause[64];
            gt_describe_exit(status, cause, sizeof cause);
            gt_error_set(
                &shared->logs[i], GT_EXIT_SYSTEM, "the compiler for %s ended after %.0f s: %s",
                shared->toolchains.by_role->arch, gt_now_s() - shared->slots[i].started_s, cause);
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
    for (size_t i = 0; builder->ledgers && i < GT_ROLES * builder->manifest->variant_count; ++i) {
        for (size_t number = 0; number < builder->ledgers[i].count; ++number) {
            builder->ledgers[i].jobs[number].slot = NULL;
        }
    }
    for (size_t i = 0; i < SLOTS; ++i) {
        builder->board->slots[i].state = FREE;
    }
    gt_workshop_close(&builder->workshop);
}

static void start_afresh(gt_builder *builder)
{
    gt_builder_abandon(builder);
    builder->ledgers = GT_NEW(&builder->arena, ledger, GT_ROLES * builder->manifest->variant_count);
}

/* A file in the cache remembers what the run-time compiler could not compile. */
static gt_build try_default(gt_builder *builder, size_t variant, gt_role role)
{
    const gt_manifest *manifest = builder->manifest;
    const gt_unit unit = gt_unit_of(manifest, variant, role, &manifest->variants[variant].baseline);
    if (!gt_entry_for(manifest, role)->name ||
        gt_builder_toolchain(builder, role)->compiler != GT_BY_RUNTIME) {
        return GT_BUILD_READY;
    }
    gt_arena arena = {0};
    const char *mark =
        gt_arena_printf(&arena, "%s.refused", gt_builder_path(builder, &arena, &unit));
    const gt_build state = access(mark, F_OK) == 0
                               ? GT_BUILD_FAILED
                               : build_unit(builder, &unit, &(const char *){NULL});
    if (state == GT_BUILD_FAILED) {
        (void)close(open(mark, O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
    }
    gt_arena_free(&arena);
    return state;
}

/* All the candidates get one compiler, so that their times can be compared. */
static void continue_trial(gt_builder *builder, size_t variant)
{
    const gt_build states[] = {[GT_CANDIDATE] = try_default(builder, variant, GT_CANDIDATE),
                               [GT_REFERENCE] = try_default(builder, variant, GT_REFERENCE)};
    builder->on_trial =
        states[GT_CANDIDATE] == GT_BUILD_PENDING || states[GT_REFERENCE] == GT_BUILD_PENDING;
    for (gt_role role = GT_CANDIDATE; !builder->on_trial && role <= GT_REFERENCE; ++role) {
        if (states[role] == GT_BUILD_FAILED) {
            start_afresh(builder);
            gt_turn_to_vendor(&builder->board->toolchains, role);
        }
    }
}

gt_build gt_builder_build(gt_builder *builder, const gt_unit *unit, const char **log)
{
    if (builder->on_trial) {
        continue_trial(builder, unit->variant);
    }
    const gt_build state = build_unit(builder, unit, log);
    return builder->on_trial ? GT_BUILD_PENDING : state;
}

bool gt_builder_aim(gt_builder *builder, const gt_device_info *device, gt_error *error)
{
    const gt_toolchain *toolchain = gt_builder_toolchain(builder, GT_CANDIDATE);
    if (builder->ledgers && strcmp(gt_target_names[toolchain->kind], device->backend) == 0 &&
        strcmp(toolchain->arch, device->arch) == 0) {
        return true;
    }
    gt_builder_abandon(builder);
    builder->ledgers = NULL;
    if (!gt_toolchains_choose(&builder->board->toolchains, builder->manifest, device, error)) {
        return false;
    }
    if (!builder->cache.folder) {
        return GT_FAIL(error, GT_EXIT_SYSTEM,
                       "set GRIDTUNE_CACHE to a folder for compiled kernels");
    }
    if (!gt_make_folders(builder->cache.folder, error)) {
        return false;
    }
    builder->on_trial = !builder->manifest->chooses_compiler;
    start_afresh(builder);
    return true;
}

void gt_builder_destroy(gt_builder *builder)
{
    gt_builder_abandon(builder);
    gt_unshare_memory(builder->board, sizeof(board));
    gt_arena arena = builder->arena;
    gt_arena_free(&arena);
}
