/* The names of the HIP runtime that only tests use, mapped onto CUDA's. */
#ifndef GT_TESTS_RUNTIME_NAMES_H
#define GT_TESTS_RUNTIME_NAMES_H

#include "backend/runtime.h"

#ifdef GT_CUDA
#define hipGraphDestroy cudaGraphDestroy
#define hipGraph_t cudaGraph_t
#define hipStreamBeginCapture cudaStreamBeginCapture
#define hipStreamCaptureModeGlobal cudaStreamCaptureModeGlobal
#define hipStreamCreateWithFlags cudaStreamCreateWithFlags
#define hipStreamDefault cudaStreamDefault
#define hipStreamDestroy cudaStreamDestroy
#define hipStreamEndCapture cudaStreamEndCapture
#define hipStreamNonBlocking cudaStreamNonBlocking
#define hipStream_t cudaStream_t
#endif

#define assert_hip(call) assert_int_equal(call, hipSuccess)

#endif
