"""The generators on one core of the host."""

from collections.abc import Callable, Sequence

from .measurements import Cell, Row, Run, Times, fastest
from .ratios import Contest, factor, gigabytes_per_second
from .tables import generators_in, speed, table

BULK = 4 << 20
SIXTEEN_VALUES = [64, 128]
ONEMKL = ["onemkl", "onemkl_box_muller"]
INSTRUCTION_SETS = {"avx512": "AVX-512", "avx2": "AVX2"}


def by_instruction_set(
    run: Run, sizes: Sequence[int | None], text: Callable[[Contest, Cell], str]
) -> str:
    def times(libraries: list[str], ordering: str | None) -> Times:
        return fastest(*(run.times(name, size, ordering) for name in libraries for size in sizes))

    contests = {
        INSTRUCTION_SETS[name]: Contest(times(["gridtune"], name), times(ONEMKL, name))
        for name in run.orderings()
    }
    return table(
        ["Call", *contests],
        (
            [label(cell), *(text(contest, cell) for contest in contests.values())]
            for cell in times(["gridtune"], None)
        ),
    )


def label(cell: Cell) -> str:
    return " ".join(cell).replace(" first_setup", ", the first time").removesuffix(" setup")


def both_times(contest: Contest, cell: Cell, scale: int, unit: str) -> str:
    if cell not in contest.ours:
        return ""
    theirs = f" ({scale * contest.theirs[cell]:,.1f})" if cell in contest.theirs else ""
    return f"{scale * contest.ours[cell]:,.1f} {unit}{theirs}"


def beside_onemkl(rows: list[Row]) -> dict[str, object]:
    run = Run(rows)
    return {
        "bulk": by_instruction_set(run, [BULK], lambda c, cell: speed(c, cell, BULK, digits=1)),
        "few": by_instruction_set(
            run, SIXTEEN_VALUES, lambda c, cell: both_times(c, cell, 1000, "ns")
        ),
        "setup": by_instruction_set(run, [None], lambda c, cell: both_times(c, cell, 1, "µs")),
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
