"""The manual's links lead somewhere, and it leaves out no page or public function."""

import re

import pytest
from pages import PAGES, ROOT, anchors, links, name_of


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert [link for link in links(page) if not leads_somewhere(page, link)] == []


def test_the_readme_links_to_every_page():
    linked = {link.partition("#")[0] for link in links(ROOT / "README.md")}
    assert set(map(name_of, PAGES)) - linked == {"README.md"}


def test_the_pages_that_the_source_names_exist():
    folders = (
        "bench",
        "cmake",
        "examples",
        "lib",
        "schemas",
        "templates",
        "tests",
        "tools",
        "tuner",
    )
    named = {
        page.decode()
        for folder in folders
        for path in (ROOT / folder).rglob("*")
        if path.is_file()
        for page in re.findall(rb"docs/[\w/-]+\.md", path.read_bytes())
    }
    assert named
    assert named - set(map(name_of, PAGES)) == set()


def test_the_reference_has_every_exported_function():
    headers = "".join(path.read_text() for path in (ROOT / "lib/include").rglob("*.h"))
    exported = set(re.findall(r"^GT_API [^(]*\b(gt_\w+)\(", headers, re.MULTILINE))
    reference = "".join(page.read_text() for page in PAGES if page.parent.name == "reference")
    assert "gt_create" in exported
    assert exported - set(re.findall(r"\w+", reference)) == set()
