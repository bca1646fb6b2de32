#include "core/postponed.h"

#include <string.h>
#include <unistd.h>

static const char *list_path(gt_arena *arena, const gt_record *record)
{
    const char *name = basename(record->path);
    return gt_arena_printf(arena, "%.*s.disturbed-%.*s", (int)(name - record->path), record->path,
                           (int)strcspn(name, "."), name);
}

const char *gt_postponed_name(gt_arena *arena, const gt_record *record, const gt_case *measured)
{
    return gt_arena_printf(arena, "%s %s %s %s", measured->variant, measured->rung,
                           gt_case_date(record, measured), measured->sweep ? measured->sweep : "");
}

gt_paths gt_postponed_read(gt_arena *arena, const gt_record *record)
{
    gt_text text;
    gt_error absent;
    return gt_file_read(arena, list_path(arena, record), GT_MAX_RESULTS_BYTES, &text, &absent)
               ? gt_split(arena, text.bytes, "\n")
               : (gt_paths){0};
}

bool gt_postponed_write(gt_arena *arena, const gt_record *record, gt_paths names, gt_error *error)
{
    char *text = gt_arena_printf(arena, "%s\n", gt_join(arena, names, "\n"));
    const gt_file file = {list_path(arena, record), {text, strlen(text)}};
    if (names.count == 0) {
        (void)unlink(file.path);
        return true;
    }
    return gt_files_replace(&file, 1, error);
}
