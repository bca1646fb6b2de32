"""The real hiprtc, which needs no GPU to compile."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

COMPILE = ("compile", "--arch", "gfx90a")

pytestmark = pytest.mark.skipif(not shutil.which("hipconfig"), reason="needs ROCm")


@pytest.fixture(autouse=True)
def _kernel_with_a_rocm_header(project):
    project.write(
        "scale.c",
        """#include <hip/hip_fp16.h>
        #include <stdint.h>
        __global__ void scale(T *out, const T *in, int32_t n)
        { *out = __half2float(__float2half(in[n])); }""",
    )


def test_the_compiler_is_named_by_its_release(project):
    release = subprocess.check_output(["hipconfig", "--version"], text=True)
    major_and_minor = re.match(r"\d+\.\d+\.", release)[0]
    done = project.run(*COMPILE)
    assert re.search(rf"hiprtc {re.escape(major_and_minor)}\S+, comgr \d", done.stderr)


def test_a_new_comgr_does_not_get_the_old_ones_binaries(project, tmp_path):
    loader_log = project.run(*COMPILE, env={"LD_DEBUG": "libs"}).stderr
    installed = Path(re.search(r"calling init: (\S*libamd_comgr\S*)", loader_log)[1])
    (tmp_path / "lib").mkdir()
    comgr = shutil.copy(installed, tmp_path / "lib")

    def binaries_after_compiling():
        project.run(*COMPILE, env={"LD_PRELOAD": comgr})
        return len(list((tmp_path / "cache").iterdir()))

    before = binaries_after_compiling()
    assert binaries_after_compiling() == before
    os.utime(comgr, (1, 1))
    assert binaries_after_compiling() == before + 1
