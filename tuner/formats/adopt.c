#include "formats/adopt.h"

#include "core/choice.h"
#include "core/lock.h"
#include "formats/timings.h"
#include "harness/options.h"
#include "runners/library/describe.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Results files keep five digits. */
#define SAME_TIME 1e-4

static bool name_device(gt_arena *arena, const gt_adoption *asked, gt_record *record,
                        gt_error *error)
{
    const char *stated =
        gt_arena_printf(arena, "%.*s", (int)strcspn(record->arch, ":"), record->arch);
    record->arch = asked->arch ? asked->arch : stated;
    record->model = asked->model ? asked->model : record->model;
    if (!gt_is_arch(record->arch)) {
        return GT_FAIL(error, GT_EXIT_INPUT,
                       "%s: it names no architecture; give one, as in --arch sm_80", record->path);
    }
    if (*stated && strcmp(stated, record->arch) != 0) {
        gt_notice("warning: %s says that it is for %s, and is imported as %s", record->path, stated,
                  record->arch);
    }
    if (!*record->model) {
        gt_notice("%s names no device; --model tells it from others of %s", record->path,
                  record->arch);
    }
    record->backend = strncmp(record->arch, "sm_", 3) == 0   ? "cuda"
                      : strncmp(record->arch, "gfx", 3) == 0 ? "hip"
                                                             : "host";
    return true;
}

static bool name_kernel(gt_arena *arena, const gt_adoption *asked, gt_record *record,
                        gt_error *error)
{
    const char *file = basename(record->path);
    const char *stated = *record->kernel
                             ? record->kernel
                             : gt_arena_printf(arena, "%.*s", (int)strcspn(file, "-."), file);
    gt_descriptions built_in = {0};
    record->kernel = asked->manifest ? asked->manifest->head.kernel
                     : asked->kernel ? asked->kernel
                                     : gt_name_from(arena, stated);
    if (!gt_describe_library(arena, NULL, (gt_sizes){0}, &built_in, error)) {
        return false;
    }
    return (gt_is_name(record->kernel) && !isdigit((unsigned char)*record->kernel) &&
            !gt_description_named(built_in, record->kernel)) ||
           GT_FAIL(error, GT_EXIT_INPUT,
                   "%s: '%s' is no C identifier, or is one of gridtune's own kernels; give another "
                   "--name",
                   record->path, record->kernel);
}

/* A manifest with one variant, or one size, can only mean that one. */
static bool name_case(gt_arena *arena, const gt_adoption *asked, gt_case *measured, gt_error *error)
{
    const gt_description *manifest = asked->manifest;
    gt_names variants = {0};
    gt_names classes = {0};
    for (size_t i = 0; manifest && i < manifest->variant_count; i++) {
        GT_APPEND(arena, variants.items, variants.count, manifest->variants[i].name);
    }
    for (size_t i = 0; manifest && i < manifest->class_count; i++) {
        GT_APPEND(arena, classes.items, classes.count, manifest->classes[i].name);
    }
    measured->variant = asked->variant        ? asked->variant
                        : variants.count == 1 ? variants.items[0]
                                              : measured->variant;
    measured->size_class = asked->size_class    ? asked->size_class
                           : classes.count == 1 ? classes.items[0]
                                                : measured->size_class;
    measured->rung = measured->size_class;
    return !manifest || (gt_check_names(arena, "--variant", (gt_names){&measured->variant, 1},
                                        variants, error) &&
                         gt_check_names(arena, "--size-class", (gt_names){&measured->size_class, 1},
                                        classes, error));
}

/* By parameter, as words. The option's come before the manifest's. */
static bool gather_defaults(gt_arena *arena, const gt_adoption *asked, const gt_record *record,
                            json_t *defaults, gt_error *error)
{
    gt_names parameters = {0};
    gt_names settings = {0};
    for (size_t i = 0; i < record->parameter_count; i++) {
        GT_APPEND(arena, parameters.items, parameters.count, record->parameters[i].name);
    }
    if (asked->manifest) {
        const gt_variant_default *variant =
            gt_variant_named(asked->manifest, record->cases->variant);
        json_object_update_new(defaults, gt_point_json(&asked->manifest->head, &variant->baseline));
    }
    if (asked->defaults) {
        gt_names_split(arena, &settings, asked->defaults);
    }
    for (size_t i = 0; i < settings.count; i++) {
        char *value = gt_arena_copy(arena, settings.items[i]);
        const char *name = strsep(&value, "=");
        if (!gt_check_names(arena, "parameter", (gt_names){&name, 1}, parameters, error)) {
            return false;
        }
        json_object_set_new(defaults, name, gt_json_text(value));
    }
    return true;
}

static bool is_constant(const gt_case *measured, size_t parameter)
{
    size_t i = 0;
    while (i < measured->row_count &&
           measured->rows[i].point.values[parameter] == measured->baseline.values[parameter]) {
        i++;
    }
    return i == measured->row_count;
}

static bool set_default(gt_arena *arena, const gt_adoption *asked, gt_record *record,
                        gt_error *error)
{
    gt_case *measured = record->cases;
    json_auto_t *defaults = json_object();
    if (!gather_defaults(arena, asked, record, defaults, error)) {
        return false;
    }
    measured->no_default = json_object_size(defaults) == 0;
    for (size_t i = 0; !measured->no_default && i < record->parameter_count; i++) {
        const gt_parameter *parameter = &record->parameters[i];
        const json_t *value = json_object_get(defaults, parameter->name);
        if (!value && !is_constant(measured, i)) {
            return GT_FAIL(error, GT_EXIT_INPUT, "%s: %s has no default; add it to --default",
                           record->path, parameter->name);
        }
        if (value && !gt_option_value(arena, "--default", parameter, gt_word_of(arena, value),
                                      &measured->baseline.values[i], error)) {
            return false;
        }
    }
    return true;
}

/* Rewrites a point of `from` in the parameters of `to`, whose words grow as needed. */
static bool restate(gt_arena *arena, const gt_record *from, gt_record *to, gt_point *point)
{
    const gt_point old = *point;
    bool fits = from->parameter_count == to->parameter_count;
    for (size_t i = 0; fits && i < to->parameter_count; i++) {
        gt_parameter *parameter = &to->parameters[i];
        size_t at = 0;
        while (at + 1 < from->parameter_count &&
               strcmp(from->parameters[at].name, parameter->name) != 0) {
            at++;
        }
        const gt_parameter *source = &from->parameters[at];
        fits = strcmp(source->name, parameter->name) == 0 &&
               !source->word_count == !parameter->word_count;
        point->values[i] = old.values[at];
        if (fits && source->word_count) {
            const char *word = source->words[old.values[at]];
            if (gt_word_index(parameter, word) < 0) {
                GT_APPEND(arena, parameter->words, parameter->word_count, word);
            }
            point->values[i] = gt_word_index(parameter, word);
        }
    }
    return fits;
}

static bool agree(const gt_row *a, const gt_row *b)
{
    return a->outcome == b->outcome &&
           fabs(a->timing.median_us - b->timing.median_us) <= SAME_TIME * a->timing.median_us;
}

/* A resumed run's file adds to the rows of its earlier part. False if they contradict it. */
static bool join_rows(gt_arena *arena, const gt_case *old, gt_case *new)
{
    gt_case joined = *new;
    bool same = old->size == new->size || !old->size || !new->size;
    joined.rows = memcpy(GT_NEW(arena, gt_row, old->row_count + new->row_count), new->rows,
                         new->row_count * sizeof(gt_row));
    for (const gt_row *row = old->rows; row < old->rows + old->row_count; row++) {
        const gt_row *twin = gt_case_row(new, &row->point);
        same &= !twin || agree(row, twin);
        if (!twin) {
            joined.rows[joined.row_count++] = *row;
        }
    }
    joined.size = new->size ? new->size : old->size;
    if (new->no_default && !old->no_default) {
        joined.baseline = old->baseline;
        joined.no_default = false;
    }
    gt_case_sort(&joined);
    *new = joined;
    return same;
}

static bool join_earlier(gt_arena *arena, const gt_adoption *asked, const char *path,
                         gt_record *record, gt_error *error)
{
    gt_record old;
    if (!gt_record_read(arena, path, &old, error)) {
        return false;
    }
    if (!old.imported || gt_device_compare(&old, record) != 0) {
        return GT_FAIL(error, GT_EXIT_INPUT, "%s holds other results; move it, or give --model",
                       path);
    }
    record->cases =
        memcpy(GT_NEW(arena, gt_case, old.case_count + 1), record->cases, sizeof(gt_case));
    gt_case *new = record->cases;
    for (gt_case *earlier = old.cases; earlier < old.cases + old.case_count; earlier++) {
        const bool same_case = gt_cases_overlap(earlier, new);
        if (same_case && asked->replace) {
            continue;
        }
        bool fits = restate(arena, &old, record, &earlier->baseline);
        for (size_t i = 0; fits && i < earlier->row_count; i++) {
            fits = restate(arena, &old, record, &earlier->rows[i].point);
        }
        if (!fits) {
            return GT_FAIL(error, GT_EXIT_INPUT,
                           "%s has other parameters than %s; give another --name", record->path,
                           path);
        }
        if (!same_case) {
            earlier->date = gt_case_date(&old, earlier);
            record->cases[record->case_count++] = *earlier;
        } else if (!join_rows(arena, earlier, new)) {
            return GT_FAIL(error, GT_EXIT_INPUT,
                           "%s: %s has other timings of %s %s; tell them apart with --model, "
                           "--variant or --size-class, or give --replace",
                           record->path, path, new->variant, new->size_class);
        }
    }
    return true;
}

/* So that the order of imports does not show in the header. */
static int by_name(const void *left, const void *right)
{
    const gt_case *a = left;
    const gt_case *b = right;
    const int order = strcmp(a->variant, b->variant);
    return order ? order : strverscmp(a->rung, b->rung);
}

static void report(gt_arena *arena, const gt_record *record, const gt_case *added, const char *path)
{
    size_t failed = 0;
    for (size_t i = 0; i < added->row_count; i++) {
        failed += !gt_row_usable(&added->rows[i]);
    }
    gt_notice("wrote %s: %s %s has %zu candidates, of which %zu failed; gridtune did not check "
              "their outputs",
              path, added->variant, added->size_class, added->row_count, failed);
    if (added->no_default) {
        gt_notice("there is no default, so each device's best is taken; --default or --manifest "
                  "gives one");
    } else if (!gt_case_row(added, &added->baseline)) {
        gt_notice("warning: the default, %s, was not measured, so nothing can be shown to beat it",
                  gt_point_text(arena, record, &added->baseline));
    }
}

/* Other tuners paste a value into the source, so the header must give that, and not its number. */
static void spell_out_words(gt_record *record)
{
    for (size_t i = 0; i < record->parameter_count; i++) {
        gt_parameter *parameter = &record->parameters[i];
        bool plain = parameter->word_count > 0;
        for (size_t w = 0; w < parameter->word_count; w++) {
            plain &= gt_is_plain_code(parameter->words[w]);
        }
        parameter->literals = plain ? parameter->words : NULL;
    }
}

static bool save(gt_arena *arena, const gt_adoption *asked, gt_record *record, gt_error *error)
{
    const char *path = gt_record_path(arena, asked->folder, record);
    if (access(path, F_OK) == 0 && !join_earlier(arena, asked, path, record, error)) {
        return false;
    }
    const gt_case added = *record->cases;
    spell_out_words(record);
    qsort(record->cases, record->case_count, sizeof(gt_case), by_name);
    if (!gt_record_write(record, path, error)) {
        return false;
    }
    report(arena, record, &added, path);
    return true;
}

bool gt_adopt(gt_arena *arena, const gt_adoption *asked, gt_record *record, gt_error *error)
{
    struct stat file = {0};
    gt_lock lock;
    if (!record->date) {
        (void)stat(record->path, &file);
        record->date = gt_date_text(arena, file.st_mtime);
    }
    if (!name_kernel(arena, asked, record, error) || !name_device(arena, asked, record, error) ||
        !name_case(arena, asked, record->cases, error) ||
        !set_default(arena, asked, record, error) || !gt_make_folders(asked->folder, error) ||
        !gt_lock_folder(arena, asked->folder, &lock, error)) {
        return false;
    }
    const bool saved = save(arena, asked, record, error);
    gt_unlock_folder(&lock);
    return saved;
}
