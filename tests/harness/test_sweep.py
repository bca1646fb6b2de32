"""The commands sweep, tune and generate, with the library's generators on the host."""

import json
import os
import re
import resource
import shutil
import signal
import struct
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
COMMAND = (ROOT / os.environ.get("GRIDTUNE_BUILD", "build") / "gridtune").resolve()
NARROW = (
    *("--device", "host", "--results", "r", "--output", "uniform_f32"),
    *("--sizes", "64K,512K,64M", "--size-class", "small"),
)
CAPTURE = {"capture_output": True, "text": True}
PHILOX = ("--kernel", "philox4_32_10")


def results(folder):
    return {path.stem: json.loads(path.read_text()) for path in folder.glob("*/[!.]*.json")}


def test_tune_sweeps_renders_and_compares(gridtune, tmp_path):
    done = gridtune("tune", *PHILOX, *NARROW, "--out-dir", "g")
    assert "philox4_32_10" in done.stdout
    [case] = results(tmp_path / "r")["philox4_32_10"]["cases"]
    assert (case["variant"], case["size"], case["default"]) == (
        "uniform_f32",
        65536,
        [256, 1024, 0, 0],
    )
    assert {row[1] for row in case["rows"]} == {"ok"}
    gridtune("render", "r", "--out-dir", "g", "--check", "--strict")
    assert not list((tmp_path / "r").rglob(".*"))


def test_the_integer_outputs_share_one_measurement(gridtune, tmp_path):
    gridtune("sweep", *PHILOX, *NARROW, "--output", "uniform_u8")
    cases = {case["variant"]: case for case in results(tmp_path / "r")["philox4_32_10"]["cases"]}
    assert set(cases) == {"uniform_u8", "uniform_u16", "uniform_u32", "uniform_u64", "uniform_f32"}
    assert cases["uniform_u8"]["rows"] == cases["uniform_u64"]["rows"]


def test_of_equivalent_grids_the_unbounded_one_is_recorded(gridtune, tmp_path):
    values = ("block_size=128", "grid_size=3,5000,6000", "per_cu=0")
    gridtune("sweep", *PHILOX, *NARROW, *(f"--values={value}" for value in values))
    [case] = results(tmp_path / "r")["philox4_32_10"]["cases"]
    grids = [row[0][1] for row in case["rows"] if row[0][0] == 128]
    assert len(grids) == 2
    assert grids[-1] == 2**31 - 1


def test_shards_share_out_the_kernels_and_merge_by_copying(gridtune, tmp_path):
    kernels = ["philox4_32_10", "threefry2_32_20", "threefry4_32_20"]
    for shard in "12":
        gridtune(
            "sweep",
            "--kernel",
            ",".join(kernels),
            *NARROW,
            "--results",
            shard,
            "--shard",
            f"{shard}/2",
        )
        shutil.copytree(tmp_path / shard, tmp_path / "all", dirs_exist_ok=True)
    assert sorted([*results(tmp_path / "1"), *results(tmp_path / "2")]) == kernels
    assert len(json.loads(gridtune("select", "--json", "all").stdout)["choices"]) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--kernel", "philox"], "no kernel 'philox'; choose from xorwow, mrg32k3a"),
        (["--output", "normal"], "no variant 'normal'; choose from uniform_u8"),
        (["--size-class", "huge"], "choose from small, medium, large"),
        (["--values", "threads=64"], "choose from block_size, grid_size"),
        (["--values", "block_size=100"], "block_size must be a multiple of 64"),
        (["--values", "block_size=6x"], "'6x' is not an integer"),
        (["--values", "block_size"], "NAME=LIST"),
        (["--sizes", "1K,2K"], "three sizes"),
        (["--sizes", "1K,2K,7"], "multiple of 16"),
        (["--shard", "0/2"], "from 1 to 2"),
        (["--budget", "nan"], "not a finite number"),
        (["--device", "99"], "there is no GPU 99"),
    ],
)
def test_bad_usage_names_the_cause_and_leaves_no_file(gridtune, tmp_path, arguments, message):
    assert message in gridtune("sweep", *NARROW, *arguments, status=2).stderr
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_full_disk_leaves_the_earlier_results_whole(gridtune, tmp_path):
    gridtune("sweep", *PHILOX, *NARROW)
    before = results(tmp_path / "r")
    done = subprocess.run(
        [COMMAND, "sweep", *PHILOX, *NARROW],
        cwd=tmp_path,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)),
    )
    assert (done.returncode, results(tmp_path / "r")) == (3, before)
    assert b"philox4_32_10.json" in done.stderr


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_sweep_leaves_no_worker_and_resumes(gridtune, tmp_path, ending):
    arguments = ["sweep", "--kernel", "philox4_32_10,threefry4_64_20", *NARROW[:6], "--exhaustive"]
    with subprocess.Popen(
        [COMMAND, *arguments],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as sweep:
        while sweep.poll() is None and not results(tmp_path / "r"):
            time.sleep(0.001)
        sweep.send_signal(ending)
        sweep.communicate(timeout=30)  # the worker holds the pipe for as long as it lives
    assert sweep.returncode == -ending
    # A case keeps its own date once that differs from its file's, so make it differ every time.
    [path] = (tmp_path / "r").glob("*/philox4_32_10.json")
    before = json.loads(path.read_text()) | {"date": "2001-02-03T04:05:06Z"}
    path.write_text(json.dumps(before))
    assert "resumed" in gridtune(*arguments).stderr
    after = results(tmp_path / "r")
    kept = {"date": after["philox4_32_10"]["date"]} | after["philox4_32_10"]["cases"][0]
    assert kept == {"date": before["date"]} | before["cases"][0]
    assert len(after["threefry4_64_20"]["cases"]) == 5


def test_regret_fails_when_the_exhaustive_sweep_found_better(gridtune, tmp_path):
    gridtune("sweep", *PHILOX, *NARROW)
    [path] = (tmp_path / "r").glob("*/*.json")
    record = json.loads(path.read_text())
    for folder, rival_us in (("raced", 200), ("same", 200), ("better", 50)):
        record["cases"][0]["rows"] = [
            [[64, 1, 1, 0], "ok", rival_us, 0.1, 9, True],
            [[256, 1024, 0, 0], "ok", 100, 0.1, 9, True],
        ]
        (tmp_path / folder / "device").mkdir(parents=True)
        (tmp_path / folder / "device" / path.name).write_text(json.dumps(record))
    regret = [sys.executable, ROOT / "bench/regret.py", "--gridtune", COMMAND, "raced"]
    assert subprocess.run([*regret, "same"], cwd=tmp_path).returncode == 0
    assert subprocess.run([*regret, "better"], cwd=tmp_path).returncode == 1


def test_a_ladder_covers_every_size_and_measures_each_row_inside_its_range(gridtune, tmp_path):
    def cases():
        gridtune("sweep", *PHILOX, *NARROW[:6])
        return results(tmp_path / "r")["philox4_32_10"]["cases"]

    first = cases()
    ends = [end for case in first for end in case["range"]]
    assert (ends[0], ends[1:-1:2], ends[-1]) == (0, ends[2::2], None)
    assert {512 << 10, 64 << 20} < set(ends)
    assert all(c["range"][0] <= c["size"] < (c["range"][1] or 2**63) for c in first)
    assert len(first[-1]["rows"]) < len(first[0]["rows"])
    assert [row[0] for row in cases()[-1]["rows"]] == [row[0] for row in first[-1]["rows"]]


def test_an_edit_makes_stale_only_the_kernels_that_it_reaches(gridtune, build, tmp_path):
    """The command judges by its own copy of lib/, which a build renews."""
    shutil.copytree(build / "share", tmp_path / "share")
    command = shutil.copy(build / "gridtune", tmp_path)
    kernels = ("--kernel", "xorwow,philox4_32_10,gt_fill", "--variant", "uniform_f32,f32")
    gridtune("sweep", *kernels, *NARROW[:4], *NARROW[6:], env={"GRIDTUNE_CACHE": "cache"})
    assert str(build) not in json.dumps(results(tmp_path / "r"))

    def made_stale_by(name, edit):
        path = tmp_path / "share/gridtune/lib" / name
        before = path.read_bytes()
        path.write_bytes(edit(before))
        done = subprocess.run([command, "select", "--strict", "r"], cwd=tmp_path, **CAPTURE)
        path.write_bytes(before)
        stale = set(re.findall(r"(\w+)\.json is stale", done.stderr))
        assert done.returncode == bool(stale)
        return stale

    def token(text):
        return text + b";"

    def layout(text):
        return b"/* new */ // and\r\n" + text.replace(b"\n", b"\r\n").replace(b"    ", b"\t")

    generators = {"xorwow", "philox4_32_10"}
    assert made_stale_by("random/engines/xorwow.c", token) == {"xorwow"}
    assert made_stale_by("random/outputs/host_emit.c", token) == generators
    assert made_stale_by("random/call.c", token) == generators
    assert made_stale_by("primitives/fill.c", token) == {"gt_fill"}
    assert made_stale_by("include/gridtune/kernel/portable.h", token) == {*generators, "gt_fill"}
    assert made_stale_by("random/loops/interleaved_gpu.h", token) == set()
    assert made_stale_by("include/gridtune/gridtune.h", layout) == set()


def generate(*arguments):
    return subprocess.check_output([COMMAND, "generate", *arguments])


def test_generate_gives_philoxs_published_first_block():
    assert struct.unpack("<4I", generate("--count", "4")) == (
        0x6627E8D5,
        0xE169C58D,
        0xBC57AC4C,
        0x9B00DBD8,
    )


def test_generate_continues_across_chunks_whatever_the_launch_shape():
    stream = ("--generator", "xorwow", "--seed", "0x2a")
    whole = generate(*stream, "--count", "600001")
    assert len(whole) == 4 * 600001
    shape = ("--block-size", "192", "--grid-size", "3")
    assert generate(*stream, *shape, "--offset", "300000", "--count", "300001") == whole[1200000:]


def test_generate_passes_on_the_distribution():
    made = generate("--output", "normal_f64", "--mean", "-3.5", "--stddev", "0", "--count", "3")
    assert struct.unpack("<3d", made) == (-3.5, -3.5, -3.5)


def test_generate_ends_quietly_when_its_reader_stops():
    with subprocess.Popen([COMMAND, "generate"], stdout=subprocess.PIPE) as source:
        assert len(source.stdout.read(1 << 22)) == 1 << 22
        source.stdout.close()
    assert source.returncode == 0


@pytest.mark.parametrize(
    "arguments",
    [["--seed", "-1"], ["--generator", "rand"], ["--output", "poisson_u32", "--lambda", "-1"]],
)
def test_generate_refuses_bad_arguments(gridtune, arguments):
    assert gridtune("generate", "--count", "1", *arguments, status=2).stdout == ""
