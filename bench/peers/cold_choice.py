"""Checks the stencil's cold choice against an independent timing of all its candidates.

    python3 bench/peers/cold_choice.py --gridtune build/gridtune

It needs CuPy and an NVIDIA GPU. At three sizes that fit in an H100's cache, every candidate runs
back to back on buffers that take turns, and that together are several times larger than the cache.
"""

import argparse
import importlib
import itertools
import json
import multiprocessing
import re
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from kernel_tuner_race import EXAMPLE, SPACES, Macros, launch_shape, macros_of, program

SIZES = {"a": 1448, "b": 1792, "c": 2048}
PAIRS = 24
FINALISTS = 24


def choices(gridtune: str, cache: str) -> dict[str, Macros]:
    manifest = json.loads(re.sub(r"//.*", "", (EXAMPLE / "gridtune.json").read_text()))
    manifest["source"] = str(EXAMPLE / manifest["source"])
    manifest |= {"sizes": {name: {"n": n} for name, n in SIZES.items()}, "cache": cache}
    with tempfile.TemporaryDirectory() as folder:
        path, results = Path(folder, "gridtune.json"), Path(folder, "results")
        path.write_text(json.dumps(manifest))
        subprocess.check_call([gridtune, "sweep", "--manifest", path, "--results", results])
        table = subprocess.check_output([gridtune, "select", "--json", "--manifest", path, results])
    return {row["size_class"]: macros_of(row["config"]) for row in json.loads(table)["choices"]}


def compile_for(macros: Macros, arch: str) -> bytes:
    nvrtc = importlib.import_module("cupy_backends.cuda.libs.nvrtc")
    handle = nvrtc.createProgram(program(macros), "stencil.cu", [], [])
    nvrtc.compileProgram(handle, [f"-arch={arch}"])
    return bytes(nvrtc.getCUBIN(handle))


def time_rotating(runs: list[tuple[Macros, Any]], n: int, rounds: int) -> list[float]:
    """The median microseconds of a call of each kernel."""
    cupy = importlib.import_module("cupy")
    pairs = [
        (cupy.zeros(n * n, "f4"), cupy.random.random((n + 2) ** 2, dtype="f4"), cupy.int32(n))
        for _ in range(PAIRS)
    ]
    cupy.cuda.Device().synchronize()
    graphs = []
    with cupy.cuda.Stream(non_blocking=True) as stream:
        for macros, kernel in runs:
            shape = launch_shape(macros, n)
            stream.begin_capture()
            for pair in pairs:
                kernel(*shape, pair)
            graphs.append(stream.end_capture())
        samples: list[list[float]] = [[] for _ in runs]
        events = [cupy.cuda.Event(), cupy.cuda.Event()]
        for _, (graph, times) in itertools.product(
            range(rounds), zip(graphs, samples, strict=True)
        ):
            for event in events:
                graph.launch()
                event.record()
            events[1].synchronize()
            times.append(cupy.cuda.get_elapsed_time(*events) * 1000 / PAIRS)
    return [statistics.median(times) for times in samples]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--gridtune", default="build/gridtune")
    parser.add_argument("--arch", default="sm_90")
    options = parser.parse_args()
    chosen = {cache: choices(options.gridtune, cache) for cache in ("cold", "warm")}
    print(f"gridtune chose {chosen}", flush=True)
    space = SPACES["large"]
    points = (dict(zip(space, row, strict=True)) for row in itertools.product(*space.values()))
    every = [macros_of(p) for p in points if 32 <= p["block_x"] * p["block_y"] <= 1024]
    cupy = importlib.import_module("cupy")
    with multiprocessing.Pool() as pool:
        binaries = pool.starmap(compile_for, [(macros, options.arch) for macros in every])
    runs = []
    for macros, binary in zip(every, binaries, strict=True):
        module = cupy.cuda.function.Module()
        module.load(binary)
        runs.append((macros, module.get_function("stencil")))
    for name, n in SIZES.items():
        first = time_rotating(runs, n, 1)
        final = [every.index(choice[name]) for choice in chosen.values()]
        final += sorted(range(len(runs)), key=first.__getitem__)[:FINALISTS]
        times = time_rotating([runs[i] for i in final], n, 15)
        best = min(times)
        print(f"{8 * n * n / 1e6:.0f} MB: the best of {len(runs)} takes {best:.2f} us", end="")
        for cache, time_us in zip(chosen, times, strict=False):
            print(f"; {cache} choice {time_us - best:+.2f} us, {time_us / best - 1:+.1%}", end="")
        print(f"; the best is {every[final[times.index(best)]]}", flush=True)


if __name__ == "__main__":
    main()
