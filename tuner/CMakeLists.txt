include(render/Renderer.cmake)

add_library(gridtune_select STATIC
  formats/rocrand/describe.c formats/rocrand/overall.c formats/rocrand/pool.c formats/rocrand/read.c
  select/comparison.c select/load.c select/selection.c select/table.c)
target_include_directories(gridtune_select PUBLIC .)
target_link_libraries(gridtune_select PUBLIC gridtune_library_runners)

add_executable(gridtune
  commands/arguments.c
  commands/compare.c
  commands/compile.c
  commands/devices.c
  commands/generate.c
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
