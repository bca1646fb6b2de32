"""What must hold between new headers and those already in their folder: nothing is lost unsaid."""

from __future__ import annotations

import re
from collections import Counter
from pathlib import Path

from .job import InputError, Job, Json, read_text

MARK = "Rendered by `gridtune render`"
MARK_WITHIN = 400
# Each gives an architecture, and what the row is for.
SELECTOR_ROW = re.compile(r'^ *\{"([^"]+)", (GT_\w+, +GT_SIZE_\w+),[^}]*\}(.*)$', re.MULTILINE)
MACRO_ROW = re.compile(r"^ +\w+_IS\(arch, variant, size, (\w+), (\w+, \w+)\)() \?", re.MULTILINE)
MODEL_ROW = re.compile(r"^ +\{\d+, (\w+, \w+),.*, [1-9]\d*\}, /\* (\S+) (.+) \*/$", re.MULTILINE)
MACRO_ARCH = re.compile(r"^#define \w+?_ARCH_(?!OTHER )(\w+) [1-9]\d*$", re.MULTILINE)
DEFINED = re.compile(r"^#define (?!GRIDTUNE_)(\w+)", re.MULTILINE)


def is_rendered(text: str) -> bool:
    return MARK in text[:MARK_WITHIN]


def word(arch: str) -> str:
    return re.sub(r"\W", "_", arch).lower()


def tuned_rows(text: str) -> set[tuple[str, ...]]:
    found = SELECTOR_ROW.findall(text) + MACRO_ROW.findall(text)
    found += [(arch, case, model) for case, arch, model in MODEL_ROW.findall(text)]
    return {(word(arch), *rest) for arch, *rest in found}


def check_owner(path: Path, old: str, new: str) -> None:
    if old.strip() and not is_rendered(old):
        raise InputError(
            f"{path}: gridtune did not write this file, so it is not replaced; move it"
        )
    selector = "_generator_config_selector[]"
    if old.strip() and (selector in old) != (selector in new):
        raise InputError(
            f"{path}: it is the header of another kernel of that name; rename yours, "
            "or give it its own --out-dir"
        )


def check_losses(job: Job, path: Path, old: str, kernel: Json) -> None:
    measured = {word(arch["name"]) for arch in kernel["architectures"]}
    lost = Counter(row[0] for row in tuned_rows(old) - tuned_rows(job.files[path]))
    gone = sorted((set(lost) | set(map(word, MACRO_ARCH.findall(old)))) - measured)
    if job.document["results_were_missing"] and set(gone) & set(lost):
        raise InputError(
            f"{path}: the results folder was not there, so this would lose its tuning for "
            f"{', '.join(gone)}; name the results, or an empty folder to go back to the defaults"
        )
    job.notices += [
        f"warning: {path} loses {arch}, with {lost[arch]} tuned rows, as it has no results"
        for arch in gone
    ]
    job.notices += [
        f"{path} loses {count} tuned rows of {arch}; `gridtune select` gives the reasons"
        for arch, count in sorted(lost.items())
        if arch not in gone
    ]


def check_names(job: Job, written: list[Path]) -> None:
    """Two headers of one folder must be able to share a source file."""
    texts = {path: job.files[path] for path in written}
    for path in sorted(job.paths["out"].glob("*_config.h")):
        if path not in job.files and is_rendered(text := read_text(path) or ""):
            texts[path] = text
    owners: dict[str, Path] = {}
    for path, text in texts.items():
        for name in sorted(set(DEFINED.findall(text))):
            if owners.setdefault(name, path) != path and owners[name] in job.files:
                raise InputError(
                    f"{owners[name]} and {path} would both define {name}; rename a kernel, "
                    "or the parameter, variant or size"
                )
