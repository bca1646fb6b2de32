"""Finds templates, the user's before ours, and renders them with errors that name the line."""

from __future__ import annotations

import re
import traceback
from pathlib import Path
from typing import Any

import jinja2

from .job import InputError, Job

ROCRAND_CONFIG = "config_template"
ROCRAND_DEFAULTS = "config_defaults_template"


def c_comment(value: object) -> str:
    """Text that cannot end a C comment of either kind, or continue it onto the next line."""
    return re.sub(r"[^\w .,:;()+=#@-]", "_", str(value), flags=re.ASCII)


def c_string(value: object) -> str:
    """A C string literal. Octal escapes end by themselves, which hexadecimal ones do not."""
    plain = set(range(32, 127)) - set(b'"\\?')
    text = "".join(chr(b) if b in plain else f"\\{b:03o}" for b in str(value).encode())
    return f'"{text}"'


class Templates:
    def __init__(self, job: Job, *, markup: bool = False) -> None:
        self.shipped = job.paths["shipped"]
        self.own = job.paths.get("templates")
        if self.own and not self.own.is_dir():
            raise InputError(f"{self.own}: --templates needs a folder")
        self.folders = [self.own, self.shipped] if self.own else [self.shipped]
        self.used: set[str] = set()
        self.environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(self.folders, encoding="utf-8-sig"),
            autoescape=markup,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            undefined=jinja2.StrictUndefined,
            auto_reload=False,
        )
        self.environment.filters.update(c_comment=c_comment, c_string=c_string)
        # rocRAND's two templates get the settings that its scripts give them.
        config = self.environment.overlay(keep_trailing_newline=False, undefined=jinja2.Undefined)
        self.special = {
            ROCRAND_CONFIG: config,
            ROCRAND_DEFAULTS: config.overlay(trim_blocks=False, lstrip_blocks=False),
        }

    def path_of(self, name: str) -> Path:
        return next((f / name for f in self.folders if (f / name).is_file()), self.shipped / name)

    def is_own(self, name: str) -> bool:
        return self.path_of(name).parent != self.shipped

    def render(self, name: str, /, **variables: Any) -> str:
        self.used.add(name)
        try:
            return self.special.get(name, self.environment).get_template(name).render(variables)
        except jinja2.TemplateSyntaxError as error:
            raise InputError(f"{error.filename}:{error.lineno}: {error.message}") from error
        except Exception as error:  # A template's expressions can raise anything.
            raise InputError(f"{self.place_of(name, error)}: {describe(error)}") from error

    def place_of(self, name: str, error: Exception) -> str:
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if any(
                Path(frame.filename).resolve().is_relative_to(f.resolve()) for f in self.folders
            ):
                return f"{frame.filename}:{frame.lineno}"
        return str(self.path_of(name))

    def extras(self) -> list[str]:
        """The user's templates that replace none of ours and are not mere parts of others."""
        found = sorted(path.name for path in self.own.glob("[!_.]*.j2")) if self.own else []
        return [n for n in found if n not in self.used and not (self.shipped / n).exists()]

    def require_own(self) -> None:
        """A folder that had no effect is a mistake, such as a misspelled name."""
        if self.own and not any((self.own / name).is_file() for name in self.used):
            message = f"{self.own}: it has no template for these results, which use "
            message += ", ".join(sorted(self.used)) + " and any other *.j2"
            if (self.own / ROCRAND_CONFIG).is_file():
                message += f"; {ROCRAND_CONFIG} is for the output of rocRAND's tuning benchmark"
            raise InputError(message)


def describe(error: Exception) -> str:
    if isinstance(error, jinja2.TemplateNotFound):
        return f"there is no template {error.name}"
    if isinstance(error, UnicodeDecodeError):
        return "a template must be saved as UTF-8"
    return str(error)
