"""The generators on one core of the host."""

from collections.abc import Callable

from .measurements import Cell, Row, Run
from .ratios import Contest, factor, gigabytes_per_second
from .tables import generators_in, speed, table

BULK, FEW = 4 << 20, 64
INSTRUCTION_SETS = {"avx512": "AVX-512", "avx2": "AVX2"}


def by_instruction_set(run: Run, size: int | None, text: Callable[[Contest, Cell], str]) -> str:
    contests = {
        INSTRUCTION_SETS[name]: Contest(
            run.times("gridtune", size, name), run.times("onemkl", size, name)
        )
        for name in run.orderings()
    }
    return table(
        ["Call", *contests],
        (
            [" ".join(cell).removesuffix(" setup"), *(text(c, cell) for c in contests.values())]
            for cell in run.times("gridtune", size)
        ),
    )


def both_times(contest: Contest, cell: Cell, scale: int, unit: str) -> str:
    if cell not in contest.ours:
        return ""
    theirs = f" ({scale * contest.theirs[cell]:,.0f})" if cell in contest.theirs else ""
    return f"{scale * contest.ours[cell]:,.0f} {unit}{theirs}"


def beside_onemkl(rows: list[Row]) -> dict[str, object]:
    run = Run(rows)
    return {
        "bulk": by_instruction_set(run, BULK, lambda c, cell: speed(c, cell, BULK, digits=1)),
        "few": by_instruction_set(run, FEW, lambda c, cell: both_times(c, cell, 1000, "ns")),
        "setup": by_instruction_set(run, None, lambda c, cell: both_times(c, cell, 1, "µs")),
    }


def speedup_range(contest: Contest, generator: str) -> str:
    found = [speedup for cell, speedup in contest.speedups.items() if cell[0] == generator]
    ends = dict.fromkeys(factor(end(found), 1) for end in (min, max) if found)
    return " to ".join(ends)


def beside_scalar_peers(rows: list[Row]) -> dict[str, object]:
    run = Run(rows)
    ours = run.times("gridtune", BULK)
    outputs = ["uniform_u32", "normal_f32"]
    contests = [Contest(ours, run.times(peer, BULK)) for peer in ("curand", "random123")]
    header = [f"`{output}`, GB/s" for output in outputs]
    return {
        "table": table(
            ["Generator", *header, "Over cuRAND, across outputs", "Over Random123"],
            (
                [
                    name,
                    *(f"{gigabytes_per_second(BULK, ours[name, out]):.1f}" for out in outputs),
                    *(speedup_range(contest, name) for contest in contests),
                ]
                for name in generators_in(ours)
            ),
        )
    }
