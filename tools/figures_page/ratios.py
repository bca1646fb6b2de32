"""The arithmetic of comparing two sets of times."""

from dataclasses import dataclass
from statistics import geometric_mean

from .measurements import Cell, Times

TIMES = "\N{MULTIPLICATION SIGN}"


def factor(ratio: float, digits: int = 2) -> str:
    return f"{ratio:.{digits}f}{TIMES}"


def gigabytes_per_second(size: int, microseconds: float) -> float:
    return size / microseconds / 1000


@dataclass(frozen=True)
class Contest:
    """Our times beside another's, in the cells that both have."""

    ours: Times
    theirs: Times

    @property
    def speedups(self) -> dict[Cell, float]:
        return {
            cell: self.theirs[cell] / us for cell, us in self.ours.items() if cell in self.theirs
        }

    @property
    def mean(self) -> float:
        return geometric_mean(self.speedups.values())

    @property
    def lowest(self) -> str:
        cell, speedup = min(self.speedups.items(), key=lambda item: item[1])
        return f"{factor(speedup)} ({' '.join(cell)})"

    @property
    def behind(self) -> list[Cell]:
        """The cells where ours takes both 3% and 0.5 microseconds longer."""
        return [
            cell
            for cell in self.speedups
            if self.ours[cell] - self.theirs[cell] > max(0.03 * self.theirs[cell], 0.5)
        ]

    def without(self, left_out: list[Cell]) -> "Contest":
        kept = {cell: us for cell, us in self.ours.items() if cell not in left_out}
        return Contest(kept, self.theirs)
