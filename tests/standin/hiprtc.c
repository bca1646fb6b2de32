/* Stands in for hiprtc: compiles a kernel of one dimension with c++, for the emulator to run. */
#include "core/process.h"

#include <gridtune/device.h>

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SUCCESS, FAILURE, MAX_CODE_BYTES = 1 << 24 };

static const char prologue[] =
    "#include <gridtune/kernel/threads.h>\n"
    "#include <utility>\n"
    "#define __global__\n"
    "#define __device__\n"
    "#define __constant__\n"
    "static struct { unsigned x; } threadIdx, blockIdx, blockDim, gridDim;\n"
    "template <class... A, size_t... I>\n"
    "void standin_call(void (*kernel)(A...), void **values, std::index_sequence<I...>)\n"
    "{ kernel(*(A *)values[I]...); }\n"
    "template <class... A> void standin_call(void (*kernel)(A...), void **values)\n"
    "{ standin_call(kernel, values, std::index_sequence_for<A...>()); }\n";

static const char entry_point[] =
    "extern \"C\" void standin_entry(void **values, gt_place place) {\n"
    "threadIdx.x = place.thread; blockIdx.x = place.block;\n"
    "blockDim.x = place.block_size; gridDim.x = place.grid_size;\n"
    "standin_call(STANDIN_KERNEL, values); }\n";

typedef struct program {
    gt_arena arena;
    char *text;
    const char *kernel;
    gt_text log;
    gt_text code;
} program;

GT_API int hiprtcVersion(int *major, int *minor)
{
    *major = 9;
    *minor = 0;
    return SUCCESS;
}

GT_API int hiprtcCreateProgram(program **made, const char *text, const char *name, int header_count,
                               const char *const *headers, const char *const *header_names)
{
    (void)name, (void)header_count, (void)headers, (void)header_names;
    program *self = *made = calloc(1, sizeof *self);
    if (self) {
        self->text = gt_arena_printf(&self->arena, "%s%s\n%s", prologue, text, entry_point);
    }
    return self ? SUCCESS : FAILURE;
}

GT_API int hiprtcAddNameExpression(program *self, const char *expression)
{
    if (*expression != '&') {
        self->kernel = gt_arena_printf(&self->arena, "-DSTANDIN_KERNEL=%s", expression);
    }
    return SUCCESS;
}

GT_API int hiprtcCompileProgram(program *self, int option_count, const char *const *options)
{
    (void)option_count, (void)options;
    gt_error error;
    const int file = memfd_create("code", 0);
    const char *path = gt_arena_printf(&self->arena, "/proc/%d/fd/%d", getpid(), file);
    const char *words[] = {"c++",        "-shared", "-fPIC", "-I", STANDIN_INCLUDE_DIR,
                           self->kernel, "-x",      "c++",   "-",  "-o",
                           path,         NULL};
    gt_process compiler = {
        .argv = words, .input = {self->text, strlen(self->text)}, .capture_stderr = true};
    const bool compiled = gt_process_run(&self->arena, &compiler, &error) && compiler.status == 0 &&
                          gt_file_read(&self->arena, path, MAX_CODE_BYTES, &self->code, &error);
    self->log = compiler.output;
    (void)close(file);
    return compiled ? SUCCESS : FAILURE;
}

GT_API int hiprtcGetProgramLogSize(const program *self, size_t *size)
{
    *size = self->log.size;
    return SUCCESS;
}

GT_API int hiprtcGetProgramLog(const program *self, char *log)
{
    memcpy(log, self->log.bytes, self->log.size);
    return SUCCESS;
}

GT_API int hiprtcGetCodeSize(const program *self, size_t *size)
{
    *size = self->code.size;
    return SUCCESS;
}

GT_API int hiprtcGetCode(const program *self, char *code)
{
    memcpy(code, self->code.bytes, self->code.size);
    return SUCCESS;
}

GT_API int hiprtcGetLoweredName(const program *self, const char *expression, const char **name)
{
    (void)self;
    *name = *expression == '&' ? expression + 1 : "standin_entry";
    return SUCCESS;
}

GT_API int hiprtcDestroyProgram(program **self)
{
    gt_arena_free(&(*self)->arena);
    free(*self);
    return SUCCESS;
}
