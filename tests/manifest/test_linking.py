"""What the flags and the environment bring to a build."""

import subprocess

import pytest


@pytest.mark.parametrize(
    ("file", "flags", "env"),
    [
        ("libmore.so", ["-Llibs", "-lmore"], {}),
        ("libmore.so", ["-l", "more", "-L", "libs"], {}),
        ("libmore.so", ["-Wl,-L,libs,-lmore"], {}),
        ("libmore.so", ["-Xlinker", "--library-path=libs", "-Xlinker", "--library=more"], {}),
        ("libmore.so", ["-lmore"], {"LIBRARY_PATH": "libs"}),
        ("libmore.so.1", ["-Llibs", "-l:libmore.so.1"], {}),
        ("libmore.so.1", ["libs/libmore.so.1"], {}),
    ],
)
def test_rebuilding_a_shared_library_makes_results_stale(project, file, flags, env):
    libraries = project.folder / "libs"
    libraries.mkdir()
    env = env | {"LD_LIBRARY_PATH": str(libraries)}

    def make(step):
        command = ["cc", "-shared", "-fPIC", f"-Wl,-soname,{file}", "-xc", "-", "-o", file]
        source = f"int more(void) {{ return {step}; }}"
        subprocess.run(command, input=source, text=True, cwd=libraries, check=True)

    project.manifest["flags"] = flags
    project.then("", "int more(void); out[0] += more();")
    make(0)
    project.sweep(env=env)
    assert project.outcomes() == ["ok", "ok"]
    project.run("select", "r", "--strict", env=env)
    make(1)
    assert f"{file} has changed" in project.run("select", "r", "--strict", env=env, status=1).stderr


@pytest.mark.parametrize("blank", ["", " "])
def test_the_sanitizer_takes_a_blank_compiler_to_be_unset(project, blank):
    project.write("scale.cpp", (project.folder / "scale.c").read_text())
    project.manifest["source"] = "scale.cpp"
    project.sweep("--sanitize", env={"CC": blank, "CXX": blank})
    assert project.outcomes() == ["ok", "ok"]
