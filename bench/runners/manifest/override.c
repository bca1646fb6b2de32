#include "runners/manifest/override.h"

#include <string.h>

/* A macro reaches its value through this name. So whether it is still ours shows in whether it
 * follows a change of that name, whatever kind of value it has. */
#define GIVEN "GRIDTUNE_GIVEN_"
#define MARKER "1940713"

typedef enum definition { NONE, GUARDED, UNGUARDED } definition;

static bool has_token(const char *line, size_t length, const char *spaced)
{
    return memmem(line, length, spaced, strlen(spaced)) != NULL;
}

/* A definition is guarded if a condition around it asks about the macro or about GRIDTUNE. */
static definition definition_in(gt_arena *arena, const gt_source *file, const char *macro)
{
    const char *directive = gt_arena_printf(arena, "# define %s ", macro);
    const char *spaced = gt_arena_printf(arena, " %s ", macro);
    definition found = NONE;
    int depth = 0;
    int guard_depth = 0;
    if (!strstr(file->tokens.bytes, directive)) {
        return NONE;
    }
    for (const char *line = file->tokens.bytes; *line && found != UNGUARDED;) {
        const size_t length = strcspn(line, "\n");
        const bool opens = strncmp(line, "# if", strlen("# if")) == 0;
        depth += opens;
        if (!guard_depth && (opens || strncmp(line, "# elif", strlen("# elif")) == 0) &&
            (has_token(line, length, spaced) || has_token(line, length, " GRIDTUNE "))) {
            guard_depth = depth;
        } else if (strncmp(line, "# endif", strlen("# endif")) == 0) {
            guard_depth = guard_depth == depth-- ? 0 : guard_depth;
        } else if (strncmp(line, directive, strlen(directive)) == 0) {
            found = guard_depth ? GUARDED : UNGUARDED;
        }
        line += length + (line[length] == '\n');
    }
    return found;
}

const char *gt_watched_definition(gt_arena *arena, const char *macro, const char *value)
{
    return gt_arena_printf(arena, "#define " GIVEN "%s %s\n#define %s " GIVEN "%s\n", macro, value,
                           macro, macro);
}

const char *gt_override_check(gt_arena *arena, const gt_includes *includes, const char *macro,
                              const char *value)
{
    char *culprit = gt_arena_copy(arena, "a file that the source includes");
    definition worst = NONE;
    for (size_t i = 0; i < includes->count; ++i) {
        const definition found = definition_in(arena, includes->files[i], macro);
        if (found > worst) {
            worst = found;
            culprit = gt_arena_copy(arena, basename(includes->files[i]->path));
        }
    }
    gt_make_quotable(culprit);
    const char *complaint =
        gt_arena_printf(arena,
                        "#error \"%s defines %s, in place of the value that the manifest gives "
                        "it; put that definition under #ifndef %s\"\n",
                        culprit, macro, macro);
    /* A source that undefines it at its end leaves only its text to go by. */
    return gt_arena_printf(arena,
                           "#undef " GIVEN "%s\n#define " GIVEN "%s " MARKER "\n"
                           "#ifndef %s\n%s#elif %s == " MARKER "\n#else\n%s#endif\n"
                           "#undef " GIVEN "%s\n#define " GIVEN "%s %s\n",
                           macro, macro, macro, worst == UNGUARDED ? complaint : "", macro,
                           complaint, macro, macro, value);
}
