/* The compilers. These functions load large libraries, change folder and can abort, so they are
 * called only in processes made for the purpose. */
#ifndef GT_MANIFEST_COMPILER_H
#define GT_MANIFEST_COMPILER_H

#include "runners/manifest/program.h"

/* All that a binary depends on besides its program. It is hashed whole, so unused bytes are zero.
 */
typedef struct gt_toolchain {
    gt_target_kind kind;
    gt_compiler compiler;
    char arch[64];
    char processor[256]; /* for the host, whose code is compiled for this very model */
    char version[128];   /* this and the next are set by gt_identify_compiler */
    gt_digest identity;
} gt_toolchain;

bool gt_identify_compiler(gt_arena *arena, gt_toolchain *toolchain, gt_error *error);

typedef struct gt_compilation {
    const gt_toolchain *toolchain;
    const gt_program *program;
    const char *folder; /* for temporary files. It is this process's own, and outlasts the call */
    gt_text binary; /* set: a library, or GPU code, a NUL and its symbols' names, between spaces */
    gt_paths files_read; /* set, unless the compiler is a run-time one, which does not tell */
} gt_compilation;

/* The message of a failure is the compiler's log. */
bool gt_compile(gt_arena *arena, gt_compilation *job, gt_error *error);

/* The flags that the manifest's are added to. */
const char *gt_usual_flags(const gt_toolchain *toolchain);

#endif
