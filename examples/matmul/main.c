#include "example.h"

#define GRIDTUNE_EACH "launch.h"
#include "matmul_config.h"

static void (*const launches[])(float *, const float *, const float *,
                                int) = {gridtune_matmul_all_default(launch)};

enum { N = 512 };

static float a[N * N];
static float b[N * N];
static float c[N * N];

int main(void)
{
    /* Multiplying by this b reverses each row of a. */
    for (int i = 0; i < N * N; ++i) {
        a[i] = (float)i;
        b[i] = i / N + i % N == N - 1 ? 1.0F : 0.0F;
    }
    float *device_c = (float *)to_device(c, sizeof c);
    const int number =
        gridtune_matmul_choose(gridtune_matmul_current_device(), MATMUL_VARIANT_DEFAULT, N);
    launches[number](device_c, (float *)to_device(a, sizeof a), (float *)to_device(b, sizeof b), N);
    from_device(c, device_c, sizeof c);
    for (int i = 0; i < N * N; ++i) {
        require(c[i] == a[i / N * N + N - 1 - i % N], "an element is wrong");
    }
    return 0;
}
