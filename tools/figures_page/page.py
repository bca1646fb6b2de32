"""Works out the figures of each file of measurements, and fills the templates with them."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

import jinja2

from . import dropin, gains, generators, host, primitives, recorded
from .measurements import MeasurementError, Row, Run, blaming, read_sheet
from .ratios import factor

BEGIN, END = "<!-- figures -->", "<!-- end of figures -->"

Figures = dict[str, object]


def figures_of(path: Path, summarise: Callable[[list[Row]], Figures]) -> Figures | None:
    if not path.exists():
        return None
    with blaming(path):
        sheet = read_sheet(path)
        return {"hardware": sheet.hardware, "file": path.name} | summarise(sheet.rows)


def gather(folder: Path) -> dict[str, Figures | None]:
    """By the name of the file that they are from."""
    rocrand_path = folder / "recorded_rocrand.csv"
    with blaming(rocrand_path):
        beside_peers = partial(generators.beside_peers, rocrand=Run(read_sheet(rocrand_path).rows))
    summaries: dict[str, Callable[[list[Row]], Figures]] = {
        "generators": beside_peers,
        "sustained": beside_peers,
        "variants": generators.variants,
        "untuned": partial(generators.unswept, rival="untuned"),
        "dense": generators.dense,
        "best": partial(generators.unswept, rival="best"),
        "poisson": generators.new_lambdas,
        "dropin": dropin.beside_curand,
        "host": host.beside_onemkl,
        "host_generators": host.beside_scalar_peers,
        "primitives": primitives.beside_cub,
        "examples": gains.of_examples,
    }
    for name in recorded.LAYOUTS:
        summaries[f"recorded_{name}"] = partial(recorded.lay_out, name=name)
    return {name: figures_of(folder / f"{name}.csv", each) for name, each in summaries.items()}


def with_headlines(readme: Path, headlines: str) -> str:
    before, _, rest = readme.read_text(encoding="utf-8").partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        raise MeasurementError(f"{readme}: it needs a line {BEGIN} and, after that, {END}")
    return f"{before}{BEGIN}\n\n{headlines}\n{END}{after}"


def render(root: Path, gridtune: Path) -> dict[Path, str]:
    """The text that each file should have."""
    figures = gather(root / "bench/figures")
    has_results = (root / "bench/results").is_dir()
    figures["library"] = (
        gains.of_library(gains.comparison_of(root, gridtune)) if has_results else None
    )
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["times"] = factor

    def fill(name: str) -> str:
        text = environment.get_template(f"{name}.j2").render(figures)
        return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"

    files = {
        root / "docs/figures.md": fill("figures.md"),
        root / "README.md": with_headlines(root / "README.md", fill("headlines.md")),
    }
    if figures["generators"]:
        files[root / "docs/peers.svg"] = fill("peers.svg")
    return files
