"""An installed tree that was moved, and an unpacked .deb, as their users meet them."""

import json
import re
import shlex
import shutil

import pytest
from installed import CONSUMER, QUICK_SWEEP, call, check_consumer, cmake_build, dynamic_entries

pytestmark = pytest.mark.xdist_group("installed")


def test_it_tunes_renders_and_reports_from_an_empty_folder(tree, tmp_path):
    gridtune = tmp_path / "link"
    gridtune.symlink_to(tree / "bin/gridtune")
    call(gridtune, "tune", "--device", "host", "--kernel", "xorwow", *QUICK_SWEEP, cwd=tmp_path)
    [results] = tmp_path.glob("bench/results/*/xorwow.json")
    schema = json.loads((tree / "share/gridtune/schemas/results.schema.json").read_text())
    pytest.importorskip("jsonschema").validate(json.loads(results.read_text()), schema)
    assert "generator_config_selector" in (tmp_path / "generated/xorwow_config.h").read_text()
    call(gridtune, "render", "--check", "--strict", cwd=tmp_path)
    call(gridtune, "report", "--out", "report.html", cwd=tmp_path)
    assert "xorwow" in (tmp_path / "report.html").read_text()


def test_the_starter_manifest_tunes(prefix, tmp_path):
    gridtune = prefix / "bin/gridtune"
    call(gridtune, "init", cwd=tmp_path)
    narrow = ("--device", "host", "--values", "block_size=256", "--values", "items=1,2")
    call(gridtune, "tune", "--manifest", "gridtune.json", *narrow, cwd=tmp_path)
    assert "SAXPY_BLOCK_SIZE" in (tmp_path / "generated/saxpy_config.h").read_text()


@pytest.mark.parametrize("language", ["C", "CXX"])
def test_find_package_links_both_libraries(tree, tmp_path, language):
    cmake_build(CONSUMER, tmp_path, f"-DCMAKE_PREFIX_PATH={tree}", f"-DLANGUAGE={language}")
    check_consumer(tmp_path / "shared", shared=True)
    check_consumer(tmp_path / "static", shared=False)


def test_an_installed_example_renders_with_the_installed_command(prefix, tmp_path):
    examples = shutil.copytree(prefix / "share/doc/gridtune/examples", tmp_path / "examples")
    build = tmp_path / "build"
    cmake_build(examples / "stencil", build, f"-Dgridtune_ROOT={prefix}")
    call("ctest", "--test-dir", build, "--no-tests=error")
    assert f"GRIDTUNE_COMMAND:FILEPATH={prefix}/" in (build / "CMakeCache.txt").read_text()


def pkg_config(libdir, *arguments):
    found = {"PKG_CONFIG_LIBDIR": str(libdir / "pkgconfig")}
    return shlex.split(call("pkg-config", *arguments, env=found).stdout)


@pytest.mark.parametrize("module", ["gridtune", "gridtune-static", "--static gridtune"])
def test_pkg_config_gives_the_flags_that_link(libdir, tmp_path, module):
    flags = pkg_config(libdir, "--cflags", "--libs", *module.split())
    if "--static" in module:
        flags[flags.index("-lgridtune")] = libdir / "libgridtune.a"
    call("cc", CONSUMER / "main.c", *flags, "-o", tmp_path / "program")
    check_consumer(tmp_path / "program", module == "gridtune", {"LD_LIBRARY_PATH": str(libdir)})


def test_a_gpu_compiler_builds_a_user_of_both_libraries(libdir, tmp_path):
    package = (libdir / "cmake/gridtune/gridtuneConfig.cmake").read_text()
    backend, arch = re.search(r'_GPU "(\w+)"\)\n.*_ARCHS "(\w*)', package).groups()
    if backend == "none":
        pytest.skip("needs GRIDTUNE_INSTALL_FROM to name a build with a GPU backend")
    compiler = {
        "cuda": ("nvcc", f"-arch={arch}", "-x", "cu"),
        "hip": ("hipcc", f"--offload-arch={arch}", "-x", "hip"),
    }[backend]
    main, program = tmp_path / "main.o", tmp_path / "program"
    call(
        *compiler,
        *pkg_config(libdir, "--cflags", "gridtune"),
        "-c",
        CONSUMER / "main.c",
        "-o",
        main,
    )
    for module in ("gridtune", "gridtune-static"):
        flags = pkg_config(libdir, "--libs", module) + pkg_config(
            libdir, "--libs", "gridtune-static"
        )
        call("c++", main, "-Wl,--as-needed", *flags, "-o", program)
        check_consumer(program, module == "gridtune", {"LD_LIBRARY_PATH": str(libdir)})


def defined_symbols(*arguments):
    listing = call("nm", "--defined-only", "--extern-only", *arguments).stdout
    return set(re.findall(r"^[0-9a-f]+ [A-TX-Z] (\S+)", listing, re.MULTILINE))


def test_the_shared_library_exports_the_public_functions_and_nothing_else(tree, libdir):
    headers = "".join(path.read_text() for path in (tree / "include").rglob("*.h"))
    public = set(re.findall(r"^GT_API [^(]*?(\w+)\(", headers, re.MULTILINE))
    assert "gt_generate" in public
    assert all(name.startswith("gt_") for name in public)
    assert defined_symbols("--dynamic", libdir / "libgridtune.so") == public


def test_the_drop_in_has_each_of_curands_functions_and_needs_no_curand_to_load(libdir):
    if '_GPU "cuda"' not in (libdir / "cmake/gridtune/gridtuneConfig.cmake").read_text():
        pytest.skip("needs GRIDTUNE_INSTALL_FROM to name a CUDA build")
    drop_in = libdir / "libgridtune_curand.so"
    real = call("sh", "-c", 'ls "$(dirname "$(command -v nvcc)")"/../lib*/libcurand.so').stdout
    theirs = {name.partition("@")[0] for name in defined_symbols("--dynamic", real.split()[0])}
    assert defined_symbols("--dynamic", drop_in) == theirs - {"libcurand.so.10"}
    assert not any("curand" in name for name in dynamic_entries(drop_in, "NEEDED"))


def test_the_archive_takes_no_name_that_a_user_might_have(libdir):
    names = defined_symbols(libdir / "libgridtune.a")
    assert "gt_generate" in names
    # Names that start with an underscore are the compilers' own.
    assert {name for name in names if not name.startswith(("gt_", "_"))} == set()


def test_the_soname_has_the_minor_version(tree, libdir):
    version = call(tree / "bin/gridtune", "--version").stdout.split()[1]
    soname = "libgridtune.so." + version.rpartition(".")[0]
    assert dynamic_entries(libdir / "libgridtune.so", "SONAME") == [soname]
    assert (libdir / soname).is_file()


def test_each_public_header_compiles_alone(prefix):
    headers = sorted((prefix / "include/gridtune").glob("*.h"))
    # These need their macros first, as in the consumer.
    headers = [path for path in headers if not path.name.startswith("define_")]
    assert headers
    for compiler in (("cc", "-std=c11"), ("c++", "-xc++")):
        call(*compiler, "-fsyntax-only", "-Wall", "-Werror", "-I", prefix / "include", *headers)


def test_no_text_file_names_the_source_the_build_or_the_first_prefix(root, products, tree):
    found = call("grep", "-rIlF", "-e", products, "-e", f"{root}/", tree, status=None)
    assert (found.returncode, found.stdout) == (1, "")


def test_the_licence_and_notices_are_there(root, tree):
    for name in ("LICENSE", "NOTICE"):
        assert (tree / "share/doc/gridtune" / name).read_text() == (root / name).read_text()


def test_the_man_page_has_every_word_of_each_commands_help(prefix):
    shown = call("mandoc", "-Tascii", "-Owidth=500", prefix / "share/man/man1/gridtune.1").stdout
    commands = re.sub(".\b", "", shown).partition("\nCOMMANDS\n")[2]
    sections = dict(re.findall(r"^   (\S+)\n((?:(?: {7}.*)?\n)+)", commands, re.MULTILINE))
    names = re.findall(r"^  ([a-z]+)  ", call(prefix / "bin/gridtune", "--help").stdout, re.M)
    helped = {name: (prefix / "bin/gridtune", name) for name in names}
    helped["gridtune-slurm"] = (prefix / "bin/gridtune-slurm",)
    assert "sweep" in helped
    assert sections.keys() == helped.keys()
    for name, command in helped.items():
        text = re.sub(r"Usage:|.*--(help|usage|version)  .*", "", call(*command, "--help").stdout)
        assert sections[name].split() == text.split()


def test_the_deb_depends_on_what_it_loads_and_renders_with(deb, prefix):
    field = call("dpkg-deb", "--field", deb, "Depends").stdout
    depends = {item.split()[0] for item in field.split(",")}
    assert {"libc6", "libgomp1", "python3", "python3-jinja2"} <= depends
    assert not any(name.endswith("-dev") for name in depends)
    if any("amdhip64" in name for name in dynamic_entries(prefix / "bin/gridtune", "NEEDED")):
        assert any("hip" in name for name in depends)


def test_the_deb_is_owned_by_root_and_readable_by_all(deb):
    for line in call("dpkg-deb", "--contents", deb).stdout.splitlines():
        mode, owner, _size, _day, _time, path = line.split()[:6]
        assert mode in ("drwxr-xr-x", "-rwxr-xr-x", "-rw-r--r--", "lrwxrwxrwx"), line
        assert owner == "root/root"
        assert path.startswith("./usr/")
