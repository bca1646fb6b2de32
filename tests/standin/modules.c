/* The stand-in's modules, which are the shared libraries that hiprtc.c makes. */
#include "emulator.h"
#include "standin.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct ihipModule_t {
    int file; /* stays open, since the loader tells libraries apart by their path */
    void *library;
};

hipError_t hipModuleUnload(hipModule_t module)
{
    if (module->library) {
        (void)dlclose(module->library);
    }
    (void)close(module->file);
    free(module);
    return hipSuccess;
}

/* Like HIP, it learns the image's size from its ELF header. */
hipError_t hipModuleLoadData(hipModule_t *module, const void *image)
{
    ElfW(Ehdr) header;
    char path[32];
    memcpy(&header, image, sizeof header);
    hipModule_t made = memcmp(image, ELFMAG, SELFMAG) == 0 ? malloc(sizeof *made) : NULL;
    if (!made) {
        return hipErrorInvalidImage;
    }
    const size_t bytes = header.e_shoff + (size_t)header.e_shnum * header.e_shentsize;
    made->file = memfd_create("module", MFD_CLOEXEC);
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", made->file);
    made->library =
        write(made->file, image, bytes) == (ssize_t)bytes ? dlopen(path, RTLD_NOW) : NULL;
    if (!made->library) {
        (void)hipModuleUnload(made);
        return hipErrorInvalidImage;
    }
    *module = made;
    return hipSuccess;
}

hipError_t hipModuleGetFunction(hipFunction_t *function, hipModule_t module, const char *kname)
{
    *function = dlsym(module->library, kname);
    return *function ? hipSuccess : hipErrorNotFound;
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t *dptr, size_t *bytes, hipModule_t hmod,
                              const char *name)
{
    Dl_info place;
    const ElfW(Sym) *symbol = NULL;
    *dptr = dlsym(hmod->library, name);
    if (!*dptr || !dladdr1(*dptr, &place, (void **)&symbol, RTLD_DL_SYMENT) || !symbol) {
        return hipErrorNotFound;
    }
    *bytes = symbol->st_size;
    return hipSuccess;
}

hipError_t hipFuncGetAttribute(int *value, hipFunction_attribute attrib, hipFunction_t hfunc)
{
    (void)hfunc;
    *value = attrib == HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK ? EMULATOR_MAX_THREADS : 0;
    return hipSuccess;
}

hipError_t hipModuleLaunchKernel(hipFunction_t f, unsigned int gridDimX, unsigned int gridDimY,
                                 unsigned int gridDimZ, unsigned int blockDimX,
                                 unsigned int blockDimY, unsigned int blockDimZ,
                                 unsigned int sharedMemBytes, hipStream_t stream,
                                 void **kernelParams, void **extra)
{
    if (gridDimY * gridDimZ * blockDimY * blockDimZ != 1 || extra) {
        return hipErrorNotSupported;
    }
    void *job[] = {kernelParams};
    return hipLaunchKernel(f, (dim3){gridDimX, 1, 1}, (dim3){blockDimX, 1, 1}, job, sharedMemBytes,
                           stream);
}
