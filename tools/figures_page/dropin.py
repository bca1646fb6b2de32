"""The cuRAND drop-in beside cuRAND."""

from .generators import LARGE
from .measurements import Row, Run
from .ratios import Contest, factor
from .tables import behind_text, generators_in, size_name, speed_table, table

LENGTHS = {"default": "the same", "new_length": "a new one each call"}


def contest_of(run: Run, size: int, ordering: str) -> Contest:
    return Contest(run.times("gridtune", size, ordering), run.times("curand", size, ordering))


def only(contest: Contest, generator: str) -> Contest:
    return contest.without([cell for cell in contest.ours if cell[0] != generator])


def without_poisson(contest: Contest) -> Contest:
    return contest.without([cell for cell in contest.ours if cell[1] == "poisson_u32"])


def beside_curand(rows: list[Row]) -> dict[str, object]:
    run = Run(rows)
    large = contest_of(run, LARGE, "default")
    lines = []
    for generator in generators_in(timing.cell for timing in run.ours):
        for ordering in run.orderings():
            for size in run.sizes():
                contest = only(contest_of(run, size, ordering), generator)
                if contest.speedups:
                    mean = factor(without_poisson(contest).mean)
                    labels = [generator, LENGTHS[ordering], size_name(size)]
                    lines.append([*labels, mean, contest.lowest, behind_text(contest)])
    header = ["Generator", "Length", "Call", "Speed-up, geometric mean", "Lowest", "Cells behind"]
    return {
        "xorwow_mean": without_poisson(only(large, "xorwow")).mean,
        "xorwow_normal": large.speedups["xorwow", "normal_f32"],
        "means": table(header, lines, labels=3),
        "cells": speed_table(large, LARGE),
    }
