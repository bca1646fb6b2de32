import json
import subprocess
from pathlib import Path

import pytest
from invented import cache, record, rocrand_run, save, snapshot

INPUTS = Path(__file__).parent / "rocrand_inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text())
GAIN = {(256, 512): 100, (128, 1024): 120}

# What the headers need of rocRAND.
CONFIG_TYPES = """
#pragma once
#define __host__
#define __device__
enum rocrand_rng_type { %s };
namespace rocrand_impl::host {
enum class target_arch { gfx906, gfx908, gfx90a, gfx1030, unknown };
template<rocrand_rng_type, class> struct generator_config_defaults;
template<rocrand_rng_type, class> struct generator_config_selector;
}
"""

OLD_HEADER = """\
// Copyright (c) 2021 Somebody
template<class T>
struct generator_config_selector<ROCRAND_RNG_PSEUDO_XORWOW, T>
{
    __host__ __device__ constexpr unsigned int get_threads(const target_arch arch) const
    {
        switch(arch)
        {
            // case target_arch::gfx700: return 1;
            case target_arch::gfx1030:
            case target_arch::gfx908:
                return 64u;
            default:
                return generator_config_defaults<ROCRAND_RNG_PSEUDO_XORWOW, T>{}.threads;
        }
    }
    __host__ __device__ constexpr unsigned int get_blocks(const target_arch arch) const
    {
        switch(arch)
        {
            case target_arch::gfx1030: return 360; /* a note */
            case target_arch::gfx906: return 448;
            default:
                return generator_config_defaults<ROCRAND_RNG_PSEUDO_XORWOW, T>{}.blocks;
        }
    }
};
"""


def selected(gridtune, *arguments):
    return json.loads(gridtune("select", "--json", *arguments).stdout)


def compiled_values(root, folder):
    """What a C++ compiler makes of xorwow's header, by architecture."""
    names = [line.split('"')[1] for line in (root / "defaults.json").open() if "block_size" in line]
    enumerators = ", ".join(f"ROCRAND_RNG_PSEUDO_{name.upper()}" for name in names)
    (folder.parent / "config_types.hpp").write_text(CONFIG_TYPES % enumerators)
    (folder.parent / "rocrand").mkdir(exist_ok=True)
    (folder.parent / "rocrand/rocrand.h").touch()
    source = f"""#include "{folder.name}/config_defaults.hpp"
        using namespace rocrand_impl::host;
        #include "{folder.name}/xorwow_config.hpp"
        extern "C" int printf(const char *, ...);
        constexpr generator_config_selector<ROCRAND_RNG_PSEUDO_XORWOW, float> s{{}};
        static_assert(s.get_threads(target_arch::unknown) == 256);
        int main() {{ for (int a = 0; a < 4; a++)
            printf("%ux%u ", s.get_threads(target_arch(a)), s.get_blocks(target_arch(a))); }}"""
    compiler = ["c++", "-std=c++17", "-Wall", "-Werror", "-I.", "-xc++", "-"]
    subprocess.run(compiler, input=source, text=True, cwd=folder.parent, check=True)
    printed = subprocess.check_output([folder.parent / "a.out"], text=True).split()
    return dict(zip(["gfx906", "gfx908", "gfx90a", "gfx1030"], printed, strict=True))


@pytest.fixture
def old(tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/xorwow_config.hpp").write_text(OLD_HEADER)
    return tmp_path / "config"


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_choice_or_error_in_either_order(gridtune, name):
    sample = EXPECTED[name]
    for files in (sample["files"], sample["files"][::-1]):
        arguments = ["select", "--format", "rocrand", "--json", *files, *sample.get("args", [])]
        done = gridtune(*arguments, cwd=INPUTS, status=2 if "error" in sample else 0)
        if "error" in sample:
            assert sample["error"] in done.stderr
            assert sample["cause"] in done.stderr
        else:
            assert json.loads(done.stdout) == sample["expect"]
            assert sample.get("notice", "") in done.stderr


def test_lfsr113_takes_only_a_power_of_two(gridtune, tmp_path):
    run = rocrand_run(tmp_path / "r.json", GAIN | {(256, 440): 900}, generator="lfsr113")
    assert selected(gridtune, run)["lfsr113"]["gfx908"] == {"block_size": 128, "grid_size": 1024}


def test_a_throughput_of_nan_or_infinity_is_unmeasured(gridtune, tmp_path):
    odd = {(64, 1): float("nan"), (64, 2): float("inf"), (64, 3): -float("inf"), (0, 0): 999}
    run = rocrand_run(tmp_path / "r.json", GAIN | odd)
    assert selected(gridtune, run)["xorwow"]["gfx908"]["block_size"] == 128


def test_the_two_forms_pool_into_one_case(gridtune, tmp_path):
    rocrand_run(tmp_path / "a.json", {(256, 512): 100}, arch="9.0", bytes="1048576")
    meta = {"engine": "xorwow", "distribution": "normal", "type": "f32"}
    row = {"bytes_per_second": 9e10, "meta": meta | {"cfg": {"threads": 64, "blocks": 64}}}
    context = {"general": {"gpu": {"arch": "9.0"}}, "settings": {"size": 1048576}}
    (tmp_path / "b.json").write_text(json.dumps({"context": context, "specializations": [row]}))
    (device,) = json.loads(gridtune("compare", ".", "--json").stdout)["devices"]
    assert (device["arch"], len(device["kernels"][0]["cases"])) == ("sm_90", 1)


@pytest.mark.parametrize(("arch", "limit"), [("9.0", 3.35232e12), ("gfx942", 0)])
def test_only_cudas_memory_clock_gives_a_memory_limit(gridtune, tmp_path, arch, limit):
    memory = {"hdp_memory_clock_rate": "2619000", "hdp_memory_bus_width": "5120"}
    rocrand_run(tmp_path / "a.json", GAIN, arch=arch, **memory)
    (device,) = json.loads(gridtune("compare", ".", "--json").stdout)["devices"]
    assert device["peak_bytes_per_second"] == limit


def test_arch_never_relabels_a_file_that_names_its_own(gridtune, tmp_path):
    rocrand_run(tmp_path / "run_gfx906.json", {(256, 512): 100, (64, 64): 900}, arch="")
    rocrand_run(tmp_path / "run.json", GAIN, arch="")
    chosen = selected(gridtune, ".", "--arch", "gfx90a")
    assert chosen == {"xorwow": {"gfx90a": {"block_size": 128, "grid_size": 1024}}}


def test_each_format_refuses_the_other_kind_of_timing(gridtune, tmp_path):
    (ours,) = save(tmp_path, record())
    theirs = rocrand_run(tmp_path / "r.json", GAIN)
    for command in ("select", "render"):
        refusal = gridtune(command, ours, "--format", "rocrand", status=2).stderr
        assert "say nothing about rocRAND's" in refusal
    assert "say nothing about ours" in gridtune("render", theirs, "--format", "c", status=2).stderr
    assert "one kind at a time" in gridtune("select", ours, theirs, status=2).stderr


def test_a_generator_without_a_default_is_named(gridtune, tmp_path):
    run = rocrand_run(tmp_path / "r.json", GAIN, generator="sobol32")
    assert "sobol32 has no entry" in gridtune("select", run, status=2).stderr


def test_tuning_one_architecture_keeps_the_others(gridtune, root, tmp_path, old):
    run = rocrand_run(tmp_path / "r.json", GAIN)
    assert "is new" not in gridtune("render", run, "--out-dir", old).stderr
    kept = {"gfx906": "256x448", "gfx908": "128x1024", "gfx90a": "256x512", "gfx1030": "64x360"}
    assert compiled_values(root, old) == kept
    assert (old / "xorwow_config.hpp").read_text().count("gfx700") == 1
    gridtune("render", run, "--out-dir", old, "--check")

    other = rocrand_run(tmp_path / "s.json", GAIN, arch="gfx90a")
    assert "enumerator target_arch::gfx90a" in gridtune("select", other, "--out-dir", old).stderr
    assert compiled_values(root, old) == kept | {"gfx90a": "128x1024"}

    gridtune("render", other, "--out-dir", old, "--fresh")
    assert compiled_values(root, old) == dict.fromkeys(kept, "256x512") | {"gfx90a": "128x1024"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OLD_HEADER.replace("448", "8 * 56"), "xorwow_config.hpp:22: expected"),
        (OLD_HEADER * 2, "expected one get_threads"),
        ("constexpr int gfx906 = 448;", "entries for gfx906"),
    ],
)
def test_entries_that_cannot_be_kept_stop_the_render(gridtune, tmp_path, old, text, message):
    (old / "xorwow_config.hpp").write_text(text)
    run = rocrand_run(tmp_path / "r.json", GAIN)
    assert message in gridtune("render", run, "--out-dir", old, status=2).stderr
    assert snapshot(old) == {"xorwow_config.hpp": text.encode()}


def test_a_users_defaults_header_is_not_overwritten_by_ours(gridtune, tmp_path):
    own = ("--default-config-dir", INPUTS / "custom_defaults")
    gridtune("render", "--format", "rocrand", "--defaults-only", *own)
    before = snapshot(tmp_path / "generated")
    assert list(before) == ["config_defaults.hpp"]
    assert b"threads = 128;" in before["config_defaults.hpp"]
    run = INPUTS / "custom_defaults/run.json"
    assert "--default-config-dir" in gridtune("render", run, status=2).stderr
    assert snapshot(tmp_path / "generated") == before
    gridtune("render", run.parent, *own)


def test_templates_get_the_variables_and_settings_that_rocrands_expect(gridtune, tmp_path):
    loop = "  {% for key, c in configs.items() %}\n{{ key }}={{ c['grid_size'] }}\n{% endfor %}"
    (tmp_path / "config_template").write_text(
        "{{ year }} {{ generator_type }} {{ generator }}{{ unknown }}\n" + loop + "end\n"
    )
    (tmp_path / "config_defaults_template").write_text(loop + "\n")
    (tmp_path / "config_defaults.json").write_text(
        "{Sobol32: {block_size: 256, grid_size: 512}, a: {'block_size': 1, grid_size: 2,},}"
    )
    for arch in ("gfx908", "gfx1030"):
        rocrand_run(tmp_path / f"{arch}.json", GAIN, arch, "Sobol32", date="2019-05-05T00:00:00")
    gridtune("render", ".", "--templates", ".", "--default-config-dir", ".")
    assert snapshot(tmp_path / "generated") == {
        "Sobol32_config.hpp": b"2019 quasi Sobol32\ngfx1030=1024\ngfx908=1024\nend",
        "config_defaults.hpp": b"  \nROCRAND_RNG_QUASI_SOBOL32=512\n\nROCRAND_RNG_PSEUDO_A=2\n",
    }


def test_splice_replaces_and_joins_entries_and_keeps_the_rest(gridtune, root, tmp_path, old):
    runs = [rocrand_run(tmp_path / f"{arch}.json", GAIN, arch) for arch in ("gfx908", "gfx90a")]
    gridtune("render", *runs, "--out-dir", "new")
    diff = gridtune("splice", "--base", old, "--new", "new", "--dry-run").stdout
    assert "+            case target_arch::gfx90a: return 1024;" in diff
    gridtune("splice", "--base", old, "--new", "new", "--out", "merged")
    assert snapshot(old) == {"xorwow_config.hpp": OLD_HEADER.encode()}
    assert compiled_values(root, tmp_path / "merged") == {
        "gfx906": "256x448",
        "gfx908": "128x1024",
        "gfx90a": "128x1024",
        "gfx1030": "64x360",
    }
    header = old / "xorwow_config.hpp"
    gridtune("splice", "--base", header, "--new", "new/xorwow_config.hpp")
    assert header.read_text() == (tmp_path / "merged/xorwow_config.hpp").read_text()
    assert "2021 Somebody" in header.read_text()
    assert "/* a note */" in header.read_text()


def test_splice_refuses_another_generators_header(gridtune, tmp_path, old):
    (tmp_path / "other.hpp").write_text(OLD_HEADER.replace("XORWOW", "MTGP32"))
    done = gridtune("splice", "--base", old / "xorwow_config.hpp", "--new", "other.hpp", status=2)
    assert "another generator" in done.stderr


def test_splice_keeps_windows_line_endings(gridtune, tmp_path, old):
    (tmp_path / "base.hpp").write_text(OLD_HEADER.replace("448", "1"), newline="\r\n")
    gridtune("splice", "--base", "base.hpp", "--new", old / "xorwow_config.hpp")
    assert (tmp_path / "base.hpp").read_bytes() == OLD_HEADER.replace("\n", "\r\n").encode()


ENTRY = {(256, 512): 100, (64, 360): 110}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_number_that_changed_is_edited(gridtune, tmp_path, old, encoding, newline):
    header = old / "xorwow_config.hpp"
    header.write_text(OLD_HEADER, encoding, newline=newline)
    defaults = "// Theirs\nstruct generator_config_defaults<ROCRAND_RNG_PSEUDO_XORWOW, T>"
    (old / "config_defaults.hpp").write_text(defaults + "{ int threads = 256, blocks = 512; };")
    before = snapshot(old)
    run = rocrand_run(tmp_path / "r.json", ENTRY | {(64, 720): 120}, "gfx1030")
    gridtune("render", run, "--out-dir", old, "--check", status=1)
    gridtune("render", run, "--out-dir", old)
    assert snapshot(old) == before | {header.name: before[header.name].replace(b"360", b"720")}
    gridtune("render", run, "--out-dir", old, "--check")


def test_new_defaults_are_edited_into_their_header(gridtune, tmp_path):
    def render(defaults):
        (tmp_path / "config_defaults.json").write_text(json.dumps(defaults))
        gridtune("render", "--format", "rocrand", "--defaults-only", "--in-dir", ".")
        return header.read_text()

    header = tmp_path / "generated/config_defaults.hpp"
    first = {"a": {"block_size": 64, "grid_size": 77}}
    both = {"a": {"block_size": 64, "grid_size": 88}, "b": {"block_size": 32, "grid_size": 99}}
    expected = "// A notice\n" + render(both)
    header.unlink()
    header.write_text("// A notice\n" + render(first))
    assert render(both) == expected


@pytest.mark.parametrize(("rival", "kept"), [(112.2, True), (112.3, False)])
def test_the_headers_entry_stays_unless_a_gain_exceeds_2_percent(
    gridtune, tmp_path, old, rival, kept
):
    run = rocrand_run(tmp_path / "r.json", ENTRY | {(64, 720): rival}, "gfx1030")
    chosen = selected(gridtune, run, "--out-dir", old)["xorwow"]["gfx1030"]
    assert chosen["grid_size"] == (360 if kept else 720)
    assert ((old / "xorwow_config.hpp").read_text() == OLD_HEADER) == kept


def test_an_entry_that_was_not_measured_is_replaced_with_a_warning(gridtune, tmp_path, old):
    run = rocrand_run(tmp_path / "r.json", GAIN, "gfx1030")
    said = gridtune("render", run, "--out-dir", old).stderr
    assert "block_size=64 grid_size=360, failed or was not measured" in said


def test_an_empty_folder_brings_no_advice_on_enumerators(gridtune, tmp_path):
    assert "enumerator" not in gridtune("render", rocrand_run(tmp_path / "r.json", GAIN)).stderr


def test_a_file_of_the_users_with_no_entries_is_not_replaced(gridtune, tmp_path, old):
    (old / "config_defaults.hpp").write_text("// mine")
    gridtune("render", rocrand_run(tmp_path / "r.json", GAIN), "--out-dir", old, status=2)
    assert (old / "config_defaults.hpp").read_text() == "// mine"


@pytest.mark.parametrize("key", ["hdp_name", "hdp_multi_processor_count"])
def test_the_choice_suits_every_model_of_an_architecture(gridtune, tmp_path, key):
    big = {(256, 512): 300, (64, 64): 600, (128, 128): 345, (32, 32): 900}
    small = {(256, 512): 100, (64, 64): 70, (128, 128): 110}
    rocrand_run(tmp_path / "big.json", big, **{key: "304"})
    rocrand_run(tmp_path / "small.json", small, **{key: "38"})
    assert selected(gridtune, ".")["xorwow"]["gfx908"] == {"block_size": 128, "grid_size": 128}
    devices = json.loads(gridtune("compare", ".", "--json").stdout)["devices"]
    assert sorted(round(each["speedup"]["estimate"], 2) for each in devices) == [1.1, 1.15]


def test_a_kernel_tuner_cache_is_read_like_the_other_forms(gridtune, tmp_path):
    times = {(512, 256): 1.0, (1024, 128): 0.8, (440, 256): 0.1, (64, 64): "RuntimeFailedConfig"}
    head = {"algo_name": "lfsr113", "arch_name": "gfx950:xnack-"}
    text = json.dumps(cache(times, ("grid_size", "block_size_x"), **head))
    (tmp_path / "c.json").write_text(text[:-2] + ",")
    expected = {"lfsr113": {"gfx950": {"block_size": 128, "grid_size": 1024}}}
    assert selected(gridtune, "c.json") == expected
    assert "1.250" in gridtune("compare", "c.json").stdout
    assert "need no import" in gridtune("import", "c.json", status=2).stderr
