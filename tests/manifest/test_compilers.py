"""Which compiler a source gets, and what is said when it does not fit its manifest."""

import os
import shutil
import struct
import subprocess

import pytest

TARGETS = {"sm_90": "nvcc", "gfx90a": "hipcc"}
RUNTIME = "#ifdef __HIP__\n#include <hip/hip_runtime.h>\n#endif\n"
KERNEL = "__global__ void scale(T *out, const T *in, int n) { out[0] = in[n] + WAY; }\n"


def compile_for(project, arch, text, status=0):
    if not shutil.which(TARGETS[arch]):
        pytest.skip(f"there is no {TARGETS[arch]}")
    project.write("scale.c", text)
    return project.run("compile", "--arch", arch, status=status).stderr


@pytest.mark.parametrize("arch", TARGETS)
def test_a_whole_program_goes_to_the_vendors_compiler(project, arch, tmp_path):
    assert "rtc" in compile_for(project, arch, RUNTIME + KERNEL)
    project.manifest["variables"] = [{"name": "own::taps", "type": "f32", "count": 4}]
    program = f"""{RUNTIME}#include <stdio.h>
        #include <vector>
        #include "step.h"
        namespace own {{ __constant__ float taps[2][2]; }}
        static {KERNEL}
        int main() {{ std::vector<int> v(STEP); scale<<<1, 1>>>(0, 0, 0); printf("%d", v[0]); }}"""
    assert f"with {TARGETS[arch]}" in compile_for(project, arch, program)
    project.write("my headers/step.h", "#error edited\n")
    assert f"{project.folder}/my headers/step.h" in compile_for(project, arch, program, status=1)
    project.write("my headers/step.h", "#define STEP 1\n")
    project.manifest["compiler"] = "runtime"
    compile_for(project, arch, program, status=1)
    assert not [path for path in (tmp_path / "cache").iterdir() if path.is_dir()]


def test_the_manifest_can_choose_the_vendors_compiler(project):
    project.manifest["compiler"] = "vendor"
    assert "with nvcc" in compile_for(project, "sm_90", KERNEL)


def machine_code(data):
    """Each kernel's instructions, from the 64-bit ELF file that is somewhere in `data`."""
    elf = data[data.index(b"\x7fELF") :]
    table, size, count, names = struct.unpack_from("<Q10xHHH", elf, 40)
    sections = [struct.unpack_from("<I20xQQ", elf, table + size * i) for i in range(count)]
    return [
        elf[start : start + length]
        for name, start, length in sections
        if elf.startswith(b".text.", sections[names][1] + name)
    ]


@pytest.mark.parametrize("flags", [[], ["-x", "cu", "-fmad=false", "-Xptxas=-O1"]])
def test_nvcc_gives_a_candidate_the_code_that_it_has_in_a_program(project, tmp_path, flags):
    """A division calls a routine, whose code changes if the kernel's address is taken."""
    text = "__global__ void scale(float *out, const float *in, int n) { *out = *in / in[n] + n; }"
    project.manifest |= {"compiler": "vendor", "flags": flags}
    compile_for(project, "sm_90", text)
    (tmp_path / "own.cu").write_text(text)
    subprocess.check_call(["nvcc", "-arch=sm_90", "-cubin", *flags, "own.cu"], cwd=tmp_path)
    (cached,) = (tmp_path / "cache").iterdir()
    expected = machine_code((tmp_path / "own.cubin").read_bytes())
    assert expected
    assert machine_code(cached.read_bytes()) == expected


def test_a_file_that_a_macro_names_is_left_to_the_vendors_compiler(project):
    assert "with nvcc" in compile_for(project, "sm_90", '#define F "step.h"\n#include F\n' + KERNEL)


@pytest.mark.parametrize("arch", TARGETS)
def test_a_function_with_its_set_up_variables_and_judge_compiles(project, arch):
    del project.manifest["entry"]
    project.manifest |= {"function": "run<WAY>", "set_up": "before", "judge": {"function": "right"}}
    project.manifest["variables"] = [{"name": "taps", "type": "f32", "count": 4}]
    stream = {"sm_90": "cudaStream_t", "gfx90a": "hipStream_t"}[arch]
    text = f"""{RUNTIME}{KERNEL}__constant__ float taps[4];
        void elsewhere();
        void unused() {{ elsewhere(); }}
        int before(T *, const T *, const int &) noexcept {{ return 0; }}
        template <int> void run(T *out, T *in, unsigned n, {stream} s)
        {{ scale<<<1, 1, 0, s>>>(out, in, n); }}
        bool right(const T *out, const T *, int, const float *, const T *best)
        {{ return *out == *best; }}"""
    compile_for(project, arch, text)
    assert "more parameters" in compile_for(project, arch, text.replace("&)", "&, void *)"), 1)


@pytest.mark.parametrize(
    "header",
    ["cooperative_groups.h", "cub/block/block_reduce.cuh", "cuda/pipeline", "curand_kernel.h"],
)
def test_the_stand_in_headers_get_on_with_the_toolkits(project, header):
    names = ["stdint.h", "limits.h", "float.h", "math.h", "assert.h", "stdio.h", header]
    text = "".join(f"#include <{name}>\n" for name in names) + KERNEL
    text += "static_assert(sizeof(std::uint64_t) * CHAR_BIT == 64 && INT_MAX < FLT_MAX);"
    assert "with nvrtc" in compile_for(project, "sm_90", text)


CUB = """__global__ void scale(T *out, const T *in, int n) {
    out[0] = cub::BlockReduce<T, 64>().Sum(in[ITEMS_PER_THREAD]);
}"""


@pytest.mark.parametrize("compiler", ["runtime", "vendor"])
def test_a_parameter_may_have_a_name_that_cub_has(project, compiler):
    project.manifest["compiler"] = compiler
    project.manifest["parameters"] = {"items_per_thread": {"values": [1, 2], "default": 2}}
    project.write("my headers/step.h", "#pragma once\n#include <cub/block/block_reduce.cuh>\n")
    compile_for(project, "sm_90", '/* a\n*/\n#if 1\n#include "step.h"\n#endif\n' + CUB)
    late = 'enum { A = ITEMS_PER_THREAD };\n#include "step.h"\n'
    message = compile_for(project, "sm_90", late + CUB, status=1)
    assert "items_per_thread defines ITEMS_PER_THREAD" in message
    assert '"macro"' in message


def test_a_header_that_looks_at_a_parameter_sees_it(project):
    project.manifest["parameters"]["way"]["default"] = 1
    project.write("my headers/step.h", '#include "deep.h"\n')
    for condition in ("WAY", "JOIN(W, AY)"):
        project.write(
            "my headers/deep.h",
            ("#define JOIN(a, b) a##b\n" * ("JOIN" in condition))
            + f"#if !{condition}\n#error\n#endif\n",
        )
        compile_for(project, "sm_90", '#include <stdint.h>\n#include "step.h"\n' + KERNEL)


def test_a_precompiled_header_is_not_shared_between_flags(project):
    """There are more variants than cores, so some process compiles several."""
    project.manifest["compiler"] = "runtime"
    project.manifest["variants"] = {
        f"v{i}": {"T": "f32", "V": i} for i in range(os.cpu_count() + 2)
    }
    project.manifest["parameters"]["level"] = {"values": [0], "default": "V", "flag": "-DLEVEL={}"}
    project.write("my headers/step.h", "constexpr int seen = LEVEL;\n")
    compile_for(project, "sm_90", '#include "step.h"\nstatic_assert(seen == V);\n' + KERNEL)


def test_an_error_has_its_own_line_number(project):
    project.manifest["compiler"] = "runtime"
    text = "// one\n#include <stdint.h>\n\nint a = WAY + absent;\n"
    message = compile_for(project, "sm_90", text + KERNEL, status=1)
    assert "scale.c(4): error" in message
    assert '"macro"' not in message
    assert "scale.c(2)" in compile_for(project, "sm_90", text.replace("stdint", "no"), status=1)


@pytest.mark.parametrize("compiler", ["runtime", "vendor"])
def test_a_flag_asks_for_the_devices_specific_features(project, compiler):
    text = "#if defined(__CUDA_ARCH__) && !defined(__CUDA_ARCH_FEAT_SM90_ALL)\n#error\n#endif\n"
    project.manifest |= {"compiler": compiler, "flags": ["-arch", "sm_80"]}
    compile_for(project, "sm_90", text + KERNEL, status=1)
    project.manifest["flags"] = ["-arch=sm_90a", "-arch=sm_100a"]
    compile_for(project, "sm_90", text + KERNEL)


FITS = [
    ("f32", "const double *", False),
    ("f32", "int *", False),
    ("i32", "const long long *", False),
    ("u8", "float *", False),
    ("f32", "int", False),
    ("f32", "const void *", True),
    ("f32", "struct pair *", True),
    ("i32", "const unsigned *__restrict__", True),
    ("u64", "long long *", True),
    ("bool", "char *", True),
]
ON_GPU = [
    ("f32", "const float4 *", True),
    ("f16", "__nv_bfloat16 *", False),
    ("bf16", "const __nv_bfloat16 *", True),
]


@pytest.mark.parametrize(
    ("where", "element", "parameter", "fits"),
    [(where, *each) for where in ("c", "cpp", "cu") for each in FITS + ON_GPU * (where == "cu")],
)
def test_an_argument_that_does_not_fit_is_named(project, where, element, parameter, fits):
    project.manifest["arguments"].append({"name": "weights", "type": element, "count": 4})
    text = f"void scale(T *out, const T *in, int n, {parameter} w) {{ *out = *in; }}"
    if where == "cu":
        project.manifest["compiler"] = "runtime"
        text = "struct pair; struct __nv_bfloat16; __global__ " + text
        message = compile_for(project, "sm_90", text, status=0 if fits else 1)
    else:
        project.manifest["source"] = f"own.{where}"
        project.write(f"own.{where}", "struct pair;" + text)
        message = project.sweep("--candidates", "1", status=0 if fits else 2).stderr
    assert ("argument weights" in message) != fits


def test_a_library_that_is_linked_counts_as_a_source(project):
    def make(step):
        project.write("more.c", f"int more(void) {{ return {step}; }}")
        commands = "cc -fPIC -c more.c && rm -f libmore.a && ar rc libmore.a more.o"
        subprocess.check_call(commands, shell=True, cwd=project.folder)

    project.manifest["flags"] = ["-L.", "-lmore"]
    project.then("", "int more(void); out[0] += more();")
    make(0)
    project.sweep()
    assert project.outcomes() == ["ok", "ok"]
    make(1)
    project.sweep()
    assert project.outcomes() == ["ok", "wrong"]
