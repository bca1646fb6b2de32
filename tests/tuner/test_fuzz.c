/* A quick, seeded run of the fuzz target on damaged copies of good files. */
#include "support.h"

#include "core/file.h"
#include "fuzz_readers.h"

#include <string.h>

enum { MAX_BYTES = 1 << 14, ROUNDS = 3000 };

/* Replaces a few bytes or a whole token with something that a reader may not expect. */
static size_t mutate(dice *d, char *text, size_t size)
{
    static const char *const pieces[] = {
        "",     "0",    "-1",  "1e308", "1e-308", "9223372036854775807",
        "null", "true", "NaN", "[]",    "{}",     "\"\"",
        "\"",   "'",    "\\",  "/*",    "//",     ",",
        ":",    "[",    "}",   "_",     "\xFF",   "\n"};
    const char *piece = pieces[below(d, COUNT(pieces))];
    size_t at = below(d, size);
    size_t removed = below(d, 3);
    if (below(d, 4) > 0) {
        at += strcspn(text + at, ":,[");
        at += at < size;
        removed = strcspn(text + at, ",]}");
    }
    removed = removed < size - at ? removed : size - at;
    char rest[MAX_BYTES];
    memcpy(rest, text + at + removed, size - at - removed + 1);
    return (size_t)(stpcpy(stpcpy(text + at, piece), rest) - text);
}

static void damaged_files_are_read_or_refused_by_name(void **state)
{
    static const char *const seeds[] = {
        "defaults.json",
        "tests/tuner/sample_results.json",
        "tests/tuner/sample_cache.json",
        "tests/tuner/sample_t4.json",
        "tests/tuner/rocrand_inputs/primbench.json",
        "tests/tuner/rocrand_inputs/repetitions_with_aggregates.json"};
    dice d = {{1, 1, 1}};
    gt_arena arena = {0};
    gt_error error;
    (void)state;
    for (size_t s = 0; s < COUNT(seeds); s++) {
        gt_text seed;
        int accepted = 0;
        assert_true(gt_file_read(&arena, seeds[s], MAX_BYTES / 2, &seed, &error));
        assert_true(gt_fuzz_readers((const uint8_t *)seed.bytes, seed.size) > 0);
        for (int round = 0; round < ROUNDS; round++) {
            char text[MAX_BYTES];
            size_t size = seed.size;
            memcpy(text, seed.bytes, size + 1);
            for (size_t edits = 1 + below(&d, 3); edits > 0; edits--) {
                size = mutate(&d, text, size);
            }
            accepted +=
                gt_fuzz_readers((const uint8_t *)text, below(&d, 20) ? size : below(&d, size)) > 0;
        }
        assert_in_range(accepted, 1, ROUNDS - 1);
    }
    gt_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(damaged_files_are_read_or_refused_by_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
