#include "runners/manifest/rtc_files.h"

#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct listing {
    gt_arena *arena;
    gt_paths paths;
} listing;

static int add_if_compiler(struct dl_phdr_info *library, size_t size, void *data)
{
    static const char *const prefixes[] = {"libnvrtc",     "libhiprtc", "libamdhip64",
                                           "libamd_comgr", "libLLVM",   "libclang-cpp"};
    listing *found = data;
    char path[PATH_MAX];
    (void)size;
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; ++i) {
        if (strncmp(basename(library->dlpi_name), prefixes[i], strlen(prefixes[i])) == 0 &&
            realpath(library->dlpi_name, path)) {
            GT_APPEND(found->arena, found->paths.items, found->paths.count,
                      gt_arena_copy(found->arena, path));
        }
    }
    return 0;
}

static gt_paths loaded_files(gt_arena *arena)
{
    listing found = {.arena = arena};
    (void)dl_iterate_phdr(add_if_compiler, &found);
    return found.paths;
}

gt_digest gt_rtc_files_digest(gt_arena *arena)
{
    const gt_paths files = loaded_files(arena);
    const char *text = "";
    for (size_t i = 0; i < files.count; ++i) {
        struct stat file = {0};
        (void)stat(files.items[i], &file);
        text = gt_arena_printf(arena, "%s%s %jd %jd\n", text, basename(files.items[i]),
                               (intmax_t)file.st_size, (intmax_t)file.st_mtim.tv_sec);
    }
    return gt_digest_of(text, strlen(text));
}

const char *gt_rtc_file_version(gt_arena *arena, const char *part)
{
    const gt_paths files = loaded_files(arena);
    for (size_t i = 0; i < files.count; ++i) {
        const char *name = basename(files.items[i]);
        const char *suffix = strstr(name, ".so.");
        if (suffix && strstr(name, part)) {
            return suffix + strlen(".so.");
        }
    }
    return "";
}
