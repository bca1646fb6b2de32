# Kernel files are compiled as C for the host and, in a build with a GPU backend, again by the GPU
# compiler. A custom command serves both vendors, because CMake's own HIP support does not find
# Debian's ROCm.
set(GT_HOST_KERNEL_FLAGS -O3 -fno-math-errno -fno-trapping-math
    "$<$<C_COMPILER_ID:GNU>:-fschedule-insns>")

# gt_add_host_kernels(<target> <source>...)
function(gt_add_host_kernels target)
  target_sources(${target} PRIVATE ${ARGN})
  set_property(SOURCE ${ARGN} PROPERTY COMPILE_OPTIONS ${GT_HOST_KERNEL_FLAGS})
endfunction()

# gt_add_gpu_kernels(<target> <source>...), for a static library or an executable.
function(gt_add_gpu_kernels target)
  # The GPU compiler knows its own headers, and misreads them as ordinary include folders.
  set(includes "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include$>")
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    set_property(GLOBAL APPEND PROPERTY GT_GPU_KERNEL_SOURCES ${source})
    if(GT_GPU STREQUAL "none")
      continue()
    endif()
    cmake_path(GET source STEM stem)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${target}_${stem}_gpu.o)
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${GT_GPU_COMPILER} ${GT_GPU_FLAGS} "-I$<JOIN:${includes},;-I>"
              -MD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS ${source}
      DEPFILE ${object}.d
      COMMENT "Compiling ${stem} for ${GT_GPU_ARCHS}"
      COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE ${object})
  endforeach()
endfunction()

# gt_add_kernels(<target> <source>...) adds both forms.
function(gt_add_kernels target)
  gt_add_host_kernels(${target} ${ARGN})
  gt_add_gpu_kernels(${target} ${ARGN})
endfunction()

# gt_add_primitives(<target> <source>...), for files that include <gridtune/define_*.h>. A GPU
# compiler makes both forms of those at once.
function(gt_add_primitives target)
  if(GT_GPU STREQUAL "none")
    gt_add_host_kernels(${target} ${ARGN})
  elseif(GT_GPU STREQUAL "cuda" AND GRIDTUNE_WERROR)
    # A tuned configuration that runs out of registers with another operator can lose a third.
    list(APPEND GT_GPU_FLAGS -Xptxas=--warn-on-spills,--warning-as-error)
  endif()
  gt_add_gpu_kernels(${target} ${ARGN})
endfunction()
