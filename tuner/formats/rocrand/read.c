#include "formats/rocrand/import.h"

#include "formats/timings.h"

#include <gridtune/gridtune.h>

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct reader {
    gt_arena *arena;
    const gt_json *json;
    const json_t *context;
    gt_rocrand_run *run;
} reader;

typedef enum verdict { ROW_TAKEN, ROW_SPREAD, ROW_FOREIGN, ROW_BAD } verdict;

/* rocPRIM's caches name an algorithm too, but have other parameters. */
static bool is_rocrand_cache(const gt_json *json)
{
    const json_t *parameters = json_object_get(json->root, "tune_params");
    return gt_is_kernel_tuner_cache(json) && json_object_get(json->root, "algo_name") &&
           json_object_size(parameters) == 2 && json_object_get(parameters, "block_size_x") &&
           json_object_get(parameters, "grid_size");
}

bool gt_is_rocrand_output(const gt_json *json)
{
    return json_object_get(json->root, "benchmarks") ||
           json_object_get(json->root, "specializations") || is_rocrand_cache(json);
}

/* Google Benchmark writes the numbers of its context as strings. Anything absurd reads as 0. */
static double amount_of(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    const double amount =
        json_is_string(value) ? strtod(json_string_value(value), NULL) : json_number_value(value);
    return amount > 0 && amount < 1e18 ? amount : 0;
}

static const char *amd_arch_in(gt_arena *arena, const char *text)
{
    for (const char *at = text; (at = strcasestr(at, "gfx")); at++) {
        const int digits = (int)strspn(at + 3, "0123456789abcdefABCDEF");
        if (digits > 0) {
            char *arch = gt_arena_printf(arena, "%.*s", 3 + digits, at);
            for (char *c = arch; *c; c++) {
                *c = (char)tolower((unsigned char)*c);
            }
            return gt_is_name(arch) ? arch : NULL;
        }
    }
    return NULL;
}

/* It becomes a C++ enumerator, so primbench's "9.0" for CUDA is spelled sm_90. */
static const char *stated_arch(gt_arena *arena, const char *text)
{
    const char *arch = amd_arch_in(arena, text);
    const char *dot = strchr(text, '.');
    if (arch) {
        return arch;
    }
    arch = isdigit((unsigned char)*text) && dot
               ? gt_arena_printf(arena, "sm_%.*s%s", (int)(dot - text), text, dot + 1)
               : gt_arena_copy(arena, text);
    return gt_is_name(arch) && strcmp(arch, "unknown") != 0 ? arch : NULL;
}

static bool find_arch(const reader *r, const char *text, const char *fallback_arch)
{
    const char *path = r->json->path;
    const char *stated = stated_arch(r->arena, text);
    const char *named = amd_arch_in(r->arena, basename(path));
    r->run->arch = stated ? stated : (named ? named : fallback_arch);
    if (stated && named && strcmp(stated, named) != 0) {
        gt_notice("%s: its name says %s but its context says %s; using %s", path, named, stated,
                  stated);
    }
    return r->run->arch ||
           GT_FAIL(r->json->error, GT_EXIT_INPUT,
                   "%s: no architecture in the context or the file name; name it with --arch",
                   path);
}

static bool read_run(const reader *r, bool primbench, const char *fallback_arch)
{
    const json_t *general = json_object_get(r->context, "general");
    const json_t *gpu = json_object_get(general, "gpu");
    const json_t *settings = json_object_get(r->context, "settings");
    *r->run = (gt_rocrand_run){
        .path = gt_arena_copy(r->arena, r->json->path),
        .compute_units =
            (uint32_t)fmin(amount_of(r->context, "hdp_multi_processor_count"), UINT32_MAX),
        .model = gt_arena_copy(r->arena, primbench ? gt_text_at(gpu, "name")
                                                   : gt_text_at(r->context, "hdp_name")),
        .date = gt_arena_copy(r->arena, gt_text_at(primbench ? general : r->context, "date")),
        .bytes =
            (uint64_t)(primbench ? amount_of(settings, "size") : amount_of(r->context, "bytes")),
        /* The clock is in kHz, the bus in bits, and data moves on both edges. */
        .peak_bytes_per_second = amount_of(r->context, "hdp_memory_clock_rate") * 1e3 * 2 *
                                 amount_of(r->context, "hdp_memory_bus_width") / 8};
    if (json_is_true(json_object_get(settings, "dry"))) {
        return GT_JSON_FAIL(r->json, settings, "dry", "a dry run measures nothing");
    }
    if (!find_arch(
            r, primbench ? gt_text_at(gpu, "arch") : gt_text_at(r->context, "hdp_gcn_arch_name"),
            fallback_arch)) {
        return false;
    }
    if (strncmp(r->run->arch, "gfx", 3) == 0) {
        r->run->peak_bytes_per_second = 0; /* HIP's clock is the memory controller's */
    }
    return true;
}

/* Both forms get our names, so that their rows pool. Each lambda is a case of its own. */
static const char *variant_name(gt_arena *arena, const char *distribution, const char *type,
                                double lambda)
{
    char *name =
        gt_arena_printf(arena, "%s_%s", distribution, strcmp(type, "half") == 0 ? "f16" : type);
    if (strcmp(distribution, "poisson") == 0 && lambda > 0) {
        name = gt_arena_printf(arena, "%s_lambda%g", name, lambda);
        for (char *c = name; (c = strpbrk(c, ".+-"));) {
            *c = '_';
        }
    }
    return name;
}

/* Moves past "<word>_". */
static bool skip_word(const char **text, const char *word)
{
    const size_t length = strlen(word);
    const bool found = strncmp(*text, word, length) == 0 && (*text)[length] == '_';
    *text += found ? length + 1 : 0;
    return found;
}

/* Moves past "<prefix><digits>". */
static bool skip_number(const char **text, const char *prefix, int64_t *number)
{
    const size_t length = strlen(prefix);
    char *end = NULL;
    if (strncmp(*text, prefix, length) != 0 || !isdigit((unsigned char)(*text)[length])) {
        return false;
    }
    *number = strtoll(*text + length, &end, 10);
    *text = end;
    return true;
}

/* "<distribution>_<type>_t<threads>_b<blocks>", and then anything. */
static bool parse_after_generator(const reader *r, const char *text, gt_rocrand_row *row)
{
    static const char *const distributions[] = {"uniform", "normal", "log_normal", "poisson"};
    static const char *const types[][3] = {{"char", "i8", "u8"},    {"short", "i16", "u16"},
                                           {"int", "i32", "u32"},   {"long_long", "i64", "u64"},
                                           {"half", "f16", "f16"},  {"float", "f32", "f32"},
                                           {"double", "f64", "f64"}};
    size_t distribution = 0;
    size_t type = 0;
    while (!skip_word(&text, distributions[distribution])) {
        if (++distribution == COUNT(distributions)) {
            return false;
        }
    }
    const bool is_unsigned = skip_word(&text, "unsigned");
    while (!skip_word(&text, types[type][0])) {
        if (++type == COUNT(types)) {
            return false;
        }
    }
    if (!skip_number(&text, "t", &row->threads) || !skip_number(&text, "_b", &row->blocks)) {
        return false;
    }
    row->variant = variant_name(r->arena, distributions[distribution], types[type][1 + is_unsigned],
                                amount_of(r->context, "lambda"));
    return true;
}

static verdict read_google_row(const reader *r, const json_t *object, gt_rocrand_row *row)
{
    const char *name = gt_text_at(object, "name");
    const char *end = strchr(name, '_');
    while (end && !parse_after_generator(r, end + 1, row)) {
        end = strchr(end + 1, '_');
    }
    if (!end) {
        return ROW_FOREIGN;
    }
    row->generator = gt_arena_printf(r->arena, "%.*s", (int)(end - name), name);
    if (strcmp(gt_text_at(object, "run_type"), "aggregate") != 0) {
        return ROW_TAKEN;
    }
    const char *aggregate = gt_text_at(object, "aggregate_name");
    row->kind = strcmp(aggregate, "median") == 0 ? GT_ROCRAND_MEDIAN : GT_ROCRAND_MEAN;
    return row->kind == GT_ROCRAND_MEDIAN || strcmp(aggregate, "mean") == 0 ? ROW_TAKEN
                                                                            : ROW_SPREAD;
}

static verdict read_primbench_row(const reader *r, const json_t *object, gt_rocrand_row *row)
{
    const json_t *meta = json_object_get(object, "meta");
    const json_t *config = json_object_get(meta, "cfg");
    const char *engine = NULL;
    const char *distribution = NULL;
    const char *type = NULL;
    if (!json_is_object(config)) {
        return ROW_FOREIGN;
    }
    if (!(gt_json_string(r->json, meta, "engine", &engine) &&
          gt_json_string(r->json, meta, "distribution", &distribution) &&
          gt_json_string(r->json, meta, "type", &type) &&
          gt_json_integer(r->json, config, "threads", INT64_MIN, INT64_MAX, &row->threads) &&
          gt_json_integer(r->json, config, "blocks", INT64_MIN, INT64_MAX, &row->blocks))) {
        return ROW_BAD;
    }
    row->generator = gt_arena_copy(r->arena, engine);
    row->variant = variant_name(r->arena, distribution, type, amount_of(meta, "poisson_lambda"));
    row->noise = amount_of(object, "noise_percent") / 100;
    return ROW_TAKEN;
}

static bool can_launch(const gt_rocrand_row *row)
{
    return row->threads >= 1 && row->threads <= GT_MAX_BLOCK_SIZE && row->blocks >= 1 &&
           row->blocks <= GT_MAX_GRID_SIZE;
}

static bool finish_row(const reader *r, const json_t *object, gt_rocrand_row *row)
{
    const json_t *throughput = json_object_get(object, "bytes_per_second");
    if (!gt_is_name(row->generator) || !gt_is_name(row->variant)) {
        return GT_JSON_FAIL(r->json, object, NULL, "\"%.80s %.80s\" is not a generator and a case",
                            row->generator, row->variant);
    }
    if (!can_launch(row)) {
        row->bytes_per_second = 0;
        return true;
    }
    if (throughput && !json_is_null(throughput) &&
        !gt_json_member(r->json, object, "bytes_per_second", JSON_REAL)) {
        return false;
    }
    if (!json_is_true(json_object_get(object, "error_occurred"))) {
        row->bytes_per_second = amount_of(object, "bytes_per_second");
    }
    return true;
}

/* Its times are already averaged over the distributions, so it is one case. */
static bool read_cache(const reader *r, const char *fallback_arch, gt_rocrand_rows *rows)
{
    gt_record record;
    if (!gt_timings_read(r->arena, r->json, &record)) {
        return false;
    }
    if (!gt_is_name(record.kernel) || record.parameters[0].word_count ||
        record.parameters[1].word_count) {
        return GT_JSON_FAIL(r->json, r->json->root, NULL,
                            "expected a generator's name, and integers for its parameters");
    }
    const size_t blocks = strcmp(record.parameters[1].name, "grid_size") == 0;
    *r->run = (gt_rocrand_run){.path = record.path,
                               .model = record.model,
                               .date = record.date ? record.date : "",
                               .in_calls = true};
    for (size_t i = 0; i < record.cases->row_count; i++) {
        const gt_row *timed = &record.cases->rows[i];
        gt_rocrand_row row = {.run = r->run,
                              .generator = record.kernel,
                              .variant = "all",
                              .threads = timed->point.values[!blocks],
                              .blocks = timed->point.values[blocks]};
        if (gt_row_usable(timed) && can_launch(&row)) {
            row.bytes_per_second = 1e6 / timed->timing.median_us;
            row.noise = timed->timing.spread_us / timed->timing.median_us;
        }
        GT_APPEND(r->arena, rows->items, rows->count, row);
    }
    return find_arch(r, record.arch, fallback_arch);
}

bool gt_rocrand_read(gt_arena *arena, const gt_json *json, const char *arch, gt_rocrand_rows *rows)
{
    const bool primbench = json_object_get(json->root, "specializations") != NULL;
    const reader r = {arena, json, json_object_get(json->root, "context"),
                      GT_NEW(arena, gt_rocrand_run, 1)};
    if (is_rocrand_cache(json)) {
        return read_cache(&r, arch, rows);
    }
    const json_t *list =
        gt_json_member(json, json->root, primbench ? "specializations" : "benchmarks", JSON_ARRAY);
    size_t foreign = 0;
    bool usable = false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *object = json_array_get(list, i);
        gt_rocrand_row row = {.run = r.run};
        const verdict found = (primbench ? read_primbench_row : read_google_row)(&r, object, &row);
        if (found == ROW_BAD || (found == ROW_TAKEN && !finish_row(&r, object, &row))) {
            return false;
        }
        if (found == ROW_TAKEN) {
            GT_APPEND(arena, rows->items, rows->count, row);
        }
        usable |= row.bytes_per_second > 0;
        foreign += found == ROW_FOREIGN;
    }
    if (!list) {
        return false;
    }
    if (foreign == json_array_size(list)) {
        return GT_FAIL(json->error, GT_EXIT_INPUT, "%s: %s", json->path,
                       primbench ? "no row has meta.cfg: not a tuning run"
                                 : "no row is a tuning benchmark, named "
                                   "<generator>_<distribution>_<type>_t<threads>_b<blocks>");
    }
    if (!usable) {
        return GT_FAIL(json->error, GT_EXIT_INPUT,
                       "%s: no usable measurement: every row reports an error or no throughput",
                       json->path);
    }
    if (foreign) {
        gt_notice("%s: passing over %zu rows that are not tuning benchmarks", json->path, foreign);
    }
    return read_run(&r, primbench, arch);
}
