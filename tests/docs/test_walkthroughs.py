"""Follows pages as a reader would: saves their files, runs their commands and checks the output.

docs/reference/development.md says how their code blocks are marked.
"""

import os
import re
import shlex
import shutil
import subprocess

import pytest
from pages import ROOT, blocks

WALKTHROUGHS = ["README.md", "docs/tutorial.md", "docs/guides/generate-random-numbers.md"]


class Terminal:
    """Keeps the folder and the exported variables from one block of commands to the next."""

    def __init__(self, folder, state):
        self.state = state
        self.state.write_text(f"cd {shlex.quote(str(folder))}\n")

    def run(self, commands, status=0, place=""):
        script = f"""state={shlex.quote(str(self.state))}; . "$state"
            trap '{{ export -p; printf "cd %q\\n" "$PWD"; }} >"$state"' EXIT
            set -e -o pipefail\n{commands}"""
        done = subprocess.run(
            ["bash", "-c", script],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
        )
        assert done.returncode == status, f"{place}\n{commands}\n{done.stdout}"
        return done.stdout

    def save(self, name, text):
        self.run(f"printf %s {shlex.quote(text)} >{shlex.quote(name)}")


@pytest.fixture
def terminal(build, tmp_path, monkeypatch):
    """It starts in a stand-in for a checkout that is already built, on a machine with no GPU."""
    checkout = tmp_path / "gridtune"
    checkout.mkdir()
    (checkout / "build").symlink_to(build)
    (checkout / "lib").symlink_to(ROOT / "lib")
    for variable in ("CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES"):
        monkeypatch.setenv(variable, "-1")
    monkeypatch.setenv("GRIDTUNE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("OMP_WAIT_POLICY", "passive")
    return Terminal(checkout, tmp_path / "state")


def check_target(command):
    """Asks make what it would do, as the project is already built and under test."""
    target = command.split()[1]
    environment = {"PATH": os.environ["PATH"]}
    done = subprocess.run(["make", "-n", target], cwd=ROOT, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr


def run_commands(terminal, block):
    if "needs" in block.marks and not shutil.which(block.marks["needs"]):
        return ""
    commands = []
    for line in block.text.splitlines():
        if line.startswith("make "):
            check_target(line)
        else:
            commands.append(line)
    return terminal.run("\n".join(commands), int(block.marks.get("status", 0)), block.place)


@pytest.mark.parametrize("page", WALKTHROUGHS)
def test_a_reader_can_follow(terminal, page):
    printed = None
    outputs_compared = 0
    for block in blocks(ROOT / page):
        if block.marks.keys() & {"fragment", "varies"}:
            continue
        if block.language == "sh":
            printed = run_commands(terminal, block)
        elif block.language == "text":
            assert printed == block.text, block.place
            outputs_compared += 1
        else:
            named = re.search(r"Save \w+ as `(.+)`:$", block.introduction)
            assert named, f"{block.place}: the sentence before this code names no file for it"
            terminal.save(named[1], block.text)
    assert outputs_compared > 0
