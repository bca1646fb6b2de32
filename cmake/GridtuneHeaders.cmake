# gridtune_add_headers(<target> MANIFESTS <file>... [RESULTS <folder>] [OUT_DIR <folder>] [STRICT])
#
# Makes <target>, an interface library that puts the manifests' headers on the include path, and:
#   <target>_tune    sweeps the attached device into RESULTS (default: results), and renders
#   <target>_render  renders the headers from RESULTS
#   <target>_check   fails, with a diff, if they are out of date; also a test of that name
#
# With OUT_DIR the headers are yours to commit, and a build leaves them alone. Without it they are
# rendered into the build folder before whatever links <target>. STRICT makes stale results fail
# the check. The command is GRIDTUNE_COMMAND, which is looked for if it is not set.
function(gridtune_add_headers target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "STRICT" "RESULTS;OUT_DIR" "MANIFESTS")
  if(NOT arg_MANIFESTS OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "gridtune_add_headers(${target}) takes MANIFESTS <file>..., and optionally "
                        "RESULTS <folder>, OUT_DIR <folder> and STRICT.")
  endif()
  # Installed, this file is in <prefix>/lib/cmake/gridtune, or one folder deeper.
  find_program(GRIDTUNE_COMMAND gridtune REQUIRED
               HINTS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../bin
                     ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../../bin)

  if(NOT arg_RESULTS)
    set(arg_RESULTS results)
  endif()
  set(out ${CMAKE_CURRENT_BINARY_DIR}/${target})
  if(arg_OUT_DIR)
    cmake_path(ABSOLUTE_PATH arg_OUT_DIR OUTPUT_VARIABLE out)
  endif()
  cmake_path(ABSOLUTE_PATH arg_RESULTS)
  file(MAKE_DIRECTORY ${out})
  set(options --out-dir ${out})
  foreach(manifest IN LISTS arg_MANIFESTS)
    cmake_path(ABSOLUTE_PATH manifest)
    list(APPEND options --manifest ${manifest})
  endforeach()
  set(render ${GRIDTUNE_COMMAND} render ${arg_RESULTS} --if-present ${options})
  set(check ${render} --check)
  if(arg_STRICT)
    list(APPEND check --strict)
  endif()

  add_custom_target(${target}_tune COMMAND ${GRIDTUNE_COMMAND} tune --results ${arg_RESULTS} ${options}
                    USES_TERMINAL VERBATIM)
  add_custom_target(${target}_check COMMAND ${check} VERBATIM)
  add_test(NAME ${target}_check COMMAND ${check})

  # Ninja must know the headers by name, or it would notice a change only on the next build.
  set(headers "")
  if(NOT arg_OUT_DIR)
    execute_process(COMMAND ${render} COMMAND_ERROR_IS_FATAL ANY)
    file(GLOB headers ${out}/*.h)
  endif()
  add_custom_target(${target}_render COMMAND ${render} BYPRODUCTS ${headers} VERBATIM)
  add_library(${target} INTERFACE)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${out}>)
  if(NOT arg_OUT_DIR)
    add_dependencies(${target} ${target}_render)
  endif()
endfunction()
