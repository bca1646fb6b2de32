#include "runners/manifest/clash.h"
#include "core/source_text.h"

#include <stdlib.h>
#include <string.h>

/* It is "file(line): error" or "file:line:column: error". */
static const char *place_of_error(gt_arena *arena, const char *log, size_t *number)
{
    const gt_paths lines = gt_split(arena, log, "\n");
    for (size_t i = 0; i < lines.count; ++i) {
        const char *line = lines.items[i];
        const char *end = strstr(line, ": error");
        if (end) {
            while (end > line && strchr("0123456789:()", end[-1])) {
                --end;
            }
            *number = strtoul(end + 1, NULL, 10);
            return gt_arena_printf(arena, "%.*s", (int)(end - line), line);
        }
    }
    return NULL;
}

/* With a space on either side. "" if there is no such line. */
static const char *tokens_at(gt_arena *arena, const char *path, size_t number)
{
    gt_text text;
    if (!gt_source_read(arena, path, &text, &(gt_error){0})) {
        return "";
    }
    char *line = text.bytes;
    for (; number > 1 && strchr(line, '\n'); --number) {
        line = strchr(line, '\n') + 1;
    }
    *strchrnul(line, '\n') = '\0';
    return gt_arena_printf(arena, " %s",
                           gt_source_tokens(arena, (gt_text){line, strlen(line)}).bytes);
}

/* The user's own files are meant to use the macro, so there it must be seen to be declared. */
static bool clashes(gt_arena *arena, const char *tokens, const char *macro, bool own_file)
{
    static const char *const before[] = {"int",  "unsigned", "long",     "bool", "size_t",
                                         "auto", "class",    "typename", "::",   "."};
    bool found = !own_file && strstr(tokens, gt_arena_printf(arena, " %s ", macro));
    for (size_t i = 0; i < sizeof before / sizeof *before; ++i) {
        found |= strstr(tokens, gt_arena_printf(arena, " %s %s ", before[i], macro)) != NULL;
    }
    return found;
}

void gt_explain_clash(const gt_manifest *manifest, gt_target_kind kind, gt_error *log)
{
    const gt_record *head = &manifest->description.head;
    gt_arena arena = {0};
    size_t number = 0;
    const char *path = place_of_error(&arena, log->message, &number);
    const char *tokens = path ? tokens_at(&arena, path, number) : "";
    const bool own_file =
        path && gt_includes_find(&manifest->includes[kind], gt_full_path(&arena, NULL, path));
    for (size_t i = 0; path && i < head->parameter_count; ++i) {
        const char *macro = manifest->tunables[i].macro;
        if (macro && clashes(&arena, tokens, macro, own_file)) {
            gt_error_set(
                log, log->status,
                "the parameter %s defines %s, which %s has as a name of its own. Give it "
                "another \"macro\", or include that file before the first use of any parameter\n%s",
                head->parameters[i].name, macro, basename(path), log->message);
            break;
        }
    }
    gt_arena_free(&arena);
}
