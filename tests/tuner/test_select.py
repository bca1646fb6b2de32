import json
import os

import jsonschema
import pytest
from invented import DEFAULT, FAST, OTHER, case, manifest_record, record, row, save


def choices(gridtune, *arguments):
    return json.loads(gridtune("select", "--json", *arguments).stdout)["choices"]


def test_a_choice_comes_with_its_speedup_and_reason(gridtune, tmp_path):
    save(tmp_path / "bench/results", record())
    (choice,) = choices(gridtune)
    assert choice["config"] == {"block_size": 128, "grid_size": 8, "per_cu": 1, "substreams": 2}
    assert (choice["speedup"], choice["reason"]) == (2, "faster")
    line = gridtune("select").stdout.splitlines()[1]
    assert "128 x 8/CU, 2 substreams  2.000" in line
    assert "confirmed gain" in line


def test_results_may_be_named_as_a_sweep_names_them(gridtune, tmp_path):
    save(tmp_path / "mine", record())
    assert len(choices(gridtune, "--results", "mine")) == 1


def test_a_manifest_without_its_option_gets_advice(gridtune):
    assert "--manifest FILE" in gridtune("tune", "gridtune.json", status=2).stderr


@pytest.mark.parametrize("median_us", [0, -5, None, 1e-300])
def test_a_time_that_cannot_be_true_never_wins(gridtune, tmp_path, median_us):
    save(tmp_path, record([case([row(DEFAULT, 200), row(FAST, median_us), row(OTHER, 150)])]))
    assert choices(gridtune, ".")[0]["config"]["block_size"] == 512


def test_the_order_and_repetition_of_files_do_not_matter(gridtune, tmp_path):
    second = [row(DEFAULT, 200), row(FAST, 190), row(OTHER, 100)]
    a, b = save(tmp_path, record(), record([case(second)], model="Model B"))
    assert choices(gridtune, a, b) == choices(gridtune, b, tmp_path, a)
    assert choices(gridtune, a, b)[0]["config"]["block_size"] == 512


def test_words_match_by_name_across_models(gridtune, tmp_path):
    save(tmp_path, manifest_record(), manifest_record(("striped", "direct"), model="Model B"))
    (choice,) = choices(gridtune, ".")
    assert choice["config"] == {"items": 4, "load": "striped"}
    assert choice["default"] == {"items": 1, "load": "direct"}


def test_rows_that_vary_a_parameter_that_is_gone_are_dropped_with_a_warning(gridtune, tmp_path):
    older = manifest_record(model="Old", date="2029-01-01T00:00:00Z", source_hash="older")
    older["parameters"][0]["name"] = "tile"
    save(tmp_path, manifest_record(), older)
    assert "Old/stencil.json: dropped 2 rows, such as tile=4" in gridtune("select", ".").stderr
    assert choices(gridtune, ".")[0]["config"] == {"items": 4, "load": "striped"}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (case(variant="uniform_u31"), "no such variant or size"),
        (case(variant="uniform_u8", size=2 << 20), "outside the range that a row would be for"),
        (case([row(DEFAULT, 9), row((0, 1, 0, 0), 1)], "uniform_u8"), "must be a multiple of 64"),
    ],
)
def test_what_the_library_cannot_use_is_dropped_with_a_warning(gridtune, tmp_path, bad, cause):
    save(tmp_path, record([case(), bad]))
    assert cause in gridtune("select", ".").stderr
    assert [each["variant"] for each in choices(gridtune, ".") if each["tuned"]] == ["uniform_u32"]


def test_each_model_gets_its_own_rows_and_the_architecture_the_compromise(gridtune, tmp_path):
    middle = (256, 8, 1, 2)
    whole = record([case([row(DEFAULT, 200), row(FAST, 100), row(OTHER, 190), row(middle, 110)])])
    part = record([case([row(DEFAULT, 200), row(FAST, 210), row(OTHER, 100), row(middle, 110)])])
    part["device"]["compute_units"] = 38
    save(tmp_path / "whole", whole)
    save(tmp_path / "part", part)
    table = json.loads(gridtune("select", "--json", ".").stdout)["table"]
    found = {each["compute_units"]: each["config"]["block_size"] for each in table}
    assert found == {None: 256, 10: 128, 38: 512}
    compared = json.loads(gridtune("compare", "--json", ".").stdout)["devices"]
    assert [device["speedup"]["estimate"] for device in compared] == [2, 2]
    gridtune("render", ".")
    header = (tmp_path / "generated/xorwow_config.h").read_text()
    assert [line.split(" 0, ")[-1] for line in header.splitlines() if "gfx9999" in line] == [
        "NULL, 0},",
        '"Model A", 10},',
        '"Model A", 38},',
    ]


def test_a_default_that_was_never_measured_is_kept_with_a_warning(gridtune, tmp_path):
    save(tmp_path / "r", record())
    (tmp_path / "defaults.json").write_text('{"xorwow": {"block_size": 64, "grid_size": 7}}')
    assert choices(gridtune, "r")[0]["config"]["grid_size"] == 7
    assert "not measured; sweep again" in gridtune("select", "r").stderr


def test_arch_filters_and_lists_what_exists(gridtune, tmp_path):
    save(tmp_path, record(), record(arch="gfx1"))
    assert [c["arch"] for c in choices(gridtune, ".", "--arch", "gfx1:xnack-")] == ["gfx1"]
    assert "gfx1, gfx9999" in gridtune("select", ".", "--arch", "sm_1", status=2).stderr


def test_no_results_is_an_error(gridtune):
    assert "bench/results: there are no results" in gridtune("select", status=2).stderr
    assert "nowhere: cannot read it" in gridtune("select", "nowhere", status=2).stderr


def test_devices_says_whether_the_host_is_tuned(gridtune, tmp_path):
    def host():
        return json.loads(gridtune("devices", "--json").stdout)["devices"][-1]

    # The library that this checkout built may have been tuned for the host.
    assert (host()["device"], host()["kernels"]) == ("host", 0)
    assert host()["tuned"] == (host()["generators_compiled_in"] > 0)
    save(tmp_path / "bench/results", record(arch=host()["arch"]))
    assert (host()["tuned"], host()["kernels"], host()["kernels_on_this_model"]) == (True, 1, 0)


@pytest.mark.parametrize("name", ["devices", "select", "render", "compare", "report", "splice"])
def test_each_command_has_help_and_refuses_unknown_options(gridtune, name):
    assert f"Usage: gridtune {name}" in gridtune(name, "--help").stdout
    assert gridtune(name, "--nonsense", status=2).stdout == ""


def test_written_and_committed_results_conform_to_the_schema(root, build, tmp_path):
    schema = json.loads((root / "schemas/results.schema.json").read_text())
    validator = jsonschema.Draft202012Validator(schema)
    written = tmp_path / "written.json"
    assert os.spawnl(os.P_WAIT, build / "tests/tuner/test_record", "test_record", written) == 0
    one_per_device = [min(folder.glob("*.json")) for folder in root.glob("bench/results/*/")]
    for path in [written, *one_per_device]:
        validator.validate(json.loads(path.read_text()))
    assert not validator.is_valid(record([case([row(FAST, 1, "fine")])]))
