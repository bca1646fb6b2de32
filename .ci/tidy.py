"""Runs clang-tidy on every C file, with the flags of the first given build that compiles it."""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

GCC_ONLY = {"-fschedule-insns", "-fsched-pressure"}
# For files that no build of the project compiles, such as the examples.
PLAIN_FLAGS = ["-std=gnu11", "-D_GNU_SOURCE", "-fopenmp", "-Ilib/include", "-Igenerated"]
PLAIN_FLAGS += ["-Iexamples/common", "-Ibuild/examples", "-Ibuild/examples/generated"]


def recorded_flags(builds: list[str]) -> dict[Path, list[str]]:
    flags: dict[Path, list[str]] = {}
    for build in builds:
        for entry in json.loads(Path(build, "compile_commands.json").read_text()):
            words = shlex.split(entry["command"])
            kept = [word for word in words[1 : words.index("-o")] if word not in GCC_ONLY]
            flags.setdefault(Path(entry["file"]), kept)
    return flags


def plain_flags(file: Path) -> list[str]:
    # A file of the library that cc does not compile is a kernel with only a GPU form.
    gpu_form = ["-Ilib", "-DGT_EMULATED_GPU"] if file.is_relative_to(Path("lib").resolve()) else []
    return [*PLAIN_FLAGS, f"-I{file.parent}", *gpu_form]


def is_tidy(job: tuple[Path, list[str]]) -> bool:
    # One file a process: version 14 carries its va_list state from one file into the next.
    done = subprocess.run(
        ["clang-tidy", "--quiet", job[0], "--", *job[1]], capture_output=True, text=True
    )
    if done.returncode != 0:
        print(done.stdout + done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    flags = recorded_flags(sys.argv[1:])
    listed = subprocess.check_output(["git", "ls-files", "*.c"], text=True).splitlines()
    files = [Path(name).resolve() for name in listed]
    jobs = [(file, flags.get(file) or plain_flags(file)) for file in files]
    # The GPU form of each generator is C too.
    jobs += [
        (file, [*own, "-DGT_EMULATED_GPU"])
        for file, own in jobs
        if file.parent == Path("lib/random/engines").resolve()
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(is_tidy, jobs)).count(False)
    print(f"clang-tidy: {failures} of {len(jobs)} files have findings")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main())
