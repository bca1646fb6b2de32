"""Each mistake in a manifest gets a message with the place and the cause, and writes nothing."""

import json
import re

import jsonschema
import pytest

WORDS = {"values": ["a", "b"], "default": "a"}
CODE = {"kind": "type", "default": "int"}
# Where to put what, the place that the message gives, and part of its cause.
MISTAKES = [
    ("blocks", 1, "blocks", "unknown key"),
    ("version", 2, "version", "a newer one is needed"),
    ("name", "3d", "name", "not start with a digit"),
    ("source", "absent.c", "source", "No such file"),
    ("source", {"gpu": "scale.c"}, "source", "none for the host"),
    ("source", {"opencl": "scale.c"}, "source.opencl", "unknown key"),
    ("include_dirs", ["scale.c"], "include_dirs[0]", "not a folder"),
    ("variants.f32.T", "float", "variants.f32.T", "one of i8"),
    ("variants.F32", {"T": "f32"}, "variants.F32", "SCALE_VARIANT_F32 a second time"),
    ("variants.f64", {}, "variants.f64", '"T" is missing'),
    ("sizes.small.n", "way", "sizes.small.n", "unknown name 'way'"),
    ("sizes.small.n", 2**31, "arguments[", "but "),
    ("sizes.small.n", 2**50, "arguments[0].count", "but the device has"),
    ("parameters.way.values", [], "parameters.way.values", "0 entries"),
    ("parameters.way.values", [1, "a"], "parameters.way.values[1]", "numbers or all strings"),
    ("parameters.way.default", "compute_units", "parameters.way.default", "unknown name"),
    ("parameters.load", WORDS | {"default": "c"}, "parameters.load.default", "not one of a, b"),
    ("parameters.load", WORDS | {"values": ["a", "*/"]}, "parameters.load.values[1]", "name in C"),
    ("parameters.n", WORDS, "parameters.n", "already in use"),
    ("parameters.config", WORDS, "parameters.config", "SCALE_CONFIG a second time"),
    ("constraints", ["n / (way - 1)"], "constraints[0]", "division by zero, with way=1"),
    ("constraints", ["way > 1"], "constraints[0]", "the default breaks"),
    ("constraints", [True], "constraints", "expected an integer"),
    ("grid", [1, "n *"], "grid[1]", "at character 4"),
    ("arguments.0.access", "read", "arguments", "a wrong candidate could win"),
    ("arguments.0.count", "n * way", "arguments[0].count", 'a "reference" or a "judge"'),
    ("arguments.0.count", "n - n", "arguments[0].count", "it is 0"),
    ("arguments.0.expected", "scale.c", "arguments[0].expected", "but the buffer has 400"),
    ("arguments.0.fill", "zero", "arguments[0].fill", "starts poisoned"),
    ("arguments.1.range", [0, 1e39], "arguments[1].range[1]", "not a value of f32"),
    ("arguments.1.tolerance", {}, "arguments[1].tolerance", "write or update"),
    ("arguments.2.value", 0.5, "arguments[2].value", "only integers"),
    ("arguments.2.value", "n << 30", "arguments[2].value", "to 2147483647"),
    ("reference", {"source": "scale.c"}, "reference", '"entry" is missing'),
    ("reference", {"function": "f", "grid": 1}, "reference.grid", "its own launches"),
    ("function", "scale", "entry", "give either"),
    ("set_up", "scale", "set_up", 'only a "function"'),
    ("judge", {}, "judge", '"function" is missing'),
    ("compiler", "nvcc", "compiler", "not one of runtime, vendor"),
    ("parameters.way.changes_output", True, "parameters.way.changes_output", 'a "reference"'),
    ("parameters.x", {"values": [0.5, 1], "default": 2}, "parameters.x.default", "not one of"),
    (
        "parameters.x",
        CODE | {"values": ["int", "a // b"]},
        "parameters.x.values[1]",
        "into a macro",
    ),
    ("parameters.x", CODE | {"values": ["int", "int"]}, "parameters.x.values[1]", "listed twice"),
    ("variables", [{"name": "a b", "type": "i32", "value": 1}], "variables[0].name", "name in C"),
    ("work", 5, "work", "one unit"),
]


@pytest.mark.parametrize(("where", "value", "place", "cause"), MISTAKES)
def test_a_mistake_is_named_with_its_place(project, where, value, place, cause):
    *parents, last = (int(part) if part.isdigit() else part for part in where.split("."))
    holder = project.manifest
    for parent in parents:
        holder = holder[parent]
    holder[last] = value
    message = project.sweep(status=2).stderr
    assert re.search(rf"gridtune\.json:\d+:\d+: {re.escape(place)}", message), message
    assert cause in message
    assert not [path for path in project.results.rglob("*") if path.is_file()]


def test_an_empty_space_is_named(project):
    project.manifest["parameters"]["way"]["default"] = 7
    project.manifest["constraints"] = ["way > 5"]
    assert "constraints: no candidate meets" in project.sweep(status=2).stderr


def test_a_file_included_through_a_macro_must_be_listed_for_a_gpu(project):
    project.write("my headers/step.h", '#define MORE "more.h"\n#include MORE\n')
    project.write("my headers/more.h", "#define STEP 1\n")
    project.manifest["compiler"] = "runtime"
    refusal = project.run("compile", "--arch", "sm_90", status=2).stderr
    assert "step.h: a macro names a file" in refusal
    project.sweep()  # the host's compiler says what it read
    assert "my headers/more.h" in project.record()["sources"]


def test_a_missing_compiler_is_a_toolchain_failure(project):
    assert "no-such-cc" in project.sweep(status=3, env={"CC": "no-such-cc"}).stderr


def test_the_schema_accepts_the_shipped_manifests_and_refuses_mistakes(root, project):
    schema = jsonschema.Draft202012Validator(
        json.loads((root / "schemas/manifest.schema.json").read_text())
    )
    for path in [*root.glob("examples/*/gridtune.json"), root / "templates/starter.json"]:
        schema.validate(json.loads(re.sub(r"//.*", "", path.read_text())))
    schema.validate(project.manifest)
    for mistake in (
        {"blocks": 1},
        {"name": "3d"},
        {"variants": {"a": {"T": "float"}}},
        {"work": 5},
    ):
        assert not schema.is_valid(project.manifest | mistake)
