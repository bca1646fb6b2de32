"""How much a sweep's choices lose against the best of an exhaustive sweep.

    gridtune sweep --results raced
    gridtune sweep --results exhaustive --exhaustive --size-class large --sizes 64K,16M,512M
    python3 bench/regret.py raced exhaustive

Both times of a case come from the exhaustive results. The best is the fastest finalist there, since
the fastest of all rows is also the luckiest. Exits 1 if the large cases lose more than 1% in
geometric mean, or any case loses more than both 3% and 0.6 microseconds.
"""

import argparse
import json
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Loss(NamedTuple):
    size_class: str
    name: str
    chosen_us: float
    best_us: float

    @property
    def ratio(self) -> float:
        return self.chosen_us / self.best_us

    @property
    def excessive(self) -> bool:
        return self.chosen_us - self.best_us > max(0.03 * self.best_us, 0.6)


def losses(gridtune: str, raced: Path, exhaustive: Path) -> Iterator[Loss]:
    selected = subprocess.check_output([gridtune, "select", "--json", raced])
    choices = {
        (row["kernel"], row["model"], row["variant"], row["rung"]): row
        for row in json.loads(selected)["table"]
    }
    for path in sorted(exhaustive.glob("*/[!.]*.json")):
        record = json.loads(path.read_text())
        for case in record["cases"]:
            rung = case.get("rung", case["size_class"])
            key = (record["kernel"], record["device"]["model"], case["variant"], rung)
            point = list(choices[key]["config"].values())
            rows = [row for row in case["rows"] if row[1] == "ok"]
            best = min((row for row in rows if row[5:6] == [True]), key=lambda row: row[2])
            chosen_us = next((row[2] for row in rows if row[0] == point), float("inf"))
            name = f"{' '.join(key)}: chose {point}, best {best[0]}"
            yield Loss(case["size_class"], name, chosen_us, best[2])


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("raced", type=Path)
    parser.add_argument("exhaustive", type=Path)
    parser.add_argument("--gridtune", default="build/gridtune")
    arguments = parser.parse_args()
    found = list(losses(arguments.gridtune, arguments.raced, arguments.exhaustive))
    if not found:
        parser.error(f"{arguments.exhaustive} has no results")
    excessive = [loss for loss in found if loss.excessive]
    passed = not excessive
    for size_class in dict.fromkeys(loss.size_class for loss in found):
        group = [loss for loss in found if loss.size_class == size_class]
        mean = statistics.geometric_mean(loss.ratio for loss in group) - 1
        worst = max(loss.ratio for loss in group) - 1
        worst_us = max(loss.chosen_us - loss.best_us for loss in group)
        print(
            f"{size_class}: {len(group)} cases lose {mean:.2%} in geometric mean, "
            f"and at worst {worst:.2%} and {worst_us:.2f} us"
        )
        passed &= size_class != "large" or mean <= 0.01
    for loss in excessive:
        print(f"{loss.name}: {loss.chosen_us:.2f} us against {loss.best_us:.2f}")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
