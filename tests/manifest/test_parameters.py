"""Parameters that are not integers, and spaces that constraints thin out."""

import subprocess

import pytest


def points(project):
    return [row[0] for row in project.record()["cases"][0]["rows"]]


@pytest.fixture
def mixed(project):
    project.manifest["parameters"] = {
        "gain": {"values": [-0.5, 1, 1e-5], "default": 1},
        "on": {"values": [False, True], "default": True},
        "sum": {"kind": "type", "values": ["f32", "double", "unsigned char"], "default": "double"},
        "level": {"values": [1, 2], "default": 2, "flag": "-O2 -DLEVEL={}"},
        "fast": {"values": [False, True], "default": False, "flag": {"host": "-DFAST"}},
    }
    project.manifest["constraints"] = ["sizeof(sum) >= 4", "on == true || sum == sum.f32"]
    project.manifest["arguments"].append({"name": "gain", "type": "f64", "value": "gain"})
    project.write(
        "scale.c",
        """#ifndef FAST
        #define FAST 0
        #endif
        void scale(T *out, const T *in, int n, double gain) {
            int right = gain == GAIN && GAIN / 2 > 0 && ON && sizeof(SUM) == 8 && LEVEL + FAST != 3;
            for (int i = 0; i < n; ++i) out[i] = in[i] + right;
        }""",
    )
    return project


def test_reals_booleans_types_and_flags_reach_the_kernel(mixed):
    mixed.sweep()
    assert len(points(mixed)) == 3 * 3 * 2 * 2
    right = [
        p for p, outcome in zip(points(mixed), mixed.outcomes(), strict=True) if outcome == "ok"
    ]
    assert right == [
        [gain, 1, "double", level, fast]
        for gain in ("1.0", "1e-05")
        for level, fast in ((1, 0), (1, 1), (2, 0))
    ]


def test_the_header_has_reals_and_types_as_code(mixed, gridtune):
    mixed.sweep()
    default = ("1.0", 1, "double", 2, 0)
    mixed.invent({("x86_64", "a", 1): [{default: 20, ("-0.5", 1, "f32", 1, 1): 10}]})
    mixed.run("render", "r")
    gridtune("render", "r", "--check")
    folder = mixed.header.parent
    (folder / "each.h").write_text(
        "static double GRIDTUNE_OWN(f)(void) {"
        " return sizeof(GRIDTUNE_VALUE(SUM)) - GRIDTUNE_VALUE(GAIN); }"
    )
    source = """#define GRIDTUNE_EACH "each.h"
        #include "scale_config.h"
        int main(void) {
            return f_f32_0() != 7 || f_f32_1() != 4.5 ||
                   SCALE_GAIN(SCALE_ARCH_X86_64, 0, 0) != -0.5;
        }"""
    subprocess.run(
        ["cc", "-Wall", "-Werror", "-xc", "-"], input=source, text=True, cwd=folder, check=True
    )
    subprocess.check_call([folder / "a.out"])


def test_a_real_has_no_place_in_an_integer_expression(mixed):
    mixed.manifest["constraints"] = ["gain > 0"]
    assert "expressions are in integers" in mixed.sweep(status=2).stderr


def digits(project, count, constraint):
    names = [f"p{i}" for i in range(count)]
    parameter = {"values": list(range(10)), "default": 0, "macro": False}
    project.manifest["parameters"] = dict.fromkeys(names, parameter)
    project.manifest["constraints"] = [constraint.replace("SUM", " + ".join(names))]
    project.manifest["cache"] = "warm"


@pytest.mark.parametrize(
    ("count", "constraint", "valid"),
    [
        (12, "SUM <= 2", 91),
        (8, "SUM <= 3", 165),
        (32, "SUM <= 1", 33),
        (2, "0 <= p0 < p1 + 1 <= 3", 6),
    ],
)
def test_every_valid_candidate_is_found(project, count, constraint, valid):
    digits(project, count, constraint)
    project.sweep("--exhaustive")
    assert len(points(project)) == valid


def test_a_space_too_large_to_list_and_too_sparse_to_draw_from_is_sampled(project):
    digits(project, 30, "SUM == 0 || SUM == 12")
    project.sweep("--candidates", "40")
    sums = [sum(point) for point in points(project)]
    assert set(sums) == {0, 12}
    assert len(sums) >= 40
    assert sum(any(column) for column in zip(*points(project), strict=True)) > 15
