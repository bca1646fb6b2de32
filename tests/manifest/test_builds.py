"""However a program is built, its launch and its kernel agree, or it does not compile."""

import shutil
import subprocess

import pytest

BOTH = "-gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90"
UNTUNED = "-gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80"

MACROS = """
#include "scale_config.h"
#define WAY SCALE_WAY(SCALE_TARGET_ARCH, SCALE_VARIANT_F32, SCALE_SIZE_SMALL)
#if WAY != EXPECTED
#error in this pass
#endif
static_assert(WAY == EXPECTED, "");
int main() { return SCALE_WAY(scale_arch_named(RUNS_ON), 0, 0) != EXPECTED; }
"""

# The parameter changes the kernel's signature.
EACH = """
#ifndef GRIDTUNE_OWN
#define GRIDTUNE_EACH "use.cu"
#include "scale_config.h"
static int (*const launches[])(void *) = {gridtune_scale_all_f32(launch)};
int main() {
    const gridtune_scale_device gpu = gridtune_scale_device_named(RUNS_ON, "", 1);
    return launches[gridtune_scale_choose(gpu, SCALE_VARIANT_F32, 5)](NULL) != EXPECTED;
}
#else
#if GRIDTUNE_VALUE(WAY) == 1
#define VECTOR float4
#else
#define VECTOR float
#endif
__global__ void GRIDTUNE_OWN(kernel)(VECTOR *out) { out[threadIdx.x] = VECTOR(); }
static int GRIDTUNE_OWN(launch)(void *out) {
    if (out) GRIDTUNE_OWN(kernel)<<<1, 32>>>((VECTOR *)out);
    return GRIDTUNE_VALUE(WAY);
}
#undef VECTOR
#endif
"""


@pytest.fixture
def build_with(project):
    """sm_90 has way 1 and gfx90a way 2. sm_80 was measured, and keeps the default, 0."""
    project.sweep()
    project.invent(
        {
            ("sm_90", "", 1): [{(0,): 30, (1,): 10}],
            ("sm_80", "", 1): [{(0,): 30, (1,): 40}],
            ("gfx90a", "", 1): [{(0,): 30, (2,): 10}],
        }
    )
    project.run("render", "r")

    def build(source, command, runs_on="", expected=0):
        if not shutil.which(command.split()[0]):
            pytest.skip(f"there is no {command.split()[0]}")
        (project.header.parent / "use.cu").write_text(source)
        defines = [f"-DEXPECTED={expected}", f'-DRUNS_ON="{runs_on}"']
        return subprocess.run(
            [*command.split(), *defines, "use.cu", "-o", "use"],
            cwd=project.header.parent,
            capture_output=True,
            text=True,
        )

    return build


@pytest.mark.parametrize(
    ("source", "command", "runs_on", "expected"),
    [
        (MACROS, "nvcc -arch=sm_90", "sm_100", 1),
        (MACROS, f"nvcc {UNTUNED}", "sm_90", 0),
        (MACROS, f"nvcc {BOTH} -DGRIDTUNE_FOR_sm_90", "sm_80", 1),
        (MACROS, "hipcc --offload-arch=gfx90a -DGRIDTUNE_FOR_gfx90a", "gfx90a", 2),
        (EACH, f"nvcc {BOTH}", "sm_90", 1),
        (EACH, f"nvcc {BOTH}", "gfx90a", 0),
        (EACH, "hipcc --offload-arch=gfx90a --offload-arch=gfx1030", "gfx90a:xnack-", 2),
    ],
    ids=lambda value: {MACROS: "macros", EACH: "each"}.get(value),
)
def test_both_passes_and_the_launch_agree(build_with, project, source, command, runs_on, expected):
    done = build_with(source, command, runs_on, expected)
    assert done.returncode == 0, done.stderr
    subprocess.check_call([project.header.parent / "use"])


@pytest.mark.parametrize("command", [f"nvcc {BOTH}", "hipcc --offload-arch=gfx90a"])
def test_a_target_that_differs_between_the_passes_does_not_compile(build_with, command):
    source = '#include "scale_config.h"\nint way = SCALE_WAY(SCALE_TARGET_ARCH, 0, 0);\n'
    done = build_with(source, f"{command} -c")
    assert done.returncode != 0
    assert "would differ between the passes" in done.stderr
