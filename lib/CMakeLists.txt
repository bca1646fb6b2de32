find_package(OpenMP REQUIRED COMPONENTS C)
set(GRIDTUNE_GENERATED_DIR ${PROJECT_SOURCE_DIR}/generated CACHE PATH "The rendered headers to compile in")

file(GLOB generators CONFIGURE_DEPENDS random/engines/*.c)
file(GLOB vector_forms CONFIGURE_DEPENDS random/engines/*/*.c)

# What does not depend on the GPU backend or on tuning.
add_library(gridtune_host OBJECT backend/fork.c backend/host.c)
gt_add_host_kernels(gridtune_host ${generators} ${vector_forms} random/jump/gf2.c random/outputs/host_emit.c)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU") # these interleave more work than AVX2 has registers for
  set_property(SOURCE ${vector_forms} random/outputs/host_emit.c APPEND PROPERTY COMPILE_OPTIONS -fsched-pressure)
endif()
if(GRIDTUNE_SANITIZE) # UBSan stops it vectorising, and a seek of mtgp32 then takes minutes
  set_property(SOURCE random/jump/gf2.c APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=undefined)
endif()
target_include_directories(gridtune_host PUBLIC . include)
target_link_libraries(gridtune_host PUBLIC OpenMP::OpenMP_C m)

add_executable(gridtune_print_tables random/jump/print_tables.c random/lists.c)
target_link_libraries(gridtune_print_tables PRIVATE gridtune_host)
add_custom_command(OUTPUT jump_tables.c COMMAND gridtune_print_tables jump_tables.c
                   DEPENDS gridtune_print_tables COMMENT "Computing the jump tables")

file(GLOB rendered CONFIGURE_DEPENDS RELATIVE ${GRIDTUNE_GENERATED_DIR} ${GRIDTUNE_GENERATED_DIR}/*_config.h)
set(selectors "")
foreach(generator IN LISTS generators)
  cmake_path(GET generator STEM name)
  if(${name}_config.h IN_LIST rendered)
    string(APPEND selectors "#include \"${name}_config.h\"\n")
  else()
    message(WARNING "${GRIDTUNE_GENERATED_DIR} has no header for ${name}. Build, run `gridtune render`, and build again.")
    string(APPEND selectors "static const gt_selector_row gt_${name}_generator_config_selector[] = NOT_RENDERED;\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT rendered_headers.h CONTENT "${selectors}")

add_library(gridtune_static STATIC $<TARGET_OBJECTS:gridtune_host> backend/device.c backend/order.c
            jump_tables.c random/call.c random/capture.c random/config.c random/generator.c random/host_seeding.c
            random/lists.c random/outputs/poisson_sums.c random/outputs/poisson_table.c random/seek.c random/tuned_rows.c random/turns.c random/typed_calls.c)
if(NOT GT_GPU STREQUAL "none")
  target_sources(gridtune_static PRIVATE backend/gpu.c backend/${GT_GPU}.c)
endif()
if(GT_GPU STREQUAL "cuda")
  target_sources(gridtune_static PRIVATE backend/cuda_context.c)
endif()
gt_add_gpu_kernels(gridtune_static ${generators} random/outputs/poisson_kernel.c)
target_sources(gridtune_static PRIVATE primitives/fill.c primitives/tiles.c)
gt_add_kernels(gridtune_static primitives/fill_kernels.c random/cursor_kernels.c)
gt_add_primitives(gridtune_static primitives/subtract.c)
# A folder that was rendered for the generators alone leaves the primitives their committed headers.
target_include_directories(gridtune_static PUBLIC $<BUILD_INTERFACE:${GRIDTUNE_GENERATED_DIR}>
                           $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/generated>)
set_target_properties(gridtune_static PROPERTIES OUTPUT_NAME gridtune)
set_property(SOURCE random/tuned_rows.c PROPERTY INCLUDE_DIRECTORIES
             ${GRIDTUNE_GENERATED_DIR} ${CMAKE_CURRENT_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/include/gridtune)
target_include_directories(gridtune_static PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                           PRIVATE .)
# cmake/Install.cmake names what an installed copy links to.
target_link_libraries(gridtune_static PRIVATE
  $<BUILD_INTERFACE:gridtune_gpu_runtime> $<BUILD_INTERFACE:OpenMP::OpenMP_C> m)
add_library(gridtune::gridtune_static ALIAS gridtune_static)

# The shared library is the whole archive, so nothing is compiled twice. Until 1.0 a minor release
# may change the ABI.
add_library(gridtune_shared SHARED exports.map)
set_target_properties(gridtune_shared PROPERTIES
  OUTPUT_NAME gridtune EXPORT_NAME gridtune LINKER_LANGUAGE C
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(gridtune_shared PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_link_libraries(gridtune_shared PRIVATE -Wl,--whole-archive gridtune_static -Wl,--no-whole-archive
                      INTERFACE m)
target_include_directories(gridtune_shared INTERFACE
  "$<BUILD_INTERFACE:$<TARGET_PROPERTY:gridtune_static,INTERFACE_INCLUDE_DIRECTORIES>>")
add_library(gridtune::gridtune ALIAS gridtune_shared)

# For the harness and the tests, which also use the backend table.
add_library(gridtune_internal INTERFACE)
target_include_directories(gridtune_internal INTERFACE .)
target_link_libraries(gridtune_internal INTERFACE gridtune_static gridtune_gpu_runtime OpenMP::OpenMP_C m)

if(GT_GPU STREQUAL "cuda" AND TARGET CUDA::curand)
  add_subdirectory(curand)
endif()
