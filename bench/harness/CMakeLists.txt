add_library(gridtune_harness STATIC
  admission.c bandwidth.c buffer.c calls.c cases.c confirm.c device.c enumerate.c evict.c fence.c fleet.c history.c ladder.c
  measure.c options.c point_map.c progress.c race.c sanitize.c search.c serve.c space.c speed.c
  stage.c store.c surrogate.c sweep.c system.c watch.c winner.c worker.c
  cholesky.c guide.c hints.c traits.c)
gt_add_kernels(gridtune_harness probes.c)
target_link_libraries(gridtune_harness PUBLIC gridtune_core gridtune_internal ${CMAKE_DL_LIBS})

set(built_arch "")
if(NOT GT_GPU STREQUAL "none" AND GT_GPU_ARCHS MATCHES "^[^;]+$")
  set(built_arch ${GT_GPU_ARCHS})
endif()
set_property(SOURCE sweep.c PROPERTY COMPILE_DEFINITIONS GT_BUILT_BACKEND="${GT_GPU}" GT_BUILT_ARCH="${built_arch}")
