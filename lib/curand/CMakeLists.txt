# libgridtune_curand.so. It loads the real cuRAND on first use, so it can be preloaded into any program.
add_library(gridtune_curand SHARED generate.c real.c served.c settings.c)
target_include_directories(gridtune_curand SYSTEM PUBLIC
                           "$<BUILD_INTERFACE:$<TARGET_PROPERTY:CUDA::curand,INTERFACE_INCLUDE_DIRECTORIES>>")
target_link_libraries(gridtune_curand PRIVATE gridtune_internal ${CMAKE_DL_LIBS})
target_link_options(gridtune_curand PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
get_target_property(real CUDA::curand IMPORTED_LOCATION)
cmake_path(GET real PARENT_PATH real_folder)
set_target_properties(gridtune_curand PROPERTIES
  EXPORT_NAME curand LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH ${real_folder} LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_library(gridtune::curand ALIAS gridtune_curand)
