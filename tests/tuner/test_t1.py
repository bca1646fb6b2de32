"""T1 problem files, whose expressions must come to what Python makes of them."""

import itertools
import json
import math
import subprocess

import pytest

A = [-7, -2, 0, 1, 2, 3, 7, 12]
B = [1, 2, 3, 4, 8]
C = [-3, -1, 2, 5]
CONDITIONS = [
    "2 <= a * b <= 16 != c",
    "a / b > 1",
    "a / c < 1.5",
    "a // c == -1 or a // b == -1",
    "a % c == 1 or a % b == 2",
    "8 % (b * b / 3) == 0 or 6 % (b / 2) == 0",
    "not a == 1 and not b - 2",
    "(a or b) + (a and c) > 3",
    "a & 1 == 1",
    "b << 1 + 1 > a | 4",
    "-b ** 2 < a - 2 ** b",
    "a in [1, b] or c not in range(0, 3)",
    "(a if b > 2 else c / 2) >= 1",
    "min(a, b / 2) >= max([c, 0]) - abs(a) + max(b)",
    "math.ceil(a / b) + int(a / c) == math.floor(c / 2)",
    "a - (b - c) * ProblemSize[-1] // 20 > True",
]


def problem(parameters, conditions=(), **kernel):
    listed = [
        {"Name": name, "Type": "int", "Values": values, "Default": default}
        for name, (values, default) in parameters.items()
    ]
    output = {"Name": "out", "Type": "int32", "MemoryType": "Vector", "Size": 1}
    return {
        "ConfigurationSpace": {
            "TuningParameters": listed,
            "Conditions": [{"Expression": each, "Parameters": []} for each in conditions],
        },
        "KernelSpecification": {
            "Language": "CUDA",
            "KernelName": "k",
            "KernelFile": "k.c",
            "GlobalSize": {"X": "4"},
            "LocalSize": {"X": "1"},
            "ProblemSize": [100, 30],
            "Arguments": [output | {"AccessType": "WriteOnly"}],
        }
        | kernel,
    }


@pytest.fixture
def convert(gridtune, tmp_path):
    def run(document, status=0):
        (tmp_path / "k.c").write_text("void k(int *out) { *out = 1; }")
        (tmp_path / "t1.json").write_text(json.dumps(document))
        said = gridtune("import", "t1.json", status=status).stderr
        path = tmp_path / "gridtune.json"
        return json.loads(path.read_text()) if path.exists() else None, said

    return run


def test_conditions_mean_in_c_what_they_do_in_python(convert, tmp_path):
    parameters = {"a": (str(A), 1), "b": (str(B), 1), "c": (str(C), 2)}
    manifest, said = convert(problem(parameters, [f"a == 99 or b == 8 or {c}" for c in CONDITIONS]))
    assert "not translated" not in said
    assert "cannot be used" not in said
    points = list(itertools.product(A, B, C))
    prints = "".join(f'printf("%d", !!({each}));' for each in manifest["constraints"])
    source = f"""#include <stdio.h>
        long min(long a, long b) {{ return a < b ? a : b; }}
        long max(long a, long b) {{ return a > b ? a : b; }}
        long ceil_div(long a, long b) {{ return (a + b - 1) / b; }}
        void at(long a, long b, long c) {{ {prints} puts(""); }}
        int main(void) {{ {"".join(f"at{point};" for point in points)} }}"""
    subprocess.run(["cc", "-xc", "-"], input=source, text=True, cwd=tmp_path, check=True)
    lines = subprocess.check_output([tmp_path / "a.out"], text=True).split()
    for (a, b, c), line in zip(points, lines, strict=True):
        names = {"a": a, "b": b, "c": c, "math": math, "ProblemSize": [100, 30]}
        for condition, found in zip(CONDITIONS, line, strict=True):
            expected = b == 8 or eval(condition.replace("max(b)", "8"), names)
            assert bool(expected) == (found == "1"), (condition, a, b, c)


@pytest.mark.parametrize(
    ("python", "values"),
    [
        ("[1, 2] + list(range(32, 96+1, 32))", [1, 2, 32, 64, 96]),
        ("[2**i for i in range(6) if i % 2 == 0]", [1, 4, 16]),
        ("range(3, 0, -1)", [3, 2, 1]),
        ("(1, 1, 0x10,)", [1, 16]),
        ("[True, False]", [1, 0]),
        ("[1, .25]", [1.0, 0.25]),
        ([1, 2], [1, 2]),
    ],
)
def test_values_are_worked_out(convert, python, values):
    manifest, said = convert(problem({"a": (python, 1)}))
    assert manifest["parameters"]["a"]["values"] == values
    assert "cannot be used" not in said


def test_strings_are_passed_as_text_and_compared(convert):
    parameters = {"t": ("['float', 'long long']", "float"), "a": ("[1, 2]", 1)}
    manifest, said = convert(problem(parameters, ["t != 'float' or a == 1", "t in ['float']"]))
    assert manifest["parameters"]["t"]["kind"] == "text"
    assert manifest["constraints"] == ["t == 1 || a == 1", "t == t.float"]
    assert "cannot be used" not in said


@pytest.mark.parametrize(
    "python",
    [
        "__import__('os').system('touch ran')",
        "[open('ran', 'w')]",
        "range(10**12)",
        "[9**9**9]",
        "[1 // 0]",
        "[" * 5000,
        "-" * 5000 + "1",
        "[" + "1+" * 5000 + "1]",
        "[len([len([k for k in range(999)]) for j in range(999)]) for i in range(999)]",
        "[]",
    ],
    ids=lambda python: python[:20],
)
def test_code_is_never_run_and_limits_hold(convert, tmp_path, python):
    manifest, said = convert(problem({"a": (python, 1)}), status=2)
    assert "TuningParameters[0].Values: cannot translate" in said
    assert manifest is None
    assert not (tmp_path / "ran").exists()


def test_what_cannot_be_translated_is_named(convert):
    custom = [{"Name": "s", "Type": "custom", "MemoryType": "Scalar"}]
    document = problem({"a": ("[1, 2]", 1)}, ["log(a) < 3", "a < 2"], Arguments=custom, Misc={})
    manifest, said = convert(document | {"Budget": []})
    assert manifest["constraints"] == ["UNTRANSLATED: log(a) < 3", "a < 2"]
    for place in ("Conditions[0].Expression", "Arguments[0].Type", "Misc", "Budget"):
        assert f"{place}: not translated" in said
    assert "cannot be used yet" in said


def test_a_default_that_breaks_the_conditions_becomes_the_nearest_valid(convert):
    parameters = {"a": ("range(1, 9)", 8), "b": ("range(1, 9)", 3), "c": ("[10, 20]", 19)}
    manifest, said = convert(problem(parameters, ["a * b <= 18", "b >= 3"]))
    assert [each["default"] for each in manifest["parameters"].values()] == [6, 3, 20]
    assert "replaces it: a=6\n" in said
    assert "c has no default among its values" in said


def test_conditions_that_nothing_meets_are_an_error(convert):
    assert "no configuration" in convert(problem({"a": ("[1]", 1)}, ["a > 1"]), status=2)[1]


@pytest.mark.parametrize(
    ("kernel", "grid", "warned"),
    [
        ({}, [4], False),
        ({"GlobalSizeType": "OpenCL", "GlobalSize": {"X": "64"}}, ["ceil_div(64, a)"], False),
        ({"GridDivX": ["a", "2"]}, ["ceil_div(100, a * 2)", 30], True),
    ],
)
def test_the_grid_counts_blocks(convert, kernel, grid, warned):
    manifest, said = convert(problem({"a": ("[8]", 8)}, LocalSize={"X": "a"}, **kernel))
    assert (manifest["block"], manifest["grid"]) == (["a"], grid)
    assert ("GlobalSize: it differs" in said) == warned


def test_arguments_keep_their_order_sizes_and_contents(convert):
    vector = {"MemoryType": "Vector", "FillType": "Constant"}
    arguments = [
        vector | {"Name": "y", "Type": "float4", "Size": "ProblemSize[0] + max(a)", "Output": 1},
        vector | {"Name": "w", "Type": "int8", "Size": 3, "FillValue": 2.0, "MemType": "Constant"},
        {"Name": "n", "Type": "uint32", "MemoryType": "Scalar", "FillValue": 5.0},
    ]
    check = [{"TargetName": "y", "FillType": "Constant", "ValidationThreshold": 0.5}]
    document = problem({"a": ("[1, 3]", 1)}, Arguments=arguments, ReferenceArguments=check)
    manifest, said = convert(document)
    weights = {"name": "w", "type": "i8", "count": 3, "fill": "random", "range": [2, 2]}
    assert manifest["arguments"] == [
        {"name": "y", "type": "f32", "count": 412, "access": "update"}
        | {"tolerance": {"absolute": 0.5}},
        weights,
        {"name": "n", "type": "u32", "value": 5},
    ]
    assert manifest["variables"] == [weights]
    assert "cannot be used" not in said


def test_the_manifest_tunes_exactly_the_valid_candidates(convert, gridtune, tmp_path):
    convert(problem({"a": ("range(1, 5)", 1), "b": ("[2]", 2)}, ["1 < a / b + 1 <= 2.5"]))
    gridtune(
        "sweep", "--manifest", "gridtune.json", "--device", "host", env={"GRIDTUNE_CACHE": "c"}
    )
    [path] = tmp_path.glob("bench/results/*/k.json")
    rows = json.loads(path.read_text())["cases"][0]["rows"]
    assert [row[:2] for row in rows] == [[[a, 2], "ok"] for a in (1, 2, 3)]


def test_a_manifest_that_is_there_stays(convert, tmp_path):
    (tmp_path / "gridtune.json").write_text('"mine"')
    manifest, said = convert(problem({"a": ("[1]", 1)}), status=2)
    assert manifest == "mine"
    assert "gridtune.json exists" in said
