#include "harness/store.h"
#include "core/bans.h"
#include "core/choice.h"
#include "core/lock.h"
#include "core/postponed.h"

#include <inttypes.h>
#include <libgen.h>
#include <string.h>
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

static bool is_replaced(const gt_case *old, const gt_record *by)
{
    for (size_t i = 0; i < by->case_count; ++i) {
        if (gt_cases_overlap(old, &by->cases[i])) {
            return true;
        }
    }
    return false;
}

static void add_missing_cases(gt_arena *arena, gt_record *to, const gt_record *from)
{
    const gt_record newer = *to;
    for (size_t i = 0; i < from->case_count; ++i) {
        gt_case kept = from->cases[i];
        if (!is_replaced(&kept, &newer)) {
            kept.date = gt_case_date(from, &kept);
            GT_APPEND(arena, to->cases, to->case_count, kept);
        }
    }
    gt_sources_merge(arena, &to->sources, from->sources);
}

/* Warm and cold times do not mix, so results of the other kind are as good as stale. */
static gt_conformity conform(gt_arena *arena, const gt_description *kernel, gt_record *record)
{
    const gt_conformity found = gt_conform(arena, kernel, record);
    record->stale |= record->cold != kernel->head.cold;
    return found;
}

/* Gathers the added cases, the draft's and the file's, in that order of preference. */
static bool gather(gt_store *store, gt_arena *arena, gt_record *merged, gt_error *error)
{
    const char *paths[] = {store->draft_path, store->path};
    gt_runner *runner = store->kernel->runner;
    *merged = store->plan->record;
    if (runner->ops->name_compiler) {
        runner->ops->name_compiler(runner, arena, merged);
    }
    add_missing_cases(arena, merged, &store->added);
    gt_bans_merge(arena, merged, &store->added);
    store->stale = false;
    for (size_t i = 0; i < 2; ++i) {
        gt_record old;
        if (access(paths[i], F_OK) != 0) {
            continue;
        }
        if (!gt_record_read(arena, paths[i], &old, error)) {
            return false;
        }
        (void)conform(arena, store->kernel, &old);
        if (old.ban_list_count > 0) { /* they last only while these files do not change */
            gt_bans_merge(arena, merged, &old);
            gt_sources_merge(arena, &merged->sources, old.sources);
        }
        for (size_t c = 0; !old.stale && c < old.case_count; ++c) {
            (void)gt_ban_caught(arena, store->kernel, merged, &old.cases[c]);
        }
        if (!old.stale) {
            add_missing_cases(arena, merged, &old);
        }
        for (size_t c = 0; old.stale && paths[i] == store->path && c < old.case_count; ++c) {
            store->stale |= !store->refuted && !is_replaced(&old.cases[c], merged);
        }
    }
    gt_sort_cases(store->kernel, merged);
    gt_enforce_bans(store->arena, merged);
    return true;
}

static const char *folder_of(gt_arena *arena, const char *path)
{
    return gt_full_path(arena, NULL, dirname(gt_arena_copy(arena, path)));
}

/* A path that went up to the root would say whose machine this is. */
static const char *declared_in(const gt_store *store, gt_arena *arena)
{
    const char *manifest = store->kernel->path;
    if (!manifest) {
        return store->kernel->head.declared_in;
    }
    const char *folder = folder_of(arena, store->path);
    return strncmp(folder, manifest, strcspn(manifest + 1, "/") + 2) == 0
               ? gt_relative_path(arena, folder, manifest)
               : NULL;
}

static bool declares(const char *manifest, const char *kernel)
{
    gt_json json;
    gt_error unread;
    if (!gt_json_open(&json, manifest, GT_MAX_RESULTS_BYTES, &unread)) {
        return false;
    }
    const char *name = json_string_value(json_object_get(json.root, "name"));
    const bool same = name && strcmp(name, kernel) == 0;
    gt_json_close(&json);
    return same;
}

/* What declares the kernel that a record is of, if that is not ours; or NULL. */
static const char *namesake(gt_arena *arena, const gt_description *kernel, const gt_record *record)
{
    const char *home = record->declared_in;
    const bool built_in =
        strcmp(record->origin, "library") == 0 || (home && strcmp(home, GT_BUILT_IN) == 0);
    const bool ours = kernel->head.declared_in != NULL;
    if (built_in || strcmp(record->source_hash, kernel->head.source_hash) == 0) {
        return built_in && !ours ? "gridtune's own library" : NULL;
    }
    if (!home) {
        return strcmp(record->origin, kernel->head.origin) != 0 ? "a manifest" : NULL;
    }
    home = gt_full_path(arena, folder_of(arena, record->path), home);
    return ours || (kernel->path && strcmp(home, kernel->path) != 0 &&
                    declares(home, record->kernel))
               ? home
               : NULL;
}

bool gt_store_open(gt_arena *arena, const char *folder, const gt_description *kernel,
                   const gt_plan *plan, gt_store *store, gt_error *error)
{
    gt_results group;
    *store = (gt_store){.arena = arena,
                        .folder = folder,
                        .kernel = kernel,
                        .plan = plan,
                        .path = gt_record_path(arena, folder, &plan->record)};
    if (!gt_results_read_group(arena, folder, &plan->record, &group, error)) {
        return false;
    }
    for (gt_record *record = group.records; record < group.records + group.count; ++record) {
        const char *owner = namesake(arena, kernel, record);
        if (owner) {
            return GT_FAIL(error, GT_EXIT_INPUT,
                           "%s has the results of another kernel called %s, from %s; rename one of "
                           "them, or give each its own --results",
                           record->path, record->kernel, owner);
        }
        const gt_paths dropped = conform(arena, kernel, record).dropped;
        const bool own = gt_device_compare(record, &plan->record) == 0;
        for (size_t i = 0; own && i < dropped.count; ++i) {
            gt_notice("%s: %s", record->path, dropped.items[i]);
        }
        if (own && store->own.count == 0) {
            store->own = (gt_results){record, 1};
            store->unchecked = (gt_results){record, record->stale};
            store->path = record->path;
        } else if (gt_same_device(record, &plan->record)) {
            store->unchecked = store->own.count ? store->unchecked : (gt_results){record, 1};
        } else if (!record->stale) {
            GT_APPEND(arena, store->other_models.records, store->other_models.count, *record);
        }
    }
    store->group = group;
    const char *name = strrchr(store->path, '/') + 1;
    store->draft_path =
        gt_arena_printf(arena, "%.*s.draft-%s", (int)(name - store->path), store->path, name);
    if (!gather(store, arena, &store->kept, error)) {
        return false;
    }
    gt_bans_merge(arena, &store->added, &store->kept);
    return true;
}

const gt_case *gt_store_find(const gt_store *store, const gt_problem *problem)
{
    const gt_case *found = gt_record_case(&store->added, problem->variants[0], problem->rung);
    return found ? found : gt_record_case(&store->kept, problem->variants[0], problem->rung);
}

bool gt_store_awaits(const gt_store *store, const gt_problem *problem)
{
    const gt_case planned = {.variant = problem->variants[0],
                             .size_class = problem->size_class,
                             .rung = problem->rung,
                             .range = problem->range};
    return store->unchecked.count > 0 && (store->stale || store->own.count == 0) &&
           is_replaced(&planned, store->unchecked.records);
}

void gt_store_withdraw(gt_store *store, const gt_problem *problem)
{
    gt_record *added = &store->added;
    for (size_t i = 0; i < problem->variant_count; ++i) {
        gt_case *found = (gt_case *)gt_record_case(added, problem->variants[i], problem->rung);
        if (found) {
            *found = added->cases[--added->case_count];
        }
    }
}

void gt_store_add(gt_store *store, const gt_problem *problem, gt_case measured)
{
    gt_store_withdraw(store, problem);
    for (size_t i = 0; i < problem->variant_count; ++i) {
        measured.variant = problem->variants[i];
        GT_APPEND(store->arena, store->added.cases, store->added.case_count, measured);
    }
}

/* Whether this model's row or its architecture's, in any case of the measured variant, is an
 * unchecked choice that has now failed. */
static bool refutes(const gt_store *store, const gt_case *measured)
{
    gt_arena arena = {0};
    const gt_record *earlier = store->unchecked.records;
    const gt_results voters[] = {store->unchecked, store->other_models.count > 0
                                                       ? store->unchecked
                                                       : gt_results_current(&arena, store->group)};
    bool failed = false;
    for (const gt_case *old = earlier->cases; old < earlier->cases + earlier->case_count; ++old) {
        for (size_t i = 0; i < 2 && strcmp(old->variant, measured->variant) == 0; ++i) {
            const gt_point choice =
                gt_choose(voters[i], old->variant, old->rung, &measured->baseline).point;
            const gt_row *row =
                gt_cases_overlap(old, measured) ? gt_case_row(measured, &choice) : NULL;
            failed |= (row && row->outcome != GT_OUTCOME_OK) ||
                      gt_ban_on(&store->added, old->variant, &choice);
        }
    }
    gt_arena_free(&arena);
    return failed;
}

void gt_store_ban(gt_store *store, const gt_problem *problem, gt_case measured)
{
    for (size_t i = 0; i < problem->variant_count; ++i) {
        measured.variant = problem->variants[i];
        store->has_new_bans |=
            gt_ban_caught(store->arena, store->kernel, &store->added, &measured) > 0;
        store->refuted =
            store->refuted || (store->unchecked.count > 0 && refutes(store, &measured));
    }
}

gt_results gt_store_results(gt_store *store, gt_arena *arena)
{
    gt_record own = store->plan->record;
    gt_results all = {0};
    own.date = "9999"; /* the added cases are the newest */
    add_missing_cases(arena, &own, &store->added);
    add_missing_cases(arena, &own, &store->kept);
    gt_bans_merge(arena, &own, &store->added);
    gt_enforce_bans(store->arena, &own);
    GT_APPEND(arena, all.records, all.count, own);
    for (size_t i = 0; i < store->other_models.count; ++i) {
        GT_APPEND(arena, all.records, all.count, store->other_models.records[i]);
    }
    return all;
}

static bool merge_and_write(gt_store *store, gt_arena *arena, gt_error *error)
{
    gt_record merged;
    if (!gather(store, arena, &merged, error)) {
        return false;
    }
    merged.date = gt_date_text(arena, time(NULL));
    merged.declared_in = declared_in(store, arena);
    if (!gt_record_write(&merged, store->stale ? store->draft_path : store->path, error)) {
        return false;
    }
    if (!store->stale) {
        (void)unlink(store->draft_path);
    }
    return true;
}

bool gt_store_save(gt_store *store, gt_error *error)
{
    if (!gt_store_has_news(store)) {
        return true;
    }
    gt_arena arena = {0};
    gt_lock lock;
    const bool locked = gt_lock_folder(&arena, store->folder, &lock, error);
    const bool saved = locked && merge_and_write(store, &arena, error);
    if (locked) {
        gt_unlock_folder(&lock);
    }
    gt_arena_free(&arena);
    return saved;
}

bool gt_store_postpone(gt_store *store, const bool *disturbed, gt_error *error)
{
    if (store->own.count == 0) {
        return true;
    }
    const gt_record *own = store->own.records;
    const gt_paths before = gt_postponed_read(store->arena, own);
    gt_paths names = {0};
    for (size_t i = 0; i < store->plan->problem_count; ++i) {
        const gt_problem *problem = &store->plan->problems[i];
        const gt_case *old = gt_record_case(own, problem->variants[0], problem->rung);
        const bool replaced =
            !store->stale && (own->stale || gt_record_case(&store->added, problem->variants[0],
                                                           problem->rung) != NULL);
        const char *name = old && !replaced ? gt_postponed_name(store->arena, own, old) : NULL;
        if (name && (disturbed[i] || gt_paths_contain(before, name))) {
            GT_APPEND(store->arena, names.items, names.count, name);
        }
    }
    return gt_postponed_write(store->arena, own, names, error);
}
