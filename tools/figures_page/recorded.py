"""Results that were written down from a run whose raw timings were not kept."""

from .measurements import Row, positive
from .ratios import TIMES
from .tables import table

# By file: how many of its columns are labels, and each column's heading and form.
LAYOUTS: dict[str, tuple[int, dict[str, tuple[str, str]]]] = {
    "public_kernels": (
        3,
        {
            "kernel": ("Kernel", "{}"),
            "default": ("Default", "{}"),
            "compiler": ("Compiler", "{}"),
            "candidates": ("Candidates", "{}"),
            "seconds": ("Tuning time", "{} s"),
            "gain": ("Gain", "{}" + TIMES),
        },
    ),
    "regret": (
        1,
        {
            "gpu": ("GPU", "{}"),
            "cases": ("Cases", "{}"),
            "mean_loss_percent": ("Loss, geometric mean", "{}%"),
            "worst_loss_percent": ("Worst", "{}%"),
        },
    ),
    "cold_timing": (
        1,
        {
            "megabytes": ("Data", "{} MB"),
            "best_us": ("Best time", "{} µs"),
            "cold_loss_percent": ('Loss with `"cache": "cold"`', "{}%"),
            "warm_loss_percent": ('With `"warm"`', "{}%"),
        },
    ),
    "planted_faults": (
        1,
        {
            "device": ("Device", "{}"),
            "planted": ("Faults planted", "{}"),
            "caught": ("Caught", "{}"),
            "sound_candidates_blamed": ("Sound candidates blamed", "{}"),
        },
    ),
    "sweeps": (
        2,
        {
            "gpu": ("GPU", "{}"),
            "run": ("Run", "{}"),
            "kernels": ("Kernels", "{}"),
            "cases": ("Cases", "{}"),
            "seconds": ("Time", "{} s"),
        },
    ),
    "kernel_tuner": (
        1,
        {
            "kernel": ("Kernel", "{}"),
            "candidates": ("Candidates", "{}"),
            "kernel_tuner_seconds": ("Kernel Tuner", "{} s"),
            "gridtune_seconds": ("gridtune", "{} s"),
            "sooner": ("Sooner by", "{}" + TIMES),
            "our_winner_over_theirs": ("Our winner's time over theirs", "{}"),
        },
    ),
    "commands": (
        2,
        {
            "command": ("Command", "`{}`"),
            "input": ("Input", "{}"),
            "cpu_seconds": ("Processor time", "{} s"),
            "megabytes": ("Peak memory", "{} MB"),
        },
    ),
    "replays": (
        2,
        {
            "search": ("Search", "{}"),
            "hints": ("Hints", "{}"),
            "loss_percent_25": ("Loss after 25 trials", "{}%"),
            "loss_percent_50": ("50", "{}%"),
            "loss_percent_100": ("100", "{}%"),
            "loss_percent_200": ("200", "{}%"),
            "trials_to_5_percent": ("Trials to come within 5%", "{}"),
        },
    ),
    "search_race": (
        1,
        {
            "run": ("Run", "{}"),
            "seconds": ("Time", "{} s"),
            "trials": ("Trials", "{}"),
            "behind_percent": ("Behind the best known", "{}%"),
        },
    ),
}


def with_lead(row: Row) -> Row:
    lead = positive(row["kernel_tuner_seconds"]) / positive(row["gridtune_seconds"])
    return row | {"sooner": f"{lead:.1f}"}


def lay_out(rows: list[Row], name: str) -> dict[str, object]:
    labels, columns = LAYOUTS[name]
    rows = [with_lead(row) for row in rows] if "sooner" in columns else rows
    return {
        "rows": rows,
        "notes": [row["note"] for row in rows if row.get("note")],
        "table": table(
            [heading for heading, _ in columns.values()],
            (
                [row[key] and form.format(row[key]) for key, (_, form) in columns.items()]
                for row in rows
            ),
            labels,
        ),
    }
