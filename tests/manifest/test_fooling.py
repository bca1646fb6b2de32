"""Candidates that would fool a simpler check, and outputs that would fool any."""

import json
import os
import subprocess
import time
from pathlib import Path

import pytest

# The default is this much slower than the others, which win unless they are caught.
SLOW = "{ extern int usleep(unsigned); usleep(2000); }"


def kernel(project, body, *ways):
    project.then(*ways)
    project.write("scale.c", f"void scale(T *out, const T *in, int n) {{\n{body}\n}}")


@pytest.mark.parametrize("tolerance", [{}, {"absolute": 3}])
@pytest.mark.parametrize("value", [0, 123, 255])
def test_a_skipped_write_is_caught_whatever_its_right_value(project, value, tolerance):
    project.manifest["variants"] = {"u8": {"T": "u8"}}
    project.manifest["arguments"][0]["tolerance"] = tolerance
    kernel(project, f"for (int i = 1; i < n; ++i) out[i] = in[i]; if (!WAY) out[0] = {value};")
    project.sweep()
    assert project.outcomes() == ["ok", "wrong"]


@pytest.mark.parametrize("tolerance", [{}, {"relative": 0.01}])
def test_what_the_default_leaves_unwritten_must_stay_so(project, tolerance):
    project.manifest["arguments"][0]["tolerance"] = tolerance
    body = 'for (int i = 9; i < n; ++i) out[i] = in[i]; if (WAY == 2) out[0] = __builtin_nan("");'
    kernel(project, body, "", "", "")
    project.sweep()
    assert project.outcomes() == ["ok", "ok", "wrong"]


@pytest.mark.parametrize(
    ("statement", "tolerance", "flaw"),
    [
        ("out[i] = 0 * in[i]", {}, "is all zero"),
        ("if (i % 2) out[i] = -0.0", {}, "is all zero"),
        ("out[i] = i < 9 ? in[i] : in[i] / 0.0", {}, "is mostly NaN or infinite"),
        ("if (i < 9) out[i] = __builtin_sqrtf(-1 - in[i])", {}, "is mostly NaN or infinite"),
        ("out[i] = i + (in[i] > 5)", {}, "stays the same"),
        ("out[i] = in[i]", {"absolute": 2}, "stays the same"),
    ],
)
def test_an_output_that_tells_nothing_is_refused_unless_intended(
    project, statement, tolerance, flaw
):
    project.manifest["arguments"][0]["tolerance"] = tolerance
    kernel(project, f"for (int i = 0; i < n; ++i) {statement};")
    message = project.sweep(status=1).stderr
    assert f"gridtune.json: the expected output {flaw}" in message
    assert '"trivial_output": true' in message
    project.manifest["trivial_output"] = True
    project.sweep()
    assert project.outcomes() == ["ok", "ok"]


def test_outputs_are_judged_together_and_a_long_sum_is_not_trivial(project):
    project.manifest["sizes"]["small"]["n"] = 1_000_000
    project.manifest["arguments"][0] |= {"count": 1, "tolerance": {"relative": 0.01}}
    project.manifest["arguments"].append(
        {"name": "errors", "type": "i32", "count": 4, "access": "update"}
    )
    project.write(
        "scale.c",
        "void scale(T *out, const T *in, int n, int *errors)"
        "{ double sum = 0; while (n--) sum += in[n]; *out = sum; }",
    )
    project.sweep()
    assert project.outcomes() == ["ok", "ok"]


def test_no_candidate_that_is_wrong_on_one_call_in_four_wins(project):
    project.manifest["parameters"]["luck"] = {"values": [*range(40)], "default": 0, "macro": False}
    project.manifest["constraints"] = ["way || !luck"]
    project.then(SLOW, "{ extern double drand48(void); out[7] += drand48() < 0.25; }")
    project.sweep()
    assert project.outcomes() == ["ok"] + ["wrong"] * 40


def test_a_candidate_that_remembers_its_input_does_not_win(project):
    project.then(SLOW, "{ static T first; if (!first) first = out[3]; out[3] = first; }")
    project.sweep()
    assert project.outcomes() == ["ok", "wrong"]


@pytest.mark.parametrize("sizes", [(101, 104), (104, 101)])
def test_wrong_at_one_size_wins_at_none_and_a_sound_one_takes_its_place(project, sizes):
    project.manifest["sizes"] = {"a": {"n": sizes[0]}, "b": {"n": sizes[1]}}
    project.manifest["parameters"]["copy"] = {"values": [*range(20)], "default": 0, "macro": False}
    project.manifest["constraints"] = ["way == 2 || !copy"]
    project.then(SLOW.replace("2000", "8000"), SLOW.replace("2000", "200"), "out[0] += n % 4;")
    project.sweep()
    assert project.choices() == [1, 1]


def test_a_stray_write_is_named_at_any_distance_up_to_a_gibibyte(project):
    distances = [0, 4095, 5120, 1 << 20, (1 << 28) - 1]
    after = [f"out[n + {distance}L] = 1;" for distance in distances]
    project.then("", *after, *(f"out[-1 - {distance}L] = 1;" for distance in distances))
    project.sweep()
    assert project.outcomes() == ["ok"] + ["wrong"] * 10
    assert all("past the end of out" in detail for detail in project.details()[1:6])
    assert all("before the start of out" in detail for detail in project.details()[6:])


@pytest.mark.parametrize("harm", ["out[n] = 1", "((T *)in)[0] = 7", "out[1 << 20] = 1"])
def test_harm_that_is_done_once_while_timing_is_blamed_on_its_cause(project, harm):
    # Its first checks take three calls, and at least nine samples follow.
    project.then("", f"{{ static int calls; if (++calls == 8) {harm}; }}", "")
    project.sweep()
    assert project.outcomes() == ["ok", "wrong", "ok"]


@pytest.fixture
def caught(project):
    """Way 1 has been caught once, and behaves from now on."""
    project.then("", '{ extern char *getenv(const char *); out[0] += !!getenv("SLIP"); }')
    project.sweep(env={"SLIP": "1"})
    return project


def test_a_ban_outlasts_sweeps_and_edits_that_cannot_mend_anything(caught):
    caught.sweep()
    caught.sweep("--values", "way=0")
    caught.manifest["sizes"] = {"other": {"n": 50}}
    caught.manifest["variants"]["f64"] = {"T": "f64"}
    caught.manifest["parameters"]["way"]["values"] = [0, 1, 2]
    caught.manifest["cache"] = "warm"
    caught.write("my headers/step.h", "#define STEP 1 /* only a comment */\n")
    caught.sweep()
    assert [caught.outcomes(case) for case in (0, 1)] == [["ok", "wrong", "ok"], ["ok"] * 3]


@pytest.mark.parametrize(
    "edit",
    [
        lambda project: project.write("my headers/step.h", "#define STEP 2\n"),
        lambda project: project.manifest.update(flags=["-O1"]),
        lambda project: project.manifest["arguments"][1].update(range=[1, 2]),
        lambda project: project.manifest["arguments"][0].update(tolerance={"relative": 1e-6}),
        lambda project: project.manifest.update(reference={"entry": "scale"}),
    ],
    ids=["source", "flags", "data", "tolerance", "reference"],
)
def test_a_ban_ends_with_what_it_rested_on(caught, edit):
    edit(caught)
    caught.sweep()
    assert caught.outcomes() == ["ok", "ok"]
    assert "banned" not in caught.record()


def test_a_crash_is_a_ban_and_a_timeout_is_not(project):
    slip = '{{ extern char *getenv(const char *); if (getenv("SLIP")) {}; }}'
    project.then("", slip.format("__builtin_trap()"), slip.format("for (volatile int i = 1; i;)"))
    project.sweep("--timeout", "1", env={"SLIP": "1"})
    assert project.outcomes() == ["ok", "launch_error", "timeout"]
    project.sweep()
    assert project.outcomes() == ["ok", "launch_error", "ok"]


@pytest.mark.parametrize("other_way", ["", "out[1] = 0;"], ids=["one works", "nothing works"])
def test_a_wrong_default_fails_every_command(project, other_way):
    project.write("plain.c", "void plain(T *o, const T *in, int n) { while (n--) o[n] = in[n]+1; }")
    project.manifest["reference"] = {"source": "plain.c", "entry": "plain"}
    project.then("out[0] = 0;", other_way)
    assert "the default is wrong" in project.sweep(status=1).stderr
    project.run("tune", "--device", "host", "--results", "r", status=1)
    project.run("render", "r", status=1 if other_way else 0)
    assert "default" in project.run("render", "r", "--check", "--strict", status=1).stderr


def test_a_sanitizer_sees_the_read_that_no_check_can(project):
    project.then(SLOW, "out[0] += ((volatile const T *)in)[n] == 12345;")
    project.sweep()
    assert project.choices() == [1]
    project.sweep("--sanitize")
    assert project.choices() == [0]
    assert project.details()[1] == "AddressSanitizer: heap-buffer-overflow"


def has_ended(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


@pytest.mark.parametrize("killed", [False, True])
def test_no_compiler_outlives_a_sweep(project, build, tmp_path, killed):
    wrapper, note = tmp_path / "stuck-cc", tmp_path / "child"
    wrapper.write_text(
        '#!/bin/sh\n[ "$1" = --version ] && exec cc "$@"\ntext=$(cat)\n'
        f'case $text in *"WAY 1"[!0-9]*) sleep 60 & echo $! >{note}; wait;; esac\n'
        'printf "%s\\n" "$text" | cc "$@"\n'
    )
    wrapper.chmod(0o755)
    project.path.write_text(json.dumps(project.manifest))
    command = [build / "gridtune", "sweep", "--manifest", project.path, "--device", "host"]
    command += [] if killed else ["--budget", "2"]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"CC": str(wrapper)}) as sweep:
        assert wait_for(lambda: note.exists() and note.read_text())
        if killed:
            sweep.kill()
    assert wait_for(lambda: has_ended(int(note.read_text())))
