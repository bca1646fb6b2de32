/* The compilers that are programs: nvcc, hipcc, and the host's for C and C++. */
#include "core/process.h"
#include "runners/manifest/compiler_parts.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_OUTPUT_BYTES ((size_t)1 << 30)
#define MARK "gridtune_symbol_"

/* What nothing exported leads to is dropped, so it may call functions that are defined elsewhere.
 */
#define LIBRARY_CODE "-fPIC,-fvisibility=hidden,-ffunction-sections,-fdata-sections"
#define LIBRARY_LINK "--gc-sections,-z,defs"

typedef struct command {
    gt_arena *arena;
    gt_paths words;
    gt_paths opened; /* pairs: a name under /proc, and the folder that it stands for */
} command;

static void add(command *self, const char *word)
{
    GT_APPEND(self->arena, self->words.items, self->words.count, word);
}

static void add_words(command *self, const char *text)
{
    gt_paths_extend(self->arena, &self->words, gt_split(self->arena, text, " "));
}

/* The environment's choice, or else the one that the build found, or else the usual name. */
static command command_for(gt_arena *arena, const gt_toolchain *toolchain)
{
    static const char *const programs[][3] = {[GT_FOR_HOST] = {"CC", "", "cc"},
                                              [GT_FOR_CUDA] = {"CUDACXX", GT_NVCC, "nvcc"},
                                              [GT_FOR_HIP] = {"HIPCXX", GT_HIPCC, "hipcc"},
                                              [GT_TARGET_KINDS] = {"CXX", "", "c++"}};
    const char *const *names =
        programs[toolchain->compiler == GT_BY_HOST_CXX ? GT_TARGET_KINDS : toolchain->kind];
    const char *usual = access(names[1], X_OK) == 0 ? names[1] : names[2];
    (void)setenv("HIP_PLATFORM", "amd", 1); /* or else hipcc turns to nvcc, if that is there */
    return (command){arena, gt_command_from_environment(arena, names[0], usual), {0}};
}

static bool run(command *self, const char *input, gt_text *output, gt_error *error)
{
    add(self, NULL);
    gt_process process = {
        .argv = self->words.items, .input = {(char *)input, strlen(input)}, .capture_stderr = true};
    if (!gt_process_run(self->arena, &process, error)) {
        return false;
    }
    *output = process.output;
    return process.status == 0 || GT_FAIL(error, GT_EXIT_SYSTEM, "%s%s ended with status %d",
                                          output->bytes, self->words.items[0], process.status);
}

bool gt_vendor_identify(gt_arena *arena, gt_toolchain *toolchain, gt_error *error)
{
    /* What comes before the version in the banner, and what the results have in its place. */
    static const char *const labels[][2] = {[GT_FOR_HOST] = {"", ""},
                                            [GT_FOR_CUDA] = {", V", "nvcc "},
                                            [GT_FOR_HIP] = {"HIP version: ", "hipcc "}};
    const char *const *label = labels[toolchain->kind];
    command self = command_for(arena, toolchain);
    gt_text banner;
    add(&self, "--version");
    if (!run(&self, "", &banner, error)) {
        return false;
    }
    const char *found = strstr(banner.bytes, label[0]);
    const char *version = found ? found + strlen(label[0]) : banner.bytes;
    (void)snprintf(toolchain->version, sizeof toolchain->version, "%s%.*s", found ? label[1] : "",
                   (int)strcspn(version, "\n"), version);
    const char *identity = banner.bytes;
    for (size_t i = 0; self.words.items[i]; ++i) {
        identity = gt_arena_printf(arena, "%s %s", identity, self.words.items[i]);
    }
    toolchain->identity = gt_digest_of(identity, strlen(identity));
    return true;
}

static bool is_plain(const char *path)
{
    return !strpbrk(path, "\"'`$\\,;&|<>()*?[]{}#!\n");
}

/* nvcc and hipcc hand their arguments to a shell, so a folder with an odd name gets another. */
static const char *safe_folder(command *self, const char *path)
{
    if (is_plain(path)) {
        return path;
    }
    const char *name =
        gt_arena_printf(self->arena, "/proc/%d/fd/%d", getpid(), open(path, O_PATH | O_CLOEXEC));
    GT_APPEND(self->arena, self->opened.items, self->opened.count, name);
    GT_APPEND(self->arena, self->opened.items, self->opened.count, path);
    return name;
}

static void reword(gt_error *log, const char *from, const char *to)
{
    for (size_t done = 0; done < strlen(log->message) && strstr(log->message + done, from);) {
        const char *at = strstr(log->message + done, from);
        done = (size_t)(at - log->message) + strlen(to);
        gt_error_set(log, log->status, "%.*s%s%s", (int)(at - log->message), log->message, to,
                     at + strlen(from));
    }
}

static void add_for_host(command *self, const gt_toolchain *toolchain)
{
    const bool cxx = toolchain->compiler == GT_BY_HOST_CXX;
    gt_paths_extend(self->arena, &self->words, gt_split(self->arena, LIBRARY_CODE, ","));
    add_words(self, "-shared -pipe -Wl," LIBRARY_LINK);
    add_words(self,
              cxx ? "-x c++ - -x none"
                  : "-Werror=implicit-function-declaration -Werror=int-conversion -x c - -x none");
}

static void add_cuda_target(command *self, const char *arch)
{
    add(self,
        gt_arena_printf(self->arena, "-gencode=arch=compute%s,code=%s", arch + strlen("sm"), arch));
}

static void add_for_cuda(command *self, const gt_compilation *job, const char *arch)
{
    add_cuda_target(self, arch);
    if (!job->program->is_library) {
        add(self, "-ptx");
        return;
    }
    /* One shared runtime serves all the candidates. */
    add_words(self, "-shared -cudart=shared --no-device-link -Xcompiler=" LIBRARY_CODE
                    " -Xlinker=" LIBRARY_LINK);
    if (strchr(self->words.items[0], '/')) {
        const char *bin = dirname((char *)gt_full_path(self->arena, NULL, self->words.items[0]));
        add(self, gt_arena_printf(self->arena, "-Xlinker=-rpath=%s/../lib64:%s/../lib", bin, bin));
    }
}

static void add_for_hip(command *self, const gt_compilation *job, const char *arch)
{
    add(self, gt_arena_printf(self->arena, "--offload-arch=%s", arch));
    if (job->program->is_library) {
        gt_paths_extend(self->arena, &self->words, gt_split(self->arena, LIBRARY_CODE, ","));
    }
    add_words(self, job->program->is_library ? "-shared -Wl," LIBRARY_LINK
                                             : "--cuda-device-only -c -save-temps=obj");
}

/* Only the compiler knows a symbol's mangled name. Its assembly shows what these point at. */
static const char *marks_of(gt_arena *arena, const gt_program *program)
{
    const char *text = "";
    for (size_t i = 0; !program->is_library && i < program->symbols.count; ++i) {
        text = gt_arena_printf(
            arena, "%sextern \"C\" { __device__ const void *" MARK "%zu = (const void *)(%s); }\n",
            text, i, program->symbols.items[i]);
    }
    return text;
}

static bool write_source(const char *path, const char *text, gt_error *error)
{
    FILE *file = fopen(path, "wb");
    const bool written = file && fputs(text, file) >= 0;
    return (file && fclose(file) == 0 && written) ||
           GT_FAIL(error, GT_EXIT_SYSTEM, "cannot write %s: %s", path, strerror(errno));
}

/* Replaces the job's PTX with machine code. */
static bool assemble(gt_arena *arena, gt_compilation *job, const char *arch, gt_paths flags,
                     gt_error *error)
{
    const char *input = gt_arena_printf(arena, "%s/candidate.ptx", job->folder);
    const char *output = gt_arena_printf(arena, "%s/candidate.cubin", job->folder);
    command self = command_for(arena, job->toolchain);
    gt_text log;
    add_cuda_target(&self, arch);
    gt_paths_extend(arena, &self.words, flags);
    gt_paths_extend(arena, &self.words,
                    (gt_paths){(const char *[]){"-cubin", input, "-o", output}, 4});
    return write_source(input, job->binary.bytes, error) && run(&self, "", &log, error) &&
           gt_file_read(arena, output, MAX_OUTPUT_BYTES, &job->binary, error);
}

/* PTX has "MARK = name;" or "MARK = generic(name);", and AMD's assembly "MARK:\n .quad name". */
static bool add_names(gt_arena *arena, gt_compilation *job, const char *arch, gt_paths flags,
                      gt_error *error)
{
    const bool cuda = job->toolchain->kind == GT_FOR_CUDA;
    const char *path =
        gt_arena_printf(arena, "%s/candidate-hip-amdgcn-amd-amdhsa-%s.s", job->folder, arch);
    gt_text assembly = job->binary;
    gt_paths names = {0};
    if (!cuda && !gt_file_read(arena, path, MAX_OUTPUT_BYTES, &assembly, error)) {
        return false;
    }
    for (size_t i = 0; i < job->program->symbols.count; ++i) {
        const char *mark =
            gt_arena_printf(arena, cuda ? " " MARK "%zu = " : "\n" MARK "%zu:\n\t.quad\t", i);
        char *value = strstr(assembly.bytes, mark);
        if (!value) {
            return GT_FAIL(error, GT_EXIT_SYSTEM, "cannot find %s in what %s made",
                           job->program->symbols.items[i], job->toolchain->version);
        }
        value += strlen(mark);
        const char *at = value;
        at += strncmp(at, "generic(", strlen("generic(")) == 0 ? strlen("generic(") : 0;
        GT_APPEND(arena, names.items, names.count,
                  gt_arena_printf(arena, "%.*s", (int)strcspn(at, "); \t\n"), at));
        /* Zeroes the mark. ptxas gives a kernel whose address is taken other code, and another
         * number of registers, than it has in the user's program. */
        if (cuda) {
            memset(value, ' ', strcspn(value, ";"));
            *value = '0';
        }
    }
    if (cuda && !assemble(arena, job, arch, flags, error)) {
        return false;
    }
    job->binary = gt_code_with_names(arena, job->binary, names);
    return true;
}

static bool list_files_read(gt_arena *arena, gt_compilation *job, const char *rules_path,
                            gt_error *error)
{
    gt_text rules;
    if (!gt_file_read(arena, rules_path, MAX_OUTPUT_BYTES, &rules, error)) {
        return false;
    }
    const gt_paths all = gt_prerequisites(arena, NULL, rules.bytes);
    for (size_t i = 0; i < all.count; ++i) {
        if (!gt_path_within(job->folder, all.items[i])) {
            GT_APPEND(arena, job->files_read.items, job->files_read.count, all.items[i]);
        }
    }
    return true;
}

bool gt_vendor_compile(gt_arena *arena, gt_compilation *job, const char *arch, gt_paths flags,
                       gt_error *error)
{
    const gt_program *program = job->program;
    const gt_target_kind kind = job->toolchain->kind;
    const bool host = kind == GT_FOR_HOST;
    const char *text = gt_arena_printf(arena, "%s%s", gt_program_text(arena, program, NULL),
                                       marks_of(arena, program));
    const char *source =
        gt_arena_printf(arena, "%s/candidate.%s", job->folder, kind == GT_FOR_HIP ? "hip" : "cu");
    const char *output = gt_arena_printf(arena, "%s/output", job->folder);
    const char *rules = gt_arena_printf(arena, "%s/rules", job->folder);
    if (!host && !is_plain(job->folder)) {
        return GT_FAIL(
            error, GT_EXIT_INPUT,
            "%s would misread the cache's path; set GRIDTUNE_CACHE to one without punctuation",
            job->toolchain->version);
    }
    command self = command_for(arena, job->toolchain);
    (void)setenv("TMPDIR", job->folder, 1);
    add_words(&self, gt_usual_flags(job->toolchain));
    if (host) {
        add_for_host(&self, job->toolchain);
    } else {
        (kind == GT_FOR_CUDA ? add_for_cuda : add_for_hip)(&self, job, arch);
        add_words(&self, "-I.");
        add(&self, source);
    }
    for (size_t i = 0; i < program->include_dirs.count; ++i) {
        const char *folder = program->include_dirs.items[i];
        add(&self, gt_arena_printf(arena, "-I%s", host ? folder : safe_folder(&self, folder)));
    }
    gt_paths_extend(arena, &self.words, flags);
    gt_paths_extend(
        arena, &self.words,
        (gt_paths){(const char *[]){"-MD", "-MF", rules, "-o", output, "-lm"}, host ? 6 : 5});
    gt_text log;
    const bool compiled = (host || write_source(source, text, error)) &&
                          run(&self, host ? text : "", &log, error) &&
                          gt_file_read(arena, output, MAX_OUTPUT_BYTES, &job->binary, error) &&
                          list_files_read(arena, job, rules, error) &&
                          (program->is_library || add_names(arena, job, arch, flags, error));
    if (!compiled) {
        reword(error, source, program->name);
    }
    for (size_t i = 0; i < self.opened.count; i += 2) {
        if (!compiled) {
            reword(error, gt_arena_printf(arena, "%s/", self.opened.items[i]),
                   gt_arena_printf(arena, "%s/", self.opened.items[i + 1]));
        }
        (void)close((int)strtol(strrchr(self.opened.items[i], '/') + 1, NULL, 10));
    }
    return compiled;
}
