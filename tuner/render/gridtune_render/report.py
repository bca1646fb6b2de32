"""The HTML report, and its heatmaps as SVG files. Every ratio in it comes from the command."""

from __future__ import annotations

import math
import re
from collections import Counter
from pathlib import Path

from .heatmap import SHADES, figure, make_heatmap, rate_unit, value_text
from .job import InputError, Job, Json
from .templates import Templates

FEATURED_ROWS = 16  # what fits beside the table of kernels
PLOT_CAPTION_HEIGHT = 24
PLOT_TOP = 70
PLOT_GAP = 24


def config_text(config: Json) -> str:
    if list(config) not in (
        ["block_size", "grid_size"],
        ["block_size", "grid_size", "per_cu", "substreams"],
    ):
        return " ".join(f"{name}={value}" for name, value in config.items())
    grid_size = value_text("grid_size", config["grid_size"])
    text = f"{config['block_size']} \N{MULTIPLICATION SIGN} {grid_size}"
    text += "/CU" if config.get("per_cu") else ""
    count = config.get("substreams")
    return f"{text}, {count} substream{'s' if count != 1 else ''}" if count else text


def span(values: list[float]) -> tuple[float, float] | None:
    return (min(values), max(values)) if values else None


def annotate_case(case: Json, kernel: Json, peak: float) -> None:
    choice = case["choice"]
    rate = choice.get("work_per_second")
    scale, unit = rate_unit(kernel["work_unit"], rate or 0)
    case["kernel"] = kernel["kernel"]
    case["heatmap"] = make_heatmap(case, kernel["work_unit"])
    case["rate"] = f"{figure(rate / scale)} {unit}" if rate else None
    case["share"] = rate / peak if rate and peak and kernel["work_unit"] == "bytes" else None
    known = choice.get("samples", 0) > 1 or choice.get("spread_us")
    case["noise"] = choice["spread_us"] / choice["median_us"] if known else None
    case["failed"] = sum(outcome not in ("ok", "excluded") for _, outcome, _ in case["rows"])


def annotate_device(device: Json) -> None:
    for kernel in device["kernels"]:
        for case in kernel["cases"]:
            annotate_case(case, kernel, device["peak_bytes_per_second"])
        # Smaller calls are bound by the launch or served by the cache, not by the memory.
        most = max((case["work"] for case in kernel["cases"]), default=0)
        largest = [case for case in kernel["cases"] if case["work"] >= most / 2]
        kernel["share"] = span([case["share"] for case in largest if case["share"]])
        kernel["noise"] = span([case["noise"] for case in largest if case["noise"] is not None])
    device["cases"] = [case for kernel in device["kernels"] for case in kernel["cases"]]
    compared = [case for case in device["cases"] if case["speedup"]]
    compact = [case for case in compared if len(case["heatmap"].rows.labels) <= FEATURED_ROWS]
    device["featured"] = max(compact or compared, key=lambda c: c["speedup"]["low"], default=None)


def plot_layout(cases: list[Json]) -> Json:
    across = math.ceil(math.sqrt(len(cases))) or 1
    width = max((case["heatmap"].width for case in cases), default=0) + PLOT_GAP
    height = max((case["heatmap"].height for case in cases), default=0)
    height += PLOT_CAPTION_HEIGHT + PLOT_GAP
    return {
        "width": max(across * width + PLOT_GAP, 760),
        "height": PLOT_TOP + math.ceil(len(cases) / across) * height,
        "places": [
            (PLOT_GAP + i % across * width, PLOT_TOP + i // across * height, case)
            for i, case in enumerate(cases)
        ],
    }


def render_plots(job: Job, templates: Templates, target: Path) -> None:
    if target.is_dir() or not target.stem:
        raise InputError(f"{target}: --plot-out takes a file name, such as {target / 'plot.svg'}")
    if target.suffix.lower() not in (".svg", ""):
        job.notices.append(f"{target}: heatmaps are SVG, so their names end in .svg")
    models = Counter(device["arch"] for device in job.document["devices"])
    named = Counter((device["arch"], device["model"]) for device in job.document["devices"])
    for device in job.document["devices"]:
        name = device["arch"]
        if models[name] > 1:
            name += "-" + re.sub(r"[^a-z0-9]+", "-", device["model"].lower()).strip("-")[:64]
        if named[device["arch"], device["model"]] > 1:
            name += f"-{device['compute_units']}cu"
        for kernel in device["kernels"]:
            layout = plot_layout(kernel["cases"])
            text = templates.render("heatmaps.svg.j2", device=device, kernel=kernel, **layout)
            text = re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", " ", text)  # XML has no such text.
            job.add(target.with_name(f"{target.stem}_{name}_{kernel['kernel']}.svg"), text)


def render_report(job: Job) -> None:
    templates = Templates(job, markup=True)
    templates.environment.filters.update(config_text=config_text)
    templates.environment.globals.update(shades=SHADES)
    for device in job.document["devices"]:
        annotate_device(device)
    if "page" in job.paths:
        job.add(job.paths["page"], templates.render("report.html.j2", **job.document))
    if "plots" in job.paths:
        render_plots(job, templates, job.paths["plots"])
