/* The names of the HIP runtime that only tests use, mapped onto CUDA's. */
#ifndef GT_TESTS_RUNTIME_NAMES_H
#define GT_TESTS_RUNTIME_NAMES_H

#include "backend/runtime.h"

#ifdef GT_CUDA
#define hipGraphDestroy cudaGraphDestroy
#define hipGraphExecDestroy cudaGraphExecDestroy
#define hipGraphExec_t cudaGraphExec_t
#define hipGraphInstantiateWithFlags cudaGraphInstantiateWithFlags
#define hipGraphLaunch cudaGraphLaunch
#define hipGraph_t cudaGraph_t
#define hipStreamBeginCapture cudaStreamBeginCapture
#define hipStreamCaptureModeGlobal cudaStreamCaptureModeGlobal
#define hipStreamDefault cudaStreamDefault
#define hipStreamEndCapture cudaStreamEndCapture
#endif

#define assert_hip(call) assert_int_equal(call, hipSuccess)

#endif
