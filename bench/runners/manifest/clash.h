/* Recognises a compiler's error that comes from a parameter's macro rewriting a declaration. */
#ifndef GT_MANIFEST_CLASH_H
#define GT_MANIFEST_CLASH_H

#include "runners/manifest/program.h"

/* Puts an explanation before the log, if its first error looks like that. It runs in the source's
 * folder. */
void gt_explain_clash(const gt_manifest *manifest, gt_target_kind kind, gt_error *log);

#endif
