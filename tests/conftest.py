"""Fixtures for every test of the gridtune command."""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
# Left to itself, hipcc can hand over to nvcc.
os.environ["HIP_PLATFORM"] = "amd"
# Tests must pass on a busy machine. Those that are about noise take this out again.
os.environ["GRIDTUNE_ACCEPT_NOISE"] = "1"
os.environ["CCACHE_BASEDIR"] = str(ROOT)


def pytest_collection_modifyitems(items):
    """A group of tests shares a build and takes longest, so it must not be the last to start."""
    items.sort(key=lambda item: item.get_closest_marker("xdist_group") is None)


@pytest.fixture(scope="session")
def root():
    """The project's source folder."""
    return ROOT


@pytest.fixture(scope="session")
def build():
    return ROOT / os.environ.get("GRIDTUNE_BUILD", "build")


@pytest.fixture(scope="session")
def cached_options(build):
    """With these, another build of the project finds this one's objects in the compiler cache."""
    settings = (build / "CMakeCache.txt").read_text()
    found = re.findall(r"^(?:CMAKE_C_COMPILER_LAUNCHER|GRIDTUNE_WERROR):.*", settings, re.MULTILINE)
    return [f"-D{setting}" for setting in found]


@pytest.fixture
def gridtune(build, tmp_path):
    """Runs the command in the test's own folder, and checks its exit status unless None."""

    def run(*arguments, status=0, cwd=tmp_path, env=None, **options):
        done = subprocess.run(
            [build / "gridtune", *map(str, arguments)],
            cwd=cwd,
            env=os.environ | (env or {}),
            capture_output=True,
            **{"text": True, "timeout": 300} | options,
        )
        assert status is None or done.returncode == status, done.stderr
        return done

    return run
