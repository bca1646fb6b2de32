/* A forked child can use the host backend, whatever its parent did before. */
#include "backend/backend.h"
#include "support.h"

#include <gridtune/fill.h>
#include <gridtune/kernel/threads.h>

#include <Random123/philox.h>
#include <omp.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 3, WORDS = 1 << 18, HANG_S = 120 };

static bool generates_philox(void)
{
    static uint32_t words[WORDS];
    gt_generator *generator = NULL;
    bool right = gt_fill(GT_DEVICE_HOST, words, WORDS, gt_range_u32(0, 9), 1, NULL) == GT_OK &&
                 gt_create(&generator, GT_PHILOX4_32_10, GT_DEVICE_HOST) == GT_OK &&
                 gt_generate_uniform_u32(generator, words, WORDS) == GT_OK;
    for (uint32_t i = 0; i < WORDS; ++i) {
        const philox4x32_ctr_t block =
            philox4x32(((philox4x32_ctr_t){{i / 4}}), ((philox4x32_key_t){{0}}));
        right &= words[i] == block.v[i % 4];
    }
    return gt_destroy(generator) == GT_OK && right;
}

static void note_team_size(const void *job, gt_place place)
{
    if (place.block == 0) {
        **(int *const *)job = omp_get_num_threads();
    }
}

static bool launches_on_every_thread(void)
{
    int team_size = 0;
    int *const job = &team_size;
    const gt_shape shape = {THREADS, 64, 0};
    return gt_host_backend.launch((const void *)note_team_size, shape, &job, NULL) == GT_OK &&
           team_size == THREADS;
}

static bool holds_in_a_child(bool (*check)(void))
{
    int status = 0;
    const pid_t child = fork();
    if (child == 0) {
        alarm(HANG_S);
        _exit(!check());
    }
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static bool holds_here_and_in_a_child(void)
{
    return generates_philox() && holds_in_a_child(generates_philox);
}

static void a_child_generates_after_its_parents_own_parallel_region(void **state)
{
    (void)state;
    int threads = 0;
#pragma omp parallel reduction(+ : threads)
    ++threads;
    assert_int_equal(threads, THREADS);
    assert_true(holds_in_a_child(generates_philox));
}

static void a_parent_its_child_and_its_grandchild_all_generate(void **state)
{
    (void)state;
    assert_true(generates_philox());
    assert_true(holds_in_a_child(holds_here_and_in_a_child));
    assert_true(generates_philox());
}

static void a_child_keeps_its_parents_number_of_threads(void **state)
{
    (void)state;
    assert_true(launches_on_every_thread());
    assert_true(holds_in_a_child(launches_on_every_thread));
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_generates_after_its_parents_own_parallel_region),
        cmocka_unit_test(a_parent_its_child_and_its_grandchild_all_generate),
        cmocka_unit_test(a_child_keeps_its_parents_number_of_threads),
    };
    omp_set_dynamic(0);
    omp_set_num_threads(THREADS);
    return RUN_TESTS(tests, argc, argv);
}
