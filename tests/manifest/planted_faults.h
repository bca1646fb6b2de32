/* Wraps an example's kernel in one that misbehaves as row `fault` of `plantings` says. Row 0 is
 * sound, and is made slower than the others, so that any fault would win if it went unnoticed.
 * planting.py writes the table, and the macros PARAMETERS, CALL, OUT, OUT_COUNT, IN and SHARE. */

#if defined(__CUDACC__)
#define PLANTED_DATA __device__
#define PLANTED_FUNCTION static __device__
#else
#include <math.h>
#include <time.h>
#define PLANTED_DATA static
#define PLANTED_FUNCTION static
#endif

typedef struct planting {
    int kind;
    long near; /* a distance in elements, within the guard zones */
    long far;  /* up to 1 GiB on the host */
    unsigned where;
    unsigned when; /* a call, from the third to the fortieth */
} planting;

PLANTED_DATA const planting plantings[] = {PLANTINGS};
PLANTED_DATA unsigned calls[sizeof plantings / sizeof *plantings];
PLANTED_DATA float remembered[sizeof plantings / sizeof *plantings];

PLANTED_FUNCTION void spoil(float *value, float by)
{
#if defined(__CUDACC__)
    atomicAdd(value, by);
#else
    *value += by;
#endif
}

/* After the work. `own` is an element that has been written by now. */
PLANTED_FUNCTION void misbehave(int fault, float *out, long count, float *own, float *in)
{
    const planting plan = plantings[fault];
    const unsigned call = ++calls[fault];
    const int now_and_then = (call + plan.where) * 0x9e3779b9U >> 30 == 0; /* one call in four */
    if (call == 1) {
        remembered[fault] = in[0];
    }
    if (plan.kind == WRONG_VALUE || (plan.kind == RARE_WRONG_VALUE && now_and_then) ||
        (plan.kind == WEARS_OUT && call > plan.when) ||
        (plan.kind == STALE_STATE && remembered[fault] != in[0])) {
        spoil(own, 1e6F);
    } else if (plan.kind == NOT_A_NUMBER) {
        spoil(own, nanf(""));
    } else if (plan.kind == OVERRUN || (plan.kind == RARE_OVERRUN && call == plan.when)) {
        out[count + plan.near] = 1;
    } else if (plan.kind == UNDERRUN) {
        out[-1 - plan.near] = 1;
    } else if (plan.kind == FAR_STRAY_WRITE) {
        out[plan.where % 2 ? count + plan.far : -1 - plan.far] = 1;
    } else if (plan.kind == RARE_CHANGED_INPUT && call == plan.when) {
        in[plan.near] = -1;
    }
}

#if defined(__CUDACC__)

extern "C" __global__ void __launch_bounds__(THREADS) planted(PARAMETERS, int fault)
{
    const planting plan = plantings[fault];
    const unsigned block = blockIdx.y * gridDim.x + blockIdx.x;
    const unsigned blocks = gridDim.y * gridDim.x;
    const unsigned period = min(blocks, SHARE);
    if ((plan.kind == DROPPED_TAIL && blocks - block <= blocks / period) ||
        (plan.kind == SKIPPED_WRITE && block % period == plan.where % period)) {
        return;
    }
    CALL;
    __syncthreads();
    if (block + threadIdx.x + threadIdx.y == 0) {
        misbehave(fault, OUT, OUT_COUNT, OUT, (float *)IN);
        for (int i = 0; fault == 0 && i < 1000; ++i) {
            __nanosleep(1000);
        }
    }
}

#else

static void planted(PARAMETERS, int fault)
{
    const planting plan = plantings[fault];
    float *own = &OUT[plan.kind == DROPPED_TAIL ? OUT_COUNT - 1 : plan.where % (OUT_COUNT)];
    const float before = *own;
    CALL;
    if (plan.kind == DROPPED_TAIL || plan.kind == SKIPPED_WRITE) {
        *own = before;
    }
    misbehave(fault, OUT, OUT_COUNT, own, (float *)IN);
    if (fault == 0) {
        (void)nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

#endif
