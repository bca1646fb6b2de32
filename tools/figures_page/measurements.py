"""Reads a file of measurements: a first line that names the hardware, and then CSV."""

import csv
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

Row = dict[str, str]
Cell = tuple[str, str]  # a generator and an output
Times = dict[Cell, float]  # in microseconds


def fastest(*sets: Times) -> Times:
    cells = dict.fromkeys(cell for times in sets for cell in times)
    return {cell: min(times[cell] for times in sets if cell in times) for cell in cells}


class MeasurementError(Exception):
    pass


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Names the file whose contents the enclosed code could not use."""
    try:
        yield
    except KeyError as error:
        raise MeasurementError(f"{path}: it has no {error}") from error
    except (ValueError, ZeroDivisionError, csv.Error) as error:
        raise MeasurementError(f"{path}: {error}") from error


def positive(text: str) -> float:
    number = float(text)
    if not 0 < number < math.inf:
        raise ValueError(f"expected a number above 0, found {text}")
    return number


@dataclass(frozen=True)
class Sheet:
    hardware: str
    rows: list[Row]


def read_sheet(path: Path) -> Sheet:
    first, _, rest = path.read_text(encoding="utf-8-sig").partition("\n")
    if not first.startswith("# "):
        raise ValueError("the first line must name the hardware, as in '# NVIDIA H200, CUDA 13.0'")
    reader = csv.DictReader(rest.splitlines())
    rows = []
    for row in reader:
        if None in row or None in row.values():
            raise ValueError(f"line {reader.line_num + 1} has not as many fields as the header")
        rows.append(row)
    if not rows:
        raise ValueError("it has no measurements")
    return Sheet(first[2:].strip(), rows)


class Timing(NamedTuple):
    library: str
    ordering: str  # or whatever else sets this way of making the call apart
    cell: Cell
    size: int
    microseconds: float

    @property
    def is_setup(self) -> bool:
        return self.cell[1].endswith("setup")


class Run:
    """What `peers`, or a program with the same columns, printed."""

    def __init__(self, rows: list[Row]) -> None:
        self.timings = [
            Timing(
                row["library"],
                row["ordering"],
                (row["generator"], row["output"]),
                int(row["bytes"]),
                positive(row["microseconds"]),
            )
            for row in rows
        ]
        self.ours = [timing for timing in self.timings if timing.library == "gridtune"]

    def times(self, library: str, size: int | None = None, ordering: str | None = None) -> Times:
        """The shortest time of each cell. With no size, those of setting up."""
        shortest: Times = {}
        for timing in self.timings:
            if (
                timing.library == library
                and ordering in (None, timing.ordering)
                and size == (None if timing.is_setup else timing.size)
            ):
                shortest[timing.cell] = min(
                    timing.microseconds, shortest.get(timing.cell, math.inf)
                )
        return shortest

    def sizes(self) -> list[int]:
        return sorted({timing.size for timing in self.ours if not timing.is_setup})

    def orderings(self) -> list[str]:
        return list(dict.fromkeys(timing.ordering for timing in self.ours))

    def memset_us(self, size: int | None) -> float | None:
        return self.times("cuda", size).get(("memset", "-"))
