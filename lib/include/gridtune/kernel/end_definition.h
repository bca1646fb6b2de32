/* Forgets the macros of one definition, so that a file can hold several. */

/* The caller's. */
#undef GT_FUNCTION
#undef GT_OPERATOR
#undef GT_TYPE
#undef GT_IN
#undef GT_SECOND_IN
#undef GT_OUT
#undef GT_BLOCK_SIZE
#undef GT_ITEMS
#undef GT_LOAD
#undef GT_STORE
#undef GT_SIZE_LIMIT

/* Those of define_*.h and begin_definition.h. */
#undef GT_WIDEST_BYTES
#undef GT_TUNED
#undef GT_CASE
#undef GT_TUNED_METHOD
#undef GT_BODY_FILE
#undef GT_HAS_VARIANT
#undef GT_VARIANT
#undef GT_IS_TUNED
#undef GT_NUMBERS
#undef GT_BLOCK_SIZE_IN
#undef GT_ITEMS_IN
#undef GT_LOAD_IN
#undef GT_STORE_IN
#undef GT_MOST_ITEMS
