#include "harness/sanitize.h"
#include "core/process.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ORDER "GRIDTUNE_SANITIZED_CALL" /* "KERNEL DEVICE PROBLEM VALUE..." */
#define FOUND_FAULT 86                  /* an exit status */
#define MAX_COMMAND_BYTES ((size_t)1 << 24)
#define MAX_REPORT_BYTES 3000

/* ---- In the sanitized process ---- */

static bool call_once(gt_runner *runner, char *order, gt_verdict *verdict, gt_error *error)
{
    static gt_device device;
    static gt_arena arena;
    const gt_runner_ops *ops = runner->ops;
    const int index = (int)strtol(order, &order, 10);
    const size_t problem = strtoull(order, &order, 10);
    gt_plan plan = {.record = runner->description->head};
    gt_point point;
    const char *log = "";
    for (size_t i = 0; i < GT_MAX_PARAMETERS; ++i) {
        point.values[i] = strtoll(order, &order, 10);
    }
    if (!gt_device_find(index, &device, error) ||
        !ops->plan(runner, &device.info, &arena, &plan, error)) {
        return false;
    }
    gt_build state = GT_BUILD_READY;
    while (ops->build && (state = ops->build(runner, problem, &point, &log)) == GT_BUILD_PENDING) {
        ops->await_build(runner);
    }
    if (state == GT_BUILD_FAILED) {
        return GT_FAIL(error, GT_EXIT_SYSTEM, "%s", log);
    }
    device.sanitized = true;
    const bool called =
        gt_device_open(&device, error) && ops->prepare(runner, &device, problem, error) &&
        (ops->select(runner, &point, verdict) ||
         GT_FAIL(error, GT_EXIT_SYSTEM, "%s", verdict->detail)) &&
        gt_succeeded(ops->reset(runner, GT_SETUP_USUAL), "fill the buffers", error) &&
        gt_succeeded(ops->launch(runner), "launch it", error);
    if (called) {
        (void)gt_launched(device.backend->wait_device(), verdict);
    }
    return called;
}

void gt_serve_sanitizer(gt_descriptions kernels)
{
    const char *given = getenv(ORDER);
    if (!given) {
        return;
    }
    static gt_arena arena;
    char *order = gt_arena_copy(&arena, given);
    const gt_description *kernel = gt_description_named(kernels, strsep(&order, " "));
    if (!kernel || !order) {
        gt_notice(ORDER " is for gridtune's own use; unset it");
        exit(GT_EXIT_INPUT);
    }
    gt_runner *runner = kernel->runner;
    gt_verdict verdict = {0};
    gt_error error;
    (void)unsetenv("LD_PRELOAD"); /* the compiler needs no sanitizer */
    if (runner->ops->begin) {
        runner->ops->begin(runner);
    }
    const bool called = call_once(runner, order, &verdict, &error);
    if (runner->ops->end) {
        runner->ops->end(runner);
    }
    if (!called) {
        gt_notice("%s", error.message);
        exit(GT_EXIT_SYSTEM);
    }
    exit(verdict.outcome == GT_OUTCOME_OK ? GT_EXIT_DONE : FOUND_FAULT);
}

/* ---- In the sweep ---- */

typedef struct request {
    gt_arena arena;
    const char *order;
    gt_verdict *verdict;
    gt_error *error;
} request;

static void add(request *self, gt_paths *words, const char *word)
{
    GT_APPEND(&self->arena, words->items, words->count, word);
}

static bool add_own_command(request *self, gt_paths *words)
{
    gt_text line;
    if (!gt_file_read(&self->arena, "/proc/self/cmdline", MAX_COMMAND_BYTES, &line, self->error)) {
        return false;
    }
    add(self, words, gt_full_path(&self->arena, NULL, "/proc/self/exe"));
    for (size_t at = strlen(line.bytes) + 1; at < line.size; at += strlen(line.bytes + at) + 1) {
        add(self, words, line.bytes + at);
    }
    add(self, words, NULL);
    return true;
}

/* The kind of fault, without the addresses and paths that follow it. */
static void blame(request *self, const char *tool, const char *report)
{
    static const char *const marks[] = {"ERROR: AddressSanitizer: ", "\n========= "};
    static const char *const ends[] = {" on ", " at ", " in ", "\n"};
    char *fault = gt_arena_copy(&self->arena, "a fault");
    for (size_t i = 0; i < sizeof marks / sizeof *marks; ++i) {
        const char *mark = strstr(report, marks[i]);
        fault = mark ? gt_arena_copy(&self->arena, mark + strlen(marks[i])) : fault;
    }
    for (size_t i = 0; i < sizeof ends / sizeof *ends; ++i) {
        char *end = strstr(fault, ends[i]);
        if (end) {
            *end = '\0';
        }
    }
    gt_notice("%s rejects a candidate:\n%.*s", tool, MAX_REPORT_BYTES, report);
    gt_verdict_set(self->verdict, GT_OUTCOME_WRONG, "%s: %s", tool, fault);
}

/* `prefix` is what `env` gets before the command. */
static bool run_under(request *self, const char *tool, const char *const *prefix)
{
    gt_paths words = {0};
    add(self, &words, "env");
    add(self, &words, self->order);
    for (; *prefix; ++prefix) {
        add(self, &words, *prefix);
    }
    if (!add_own_command(self, &words)) {
        return false;
    }
    gt_process process = {.argv = words.items, .input = {"", 0}, .capture_stderr = true};
    if (!gt_process_run(&self->arena, &process, self->error)) {
        return false;
    }
    if (process.status == FOUND_FAULT) {
        blame(self, tool, process.output.bytes);
    }
    return process.status == 0 || process.status == FOUND_FAULT ||
           GT_FAIL(self->error, GT_EXIT_SYSTEM, "--sanitize: cannot run %s:\n%.*s", tool,
                   MAX_REPORT_BYTES, process.output.bytes);
}

static bool run_on_host(request *self)
{
    gt_arena *arena = &self->arena;
    gt_paths words = gt_command_from_environment(arena, "CC", "cc");
    const char *compiler = gt_join(arena, words, " ");
    add(self, &words, "-print-file-name=libasan.so");
    add(self, &words, NULL);
    gt_process library = {.argv = words.items, .input = {"", 0}};
    if (!gt_process_run(arena, &library, self->error)) {
        return false;
    }
    library.output.bytes[strcspn(library.output.bytes, "\n")] = '\0';
    if (access(library.output.bytes, R_OK) != 0) {
        return GT_FAIL(self->error, GT_EXIT_SYSTEM, "--sanitize: %s has no libasan.so", compiler);
    }
    const char *const prefix[] = {
        gt_arena_printf(arena, "CC=%s -g -fsanitize=address", compiler),
        gt_arena_printf(arena, "CXX=%s -g -fsanitize=address",
                        gt_join(arena, gt_command_from_environment(arena, "CXX", "c++"), " ")),
        gt_arena_printf(arena, "LD_PRELOAD=%s", library.output.bytes),
        gt_arena_printf(arena, "ASAN_OPTIONS=detect_leaks=0:exitcode=%d", FOUND_FAULT), NULL};
    return run_under(self, "AddressSanitizer", prefix);
}

static bool run_on_cuda(request *self, const char *tool)
{
    const char *const prefix[] = {"compute-sanitizer",
                                  "--tool",
                                  tool,
                                  "--report-api-errors=no",
                                  gt_arena_printf(&self->arena, "--error-exitcode=%d", FOUND_FAULT),
                                  NULL};
    return self->verdict->outcome != GT_OUTCOME_OK || run_under(self, tool, prefix);
}

static bool can_sanitize(const gt_description *kernel, const char *backend, gt_error *error)
{
#ifndef __SANITIZE_ADDRESS__
    if (strcmp(backend, "host") == 0 && !kernel->runner->ops->build) {
        return GT_FAIL(
            error, GT_EXIT_INPUT,
            "--sanitize: on the host, the generators need a gridtune that was built with "
            "-DGRIDTUNE_SANITIZE=ON");
    }
#endif
    return strcmp(backend, "hip") != 0 ||
           GT_FAIL(error, GT_EXIT_INPUT, "--sanitize: there is no sanitizer for %s on an AMD GPU",
                   kernel->head.kernel);
}

bool gt_sanitize(const gt_description *kernel, const gt_mailbox *mailbox, size_t problem,
                 gt_trial *trial, gt_error *error)
{
    request self = {.verdict = &trial->verdict, .error = error};
    self.order = gt_arena_printf(&self.arena, ORDER "=%s %d %zu", kernel->head.kernel,
                                 mailbox->device, problem);
    for (size_t i = 0; i < GT_MAX_PARAMETERS; ++i) {
        self.order =
            gt_arena_printf(&self.arena, "%s %" PRId64, self.order, trial->point.values[i]);
    }
    const bool ran = can_sanitize(kernel, mailbox->info.backend, error) &&
                     (mailbox->device == GT_DEVICE_HOST
                          ? run_on_host(&self)
                          : run_on_cuda(&self, "memcheck") && run_on_cuda(&self, "racecheck"));
    gt_arena_free(&self.arena);
    return ran;
}
