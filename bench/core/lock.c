#include "core/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file of its own, as network file systems lock only what is open for writing. Its owner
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

bool gt_lock_folder(gt_arena *arena, const char *folder, gt_lock *lock, gt_error *error)
{
    lock->path = gt_arena_printf(arena, "%s/.lock", folder);
    lock->descriptor = take_lock(lock->path);
    return lock->descriptor >= 0 ||
           GT_FAIL(error, GT_EXIT_SYSTEM, "cannot lock %s: %s", lock->path, strerror(errno));
}

void gt_unlock_folder(const gt_lock *lock)
{
    (void)unlink(lock->path);
    (void)close(lock->descriptor);
}
