"""The HIP backend against a stand-in runtime, whose GPU is of an architecture no one has seen."""

import errno
import json
import os
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.xdist_group("standin")

NARROW = [
    *("--kernel", "philox4_32_10", "--output", "normal_f32", "--size-class", "small"),
    *("--sizes", "16K,1M,64M", "--values", "block_size=64,128,512", "--values", "grid_size=4"),
]


class Standin:
    """A second build of the project, which compiles in headers from a folder of its own."""

    def __init__(self, root, build, options):
        self.root = root
        self.folder = build / "standin"
        self.headers = self.folder / "generated"
        shutil.copytree(
            root / "generated", self.headers, dirs_exist_ok=True, copy_function=shutil.copy
        )
        subprocess.run(
            [
                *("cmake", "-S", root, "-B", self.folder, "-DGRIDTUNE_ARCHS=gfx9999:xnack-"),
                f"-DGRIDTUNE_HIPCC={root}/tests/standin/hipcc",
                f"-DGRIDTUNE_HIP_LIBRARY={build}/tests/standin/libstandin_hip.a",
                f"-DGRIDTUNE_HIPRTC_LIBRARY={build}/tests/standin/libstandin_hiprtc.so",
                "-DCMAKE_C_FLAGS=-DhipEventDisableSystemFence=0x20000000",
                # The command finds the module functions by name, as it would in a shared runtime.
                "-DCMAKE_EXE_LINKER_FLAGS=-rdynamic -u hipModuleLoadData",
                f"-DGRIDTUNE_GENERATED_DIR={self.headers}",
                # The cache knows a source by its path from where it is compiled. Ninja compiles
                # from this folder, which is as deep as the lib/ that make uses in the first build.
                *("-GNinja", *options),
            ],
            check=True,
        )

    def compile(self, target):
        jobs = str(os.cpu_count())
        subprocess.run(["cmake", "--build", self.folder, "-j", jobs, "-t", target], check=True)

    def run(self, program, *arguments, cwd=None, status=0, **variables):
        done = subprocess.run(
            [self.folder / program, *arguments],
            cwd=cwd or self.root,
            env=os.environ | variables,
            capture_output=True,
            timeout=900,
        )
        assert done.returncode == status, (done.stdout[-2000:], done.stderr)
        return done


@pytest.fixture(scope="module")
def standin(root, build, cached_options):
    made = Standin(root, build, cached_options)
    made.compile("gridtune")
    return made


def launched_block_size(standin, folder):
    """Rebuilds with the current headers, generates, and reads what the runtime was asked for."""
    standin.compile("gridtune")
    log = folder / "launches"
    log.unlink(missing_ok=True)
    done = standin.run(
        *("gridtune", "generate", "--generator", "philox4_32_10", "--device", "0"),
        *("--output", "normal_f32", "--count", "4096"),
        STANDIN_LOG=str(log),
    )
    (launch,) = log.read_text().splitlines()
    return int(launch.split()[1]), done.stdout


def test_a_new_architecture_goes_from_detection_to_the_launch(standin, tmp_path):
    assert b"gfx9999 " in standin.run("gridtune", "devices", cwd=tmp_path).stdout
    before, numbers = launched_block_size(standin, tmp_path)
    assert before == 256

    shutil.copytree(standin.root / "bench/results", tmp_path / "bench/results")
    standin.run("gridtune", "tune", *NARROW, "--out-dir", standin.headers, cwd=tmp_path)
    assert '"gfx9999"' in (standin.headers / "philox4_32_10_config.h").read_text()
    assert launched_block_size(standin, tmp_path) == (128, numbers)

    # Let another configuration have been the fastest.
    (results,) = tmp_path.glob("bench/results/gfx9999-*/philox4_32_10.json")
    record = json.loads(results.read_text())
    for row in record["cases"][0]["rows"]:
        if row[0][0] == 512:
            row[2:] = [10.0, 0.01, 9, True]
    results.write_text(json.dumps(record))
    standin.run("gridtune", "render", "--out-dir", standin.headers, cwd=tmp_path)
    assert launched_block_size(standin, tmp_path) == (512, numbers)


def test_a_short_call_gets_every_launch_it_has_up_to_fifty(standin, tmp_path):
    # 64 KiB is 27 chunks of mt19937, so 864 threads. The stand-in's 64 KiB of shared memory holds
    # blocks of up to 832, and each block size can have from one block to as many as have work.
    expected = min(50, sum(-(-864 // block) for block in range(64, 833, 64)))
    narrow = ("--kernel", "mt19937", "--output", "uniform_u32", "--size-class", "small")
    standin.run("gridtune", "sweep", *narrow, cwd=tmp_path)
    (results,) = tmp_path.glob("bench/results/gfx9999-*/mt19937.json")
    rows = json.loads(results.read_text())["cases"][0]["rows"]
    assert sum(row[1] == "ok" for row in rows) >= expected


def test_an_unusable_gpu_is_an_error_and_the_host_is_not_tuned_instead(standin, tmp_path):
    done = standin.run("gridtune", "sweep", *NARROW, cwd=tmp_path, status=3, STANDIN_BROKEN="1")
    assert b"the stand-in GPU failed" in done.stderr
    assert not list(tmp_path.rglob("*.json"))


def recorded(folder):
    return {path.stem: json.loads(path.read_text()) for path in folder.rglob("*.json")}


@pytest.mark.parametrize(
    ("machine", "advice"),
    [
        ({"STANDIN_KFD": str(errno.EACCES)}, b"join its group"),
        ({"STANDIN_KFD": str(errno.EPERM), "ROCR_VISIBLE_DEVICES": "0"}, b"join its group"),
        ({"STANDIN_GPUS": "0"}, b"/dev/dri/renderD"),
    ],
)
def test_a_gpu_that_hip_cannot_reach_is_an_error(standin, tmp_path, monkeypatch, machine, advice):
    for runtime in ("HIP", "ROCR", "CUDA"):
        monkeypatch.delenv(f"{runtime}_VISIBLE_DEVICES", raising=False)
    monkeypatch.delenv("GPU_DEVICE_ORDINAL", raising=False)
    done = standin.run("gridtune", "sweep", *NARROW, cwd=tmp_path, status=3, **machine)
    assert advice in done.stderr
    assert not recorded(tmp_path)
    standin.run("gridtune", "sweep", *NARROW, "--device", "host", cwd=tmp_path, **machine)


@pytest.mark.parametrize(
    "machine",
    [{"STANDIN_KFD": str(errno.ENOENT)}, {"STANDIN_GPUS": "0", "HIP_VISIBLE_DEVICES": ""}],
)
def test_with_no_driver_or_every_gpu_hidden_the_host_is_tuned(standin, tmp_path, machine):
    standin.run("gridtune", "sweep", *NARROW, cwd=tmp_path, **machine)
    assert recorded(tmp_path)["philox4_32_10"]["device"]["backend"] == "host"


def test_the_memory_limit_is_measured(standin, tmp_path):
    # The stand-in reports no clock. Its 4 units get 64 MiB, which blocks of 256 cover in 1128 us.
    standin.run("gridtune", "sweep", *NARROW, cwd=tmp_path)
    limit = recorded(tmp_path)["philox4_32_10"]["device"]["peak_bytes_per_second"]
    assert limit == pytest.approx(2**26 / 1128e-6, rel=1e-3)


def test_a_device_that_has_slowed_keeps_its_results_until_that_is_accepted(standin, tmp_path):
    def sweep(*options):
        arguments = ("gridtune", "sweep", *NARROW, *options)
        message = standin.run(*arguments, cwd=tmp_path, GRIDTUNE_ACCEPT_NOISE="0").stderr
        return message, recorded(tmp_path)["philox4_32_10"]

    _, record = sweep()
    probe_us = record["device"]["probe_us"]
    record["device"]["probe_us"] /= 2
    (results,) = tmp_path.rglob("*.json")
    results.write_text(json.dumps(record))
    message, kept = sweep()
    assert b"2.00 times as long" in message
    assert kept == record
    _, renewed = sweep("--accept-speed")
    assert renewed["device"]["probe_us"] == probe_us
    assert renewed["cases"][0]["sweep"] != record["cases"][0]["sweep"]


def test_a_users_kernel_is_compiled_loaded_checked_and_timed(standin, tmp_path):
    (tmp_path / "shift.hip").write_text(
        """__global__ void shift(int *out, const int *in, int n) {
            const int i = blockIdx.x * blockDim.x + threadIdx.x;
            if (i < n) out[i] = in[i] / 2 + (WAY == 1 && i == n - 1);
            static_assert(WAY != 2, "not this way");
        }"""
    )
    manifest = {
        "version": 1,
        "name": "shift",
        "source": "shift.hip",
        "entry": "shift",
        "parameters": {
            "threads": {"values": [64, 128, 256], "default": 256, "macro": False},
            "way": {"values": [0, 1, 2], "default": 0},
        },
        "block": ["threads"],
        "grid": ["(1000 + threads - 1) / threads"],
        "arguments": [
            {"name": "out", "type": "i32", "count": 1000, "access": "write"},
            {"name": "in", "type": "i32", "count": 1000, "fill": "random"},
            {"name": "n", "type": "i32", "value": 1000},
        ],
    }
    (tmp_path / "shift.json").write_text(json.dumps(manifest))
    arguments = ("sweep", "--manifest", "shift.json", "--exhaustive")
    standin.run("gridtune", *arguments, cwd=tmp_path, GRIDTUNE_CACHE=str(tmp_path / "cache"))
    rows = recorded(tmp_path / "bench")["shift"]["cases"][0]["rows"]
    assert {(row[0][1], row[1]) for row in rows} == {(0, "ok"), (1, "wrong"), (2, "compile_error")}
    assert min((row[2], row[0]) for row in rows if row[1] == "ok")[1] == [128, 0]


def test_a_kernels_constant_memory_is_filled(standin, tmp_path):
    (tmp_path / "k.hip").write_text(
        """__constant__ int taps[4];
        __global__ void k(int *out) {
            out[threadIdx.x] = 0;
            for (int i = 0; i < USED; ++i) out[threadIdx.x] ^= taps[i];
        }"""
    )
    manifest = {
        "version": 1,
        "name": "k",
        "source": "k.hip",
        "entry": "k",
        "parameters": {"used": {"values": [3, 4], "default": 4}},
        "block": 64,
        "grid": 1,
        "arguments": [{"name": "out", "type": "i32", "count": 64, "access": "write"}],
        "variables": [{"name": "taps", "type": "i32", "count": 4, "fill": "random"}],
    }
    (tmp_path / "k.json").write_text(json.dumps(manifest))
    cache = str(tmp_path / "cache")
    standin.run("gridtune", "sweep", "--manifest", "k.json", cwd=tmp_path, GRIDTUNE_CACHE=cache)
    rows = recorded(tmp_path / "bench")["k"]["cases"][0]["rows"]
    assert [row[1] for row in rows] == ["wrong", "ok"]


def test_a_fault_among_queued_samples_is_traced_to_its_candidate(standin, tmp_path):
    standin.run("gridtune", "sweep", *NARROW, cwd=tmp_path, STANDIN_FAULT="512")
    rows = recorded(tmp_path)["philox4_32_10"]["cases"][0]["rows"]
    outcomes = {(row[0][0], row[1]) for row in rows}
    assert outcomes == {(64, "ok"), (128, "ok"), (256, "ok"), (512, "launch_error")}


def test_a_wedged_gpu_ends_the_sweep_with_what_was_measured_saved(standin, tmp_path):
    # Its default is the only launch of that block size, so the second kernel is the one to fault.
    (tmp_path / "defaults.json").write_text(
        '{"threefry2_32_20": {"block_size": 320, "grid_size": 4}}'
    )
    kernels = ("--kernel", "threefry2_32_20,threefry4_32_20")
    wedge = {"STANDIN_FAULT": "320", "STANDIN_WEDGE": str(tmp_path / "wedged")}
    standin.run("gridtune", "sweep", *NARROW, *kernels, cwd=tmp_path, status=3, **wedge)
    assert set(recorded(tmp_path / "bench")) == {"philox4_32_10"}
    done = standin.run("gridtune", "sweep", *NARROW, *kernels, cwd=tmp_path)
    assert b"resumed" in done.stderr
    assert len(recorded(tmp_path / "bench")) == 3


def test_gpus_of_one_model_share_out_the_kernels(standin, tmp_path):
    arguments = (*NARROW, "--kernel", "threefry2_32_20,threefry4_32_20", "--device", "all")
    done = standin.run("gridtune", "sweep", *arguments, cwd=tmp_path, STANDIN_GPUS="2")
    assert len(recorded(tmp_path)) == done.stderr.count(b"1 case in") == 3
    assert done.stderr.count(b"sweeping on") == 2


@pytest.mark.parametrize(
    ("program", "pattern"),
    [
        ("lib/test_invariance", "*"),
        ("lib/test_outputs", "*"),
        ("lib/test_api", "*"),
        ("lib/test_gpu", "a_twister_*"),
        ("lib/test_graphs", "*"),
        ("lib/test_turns", "*"),
        ("lib/test_streams", "counters_*"),
        ("primitives/test_transform", "*"),
        ("primitives/test_adjacent_difference", "*"),
        ("primitives/test_fill", "*"),
        ("gpu/test_capture", "*"),
        ("standin/test_hip_calls", "*"),
    ],
)
def test_the_gpu_form_of_the_kernels_passes_the_library_tests(standin, program, pattern):
    standin.compile(program.partition("/")[2])
    done = standin.run(f"tests/{program}", pattern, GRIDTUNE_TEST_DEVICE="0")
    assert b"[       OK ]" in done.stdout
