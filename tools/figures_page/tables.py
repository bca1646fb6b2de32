"""Markdown tables, and the text in them."""

from collections.abc import Iterable, Sequence

from .measurements import Cell
from .ratios import Contest, factor, gigabytes_per_second


def table(header: Sequence[str], rows: Iterable[Sequence[object]], labels: int = 1) -> str:
    """Empty if there are no rows. The columns after the first `labels` hold figures."""
    body = list(rows)
    rule = ["---" if column < labels else "---:" for column in range(len(header))]
    lines = ["| " + " | ".join(map(str, line)) + " |" for line in [header, rule, *body]]
    return "\n".join(lines) if body else ""


def size_name(size: int) -> str:
    for unit, bits in [("GiB", 30), ("MiB", 20), ("KiB", 10)]:
        if size % (1 << bits) == 0 and size >> bits < 1024:
            return f"{size >> bits} {unit}"
    for unit, power in [("GB", 9), ("MB", 6), ("kB", 3)]:
        if size >= 10**power:
            return f"{size / 10**power:.3g} {unit}"
    return f"{size} bytes"


def generators_in(cells: Iterable[Cell]) -> list[str]:
    return list(dict.fromkeys(generator for generator, _ in cells))


def speed(contest: Contest, cell: Cell, size: int, digits: int = 0) -> str:
    """Our GB/s, with the speed-up in brackets if there is one."""
    if cell not in contest.ours:
        return ""
    ours = f"{gigabytes_per_second(size, contest.ours[cell]):,.{digits}f}"
    return f"{ours} ({factor(contest.speedups[cell])})" if cell in contest.theirs else ours


def speed_table(contest: Contest, size: int, starred: Sequence[Cell] = ()) -> str:
    """A row for each generator and a column for each output."""
    outputs = list(dict.fromkeys(output for _, output in contest.ours))
    return table(
        ["GB/s", *(output.replace("_", " ") for output in outputs)],
        (
            [
                name,
                *(
                    speed(contest, (name, output), size) + "\\*" * ((name, output) in starred)
                    for output in outputs
                ),
            ]
            for name in generators_in(contest.ours)
        ),
    )


def behind_text(contest: Contest) -> str:
    """How many cells are behind, and by how much at worst."""
    count = f"{len(contest.behind)} of {len(contest.speedups)}"
    if not contest.behind:
        return count
    worst = min(contest.behind, key=contest.speedups.__getitem__)
    return f"{count}, by up to {1 / contest.speedups[worst] - 1:.1%} ({' '.join(worst)})"
