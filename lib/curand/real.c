#include "curand/real.h"

#include <dlfcn.h>
#include <pthread.h>

#define QUOTE(text) #text
#define LIBRARY_OF(major) "libcurand.so." QUOTE(major)

static gt_curand_functions real;

/* By name, since a Python module's copy is in a scope that RTLD_NEXT does not search. A copy that
 * the program has loaded is the one that answers. */
static void load(void)
{
    void *library = dlopen(LIBRARY_OF(CURAND_VER_MAJOR), RTLD_LAZY);
    if (library) {
#define FIND(name, ...) real.name = (__typeof__(real.name))dlsym(library, #name);
        GT_PASSED_ON(FIND)
        GT_SERVED(FIND)
    }
}

const gt_curand_functions *gt_real_curand(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, load);
    return &real;
}
