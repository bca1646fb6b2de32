/* gridtune export */
#include "commands/commands.h"

#include "core/packing.h"
#include "formats/timings.h"

#include <string.h>

enum { OUT_DIR = 256 };

static error_t parse_export(int key, char *argument, struct argp_state *state)
{
    if (key != OUT_DIR) {
        return ARGP_ERR_UNKNOWN;
    }
    *(const char **)state->input = argument;
    return 0;
}

/* Beside where the record would be, with its case in the name. */
static gt_file file_of(gt_arena *arena, const char *folder, const gt_record *record,
                       const gt_case *measured)
{
    const char *path = gt_record_path(arena, folder, record);
    return (gt_file){gt_arena_printf(arena, "%.*s-%s-%s_T4.json",
                                     (int)(strlen(path) - strlen(".json")), path, measured->variant,
                                     measured->rung),
                     gt_t4_text(arena, record, measured)};
}

bool gt_command_export(int argc, char **argv, gt_arena *arena, gt_error *error)
{
    static const struct argp_option own[] = {
        {"out-dir", OUT_DIR, "DIR", 0, "Write a file for each case (default: print the only one)",
         0},
        {0}};
    static const struct argp argp = {.options = own, .parser = parse_export};
    gt_input_options input = {.arena = arena};
    const char *folder = NULL;
    gt_results results;
    gt_parse_with_results(
        argc, argv, &argp, &folder, &input,
        "Writes results in the T4 format, for other tuners. It replaces nothing.");
    if (!gt_read_results(&input, &results, error)) {
        return false;
    }
    gt_results_drop_doubles(&results);
    size_t count = 0;
    for (size_t i = 0; i < results.count; i++) {
        count += results.records[i].case_count;
    }
    if (count == 0 || (count > 1 && !folder)) {
        return GT_FAIL(error, GT_EXIT_INPUT, "%s: there are %zu cases, and a T4 file holds one%s",
                       input.results.count ? input.results.items[0] : GT_DEFAULT_RESULTS, count,
                       count ? "; give --out-dir" : "");
    }
    gt_file *files = GT_NEW(arena, gt_file, count);
    gt_file *file = files;
    for (gt_record *record = results.records; file < files + count; record++) {
        gt_unpack_rows(record);
        for (size_t i = 0; i < record->case_count; i++) {
            *file++ = file_of(arena, folder ? folder : ".", record, &record->cases[i]);
        }
        gt_pack_rows(record);
    }
    if (!folder) {
        fputs(files->text.bytes, stdout);
        return true;
    }
    if (!gt_files_create(files, count, error)) {
        return false;
    }
    gt_notice("wrote %zu file%s under %s", count, count == 1 ? "" : "s", folder);
    return true;
}
