"""A sweep whose timings cannot be trusted still acts on its checks, and passes no gate."""

import json
import shutil

import pytest

NOISE_COUNTS = {"GRIDTUNE_ACCEPT_NOISE": "0"}
SCATTER = "{ extern int usleep(unsigned); static int calls; usleep(100 << ++calls % 3); }"
WAY = "SCALE_WAY(SCALE_ARCH_{}, 0, {})"


def host_of(project):
    device = project.record()["device"]
    return device["arch"], device["model"], device["compute_units"]


def rewrite(project, edit):
    [path] = project.results.glob("*/scale.json")
    record = json.loads(path.read_text())
    edit(record)
    path.write_text(json.dumps(record))


def make_the_host_seem_slow(project):
    """The probe then finds it unfit, however quiet the machine is."""
    rewrite(project, lambda record: record["device"].update(probe_us=1e-3))


@pytest.fixture
def tuned(project):
    """Way 1 is the host's choice at both sizes."""
    project.manifest["sizes"]["large"] = {"n": 1000}
    project.sweep()
    project.invent({host_of(project): [{(0,): 30, (1,): 10}] * 2})
    project.way = lambda size=0: project.chosen(WAY.format(host_of(project)[0].upper(), size))
    assert project.way() == 1
    return project


def tune(project, *arguments):
    return project.run("tune", "--device", "host", "--results", "r", *arguments, env=NOISE_COUNTS)


@pytest.mark.parametrize("busy", [True, False], ids=["busy", "scattered"])
@pytest.mark.parametrize(
    ("fault", "outcome"),
    [("out[0] = -1;", "wrong"), ("__builtin_trap();", "launch_error"), ("@", "compile_error")],
)
def test_a_choice_that_an_edit_broke_leaves_the_header(tuned, busy, fault, outcome):
    if busy:
        make_the_host_seem_slow(tuned)
    tuned.then(SCATTER, fault)
    tune(tuned)
    assert "? pick(1)" not in tuned.header.read_text()
    assert tuned.outcomes() == ["ok", outcome]
    assert ("banned" in tuned.record()) == (outcome != "compile_error")


def test_a_fault_that_only_a_winners_checks_show_is_found_on_a_busy_device(tuned):
    make_the_host_seem_slow(tuned)
    tuned.then(
        "",
        """static T first[2]; T *seen = &first[n > 100];
        if (!*seen) *seen = in[0];
        if (*seen != in[0]) out[0] = -1;""",
    )
    tune(tuned)
    assert tuned.way() == 0


def test_a_choice_that_is_wrong_leaves_even_the_cases_that_the_budget_did_not_reach(tuned):
    tuned.then("", "out[0] = -1;")
    tuned.sweep("--budget", "1e-6")
    assert [tuned.way(0), tuned.way(1)] == [0, 0]


def test_a_choice_that_still_works_stays_on_a_busy_device(tuned):
    make_the_host_seem_slow(tuned)
    before = tuned.record(), tuned.header.read_text()
    tuned.then("", SCATTER, "out[0] = -1;")
    said = tune(tuned).stderr
    assert "(wrong)" in said
    assert said.count("is stale") == 1
    assert (tuned.record(), tuned.header.read_text()) == before


def test_a_stale_choice_yields_to_what_todays_source_did_on_another_device(project):
    project.then("", "", "")
    project.sweep()
    project.invent({("sm_90", "A", 132): [{(0,): 30, (1,): 20, (2,): 10}]})
    project.then("", "", "out[0] = -1;")
    assert project.chosen(WAY.format("SM_90", 0)) == 2
    assert "--arch" not in project.run("tune", "--device", "host", "--results", "r").stderr
    assert project.chosen(WAY.format("SM_90", 0)) == 1


def make_imported(project):
    def edit(record):
        record["imported"] = "t4"
        record["device"]["compute_units"] = 0

    rewrite(project, edit)


def test_a_sweep_of_one_case_does_not_hide_the_others_of_an_import(tuned):
    make_imported(tuned)
    tuned.sweep("--size-class", "small")
    assert len(tuned.choices()) == 2


def test_disturbed_timings_do_not_displace_an_import(tuned):
    make_imported(tuned)
    tuned.then(SCATTER, SCATTER)
    tuned.sweep(env=NOISE_COUNTS)
    assert tuned.choices() == [1, 1]


@pytest.mark.parametrize(
    ("incumbent", "time_us", "status"), [(None, 10, 1), (None, 40, 1), ([0], 10, 1), ([0], 40, 0)]
)
def test_a_disturbed_case_says_so_and_is_not_passed_as_tuned(project, incumbent, time_us, status):
    def disturb(record):
        [case] = record["cases"]
        case["disturbed"] = True
        case["rows"] = [row[:5] for row in case["rows"]]
        case |= {"incumbent": incumbent} if incumbent else {}

    project.sweep()
    project.invent({("sm_90", "A", 132): [{(0,): 40, (1,): time_us}]})
    rewrite(project, disturb)
    assert "the default, as the timings were disturbed" in project.run("select", "r").stdout
    project.run("render", "r")
    project.run("render", "r", "--check", "--strict", status=status)


def test_a_gate_fails_until_every_disturbed_case_has_been_measured(tuned, gridtune, tmp_path):
    gate = ("compare", "r", "--baseline", "old", "--fail-below", "1e-6")
    make_the_host_seem_slow(tuned)
    shutil.copytree(tuned.results, tmp_path / "old")
    gridtune(*gate)
    tuned.sweep(env=NOISE_COUNTS)
    assert "f32 small was disturbed" in gridtune(*gate, status=1).stderr
    tuned.sweep("--size-class", "small")
    assert "f32 large was disturbed" in gridtune(*gate, status=1).stderr
    tuned.sweep("--size-class", "large")
    gridtune(*gate)
    assert not list(tuned.results.glob("*/.disturbed*"))


def test_devices_counts_in_the_singular(tuned):
    assert "1 kernel (" in tuned.run("devices", "r").stdout
