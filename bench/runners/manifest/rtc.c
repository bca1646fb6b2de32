/* NVRTC and hiprtc, which have the same interface. They are loaded when first needed, so that any
 * build of the command can use either, and starts without them. */
#include "runners/manifest/compiler.h"
#include "runners/manifest/rtc_files.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct rtc {
    int (*version)(int *major, int *minor);
    int (*create)(void **program, const char *text, const char *name, int header_count,
                  const char *const *headers, const char *const *header_names);
    int (*add_name)(void *program, const char *expression);
    int (*compile)(void *program, int option_count, const char *const *options);
    int (*log_size)(void *program, size_t *size);
    int (*log)(void *program, char *log);
    int (*code_size)(void *program, size_t *size);
    int (*code)(void *program, char *code);
    int (*lowered_name)(void *program, const char *expression, const char **name);
    int (*destroy)(void **program);
} rtc;

static const struct vendor {
    const char *prefix;
    const char *code;
    const char *libraries[5]; /* the one found at build time comes first */
} vendors[] = {
    [GT_FOR_CUDA] = {"nvrtc",
                     "CUBIN",
                     {GT_NVRTC_LIBRARY, "libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12"}},
    [GT_FOR_HIP] = {"hiprtc", "Code", {GT_HIPRTC_LIBRARY, "libhiprtc.so", "libamdhip64.so"}}};

/* Neither compiler has the C library's headers. hiprtc declares some of these types itself, and not
 * as the host does, so the names are macros. */
#define EXACT(bits, type)                             \
    "typedef signed " type " gt_int" #bits "_t;\n"    \
    "typedef unsigned " type " gt_uint" #bits "_t;\n" \
    "#define int" #bits "_t gt_int" #bits "_t\n#define uint" #bits "_t gt_uint" #bits "_t\n"

/* clang-format off */
static const char integers[] =
    "#ifndef GT_RTC_INTEGERS\n#define GT_RTC_INTEGERS\n"
    EXACT(8, "char") EXACT(16, "short") EXACT(32, "int") EXACT(64, "long")
    "#define intptr_t gt_int64_t\n#define uintptr_t gt_uint64_t\n"
    "namespace std { using ::size_t; using ::int8_t; using ::int16_t; using ::int32_t;\n"
    "using ::int64_t; using ::uint8_t; using ::uint16_t; using ::uint32_t; using ::uint64_t; }\n"
    "#define INT64_C(x) x##L\n#define UINT64_C(x) x##UL\n"
    "#define INT32_C(x) x\n#define UINT32_C(x) x##U\n"
    "#define INT8_MAX 127\n#define INT8_MIN (-128)\n#define UINT8_MAX 255\n"
    "#define INT16_MAX 32767\n#define INT16_MIN (-32768)\n#define UINT16_MAX 65535\n"
    "#define INT32_MAX 0x7fffffff\n#define INT32_MIN (-INT32_MAX - 1)\n"
    "#define INT64_MAX 0x7fffffffffffffffL\n#define INT64_MIN (-INT64_MAX - 1)\n"
    "#define UINT32_MAX 0xffffffffU\n#define UINT64_MAX 0xffffffffffffffffUL\n"
    "#define SIZE_MAX UINT64_MAX\n"
    "#ifndef INT_MAX\n#define CHAR_BIT 8\n#define INT_MAX INT32_MAX\n#define INT_MIN INT32_MIN\n"
    "#define UINT_MAX UINT32_MAX\n#endif\n#endif\n";

static const char reals[] =
    "#ifndef FLT_MAX\n"
    "#define FLT_MAX 0x1.fffffep127f\n#define FLT_MIN 0x1p-126f\n#define FLT_EPSILON 0x1p-23f\n"
    "#define DBL_MAX 0x1.fffffffffffffp1023\n#define DBL_MIN 0x1p-1022\n#define DBL_EPSILON 0x1p-52\n"
    "#endif\n#ifndef INFINITY\n"
    "#define INFINITY __int_as_float(0x7f800000)\n#define NAN __int_as_float(0x7fc00000)\n#endif\n";

static const char built_in[] = "#ifndef NULL\n#define NULL nullptr\n#endif\n";

/* hiprtc 5 has the halves built in, and its header would define them again. */
static const char halves[] = "#if HIP_VERSION_MAJOR >= 6\n#include_next <hip/hip_fp16.h>\n#endif\n";

static const char *const header_names[] = {
    "stdint.h", "cstdint", "limits.h", "float.h", "math.h", "cmath", "stddef.h", "cstddef",
    "stdbool.h", "string.h", "cuda_runtime.h", "hip/hip_runtime.h", "hip/hip_fp16.h"};
static const char *const headers[] = {
    integers, integers, integers, reals, reals, reals, built_in, built_in,
    built_in, built_in, built_in, built_in, halves};
/* clang-format on */

/* NVRTC opens this library by name alone, which fails for a toolkit outside the loader's path
 * unless it is already open. If it cannot be found here either, NVRTC's own message names it. */
static void load_builtins(gt_arena *arena, void *nvrtc, const rtc *api)
{
    char folder[PATH_MAX];
    int major = 0;
    int minor = 0;
    if (dlinfo(nvrtc, RTLD_DI_ORIGIN, folder) == 0 && api->version(&major, &minor) == 0) {
        (void)dlopen(gt_arena_printf(arena, "%s/libnvrtc-builtins.so.%d.%d", folder, major, minor),
                     RTLD_LAZY);
    }
}

static bool load(gt_arena *arena, gt_target_kind kind, rtc *api, gt_error *error)
{
    const struct vendor *vendor = &vendors[kind];
    const char *names[] = {"Version",
                           "CreateProgram",
                           "AddNameExpression",
                           "CompileProgram",
                           "GetProgramLogSize",
                           "GetProgramLog",
                           gt_arena_printf(arena, "Get%sSize", vendor->code),
                           gt_arena_printf(arena, "Get%s", vendor->code),
                           "GetLoweredName",
                           "DestroyProgram"};
    void *functions[sizeof names / sizeof *names];
    _Static_assert(sizeof functions == sizeof *api, "one name per function");
    void *library = NULL;
    for (const char *const *path = vendor->libraries; !library && *path; ++path) {
        library = dlopen(*path, RTLD_LAZY);
    }
    for (size_t i = 0; i < sizeof names / sizeof *names; ++i) {
        const char *name = gt_arena_printf(arena, "%s%s", vendor->prefix, names[i]);
        functions[i] = library ? dlsym(library, name) : NULL;
        if (!functions[i]) {
            return GT_FAIL(error, GT_EXIT_SYSTEM,
                           "cannot load %s: %s; name its folder in LD_LIBRARY_PATH", vendor->prefix,
                           dlerror());
        }
    }
    memcpy(api, functions, sizeof *api);
    if (vendor == &vendors[GT_FOR_CUDA]) {
        load_builtins(arena, library, api);
    }
    return true;
}

bool gt_rtc_identify(gt_arena *arena, gt_toolchain *toolchain, gt_error *error)
{
    rtc api;
    int major = 0;
    int minor = 0;
    void *program = NULL;
    if (!load(arena, toolchain->kind, &api, error)) {
        return false;
    }
    /* hiprtc loads its compiler with its first program. */
    if (api.version(&major, &minor) != 0 ||
        api.create(&program, ";", "empty", 0, NULL, NULL) != 0) {
        return GT_FAIL(error, GT_EXIT_SYSTEM, "%s cannot start", vendors[toolchain->kind].prefix);
    }
    toolchain->compiler = gt_rtc_files_digest(arena);
    if (toolchain->kind == GT_FOR_CUDA) {
        (void)snprintf(toolchain->version, sizeof toolchain->version, "nvrtc %d.%d", major, minor);
    } else {
        const char *own = gt_rtc_file_version(arena, "hiprtc");
        (void)snprintf(toolchain->version, sizeof toolchain->version, "hiprtc %s, comgr %s",
                       *own ? own : gt_rtc_file_version(arena, "amdhip64"),
                       gt_rtc_file_version(arena, "comgr"));
    }
    (void)api.destroy(&program);
    return true;
}

/* The headers beside the hiprtc that was loaded, or else those that the build found. */
static const char *hip_include_dir(gt_arena *arena, const rtc *api)
{
    Dl_info library;
    if (dladdr((void *)api->version, &library)) {
        const int length = (int)(basename(library.dli_fname) - library.dli_fname);
        const char *folder = gt_arena_printf(arena, "%.*s../include", length, library.dli_fname);
        if (access(gt_arena_printf(arena, "%s/hip/hip_fp16.h", folder), R_OK) == 0) {
            return folder;
        }
    }
    return GT_HIP_INCLUDE_DIR;
}

static void add_target(gt_arena *arena, const rtc *api, const gt_toolchain *toolchain,
                       gt_paths *options)
{
    int major = 0;
    int minor = 0;
    GT_APPEND(arena, options->items, options->count,
              gt_arena_printf(arena, "--gpu-architecture=%s", toolchain->arch));
    if (toolchain->kind != GT_FOR_CUDA) {
        /* Last of all, since Debian keeps these headers among the C library's. */
        GT_APPEND(arena, options->items, options->count,
                  gt_arena_printf(arena, "-idirafter%s", hip_include_dir(arena, api)));
        return;
    }
    GT_APPEND(arena, options->items, options->count, "-I" GT_CUDA_INCLUDE_DIR);
    GT_APPEND(arena, options->items, options->count, "-I" GT_CUDA_INCLUDE_DIR "/cccl");
    /* NVRTC's own cache would start the driver in each of our processes. */
    if (api->version(&major, &minor) == 0 && 100 * major + minor >= 1209) {
        GT_APPEND(arena, options->items, options->count, "--no-cache");
    }
}

static bool take_binary(gt_arena *arena, const rtc *api, void *program, const char *entry,
                        gt_text *binary, gt_error *error)
{
    const char *name = NULL;
    size_t size = 0;
    if (api->lowered_name(program, entry, &name) != 0 || api->code_size(program, &size) != 0) {
        return GT_FAIL(error, GT_EXIT_SYSTEM,
                       "the compiler cannot find %s in its output; make the entry a plain kernel "
                       "that calls the template",
                       entry);
    }
    binary->size = size + 1 + strlen(name);
    binary->bytes = GT_NEW(arena, char, binary->size + 1);
    memcpy(binary->bytes + size + 1, name, strlen(name) + 1);
    return (size > 0 && api->code(program, binary->bytes) == 0) ||
           GT_FAIL(error, GT_EXIT_SYSTEM, "the compiler made no code");
}

bool gt_rtc_compile(gt_arena *arena, const gt_toolchain *toolchain, const char *text,
                    const char *entry, gt_paths options, gt_text *binary, gt_error *error)
{
    rtc api;
    void *program = NULL;
    size_t log_size = 0;
    if (!load(arena, toolchain->kind, &api, error)) {
        return false;
    }
    add_target(arena, &api, toolchain, &options);
    if (api.create(&program, text, "candidate", sizeof headers / sizeof *headers, headers,
                   header_names) != 0) {
        return GT_FAIL(error, GT_EXIT_SYSTEM, "%s cannot start", toolchain->version);
    }
    const bool compiled = api.add_name(program, entry) == 0 &&
                          api.compile(program, (int)options.count, options.items) == 0;
    if (!compiled) {
        char *log = GT_NEW(arena, char, api.log_size(program, &log_size) == 0 ? log_size + 1 : 1);
        const bool logged = log_size > 1 && api.log(program, log) == 0;
        gt_error_set(error, GT_EXIT_SYSTEM, "%s",
                     logged ? log : "the compiler failed, and left no log");
    }
    const bool taken = compiled && take_binary(arena, &api, program, entry, binary, error);
    (void)api.destroy(&program);
    return taken;
}
