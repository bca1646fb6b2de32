"""How the tuned configurations do at sizes that no sweep measured.

    build/peers --alone --untuned KIB... > sizes.csv
    build/peers --alone --best KIB... >> sizes.csv
    python3 bench/peers/sizes.py sizes.csv

A cell is behind if it takes both 3% and 0.5 microseconds longer than the other configuration.
"""

import csv
import itertools
import statistics
import sys
from collections import defaultdict
from pathlib import Path


def main(path: Path) -> None:
    cells: dict[tuple[str, int], list[tuple[str, float, float]]] = defaultdict(list)
    rows = [row for row in csv.DictReader(path.open()) if row["library"] == "gridtune"]
    for other, tuned in itertools.pairwise(rows):
        if other["ordering"] in ("untuned", "best"):
            cell = f"{tuned['generator']} {tuned['output']}"
            times = float(tuned["microseconds"]), float(other["microseconds"])
            cells[other["ordering"], int(tuned["bytes"])].append((cell, *times))
    for (against, size), group in cells.items():
        behind = [cell for cell in group if cell[1] - cell[2] > max(0.03 * cell[2], 0.5)]
        mean = statistics.geometric_mean(own / other for _, own, other in group)
        print(f"{size} bytes, against the {against}: {mean:.3f} of the time,", end=" ")
        print(f"{len(behind)} of {len(group)} cells behind")
        for cell, own, other_us in behind:
            print(f"    {cell}: {own:.2f} us against {other_us:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
