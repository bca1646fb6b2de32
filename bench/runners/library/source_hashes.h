/* What the generators of this build were compiled from. Results with another hash are stale. */
#ifndef GT_GENERATORS_SOURCE_HASHES_H
#define GT_GENERATORS_SOURCE_HASHES_H

/* NULL if there is no such generator. */
const char *gt_generator_source_hash(const char *name);

#endif
