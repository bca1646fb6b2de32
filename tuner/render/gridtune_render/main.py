"""Runs one task, and answers with the files that differ from those on disk. Writes nothing."""

from __future__ import annotations

import difflib
import json
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from .headers import render_headers
from .job import InputError, Job, Json, read_text
from .report import render_report
from .rocrand import read_entries, render_rocrand, splice

TASKS: dict[str, Callable[[Job], None]] = {
    "headers": render_headers,
    "entries": read_entries,
    "rocrand": render_rocrand,
    "splice": splice,
    "report": render_report,
}


def printable(text: str) -> str:
    return text.encode(errors="replace").decode()


def diff_lines(path: Path, old: str | None, new: str) -> Iterator[str]:
    before = (old or "").splitlines(keepends=True)
    after = new.splitlines(keepends=True)
    source = "/dev/null" if old is None else str(path)
    for line in difflib.unified_diff(before, after, source, str(path)):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def answer(job: Job) -> Json:
    changed = []
    diff: list[str] = []
    for path, text in job.files.items():
        old = read_text(path)
        unix_text = text.replace("\r\n", "\n").removeprefix("\N{BYTE ORDER MARK}")
        if old != unix_text:
            changed.append({"path": list(os.fsencode(path)), "text": text})
            if job.document.get("diff"):
                diff.extend(diff_lines(path, old, unix_text))
    return {
        "changed": changed,
        "file_count": len(job.files),
        "diff": printable("".join(diff)),
        "found": json.dumps(job.found),
        "notices": [printable(notice) for notice in job.notices],
    }


def main(task: str, arguments: list[str]) -> None:
    paths = {name: Path(path) for name, _, path in (item.partition("=") for item in arguments)}
    job = Job(json.load(sys.stdin.buffer), paths)
    try:
        TASKS[task](job)
        reply = answer(job)
    except InputError as error:
        reply = {"error": printable(str(error))}
    except OSError as error:
        reply = {"error": printable(f"{error.filename}: {error.strerror}")}
    sys.stdout.write(json.dumps(reply))
