#include "curand/served.h"
#include "backend/runtime.h"
#include "random/turns.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;

static int by_handle(const void *a, const void *b)
{
    const uintptr_t left = (uintptr_t)((const gt_served *)a)->handle;
    const uintptr_t right = (uintptr_t)((const gt_served *)b)->handle;
    return (left > right) - (left < right);
}

void gt_serve(curandGenerator_t handle, curandRngType_t type, bool is_on_host)
{
    const bool is_xorwow = type == CURAND_RNG_PSEUDO_DEFAULT || type == CURAND_RNG_PSEUDO_XORWOW;
    if (!is_xorwow && type != CURAND_RNG_PSEUDO_PHILOX4_32_10) {
        return;
    }
    gt_served *served = malloc(sizeof *served);
    if (!served) {
        return;
    }
    *served =
        (gt_served){.handle = handle,
                    .engine = (gt_engine)(is_xorwow ? GT_CURAND_XORWOW : GT_CURAND_PHILOX4_32_10),
                    .is_on_host = is_on_host,
                    .ordering = CURAND_ORDERING_PSEUDO_DEFAULT};
    pthread_mutex_lock(&lock);
    const bool is_listed = tsearch(served, &tree, by_handle) != NULL;
    pthread_mutex_unlock(&lock);
    if (!is_listed) {
        free(served);
    }
}

gt_served *gt_find_served(curandGenerator_t handle)
{
    pthread_mutex_lock(&lock);
    gt_served *const *node = tfind(&(gt_served){.handle = handle}, &tree, by_handle);
    gt_served *served = node ? *node : NULL;
    pthread_mutex_unlock(&lock);
    return served;
}

void gt_stop_serving(gt_served *served)
{
    pthread_mutex_lock(&lock);
    tdelete(served, &tree, by_handle);
    pthread_mutex_unlock(&lock);
    (void)gt_destroy(served->generator);
    free(served);
}

void gt_hand_over(gt_served *served)
{
    if (served->generator) {
        (void)GT_CALL_REAL(curandSetGeneratorOffset,
                           (served->handle, served->generator->offset_words));
    }
    gt_stop_serving(served);
}

static gt_status start(gt_served *served)
{
    int device = GT_DEVICE_HOST;
    gt_launch launch;
    if (!served->is_on_host && cudaGetDevice(&device) != cudaSuccess) {
        return GT_ERROR_NO_DEVICE;
    }
    GT_TRY(gt_create_any(&served->generator, served->engine, device));
    served->generator->seed = served->seed;
    served->generator->stream = served->stream;
    gt_set_turn_offset(served->generator, served->first_offset);
    /* This loads a kernel, which shows whether the build has code for the device. */
    return gt_get_launch(served->generator, GT_UNIFORM_U32, 1, &launch);
}

gt_generator *gt_generator_for(curandGenerator_t handle)
{
    gt_served *served = gt_find_served(handle);
    if (!served) {
        return NULL;
    }
    const bool is_usual = served->ordering == CURAND_ORDERING_PSEUDO_DEFAULT ||
                          served->ordering == CURAND_ORDERING_PSEUDO_BEST ||
                          served->ordering == CURAND_ORDERING_PSEUDO_LEGACY;
    if (is_usual && (served->generator || start(served) == GT_OK)) {
        return served->generator;
    }
    gt_hand_over(served);
    return NULL;
}
