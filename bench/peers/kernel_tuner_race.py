"""Races `gridtune tune` against Kernel Tuner on the stencil example, on an NVIDIA GPU.

    python3 bench/peers/kernel_tuner_race.py --gridtune build/gridtune

It needs kernel_tuner, cuda-bindings and CuPy. Both tuners get the same source and the same two
spaces, each in a new process with empty caches. Kernel Tuner tries every candidate with its default
seven timings, and is spared checking outputs, which gridtune does. Then the two winners are timed
side by side.
"""

import argparse
import importlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "stencil"
N = 4096
LAYOUTS = ["strided", "adjacent"]
SPACES: dict[str, dict[str, list[Any]]] = {
    "small": {
        "block_x": [32, 64, 128, 256],
        "block_y": [1, 2, 4, 8],
        "tile_x": [1, 2],
        "tile_y": [1, 2, 4, 8],
        "layout": LAYOUTS[:1],
    },
    "large": {
        "block_x": [16, 32, 64, 128, 256, 512, 1024],
        "block_y": [1, 2, 4, 8, 16, 32],
        "tile_x": [1, 2, 3, 4],
        "tile_y": [1, 2, 3, 4, 8],
        "layout": LAYOUTS,
    },
}
Macros = dict[str, int]


def source() -> str:
    return "#define STENCIL_LAYOUT_ADJACENT 1\n" + (EXAMPLE / "stencil.h").read_text()


def number(value: int | str) -> int:
    return LAYOUTS.index(value) if isinstance(value, str) else value


def macros_of(config: dict[str, Any]) -> Macros:
    return {name.upper(): number(value) for name, value in config.items()}


def program(macros: Macros) -> str:
    return "".join(f"#define {name} {value}\n" for name, value in macros.items()) + source()


def launch_shape(macros: Macros, n: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The grid and the block."""
    grid = tuple(-(-n // (macros[f"BLOCK_{a}"] * macros[f"TILE_{a}"])) for a in "XY")
    return grid, (macros["BLOCK_X"], macros["BLOCK_Y"])


def run_peer(space: str, backend: str) -> None:
    """The child process. It prints the winner, and the time of the call without the imports."""
    numpy = importlib.import_module("numpy")
    kernel_tuner = importlib.import_module("kernel_tuner")
    parameters = {name.upper(): list(map(number, each)) for name, each in SPACES[space].items()}
    cells = numpy.random.default_rng(1).random((N + 2) ** 2, dtype=numpy.float32)
    start = time.perf_counter()
    results, _ = kernel_tuner.tune_kernel(
        "stencil",
        source(),
        (N, N),
        [numpy.zeros(N * N, numpy.float32), cells, numpy.int32(N)],
        parameters,
        block_size_names=["BLOCK_X", "BLOCK_Y"],
        grid_div_x=["BLOCK_X", "TILE_X"],
        grid_div_y=["BLOCK_Y", "TILE_Y"],
        restrictions=["BLOCK_X * BLOCK_Y >= 32", "BLOCK_X * BLOCK_Y <= 1024"],
        lang=backend,
        quiet=True,
    )
    call_s = time.perf_counter() - start
    timed = [result for result in results if isinstance(result.get("time"), float)]
    best = min(timed, key=lambda result: result["time"])
    winner = {name: int(best[name]) for name in parameters}
    print(json.dumps({"winner": winner, "call_s": call_s, "candidates": len(timed)}))


def timed_run(command: list[str], caches: Path) -> tuple[float, str]:
    names = ("GRIDTUNE_CACHE", "CUPY_CACHE_DIR", "CUDA_CACHE_PATH")
    environment = os.environ | {name: str(caches / name) for name in names}
    start = time.perf_counter()
    done = subprocess.run(command, env=environment, text=True, capture_output=True)
    if done.returncode != 0:
        sys.exit(done.stderr)
    return time.perf_counter() - start, done.stdout


def run_ours(gridtune: str, space: str, caches: Path) -> tuple[float, Macros]:
    with tempfile.TemporaryDirectory() as folder:
        command = [gridtune, "tune", "--manifest", str(EXAMPLE / "gridtune.json")]
        command += ["--results", folder, "--out-dir", folder]
        command += [f"--values={n}={','.join(map(str, v))}" for n, v in SPACES[space].items()]
        seconds, _ = timed_run(command, caches)
        selected = json.loads(subprocess.check_output([gridtune, "select", "--json", folder]))
    return seconds, macros_of(selected["choices"][0]["config"])


def side_by_side(winners: list[Macros]) -> list[float]:
    """The median microseconds of each, over alternating bursts of 20 calls."""
    cupy = importlib.import_module("cupy")
    cells = cupy.random.random((N + 2) ** 2, dtype=cupy.float32)
    arguments = (cupy.zeros(N * N, cupy.float32), cells, cupy.int32(N))
    kernels = [cupy.RawKernel(program(macros), "stencil") for macros in winners]
    samples: list[list[float]] = [[] for _ in winners]
    for _ in range(51):
        for macros, kernel, times in zip(winners, kernels, samples, strict=True):
            grid, block = launch_shape(macros, N)
            events = [cupy.cuda.Event(), cupy.cuda.Event()]
            for calls, event in zip((3, 20), events, strict=True):
                for _ in range(calls):
                    kernel(grid, block, arguments)
                event.record()
            events[1].synchronize()
            times.append(cupy.cuda.get_elapsed_time(*events) * 1000 / 20)
    return [statistics.median(times) for times in samples]


def race(gridtune: str, space: str, backend: str, repeats: int) -> list[Macros]:
    """Prints the times, and returns Kernel Tuner's winner followed by each of ours."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, __file__, "--peer", "--space", space, "--backend", backend]
        peer_s, output = timed_run(command, Path(folder) / "peer")
        peer = json.loads(output.splitlines()[-1])
        print(
            f"{space}, {peer['candidates']} candidates: Kernel Tuner ({backend}) {peer_s:.2f} s, "
            f"of which tune_kernel {peer['call_s']:.2f} s"
        )
        winners = [peer["winner"]]
        for cache in ("cold", "warm"):
            runs = [run_ours(gridtune, space, Path(folder) / str(i)) for i in range(repeats)]
            seconds = statistics.median(run[0] for run in runs)
            winners += [run[1] for run in runs]
            print(
                f"  gridtune {cache} {seconds:.2f} s ({', '.join(f'{r[0]:.2f}' for r in runs)}): "
                f"{peer_s / seconds:.1f}x sooner, or {peer['call_s'] / seconds:.1f}x than the call"
            )
    return winners


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--gridtune", default="build/gridtune")
    parser.add_argument("--space", choices=SPACES, action="append")
    parser.add_argument("--backend", choices=["NVCUDA", "CUPY"], default="NVCUDA")
    parser.add_argument("--repeats", type=int, default=3, help="of our runs; the median counts")
    parser.add_argument("--peer", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.peer:
        run_peer(options.space[0], options.backend)
        return
    # This process opens the GPU only at the end, so that it does not speed up the others' start.
    winners = {
        space: race(options.gridtune, space, options.backend, options.repeats)
        for space in options.space or SPACES
    }
    for space, configs in winners.items():
        times = side_by_side(configs)
        for i, (config, time_us) in enumerate(zip(configs, times, strict=True)):
            who = "gridtune" if i else "Kernel Tuner"
            print(f"{space} {who}: {config} {time_us:.2f} us, {time_us / times[0] - 1:+.2%}")


if __name__ == "__main__":
    main()
