#include "core/results.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct found_file {
    const char *path;
    dev_t device;
    ino_t inode;
} found_file;

static int by_identity(const void *left, const void *right)
{
    const found_file *a = left;
    const found_file *b = right;
    if (a->device != b->device) {
        return a->device < b->device ? -1 : 1;
    }
    if (a->inode != b->inode) {
        return a->inode < b->inode ? -1 : 1;
    }
    return strcmp(a->path, b->path);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool has_json_suffix(const char *name)
{
    const char *suffix = strrchr(name, '.');
    return suffix && strcasecmp(suffix, ".json") == 0;
}

static bool walk(gt_arena *arena, const char *root, found_file **found, size_t *count,
                 gt_error *error)
{
    char *const roots[] = {gt_arena_copy(arena, root), NULL};
    FTS *tree = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    bool ok =
        tree || GT_FAIL(error, GT_EXIT_INPUT, "%s: cannot read it: %s", root, strerror(errno));
    for (FTSENT *entry = NULL; ok && (entry = fts_read(tree));) {
        const bool named = entry->fts_level == FTS_ROOTLEVEL;
        const int kind = entry->fts_info;
        if (!named && entry->fts_name[0] == '.') {
            fts_set(tree, entry, FTS_SKIP);
        } else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS) {
            ok = GT_FAIL(error, GT_EXIT_INPUT, "%s: cannot read it: %s", entry->fts_path,
                         strerror(entry->fts_errno));
        } else if ((kind == FTS_F || kind == FTS_SLNONE || (named && kind == FTS_DEFAULT)) &&
                   (named || has_json_suffix(entry->fts_name))) {
            GT_APPEND(arena, *found, *count,
                      (found_file){gt_arena_copy(arena, entry->fts_path), entry->fts_statp->st_dev,
                                   entry->fts_statp->st_ino});
        }
    }
    if (tree) {
        fts_close(tree);
    }
    return ok;
}

bool gt_results_find(gt_arena *arena, gt_paths roots, gt_paths *files, gt_error *error)
{
    found_file *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < roots.count; i++) {
        if (!walk(arena, roots.items[i], &found, &count, error)) {
            return false;
        }
    }
    *files = (gt_paths){GT_NEW(arena, const char *, count), 0};
    if (count) {
        qsort(found, count, sizeof *found, by_identity);
    }
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || found[i].device != found[i - 1].device ||
            found[i].inode != found[i - 1].inode) {
            files->items[files->count++] = found[i].path;
        }
    }
    qsort(files->items, files->count, sizeof *files->items, by_text);
    return true;
}

static int by_group(const gt_record *a, const gt_record *b)
{
    const int order = strcmp(a->kernel, b->kernel);
    return order ? order : strcmp(a->arch, b->arch);
}

static int newest_first(const void *left, const void *right)
{
    const gt_record *a = left;
    const gt_record *b = right;
    int order = by_group(a, b);
    order = order ? order : strcmp(b->date, a->date);
    order = order ? order : gt_device_compare(a, b);
    return order || !a->path || !b->path ? order : strcmp(a->path, b->path);
}

void gt_results_sort(gt_results *results)
{
    if (results->count) {
        qsort(results->records, results->count, sizeof(gt_record), newest_first);
    }
}

void gt_results_drop_doubles(gt_results *results)
{
    size_t kept = 0;
    for (size_t i = 0; i < results->count; i++) {
        const gt_record record = results->records[i];
        gt_record *twin = NULL;
        for (size_t k = kept; !twin && k > 0 && by_group(&results->records[k - 1], &record) == 0;
             k--) {
            twin =
                gt_same_device(&results->records[k - 1], &record) ? &results->records[k - 1] : NULL;
        }
        if (!twin) {
            results->records[kept++] = record;
            continue;
        }
        const gt_record first = *twin;
        const bool better =
            !first.imported == !record.imported ? first.stale && !record.stale : !record.imported;
        *twin = better ? record : first;
        gt_notice("warning: %s is left out, as %s is for the same kernel and device",
                  better ? first.path : record.path, twin->path);
    }
    results->count = kept;
    gt_results_sort(results);
}

/* Backends read different files, so only those that both list can tell. */
static bool has_same_source(const gt_record *a, const gt_record *b)
{
    for (size_t i = 0; a != b && i < a->sources.count; i++) {
        const gt_source_hash *own = &a->sources.items[i];
        for (size_t k = 0; *own->name != '<' && k < b->sources.count; k++) {
            if (strcmp(own->name, b->sources.items[k].name) == 0 &&
                strcmp(own->hash, b->sources.items[k].hash) != 0) {
                return false;
            }
        }
    }
    return a->imported || b->imported || strcmp(a->source_hash, b->source_hash) == 0;
}

gt_results gt_results_current(gt_arena *arena, gt_results group)
{
    const gt_record *leader = group.records;
    for (size_t i = group.count; i-- > 0;) {
        const bool outranked = group.records[i].imported && !leader->imported && !leader->stale;
        leader = group.records[i].stale || outranked ? leader : &group.records[i];
    }
    gt_results current = {0};
    for (size_t i = 0; i < group.count; i++) {
        const gt_record *record = &group.records[i];
        if (record->stale == leader->stale && has_same_source(record, leader)) {
            GT_APPEND(arena, current.records, current.count, *record);
        }
    }
    return current;
}

size_t gt_results_with_case(gt_results results, const char *variant, const char *rung)
{
    size_t count = 0;
    for (size_t i = 0; i < results.count; i++) {
        count += gt_record_case(&results.records[i], variant, rung) != NULL;
    }
    return count;
}

gt_results gt_results_group_at(const gt_results *results, size_t first)
{
    gt_results group = {&results->records[first], 1};
    while (first + group.count < results->count &&
           by_group(group.records, &group.records[group.count]) == 0) {
        group.count++;
    }
    return group;
}

bool gt_results_read_group(gt_arena *arena, const char *folder, const gt_record *like,
                           gt_results *group, gt_error *error)
{
    const char *name = gt_arena_printf(arena, "%s.json", like->kernel);
    const char *device_folder = gt_arena_printf(arena, "/%s-", like->arch);
    gt_paths files = {0};
    *group = (gt_results){0};
    if (gt_is_folder(folder) && !gt_results_find(arena, (gt_paths){&folder, 1}, &files, error)) {
        return false;
    }
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        gt_record record;
        if (strcmp(basename(path), name) != 0 || !strstr(path, device_folder)) {
            continue;
        }
        if (!gt_record_read(arena, path, &record, error)) {
            return false;
        }
        if (by_group(&record, like) == 0) {
            GT_APPEND(arena, group->records, group->count, record);
        }
    }
    gt_results_sort(group);
    return true;
}
