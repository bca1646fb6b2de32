"""The primitives beside CUB, a copy and a memset."""

from .generators import LARGE
from .measurements import Row, positive
from .ratios import factor
from .tables import size_name, table

CALLS = {
    "copy": "Device-to-device copy",
    "transform": "Transform",
    "transform_skewed": "Transform, input one element out of line",
    "left": "Left difference",
    "left_in_place": "Left difference in place",
    "left_skewed": "Left difference, input one element out of line",
    "right": "Right difference",
    "right_in_place": "Right difference in place",
}
FILLS = {
    "memset": "`cudaMemset`",
    "fill_whole": "Every value of an integer type",
    "fill_integer": "Integers in a range",
    "fill_real": "Reals in a range",
    "fill_skewed": "The buffer one element out of line",
}


def beside_cub(rows: list[Row]) -> dict[str, object]:
    speeds: dict[tuple[str, int, int], float] = {}
    cub: dict[tuple[str, int, int], float] = {}
    for row in rows:
        key = row["call"], int(row["element_bytes"]), int(row["bytes"])
        (cub if row["library"] == "cub" else speeds)[key] = positive(row["gigabytes_per_second"])
    sizes = sorted({size for _, _, size in speeds})

    def text(key: tuple[str, int, int]) -> str:
        return f"{speeds[key]:,.0f}" + (f" ({cub[key]:,.0f})" if key in cub else "")

    def table_of(names: dict[str, str]) -> str:
        return table(
            ["Call", "Element bytes", *map(size_name, sizes)],
            (
                [name, width, *(text((call, width, size)) for size in sizes)]
                for call, name in names.items()
                for width in sorted({width for other, width, _ in speeds if other == call})
            ),
        )

    def speedups(call: str) -> list[float]:
        return [speeds[key] / cub[key] for key in cub if key[0] == call and key[2] == LARGE]

    return {
        "calls": table_of(CALLS),
        "fills": table_of(FILLS),
        "spans": {
            call: " to ".join(factor(end(speedups(call))) for end in (min, max))
            for call in ("transform", "left")
        },
    }
