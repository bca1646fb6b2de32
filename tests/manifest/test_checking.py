"""What a manifest's candidates are checked against, and how they are compiled."""

import json
import struct

import pytest

TYPES = ["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64"]


def test_every_kind_of_fault_is_recorded_with_its_reason(project):
    faults = {
        "": ("ok", ""),
        "out[99] = 0;": ("wrong", "out differs"),
        "out[n] = 0;": ("wrong", "past the end of out"),
        "((T *)in)[3] = 9;": ("wrong", "changed in"),
        "__builtin_trap();": ("launch_error", "crashed"),
        "for (volatile int spin = 1; spin;);": ("timeout", "did not finish"),
        "nonsense;": ("compile_error", "scale.c:"),
        ";": ("ok", ""),
    }
    project.then(*faults)
    project.sweep("--timeout", "1")
    assert project.outcomes() == [outcome for outcome, _ in faults.values()]
    assert all(
        part in detail for (_, part), detail in zip(faults.values(), project.details(), strict=True)
    )


def test_a_tolerance_admits_small_errors_but_no_large_one_and_no_nan(project):
    project.manifest["arguments"][0]["tolerance"] = {"relative": 0.01}
    project.manifest["variants"] = {name: {"T": name} for name in ("f16", "f32", "f64")}
    project.then(
        "", "out[5] *= 1.005;", "out[5] *= 1.02;", 'out[5] = __builtin_nan("");', "out[5] *= -1;"
    )
    project.sweep()
    assert [project.outcomes(case) for case in range(3)] == [["ok"] * 2 + ["wrong"] * 3] * 3


def test_an_integer_tolerance_is_exact_at_any_magnitude(project):
    project.manifest["arguments"][0]["tolerance"] = {"absolute": 2}
    project.manifest["arguments"][1]["range"] = [2**62, 2**62 + 9]
    project.manifest["variants"] = {"i64": {"T": "i64"}}
    project.then("", "out[5] -= 2;", "out[5] += 3;")
    project.sweep()
    assert project.outcomes() == ["ok", "ok", "wrong"]


def test_random_values_of_every_type_fill_their_range_and_stay_in_it(project):
    project.manifest["variants"] = {name: {"T": name} for name in TYPES}
    project.manifest["arguments"][1]["range"] = [3, 7]
    survey = """int low = 0, high = 0;
        for (int i = 0; i < n; ++i) {
            low += in[i] < 4; high += in[i] > 6;
            if (!(in[i] >= 3 && in[i] <= 7)) __builtin_trap();
        }
        if (low < 5 || high < 5) __builtin_trap();"""
    project.then(survey)
    project.sweep("--values", "way=0")
    assert [project.outcomes(case) for case in range(len(TYPES))] == [["ok"]] * len(TYPES)


def test_a_buffer_changed_in_place_is_restored_before_each_check(project):
    project.manifest["arguments"][0] |= {"access": "update", "fill": "random"}
    project.write(
        "scale.c", "void scale(T *out, const T *in, int n) { while (n--) out[n] += in[n]; }"
    )
    project.sweep()
    assert project.outcomes() == ["ok", "ok"]


def test_a_reference_kernel_overrules_the_default(project):
    project.write(
        "plain.c", "void plain(T *out, const T *in, int n) { while (n--) out[n] = in[n] + 1; }"
    )
    project.manifest["reference"] = {"source": "plain.c", "entry": "plain"}
    project.then("out[0] = 0;", "")
    project.sweep(status=1)
    assert project.outcomes() == ["wrong", "ok"]


def test_inputs_and_expected_outputs_can_come_from_files(project):
    (project.folder / "in.bin").write_bytes(struct.pack("100f", *range(100)))
    (project.folder / "out.bin").write_bytes(struct.pack("100f", *range(1, 101)))
    project.manifest["arguments"][0]["expected"] = "out.bin"
    project.manifest["arguments"][1] = {"name": "in", "type": "T", "count": "n", "file": "in.bin"}
    project.then("out[0] = 0;", "")
    project.sweep(status=1)
    assert project.outcomes() == ["wrong", "ok"]


def test_scalars_words_and_variant_integers_reach_the_kernel(project):
    project.manifest["variants"]["f32"]["RADIUS"] = -3
    project.manifest["parameters"] |= {
        "load": {"values": ["direct", "striped"], "default": "striped", "macro": "how"},
        "chunk": {"values": [5], "default": "2 - RADIUS", "macro": False},
    }
    project.manifest["constraints"] = ["load == load.striped"]
    project.manifest["arguments"] += [
        {"name": "a", "type": "f64", "value": 0.1},
        {"name": "b", "type": "i8", "value": "-chunk"},
        {"name": "c", "type": "u64", "value": "n << 40"},
    ]
    project.write(
        "scale.c",
        """void scale(T *out, const T *in, int n, double a, signed char b, unsigned long c) {
            int CHUNK = how == SCALE_LOAD_STRIPED && SCALE_LOAD_STRIPED == 1 && 1-RADIUS == 4;
            if (!CHUNK || a != 0.1 || b != -5 || c != 100UL << 40) __builtin_trap();
            out[0] = in[0]; }""",
    )
    project.sweep()
    assert project.outcomes() == ["ok", "ok"]


def test_a_default_that_writes_nothing_is_no_reference(project):
    project.write("scale.c", "void scale(T *out, const T *in, int n) {}")
    assert "changes no output" in project.sweep(status=1).stderr


def test_the_compilers_message_is_shown_if_nothing_compiles(project):
    project.write("scale.c", "\n\nvoid scale(T *out, const T *in, int n) { out[0] = missing; }")
    message = project.sweep(status=2).stderr
    assert "scale.c:3:" in message
    assert "missing" in message


@pytest.fixture
def compilations(project, tmp_path, monkeypatch):
    """Sweeps through a compiler that counts its uses."""
    wrapper = tmp_path / "counting-cc"
    wrapper.write_text(
        '#!/bin/sh\n[ "$1" = --version ] && echo "cc $EDITION" && exit\n'
        f'echo >> {tmp_path}/uses\nexec cc "$@"\n'
    )
    wrapper.chmod(0o755)
    monkeypatch.setenv("CC", str(wrapper))

    def count(**options):
        (tmp_path / "uses").write_text("")
        project.sweep(**options)
        return len((tmp_path / "uses").read_text())

    return count


def test_the_cache_is_keyed_by_includes_flags_and_compiler_version(project, compilations):
    project.manifest["parameters"]["at_launch"] = {
        "values": [1, 2, 3],
        "default": 1,
        "macro": False,
    }
    assert [compilations(), compilations()] == [2, 0]
    project.manifest["sizes"]["small"]["n"] = 200
    assert compilations() == 0
    project.write("my headers/step.h", "#define STEP 2\n")
    assert compilations() == 2
    project.manifest["flags"] = {"host": ["-DUNUSED='a b'"]}
    assert compilations() == 2
    assert compilations(env={"EDITION": "2"}) == 2


def test_a_damaged_cache_heals(project, tmp_path):
    project.sweep()
    for binary in (tmp_path / "cache").iterdir():
        binary.write_bytes(b"")
    project.sweep()
    assert project.outcomes() == ["ok", "ok"]


def test_results_go_stale_with_the_source_but_not_with_rendering(project, gridtune):
    project.write(
        "scale.c",
        '#include "../generated/scale_config.h"\n' + (project.folder / "scale.c").read_text(),
    )
    project.run("render")
    project.run("tune", "--device", "host", "--results", "r")
    project.path.write_text("// a comment\r\n" + json.dumps(project.manifest))
    gridtune("render", "r", "--manifest", project.path, "--check", "--strict")
    project.write("my headers/step.h", "#define STEP 2\n")
    assert "stale" in project.run("render", "r", "--check").stderr
    project.run("render", "r", "--check", "--strict", status=1)


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_source_saved_with_a_mark_and_other_line_ends_is_the_same_source(project, line_end):
    project.sweep()
    clean = project.record()["source_hash"]
    source = project.folder / "scale.c"
    source.write_bytes(source.read_text().replace("\n", line_end).encode("utf-8-sig"))
    project.sweep()
    assert (project.record()["source_hash"], project.outcomes()) == (clean, ["ok", "ok"])


def test_a_space_too_large_to_list_is_searched(project):
    project.manifest["parameters"] |= {
        f"p{i}": {"values": list(range(100)), "default": 0, "macro": False} for i in range(15)
    }
    project.manifest["constraints"] = ["p0 <= p1"]
    project.sweep("--candidates", "30")
    points = [row[0] for row in project.record()["cases"][0]["rows"]]
    assert len(points) in (30, 31)
    assert all(point[1] <= point[2] for point in points)
    assert "too many" in project.sweep("--exhaustive", status=2).stderr
