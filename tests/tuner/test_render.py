import json
import resource
import shutil
import subprocess

import jsonschema
import pytest
from invented import DEFAULT, FAST, case, manifest_record, record, row, save, snapshot

PRINT_TABLE = """
#include "xorwow_config.h"
#include <stdio.h>
int main(void) {
    const gt_selector_row *row = gt_xorwow_generator_config_selector;
    do {
        printf("%s %d %u %u %d %u\\n", row->arch ? row->arch : "-",
               row->output == GT_NORMAL_F32 && row->size_class == GT_SIZE_MEDIUM,
               row->config.block_size, row->config.grid_size, row->config.per_cu,
               row->config.substreams);
    } while (row++->arch);
}
"""


@pytest.fixture
def headers(gridtune, tmp_path):
    save(tmp_path / "bench/results", record())
    gridtune("render")
    return tmp_path / "generated"


def test_the_header_compiles_to_the_choices(gridtune, root, tmp_path):
    widest = case([row(DEFAULT, 9), row((64, 2**31 - 1, 0, 4), 5)], "poisson_u32")
    cases = [widest, case(None, "normal_f32", "medium"), case([row(DEFAULT, 9), row(FAST, 9)])]
    save(tmp_path / "r", record(cases, model='*/ #error "x"\n#error'))
    (tmp_path / "defaults.json").write_text('{"mt19937": {"block_size": 64, "grid_size": 1}}')
    gridtune("render", "r", "--out-dir", "out")
    includes = [f"-I{folder}" for folder in (root / "lib/include", "out")]
    compiler = ["cc", "-Wall", "-Wextra", "-Werror", "-xc", "-", *includes]
    subprocess.run(compiler, input=PRINT_TABLE, text=True, cwd=tmp_path, check=True)
    printed = subprocess.check_output([tmp_path / "a.out"], text=True)
    assert printed.splitlines() == [
        "gfx9999 1 128 8 1 2",
        "gfx9999 0 64 2147483647 0 4",
        "- 0 256 512 0 0",
    ]
    assert "{.block_size = 64, .grid_size = 1}" in (tmp_path / "out/config_defaults.h").read_text()


def test_check_prints_a_diff_and_writes_nothing(gridtune, headers):
    assert gridtune("render", "--check").stdout == ""
    header = headers / "xorwow_config.h"
    header.write_text(header.read_text().replace(" 128,", " 192,"))
    (headers / "mt19937_config.h").unlink()
    before = snapshot(headers)
    diff = gridtune("render", "--check", status=1).stdout
    changed = [line[0] for line in diff.splitlines() if "GT_UNIFORM_U32" in line]
    assert changed == ["-", "+"]
    assert "+++ generated/mt19937_config.h" in diff
    assert snapshot(headers) == before


def test_check_accepts_a_checkout_with_windows_line_endings(gridtune, headers):
    for header in headers.iterdir():
        header.write_bytes(header.read_bytes().replace(b"\n", b"\r\n"))
    gridtune("render", "--check")


def test_only_a_header_whose_choice_changed_is_touched(gridtune, headers, tmp_path):
    def stamps():
        return {
            path.name: (path.stat().st_mtime_ns, path.stat().st_ino) for path in headers.iterdir()
        }

    before = stamps()
    noisy = [case([row(DEFAULT, 203), row(FAST, 99)])]
    save(tmp_path / "bench/results", record(noisy, date="2031-01-01T00:00:00Z", source_hash="new"))
    gridtune("render", env={"LC_ALL": "tr_TR.UTF-8", "TZ": "Asia/Tokyo"})
    assert stamps() == before
    save(tmp_path / "bench/results", record([case([row(DEFAULT, 200), row(FAST, 300)])]))
    gridtune("render")
    assert [name for name, stamp in stamps().items() if stamp != before[name]] == [
        "xorwow_config.h"
    ]


def test_a_full_disk_leaves_every_header_as_it_was(gridtune, headers, tmp_path):
    before = snapshot(headers)
    shutil.rmtree(tmp_path / "bench")
    (tmp_path / "bench/results").mkdir(parents=True)
    (tmp_path / "defaults.json").write_text('{"xorwow": {"block_size": 64, "grid_size": 1}}')
    limit = (200, 200)
    gridtune(
        "render", status=3, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    )
    assert snapshot(headers) == before


def test_one_header_that_cannot_be_written_stops_them_all(gridtune, tmp_path):
    (tmp_path / "bench/results").mkdir(parents=True)
    (tmp_path / "generated/threefry4_64_20_config.h").mkdir(parents=True)
    assert "threefry4_64_20_config.h: cannot" in gridtune("render", status=2).stderr
    assert len(list((tmp_path / "generated").iterdir())) == 1


GOOD = json.dumps(record(), indent=1)
BAD_RESULTS = {
    "the file is empty": "",
    "the file ends early": GOOD[: len(GOOD) // 2],
    ":3:13: version: format version 3 is newer": GOOD.replace('"version": 1', '"version": 3'),
    "not a results file": "[]",
    "nested more than 64": "[" * 100000,
    "saved as UTF-8": GOOD.encode("utf-16").decode("latin-1"),
    'device.arch: "a*/b" is not a name': GOOD.replace("gfx9999", "a*/b"),
    '"a b" is not a name': GOOD.replace("gfx9999", "a\\nb"),
    "no generator xorwew": GOOD.replace("xorwow", "xorwew"),
    "two rows have block_size=128": json.dumps(record([case([row(FAST, 1), row(FAST, 2)])])),
    "appears twice": json.dumps(record([case(), case()])),
    "range: expected [from, below]": json.dumps(record([case(range=[9, 2])])),
}


@pytest.mark.parametrize("cause", BAD_RESULTS)
def test_a_bad_results_file_is_named_and_touches_no_header(gridtune, tmp_path, cause):
    (tmp_path / "bad.json").write_bytes(BAD_RESULTS[cause].encode("latin-1"))
    message = gridtune("render", "bad.json", status=2).stderr
    assert "bad.json" in message
    assert cause in message
    assert not (tmp_path / "generated").exists()


def test_an_oversized_results_file_is_refused(gridtune, tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(1 << 36)
    assert "huge.json: the file is too large" in gridtune("render", ".", status=2).stderr


BAD_DEFAULTS = {
    '"xorwew": {"block_size": 64, "grid_size": 1}': "3:11: xorwew: unknown key; expected one of",
    '"xorwow": {"block_size": 64, "grid": 1}': "3:38: xorwow.grid: unknown key",
    '"xorwow": {"block_size": 64}': '3:11: xorwow: "grid_size" is missing',
    '"xorwow": {"block_size": 0, "grid_size": 1}': "3:26: xorwow.block_size: found 0",
    '"xorwow": {"block_size": 100, "grid_size": 1}': "3:26: xorwow.block_size: found 100",
    '"xorwow": {"block_size": 2048, "grid_size": 1}': "3:26: xorwow.block_size: found 2048",
    '"xorwow": {"block_size": 64, "grid_size": -1}': "3:43: xorwow.grid_size: found -1",
    '"xorwow": {"block_size": 64, "grid_size": 2147483648}': "3:43: xorwow.grid_size: found",
    '"xorwow": {"block_size": "64", "grid_size": 1}': "3:26: xorwow.block_size: expected an",
    '"mt19937": {"substreams": 2, "block_size": 64, "grid_size": 1}': "3:27: mt19937.substreams",
    '"xorwow": null': "3:11: xorwow: expected an object",
}


@pytest.mark.parametrize("entry", BAD_DEFAULTS)
def test_bad_defaults_are_refused_at_their_place_and_by_the_schema(gridtune, root, tmp_path, entry):
    (tmp_path / "defaults.json").write_text(f"\ufeff/* two\r\nlines */ {{\r\n{entry}}}")
    assert f"defaults.json:{BAD_DEFAULTS[entry]}" in gridtune("render", status=2).stderr
    assert not (tmp_path / "generated").exists()
    schema = json.loads((root / "schemas/defaults.schema.json").read_text())
    assert not jsonschema.Draft202012Validator(schema).is_valid(json.loads(f"{{{entry}}}"))


def test_the_shipped_defaults_conform_to_the_schema(root):
    lines = (root / "defaults.json").read_text().splitlines()
    defaults = json.loads("".join(line for line in lines if not line.startswith("//")))
    jsonschema.validate(defaults, json.loads((root / "schemas/defaults.schema.json").read_text()))


def test_a_generator_named_twice_in_the_defaults_is_refused(gridtune, tmp_path):
    (tmp_path / "d.json").write_text('{"xorwow": {},\n "xorwow": {}}')
    message = gridtune("render", "--defaults", "d.json", status=2).stderr
    assert "d.json:2:9: invalid JSON: duplicate" in message


def test_own_templates_replace_ours_or_add_files(gridtune, tmp_path):
    save(tmp_path / "r", record(model="A */ \\\n#error"))
    own = tmp_path / "own"
    own.mkdir()
    (own / "config_defaults.h.j2").write_text("\ufeff{{ kernels | length }}\r\n")
    (own / "KERNEL.txt.j2").write_text(
        "{% for a in kernel.architectures %}{{ a.models[0] | c_comment }}|"
        "{{ a.models[0] | c_string }}{% endfor %}"
    )
    gridtune("render", "r", "--templates", own)
    made = snapshot(tmp_path / "generated")
    assert made["config_defaults.h"] == b"13\n"
    assert made["xorwow.txt"] == b'A __ __#error|"A */ \\134\\012#error"'
    assert b"gt_xorwow_generator_config_selector" in made["xorwow_config.h"]


def test_a_users_kernel_renders_without_the_librarys_headers(gridtune, tmp_path):
    save(tmp_path / "r", manifest_record())
    (tmp_path / "manifest_config.h.j2").write_text(
        "{{ kernel.architectures[0].cases[0].config.load }}"
    )
    gridtune("render", "r", "--templates", ".")
    assert snapshot(tmp_path / "generated") == {"stencil_config.h": b"striped"}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("generator_config.h.j2", "\n{% if %}", "generator_config.h.j2:2: "),
        ("generator_config.h.j2", "\n\n{{ kernal }}", "generator_config.h.j2:3: 'kernal' is undef"),
        ("generator_config.h", "", "no template for these results"),
    ],
)
def test_a_faulty_template_is_named_and_touches_no_header(gridtune, tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    assert message in gridtune("render", "--templates", ".", status=2).stderr
    assert not (tmp_path / "generated").exists()


@pytest.mark.parametrize("folder", [".", "bin"])
def test_a_moved_tree_renders_from_any_folder(build, tmp_path, folder):
    tree = tmp_path / "a tree's \udcff place"
    shutil.copytree(build / "share", tree / "share")
    (tree / folder).mkdir(exist_ok=True)
    command = shutil.copy(build / "gridtune", tree / folder)
    (tree / "share/gridtune/templates/config_defaults.h.j2").write_text("moved")
    subprocess.run([command, "render", "--out-dir", tree / "out"], cwd=tmp_path, check=True)
    assert (tree / "out/config_defaults.h").read_text() == "moved"


def test_a_missing_python_is_a_toolchain_failure(gridtune):
    assert "Jinja2" in gridtune("render", status=3, env={"GRIDTUNE_PYTHON": "./none"}).stderr


def test_missing_results_do_not_wipe_the_tuning_from_headers(gridtune, root, tmp_path):
    gridtune("render", root / "bench/results")
    tuned = (tmp_path / "generated/xorwow_config.h").read_text()
    assert '"sm_90"' in tuned
    assert "the results folder was not there" in gridtune("render", status=2).stderr
    assert (tmp_path / "generated/xorwow_config.h").read_text() == tuned
