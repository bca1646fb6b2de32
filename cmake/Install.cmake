# What `cmake --install` and `cpack` give. Every file finds the others by a relative path.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(templates ${CMAKE_CURRENT_LIST_DIR}/install)
set(staged ${PROJECT_BINARY_DIR}/package)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridtune)
set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/gridtune)

# ---- The library ----

# A ROCm outside the loader's folders must still be found.
set_target_properties(gridtune_shared PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS gridtune_shared gridtune_static EXPORT gridtune INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(TARGET gridtune_curand)
  install(TARGETS gridtune_curand EXPORT gridtune)
endif()
install(DIRECTORY lib/include/gridtune TYPE INCLUDE)
# The primitives' headers include these. The copy that the library was compiled with is installed.
file(GLOB rendered CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/generated generated/gt_*_config.h)
foreach(header IN LISTS rendered)
  set(folder ${GRIDTUNE_GENERATED_DIR})
  if(NOT EXISTS ${folder}/${header})
    set(folder generated)
  endif()
  install(FILES ${folder}/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/gridtune)
endforeach()
install(FILES LICENSE NOTICE DESTINATION ${doc_dir})

# The archive needs the runtimes that it was compiled for, whichever compiler links it.
function(gt_link_flags result)
  set(flags "")
  foreach(library IN LISTS ARGN)
    cmake_path(GET library PARENT_PATH folder)
    cmake_path(GET library STEM name)
    if(NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
      list(APPEND flags -L${folder})
    endif()
    string(REGEX REPLACE "^lib" -l name ${name})
    list(APPEND flags ${name})
  endforeach()
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

find_package(OpenMP REQUIRED QUIET COMPONENTS C)
set(gpu_runtime "")
gt_link_flags(system_flags ${OpenMP_C_LIBRARIES})
if(GT_GPU STREQUAL "cuda")
  get_target_property(gpu_runtime CUDA::cudart_static IMPORTED_LOCATION)
  list(APPEND system_flags -ldl -lrt)
elseif(GT_GPU STREQUAL "hip")
  set(gpu_runtime ${GRIDTUNE_HIP_LIBRARY})
endif()

install(EXPORT gridtune NAMESPACE gridtune:: FILE gridtuneTargets.cmake DESTINATION ${package_dir})
configure_file(${templates}/gridtuneConfig.cmake.in ${staged}/gridtuneConfig.cmake @ONLY)
write_basic_package_version_file(${staged}/gridtuneConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${staged}/gridtuneConfig.cmake ${staged}/gridtuneConfigVersion.cmake cmake/GridtuneHeaders.cmake
        DESTINATION ${package_dir})

# A linker prefers the shared library, so the archive has a module of its own.
function(gt_install_pkg_config name libs private_libs)
  file(RELATIVE_PATH to_includes ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${templates}/gridtune.pc.in ${staged}/${name}.pc @ONLY)
  install(FILES ${staged}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
gt_link_flags(runtime_flags ${gpu_runtime})
string(JOIN " " static_flags ${runtime_flags} ${system_flags} -lm)
gt_install_pkg_config(gridtune "-lgridtune -lm" "${static_flags}")
gt_install_pkg_config(gridtune-static "-l:libgridtune.a ${static_flags}" "")

# ---- The commands ----

if(GRIDTUNE_TOOLS)
  set_target_properties(gridtune PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS gridtune)
  configure_file(tools/gridtune-slurm gridtune-slurm COPYONLY)
  install(PROGRAMS tools/gridtune-slurm TYPE BIN)
  # The command looks here, wherever CMAKE_INSTALL_DATADIR points.
  cmake_path(SET share_dir NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/share/gridtune DESTINATION ${share_dir} PATTERN __pycache__ EXCLUDE)

  add_custom_command(
    OUTPUT ${staged}/gridtune.1
    COMMAND ${CMAKE_COMMAND} -DGRIDTUNE=$<TARGET_FILE:gridtune> -DSLURM=${PROJECT_BINARY_DIR}/gridtune-slurm
            -DVERSION=${PROJECT_VERSION} -DOUTPUT=${staged}/gridtune.1 -P ${templates}/ManPage.cmake
    DEPENDS gridtune ${PROJECT_BINARY_DIR}/gridtune-slurm ${templates}/ManPage.cmake ${templates}/gridtune.1.in
    COMMENT "Writing the man page"
    VERBATIM)
  add_custom_target(gridtune_man ALL DEPENDS ${staged}/gridtune.1)
  file(CONFIGURE OUTPUT ${staged}/gridtune-slurm.1 CONTENT ".so man1/gridtune.1\n")
  install(FILES ${staged}/gridtune.1 ${staged}/gridtune-slurm.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

  install(DIRECTORY docs examples DESTINATION ${doc_dir} REGEX "/examples/(.*/)?(build[^/]*|results|\\.gitignore)$" EXCLUDE)
  install(FILES README.md CHANGELOG.md DESTINATION ${doc_dir} OPTIONAL)
  # The page of figures links to the measurements that it is made from.
  install(DIRECTORY bench/figures DESTINATION ${doc_dir}/bench OPTIONAL FILES_MATCHING PATTERN *.csv)
  # These are compiled into the command, so their notices go with it.
  foreach(library jansson xxhash)
    install(FILES /usr/share/doc/lib${library}-dev/copyright DESTINATION ${doc_dir}
            RENAME NOTICE.${library} OPTIONAL)
  endforeach()
  install(FILES /usr/share/doc/zlib1g-dev/copyright DESTINATION ${doc_dir} RENAME NOTICE.zlib OPTIONAL)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(${templates}/Deb.cmake)
endif()
