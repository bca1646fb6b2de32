"""Turns the output of `gridtune compare --json` into CSV: each case's default and chosen time."""

import csv
import json
import sys


def main() -> None:
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["kernel", "variant", "size_class", "default_us", "tuned_us"])
    for device in json.load(sys.stdin)["devices"]:
        for kernel in device["kernels"]:
            for case in kernel["cases"]:
                times = [case[side]["median_us"] for side in ("baseline", "choice")]
                table.writerow([kernel["kernel"], case["variant"], case["size_class"], *times])


if __name__ == "__main__":
    main()
