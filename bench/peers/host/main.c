/* Times one host thread beside oneMKL, at each vector level that both have on this processor, and
 * prints a CSV table. Its `ordering` column has the level. */
#include "onemkl.h"
#include "random/generator.h"

#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define SEED 42
#define LONG_BYTES ((size_t)4 << 20)
#define SHORT_COUNT 16
/* Other work on the machine only ever adds time, so a row has the least of this many medians. */
#define TURNS 9

static gt_vector_level level;

static const char *level_name(void)
{
    return level == GT_AVX512 ? "avx512" : "avx2";
}

static void call_ours(const subject *timed)
{
    REQUIRE(gt_generate(timed->generator, timed->output, timed->bench->buffer,
                        timed->bytes / gt_output_element_bytes(timed->output), NULL));
}

static void create_ours(subject *timed)
{
    gt_generator *generator = NULL;
    REQUIRE(gt_create(&generator, timed->engine, GT_DEVICE_HOST));
    REQUIRE(gt_set_seed(generator, SEED));
    generator->vector_level = level;
    timed->generator = generator;
    call_ours(timed);
}

static void destroy_ours(subject *timed)
{
    REQUIRE(gt_destroy(timed->generator));
}

static void create_theirs(subject *timed)
{
    onemkl_create(timed, SEED);
}

/* Create, seed and 16 words: the first time, which pays for new pages, and from then on. */
static void print_setup(const char *library, subject timed, void (*create)(subject *),
                        void (*destroy)(subject *))
{
    const char *name = gt_engine_name(timed.engine);
    const double start = omp_get_wtime();
    create(&timed);
    const double first_us = 1e6 * (omp_get_wtime() - start);
    destroy(&timed);
    print_row(library, level_name(), name, "first_setup", timed.bytes, first_us);
    print_row(library, level_name(), name, "setup", timed.bytes,
              time_setup(&timed, create, destroy));
}

static void print_calls(subject ours, subject theirs, gt_output output, size_t bytes)
{
    const char *const libraries[] = {"gridtune", "onemkl", "onemkl_box_muller"};
    subject all[] = {ours, theirs, theirs};
    double least_us[] = {INFINITY, INFINITY, INFINITY};
    const size_t count = output == GT_NORMAL_F32 ? 3 : 2;
    all[2].call = onemkl_call_box_muller;
    for (size_t turn = 0; turn < TURNS * count; ++turn) {
        const size_t i = turn % count;
        all[i].output = output;
        all[i].bytes = bytes;
        least_us[i] = fmin(least_us[i], time_calls(&all[i], 7));
    }
    for (size_t i = 0; i < count; ++i) {
        print_row(libraries[i], level_name(), gt_engine_name(ours.engine), gt_output_name(output),
                  bytes, least_us[i]);
    }
}

static void print_engine(const bench *on, gt_engine engine)
{
    static unsigned char our_words[LONG_BYTES];
    const gt_output outputs[] = {GT_UNIFORM_U32, GT_UNIFORM_F32, GT_UNIFORM_F64, GT_NORMAL_F32};
    subject ours = {call_ours, on, NULL, engine, GT_UNIFORM_U32, .bytes = LONG_BYTES};
    subject theirs = ours;
    theirs.call = onemkl_call;
    create_ours(&ours);
    memcpy(our_words, on->buffer, LONG_BYTES);
    create_theirs(&theirs);
    if (engine == GT_PHILOX4_32_10) {
        require(memcmp(our_words, on->buffer, LONG_BYTES), "Comparing the two Philox streams");
    }
    for (size_t i = 0; i < sizeof outputs / sizeof *outputs; ++i) {
        print_calls(ours, theirs, outputs[i], LONG_BYTES);
        print_calls(ours, theirs, outputs[i], SHORT_COUNT * gt_output_element_bytes(outputs[i]));
    }
    destroy_ours(&ours);
    onemkl_destroy(&theirs);
}

static void print_level(void)
{
    bench on = {.device = GT_DEVICE_HOST, .backend = &gt_host_backend};
    void *buffer = NULL;
    omp_set_num_threads(1);
    onemkl_start(level);
    REQUIRE(gt_allocate(on.device, LONG_BYTES, &buffer));
    on.buffer = memset(buffer, 0, LONG_BYTES);
    REQUIRE(on.backend->event_create(&on.start));
    REQUIRE(on.backend->event_create(&on.stop));
    for (gt_engine engine = 0; engine < GT_ENGINE_COUNT; ++engine) {
        const subject first = {NULL, &on, NULL, engine, GT_UNIFORM_U32, .bytes = 4 * SHORT_COUNT};
        print_setup("gridtune", first, create_ours, destroy_ours);
        if (onemkl_has(engine)) {
            print_setup("onemkl", first, create_theirs, onemkl_destroy);
        }
    }
    print_engine(&on, GT_PHILOX4_32_10);
    print_engine(&on, GT_MT19937);
    REQUIRE(on.backend->event_destroy(on.start));
    REQUIRE(on.backend->event_destroy(on.stop));
    REQUIRE(gt_free(on.device, buffer));
}

int main(int argc, char **argv)
{
    if (argc > 1 || gt_widest_vector_level() == GT_PORTABLE) {
        fprintf(stderr, "%s takes no arguments, and needs a processor with AVX2.\n", argv[0]);
        return 2;
    }
    puts("library,ordering,generator,output,bytes,microseconds,gb_per_s");
    REQUIRE(fflush(stdout));
    /* oneMKL chooses its level once in a process. */
    for (level = gt_widest_vector_level(); level > GT_PORTABLE; --level) {
        int status = 0;
        const pid_t child = fork();
        if (child == 0) {
            print_level();
            return EXIT_SUCCESS;
        }
        require(child < 0 || waitpid(child, &status, 0) != child ? -1 : status, level_name());
    }
    return EXIT_SUCCESS;
}
