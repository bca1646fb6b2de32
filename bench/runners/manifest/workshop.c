#include "runners/manifest/workshop.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define PREFIX "gridtune-temporary-"
#define GRACE_S 60 /* in which a new one may not have been locked yet */
#define OPEN_FOLDERS 8

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *where)
{
    (void)status;
    (void)type;
    (void)where;
    (void)remove(path);
    return 0;
}

static int lock(const char *path)
{
    const int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) != 0) {
        (void)close(folder);
        return -1;
    }
    return folder;
}

void gt_workshop_close(gt_workshop *workshop)
{
    if (workshop->path) {
        (void)nftw(workshop->path, remove_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
        (void)close(workshop->lock);
    }
    *workshop = (gt_workshop){0};
}

static void remove_abandoned(gt_arena *arena, const char *cache_folder)
{
    DIR *listing = opendir(cache_folder);
    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
        if (strncmp(entry->d_name, PREFIX, strlen(PREFIX)) != 0) {
            continue;
        }
        gt_workshop other = {gt_arena_printf(arena, "%s/%s", cache_folder, entry->d_name), -1};
        struct stat status;
        if (lstat(other.path, &status) == 0 && status.st_mtime + GRACE_S < time(NULL) &&
            (other.lock = lock(other.path)) >= 0) {
            gt_workshop_close(&other);
        }
    }
    if (listing) {
        (void)closedir(listing);
    }
}

gt_workshop gt_workshop_open(gt_arena *arena, const char *cache_folder)
{
    char *path = gt_arena_printf(arena, "%s/" PREFIX "XXXXXX", cache_folder);
    remove_abandoned(arena, cache_folder);
    return (gt_workshop){path, mkdtemp(path) ? lock(path) : -1};
}
