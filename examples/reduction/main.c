#include "example.h"

typedef unsigned T;
#define GRIDTUNE_ONLY_VARIANT REDUCTION_VARIANT_U32
#define GRIDTUNE_EACH "launch.h"
#include "reduction_config.h"

static void (*const launches[])(T *, const T *, long) = {gridtune_reduction_all_u32(launch)};

enum { N = 65535 };

static T in[N];

int main(void)
{
    T sum = 0;
    for (T i = 0; i < N; ++i) {
        in[i] = 2 * i + 1;
    }
    T *device_sum = (T *)to_device(&sum, sizeof sum);
    const int number =
        gridtune_reduction_choose(gridtune_reduction_current_device(), REDUCTION_VARIANT_U32, N);
    launches[number](device_sum, (T *)to_device(in, sizeof in), N);
    from_device(&sum, device_sum, sizeof sum);
    require(sum == (T)N * N, "the first N odd numbers do not add up to N squared");
    return 0;
}
