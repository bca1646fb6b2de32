"""What every task is given, and what it hands back."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]

MAX_FILE_BYTES = 64 << 20


class InputError(Exception):
    """A fault in the user's files, with a message that names the file."""


@dataclass
class Job:
    document: Json
    paths: dict[str, Path]
    files: dict[Path, str] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    found: Json = field(default_factory=dict)

    def add(self, path: Path, text: str) -> None:
        if path in self.files:
            raise InputError(f"{path}: two templates or kernels would both write it")
        self.files[path] = text


def read_text(path: Path) -> str | None:
    """A file's text, whatever its line endings and with no BOM, or None if there is no file."""
    if not path.is_file():
        return None
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"{path}: the file is too large: the limit is {MAX_FILE_BYTES >> 20} MiB")
    return path.read_text(encoding="utf-8-sig", errors="replace")
