/* The directives that open a source, as far as they cannot depend on a candidate. Its macros are
 * defined after them. So they cannot rewrite a library's own names, and every candidate can use
 * the same precompiled headers. */
#ifndef GT_MANIFEST_PREAMBLE_H
#define GT_MANIFEST_PREAMBLE_H

#include "runners/manifest/manifest.h"

/* In bytes of the source's text, which has been scanned. It ends with a line. */
size_t gt_preamble_length(gt_arena *arena, const gt_manifest *manifest, const gt_entry *entry,
                          gt_target_kind kind);

/* Whether a source for the host is C++, by its name. */
bool gt_is_cxx_file(const char *path);

#endif
