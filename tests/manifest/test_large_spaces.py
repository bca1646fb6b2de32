"""Searching a space that is too large to try whole, with and without hints."""

import json
import shutil

import pytest

NEEDLE = [37, 71]


@pytest.fixture
def large(project):
    """10,000 candidates that share one binary."""
    axis = {"values": list(range(1, 101)), "default": 1, "macro": False}
    project.manifest["parameters"] = {"x": axis, "y": axis}
    return project


def tried(project, case=0):
    [path] = (p for p in project.results.glob("*/scale.json") if p.parent.name != "other")
    return json.loads(path.read_text())["cases"][case]["rows"]


def leave_hint(project, change):
    """Makes the results into ones in which only the needle and a stranger were fast."""
    project.sweep("--candidates", 2, "--accept-noise")
    [path] = project.results.glob("*/scale.json")
    record = json.loads(path.read_text())
    times = {(1, 1): 9e5, (500, 500): 8e5, tuple(NEEDLE): 7e5}
    record["cases"][0]["rows"] = [[list(k), "ok", v, 0.1, 9, True] for k, v in times.items()]
    shutil.rmtree(project.results)
    path = change(record) or path
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(record))


def test_another_architectures_winner_is_tried_and_measured_afresh(large):
    def elsewhere(record):
        record["device"]["arch"] = "gfx9999"
        return large.results / "other/scale.json"

    leave_hint(large, elsewhere)
    large.sweep("--candidates", 3, "--accept-noise")
    rows = {tuple(row[0]): row[2] for row in tried(large)}
    assert len(rows) == 3
    assert rows[tuple(NEEDLE)] < 7e5


def test_stale_results_of_a_size_that_is_gone_are_a_hint(large):
    leave_hint(large, lambda record: None)
    large.manifest["sizes"] = {"other": {"n": 200}}
    large.sweep("--candidates", 2, "--accept-noise")
    assert [row[0] for row in tried(large)] == [[1, 1], NEEDLE]


def test_a_case_starts_from_the_winner_of_the_one_before(large):
    large.manifest["variants"]["i32"] = {"T": "i32"}
    large.sweep("--candidates", 12, "--accept-noise")
    winner = min((row for row in tried(large) if row[5:6] == [True]), key=lambda row: row[2])
    assert winner[0] in [row[0] for row in tried(large, 1)]


def test_with_no_limit_the_search_stops_and_says_so(large):
    assert "unlikely to gain 1%" in large.sweep("--accept-noise").stderr
    [case] = large.record()["cases"]
    assert case["settled"]
    assert "cut_short" not in case
    assert 160 <= len(case["rows"]) < 4096
