set(lib ${PROJECT_SOURCE_DIR}/lib)
file(GLOB_RECURSE lib_files CONFIGURE_DEPENDS ${lib}/*.c ${lib}/*.h ${lib}/*.inc)
add_custom_command(
  OUTPUT source_hashes.inc
  COMMAND ${CMAKE_COMMAND} -DLIB=${lib} -DOUTPUT=source_hashes.inc
          -P ${CMAKE_CURRENT_SOURCE_DIR}/HashSources.cmake
  DEPENDS HashSources.cmake ${lib_files}
  COMMENT "Hashing the generators' sources"
  VERBATIM)
add_library(gridtune_source_hashes STATIC source_hashes.c source_hashes.inc)
target_include_directories(gridtune_source_hashes PUBLIC ../.. PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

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

add_library(gridtune_generator_kernels STATIC defaults.c generators.c space.c)
target_include_directories(gridtune_generator_kernels PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(gridtune_generator_kernels PUBLIC gridtune_harness gridtune_source_hashes)
