include(render/Renderer.cmake)

add_library(gridtune_selection STATIC
  formats/rocrand/overall.c formats/rocrand/pool.c formats/rocrand/read.c select/comparison.c select/load.c select/selection.c)
target_include_directories(gridtune_selection PUBLIC .)
target_link_libraries(gridtune_selection PUBLIC gridtune_generator_kernels gridtune_manifest)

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
target_link_libraries(gridtune PRIVATE gridtune_selection gridtune_generator_kernels gridtune_manifest_kernel)
set_target_properties(gridtune PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(gridtune gridtune_share)
