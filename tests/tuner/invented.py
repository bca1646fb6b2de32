"""Invented results, for architectures and devices that do not exist."""

import json
import re

DEFAULT = (256, 512, 0, 0)
FAST = (128, 8, 1, 2)
OTHER = (512, 4, 1, 1)
PARAMETERS = [{"name": name} for name in ("block_size", "grid_size", "per_cu", "substreams")]


def row(point, median_us, outcome="ok", confirmed=True):
    return [list(point), outcome, median_us, 0.1, 50, confirmed]


def case(rows=None, variant="uniform_u32", size_class="large", **more):
    rows = rows or [row(DEFAULT, 200), row(FAST, 100), row(OTHER, 150)]
    size = {"small": 10**4, "medium": 10**6}.get(size_class, 10**8)
    fixed = {"size": size, "work": 1e8, "default": list(DEFAULT)}
    return {"variant": variant, "size_class": size_class, **fixed, "rows": rows, **more}


def record(cases=None, kernel="xorwow", arch="gfx9999", model="Model A", **more):
    return {
        "format": "gridtune-results",
        "version": 1,
        "kernel": kernel,
        "origin": "library",
        "source_hash": "invented",
        "date": "2030-01-01T00:00:00Z",
        "device": {
            "backend": "hip",
            "arch": arch,
            "model": model,
            "driver": "1",
            "compute_units": 10,
            "peak_bytes_per_second": 2e12,
        },
        "compiler": "cc",
        "flags": "-O3",
        "work_unit": "bytes",
        "parameters": PARAMETERS,
        "cases": cases or [case()],
        **more,
    }


def manifest_record(words=("direct", "striped"), **more):
    rows = [row((1, "direct"), 50), row((4, "striped"), 20), row((4, "direct"), 0, "wrong")]
    cases = [case(rows, "float", "n1024", default=[1, "direct"])]
    parameters = [{"name": "items"}, {"name": "load", "words": list(words)}]
    return record(cases, "stencil", origin="manifest", parameters=parameters, **more)


def save(folder, *records):
    paths = []
    for each in records:
        device = re.sub(r"\W", "", each["device"]["model"])
        paths.append(folder / f"{each['device']['arch']}-{device}" / f"{each['kernel']}.json")
        paths[-1].parent.mkdir(parents=True, exist_ok=True)
        paths[-1].write_text(json.dumps(each, indent=1))
    return paths


def rocrand_run(path, throughputs, arch="gfx908", generator="xorwow", **context):
    """Google Benchmark output, from {(threads, blocks): GB/s}."""
    rows = [
        {"name": f"{generator}_normal_float_t{t}_b{b}/manual_time", "bytes_per_second": rate * 1e9}
        for (t, b), rate in throughputs.items()
    ]
    context |= {"hdp_gcn_arch_name": arch}
    path.write_text(json.dumps({"context": context, "benchmarks": rows}))
    return path


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def cache(times, names=("block", "tile"), **more):
    """A Kernel Tuner cache, from {values: milliseconds, or the name of a failure}."""
    entries = {
        ",".join(map(str, values)): dict(zip(names, values, strict=True))
        | {"time": time, "timestamp": "2030-01-02 03:04:05.678+02:00"}
        | ({} if isinstance(time, str) else {"times": [time] * 7})
        for values, time in times.items()
    }
    listed = {name: list(dict.fromkeys(v[i] for v in times)) for i, name in enumerate(names)}
    head = {"device_name": "Card A", "kernel_name": "blur", "problem_size": [64, 32]}
    return head | more | {"tune_params_keys": names, "tune_params": listed, "cache": entries}
