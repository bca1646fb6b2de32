/* gridtune splice */
#include "commands/commands.h"

#include "render/renderer.h"

enum { BASE = 256, NEW, OUT, DRY_RUN };

typedef struct splice_options {
    const char *base;
    const char *newer;
    const char *out;
    bool dry_run;
} splice_options;

static error_t parse_splice(int key, char *argument, struct argp_state *state)
{
    splice_options *options = state->input;
    switch (key) {
    case BASE:
        options->base = argument;
        return 0;
    case NEW:
        options->newer = argument;
        return 0;
    case OUT:
        options->out = argument;
        return 0;
    case DRY_RUN:
        options->dry_run = true;
        return 0;
    case ARGP_KEY_END:
        if (!options->base || !options->newer) {
            argp_error(state, "both --base and --new are needed");
        }
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

bool gt_command_splice(int argc, char **argv, gt_arena *arena, gt_error *error)
{
    static const struct argp_option own[] = {
        {"base", BASE, "PATH", 0, "A rocRAND header, or a folder of them", 0},
        {"new", NEW, "PATH", 0, "The header or folder whose entries replace or join those", 0},
        {"out", OUT, "PATH", 0, "Where the result goes (default: over --base)", 0},
        {"dry-run", DRY_RUN, NULL, 0, "Print a diff and write nothing", 0},
        {0}};
    static const struct argp argp = {
        .options = own,
        .parser = parse_splice,
        .doc = "Merges the entries of rocRAND headers into others, whose remaining text is kept."};
    splice_options options = {0};
    gt_rendering rendering;
    argp_parse(&argp, argc, argv, 0, NULL, &options);
    const char *const paths[] = {
        "base", options.base, "new", options.newer, "out", options.out ? options.out : options.base,
        NULL};
    if (!gt_run_renderer(arena, "splice", paths, json_pack("{sb}", "diff", options.dry_run),
                         &rendering, error)) {
        return false;
    }
    fputs(rendering.diff, stdout);
    return options.dry_run || gt_write_rendering(&rendering, error);
}
