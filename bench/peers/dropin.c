/* Times libgridtune_curand.so beside the real cuRAND in one run, and prints a CSV table. */
#include "curand_calls.h"
#include "random/loops/turn_job.h"
#include "timing.h"

#include <stdio.h>
#include <stdlib.h>

#define LARGEST_BYTES ((size_t)512 << 20)

/* A subject with a generator from each library. */
typedef struct pair {
    subject subject;
    const gt_curand_functions *libraries[2];
    curandGenerator_t generators[2];
    bool varies; /* each call has another length */
} pair;

static int current;
static uint32_t calls;

static void use(const subject *timed, int way)
{
    (void)timed;
    current = way;
    calls = 0;
}

static void call(const subject *timed)
{
    const pair *both = (const pair *)timed;
    size_t count = timed->bytes / gt_output_element_bytes(timed->output);
    if (both->varies) {
        /* Up to a 32nd shorter, and even, as XORWOW's normals must be. */
        count -= 2 * (++calls * 2654435761U % (count / 64));
    }
    REQUIRE(call_curand(both->libraries[current], both->generators[current], timed->output,
                        timed->bench->buffer, count, timed->distribution));
}

static void time_cell(pair *both, curandRngType_t type)
{
    const subject *timed = &both->subject;
    for (current = 0; current < 2; ++current) {
        REQUIRE(both->libraries[current]->curandCreateGenerator(&both->generators[current], type));
        call(timed);
    }
    double times_us[2];
    use(timed, 0);
    time_both(timed, use, times_us);
    for (int way = 0; way < 2; ++way) {
        print_row(way == 0 ? "gridtune" : "curand", both->varies ? "new_length" : "default",
                  gt_engine_name(timed->engine), gt_output_name(timed->output), timed->bytes,
                  times_us[way]);
        REQUIRE(both->libraries[way]->curandDestroyGenerator(both->generators[way]));
    }
}

int main(void)
{
    static const size_t sizes[] = {4 << 10, 1 << 20, 16 << 20, LARGEST_BYTES};
#define OUTPUT(output, ...) output,
    static const gt_output outputs[] = {GT_TURN_CONVERSIONS(OUTPUT)};
    bench on = open_bench(0, LARGEST_BYTES, 20);
    pair both = {{call, &on, .distribution = USUAL_DISTRIBUTION},
                 .libraries = {linked_curand(), gt_real_curand()}};
    for (size_t i = 0; i < 4 * sizeof sizes / sizeof *sizes; ++i) {
        const bool is_xorwow = i % 2 == 0;
        both.subject.engine = is_xorwow ? GT_XORWOW : GT_PHILOX4_32_10;
        both.subject.bytes = sizes[i / 4];
        both.varies = i / 2 % 2;
        for (size_t k = 0; k < sizeof outputs / sizeof *outputs; ++k) {
            both.subject.output = outputs[k];
            time_cell(&both,
                      is_xorwow ? CURAND_RNG_PSEUDO_XORWOW : CURAND_RNG_PSEUDO_PHILOX4_32_10);
        }
    }
    close_bench(&on);
    return EXIT_SUCCESS;
}
