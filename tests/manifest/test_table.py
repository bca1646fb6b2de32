"""What reaches a header: today's description rules, and nothing of the user's is lost."""

import json

import pytest

GPU = ("sm_90", "A", 132)
WAY = "SCALE_WAY(SCALE_ARCH_SM_90, 0, 0)"


@pytest.fixture
def tuned(project):
    """On sm_90 the ways 0, 1 and 2 take 30, 20 and 10, and 3 is wrong."""
    project.then("", "", "", "")
    project.sweep()
    project.invent({GPU: [{(0,): 30, (1,): 20, (2,): 10, (3,): 0}]})
    assert project.chosen(WAY) == 2
    return project


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"parameters": {"way": {"values": [0, 1], "default": 0}}}, "no longer listed"),
        ({"constraints": ["way != 2"]}, "break a constraint"),
        ({"constraints": ["way < 2 || compute_units < 100"]}, "break a constraint"),
    ],
)
def test_a_removed_or_forbidden_value_gives_way_to_the_next_best(tuned, edit, cause):
    tuned.manifest |= edit
    assert cause in tuned.run("select", "r").stderr
    assert tuned.chosen(WAY) == 1


def test_a_value_from_the_command_line_counts_until_the_manifest_changes(project):
    project.sweep("--values", "way=0,7")
    project.invent({GPU: [{(0,): 30, (7,): 10}]})
    assert project.chosen(WAY) == 7
    project.manifest["parameters"]["way"]["values"] = [0]
    assert project.chosen(WAY) == 0


def test_a_retune_does_not_bring_a_removed_incumbent_back(project):
    project.then("", "", "")
    project.sweep()
    device = project.record()["device"]
    host = (device["arch"], device["model"], device["compute_units"])
    project.invent({host: [{(0,): 30, (2,): 10}]})
    project.manifest["parameters"]["way"]["values"] = [0, 1]
    project.sweep()
    assert [row[0] for row in project.record()["cases"][0]["rows"]] == [[0], [1]]


def test_a_new_parameter_takes_its_default_in_old_rows(tuned):
    new = {"more": {"values": ["no", "yes"], "default": "yes"}}
    tuned.manifest["parameters"] = new | tuned.manifest["parameters"]
    assert tuned.chosen(WAY) == 2
    assert tuned.chosen("SCALE_MORE(SCALE_ARCH_SM_90, 0, 0) == SCALE_MORE_YES")


def test_a_new_default_that_was_wrong_serves_no_size_on_that_device(tuned):
    tuned.manifest["parameters"]["way"]["default"] = 3
    tuned.manifest["sizes"]["new"] = {"n": 10000}
    assert tuned.chosen(WAY) == 2
    assert tuned.chosen("SCALE_WAY(SCALE_ARCH_SM_90, 0, SCALE_SIZE_NEW)") == 2
    assert tuned.chosen("SCALE_WAY(SCALE_ARCH_OTHER, 0, 0)") == 3


def test_what_was_wrong_at_one_size_wins_at_none(project):
    project.manifest["sizes"]["large"] = {"n": 1000}
    project.sweep()
    project.invent({GPU: [{(0,): 30, (1,): 10}, {(0,): 30, (1,): 0}]})
    assert project.chosen(WAY) == 0


def test_no_header_is_written_where_nothing_works(tuned):
    before = tuned.header.read_text()
    tuned.invent({GPU: [{(0,): 0, (1,): 0}]})
    assert "no header is written" in tuned.run("render", "r", status=1).stderr
    assert tuned.header.read_text() == before


@pytest.mark.parametrize("edited_since", [False, True])
def test_results_of_an_older_source_do_not_veto_newer_ones(project, edited_since):
    project.sweep()
    project.invent({GPU: [{(0,): 30, (1,): 10}], ("sm_90", "Old", 60): [{(0,): 30, (1,): 0}]})
    path = project.results / "sm_90-1/scale.json"
    old = json.loads(path.read_text()) | {"date": "2001-01-01T00:00:00Z"}
    old["sources"]["scale.c"] = "older"
    path.write_text(json.dumps(old))
    if edited_since:
        project.write("my headers/step.h", "#define STEP 2\n")
    assert project.chosen(WAY) == 1
    assert project.chosen('gridtune_scale_choose(ON("sm_90", "Old", 60), 0, 100)') == 0


def test_the_lookup_goes_by_model_and_by_the_nearest_size(project):
    project.then("", "", "")
    project.manifest["sizes"] = {"large": {"n": 10000}, "small": {"n": 100}}
    project.sweep()
    assert [case["range"] for case in project.record()["cases"]] == [[1000, None], [0, 1000]]
    small = {(0,): 10, (1,): 20, (2,): 20}
    project.invent(
        {
            ("gfx942", 'M "*/', 304): [{(0,): 30, (1,): 10, (2,): 12}, small],
            ("gfx942", 'M "*/', 38): [{(0,): 30, (1,): 40, (2,): 12}, small],
        }
    )

    def way(device, n):
        number = f"gridtune_scale_choose(ON({device}), 0, {n})"
        return project.chosen(f"gridtune_scale_value(WAY, 0, {number})")

    whole = r'"gfx942:xnack-", "M \"*/", 304'
    assert [way(whole, 999), way(whole, 1000), way(whole, 1 << 40)] == [0, 1, 1]
    assert way(r'"gfx942", "M \"*/", 38', 1000) == way('"gfx942", "N", 304', 1000) == 2
    assert way('"gfx90a", "", 1', 1000) == 0
    assert project.chosen(f"gridtune_scale_size_of(ON({whole}), 0, 7) == SCALE_SIZE_SMALL")


def test_a_missing_folder_never_takes_the_tuning_from_a_header(tuned, tmp_path):
    before = tuned.header.read_text()
    for command in (["render"], ["render", "gone", "--if-present"], ["tune", "--device", "host"]):
        assert "folder was not there" in tuned.run(*command, status=2).stderr
        assert tuned.header.read_text() == before
    (tmp_path / "empty").mkdir()
    assert "loses sm_90, with 1 tuned rows" in tuned.run("render", "empty").stderr


def test_a_row_that_goes_is_reported(tuned):
    tuned.invent({GPU: [{(0,): 30, (2,): 40}]})
    assert "loses 1 tuned rows of sm_90" in tuned.run("render", "r").stderr


def test_a_file_that_gridtune_did_not_write_is_left_alone(tuned):
    tuned.header.write_text("#define MINE 1\n")
    assert "gridtune did not write" in tuned.run("render", "r", status=2).stderr
    assert tuned.header.read_text() == "#define MINE 1\n"


def test_a_kernel_does_not_replace_a_generator_of_its_name(project, gridtune, tmp_path):
    narrow = ("--output", "uniform_f32", "--size-class", "small", "--device", "host")
    gridtune("tune", "--kernel", "xorwow", *narrow, "--results", "r")
    before = {path: path.read_bytes() for path in tmp_path.rglob("xorwow*")}
    project.manifest["name"] = "xorwow"
    assert "another kernel called xorwow" in project.sweep(status=2).stderr
    assert "header of another kernel" in project.run("render", "r", status=2).stderr
    assert {path: path.read_bytes() for path in tmp_path.rglob("xorwow*")} == before


def test_two_manifests_of_one_name_do_not_share_results_but_one_may_move(project):
    project.sweep()
    first, project.path = project.path, project.folder / "second.json"
    project.manifest["sizes"]["small"]["n"] = 50
    assert "another kernel called scale" in project.sweep(status=2).stderr
    first.unlink()
    project.sweep()


@pytest.mark.parametrize(("name", "parameter"), [("Scale", "other"), ("scale_pick", "way")])
def test_names_whose_macros_collide_are_refused(tuned, name, parameter):
    tuned.manifest |= {"name": name, "parameters": {parameter: {"values": [1], "default": 1}}}
    assert "would both define" in tuned.run("render", "r", status=2).stderr
    assert not (tuned.header.parent / f"{name}_config.h").exists()
