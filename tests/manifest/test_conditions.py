"""A header's lookup gives a choice only where the manifest allows it."""

import json
import subprocess

import pytest

GPU = ("sm_90", "A", 132)
SIZES = [*range(70), 96, 1 << 20, 1 << 40, (1 << 62) + 32, (1 << 63) - 32]
LOOP = f"const unsigned long long all[] = {{{', '.join(map(str, SIZES))}}}; for (auto n : all)"


def tune(project, *constraints, sizes=None, **keys):
    """On the GPU, a tile of 32 beats the default of 1."""
    project.manifest |= {"constraints": constraints, "sizes": {"small": sizes or {"n": 64}}} | keys
    project.manifest["parameters"] = {"tile": {"values": [1], "default": 1}}
    project.sweep("--values", "tile=1")
    project.invent({GPU: [{(1,): 30, (32,): 10}]})


def ask(project, expression, *flags, each=""):
    project.run("render", "r")
    source = f"""#include "scale_config.h"
        #define ON(units) gridtune_scale_device_named("sm_90", "B", units)
        #define TILE(call, ...) gridtune_scale_value(TILE, 0, gridtune_scale_##call(__VA_ARGS__))
        int main() {{ {each} printf("%d ", (int)({expression})); }}"""
    compiler = ["c++", "-Wall", "-Wextra", "-Wconversion", "-Werror", "-xc++", "-", *flags]
    subprocess.run(compiler, input=source, text=True, cwd=project.header.parent, check=True)
    return list(map(int, subprocess.check_output([project.header.parent / "a.out"]).split()))


@pytest.mark.parametrize(
    ("constraint", "holds"),
    [
        ("n % tile == 0", lambda n: n % 32 == 0),
        ("tile <= n <= 64 * tile * sizeof(T)", lambda n: 32 <= n <= 8192),
        ("n * tile > 0", lambda n: 0 < n * 32 < 1 << 63),
        ("tile / (n - 3) >= 0", lambda n: n > 3),
        ("ceil_div(n, tile) * tile - n < 4", lambda n: -n % 32 < 4),
        ("(n < 9 ? -n : min(n, 40) >> 1) + (n > 50) > tile / 2 + 4", lambda n: n > 50),
        ("is_gpu ? (tile << n) & 1024 : 1", lambda n: n == 5),
        ("!is_gpu || max(n, tile) % 3", lambda n: max(n, 32) % 3),
        ("is_gpu || n % tile == 0", lambda _: True),
    ],
)
def test_a_size_that_a_constraint_forbids_gets_the_default(project, constraint, holds):
    tune(project, f"tile == 1 || ({constraint})")
    found = ask(project, "TILE(choose, ON(132), 0, n)", each=LOOP)
    assert found == [32 if holds(n) else 1 for n in SIZES]


def test_the_size_class_of_such_a_size_gives_the_macros_default(project):
    tune(project, "n % tile == 0")
    tile = "SCALE_TILE(SCALE_ARCH_SM_90, 0, gridtune_scale_size_of(ON(132), 0, n))"
    assert ask(project, tile, each="for (unsigned n = 24; n <= 32; n += 8)") == [1, 32]
    assert project.chosen('gridtune_scale_choose_by_class(ON("sm_90", "", 1), 0, 0)') == 1


def test_the_header_is_the_same_without_the_manifest(project, gridtune, root):
    tune(project, "n % tile == 0")
    project.run("render", "r")
    gridtune("render", "r", "--check")
    schema = json.loads((root / "schemas/results.schema.json").read_text())
    assert set(project.record()) <= set(schema["properties"])


@pytest.mark.parametrize("postfix", ["n %", "n tile", "n exit(1) +", "n [1,2]", ""])
def test_a_damaged_condition_is_an_error(project, gridtune, postfix):
    tune(project, "n % tile == 0")
    [path] = project.results.glob("*/scale.json")
    path.write_text(json.dumps(project.record() | {"conditions": [["f32", postfix]]}))
    assert "conditions in its results" in gridtune("render", "r", status=2).stderr


def test_a_constraint_on_another_size_needs_that_size(project):
    tune(project, "m % tile == 0", sizes={"n": 64, "m": 64})
    assert "only gridtune_scale_choose_for" in project.run("render", "r").stderr
    assert ask(project, "TILE(choose, ON(132), 0, 64)") == [1]
    each = "for (int m = 24; m <= 32; m += 8)"
    assert ask(project, "TILE(choose_for, ON(132), 0, 7, m)", each=each) == [1, 32]


def test_one_that_binds_the_default_alike_does_not(project):
    tune(project, "m % min(tile + 7, 8) == 0", sizes={"n": 64, "m": 64})
    assert ask(project, "TILE(choose, ON(132), 0, 64)") == [32]


def test_a_model_with_too_few_compute_units_gets_the_default(project):
    tune(project, "tile <= compute_units")
    each = "for (unsigned units = 31; units <= 32; ++units)"
    assert ask(project, "TILE(choose, ON(units), 0, 64)", each=each) == [1, 32]


def test_a_size_that_needs_too_much_shared_memory_gets_the_default(project):
    tune(project, shared_bytes="n * tile")
    [path] = project.results.glob("*/scale.json")
    record = project.record()
    record["device"]["max_shared_bytes"] = 50000
    path.write_text(json.dumps(record))
    most = 50000 // 32
    each = f"for (unsigned n = {most}; n <= {most + 1}; ++n)"
    assert ask(project, "TILE(choose, ON(132), 0, n)", each=each) == [32, 1]


def test_words_and_types_count_as_in_the_sweep(project):
    project.manifest["parameters"] = {
        "sum": {"kind": "type", "values": ["u8", "f64"], "default": "u8"}
    }
    project.manifest["constraints"] = ["sum == sum.u8 || n % sizeof(sum) == 0"]
    project.sweep()
    project.invent({GPU: [{("u8",): 30, ("f64",): 10}]})
    each = "for (unsigned n = 12; n <= 16; n += 4)"
    assert ask(project, "gridtune_scale_choose(ON(132), 0, n)", each=each) == [0, 1]


@pytest.mark.parametrize(("backend", "unasked"), [("cuda", 0), ("hip", 1)])
def test_a_choice_that_needs_a_flag_goes_only_to_a_build_that_passes_it(project, backend, unasked):
    project.manifest["parameters"]["way"]["flag"] = {backend: "-DWAY={}"}
    project.sweep()
    project.invent({GPU: [{(0,): 30, (1,): 10}]})
    number = "gridtune_scale_choose(ON(132), 0, 100)"
    assert ask(project, number) == [unasked]
    assert ask(project, number, "-DSCALE_FLAGS_PASSED") == [1]
