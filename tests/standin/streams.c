/* The stand-in's streams, and HIP's rules for what may happen while one is captured. */
#include "standin.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define MOST_LAUNCHES 64

struct ihipStream_t {
    bool blocks;
};

/* A graph holds launches alone. Other work that is captured runs at once. */
struct ihipGraph {
    size_t count;
    standin_launch launches[MOST_LAUNCHES];
    /* A launch does not tell its argument's size. It is on the caller's stack, which is longer. */
    _Alignas(16) unsigned char arguments[MOST_LAUNCHES][512];
};

static struct ihipGraph recorded;
static hipStream_t captured; /* one at a time, and always in the global mode */
static unsigned long long captures;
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
    recorded.count = 0;
    ++captures;
    return hipSuccess;
}

bool standin_record(const standin_launch *launch, hipStream_t stream)
{
    if (!stream || stream != captured) {
        return false;
    }
    if (ruin_if(recorded.count == MOST_LAUNCHES, hipErrorOutOfMemory) == hipSuccess) {
        memcpy(recorded.arguments[recorded.count], launch->argument, sizeof *recorded.arguments);
        recorded.launches[recorded.count++] = *launch;
    }
    return true;
}

static hipGraph_t copy_of(hipGraph_t graph)
{
    hipGraph_t copy = malloc(sizeof *copy);
    return copy ? memcpy(copy, graph, sizeof *copy) : NULL;
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *pGraph)
{
    (void)stream;
    captured = NULL;
    *pGraph = is_ruined ? NULL : copy_of(&recorded);
    return is_ruined ? hipErrorStreamCaptureInvalidated : hipSuccess;
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus *pCaptureStatus)
{
    *pCaptureStatus =
        stream && stream == captured ? hipStreamCaptureStatusActive : hipStreamCaptureStatusNone;
    return waits_for_capture(stream) ? hipErrorStreamCaptureImplicit : hipSuccess;
}

hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus *pCaptureStatus,
                                   unsigned long long *pId)
{
    *pId = captures;
    return hipStreamIsCapturing(stream, pCaptureStatus);
}

hipError_t hipGraphDestroy(hipGraph_t graph)
{
    free(graph);
    return hipSuccess;
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *pGraphExec, hipGraph_t graph,
                                        unsigned long long flags)
{
    (void)flags;
    *pGraphExec = (hipGraphExec_t)copy_of(graph);
    return *pGraphExec ? hipSuccess : hipErrorOutOfMemory;
}

hipError_t hipGraphLaunch(hipGraphExec_t graphExec, hipStream_t stream)
{
    const struct ihipGraph *graph = (hipGraph_t)graphExec;
    for (size_t i = 0; i < graph->count; ++i) {
        standin_launch launch = graph->launches[i];
        launch.argument = graph->arguments[i];
        standin_run(&launch);
    }
    return standin_use_stream(stream);
}

hipError_t hipGraphExecDestroy(hipGraphExec_t graphExec)
{
    return hipGraphDestroy((hipGraph_t)graphExec);
}
