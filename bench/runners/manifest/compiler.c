#include "runners/manifest/compiler.h"
#include "core/process.h"
#include "core/source_text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HOST_PLUMBING                                                                \
    "-shared -fPIC -fvisibility=hidden -pipe -Werror=implicit-function-declaration " \
    "-Werror=int-conversion -x c - -lm -Wl,-z,defs -o"

const char *gt_usual_flags(gt_target_kind kind)
{
    static const char *const flags[] = {[GT_FOR_HOST] = "-O3 -march=native -fopenmp",
                                        [GT_FOR_CUDA] = "-default-device",
                                        [GT_FOR_HIP] = "-O3 -std=c++17"};
    return flags[kind];
}

static void add(gt_arena *arena, gt_paths *words, const char *word)
{
    GT_APPEND(arena, words->items, words->count, word);
}

static void add_words(gt_arena *arena, gt_paths *words, const char *text)
{
    const gt_paths more = gt_split(arena, text, " ");
    for (size_t i = 0; i < more.count; ++i) {
        add(arena, words, more.items[i]);
    }
}

static gt_paths host_compiler(gt_arena *arena)
{
    const char *chosen = getenv("CC");
    gt_paths words = {0};
    add_words(arena, &words, chosen && chosen[strspn(chosen, " ")] ? chosen : "cc");
    return words;
}

static bool run(gt_arena *arena, gt_paths words, const char *input, gt_text *output,
                gt_error *error)
{
    add(arena, &words, NULL);
    gt_process process = {
        .argv = words.items, .input = {(char *)input, strlen(input)}, .capture_stderr = true};
    if (!gt_process_run(arena, &process, error)) {
        return false;
    }
    *output = process.output;
    return process.status == 0 || GT_FAIL(error, GT_EXIT_SYSTEM, "%s%s ended with status %d",
                                          process.output.bytes, words.items[0], process.status);
}

bool gt_identify_compiler(gt_arena *arena, gt_toolchain *toolchain, gt_error *error)
{
    if (toolchain->kind != GT_FOR_HOST) {
        return gt_rtc_identify(arena, toolchain, error);
    }
    gt_paths words = host_compiler(arena);
    gt_text banner;
    add(arena, &words, "--version");
    if (!run(arena, words, "", &banner, error)) {
        return false;
    }
    (void)snprintf(toolchain->version, sizeof toolchain->version, "%.*s",
                   (int)strcspn(banner.bytes, "\n"), banner.bytes);
    const char *identity = banner.bytes;
    for (size_t i = 0; i < words.count; ++i) {
        identity = gt_arena_printf(arena, "%s %s", identity, words.items[i]);
    }
    toolchain->compiler = gt_digest_of(identity, strlen(identity));
    return true;
}

static bool write_file(const char *path, gt_text text, gt_error *error)
{
    FILE *file = fopen(path, "wb");
    const bool written = file && fwrite(text.bytes, 1, text.size, file) == text.size;
    return (file && fclose(file) == 0 && written) ||
           GT_FAIL(error, GT_EXIT_SYSTEM, "cannot write %s: %s", path, strerror(errno));
}

bool gt_compile(gt_arena *arena, const gt_toolchain *toolchain, const gt_program *program,
                const char *output, gt_paths *files_read, gt_error *error)
{
    const bool host = toolchain->kind == GT_FOR_HOST;
    const char *text = gt_arena_printf(arena, "%s%s%s", program->prologue,
                                       program->source->text.bytes, program->epilogue);
    gt_paths words = host ? host_compiler(arena) : (gt_paths){0};
    gt_text made;
    if (chdir(program->source->folder) != 0) {
        return GT_FAIL(error, GT_EXIT_SYSTEM, "%s: %s", program->source->folder, strerror(errno));
    }
    add_words(arena, &words, gt_usual_flags(toolchain->kind));
    if (!host) {
        add(arena, &words, "-I.");
    }
    for (size_t i = 0; i < program->include_dirs.count; ++i) {
        add(arena, &words, gt_arena_printf(arena, "-I%s", program->include_dirs.items[i]));
    }
    for (size_t i = 0; i < program->flags.count; ++i) {
        add(arena, &words, program->flags.items[i]);
    }
    if (host) {
        const char *rules = gt_arena_printf(arena, "%s.d", output);
        add_words(arena, &words, "-MD -MF");
        add(arena, &words, rules);
        add_words(arena, &words, HOST_PLUMBING);
        add(arena, &words, output);
        const bool compiled = run(arena, words, text, &made, error) &&
                              gt_file_read(arena, rules, GT_MAX_SOURCE_BYTES, &made, error);
        (void)unlink(rules);
        *files_read = gt_prerequisites(arena, NULL, compiled ? made.bytes : "");
        return compiled;
    }
    return gt_rtc_compile(arena, toolchain, text, program->entry, words, &made, error) &&
           write_file(output, made, error);
}
