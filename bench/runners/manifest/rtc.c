/* NVRTC and hiprtc, which have the same interface. They are loaded when first needed, so that any
 * build of the command can use either, and starts without them. */
#include "runners/manifest/compiler_parts.h"
#include "runners/manifest/rtc_files.h"
#include "runners/manifest/rtc_headers.h"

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
    toolchain->identity = gt_rtc_files_digest(arena);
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

static int release_of(const rtc *api)
{
    int major = 0;
    int minor = 0;
    return api->version(&major, &minor) == 0 ? 100 * major + minor : 0;
}

static bool precompiles(const rtc *api, const gt_toolchain *toolchain)
{
    return toolchain->kind == GT_FOR_CUDA && release_of(api) >= 1208;
}

static void add(gt_arena *arena, gt_paths *options, const char *option, const char *value)
{
    GT_APPEND(arena, options->items, options->count, gt_arena_printf(arena, "%s%s", option, value));
}

static gt_paths options_for(gt_arena *arena, const rtc *api, const gt_compilation *job,
                            const char *arch, gt_paths flags)
{
    gt_paths options = gt_split(arena, gt_usual_flags(job->toolchain), " ");
    add(arena, &options, "-I", ".");
    for (size_t i = 0; i < job->program->include_dirs.count; ++i) {
        add(arena, &options, "-I", job->program->include_dirs.items[i]);
    }
    gt_paths_extend(arena, &options, flags);
    add(arena, &options, "--gpu-architecture=", arch);
    if (job->toolchain->kind != GT_FOR_CUDA) {
        /* Last of all, since Debian keeps these headers among the C library's. */
        add(arena, &options, "-idirafter", hip_include_dir(arena, api));
        return options;
    }
    add(arena, &options, "-I", GT_CUDA_INCLUDE_DIR);
    add(arena, &options, "-I", GT_CUDA_INCLUDE_DIR "/cccl");
    if (job->program->has_vendor_library) {
        add(arena, &options, "-D", GT_RTC_HAS_LIBCUDACXX);
    }
    /* They serve only the process that made them. The warning is for the #line that follows. */
    if (precompiles(api, job->toolchain)) {
        gt_paths_extend(
            arena, &options,
            gt_split(arena, "--pch --pch-messages=false --pch-verbose=false --diag-suppress=20283",
                     " "));
        add(arena, &options, "--pch-dir=", job->folder);
    }
    /* NVRTC's own cache would start the driver in each of our processes. */
    if (release_of(api) >= 1209) {
        add(arena, &options, "--no-cache", "");
    }
    return options;
}

static bool take_binary(gt_arena *arena, const rtc *api, void *program, gt_compilation *job,
                        gt_error *error)
{
    const gt_paths symbols = job->program->symbols;
    const gt_paths names = {GT_NEW(arena, const char *, symbols.count), symbols.count};
    gt_text code = {0};
    for (size_t i = 0; i < symbols.count; ++i) {
        if (api->lowered_name(program, symbols.items[i], &names.items[i]) != 0) {
            return GT_FAIL(error, GT_EXIT_SYSTEM, "%s cannot find %s in its output",
                           job->toolchain->version, symbols.items[i]);
        }
    }
    code.bytes = GT_NEW(arena, char, api->code_size(program, &code.size) == 0 ? code.size : 0);
    if (code.size == 0 || api->code(program, code.bytes) != 0) {
        return GT_FAIL(error, GT_EXIT_SYSTEM, "the compiler made no code");
    }
    job->binary = gt_code_with_names(arena, code, names);
    return true;
}

bool gt_rtc_compile(gt_arena *arena, gt_compilation *job, const char *arch, gt_paths flags,
                    gt_error *error)
{
    rtc api;
    void *program = NULL;
    size_t log_size = 0;
    if (!load(arena, job->toolchain->kind, &api, error)) {
        return false;
    }
    const bool stops = precompiles(&api, job->toolchain);
    const gt_paths options = options_for(arena, &api, job, arch, flags);
    if (api.create(&program,
                   gt_program_text(arena, job->program, stops ? "#pragma nv_hdrstop" : NULL),
                   stops ? job->program->name : "candidate", gt_rtc_headers.count,
                   gt_rtc_headers.texts, gt_rtc_headers.names) != 0) {
        return GT_FAIL(error, GT_EXIT_SYSTEM, "%s cannot start", job->toolchain->version);
    }
    bool compiled = true;
    for (size_t i = 0; compiled && i < job->program->symbols.count; ++i) {
        compiled = api.add_name(program, job->program->symbols.items[i]) == 0;
    }
    compiled = compiled && api.compile(program, (int)options.count, options.items) == 0;
    if (!compiled) {
        char *log = GT_NEW(arena, char, api.log_size(program, &log_size) == 0 ? log_size + 1 : 1);
        const bool logged = log_size > 1 && api.log(program, log) == 0;
        gt_error_set(error, GT_EXIT_SYSTEM, "%s",
                     logged ? log : "the compiler failed, and left no log");
    }
    const bool taken = compiled && take_binary(arena, &api, program, job, error);
    (void)api.destroy(&program);
    return taken;
}
