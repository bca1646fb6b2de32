#include "formats/document.h"

#include "core/json_relaxed.h"
#include "formats/timings.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define CHUNK_BYTES (1 << 16)

/* zlib passes a file that is not gzipped through, and gives what there is of one that ends early.
 */
static bool unpack(const char *path, size_t limit_bytes, FILE *to, gt_error *error)
{
    gzFile file = gzopen(path, "rbe");
    if (!file) {
        return GT_FAIL(error, GT_EXIT_INPUT, "%s: cannot read it: %s", path, strerror(errno));
    }
    char chunk[CHUNK_BYTES];
    size_t total = 0;
    int got = 0;
    while (total <= limit_bytes && (got = gzread(file, chunk, sizeof chunk)) > 0) {
        total += fwrite(chunk, 1, (size_t)got, to);
    }
    const bool ok =
        (got >= 0 || GT_FAIL(error, GT_EXIT_INPUT, "%s", gzerror(file, &got))) &&
        (total <= limit_bytes ||
         GT_FAIL(error, GT_EXIT_INPUT, "%s: the file is too large: the limit is %zu MiB", path,
                 limit_bytes >> 20));
    (void)gzclose(file);
    return ok;
}

/* Both formats keep their entries in a container at the top level. This cuts strict JSON after the
 * last whole entry or container, and closes what is open there. Its size is 0 if there is none. */
static gt_text close_early(gt_arena *arena, gt_text text)
{
    const char *closers = "";
    const char *inner = "";
    size_t end = 0;
    size_t depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < text.size; i++) {
        const char c = text.bytes[i];
        if (quoted || c == '"') {
            quoted ^= c == '"';
            i += c == '\\';
        } else if ((c == '{' || c == '[') && ++depth == 2) {
            closers = inner = c == '{' ? "}}" : "]}";
            end = i + 1;
        } else if ((c == '}' || c == ']') && depth > 1 && --depth <= 2) {
            closers = depth == 2 ? inner : "}";
            end = i + 1;
        }
    }
    char *closed = gt_arena_printf(arena, "%.*s%s", (int)end, text.bytes, closers);
    return (gt_text){closed, strlen(closed)};
}

bool gt_document_parse(gt_json *json, const char *path, gt_text text, gt_error *error)
{
    if (gt_json_parse(json, path, text, error)) {
        return true;
    }
    gt_arena arena = {0};
    gt_error unmended;
    const gt_strict_json strict = gt_json_make_strict(&arena, text);
    bool mended =
        strict.unclosed && gt_json_parse(json, path, close_early(&arena, strict.text), &unmended);
    gt_arena_free(&arena);
    json->error = error;
    if (mended && !gt_is_kernel_tuner_cache(json) && !gt_is_t4(json)) {
        gt_json_close(json);
        mended = false;
    }
    if (mended) {
        gt_notice("%s ends early, as after a killed run; its whole entries are read", path);
    }
    return mended;
}

bool gt_document_open(gt_json *json, const char *path, size_t limit_bytes, gt_error *error)
{
    gt_text text = {0};
    FILE *memory = open_memstream(&text.bytes, &text.size);
    const bool unpacked = memory && unpack(path, limit_bytes, memory, error);
    const bool held = (memory && !(ferror(memory) | fclose(memory))) ||
                      GT_FAIL(error, GT_EXIT_SYSTEM, "%s: out of memory", path);
    const bool ok = unpacked && held && gt_document_parse(json, path, text, error);
    free(text.bytes);
    return ok;
}
