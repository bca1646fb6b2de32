# jansson is linked statically where it can be, so that the command runs on a bare GPU node.
find_path(GRIDTUNE_JANSSON_INCLUDE_DIR jansson.h REQUIRED)
find_library(GRIDTUNE_JANSSON_LIBRARY NAMES libjansson.a jansson REQUIRED)
find_path(GRIDTUNE_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(gridtune_core STATIC
  arena.c bans.c choice.c conform.c description.c error.c file.c json.c json_relaxed.c json_stream.c lock.c
  packing.c process.c record.c record_read.c record_write.c results.c source_text.c sources.c statistics.c)
target_include_directories(gridtune_core PUBLIC ..)
target_include_directories(gridtune_core SYSTEM PUBLIC ${GRIDTUNE_JANSSON_INCLUDE_DIR} ${GRIDTUNE_XXHASH_INCLUDE_DIR})
target_link_libraries(gridtune_core PUBLIC ${GRIDTUNE_JANSSON_LIBRARY} m)
