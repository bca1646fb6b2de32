# Finds a Python with Jinja2, as GT_PYTHON, and fills share/gridtune in the build folder with what
# the command reads at run time. An installed tree has the same folder.

set(GRIDTUNE_PYTHON "" CACHE FILEPATH "The Python that renders; empty for the first with Jinja2")
set(GT_PYTHON "")
foreach(python ${GRIDTUNE_PYTHON} python3 /usr/bin/python3)
  # sys.executable sees through a version manager's shim, which is slow to start.
  execute_process(COMMAND ${python} -c "import sys, jinja2; print(sys.executable, end='')"
                  OUTPUT_VARIABLE GT_PYTHON RESULT_VARIABLE failed ERROR_QUIET)
  if(NOT failed)
    break()
  endif()
endforeach()
if(NOT GT_PYTHON)
  message(WARNING "No Python with Jinja2 was found. `gridtune render` and `report` need one.")
  set(GT_PYTHON python3)
endif()

set(GT_SHARE_DIR ${PROJECT_BINARY_DIR}/share/gridtune)
file(GLOB shipped CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/templates/* ${PROJECT_SOURCE_DIR}/schemas/*
     ${CMAKE_CURRENT_LIST_DIR}/gridtune_render/*.py)
set(copies "")
foreach(source IN LISTS shipped ITEMS defaults.json tuner/render/render.py)
  string(REGEX REPLACE "^tuner/render/" "" name ${source})
  add_custom_command(
    OUTPUT ${GT_SHARE_DIR}/${name}
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/${source} ${GT_SHARE_DIR}/${name}
    DEPENDS ${PROJECT_SOURCE_DIR}/${source}
    COMMENT "Copying ${name}"
    VERBATIM)
  list(APPEND copies ${GT_SHARE_DIR}/${name})
endforeach()
add_custom_target(gridtune_share DEPENDS ${copies})
