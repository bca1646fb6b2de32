# test_standin.py builds the project a second time against these libraries and the hipcc beside them.
if(GRIDTUNE_HIP_INCLUDE_DIR)
  add_library(standin_hip STATIC emulator.c modules.c runtime.c streams.c)
  target_compile_definitions(standin_hip PRIVATE __HIP_PLATFORM_AMD__ GT_EMULATED_GPU)
  target_include_directories(standin_hip PRIVATE ${PROJECT_SOURCE_DIR}/lib/include)
  target_include_directories(standin_hip SYSTEM PRIVATE ${GRIDTUNE_HIP_INCLUDE_DIR})
  # Switching stacks confuses the sanitizers and shadow stacks, and at -O2 GCC assumes that
  # registers survive a call whose body it can see.
  target_compile_options(standin_hip PRIVATE -O1 -fno-sanitize=all -fcf-protection=none)

  add_library(standin_hiprtc MODULE hiprtc.c)
  target_compile_definitions(standin_hiprtc PRIVATE STANDIN_INCLUDE_DIR="${PROJECT_SOURCE_DIR}/lib/include")
  target_include_directories(standin_hiprtc PRIVATE ${PROJECT_SOURCE_DIR}/lib/include)
  target_link_libraries(standin_hiprtc PRIVATE gridtune_core)
endif()

if(GRIDTUNE_HIP_LIBRARY MATCHES "standin_hip")
  add_executable(test_hip_calls test_hip_calls.c)
  target_link_libraries(test_hip_calls PRIVATE lib_test_support)
endif()
