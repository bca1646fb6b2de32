#include "example.h"

#define GRIDTUNE_EACH "launch.h"
#include "stencil_config.h"

static void (*const launches[])(float *, const float *,
                                int) = {gridtune_stencil_all_default(launch)};

enum { N = 1000 };

static float in[(N + 2) * (N + 2)];
static float out[N * N];

int main(void)
{
    /* A plane is its own average. */
    for (int i = 0; i < (N + 2) * (N + 2); ++i) {
        in[i] = (float)i;
    }
    float *device_out = (float *)to_device(out, sizeof out);
    const int number =
        gridtune_stencil_choose(gridtune_stencil_current_device(), STENCIL_VARIANT_DEFAULT, N);
    launches[number](device_out, (float *)to_device(in, sizeof in), N);
    from_device(out, device_out, sizeof out);
    for (int i = 0; i < N * N; ++i) {
        const float error = out[i] - in[(i / N + 1) * (N + 2) + i % N + 1];
        require(error > -0.25F && error < 0.25F, "a cell is wrong");
    }
    return 0;
}
