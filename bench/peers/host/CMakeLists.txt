# Declared in every build, so that clang-tidy knows the flags, but compiled only for the program.
add_library(host_peers_objects OBJECT EXCLUDE_FROM_ALL main.c onemkl.c ../timing.c)
target_link_libraries(host_peers_objects PUBLIC gridtune_internal)

# PyPI's mkl-devel has no library without a version in its name.
find_path(GRIDTUNE_MKL_INCLUDE_DIR mkl_vsl.h HINTS ENV MKLROOT PATH_SUFFIXES include mkl)
find_library(GRIDTUNE_MKL_LIBRARY NAMES mkl_rt libmkl_rt.so.3 libmkl_rt.so.2 HINTS ENV MKLROOT PATH_SUFFIXES lib)
if(GRIDTUNE_MKL_INCLUDE_DIR AND GRIDTUNE_MKL_LIBRARY)
  target_include_directories(host_peers_objects SYSTEM PRIVATE ${GRIDTUNE_MKL_INCLUDE_DIR})
  add_executable(host_peers)
  target_link_libraries(host_peers PRIVATE host_peers_objects ${GRIDTUNE_MKL_LIBRARY})
  set_target_properties(host_peers PROPERTIES ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
