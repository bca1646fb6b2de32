if(NOT TARGET gridtune_curand)
  return()
endif()

# One program is linked to the drop-in. The other knows only cuRAND, and has the drop-in preloaded.
foreach(way linked preloaded)
  gt_add_test(test_curand_${way} SOURCES test_curand.c pair.c ${PROJECT_SOURCE_DIR}/lib/curand/real.c
              LIBRARIES $<$<STREQUAL:${way},linked>:gridtune_curand> lib_test_support CUDA::curand)
  target_include_directories(test_curand_${way} PRIVATE ${PROJECT_SOURCE_DIR}/bench)
  add_dependencies(test_curand_${way} gridtune_curand)
  set_tests_properties(test_curand_${way} PROPERTIES LABELS no_gpu)
endforeach()
gt_add_gpu_test(test_curand_linked)
set_tests_properties(test_curand_preloaded PROPERTIES ENVIRONMENT LD_PRELOAD=$<TARGET_FILE:gridtune_curand>)
