"""What tuning gains: each choice beside its own kernel's default."""

import json
import subprocess
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from .measurements import MeasurementError, Row, positive
from .ratios import factor
from .tables import table

GENERATORS = "Generators"
OTHER_KERNELS = {
    "curand_xorwow": "Drop-in XORWOW",
    "curand_philox4_32_10": "Drop-in Philox",
    "gt_transform": "Transform",
    "gt_adjacent_difference": "Adjacent difference",
    "gt_fill": "Random fill",
}


def comparison_of(root: Path, gridtune: Path) -> Any:
    done = subprocess.run(
        [gridtune.resolve(), "compare", "--json"], cwd=root, capture_output=True, text=True
    )
    if done.returncode:
        raise MeasurementError(f"{gridtune} compare failed:\n{done.stderr}")
    return json.loads(done.stdout)


def of_library(comparison: Any) -> dict[str, object]:
    cases: dict[tuple[str, str], list[Any]] = {}
    for device in comparison["devices"]:
        for kernel in device["kernels"]:
            for case in kernel["cases"]:
                if case["speedup"]:
                    group = OTHER_KERNELS.get(kernel["kernel"], GENERATORS)
                    cases.setdefault((group, device["model"]), []).append(case)
    lines = []
    generator_gains = []
    for (group, model), found in sorted(cases.items(), key=lambda i: (i[0][0] != GENERATORS, i[0])):
        gains = [case["speedup"]["estimate"] for case in found]
        tuned = f"{sum(case['tuned'] for case in found):,} of {len(found):,}"
        lines.append([group, model, tuned, factor(geometric_mean(gains)), factor(max(gains))])
        generator_gains += gains if group == GENERATORS else []
    header = ["Kernels", "Device", "Cases that leave the default", "Gain, geometric mean", "Most"]
    return {
        "table": table(header, lines, labels=2),
        "generator_mean": geometric_mean(generator_gains) if generator_gains else None,
    }


def of_examples(rows: list[Row]) -> dict[str, object]:
    lines = []
    gains = []
    for row in rows:
        default_us, tuned_us = positive(row["default_us"]), positive(row["tuned_us"])
        gains.append(default_us / tuned_us)
        case = f"{row['variant']} {row['size_class']}".removeprefix("default ")
        times = [f"{default_us:,.1f}", f"{tuned_us:,.1f}"]
        lines.append([f"`{row['kernel']}`", case, *times, factor(gains[-1])])
    header = ["Example", "Case", "Default, µs", "Tuned, µs", "Gain"]
    return {"table": table(header, lines, labels=2), "gains": gains}
