#include "harness/system.h"
#include "core/error.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void require(bool done, const char *doing)
{
    if (!done) {
        gt_notice("cannot %s: %s", doing, strerror(errno));
        exit(GT_EXIT_SYSTEM);
    }
}

pid_t gt_fork(void)
{
    const pid_t parent = getpid();
    (void)fflush(NULL);
    const pid_t child = fork();
    require(child >= 0, "start a process");
    if (child == 0) {
        (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent) {
            _exit(GT_EXIT_SYSTEM);
        }
        (void)signal(SIGINT, SIG_IGN);
        (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        (void)dup2(STDERR_FILENO, STDOUT_FILENO);
    }
    return child;
}

void *gt_share_memory(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(memory != MAP_FAILED, "map shared memory");
    return memory;
}

void gt_unshare_memory(void *memory, size_t bytes)
{
    (void)munmap(memory, bytes);
}

void gt_socket_pair(int sockets[2])
{
    require(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) == 0, "open a socket");
}

void gt_describe_exit(int status, char *text, size_t size)
{
    if (WIFSIGNALED(status)) {
        (void)snprintf(text, size, "%s", strsignal(WTERMSIG(status)));
    } else {
        (void)snprintf(text, size, "exit status %d", WEXITSTATUS(status));
    }
}

double gt_now_s(void)
{
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
