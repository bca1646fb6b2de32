/* The shared libraries that make up NVRTC or hiprtc, once it is loaded. The versions that they
 * report say too little: NVRTC's has no patch level, and hiprtc's is the same in many releases and
 * leaves out libamd_comgr, which is the real compiler. */
#ifndef GT_MANIFEST_RTC_FILES_H
#define GT_MANIFEST_RTC_FILES_H

#include "runners/manifest/program.h"

/* Changes when any of them is replaced. */
gt_digest gt_rtc_files_digest(gt_arena *arena);

/* What follows ".so." in the real name of the first that has `part` in its name, or "". */
const char *gt_rtc_file_version(gt_arena *arena, const char *part);

#endif
