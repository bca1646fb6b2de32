"""Host functions as entries, judges, variables, and amounts that depend on parameters."""

import pytest

LANGUAGES = ["c", "cpp"]
SPIN = """
#include <time.h>
static double now_us(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1e6 + t.tv_nsec / 1e3;
}
static void spin(double us) { for (double end = now_us() + us; now_us() < end;) {} }
"""


def use(project, language, text, **keys):
    project.write(f"own.{language}", text)
    project.manifest |= {"source": f"own.{language}"} | keys
    if "function" in keys:
        del project.manifest["entry"]


def ways(project, count):
    project.manifest["parameters"]["way"]["values"] = list(range(count))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_function_is_checked_and_can_report_a_failure(project, language):
    text = """
        int elsewhere(void);
        int main(void) { return elsewhere(); }
        static int run(T *out, const T *in, int n, void *stream) {
            for (int i = 0; i < n - (WAY == 1); ++i) out[i] = in[i];
            return WAY == 2 || stream;
        }"""
    use(project, language, text, function="run")
    ways(project, 4)
    project.sweep()
    assert project.outcomes() == ["ok", "wrong", "launch_error", "ok"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_set_up_and_tear_down_enclose_each_call(project, language):
    text = """
        #include <stdbool.h>
        #include <stdlib.h>
        static T *table;
        static bool before(T *out, const T *in, int n, void *stream) {
            if (table) abort();
            table = (T *)malloc(n * sizeof(T));
            for (int i = 0; i < n; ++i) table[i] = 2 * in[i];
            return WAY != 1;
        }
        static void run(T *out, const T *in, int n, void *stream) {
            for (int i = 0; i < n; ++i) out[i] = table[i], table[i] = 0;
            if (out[0] == 0) abort();
        }
        static void after(T *out, const T *in, int n, void *stream) { free(table); table = 0; }"""
    use(project, language, text, function="run", set_up="before", tear_down="after")
    ways(project, 3)
    project.sweep()
    assert project.outcomes() == ["ok", "launch_error", "ok"]


def test_set_up_is_not_timed(project):
    text = """
        static void before(T *out, const T *in, int n, void *stream) { spin(20000); }
        static void run(T *out, const T *in, int n, void *stream) {
            for (int i = 0; i < n; ++i) out[i] = in[i];
        }"""
    use(project, "c", SPIN + text, function="run", set_up="before")
    ways(project, 1)
    project.sweep()
    assert project.record()["cases"][0]["rows"][0][2] < 20000


PARTIALS = """
void scale(unsigned *partial, const unsigned *in, int n) {
    for (int part = 0; part < PARTS; ++part) partial[part] = 0;
    for (int i = WAY == 1; i < n; ++i) partial[i % PARTS] += in[i];
    if (WAY == 2) partial[PARTS] = 0;
}
int adds_up(const unsigned *partial, const unsigned *in, int n, const unsigned *expected,
            long parts) {
    unsigned rest = 0;
    for (int part = 0; part < parts; ++part) rest += partial[part];
    for (int part = 0; part < PARTS; ++part) rest -= expected[part];
    return VERDICT;
}
void plain(unsigned *partial, const unsigned *in, int n) {
    for (int part = 0; part < PARTS; ++part) {
        partial[part] = 0;
        for (int i = part; i < n; i += PARTS) partial[part] += in[i];
    }
}
"""


def use_partials(project, language="c", verdict="rest == 0", **keys):
    use(project, language, PARTIALS.replace("VERDICT", verdict), **keys)
    ways(project, 3)
    project.manifest["variants"] = {"u32": {"T": "u32"}}
    project.manifest["parameters"]["parts"] = {"values": [2, 4, 7], "default": 4}
    project.manifest["arguments"][0]["count"] = "parts"


JUDGE = {"function": "adds_up", "values": ["parts"]}


@pytest.mark.parametrize(
    ("language", "keys"),
    [("c", {"judge": JUDGE}), ("cpp", {"judge": JUDGE}), ("c", {"reference": {"entry": "plain"}})],
)
def test_an_output_whose_count_is_tuned_is_checked_and_guarded(project, language, keys):
    use_partials(project, language, **keys)
    project.sweep()
    assert project.outcomes() == 3 * ["ok"] + 6 * ["wrong"]
    assert all("past the end" in detail for detail in project.details()[6:])


@pytest.mark.parametrize(
    ("verdict", "complaint"), [("1", "nothing has written"), ("0", "rejects the output")]
)
def test_a_judge_that_cannot_tell_is_refused(project, verdict, complaint):
    use_partials(project, verdict=verdict, judge=JUDGE)
    assert complaint in project.sweep(status=1).stderr


def test_an_input_can_be_padded_to_the_tile(project):
    project.then("", "", "((T *)in)[n] = 0;")
    project.manifest["arguments"][1]["count"] = "n + 8 * way"
    project.sweep()
    assert project.outcomes() == ["ok", "ok", "wrong"]


def test_candidates_that_do_more_work_are_timed_for_the_defaults_work(project):
    text = """
        void plain(T *out, const T *in, int n)
        { for (int i = 0; i < n; ++i) out[i] = in[i] + STEPS; }
        void scale(T *out, const T *in, int n) { plain(out, in, n); out[0] += WAY; spin(1000); }"""
    use(project, "c", SPIN + text, reference={"entry": "plain"}, work={"steps": "steps"})
    project.manifest["parameters"]["steps"] = {"values": [1, 1000], "default": 1000}
    project.sweep()
    assert project.outcomes() == ["ok", "ok", "wrong", "wrong"]
    case = project.record()["cases"][0]
    assert case["work"] == 1000
    assert case["rows"][0][2] >= 1000 * 1000
    assert case["rows"][1][2] >= 1000


@pytest.mark.parametrize("language", LANGUAGES)
def test_variables_are_filled_and_checked(project, language):
    text = """
        static float taps[8];
        static int shift;
        static unsigned calls;
        void scale(T *out, const T *in, int n) {
            for (int i = 0; i < n; ++i)
                out[i] = in[i] * taps[i % (WAY == 1 ? 7 : 8)] + (WAY ? 3 : shift);
            calls += WAY != 2;
            if (WAY == 3) taps[0] = 0;
        }"""
    variables = [
        {"name": "taps", "type": "f32", "count": 8, "fill": "random"},
        {"name": "shift", "type": "i32", "value": 3},
        {"name": "calls", "type": "u32", "count": 1, "access": "update"},
    ]
    use(project, language, text, variables=variables)
    ways(project, 5)
    project.sweep()
    assert project.outcomes() == ["ok", "wrong", "wrong", "wrong", "ok"]
    variables[0]["count"] = 9
    assert "taps has 32 bytes" in project.sweep(status=3).stderr


def test_null_pointers_booleans_and_halves_arrive_as_they_should(project):
    text = """
        void scale(unsigned short *out, const unsigned short *in, const _Bool *mask,
                   const int *none, _Bool on, unsigned short brain, _Float16 half) {
            int set = 0;
            for (int i = 0; i < 100; ++i) {
                if (((unsigned char *)mask)[i] > 1 || in[i] < 0x3f80 || in[i] >= 0x4000) return;
                set += mask[i];
            }
            if (none || !on || brain != 0x3dcd || half != (_Float16)0.1) return;
            if (set < 20 || set > 80) return;
            for (int i = 0; i < 100; ++i) out[i] = in[i] + (int[]){0, 1, 4}[WAY];
        }"""
    arguments = [
        {"name": "out", "type": "bf16", "count": "n", "access": "write"},
        {"name": "in", "type": "bf16", "count": "n", "fill": "random", "range": [1, 2]},
        {"name": "mask", "type": "bool", "count": "n", "fill": "random"},
        {"name": "none", "value": None},
        {"name": "on", "type": "bool", "value": True},
        {"name": "brain", "type": "bf16", "value": 0.1},
        {"name": "half", "type": "f16", "value": 0.1},
    ]
    arguments[0]["tolerance"] = {"absolute": 0.02}  # a step is 1/128
    use(project, "c", text, arguments=arguments)
    ways(project, 3)
    project.sweep()
    assert project.outcomes() == ["ok", "ok", "wrong"]
