add_library(gridtune_manifest_runner STATIC
  builder.c cache.c call.c clash.c compiler.c conditions.c describe.c evaluate.c expected.c expression.c glue.c includes.c judge.c
  manifest.c module.c override.c preamble.c program.c read_arguments.c read_entries.c read_parameter.c read_sources.c read_space.c
  reader.c rtc.c rtc_files.c rtc_headers.c runner.c toolchains.c trial.c vendor.c workshop.c workspace.c)
gt_add_kernels(gridtune_manifest_runner elements.c)
target_link_libraries(gridtune_manifest_runner PUBLIC gridtune_harness ${CMAKE_DL_LIBS})
set_property(SOURCE cache.c PROPERTY COMPILE_DEFINITIONS GT_VERSION="${PROJECT_VERSION}")

# These are used at run time, and looked for by name if they are no longer here.
set(cuda_hints ${CUDAToolkit_LIBRARY_ROOT} $ENV{CUDA_PATH} $ENV{CUDA_HOME} /usr/local/cuda)
find_library(GRIDTUNE_NVRTC_LIBRARY nvrtc HINTS ${CUDAToolkit_LIBRARY_DIR} ${cuda_hints} PATH_SUFFIXES lib64 lib)
find_path(GRIDTUNE_CUDA_INCLUDE_DIR cuda_fp16.h HINTS ${CUDAToolkit_INCLUDE_DIRS} ${cuda_hints} PATH_SUFFIXES include)
find_library(GRIDTUNE_HIPRTC_LIBRARY NAMES hiprtc amdhip64 NAMES_PER_DIR HINTS ${GT_ROCM_HINTS} PATH_SUFFIXES lib)
find_program(GRIDTUNE_VENDOR_NVCC nvcc HINTS ${CUDAToolkit_BIN_DIR} ${cuda_hints} PATH_SUFFIXES bin)
find_program(GRIDTUNE_VENDOR_HIPCC NAMES hipcc amdclang++ HINTS ${GT_ROCM_HINTS} PATH_SUFFIXES bin)
set_property(SOURCE vendor.c PROPERTY COMPILE_DEFINITIONS GT_NVCC="${GRIDTUNE_VENDOR_NVCC}" GT_HIPCC="${GRIDTUNE_VENDOR_HIPCC}")
set_property(SOURCE rtc.c PROPERTY COMPILE_DEFINITIONS
  GT_NVRTC_LIBRARY="${GRIDTUNE_NVRTC_LIBRARY}"
  GT_CUDA_INCLUDE_DIR="${GRIDTUNE_CUDA_INCLUDE_DIR}"
  GT_HIP_INCLUDE_DIR="${GRIDTUNE_HIP_INCLUDE_DIR}"
  GT_HIPRTC_LIBRARY="${GRIDTUNE_HIPRTC_LIBRARY}")
