"""The rendered header, the starter project and the examples."""

import json
import shutil
import subprocess

import pytest

EXAMPLES = ["stencil", "reduction", "matmul", "normalize"]
GPUS = [("sm_90", "nvcc"), ("gfx90a", "hipcc")]

USE = """
#include "scale_config.h"
#define WAY(arch, variant) SCALE_WAY(SCALE_ARCH_##arch, SCALE_VARIANT_##variant, SCALE_SIZE_SMALL)
#if WAY(SM_90, F32) != 1 || WAY(GFX90A, F32) != 2 || WAY(OTHER, F32) != 4
#error
#endif
char defaults_follow_the_variant[WAY(SM_90, F64) == 8 ? 1 : -1];
char words[SCALE_LOAD(SCALE_ARCH_SM_90, 0, 0) == SCALE_LOAD_STRIPED ? 1 : -1];
#ifdef __cplusplus
template <int way> struct tile { static_assert(way == 1, ""); };
tile<WAY(SM_90, F32)> constant;
#endif
int main(void) {
    return SCALE_WAY(scale_arch_named("gfx90a:xnack-"), SCALE_VARIANT_F32, SCALE_SIZE_SMALL) != 2 ||
           scale_arch_named("sm_9") != SCALE_ARCH_OTHER;
}
"""


def need(program):
    if not shutil.which(program):
        pytest.skip(f"there is no {program}")


@pytest.fixture
def tuned(project, tmp_path):
    """A header from made-up results for two architectures, and a program that checks it."""
    project.manifest["variants"]["f64"] = {"T": "f64"}
    project.manifest["parameters"] = {
        "way": {"values": [4], "default": "sizeof(T)"},
        "load": {"values": ["direct", "striped"], "default": "direct"},
    }
    project.sweep()
    record = project.record()
    shutil.rmtree(project.results)
    for way, (arch, _) in enumerate(GPUS, 1):
        record["device"]["arch"] = arch
        record["cases"][0]["rows"] = [
            [[way, "striped"], "ok", 10, 0.1, 9, True],
            [[4, "direct"], "ok", 20, 0.1, 9, True],
        ]
        record["cases"][1]["rows"] = [[[8, "direct"], "ok", 20, 0.1, 9, True]]
        (project.results / arch).mkdir(parents=True)
        (project.results / arch / "scale.json").write_text(json.dumps(record))
    project.run("render", "r")
    (tmp_path / "generated/use.c").write_text(USE)
    return project


@pytest.mark.parametrize("compiler", ["cc -std=c99", "c++ -std=c++11 -x c++"])
def test_the_header_is_a_constant_expression_and_works_at_run_time(tuned, compiler):
    warnings = ["-Wall", "-Wextra", "-pedantic", "-Wundef", "-Werror"]
    subprocess.check_call([*compiler.split(), *warnings, "use.c"], cwd=tuned.header.parent)
    subprocess.check_call([tuned.header.parent / "a.out"])


def test_the_results_alone_give_the_same_header(tuned, gridtune):
    gridtune("render", "r", "--check")


def test_a_choice_that_the_manifest_no_longer_has_gives_way_to_the_default(tuned):
    tuned.manifest["parameters"]["load"]["values"] = ["direct"]
    tuned.run("render", "r")
    assert "STRIPED" not in tuned.header.read_text()


def test_the_starter_tunes_as_it_is_and_then_builds_with_its_header(gridtune, tmp_path):
    gridtune("init")
    assert "saxpy" in gridtune("tune", "--manifest", "gridtune.json", "--device", "host").stdout
    subprocess.check_call(["cc", "-fopenmp", "-Wall", "-Werror", "-c", "saxpy.c"], cwd=tmp_path)
    (tmp_path / "gridtune.json").unlink()
    (tmp_path / "saxpy.c").write_text("mine")
    gridtune("init", status=2)
    assert (tmp_path / "saxpy.c").read_text() == "mine"
    assert not (tmp_path / "gridtune.json").exists()


@pytest.mark.parametrize(("arch", "compiler"), GPUS)
def test_a_gpu_kernel_must_take_the_manifests_arguments(gridtune, tmp_path, arch, compiler):
    need(compiler)
    gridtune("init", "a b")
    command = ("compile", "--manifest", "a b/gridtune.json", "--arch", arch)
    gridtune(*command)
    kernel = tmp_path / "a b/saxpy.c"
    kernel.write_text(kernel.read_text().replace("T a, int64_t n", "T a, int n"))
    assert "argument n (i64) does not fit" in gridtune(*command, status=1).stderr


@pytest.mark.parametrize(("arch", "compiler"), GPUS)
def test_a_gpu_kernel_can_use_halves_templates_and_its_own_headers(project, arch, compiler):
    need(compiler)
    entry = "scale<WAY>" if compiler == "nvcc" else "scale<0>"  # hiprtc 5 matches it as text
    project.manifest |= {"variants": {"f16": {"T": "f16"}}, "entry": entry}
    project.write(
        "scale.c",
        """#include <stdint.h>
        #include <float.h>
        #include "step.h"
        #ifndef __HIP__
        #include <cuda_fp16.h>
        #endif
        template <int way> __global__ void scale(T *out, const T *in, int32_t n)
        { out[way] = __float2half(fminf(FLT_MAX, __half2float(in[n]) + STEP)); }""",
    )
    project.run("compile", "--arch", arch)


@pytest.fixture
def cmake(root, build, tmp_path):
    """Configures a copy of an example, and returns a function that builds a target of it."""
    for folder in ("examples", "cmake"):
        shutil.copytree(
            root / folder, tmp_path / folder, ignore=shutil.ignore_patterns("build", "results")
        )

    def configure(example, *options):
        command = f"-DGRIDTUNE_COMMAND={build / 'gridtune'}"
        subprocess.check_call(
            ["cmake", "-S", f"examples/{example}", "-B", "b", "-GNinja", command, *options],
            cwd=tmp_path,
        )
        return lambda target: subprocess.call(["ninja", "-C", tmp_path / "b", target])

    return configure


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_tunes_renders_and_uses_its_header(cmake, gridtune, tmp_path, example):
    make = cmake(example)
    assert make("all") == 0
    # On a machine with a GPU, headers_tune would tune that.
    source = tmp_path / "examples" / example
    gridtune(
        "sweep",
        "--manifest",
        source / "gridtune.json",
        "--results",
        source / "results",
        "--device",
        "host",
    )
    assert make("headers_check") != 0
    assert make("all") == 0
    assert make("test") == 0
    used = dict(
        pair.split("=")
        for pair in subprocess.check_output([tmp_path / "b" / example], text=True).split()
    )
    chosen = json.loads(gridtune("select", "--json", source / "results").stdout)["choices"][0]
    assert used == {name: str(chosen["config"][name]) for name in used}


def test_the_cub_example_compiles(cmake, gridtune, root):
    need("nvcc")
    manifest = root / "examples/row_scan/gridtune.json"
    assert "with nvrtc" in gridtune("compile", "--manifest", manifest, "--arch", "sm_90").stderr
    assert cmake("row_scan", "-DEXAMPLE_ARCH=sm_90")("all") == 0


def test_committed_headers_change_only_when_asked(cmake, tmp_path):
    listing = tmp_path / "examples/matmul/CMakeLists.txt"
    listing.write_text(listing.read_text().replace("RESULTS results", "OUT_DIR kept STRICT"))
    header = tmp_path / "examples/matmul/kept/matmul_config.h"
    make = cmake("matmul")
    assert [make("headers_tune"), make("headers_check")] == [0, 0]
    header.write_text(header.read_text() + "/* edited */")
    assert [make("all"), make("headers_check") != 0] == [0, True]
    assert [make("headers_render"), make("headers_check")] == [0, 0]


@pytest.mark.parametrize(("arch", "compiler"), GPUS)
@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_compiles_for_a_gpu(cmake, gridtune, root, example, arch, compiler):
    need(compiler)
    other = {"nvcc": "sm_80", "hipcc": "gfx1030"}[compiler]
    gridtune("compile", "--manifest", root / "examples" / example / "gridtune.json", "--arch", arch)
    assert cmake(example, f"-DEXAMPLE_ARCH={arch};{other}")("all") == 0
