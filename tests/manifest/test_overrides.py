"""A source may not put its own value in place of a parameter's."""

import pytest

STEP = "#define STEP 1\n"


@pytest.mark.parametrize(
    "text",
    [
        "#define WAY 0",
        "#undef WAY\n#define WAY 1",
        "#ifdef __STDC__\n#define WAY (1 + 1)\n#endif",
        "#define WAY 1.5f",
        "#undef WAY\n#ifndef WAY\n#define WAY 1\n#endif",
        "#define WAY 1\nenum { way = WAY };\n#undef WAY",
    ],
)
def test_it_is_an_error_that_names_the_file(project, text):
    project.write("scale.c", '#include "step.h"\nvoid scale(T *out, T *in, int n) { *out = *in; }')
    project.write("my headers/step.h", f"{text}\n")
    assert "step.h defines WAY" in project.sweep(status=2).stderr
    assert not list(project.results.glob("*/scale.json"))


@pytest.mark.parametrize(("name", "value"), [("SUM", "float"), ("RADIUS", "2")])
def test_so_it_is_for_a_type_and_for_a_variants_integer(project, name, value):
    project.manifest["parameters"]["sum"] = {"kind": "type", "values": ["f64"], "default": "f64"}
    project.manifest["variants"]["f32"]["RADIUS"] = 3
    project.write("my headers/step.h", f"{STEP}#define {name} {value}\n")
    assert f"step.h defines {name}" in project.sweep(status=2).stderr


@pytest.mark.parametrize(
    "text",
    [
        "#ifndef WAY\n#define WAY 0\n#endif",
        "#if !defined(WAY)\n#ifdef A\n#endif\n#define WAY 0\n#endif",
        "#ifndef GRIDTUNE\n#define WAY 0\n#endif",
        "// #define WAY 0\n#define WAYS 0",
    ],
)
@pytest.mark.parametrize("ending", ["", "#undef WAY\n"])
def test_a_guarded_definition_leaves_the_value_alone(project, text, ending):
    project.then("", "out[0] = -1;")
    project.write("scale.c", (project.folder / "scale.c").read_text() + "\n" + ending)
    project.write("my headers/step.h", f"{STEP}{text}\n")
    project.sweep()
    assert project.outcomes() == ["ok", "wrong"]


def test_a_candidate_whose_value_is_replaced_fails_alone(project):
    project.write("my headers/step.h", f"{STEP}#if WAY > 0\n#undef WAY\n#define WAY 0\n#endif\n")
    project.sweep()
    assert project.outcomes() == ["ok", "compile_error"]
