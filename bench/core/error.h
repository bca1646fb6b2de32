/* A failure, owned by the caller: what to tell the user, and the command's exit status. */
#ifndef GT_CORE_ERROR_H
#define GT_CORE_ERROR_H

#include <stdbool.h>

#define GT_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef enum gt_exit {
    GT_EXIT_DONE,
    GT_EXIT_CHECK, /* a check failed */
    GT_EXIT_INPUT, /* bad usage or input */
    GT_EXIT_SYSTEM /* a device, the toolchain or the disk failed */
} gt_exit;

typedef struct gt_error {
    gt_exit status;
    char message[4096];
} gt_error;

/* The arguments may include error->message, which lets a caller add to it. */
void gt_error_set(gt_error *error, gt_exit status, const char *format, ...) GT_PRINTF(3);

/* Sets the error and is false: `return GT_FAIL(error, GT_EXIT_INPUT, "%s: no rows", path);` */
#define GT_FAIL(...) (gt_error_set(__VA_ARGS__), false)

/* Prints "gridtune: <message>" on stderr, with control characters other than newline replaced. */
void gt_notice(const char *format, ...) GT_PRINTF(1);

#endif
