#include "core/process.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static const size_t output_limit_bytes = (size_t)1 << 31;

/* Input and output are files in memory. Unlike pipes they cannot fill up and block either side. */
static bool run_between(gt_arena *arena, gt_process *process, int input, int output)
{
    if (!gt_write_all(input, process->input) || lseek(input, 0, SEEK_SET) < 0) {
        return false;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (process->capture_stderr) {
        posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    }
    pid_t child = 0;
    int status = 0;
    const int failure = posix_spawnp(&child, process->argv[0], &actions, NULL,
                                     (char *const *)process->argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    errno = failure;
    if (failure || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) {
        return false;
    }
    process->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return lseek(output, 0, SEEK_SET) == 0 &&
           gt_read_all(arena, output, output_limit_bytes, &process->output);
}

bool gt_process_run(gt_arena *arena, gt_process *process, gt_error *error)
{
    const int input = memfd_create("input", MFD_CLOEXEC);
    const int output = memfd_create("output", MFD_CLOEXEC);
    const bool ran =
        (input >= 0 && output >= 0 && run_between(arena, process, input, output)) ||
        GT_FAIL(error, GT_EXIT_SYSTEM, "cannot run %s: %s", process->argv[0], strerror(errno));
    close(input);
    close(output);
    return ran;
}

gt_paths gt_command_from_environment(gt_arena *arena, const char *variable, const char *usual)
{
    gt_paths words = gt_split(arena, getenv(variable), " ");
    if (words.count == 0) {
        GT_APPEND(arena, words.items, words.count, usual);
    }
    return words;
}
