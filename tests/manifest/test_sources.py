"""Staleness and the compile cache follow the files that the compiler read."""

import json

import pytest

BUGGY = ("", '#ifndef BUG\n#include "bug.h"\n#endif\nout[0] += BUG;')


def is_stale(project, **options):
    return bool(project.run("select", "r", "--strict", status=None, **options).returncode)


@pytest.mark.parametrize(
    ("flags", "variable"),
    [
        ([], ("CPATH", "{}")),
        ([], ("C_INCLUDE_PATH", "{}")),
        ([], ("CC", "cc -I{}")),
        (["-I{}"], None),
        (["-idirafter", "{}"], None),
        (["-Wp,-I{}"], None),
        (["-imacros", "{}/bug.h"], None),
    ],
)
def test_an_edit_outside_the_project_is_seen_and_its_absence_reported(
    project, tmp_path, flags, variable
):
    outside = tmp_path / "outside"
    outside.mkdir()
    env = {variable[0]: variable[1].format(outside)} if variable else {}
    project.manifest["flags"] = [flag.format(outside) for flag in flags]
    project.then(*BUGGY)
    (outside / "bug.h").write_text("#define BUG 0\n")
    project.sweep(env=env)
    assert project.outcomes() == ["ok", "ok"]
    assert str(tmp_path) not in json.dumps(project.record())
    assert not is_stale(project, env=env)

    (outside / "bug.h").write_text("#define BUG 1\n")
    assert is_stale(project, env=env)
    project.sweep(env=env)
    assert project.outcomes() == ["ok", "wrong"]

    (outside / "bug.h").unlink()
    assert "<bug.h> cannot be checked" in project.run("select", "r", "--strict", env=env).stderr


def test_a_file_that_was_not_read_does_not_count(project):
    project.then('#if 0\n#include "unread.h"\n#endif')
    project.write("unread.h", "int a;")
    project.sweep()
    project.write("unread.h", "int b;")
    assert not is_stale(project)


def test_a_missing_file_of_the_project_is_stale(project):
    project.sweep()
    (project.folder / "my headers/step.h").unlink()
    assert is_stale(project)


def test_every_byte_of_a_data_file_counts(project):
    project.manifest["arguments"][1] = {"name": "in", "type": "T", "count": "n", "file": "in.bin"}
    project.write("in.bin", "/*a*/   " * 50)
    project.sweep()
    assert not is_stale(project)
    project.write("in.bin", "/*b*/   " * 50)
    assert is_stale(project)


STEP = '#define STEP (1)\nstatic const char *text = "a /* b */"; int f(int a) { return a - -a; }\n'


@pytest.mark.parametrize(
    ("old", "new", "counts"),
    [
        ("#define", "\ufeff// it's new\r\n  #  define", False),
        ("STEP (1)", "STEP /* \n */ \\\n ( 1 )", False),
        ("{ return a - -a; }", "\n{\n\treturn a- -a ;\n}", False),
        ("STEP (1)", "STEP(x) (1)", True),
        ("STEP (1)\n", "STEP (1) ", True),
        ("/* b */", "/* c */", True),
        ('"a /', '"a  /', True),
        ("- -a", "--a", True),
    ],
)
def test_comments_and_layout_do_not_count_and_all_else_does(project, tmp_path, old, new, counts):
    project.write("my headers/step.h", STEP)
    project.sweep()
    binaries = {path: path.stat().st_ino for path in (tmp_path / "cache").iterdir()}
    project.write("my headers/step.h", STEP.replace(old, new))
    assert is_stale(project) == counts
    if not counts:
        project.sweep()
        assert {path: path.stat().st_ino for path in (tmp_path / "cache").iterdir()} == binaries
