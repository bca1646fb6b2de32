"""Builds a copy of the project once, installs and packs it, and removes its source and build.

GRIDTUNE_INSTALL_FROM names a finished build to install instead, such as one with a GPU backend.
"""

import os
import shutil

import pytest

pytest.register_assert_rewrite("installed")
from installed import call, cmake_build  # noqa: E402


@pytest.fixture(scope="session")
def git_url(root, tmp_path_factory):
    """A repository of the working tree, with what is not committed yet."""
    folder = tmp_path_factory.mktemp("repository")
    call("git", "init", "--bare", "--initial-branch=main", folder)
    git = ("git", f"--git-dir={folder}", f"--work-tree={root}")
    call(*git, "add", "--all", cwd=root)
    call(*git, "-c", "user.name=test", "-c", "user.email=", "commit", "--no-gpg-sign", "-m", "Test")
    return folder.as_uri()


@pytest.fixture(scope="session")
def products(root, git_url, tmp_path_factory, request):
    folder = tmp_path_factory.mktemp("products")
    checkout = folder / "checkout"
    if given := os.environ.get("GRIDTUNE_INSTALL_FROM"):
        build = root / given
    else:
        build = checkout / "build"
        call("git", "clone", git_url, checkout)
        options = ("-DGRIDTUNE_GPU=none", "-DGRIDTUNE_TESTS=OFF")
        cached = request.getfixturevalue("cached_options")
        cmake_build(checkout, build, *options, *cached, env={"CCACHE_BASEDIR": str(checkout)})
    call("cmake", "--install", build, "--prefix", folder / "first")
    if shutil.which("dpkg-shlibdeps"):
        call("cpack", "--config", build / "CPackConfig.cmake", "-B", folder / "deb", cwd=folder)
        shutil.rmtree(folder / "deb/_CPack_Packages")
    if not given:
        shutil.rmtree(checkout)
    (folder / "first").rename(folder / "moved here")
    return folder


@pytest.fixture(scope="session")
def prefix(products):
    """The installed tree, after it was moved."""
    return products / "moved here"


@pytest.fixture(scope="session")
def deb(products):
    if not shutil.which("dpkg-shlibdeps"):
        pytest.skip("making a .deb needs dpkg-dev")
    [path] = products.glob("deb/*.deb")
    return path


@pytest.fixture(scope="session", params=["installed", "deb"])
def tree(request, tmp_path_factory):
    """The installed tree, and then the unpacked .deb."""
    if request.param == "installed":
        return request.getfixturevalue("prefix")
    folder = tmp_path_factory.mktemp("unpacked")
    call("dpkg-deb", "--extract", request.getfixturevalue("deb"), folder)
    return folder / "usr"


@pytest.fixture(scope="session")
def libdir(tree):
    [archive] = tree.rglob("libgridtune.a")
    return archive.parent


@pytest.fixture(autouse=True)
def _own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("GRIDTUNE_CACHE", str(tmp_path_factory.mktemp("cache")))
