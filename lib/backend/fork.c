#include "backend/fork.h"

#include <pthread.h>

#if __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
#define HAS_HAD_THREADS (!__libc_single_threaded)
#else
#define HAS_HAD_THREADS true
#endif

static _Thread_local bool had_threads_at_fork;
static _Thread_local bool has_lost_threads;

static void before_fork(void)
{
    had_threads_at_fork = HAS_HAD_THREADS;
}

static void in_child(void)
{
    has_lost_threads |= had_threads_at_fork;
}

/* At load time, because the fork may come before the library's first call. */
__attribute__((constructor)) static void watch_for_forks(void)
{
    (void)pthread_atfork(before_fork, NULL, in_child);
}

bool gt_may_have_lost_threads(void)
{
    return has_lost_threads;
}
