"""Large inputs fit in little memory, and lose nothing by it."""

import itertools
import json
import subprocess
import sys

import pytest

# In a new process, so that neither pytest's memory nor its earlier children's counts.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=open("output", "w"), check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10)
"""


@pytest.fixture
def peak_megabytes(build, project, tmp_path):
    def run(command, *arguments):
        project.path.write_text(json.dumps(project.manifest))
        line = [build / "gridtune", command, "--manifest", project.path, *arguments]
        return int(subprocess.check_output([sys.executable, "-c", MEASURE, *line], cwd=tmp_path))

    return run


def invent_results(project, archs, height):
    """On the nth architecture, the point (n, 7) is twice as fast as the rest."""
    axes = {"x": range(100), "y": range(height)}
    project.manifest["parameters"] = {
        name: {"values": list(values), "default": 0, "macro": False}
        for name, values in axes.items()
    }
    project.sweep("--candidates", 1)
    rows = dict.fromkeys(itertools.product(*axes.values()), 100)
    project.invent({(f"cpu{n}", "model", 1): [rows | {(n, 7): 50}] for n in range(archs)})


def test_select_holds_200000_rows_in_40_megabytes(project, peak_megabytes, tmp_path):
    invent_results(project, archs=50, height=40)
    assert peak_megabytes("select", "--json", "r") < 40
    choices = json.loads((tmp_path / "output").read_text())["choices"]
    assert {choice["arch"]: (choice["config"], choice["speedup"]) for choice in choices} == {
        f"cpu{n}": ({"x": n, "y": 7}, 2) for n in range(50)
    }


def test_export_writes_30000_rows_in_100_megabytes(project, peak_megabytes, tmp_path):
    invent_results(project, archs=1, height=300)
    assert peak_megabytes("export", "r") < 100
    assert len(json.loads((tmp_path / "output").read_text())["results"]) == 30000


def test_a_sweep_of_4096_words_takes_under_150_megabytes(project, peak_megabytes):
    words = {"values": [f"word{i}" for i in range(256)], "default": "word0"}
    project.manifest["parameters"] = {f"p{i}": words for i in range(16)}
    assert peak_megabytes("sweep", "--device", "host", "--results", "r", "--candidates", "2") < 150
    assert project.outcomes() == ["ok", "ok"]
