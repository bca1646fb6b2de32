"""Reads the manual's Markdown: its code blocks, links and headings."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCED = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    place: str
    language: str
    marks: dict
    text: str
    introduction: str


def name_of(page):
    return str(page.relative_to(ROOT))


def blocks(page):
    """`sh status=1` after the fence gives the language "sh" and the marks {"status": "1"}."""
    text = page.read_text()
    for found in FENCED.finditer(text):
        language, *marks = found[1].split() or [""]
        before = text[: found.start()]
        line = before.count("\n") + 1
        yield Block(
            place=f"{name_of(page)}:{line}",
            language=language,
            marks=dict(mark.partition("=")[::2] for mark in marks),
            text=found[2],
            introduction=" ".join(before.rstrip().rpartition("\n\n")[2].split()),
        )


def prose(page):
    return FENCED.sub("", page.read_text())


def links(page):
    """The targets of the links and images that stay inside the project."""
    targets = re.findall(r"\]\(([^)]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [target for target in targets if not re.match(r"[a-z]+:", target)]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
