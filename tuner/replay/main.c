/* gridtune_replay: how well the search does on a space that was measured in full. */
#include "commands/arguments.h"
#include "core/choice.h"
#include "core/description.h"
#include "formats/document.h"
#include "formats/timings.h"
#include "search/replay.h"

#include <math.h>

#define OTHERS_TRIALS 200
#define MAX_SEEDS 1000

enum { TRIALS = 256, OTHERS, SEEDS };

typedef struct request {
    gt_arena arena;
    size_t trials;
    uint32_t seeds;
    gt_paths files;
    gt_paths others;
} request;

static error_t parse(int key, char *argument, struct argp_state *state)
{
    request *asked = state->input;
    switch (key) {
    case TRIALS:
        asked->trials = gt_parse_count(state, "--trials", argument, 1, UINT32_MAX);
        return 0;
    case SEEDS:
        asked->seeds = (uint32_t)gt_parse_count(state, "--seeds", argument, 1, MAX_SEEDS);
        return 0;
    case OTHERS:
        if (asked->others.count == GT_MAX_HINTS) {
            argp_error(state, "a search takes at most %d --others", GT_MAX_HINTS);
        }
        GT_APPEND(&asked->arena, asked->others.items, asked->others.count, argument);
        return 0;
    case ARGP_KEY_ARG:
        GT_APPEND(&asked->arena, asked->files.items, asked->files.count, argument);
        return 0;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "name the results to replay");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static bool read_record(gt_arena *arena, const char *path, gt_record *record, gt_error *error)
{
    gt_json json;
    if (!gt_document_open(&json, path, GT_MAX_DOCUMENT_BYTES, error)) {
        return false;
    }
    const bool foreign = gt_is_kernel_tuner_cache(&json) || gt_is_t4(&json);
    const bool ok = (foreign ? gt_timings_read : gt_record_from_json)(arena, &json, record);
    gt_json_close(&json);
    return ok && (record->case_count > 0 || GT_FAIL(error, GT_EXIT_INPUT, "%s has no case", path));
}

/* Another file's same case, or its only one, in the parameters of the case that is replayed. */
static bool read_other(gt_arena *arena, const char *path, const gt_record *like,
                       const gt_case *measured, gt_recording *recording, gt_error *error)
{
    gt_record *other = GT_NEW(arena, gt_record, 1);
    if (!read_record(arena, path, other, error)) {
        return false;
    }
    const gt_case *same = gt_record_case(other, measured->variant, measured->rung);
    if (same || other->case_count == 1) {
        other->cases[0] = same ? *same : other->cases[0];
        other->cases->variant = measured->variant;
        other->cases->size_class = measured->size_class;
        other->case_count = 1;
        gt_variant_default variant = {.name = measured->variant, .baseline = measured->baseline};
        gt_declared_class size = {.name = measured->size_class};
        (void)gt_conform(arena,
                         &(gt_description){.head = *like,
                                           .variants = &variant,
                                           .variant_count = 1,
                                           .classes = &size,
                                           .class_count = 1},
                         other);
    }
    if (other->case_count != 1 || other->cases->row_count < 2 || !gt_best_row(other->cases)) {
        return GT_FAIL(error, GT_EXIT_INPUT, "%s has no timings of %s %s with the parameters of %s",
                       path, measured->variant, measured->rung, like->path);
    }
    *recording = gt_recording_of(arena, other, other->cases);
    return true;
}

/* Prints a line, and gives the mean loss. A seed in which nothing worked loses infinitely. */
static bool replay_case(request *asked, const gt_record *record, const gt_case *measured,
                        double *loss, gt_error *error)
{
    const gt_recording recording = gt_recording_of(&asked->arena, record, measured);
    gt_recording others[GT_MAX_HINTS];
    double to_close[MAX_SEEDS];
    double tried = 0;
    if (!isfinite(recording.optimum_us)) {
        return GT_FAIL(error, GT_EXIT_INPUT, "%s: no candidate of %s %s has a time", record->path,
                       measured->variant, measured->rung);
    }
    for (size_t i = 0; i < asked->others.count; i++) {
        if (!read_other(&asked->arena, asked->others.items[i], record, measured, &others[i],
                        error)) {
            return false;
        }
    }
    *loss = 0;
    for (uint32_t seed = 0; seed < asked->seeds; seed++) {
        gt_arena arena = {0};
        gt_case seen[GT_MAX_HINTS];
        gt_hints hints = {.count = asked->others.count};
        for (size_t i = 0; i < hints.count; i++) {
            seen[i] =
                gt_replay_search(&arena, &others[i], OTHERS_TRIALS, (gt_hints){0}, MAX_SEEDS + seed)
                    .seen;
            hints.items[i] = &seen[i];
        }
        const gt_replay replay = gt_replay_search(&arena, &recording, asked->trials, hints, seed);
        *loss += replay.loss / asked->seeds;
        tried += (double)replay.seen.row_count / asked->seeds;
        to_close[seed] = replay.trials_to_close ? (double)replay.trials_to_close : INFINITY;
        gt_arena_free(&arena);
    }
    printf("%s %s %s: tried %.0f of %zu, mean loss %.2f%%, median trials to come within 5%%: %g\n",
           record->path, measured->variant, measured->rung, tried, measured->row_count, 100 * *loss,
           gt_median(to_close, asked->seeds));
    return true;
}

static bool replay_all(request *asked, gt_error *error)
{
    double total = 0;
    size_t count = 0;
    for (size_t file = 0; file < asked->files.count; file++) {
        gt_record record;
        if (!read_record(&asked->arena, asked->files.items[file], &record, error)) {
            return false;
        }
        for (size_t i = 0; i < record.case_count; i++, count++) {
            double loss = 0;
            if (!replay_case(asked, &record, &record.cases[i], &loss, error)) {
                return false;
            }
            total += loss;
        }
    }
    printf("%.6f\n", total / (double)count);
    return true;
}

int main(int argc, char **argv)
{
    static const struct argp_option options[] = {
        {"trials", TRIALS, "N", 0, "Candidates to try (default: until the search stops)", 0},
        {"others", OTHERS, "FILE", 0,
         "Another device's results, of which a search of 200 becomes a hint; may be repeated", 0},
        {"seeds", SEEDS, "N", 0, "How many searches to average (default: 9)", 0},
        {0}};
    static const struct argp argp = {
        .options = options,
        .parser = parse,
        .args_doc = "FILE...",
        .doc =
            "Replays the search on full results: gridtune's, a Kernel Tuner cache or T4. The last "
            "line is the mean loss: the best time found over the optimum, less 1."};
    request asked = {.seeds = 9};
    gt_error error;
    argp_err_exit_status = GT_EXIT_INPUT;
    argp_parse(&argp, argc, argv, 0, NULL, &asked);
    const bool ok = replay_all(&asked, &error);
    if (!ok) {
        gt_notice("%s", error.message);
    }
    gt_arena_free(&asked.arena);
    return ok ? GT_EXIT_DONE : (int)error.status;
}
