find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
if(CMOCKA_VERSION VERSION_GREATER_EQUAL 2) # it deprecates assertions that version 1 has no other name for
  target_compile_options(PkgConfig::CMOCKA INTERFACE -Wno-deprecated-declarations)
endif()

# gt_add_test(<name> SOURCES <file>... LIBRARIES <target>...) builds a cmocka program for ctest.
function(gt_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE PkgConfig::CMOCKA ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

# gt_add_gpu_test(<program>) runs a test program on GPU 0 as well, under the ctest label "gpu".
function(gt_add_gpu_test name)
  if(NOT GT_GPU STREQUAL "none")
    add_test(NAME ${name}_on_gpu COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name}_on_gpu PROPERTIES LABELS gpu ENVIRONMENT GRIDTUNE_TEST_DEVICE=0)
  endif()
endfunction()
add_subdirectory(lib)
add_subdirectory(standin)
add_subdirectory(harness)
add_subdirectory(tuner)
add_subdirectory(manifest)
add_subdirectory(primitives)
add_subdirectory(gpu)
add_subdirectory(curand)
