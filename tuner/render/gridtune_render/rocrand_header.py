"""Reads and edits the entries of a rocRAND <generator>_config.hpp, whoever wrote it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from .job import InputError

# Each function, and the key of a configuration that it returns.
FUNCTIONS = {"get_threads": "block_size", "get_blocks": "grid_size"}

COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
LABEL = r"case\s+(?:\w+::)*target_arch\s*::\s*(\w+)\s*:\s*"
ENTRY = re.compile(rf"\s*((?:{LABEL})+return\s+(?P<value>[1-9][0-9]{{0,9}})[uU]?\s*;)")
FALLBACK = re.compile(r"\s*(default\s*:\s*return\s+generator_config_defaults\b)")

DEFAULTS = re.compile(r"\bstruct\s+generator_config_defaults\s*<\s*(\w+)[^{;]*\{([^}]*)\}")
MEMBER = re.compile(r"\b(threads|blocks)\s*=\s*([0-9]{1,10})(?=[uU]?\s*[;,])")
MEMBERS = {"threads": "block_size", "blocks": "grid_size"}


@dataclass
class Entry:
    """One return statement, with the labels that lead to it."""

    start: int
    end: int
    values: dict[str, int]
    number: tuple[int, int]


@dataclass
class Switch:
    entries: list[Entry]
    fallback: int

    def values(self) -> dict[str, int]:
        return {arch: value for entry in self.entries for arch, value in entry.values.items()}


def without_comments(text: str) -> str:
    """The same length, so that a position in one is a position in the other."""
    return COMMENT.sub(lambda comment: re.sub(r"[^\n]", " ", comment[0]), text)


def has_selector(text: str) -> bool:
    code = without_comments(text)
    return "target_arch" in code and any(function in code for function in FUNCTIONS)


def parse(path: Path, text: str) -> dict[str, Switch]:
    """Refuses what it does not understand, since an entry that it missed would be lost."""
    code = without_comments(text)
    switches = {}
    for function, key in FUNCTIONS.items():
        opening = rf"\b{function}\s*\([^()]*\)[\w\s]*\{{\s*switch\s*\([^()]*\)\s*\{{"
        found = list(re.finditer(opening, code))
        if len(found) != 1:
            raise InputError(f"{path}: expected one {function} that is a switch on target_arch")
        entries = []
        position = found[0].end()
        while entry := ENTRY.match(code, position):
            values = dict.fromkeys(re.findall(LABEL, entry[1]), int(entry["value"]))
            position = entry.end()
            entries.append(Entry(entry.start(1), position, values, entry.span("value")))
        fallback = FALLBACK.match(code, position)
        stray = re.compile(r"[^;]*;\s*\}").match(code, fallback.end()) if fallback else None
        if not fallback or not stray:
            line = code.count("\n", 0, len(code) - len(code[position:].lstrip())) + 1
            raise InputError(
                f"{path}:{line}: expected `case target_arch::NAME: return NUMBER;` lines and "
                "then the default; an entry of another form cannot be kept"
            )
        switches[key] = Switch(entries, fallback.start(1))
    return switches


def newline_of(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def edited(text: str, edits: list[tuple[int, int, str]]) -> str:
    """From the end backwards, so that the positions still to be used stay true."""
    for start, end, replacement in sorted(edits, reverse=True):
        text = text[:start] + replacement + text[end:]
    return text


def splice_switch(text: str, switch: Switch, new: dict[str, int]) -> str:
    def lines(values: dict[str, int], at: int) -> tuple[str, str]:
        indent = text[text.rfind("\n", 0, at) + 1 : at]
        gap = newline_of(text) + indent if not indent.strip() else " "
        cases = (f"case target_arch::{arch}: return {values[arch]};" for arch in sorted(values))
        return gap.join(cases), gap

    old = switch.values()
    added: dict[int, dict[str, int]] = {}
    for arch in new.keys() - old.keys():
        at = next((e.start for e in switch.entries if min(e.values) > arch), switch.fallback)
        added.setdefault(at, {})[arch] = new[arch]
    edits = [(at, at, "".join(lines(values, at))) for at, values in added.items()]
    for entry in switch.entries:
        values = {arch: new.get(arch, value) for arch, value in entry.values.items()}
        if values == entry.values:
            continue
        if len(set(values.values())) == 1:
            edits.append((*entry.number, str(min(values.values()))))
        else:
            edits.append((entry.start, entry.end, lines(values, entry.start)[0]))
    return edited(text, edits)


def parse_defaults(text: str) -> dict[str, dict[str, int]]:
    """The values in a config_defaults.hpp, by generator enumerator."""
    return {
        struct[1]: {MEMBERS[name]: int(value) for name, value in MEMBER.findall(struct[2])}
        for struct in DEFAULTS.finditer(without_comments(text))
    }


def splice_defaults(text: str, new: dict[str, dict[str, int]]) -> str:
    """A generator that is not there yet gets a copy of the last one's struct."""
    code = without_comments(text)
    last = list(DEFAULTS.finditer(code))[-1]
    start = code.rfind("template", 0, last.start())
    end = code.find(";", last.end()) + 1 or last.end()
    model = text[start if start >= 0 else last.start() : end]
    known = parse_defaults(text)
    copies = (model.replace(last[1], name) for name in new if name not in known)
    text = edited(text, [(end, end, "".join(2 * newline_of(text) + copy for copy in copies))])
    code = without_comments(text)
    edits = [
        (*member.span(2), str(new[struct[1]][MEMBERS[member[1]]]))
        for struct in DEFAULTS.finditer(code)
        if struct[1] in new
        for member in MEMBER.finditer(code, *struct.span(2))
    ]
    return edited(text, edits)
