/* gridtune init */
#include "commands/commands.h"

#include "runners/manifest/manifest.h"

#include <sys/stat.h>

static error_t parse_init(int key, char *argument, struct argp_state *state)
{
    if (key != ARGP_KEY_ARG || state->arg_num > 0 || !*argument) {
        return ARGP_ERR_UNKNOWN;
    }
    *(const char **)state->input = argument;
    return 0;
}

bool gt_command_init(int argc, char **argv, gt_arena *arena, gt_error *error)
{
    static const struct argp argp = {
        .parser = parse_init,
        .args_doc = "[DIR]",
        .doc = "Writes a starter manifest, gridtune.json, and its kernel, saxpy.c, which tune as "
               "they are on a GPU or the host. It replaces nothing."};
    static const char *const names[][2] = {{"templates/starter.json", "gridtune.json"},
                                           {"templates/starter.c", "saxpy.c"}};
    const char *folder = NULL;
    gt_file files[2];
    (void)argp_parse(&argp, argc, argv, 0, NULL, &folder);
    for (size_t i = 0; i < 2; ++i) {
        struct stat status;
        files[i].path = folder ? gt_arena_printf(arena, "%s/%s", folder, names[i][1]) : names[i][1];
        if (lstat(files[i].path, &status) == 0) {
            return GT_FAIL(error, GT_EXIT_INPUT, "%s exists; move it, or name another folder",
                           files[i].path);
        }
        if (!gt_file_read(arena, gt_shipped_path(arena, names[i][0]), GT_MAX_MANIFEST_BYTES,
                          &files[i].text, error)) {
            return false;
        }
    }
    if (!gt_files_replace(files, 2, error)) {
        return false;
    }
    gt_notice("wrote %s and %s; in their folder, run: gridtune tune --manifest gridtune.json",
              files[0].path, files[1].path);
    return true;
}
