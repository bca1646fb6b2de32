include(render/Renderer.cmake)

# Static where it can be, as jansson is.
find_path(GRIDTUNE_ZLIB_INCLUDE_DIR zlib.h REQUIRED)
find_library(GRIDTUNE_ZLIB_LIBRARY NAMES libz.a z REQUIRED)

add_library(gridtune_select STATIC
  formats/adopt.c formats/document.c formats/kernel_tuner.c formats/t4.c formats/timings.c
  formats/t1/arguments.c formats/t1/convert.c formats/t1/launch.c formats/t1/members.c formats/t1/python_parse.c
  formats/t1/python_to_c.c formats/t1/python_value.c formats/t1/space.c
  formats/rocrand/describe.c formats/rocrand/overall.c formats/rocrand/pool.c formats/rocrand/read.c
  select/comparison.c select/load.c select/selection.c select/table.c)
target_include_directories(gridtune_select PUBLIC .)
target_link_libraries(gridtune_select PUBLIC gridtune_library_runners PRIVATE ${GRIDTUNE_ZLIB_LIBRARY})
target_include_directories(gridtune_select SYSTEM PRIVATE ${GRIDTUNE_ZLIB_INCLUDE_DIR})

add_executable(gridtune
  commands/arguments.c
  commands/compare.c
  commands/compile.c
  commands/devices.c
  commands/export.c
  commands/generate.c
  commands/import.c
  commands/init.c
  commands/options.c
  commands/render.c
  commands/report.c
  commands/select.c
  commands/splice.c
  commands/sweep.c
  commands/tune.c
  main.c
  render/renderer.c
  commands/print.c
)
set_property(SOURCE main.c PROPERTY COMPILE_DEFINITIONS GT_VERSION="${PROJECT_VERSION}")
set_property(SOURCE render/renderer.c PROPERTY COMPILE_DEFINITIONS GT_PYTHON="${GT_PYTHON}")
target_link_libraries(gridtune PRIVATE gridtune_select)
set_target_properties(gridtune PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(gridtune gridtune_share)

add_executable(gridtune_replay replay/main.c commands/arguments.c)
target_link_libraries(gridtune_replay PRIVATE gridtune_select gridtune_replaying)
set_target_properties(gridtune_replay PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench/search)
