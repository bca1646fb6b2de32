# cmake -DLIB=<the lib folder> -DOUTPUT=<folder> -DCC=<compiler> -P ShipSources.cmake
#
# Copies LIB, and writes read_by/<generator>.host and .gpu: the files that the compiler reads for a
# call of that generator, as make rules. The rendered headers are not among them.
cmake_minimum_required(VERSION 3.22)

file(REMOVE_RECURSE ${OUTPUT})
file(COPY ${LIB}/ DESTINATION ${OUTPUT} NO_SOURCE_PERMISSIONS FILES_MATCHING REGEX "\\.(c|h|json)$")

# -MG passes over the headers of the system and of the GPU's runtime.
function(files_read result)
  execute_process(COMMAND ${CC} -MM -MG -nostdinc -I. -Iinclude ${ARGN} WORKING_DIRECTORY ${OUTPUT}
                  OUTPUT_VARIABLE rules COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${rules}" PARENT_SCOPE)
endfunction()

set(launch random/call.c random/config.c random/outputs/poisson_sums.c random/outputs/poisson_table.c)
files_read(host ${launch} backend/host.c random/host_seeding.c random/outputs/host_emit.c)
files_read(gpu ${launch} backend/gpu.c backend/cuda.c backend/hip.c random/outputs/poisson_kernel.c)
file(GLOB engines RELATIVE ${OUTPUT} ${OUTPUT}/random/engines/*.c)
foreach(engine IN LISTS engines)
  cmake_path(GET engine STEM name)
  file(GLOB vector_forms RELATIVE ${OUTPUT} ${OUTPUT}/random/engines/${name}/*.c)
  if(name MATCHES "^curand_")
    list(APPEND engine random/turns.c)
  endif()
  files_read(own ${engine} ${vector_forms})
  file(WRITE ${OUTPUT}/read_by/${name}.host "${own}${host}")
  files_read(own -DGT_EMULATED_GPU ${engine})
  file(WRITE ${OUTPUT}/read_by/${name}.gpu "${own}${gpu}")
endforeach()
file(WRITE ${OUTPUT}/read_by/stamp "")
