#include "example.h"

#define GRIDTUNE_EACH "launch.h"
#include "normalize_config.h"

static void (*const launches[])(float *, const float *,
                                int) = {gridtune_normalize_all_default(launch)};

enum { N = 65537 };

static float in[N];
static float out[N];

int main(void)
{
    for (int i = 0; i < N; ++i) {
        in[i] = (float)-i;
    }
    float *device_out = (float *)to_device(out, sizeof out);
    const int number = gridtune_normalize_choose(gridtune_normalize_current_device(),
                                                 NORMALIZE_VARIANT_DEFAULT, N);
    launches[number](device_out, (float *)to_device(in, sizeof in), N);
    from_device(out, device_out, sizeof out);
    for (int i = 0; i < N; ++i) {
        require(out[i] == in[i] / (N - 1), "a value was not divided by the largest");
    }
    return 0;
}
