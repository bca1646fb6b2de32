"""gridtune as a part of another project's build."""

import json
import shlex

import pytest
from installed import CONSUMER, call, check_consumer, cmake_build

pytestmark = pytest.mark.xdist_group("fetched")


@pytest.fixture(scope="module")
def parent(git_url, tmp_path_factory):
    folder = tmp_path_factory.mktemp("parent")
    options = ("-DLANGUAGE=C", "-DGRIDTUNE_GPU=none", "-DCMAKE_C_FLAGS=-ffast-math")
    options += (f"-DCMAKE_C_COMPILER_LAUNCHER={CONSUMER.with_name('hasty')}",)
    trace = ("--trace-format=json-v1", f"--trace-redirect={folder}/trace")
    cmake_build(CONSUMER, folder, f"-DGIT_URL={git_url}", *options, *trace)
    return folder


def flags_of(parent, source):
    commands = json.loads((parent / "compile_commands.json").read_text())
    found = [shlex.split(each["command"]) for each in commands if each["file"].endswith(source)]
    assert found
    return [words[1 : words.index("-o")] for words in found]


def test_both_libraries_link(parent):
    check_consumer(parent / "shared", shared=True)
    check_consumer(parent / "static", shared=False)


def test_the_parent_gets_include_folders_and_no_other_flag(parent):
    for flags in flags_of(parent, "consumer/main.c"):
        assert [flag for flag in flags if not flag.startswith("-I")] == ["-ffast-math"]


def test_the_parents_fast_math_does_not_reach_the_library(parent):
    for flags in flags_of(parent, "outputs/host_emit.c"):
        assert "__FAST_MATH__" not in call("cc", *flags, "-dM", "-E", "-xc", "/dev/null").stdout


def test_neither_python_nor_the_commands_libraries_are_looked_for(parent):
    steps = [json.loads(line) for line in (parent / "trace").read_text().splitlines()[1:]]
    searches = " ".join(
        " ".join(step["args"]).lower()
        for step in steps
        if step["cmd"].startswith(("find_", "execute_process", "pkg_"))
    )
    assert "openmp" in searches
    needs = ("python", "jansson", "xxhash", "zlib", "cmocka")
    assert [name for name in needs if name in searches] == []


def test_the_parent_installs_nothing_of_ours(parent, tmp_path):
    call("cmake", "--install", parent, "--prefix", tmp_path)
    assert list(tmp_path.iterdir()) == []
