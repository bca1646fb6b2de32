"""Choosing the GPU compiler at configure time, and what set-up installs."""

import os
import shutil
import subprocess

import pytest

HOST_ADVICE = "make tune OPTIONS=-DGRIDTUNE_GPU=none"


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def compiler(path, *archs):
    """One that knows only these architectures, none of which exists."""
    known = "|".join(f"*--offload-arch={arch}*" for arch in archs)
    script(path, f'case "$*" in {known}) ;; *) echo "error: unknown target"; exit 1 ;; esac')


@pytest.fixture
def configure(root, tmp_path):
    def run(archs):
        options = ["-DGRIDTUNE_TOOLS=OFF", "-DGRIDTUNE_INSTALL=OFF", f"-DGRIDTUNE_ARCHS={archs}"]
        return subprocess.run(
            ["cmake", "-G", "Ninja", "-S", root, "-B", tmp_path / "build", *options],
            env=os.environ | {"ROCM_PATH": str(tmp_path / "rocm")},
            capture_output=True,
            text=True,
        )

    return run


def test_a_compiler_that_is_too_old_stops_the_build_until_a_newer_is_installed(configure, tmp_path):
    compiler(tmp_path / "rocm/bin/hipcc", "gfx9998")
    done = configure("gfx9998;gfx9999")
    assert done.returncode != 0
    assert "rocm/bin/hipcc cannot compile for gfx9999: error: unknown target" in done.stderr
    for way_out in ("ROCM_PATH", "-DGRIDTUNE_ARCHS=gfx9998'", HOST_ADVICE):
        assert way_out in done.stderr

    compiler(tmp_path / "rocm/bin/amdclang++", "gfx9998", "gfx9999")
    assert configure("gfx9998;gfx9999").returncode == 0
    rules = (tmp_path / "build/build.ninja").read_text()
    assert "rocm/bin/amdclang++" in rules
    assert "hipcc" not in rules


@pytest.fixture
def set_up(root, tmp_path):
    """Runs set-up on an AMD machine that has all but a GPU compiler, and gives what it installs."""
    text = (root / "tools/setup.sh").read_text().replace("/dev/kfd", "/dev/null")
    (tmp_path / "setup.sh").write_text(text.replace("/dev/nvidiactl", str(tmp_path / "absent")))
    for name in ("cc", "make", "cmake", "python3"):
        script(tmp_path / "bin" / name, "")
    script(tmp_path / "bin/id", "echo 0")
    script(tmp_path / "bin/apt-get", 'echo "$@"')
    for name in ("env", "grep"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))

    def run(**variables):
        rocm = dict.fromkeys(("ROCM_PATH", "HIP_PATH"), str(tmp_path / "rocm"))
        output = subprocess.check_output(
            ["/bin/sh", "setup.sh", "build"],
            cwd=tmp_path,
            env={"PATH": str(tmp_path / "bin")} | rocm | variables,
            text=True,
        )
        return output.partition("--no-install-recommends")[2].split()

    return run


def test_set_up_installs_hipcc_unless_amdclang_is_there(set_up, tmp_path):
    assert set_up() == ["hipcc", "libamdhip64-dev"]
    compiler(tmp_path / "rocm/bin/amdclang++", "gfx9999")
    assert set_up() == []


def test_set_up_needs_no_gpu_compiler_once_the_host_is_chosen(set_up, tmp_path):
    assert set_up(OPTIONS="-DGRIDTUNE_GPU=none") == []
    (tmp_path / "build").mkdir()
    (tmp_path / "build/CMakeCache.txt").write_text("GRIDTUNE_GPU:STRING=none\n")
    assert set_up() == []
    assert "hipcc" in set_up(OPTIONS="-DGRIDTUNE_GPU=hip")
