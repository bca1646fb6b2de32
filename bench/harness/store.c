#include "harness/store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

bool gt_journal_open(gt_arena *arena, const char *folder, const char *description,
                     gt_journal *journal, gt_error *error)
{
    const uint64_t name = XXH3_64bits(description, strlen(description));
    gt_file file = {.path = gt_arena_printf(arena, "%s/.unfinished-%016" PRIx64, folder, name)};
    gt_error absent;
    if (!gt_file_read(arena, file.path, GT_MAX_NAME_LENGTH, &file.text, &absent) ||
        !gt_is_name(file.text.bytes)) {
        struct timespec now = {0};
        (void)clock_gettime(CLOCK_REALTIME, &now);
        const uint32_t id = (uint32_t)XXH3_64bits_withSeed(&now, sizeof now, name);
        file.text.bytes = gt_arena_printf(arena, "%08" PRIx32, id);
        file.text.size = strlen(file.text.bytes);
        if (!gt_files_replace(&file, 1, error)) {
            return false;
        }
    }
    *journal = (gt_journal){file.path, file.text.bytes};
    return true;
}

void gt_journal_finish(const gt_journal *journal)
{
    (void)unlink(journal->path);
}

static void add_missing_cases(gt_arena *arena, gt_record *to, const gt_record *from)
{
    for (size_t i = 0; i < from->case_count; ++i) {
        gt_case kept = from->cases[i];
        if (!gt_record_case(to, kept.variant, kept.size_class)) {
            kept.date = gt_case_date(from, &kept);
            GT_APPEND(arena, to->cases, to->case_count, kept);
        }
    }
}

/* The cases that the kernel has and `from` measured, in the plan's order. */
static gt_record planned_cases(gt_arena *arena, const gt_plan *plan, const gt_record *from)
{
    gt_record record = plan->record;
    for (const gt_problem *problem = plan->problems; problem < plan->problems + plan->problem_count;
         ++problem) {
        for (size_t i = 0; i < problem->variant_count; ++i) {
            const gt_case *found = gt_record_case(from, problem->variants[i], problem->size_class);
            if (found) {
                GT_APPEND(arena, record.cases, record.case_count, *found);
            }
        }
    }
    return record;
}

/* Gathers the added cases, the draft's and the file's, in that order of preference. */
static bool gather(gt_store *store, gt_arena *arena, gt_record *merged, gt_error *error)
{
    const gt_record *today = &store->plan->record;
    const char *paths[] = {store->draft_path, store->path};
    gt_record all = {0};
    add_missing_cases(arena, &all, &store->added);
    store->stale = false;
    for (size_t i = 0; i < 2; ++i) {
        gt_record old;
        if (access(paths[i], F_OK) != 0) {
            continue;
        }
        if (!gt_record_read(arena, paths[i], &old, error)) {
            return false;
        }
        if (strcmp(old.source_hash, today->source_hash) == 0 &&
            gt_record_adopt_parameters(&old, today)) {
            add_missing_cases(arena, &all, &old);
        } else if (paths[i] == store->path) {
            old = planned_cases(arena, store->plan, &old);
            for (size_t c = 0; c < old.case_count; ++c) {
                store->stale |=
                    !gt_record_case(&all, old.cases[c].variant, old.cases[c].size_class);
            }
        }
    }
    *merged = planned_cases(arena, store->plan, &all);
    return true;
}

bool gt_store_open(gt_arena *arena, const char *folder, const gt_plan *plan, gt_store *store,
                   gt_error *error)
{
    const char *path = gt_record_path(arena, folder, &plan->record);
    const char *name = strrchr(path, '/') + 1;
    *store = (gt_store){
        .arena = arena,
        .folder = folder,
        .plan = plan,
        .path = path,
        .draft_path = gt_arena_printf(arena, "%.*s.draft-%s", (int)(name - path), path, name)};
    if (!gt_results_read_group(arena, folder, &plan->record, &store->group, error)) {
        return false;
    }
    for (size_t i = 0; i < store->group.count; ++i) {
        const gt_record *record = &store->group.records[i];
        if (strcmp(gt_record_path(arena, folder, record), path) != 0) {
            GT_APPEND(arena, store->other_models.records, store->other_models.count, *record);
        }
    }
    return gather(store, arena, &store->kept, error);
}

const gt_case *gt_store_find(const gt_store *store, const gt_problem *problem)
{
    return gt_record_case(&store->kept, problem->variants[0], problem->size_class);
}

void gt_store_add(gt_store *store, const gt_problem *problem, gt_case measured)
{
    for (size_t i = 0; i < problem->variant_count; ++i) {
        measured.variant = problem->variants[i];
        GT_APPEND(store->arena, store->added.cases, store->added.case_count, measured);
    }
}

static bool merge_and_write(gt_store *store, gt_arena *arena, gt_error *error)
{
    char date[32];
    const time_t now = time(NULL);
    gt_record merged;
    if (!gather(store, arena, &merged, error)) {
        return false;
    }
    (void)strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &(struct tm){0}));
    merged.date = date;
    if (!gt_record_write(&merged, store->stale ? store->draft_path : store->path, error)) {
        return false;
    }
    if (!store->stale) {
        (void)unlink(store->draft_path);
    }
    return true;
}

/* A file of its own, as network file systems lock only what is open for writing. Its to_beat
 * removes it, so whoever was waiting for that one starts again. Returns -1 on failure. */
static int take_lock(const char *path)
{
    for (;;) {
        struct stat status = {0};
        struct stat named = {0};
        const int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (lock < 0) {
            return -1;
        }
        const bool held = flock(lock, LOCK_EX) == 0 && fstat(lock, &status) == 0;
        if (held && stat(path, &named) == 0 && named.st_ino == status.st_ino) {
            return lock;
        }
        const int cause = errno;
        (void)close(lock);
        errno = cause;
        if (!held && cause != ESTALE) {
            return -1;
        }
    }
}

bool gt_store_save(gt_store *store, gt_error *error)
{
    if (store->added.case_count == 0) {
        return true;
    }
    gt_arena arena = {0};
    const char *lock_path = gt_arena_printf(&arena, "%s/.lock", store->folder);
    const int lock = take_lock(lock_path);
    const bool saved = lock >= 0 ? merge_and_write(store, &arena, error)
                                 : GT_FAIL(error, GT_EXIT_SYSTEM, "cannot lock %s: %s", lock_path,
                                           strerror(errno));
    if (lock >= 0) {
        (void)unlink(lock_path);
        (void)close(lock);
    }
    gt_arena_free(&arena);
    return saved;
}
