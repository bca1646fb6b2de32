"""A small host kernel and its manifest, for tests to alter."""

import json
import shutil
import subprocess

import pytest

KERNEL = """
#include "step.h"
void scale(T *out, const T *in, int n) {
    for (int i = 0; i < n; ++i) out[i] = in[i] + STEP;
    %s
}
"""


class Project:
    """Its folder's name would break any command that went through a shell."""

    def __init__(self, gridtune, tmp_path):
        self.gridtune = gridtune
        self.folder = tmp_path / 'it\'s a "$(kernel)"'
        self.path = self.folder / "gridtune.json"
        self.results = tmp_path / "r"
        self.header = tmp_path / "generated" / "scale_config.h"
        self.manifest = {
            "version": 1,
            "name": "scale",
            "source": "scale.c",
            "entry": "scale",
            "include_dirs": ["my headers"],
            "variants": {"f32": {"T": "f32"}},
            "sizes": {"small": {"n": 100}},
            "parameters": {"way": {"values": [0, 1], "default": 0}},
            "arguments": [
                {"name": "out", "type": "T", "count": "n", "access": "write"},
                {"name": "in", "type": "T", "count": "n", "fill": "random"},
                {"name": "n", "type": "i32", "value": "n"},
            ],
        }
        (self.folder / "my headers").mkdir(parents=True)
        self.write("my headers/step.h", "#define STEP 1\n")
        self.then("")

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def then(self, *ways):
        """What the kernel does after its loop, for each value of `way`."""
        self.manifest["parameters"]["way"]["values"] = list(range(max(2, len(ways))))
        self.write(
            "scale.c",
            KERNEL % "".join(f"\n#if WAY == {i}\n{way}\n#endif\n" for i, way in enumerate(ways)),
        )

    def run(self, command, *arguments, **options):
        self.path.write_text(json.dumps(self.manifest, indent=1))
        return self.gridtune(command, "--manifest", self.path, *arguments, **options)

    def sweep(self, *arguments, **options):
        return self.run("sweep", "--device", "host", "--results", "r", *arguments, **options)

    def record(self):
        [path] = self.results.glob("*/scale.json")
        return json.loads(path.read_text())

    def invent(self, devices):
        """Replaces the results by made-up ones: {(arch, model, units): rows for each case}."""
        record = self.record()
        shutil.rmtree(self.results)
        for (arch, model, units), cases in devices.items():
            backend = {"sm_": "cuda", "gfx": "hip"}.get(arch[:3], "host")
            record["device"] |= {"arch": arch, "model": model, "compute_units": units}
            record["device"]["backend"] = backend
            for case, rows in zip(record["cases"], cases, strict=True):
                case["rows"] = [
                    [list(point), "ok" if time_us else "wrong", time_us, 0.1, 9, True]
                    for point, time_us in rows.items()
                ]
            path = self.results / f"{arch}-{len(list(self.results.glob('*')))}" / "scale.json"
            path.parent.mkdir(parents=True)
            path.write_text(json.dumps(record))

    def chosen(self, expression):
        """Renders, and gives the value of a C expression of the header."""
        self.run("render", "r")
        source = f"""#include "scale_config.h"
            #define ON(arch, model, units) gridtune_scale_device_named(arch, model, units)
            int main(void) {{ printf("%d", (int)({expression})); }}"""
        folder = self.header.parent
        compiler = ["cc", "-Wall", "-Wextra", "-Werror", "-xc", "-"]
        subprocess.run(compiler, input=source, text=True, cwd=folder, check=True)
        return int(subprocess.check_output([folder / "a.out"]))

    def outcomes(self, case=0):
        return [row[1] for row in self.record()["cases"][case]["rows"]]

    def choices(self):
        """The way that each case gets."""
        table = json.loads(self.run("select", "--json", "r").stdout)
        return [choice["config"]["way"] for choice in table["choices"]]

    def details(self):
        return [row[6] if len(row) > 6 else "" for row in self.record()["cases"][0]["rows"]]


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDTUNE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("OMP_WAIT_POLICY", "passive")


@pytest.fixture
def project(gridtune, tmp_path):
    return Project(gridtune, tmp_path)
