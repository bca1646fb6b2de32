#include "core/error.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

void gt_error_set(gt_error *error, gt_exit status, const char *format, ...)
{
    gt_error fresh = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}

void gt_notice(const char *format, ...)
{
    gt_error notice;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice.message, sizeof notice.message, format, arguments);
    va_end(arguments);
    for (char *c = notice.message; *c; c++) {
        if (iscntrl((unsigned char)*c) && *c != '\n') {
            *c = ' ';
        }
    }
    fflush(stdout);
    fprintf(stderr, "gridtune: %s\n", notice.message);
}
