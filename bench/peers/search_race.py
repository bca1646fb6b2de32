"""Times how soon gridtune and Kernel Tuner come within 3% of the best known, on an NVIDIA GPU.

    python3 bench/peers/search_race.py --gridtune build/gridtune --log race.json ours peer judge

It needs kernel_tuner, cuda-bindings and CuPy. The kernel is the matmul example, with a wider space.
Each step adds to the log, so the steps may run apart. Every run starts with empty caches.

  ours   whole `gridtune sweep` commands, with several limits and seeds, and one with no limit.
  peer   Kernel Tuner's searches, from the call of tune_kernel. Each uses one core, so they run at
         once and take turns on the GPU; the time that one waits for its turn does not count.
  judge  times every finding side by side, and prints when each run first had one within 3%.
"""

import argparse
import fcntl
import importlib
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "matmul"
N = 2304
BLOCKS = [2, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128]
TILES = [1, 2, 3, 4, 6, 8, 12, 16]
SPACE = {
    "BLOCK_X": BLOCKS,
    "BLOCK_Y": BLOCKS,
    "TILE_X": TILES,
    "TILE_Y": TILES,
    "DEPTH": [4, 8, 12, 16, 24, 32, 48, 64],
}
# These mean the same in C and in Python.
CONSTRAINTS = [
    "BLOCK_X * BLOCK_Y >= 32",
    "BLOCK_X * BLOCK_Y <= 1024",
    f"{N} % (BLOCK_X * TILE_X) == 0",
    f"{N} % (BLOCK_Y * TILE_Y) == 0",
    "4 * DEPTH * (BLOCK_X * TILE_X + BLOCK_Y * TILE_Y + 1) <= 49152",
]
STRATEGIES = ["genetic_algorithm", "adaptive_tabu_greywolf"]
CLOSE = 1.03
# By run: its findings, as [seconds, configuration]. One with no configuration marks its end.
Log = dict[str, list[list[Any]]]


def cold(folder: str) -> dict[str, str]:
    names = ("GRIDTUNE_CACHE", "CUPY_CACHE_DIR", "CUDA_CACHE_PATH")
    return os.environ | {name: f"{folder}/{name}" for name in names}


def manifest() -> dict[str, Any]:
    lines = (EXAMPLE / "gridtune.json").read_text().splitlines()
    made: dict[str, Any] = json.loads("".join(x for x in lines if not x.startswith("//")))
    for name, values in SPACE.items():
        made["parameters"][name.lower()]["values"] = values
    made["source"] = str(EXAMPLE / made["source"])
    made["sizes"] = {"large": {"n": N}}
    made["constraints"] = [each.lower() for each in CONSTRAINTS]
    return made


def run_ours(gridtune: str, seed: int, limit: int) -> list[Any]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "m.json").write_text(json.dumps(manifest()))
        command = [gridtune, "sweep", "--manifest", "m.json", f"--seed={seed}"]
        command += [f"--candidates={limit}"] if limit else []
        start = time.perf_counter()
        subprocess.run(command, cwd=folder, env=cold(folder), check=True)
        seconds = time.perf_counter() - start
        chosen = json.loads(subprocess.check_output([gridtune, "select", "--json"], cwd=folder))
    return [seconds, list(chosen["choices"][0]["config"].values())]


def search_as_peer(strategy: str, seed: int, cap_s: float, turn: str) -> None:
    """The child process. It prints each improvement, and then its end."""
    numpy = importlib.import_module("numpy")
    kernel_tuner = importlib.import_module("kernel_tuner")
    device = importlib.import_module("kernel_tuner.core").DeviceInterface
    benchmark = device.benchmark
    best = float("inf")
    trials = 0
    start = 0.0

    def benchmark_in_turn(self: Any, func: Any, args: Any, instance: Any, *a: Any, **k: Any) -> Any:
        nonlocal start, best, trials
        with Path(turn).open() as lock:
            asked = time.perf_counter()
            fcntl.flock(lock, fcntl.LOCK_EX)
            start += time.perf_counter() - asked
            result = benchmark(self, func, args, instance, *a, **k)
        trials += 1
        if isinstance(result.get("time"), float) and result["time"] < CLOSE * best:
            best = min(best, result["time"])
            config = [int(instance.params[name]) for name in SPACE]
            print(json.dumps([time.perf_counter() - start, config, trials, result["time"]]))
        if time.perf_counter() > deadline:
            finish()
        return result

    def finish() -> None:
        print(json.dumps([time.perf_counter() - start, None, trials]), flush=True)
        os._exit(0)

    device.benchmark = benchmark_in_turn
    random.seed(seed)
    numpy.random.seed(seed)
    a = numpy.random.default_rng(1).random(N * N, dtype=numpy.float32)
    start = time.perf_counter()
    deadline = start + cap_s
    kernel_tuner.tune_kernel(
        "matmul",
        (EXAMPLE / "matmul.h").read_text(),
        (N, N),
        [numpy.zeros_like(a), a, a, numpy.int32(N)],
        SPACE,
        block_size_names=["BLOCK_X", "BLOCK_Y"],
        grid_div_x=["BLOCK_X", "TILE_X"],
        grid_div_y=["BLOCK_Y", "TILE_Y"],
        restrictions=CONSTRAINTS,
        lang="NVCUDA",
        strategy=strategy,
        strategy_options={"max_fevals": 4096},
        quiet=True,
    )
    finish()


def run_peers(seeds: int, cap_s: float) -> Log:
    with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile() as turn:
        runs = {
            f"{strategy} {seed}": subprocess.Popen(
                [sys.executable, __file__, "--child", strategy, str(seed), str(cap_s), turn.name],
                env=cold(f"{folder}/{strategy}{seed}"),
                stdout=subprocess.PIPE,
                text=True,
            )
            for strategy in STRATEGIES
            for seed in range(seeds)
        }
        outputs = {name: run.communicate()[0].splitlines() for name, run in runs.items()}
    return {name: [json.loads(x) for x in out if x[:1] == "["] for name, out in outputs.items()}


def side_by_side(configs: list[tuple[int, ...]]) -> dict[tuple[int, ...], float]:
    """The median milliseconds of each, in alternation."""
    cupy = importlib.import_module("cupy")
    a = cupy.random.random(N * N, dtype=cupy.float32)
    arguments = (cupy.zeros_like(a), a, a, cupy.int32(N))

    def build(config: tuple[int, ...]) -> Any:
        defines = "".join(f"#define {k} {v}\n" for k, v in zip(SPACE, config, strict=True))
        source = (EXAMPLE / "matmul.h").read_text().replace("__global__", 'extern "C" __global__')
        with cupy.cuda.Device(0):
            cupy.cuda.runtime.free(0)  # gives this thread the context
            return cupy.RawModule(code=defines + source).get_function("matmul")

    with ThreadPoolExecutor() as pool:
        kernels = list(pool.map(build, configs))
    samples: dict[tuple[int, ...], list[float]] = {config: [] for config in configs}
    for _ in range(7):
        for config, kernel in zip(configs, kernels, strict=True):
            grid = (N // (config[0] * config[2]), N // (config[1] * config[3]))
            events = [cupy.cuda.Event(), cupy.cuda.Event()]
            for event in events:
                kernel(grid, config[:2], arguments)
                event.record()
            events[1].synchronize()
            samples[config].append(cupy.cuda.get_elapsed_time(*events))
    return {config: statistics.median(times) for config, times in samples.items()}


def judge(log: Log) -> None:
    """A finding that Kernel Tuner itself timed at 15% behind its best cannot be within 3%."""
    found = [each for run in log.values() for each in run if each[1]]
    least = min((each[3] for each in found if len(each) > 3), default=0)
    near = {tuple(each[1]) for each in found if len(each) < 4 or each[3] < 1.15 * least}
    times = side_by_side(sorted(near))
    best = min(times.values())
    print(f"best known: {best:.4f} ms, {min(times, key=lambda config: times[config])}")
    for name, run in log.items():
        losses = [(each[0], times.get(tuple(each[1] or ()), float("inf")) / best) for each in run]
        close = [seconds for seconds, loss in losses if loss <= CLOSE]
        verdict = f"{min(close):.2f} s" if close else f"not in {max(s for s, _ in losses):.1f} s"
        print(f"{name}: {verdict}; its best is {min(loss for _, loss in losses) - 1:+.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("steps", nargs="*", help="any of ours, peer and judge")
    parser.add_argument("--gridtune", default="build/gridtune")
    parser.add_argument("--log", type=Path, default=Path("race.json"))
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--limits", default="64,128,0", help="0 is none, and runs for one seed")
    parser.add_argument("--cap", type=float, default=60, help="seconds, for Kernel Tuner")
    parser.add_argument("--child", nargs=4, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        strategy, seed, cap_s, turn = options.child
        search_as_peer(strategy, int(seed), float(cap_s), turn)
    log: Log = json.loads(options.log.read_text()) if options.log.exists() else {}
    for limit in map(int, options.limits.split(",")) if "ours" in options.steps else []:
        for seed in range(options.seeds if limit else 1):
            finding = run_ours(str(Path(options.gridtune).resolve()), seed, limit)
            log[f"gridtune, limit {limit or 'none'}, {seed}"] = [finding]
            options.log.write_text(json.dumps(log))
    if "peer" in options.steps:
        log |= run_peers(options.seeds, options.cap)
        options.log.write_text(json.dumps(log))
    if "judge" in options.steps:
        judge({name: run for name, run in log.items() if run})


if __name__ == "__main__":
    main()
