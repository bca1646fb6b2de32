"""What a timed call is given, and which timings may change a choice."""

import json
import shutil

import pytest

NOISE_COUNTS = {"GRIDTUNE_ACCEPT_NOISE": "0"}
DECLARATIONS = "extern int usleep(unsigned); extern char *getenv(const char *);"
# On a busy machine calls scatter, and the way that is the faster when it is quiet loses.
WAITS = f"""{{ {DECLARATIONS} static int calls;
    usleep(getenv("BUSY") ? (WAY ? 2000 : 100) << ++calls % 3 : (WAY ? 100 : 3000)); }}"""


@pytest.mark.parametrize("cache", ["cold", "warm"])
@pytest.mark.parametrize("access", ["update", "scratch"])
def test_every_call_gets_the_input_that_the_manifest_describes(project, access, cache):
    project.manifest["cache"] = cache
    project.manifest["arguments"] += [
        {"name": "length", "type": "i32", "count": 1, "access": access},
        {"name": "keys", "type": "i32", "count": 9, "access": access}
        | {"fill": "random", "range": [1, 50]},
    ]
    project.write(
        "scale.c",
        """void scale(T *out, const T *in, int n, int *length, int *keys) {
            if (*length != 0 || keys[8] < 1) __builtin_trap();
            while (*length < n) { out[*length] = in[*length]; ++*length; }
            keys[8] = -keys[8]; }""",
    )
    project.sweep()
    assert project.outcomes() == ["ok", "ok"]


def test_insertion_sort_is_not_timed_on_sorted_keys(project):
    project.manifest["arguments"] = [
        {"name": "a", "type": "i32", "count": 20000, "access": "update", "fill": "random"}
    ]
    project.write(
        "scale.c",
        """#include <stdlib.h>
        static int order(const void *a, const void *b) {
            return (*(int *)a > *(int *)b) - (*(int *)a < *(int *)b); }
        void scale(int *a) {
            if (!WAY) qsort(a, 20000, sizeof *a, order);
            for (int i = 1, j; WAY && i < 20000; ++i) {
                const int key = a[i];
                for (j = i; j && a[j - 1] > key; --j) a[j] = a[j - 1];
                a[j] = key; } }""",
    )
    project.sweep()
    assert project.choices() == [0]


def test_results_from_before_cold_timing_are_warm_and_never_meet_cold_ones(project, tmp_path):
    project.manifest["sizes"]["large"] = {"n": 1000}
    project.sweep()
    [path] = project.results.glob("*/scale.json")
    record = project.record()
    assert record.pop("cache") == "cold"
    shutil.copytree(project.results, tmp_path / "cold")
    path.write_text(json.dumps(record))
    message = project.run("compare", "cold", "--baseline", "r", status=2).stderr
    assert "with a cold cache" in message
    assert "with a warm one" in message

    project.sweep("--size-class", "small")
    assert project.record()["cache"] == "cold"
    assert record["cases"][1]["sweep"] != project.record()["cases"][1]["sweep"]
    project.run("compare", "cold", "--baseline", "r")


def test_a_disturbed_case_keeps_its_results_and_is_counted(project):
    project.then(WAITS, WAITS)
    project.sweep()
    before = project.record()
    assert project.choices() == [1]
    message = project.sweep(env=NOISE_COUNTS | {"BUSY": "1"}).stderr
    assert "1 case was disturbed" in message
    assert project.record() == before


def test_a_disturbed_first_sweep_makes_no_row(project):
    project.then(WAITS, WAITS)
    project.manifest["parameters"]["way"]["default"] = 1
    project.sweep(env=NOISE_COUNTS | {"BUSY": "1"})
    assert project.record()["cases"][0]["disturbed"]
    assert project.choices() == [1]


def test_a_gain_that_is_gone_at_the_second_look_makes_no_row(project):
    # A candidate is loaded anew for each look, and this one is fast only at every other.
    project.write(
        "scale.c",
        """#include <fcntl.h>
        #include <time.h>
        #include <unistd.h>
        static long looks;
        __attribute__((constructor)) static void count(void) {
            const int file = open("looks", O_WRONLY | O_CREAT | O_APPEND, 0600);
            looks = WAY && write(file, "x", 1) ? lseek(file, 0, SEEK_CUR) : 0;
            close(file); }
        static double now_us(void) {
            struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t);
            return t.tv_sec * 1e6 + t.tv_nsec / 1e3; }
        void scale(T *out, const T *in, int n) {
            const double end = now_us() + (!WAY ? 500 : looks % 2 ? 100 : 2500);
            while (now_us() < end) {}
            while (n--) out[n] = in[n]; }""",
    )
    project.sweep(env=NOISE_COUNTS)
    assert project.choices() == [0]
