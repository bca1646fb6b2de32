# Chooses the GPU backend and its architectures.
#
# Sets GT_GPU (cuda, hip or none), GT_GPU_COMPILER, GT_GPU_FLAGS and GT_GPU_ARCHS, and defines
# gridtune_gpu_runtime, the interface target for C code that calls the runtime.

set(GRIDTUNE_GPU auto CACHE STRING "GPU backend: auto (that of the attached GPU), cuda, hip or none")
set(GRIDTUNE_ARCHS "" CACHE STRING "GPU architectures, such as sm_90; empty for those attached")
set(GRIDTUNE_HIPCC "" CACHE FILEPATH "hipcc or amdclang++; empty for the first that suits the architectures")
include(${CMAKE_CURRENT_LIST_DIR}/GpuCompiler.cmake)

set(GT_HOST_ADVICE "Or do without the GPU, and tune the host:\n  make tune OPTIONS=-DGRIDTUNE_GPU=none")

# AMD's kernel driver publishes each GPU's version as major * 10000 + minor * 100 + stepping.
function(gt_attached_amd_archs result)
  file(GLOB nodes /sys/class/kfd/kfd/topology/nodes/*/properties)
  set(archs "")
  foreach(node IN LISTS nodes)
    file(STRINGS "${node}" line REGEX "^gfx_target_version [1-9]")
    if(line MATCHES "([0-9]+)$")
      math(EXPR major "${CMAKE_MATCH_1} / 10000")
      math(EXPR minor "${CMAKE_MATCH_1} / 100 % 100" OUTPUT_FORMAT HEXADECIMAL)
      math(EXPR stepping "${CMAKE_MATCH_1} % 100" OUTPUT_FORMAT HEXADECIMAL)
      string(REPLACE "0x" "" arch "gfx${major}${minor}${stepping}")
      list(APPEND archs ${arch})
    endif()
  endforeach()
  set(${result} ${archs} PARENT_SCOPE)
endfunction()

function(gt_attached_nvidia_archs result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE output RESULT_VARIABLE failed ERROR_QUIET)
  set(archs "")
  if(NOT failed)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" archs "${output}")
    list(TRANSFORM archs REPLACE "([0-9]+)\\.([0-9])" "sm_\\1\\2")
  endif()
  set(${result} ${archs} PARENT_SCOPE)
endfunction()

set(GT_GPU ${GRIDTUNE_GPU})
set(GT_GPU_ARCHS ${GRIDTUNE_ARCHS})
if(NOT GT_GPU_ARCHS AND GT_GPU MATCHES "^(auto|cuda)$")
  gt_attached_nvidia_archs(GT_GPU_ARCHS)
endif()
if(NOT GT_GPU_ARCHS AND GT_GPU MATCHES "^(auto|hip)$")
  gt_attached_amd_archs(GT_GPU_ARCHS)
endif()
list(TRANSFORM GT_GPU_ARCHS REPLACE ":.*" "")
list(REMOVE_DUPLICATES GT_GPU_ARCHS)

if(GT_GPU STREQUAL "auto")
  file(GLOB nvidia_devices /dev/nvidia[0-9]*)
  if(GT_GPU_ARCHS MATCHES "^sm_")
    set(GT_GPU cuda)
  elseif(GT_GPU_ARCHS)
    set(GT_GPU hip)
  elseif(nvidia_devices)
    message(FATAL_ERROR "An NVIDIA GPU is attached, but nvidia-smi does not report it. Repair the "
                        "driver, or set GRIDTUNE_ARCHS.\n${GT_HOST_ADVICE}")
  elseif(EXISTS /dev/kfd)
    message(FATAL_ERROR "AMD's driver is loaded, but /sys/class/kfd names no GPU that this user may "
                        "use. Get access to one, or set GRIDTUNE_ARCHS.\n${GT_HOST_ADVICE}")
  else()
    set(GT_GPU none)
  endif()
endif()
if(NOT GT_GPU MATCHES "^(cuda|hip|none)$")
  message(FATAL_ERROR "GRIDTUNE_GPU is '${GT_GPU}'; it must be auto, cuda, hip or none.")
endif()
if(NOT GT_GPU STREQUAL "none" AND NOT GT_GPU_ARCHS)
  message(FATAL_ERROR "No ${GT_GPU} GPU is attached. Name the architectures to compile for, "
                      "as in -DGRIDTUNE_ARCHS=sm_90 or -DGRIDTUNE_ARCHS='gfx90a;gfx1030'.")
endif()

# The user's own ROCm comes before the distribution's.
set(GT_ROCM_HINTS $ENV{ROCM_PATH} $ENV{HIP_PATH} /opt/rocm)
if(GT_GPU STREQUAL "hip")
  gt_list_hip_compilers(compilers)
  string(CONCAT what_to_install "Install a release of ROCm that supports it, from AMD (the package rocm-hip-sdk) or "
         "from a newer release of your distribution (hipcc). If it is not in /opt/rocm, name its folder in ROCM_PATH.")
  gt_choose_gpu_compiler("${compilers}" "${what_to_install}")
  list(PREPEND GT_ROCM_HINTS ${GT_GPU_TOOLKIT})
endif()
# Only now, so that the cache does not keep the headers of a ROCm that was just turned down.
find_path(GRIDTUNE_HIP_INCLUDE_DIR hip/hip_runtime_api.h HINTS ${GT_ROCM_HINTS} PATH_SUFFIXES include)

add_library(gridtune_gpu_runtime INTERFACE)
if(GT_GPU STREQUAL "cuda")
  find_package(CUDAToolkit)
  set(nvcc "")
  if(CUDAToolkit_FOUND)
    set(nvcc ${CUDAToolkit_NVCC_EXECUTABLE})
  endif()
  gt_choose_gpu_compiler("${nvcc}"
    "Install a CUDA toolkit that supports it, and name its folder in CUDAToolkit_ROOT in a new build folder.")
  target_compile_definitions(gridtune_gpu_runtime INTERFACE GT_HAVE_GPU GT_CUDA)
  # The static runtime loads the driver on first use, so a program starts without one.
  target_link_libraries(gridtune_gpu_runtime INTERFACE CUDA::cudart_static)
elseif(GT_GPU STREQUAL "hip")
  find_library(GRIDTUNE_HIP_LIBRARY amdhip64 HINTS ${GT_ROCM_HINTS} PATH_SUFFIXES lib REQUIRED)
  target_compile_definitions(gridtune_gpu_runtime INTERFACE GT_HAVE_GPU __HIP_PLATFORM_AMD__)
  target_include_directories(gridtune_gpu_runtime SYSTEM INTERFACE ${GRIDTUNE_HIP_INCLUDE_DIR})
  target_link_libraries(gridtune_gpu_runtime INTERFACE ${GRIDTUNE_HIP_LIBRARY})
endif()
message(STATUS "gridtune GPU backend: ${GT_GPU} ${GT_GPU_ARCHS}")
