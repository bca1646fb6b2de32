"""The generators on a GPU: beside their peers, in awkward calls, and at sizes not swept."""

from statistics import geometric_mean

from .measurements import Cell, Row, Run, Times, fastest
from .ratios import Contest, factor, gigabytes_per_second
from .tables import behind_text, generators_in, size_name, speed_table, table

LARGE = 512 << 20
SHARING_A_KERNEL = ("uniform_u8", "uniform_u16", "uniform_u64")  # with uniform_u32
VARIANTS = {
    "misaligned": "Misaligned buffer",
    "odd_position": "Odd position",
    "lambda_1e6": "Poisson with lambda 10⁶",
}


def is_unlike(cell: Cell) -> bool:
    """Few peers have 64-bit integers, and their MRGs spend one word on a double, not two."""
    generator, output = cell
    return output == "uniform_u64" or (generator.startswith("mrg") and output.endswith("f64"))


def alike(contest: Contest) -> Contest:
    return contest.without([cell for cell in contest.ours if is_unlike(cell)])


def against_peers(run: Run, rocrand: Run, size: int | None) -> Contest:
    """The faster of cuRAND in this run and rocRAND in its own, scaled by the runs' memsets."""
    now, then = run.memset_us(size), rocrand.memset_us(size)
    scale = now / then if now and then else 1
    scaled = {cell: us * scale for cell, us in rocrand.times("rocrand", size).items()}
    best = fastest(scaled, run.times("curand", size))
    return Contest(run.times("gridtune", size, "default"), best)


def mean_speed(times: Times, cells: list[Cell]) -> float:
    return gigabytes_per_second(LARGE, geometric_mean(times[cell] for cell in cells))


def chart_bars(contest: Contest) -> dict[str, list[float]]:
    """For each generator, our GB/s and the peers'."""
    bars = {}
    for name in generators_in(contest.speedups):
        cells = [cell for cell in contest.speedups if cell[0] == name]
        bars[name] = [mean_speed(contest.ours, cells), mean_speed(contest.theirs, cells)]
    return bars


def beside_peers(rows: list[Row], rocrand: Run) -> dict[str, object]:
    run = Run(rows)
    memset_us = run.memset_us(LARGE)
    if not memset_us:
        raise ValueError(f"it has no memset of {size_name(LARGE)}")
    contests = {size: alike(against_peers(run, rocrand, size)) for size in run.sizes()}
    large = against_peers(run, rocrand, LARGE)
    setup = against_peers(run, rocrand, None)
    return {
        "large": contests[LARGE],
        "means": table(
            ["Call", "Cells", "Speed-up, geometric mean", "Lowest"],
            (
                [size_name(size), len(contest.speedups), factor(contest.mean), contest.lowest]
                for size, contest in contests.items()
            ),
        ),
        "memset": gigabytes_per_second(LARGE, memset_us),
        "bars": chart_bars(contests[LARGE]),
        "cells": speed_table(
            large.without([cell for cell in large.ours if cell[1] in SHARING_A_KERNEL]),
            LARGE,
            starred=[cell for cell in large.speedups if is_unlike(cell)],
        ),
        "setup": table(
            ["Generator", "gridtune, µs", "Best peer, µs"],
            (
                [cell[0], f"{setup.ours[cell]:,.0f}", f"{setup.theirs[cell]:,.0f}"]
                for cell in setup.speedups
            ),
        ),
    }


def variants(rows: list[Row]) -> dict[str, object]:
    run = Run(rows)
    lines = []
    for ordering, name in VARIANTS.items():
        for size in run.sizes():
            contest = Contest(*(run.times("gridtune", size, way) for way in (ordering, "default")))
            if contest.speedups:
                lines.append([name, size_name(size), factor(contest.mean), contest.lowest])
    header = ["Call", "Size", "Speed over the usual call's, geometric mean", "Lowest"]
    return {"table": table(header, lines, labels=2)}


def unswept(rows: list[Row], rival: str) -> dict[str, object]:
    """The tuned configurations beside those that the `ordering` column calls `rival`."""
    run = Run(rows)
    lines = []
    for size in run.sizes():
        contest = Contest(*(run.times("gridtune", size, way) for way in ("default", rival)))
        lines.append([size_name(size), factor(contest.mean, 3), behind_text(contest)])
    return {"table": table(["Call", "Speed-up, geometric mean", "Cells behind"], lines)}


def dense(rows: list[Row]) -> dict[str, object]:
    """The tuned configurations beside their defaults, with the cells of all sizes together."""
    run = Run(rows)
    sizes = run.sizes()
    ours, defaults = (
        {
            (generator, f"{output} at {size_name(size)}"): us
            for size in sizes
            for (generator, output), us in run.times("gridtune", size, way).items()
        }
        for way in ("default", "untuned")
    )
    contest = Contest(ours, defaults)
    calls = f"{len(sizes)} sizes, from {size_name(min(sizes))} to {size_name(max(sizes))}"
    line = [calls, factor(contest.mean, 3), behind_text(contest)]
    return {"table": table(["Calls", "Speed-up, geometric mean", "Cells behind"], [line])}


def new_lambdas(rows: list[Row]) -> dict[str, object]:
    run = Run(rows)
    lines = []
    for timing in run.ours:
        theirs = run.times("curand", timing.size, timing.ordering).get(timing.cell)
        lines.append(
            [
                timing.cell[0],
                f"{float(timing.ordering.rpartition('_')[2]):,.10g}",
                size_name(timing.size),
                f"{timing.microseconds:,.1f}",
                f"{theirs:,.1f}" if theirs else "",
            ]
        )
    return {"table": table(["Generator", "Lambda", "Call", "gridtune, µs", "cuRAND, µs"], lines)}
