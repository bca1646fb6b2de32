# example(<name> <headers>) builds main.c or main.cu with the rendered headers, and makes it a test.
set(EXAMPLE_ARCH "" CACHE STRING "GPU architectures, such as sm_80;sm_90 or gfx90a; empty for the host")

find_package(gridtune QUIET)
if(NOT COMMAND gridtune_add_headers)
  # Not installed, so take what this checkout has.
  include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/GridtuneHeaders.cmake)
  list(APPEND CMAKE_PROGRAM_PATH ${CMAKE_CURRENT_LIST_DIR}/../../build)
endif()

function(example name headers)
  set(common ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  if(EXAMPLE_ARCH MATCHES "^sm_")
    find_program(EXAMPLE_NVCC nvcc REQUIRED)
    list(TRANSFORM EXAMPLE_ARCH REPLACE "sm_(.+)" "-gencode=arch=compute_\\1,code=[sm_\\1,compute_\\1]"
         OUTPUT_VARIABLE targets)
    set(compile ${EXAMPLE_NVCC} -x cu ${targets})
  elseif(EXAMPLE_ARCH)
    find_program(EXAMPLE_HIPCC NAMES hipcc amdclang++ REQUIRED)
    list(TRANSFORM EXAMPLE_ARCH PREPEND --offload-arch= OUTPUT_VARIABLE targets)
    set(compile ${CMAKE_COMMAND} -E env HIP_PLATFORM=amd ${EXAMPLE_HIPCC} -x hip ${targets})
  else()
    find_package(OpenMP REQUIRED COMPONENTS C)
    add_executable(${name} main.c)
    target_include_directories(${name} PRIVATE . ${common})
    target_compile_options(${name} PRIVATE -O3 -march=native)
    target_link_libraries(${name} PRIVATE ${headers} OpenMP::OpenMP_C)
  endif()
  if(EXAMPLE_ARCH)
    file(GLOB main main.c main.cu)
    add_custom_target(${name}_gpu ALL
      COMMAND ${compile} -O3 -I${CMAKE_CURRENT_SOURCE_DIR} -I${common}
              -I$<TARGET_PROPERTY:${headers},INTERFACE_INCLUDE_DIRECTORIES>
              ${main} -o ${name}
      VERBATIM)
    add_dependencies(${name}_gpu ${headers})
  endif()
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_BINARY_DIR}/${name})
endfunction()
