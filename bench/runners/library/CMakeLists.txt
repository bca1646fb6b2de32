# The command carries a copy of lib/, which the primitives are compiled from and staleness is judged by.
set(lib ${PROJECT_SOURCE_DIR}/lib)
set(shipped ${PROJECT_BINARY_DIR}/share/gridtune/lib)
file(GLOB_RECURSE lib_files CONFIGURE_DEPENDS ${lib}/*.c ${lib}/*.h ${lib}/*.json)
add_custom_command(
  OUTPUT ${shipped}/read_by/stamp
  COMMAND ${CMAKE_COMMAND} -DLIB=${lib} -DOUTPUT=${shipped} -DCC=${CMAKE_C_COMPILER}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/ShipSources.cmake
  DEPENDS ShipSources.cmake ${lib_files}
  COMMENT "Listing the sources of each generator"
  VERBATIM)
add_custom_target(gridtune_shipped_sources DEPENDS ${shipped}/read_by/stamp)

# The results say how the kernels were compiled. Flags that name folders would identify a machine.
function(gt_flags_as_text result)
  list(FILTER ARGN EXCLUDE REGEX "[/\"\\\\]")
  list(JOIN ARGN " " text)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()
separate_arguments(user_flags UNIX_COMMAND "${CMAKE_C_FLAGS}")
gt_flags_as_text(host_flags ${user_flags} ${GT_HOST_KERNEL_FLAGS})
gt_flags_as_text(gpu_flags ${GT_GPU_FLAGS})
set(gpu_compiler "")
if(GT_GPU STREQUAL "cuda")
  set(gpu_compiler "nvcc ${CUDAToolkit_VERSION}")
elseif(GT_GPU STREQUAL "hip")
  file(STRINGS ${GRIDTUNE_HIP_INCLUDE_DIR}/hip/hip_version.h version
       REGEX "define HIP_VERSION_(MAJOR|MINOR|PATCH) ")
  string(REGEX MATCHALL "[0-9]+" version "${version}")
  list(JOIN version . version)
  set(gpu_compiler "hipcc ${version}")
endif()
configure_file(toolchain.h.in toolchain.h @ONLY)

add_library(gridtune_library_runners STATIC defaults.c describe.c generators.c primitives.c space.c)
target_include_directories(gridtune_library_runners PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(gridtune_library_runners PUBLIC gridtune_manifest_runner)
add_dependencies(gridtune_library_runners gridtune_shipped_sources)
