/* The stand-in's streams, and HIP's rules for what may happen while one is captured. */
#include "standin.h"

#include <stdbool.h>
#include <stdlib.h>

struct ihipStream_t {
    bool blocks;
};

static hipStream_t captured; /* one at a time, and always in the global mode */
static bool is_ruined;
static _Thread_local hipStreamCaptureMode thread_mode = hipStreamCaptureModeGlobal;

static hipError_t ruin_if(bool is_forbidden, hipError_t error)
{
    if (is_forbidden) {
        is_ruined = true;
    }
    return is_forbidden ? error : hipSuccess;
}

static bool waits_for_capture(hipStream_t stream)
{
    return !stream && captured && captured->blocks;
}

hipError_t standin_use_stream(hipStream_t stream)
{
    return ruin_if(waits_for_capture(stream), hipErrorStreamCaptureImplicit);
}

hipError_t standin_unsafe_call(void)
{
    return ruin_if(captured && thread_mode != hipStreamCaptureModeRelaxed,
                   hipErrorStreamCaptureUnsupported);
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *mode)
{
    const hipStreamCaptureMode previous = thread_mode;
    thread_mode = *mode;
    *mode = previous;
    return hipSuccess;
}

hipError_t hipStreamSynchronize(hipStream_t stream)
{
    hipError_t error = ruin_if(stream && stream == captured, hipErrorStreamCaptureUnsupported);
    error = error ? error : standin_unsafe_call();
    error = error ? error : standin_use_stream(stream);
    return error ? error : hipPeekAtLastError();
}

hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned int flags)
{
    *stream = malloc(sizeof **stream);
    if (!*stream) {
        return hipErrorOutOfMemory;
    }
    (*stream)->blocks = flags != hipStreamNonBlocking;
    return hipSuccess;
}

hipError_t hipStreamDestroy(hipStream_t stream)
{
    free(stream);
    return hipSuccess;
}

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode)
{
    (void)mode;
    captured = stream;
    is_ruined = false;
    return hipSuccess;
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *pGraph)
{
    (void)stream;
    captured = NULL;
    *pGraph = NULL;
    return is_ruined ? hipErrorStreamCaptureInvalidated : hipSuccess;
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus *pCaptureStatus)
{
    *pCaptureStatus =
        stream && stream == captured ? hipStreamCaptureStatusActive : hipStreamCaptureStatusNone;
    return waits_for_capture(stream) ? hipErrorStreamCaptureImplicit : hipSuccess;
}

hipError_t hipGraphDestroy(hipGraph_t graph)
{
    (void)graph;
    return hipSuccess;
}
