#include "runners/manifest/module.h"
#include "runners/manifest/glue.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_BINARY_BYTES ((size_t)1 << 30)

/* CUDA's driver and HIP's runtime number these alike. */
enum { MAX_THREADS_PER_BLOCK = 0, SHARED_SIZE_BYTES = 1, MAX_DYNAMIC_SHARED_SIZE_BYTES = 8 };
enum { INVALID_VALUE = 1, OUT_OF_RESOURCES = 701 };

/* CUDA's CUlaunchAttribute and CUlaunchConfig. */
enum { PROGRAMMATIC_STREAM_SERIALIZATION = 6, FIRST_SM_THAT_WAITS = 90 };
typedef struct launch_attribute {
    int id;
    _Alignas(8) int value[16];
} launch_attribute;

typedef struct launch_config {
    unsigned grid[3];
    unsigned block[3];
    unsigned shared_bytes;
    void *stream;
    launch_attribute *attributes;
    unsigned attribute_count;
} launch_config;

/* CUDA's runtime has no modules before 12.8, so both are reached by name. */
static struct module_api {
    int (*load)(void **module, const void *image);
    int (*unload)(void *module);
    int (*get_function)(void **function, void *module, const char *name);
    int (*get_global)(void **address, size_t *bytes, void *module, const char *name);
    int (*get_attribute)(int *value, int attribute, void *function);
    int (*launch)(void *function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                  unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                  void *stream, void **arguments, void **extra);
    int (*set_attribute)(void *function, int attribute, int value); /* HIP needs none */
    int (*launch_with)(const launch_config *config, void *function, void **arguments,
                       void **extra); /* nor this */
} api;

enum { API_FUNCTIONS = sizeof api / sizeof(void *) };

static bool find_api(const gt_device *device, gt_verdict *verdict)
{
    static const char *const names[][API_FUNCTIONS] = {
        {"ModuleLoadData", "ModuleUnload", "ModuleGetFunction", "ModuleGetGlobal",
         "FuncGetAttribute", "ModuleLaunchKernel"},
        {"ModuleLoadData", "ModuleUnload", "ModuleGetFunction", "ModuleGetGlobal_v2",
         "FuncGetAttribute", "LaunchKernel", "FuncSetAttribute", "LaunchKernelEx"}};
    if (api.load) {
        return true;
    }
    const bool cuda = strcmp(device->info.backend, "cuda") == 0;
    void *functions[API_FUNCTIONS] = {0};
    for (size_t i = 0; i < API_FUNCTIONS && names[cuda][i]; ++i) {
        functions[i] = gt_driver_function(device, names[cuda][i]);
        if (!functions[i] &&
            i + 1 < API_FUNCTIONS) { /* the last came with the first GPU that needs it */
            return GT_REJECT(verdict, GT_OUTCOME_LAUNCH_ERROR, "the GPU runtime has no %s",
                             names[cuda][i]);
        }
    }
    memcpy(&api, functions, sizeof api);
    return true;
}

/* They follow the code, and may be followed by the cache's list of files. */
static gt_paths names_in(gt_arena *arena, gt_text image)
{
    const char *end = memrchr(image.bytes, '\0', image.size);
    end = end && end[1] == '\n' ? memrchr(image.bytes, '\0', (size_t)(end - image.bytes)) : end;
    return gt_split(arena, end ? end + 1 : "", " ");
}

static bool load_image(gt_text image, gt_paths names, size_t variable_count, gt_module *module,
                       gt_verdict *verdict)
{
    int code =
        names.count == 1 + variable_count ? api.load(&module->handle, image.bytes) : INVALID_VALUE;
    code = code ? code : api.get_function(&module->function, module->handle, names.items[0]);
    for (size_t i = 0; code == 0 && i < variable_count; ++i) {
        code = api.get_global(&module->variables[i].address, &module->variables[i].bytes,
                              module->handle, names.items[1 + i]);
    }
    code =
        code ? code
             : api.get_attribute(&module->max_block_size, MAX_THREADS_PER_BLOCK, module->function);
    code =
        code ? code
             : api.get_attribute(&module->static_shared_bytes, SHARED_SIZE_BYTES, module->function);
    return code == 0 || GT_REJECT(verdict, GT_OUTCOME_LAUNCH_ERROR,
                                  "the GPU runtime refused the binary, with error %d", code);
}

static bool load_on_gpu(const char *path, size_t variable_count, gt_module *module,
                        gt_verdict *verdict)
{
    gt_arena arena = {0};
    gt_error error;
    gt_text image;
    const bool loaded =
        gt_file_read(&arena, path, MAX_BINARY_BYTES, &image, &error)
            ? load_image(image, names_in(&arena, image), variable_count, module, verdict)
            : GT_REJECT(verdict, GT_OUTCOME_LAUNCH_ERROR, "its binary has left the cache");
    gt_arena_free(&arena);
    return loaded;
}

static bool load_library(const char *path, size_t variable_count, gt_module *module,
                         gt_verdict *verdict)
{
    module->handle = dlopen(path, RTLD_NOW);
    module->function = module->handle ? dlsym(module->handle, GT_EXPORTED_CALL) : NULL;
    if (!module->function) {
        return GT_REJECT(verdict, GT_OUTCOME_LAUNCH_ERROR, "cannot load %s", basename(dlerror()));
    }
    module->set_up = dlsym(module->handle, GT_EXPORTED_SET_UP);
    module->tear_down = dlsym(module->handle, GT_EXPORTED_TEAR_DOWN);
    void *(*find)(int, size_t *) = dlsym(module->handle, GT_EXPORTED_VARIABLE);
    for (size_t i = 0; i < variable_count; ++i) {
        module->variables[i].address = find((int)i, &module->variables[i].bytes);
        if (!module->variables[i].address) {
            return GT_REJECT(verdict, GT_OUTCOME_LAUNCH_ERROR,
                             "variable %zu of the manifest is not on the device", i + 1);
        }
    }
    return true;
}

bool gt_module_load(const gt_device *device, const char *path, bool is_library,
                    size_t variable_count, gt_module *module, gt_verdict *verdict)
{
    if (!is_library && !find_api(device, verdict)) {
        return false;
    }
    *module = (gt_module){.is_library = is_library,
                          .variables = calloc(variable_count + 1, sizeof(gt_variable))};
    const bool loaded =
        module->variables
            ? (is_library ? load_library : load_on_gpu)(path, variable_count, module, verdict)
            : gt_launched(GT_ERROR_OUT_OF_MEMORY, verdict);
    module->can_start_early =
        !is_library && api.launch_with &&
        strtol(device->info.arch + strlen("sm_"), NULL, 10) >= FIRST_SM_THAT_WAITS;
    if (!loaded) {
        gt_module_unload(module);
        (void)unlink(path);
    }
    return loaded;
}

void gt_module_unload(gt_module *module)
{
    if (module->handle) {
        (void)(module->is_library ? dlclose : api.unload)(module->handle);
    }
    free(module->variables);
    *module = (gt_module){0};
}

bool gt_module_admits(const gt_device *device, gt_module *module, const gt_call *call,
                      gt_verdict *verdict)
{
    if (module->is_library) {
        return true;
    }
    if (gt_call_threads(call) > (uint64_t)module->max_block_size) {
        return GT_REJECT(verdict, GT_OUTCOME_EXCLUDED, "it can run at most %d threads in a block",
                         module->max_block_size);
    }
    if ((uint64_t)module->static_shared_bytes + call->shared_bytes >
        device->info.max_shared_bytes) {
        return GT_REJECT(verdict, GT_OUTCOME_EXCLUDED, "it needs too much shared memory");
    }
    if (api.set_attribute && call->shared_bytes > module->shared_bytes_allowed) {
        module->shared_bytes_allowed = call->shared_bytes;
        /* If this fails, so does the launch. */
        (void)api.set_attribute(module->function, MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                (int)call->shared_bytes);
    }
    return true;
}

static gt_status status_of(int code)
{
    if (code == INVALID_VALUE || code == OUT_OF_RESOURCES) {
        return GT_ERROR_CONFIG;
    }
    return code == 0 ? GT_OK : GT_ERROR_DEVICE;
}

static void point_at(gt_call *call, void *arguments[GT_MAX_ARGUMENTS + 1])
{
    for (size_t i = 0; i <= GT_MAX_ARGUMENTS; ++i) {
        arguments[i] = &call->arguments[i];
    }
}

gt_status gt_call_exported(int (*function)(void **arguments), gt_call *call)
{
    void *arguments[GT_MAX_ARGUMENTS + 1];
    point_at(call, arguments);
    return function && function(arguments) != 0 ? GT_ERROR_CONFIG : GT_OK;
}

gt_status gt_module_launch(const gt_module *module, gt_call *call)
{
    if (module->is_library) {
        return gt_call_exported(module->function, call);
    }
    void *arguments[GT_MAX_ARGUMENTS + 1];
    point_at(call, arguments);
    return status_of(api.launch(module->function, call->grid[0], call->grid[1], call->grid[2],
                                call->block[0], call->block[1], call->block[2], call->shared_bytes,
                                NULL, arguments, NULL));
}

gt_status gt_module_launch_early(const gt_module *module, gt_shape shape, const void *job)
{
    void *arguments[] = {(void *)job};
    launch_attribute early = {PROGRAMMATIC_STREAM_SERIALIZATION, {1}};
    const launch_config config = {
        {shape.grid_size, 1, 1}, {shape.block_size, 1, 1}, shape.shared_bytes, NULL, &early, 1};
    return status_of(module->can_start_early
                         ? api.launch_with(&config, module->function, arguments, NULL)
                         : api.launch(module->function, shape.grid_size, 1, 1, shape.block_size, 1,
                                      1, shape.shared_bytes, NULL, arguments, NULL));
}
