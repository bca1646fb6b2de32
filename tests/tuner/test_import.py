"""Other tuners' timings: importing, exporting and replaying them."""

import gzip
import itertools
import json
import subprocess

import pytest
from invented import cache, manifest_record, save

TIMES = {(32, 1): 2.0, (32, 2): 1.01, (64, 1): 1.0, (64, 2): "CompilationFailedConfig"}
BEST = {"block": 64, "tile": 1}


@pytest.fixture
def bring(gridtune, tmp_path):
    def run(document, *arguments, arch="sm_80", status=0):
        data = document if isinstance(document, bytes) else json.dumps(document).encode()
        (tmp_path / "in.json").write_bytes(data)
        return gridtune("import", "in.json", "--arch", arch, *arguments, status=status).stderr

    return run


def stored(tmp_path):
    [path] = tmp_path.glob("bench/results/*/*.json")
    return json.loads(path.read_text())


def timings(tmp_path):
    return {tuple(row[0]): tuple(row[1:3]) for row in stored(tmp_path)["cases"][0]["rows"]}


def choices(gridtune, *arguments):
    return json.loads(gridtune("select", "--json", *arguments).stdout)["choices"]


def t4(times, unit="miliseconds"):
    results = [
        {
            "configuration": {"block": block, "tile": tile},
            "times": {},
            "invalidity": time if isinstance(time, str) else "correct",
            "correctness": 1,
            "measurements": [{"name": "time", "value": time, "unit": ""}],
        }
        for (block, tile), time in times
    ]
    return {"metadata": {"timeunit": unit}, "results": results}


@pytest.mark.parametrize(
    "encode",
    [
        str.encode,
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    ],
)
def test_a_cache_becomes_results(bring, tmp_path, encode):
    bring(encode(json.dumps(cache(TIMES), indent=1)))
    record = stored(tmp_path)
    assert (record["kernel"], record["date"]) == ("blur", "2030-01-02T01:04:05Z")
    assert (record["device"]["model"], record["cases"][0]["size"]) == ("Card A", 2048)
    assert timings(tmp_path) == {
        (32, 1): ("ok", 2000),
        (32, 2): ("ok", 1010),
        (64, 1): ("ok", 1000),
        (64, 2): ("compile_error", 0),
    }


@pytest.mark.parametrize("document", [cache(TIMES), t4([(k, 1) for k in TIMES])])
def test_a_file_cut_anywhere_gives_its_whole_entries(bring, tmp_path, document):
    text = json.dumps(document)
    entries = document["results"] if "results" in document else document["cache"].values()
    ends = [text.index(json.dumps(entry)) + len(json.dumps(entry)) for entry in entries]
    for cut in [*range(ends[0], len(text), 11), *ends, len(text) - 1]:
        assert "ends early" in bring(text[:cut].encode(), "--replace")
        assert len(timings(tmp_path)) == sum(end <= cut for end in ends)
    assert "in.json" in bring(text[: ends[0] - 1].encode(), status=2)


def test_a_gzip_that_is_cut_off_is_read_and_a_damaged_one_is_not(bring, tmp_path):
    packed = gzip.compress(json.dumps(cache({(i, 1): 1 + i / 7 for i in range(200)})).encode())
    assert "in.json" in bring(packed[:-8] + bytes(8), status=2)
    bring(packed[: len(packed) * 3 // 4])
    assert 50 < len(timings(tmp_path)) < 200


def test_t4_has_its_own_units_failures_and_repeats(bring, tmp_path):
    document = t4([((1, 1), 5), ((2, 1), "timeout"), ((3, 1), 1), ((1, 1), 5), ((4, 1), 1)], "us")
    document["results"][2]["correctness"] = 0
    document["results"][4] |= {"measurements": [], "times": {"runtimes": [7, 9, 8]}}
    bring(document)
    assert list(timings(tmp_path).values()) == [("ok", 5), ("timeout", 0), ("wrong", 0), ("ok", 8)]


def test_every_command_says_that_outputs_were_not_checked(bring, gridtune, tmp_path):
    bring(cache(TIMES))
    for command in ("select", "render", "compare", "report"):
        assert "did not check their outputs" in gridtune(command).stderr
    assert "outputs not checked" in gridtune("compare", "--markdown").stdout
    assert "outputs not checked" in (tmp_path / "report.html").read_text()
    assert "did not check: sm_80 Card A" in (tmp_path / "generated/blur_config.h").read_text()


def test_with_no_default_each_device_gets_its_best_however_narrowly(bring, gridtune):
    assert "each device's best" in bring(cache(TIMES))
    bring(cache(TIMES | {(32, 2): 0.995}), arch="gfx90a")
    found = {each["arch"]: each["config"] for each in choices(gridtune)}
    assert found == {"sm_80": BEST, "gfx90a": {"block": 32, "tile": 2}}


def test_a_default_holds_unless_it_is_beaten(bring, gridtune):
    bring(cache(TIMES), "--default", "block=32,tile=2")
    assert choices(gridtune)[0]["reason"] == "default_holds"
    bring(cache(TIMES), "--default", "block=32,tile=1")
    assert (choices(gridtune)[0]["config"], choices(gridtune)[0]["speedup"]) == (BEST, 2)
    assert "tile has no default" in bring(cache(TIMES), "--default", "block=32", status=2)
    assert "no parameter 'x'" in bring(cache(TIMES), "--default", "x=1", status=2)


def test_a_manifest_gives_the_name_the_case_and_the_default(bring, gridtune, tmp_path):
    (tmp_path / "k.c").write_text("void k(int *out) { *out = 1; }")
    manifest = {"version": 1, "name": "k", "source": "k.c", "entry": "k"} | {
        "sizes": {"big": {"n": 2048}},
        "parameters": {
            "tile": {"values": [1, 2], "default": 1},
            "block": {"values": [32, 64], "default": 32},
        },
        "arguments": [{"name": "out", "type": "i32", "count": 1, "access": "write"}],
    }
    (tmp_path / "m.json").write_text(json.dumps(manifest))
    bring(cache(TIMES), "--manifest", "m.json")
    for arguments in ([], ["--manifest", "m.json", "--strict"]):
        [choice] = choices(gridtune, *arguments)
        assert (choice["kernel"], choice["size_class"]) == ("k", "big")
        assert (choice["config"], choice["speedup"]) == (BEST, 2)


def test_keys_for_types_become_variants_of_one_kernel(bring, gridtune):
    bring(cache(TIMES, algo_name="sort", value_type="int", key_type="rocprim::half"))
    bring(cache({(8, 8): 1.0}, algo_name="sort", key_type="float", value_type="int"))
    assert [(c["kernel"], c["variant"], c["config"]) for c in choices(gridtune)] == [
        ("sort", "float_int", {"block": 8, "tile": 8}),
        ("sort", "rocprim_half_int", BEST),
    ]


def test_values_that_are_no_integers_are_kept(bring, gridtune, tmp_path):
    names = ("way", "scale", "fast")
    bring(cache({("a", 0.5, True): 1.0, ("b::c", 2, False): 2.0}, names))
    bring(cache({("z", 0.5, False): 3.0}, names))
    results = json.loads(gridtune("export").stdout)["results"]
    assert sorted(tuple(each["configuration"].values()) for each in results) == [
        ("a", 0.5, 1),
        ("b::c", 2, 0),
        ("z", 0.5, 0),
    ]
    gridtune("render")
    source = """#include "generated/blur_config.h"
        int main(void) { return 10 * BLUR_SCALE(BLUR_ARCH_SM_80, 0, 0) != 5; }"""
    subprocess.run(["cc", "-xc", "-"], input=source, text=True, cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "a.out"], check=True)


def test_an_imported_model_matches_any_number_of_units(bring, gridtune, tmp_path):
    bring(cache({(32, 1): 1.0, (64, 1): 1.1}))
    bring(cache({(32, 1): 2.0, (64, 1): 1.0}), "--model", 'Card "B" */')
    gridtune("render")
    source = r"""#include "generated/blur_config.h"
        #define ON(model) gridtune_blur_value(BLOCK, 0, \
            gridtune_blur_choose(gridtune_blur_device_named("sm_80", model, 108), 0, 5))
        int main(void) { printf("%d %d", ON("Card A"), ON("Card C")); }"""
    subprocess.run(["cc", "-xc", "-"], input=source, text=True, cwd=tmp_path, check=True)
    assert subprocess.check_output([tmp_path / "a.out"]) == b"32 64"


def test_a_sweep_of_the_same_device_comes_before_an_import(bring, gridtune, tmp_path):
    save(tmp_path / "bench/results", manifest_record(arch="sm_80", model="Card A"))
    bring(cache({(1, "direct"): 1.0}, ("items", "load"), key_type="float"), "--name", "stencil")
    assert "0cu/stencil.json is left out" in gridtune("select").stderr
    assert choices(gridtune)[0]["config"] == {"items": 4, "load": "striped"}


def test_nothing_is_replaced_unasked(bring, tmp_path):
    bring(cache(TIMES))
    before = stored(tmp_path)
    assert "--replace" in bring(cache(TIMES | {(32, 1): 3.0}), status=2)
    assert "--size-class" in bring(cache(TIMES, problem_size=7), status=2)
    assert "other parameters" in bring(cache({(1,): 1.0}, ("other",)), status=2)
    assert stored(tmp_path) == before
    bring(cache({(32, 1): 2.0, (128, 1): 4.0}))
    assert len(timings(tmp_path)) == 5


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"a": 1}, "not a Kernel Tuner cache"),
        (cache({(1, 1): "RuntimeFailedConfig", (2, 1): 1e20}), "none of its 2 entries has a time"),
        (cache(TIMES) | {"tune_params": {"absent": [1]}}, '"absent" is missing'),
        (cache({(1,): 1.0}, ("a b",)), "must be a C identifier"),
        (cache({(f"w{i}",): 1.0 for i in range(300)}, ("way",)), "the limit is 256"),
        (cache(TIMES, kernel_name="xorwow"), "--name"),
        (t4([((1, 1), 1)], "fortnights"), "not a unit of time"),
        (t4([((1, 1), "odd")]), 'T4 has no "odd"'),
    ],
)
def test_a_bad_file_is_named_and_nothing_is_written(bring, tmp_path, document, message):
    said = bring(document, status=2)
    assert "in.json" in said
    assert message in said
    assert not list(tmp_path.glob("bench/results/*"))


def test_an_export_has_what_t4_requires_and_imports_again(bring, gridtune, tmp_path):
    bring(cache(TIMES))
    exported = json.loads(gridtune("export").stdout)
    assert exported["schema_version"] == "1.0.0"
    assert [(r["invalidity"], r["correctness"], r["times"]) for r in exported["results"]] == [
        *[("correct", 1, {"runtimes": []})] * 3,
        ("compile", 0, {"runtimes": []}),
    ]
    before = stored(tmp_path)
    bring(exported, "--replace")
    assert stored(tmp_path) == before | {"imported": "T4"}


def test_several_cases_export_to_a_folder_and_replace_nothing(bring, gridtune, tmp_path):
    bring(cache(TIMES))
    bring(cache(TIMES), "--variant", "wide")
    assert "--out-dir" in gridtune("export", status=2).stderr
    gridtune("export", "--out-dir", "t4")
    first, second = sorted(tmp_path.glob("t4/*/*_T4.json"))
    first.unlink()
    second.write_text("mine")
    gridtune("export", "--out-dir", "t4", status=2)
    assert (first.exists(), second.read_text()) == (False, "mine")


@pytest.fixture
def replay(build, tmp_path):
    def run(*arguments):
        command = [build / "bench/search/gridtune_replay", *map(str, arguments)]
        return float(subprocess.check_output(command, cwd=tmp_path).splitlines()[-1])

    return run


def test_the_search_finds_the_recorded_optima_with_a_tenth(replay, root):
    assert replay("--trials", 50, *root.glob("bench/search/recorded/*.json")) < 0.02


def test_a_replay_starts_from_others_winners_and_never_from_the_answer(replay, bring, tmp_path):
    points = itertools.product(range(1, 11), repeat=2)
    times = {point: 1.0 if point == (7, 3) else 1.5 for point in points}
    (tmp_path / "own.json").write_text(json.dumps(cache(times)))
    swapped = {point[::-1]: time for point, time in times.items()}
    (tmp_path / "other.json").write_text(json.dumps(cache(swapped, ("tile", "block"))))
    bring(cache(times))
    for path in ("own.json", *tmp_path.glob("bench/results/*/*.json")):
        assert replay("--trials", 1, path) == 0.5
        assert replay("--trials", 1, "--seeds", 1, "--others", "other.json", path) == 0
