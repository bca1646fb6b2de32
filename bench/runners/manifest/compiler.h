/* The host's C compiler, NVRTC and hiprtc. These functions load large libraries, change folder and
 * can abort, so they are called only in processes made for the purpose. */
#ifndef GT_MANIFEST_COMPILER_H
#define GT_MANIFEST_COMPILER_H

#include "runners/manifest/program.h"

/* All that a binary depends on besides its program. It is hashed whole, so unused bytes are zero.
 */
typedef struct gt_toolchain {
    gt_target_kind kind;
    char arch[64];
    char processor[256]; /* for the host, whose code is compiled for this very model */
    char version[128];   /* this and the next are set by gt_identify_compiler */
    gt_digest compiler;
} gt_toolchain;

bool gt_identify_compiler(gt_arena *arena, gt_toolchain *toolchain, gt_error *error);

/* Writes a shared library for the host. For a GPU it writes the code, a NUL, and the name that the
 * entry has in it. The message of a failure is the compiler's log. Sets the files
 * that were read, if the compiler tells. */
bool gt_compile(gt_arena *arena, const gt_toolchain *toolchain, const gt_program *program,
                const char *output, gt_paths *files_read, gt_error *error);

/* The flags that the manifest's are added to. */
const char *gt_usual_flags(gt_target_kind kind);

/* Between compiler.c and rtc.c. */
bool gt_rtc_identify(gt_arena *arena, gt_toolchain *toolchain, gt_error *error);
bool gt_rtc_compile(gt_arena *arena, const gt_toolchain *toolchain, const char *text,
                    const char *entry, gt_paths options, gt_text *binary, gt_error *error);

#endif
