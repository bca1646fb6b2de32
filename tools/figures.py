"""Writes docs/figures.md, docs/peers.svg and the README's headline figures.

They follow from the measurements in bench/figures/, which bench/measure.sh takes, and from the
results in bench/results/. A section whose measurements are missing is left out.
"""

import argparse
import sys
from pathlib import Path

from figures_page.measurements import MeasurementError
from figures_page.page import render

ROOT = Path(__file__).resolve().parent.parent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and exit 1 if a file is out of date"
    )
    parser.add_argument("--root", type=Path, default=ROOT, help="the project's folder")
    parser.add_argument(
        "--gridtune", type=Path, default=ROOT / "build/gridtune", help="the command, once built"
    )
    options = parser.parse_args()
    try:
        changed = {
            path: text
            for path, text in render(options.root, options.gridtune).items()
            if not path.exists() or path.read_text(encoding="utf-8") != text
        }
        for path, text in changed.items():
            if options.check:
                print(f"{path} is out of date; run tools/figures.py", file=sys.stderr)
            else:
                path.write_text(text, encoding="utf-8")
                print(f"wrote {path}", file=sys.stderr)
    except (MeasurementError, OSError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2
    return 1 if changed and options.check else 0


if __name__ == "__main__":
    sys.exit(main())
