#include "runners/manifest/preamble.h"
#include "core/source_text.h"

#include <string.h>

typedef struct inquiry {
    gt_arena arena;
    const gt_includes *includes;
    gt_paths names; /* that a candidate defines, each between spaces */
    bool *seen;     /* by file */
} inquiry;

bool gt_is_cxx_file(const char *path)
{
    static const char *const suffixes[] = {".cc", ".cpp", ".cxx", ".hh", ".hpp"};
    const char *suffix = strrchr(path, '.');
    return suffix &&
           gt_paths_contain((gt_paths){(const char **)suffixes, sizeof suffixes / sizeof *suffixes},
                            suffix);
}

/* False if the name may be a setting of the toolchain's own headers. */
static bool add_name(inquiry *self, const char *name)
{
    static const char *const prefixes[] = {"_",        "NDEBUG",  "CCCL_", "CUB_",
                                           "CUDA_",    "CURAND_", "HIP",   "LIBCUDACXX_",
                                           "ROCPRIM_", "THRUST_"};
    GT_APPEND(&self->arena, self->names.items, self->names.count,
              gt_arena_printf(&self->arena, " %s ", name));
    bool own = true;
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; ++i) {
        own &= strncmp(name, prefixes[i], strlen(prefixes[i])) != 0;
    }
    return own;
}

static bool add_names(inquiry *self, const gt_manifest *manifest)
{
    const gt_record *head = &manifest->description.head;
    bool own = add_name(self, "##"); /* which could make any of the others */
    for (size_t i = 0; i < manifest->setting_count; ++i) {
        own &= add_name(self, manifest->setting_names[i]);
    }
    for (size_t i = 0; i < head->parameter_count; ++i) {
        const gt_parameter *parameter = &head->parameters[i];
        own &= !manifest->tunables[i].macro || add_name(self, manifest->tunables[i].macro);
        for (size_t word = 0; !parameter->literals && word < parameter->word_count; ++word) {
            (void)add_name(self, gt_macro_name(&self->arena, head->kernel, parameter->name,
                                               parameter->words[word]));
        }
    }
    return own;
}

static bool depends(inquiry *self, const char *tokens);

/* Every file of the same name counts, whatever its folder. */
static bool included_depends(inquiry *self, const char *name)
{
    if (gt_is_vendor_library(name) || strncmp(name, "hip/", 4) == 0 ||
        strncmp(name, "sys/", 4) == 0) {
        return false;
    }
    bool known = *name && !strchr(name, '/'); /* as the standard headers are */
    for (size_t i = 0; *name && i < self->includes->count; ++i) {
        const gt_source *file = self->includes->files[i];
        if (strcmp(basename(file->path), basename(name)) != 0) {
            continue;
        }
        known = true;
        if (!self->seen[i]) {
            self->seen[i] = true;
            if (depends(self, gt_arena_printf(&self->arena, " %s", file->tokens.bytes))) {
                return true;
            }
        }
    }
    return !known;
}

/* The tokens follow a space. */
static bool depends(inquiry *self, const char *tokens)
{
    for (size_t i = 0; i < self->names.count; ++i) {
        const char *name = self->names.items[i];
        if (strstr(tokens, name) ||
            strstr(tokens, gt_arena_printf(&self->arena, "\n%s", name + 1))) {
            return true;
        }
    }
    for (const char *line = tokens; line; line = strchr(line + 1, '\n')) {
        const char *name = gt_included_name(&self->arena, line + 1);
        if (name && included_depends(self, name)) {
            return true;
        }
    }
    return false;
}

static size_t measure(inquiry *self, const char *text)
{
    size_t length = 0;
    int depth = 0; /* of conditions */
    bool includes = false;
    for (const char *line = text, *next = NULL; *line; line = next) {
        next = gt_source_next_line(line);
        char *copy = gt_arena_printf(&self->arena, "%.*s", (int)(next - line), line);
        const char *tokens = gt_source_tokens(&self->arena, (gt_text){copy, strlen(copy)}).bytes;
        if (next[-1] != '\n' || strncmp(tokens, "# line ", strlen("# line ")) == 0 ||
            (*tokens &&
             (*tokens != '#' || depends(self, gt_arena_printf(&self->arena, " %s", tokens))))) {
            break;
        }
        depth += (strncmp(tokens, "# if", 4) == 0) - (strncmp(tokens, "# endif", 7) == 0);
        includes |= gt_included_name(&self->arena, tokens) != NULL;
        if (includes && depth == 0) {
            length = (size_t)(next - text);
            includes = false;
        }
    }
    return length;
}

size_t gt_preamble_length(gt_arena *arena, const gt_manifest *manifest, const gt_entry *entry,
                          gt_target_kind kind)
{
    const char *path = entry->sources[kind];
    const gt_includes *includes = &manifest->includes[kind];
    const gt_source *source =
        path ? gt_includes_find(includes, gt_full_path(arena, NULL, path)) : NULL;
    if (!source || (kind == GT_FOR_HOST && !gt_is_cxx_file(path))) {
        return 0;
    }
    inquiry self = {.includes = includes};
    self.seen = GT_NEW(&self.arena, bool, includes->count);
    const size_t length = add_names(&self, manifest) ? measure(&self, source->text.bytes) : 0;
    gt_arena_free(&self.arena);
    return length;
}
