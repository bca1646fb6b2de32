/* Opens the JSON files of other tuners, which may be gzipped, or cut off by a killed run. */
#ifndef GT_FORMATS_DOCUMENT_H
#define GT_FORMATS_DOCUMENT_H

#include "core/json.h"

/* Once unpacked. These files keep every sample of every candidate. */
#define GT_MAX_DOCUMENT_BYTES ((size_t)512 << 20)

/* A Kernel Tuner cache or T4 results that end early give their whole entries, with a notice. Any
 * other file that ends early is an error. */
bool gt_document_open(gt_json *json, const char *path, size_t limit_bytes, gt_error *error);
bool gt_document_parse(gt_json *json, const char *path, gt_text text, gt_error *error);

#endif
