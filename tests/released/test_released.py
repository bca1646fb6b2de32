"""Files that release 0.1.0 wrote or read, cut down, and the choices that it made from them."""

import json
import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CHOICES = json.loads((HERE / "choices.json").read_text())
# Each model's file has one timing of a configuration that is now forbidden. It was never chosen.
TOO_LARGE_A_TILE = (
    "gt_transform.json: dropped 1 row, such as block_size=1024 items=32, "
    "because they break a constraint"
)


def key(choice):
    return choice["kernel"], choice["variant"], choice["size_class"]


@pytest.mark.parametrize("options", [(), ("--manifest", HERE / "wait.json")])
def test_they_open_whole_and_give_the_same_choices(gridtune, options):
    done = gridtune("select", "--json", HERE / "results", *options)
    dropped = [line.rpartition("/")[2] for line in done.stderr.splitlines() if "dropped" in line]
    assert dropped == ([] if options else [TOO_LARGE_A_TILE] * 2)
    found = {key(choice): choice for choice in json.loads(done.stdout)["choices"]}
    expected = [choice for choice in CHOICES if not options or choice["kernel"] == "wait"]
    assert len(found) == len(expected)
    for choice in expected:
        assert {name: found[key(choice)][name] for name in choice} == choice


def test_the_defaults_render(gridtune, tmp_path):
    gridtune("render", HERE / "results", "--defaults", HERE / "defaults.json")
    header = (tmp_path / "generated/config_defaults.h").read_text()
    assert "{.block_size = 128, .grid_size = 4, .per_cu = true}" in header


def test_they_are_stale_until_a_sweep_replaces_them_in_place(gridtune, tmp_path):
    [path] = shutil.copytree(HERE / "results", tmp_path / "r").glob("*/wait.json")
    host = json.loads(gridtune("devices", "--json").stdout)["devices"][-1]
    record = json.loads(path.read_text())
    record["device"] |= {name: host[name] for name in ("arch", "model", "compute_units")}
    shutil.rmtree(path.parent)
    path = tmp_path / "r" / f"{host['arch']}-host/wait.json"
    path.parent.mkdir()
    path.write_text(json.dumps(record))
    manifest = ("--manifest", HERE / "wait.json")
    gridtune("select", "r", "--strict", *manifest, status=1)
    gridtune("sweep", "--results", "r", "--device", "host", *manifest, env={"GRIDTUNE_CACHE": "c"})
    gridtune("select", "r", "--strict", *manifest)
    assert list(tmp_path.glob("r/*/wait.json")) == [path]
