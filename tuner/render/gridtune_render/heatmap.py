"""Lays out the candidates of one case as a grid: a cell each, nothing averaged or left out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .job import Json

CELL_WIDTH = 40
CELL_HEIGHT = 20
CHARACTER_WIDTH = 7
HEADING_HEIGHT = 36
MAX_GRID_SIZE = 2**31 - 1

# The least share of the best throughput in each shade, darkest first.
SHADES = (0.98, 0.95, 0.9, 0.75, 0.5, 0.0)
FAILURES = {
    "ok": "no time",
    "wrong": "wrong",
    "timeout": "hang",
    "compile_error": "build",
    "launch_error": "launch",
    "excluded": "excl.",
}
PREFIXES = ((1e9, "G"), (1e6, "M"), (1e3, "k"))

Key = tuple[Any, ...]


@dataclass
class Axis:
    """Some of the parameters, and the values that they take together."""

    title: str
    indices: list[int]
    places: dict[Key, int]
    labels: list[str]

    def place(self, values: Sequence[Any]) -> int | None:
        return self.places.get(tuple([values[i] for i in self.indices]))


@dataclass
class Heatmap:
    unit: str
    rows: Axis
    columns: Axis
    left: int
    width: int
    height: int
    shades: list[list[tuple[int, int, str]]]  # the cells of each: x, y and text
    failed: list[tuple[int, int, str]]
    marks: dict[str, tuple[int, int]]
    top: int = HEADING_HEIGHT
    cell_width: int = CELL_WIDTH
    cell_height: int = CELL_HEIGHT


def figure(value: float) -> str:
    """Three or more digits, with no exponent for any rate that is likely."""
    return f"{value:.0f}" if 99.95 <= value < 1e6 else f"{value:#.3g}"


def rate_unit(work_unit: str, rate: float) -> tuple[float, str]:
    if work_unit == "bytes":
        return 1e9, "GB/s"
    scale, prefix = next((pair for pair in PREFIXES if rate >= pair[0]), (1.0, ""))
    return scale, f"{prefix} {work_unit}/s".strip()


def value_text(name: str, value: object) -> str:
    return "max" if (name, value) == ("grid_size", MAX_GRID_SIZE) else str(value)


def label(config: Json) -> str:
    grid_size = value_text("grid_size", config.get("grid_size"))
    shown = config | {"grid_size": grid_size + ("/CU" if config.get("per_cu") else "")}
    hidden = {"per_cu"} if "grid_size" in config else set()
    hidden |= {"substreams"} if config.get("substreams") == 0 else set()
    return ", ".join(str(shown[name]) for name in config if name not in hidden)[:40]


def order(config: Json) -> Key:
    """A band of rows for each number of substreams, in which the grids grow."""
    unbounded = config.get("grid_size") == MAX_GRID_SIZE
    return config.get("substreams", 0), unbounded, config.get("per_cu", 0), *config.values()


def make_axis(names: list[str], indices: list[int], points: list[list[Any]]) -> Axis:
    keys = {tuple([point[i] for i in indices]) for point in points}
    own = [names[i] for i in indices]
    configs = sorted(({name: key[i] for i, name in enumerate(own)} for key in keys), key=order)
    return Axis(
        title=", ".join(name for name in own if name != "per_cu"),
        indices=indices,
        places={tuple(config.values()): place for place, config in enumerate(configs)},
        labels=[label(config) for config in configs],
    )


def make_axes(names: list[str], points: list[list[Any]]) -> tuple[Axis, Axis]:
    """Across go the block sizes or, if there are none, the parameter with the most values."""
    counts = {name: len({point[i] for point in points}) for i, name in enumerate(names)}
    first = max(names, key=lambda name: (name == "block_size", counts[name]), default=None)
    across = [i for i, name in enumerate(names) if name == first]
    down = [
        i
        for i, name in enumerate(names)
        if name != first and (counts[name] > 1 or name in ("grid_size", "per_cu"))
    ]
    return make_axis(names, down, points), make_axis(names, across, points)


def make_heatmap(case: Json, work_unit: str) -> Heatmap:
    rows, columns = make_axes(list(case["choice"]["config"]), [row[0] for row in case["rows"]])
    widest = max(map(len, rows.labels), default=0)
    left = max(widest * CHARACTER_WIDTH + 10, 40)
    best_us = min((time for _, _, time in case["rows"] if time), default=1.0)
    scale, unit = rate_unit(work_unit, case["work"] / best_us * 1e6)

    def corner(values: Sequence[Any]) -> tuple[int, int]:
        column, row = columns.place(values) or 0, rows.place(values) or 0
        return left + column * CELL_WIDTH, HEADING_HEIGHT + row * CELL_HEIGHT

    heatmap = Heatmap(
        unit=unit if case["work"] else "µs",
        rows=rows,
        columns=columns,
        left=left,
        width=max(left + len(columns.labels) * CELL_WIDTH + 4, 330),
        height=HEADING_HEIGHT + len(rows.labels) * CELL_HEIGHT + 4,
        shades=[[] for _ in SHADES],
        failed=[],
        marks={},
    )
    marked = {mark: list(case[mark]["config"].values()) for mark in ("choice", "baseline")}
    for values, outcome, time_us in case["rows"]:
        x, y = corner(values)
        if time_us is None:
            heatmap.failed.append((x, y, FAILURES[outcome]))
        else:
            shade = next(i for i, least in enumerate(SHADES) if best_us / time_us >= least)
            text = figure(case["work"] / time_us * 1e6 / scale if case["work"] else time_us)
            heatmap.shades[shade].append((x, y, text))
        for mark, wanted in marked.items():
            if values == wanted:
                heatmap.marks[mark] = (x, y)
    return heatmap
