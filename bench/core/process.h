/* Runs another program, never through a shell. */
#ifndef GT_CORE_PROCESS_H
#define GT_CORE_PROCESS_H

#include "core/file.h"

typedef struct gt_process {
    const char *const *argv; /* ends in NULL; argv[0] is looked up in PATH */
    gt_text input;           /* its stdin */
    bool capture_stderr;     /* into `output`; otherwise it shares ours */
    gt_text output;          /* set: its stdout */
    int status;              /* set: its exit status, or 128 plus the signal that ended it */
} gt_process;

/* Waits for the program. Fails only if it could not be run. */
bool gt_process_run(gt_arena *arena, gt_process *process, gt_error *error);

/* The words of the command that an environment variable such as CC holds. If it is unset or blank,
 * `usual` is the only word. */
gt_paths gt_command_from_environment(gt_arena *arena, const char *variable, const char *usual);

#endif
