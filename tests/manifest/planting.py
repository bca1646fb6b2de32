"""Plants seeded faults in the fastest candidate of each example, and sweeps them.

    python3 tests/manifest/planting.py --gridtune build/gridtune --device 0 --plantings 51

test_planted_faults.py runs it on the host. On an NVIDIA GPU the stray writes stay in mapped memory.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
KINDS = [
    *("DROPPED_TAIL", "SKIPPED_WRITE", "WRONG_VALUE", "NOT_A_NUMBER", "RARE_WRONG_VALUE"),
    *("STALE_STATE", "WEARS_OUT", "OVERRUN", "UNDERRUN", "FAR_STRAY_WRITE", "RARE_OVERRUN"),
    "RARE_CHANGED_INPUT",
]
# A sum hides the loss of one block within its tolerance, so there one in SHARE is lost.
EXAMPLES = {
    "stencil": {
        "PARAMETERS": "float *out, const float *in, int n",
        "CALL": "stencil(out, in, n)",
        "OUT": "out",
        "OUT_COUNT": "(long)n * n",
        "IN": "in",
        "THREADS": "BLOCK_X * BLOCK_Y",
        "SHARE": "(1U << 30)",
    },
    "matmul": {
        "PARAMETERS": "float *c, const float *a, const float *b, int n",
        "CALL": "matmul(c, a, b, n)",
        "OUT": "c",
        "OUT_COUNT": "(long)n * n",
        "IN": "a",
        "THREADS": "BLOCK_X * BLOCK_Y",
        "SHARE": "(1U << 30)",
    },
    "reduction": {
        "PARAMETERS": "T *sum, const T *in, long n",
        "CALL": "add_up(sum, in, n)",
        "OUT": "sum",
        "OUT_COUNT": "1",
        "IN": "in",
        "THREADS": "BLOCK_SIZE",
        "SHARE": "64U",
    },
}
SIZES = {
    "stencil": "is_gpu ? 4096 : 256",
    "matmul": "is_gpu ? 1024 : 256",
    "reduction": "is_gpu ? 64 << 20 : 64 << 10",
}


def sweep(gridtune, device, folder, manifest, *options):
    """Returns the choice, and each row's configuration and outcome."""
    path, results = folder / "gridtune.json", folder / manifest["entry"]
    path.write_text(json.dumps(manifest))
    command = [gridtune, "sweep", "--manifest", path, "--device", device, "--results", results]
    done = subprocess.run([*command, "--accept-noise", *options], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    table = subprocess.check_output([gridtune, "select", "--json", "--manifest", path, results])
    [record] = (json.loads(file.read_text()) for file in results.glob("*/*.json"))
    names = [parameter["name"] for parameter in record["parameters"]]
    rows = [(dict(zip(names, row[0], strict=True)), row[1]) for row in record["cases"][0]["rows"]]
    return json.loads(table)["choices"][0]["config"], rows


def planted_source(name, kernel, kinds, draw, on_host):
    table = ["{-1, 0, 0, 0, 0}"] + [
        f"{{{kind}, {draw.randrange(4096)}, {draw.randrange(1 << 28 if on_host else 4096)}, "
        f"{draw.randrange(1 << 31)}, {draw.randint(3, 40)}}}"
        for kind in kinds
    ]
    macros = EXAMPLES[name] | {"PLANTINGS": ", ".join(table)}
    entry = macros["CALL"].partition("(")[0]
    launchable = rf'(extern "C" )?__global__ void( __launch_bounds__\(.*\))?\s+{entry}\('
    return "\n".join(
        [
            re.sub(launchable, f"__device__ void {entry}(", kernel),
            f"enum {{ {', '.join(KINDS)} }};",
            *(f"#define {macro} {text}" for macro, text in macros.items()),
            '#include "planted_faults.h"\n',
        ]
    )


def plant(gridtune, device, name, folder, count, seed, candidates):
    """Returns the fault that won, if any, those not caught, and the sound candidates blamed."""
    shutil.copytree(HERE.parents[1] / "examples" / name, folder, dirs_exist_ok=True)
    shutil.copy(HERE / "planted_faults.h", folder)
    manifest = json.loads(re.sub(r"//.*", "", (folder / "gridtune.json").read_text()))
    manifest["sizes"] = {"large": {"n": SIZES[name]}}
    if "variants" in manifest:
        manifest["variants"] = {"f32": manifest["variants"]["f32"]}
    fastest, _ = sweep(gridtune, device, folder, manifest, f"--candidates={candidates}")

    draw = random.Random(f"{name} {seed}")
    kinds = [None, *(KINDS[i % len(KINDS)] for i in range(count))]
    source = folder / manifest["source"]
    source.write_text(planted_source(name, source.read_text(), kinds[1:], draw, device == "host"))
    for parameter, value in fastest.items():
        declared = manifest["parameters"][parameter]
        if isinstance(value, str):
            manifest["constraints"].append(f"{parameter} == {parameter}.{value}")
            declared["default"] = value
        else:
            declared["values"] = [value]
    manifest["parameters"]["fault"] = {"values": [*range(count + 1)], "default": 0, "macro": False}
    manifest["arguments"].append({"name": "fault", "type": "i32", "value": "fault"})
    manifest["entry"] = "planted"
    manifest.pop("reference", None)
    choice, rows = sweep(gridtune, device, folder, manifest)
    assert sorted({config["fault"] for config, _ in rows}) == [*range(count + 1)]
    return {
        "won": kinds[choice["fault"]],
        "not caught": [kinds[c["fault"]] for c, outcome in rows if c["fault"] and outcome == "ok"],
        "blamed": [config for config, outcome in rows if not config["fault"] and outcome != "ok"],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--gridtune", default="build/gridtune")
    parser.add_argument("--device", default="host")
    parser.add_argument("--plantings", type=int, default=201, help="in all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--candidates", type=int, default=64, help="to find the fastest among")
    options = parser.parse_args()
    failed = False
    for name in EXAMPLES:
        count = -(-options.plantings // len(EXAMPLES))
        with tempfile.TemporaryDirectory() as folder:
            found = plant(
                *(options.gridtune, options.device, name, Path(folder)),
                *(count, options.seed, options.candidates),
            )
        print(f"{name}: {count} plantings, {found}", flush=True)
        failed |= bool(found["won"] or found["blamed"])
    return failed


if __name__ == "__main__":
    sys.exit(main())
